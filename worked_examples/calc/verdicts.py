"""Each error as a round of its own, and the verdicts on claims about those rounds."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import product

from adaboost import amount_of_say, say_per_class, weighted_vote
from stump import Table, heaviest
from worked_examples.kit.check.checking import Checker
from worked_examples.kit.check.claims import ABOUT_A_ROW, SUBJECTS, Claim
from worked_examples.kit.check.diagnosis import Case, Verdict, diagnose
from worked_examples.kit.check.suspects import bound_suspects, vote_suspects
from worked_examples.kit.check.ways import OTHER_SIDE, as_points, conventions, unrounded, way
from worked_examples.kit.check.working import working
from worked_examples.kit.command import Arguments
from worked_examples.kit.explain import formulas
from worked_examples.kit.notation import listed
from worked_examples.kit.problem import signs_of
from worked_examples.kit.run import Run, play
from worked_examples.kit.settings import Settings
from worked_examples.kit.show.blocks import Block, Blocks, Heading, Text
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
    claims: Sequence[Claim], case_for: Callable[[Claim], tuple[Case | Verdict, Iterable[Block]]]
) -> Blocks:
    """`case_for` also gives our working for the claim's figure."""
    yield Heading("Your numbers", 1)
    found = [case_for(claim) for claim in claims]
    cases = [case for case, _ in found if isinstance(case, Case)]
    for claim, (case, worked) in zip(claims, found):
        verdict = diagnose(case, cases) if isinstance(case, Case) else case
        about = SUBJECTS[claim.quantity].capitalize() + (f" ({claim.of})" if claim.of else "")
        yield Text(f"{about}: ", verdict.words)
        if verdict.is_unsure:
            yield from worked


def on_a_vote(
    claim: Claim,
    says: Mapping[str, Sequence[float]],
    votes: Sequence[Sequence[str]],
    classes: Sequence[str],
    n_classes: int,
    settings: Settings,
) -> tuple[Case | Verdict, Iterable[Block]]:
    """`says` holds them for each version."""
    name, _, point = claim.of.partition(":") if claim.quantity == "points" else ("", "", claim.of)
    ballots = {str(number): ballot for number, ballot in enumerate(votes, 1)}
    if (point or "1") not in ballots:
        raise ValueError(f"a claim about {SUBJECTS[claim.quantity]} needs --votes for that point")
    last = claim.round or None
    ballot = ballots[point or "1"][:last]
    points = {words: say_per_class(own[:last], ballot, classes) for words, own in says.items()}
    if claim.quantity == "class":
        ours = heaviest(points[""])
        is_right = _named_class(claim.text, classes) == ours
        words = "is right" if is_right else f"differs from ours, {ours}"
        return Verdict(is_right, f"{claim.text} {words}."), []

    answer, own = read_answer(claim.text), says[""][:last]
    scales = [
        (words, each.scale / settings.convention.scale) for words, each in conventions(settings)
    ]
    if claim.quantity == "points":
        label = _named_class(name, classes)
        ways = [way([a, b], scale * points[a][label]) for a in points for b, scale in scales]
        for_it = [say for say, vote in zip(own, ballot) if vote == label]
        return Case(answer, ways[0].value, ways), [formulas.points(label, for_it, ways[0].value)]
    if n_classes != 2:
        raise ValueError("more than two classes have no signed sum: claim points:CLASS=...")
    signs = signs_of(ballot, classes)
    sides = [("", 1)] if classes == ["-1", "+1"] else [("", 1), (OTHER_SIDE, -1)]
    ways = [
        way([a, b, c], side * scale * weighted_vote(says[a][:last], signs))
        for a, (b, scale), (c, side) in product(says, scales, sides)
    ]
    case = Case(answer, ways[0].value, [*as_points(points[""]), *ways], [vote_suspects(own, signs)])
    return case, [formulas.vote(own, signs, case.ours)]


def _named_class(text: str, classes: Sequence[str]) -> str:
    wanted = {"+": "+1", "1": "+1", "-": "-1"}.get(text, text) if "+1" in classes else text
    for name in classes:
        if name.casefold() == wanted.strip().casefold():
            return name
    raise ValueError(f"{text!r} is not one of the classes ({', '.join(classes)})")


def on_a_round(
    claim: Claim, runs: Mapping[str, Sequence[Run]], repeats: int
) -> tuple[Case, Iterable[Block]]:
    """`runs` holds them for each version. The bound is for so many `repeats` of them."""
    given = runs[""]
    if claim.quantity == "bound" and given and given[0].problem.n_classes == 2:
        kept = {words: ([*own] * repeats)[: claim.round or None] for words, own in runs.items()}
        zs = {words: [run.normalizers[0] for run in own] for words, own in kept.items()}
        ways = [way([words], math.prod(own)) for words, own in zs.items()]
        suspects = bound_suspects([run.rounds[0].error for run in kept[""]], zs[""])
        case = Case(read_answer(claim.text), ways[0].value, ways, [suspects])
        return case, [formulas.bound(zs[""], case.ours)]
    if claim.quantity not in ("error", "say", "beta", "sum", "raw", "weight", "D") or not given:
        raise ValueError(f"these figures do not give {SUBJECTS[claim.quantity]} to check")
    if claim.of.lower() not in (("wrong", "right") if claim.quantity in ABOUT_A_ROW else [""]):
        raise ValueError("here a row is called wrong or right, as in weight:wrong=1/10")
    number = max(claim.rounds_needed, 1)
    if number > len(given):
        raise ValueError(f"--check asks about round {number}, but the last is {len(given)}")
    others = {words: own[number - 1] for words, own in runs.items() if words}
    run, claim = given[number - 1], claim._replace(round=claim.round - number + 1)
    return Checker(run, others).case(claim), working(run, claim)
