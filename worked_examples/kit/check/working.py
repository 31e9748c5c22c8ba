"""Our working for one figure, shown where too few digits leave a student's number unexplained."""

from worked_examples.kit.check.claims import Claim
from worked_examples.kit.check.figures import (
    claimed_point,
    claimed_row,
    claimed_stump,
    claimed_wrong,
    criterion_of,
    figure,
)
from worked_examples.kit.explain import formulas
from worked_examples.kit.explain.choice import CRITERION_NAMES, worked_score
from worked_examples.kit.notation import exact, exact_share
from worked_examples.kit.problem import signs_of
from worked_examples.kit.run import Run
from worked_examples.kit.show.blocks import Blocks


def working(run: Run, claim: Claim) -> Blocks:
    problem, number, quantity = run.problem, claim.rounds_needed, claim.quantity
    convention = problem.settings.convention
    if run.is_altered or not number or (quantity == "D" and problem.resets):
        return
    record, ours = run.rounds[number - 1], figure(run, claim, convention)
    if criterion_of(run, claim) in CRITERION_NAMES:
        scored = problem.having(criterion=criterion_of(run, claim))
        yield from worked_score(scored, claimed_stump(run, claim))
    elif quantity == "vote":
        signs = signs_of(run.votes(claimed_point(run, claim), number), problem.classes)
        yield formulas.vote(run.says[:number], signs, ours)
    elif quantity == "bound":
        yield formulas.bound(run.normalizers[:number], ours)
    elif quantity == "error":
        yield formulas.error(exact(record.weights), claimed_wrong(run, claim), ours)
    elif quantity in ("say", "beta", "sum", "raw", "weight", "D"):
        error = exact_share(record.error, record.weights)
        yield formulas.say(error, record.say, problem.settings, problem.n_classes)
        if quantity not in ("say", "beta"):
            yield from _weight(run, claim)


def _weight(run: Run, claim: Claim) -> Blocks:
    number, convention = claim.rounds_needed, run.problem.settings.convention
    record, at = run.rounds[number - 1], claimed_row(run, claim, number)
    count, is_wrong = run.problem.counts[at] if run.problem.counts else 1, record.wrong[at]
    raws = convention.raw_weights(record.weights, record.wrong, record.say)
    if claim.of and convention.changes(is_wrong):
        weight, say = exact(record.weights)[at] / count, convention.scale * record.say
        yield formulas.raw_weight("raw weight", weight, is_wrong, say, raws[at] / count)
    if claim.quantity != "raw":
        yield formulas.normalizer(raws)
    if claim.quantity in ("weight", "D"):
        new = exact(record.new_weights)[at] / count
        yield formulas.new_weight("new weight", raws[at] / count, sum(raws), new)
