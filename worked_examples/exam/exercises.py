"""The quiz's exercises. Each comes from a real run on a fresh table that has no ties in it."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from itertools import compress

from adaboost import cumulative_ranges, pick_rows, weighted_vote
from stump import Stump, Table, all_stumps
from worked_examples.exam import concepts, marking
from worked_examples.exam.diagnosis import Verdict, bound_suspects, score_suspects, vote_suspects
from worked_examples.run.engine import run_problem
from worked_examples.run.given import fixed
from worked_examples.run.notation import listed, rows_named, short, term
from worked_examples.run.problem import Problem
from worked_examples.run.records import Run, Stage

HOW_TO_SPLIT = "Answer in the form COLUMN <= THRESHOLD."


@dataclass(frozen=True)
class Exercise:
    """One thing to answer. What follows `mark` is the material for its prompt and its working."""

    kind: str  # names the working; most topics have a kind of their own
    ask: str
    answer: str
    mark: Callable[[str], Verdict]  # raises ValueError if the reply cannot be read
    table: Mapping[str, Sequence[object]] = field(default_factory=dict)
    picture: str = ""  # "points" or "stump", of the run
    choices: Sequence[str] = ()
    reason: str = ""
    run: Run | None = None
    round: int = 1
    row: int = 0
    stump: Stump | None = None
    draws: Sequence[float] = ()


def _is_clear(stage: Stage, problem: Problem) -> bool:
    stump = stage.record.learner
    assert isinstance(stump, Stump)
    is_short = all(Fraction(weight).denominator < 60 for weight in stage.new_weights)
    return is_short and stump.yes.vote != stump.no.vote and not stage.rivals(problem)


def _fresh_run(rng: random.Random, rounds: int, criterion: str = "gini") -> Run:
    """Small enough for paper: short fractions, and in each round one clear stump that splits."""
    grid = [[a, b] for a in range(1, 5) for b in range(1, 5)]
    while True:
        X = Table(rng.sample(grid, rng.randint(5, 8)), ["a", "b"])
        y = [rng.choice((-1, 1)) for _ in X]
        if len(set(y)) == 2:
            run = run_problem(Problem(X, y, rounds, criterion))
            if not run.stop_reason and all(_is_clear(stage, run.problem) for stage in run.stages):
                return run


def _round_with_uneven_weights(rng: random.Random) -> tuple[Run, Stage]:
    """Round 2 of a fresh run, set as a problem of its own with its stump and weights given."""
    source = _fresh_run(rng, 2)
    X, y, second = source.problem.X, source.problem.y, source.stages[1]
    given = {1: fixed(second.record.learner)}
    run = run_problem(Problem(X, y, 1, weights=second.weights, given=given))
    return run, run.stages[0]


def _data(run: Run) -> dict[str, Sequence[object]]:
    a, b = zip(*run.problem.X)
    return {"a": a, "b": b, "label": [run.problem.spell(label) for label in run.problem.y]}


def _wrong_rows(stage: Stage) -> list[int]:
    return [row + 1 for row in compress(stage.rows, stage.record.wrong)]


def _about_round(
    run: Run, kind: str, ask: str, number: int = 1, row: int = 0, **shown: object
) -> Exercise:
    """An exercise that `--check` can mark."""
    stage = run.stages[number - 1]
    answer = {
        "stump": str(getattr(stage.record.learner, "question", "")),
        "error": term(stage.error),
        "say": short(stage.say),
        "weight": term(stage.new_weights[row]),
    }[kind]
    mark = partial(marking.by_check, run, number, kind, str(row + 1) if kind == "weight" else "")
    return Exercise(kind, ask, answer, mark, run=run, round=number, row=row, **shown)  # type: ignore[arg-type]


def gini_of_a_split(rng: random.Random) -> Iterator[Exercise]:
    run = _fresh_run(rng, 1)
    stumps = all_stumps(*run.stages[0].training_set(run.problem))
    stump = rng.choice([each for each in stumps if each.yes.vote != each.no.vote])
    ask = f"All rows weigh the same. What is the Gini score of the split {stump.question}?"
    mark = partial(marking.by_value, stump.score(), score_suspects(stump, "gini"))
    yield Exercise("gini", ask, term(stump.score()), mark, _data(run), run=run, stump=stump)


def lowest_split(rng: random.Random) -> Iterator[Exercise]:
    run = _fresh_run(rng, 1)
    ask = f"All rows weigh the same. Which split has the lowest Gini score? {HOW_TO_SPLIT}"
    yield _about_round(run, "stump", ask, table=_data(run))


def error_of_a_stump(rng: random.Random) -> Iterator[Exercise]:
    run, stage = _round_with_uneven_weights(rng)
    ask = f"What is the total error of the stump {run.problem.rule(stage.record.learner)}?"
    yield _about_round(run, "error", ask, table=_data(run) | {"weight": stage.weights})


def say_from_error(rng: random.Random) -> Iterator[Exercise]:
    n = rng.randint(5, 20)
    k = rng.choice([k for k in range(1, n * 3 // 4) if 2 * k != n])
    X, y = Table([[0]] * n, ["x"]), [-1] * k + [1] * (n - k)
    run = run_problem(Problem(X, y, 1, given={1: fixed(lambda rows: [1] * len(rows))}))
    error = run.stages[0].error
    ask = f"A stump's total error is {error}. What is its amount of say (with the factor 1/2)?"
    yield _about_round(run, "say", ask)


def new_weight_of_a_row(rng: random.Random) -> Iterator[Exercise]:
    run, stage = _round_with_uneven_weights(rng)
    row, missed = rng.randrange(len(stage.weights)), rows_named([*map(str, _wrong_rows(stage))])
    ask = f"A stump gets {missed} wrong. What is row {row + 1}'s new weight, after normalizing?"
    yield _about_round(run, "weight", ask, row=row, table={"weight": stage.weights})


def rows_from_draws(rng: random.Random) -> Iterator[Exercise]:
    run = _fresh_run(rng, 1)
    weights = run.stages[0].new_weights
    ranges = cumulative_ranges(weights)
    clear = [k / 100 for k in range(1, 100) if all(abs(k / 100 - end) > 0.006 for _, end in ranges)]
    draws = rng.sample(clear, 3)
    rows = [row + 1 for row in pick_rows(ranges, draws)]
    drawn = listed([*map(str, draws)])
    ask = f"The ranges run in row order. Which rows do the draws {drawn} pick, in that order?"
    mark = partial(marking.by_picks, weights, draws)
    yield Exercise(
        "draws", ask, ", ".join(map(str, rows)), mark, {"weight": weights}, run=run, draws=draws
    )


def final_vote(rng: random.Random) -> Iterator[Exercise]:
    says: list[float] = []
    votes: list[int] = []
    while len(set(votes)) < 2 or not weighted_vote(says, votes):
        says = [rng.randint(1, 30) / 20 for _ in range(rng.randint(3, 5))]
        votes = [rng.choice((-1, 1)) for _ in says]
    total = weighted_vote(says, votes)
    mark = partial(marking.by_value, total, vote_suspects(says, votes))
    ask = "Each row of the table is a stump. What is the signed weighted sum of their votes?"
    yield Exercise(
        "vote", ask, short(total), mark, {"say": says, "vote": [f"{v:+}" for v in votes]}
    )


def error_bound(rng: random.Random) -> Iterator[Exercise]:
    run = _fresh_run(rng, 2)
    errors, right = [each.error for each in run.outcomes], run.outcomes[-1].bound
    ask = (
        f"Two rounds have the errors {listed([*map(term, errors)])}. What is the bound on the"
        " training error, the product of the normalizers Z?"
    )
    suspects = bound_suspects(errors, run.normalizers)
    yield Exercise("bound", ask, short(right), partial(marking.by_value, right, suspects), run=run)


def _which_rows(run: Run, ask: str, **shown: object) -> Exercise:
    rows = _wrong_rows(run.stages[0])
    mark = partial(marking.by_wrong_rows, rows, len(run.problem.y))
    return Exercise("rows", ask, ", ".join(map(str, rows)), mark, run=run, **shown)  # type: ignore[arg-type]


def working_back(rng: random.Random) -> Iterator[Exercise]:
    run, stage = _round_with_uneven_weights(rng)
    ask = "A stump that beat chance changed the weights like this. Which rows did it get wrong?"
    yield _which_rows(run, ask, table={"before": stage.weights, "after": stage.new_weights})


def line_on_a_plot(rng: random.Random) -> Iterator[Exercise]:
    ask = f"All points weigh the same. Which line gives the least error? {HOW_TO_SPLIT}"
    yield _about_round(_fresh_run(rng, 1, "error"), "stump", ask, picture="points")


def heaviest_on_a_plot(rng: random.Random) -> Iterator[Exercise]:
    ask = "All points weighed the same, and this stump was chosen. Which points are heaviest now?"
    yield _which_rows(_fresh_run(rng, 1, "error"), ask, picture="stump")


def full_trace(rng: random.Random) -> Iterator[Exercise]:
    run = _fresh_run(rng, rng.choice((2, 3)), "error")
    for stage in run.stages:
        number = stage.number
        if number == 1:
            ask = (
                f"Run {len(run.stages)} rounds from equal weights, each with the stump of least"
                f" weighted error. Which split does round 1 take? {HOW_TO_SPLIT}"
            )
            yield _about_round(run, "stump", ask, table=_data(run))
        else:
            yield _about_round(run, "stump", f"Which split does round {number} take?", number)
        yield _about_round(run, "error", f"What is round {number}'s total error?", number)
        yield _about_round(run, "say", f"What is round {number}'s say (with the 1/2)?", number)
        if number < len(run.stages):
            row = rng.choice(stage.rows)
            yield _about_round(
                run, "weight", f"What does row {row + 1} weigh after it?", number, row
            )


def concept_exercise(concept: concepts.Concept, rng: random.Random) -> Exercise:
    if isinstance(concept.answer, bool):
        answer = str(concept.answer).lower()
        mark = partial(marking.by_truth, concept.answer)
        return Exercise(
            "concept", f"True or false? {concept.ask}", answer, mark, reason=concept.reason
        )
    choices = [concept.answer, *concept.decoys]
    rng.shuffle(choices)
    answer = "abcd"[choices.index(concept.answer)]
    mark = partial(marking.by_letter, answer, choices)
    return Exercise("concept", concept.ask, answer, mark, choices=choices, reason=concept.reason)


CALCULATIONS: dict[str, Callable[[random.Random], Iterator[Exercise]]] = {
    "gini": gini_of_a_split,
    "stump": lowest_split,
    "error": error_of_a_stump,
    "say": say_from_error,
    "weights": new_weight_of_a_row,
    "draws": rows_from_draws,
    "vote": final_vote,
    "bound": error_bound,
    "backwards": working_back,
    "line": line_on_a_plot,
    "heaviest": heaviest_on_a_plot,
    "trace": full_trace,
}
TOPICS = [*CALCULATIONS, "concepts"]


def exercises(seed: int, topics: Sequence[str]) -> Iterator[tuple[str, list[Exercise]]]:
    """Each topic with its parts. Every topic, and every concept, comes up before any repeats."""
    rng = random.Random(seed)
    deck: list[concepts.Concept] = []
    while True:
        for topic in rng.sample(topics, len(topics)):
            if topic == "concepts":
                deck = deck or rng.sample(list(concepts.CONCEPTS.values()), len(concepts.CONCEPTS))
                yield topic, [concept_exercise(deck.pop(), rng)]
            else:
                yield topic, list(CALCULATIONS[topic](rng))
