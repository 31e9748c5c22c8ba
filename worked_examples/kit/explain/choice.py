"""Step 2 as blocks: how a question is scored, the candidates, and the winner."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import compress, pairwise, product
from operator import add, ne

from adaboost import total_error
from stump import CRITERIA, TOLERANCE, Leaf, Stump, Weights, entropy, make_stump, midpoint, take
from worked_examples.kit.explain import formulas
from worked_examples.kit.explain.differences import Difference, difference
from worked_examples.kit.given import voting
from worked_examples.kit.notation import Number, cell, decimal, exact, listed, plural, term, value
from worked_examples.kit.problem import Problem, question_words
from worked_examples.kit.run import leaves, questions_of, tied_for_lowest, tied_labels
from worked_examples.kit.show.blocks import Blocks, Calculation, Grid, Text, phrase

MAX_CANDIDATES = 20
CRITERION_NAMES = {"gini": "Gini", "entropy": "entropy"}
_MEASURES = {
    "gini": "Gini measures how mixed a leaf is: it is 0 if the leaf holds just one class.",
    "entropy": "Entropy measures how mixed a leaf is: it is 0 if the leaf holds just one class.",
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


def in_rows(stump: Stump, n_rows: int) -> Stump:
    """Its tallies as counts, for when all the rows weigh the same."""
    each = sum(map(sum, leaves(stump))) / n_rows
    yes, no = (
        Leaf({label: round(weight / each) for label, weight in leaf.tally.items()}, leaf.vote)
        for leaf in (stump.yes, stump.no)
    )
    return Stump(stump.question, yes, no)


def idea_of_a_score(criterion: str) -> Text:
    return Text(
        "A question sorts the rows into two leaves, yes and no. Each leaf votes for the class with"
        f" the most weight in it. {_MEASURES[criterion]} Below, p is a class's share of the leaf's"
        " weight. The question with the lowest score wins."
    )


def score_from_leaves(criterion: str, stump: Stump, spell: Callable[[Number], str]) -> Calculation:
    """`spell` writes a leaf's impurity as the reader has just seen it."""
    stump, impurity, name = with_fractions(stump), CRITERIA[criterion], CRITERION_NAMES[criterion]
    common, tallies = _common_denominator([stump]), leaves(stump)
    total = sum(map(sum, tallies))
    part, shares = "weight", [_over(sum(leaf), common) for leaf in tallies]
    if not math.isclose(total, 1):
        part, shares = "share", [f"{term(sum(leaf), 5)}/{term(total, 5)}" for leaf in tallies]
    terms = [(share, impurity(leaf)) for share, leaf in zip(shares, tallies)]
    working = " + ".join(f"{share} * {spell(own)}" for share, own in terms)
    score = sum(sum(leaf) * impurity(leaf) for leaf in tallies) / total
    formula = f"yes leaf's {part} * its {name} + no leaf's {part} * its {name}"
    return Calculation("score", formula, working, value(score), "stump.split_score")


def worked_score(problem: Problem, stump: Stump) -> Blocks:
    """One question's score, leaf by leaf."""
    stump = with_fractions(stump)
    criterion, common = problem.settings.criterion, _common_denominator([stump])
    yes, no = leaves(stump)
    held = [
        listed([f"{_over(w, common)} of class {problem.spell(k)}" for k, w in tally.items() if w])
        for tally in (stump.yes.tally, stump.no.tally)
    ]
    yield Text(
        "Take ",
        question_words(stump.question),
        f". By weight, its yes leaf holds {held[0] or 'nothing'}, and its no leaf holds"
        f" {held[1] or 'nothing'}.",
    )
    name = CRITERION_NAMES[criterion]
    for side, leaf in ("yes", yes), ("no", no):
        yield formulas.impurity(f"{name} of {side}", criterion, leaf)
        yield from difference(
            formulas.impurity_by_formula(criterion, leaf), CRITERIA[criterion](leaf)
        )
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
    common = _common_denominator(stumps)
    header = ["question", "yes leaf", name, "no leaf", name, "score"]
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
    words = f"We try {plural(len(candidates), 'question')}."
    for column, name in enumerate(problem.X.columns):
        cuts = [q for q in questions_of(candidates) if (q.column, q.operator) == (column, "<=")]
        values = sorted({row[column] for row in problem.X} - {None}) if cuts else []
        for cut, (low, high) in product(cuts, list(pairwise(values))[-1:]):
            if cut.value != midpoint(low, high):
                continue
            return phrase(
                f"{words} Sort a column's values, and put a threshold midway between each two"
                f" neighbours. In {name}, the value after {low} is {high}, so we try ",
                question_words(cut),
                ".",
            )
    return words


def _scores(problem: Problem, candidates: Sequence[Stump]) -> list[float]:
    return [each.score(CRITERIA[problem.settings.criterion]) for each in candidates]


def _lowest(problem: Problem, candidates: Sequence[Stump], stump: Stump, most: int) -> list[Stump]:
    """Those with the lowest scores, in their own order, and the chosen one in any case."""
    scores = _scores(problem, candidates)
    is_chosen = [each.question == stump.question for each in candidates]
    ranked = sorted(range(len(scores)), key=lambda at: (round(scores[at], 9), not is_chosen[at]))
    return [each for at, each in enumerate(candidates) if at in ranked[:most] or is_chosen[at]]


def _mark(is_chosen: bool, is_lowest: bool, has_won: bool) -> str:
    """`has_won` if the chosen stump is among the lowest."""
    if is_chosen:
        return "best" if is_lowest else "used"
    return ("tied" if has_won else "lowest") if is_lowest else ""


def best_few(problem: Problem, candidates: Sequence[Stump], stump: Stump, most: int) -> Blocks:
    shown = _lowest(problem, candidates, stump, most)
    tied = [shown[at].question for at in tied_for_lowest(_scores(problem, shown))]
    marks = [
        _mark(each.question == stump.question, each.question in tied, stump.question in tied)
        for each in shown
    ]
    which = f"The best {most} questions." if most < len(candidates) else "The questions."
    classes = ", then of class ".join(map(problem.spell, stump.yes.tally))
    yield Text(f"{which} Each leaf shows its weight of class {classes}:")
    yield score_table(problem, shown, marks)


def mistakes_of_each(
    problem: Problem,
    rows: Sequence[int],
    weights: Weights,
    candidates: Sequence[Stump],
    stump: Stump,
    most: int,
) -> Blocks:
    """As papers score stumps: by their wrong rows. With two classes, in both directions."""
    X, y, weights = take(problem.X, rows), [problem.y[row] for row in rows], exact(weights)
    lowest = _lowest(problem, candidates, stump, most)
    shown = [stump if each.question == stump.question else each for each in lowest]  # its own votes
    if problem.n_classes == 2:
        minus, plus = problem.classes
        splits = [each for each in shown if each.question]
        shown = [
            voting(each, *votes) for each in splits for votes in ((plus, minus), (minus, plus))
        ]
        shown += [voting(make_stump(None, X, y, weights), label) for label in (plus, minus)]
    wrongs = [list(map(ne, each(X), y)) for each in [*shown, stump]]
    *errors, own = [total_error(weights, wrong) for wrong in wrongs]
    table, bar = [], min(errors) + TOLERANCE
    for each, wrong, error in zip(shown, wrongs, errors):
        is_chosen = wrong == wrongs[-1] and each.question in (None, stump.question)
        missed = ", ".join(compress(problem.names_of(rows), wrong)) or "none"
        missed = missed if problem.lists_its_rows else plural(sum(wrong), "row")
        mark = _mark(is_chosen, error <= bar, own <= bar)
        table.append([problem.rule(each), missed, cell(error), mark])
    words = "A stump's error is the summed weight of its wrong rows, and the least wins."
    if most < len(candidates):
        words += f" For {most} of the {len(candidates)} questions:"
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


def departure(problem: Problem, candidates: Sequence[Stump], stump: Stump) -> Difference | None:
    """What sets a chosen stump apart from those that the rule could give, if anything."""
    tied = [candidates[at] for at in tied_for_lowest(_scores(problem, candidates))]
    if stump.question not in [each.question for each in tied]:
        words = f"The lowest {problem.settings.criterion.replace('gini', 'Gini')} score is that of "
        best, used = question_words(tied[0].question), question_words(stump.question)
        return Difference(words, best, "; this run uses ", used, ".")
    if any(leaf.vote not in tied_labels(leaf) for leaf in (stump.yes, stump.no)):
        return Difference("In this run, a leaf does not vote for its heaviest class.")
    return None


def winner(problem: Problem, candidates: Sequence[Stump], stump: Stump) -> Blocks:
    if departed := departure(problem, candidates, stump):
        yield departed
        yield Text("The stump: ", problem.rule(stump), ".")
        return
    tied = [candidates[at].question for at in tied_for_lowest(_scores(problem, candidates))]
    words, is_constant = "", stump.yes.vote == stump.no.vote
    if problem.settings.criterion != "error":  # whose table has marked the ties
        if len(tied) > 1:
            which = "the first" if stump.question == tied[0] else "a later one"
            words = f"{len(tied)} questions tie, and we take {which}. "
        for side, leaf in ("yes", stump.yes), ("no", stump.no):
            if len(tied_labels(leaf)) > 1:
                words += f"The {side} leaf is tied, so it takes {problem.spell(leaf.vote)}. "
    elif len(tied) == len(candidates) > 1 and not is_constant:
        words = "Of equals, we take one whose two leaves vote differently. "
    if (
        words and len(words + problem.rule(stump)) > 66
    ):  # so that no line ends in the middle of the rule
        yield Text(words)
        words = ""
    yield Text(words, "The stump: ", problem.rule(stump), ".")
    if not stump.question:
        yield Text("No column offers a question, so all the rows share one leaf.")
    elif is_constant:
        yield Text(
            "Both leaves of ",
            question_words(stump.question),
            " vote alike. That is allowed: no other class has more weight on either side.",
        )
