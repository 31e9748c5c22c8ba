"""The core's formulas with the numbers put in.

Each `..._by_formula` is the printed formula worked without the core, which a student may have
changed, so that the board has something to compare a run's value with.
"""

import math
from collections.abc import Sequence
from itertools import compress

from stump import TOLERANCE, entropy, shares
from worked_examples.kit.check.claims import DETAILED_ROUNDS
from worked_examples.kit.notation import Number, fine, is_handy, operand, short, sum_of, term, value
from worked_examples.kit.settings import DEFAULTS, Settings
from worked_examples.kit.show.blocks import Calculation


def say_by_formula(error: float, n_classes: int, learning_rate: float) -> float:
    if error in (0, 1):
        return math.inf if error == 0 else -math.inf
    if not 0 < error < 1:
        return math.nan
    say = math.log((1 - error) / error * (n_classes - 1)) / 2
    return learning_rate * say if abs(say) > TOLERANCE else 0.0


def raw_weight_by_formula(weight: float, is_wrong: bool, say: float) -> float:
    power = say if is_wrong else -say
    return weight * math.exp(power) if power < 700 else math.inf


def impurity_by_formula(criterion: str, tally: Sequence[Number]) -> Number:
    ps = shares(tally)
    return (
        1 - sum(p * p for p in ps)
        if criterion == "gini"
        else sum(p * -math.log2(p) for p in ps if p)
    )


def impurity(name: str, criterion: str, tally: Sequence[Number]) -> Calculation:
    ps = shares(tally)
    if criterion == "gini":
        formula, working = "1 - sum of p^2", " - ".join(["1", *(f"{operand(p)}^2" for p in ps)])
    else:
        formula = "sum of p * log2(1/p)"
        working = " + ".join(f"{term(p)} * log2({term(1 / p)})" for p in ps if p)
    result = value(impurity_by_formula(criterion, tally))
    return Calculation(name, formula, working, result, f"stump.{criterion}")


def information_gain(before: Sequence[Number], after: float) -> Calculation:
    working, gain = f"{fine(entropy(before))} - {fine(after)}", entropy(before) - after
    return Calculation(
        "information gain", "entropy before - score", working, short(round(gain, 12))
    )


def error(weights: Sequence[Number], wrong: Sequence[bool], total: Number) -> Calculation:
    formula, working = "sum of the wrong rows' weights", sum_of(compress(weights, wrong))
    if not math.isclose(sum(weights), 1):
        formula, working = f"{formula} / all the weight", f"({working}) / {fine(sum(weights), 5)}"
    result = fine(total) if working == str(total) else value(total)
    return Calculation("total error", formula, working, result, "adaboost.total_error")


def say(
    error: Number,
    amount: float,
    settings: Settings = DEFAULTS,
    n_classes: int = 2,
    name: str = "say",
) -> Calculation:
    """`amount` is the core's say, which is shown in the settings' convention."""
    convention, rate = settings.convention, settings.learning_rate
    ln = convention.ln
    formula = f"{ln}((1 - error) / error)"
    steps = [f"{ln}({operand(1 - error)} / {operand(error)})"]
    if n_classes > 2:
        formula += f" + {ln}(K - 1)"
        steps[0] += f" + {ln}({n_classes - 1})"
    if is_handy(error) and 0 < error < 1:
        steps.append(f"{ln}({(1 - error) / error * (n_classes - 1)})")
    if rate != 1:
        formula = f"learning rate * ({formula})"
        steps = [f"{rate:g} * ({step})" for step in steps]
    result = short(convention.scale * amount)
    return Calculation(name, formula, " = ".join(steps), result, "adaboost.amount_of_say")


def beta(error: Number, say: float, is_plain: bool) -> Calculation:
    """`is_plain` with two classes and a learning rate of 1. `say` has no 1/2."""
    if not is_plain:
        return Calculation("beta", "e^(-say)", f"e^({short(-say)})", fine(math.exp(-say), 5))
    working, formula = f"{operand(error)} / {operand(1 - error)}", "e^(-say) = error / (1 - error)"
    return Calculation("beta", formula, working, value(error / (1 - error)))


def raw_weight(
    name: str, weight: Number, is_wrong: bool, amount: float, raw: float, say_word: str = "say"
) -> Calculation:
    formula = f"weight * e^{say_word}" if is_wrong else f"weight * e^(-{say_word})"
    working = f"{term(weight)} * e^({short(amount if is_wrong else -amount)})"
    source = "adaboost.increased_weight" if is_wrong else "adaboost.decreased_weight"
    return Calculation(name, formula, working, fine(raw, 5), source)


def normalizer(raw_weights: Sequence[float]) -> Calculation:
    total = fine(sum(raw_weights))
    return Calculation("Z", "sum of the raw weights", sum_of(raw_weights, 5), total)


def new_weight(name: str, raw: float, total: float, weight: Number) -> Calculation:
    working = f"{fine(raw, 5)} / {fine(total)}"
    return Calculation(name, "raw weight / Z", working, value(weight), "adaboost.normalize")


def normalizer_from_error(
    error: Number, total: float, name: str = "Z", shrunk_say: float | None = None
) -> Calculation:
    """The short way holds only for the whole say, so give one that a learning rate has changed."""
    formula, working = "2 sqrt(error * (1 - error))", f"2 sqrt({term(error)} * {term(1 - error)})"
    if shrunk_say is not None and math.isfinite(shrunk_say):
        up, down = short(shrunk_say), short(-shrunk_say)
        formula = "error * e^say + (1 - error) * e^(-say)"
        working = f"{term(error)} * e^({up}) + {term(1 - error)} * e^({down})"
    return Calculation(name, formula, working, fine(total))


def bound(normalizers: Sequence[float], product: float) -> Calculation:
    working, n = " * ".join(map(fine, normalizers)), len(normalizers)
    if n > 3 and len(set(normalizers)) == 1:  # a power needs more digits of its base
        working = f"{fine(normalizers[0], 4 + len(str(n)))}^{n}"
    return Calculation("bound", "product of the Zs", working, fine(product))


def vote(
    says: Sequence[float], signs: Sequence[int], total: float, say_word: str = "say"
) -> Calculation:
    """
    >>> vote([2, 10, 1], [-1, 1, -1], 7)[2:4]
    ('2(-1) + 10(1) + 1(-1)', '7')
    """
    amounts = [f"({short(amount)})" if amount < 0 else short(amount) for amount in says]
    working = " + ".join(f"{amount}({sign})" for amount, sign in zip(amounts, signs))
    working = working if len(says) <= DETAILED_ROUNDS else ""
    formula = f"sum of {say_word} * vote"
    return Calculation("weighted sum", formula, working, short(total), "adaboost.weighted_vote")


def points(label: str, own_says: Sequence[float], total: float) -> Calculation:
    working = " + ".join(map(operand, own_says)) if len(own_says) <= DETAILED_ROUNDS else ""
    formula = "sum over the votes for it"
    return Calculation(
        f"points for {label}", formula, working, short(total), "adaboost.say_per_class"
    )
