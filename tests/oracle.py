"""The stump search by brute force in exact fractions. It shares no code with the product."""

import math
import os
from fractions import Fraction

SWEEP = int(os.environ.get("SWEEP", "1"))  # how many times as many random cases to try


def some(cases, step):
    """Every so many of a long list of like cases. With a larger SWEEP, all of them."""
    return cases if SWEEP > 1 else cases[::step]


def leaf_cost(tally, criterion):
    """A leaf's weight times its impurity."""
    total = sum(tally)
    if not total:
        return 0
    if criterion == "gini":
        return total - sum(weight * weight for weight in tally) / total
    if criterion == "error":
        return total - max(tally)
    return -sum(weight * math.log2(weight / total) for weight in tally if weight)


def splits(X):
    for column, cells in enumerate(zip(*X)):
        values = sorted({cell for cell in cells if cell is not None})
        if values and isinstance(values[0], (str, bool)):
            values = values[:: -1 if isinstance(values[0], bool) else 1]
            for value in values[:1] if len(set(cells)) == 2 else values:  # two make one split
                if any(cell != value for cell in cells):
                    yield (column, "==", value), [cell == value for cell in cells]
        else:
            for low, high in zip(values, values[1:]):
                answers = [cell is not None and cell <= low for cell in cells]
                yield (column, "<=", float(Fraction(low + high) / 2)), answers
            if values and None in cells:
                yield (column, "<=", math.inf), [cell is not None for cell in cells]


def brute_force(X, y, weights, criterion, prefers_splits=True):
    """((column, operator, value), the vote on each row) for the first best split."""
    classes = sorted(set(y))
    noise = 1e-12 if isinstance(weights[0], float) else 0
    slack = 1e-12 if criterion == "entropy" else noise  # logarithms are not fractions
    best = None
    for question, answers in list(splits(X)) or [(None, [True] * len(X))]:
        leaves = {answer: [0] * len(classes) for answer in (True, False)}
        for answer, label, weight in zip(answers, y, weights):
            leaves[answer][classes.index(label)] += weight
        cost = sum(leaf_cost(leaf, criterion) for leaf in leaves.values())
        tops = [
            [k for k, w in zip(classes, leaf) if w >= max(leaf) - noise] for leaf in leaves.values()
        ]
        pairs = [(yes, no) for yes in tops[0] for no in tops[1]]
        if criterion == "error" and prefers_splits and question:
            real = [(yes, no) for yes, no in pairs if yes != no]
            cost, pairs = cost + (0 if real else Fraction(1, 10**30) + 9 * noise), real or pairs
        if best is None or cost < best[0] - slack:
            best = cost, question, [pairs[0][not answer] for answer in answers]
    return best[1:]


def random_table(rng, n_rows, n_classes=2):
    """A table full of ties, with numbers, text, booleans, gaps and repeated columns."""
    pools = [range(2), range(4), range(n_rows), "abcd", "ab", [True, False], [7], [None]]
    columns = []
    for _ in range(rng.randint(1, 4)):
        pool, gaps = rng.choice(pools), rng.choice([0, 0, 0.2, 0.6])
        columns.append([None if rng.random() < gaps else rng.choice(pool) for _ in range(n_rows)])
    columns.append(rng.choice(columns))
    y = [*range(n_classes), *(rng.randrange(n_classes) for _ in range(n_rows - n_classes))]
    return [list(row) for row in zip(*columns)], y


def noisy_table(rng, n_rows, n_columns=3, n_classes=2):
    """Tie-free numbers that 32-bit floats hold exactly, and labels that depend on them."""
    columns = [[v / 2**16 for v in rng.sample(range(2**16), n_rows)] for _ in range(n_columns)]
    X = [list(row) for row in zip(*columns)]
    return X, [int((row[0] + row[1] ** 2 + rng.gauss(0, 0.2)) * 1.9) % n_classes for row in X]
