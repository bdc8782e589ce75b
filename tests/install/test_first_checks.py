"""What the installer checks before it changes anything."""

import ast
import tomllib
from pathlib import PureWindowsPath

import pytest

import install
from tests.support.fixed import ROOT

LINUX = install.pythons_for("", "x86_64")


@pytest.mark.parametrize(
    ("macos", "machine", "version", "advice"),
    [
        ("", "x86_64", (3, 9), "3.11 to 3.14 on this computer, and this is 3.9"),
        ("", "AMD64", (3, 15), "3.11 to 3.14 on this computer, and this is 3.15"),
        ("15.1", "x86_64", (3, 14), "3.11 to 3.13"),
        ("13.6", "arm64", (3, 14), "3.11 to 3.13"),
    ],
)
def test_a_python_without_wheels_is_refused(macos, machine, version, advice):
    with pytest.raises(install.InstallError, match=advice):
        install.check_python(version, install.pythons_for(macos, machine))


def test_the_oldest_python_is_the_projects():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert project["requires-python"] == ">={}.{}".format(*LINUX[0])


def test_an_old_python_can_read_the_installer():
    ast.parse((ROOT / "install.py").read_text("utf-8"), feature_version=(3, 7))


def test_a_folder_is_refused_when_its_longest_path_would_pass_windows_limit():
    longest_fitting = PureWindowsPath("C:/" + "a" * 89)
    assert len(str(longest_fitting / ".venv/Lib/site-packages" / ("b" * 142))) == 259
    install.check_path_length(longest_fitting)
    with pytest.raises(install.InstallError, match="93 characters, and Windows leaves room for 92"):
        install.check_path_length(PureWindowsPath(f"{longest_fitting}a"))


def test_running_needs_no_test_tools():
    running = set(map(install.name_of, install.requirements([])))
    developing = set(map(install.name_of, install.requirements(["dev"])))
    assert {"pytest", "mypy", "playwright", "uv"} <= developing - running
    assert set(install.NEED_TORCH) <= running
