"""Follows a page's examples from top to bottom, as a reader would, in a copy of the source.

docs/development.md#an-example-in-these-pages says what each kind of block means.
"""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import chdir

from tests.support.fixed import ROOT
from tests.support.processes import PAYAN, require_program

ADDRESS = re.compile(r"(?:localhost|127\.0\.0\.1):8501")

_PROSE = ("text", "mermaid")
_SOURCE = ("agents", "api", "data", "pages", "payan", "services", "vectorstore")
_TOOLS = ("cat", "cp", "curl", "cut", "grep", "gzip", "head", "jq", "mkdir", "sed", "tail", "wc")
_NEVER_ENDS = re.compile(r"payan serve|python3? -m (?:benchmarks|pip|pytest|streamlit|venv)")
_COMMAND = re.compile(r"^\$ ((?:.*[\\|]\n)*.*)\n", re.MULTILINE)
_PATIENCE_SECONDS = 600


def examples_among(blocks):
    return [b for b in blocks if b.language not in _PROSE and not b.options.get("skip")]


def matches(shown, printed):
    """White space is ignored, and `...` stands for anything."""
    parts = (re.escape("".join(part.split())) for part in shown.split("..."))
    return re.fullmatch(".*".join(parts), "".join(printed.split())) is not None


class Reader:
    def __init__(self, folder, port):
        self._folder, self._port = folder, port
        self._names = {}
        self._edited = False
        for name in _SOURCE:
            shutil.copytree(ROOT / name, folder / name)
        self._tools = folder / ".venv" / "bin"
        self._install_tools()

    def follow(self, blocks):
        examples = examples_among(blocks)
        for position, block in enumerate(examples):
            try:
                self._follow(block, examples[position + 1 :])
            except Exception as error:
                error.add_note(f"In the block at line {block.line}.")
                raise

    def _follow(self, block, later):
        text = ADDRESS.sub(f"127.0.0.1:{self._port}", block.text)
        match block.language, block.options.get("title"):
            case "diff", str(path):
                self._edit(path, text)
            case _, str(path):
                self._write(path, text, later)
            case "sh", None:
                status, printed = self._shell(text)
                assert status == 0, f"Exited with {status}.\n{printed}"
            case "console", None:
                self._console(text)
            case "python", None:
                self._python(text, block.line)
            case _:
                raise AssertionError('This block needs a title="FILE" or a skip="REASON".')

    def _write(self, path, text, later):
        is_source = path.partition("/")[0] in _SOURCE
        assert any(is_source or path in block.text for block in later), f"Nothing reads {path}."
        self._edited |= is_source
        (self._folder / path).parent.mkdir(parents=True, exist_ok=True)
        (self._folder / path).write_text(text, "utf-8")

    def _edit(self, path, diff):
        """Hunks are parted by `@@`. One that only adds lines goes at the end of the file."""
        self._edited = True
        content = (self._folder / path).read_text("utf-8")
        for hunk in diff.split("@@\n"):
            lines = hunk.splitlines()
            old = "".join(f"{line[1:]}\n" for line in lines if not line.startswith("+"))
            new = "".join(f"{line[1:]}\n" for line in lines if not line.startswith("-"))
            assert not old or content.count(old) == 1, f"{path} must hold this once:\n{old}"
            content = content.replace(old, new) if old else f"{content}\n{new}"
        (self._folder / path).write_text(content, "utf-8")

    def _console(self, text):
        before, *parts = _COMMAND.split(text)
        assert not before, "A console block begins with `$ `."
        for command, shown in zip(parts[::2], parts[1::2], strict=True):
            shows_output = bool(shown.replace("...", "").strip())
            status, printed = self._shell(command, http_errors_fail=not shows_output)
            assert matches(shown, printed) if shows_output else status == 0, f"{command}\n{printed}"

    def _python(self, text, line):
        """In this process, so that the search models are loaded once for every page."""
        assert not self._edited, "Only a command sees the edited source: use a file and run it."
        with chdir(self._folder):
            if ">>>" not in text:
                exec(text, self._names)
                return
            test = doctest.DocTestParser().get_doctest(text, self._names, "page", None, line)
            runner = doctest.DocTestRunner(
                verbose=False, optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
            )
            report = []
            failed, _tried = runner.run(test, out=report.append, clear_globs=False)
            assert not failed, "".join(report)
            self._names = test.globs

    def _shell(self, script, *, http_errors_fail=True):
        assert not _NEVER_ENDS.search(script), 'This block needs a skip="REASON".'
        # Whatever host an example names, curl reaches only the test's own server.
        options = ["silent", "show-error", "noproxy *", f"connect-to ::127.0.0.1:{self._port}"]
        options += ["fail-with-body"] * http_errors_fail
        (self._tools / ".curlrc").write_text("\n".join(options))
        variables = shlex.quote(str(self._tools / "variables"))
        carry_on = f"source {variables}; trap 'export -p > {variables}' EXIT; set -aeuo pipefail"
        done = subprocess.run(
            [require_program("bash"), "-c", f"{carry_on}\n{script}"],
            cwd=self._folder,
            env=os.environ | dict.fromkeys(("PATH", "CURL_HOME"), str(self._tools)),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=_PATIENCE_SECONDS,
        )
        return done.returncode, done.stdout

    def _install_tools(self):
        """All that is on PATH, so that an unmarked `make` or `pip` fails rather than runs."""
        self._tools.mkdir(parents=True)
        (self._tools / "variables").touch()
        for name in _TOOLS:
            (self._tools / name).symlink_to(require_program(name))
        for name, command in {"payan": PAYAN, "python": [sys.executable]}.items():
            (self._tools / name).write_text(f'#!/bin/sh\nexec {shlex.join(command)} "$@"\n')
            (self._tools / name).chmod(0o755)
