"""`payan serve`."""

import runpy
import sys
from typing import Annotated

import typer

from payan import ROOT
from services.settings import LOOPBACK_NAMES, load_settings


def serve(
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="Default: 8501.")] = None,
    host: Annotated[str | None, typer.Option(help="Default: this machine only.")] = None,
) -> None:
    """Serve the pages and the HTTP API."""
    settings = load_settings()
    if host and host not in LOOPBACK_NAMES and not settings.serves_others:
        hint = "Other devices are refused until PAYAN_ALLOWED_HOSTS names the address they use."
        print(hint, file=sys.stderr)
    options = {"--server.port": port, "--server.address": host}
    flags = [f"{flag}={value}" for flag, value in options.items() if value]
    sys.argv = ["streamlit", "run", str(ROOT / "app.py"), *flags]
    runpy.run_module("streamlit", run_name="__main__")
