import compileall
import gc
import runpy
import sys
import threading
import warnings
from dataclasses import dataclass
from pathlib import Path

import pytest

from worked_examples.kit.show.text import TextWriter
from worked_examples.play.__main__ import Playground
from worked_examples.play.starts import placement_start

ROOT = Path(__file__).parent.parent
TABLES = ROOT / "tests" / "tables"


@dataclass
class Result:
    code: int
    out: str
    err: str
    blocks: list  # what the terminal was given, before it became lines

    def __iter__(self):
        return iter((self.code, self.out, self.err))

    @property
    def words(self):
        """The output with its line breaks and padding squeezed to single spaces."""
        return " ".join(self.out.split())


def pytest_collection_finish():
    gc.freeze()  # or every collection of garbage walks through all the collected tests


@pytest.fixture(scope="session", autouse=True)
def compiled_once():
    """Where Python is set to write no bytecode, every command would compile its source again."""
    compileall.compile_dir(ROOT, maxlevels=0, quiet=2)
    for package in "adaboost_support", "worked_examples":
        compileall.compile_dir(ROOT / package, quiet=2)


@pytest.fixture
def command(capsys, monkeypatch):
    """Runs `python -m worked_examples.NAME ARGS...` in this process."""
    monkeypatch.setenv("COLUMNS", "80")

    text_of = TextWriter.text_of

    def run(name, *args):
        """`name` may also be the path of a script."""
        code, blocks = 0, []
        monkeypatch.setattr(TextWriter, "text_of", lambda w, b: blocks.append(b) or text_of(w, b))
        monkeypatch.setattr(sys, "argv", [*map(str, [name, *args])])
        try:
            with warnings.catch_warnings():  # runpy warns of a module that a test has imported
                warnings.filterwarnings("ignore", ".*found in sys.modules")
                if isinstance(name, Path):
                    runpy.run_path(str(name), run_name="__main__")
                else:
                    runpy.run_module(f"worked_examples.{name}", run_name="__main__", alter_sys=True)
        except SystemExit as stop:
            code = stop.code
        return Result(code, *capsys.readouterr(), blocks)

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


@pytest.fixture(scope="session")
def playground():
    """The host name and port of a playground that is being served."""
    with Playground(placement_start()) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server.host
        server.shutdown()
