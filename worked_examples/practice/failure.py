"""What to tell a student whose program differs from the right ones: above all, the right rounds."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice, product

from adaboost import sign
from stump import Rows, all_stumps
from worked_examples.kit.notation import decimal, signed
from worked_examples.practice.bugs import Suspicion, suspicions
from worked_examples.practice.program import Program, agree, as_python
from worked_examples.practice.reference import (
    STYLES,
    Case,
    RightRound,
    Style,
    cases,
    new_rows,
    right_rounds,
    squeezed,
    stumps_voting,
)
from worked_examples.practice.student import CANNOT_JUDGE, WRONG, Report

_RATE = re.compile(r"(?i)\b(?:learning_?rate|lr|eta|nu|shrink\w*)\b(?: *: *\w+)? *= *(\d*\.\d+)")
Evidence = Mapping[Case, Sequence[Sequence[float]]]  # its predictions after each round


def shown(
    program: Program, case: Case, right: Sequence[RightRound], words: str, rows: Rows = ()
) -> Report:
    """Its predictions beside the right sums, on new rows if any are given, and the right rounds."""
    sums = [*new_rows(case, right).values()] if rows else right[-1].sums
    table = [["X", "right sum", "yours", ""]]
    got = program.run(case, len(right), rows)
    if len(got) != len(sums):
        words += f" It gives {len(got)} predictions for {len(sums)} rows."
    for cells, total, own in zip(rows or case.X, sums, got):
        mark = "<-- differs" if sign(own) != sign(total) else ""
        table.append([str(list(cells)), signed(total), f"{own:.5g}", mark])
    rounds = [["round", "stump", "error", "say", "lowest Gini score"]]
    for number, each in enumerate(right, 1):
        stump = stumps_voting(case, program.labels(each.votes))[0]
        lowest = min(other.score() for other in all_stumps(case.X, case.y, each.weights))
        rounds.append([str(number), str(stump), *map(decimal, (each.error, each.say, lowest))])
    weights = [["X", "y", *[f"round {at + 1}" for at in range(len(right))]]]
    for cells, label, *history in zip(case.X, program.labels(case.y), *[r.weights for r in right]):
        weights.append([str(list(cells)), str(label), *map(decimal, history)])
    caption = (
        "Print your own rounds, and find the first figure that differs from these. If none does,"
        " the bug is in how you store the stumps, or in predict. A stump that divides the rows"
        " alike is the same stump, and a say without the 1/2 is twice this, with the same weights."
    )
    working = [(caption, rounds), ("The right weights, going into each round:", weights)]
    paste = as_python(case.X, program.labels(case.y), len(right))
    return Report(words, WRONG, table, (), paste, program.student.printed(), working)


def failure(program: Program, case: Case, rounds: int, style: Style) -> Report:
    evidence, n_failing = _evidence(program, style)
    reason = _why_not_to_judge(program, evidence)
    if reason:
        return Report(reason, CANNOT_JUDGE)
    right = right_rounds(case, style)[:rounds]
    is_by_sign = not agree([*map(sign, program.predictions(case, rounds))], right[-1].sums)
    how = "its predictions differ from" if is_by_sign else "its sums are not in proportion to"
    words = f"After round {rounds}, {how} the right ones (for stumps chosen by {style[0]})."
    report = shown(program, case, right, words)
    if case.rounds > 3 and _misses_fine_cuts(program):
        words = (
            "It is right on our tables of whole numbers, but not once their values lie close"
            " together: a grid of thresholds, or a rounded one, would miss the finer cuts."
        )
        return replace(report, words=f"{words} {report.words}", code=CANNOT_JUDGE)
    causes = _causes(program, style, evidence, n_failing)
    for cause in causes:
        if cause.rate != 1:
            return Report(f"It is AdaBoost with {cause.words}: set the rate to 1.", CANNOT_JUDGE)
    return replace(report, remarks=_remarks(style, evidence, {cause.words for cause in causes}))


def _evidence(program: Program, style: Style) -> tuple[Evidence, int]:
    """Each table to a round past its failure, those that fail first, and how many those are."""
    found: dict[bool, dict[Case, list[list[float]]]] = {False: {}, True: {}}
    for case in cases():
        with suppress(Report):
            right = enumerate(right_rounds(case, style), 1)
            agreed = [agree(program.predictions(case, at), each.sums) for at, each in right]
            last = len(agreed) if all(agreed) else agreed.index(False) + 2
            found[all(agreed)][case] = [program.predictions(case, at + 1) for at in range(last)]
    return found[False] | {case: own for case, own in found[True].items() if own}, len(found[False])


def _why_not_to_judge(program: Program, evidence: Evidence) -> str:
    if program.draws_at_random():
        words = "It draws random numbers, as if to resample, so no one result is right."
        return f"{words} Train each stump on the weights themselves."
    numbers = {number for own in evidence.values() for number in chain(*own)}
    if numbers - {0, 1} and all(0 <= number <= 1 for number in numbers):
        return "All that it predicts lies from 0 to 1, like probabilities. Give labels, or sums."
    for case, (first, *_) in evidence.items():
        if not stumps_voting(case, [*map(sign, first)]):
            return (
                f"After one round it predicts {[*map(sign, first)]} for {[*map(list, case.X)]}. No"
                " one question divides those rows so, and we can judge only stumps."
            )
    return ""


def _misses_fine_cuts(program: Program) -> bool:
    with suppress(Report):
        for case, rounds in product(cases()[:12], (1, 2)):
            if not agree(program.run(squeezed(case), rounds), program.predictions(case, rounds)):
                return True
    return False


def _causes(program: Program, style: Style, evidence: Evidence, n_failing: int) -> list[Suspicion]:
    """Those that give its predictions on nearly every table. On a few, ties may go otherwise."""
    rates = {float(rate) for rate in _RATE.findall(program.student.source)}
    scale = abs(program.predictions(cases()[0], 1)[0] / right_rounds(cases()[0], STYLES[0])[0].say)
    # A rate that has no telling name still shows in its says.
    rates |= {rate for rate in (0.1, 0.2, 0.3, 0.5, 0.8) if abs(scale - rate) < 1e-4}
    allowed, found = n_failing // 6, []
    for suspicion in suspicions(style, sorted(rates - {0, 1})) if n_failing else ():
        misses = (case for case, got in evidence.items() if not _explains(suspicion, case, got))
        if len(list(islice(misses, allowed + 1))) <= allowed:
            found.append(suspicion)
    return found


def _explains(suspicion: Suspicion, case: Case, got: Sequence[Sequence[float]]) -> bool:
    with suppress(ArithmeticError, ValueError, IndexError):  # a bug can drive weights to NaN
        return all(map(agree, got, suspicion.sums(case, len(got))))
    return False


def _remarks(style: Style, evidence: Evidence, bugs: set[str]) -> list[str]:
    """A bug is named only if it is the one that matches."""
    firsts = [(got[0], right_rounds(case, style)[0].sums) for case, got in evidence.items()]
    missed = [(got, sums) for got, sums in firsts if not agree(got, sums)]
    if len(missed) > 1 and all(agree(got, [-total for total in sums]) for got, sums in missed):
        return [
            "Wherever round 1 is wrong, it is the exact reverse of the best stump. So that stump is"
            " found, but then its direction, or the sign of its say, is turned round."
        ]
    if not missed and all(agree(later, got[0]) for got in evidence.values() for later in got):
        return ["On every table, later rounds leave its predictions as they were after round 1."]
    return [f"You get it by {bug}." for bug in bugs if len(bugs) == 1]
