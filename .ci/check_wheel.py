"""Builds the wheel, installs it apart from the checkout, and uses it from another folder.

Run from the checkout as `PYTHONPATH=. .venv/bin/python .ci/check_wheel.py`.
"""

import json
import os
import subprocess
import sys
import sysconfig
import tempfile
import venv
from pathlib import Path

import psutil

from benchmarks.processes import free_port, running

CHECKOUT = Path(__file__).resolve().parents[1]
DEMO_CARD = "4111-****-****-1111"


def main() -> None:
    for name in [name for name in os.environ if name.startswith(("PAYAN_", "STREAMLIT_"))]:
        del os.environ[name]
    os.environ.pop("PYTHONPATH", None)
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        os.environ.update(PAYAN_HOME=str(scratch / "home"), PAYAN_LLM="off")
        programs = install(build(scratch), scratch / "venv")
        check_checkout_is_out_of_reach(programs)
        check_command(programs)
        check_server(programs)
    print("The wheel works.")


def run(*command: str | Path) -> str:
    with tempfile.TemporaryDirectory() as elsewhere:
        return subprocess.check_output(command, cwd=elsewhere, text=True)


def build(scratch: Path) -> Path:
    """By way of the source archive, so that a file missing from either is noticed."""
    run(sys.executable, "-m", "build", "--outdir", scratch, CHECKOUT)
    (wheel,) = scratch.glob("*.whl")
    return wheel


def install(wheel: Path, environment: Path) -> Path:
    """Install into a new environment that borrows this one's dependencies; return its bin."""
    venv.create(environment, symlinks=True)
    python = environment / "bin" / "python"
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", wheel)
    (site_packages,) = environment.glob("lib/*/site-packages")
    landed = {path.name for path in site_packages.iterdir() if path.suffix != ".dist-info"}
    assert landed == {"payan"}, f"site-packages holds {sorted(landed)}"
    # Python reads no .pth file in a folder added this way, so the editable install stays behind.
    (site_packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return python.parent


def check_checkout_is_out_of_reach(programs: Path) -> None:
    code = "import payan, agents; print(payan.__file__, agents.__file__, sep='\\n')"
    for origin in run(programs / "python", "-c", code).splitlines():
        assert Path(origin).is_relative_to(programs.parent), f"imported {origin}"


def check_command(programs: Path) -> None:
    answer = json.loads(
        run(programs / "payan", "benefits", DEMO_CARD, "--language", "ta", "--json")
    )
    assert answer["recommended_benefit"]["sample"], answer
    assert not answer["disclaimers"][0].isascii(), "the translations are missing"


def check_server(programs: Path) -> None:
    port = free_port()
    with running([str(programs / "payan"), "serve", "--port", str(port)], port) as server:
        # No flag names an address, and Streamlit's own default is every interface.
        server.wait_for("/api/health", lambda _: True)
        sockets = psutil.Process(server.process.pid).net_connections()
        bound = {s.laddr.ip for s in sockets if s.status == psutil.CONN_LISTEN}
        assert bound == {"127.0.0.1"}, f".streamlit/config.toml is not in force: bound to {bound}"

        server.wait_until_warm()
        assert server.get("/api/health").json()["status"] == "ok", server.log.read_text()
        # On a fixed day, since offers expire.
        request = {"card_tier": "Infinite", "as_of": "2026-12-25"}
        reply = server.post("/benefits", json=request).raise_for_status()
        assert reply.json()["metadata"]["catalogue"] == "sourced", reply.text
        assert "<html" in server.get("/").text


if __name__ == "__main__":
    main()
