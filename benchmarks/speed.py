"""Our public API beside scikit-learn's, one thread each, 50 rounds unless stated.

python -m benchmarks.speed [FILE.csv ...]
"""

import csv
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import pandas as pd
from sklearn import datasets, ensemble
from sklearn.tree import DecisionTreeClassifier
from threadpoolctl import threadpool_limits

from adaboost import AdaBoostClassifier
from worked_examples import extensions
from worked_examples.kit.experiments import hastie, waveform
from worked_examples.play.view import State, view
from worked_examples.solve.fields import FileOptions
from worked_examples.solve.reader import read_dataset

Data = tuple[Any, Any]
BOOSTED = ensemble.AdaBoostClassifier


def race(*jobs: Callable[[], object], repeats: int = 7) -> list[float]:
    """Each job's best time in milliseconds. They take turns, so that noise hits them alike."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(repeats):
        for job, own in zip(jobs, times):
            start = time.perf_counter()
            job()
            own.append(1000 * (time.perf_counter() - start))
    return [min(own) for own in times]


def as_lists(data: Data) -> Data:
    return data[0].tolist(), data[1].tolist()


def as_arrays(data: Data) -> Data:
    """Ready-made for scikit-learn: one-hot, 32-bit, no gaps, and numbers for labels."""
    X, y = pd.get_dummies(pd.DataFrame(list(data[0]))), pd.Series(data[1])
    codes = y if y.dtype.kind in "if" else y.astype("category").cat.codes
    return X.fillna(X.median()).to_numpy("float32"), codes.to_numpy()


def report(name: str, *jobs: Callable[[], object], repeats: int = 7) -> float:
    mine, theirs = race(*jobs, repeats=repeats)
    print(f"| {name} | {mine:.1f} | {theirs:.1f} | {theirs / mine:.2f} |", flush=True)
    return theirs / mine


def fit(name: str, data: Data, ours: Any, theirs: Any = None, repeats: int = 7) -> float:
    other = partial((theirs or BOOSTED)().fit, *as_arrays(data))
    size = f"{len(data[0]):,} x {len(data[0][0])}"
    return report(f"{name}, {size}", partial(ours.fit, *data), other, repeats=repeats)


def two_class_sets(paths: list[str]) -> dict[str, Data]:
    pixels, digit = datasets.load_digits(return_X_y=True)
    wines, grower = datasets.load_wine(return_X_y=True)
    inputs, output = datasets.make_friedman1(5000, 15, random_state=2)
    arrays = {
        "breast cancer": datasets.load_breast_cancer(return_X_y=True),
        "digits, odd or even": (pixels, digit % 2),
        "wine, second grower": (wines, grower == 1),
        "Friedman 1, above 14": (inputs, output > 14),
        "circles": datasets.make_circles(3000, noise=0.2, factor=0.6, random_state=2),
        "wide": datasets.make_classification(500, 200, n_informative=9, random_state=2),
    }
    files = {Path(path).stem: read_dataset(path, FileOptions(task="classes")) for path in paths}
    sets = {name: (data.X, data.y) for name, data in files.items()}
    return (
        sets
        | {name: as_lists(data) for name, data in arrays.items()}
        | {"Hastie": hastie(20_000, 0)}
    )


def models(paths: list[str]) -> None:
    print("| job | ours, ms | scikit-learn, ms | speed |\n| --- | --- | --- | --- |")
    sets = two_class_sets(paths)
    for sampling in "reweight", "resample":
        ours = AdaBoostClassifier(sampling=sampling, random_state=0)
        speeds = [fit(f"{sampling}: {name}", data, ours, repeats=5) for name, data in sets.items()]
        print(f"| **{sampling}: geometric mean** | | | **{geometric_mean(speeds):.2f}** |")

    data, trees = hastie(2000, 0), partial(extensions.tree_learner, max_depth=3)
    deep = partial(BOOSTED, DecisionTreeClassifier(max_depth=3))
    for criterion in "entropy", "error":
        fit(criterion, data, AdaBoostClassifier(criterion=criterion))
    fit("3 classes", waveform(2000, 0), AdaBoostClassifier())
    fit("SAMME.R", data, extensions.SammeRClassifier())
    fit("depth-3 trees", data, AdaBoostClassifier(weak_learner=trees), deep, 3)
    numbers = as_lists(datasets.make_friedman1(2000, noise=1, random_state=0))
    fit("AdaBoost.R2", numbers, extensions.AdaBoostRegressor(), ensemble.AdaBoostRegressor, 3)
    forest = partial(ensemble.RandomForestClassifier, 50)
    for own in data, sets["breast cancer"]:
        fit(
            "bagging, 10 trees",
            own,
            extensions.BaggingClassifier(10),
            ensemble.BaggingClassifier,
            3,
        )
        fit("forest", own, extensions.RandomForestClassifier(), forest, 3)

    (X, y), arrays = sets["Hastie"], as_arrays(sets["Hastie"])
    mine, theirs = AdaBoostClassifier().fit(X, y), BOOSTED().fit(*arrays)
    for method, n in ("predict", 1), ("predict", len(y)), ("predict_proba", len(y)):
        jobs = (
            partial(getattr(mine, method), X[:n]),
            partial(getattr(theirs, method), arrays[0][:n]),
        )
        report(f"`{method}`, {n:,} x 10", *jobs)


def growth() -> None:
    print("\n| rows, of 10 columns | fit, ms | peak allocation, MB |\n| --- | --- | --- |")
    for n in 10_000, 100_000:
        job = partial(AdaBoostClassifier().fit, *hastie(n, 0))
        [took] = race(job, repeats=2)
        tracemalloc.start()
        job()
        print(f"| {n:,} | {took:.0f} | {tracemalloc.get_traced_memory()[1] / 1e6:.0f} |")
        tracemalloc.stop()


def playground() -> None:
    X, y = hastie(50, 0)
    points = [[*cells[:2], label] for cells, label in zip(X, y)]
    [took] = race(partial(view, State(points, [-4, 4, -4, 4], "abcd", round=50)), repeats=9)
    print(f"\nThe playground's answer for 50 points and 50 rounds takes {took:.0f} ms.")


COMMANDS = [
    "placement",
    "placement --html page.html",
    "placement --check 3:say=0.77",
    "placement --rounds 1000",
    "five_rows",
    "gini_by_hand",
    "class_points",
    "census",
    "solve docs/walks.csv",
    "solve 50-rows.csv --full --rounds 20 --html page.html",
    "solve 50-rows.csv --check 3:say=0.77",
    "solve 20000-rows.csv",
    "calc --rows 25 --wrong 5",
    "calc --error 0.45 --rounds 1000",
    "pool --points A-E --wrong f:A --wrong g:B --wrong h:C",
    "pool --points 1-500 --wrong f:1-99 --wrong g:90-250 --wrong h:240-400 --rounds 100",
    "textbook li-hang",
    "quiz --worksheet --seed 1",
    "quiz --worksheet --seed 1 --questions 100",
    "practice tests/programs/labels_only.py",
    "practice tests/programs/sticky_polarity.py",
    "multiclass",
    "regression",
    "tuning",
    "bagging_vs_boosting",
]


def run_command(line: str, folder: Path) -> None:
    """Files with no folder of their own are in `folder`."""
    words = [
        str(folder / word) if word.endswith(("rows.csv", ".html")) else word
        for word in f"worked_examples.{line}".split()
    ]
    done = subprocess.run([sys.executable, "-m", *words], capture_output=True, text=True)
    if done.stderr:  # a refusal would be timed as a quick answer
        raise SystemExit(done.stderr)


def commands(folder: Path) -> None:
    print("\n| whole command | ms |\n| --- | --- |")
    for n in 50, 20_000:
        with open(folder / f"{n}-rows.csv", "w", newline="") as file:
            csv.writer(file).writerows([*cells, label] for cells, label in zip(*hastie(n, 0)))
    for line in COMMANDS:
        [took] = race(partial(run_command, line, folder), repeats=3)
        print(f"| `{line}` | {took:.0f} |", flush=True)


if __name__ == "__main__":
    with threadpool_limits(1), tempfile.TemporaryDirectory() as scratch:
        models(sys.argv[1:])
        growth()
        playground()
        commands(Path(scratch))
