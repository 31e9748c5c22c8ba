"""Getting blocks to the user: on the terminal or in a file, with progress meanwhile."""

import os
import re
import shutil
import stat
import sys
import time
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from worked_examples.kit.show.blocks import Block, Failure, Heading, printable
from worked_examples.kit.show.text import TextWriter

Item = TypeVar("Item")
LARGEST_OWN_FILE = 200 * 2**20
SET_MARK = "This is set"  # and then its number, on a quiz sheet and on its key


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
        code = max([block.code for block in self.blocks if isinstance(block, Failure)], default=0)
        if self.page and code:
            print(f"{printable(self.page)} was not written.")
        elif self.page and self.blocks:
            save({self.page: as_page(self.blocks)})
            print(f"Wrote {printable(self.page)}")
        return code


def as_page(blocks: Sequence[Block]) -> str:
    from worked_examples.kit.show.page import to_page  # most runs never need it

    return to_page(progress(blocks, len(blocks), "drawing part"))


def _seal(content: str) -> str:
    """A last line by which we know a file for ours, and for unchanged since we wrote it."""
    words = f"Written by adaboost-by-hand; checksum {zlib.crc32(content.encode()):08x}"
    return f"<!-- {words} -->\n" if content.startswith("<") else f"{words}\n"


def check_page_name(name: str) -> None:
    if Path(name).suffix.lower() not in ("", ".html", ".htm"):
        raise ValueError(f"{name} should end in .html; for a PDF, print the page from a browser")


def _sets_in(content: str) -> list[str]:
    return re.findall(rf"{SET_MARK} (\d+)", " ".join(content.split()))


def check_replaceable(name: str, content: str | None = None) -> None:
    """The new content, once it is known, has to be of the same set as an old sheet or key."""
    path, old = Path(name), ""
    if not path.exists():
        return
    if path.is_file() and path.stat().st_size <= LARGEST_OWN_FILE:
        old = path.read_text("utf-8", "replace") or _seal("")
    *lines, last = old.splitlines(keepends=True) or [""]
    if last != _seal("".join(lines)):
        reason = "is not as we wrote it"
    elif not path.stat().st_mode & stat.S_IWUSR or not os.access(path, os.W_OK):
        reason = "is read-only"
    elif content is not None and _sets_in(old) not in ([], _sets_in(content)):
        reason = f"belongs to another set of questions, set {_sets_in(old)[0]}"
    else:
        return
    raise ValueError(
        f"{name} exists, and {reason}, so it is left alone: remove it, or choose another name"
    )


def save(files: Mapping[str, str]) -> None:
    """Write all of these whole, or none, and never over anything of the user's."""
    paths = {name: Path(name).resolve() for name in files}
    drafts = {name: path.parent / f".{path.name}.{os.getpid()}.tmp" for name, path in paths.items()}
    try:
        for name, content in files.items():
            check_replaceable(name, content)
            drafts[name].touch()
            if paths[name].exists():  # before there is anything in it to read
                shutil.copymode(paths[name], drafts[name])
            drafts[name].write_text(content + _seal(content), encoding="utf-8")
        for name in files:
            drafts[name].replace(paths[name])
    except OSError as problem:
        raise ValueError(f"cannot write {name}: {problem.strerror}") from None
    finally:
        for draft in drafts.values():
            with suppress(OSError):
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
