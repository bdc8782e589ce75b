"""A scripted server that speaks Ollama's protocol, so that the real client is exercised."""

import json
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
        self._send({"models": [{"name": name, "model": name} for name in self.server.fake.models]})

    def do_POST(self):
        fake = self.server.fake
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        fake.requests.append(request)
        while not fake.release.wait(0.02):
            if select.select([self.connection], [], [], 0)[0]:
                fake.hung_up.set()
                return
        message = {"role": "assistant", "content": fake.reply(request["messages"][-1]["content"])}
        done = {"done": True, "done_reason": fake.done_reason}
        self._send({"model": request["model"], "message": message, **done})

    def _send(self, body):
        content = json.dumps(body).encode() + b"\n"
        self.send_response(200)
        self.send_header("Content-Type", "application/x-ndjson")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass
