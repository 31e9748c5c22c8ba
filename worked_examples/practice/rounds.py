"""Judging a program's rounds from its sums alone.

The sum after r rounds, less the sum after r - 1, is round r's say times its stump's votes.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import NoReturn

from adaboost import amount_of_say, initial_weights, total_error
from stump import Stump, Weights
from worked_examples.kit.check.conventions import HALF, NO_HALF, Convention
from worked_examples.kit.check.slips import SLIPS, History, Slip, redo
from worked_examples.kit.notation import short
from worked_examples.practice.report import Fault, Report
from worked_examples.practice.styles import Case, cases, every_stump, winners

SLACK = 2e-3  # room for a small epsilon, and for rounding
_STEP_NAMES = {
    1: "the starting weights",
    3: "the error and the say",
    4: "the new weights",
    5: "normalizing",
}
_HINTS = {
    1: "Print the weights before round 1, and add them up.",
    2: "Print every candidate that you try, with its weighted score. Is the better one among them?",
    3: "Print the round's error, and work the say from it on a calculator.",
    4: "After a round's update, the rows that its stump gets wrong should hold half of the weight.",
    5: "Print the sum of the weights at the start of each round.",
    7: "Check what each round stores, and that a later round cannot change it.",
    8: "With one round, the sum should be plus or minus the say on every row.",
}
_AT_CHANCE = "Its say is 0, as for a stump at chance, but a better stump exists here."
_SAME_AGAIN = (
    "That happens if the search ignores the weights: the last stump is then chosen again, and its"
    " error is now 1/2. It also happens if training stops too soon."
)
_OVERWRITTEN = (
    "Perhaps an earlier stump or say is overwritten. A lambda that is made in a loop, for one,"
    " sees the loop's last values."
)
_NOT_SIGNED = "Perhaps a stump votes 1 and 0, or the say is not multiplied by the vote."
Sums = Callable[[Case, int, Report], Sequence[float]]  # on the probes, after so many rounds


@dataclass
class Trial:
    """One table, and what the program has shown on it so far."""

    case: Case
    weights: Weights  # as they should be, given the program's own stumps
    sums: Sequence[float]
    votes: list[list[int]] = field(default_factory=list)  # for each round
    says: list[float] = field(default_factory=list)

    def report(self, fault: str, **columns: Sequence[float]) -> Report:
        X, y = self.case
        header = ["x[0]", "x[1]", "label", "weight", *columns]
        rows = [
            [*map(str, cells), f"{label:+}", *map(short, figures)]
            for cells, label, *figures in zip(X, y, self.weights, *columns.values())
        ]
        return Report(fault=fault, table=[[name.replace("_", " ") for name in header], *rows])

    def right_say(self) -> float:
        return amount_of_say(self.error(self.votes[-1]))

    def error(self, votes: Sequence[int]) -> float:
        return total_error(self.weights, self.case.wrong(votes))

    def is_best(self) -> bool:
        best = [stump for own in winners(self.case, self.weights).values() for stump in own]
        return any(stump(self.case.probes) == self.votes[-1] for stump in best)

    def fits(self, slip: Slip, convention: Convention) -> bool:
        """Whether the slip gives the size of every say so far."""
        wrong = [self.case.wrong(votes) for votes in self.votes]
        try:
            rounds = redo(
                History(initial_weights(len(self.weights)), wrong, convention=convention), slip
            )
        except (ArithmeticError, ValueError):
            return False
        return all(abs(redone.say - say) <= SLACK for redone, say in zip(rounds, self.says))


def fail(report: Report, step: int, *facts: Sequence[str], remark: str = "") -> NoReturn:
    report.facts, report.hint = facts, _HINTS[step]
    report.remarks = [remark] if remark else []
    raise Fault(report)


def _is_unchanged(trial: Trial, sums: Sequence[float]) -> bool:
    return all(abs(after - before) <= 1e-9 for after, before in zip(sums, trial.sums))


def _observe(trial: Trial, number: int, sums: Sequence[float], is_stuck: bool) -> None:
    """Read the round's stump and say off the sums. `is_stuck` if they moved on no table at all."""
    added = [after - before for after, before in zip(sums, trial.sums)]
    say, votes = abs(added[0]), [1 if amount > 0 else -1 for amount in added]
    shown_sums = (
        {"your_sum": sums} if number == 1 else {"sum_before": trial.sums, "sum_after": sums}
    )
    if _is_unchanged(trial, sums):
        step, where, words = 2, f"Round {number}, step 2", _AT_CHANCE
        if is_stuck and number == 1:
            step, where = 7, "Round 1, step 3 or 7"
            words = "Either the round is not run or not counted, or its say comes out as 0."
        elif is_stuck:
            where, words = f"Round {number}, step 2 or 7", _SAME_AGAIN
        fault = f"{where}: this round adds nothing to the sum."
        fail(trial.report(fault, **shown_sums), step, remark=words)
    if any(abs(abs(amount) - say) > SLACK for amount in added):
        step, words = (7, _OVERWRITTEN) if number > 1 else (8, _NOT_SIGNED)
        fault = f"Round {number}, step {step}: the sum does not move by one say on every row."
        fail(trial.report(fault, **shown_sums), step, remark=words)
    if all(stump(trial.case.probes) != votes for stump in every_stump(trial.case, trial.weights)):
        fault = f"Round {number}, step 2: no threshold on one column gives this round's votes."
        fail(
            trial.report(fault, your_vote=votes),
            2,
            remark="Some new rows were tried besides these.",
        )
    trial.sums = sums
    trial.votes.append(votes)
    trial.says.append(say)


def _judge_round(trials: Sequence[Trial], number: int, convention: Convention) -> None:
    scale = convention.scale
    bad_says = [t for t in trials if abs(t.says[-1] - scale * t.right_say()) > SLACK]
    bad_stumps = [trial for trial in trials if not trial.is_best()]
    if bad_says:
        _blame_the_say(trials, bad_says[0], number, convention)
    if bad_stumps:
        trial = bad_stumps[0]
        equal = [replace(each, weights=initial_weights(len(each.weights))) for each in trials]
        words = "It is not the best by error, by Gini or by entropy."
        if number > 1 and all(each.is_best() for each in equal):
            words = "You get it by choosing the stump as if all rows weighed the same."
        blame_the_stump(trial, f"Round {number}, step 2: there is a better stump.", words)


def blame_the_stump(trial: Trial, fault: str, remark: str) -> NoReturn:
    probes, votes = trial.case.probes, trial.votes[-1]
    theirs = next(s for s in every_stump(trial.case, trial.weights) if s(probes) == votes)
    best = winners(trial.case, trial.weights)["error"][0]
    facts = [
        [name, f"{_rule(stump)}, with an error of {short(trial.error(stump(probes)))}"]
        for name, stump in (("expected", best), ("got", theirs))
    ]
    fail(trial.report(fault, your_vote=votes), 2, *facts, remark=remark)


def _rule(stump: Stump) -> str:
    yes, no = stump.yes.vote, stump.no.vote
    return f"always {yes:+}" if yes == no else f"{stump.question} -> {yes:+}, else {no:+}"


def _place(slip: Slip, number: int) -> str:
    """Where a slip was made, if it first shows in the say of this round."""
    first = {1: 1, 3: number}.get(slip.step, number - 1)
    return f"round {first}, step {slip.step} ({_STEP_NAMES[slip.step]})"


def _blame_the_say(
    trials: Sequence[Trial], trial: Trial, number: int, convention: Convention
) -> NoReturn:
    slips = [s for s in SLIPS if all(t.fits(s, convention) for t in trials)][:3]
    useless = [each for each in trials if each.right_say() <= 0]
    step, where, remark = 3, _place(Slip(step=3), number), ""
    if slips:
        step, where = slips[0].step, " or ".join(dict.fromkeys(_place(s, number) for s in slips))
        remark = f"You get it by {'; or by '.join(slip.words for slip in slips)}."
    elif all(abs(each.says[-1] - 1) <= SLACK for each in trials):
        step, where = 8, f"round {number}, step 8 (the vote)"
        remark = "You get it by returning the sign or the bare votes, not the weighted sum."
    elif number > 1:
        step, where = 4, f"round {number - 1}, step 4 or 5 (the new weights), as far as we can tell"
        remark = "The earlier says are right, but this is not what the right weights would give."
    elif useless:
        remark = "Perhaps its votes are reversed, or it is applied otherwise than it was scored."
        blame_the_stump(useless[0], "Round 1, step 2: the stump is no better than chance.", remark)
    fault = f"{where.capitalize()}: it makes the say of round {number} wrong."
    error = short(trial.error(trial.votes[-1]))
    expected = short(convention.scale * trial.right_say())
    fail(
        trial.report(fault, your_vote=trial.votes[-1]),
        step,
        [
            "expected",
            f"a say of {expected}: with the right weights, above, this stump's error is {error}",
        ],
        ["got", f"a say of {short(trial.says[-1])}"],
        remark=remark,
    )


def judge_rounds(sums_after: Sums) -> None:
    """Round 1 on every table before round 2 on any, so that the first fault is the one named."""
    trials = [Trial(case, initial_weights(len(case.y)), [0] * len(case.probes)) for case in cases()]
    convention = HALF
    for number in 1, 2, 3:
        running = f"With rounds={number}, your code"
        all_sums = [sums_after(trial.case, number, trial.report(running)) for trial in trials]
        is_stuck = all(map(_is_unchanged, trials, all_sums))
        for trial, sums in zip(trials, all_sums):
            _observe(trial, number, sums, is_stuck)
        if number == 1 and all(abs(t.says[0] - 2 * t.right_say()) <= SLACK for t in trials):
            convention = NO_HALF
        _judge_round(trials, number, convention)
        for trial in trials:
            trial.weights = trial.case.reweighted(trial.weights, trial.votes[-1])
