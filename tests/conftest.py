import importlib
from pathlib import Path
from typing import NamedTuple

import pytest

TABLES = Path(__file__).parent / "tables"


class Result(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def words(self):
        """The output with its line breaks and padding squeezed to single spaces."""
        return " ".join(self.out.split())


@pytest.fixture
def command(capsys):
    """Runs `python -m worked_examples.NAME ARGS...` in this process."""

    def run(name, *args):
        code = 0
        try:
            importlib.import_module(f"worked_examples.{name}").main([str(arg) for arg in args])
        except SystemExit as stop:
            code = stop.code
        return Result(code, *capsys.readouterr())

    return run


@pytest.fixture
def solve_file(command):
    """Runs `solve` on one of the files in tests/tables."""
    return lambda name, *args: command("solve", TABLES / name, *args)


@pytest.fixture
def solve_text(command, tmp_path):
    """Runs `solve` on a file with this content."""

    def run(content, *args):
        path = tmp_path / "table.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return command("solve", path, *args)

    return run
