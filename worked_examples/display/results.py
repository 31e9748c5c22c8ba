"""The end of a run, as blocks: the summary, the margins, and the vote on a new point."""

from collections.abc import Mapping, Sequence
from functools import partial
from heapq import nlargest
from typing import Any

from adaboost import AT_CHANCE, PERFECT, say_per_class, sign, weighted_vote
from stump import TOLERANCE, Label, heaviest, questions_about
from worked_examples.display import formulas
from worked_examples.display.blocks import Blocks, Calculation, Grid, Text, on_page
from worked_examples.display.pictures import ballot_plot
from worked_examples.display.steps import Steps
from worked_examples.run.notation import (
    cell,
    datum,
    decimal,
    listed,
    percent,
    plural,
    short,
    signed,
)
from worked_examples.run.pool import PoolProblem
from worked_examples.run.problem import DETAILED_ROUNDS, signs_of
from worked_examples.run.records import Run

FULL_CONVENTION = Text(
    "These says have no 1/2, as in scikit-learn and The Elements of Statistical Learning, and only"
    " the wrong rows are multiplied. A wrong row gains on a right one by the same factor as with"
    " the 1/2, so the normalized weights are the same. Every weighted sum doubles and keeps its"
    " sign, so the predictions are the same too."
)


def summary(steps: Steps) -> Blocks:
    run, problem, outcomes = steps.run, steps.problem, steps.run.outcomes
    columns = {
        "round": [str(each.number) for each in outcomes],
        problem.learner_noun: [problem.rule(each.learner) for each in outcomes],
        "its error": [cell(each.error) for each in outcomes],
        steps.say: [decimal(each.say) for each in outcomes],
    }
    if steps.full and not problem.is_full:
        columns["Z"] = [cell(each.normalizer) for each in outcomes]
    if steps.full and outcomes[0].bound is not None:
        columns["bound"] = [cell(each.bound) for each in outcomes]
    columns["vote's error"] = [cell(each.training_error) for each in outcomes]
    if problem.test:
        columns["test error"] = [cell(each.test_error) for each in outcomes]
    if problem.resets:
        columns["rows left"] = [str(each.distinct_rows) for each in outcomes]
    noun = problem.learner_noun
    share = "starting weight" if problem.weights else f"share of {problem.row_noun}s"
    yield Text(
        f"The vote's error is the {share} that the {noun}s so far, voting together, get wrong."
    )
    yield Grid(list(columns), list(zip(*columns.values())))
    if problem.is_full:
        yield FULL_CONVENTION
    if run.stop_reason:
        yield Text(f"Training stopped: {run.stop_reason}.")
    question = getattr(run.learners[0], "question", None)
    if run.stop_reason == PERFECT and question and len(outcomes) == 1 and not problem.fits_on_paper:
        yield Text(f"If {question.name} just gives the answer away, leave it out with --ignore.")


def nothing_learned(run: Run) -> str:
    problem = run.problem
    if problem.given and run.stop_reason in ("", AT_CHANCE):
        return f"Nothing is learned: no {problem.learner_noun} here does better than chance."
    words = f"Nothing can be learned: in round 1, {run.stop_reason}."
    if run.stop_reason != AT_CHANCE or isinstance(problem, PoolProblem):
        return words
    if not any(questions_about(problem.X, column) for column in range(len(problem.X[0]))):
        return f"{words} No column offers a question: each would need two different values."
    return (
        f"{words} Every leaf of every stump holds the classes in equal weight, as in XOR, where no"
        " column says anything alone. Trees of depth 2, or a column that combines two others, can"
        " get further."
    )


def accuracies(run: Run) -> Text:
    problem, last = run.problem, run.outcomes[-1]
    n, right = len(problem.y), len(problem.y) - last.mistakes
    task = f" in predicting {problem.target}" if problem.target else ""
    words = f"Training accuracy{task}: {percent(right / n)} ({right:,} of {plural(n, 'row')})."
    if problem.test and last.test_error is not None:
        tested = plural(len(problem.test[1]), "row")
        words += f" Test accuracy: {percent(1 - last.test_error)} on {tested}."
    if problem.fits_on_paper and any(run.margin(row) == 0 for row in range(n)):
        words += f" {problem.tie_rule}"
    return Text(words)


def margins(run: Run) -> Blocks:
    problem, rows = run.problem, range(len(run.problem.y))
    has_two = len(problem.classes) == 2
    formula = "label * weighted sum" if has_two else "(say for the label - most say for another)"
    yield Text(
        "The margin says how safely the vote is right, from -1 (surely wrong) to 1 (surely right):"
        f" margin = {formula} / all the say, which is {short(sum(map(abs, run.says)))}."
    )
    ballots = [run.votes(problem.X[row]) for row in rows]
    columns = {
        problem.row_noun: [problem.name(row) for row in rows],
        "label": [problem.spell(label) for label in problem.y],
    }
    if len(run.says) <= 10:
        columns["votes"] = [" ".join(map(problem.spell, votes)) for votes in ballots]
    if has_two:
        sums = [weighted_vote(run.says, signs_of(votes, problem.classes)) for votes in ballots]
        columns["weighted sum"] = [signed(total) for total in sums]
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
    rows = []
    for row in nlargest(10, range(len(problem.y)), key=lambda row: run.final_weights[row]):
        figures = [decimal(run.final_weights[row]), signed(run.margin(row))]
        cells = [datum(content) for content in problem.X[row][: len(names)]]
        rows.append([problem.name(row), problem.spell(problem.y[row]), *figures, *cells])
    yield Grid(["row", "label", "weight", "margin", *names], rows)


def _abridged(calculation: Calculation, n_terms: int) -> Calculation:
    return calculation if n_terms <= DETAILED_ROUNDS else calculation._replace(working="")


def class_points(
    says: Sequence[float], votes: Sequence[Label], names: Mapping[Label, str]
) -> Blocks:
    points = say_per_class(says, votes, names)
    for label, total in points.items():
        own = [say for say, vote in zip(says, votes) if vote == label]
        yield _abridged(formulas.points(names[label], own, total), len(own))
    winner = heaviest(points)
    is_tied = sum(total >= points[winner] - TOLERANCE for total in points.values()) > 1
    how = "is the first of those tied for the most points" if is_tied else "has the most points"
    yield Text(f"Class {names[winner]} {how}, so it wins.")


def signed_vote(
    says: Sequence[float], votes: Sequence[Label], names: Mapping[Label, str], say_word: str = "say"
) -> Blocks:
    minus, plus = names
    signs = signs_of(votes, names)
    yield _abridged(formulas.vote(says, signs, say_word), len(says))
    total = weighted_vote(says, signs)
    winner = names[plus if sign(total) > 0 else minus]
    if total == 0:
        yield Text(f"The sum is 0, and a tie goes to -1, so the prediction is {winner}.")
    else:
        side = "positive" if total > 0 else "negative"
        yield Text(f"The sum is {side}, so the prediction is {winner}.")


def new_point(steps: Steps, point: Sequence[Any], by_class: bool = False) -> Blocks:
    run, problem = steps.run, steps.problem
    votes, names = run.votes(point), {label: problem.spell(label) for label in problem.classes}
    cells = ", ".join(f"{name} = {datum(x)}" for name, x in zip(problem.X.columns, point))
    words = f"A new point: {cells}."
    if len(votes) <= DETAILED_ROUNDS:
        voters = "stump votes" if len(votes) == 1 else "stumps vote"
        words += f" The {voters} {listed([names[vote] for vote in votes])}."
    yield Text(words)
    if by_class or len(names) > 2:
        yield from class_points(run.says, votes, names)
    else:
        yield from signed_vote(run.says, votes, names, steps.say)
    yield on_page(partial(ballot_plot, run.says, votes, names))
