"""What a walkthrough is made of. The text and the page are both rendered from these."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple


class Maths(str):
    """One of our formulas, which a page typesets. It never holds a user's text."""


class Option(str):
    """An option as the command line spells it. A notebook shows its `keyword` instead."""

    keyword: str


class Phrase(str):
    """Text that remembers its parts, so that each can be rendered in its own way."""

    parts: Sequence[str]


def option(name: str, value: str | bool = "") -> Option:
    """
    >>> option("learning_rate"), option("full", True).keyword
    ('--learning-rate', 'full=True')
    """
    flag = f"--{name.replace('_', '-')}"
    spelled = Option(f"{flag} {value}" if value and value is not True else flag)
    spelled.keyword = f"{name}={value!r}" if value else name
    return spelled


def parts_of(text: str) -> Sequence[str]:
    return text.parts if isinstance(text, Phrase) else [text]


def phrase(*pieces: str) -> Phrase:
    whole = Phrase("".join(pieces))
    whole.parts = [part for piece in pieces for part in parts_of(piece)]
    return whole


def with_maths(own_words: str) -> Phrase:
    """For our own sentences, in which each formula stands between backticks."""
    pieces = own_words.split("`")
    return phrase(*[Maths(piece) if at % 2 else piece for at, piece in enumerate(pieces)])


class Heading(NamedTuple):
    text: str
    level: int = 2  # 1 is the title, 2 a stage to step to, 3 a step within it
    unbroken: bool = False  # whether its section should be printed on one sheet


class Text:
    def __init__(self, *pieces: str) -> None:
        self.text = phrase(*pieces)


class Failure(Text):
    """An explanation of why there is no result. The command exits with `code` after showing it."""

    def __init__(self, *pieces: str, code: int = 1) -> None:
        super().__init__(*pieces)
        self.code = code


class Listing(NamedTuple):
    """Code, or a program's output: never wrapped or indented, so that it can be pasted."""

    lines: Sequence[str]


class Grid(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    stressed: Sequence[int] = ()  # the rows that a page makes stand out
    is_sideways: bool = False  # in a terminal, to save lines


class Calculation(NamedTuple):
    """name = formula = working = value. Only the name may hold a user's text."""

    name: str
    formula: str
    working: str
    value: str
    source: str = ""  # the function to read


class Axis(NamedTuple):
    label: str
    low: float
    high: float
    ticks: Sequence[tuple[float, str]]


class Box(NamedTuple):
    """The area x0 < x <= x1, y0 < y <= y1: a class's region, or a bar if it is solid."""

    x0: float
    x1: float
    y0: float
    y1: float
    group: int
    solid: bool = False
    label: str = ""


class Line(NamedTuple):
    points: Sequence[tuple[float, float]]
    group: int | None = None  # None for a boundary or a guide
    label: str = ""  # for the legend; on a page, lines with one label get one style


class Dot(NamedTuple):
    x: float
    y: float
    group: int | None = None
    area: float = 50  # in square pixels
    circled: bool = False
    label: str = ""
    is_new: bool = False  # a point to classify, not a row


class Plot(NamedTuple):
    title: str
    x: Axis
    y: Axis | None  # None for a number line, on which y runs from 0 to 1
    boxes: Sequence[Box] = ()
    lines: Sequence[Line] = ()
    dots: Sequence[Dot] = ()
    groups: Sequence[str] = ()  # the classes' names, for the legend
    plain_dot: str = ""  # what a dot of no class stands for
    has_bars: bool = False  # then the y ticks are the bars' names, and stand above them


class Pictures(NamedTuple):
    plots: Sequence[Plot]
    terminal_only: bool = False  # the page has these pictures elsewhere
    is_numbered: bool = False  # whether a terminal too has to number the dots


class PageOnly(NamedTuple):
    """Pictures that a terminal cannot do justice to. They are only worked out for a page."""

    blocks: Callable[[], Iterable["Block"]]


class Folded(NamedTuple):
    summary: str
    blocks: Sequence["Block"]


Block = Heading | Text | Listing | Grid | Calculation | Pictures | PageOnly | Folded
Blocks = Iterator[Block]
Write = Callable[[Block], None]


def on_page(*drawings: Callable[[], Plot | None]) -> PageOnly:
    """Pictures for the page alone. A drawing gives None when it has nothing truthful to show."""
    return PageOnly(lambda: [pictures(*[draw() for draw in drawings])])


def pictures(*plots: Plot | None) -> Pictures:
    return Pictures([plot for plot in plots if plot])


def expanded(blocks: Iterable[Block]) -> Blocks:
    for block in blocks:
        if isinstance(block, PageOnly):
            yield from expanded(block.blocks())
        else:
            yield block


def printable(text: str) -> str:
    """Control characters spelled out, so that a cell cannot steer a terminal."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def is_numeric(cells: Iterable[str]) -> bool:
    """Whether a table's column should be set flush right."""
    return all(not cell or cell.lstrip("+-")[:1].isdigit() and "(" not in cell for cell in cells)
