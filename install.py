"""Installs Payan into .venv, unless it is up to date: `python install.py [EXTRA...]`.

docs/install.md has the platforms and the settings. This file uses only the standard library, and
an old Python must get as far as the check of its version.
"""

from __future__ import annotations

import argparse
import os
import platform
import re
import subprocess
import sys
from pathlib import Path, PurePath

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
RECEIPT = VENV / "installed"

TORCH_CPU_INDEX = "https://download.pytorch.org/whl/cpu"
TORCH_BUILDS = ("cpu", "any", "none")
NEED_TORCH = ("torch", "sentence-transformers")

WINDOWS_PATH_CHARS = 259
# The longest path in site-packages is one of Streamlit's.
PACKAGE_PATH_CHARS = 142

NO_CPU_BUILD = """\
No CPU build of torch could be installed, and the usual one for Linux is 3 GB with CUDA.
Check the connection and try again, or set one of these:
  TORCH_INDEX_URL=URL  to take it from a mirror of PyTorch's CPU index
  TORCH_BUILD=none     to go without torch, and so without questions about your documents
  TORCH_BUILD=any      to take the 3 GB"""


class InstallError(Exception):
    """Says what is wrong, and what to do."""


def main() -> None:
    check_python(sys.version_info[:2], pythons_for(platform.mac_ver()[0], platform.machine()))
    if sys.platform == "win32" and not long_paths_enabled():
        check_path_length(ROOT)
    extras = chosen_extras()
    build = os.environ.get("TORCH_BUILD") or "cpu"
    if build not in TORCH_BUILDS:
        raise InstallError(f"TORCH_BUILD is {build}, but must be cpu, any or none.")

    make_venv()
    parts = {"payan", *extras} | ({"torch"} if build != "none" else set())
    present = installed_parts()
    if not parts <= present:
        install(requirements(extras), build)
        RECEIPT.write_text(" ".join(sorted(parts | present)))


def pythons_for(macos: str, machine: str) -> list[tuple[int, int]]:
    """The versions for which every requirement has a wheel. `macos` is empty on other systems."""
    older_mac = macos and (machine == "x86_64" or macos.startswith("13."))
    return [(3, 11), (3, 12), (3, 13)] + ([] if older_mac else [(3, 14)])


def check_python(version: tuple[int, int], supported: list[tuple[int, int]]) -> None:
    if version not in supported:
        this, oldest, newest = (f"{a}.{b}" for a, b in (version, supported[0], supported[-1]))
        command = (
            f"py -{newest} install.py"
            if sys.platform == "win32"
            else f"make run PYTHON=python{newest}"
        )
        raise InstallError(
            f"Payan needs Python {oldest} to {newest} on this computer, and this is {this}.\n"
            f"Install one of those and name it, as in: {command}"
        )


if sys.platform == "win32":
    import winreg

    def long_paths_enabled() -> bool:
        settings = r"SYSTEM\CurrentControlSet\Control\FileSystem"
        try:
            with winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, settings) as key:
                return bool(winreg.QueryValueEx(key, "LongPathsEnabled")[0])
        except OSError:
            return False


def check_path_length(folder: PurePath) -> None:
    room = WINDOWS_PATH_CHARS - PACKAGE_PATH_CHARS - len("/.venv/Lib/site-packages/")
    if len(str(folder)) > room:
        raise InstallError(
            f"This folder's path has {len(str(folder))} characters, and Windows leaves room for "
            f"{room}.\nMove it somewhere shorter, such as C:\\payan, or turn on long paths: "
            "see docs/install.md#windows."
        )


def chosen_extras() -> list[str]:
    known = list(files_of_extras())
    parser = argparse.ArgumentParser(description="Installs Payan into .venv.")
    parser.add_argument("extras", nargs="*", metavar="EXTRA", help=", ".join(known))
    extras: list[str] = parser.parse_args().extras
    for extra in set(extras).difference(known):
        parser.error(f"{extra} is not one of {', '.join(known)}")
    return extras


def files_of_extras() -> dict[str, list[str]]:
    import tomllib  # New in Python 3.11.

    hatch = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["hatch"]
    return dict(hatch["metadata"]["hooks"]["requirements_txt"]["optional-dependencies"])


def requirements(extras: list[str]) -> list[str]:
    files = ["requirements.txt", *(file for extra in extras for file in files_of_extras()[extra])]
    lines = (line for file in files for line in (ROOT / file).read_text("utf-8").splitlines())
    return list(filter(None, (line.partition("#")[0].strip() for line in lines)))


def name_of(requirement: str) -> str:
    return re.split(r"[^\w.-]", requirement)[0]


def make_venv() -> None:
    """Keep a .venv that this Python made and that works, and replace any other."""
    identity = "import os, sys; print(ascii(os.path.realpath(sys.base_prefix)), sys.version[:4])"
    # A Python that was upgraded in place still starts, but no longer finds the packages.
    if output(PYTHON, "-c", f"import pip; {identity}") == output(sys.executable, "-c", identity):
        return
    is_venv = (VENV / "pyvenv.cfg").is_file()
    in_the_way = VENV.is_file() or (any(VENV.glob("*")) and not is_venv)
    if in_the_way or VENV.resolve() != VENV:
        raise InstallError(
            f"{VENV} is a link, or not a virtual environment, so it was left as it is.\n"
            "Move it away and try again."
        )
    if is_venv:
        print("Replacing .venv, which another Python made or which no longer works.", flush=True)
    if subprocess.call([sys.executable, "-m", "venv", "--clear", VENV]):
        raise InstallError("Python could not make .venv, for the reason above.")


def installed_parts() -> set[str]:
    """Nothing counts as installed once a list of requirements has changed."""
    lists = [ROOT / "pyproject.toml", *ROOT.glob("requirements*.txt")]
    lists += filter(Path.is_file, map(Path, os.environ.get("PIP_CONSTRAINT", "").split()))
    if RECEIPT.exists() and RECEIPT.stat().st_mtime >= max(p.stat().st_mtime for p in lists):
        return set(RECEIPT.read_text().split())
    return set()


def install(wanted: list[str], build: str) -> None:
    if build == "none":
        wanted = [line for line in wanted if name_of(line) not in NEED_TORCH]
    elif build == "cpu" and sys.platform == "linux":
        (torch,) = (line for line in wanted if name_of(line) == "torch")
        # Named exactly, so that pip cannot swap it for a CUDA build to settle a conflict.
        wanted = [*wanted, f"torch=={install_cpu_torch(torch)}"]
    # With wheels only, pip goes back to a release that has one rather than start a compiler.
    if not (pip_install("--only-binary=:all:", *wanted) and pip_install("--no-deps", "-e", ROOT)):
        raise InstallError(
            "pip could not install Payan, for the reason above. "
            "docs/install.md#platforms lists where it can."
        )


def install_cpu_torch(requirement: str) -> str:
    """Install torch alone, so that nothing else comes from its index. Return its version.

    One that is installed already is kept. PyTorch's index is asked only if the sources that pip
    is set to use have no CPU build.
    """
    version = installed_torch()
    if version:
        check = ("install", "--dry-run", "--no-deps", "--no-index", f"torch=={version}")
        if output(PYTHON, "-m", "pip", *check, requirement):
            return version

    source: list[str] = []
    versions = torch_versions(source)
    index = os.environ.get("TORCH_INDEX_URL") or TORCH_CPU_INDEX
    if not any(map(is_cpu_build, versions)) and index != "off":
        print("Looking for a CPU build of torch in PyTorch's index.", flush=True)
        source = ["--index-url", index]
        versions = torch_versions(source)
    if not any(map(is_cpu_build, versions)):
        raise InstallError(NO_CPU_BUILD)

    # No specifier means "any +cpu", so the others are ruled out by name. pip prefers 2.0+cpu to
    # 2.0 unasked, and `!=2.0` would rule out both.
    others = [f"!={v}" for v in versions if not is_cpu_build(v) and f"{v}+cpu" not in versions]
    only_cpu = f"torch{','.join(others)}"
    # In this order, since pip downloads the best match of the first before it reads the second.
    if not pip_install("--no-deps", "--only-binary=:all:", *source, only_cpu, requirement):
        raise InstallError(NO_CPU_BUILD)
    return installed_torch()


def is_cpu_build(version: str) -> bool:
    return version.endswith("+cpu")


def installed_torch() -> str:
    return output(PYTHON, "-c", "from importlib.metadata import version; print(version('torch'))")


def torch_versions(source: list[str]) -> list[str]:
    """Those that suit this computer. An index that cannot be reached has none."""
    patience = ("--timeout=15", "--retries=1")
    listing = output(PYTHON, "-m", "pip", "index", "versions", "torch", *patience, *source)
    found = re.search(r"^Available versions: (.+)$", listing, re.MULTILINE)
    return found[1].split(", ") if found else []


def pip_install(*arguments: str | Path) -> bool:
    return subprocess.call([PYTHON, "-m", "pip", "install", *arguments]) == 0


def output(*command: str | Path) -> str:
    """What the command prints, or nothing if it fails."""
    aloud = {**os.environ, "PIP_QUIET": "0"}
    try:
        printed = subprocess.check_output(command, stderr=subprocess.DEVNULL, env=aloud)
    except (OSError, subprocess.CalledProcessError):
        return ""
    return printed.decode(errors="replace").strip()


if __name__ == "__main__":
    try:
        main()
    except InstallError as error:
        sys.exit(str(error))
