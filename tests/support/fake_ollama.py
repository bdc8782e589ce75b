"""A scripted server that speaks Ollama's own and OpenAI's protocols to the real clients."""

import json
import re
import select
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class FakeOllama:
    def __init__(self):
        self.models = ["llama3.2:latest"]
        self.reply = lambda text: text
        """Given the last message, returns the model's text."""
        self.done_reason = "stop"
        self.requests = []
        self.authorization = None
        self.release = threading.Event()
        """Clear it to hold every reply back, and set it to let them go."""
        self.release.set()
        self.hung_up = threading.Event()
        """Set when a client closes its connection while its reply is held back."""
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.fake = self
        self.host = f"127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.release.set()
        self._server.shutdown()
        self._server.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        names = self.server.fake.models
        if self.path == "/v1/models":
            return self._send({"data": [{"id": name} for name in names]})
        return self._send({"models": [{"name": name, "model": name} for name in names]})

    def do_POST(self):
        fake = self.server.fake
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        fake.authorization = self.headers["Authorization"]
        fake.requests.append(request)
        while not fake.release.wait(0.02):
            if select.select([self.connection], [], [], 0)[0]:
                fake.hung_up.set()
                return
        text = fake.reply(request["messages"][-1]["content"])
        *pieces, last = [{"role": "assistant", "content": p} for p in re.split("(?<= )", text)]
        if self.path.startswith("/v1/"):
            choices = [{"delta": piece} for piece in pieces]
            choices.append({"delta": last, "finish_reason": fake.done_reason})
            events = [json.dumps({"choices": [{"index": 0, **choice}]}) for choice in choices]
            self._write("".join(f"data: {e}\n\n" for e in [*events, "[DONE]"]), "text/event-stream")
        else:
            lines = [{"message": piece, "done": False} for piece in pieces]
            lines.append({"message": last, "done": True, "done_reason": fake.done_reason})
            self._send(*({"model": request["model"], **line} for line in lines))

    def _send(self, *lines):
        self._write("".join(json.dumps(line) + "\n" for line in lines), "application/x-ndjson")

    def _write(self, text, media_type):
        content = text.encode()
        self.send_response(200)
        self.send_header("Content-Type", media_type)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass
