"""A project of empty wheels, and indexes on loopback, for running the real installer and pip."""

import os
import shutil
import subprocess
import sys
import zipfile
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

from tests.support.fixed import ROOT
from tests.support.outside_servers import serving

PYPROJECT = """
[build-system]
requires = []
build-backend = "backend"
backend-path = ["."]

[tool.hatch.metadata.hooks.requirements_txt.optional-dependencies]
dev = ["requirements-dev.txt"]
"""
BACKEND = """
import shutil

def build_editable(folder, *_, **__):
    shutil.copy("payan-1-py3-none-any.whl", folder)
    return "payan-1-py3-none-any.whl"

build_wheel = build_editable
"""


def write_wheel(folder, name, version, *needs):
    stem = f"{name.replace('-', '_')}-{version}"
    metadata = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
    metadata += [f"Requires-Dist: {need}" for need in needs]
    folder.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(folder / f"{stem}-py3-none-any.whl", "w") as wheel:
        wheel.writestr(f"{stem}.dist-info/METADATA", "\n".join(metadata))
        wheel.writestr(f"{stem}.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        wheel.writestr(f"{stem}.dist-info/RECORD", "")
        if name == "payan":
            wheel.writestr(
                f"{stem}.dist-info/entry_points.txt", "[console_scripts]\npayan=app:main"
            )
            wheel.writestr("app.py", "import sys\ndef main(): print('payan ran', *sys.argv[1:])")


@contextmanager
def package_index(folder, *wheels):
    index = SimpleNamespace(asked=[])
    index.add = lambda name, *rest: write_wheel(folder / name, name, *rest)
    for wheel in wheels:
        index.add(*wheel)

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            index.asked.append(self.path)

    handler = partial(Handler, directory=folder)
    with serving(ThreadingHTTPServer(("127.0.0.1", 0), handler)) as port:
        index.url = f"http://127.0.0.1:{port}"
        yield index


class TinyProject:
    def __init__(self, folder, usual_index, cpu_index):
        self.folder, self.venv = folder, folder / ".venv"
        write_wheel(folder, "payan", "1")
        for name in ("install.py", "Makefile"):
            shutil.copy(ROOT / name, folder)
        files = {
            "pyproject.toml": PYPROJECT,
            "backend.py": BACKEND,
            "requirements.txt": "# Search\nnumpy\nsentence-transformers>=1\ntorch>=2.6\n",
            "requirements-dev.txt": "pytest\n",
        }
        for name, text in files.items():
            (folder / name).write_text(text)
        # Nothing of this computer's settings for pip, so that it reaches only the two indexes.
        self._settings = {
            "PATH": os.environ["PATH"],
            "PYTHON": sys.executable,
            "PIP_CONFIG_FILE": os.devnull,
            "PIP_DISABLE_PIP_VERSION_CHECK": "1",
            "PIP_NO_CACHE_DIR": "1",
            "PIP_INDEX_URL": usual_index.url,
            "TORCH_INDEX_URL": cpu_index.url,
        }

    def make(self, target, **settings):
        return subprocess.run(
            ["make", target],
            cwd=self.folder,
            env=self._settings | {name: str(value) for name, value in settings.items()},
            capture_output=True,
            text=True,
        )

    @property
    def installed(self):
        found = (path.stem.split("-") for path in self.venv.glob("lib/*/site-packages/*.dist-info"))
        return {name: version for name, version in found if name not in ("pip", "setuptools")}
