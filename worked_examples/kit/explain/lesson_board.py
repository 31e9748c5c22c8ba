"""The board of an article's example, whose loop a student may have changed in any way.

It keeps what it is told as a run, for the pictures, the last tables and --check. It also holds each
step against the one before, so that what it prints stays true.
"""

import math
from collections.abc import Sequence
from functools import partial
from itertools import compress
from typing import Any

from adaboost import FLOATS_RAN_OUT, SAMPLE_ONLY, Round, note_any_stop
from stump import Impurity, Label, Stump, Weights, gini, make_stump, take
from worked_examples.kit.check.claims import DETAILED_ROUNDS
from worked_examples.kit.explain import formulas, results, sampling
from worked_examples.kit.explain.board import Board
from worked_examples.kit.explain.choice import MAX_CANDIDATES, in_rows
from worked_examples.kit.explain.differences import Difference, agree
from worked_examples.kit.explain.pictures import (
    history_pictures,
    rows_plot,
    say_curve,
    stump_plot,
    vote_plot,
    weight_by_value,
)
from worked_examples.kit.explain.reasons import reasons
from worked_examples.kit.explain.sheet import ballot
from worked_examples.kit.notation import exact_share, listed, plural, short, term
from worked_examples.kit.run import Run, leaves, questions_of
from worked_examples.kit.show.blocks import (
    Block,
    Calculation,
    Failure,
    Listing,
    Write,
    on_page,
    pictures,
)


class LessonBoard(Board):
    def __init__(self, run: Run, write: Write, say_word: str = "alpha") -> None:
        super().__init__(run, self._write, say_word)
        self.output, self.is_silent = write, False
        self.weights: Weights = ()  # those that the loop should hold now, if they are known
        self.drawn: Sequence[int] = ()  # the rows of the last sample
        self.stump: Stump | None = None
        self.number = 0

    def _write(self, block: Block) -> None:
        self.run.is_altered |= isinstance(block, Difference)
        if not self.is_silent:
            self.output(block)

    @property
    def is_detailed(self) -> bool:
        return self.number < 1 or super().is_detailed

    def working(self, name: str, working: str, value: float) -> None:
        self.write(Calculation(name, "", working, short(value)))

    def commands(self, *lines: str) -> None:
        self.write(Listing([f"  {line}" for line in lines]))

    def plot(self, title: str) -> None:
        self.write(pictures(rows_plot(self.problem, title)))

    def starting_weights(self, weights: Weights) -> None:
        super().starting_weights(weights)
        self.weights = list(weights)

    def round(self, number: int, weights: Weights = ()) -> None:
        """Rounds are counted here, so that a loop may number them in any way."""
        self._go_on()
        if self.number == DETAILED_ROUNDS:
            self.text(f"The rounds after round {DETAILED_ROUNDS} are run, but not shown.")
            self.is_silent = True
        super().round(self.number + 1)
        self.compare_rows(self.weights, weights, "The step before")
        self.weights, self.stump = list(weights), None

    def _go_on(self) -> None:
        """The loop has not ended, whatever reason it had to."""
        if self.run.stop_reason:
            self.run.rounds[-1] = self.run.rounds[-1]._replace(stop_reason="")
            self.run.stop_reason = ""

    def training_set(self) -> tuple[Sequence[int], Weights]:
        if self.drawn and not self.problem.resets:
            return self.drawn, [1 / len(self.drawn)] * len(self.drawn)
        return self.rows, self.weights

    def choice(
        self,
        candidates: Sequence[Stump],
        stump: Stump,
        impurity: Impurity = gini,
        most: int = MAX_CANDIDATES,
    ) -> None:
        self.stump = stump
        if self.is_silent:
            return
        if str(stump) == str(self.problem.given_stump(self.number, self.weights)):
            self.given(stump)
            return
        if stump.question not in [each.question for each in candidates]:
            candidates = [*candidates, stump]
        rows, weights = self.training_set()
        X, y = take(self.problem.X, rows), [self.problem.y[row] for row in rows]
        expected = make_stump(stump.question, X, y, weights)
        tallies = [sum(leaves(each), []) for each in (expected, stump)]
        if len(tallies[0]) != len(tallies[1]) or not all(map(agree, *tallies)):
            self.write(Difference("This run scores the questions on other rows or weights."))
        elif not self.problem.lists_its_rows and len(set(weights)) == 1:
            self.text("All the rows weigh the same, so here we give each a weight of 1.")
            *candidates, stump = [in_rows(each, len(rows)) for each in [*candidates, stump]]
        super().choice(candidates, stump, impurity, most)

    def _true_mistakes(self) -> list[bool]:
        if not self.stump:
            raise RuntimeError("the board has no stump for this round: call board.choice first")
        votes = self.stump(take(self.problem.X, self.rows))
        return [vote != self.problem.y[row] for vote, row in zip(votes, self.rows)]

    def mistakes(self, wrong: Sequence[bool]) -> None:
        true_mistakes = self._true_mistakes()
        super().mistakes(true_mistakes)
        if list(wrong) != true_mistakes:
            self.write(Difference(f"But this run marks {self.named(wrong)} as wrong."))

    def error_and_say(
        self, weights: Weights, wrong: Sequence[bool], error: float, say: float
    ) -> None:
        is_true = list(wrong) == self._true_mistakes()
        assert self.stump
        if not self.is_silent:
            self.compare_rows(self.weights, weights, "The step before")
            super().error_and_say(weights, wrong, error, say)
        record = Round(list(weights), self.stump, list(wrong), error, say, (), (), "", self.drawn)
        if is_true and agree(say, formulas.say_by_formula(error, 2, self.settings.learning_rate)):
            reason = note_any_stop(record).stop_reason
            if not any(wrong) and self.stump(self.problem.X) != list(self.problem.y):
                reason = SAMPLE_ONLY
            if reason == FLOATS_RAN_OUT and math.isinf(say):
                self.write(Difference("Some weights have become too small for floats to add up."))
            record = record._replace(stop_reason=reason)
        self.run.rounds.append(record)
        self.run.stop_reason, self.weights = record.stop_reason, ()

    def new_weights(
        self,
        weights: Weights,
        wrong: Sequence[bool],
        say: float,
        raw_weights: Weights,
        new_weights: Weights,
        worked: int | None = None,
    ) -> None:
        self._go_on()
        record = self.run.rounds[-1]
        self.weights = list(new_weights)
        self.run.rounds[-1] = record._replace(raw_weights=[*raw_weights], new_weights=self.weights)
        if not self.is_silent:
            self.compare(record.say, say, f"The step before gives the {self.say_word}")
            if list(wrong) != record.wrong:
                self.write(Difference(f"From here, this run marks {self.named(wrong)} as wrong."))
            super().new_weights(weights, wrong, say, raw_weights, new_weights, worked)

    def balance(self, weights: Weights) -> None:
        """In round 1, what the new weights do to the stump that made them."""
        if self.number > 1:
            return
        share = sum(compress(weights, self._true_mistakes())) / sum(weights)
        words = f"The rows that the stump missed now hold {term(exact_share(share, weights))} of"
        if agree(share, 1 / 2):
            self.text(
                f"{words} the weight, so on the new weights it is no better than a coin toss. The"
                f" formula for {self.say_word} is made to do just that: docs/why.md shows how."
            )
        else:
            self.text(f"{words} the weight. Plain AdaBoost would leave them with exactly 1/2.")

    def one_draw(self, weights: Weights, draw: float, pick: int) -> None:
        self.show(sampling.one_draw(self.names, weights, draw, pick))

    def sample(self, weights: Weights, draws: Sequence[float], picks: Sequence[int]) -> None:
        self.drawn = [self.rows[pick] for pick in picks]
        self.compare_rows(self.weights, weights, "The step before")
        super().sample(weights, draws, picks)
        if self.problem.resets:
            self.weights = [1 / len(picks)] * len(picks)

    def say_curve(self, errors: Sequence[float] = (), in_terminal: bool = True) -> None:
        draw = partial(say_curve, errors, word=self.say_word)
        self.write(pictures(draw()) if in_terminal else on_page(draw))

    def say_at(self, error: float, say: float) -> None:
        expected = formulas.say_by_formula(error, 2, 1)
        self.write(formulas.say(error, expected, name=f"{self.say_word} at {error}"))
        self.compare(expected, say)

    def weight_by_value(self, stump: Stump, before: Weights, after: Weights) -> None:
        draw = partial(weight_by_value, self.problem, stump)
        self.write(on_page(partial(draw, "before", before), partial(draw, "after", after)))

    def ballot(self, title: str, stumps: Sequence[Stump], says: Sequence[float]) -> None:
        """Step 8 begins. From here on, the model is the one that these two lists make."""
        run, self.is_silent, self.number = self.run, False, 0
        if run.stop_reason == SAMPLE_ONLY and any(s is run.rounds[-1].learner for s in stumps):
            self._go_on()
        if run.stop_reason:
            self.text(f"Training stops here: {run.stop_reason}.")
        self.heading(title)
        expected = run.rounds[:-1] if run.stop_reason == SAMPLE_ONLY else run.rounds
        records = {id(record.learner): record for record in run.rounds}
        if len(stumps) != len(says) or not {*map(id, stumps)} <= set(records):
            raise RuntimeError("the vote needs one say for each stump, and stumps from its rounds")
        run.ballot = [records[id(stump)]._replace(say=say) for stump, say in zip(stumps, says)]
        if [id(record.learner) for record in expected] != [*map(id, stumps)]:
            words = f"The rounds give {plural(len(expected), 'stump')}; this vote uses, in order:"
            self.write(Difference(words, *[f" {self.problem.rule(s)};" for s in stumps[:20]]))
        else:
            for number, (record, say) in enumerate(zip(expected[:DETAILED_ROUNDS], says), 1):
                self.compare(record.say, say, f"Round {number} gives the {self.say_word}")
        if not any(says):
            self.write(Failure(results.nothing_learned(run)))
            self.is_silent = True

    def summary(self, as_on_a_paper: bool = False) -> None:
        if not self.is_silent:
            super().summary()
            self.show(results.against_one_stump(self.run))

    def regions(self) -> None:
        """Each stump's line, all of them stacked, and every row against every stump."""
        if self.is_silent:
            return
        run, plots = self.run, []
        for number, record in enumerate(run.voters[:DETAILED_ROUNDS], 1):
            for question in questions_of([record.learner]):
                own = next(n for n, r in enumerate(run.rounds, 1) if r.learner is record.learner)
                rule = self.problem.rule(record.learner)
                title = rule if rule.startswith("always") else question
                plots.append(stump_plot(run, own, f"Stump {number}: {title}"))
        self.write(pictures(*plots)._replace(terminal_only=True))
        title = "The lines stacked: what the weighted vote predicts"
        self.write(pictures(vote_plot(run, len(run.says), title, self.problem.points)))
        self.show(ballot(run))

    def reasons(self) -> None:
        if self.is_silent:
            return
        self.show(reasons(self.run, self.say_word))
        if self.settings.full:
            self.show(results.standing(self.run, len(self.run.voters)))
        if self.settings.full or len(self.run.voters) > DETAILED_ROUNDS:
            super().summary()
        else:
            self.write(history_pictures(self.run, self.say_word))

    def new_point(self, point: Sequence[Any], votes: Sequence[Label]) -> None:
        expected = self.run.votes(point)
        super().new_point(point, expected)
        if list(votes) != expected:
            self.write(Difference(f"But this run uses the votes {listed([*map(str, votes)])}."))
