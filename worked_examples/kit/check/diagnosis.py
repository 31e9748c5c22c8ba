"""The verdict on a student's number: right, right in another way, or the slip that gives it."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from adaboost import sign, weighted_vote
from stump import CRITERIA, Stump, gini
from worked_examples.kit.check.slips import (
    BASE_10,
    COUNTING,
    SLIPS,
    History,
    Redone,
    Slip,
    redo,
    rounded_early,
)
from worked_examples.kit.check.ways import Way, all_of
from worked_examples.kit.notation import Number, fine, listed, sum_of, term, value
from worked_examples.kit.run import leaves
from worked_examples.kit.show.blocks import phrase
from worked_examples.kit.show.charts import MAX_DOTS
from worked_examples.kit.typed import Answer

NEAR = 0.02  # of our figure
_LUCK = "So short a number can match by luck: give more digits to be sure."
_LIKELIEST = {"error": COUNTING, "say": BASE_10}


class Suspect(NamedTuple):
    words: str
    value: float  # what the slip gives
    working: str = ""
    carried: str = ""  # a sentence on the weights that it made in an earlier round
    is_rounding: bool = False


class Verdict(NamedTuple):
    is_right: bool  # in our own way
    words: str
    ours: str = ""
    is_valid: bool = False  # right in some other way


def allowance(answer: Answer) -> int:
    """How many wrong answers as precise as this one may be diagnosed with confidence.

    There are at least 50 plausible answers of two digits, and ten times as many for each further
    digit. Sparing confidence for the likeliest few keeps the share that luck hits within 2%.
    """
    if not answer.unit:
        return 25
    digits = answer.digits or round(-math.log10(answer.unit))
    return 1 if digits <= 2 else 5 * int(10 ** (digits - 3))


def _find(
    answer: Answer, right: float, tiers: Iterable[Iterable[Suspect]]
) -> tuple[list[Suspect], bool]:
    """The matching suspects of the first tier that has any, and whether luck is unlikely."""
    rivals: set[int] = set()  # the other answers that likelier slips give
    unit = answer.unit or 1e-9
    for tier in tiers:
        found: dict[str, Suspect] = {}
        for suspect in tier:
            if not abs(suspect.value) < 1e100:
                continue
            has_its_sign = suspect.value * answer.value > 0
            if answer.matches(suspect.value) or answer.truncates(suspect.value):
                found.setdefault(suspect.words, suspect)
            elif not found and has_its_sign and abs(suspect.value - right) > unit / 2:
                rivals.add(round(suspect.value / unit))
        if found:
            causes = sorted(found.values(), key=lambda cause: not answer.matches(cause.value))[:2]
            # A figure matches two answers, the one cut off and the one rounded. One of them counts.
            is_cut = abs(causes[0].value) - abs(answer.value) > max(0.499 * unit, 1e-9)
            is_rare = len(rivals) < allowance(answer) and answer.value != 0  # any tiny figure is 0
            return causes, is_rare and (answer.digits > 4 or not is_cut)
    return [], False


def _as_another_way(
    answer: Answer, right: Number, ways: Iterable[Way], ours: str
) -> Verdict | None:
    """The way that differs least from ours and gives the answer, if there is one."""
    named = [([words for words in way.differences if words], way.value) for way in ways]
    suspects = [
        [Suspect(all_of(words), figure)]
        for words, figure in sorted(named, key=lambda way: len(way[0]))
    ]
    found, is_sure = _find(answer, right, suspects)
    if not found:
        return None
    how, figure = found[0].words, value(found[0].value)
    if is_sure and (answer.digits > 2 or not answer.unit):
        verb, luck = "is", ""
    else:
        verb, luck = "may well be", f" {_LUCK}"
    words = phrase(f"{answer.text} {verb} right ", how, f" ({figure}). Ours is {ours}.{luck}")
    return Verdict(False, words, ours, is_valid=True)


def diagnose(
    answer: Answer,
    right: Number,
    ways: Iterable[Way],
    tiers: Iterable[Iterable[Suspect]],
    is_printed: bool = False,
) -> Verdict:
    """`tiers` holds groups of suspects, likeliest first. A printed figure has no more digits."""
    digits = min(max(4, answer.digits - (1 if abs(answer.value) >= 1 else 0)), 15)
    if not answer.unit and 1e-12 < abs(right - answer.value) < 1e-4:
        digits = min(2 - math.floor(math.log10(abs(right - answer.value))), 15)
    ours = f"{right} = {fine(right, digits)}" if "/" in term(right) else fine(right, digits)
    if answer.matches(right):
        return Verdict(True, f"{answer.text} is right ({ours}).", ours)
    if answer.truncates(right):
        longer = fine(right, min(digits + 2, 15))
        words = f"{answer.text} is right, but truncated from {longer}, not rounded."
        return Verdict(True, words, ours)
    is_rough = answer.is_rough(right)
    if is_rough:  # ours is the likeliest meaning, so any other has to match exactly
        answer = answer._replace(unit=1e-9)
    verdict = _as_another_way(answer, right, ways, ours)
    if verdict:
        return verdict
    causes, is_sure = _find(answer, right, tiers)
    if is_rough and (not causes or causes[0].is_rounding):
        words = f"{answer.text} is close to {ours}, but give two decimal places or more."
        return Verdict(False, words, ours)
    words = f"{answer.text} differs from ours, {ours}."
    distance = float(answer.value - right)
    if not causes and abs(distance) <= NEAR * abs(right) < math.inf:
        off = f"{abs(distance):.2g} {'above' if distance > 0 else 'below'}"
        words = f"{answer.text} is near ours, {ours}: it is {off}, for no reason that we know."
        return Verdict(False, words, ours)
    if not causes:
        return Verdict(False, f"{words} No common slip gives it.", ours)
    routes = [
        f"{cause.words} ({cause.working or 'that gives'} {fine(cause.value, digits)})"
        for cause in causes
    ]
    if is_sure and not is_rough:
        words += f" You get it by {'; or by '.join(routes)}."
    else:
        words += f" It could be from {'; or from '.join(routes)}."
    if causes[0].carried:
        words += f" {causes[0].carried}"
    if (is_rough or not is_sure) and not is_printed:
        words += f" But {_LUCK.lower()}"
    return Verdict(False, words, ours)


def _working(last: Redone, quantity: str, history: History) -> str:
    """How the slip leads to the student's value, up to that value."""
    is_short = not history.counts and len(set(last.raw_weights)) <= 6
    if quantity == "sum" and is_short:
        return f"{sum_of(last.raw_weights)} ="
    if quantity == "say":
        return f"error = {fine(last.error)}, say ="
    if quantity == "error":
        is_a_sum = is_short and len(last.missed) > 1 and math.isclose(sum(last.missed), last.error)
        return f"error = {sum_of(last.missed)} =" if is_a_sum else "error ="
    if quantity in ("raw", "weight") and math.isfinite(last.say + last.total):
        return f"say = {fine(last.say)}, the raw weights sum to {fine(last.total)}, and this is"
    return ""


def _carried(rounds: Sequence[Redone], history: History, name: Callable[[int], str]) -> str:
    if len(rounds) == 1 or not all(map(math.isfinite, rounds[-1].weights)):
        return ""
    rows_at: dict[str, list[str]] = {}
    for row, weight in enumerate(rounds[-1].weights):
        rows_at.setdefault(fine(weight), []).append(name(row))
    parts = [
        f"{weight} for {listed(rows) if len(rows) <= 10 else f'{len(rows):,} rows'}"
        for weight, rows in list(rows_at.items())[:8]
    ]
    parts += ["and so on"] if len(rows_at) > 8 else []
    last = history.first + len(rounds) - 1
    return (
        f"That slip is carried from round {history.first}, and makes round {last} start from these"
        f" weights, by row: {'; '.join(parts)}."
    )


def slip_tiers(
    histories: Sequence[History],
    quantity: str,
    figure: Callable[[Sequence[Redone]], float],
    others: Iterable[Suspect] = (),
    name: Callable[[int], str] = str,
) -> Iterator[Iterable[Suspect]]:
    """Each history is a stretch that a slip may span. `others` rank after the plain slips."""

    def outcomes(slips: Iterable[Slip], stretches: Sequence[History]) -> Iterator[Suspect]:
        for history, slip in product(stretches, slips):
            if slip.starts_at_one and history.first > 1:
                continue
            if slip.step > 3 and quantity in ("error", "say") and len(history.wrong) == 1:
                continue  # it comes too late in the round to have a bearing
            try:
                rounds = redo(history, slip)
                working = _working(rounds[-1], quantity, history)
                carried = _carried(rounds, history, name)
                yield Suspect(slip.words, figure(rounds), working, carried, bool(slip.rounded))
            except (ArithmeticError, ValueError):  # a slip can drive a figure out of range
                continue

    slips = sorted(SLIPS, key=lambda slip: slip is not _LIKELIEST.get(quantity))
    for history in histories:
        yield outcomes(slips, [history])
    yield from ([suspect] for suspect in others)
    if len(histories[0].weights) <= MAX_DOTS:  # nobody rounds thousands of weights by hand
        by_hand = [history for history in histories if not history.choose]
        for slip in Slip(), *SLIPS[:8]:
            yield from (outcomes([rounded], by_hand) for rounded in rounded_early(slip))


def score_suspects(stump: Stump, criterion: str) -> list[Suspect]:
    impurity = CRITERIA[criterion]
    yes, no = leaves(stump)
    both = impurity(yes) + impurity(no)
    suspects = [
        Suspect("averaging the two leaves without weighting them", both / 2),
        Suspect("adding the two leaves' impurities without weighting them", both),
        Suspect("giving the yes leaf's impurity alone", impurity(yes)),
        Suspect("giving the no leaf's impurity alone", impurity(no)),
    ]
    if impurity is gini:
        suspects.append(Suspect("leaving out the '1 -' of Gini", 1 - stump.score()))
    for name, other in CRITERIA.items():
        suspects.append(Suspect(f"scoring by {name} instead", stump.score(other)))
    before = impurity([a + b for a, b in zip(yes, no)])
    return [*suspects, Suspect("giving the fall in impurity", before - stump.score(impurity))]


def vote_suspects(says: Sequence[float], signs: Sequence[int]) -> list[Suspect]:
    total = weighted_vote(says, signs)
    for_plus = sum(say for say, vote in zip(says, signs) if vote > 0)
    return [
        Suspect("adding the says without their signs", sum(says)),
        Suspect("swapping the signs", -total),
        Suspect("taking the votes as 1 and 0 instead of +1 and -1", for_plus),
        Suspect("counting the votes without their says", sum(signs)),
        Suspect("giving the predicted class instead of the sum", sign(total)),
        Suspect("dividing by all the say, as for a margin", total / (sum(map(abs, says)) or 1)),
        Suspect("leaving the 1/2 out of every say", 2 * total),
        Suspect("halving every say", total / 2),
        Suspect(BASE_10.words, total * BASE_10.log_factor),
    ]


def bound_suspects(errors: Sequence[float], normalizers: Sequence[float]) -> list[Suspect]:
    bound, twos = math.prod(normalizers), 0.5 ** len(normalizers)
    edges = sum((0.5 - error) ** 2 for error in errors)
    return [
        Suspect("leaving out the 2 of Z = 2 sqrt(error (1 - error))", bound * twos),
        Suspect("adding the Zs instead of multiplying them", sum(normalizers)),
        Suspect("using the looser bound, e^(-2 sum of (1/2 - error)^2)", math.exp(-2 * edges)),
        Suspect("leaving out the square root", math.prod(z * z / 2 for z in normalizers)),
        Suspect("taking the last Z alone", normalizers[-1]),
        Suspect("multiplying the errors instead of the Zs", math.prod(errors)),
    ]
