"""A file as rows of text: CSV and its kin, space-separated or aligned text, Markdown and ARFF."""

import csv
import io
import re
import shlex
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from worked_examples.solve.cells import is_number

MAX_CHARACTERS = 50 * 1024 * 1024
NOT_READ = """.xlsx .xlsm .xlsb .xls .ods .numbers .pdf .docx .doc .odt .rtf .pptx .ipynb .tex
    .png .jpg .jpeg .zip .gz .bz2 .xz .7z .tar .json .jsonl .xml .parquet .feather
    .npy .npz .mat .pkl .pickle .rds .rdata .sav .dta .h5 .sqlite .db"""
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
_RULE = re.compile(r"(?m)^(?=.*(---|===))[-=|+: \t]+$")  # as under the header of aligned text
_MARKDOWN_RULE = re.compile(r"(?=.*\|)\|? *:?-+:? *(\| *:?-+:? *)*\|?")
_QUOTED = re.compile(r"""['\u2018\u2019\u201c`](.*)['\u2019\u201d`]|\*\*(.+)\*\*|'([-+\d].*)""")


class Row(NamedTuple):
    line: int
    cells: list[str]


class Form(NamedTuple):
    name: str  # a key of SEPARATORS, or Markdown or ARFF
    rows: list[Row]
    declared: Mapping[str, Sequence[str]] = {}  # the categories that ARFF lists, by column
    is_quoted: bool = False  # whether its first line starts with a quote, as R writes it


def read_text(path: str, encoding: str) -> str:
    ending = Path(path).suffix.lower()
    if ending in NOT_READ.split():
        raise ValueError(f"{ending} files are not read: save the table as CSV")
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


def _split(text: str, form: str, strict: bool = True) -> Iterator[Row]:
    """Each row that holds anything."""
    separator = SEPARATORS[form]
    if form in ("aligned", "space"):
        lines = (line.strip() for line in text.split("\n"))
        text = re.sub(r"[ \t]{2,}|\t", separator, "\n".join(lines))
    else:
        text = re.sub(f'(?m)" +(?=[{separator}]|$)', '"', text)  # "yes" , "no"
    reader = csv.reader(
        io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict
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
    senseless = []
    if form in ("aligned", "space"):  # any other separator has to be part of a number or a name
        senseless += [c for c in cells if re.search(r"[;|]|,\S|,$", c) and not is_number(c)]
    if form != "space":  # several numbers in a cell mean that spaces are the real separator
        spaced = [cell for cell in cells if " " in cell and not is_number(cell)]
        senseless += [cell for cell in spaced if all(map(is_number, cell.split()[:2]))]
    return count if 2 * len(senseless) < count else 0


def _separated(text: str) -> Form:
    """The separator that splits most rows alike; of equals, the first in SEPARATORS."""
    sample = re.sub(r"\n\n+", "\n", text[: 10**6])[:100_000]
    fits = {form: _fit(sample, form) for form in SEPARATORS}
    # In "0,5 yes" every comma is inside a number, so it is a decimal mark.
    words = sample.split()[:500]
    if fits["space"] and all(is_number(word) for word in words if "," in word):
        fits["comma"] = 0
    form = max(fits, key=lambda form: fits[form])
    return Form(form, list(_split(text, form)), is_quoted=text.lstrip().startswith('"'))


def _markdown(lines: list[str], rule: int) -> Form:
    """The header is above the rule, and the table ends at a blank line. Prose is passed over."""
    end = next((at for at in range(rule, len(lines)) if "|" not in lines[at]), len(lines))
    for at, line in enumerate(lines[rule + 1 :], rule + 1):
        is_like_a_row = line.count("|") == lines[rule].count("|") or line.startswith("|")
        if (at > end and is_like_a_row) or (_MARKDOWN_RULE.fullmatch(line) and "---" in line):
            raise ValueError(f"line {at + 1} starts a second table: keep one, with no gap in it")
    rows = []
    for at in rule - 1, *range(rule + 1, end):
        cells = re.split(r"(?<!\\)\|", lines[at].removeprefix("|").removesuffix("|"))
        rows.append(Row(at + 1, [_unquoted(cell.replace("\\|", "|")) for cell in cells]))
    return Form("Markdown", [row for row in rows if any(row.cells)])


def _arff_words(line: str, marks: str = ",") -> list[str]:
    """As Weka reads them: quotes and backslashes protect, and % starts a comment."""
    if not re.search("['\"%]", line):
        return re.findall(rf"[^\s{marks}]+", line)
    words = shlex.shlex(line, posix=True)
    words.whitespace, words.commenters, words.escapedquotes = f" \t{marks}", "%", "'\""
    words.whitespace_split = True
    return list(words)


def _arff(lines: list[str]) -> Form:
    rows, declared = [Row(1, [])], {}
    for number, line in enumerate(lines, 1):
        try:
            words = _arff_words(line, ",{}" if line.startswith("@") else ",")
        except ValueError:
            raise ValueError(f"line {number}: a quote is left open") from None
        if line.lower().startswith("@attribute") and len(words) > 1:
            rows[0].cells.append(words[1])
            if re.search(r"\{.*\}", line) and words[2:3] not in (["numeric"], ["real"]):
                declared[words[1]] = words[2:]
        elif words and (words[0].startswith("{") or re.fullmatch(r"\{.*\}", words[-1])):
            raise ValueError(f"line {number}: sparse rows and row weights in {{ }} are not read")
        elif words and not line.startswith("@"):
            rows.append(Row(number, words))
    return Form("ARFF", rows, declared)


def read_form(path: str, encoding: str) -> Form:
    text = _FRAMING.sub("", read_text(path, encoding))  # lines are blanked, so that they keep count
    if re.search(r"(?im)^[ \t]*@data\b", text):
        return _arff([line.strip() for line in text.split("\n")])
    lines = [line.strip() for line in text.split("\n")] if "|" in text else []
    for at, (above, header, rule) in enumerate(zip(["", *lines], lines, lines[1:]), 1):
        if "|" not in above and "|" in header and _MARKDOWN_RULE.fullmatch(rule):
            return _markdown(lines, at)
    return _separated(_RULE.sub("", text))
