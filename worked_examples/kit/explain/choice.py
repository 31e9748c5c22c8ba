"""Step 2 as blocks: how a question is scored, the candidates, and the winner."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import compress
from operator import add, ne

from adaboost import total_error
from stump import CRITERIA, TOLERANCE, Leaf, Stump, entropy, make_stump, weighted_error
from worked_examples.kit.explain import formulas
from worked_examples.kit.given import voting
from worked_examples.kit.notation import Number, cell, decimal, exact, listed, term, value
from worked_examples.kit.problem import Problem, question_words
from worked_examples.kit.run import Run, leaves, questions_of, tied_for_lowest, tied_labels
from worked_examples.kit.show.blocks import Blocks, Calculation, Grid, Text, phrase

MAX_CANDIDATES = 20
CRITERION_NAMES = {"gini": "Gini", "entropy": "entropy"}
_MEASURES = {
    "gini": "Gini measures how mixed a leaf is",
    "entropy": "Entropy measures how mixed a leaf is",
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
        "A question sends each row to a yes leaf or a no leaf, and each leaf votes for its heaviest"
        f" class. {_MEASURES[criterion]}, where p is a class's share of the leaf's weight. A"
        " question's score averages its two leaves by weight, and the lowest wins."
    )


def score_from_leaves(criterion: str, stump: Stump, spell: Callable[[Number], str]) -> Calculation:
    """`spell` writes a leaf's impurity as the reader has just seen it."""
    stump, impurity, name = with_fractions(stump), CRITERIA[criterion], CRITERION_NAMES[criterion]
    common, tallies = _common_denominator([stump]), leaves(stump)
    total = sum(map(sum, tallies))
    shares = [
        f"{sum(leaf)}/{total}" if total > 1.5 else _over(sum(leaf), common) for leaf in tallies
    ]
    working = " + ".join(f"{w} * {spell(impurity(leaf))}" for w, leaf in zip(shares, tallies))
    formula = f"yes leaf's weight * its {name} + no leaf's weight * its {name}"
    return Calculation("score", formula, working, value(stump.score(impurity)), "stump.split_score")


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
    yield Text(
        "Take ",
        question_words(stump.question),
        f". By {unit}, its yes leaf holds {held[0] or 'nothing'}, and its no leaf holds"
        f" {held[1] or 'nothing'}.",
    )
    name = CRITERION_NAMES[criterion]
    yield formulas.impurity(f"{name} of yes", criterion, yes)
    yield formulas.impurity(f"{name} of no", criterion, no)
    yield score_from_leaves(criterion, stump, term)
    if criterion == "entropy":
        before = list(map(add, yes, no))
        yield Text(
            "The information gain is how far the entropy falls. The lowest score gains most."
        )
        yield formulas.impurity("entropy before", criterion, before)
        yield formulas.information_gain(before, stump.score(entropy))


def score_table(
    problem: Problem, stumps: Sequence[Stump], marks: Sequence[str], with_fraction: bool = True
) -> Grid:
    criterion, stumps = problem.settings.criterion, [with_fractions(stump) for stump in stumps]
    impurity, name = CRITERIA[criterion], CRITERION_NAMES[criterion]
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
        row.append(
            cell(score) if with_fraction and Fraction(score).denominator < 100 else decimal(score)
        )
        if criterion == "entropy":
            row.append(decimal(round(entropy(list(map(add, *leaves(stump)))) - score, 12)))
        rows.append([*row, mark])
    return Grid([*header, ""], rows, [at for at, mark in enumerate(marks) if mark])


def where_thresholds_lie(problem: Problem, candidates: Sequence[Stump]) -> str:
    """Where the questions come from, shown for the first column of numbers."""
    words = f"There are {len(candidates)} questions to try."
    for column, name in enumerate(problem.X.columns):
        cuts = [q for q in questions_of(candidates) if (q.column, q.operator) == (column, "<=")]
        values = sorted({row[column] for row in problem.X} - {None}) if cuts else []
        if len(values) > 1:
            low, high = values[-2:]
            return phrase(
                f"{words} A threshold lies midway between two neighbouring values of a column:"
                f" {name} has {low} and {high}, with none between, which gives ",
                question_words([q for q in cuts if q.value < high][-1]),
                ".",
            )
    return words


def _lowest(problem: Problem, candidates: Sequence[Stump], stump: Stump, most: int) -> list[int]:
    """The places of the chosen stump and of its closest rivals, in order."""
    impurity = CRITERIA[problem.settings.criterion]
    ranks = [
        (each.question != stump.question, round(each.score(impurity), 9)) for each in candidates
    ]
    return sorted(sorted(range(len(ranks)), key=ranks.__getitem__)[:most])


def best_few(problem: Problem, candidates: Sequence[Stump], stump: Stump, most: int) -> Blocks:
    shown = [candidates[at] for at in _lowest(problem, candidates, stump, most)]
    tied = tied_for_lowest([each.score(CRITERIA[problem.settings.criterion]) for each in shown])
    marks = [
        "best" if each.question == stump.question else "tied" if at in tied else ""
        for at, each in enumerate(shown)
    ]
    which = f"{most} of the lowest scores" if most < len(candidates) else "The questions"
    yield Text(f"{which}, with each leaf's weight in each class:")
    yield score_table(problem, shown, marks)


def mistakes_of_each(
    run: Run, number: int, candidates: Sequence[Stump], stump: Stump, most: int
) -> Blocks:
    """As papers score stumps: by their wrong rows. With two classes, in both directions."""
    problem, (X, y, weights) = run.problem, run.training_set(number)
    rows, weights = run.rounds[number - 1].sample or range(len(y)), exact(weights)
    shown = [candidates[at] for at in _lowest(problem, candidates, stump, most)]
    if problem.n_classes == 2:
        minus, plus = problem.classes
        splits = [each for each in shown if each.question]
        shown = [
            voting(each, *votes) for each in splits for votes in ((plus, minus), (minus, plus))
        ]
        shown += [voting(make_stump(None, X, y, weights), label) for label in (plus, minus)]
    table, least = [], stump.score(weighted_error)
    for each in shown:
        wrong = list(map(ne, each(X), y))
        error = total_error(weights, wrong)
        is_chosen = each(X) == stump(X) and each.question in (None, stump.question)
        mark = "best" if is_chosen else "tied" if error <= least + TOLERANCE else ""
        missed = ", ".join(map(problem.name, compress(rows, wrong))) or "none"
        table.append([problem.rule(each), missed, cell(error), mark])
    words = "A stump's error is the summed weight of its wrong rows, and the least wins."
    if most < len(candidates):
        words += f" For the best {most} of the {len(candidates)} questions:"
    yield Text(words)
    marked = [at for at, row in enumerate(table) if row[-1]]
    yield Grid(["stump", "wrong rows", "error", ""], table, marked)


def rescoring(
    problem: Problem, before: Sequence[Stump], last: Stump, after: Sequence[Stump], stump: Stump
) -> Grid:
    """The last winner and the new one, each under the old weights and then under the new."""
    questions = [each.question for each in after]
    places = dict.fromkeys(questions.index(each.question) for each in (last, stump))
    old, new = (
        score_table(problem, [own[at] for at in places], [""] * len(places), with_fraction=False)
        for own in (before, after)
    )
    rows = []
    for (question, *was, _), (_, *now, _) in zip(old.rows, new.rows):
        rows += [[question, "before", *was], [question, "now", *now]]
    return Grid([new.header[0], "", *new.header[1:-1]], rows, [len(rows) - 1])


def winner(problem: Problem, candidates: Sequence[Stump], stump: Stump) -> Blocks:
    scores = [each.score(CRITERIA[problem.settings.criterion]) for each in candidates]
    n_tied = len(tied_for_lowest(scores))
    words = f"{n_tied} questions tie, and the first wins. " if n_tied > 1 else ""
    if problem.settings.criterion == "error":  # its table has marked the ties
        is_level = n_tied == len(candidates) > 1 and stump.yes.vote != stump.no.vote
        words = "Of equals, the first that really splits the rows wins. " if is_level else ""
    for side, leaf in ("yes", stump.yes), ("no", stump.no):
        if len(tied_labels(leaf)) > 1 and problem.settings.criterion != "error":
            words += f"The {side} leaf is tied, so it takes {problem.spell(leaf.vote)}. "
    if len(words) > 40:  # so that no line ends in the middle of the rule
        yield Text(words)
        words = ""
    yield Text(words, "The stump: ", problem.rule(stump), ".")
    if not stump.question:
        yield Text("No column offers a question, so all the rows share one leaf.")
    elif stump.yes.vote == stump.no.vote:
        yield Text(
            "Both leaves vote alike. That is allowed: each leaf votes for its heaviest class, and"
            " here it is the same on both sides. The stump tilts every row's vote towards that"
            " class, and its mistakes still change the weights."
        )
