"""`--check`: what a student claims about a run, as typed."""

import re
from typing import NamedTuple

from worked_examples.kit.typed import list_items, read_answer

DETAILED_ROUNDS = 20  # later rounds appear in the summary only, and cannot be checked
SUBJECTS = {
    "stump": "the stump",
    "score": "the score",
    "gini": "the Gini score",
    "entropy": "the entropy score",
    "error": "total error",
    "say": "say",
    "sum": "sum of the raw weights",
    "raw": "raw weight",
    "weight": "new weight",
    "D": "weight going into it",
    "train": "training error",
    "bound": "the bound",
    "vote": "the vote's weighted sum",
    "gain": "the information gain",
    "wrong": "the wrong rows",
    "beta": "beta",
    "end": "the end of the range",
    "copies": "the expected copies",
    "sample": "the sample",
    "accuracy": "training accuracy",
    "test": "test error",
    "margin": "the margin",
    "points": "the points",
    "class": "the prediction",
}
# Without a round, these mean the last one.
ABOUT_THE_VOTE = ("train", "accuracy", "test", "bound", "vote", "margin", "points", "class")
ABOUT_A_ROW = ("raw", "weight", "D", "end", "copies")
IN_WORDS = ("stump", "wrong", "sample", "class")  # not numbers
_OTHER_NAMES = {
    "alpha": "say",
    "\N{GREEK SMALL LETTER ALPHA}": "say",
    "\N{GREEK SMALL LETTER EPSILON}": "error",
    "epsilon": "error",
    "total error": "error",
    "eps": "error",
    "d": "D",
    "h": "stump",
    "z": "sum",
    "training": "train",
    "training error": "train",
    "weighted sum": "vote",
    "classifier": "stump",
    "prediction": "class",
    "test error": "test",
    "information gain": "gain",
}
_SUBSCRIPTS = {0x2080 + digit: str(digit) for digit in range(10)}


class Claim(NamedTuple):
    round: int  # 0 for the last
    quantity: str  # a key of SUBJECTS
    of: str  # the row, point or question that it is about, if any
    text: str  # the student's answer

    @property
    def rounds_needed(self) -> int:
        return self.round - (self.quantity == "D")

    @property
    def is_whole_row(self) -> bool:
        """Whether it lists a figure for every row."""
        return self.quantity in ABOUT_A_ROW and not self.of


def figures_in(text: str) -> list[str]:
    """
    >>> figures_in("(1/8, 1/8, 3/4)")
    ['1/8', '1/8', '3/4']
    """
    text = text.strip()
    is_bracketed = re.fullmatch(r"[(\[{][^()]*[)\]}]", text)
    return list_items(text[1:-1] if is_bracketed else text)


def read_claim(text: str) -> Claim:
    """
    >>> tuple(read_claim("2:weight:B=1/4")), tuple(read_claim("gini:x<=2=3/8"))
    ((2, 'weight', 'B', '1/4'), (1, 'gini', 'x<=2', '3/8'))
    >>> read_claim("D_2(B)=1/4") == read_claim("D2:B=1/4") == read_claim("2:D:B=1/4")
    True
    """
    typed = text
    indexed = re.fullmatch(
        r"\s*([^\W\d_]+)_?\{?(\d{1,6})\}?\s*(?:\(([^=]+)\))?\s*([:=].+)",
        text.translate(_SUBSCRIPTS),
    )
    if indexed:
        name, number, row, rest = indexed.groups()
        text = f"{number}:{name}{f':{row}' if row and name.lower() != 'h' else ''}{rest}"
    parts = re.fullmatch(r"\s*(?:(\d{1,6})\s*:)?([^:=]+)([:=])(.+)", text)
    name = " ".join(re.split(r"[\s_-]+", parts[2].strip().lower())) if parts else ""
    quantity = _OTHER_NAMES.get(name, name)
    if not parts or quantity not in SUBJECTS:
        raise ValueError(
            f"{typed!r}: write it like say=0.42, epsilon_2=3/14 or D_2(4)=1/6. A claim can be"
            f" about {', '.join(SUBJECTS)}"
        )
    of, answer = "", parts[4]
    if parts[3] == ":" and quantity != "stump":
        of, _, answer = parts[4].rpartition("=")
    is_whole_row = quantity in ABOUT_A_ROW and not of.strip()
    if quantity == "points" and not of.strip():
        raise ValueError(f"{typed!r}: name the class, as in points:yes=1.4")
    if of and quantity in ("say", "sum", "beta", "train", "accuracy", "test", "bound"):
        raise ValueError(f"{typed!r}: a round's number goes first, as in 2:{quantity}=...")
    if parts[1] and not 1 <= int(parts[1]) <= DETAILED_ROUNDS + (quantity == "D"):
        raise ValueError(f"only rounds 1 to {DETAILED_ROUNDS} can be checked")
    if is_whole_row and len(figures_in(answer)) < 2:
        raise ValueError(f"{typed!r}: name the row, as in {quantity}:4=1/6, or list every row's")
    if quantity not in IN_WORDS:  # so that it is refused before any work is done
        for figure in figures_in(answer) if is_whole_row else [answer]:
            read_answer(figure)
    index = int(parts[1] or (0 if quantity in ABOUT_THE_VOTE else 1))
    return Claim(index, quantity, of.strip(), answer.strip())
