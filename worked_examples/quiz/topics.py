"""The quiz's exercises. Each comes from a real run on a fresh table that has no ties in it."""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import compress
from typing import NamedTuple

from adaboost import Round, cumulative_ranges, pick_rows, sign, weighted_vote
from stump import CRITERIA, Stump, Table, all_stumps
from worked_examples.kit.check.claims import Claim
from worked_examples.kit.check.diagnosis import Verdict
from worked_examples.kit.check.suspects import vote_suspects
from worked_examples.kit.explain import formulas, sampling
from worked_examples.kit.explain.board import Board, data_table
from worked_examples.kit.explain.choice import with_fractions, worked_score
from worked_examples.kit.explain.pictures import rows_plot
from worked_examples.kit.given import dictated, fixed
from worked_examples.kit.notation import Number, exact, exact_share, listed, short, sum_of, term
from worked_examples.kit.problem import Problem, question_words
from worked_examples.kit.run import Run, play, questions_of
from worked_examples.kit.settings import Settings
from worked_examples.kit.show.blocks import (
    Axis,
    Block,
    Calculation,
    Grid,
    Text,
    phrase,
    pictures,
    with_maths,
)
from worked_examples.kit.show.charts import with_regions
from worked_examples.quiz import marking
from worked_examples.quiz.concepts import CONCEPTS, Concept

HOW_TO_SPLIT = (
    "Answer in the form `COLUMN <= THRESHOLD`. Thresholds lie midway between neighbouring values,"
    " and any other that splits the rows in the same way counts too."
)


class Exercise(NamedTuple):
    """One thing to answer."""

    ask: str
    answer: str
    mark: Callable[[str], Verdict]  # raises ValueError if the reply cannot be read
    working: Sequence[Block]
    shown: Sequence[Block] = ()  # a table or a picture, before the question
    choices: Sequence[str] = ()


def _is_clear(run: Run, number: int) -> bool:
    record = run.rounds[number - 1]
    assert isinstance(record.learner, Stump)
    is_short = all(Fraction(weight).denominator < 60 for weight in exact(record.new_weights))
    return is_short and record.learner.yes.vote != record.learner.no.vote and not run.rivals(number)


def fresh_run(rng: random.Random, rounds: int, criterion: str = "gini") -> Run:
    """Small enough for paper: short fractions, and in each round one clear stump that splits."""
    grid = [[a, b] for a in range(1, 5) for b in range(1, 5)]
    while True:
        X = Table(rng.sample(grid, rng.randint(5, 8)), ["a", "b"])
        y = [rng.choice((-1, 1)) for _ in X]
        if len(set(y)) == 2:
            run = play(Problem(X, y, Settings(rounds, criterion, full=True)))
            if not run.stop_reason and all(_is_clear(run, at + 1) for at in range(rounds)):
                return run


def _round_with_uneven_weights(rng: random.Random) -> Run:
    """Round 2 of a fresh run, set as a problem of its own with its stump and weights given."""
    source = fresh_run(rng, 2)
    second = source.rounds[1]
    problem = source.problem.having(rounds=1, weights=exact(second.weights))
    return play(replace(problem, given={1: fixed(second.learner)}))


def _table(run: Run | None = None, **columns: Sequence[Number]) -> list[Block]:
    """The run's data, if there is one, and then these columns."""
    header, rows, *_ = data_table(run.problem) if run else Grid(["row"], [])
    more = [[term(figure) for figure in figures] for figures in zip(*columns.values())]
    rows = rows or [[str(at + 1)] for at in range(len(more))]
    if more:
        rows = [[*cells, *figures] for cells, figures in zip(rows, more)]
    return [Grid([*header, *columns], rows)]


def _plot(run: Run, with_stump: bool) -> list[Block]:
    axes = [Axis(name, 0, 5, [(at, str(at)) for at in range(6)]) for name in "ab"]
    problem, stump = replace(run.problem, axes=axes), run.learners[0]
    plot = rows_plot(problem, "The points, each with its number")
    assert plot
    if with_stump:
        plot = with_regions(plot, stump, questions_of([stump]), problem.classes)
    return [pictures(plot)._replace(is_numbered=True)]


def _board(run: Run, number: int) -> tuple[Board, Round, list[Block]]:
    """A board for one round, that round, and the list that the board writes to."""
    working: list[Block] = []
    board = Board(run, working.append)
    board.number = number
    return board, run.rounds[number - 1], working


def _stump(run: Run, number: int, ask: str, shown: Sequence[Block] = ()) -> Exercise:
    stump = run.rounds[number - 1].learner
    assert isinstance(stump, Stump)
    candidates = all_stumps(*run.training_set(number))
    board, _, working = _board(run, number)
    board.choice(candidates, stump, CRITERIA[run.problem.settings.criterion])
    return Exercise(
        ask, str(stump.question), partial(marking.by_stump, run, number), working, shown
    )


def _error(run: Run, number: int, ask: str, shown: Sequence[Block] = ()) -> Exercise:
    board, record, working = _board(run, number)
    board.error(record.weights, record.wrong, record.error)
    mark = partial(marking.by_check, run, Claim(number, "error", "", ""))
    return Exercise(ask, term(exact_share(record.error, record.weights)), mark, working, shown)


def _say(run: Run, number: int, ask: str) -> Exercise:
    record = run.rounds[number - 1]
    working = formulas.say(exact_share(record.error, record.weights), record.say)
    mark = partial(marking.by_check, run, Claim(number, "say", "", ""))
    return Exercise(ask, short(record.say), mark, [working])


def _weight(run: Run, number: int, row: int, ask: str, shown: Sequence[Block] = ()) -> Exercise:
    board, record, working = _board(run, number)
    weights, wrong = record.weights, record.wrong
    board.error_and_say(weights, wrong, record.error, record.say)
    board.new_weights(weights, wrong, record.say, record.raw_weights, record.new_weights, row)
    mark = partial(marking.by_new_weight, run, number, row)
    return Exercise(ask, term(exact(record.new_weights)[row]), mark, working, shown)


def _wrong_rows(run: Run, ask: str, shown: Sequence[Block]) -> Exercise:
    [record] = run.rounds
    rows = list(compress(run.rows(1), record.wrong))
    risen = list(compress(exact(record.new_weights), record.wrong))
    working: list[Block] = [
        Text(f"Only a wrong row gains weight. The stump gets {run.problem.named(rows)} wrong."),
        Calculation("the wrong rows' new weight", "", sum_of(risen), term(sum(risen))),
    ]
    numbers = [row + 1 for row in rows]
    mark = partial(marking.by_wrong_rows, numbers, len(record.wrong))
    return Exercise(ask, ", ".join(map(str, numbers)), mark, working, shown)


def gini_of_a_split(rng: random.Random) -> Iterator[Exercise]:
    run = fresh_run(rng, 1)
    stumps = all_stumps(*run.training_set(1))
    stump = with_fractions(rng.choice([each for each in stumps if each.yes.vote != each.no.vote]))
    words = "All rows weigh the same. What is the Gini score of the split "
    ask = phrase(words, question_words(stump.question), "?")
    mark = partial(marking.by_check, run, Claim(1, "gini", str(stump.question), ""))
    yield Exercise(ask, term(stump.score()), mark, [*worked_score(run.problem, stump)], _table(run))


def lowest_split(rng: random.Random) -> Iterator[Exercise]:
    run = fresh_run(rng, 1)
    ask = f"All rows weigh the same. Which split has the lowest Gini score? {HOW_TO_SPLIT}"
    yield _stump(run, 1, with_maths(ask), _table(run))


def error_of_a_stump(rng: random.Random) -> Iterator[Exercise]:
    run = _round_with_uneven_weights(rng)
    ask = phrase("What is the total error of the stump ", run.problem.rule(run.learners[0]), "?")
    yield _error(run, 1, ask, _table(run, weight=run.problem.settings.weights))


def say_from_error(rng: random.Random) -> Iterator[Exercise]:
    n = rng.randint(5, 20)
    k = rng.choice([k for k in range(1, n * 3 // 4) if 2 * k != n])
    X, y = Table([[0]] * n, ["x"]), [-1] * k + [1] * (n - k)
    run = play(Problem(X, y, Settings(rounds=1), given={1: dictated(None, +1)}))
    ask = (
        f"A stump's total error is `{Fraction(k, n)}`. What is its amount of say (with the `1/2`)?"
    )
    yield _say(run, 1, with_maths(ask))


def new_weight_of_a_row(rng: random.Random) -> Iterator[Exercise]:
    run = _round_with_uneven_weights(rng)
    weights, missed = run.problem.settings.weights, compress(run.rows(1), run.rounds[0].wrong)
    row = rng.randrange(len(weights))
    ask = (
        f"A stump gets {run.problem.named(missed)} wrong. What is row {row + 1}'s new weight, after"
        " normalizing?"
    )
    yield _weight(run, 1, row, ask, _table(weight=weights))


def rows_from_draws(rng: random.Random) -> Iterator[Exercise]:
    weights = fresh_run(rng, 1).rounds[0].new_weights
    ranges = cumulative_ranges(weights)
    clear = [k / 100 for k in range(1, 100) if all(abs(k / 100 - end) > 0.006 for _, end in ranges)]
    draws = rng.sample(clear, 3)
    picks = pick_rows(ranges, draws)
    working = list(
        sampling.ranges([str(row + 1) for row in range(len(weights))], weights, draws, picks)
    )
    drawn, answer = listed([*map(str, draws)]), ", ".join(str(row + 1) for row in picks)
    ask = f"The ranges run in row order. Which rows do the draws {drawn} pick, in that order?"
    mark = partial(marking.by_picks, weights, draws)
    yield Exercise(ask, answer, mark, working, _table(weight=exact(weights)))


def final_vote(rng: random.Random) -> Iterator[Exercise]:
    says: list[float] = []
    votes: list[int] = []
    while len(set(votes)) < 2 or not weighted_vote(says, votes):
        says = [rng.randint(1, 30) / 20 for _ in range(rng.randint(3, 5))]
        votes = [rng.choice((-1, 1)) for _ in says]
    total = weighted_vote(says, votes)
    ask = "What is the signed weighted sum of these stumps' votes?"
    rows = [[str(at), str(say), f"{vote:+}"] for at, (say, vote) in enumerate(zip(says, votes), 1)]
    working: list[Block] = [
        formulas.vote(says, votes, total),
        Text(f"So the class is {sign(total):+}."),
    ]
    mark = partial(marking.by_value, total, vote_suspects(says, votes))
    yield Exercise(ask, short(total), mark, working, [Grid(["stump", "say", "vote"], rows)])


def error_bound(rng: random.Random) -> Iterator[Exercise]:
    run = fresh_run(rng, 2)
    errors = [exact_share(record.error, record.weights) for record in run.rounds]
    ask = with_maths(
        f"Two rounds have the errors `{errors[0]}` and `{errors[1]}`. What is the bound on the"
        " training error, the product of the normalizers Z?"
    )
    bound = math.prod(run.normalizers)
    working = [*map(formulas.normalizer_from_error, errors, run.normalizers)]
    working.append(formulas.bound(run.normalizers, bound))
    yield Exercise(
        ask, short(bound), partial(marking.by_check, run, Claim(2, "bound", "", "")), working
    )


def working_back(rng: random.Random) -> Iterator[Exercise]:
    run = _round_with_uneven_weights(rng)
    ask = "A stump that beat chance changed the weights like this. Which rows did it get wrong?"
    [record] = run.rounds
    yield _wrong_rows(
        run, ask, _table(before=exact(record.weights), after=exact(record.new_weights))
    )


def line_on_a_plot(rng: random.Random) -> Iterator[Exercise]:
    run = fresh_run(rng, 1, "error")
    ask = f"All points weigh the same. Which line gives the least error? {HOW_TO_SPLIT}"
    yield _stump(run, 1, with_maths(ask), _plot(run, with_stump=False))


def heaviest_on_a_plot(rng: random.Random) -> Iterator[Exercise]:
    run = fresh_run(rng, 1, "error")
    words = "All points weighed the same, and the line is the stump "
    ask = phrase(words, run.problem.rule(run.learners[0]), ". Which points are heaviest now?")
    yield _wrong_rows(run, ask, _plot(run, with_stump=True))


def full_trace(rng: random.Random) -> Iterator[Exercise]:
    n_rounds = rng.choice((2, 3))
    run = fresh_run(rng, n_rounds, "error")
    ask = (
        f"Run {n_rounds} rounds from equal weights, each with the stump of least weighted error."
        f" Which split does round 1 take? {HOW_TO_SPLIT}"
    )
    yield _stump(run, 1, with_maths(ask), _table(run))
    for number in range(1, n_rounds + 1):
        if number > 1:
            yield _stump(run, number, f"Which split does round {number} take?")
        yield _error(run, number, f"What is round {number}'s total error?")
        yield _say(run, number, with_maths(f"What is round {number}'s say (with the `1/2`)?"))
        if number < n_rounds:
            row = rng.choice(run.rows(number))
            yield _weight(
                run,
                number,
                row,
                f"What does row {row + 1} weigh after round {number}, after normalizing?",
            )


def concept_exercise(concept: Concept, rng: random.Random) -> Exercise:
    reason = [Text(with_maths(concept.reason))]
    if isinstance(concept.answer, bool):
        ask, answer = with_maths(f"True or false? {concept.ask}"), str(concept.answer).lower()
        return Exercise(ask, answer, partial(marking.by_truth, concept.answer), reason)
    choices = [concept.answer, *concept.decoys]
    rng.shuffle(choices)
    answer = "abcd"[choices.index(concept.answer)]
    choices = [with_maths(choice) for choice in choices]
    mark = partial(marking.by_letter, answer, choices)
    return Exercise(with_maths(concept.ask), answer, mark, reason, choices=choices)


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
    """Each topic with its parts. No calculation or concept repeats before all have come up."""
    rng = random.Random(seed)
    deck: list[Concept] = []
    if len(set(topics)) > 4 and "concepts" in topics:  # about one question in four
        topics = [*topics, *["concepts"] * (len(topics) // 4)]
    while True:
        for topic in rng.sample(topics, len(topics)):
            if topic == "concepts":
                deck = deck or rng.sample(list(CONCEPTS.values()), len(CONCEPTS))
                yield topic, [concept_exercise(deck.pop(), rng)]
            else:
                yield topic, list(CALCULATIONS[topic](rng))
