"""A Hugging Face hub on loopback that serves the files it is given, or hangs, or is slow."""

import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from vectorstore.models.files import ModelFiles
from vectorstore.models.snapshot import MINILM_ONNX, MS_MARCO

MAIN = "a" * 40


def pinned_models():
    """The real files of the models that Payan cannot do without, from this machine's cache."""
    return {
        each.repo: {
            name: (ModelFiles(each.repo).folder() / name).read_bytes() for name in each.files
        }
        for each in (MINILM_ONNX, MS_MARCO)
    }


def etag(content):
    if len(content) > 10_000_000:
        return hashlib.sha256(content).hexdigest()
    return hashlib.sha1(b"blob %d\0" % len(content) + content).hexdigest()


class FakeHub:
    def __init__(self, models):
        self.models = models
        self.asked = []
        self.downloaded = []
        self.answering = threading.Event()
        """While clear, connections are taken and nothing is said, as behind a firewall."""
        self.second_halves = threading.Event()
        """While clear, a large file stops half way."""
        self.answering.set()
        self.second_halves.set()

    def __enter__(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), self._handler())
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        return self

    def __exit__(self, *_):
        self.answering.set()
        self.second_halves.set()
        self._server.shutdown()
        self._server.server_close()

    def env(self, cache):
        return {
            "HF_ENDPOINT": self.url,
            "HF_HUB_CACHE": str(cache),
            "HF_HUB_OFFLINE": "0",
            "PAYAN_ANSWER_MODEL": "off",
            "no_proxy": "127.0.0.1",
        }

    def _handler(hub):
        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                path = urlsplit(self.path).path[1:]
                hub.asked.append(path)
                hub.answering.wait()
                repo, _, rest = path.removeprefix("api/models/").partition("/resolve/")
                revision, _, file = rest.partition("/")
                if repo not in hub.models:
                    self.reply(404, b"{}", {"X-Error-Code": "RepoNotFound"})
                elif not file:
                    files = [{"rfilename": name} for name in hub.models[repo]]
                    self.reply(200, json.dumps({"id": repo, "siblings": files}).encode(), {})
                else:
                    content = hub.models[repo][file]
                    hub.downloaded += [file] * (self.command == "GET")
                    commit = MAIN if revision == "main" else revision
                    self.reply(200, content, {"X-Repo-Commit": commit, "ETag": etag(content)})

            do_HEAD = do_GET

            def reply(self, status, content, headers):
                self.send_response(status)
                for name, value in (headers | {"Content-Length": len(content)}).items():
                    self.send_header(name, value)
                self.end_headers()
                if self.command == "GET":
                    half = len(content) // 2
                    self.wfile.write(content[:half])
                    if half > 1_000_000:
                        hub.second_halves.wait()
                    self.wfile.write(content[half:])

            def log_message(self, *_):
                pass

        return Handler
