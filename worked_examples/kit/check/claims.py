"""`--check`: what a student claims about a run, as typed."""

import re
from typing import NamedTuple

from worked_examples.kit.typed import read_answer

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
}
ABOUT_THE_VOTE = ("train", "bound", "vote")  # without a round, these mean the last one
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
    if quantity in ("raw", "weight", "D") and not of.strip():
        raise ValueError(f"{typed!r}: name the row, as in {quantity}:4=1/6")
    if of and quantity in ("error", "say", "sum", "train", "bound"):
        raise ValueError(f"{typed!r}: a round's number goes first, as in 2:{quantity}=...")
    if parts[1] and not 1 <= int(parts[1]) <= DETAILED_ROUNDS + (quantity == "D"):
        raise ValueError(f"only rounds 1 to {DETAILED_ROUNDS} can be checked")
    if quantity != "stump":
        read_answer(answer)  # so that it is refused before any work is done
    index = int(parts[1] or (0 if quantity in ABOUT_THE_VOTE else 1))
    return Claim(index, quantity, of.strip(), answer.strip())
