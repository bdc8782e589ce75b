"""nginx with the deployment page's configuration, on a free loopback port."""

import ssl
import subprocess
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx

from tests.storage.deployment_page import block_with
from tests.support.processes import free_port, require_program, running

NAME = "payan.example.org"

_AROUND = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {}
http {
    client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    log_format routes '$remote_addr $upstream_addr';
    access_log routes.log routes;
    include payan.conf;
}
"""


@dataclass
class Proxy:
    port: int
    folder: Path

    @property
    def host(self):
        return f"{NAME}:{self.port}"

    @property
    def tls(self):
        return ssl.create_default_context(cafile=self.folder / "fullchain.pem")

    def client(self, address="127.0.0.1"):
        transport = httpx.HTTPTransport(verify=self.tls, local_address=address)
        return httpx.Client(
            base_url=f"https://127.0.0.1:{self.port}",
            headers={"Host": self.host},
            transport=transport,
            timeout=600,
        )

    def routes(self):
        """Each client's address, and the server that it was sent to."""
        return [line.split() for line in (self.folder / "routes.log").read_text().splitlines()]


@contextmanager
def nginx(folder, first, second):
    program, port = require_program("nginx", "/usr/sbin/nginx"), free_port()
    certify = (
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
        " -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out fullchain.pem"
    )
    subprocess.run([require_program("openssl"), *certify.split()], cwd=folder, check=True)
    config = block_with("upstream payan")
    for printed, actual in {
        "10.0.0.11:8501": first.url.removeprefix("http://"),
        "10.0.0.12:8501": second.url.removeprefix("http://"),
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/ssl/payan": str(folder),
    }.items():
        assert printed in config
        config = config.replace(printed, actual)
    (folder / "payan.conf").write_text(config)
    (folder / "nginx.conf").write_text(_AROUND)
    with running([program, "-e", "stderr", "-p", folder, "-c", "nginx.conf"], port) as server:
        server.wait_for("/", lambda reply: "HTTPS port" in reply.text)
        (folder / "routes.log").write_text("")
        yield Proxy(port, folder)
