"""Getting blocks to the user: on the terminal or in a file, with progress meanwhile."""

import os
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from worked_examples.display.blocks import Block, Failure, Heading, PageOnly, printable
from worked_examples.display.text import render

Item = TypeVar("Item")
PAGE_ENDINGS = ".html", ".htm"


def show(
    blocks: Sequence[Block], page: str | None, pausing: bool = False, inputs: Sequence[str] = ()
) -> None:
    """Write the page, or else print. A failure is always printed, and leaves the page alone."""
    failures = [block for block in blocks if isinstance(block, Failure)]
    if not page:
        print_in_stages(blocks, pausing)
    elif failures:
        sys.stdout.write(render(failures))
        print(f"{printable(page)} was not written.")
    else:
        save_page(page, blocks, inputs)
        print(f"Wrote {printable(page)}")
    if failures:
        sys.stdout.flush()
        sys.exit(1)


def print_in_stages(blocks: Sequence[Block], pausing: bool) -> None:
    start = 0
    for at in range(1, len(blocks)):
        if pausing and isinstance(blocks[at], Heading) and not isinstance(blocks[at - 1], Heading):
            print(render(blocks[start:at]), end="", flush=True)
            print("[Enter to go on]", end="", file=sys.stderr, flush=True)
            start, pausing = at, bool(sys.stdin.readline())
    sys.stdout.write(render(blocks[start:]))


def save_page(name: str, blocks: Sequence[Block], inputs: Sequence[str] = ()) -> None:
    from worked_examples.display.markup import expanded  # most runs never need these
    from worked_examples.display.page import to_page

    n_drawings, drawn = sum(isinstance(block, PageOnly) for block in blocks), 0
    with Progress("drawing", n_drawings) as meter:
        worked_out: list[Block] = []
        for block in blocks:
            if isinstance(block, PageOnly):
                drawn += 1
                meter.show(drawn)
            worked_out += expanded([block])
        content = to_page(worked_out)
    save(name, content, PAGE_ENDINGS, inputs)


def check_replaceable(name: str, endings: Sequence[str], inputs: Sequence[str] = ()) -> None:
    path = Path(name).resolve()
    if path.exists() and any(path.samefile(source) for source in inputs):
        raise ValueError(f"{name} is the input file, so it is left as it is; choose another name")
    if path.exists() and path.suffix.lower() not in endings:
        raise ValueError(f"{name} exists and is not a {endings[0]} file, so it is left as it is")


def save(name: str, content: str, endings: Sequence[str], inputs: Sequence[str] = ()) -> None:
    """Write the whole file or nothing, and never over a file of another kind."""
    check_replaceable(name, endings, inputs)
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


class Progress:
    """A count on a terminal's last line, which is wiped at the end."""

    def __init__(self, what: str, total: int) -> None:
        self.what, self.total = what, total
        self.due, self.width = 0.0, 0

    def show(self, number: int) -> None:
        if time.monotonic() >= self.due and sys.stderr.isatty():
            line = f"{self.what} {number} of {self.total}"
            self.due, self.width = time.monotonic() + 0.1, len(line)
            print(f"\r{line}", end="", file=sys.stderr, flush=True)

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *_: object) -> None:
        if self.width:
            print("\r" + " " * self.width, end="\r", file=sys.stderr, flush=True)


def progress(items: Iterable[Item], total: int, what: str) -> Iterator[Item]:
    with Progress(what, total) as meter:
        meter.show(1)
        for number, item in enumerate(items, 1):
            meter.show(number)
            yield item
