"""Ways to damage a SQLite file, and the remedy that Payan gives."""

import subprocess
import sys

PAGE = 4096

# Each runs in another process: closing the file in this one would drop SQLite's locks on it.
DAMAGES = {
    "garbage": "file.truncate(0); file.write(b'not a database ' * 999)",
    "truncated": "file.truncate(size // 2)",
    "one byte left": "file.truncate(1)",
    "inner pages": f"file.seek({PAGE}); file.write(b'\\xa5' * (size - {PAGE}))",
    "last page": f"file.seek(size - {PAGE}); file.write(b'\\xa5' * {PAGE})",
    "schema": "text = file.read(); file.seek(0); file.write(text.replace(b'TABLE', b'\\xa5' * 5))",
}


def with_file(path, statements):
    script = f"import os, sys; file = open(sys.argv[1], 'r+b'); size = {path.stat().st_size}"
    command = [sys.executable, "-S", "-c", f"{script}; {statements}; file.close()", path]
    return subprocess.run(command, check=True, capture_output=True).stdout


def contents(path):
    return with_file(path, "sys.stdout.buffer.write(file.read())")


def damage(path, kind):
    """Returns what the file then holds."""
    with_file(path, DAMAGES[kind])
    return contents(path)


def move_aside(path, folder):
    folder.mkdir(exist_ok=True)
    for suffix in ("", "-wal", "-shm"):
        if (part := path.with_name(path.name + suffix)).exists():
            part.rename(folder / part.name)
