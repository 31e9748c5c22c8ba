"""The verdict on a student's number: right, right in another way, or the slip that gives it.

A convention or a slip is named only if luck is unlikely, and if it fits all the student's numbers.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, tee
from typing import NamedTuple, TypeVar

from worked_examples.kit.check.suspects import Suspect
from worked_examples.kit.check.ways import UNNORMALIZED, Way, all_of
from worked_examples.kit.notation import Number, fine, term, value
from worked_examples.kit.show.blocks import phrase
from worked_examples.kit.typed import Answer

FORMULA_MARGIN, NEAR, FAR = 0.01, 0.02, 0.05  # as shares of our figure
Cause = TypeVar("Cause", Way, Suspect)


class Verdict(NamedTuple):
    is_right: bool  # in our own way
    words: str
    ours: str = ""
    is_valid: bool = False  # right in some other way
    is_too_short: bool = False  # it agrees with ours, but in too few digits to be called right
    is_unsure: bool = False  # it differs, and luck could explain the way or the slip that gives it


class Case:
    """One number of a student's, with our figure, every valid one, and those of the slips."""

    def __init__(
        self,
        answer: Answer,
        ours: Number,
        ways: Iterable[Way] = (),
        tiers: Iterable[Iterable[Suspect]] = (),
    ) -> None:
        """`tiers` holds groups of suspects, likeliest first. Both are worked out on demand."""
        self.typed, self.answer, self.ours = answer, answer.as_a_decimal(), ours
        self._ways = ways
        self._tiers: Iterator[list[Suspect]] = map(list, tiers)

    @cached_property
    def ways(self) -> list[Way]:
        """Those that differ least from ours come first."""
        return sorted([Way([], self.ours), *self._ways], key=lambda way: len(way.differences))

    @property
    def tiers(self) -> Iterator[list[Suspect]]:
        self._tiers, copy = tee(self._tiers)
        return copy

    @property
    def agrees_with_ours(self) -> bool:
        is_within = abs(self.typed.value - self.ours) <= FORMULA_MARGIN * abs(self.ours) < math.inf
        return self.answer.agrees(self.ours) or (self.typed.is_formula and is_within)

    def fits_way(self, way: Way, known: set[str]) -> bool:
        """`known` holds the choices that the way's own figure depends on."""
        own = {choice for each in self.ways for choice in each.choices}
        return any(
            self.answer.agrees(each.value) or (each.value == self.ours and self.agrees_with_ours)
            for each in self.ways
            if each.choices & known == way.choices & own
        )

    def fits_slip(self, slip: Suspect) -> bool:
        """Either the slip gives this number too, or it has no bearing and the number is ours."""
        alike = [each for each in chain(*self.tiers) if each.words == slip.words]
        if any(self.answer.agrees(each.value) for each in alike):
            return True
        return self.agrees_with_ours and all(each.first != slip.first for each in alike)


def allowance(answer: Answer) -> int:
    """How many wrong answers as precise as this one may be diagnosed with confidence.

    There are at least 50 plausible answers of two digits, and ten times as many for each further
    digit. Sparing confidence for the likeliest few keeps the share that luck hits within 2%.
    """
    if not answer.unit:
        return 25
    return 1 if answer.digits <= 2 else 5 * int(10 ** (answer.digits - 3))


def _find(
    case: Case, tiers: Iterable[Iterable[Cause]], fits: Callable[[Cause], bool]
) -> tuple[list[Cause], bool]:
    """The first tier's causes that give the answer, and whether luck is unlikely."""
    answer, unit = case.answer, case.answer.unit or 1e-9
    rivals: set[int] = set()  # the other answers that likelier causes give
    for tier in tiers:
        found = []
        for cause in tier:
            if not abs(cause.value) < 1e100 or math.isclose(cause.value, case.ours, rel_tol=1e-12):
                continue
            has_its_sign = cause.value * answer.value > 0
            if answer.agrees(cause.value) and fits(cause):
                found.append(cause)
            elif not found and has_its_sign and abs(cause.value - case.ours) > unit / 2:
                rivals.add(round(cause.value / unit))
        if found:
            found.sort(key=lambda cause: not answer.matches(cause.value))
            # A figure matches two answers, the one cut off and the one rounded. One of them counts.
            is_cut = abs(found[0].value) - abs(answer.value) > max(0.499 * unit, 1e-9)
            is_long = answer.digits != 1 or answer.equals(found[0].value)
            is_rare = len(rivals) < allowance(answer) and answer.value != 0  # any tiny figure is 0
            return found, is_rare and is_long and (answer.digits > 4 or not is_cut)
    return [], False


def _is_long_enough(case: Case) -> bool:
    """Whether an answer that agrees with ours has the digits to rule out a slip."""
    answer, margin = case.answer, FAR * abs(case.ours)
    if case.typed.is_formula or answer.equals(case.ours) or 1.5 * answer.unit < margin:
        return True
    if answer.digits < 2 or abs(answer.value - case.ours) > margin:
        return False
    slips = chain(*case.tiers)
    return not any(answer.agrees(s.value) and abs(s.value - case.ours) > margin for s in slips)


def _spelled(case: Case) -> tuple[str, int]:
    """Our figure, and the digits that it takes to compare it with the answer."""
    answer, ours = case.answer, case.ours
    digits = min(max(4, answer.digits - (1 if abs(answer.value) >= 1 else 0)), 15)
    if not answer.unit and 1e-12 < abs(ours - answer.value) < 1e-4:
        digits = min(2 - math.floor(math.log10(abs(ours - answer.value))), 15)
    return f"{ours} = {fine(ours, digits)}" if "/" in term(ours) else fine(ours, digits), digits


def diagnose(case: Case, others: Sequence[Case] = (), is_printed: bool = False) -> Verdict:
    """`others` are the same student's other numbers. A printed figure has no more digits."""
    answer, (ours, digits) = case.answer, _spelled(case)
    if case.agrees_with_ours:
        if not is_printed and not _is_long_enough(case):
            words = f"{answer.text} agrees with ours, {ours}, only roughly: give another digit."
            return Verdict(False, words, ours, is_too_short=True)
        if answer.matches(case.ours) or case.typed.is_formula:
            return Verdict(True, f"{case.typed.text} is right ({ours}).", ours)
        longer = fine(case.ours, min(digits + 2, 15))
        return Verdict(
            True, f"{answer.text} is right, but cut off from {longer}, not rounded.", ours
        )

    # Two different wrong numbers with one cause are no luck.
    is_backed = any(o.answer.value != answer.value and not o.agrees_with_ours for o in others)
    differs = f"{answer.text} differs from ours, {ours}."
    unsure = Verdict(
        False, f"{differs} Give more digits, even zeros, and we may tell why.", ours, is_unsure=True
    )

    known = {choice for way in case.ways for choice in way.choices}
    ways, is_sure = _find(
        case, [[way] for way in case.ways], lambda way: all(o.fits_way(way, known) for o in others)
    )
    if ways:
        is_long = answer.digits > 2 or not answer.unit
        if not (is_printed or is_backed or is_sure and is_long or answer.equals(ways[0].value)):
            return unsure
        how, figure = all_of(ways[0].differences), value(ways[0].value)
        words = phrase(f"{answer.text} is right ", how, f" ({figure}). Ours is {ours}.")
        if UNNORMALIZED in ways[0].differences:
            words = phrase(words, " If your problem normalizes, you have yet to divide by Z.")
        return Verdict(False, words, ours, is_valid=True)

    # A number that is right in some way is never put down to a slip.
    is_valid_alone = any(answer.agrees(way.value) for way in case.ways)
    slips, is_sure = _find(case, case.tiers, lambda slip: all(o.fits_slip(slip) for o in others))
    if slips and (is_backed or not is_valid_alone):
        if not (is_sure or is_backed or is_printed):
            return unsure
        routes = {
            f"{slip.words} ({slip.working or 'that gives'} {fine(slip.value, digits)})": None
            for slip in slips
        }
        words = f"{differs} You get it by {'; or by '.join(list(routes)[:2])}."
        return Verdict(False, f"{words} {slips[0].carried}".strip(), ours)

    if is_valid_alone or (others and _find(case, case.tiers, lambda _: True)[0]):
        words = f"{differs} No one convention or slip gives it and all your other numbers."
        return Verdict(False, f"{words} Check your earliest wrong number by itself.", ours)
    distance = float(answer.value - case.ours)
    if abs(distance) <= NEAR * abs(case.ours) < math.inf:
        off = f"{abs(distance):.2g} {'above' if distance > 0 else 'below'}"
        words = f"{answer.text} is near ours, {ours}: it is {off}, for no reason that we know."
        return Verdict(False, words, ours)
    return Verdict(False, f"{differs} No common slip gives it.", ours)
