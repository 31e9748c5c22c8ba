"""The steps of one round, as blocks. The caller supplies the headings."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import compress, islice

from adaboost import AT_CHANCE, cumulative_ranges, pick_rows
from worked_examples.display import formulas
from worked_examples.display.blocks import Blocks, Calculation, Grid, Text, on_page
from worked_examples.display.pictures import ranges_plot
from worked_examples.run.exact import Number
from worked_examples.run.notation import cell, datum, decimal, fine, plural, rows_named, value
from worked_examples.run.problem import Problem
from worked_examples.run.records import Run, Stage


def data_table(problem: Problem) -> Grid:
    rows = [
        [problem.name(row), *map(datum, cells), problem.spell(label)]
        for row, (cells, label) in enumerate(zip(problem.X, problem.y))
    ]
    return Grid(["row", *problem.X.columns, problem.target or "label"], rows)


def resampling(names: Sequence[str], weights: Sequence[Number], draws: Sequence[float]) -> Blocks:
    ranges = cumulative_ranges(weights)
    picks = pick_rows(ranges, draws)
    yield Text(
        "Laid end to end, the weights give each row a range (adaboost.cumulative_ranges). A random"
        " draw picks the row with from <= draw < to (adaboost.pick_rows), so heavy rows come up"
        " more."
    )
    rows = []
    for at, (low, high) in enumerate(ranges):
        landed = ", ".join(str(draw) for draw, pick in zip(draws, picks) if pick == at)
        rows.append([names[at], cell(weights[at]), decimal(low), decimal(high), landed])
    yield Grid(["row", "weight", "from", "to", "draws that land here"], rows)
    yield on_page(partial(ranges_plot, [float(weight) for weight in weights], names, draws))


@dataclass(frozen=True)
class Steps:
    """Tells a run. Round 1 has each idea and formula; a later round, unless `full`, the numbers."""

    run: Run
    full: bool = False
    say: str = "say"  # what the article at hand calls it

    @property
    def problem(self) -> Problem:
        return self.run.problem

    def is_detailed(self, stage: Stage) -> bool:
        return self.full or stage.number == 1

    def _sum(self, stage: Stage, calculation: Calculation) -> Calculation:
        return calculation if self.is_detailed(stage) else calculation._replace(formula="")

    def _name(self, stage: Stage, at: int) -> str:
        return f"{self.problem.row_noun} {self.problem.name(stage.rows[at])}"

    def starting_weights(self) -> Blocks:
        problem, weights = self.problem, self.run.stages[0].weights
        if not problem.weights:
            yield Text(
                f"A {problem.row_noun}'s weight is how much it matters. At first all are equal."
            )
            yield Calculation("weight", "1/n", "", value(weights[0]), "adaboost.initial_weights")
            return
        total = sum(problem.weights)
        divided = f", and divided by their sum, {total}" if total != 1 else ""
        yield Text(f"The weights are given{divided}.")
        rows = [[problem.name(row), cell(weight)] for row, weight in enumerate(weights)]
        yield Grid([problem.row_noun, "weight"], rows)

    def error(self, stage: Stage) -> Blocks:
        problem = self.problem
        missed = [problem.name(row) for row in compress(stage.rows, stage.record.wrong)]
        yield Text(f"It gets {rows_named(missed, problem.row_noun)} wrong.")
        yield self._sum(stage, formulas.error(stage.weights, stage.record.wrong, stage.error))

    def amount_of_say(self, stage: Stage) -> Blocks:
        problem, stop_reason = self.problem, stage.record.stop_reason
        if not stage.say and stop_reason not in ("", AT_CHANCE):
            return
        if stage.number == 1:
            noun = problem.learner_noun
            yield Text(
                f"The smaller its error, the larger the {noun}'s {self.say} in the final vote."
            )
        settings = len(problem.classes), problem.learning_rate, problem.is_full
        yield self._sum(stage, formulas.say(stage.error, stage.say, *settings, self.say))
        if stage.say < 0:
            yield Text(f"That is worse than chance, so its {self.say} counts against its own vote.")
        elif not stage.say and not stop_reason:
            yield Text("That is a coin toss: it has no effect on the vote, and no weight changes.")

    def raw_weights(self, stage: Stage) -> Blocks:
        """Step 4, worked for the first wrong row and the first right one."""
        problem, noun = self.problem, self.problem.row_noun
        odds = formulas.squared_factor(
            stage.error, len(problem.classes), problem.learning_rate, problem.is_full
        )
        if stage.number == 1:
            change = "stay as they are" if problem.is_full else "down"
            words = (
                f"Wrong {noun}s go up and right {noun}s {change}, so that the next"
                f" {problem.learner_noun} attends to the mistakes. We call the results raw weights."
                if stage.say >= 0
                else f"As the {self.say} is negative, the wrong {noun}s lose weight this time."
            )
            yield Text(words if odds is None else f"{words} A shortcut: e^(1/2 ln x) is sqrt(x).")
        for is_wrong in [True] if problem.is_full else [True, False]:
            at = stage.record.wrong.index(is_wrong)
            name = f"{self._name(stage, at)} ({'wrong' if is_wrong else 'right'})"
            yield formulas.raw_weight(name, stage.weights[at], is_wrong, stage.say, odds, self.say)

    def new_weights(self, stage: Stage, at: int | None = None) -> Blocks:
        """Step 5, worked for the row `at`, or else for the first wrong one."""
        raw = stage.raw_weights
        if stage.number == 1:
            yield Text("Dividing by their sum, Z, makes the weights add up to 1 again.")
        yield self._sum(stage, formulas.normalizer(raw))
        if self.is_detailed(stage):
            at = stage.record.wrong.index(True) if at is None else at
            name = f"new weight of {self._name(stage, at)}"
            yield formulas.new_weight(name, raw[at], sum(raw), stage.new_weights[at])

    def weight_table(self, stage: Stage) -> Grid:
        """Rows with the same figures share a line, unless `full`."""
        problem = self.problem
        lines: dict[object, list[int]] = {}
        for at, weight in enumerate(stage.weights):
            lines.setdefault(at if self.full else (weight, stage.record.wrong[at]), []).append(at)
        rows = []
        for alike in lines.values():
            at = alike[0]
            verdict = "wrong" if stage.record.wrong[at] else "right"
            figures = [cell(stage.weights[at]), fine(stage.raw_weights[at], 5)]
            for start in range(0, len(alike), 10):
                names = ", ".join(problem.name(stage.rows[i]) for i in alike[start : start + 10])
                rows.append([names, verdict, *figures, cell(stage.new_weights[at])])
        noun = problem.row_noun if self.full else f"{problem.row_noun}s"
        return Grid([noun, "", "weight", "raw weight", "new weight"], rows)

    def hand_over(self, stage: Stage) -> Blocks:
        """Step 6 after this stage: the sample that the next round used, or one just to show how."""
        problem, n = self.problem, len(stage.rows)
        names = [problem.name(row) for row in stage.rows]
        following = self.run.stages[stage.number : stage.number + 1]
        is_used = bool(following and following[0].draws)
        draws = following[0].draws if is_used else list(islice(problem.random_draws(), n))
        if problem.draws and len(problem.draws) != n and stage.number == 1:
            yield Text(
                f"A sample takes {n} draws, and {len(problem.draws)} are given. They are used in"
                " order, for as long as they are needed; any further ones are random."
            )
        picks = pick_rows(cumulative_ranges(stage.new_weights), draws)
        words = f"The sample: {rows_named([names[pick] for pick in picks])}."
        if self.is_detailed(stage):
            yield from resampling(names, stage.new_weights, draws)
        else:
            order = f"The ranges run in the order of rows {', '.join(names)}."
            words = f"{order} The draws are {', '.join(map(str, draws))}. {words}"
        if not is_used:
            words += (
                " It is only for show: our stump reads the weights themselves, so it needs no"
                " sample. With --sampling resample, it would be trained on the sample."
            )
        elif problem.resets:
            words += f" It becomes the data set, with every weight back at 1/{n}."
            left = len(set(following[0].rows))
            if left < n:
                words += f" A row that was not drawn is gone for good: {left} of the {n} are left."
        else:
            words += (
                " The next stump is trained on this sample, then judged on all the rows with their"
                " new weights. A sample whose stump is at chance is drawn again, and is not shown."
            )
        yield Text(words)

    def standing(self, number: int) -> Blocks:
        """How the vote of the first `number` learners does."""
        run, problem = self.run, self.problem
        outcome, n = run.outcomes[number - 1], len(problem.y)
        words = f"The vote so far gets {outcome.mistakes} of {plural(n, problem.row_noun)} wrong"
        if problem.weights:
            words += f": by starting weight, the training error is {fine(outcome.training_error)}."
        else:
            words += f": the training error is {value(Fraction(outcome.mistakes, n))}."
        if any(run.margin(row, number) == 0 for row in range(n)):
            words += f" Some votes are tied. {problem.tie_rule}"
        if outcome.bound is None:
            yield Text(words)
            return
        words += " That error can never be above the bound."
        if outcome.bound >= 1:
            words += " A bound of 1 or more says nothing, though."
        if problem.is_full:
            words += " The bound takes each Z as it would be with the 1/2 in the say."
        yield Text(words)
        yield formulas.bound(run.normalizers[:number], outcome.bound)
