"""Step 2 as blocks: how a question is scored, the candidates, and the winner."""

import math
from collections.abc import Sequence
from fractions import Fraction
from operator import add

from stump import CRITERIA, Stump, entropy, make_stump
from worked_examples.display import formulas
from worked_examples.display.blocks import Blocks, Grid, Text
from worked_examples.run.exact import Number
from worked_examples.run.notation import cell, decimal, listed, term
from worked_examples.run.problem import Problem
from worked_examples.run.records import Stage, leaves, tied_for_lowest, tied_labels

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


def idea(criterion: str) -> Text:
    return Text(
        "A question sends each row to a yes leaf or a no leaf, and a good question leaves each leaf"
        f" with mostly one class. {_MEASURES[criterion]}, where p is a class's share of the leaf's"
        " weight. A question's score averages its two leaves, so lower is better."
    )


def working(problem: Problem, stump: Stump, unit: str = "weight") -> Blocks:
    """One question's score, leaf by leaf."""
    criterion, common = problem.criterion, _common_denominator([stump])
    yes, no = leaves(stump)
    held = [
        listed([f"{_over(w, common)} of class {problem.spell(k)}" for k, w in tally.items() if w])
        for tally in (stump.yes.tally, stump.no.tally)
    ]
    label, weight = max(stump.no.tally.items(), key=lambda item: item[1])
    example = ""
    if 0 < weight < sum(no):
        share = (
            f"{_over(weight, common)} out of {_over(sum(no), common)}, or {term(weight / sum(no))}"
        )
        example = f" So in the no leaf, class {problem.spell(label)} has p = {share}."
    yield Text(
        f"Take {stump.question}. By {unit}, its yes leaf holds {held[0] or 'nothing'}, and its no"
        f" leaf holds {held[1] or 'nothing'}.{example}"
    )
    name = formulas.CRITERION_NAMES[criterion]
    yield formulas.impurity(f"{name} of yes", criterion, yes)
    yield formulas.impurity(f"{name} of no", criterion, no)
    yield formulas.score(criterion, yes, no)
    if criterion == "entropy":
        before = list(map(add, yes, no))
        yield Text(
            "The information gain is how far the entropy falls. The lowest score gains most."
        )
        yield formulas.impurity("entropy before", criterion, before)
        yield formulas.information_gain(before, stump.score(entropy))


def table(problem: Problem, stumps: Sequence[Stump], marks: Sequence[str]) -> Grid:
    impurity, name = CRITERIA[problem.criterion], formulas.CRITERION_NAMES[problem.criterion]
    common, order = _common_denominator(stumps), ":".join(map(problem.spell, stumps[0].yes.tally))
    header = ["question", f"yes leaf ({order})", name, f"no leaf ({order})", name, "score"]
    if problem.criterion == "entropy":
        header.append("gain")
    rows = []
    for stump, mark in zip(stumps, marks):
        row = [str(stump.question or "none")]
        for leaf in leaves(stump):
            row += [" : ".join(_over(weight, common) for weight in leaf), decimal(impurity(leaf))]
        score = stump.score(impurity)
        row.append(cell(score))
        if problem.criterion == "entropy":
            row.append(decimal(round(entropy(list(map(add, *leaves(stump)))) - score, 12)))
        rows.append([*row, mark])
    return Grid([*header, ""], rows, [at for at, mark in enumerate(marks) if mark])


def marks_for(scores: Sequence[float], first: str = "best") -> list[str]:
    marks = [""] * len(scores)
    for rank, position in enumerate(tied_for_lowest(scores)):
        marks[position] = "tied" if rank else first
    return marks


def winner(problem: Problem, stage: Stage, n_tied: int, words: str = "") -> Blocks:
    stump = stage.record.learner
    assert isinstance(stump, Stump)
    if n_tied > 1:
        words += f" {n_tied} questions tie, and the first one wins."
    if stage.number == 1:
        words += " Each leaf votes for its heaviest class."
    for side, leaf in ("yes", stump.yes), ("no", stump.no):
        if len(tied_labels(leaf)) > 1:
            words += f" The {side} leaf is tied, so it takes {problem.spell(leaf.vote)}, the first."
    verdict = f"The stump: {problem.rule(stump)}."
    if len(words) > 50:  # so that no line ends in the middle of the rule
        yield Text(words.strip())
        words = ""
    yield Text(f"{words} {verdict}".strip())
    if not stump.question:
        yield Text("No column offers a question, so all the rows share one leaf.")
    elif stump.yes.vote == stump.no.vote:
        yield Text(
            "Both leaves vote alike. That is allowed: each leaf votes for its heaviest class, and"
            " here it is the same on both sides. The stump tilts every row's vote towards that"
            " class, and its mistakes still change the weights."
        )


def choice(problem: Problem, stage: Stage, explained: bool, listed_in_full: bool) -> Blocks:
    """`explained` adds the idea and a worked score; `listed_in_full`, the table of candidates."""
    if stage.number in problem.given:
        yield Text(f"The stump is given: {problem.rule(stage.record.learner)}.")
        return
    candidates = stage.candidates(problem)
    scores = [score for _, score in candidates]
    marks = marks_for(scores)
    n_tied = len(marks) - marks.count("")
    data = stage.training_set(problem)
    words = f"Each row of the sample weighs 1/{len(data[1])}. " if stage.record.sample else ""
    best = candidates[marks.index("best")][0]
    if not listed_in_full:
        yield from winner(problem, stage, n_tied, f"{words}The new weights give new scores.")
        exact = make_stump(best.question, *data)
        yield formulas.score(problem.criterion, *leaves(exact))._replace(formula="")
        return
    if explained and best.question:
        yield idea(problem.criterion)
        yield from working(problem, make_stump(best.question, *data))
    ranked = sorted(range(len(scores)), key=lambda at: (not marks[at], round(scores[at], 9)))
    shown = sorted(ranked[:MAX_CANDIDATES])
    if len(shown) < len(scores):
        words += f"These are the best {len(shown)} of the {len(scores)} questions:"
    else:
        words += "Every question is scored like that:" if explained else "The questions:"
    yield Text(words)
    stumps = [make_stump(candidates[at][0].question, *data) for at in shown]
    yield table(problem, stumps, [marks[at] for at in shown])
    yield from winner(problem, stage, n_tied)
