"""Fresh problems to answer on paper, with your slips diagnosed. For code, use practice."""

import random
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from worked_examples.kit.command import Arguments, Command, within
from worked_examples.kit.notation import listed
from worked_examples.kit.settings import Settings
from worked_examples.kit.show.blocks import (
    Block,
    Blocks,
    Folded,
    Grid,
    Heading,
    Maths,
    Text,
    printable,
)
from worked_examples.kit.show.output import SET_MARK, as_page, progress, save
from worked_examples.kit.show.text import render
from worked_examples.quiz.topics import TOPICS, Exercise, exercises

Asked = tuple[str, Sequence[Exercise]]  # a topic, and the parts of one question on it
HOW_TO_ANSWER = (
    "Give a fraction, a decimal with two significant digits or more, or a sum with ln( ) in it."
)
SHEET_LENGTH = 16  # each calculation once, and four concepts
NO_SEED = -(10**31)  # outside the range that can be given


def lettered(parts: Sequence[Exercise]) -> Iterator[tuple[str, Exercise]]:
    for at, part in enumerate(parts):
        yield f"({chr(ord('a') + at)}) " if len(parts) > 1 else "", part


def prompt(part: Exercise, letter: str) -> Blocks:
    yield from part.shown
    yield Text(letter, part.ask)
    if part.choices:
        yield Grid(["", ""], [[f"{mark})", text] for mark, text in zip("abcd", part.choices)])


def worked_answer(parts: Sequence[Exercise]) -> Blocks:
    for letter, part in lettered(parts):
        yield Text(letter, "The answer is ", Maths(part.answer), ".")
        yield from part.working


def sheet(asked: Sequence[Asked], repeat: str = "", with_answers: bool = False) -> Blocks:
    yield Heading("AdaBoost worksheet", 1)
    yield Text(f"{HOW_TO_ANSWER} {repeat}".strip())
    for number, (topic, parts) in enumerate(asked, 1):
        yield Heading(f"Question {number} ({topic})", unbroken=True)
        for letter, part in lettered(parts):
            yield from prompt(part, letter)
            if with_answers:
                yield Folded(f"Answer {number} {letter}".strip(), list(worked_answer([part])))


def key(asked: Sequence[Asked], repeat: str = "") -> Blocks:
    yield Heading("Answer key", 1)
    yield Text(repeat)
    for number, (_, parts) in enumerate(asked, 1):
        yield Heading(f"Answer {number}")
        yield from worked_answer(parts)


def tell(*blocks: Block) -> None:
    print(render(blocks))


def ask(part: Exercise) -> bool:
    """Whether the answer is right. A right one is followed by its reason, but by no sums."""
    while True:
        reply = input("  Your answer: ").strip()
        if reply.lower() in ("q", "quit", "exit"):
            raise EOFError
        print()
        if not reply:
            tell(*worked_answer([part]))
            return False
        try:
            verdict = part.mark(reply)
        except ValueError as problem:
            tell(Text(f"Try again: {problem}."))
            continue
        is_reason = len(part.working) == 1 and isinstance(part.working[0], Text)
        tell(Text(verdict.words), *(part.working if is_reason or not verdict.is_right else []))
        return verdict.is_right


def converse(asked: Iterable[Asked], repeat: str) -> None:
    marks: dict[str, list[bool]] = {topic: [] for topic in [*TOPICS, "all"]}
    with suppress(EOFError, KeyboardInterrupt):
        how = f"{HOW_TO_ANSWER} Enter alone shows the answer, and q stops."
        tell(Heading("AdaBoost quiz", 1), Text(how), Text(repeat))
        for number, (topic, parts) in enumerate(asked, 1):
            tell(Heading(f"Question {number} ({topic})"))
            for letter, part in lettered(parts):
                tell(*prompt(part, letter))
                marks[topic].append(ask(part))
                marks["all"].append(marks[topic][-1])
    rows = [[topic, str(sum(own)), str(len(own))] for topic, own in marks.items() if own]
    print()
    tell(Heading("Your score"), Grid(["topic", "right", "asked"], rows or [["all", "0", "0"]]))


def for_a_class(asked: Sequence[Asked], repeat: str, options: Arguments) -> None:
    """The sheet apart from its key, and with nothing on it that would bring the key back."""
    if options.html and options.sheet:
        raise ValueError("--sheet and --html both name the sheet's file: give one of them")
    questions = " ".join(render(sheet(asked)).split())
    mark = f"{SET_MARK} {zlib.crc32(questions.encode()) % 10**6:06}."
    sheet_file, the_sheet = options.sheet or options.html, list(sheet(asked, mark))
    wanted = [(sheet_file, the_sheet), (options.key, list(key(asked, f"{mark} {repeat}")))]
    files = {}
    for name, content in wanted:
        if name and not name.lower().endswith((".html", ".htm", ".txt")):
            raise ValueError(f"{name} should end in .html or .txt; for a PDF, print the page")
        if name:
            files[name] = render(content) if name.lower().endswith(".txt") else as_page(content)
    if sheet_file and options.key and Path(sheet_file).resolve() == Path(options.key).resolve():
        raise ValueError("the sheet and its key need different files")
    save(files)
    if not sheet_file:
        tell(*the_sheet)
    print(f"Wrote {printable(listed(list(files)))}")
    if not options.key:
        tell(Text(f"{mark} {repeat}"))


def blocks(options: Arguments, settings: Settings) -> Blocks:
    seed = random.SystemRandom().randrange(10**6) if settings.seed == NO_SEED else settings.seed
    is_sheet = options.worksheet or options.html or options.sheet or options.key
    words = [
        "python -m worked_examples.quiz",
        *(["--worksheet"] if is_sheet else []),
        f"--seed {seed}",
    ]
    words += [f"--topic {topic}" for topic in options.topic]
    if options.questions:
        words.append(f"--questions {options.questions}")
    repeat = f"To get these questions again: {' '.join(words)}"
    endless = exercises(seed, options.topic or TOPICS)
    if not is_sheet:
        converse(islice(endless, options.questions), repeat)
        return
    count = options.questions or SHEET_LENGTH
    asked = list(progress(islice(endless, count), count, "question"))
    if options.sheet or options.key:
        for_a_class(asked, repeat, options)
    elif options.html:
        yield from sheet(asked, repeat, with_answers=True)
    else:
        yield from sheet(asked, repeat)
        yield from key(asked)


def main() -> None:
    command = Command("quiz", __doc__, Settings(seed=NO_SEED))
    add = command.add_argument
    words = "ask about this only; can be repeated"
    add("--topic", action="append", default=[], choices=TOPICS, help=words)
    words = f"how many (default: until you stop, or {SHEET_LENGTH} on a worksheet)"
    add("--questions", type=within(1, 1000), metavar="N", help=words)
    add("--worksheet", action="store_true", help="print the questions, then an answer key")
    add("--sheet", metavar="FILE", help="write the questions alone, as .html or .txt")
    add("--key", metavar="FILE", help="write the answers apart from the sheet, as .html or .txt")
    command.add_settings(seed="default: a new one each time")
    command.run(blocks)


if __name__ == "__main__":
    main()
