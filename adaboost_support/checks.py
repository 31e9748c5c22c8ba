"""Checks of a model's settings, labels and weights."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

from adaboost_support.rows import Schema, as_list, check_training_rows, plain
from stump import CRITERIA, Label, Table, take

SAMPLINGS = ("reweight", "resample", "resample-and-reset")
MAX_CLASSES = 256
LOWEST_RATE, HIGHEST_RATE = 1e-6, 1000


def check_choice(name: str, choice: str, choices: Iterable[str]) -> None:
    if choice not in list(choices):
        raise ValueError(f"{name} must be one of {', '.join(choices)}, not {choice!r}")


def check_rate(rate: Any) -> None:
    if type(plain(rate)) not in (int, float) or not LOWEST_RATE <= rate <= HIGHEST_RATE:
        limits = f"from {LOWEST_RATE} to {HIGHEST_RATE}"
        raise ValueError(f"learning_rate must be {limits}, not {rate!r}")


def check_settings(model: Any) -> None:
    count = plain(model.n_estimators)
    if type(count) is not int or count < 1:
        raise ValueError(f"n_estimators must be a whole number, 1 or more, not {count!r}")
    check_rate(getattr(model, "learning_rate", 1))
    check_choice("criterion", getattr(model, "criterion", "gini"), CRITERIA)
    check_choice("sampling", getattr(model, "sampling", "reweight"), SAMPLINGS)


def check_labels(y: Any, n_rows: int, classes: Sequence[Label] = ()) -> list[Label]:
    labels = as_list(y, "y")
    if len(labels) != n_rows:
        raise ValueError(f"X has {n_rows} rows, but y has {len(labels)} labels")
    if not set(map(type, labels)) <= {int, str, bool}:
        if all(isinstance(label, list) and len(label) == 1 for label in labels):  # as df[["y"]]
            labels = [label for [label] in labels]
        labels = [plain(label) if hasattr(label, "dtype") else label for label in labels]
        for row, label in enumerate(labels):
            if plain(label) is None or isinstance(label, list):
                raise ValueError(f"row {row} needs one label in a flat y, not {label!r}")
    try:
        sorted({*labels, *classes})
    except TypeError as problem:
        raise TypeError(f"the labels must be of one sortable kind: {problem}") from None
    return labels


def check_classes(y: Sequence[Label]) -> list[Label]:
    classes = sorted(set(y))
    if len(classes) < 2:
        raise ValueError(f"y has only one class, {classes[0]!r}, among the rows that have weight")
    regressor = "To predict a number, use worked_examples.extensions.AdaBoostRegressor"
    if len(classes) > MAX_CLASSES:
        raise ValueError(f"y has {len(classes)} classes, over {MAX_CLASSES}. {regressor}")
    if len(classes) > 2 and isinstance(classes[0], (int, float)):
        has_decimals = any(label % 1 for label in classes)
        if has_decimals or len(classes) > max(20, len(y) / 3):
            raise ValueError(
                f"y looks measured: it holds {len(classes)} different numbers in {len(y)} rows."
                f" {regressor}. If they are classes, give them as text, with str(label)"
            )
    return classes


def check_weights(sample_weight: Any, n_rows: int) -> list[float]:
    """Weights that sum to 1."""
    if sample_weight is None:
        return [1 / n_rows] * n_rows
    weights = [plain(weight) for weight in as_list(sample_weight, "sample_weight")]
    if len(weights) != n_rows:
        raise ValueError(f"X has {n_rows} rows, but sample_weight has {len(weights)} weights")
    for row, weight in enumerate(weights):
        if not isinstance(weight, (int, float)) or not 0 <= weight < math.inf:
            raise ValueError(f"row {row}: a weight must be finite and not negative, not {weight!r}")
    largest = max(weights)
    if not largest:
        raise ValueError("every sample_weight is 0")
    scaled = [weight / largest for weight in weights]  # so that their sum cannot overflow
    total = sum(scaled)
    return [weight / total for weight in scaled]


def check_fit(
    model: Any, X: Any, y: Any, sample_weight: Any
) -> tuple[Table, list[Label], list[float], Schema]:
    """Plain rows, labels and weights that sum to 1. Rows of weight 0 are left out."""
    check_settings(model)
    table, schema = check_training_rows(X)
    labels, weights = check_labels(y, len(table)), check_weights(sample_weight, len(table))
    if all(weights):
        return table, labels, weights, schema
    rows = [row for row, weight in enumerate(weights) if weight]
    return take(table, rows), [labels[r] for r in rows], [weights[r] for r in rows], schema
