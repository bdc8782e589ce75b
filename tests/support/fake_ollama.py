"""A scripted server that speaks Ollama's own and OpenAI's protocols to the real clients."""

import json
import re
import select
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class FakeOllama:
    def __init__(self, port=0, tls=None):
        self.models = ["llama3.2:latest"]
        self.remote_host = None
        """Listed with each model, as for one that Ollama forwards. Nothing is forwarded."""
        self.refusal = None
        """A status and a body, to answer every prompt with."""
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
        self._server = ThreadingHTTPServer(("127.0.0.1", port), _Handler)
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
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
        more = {"remote_host": host} if (host := self.server.fake.remote_host) else {}
        return self._send({"models": [{"name": name, "model": name, **more} for name in names]})

    def do_POST(self):
        fake = self.server.fake
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        fake.authorization = self.headers["Authorization"]
        fake.requests.append(request)
        if fake.refusal:
            status, body = fake.refusal
            self._write(json.dumps(body), "application/json", status)
            return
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

    def _write(self, text, media_type, status=200):
        content = text.encode()
        self.send_response(status)
        self.send_header("Content-Type", media_type)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass
