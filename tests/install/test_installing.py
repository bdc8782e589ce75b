"""`make run` and `make install`, with the real pip."""

import shutil
import subprocess
import sys

import pytest

from tests.install.tiny_project import TinyProject, package_index, write_wheel
from tests.support.processes import free_port

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a CUDA build to avoid"),
]

WITHOUT_TORCH = {"payan": "1", "numpy": "1"}
WITH_TORCH = WITHOUT_TORCH | {"sentence_transformers": "1", "sympy": "1", "torch": "2.8+cpu"}


@pytest.fixture
def usual(tmp_path):
    with package_index(
        tmp_path / "usual",
        *[(name, "1") for name in ("numpy", "sympy", "cuda", "pytest")],
        *[("torch", version, "sympy", "cuda") for version in ("2.7", "2.8", "2.9")],
        ("sentence-transformers", "1", "torch"),
    ) as index:
        yield index


@pytest.fixture
def cpu(tmp_path):
    """It is a release behind, and has tempting versions of other packages."""
    torches = [("torch", version, "sympy") for version in ("2.7+cpu", "2.8+cpu")]
    with package_index(tmp_path / "cpu", *torches, ("sympy", "9"), ("numpy", "9")) as index:
        yield index


@pytest.fixture
def project(tmp_path, usual, cpu):
    return TinyProject(tmp_path / "my payan", usual, cpu)


def test_run_takes_only_torch_from_the_cpu_index_and_install_adds_the_tools(project, usual, cpu):
    assert "payan ran serve" in project.make("run").stdout
    assert project.installed == WITH_TORCH
    assert {path.split("/")[1] for path in cpu.asked} == {"torch"}

    cpu.asked.clear()
    assert project.make("install").returncode == 0
    assert project.installed == WITH_TORCH | {"pytest": "1"}
    assert cpu.asked == []

    assert project.make("run").stdout.splitlines()[1:] == [
        ".venv/bin/payan serve",
        "payan ran serve",
    ]

    (project.folder / "requirements.txt").write_text("torch\ncuda\n")
    project.make("run")
    assert "cuda" in project.installed


def test_a_cpu_build_in_pips_own_sources_spares_the_index(project, cpu, tmp_path):
    write_wheel(tmp_path / "links", "torch", "2.7+cpu", "sympy")
    project.make("run", PIP_FIND_LINKS=tmp_path / "links", PIP_QUIET=1)
    assert project.installed == WITH_TORCH | {"torch": "2.7+cpu"}
    assert cpu.asked == []


def test_a_constraint_holds_and_an_extra_index_brings_no_cuda(project, usual, tmp_path):
    (tmp_path / "pins.txt").write_text("torch!=2.8")
    project.make("run", PIP_CONSTRAINT=tmp_path / "pins.txt", PIP_EXTRA_INDEX_URL=usual.url)
    assert project.installed == WITH_TORCH | {"torch": "2.7+cpu"}
    assert [path for path in usual.asked if path.startswith("/torch/torch-")] == []


def test_a_package_that_wants_a_newer_torch_does_not_bring_cuda(project, usual):
    usual.add("sentence-transformers", "2", "torch>=2.9")
    project.make("run")
    assert project.installed == WITH_TORCH


def test_without_the_index_it_stops_and_each_choice_works(project, usual):
    unreachable = f"http://127.0.0.1:{free_port()}"
    for index in (unreachable, "off"):
        done = project.make("run", TORCH_INDEX_URL=index)
        assert done.returncode and "TORCH_BUILD=none" in done.stderr
        assert ("PyTorch's index" in done.stdout) == (index != "off")
    assert not any(path.endswith(".whl") for path in usual.asked)

    done = project.make("run", TORCH_INDEX_URL=unreachable, TORCH_BUILD="none")
    assert "payan ran serve" in done.stdout
    assert project.installed == WITHOUT_TORCH

    project.make("run", TORCH_INDEX_URL=unreachable, TORCH_BUILD="any")
    assert project.installed == WITH_TORCH | {"torch": "2.9", "cuda": "1"}


def test_a_failed_install_is_tried_again(project, usual):
    (project.folder / "requirements.txt").write_text("late\n")
    assert "pip could not install" in project.make("run", TORCH_BUILD="none").stderr
    usual.add("late", "1")
    assert "payan ran serve" in project.make("run", TORCH_BUILD="none").stdout


@pytest.mark.parametrize("python", ["another", "removed", "upgraded in place"])
def test_the_venv_of_another_python_is_replaced(project, python):
    subprocess.check_call([sys.executable, "-m", "venv", "--without-pip", project.venv])
    (project.venv / "installed").write_text("payan")
    (project.venv / "left-over").touch()
    program = project.venv / "bin" / "python"
    if python != "upgraded in place":
        program.unlink()
    if python == "another":
        program.write_text("#!/bin/sh\necho \"'/elsewhere' 3.12\"")
        program.chmod(0o755)

    assert "Replacing .venv" in project.make("run", TORCH_BUILD="none").stdout
    assert project.installed == WITHOUT_TORCH
    assert not (project.venv / "left-over").exists()


@pytest.mark.parametrize("kind", ["folder", "file", "link to a venv"])
def test_what_is_not_this_folders_venv_is_never_deleted(project, tmp_path, kind):
    mine = tmp_path / "mine"
    mine.mkdir()
    (mine / "notes").write_text("keep")
    kept = project.venv / "notes"
    if kind == "folder":
        shutil.move(mine, project.venv)
    elif kind == "file":
        kept = (mine / "notes").rename(project.venv)
    else:
        (mine / "pyvenv.cfg").touch()
        project.venv.symlink_to(mine)

    assert "left as it is" in project.make("run").stderr
    assert kept.read_text() == "keep"


def test_a_mistyped_build_is_refused_before_anything_is_made(project):
    assert "must be cpu, any or none" in project.make("run", TORCH_BUILD="gpu").stderr
    assert not project.venv.exists()
