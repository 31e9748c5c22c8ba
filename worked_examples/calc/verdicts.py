"""Each error as a round of its own, and the verdicts on claims about those rounds."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import product

from adaboost import amount_of_say, weighted_vote
from stump import Table
from worked_examples.kit.check.checking import Checker
from worked_examples.kit.check.claims import SUBJECTS, Claim
from worked_examples.kit.check.diagnosis import Verdict, bound_suspects, diagnose, vote_suspects
from worked_examples.kit.check.ways import OTHER_SIDE, Way, scales, unrounded
from worked_examples.kit.command import Arguments
from worked_examples.kit.notation import listed
from worked_examples.kit.problem import signs_of
from worked_examples.kit.run import Run, play
from worked_examples.kit.settings import Settings
from worked_examples.kit.show.blocks import Blocks, Heading, Text
from worked_examples.kit.typed import read_answer
from worked_examples.pool import PoolMember, PoolProblem


def one_round_on_groups(
    error: Fraction, weight: Fraction, settings: Settings, n_classes: int
) -> Run:
    """A pool of two points: all the wrong rows, and all the right rows, each of this weight."""
    shares = {name: share for name, share in (("wrong", error), ("right", 1 - error)) if share}
    problem = PoolProblem(
        Table([[name, +1] for name in shares]),
        [1] * len(shares),
        replace(settings, rounds=1, weights=list(shares.values())),
        row_names=list(shares),
        counts=[share / weight for share in shares.values()],
        pool=[PoolMember("the classifier", frozenset(["wrong"]))],
        class_count=n_classes,
    )
    return play(problem.in_order())


def versions(
    options: Arguments, settings: Settings, errors: Sequence[Fraction], n_classes: int
) -> Iterator[tuple[str, list[Run]]]:
    """A round for each error: first as given, then with what each rounded figure may stand for."""
    weight = options.weight or Fraction(1, options.rows or 1)
    if options.says:
        scale = settings.convention.scale
        meant = [
            unrounded(say, lambda e: scale * amount_of_say(e, n_classes)) for say in options.says
        ]
    else:
        meant = [[] if options.wrong is not None else unrounded(error) for error in errors]
    weights = unrounded(weight) if options.weight else []
    yield "", [one_round_on_groups(error, weight, settings, n_classes) for error in errors]
    for rank in range(max(map(len, [weights, *meant])) if errors else 0):
        own = [
            (each[rank : rank + 1] or each[:1] or [error])[0] for each, error in zip(meant, errors)
        ]
        own_weight = (weights or [weight])[0]
        exactly = [new for new, old in zip([*own, own_weight], [*errors, weight]) if new != old]
        runs = [one_round_on_groups(error, own_weight, settings, n_classes) for error in own]
        yield f"with the unrounded {listed([*map(str, exactly)])}", runs


def verdicts(
    settings: Settings,
    runs: Mapping[str, Sequence[Run]],
    says: Sequence[float],
    votes: Sequence[Sequence[str]],
    classes: Sequence[str],
) -> Blocks:
    """`runs` holds each version's rounds, if errors are known. `votes` are between two classes."""
    yield Heading("Your numbers", 1)
    all_says = {words: [run.says[0] for run in own] or says for words, own in runs.items()}
    ballots = {str(number): ballot for number, ballot in enumerate(votes, 1)}
    for claim in settings.check:
        if claim.quantity != "vote":
            verdict = verdict_on_a_round(claim, runs)
        elif (claim.of or "1") in ballots:
            signs = signs_of(ballots[claim.of or "1"], classes)
            verdict = verdict_on_a_vote(claim, all_says, signs, settings, classes != ["-1", "+1"])
        else:
            raise ValueError("a claim like vote:2=7 needs two classes, and --votes for that point")
        about = SUBJECTS[claim.quantity].capitalize() + (f" ({claim.of})" if claim.of else "")
        yield Text(f"{about}: ", verdict.words)


def verdict_on_a_vote(
    claim: Claim,
    says: Mapping[str, Sequence[float]],
    signs: Sequence[int],
    settings: Settings,
    is_named: bool,
) -> Verdict:
    """`says` holds them for each version. `is_named` if the votes are words rather than signs."""
    last, ways = claim.round or None, []
    sides = [("", 1), (OTHER_SIDE, -1)] if is_named else [("", 1)]
    for version, own in says.items():
        total = weighted_vote(own[:last], signs[:last])
        for (convention, scale), (side, factor) in product(scales(settings), sides):
            ways.append(Way([version, convention, side], factor * scale * total))
    suspects = vote_suspects(says[""][:last], signs[:last])
    return diagnose(read_answer(claim.text), ways[0].value, ways[1:], [suspects])


def verdict_on_a_round(claim: Claim, runs: Mapping[str, Sequence[Run]]) -> Verdict:
    """`runs` holds them for each version."""
    given = runs[""]
    if claim.quantity == "bound" and given and given[0].problem.n_classes == 2:
        zs = {
            words: [run.normalizers[0] for run in own[: claim.round or None]]
            for words, own in runs.items()
        }
        ways = [Way([words], math.prod(own)) for words, own in zs.items()]
        errors = [run.rounds[0].error for run in given[: claim.round or None]]
        return diagnose(
            read_answer(claim.text), ways[0].value, ways[1:], [bound_suspects(errors, zs[""])]
        )
    if claim.quantity not in ("error", "say", "sum", "raw", "weight", "D") or not given:
        raise ValueError(f"these figures do not give {SUBJECTS[claim.quantity]} to check")
    if claim.of.lower() not in ("", "wrong", "right"):
        raise ValueError("here a row is called wrong or right, as in weight:wrong=1/10")
    number = max(claim.rounds_needed, 1)
    if number > len(given):
        raise ValueError(f"--check asks about round {number}, but the last is {len(given)}")
    others = {words: own[number - 1] for words, own in runs.items() if words}
    return Checker(given[number - 1], others).check(claim._replace(round=claim.round - number + 1))
