"""Step 2 as blocks: how a question is scored, the candidates, and the winner."""

import math
from collections.abc import Sequence
from fractions import Fraction
from operator import add

from stump import CRITERIA, Leaf, Stump, entropy
from worked_examples.kit.explain import formulas
from worked_examples.kit.notation import Number, cell, decimal, exact, listed, term
from worked_examples.kit.problem import Problem, question_words
from worked_examples.kit.run import leaves, tied_for_lowest, tied_labels
from worked_examples.kit.show.blocks import Blocks, Grid, Text

MAX_CANDIDATES = 20
_MEASURES = {
    "gini": "Gini measures how mixed a leaf is",
    "entropy": "Entropy measures how mixed a leaf is",
    "error": "A leaf's error is the share of it that its vote gets wrong",
}


def _common_denominator(stumps: Sequence[Stump]) -> int:
    """So that weights can be compared at a glance; 0 if there is no short one."""
    weights = [weight for stump in stumps for leaf in leaves(stump) for weight in leaf]
    if not all(isinstance(weight, (Fraction, int)) for weight in weights):
        return 0
    common = math.lcm(*[weight.denominator for weight in weights])
    return common if 1 < common <= 200 else 0


def _over(weight: Number, common: int) -> str:
    return f"{weight * common}/{common}" if common and weight else term(weight)


def with_fractions(stump: Stump) -> Stump:
    """The same stump, with its tallies as fractions if they are such."""
    yes, no = leaves(stump)
    weights = iter(exact([*yes, *no]))
    yes_leaf, no_leaf = (
        Leaf({label: next(weights) for label in leaf.tally}, leaf.vote)
        for leaf in (stump.yes, stump.no)
    )
    return Stump(stump.question, yes_leaf, no_leaf)


def idea_of_a_score(criterion: str) -> Text:
    return Text(
        "A question sends each row to a yes leaf or a no leaf, and a good question leaves each leaf"
        f" with mostly one class. {_MEASURES[criterion]}, where p is a class's share of the leaf's"
        " weight. A question's score averages its two leaves, so lower is better."
    )


def worked_score(problem: Problem, stump: Stump) -> Blocks:
    """One question's score, leaf by leaf."""
    stump = with_fractions(stump)
    criterion, common = problem.settings.criterion, _common_denominator([stump])
    yes, no = leaves(stump)
    held = [
        listed([f"{_over(w, common)} of class {problem.spell(k)}" for k, w in tally.items() if w])
        for tally in (stump.yes.tally, stump.no.tally)
    ]
    unit = "count" if sum(yes) + sum(no) > 1.5 else "weight"
    label, weight = max(stump.no.tally.items(), key=lambda item: item[1])
    example = ""
    if 0 < weight < sum(no):
        share = (
            f"{_over(weight, common)} out of {_over(sum(no), common)}, or {term(weight / sum(no))}"
        )
        example = f" So in the no leaf, class {problem.spell(label)} has p = {share}."
    yield Text(
        "Take ",
        question_words(stump.question),
        f". By {unit}, its yes leaf holds {held[0] or 'nothing'}, and its no"
        f" leaf holds {held[1] or 'nothing'}.{example}",
    )
    name = formulas.CRITERION_NAMES[criterion]
    yield formulas.impurity(f"{name} of yes", criterion, yes)
    yield formulas.impurity(f"{name} of no", criterion, no)
    yield formulas.question_score(criterion, yes, no)
    if criterion == "entropy":
        before = list(map(add, yes, no))
        yield Text(
            "The information gain is how far the entropy falls. The lowest score gains most."
        )
        yield formulas.impurity("entropy before", criterion, before)
        yield formulas.information_gain(before, stump.score(entropy))


def score_table(problem: Problem, stumps: Sequence[Stump], marks: Sequence[str]) -> Grid:
    criterion, stumps = problem.settings.criterion, [with_fractions(stump) for stump in stumps]
    impurity, name = CRITERIA[criterion], formulas.CRITERION_NAMES[criterion]
    common, order = _common_denominator(stumps), ":".join(map(problem.spell, stumps[0].yes.tally))
    header = ["question", f"yes ({order})", name, f"no ({order})", name, "score"]
    if criterion == "entropy":
        header.append("gain")
    rows = []
    for stump, mark in zip(stumps, marks):
        row = [question_words(stump.question)]
        for leaf in leaves(stump):
            row += [" : ".join(_over(weight, common) for weight in leaf), decimal(impurity(leaf))]
        score = stump.score(impurity)
        row.append(cell(score))
        if criterion == "entropy":
            row.append(decimal(round(entropy(list(map(add, *leaves(stump)))) - score, 12)))
        rows.append([*row, mark])
    return Grid([*header, ""], rows, [at for at, mark in enumerate(marks) if mark])


def marks_for(scores: Sequence[float], best: int) -> list[str]:
    tied = tied_for_lowest(scores)
    return ["best" if at == best else "tied" if at in tied else "" for at in range(len(scores))]


def winner(problem: Problem, stump: Stump, n_tied: int, is_first: bool) -> Blocks:
    notes = [f"{n_tied} questions tie, and the first one wins."] if n_tied > 1 else []
    if is_first:
        notes.append("Each leaf votes for its heaviest class.")
    for side, leaf in ("yes", stump.yes), ("no", stump.no):
        if len(tied_labels(leaf)) > 1:
            notes.append(f"The {side} leaf is tied, so it takes {problem.spell(leaf.vote)}.")
    if notes:
        yield Text(" ".join(notes))
    yield Text("The stump: ", problem.rule(stump), ".")
    if not stump.question:
        yield Text("No column offers a question, so all the rows share one leaf.")
    elif stump.yes.vote == stump.no.vote:
        yield Text(
            "Both leaves vote alike. That is allowed: each leaf votes for its heaviest class, and"
            " here it is the same on both sides. The stump tilts every row's vote towards that"
            " class, and its mistakes still change the weights."
        )


def choice_among(
    problem: Problem, candidates: Sequence[Stump], stump: Stump, is_first: bool, is_listed: bool
) -> Blocks:
    """The first round has the idea and a worked score. `is_listed` adds the table of candidates."""
    criterion = problem.settings.criterion
    scores = [candidate.score(CRITERIA[criterion]) for candidate in candidates]
    marks = marks_for(scores, [each.question for each in candidates].index(stump.question))
    if is_first and stump.question:
        yield idea_of_a_score(criterion)
        yield from worked_score(problem, stump)
    if is_listed:
        ranked = sorted(range(len(scores)), key=lambda at: (not marks[at], round(scores[at], 9)))
        shown = sorted(ranked[: MAX_CANDIDATES if problem.fits_on_paper else 3])
        if len(shown) < len(scores):
            yield Text(f"These are the best {len(shown)} of the {len(scores)} questions:")
        else:
            yield Text("Each question's leaves, as the weight of each class, and its score:")
        yield score_table(problem, [candidates[at] for at in shown], [marks[at] for at in shown])
    yield from winner(problem, stump, len(marks) - marks.count(""), is_first)
    if not is_listed:
        yes, no = leaves(with_fractions(stump))
        yield formulas.question_score(criterion, yes, no)._replace(formula="")
