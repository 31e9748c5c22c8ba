"""The board: it is told each step's plain values, and writes them out with their working.

It picks no value of its own. Where one is not what the formula beside it gives, it shows both.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import partial
from itertools import compress
from typing import Any

from adaboost import LARGEST_SAY
from stump import (
    CRITERIA,
    TOLERANCE,
    Impurity,
    Label,
    Stump,
    Tally,
    Weights,
    best_stump,
    gini,
    weighted_error,
)
from worked_examples.kit.check.claims import DETAILED_ROUNDS
from worked_examples.kit.check.conventions import BETA, HALF
from worked_examples.kit.explain import formulas, results, sampling
from worked_examples.kit.explain.choice import (
    MAX_CANDIDATES,
    best_few,
    departure,
    idea_of_a_score,
    mistakes_of_each,
    rescoring,
    score_from_leaves,
    where_thresholds_lie,
    winner,
    with_fractions,
    worked_score,
)
from worked_examples.kit.explain.differences import Difference, agree, difference
from worked_examples.kit.explain.pictures import ballot_plot, history_pictures, round_pictures
from worked_examples.kit.explain.sheet import answer_sheet, summary
from worked_examples.kit.notation import (
    cell,
    datum,
    exact,
    exact_share,
    fine,
    listed,
    plural,
    rows_named,
    short,
    term,
    value,
)
from worked_examples.kit.problem import Problem
from worked_examples.kit.run import Run
from worked_examples.kit.show.blocks import (
    Block,
    Calculation,
    Grid,
    Heading,
    Text,
    Write,
    on_page,
    option,
)


def data_table(problem: Problem, sample: Sequence[int] = ()) -> Grid:
    rows = sample or range(len(problem.y))
    cells = [
        [name, *map(datum, problem.X[row]), problem.spell(problem.y[row])]
        for name, row in zip(problem.names_of(rows), rows)
    ]
    return Grid(["row", *problem.X.columns, problem.target or "label"], cells)


ROUNDING = "Decimals are rounded for printing, so your last digit can differ."


class Board:
    """Round 1 has each idea and formula; a later round has the numbers, unless --full is on."""

    def __init__(self, run: Run, write: Write, say_word: str = "say") -> None:
        self.run, self.problem, self.settings = run, run.problem, run.problem.settings
        self.write = write
        self.say_word = say_word  # what the article at hand calls the say
        self.number = 1
        self.rows: Sequence[int] = range(len(run.problem.y))  # those that the weights belong to
        self.names = self.problem.names_of(self.rows)
        self.every_round_is_new = False  # to a reader who may have skipped the first
        self.has_named_least_error = False
        self.last_choice: tuple[Sequence[Stump], Stump] | None = None

    @property
    def is_detailed(self) -> bool:
        return self.settings.full or self.number == 1 or self.every_round_is_new

    def show(self, blocks: Iterable[Block]) -> None:
        for block in blocks:
            self.write(block)

    def title(self, text: str) -> None:
        self.write(Heading(text, 1))

    def heading(self, text: str) -> None:
        self.write(Heading(text))

    def step(self, text: str) -> None:
        """A heading within a round. A brief round has none."""
        if self.is_detailed:
            self.write(Heading(text, 3))

    def text(self, *pieces: str) -> None:
        self.write(Text(*pieces))

    def table(self, header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        self.write(Grid(header, rows))

    def calculation(self, calculation: Calculation) -> None:
        self.write(calculation if self.is_detailed else calculation._replace(formula=""))

    def compare(self, expected: float, used: float, source: str = "The formula gives") -> None:
        self.show(difference(expected, used, source))

    def compare_rows(self, expected: Weights, used: Weights, source: str = "The formula") -> None:
        """Only the first row that differs is named."""
        for name, own, other in zip(self.names, expected, used):
            if not agree(own, other):
                self.compare(own, other, f"{source} gives row {name} the weight")
                return

    def data(self, sideways: bool = False) -> None:
        self.write(data_table(self.problem)._replace(is_sideways=sideways))

    def round(self, number: int) -> None:
        self.number = number
        self.heading(f"Round {number}")
        if self.problem.lists_its_rows:
            self.write(round_pictures(self.run, number))

    def starting_weights(self, weights: Weights) -> None:
        problem, noun, given = self.problem, self.problem.row_noun, self.settings.weights
        if not given:
            each = Fraction(1, len(problem.y))
            self.write(Calculation("weight", "1/n", "", value(each), "adaboost.initial_weights"))
            self.compare_rows([float(each)] * len(weights), weights)
        else:
            divided = f", and divided by their sum, {sum(given)}" if sum(given) != 1 else ""
            self.text(f"The weights are given{divided}.")
        if given or (len(set(weights)) > 1 and problem.lists_its_rows):
            rows = [[name, cell(weight)] for name, weight in zip(self.names, exact(weights))]
            self.table([noun, "weight"], rows)

    def once(self, *pieces: str) -> None:
        """Words that are needed in round 1 only."""
        if self.number == 1:
            self.text(*pieces)

    def training_set(self) -> tuple[Sequence[int], Weights]:
        """The rows that this round's stump is trained on, and their weights."""
        rows = self.run.rounds[self.number - 1].sample or range(len(self.problem.y))
        return rows, self.run.training_set(self.number)[2]

    def questions(self, candidates: Sequence[Stump]) -> None:
        self.once(where_thresholds_lie(self.problem, candidates))

    def given(self, learner: Any) -> None:
        self.text("The stump is given: ", self.problem.rule(learner), ".")
        self.last_choice = None

    def choice(
        self,
        candidates: Sequence[Stump],
        stump: Stump,
        impurity: Impurity = gini,
        most: int = MAX_CANDIDATES,
    ) -> None:
        """Round 1 lists the `most` best candidates. A later one compares old and new scores."""
        criterion = next((name for name in CRITERIA if CRITERIA[name] is impurity), "gini")
        problem = self.problem.having(criterion=criterion)
        most = MAX_CANDIDATES if self.settings.full else most
        is_plain = not self.run.is_altered and not departure(problem, candidates, stump)
        if criterion == "error":
            shown = most if self.is_detailed else 3
            self.show(mistakes_of_each(problem, *self.training_set(), candidates, stump, shown))
        elif is_plain and self.last_choice and not self.is_detailed and not problem.resamples:
            self.text("We score every question again. Here are the last winner and the new one:")
            self.write(rescoring(problem, *self.last_choice, candidates, stump))
            self.calculation(score_from_leaves(criterion, stump, short))
        else:
            if self.number == 1 and stump.question:
                self.show([idea_of_a_score(criterion), *worked_score(problem, stump)])
            self.show(best_few(problem, candidates, stump, most))
        self.show(winner(problem, candidates, stump))
        if is_plain and not self.has_named_least_error:
            self._least_error(candidates, stump)
        self.last_choice = candidates, stump

    def _least_error(self, candidates: Sequence[Stump], stump: Stump) -> None:
        least = best_stump(candidates, weighted_error)
        own, lowest = [with_fractions(each).score(weighted_error) for each in (stump, least)]
        if own > lowest + TOLERANCE:
            self.has_named_least_error = True
            where = " on the sample" if self.problem.resamples and self.number > 1 else ""
            advice = [
                " If your paper picks stumps by error, use ",
                option("criterion", "error"),
                ".",
            ]
            self.text(
                f"Its error{where} is {term(own)}, which is not the least: ",
                self.problem.rule(least),
                f" has {term(lowest)}.",
                *(advice if "criterion" in self.settings.offered else []),
            )

    def named(self, flags: Sequence[bool]) -> str:
        if not self.problem.lists_its_rows:
            return plural(sum(flags), "row")
        return rows_named(list(compress(self.names, flags)), self.problem.row_noun)

    def mistakes(self, wrong: Sequence[bool]) -> None:
        self.text(f"It gets {self.named(wrong)} wrong.")

    def error(self, weights: Weights, wrong: Sequence[bool], error: float) -> None:
        self.mistakes(wrong)
        share = sum(compress(weights, wrong)) / sum(weights)
        self.calculation(formulas.error(exact(weights), wrong, exact_share(share, weights)))
        self.compare(share, error)

    def error_and_say(
        self, weights: Weights, wrong: Sequence[bool], error: float, say: float
    ) -> None:
        self.error(weights, wrong, error)
        word, n_classes, rate = self.say_word, self.problem.n_classes, self.settings.learning_rate
        expected = formulas.say_by_formula(error, n_classes, rate)
        error = exact_share(error, weights)
        self.calculation(formulas.say(error, expected, self.settings, n_classes, word))
        if self.settings.convention is BETA and 0 < error < 1:
            self.calculation(formulas.beta(error, 2 * expected, n_classes == 2 and rate == 1))
        if not agree(expected, say):
            scale = self.settings.convention.scale
            self.compare(scale * expected, scale * say)
        elif say < 0:
            self.text(f"That is worse than chance, so its {word} counts against its own vote.")
        elif not say:
            self.text("That is no better than a blind guess, so it has no effect on the vote.")

    def new_weights(
        self,
        weights: Weights,
        wrong: Sequence[bool],
        say: float,
        raw_weights: Weights,
        new_weights: Weights,
        worked: int | None = None,
    ) -> None:
        """Steps 4 and 5, worked for the row `worked`, or else for the first wrong one."""
        convention, marks = self.settings.convention, list(map(bool, wrong))
        expected = [formulas.raw_weight_by_formula(*row, say) for row in zip(weights, marks)]
        if convention is not HALF:
            expected = raw_weights = convention.raw_weights(weights, marks, say)
        total = sum(raw_weights)
        shares = exact([raw / total for raw in raw_weights])
        weights = exact(weights)
        worked = marks.index(any(marks)) if worked is None else worked
        other = [marks.index(not marks[worked])] if len(set(marks)) > 1 else []
        for at in [worked, *other] if self.is_detailed else ():
            if convention.changes(marks[at]):
                name = f"{self._name(at)} ({'wrong' if marks[at] else 'right'})"
                figures = weights[at], marks[at], convention.scale * say, expected[at]
                self.write(formulas.raw_weight(name, *figures, self.say_word))
        if abs(say) > LARGEST_SAY:
            self.write(Difference(f"That {self.say_word} is too large for floating-point numbers."))
        self.compare_rows(expected, raw_weights)
        self.once("These are raw weights. Dividing by their sum, Z, makes them add up to 1 again.")
        if self.is_detailed:
            self.write(formulas.normalizer(raw_weights))
            name = f"new weight of {self._name(worked)}"
            self.write(formulas.new_weight(name, raw_weights[worked], total, shares[worked]))
        self.compare_rows(shares, new_weights, "Dividing by Z")
        if self.problem.lists_its_rows:
            self._weight_table(weights, marks, raw_weights, exact(new_weights))
        if not self.is_detailed:
            self.calculation(formulas.normalizer(raw_weights))

    def _name(self, at: int) -> str:
        return f"{self.problem.row_noun} {self.names[at]}"

    def _weight_table(
        self, weights: Weights, wrong: Sequence[bool], raw_weights: Weights, new_weights: Weights
    ) -> None:
        """Rows with the same figures share a line, unless --full is on."""
        lines: dict[tuple[object, ...], list[str]] = {}
        for at, name in enumerate(self.names):
            figures = cell(weights[at]), fine(raw_weights[at], 5), cell(new_weights[at])
            line = "wrong" if wrong[at] else "right", *figures
            lines.setdefault((at if self.settings.full else 0, *line), []).append(name)
        rows = [[", ".join(names), *map(str, line[1:])] for line, names in lines.items()]
        self.table([f"{self.problem.row_noun}s", "", "weight", "raw weight", "new weight"], rows)

    def sample(self, weights: Weights, draws: Sequence[float], picks: Sequence[int]) -> None:
        """Step 6, and what becomes of the rows that it picks."""
        self.show(sampling.ranges(self.names, weights, draws, picks, self.is_detailed))
        sample, n = [self.rows[pick] for pick in picks], len(picks)
        words = f"The sample: {self.problem.named(sample)}."
        if not self.problem.resamples:
            self.text(words)
        elif not self.problem.resets:
            self.text(
                f"{words} The next stump is trained on it, at 1/{n} a row. Its error is then"
                " measured on all the rows, with their new weights."
            )
        else:
            self.text(words, *sampling.as_the_new_data(self.problem, self.rows, sample))
            self.rows, self.names = sample, self.problem.names_of(sample)
            self.write(data_table(self.problem, sample))

    def standing(self) -> None:
        if self.settings.full and self.number <= len(self.run.voters):
            self.show(results.standing(self.run, self.number))

    def summary(self, as_on_a_paper: bool = False) -> None:
        self.write(history_pictures(self.run, self.say_word))
        self.show(answer_sheet(self.run) if as_on_a_paper else summary(self.run, self.say_word))
        if self.settings.full and self.problem.fits_on_paper:
            self.show(results.margins(self.run, self.say_word))

    def new_point(self, point: Sequence[Any], votes: Sequence[Label]) -> None:
        cells = ", ".join(f"{name} = {datum(x)}" for name, x in zip(self.problem.X.columns, point))
        words = f"A new point: {cells}."
        if len(votes) <= DETAILED_ROUNDS:
            voters = "stump votes" if len(votes) == 1 else "stumps vote"
            words += f" The {voters} {listed([self.problem.spell(vote) for vote in votes])}."
        self.text(words)

    def vote(self, says: Sequence[float], votes: Sequence[int], total: float, answer: int) -> None:
        """Step 8 with signs: the votes and the answer are +1 or -1."""
        names = dict(zip((-1, +1), self.problem.class_names.values()))
        self.show(results.signed_vote(says, votes, total, answer, names, self.say_word))
        self.write(on_page(partial(ballot_plot, says, votes, names, self.say_word)))

    def points(
        self, says: Sequence[float], votes: Sequence[Label], points: Tally, is_drawn: bool = True
    ) -> None:
        """Step 8 with the say summed for each class."""
        names = self.problem.class_names
        self.show(results.class_points(says, votes, points, names))
        if is_drawn:
            self.write(on_page(partial(ballot_plot, says, votes, names, self.say_word)))
