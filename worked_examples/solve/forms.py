"""A file as rows of text: CSV and its kin, space-separated or aligned text, Markdown and ARFF."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from worked_examples.solve.cells import is_number

MAX_CHARACTERS = 50 * 1024 * 1024
NOT_READ = {
    "a spreadsheet": ".xlsx .xlsm .xlsb .xls .ods .numbers",
    "a document": ".pdf .docx .doc .odt .rtf .pptx .ipynb .tex",
    "a picture": ".png .jpg .jpeg",
    "an archive": ".zip .gz .bz2 .xz .7z .tar",
    "another program's data": ".json .jsonl .xml .parquet .feather .npy .npz .mat .pkl .pickle"
    " .rds .rdata .sav .dta .h5 .sqlite .db",
}
SEPARATORS = {
    "tab": "\t",
    "semicolon": ";",
    "bar": "|",
    "comma": ",",
    "aligned": "\t",
    "space": " ",
}
# A code fence, or the size that pandas prints under a frame.
_FRAMING = re.compile(r"(?m)^ *(```|~~~|\[\d+ rows x \d+ columns\]).*$")
_RULE = re.compile(r"(?m)^(?=.*(--|==|:-|\| *- *\| *- *\|))[-=|+: \t]+\r?$")  # as under a header
_QUOTED = re.compile(r"""['\u2018\u2019\u201c`](.*)['\u2019\u201d`]|\*\*(.+)\*\*|'([-+\d].*)""")


class Row(NamedTuple):
    line: int
    cells: list[str]


class Form(NamedTuple):
    name: str  # a key of SEPARATORS, or Markdown or ARFF
    rows: list[Row]
    has_header: bool | None = None  # None if the form does not say
    categories: Sequence[str] = ()  # the columns that the file declares to be categories
    is_quoted: bool = False  # whether its first line starts with a quote, as R writes it


def read_text(path: str, encoding: str) -> str:
    ending = Path(path).suffix.lower()
    for kind, endings in NOT_READ.items():
        if ending in endings.split():
            raise ValueError(f"{ending} is {kind}, which is not read: save the table as CSV")
    try:
        with open(path, encoding=encoding) as file:
            text = file.read(MAX_CHARACTERS + 1)
    except UnicodeError:
        text = "\0"
    except LookupError:
        raise ValueError(f"--encoding {encoding} is not a known text encoding") from None
    if len(text) > MAX_CHARACTERS:
        raise ValueError("the file is over the limit of 50 MB")
    if "\0" in text:
        raise ValueError(
            f"this is not {encoding} text: save it as CSV UTF-8, or name its encoding, as in"
            " --encoding cp1252 or --encoding utf-16"
        )
    return text.removeprefix("\N{BYTE ORDER MARK}")


def _unquoted(cell: str) -> str:
    """Without spaces round it, and without the quotes that `csv` does not take off."""
    cell = cell.strip()
    quoted = _QUOTED.fullmatch(cell)
    return next(part for part in quoted.groups() if part is not None) if quoted else cell


def _split(text: str, form: str, quote: str = '"', strict: bool = True) -> Iterator[Row]:
    """Each row that holds anything."""
    separator = SEPARATORS[form]
    if form in ("aligned", "space"):
        lines = (line.strip() for line in text.split("\n"))
        text = re.sub(r"[ \t]{2,}|\t", separator, "\n".join(lines))
    else:
        text = re.sub(f"(?m){quote} +(?=[{separator}]|$)", quote, text)  # "yes" , "no"
    reader = csv.reader(
        io.StringIO(text),
        delimiter=separator,
        quotechar=quote,
        skipinitialspace=True,
        strict=strict,
    )
    line, clean = 1, _unquoted if re.search("['\u2018\u2019\u201c`*]", text) else str.strip
    try:
        for cells in reader:
            if strict and reader.line_num > line and any(c[:1] in (separator, "\n") for c in cells):
                raise csv.Error  # two lone quotes have paired up, and swallowed a row
            cells = list(map(clean, cells))
            if any(cells):
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error:
        raise ValueError(
            f"line {line}: a quote is left open or out of place. If it is a ditto mark, write the"
            " value out"
        ) from None


def _fit(sample: str, form: str) -> int:
    """How many rows the form splits alike, or 0 if the cells that it gives make no sense."""
    rows = [row.cells for row in islice(_split(sample, form, strict=False), 50)]
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    if not widths:
        return 0
    [(width, count)] = widths.most_common(1)
    cells = [cell for row in rows if len(row) == width for cell in row]
    if form in ("aligned", "space"):  # any other separator has to be part of a number or a name
        senseless = [
            cell for cell in cells if re.search(r"[;|]|,\S|,$", cell) and not is_number(cell)
        ]
    else:
        senseless = []
    if form != "space":  # several numbers in a cell mean that spaces are the real separator
        senseless += [c for c in cells if sum(map(is_number, c.split())) > 1 and _is_run(c)]
    return count if 2 * len(senseless) < count else 0


def _is_run(cell: str) -> bool:
    first, second, *_ = cell.split()
    return is_number(first) and is_number(second) and not is_number(cell)


def _separated(text: str) -> Form:
    """The separator that splits most rows alike; of equals, the first in SEPARATORS."""
    sample = text[:100_000]
    fits = {form: _fit(sample, form) for form in SEPARATORS}
    # In "0,5 yes" every comma is inside a number, so it is a decimal mark.
    words = sample.split()[:500]
    if fits["space"] and all(is_number(word) for word in words if "," in word):
        fits["comma"] = 0
    form = max(fits, key=lambda form: fits[form])
    return Form(form, list(_split(text, form)), is_quoted=text.lstrip().startswith('"'))


def _markdown(text: str) -> Form:
    """The lines that hold bars. Any prose round the table is passed over."""
    lines = [line.strip() if "|" in line else "" for line in text.split("\n")]
    bare = "\n".join(line.removeprefix("|").removesuffix("|") for line in lines)
    return Form("Markdown", list(_split(bare, "bar")), has_header=True)


def _arff(text: str) -> Form:
    names, categories = [], []
    for quoted, bare, kind in re.findall(
        r"""(?im)^\s*@attribute\s+(?:['"](.+?)['"]|([^\s{]+))\s*(\S)""", text
    ):
        names.append(quoted or bare)
        if kind == "{":
            categories.append(quoted or bare)
    data = re.sub(r"(?m)^[ \t]*[%@].*$", "", text)
    if re.search(r"(?m)^\s*\{", data):
        raise ValueError("this is sparse ARFF, which is not read: save it as plain ARFF or CSV")
    rows = _split(data, "comma" if "," in data else "space", "'" if "'" in data else '"')
    return Form("ARFF", [Row(1, names), *rows], has_header=True, categories=categories)


def read_form(path: str, encoding: str) -> Form:
    text = _FRAMING.sub("", read_text(path, encoding))  # lines are blanked, so that they keep count
    if re.search(r"(?im)^\s*@data\b", text):
        return _arff(text)
    rules = [rule[0] for rule in _RULE.finditer(text)]
    text = _RULE.sub("", text)
    return _markdown(text) if any("|" in rule for rule in rules) else _separated(text)
