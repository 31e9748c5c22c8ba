"""The end of a run, as blocks: the summary, the margins, and the vote on a new point."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from heapq import nlargest
from operator import eq, mul

from adaboost import AT_CHANCE
from stump import (
    TOLERANCE,
    Label,
    Leaf,
    Stump,
    Tally,
    all_stumps,
    heaviest,
    questions_about,
    weighted_error,
)
from worked_examples.kit.check.conventions import HALF
from worked_examples.kit.explain import formulas
from worked_examples.kit.explain.differences import Difference, difference
from worked_examples.kit.notation import (
    datum,
    decimal,
    exact_share,
    percent,
    plural,
    short,
    signed,
    value,
)
from worked_examples.kit.run import Run, tied_labels
from worked_examples.kit.show.blocks import Blocks, Grid, Maths, Text


def standing(run: Run, number: int) -> Blocks:
    """How the vote of the first `number` learners does."""
    problem, n = run.problem, len(run.problem.y)
    mistakes, training_error, _, bound = run.standing(number)
    words = f"The vote so far gets {mistakes} of {plural(n, problem.row_noun)} wrong: "
    words += "by starting weight, " if problem.settings.weights else ""
    words += f"the training error is {value(exact_share(training_error, problem.start))}."
    is_finite = math.isfinite(run.says[number - 1])
    if is_finite and any(run.margin(row, number) == 0 for row in range(n)):
        words += f" Some votes are tied. {problem.tie_rule}"
    if bound is not None:
        words += " That error can never be above the bound."
        if bound >= 1:
            words += " A bound of 1 or more says nothing, though."
        if problem.settings.convention is not HALF:
            words += " The bound takes each Z as it would be with the 1/2 in the say."
    yield Text(words)
    if bound is not None and problem.settings.convention is not HALF:
        record, is_shrunk = run.voters[number - 1], problem.settings.learning_rate != 1
        error, z = exact_share(record.error, record.weights), run.normalizers[number - 1]
        yield formulas.normalizer_from_error(error, z, "this Z", record.say if is_shrunk else None)
    if bound is not None:
        yield formulas.bound(run.normalizers[:number], bound)


def nothing_learned(run: Run) -> str:
    problem = run.problem
    if run.is_altered:
        return "No stump has any say, so there is no vote."
    if problem.given and run.stop_reason in ("", AT_CHANCE):
        return f"Nothing is learned: no round's {problem.learner_noun} did better than chance."
    words = f"Nothing can be learned: in round 1, {run.stop_reason}."
    if run.stop_reason != AT_CHANCE or not isinstance(run.rounds[0].learner, Stump):
        return words
    if not any(questions_about(problem.X, column) for column in range(len(problem.X[0]))):
        return f"{words} No column offers a question: each would need two different values."
    stumps = all_stumps(problem.X, problem.y, problem.start) if problem.fits_on_paper else []
    if any(stump.score(weighted_error) < run.rounds[0].error - TOLERANCE for stump in stumps):
        return words  # only if the core has been changed
    return (
        f"{words} Every leaf of every stump holds the classes in equal weight, as in XOR, where no"
        " column says anything alone. Trees of depth 2, or a column that combines two others, can"
        " get further."
    )


def accuracies(run: Run) -> Text:
    problem, last = run.problem, run.standings[-1]
    n, right = len(problem.y), len(problem.y) - last.mistakes
    task = f" in predicting {problem.target}" if problem.target else ""
    words = f"Training accuracy{task}: {percent(right / n)} ({right:,} of {plural(n, 'row')})."
    if problem.test and last.test_error is not None:
        tested = plural(len(problem.test[1]), "row")
        words += f" Test accuracy: {percent(1 - last.test_error)} on {tested}."
    if problem.fits_on_paper and any(run.margin(row) == 0 for row in range(n)):
        words += f" {problem.tie_rule}"
    return Text(words)


def against_one_stump(run: Run) -> Blocks:
    problem, n = run.problem, len(run.problem.y)
    best = max(sum(map(eq, learner(problem.X), problem.y)) for learner in run.learners)
    right = n - run.standings[-1].mistakes
    yield Text(
        f"The vote gets {right} of the {n} rows right, and the best of its stumps gets {best}.",
        "" if right > best else " So this time, boosting has gained nothing.",
    )


def margins(run: Run, say_word: str) -> Blocks:
    problem, rows = run.problem, range(len(run.problem.y))
    has_two = len(problem.classes) == 2
    formula = (
        "(label * weighted sum)" if has_two else f"({say_word} for the label - most for another)"
    )
    yield Text(
        "The margin says how safely the vote is right, from -1 (surely wrong) to 1 (surely right):"
        " ",
        Maths(f"margin = {formula} / all the {say_word}"),
        f", which is {short(sum(map(abs, run.says)))}.",
    )
    columns = {
        problem.row_noun: [problem.name(row) for row in rows],
        "label": [problem.spell(label) for label in problem.y],
    }
    if len(run.says) <= 10:
        columns["votes"] = [
            " ".join(map(problem.spell, votes)) for votes in map(run.votes, problem.X)
        ]
    if has_two:
        columns["weighted sum"] = [signed(run.weighted_sum(cells)) for cells in problem.X]
    columns["margin"] = [signed(run.margin(row)) for row in rows]
    yield Grid(list(columns), list(zip(*columns.values())))


def heaviest_rows(run: Run) -> Blocks:
    problem, names = run.problem, run.problem.X.columns[:4]
    if problem.resets:
        return
    words = "The heaviest rows are those that the stumps find hardest. Look there for wrong labels."
    if len(names) < len(problem.X.columns):
        words += f" Only the first {len(names)} of the {len(problem.X.columns)} columns are shown."
    yield Text(words)
    rows, weights = [], run.rounds[-1].new_weights
    for row in nlargest(10, range(len(problem.y)), key=weights.__getitem__):
        figures = [decimal(weights[row]), signed(run.margin(row))]
        cells = [datum(content) for content in problem.X[row][: len(names)]]
        rows.append([problem.name(row), problem.spell(problem.y[row]), *figures, *cells])
    yield Grid(["row", "label", "weight", "margin", *names], rows)


def _against_the_majority(votes: Sequence[Label], answer: Label, is_tied: bool) -> str:
    [(commonest, count)] = Counter(votes).most_common(1)
    if 2 * count == len(votes) and len(set(votes)) == 2 and not is_tied:
        return f" Equal votes would have tied, {count} to {count}."
    if commonest == answer or 2 * count <= len(votes):
        return ""
    return f" That overturns the majority: {count} of the {len(votes)} voted otherwise."


def class_points(
    says: Sequence[float], votes: Sequence[Label], points: Tally, names: Mapping[Label, str]
) -> Blocks:
    for label, total in points.items():
        own = [say for say, vote in zip(says, votes) if vote == label]
        yield formulas.points(names[label], own, sum(own))
        yield from difference(sum(own), total)
    leaders = tied_labels(Leaf(points, heaviest(points)))
    how = "is the first of those tied for" if len(leaders) > 1 else "has"
    yield Text(
        f"Class {names[leaders[0]]} {how} the most points, so it wins.",
        _against_the_majority(votes, leaders[0], len(leaders) > 1),
    )


def signed_vote(
    says: Sequence[float],
    signs: Sequence[int],
    total: float,
    answer: int,
    names: Mapping[Label, str],
    say_word: str = "say",
) -> Blocks:
    expected = sum(map(mul, says, signs))
    expected = 0.0 if abs(expected) <= TOLERANCE else expected
    yield formulas.vote(says, signs, expected, say_word)
    yield from difference(expected, total)
    side = "positive" if total > 0 else "negative" if total < 0 else "0, and a tie goes to -1"
    by_sign = +1 if total > 0 else -1
    words = f"The sum is {side}, so the prediction is {names[by_sign]}."
    if answer == by_sign:
        yield Text(words, _against_the_majority(signs, answer, not total))
    else:
        yield Difference(f"{words} But this run gives {names.get(answer, answer)}.")
