"""The verdict on a claim about a run."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product
from typing import Any

from adaboost import initial_weights
from stump import CRITERIA, TOLERANCE, Stump, make_stump
from worked_examples.kit.check.claims import (
    ABOUT_A_ROW,
    ABOUT_THE_VOTE,
    IN_WORDS,
    SUBJECTS,
    Claim,
    figures_in,
)
from worked_examples.kit.check.diagnosis import Case, Verdict, diagnose
from worked_examples.kit.check.figures import claimed_point, claimed_points, figure, in_words
from worked_examples.kit.check.slipped import slips_for
from worked_examples.kit.check.ways import (
    OTHER_SIDE,
    UNNORMALIZED,
    Way,
    all_of,
    as_points,
    conventions,
    other_runs,
    way,
)
from worked_examples.kit.check.working import working
from worked_examples.kit.explain.choice import with_fractions
from worked_examples.kit.given import read_label, read_stump, spelled_sign, voting
from worked_examples.kit.notation import cell, exact, listed, plural, rows_named, value
from worked_examples.kit.run import Run, play
from worked_examples.kit.settings import refusal
from worked_examples.kit.show.blocks import (
    Block,
    Blocks,
    Grid,
    Heading,
    Maths,
    Text,
    option,
    phrase,
)
from worked_examples.kit.typed import read_answer


def subject(claim: Claim, run: Run) -> str:
    words, noun = SUBJECTS[claim.quantity], run.problem.row_noun
    if claim.quantity == "D":
        return phrase(Maths(f"D_{claim.round}"), f"({claim.of})" if claim.of else "")
    if claim.quantity in ABOUT_A_ROW:
        words += f" of {noun} {claim.of}" if claim.of else f" of each {noun}"
    elif claim.quantity in ("vote", "margin", "class") and re.fullmatch("[^,;=]+", claim.of):
        words += f" on {noun} {claim.of}"
    elif claim.of:
        words += f" for {claim.of}"
    return f"Round {claim.round or len(run.voters)}, {words}"


def verdicts(run: Run, plays_on: bool = True) -> list[Block]:
    """On the settings' claims. A command shows these instead of its walkthrough."""
    problem = run.problem
    claims = [
        claim._replace(round=claim.round or len(run.voters) or 1)
        for claim in problem.settings.check
    ]
    needed = max(claim.rounds_needed for claim in claims)
    if needed > len(run.rounds) and plays_on:
        run = play(problem.lengthened(needed))
    checker = Checker(run)
    each_row = {claim: checker.for_each_row(claim) for claim in claims}
    cases = {
        one: checker.case(one)
        for claim in claims
        for one in each_row[claim]
        if one.quantity not in IN_WORDS
    }
    blocks: list[Block] = [Heading("Your numbers", 1)]
    for claim in claims:
        if claim.is_whole_row:
            blocks += _on_a_whole_row(run, claim, each_row[claim], cases)
        elif claim in cases:
            blocks += _on_a_number(run, claim, cases)
        else:
            blocks.append(Text(subject(claim, run), ": ", checker.check(claim).words))
    return blocks


def _on_a_number(run: Run, claim: Claim, cases: Mapping[Claim, Case]) -> Blocks:
    verdict = diagnose(cases[claim], list(cases.values()))
    yield Text(subject(claim, run), ": ", verdict.words)
    if verdict.is_unsure:
        yield from working(run, claim)


def _on_a_whole_row(
    run: Run, claim: Claim, parts: Sequence[Claim], cases: Mapping[Claim, Case]
) -> Blocks:
    """The rows that differ, and the verdict on the first of them."""
    noun, differing = (
        run.problem.row_noun,
        [one for one in parts if not cases[one].agrees_with_ours],
    )
    differing = differing or [one for one in parts if not diagnose(cases[one]).is_right][:1]
    if not differing:
        yield Text(subject(claim, run), f": all {len(parts)} are right.")
        return
    if not cases[differing[0]].agrees_with_ours:
        names = rows_named([one.of for one in differing], noun)
        yield Text(subject(claim, run), f": yours differs from ours at {names}.")
        rows = [[one.of, one.text, cell(cases[one].ours)] for one in differing]
        yield Grid([noun, "yours", "ours"], rows)
    yield from _on_a_number(run, differing[0], cases)


class Checker:
    def __init__(self, run: Run, unrounded: Mapping[str, Run] | None = None) -> None:
        """`unrounded` holds the same run from the figures that its rounded input may stand for."""
        self.run = run
        self.unrounded = [([words], other) for words, other in (unrounded or {}).items()]
        self.found: dict[tuple[int, str], list[tuple[list[str], Run]]] = {}

    def valid_runs(self, claim: Claim) -> list[tuple[list[str], Run]]:
        """Ours first. Each comes with how it differs from ours."""
        problem, is_on_a_point = self.run.problem, claim.quantity in ("vote", "points", "class")
        point = claimed_point(self.run, claim) if is_on_a_point else None
        key = claim.round, str(point)
        if key not in self.found:
            last = 1 if problem.counts else claim.round
            others = other_runs(replace(problem, points=[point] if point else []), last)
            if self.run.is_altered:
                others = ((["by AdaBoost's own formulas", *words], run) for words, run in others)
            self.found[key] = [([], self.run), *self.unrounded, *others]
        return self.found[key]

    def for_each_row(self, claim: Claim) -> list[Claim]:
        """The claim itself, unless it lists a figure for every row."""
        run, problem, number = self.run, self.run.problem, claim.rounds_needed
        last = len(run.voters if claim.quantity in ABOUT_THE_VOTE else run.rounds)
        if number > last:
            words = f" asks about round {number}, but the last is {last}"
            raise refusal(option("check"), words, f": {run.stop_reason}" if run.stop_reason else "")
        if not claim.is_whole_row:
            return [claim]
        rows = range(len(problem.y)) if claim.quantity == "D" else run.rows(number)
        figures = figures_in(claim.text)
        if len(figures) != len(rows):
            words = f" lists {len(figures)} figures for {plural(len(rows), problem.row_noun)}"
            raise refusal(option("check"), words)
        return [claim._replace(of=n, text=text) for n, text in zip(problem.names_of(rows), figures)]

    def case(self, claim: Claim) -> Case:
        run, answer = self.run, read_answer(claim.text)
        ours = figure(run, claim, run.problem.settings.convention)
        return Case(answer, ours, self.ways(claim), slips_for(run, claim, answer))

    def check(self, claim: Claim, is_printed: bool = False) -> Verdict:
        """One claim, by itself."""
        if claim.quantity == "stump":
            return self.check_stump(claim)
        if claim.quantity in IN_WORDS:
            return self.check_words(claim)
        return diagnose(self.case(claim), is_printed=is_printed)

    def ways(self, claim: Claim) -> Iterator[Way]:
        problem, quantity = self.run.problem, claim.quantity
        readings = [("", claim)]
        if problem.resets and quantity in ("weight", "D"):
            yield from _ways_with_copies(self.run, claim)
        elif quantity == "weight":
            as_d = claim._replace(quantity="D")
            words = f", the weight going into round {claim.round}, before its update"
            readings.append((phrase("as ", subject(as_d, self.run), words), as_d))
        elif quantity == "D":
            after = subject(claim._replace(round=claim.round + 1), self.run)
            words = f"as the weight after round {claim.round}, which papers call "
            readings.append((phrase(words, after), claim._replace(quantity="weight")))
        elif quantity == "vote":
            points = claimed_points(self.run, claim)
            yield from as_points({problem.spell(label): points[label] for label in points})
        scalings, sides = [("", True)], [("", 1)]
        if not problem.resets:
            scalings.append((UNNORMALIZED, False))
        spells_a_sign = any(map(spelled_sign, problem.class_names.values()))
        if quantity == "vote" and problem.meaning_of_signs and not spells_a_sign:
            sides.append((OTHER_SIDE, -1))
        choices = list(product(conventions(problem.settings), readings, scalings, sides))
        for differences, run in self.valid_runs(claim):
            for (a, convention), (b, reading), (c, is_normalized), (d, side) in choices:
                with suppress(ValueError, IndexError):  # that run stopped before this figure
                    found = side * figure(run, reading, convention, is_normalized)
                    yield way([*differences, a, c, d], found, b, b and f"the index of {quantity}")

    def check_words(self, claim: Claim) -> Verdict:
        """About the wrong rows, the sample or a prediction. The order of rows does not matter."""
        problem, theirs = self.run.problem, figures_in(claim.text)
        if claim.quantity == "class":
            theirs = [problem.spell(read_label(claim.text, problem))]
        ours = listed(in_words(self.run, claim)) or "none"
        for differences, run in sorted(self.valid_runs(claim), key=lambda pair: len(pair[0])):
            with suppress(ValueError, IndexError):
                if are_the_same_names(theirs, in_words(run, claim)):
                    if not differences:
                        return Verdict(True, f"{claim.text} is right.", ours)
                    words = phrase(
                        f"{claim.text} is right ", all_of(differences), f". Ours is {ours}."
                    )
                    return Verdict(False, words, ours, is_valid=True)
        return Verdict(False, f"{claim.text} differs from ours, {ours}.", ours)

    def check_stump(self, claim: Claim) -> Verdict:
        run, number, text = self.run, claim.round, claim.text
        problem, chosen = run.problem, run.rounds[number - 1].learner
        ours = problem.rule(chosen)
        if _is_the_same(run, number, text, chosen):
            return Verdict(True, phrase(f"{text} is right (", ours, ")."), ours)
        if any(_is_the_same(run, number, text, rival) for rival in run.rivals(number)):
            words = phrase(f"{text} is right too: it ties with ours (", ours, ").")
            return Verdict(True, words, ours)
        for differences, other in sorted(self.valid_runs(claim), key=lambda pair: len(pair[0])):
            learners = [record.learner for record in other.rounds[number - 1 : number]]
            if any(_is_the_same(other, number, text, learner) for learner in learners):
                words = phrase(f"{text} is right ", all_of(differences), ". Ours is ", ours, ".")
                return Verdict(False, words, ours, is_valid=True)
        why = ""
        if isinstance(chosen, Stump) and number not in problem.given:
            why = _fault_in(run, number, text, chosen)
            if not why:
                words = phrase(f"{text} is right too: it scores no worse than ours (", ours, ").")
                return Verdict(True, words, ours)
        return Verdict(False, phrase(f"{text} differs from ours, ", ours, f".{why}"), ours)


def are_the_same_names(theirs: Sequence[str], ours: Sequence[str]) -> bool:
    return sorted(map(str.casefold, theirs)) == sorted(map(str.casefold, ours or ["none"]))


def _ways_with_copies(run: Run, claim: Claim) -> Iterator[Way]:
    """A sample that replaces the data resets the weights, and may hold a row several times."""
    row = run.problem.find_row(claim.of)
    moments = [("going into", claim.round), ("after", claim.round), ("after", claim.round - 1)]
    for when, number in moments:
        if not 1 <= number <= len(run.rounds):
            continue
        record = run.rounds[number - 1]
        weights = exact(record.new_weights if when == "after" else record.weights)
        copies = [weight for weight, each in zip(weights, run.rows(number)) if each == row]
        if copies:
            yield way([], copies[0], f"as the weight of one copy {when} round {number}")
            yield way([], sum(copies), f"as the weight of all its copies {when} round {number}")


def _is_the_same(run: Run, number: int, text: str, learner: Any) -> bool:
    """Whether the text divides the rows as the learner does and, if it gives votes, votes alike."""
    if not isinstance(learner, Stump):
        return text.casefold() == str(learner).casefold()
    question, votes = read_stump(text, run.problem)
    X, y, weights = run.training_set(number)
    if votes or not question or not learner.question:
        return voting(make_stump(question, X, y, weights), *votes)(X) == learner(X)
    return question.ask(X) in (learner.question.ask(X), learner.question.ask(X, False, True))


def _fault_in(run: Run, number: int, text: str, chosen: Stump) -> str:
    """Empty if it is as good as ours, as `x > 2` can be, which sends a missing x the other way."""
    problem, (X, y, weights) = run.problem, run.training_set(number)
    impurity = CRITERIA[problem.settings.criterion]
    question, votes = read_stump(text, problem)
    theirs = make_stump(question, X, y, weights)
    score, best = (with_fractions(stump).score(impurity) for stump in (theirs, chosen))
    if score <= best + TOLERANCE:
        if voting(theirs, *votes)(X) == theirs(X):
            return ""
        rule = problem.rule(theirs)
        return f" Its score is as low, but a leaf votes for its heaviest class: {rule}."
    words = f" Its score is {value(score)}, against {value(best)}."
    if not problem.fits_on_paper:
        return words
    equal = initial_weights(len(y))
    unweighted = min(each for _, each in problem.candidates(X, y, equal))
    if make_stump(question, X, y, equal).score(impurity) <= unweighted + TOLERANCE:
        return f"{words} It would be a best stump if the weights are ignored: is that the slip?"
    if score >= max(each for _, each in problem.candidates(X, y, weights)) - TOLERANCE:
        return f"{words} That is the highest score of all, and the lowest wins."
    return f"{words} The lowest score wins."
