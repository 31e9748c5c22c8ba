"""Endless fresh problems, small enough for paper, with your slips diagnosed."""

import random
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from worked_examples.cli import Command, Options, between, present
from worked_examples.display import output
from worked_examples.display.blocks import Block, Blocks, Folded, Grid, Heading, Text, printable
from worked_examples.display.quiz_blocks import prompt, working
from worked_examples.display.text import render
from worked_examples.exam.exercises import TOPICS, Exercise, exercises

Asked = tuple[str, Sequence[Exercise]]  # a topic, and the parts of one question on it
HOW_TO_ANSWER = "Give a fraction, a decimal to two places or more, or a sum with ln( ) in it."
SHEET_ENDINGS = *output.PAGE_ENDINGS, ".txt"


def lettered(parts: Sequence[Exercise]) -> Iterator[tuple[str, Exercise]]:
    for at, part in enumerate(parts):
        yield chr(ord("a") + at) if len(parts) > 1 else "", part


def worked_answer(parts: Sequence[Exercise]) -> Blocks:
    for letter, part in lettered(parts):
        words = f"The answer is {part.answer}. {part.reason}".strip()
        yield Text(f"({letter}) {words}" if letter else words)
        yield from working(part)


def sheet(asked: Sequence[Asked], repeat: str = "", with_answers: bool = False) -> Blocks:
    yield Heading("AdaBoost worksheet", 1)
    yield Text(f"{HOW_TO_ANSWER} {repeat}".strip())
    for number, (topic, parts) in enumerate(asked, 1):
        yield Heading(f"Question {number} ({topic})", unbroken=True)
        for letter, part in lettered(parts):
            yield from prompt(part, letter)
        if with_answers:
            yield Folded(f"Answer {number}", list(worked_answer(parts)))


def key(asked: Sequence[Asked], repeat: str = "") -> Blocks:
    yield Heading("Answer key", 1)
    yield Text(repeat)
    for number, (_, parts) in enumerate(asked, 1):
        yield Heading(f"Answer {number}")
        yield from worked_answer(parts)


def tell(*blocks: Block) -> None:
    print(render(blocks), end="")


def ask(part: Exercise) -> bool:
    """Whether the answer is right. Only a wrong or a skipped one is followed by the working."""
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
        tell(Text(f"{verdict.words} {part.reason}"), *([] if verdict.is_right else working(part)))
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


def write(name: str, blocks: Iterable[Block]) -> None:
    if name.lower().endswith(output.PAGE_ENDINGS):
        output.show(list(blocks), name)
    else:
        output.save(name, render(blocks), [".txt"])
        print(f"Wrote {printable(name)}")


def for_a_class(asked: Sequence[Asked], repeat: str, options: Options) -> None:
    """The sheet apart from its key, and with nothing on it that would bring the key back."""
    sheet_file = options.sheet or options.html
    files = [name for name in (sheet_file, options.key) if name]
    if len({Path(name).resolve() for name in files}) < len(files):
        raise ValueError("the sheet and its key need different files")
    for name in files:
        output.check_replaceable(name, SHEET_ENDINGS)
    if sheet_file:
        write(sheet_file, sheet(asked))
    else:
        tell(*sheet(asked))
    if options.key:
        write(options.key, key(asked, repeat))
    else:
        tell(Text(repeat))


def act(options: Options) -> None:
    seed = random.SystemRandom().randrange(10**6) if options.seed is None else options.seed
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
    count = options.questions or len(TOPICS)
    asked = list(output.progress(islice(endless, count), count, "question"))
    if options.sheet or options.key:
        for_a_class(asked, repeat, options)
    elif options.html:
        present(sheet(asked, repeat, with_answers=True), options)
    else:
        present([*sheet(asked, repeat), *key(asked)], options)


def main(argv: Sequence[str] | None = None) -> None:
    command = Command("quiz", __doc__)
    add = command.add_argument
    words = "ask about this only; can be repeated"
    add("--topic", action="append", default=[], choices=TOPICS, help=words)
    words = f"how many (default: until you stop, or {len(TOPICS)} on a worksheet)"
    add("--questions", type=between(1, 1000), metavar="N", help=words)
    add("--worksheet", action="store_true", help="print the questions, then an answer key")
    add("--sheet", metavar="FILE", help="write the questions alone, as .html or .txt")
    add("--key", metavar="FILE", help="write the answers apart from the sheet, as .html or .txt")
    command.add_seed(None)
    command.guard(act, argv)


if __name__ == "__main__":
    main()
