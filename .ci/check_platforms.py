"""Resolves the requirements to wheels for each platform and Python that the installer accepts.

Nothing is installed: uv reads only the wheels' metadata. It also prints the size of the download.
Run from the checkout as `PYTHONPATH=. .venv/bin/python .ci/check_platforms.py`.
"""

import os
import subprocess
import sys
import tempfile
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from uv import find_uv_bin

from install import pythons_for, requirements


class Platform(NamedTuple):
    name: str
    target: str
    macos: str = ""
    has_torch: bool = True


INTEL_MAC = Platform("macOS 13, Intel", "x86_64-apple-darwin", "13.0", has_torch=False)
PLATFORMS = (
    Platform("Linux, x86-64", "x86_64-manylinux_2_28"),
    Platform("Linux, Arm", "aarch64-manylinux_2_28"),
    Platform("macOS 14, Apple silicon", "aarch64-apple-darwin", "14.0"),
    Platform("macOS 13, Apple silicon", "aarch64-apple-darwin", "13.0"),
    Platform("macOS 15, Intel", "x86_64-apple-darwin", "15.0", has_torch=False),
    INTEL_MAC,
    Platform("Windows, x86-64", "x86_64-pc-windows-msvc"),
)


class UnresolvedError(Exception):
    """Holds uv's explanation."""


def main() -> None:
    check_a_missing_wheel_is_noticed()
    with ThreadPoolExecutor(4) as pool:
        checks = [
            pool.submit(check, platform, f"{major}.{minor}")
            for platform in PLATFORMS
            for major, minor in pythons_for(platform.macos, platform.target.partition("-")[0])
        ]
        for done in checks:
            print(done.result(), flush=True)


def check(platform: Platform, python: str) -> str:
    where = f"{platform.name}, Python {python}"
    sizes = resolve(requirements([]), platform, python)
    assert ("sentence-transformers" in sizes) == platform.has_torch, f"{where}: a marker is wrong"
    resolve(requirements(["dev"]), platform, python)
    note = "" if "torch" in sizes else " without torch"
    return f"{where}: {sum(sizes.values()) / 1e6:.0f} MB{note}"


def check_a_missing_wheel_is_noticed() -> None:
    try:
        resolve(["torch>=2.6"], INTEL_MAC, "3.11")
    except UnresolvedError as error:
        assert "no wheels with a matching platform" in str(error), error
    else:
        raise AssertionError("torch was resolved for an Intel Mac")


def resolve(wanted: list[str], platform: Platform, python: str) -> dict[str, int]:
    """The bytes of each package's wheel."""
    with tempfile.TemporaryDirectory() as folder:
        # On Linux, the installer takes torch from an index that CI does not ask.
        left_out = Path(folder) / "left-out.txt"
        left_out.write_text("torch" if "linux" in platform.target else "")
        options = {
            "python": sys.executable,
            "python-version": python,
            "python-platform": platform.target,
            "only-binary": ":all:",
            "excludes": left_out,
            "format": "pylock.toml",
        }
        done = subprocess.run(
            [find_uv_bin(), "pip", "compile", "-", *(f"--{k}={v}" for k, v in options.items())],
            input="\n".join(wanted),
            env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": platform.macos},
            capture_output=True,
            text=True,
        )
    if done.returncode:
        raise UnresolvedError(f"{platform.name}, Python {python}: {done.stderr}")
    packages = tomllib.loads(done.stdout)["packages"]
    return {each["name"]: max(wheel["size"] for wheel in each["wheels"]) for each in packages}


if __name__ == "__main__":
    main()
