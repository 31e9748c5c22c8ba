"""The board: it is told each step's plain values, and writes them out with their working."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import compress
from typing import Any

from adaboost import cumulative_ranges
from stump import TOLERANCE, Label, Stump, Tally, Weights, best_stump, weighted_error
from worked_examples.kit.check.claims import DETAILED_ROUNDS
from worked_examples.kit.check.conventions import BETA, HALF
from worked_examples.kit.explain import formulas, results
from worked_examples.kit.explain.choice import (
    MAX_CANDIDATES,
    best_few,
    idea_of_a_score,
    mistakes_of_each,
    rescoring,
    score_from_leaves,
    winner,
    with_fractions,
    worked_score,
)
from worked_examples.kit.explain.pictures import (
    history_pictures,
    ranges_plot,
    round_pictures,
    stump_plot,
    vote_plot,
)
from worked_examples.kit.explain.reasons import reasons
from worked_examples.kit.explain.sheet import answer_sheet, ballot, summary
from worked_examples.kit.notation import (
    cell,
    datum,
    decimal,
    exact,
    exact_share,
    fine,
    listed,
    plural,
    short,
    term,
    value,
)
from worked_examples.kit.problem import Problem
from worked_examples.kit.run import Run, questions_of
from worked_examples.kit.show.blocks import (
    Block,
    Calculation,
    Grid,
    Heading,
    Text,
    Write,
    on_page,
    option,
    pictures,
)


def data_table(problem: Problem) -> Grid:
    rows = [
        [problem.name(row), *map(datum, cells), problem.spell(label)]
        for row, (cells, label) in enumerate(zip(problem.X, problem.y))
    ]
    return Grid(["row", *problem.X.columns, problem.target or "label"], rows)


ROUNDING = "Decimals are rounded for printing, so your last digit can differ."


class Board:
    """Round 1 has each idea and formula; a later round has the numbers, unless --full is on."""

    def __init__(self, run: Run, write: Write, say_word: str = "say") -> None:
        self.run, self.problem, self.settings = run, run.problem, run.problem.settings
        self.write = write
        self.say_word = say_word  # what the article at hand calls the say
        self.number = 1
        self.rows: Sequence[int] = range(len(run.problem.y))  # those that the weights belong to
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

    def data(self, sideways: bool = False) -> None:
        table = data_table(self.problem)
        header, *rows = zip(table.header, *table.rows)
        self.write(Grid(header, rows) if sideways else table)

    def round(self, number: int) -> None:
        self.number = number
        self.heading(f"Round {number}")
        self.write(round_pictures(self.run, number))

    def starting_weights(self, weights: Weights) -> None:
        problem, noun, given = self.problem, self.problem.row_noun, self.settings.weights
        if not given:
            weight = value(exact(weights)[0])
            self.write(Calculation("weight", "1/n", "", weight, "adaboost.initial_weights"))
            return
        divided = f", and divided by their sum, {sum(given)}" if sum(given) != 1 else ""
        self.text(f"The weights are given{divided}.")
        rows = [[problem.name(row), cell(weight)] for row, weight in enumerate(exact(weights))]
        self.table([noun, "weight"], rows)

    def once(self, *pieces: str) -> None:
        """Words that are needed in round 1 only."""
        if self.number == 1:
            self.text(*pieces)

    def choice(self, candidates: Sequence[Stump], stump: Stump, most: int = MAX_CANDIDATES) -> None:
        """Round 1 lists the `most` best candidates. A later one compares old and new scores."""
        problem, criterion = self.problem, self.settings.criterion
        most = MAX_CANDIDATES if self.settings.full else most
        if criterion == "error":
            shown = most if self.is_detailed else 3
            self.show(mistakes_of_each(self.run, self.number, candidates, stump, shown))
        elif self.is_detailed or problem.resamples or not self.last_choice:
            if self.number == 1 and stump.question:
                self.show([idea_of_a_score(criterion), *worked_score(problem, stump)])
            self.show(best_few(problem, candidates, stump, most))
        else:
            self.text(
                "Every question is tallied again with the new weights, and its leaves vote afresh."
                " Here are the last winner and the new one:"
            )
            self.write(rescoring(problem, *self.last_choice, candidates, stump))
            self.calculation(score_from_leaves(criterion, stump, short))
        self.show(winner(problem, candidates, stump))
        least = best_stump(candidates, weighted_error)
        errors = [with_fractions(each).score(weighted_error) for each in (stump, least)]
        if errors[0] > errors[1] + TOLERANCE and not self.has_named_least_error:
            self.has_named_least_error = True
            self.text(
                f"Its error is {term(errors[0])}, which is not the least: ",
                problem.rule(least),
                f" has {term(errors[1])}. If your paper picks stumps by error, use ",
                option("criterion", "error"),
                ".",
            )
        self.last_choice = candidates, stump

    def error(self, weights: Weights, wrong: Sequence[bool], error: float) -> None:
        missed = list(compress(self.rows, wrong))
        is_few = self.problem.lists_its_rows
        self.text(
            f"It gets {self.problem.named(missed) if is_few else plural(len(missed), 'row')} wrong."
        )
        self.calculation(formulas.error(exact(weights), wrong, exact_share(error, weights)))

    def error_and_say(
        self, weights: Weights, wrong: Sequence[bool], error: float, say: float
    ) -> None:
        self.error(weights, wrong, error)
        problem, word = self.problem, self.say_word
        if not say and error in (0, 1):  # the formula's say was refused: the stop says why
            return
        error = exact_share(error, weights)
        self.calculation(formulas.say(error, say, self.settings, problem.n_classes, word))
        if self.settings.convention is BETA and 0 < error < 1:
            is_plain = problem.n_classes == 2 and self.settings.learning_rate == 1
            self.calculation(formulas.beta(error, 2 * say, is_plain))
        if say < 0:
            self.text(f"That is worse than chance, so its {word} counts against its own vote.")
        elif not say:
            self.text("That is a blind guess: it has no effect on the vote, and no weight changes.")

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
        convention = self.settings.convention
        if convention is not HALF:
            raw_weights = convention.raw_weights(weights, wrong, say)
        weights, new_weights = exact(weights), exact(new_weights)
        worked = wrong.index(True) if worked is None else worked
        for at in (worked, wrong.index(not wrong[worked])) if self.is_detailed else ():
            if convention.changes(wrong[at]):
                name = f"{self._name(at)} ({'wrong' if wrong[at] else 'right'})"
                figures = weights[at], wrong[at], convention.scale * say, raw_weights[at]
                self.write(formulas.raw_weight(name, *figures, self.say_word))
        self.once("These are raw weights. Dividing by their sum, Z, makes them add up to 1 again.")
        if self.is_detailed:
            self.write(formulas.normalizer(raw_weights))
            name, raw = f"new weight of {self._name(worked)}", raw_weights[worked]
            self.write(formulas.new_weight(name, raw, sum(raw_weights), new_weights[worked]))
        if self.problem.lists_its_rows:
            self._weight_table(weights, wrong, raw_weights, new_weights)
        if not self.is_detailed:
            self.calculation(formulas.normalizer(raw_weights))

    def _name(self, at: int) -> str:
        return self.problem.named([self.rows[at]])

    def _weight_table(
        self, weights: Weights, wrong: Sequence[bool], raw_weights: Weights, new_weights: Weights
    ) -> None:
        """Rows with the same figures share a line, unless --full is on."""
        lines: dict[object, list[int]] = {}
        for at, weight in enumerate(weights):
            lines.setdefault(at if self.settings.full else (weight, wrong[at]), []).append(at)
        rows = []
        for at, *others in lines.values():
            names = ", ".join(self.problem.name(self.rows[each]) for each in (at, *others))
            figures = [cell(weights[at]), fine(raw_weights[at], 5), cell(new_weights[at])]
            rows.append([names, "wrong" if wrong[at] else "right", *figures])
        self.table([f"{self.problem.row_noun}s", "", "weight", "raw weight", "new weight"], rows)

    def ranges(self, weights: Weights, draws: Sequence[float], picks: Sequence[int]) -> None:
        names = [self.problem.name(row) for row in self.rows]
        if self.is_detailed and draws:
            self.text(
                "Laid end to end, the weights give each row a range. A random draw picks the row"
                " whose range holds it, so the heavier a row, the more copies we expect of it."
            )
            at = weights.index(max(weights))
            (start, end), weight = cumulative_ranges(weights)[at], exact(weights)[at]
            name, working = self._name(at), f"{short(start)} + {term(weight)}"
            source = "adaboost.cumulative_ranges"
            self.write(Calculation(f"end of {name}", "from + weight", working, short(end), source))
            working, copies = f"{len(draws)} * {term(weight)}", short(len(draws) * weight)
            source = "adaboost.pick_rows"
            self.write(Calculation("expected copies", "draws * weight", working, copies, source))
        rows = []
        for at, (weight, ends) in enumerate(zip(exact(weights), cumulative_ranges(weights))):
            landed = ", ".join(str(draw) for draw, pick in zip(draws, picks) if pick == at)
            counts = [short(len(picks) * weight, 2), str(picks.count(at))]
            rows.append([names[at], term(weight), *map(decimal, ends), *counts, landed])
        self.table(
            ["row", "weight", "from", "to", "expected", "drawn", "by the draws" if draws else ""],
            rows,
        )
        self.write(on_page(partial(ranges_plot, weights, names, draws)))

    def sample(self, weights: Weights, draws: Sequence[float], picks: Sequence[int]) -> None:
        self.ranges(weights, draws, picks)
        sample, n = [self.rows[pick] for pick in picks], len(picks)
        words = f"The sample: {self.problem.named(sample)}."
        if self.problem.resets:
            self.rows = sample
            words += f" It becomes the data set, with every weight back at 1/{n}."
            if len(set(sample)) < n:
                words += f" A row not drawn is gone for good: {len(set(sample))} of {n} are left."
        elif self.problem.resamples:
            words += (
                f" The next stump is trained on this sample, at 1/{n} a row, then judged on all the"
                " rows with their new weights."
            )
        self.text(words)

    def standing(self) -> None:
        if self.settings.full and self.number <= len(self.run.voters):
            self.show(results.standing(self.run, self.number))

    def summary(self, as_on_a_paper: bool = False) -> None:
        self.write(history_pictures(self.run, self.say_word))
        self.show(answer_sheet(self.run) if as_on_a_paper else summary(self.run, self.say_word))
        if self.settings.full and self.problem.fits_on_paper:
            self.show(results.margins(self.run, self.say_word))

    def lines(self) -> None:
        """Each stump's line, which a page has beside the rounds, and then all of them stacked."""
        plots = [
            stump_plot(self.run, number, f"Stump {number}: {questions_of([learner])[0]}")
            for number, learner in enumerate(self.run.learners, 1)
            if questions_of([learner])
        ]
        self.write(pictures(*plots)._replace(terminal_only=True))
        title = "The lines stacked: the regions of the weighted vote"
        self.write(pictures(vote_plot(self.run, len(self.run.says), title, self.problem.points)))

    def ballot(self) -> None:
        self.show(ballot(self.run))

    def reasons(self) -> None:
        self.show(reasons(self.run, self.say_word))
        if self.settings.full:
            self.summary()
        else:
            self.write(history_pictures(self.run, self.say_word))

    def new_point(self, point: Sequence[Any], votes: Sequence[Label]) -> None:
        cells = ", ".join(f"{name} = {datum(x)}" for name, x in zip(self.problem.X.columns, point))
        words = f"A new point: {cells}."
        if len(votes) <= DETAILED_ROUNDS:
            voters = "stump votes" if len(votes) == 1 else "stumps vote"
            words += f" The {voters} {listed([self.problem.spell(vote) for vote in votes])}."
        self.text(words)

    def vote(self, says: Sequence[float], votes: Sequence[int], total: float, answer: int) -> None:
        """Step 8 with signs: the votes and the answer are +1 or -1."""
        minus, plus = self.problem.class_names.values()
        self.show(
            results.signed_vote(says, votes, total, answer, {-1: minus, 1: plus}, self.say_word)
        )

    def points(self, says: Sequence[float], votes: Sequence[Label], points: Tally) -> None:
        """Step 8 with the say summed for each class."""
        self.show(
            results.class_points(says, votes, points, self.problem.class_names, self.say_word)
        )
