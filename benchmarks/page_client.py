"""A visitor who speaks Streamlit's websocket protocol and draws nothing, and so costs little."""

from dataclasses import dataclass, field

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.processes import PATIENCE_SECONDS


@dataclass
class PageClient:
    """It keeps no cache of messages, so it is sent more than a browser would be."""

    socket: ClientConnection
    _ask: BackMsg = field(default_factory=BackMsg)
    _widget_ids: dict[str, str] = field(default_factory=dict)

    @classmethod
    async def open(cls, url: str) -> "PageClient":
        address = f"{url.replace('http', 'ws', 1)}/_stcore/stream"
        client = cls(await connect(address, proxy=None, open_timeout=PATIENCE_SECONDS))
        client._ask.rerun_script.SetInParent()
        await client._run()
        return client

    async def submit(self, button: str, **typed: str) -> str:
        """Fill in text fields and press a button, all by key. Returns the HTML that is sent."""
        request = self._ask.rerun_script
        request.ClearField("widget_states")
        for key, text in typed.items():
            request.widget_states.widgets.add(id=self._widget_ids[key], string_value=text)
        request.widget_states.widgets.add(id=self._widget_ids[button], trigger_value=True)
        return await self._run()

    async def _run(self) -> str:
        await self.socket.send(self._ask.SerializeToString())
        markup = []
        while True:
            message = ForwardMsg.FromString(await self.socket.recv(decode=False))
            match message.WhichOneof("type"):
                case "delta":
                    markup.append(message.delta.new_element.html.body)
                    self._note_widget(message)
                case "navigation":
                    self._ask.rerun_script.page_script_hash = message.navigation.page_script_hash
                case "page_info_changed":
                    self._ask.rerun_script.query_string = message.page_info_changed.query_string
                case "script_finished":
                    if message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                        return "".join(markup)

    def _note_widget(self, message: ForwardMsg) -> None:
        element = message.delta.new_element
        if widget_id := element.text_input.id or element.button.id:
            key = widget_id.rpartition("-")[2]
            self._widget_ids[key] = widget_id
