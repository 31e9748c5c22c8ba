"""Getting blocks to the user: on the terminal or in a file, with progress meanwhile."""

import os
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from worked_examples.kit.show.blocks import Block, Failure, Heading, printable
from worked_examples.kit.show.text import TextWriter

Item = TypeVar("Item")
PAGE_ENDINGS = ".html", ".htm"


class Output:
    """Prints each block at once or, given a page's name, keeps them all for that page."""

    def __init__(self, page: str | None = None, pausing: bool = False) -> None:
        self.page, self.pausing = page, pausing
        self.writer = TextWriter()
        self.blocks: list[Block] = []

    def write(self, block: Block) -> None:
        self.blocks.append(block)
        if self.page and not isinstance(block, Failure):
            return
        before = self.writer.before
        if (
            self.pausing
            and isinstance(block, Heading)
            and before
            and not isinstance(before, Heading)
        ):
            sys.stdout.flush()
            print("[Enter to go on]", end="", file=sys.stderr, flush=True)
            self.pausing = bool(sys.stdin.readline())
        print(self.writer.text_of(block), end="")

    def close(self) -> int:
        """The exit code. A failure leaves any old page alone."""
        has_failed = any(isinstance(block, Failure) for block in self.blocks)
        if self.page and has_failed:
            print(f"{printable(self.page)} was not written.")
        elif self.page and self.blocks:
            save_page(self.page, self.blocks)
            print(f"Wrote {printable(self.page)}")
        return int(has_failed)


def save_page(name: str, blocks: Sequence[Block]) -> None:
    from worked_examples.kit.show.page import to_page  # most runs never need it

    save(name, to_page(progress(blocks, len(blocks), "drawing part")), PAGE_ENDINGS)


def check_replaceable(name: str, endings: Sequence[str], inputs: Sequence[str] = ()) -> None:
    path = Path(name).resolve()
    if path.exists() and any(path.samefile(source) for source in inputs):
        raise ValueError(f"{name} is the input file, so it is left as it is; choose another name")
    if path.exists() and path.suffix.lower() not in endings:
        raise ValueError(f"{name} exists and is not a {endings[0]} file, so it is left as it is")


def save(name: str, content: str, endings: Sequence[str]) -> None:
    """Write the whole file or nothing, and never over a file of another kind."""
    check_replaceable(name, endings)
    path = Path(name).resolve()
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        draft.write_text(content, encoding="utf-8")
        draft.replace(path)
    except OSError as problem:
        raise ValueError(f"cannot write {name}: {problem.strerror}") from None
    finally:
        if draft.exists():
            draft.unlink()


def progress(items: Iterable[Item], total: int, what: str) -> Iterator[Item]:
    """Once it has taken a moment, a count on the terminal's last line, wiped at the end."""
    due, line = time.monotonic() + 0.3, ""
    try:
        for number, item in enumerate(items, 1):
            if time.monotonic() >= due and sys.stderr.isatty():
                due, line = time.monotonic() + 0.1, f"{what} {number} of {total}"
                print(f"\r{line}", end="", file=sys.stderr, flush=True)
            yield item
    finally:
        if line:
            print("\r" + " " * len(line), end="\r", file=sys.stderr, flush=True)
