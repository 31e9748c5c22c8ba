"""Our public API beside scikit-learn's, one thread each, 50 rounds unless stated.

python -m benchmarks.speed [FILE.csv ...] [--only fit classes predict scaling commands others]
"""

import argparse
import csv
import os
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
from worked_examples import placement
from worked_examples.extensions import (
    AdaBoostRegressor,
    BaggingClassifier,
    RandomForestClassifier,
    SammeRClassifier,
    tree_learner,
)
from worked_examples.kit.experiments import hastie, waveform
from worked_examples.solve.reader import read_dataset

Data = tuple[Any, Any]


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


def row(*cells: object) -> None:
    print(
        "|",
        " | ".join(f"{c:.2f}" if isinstance(c, float) else str(c) for c in cells),
        "|",
        flush=True,
    )


def header(*names: str) -> None:
    print()
    row(*names)
    row(*["---"] * len(names))


def fit_row(name: str, data: Data, ours: Any, theirs: Any, repeats: int = 7) -> float:
    arrays = as_arrays(data)
    mine, other = race(partial(ours.fit, *data), partial(theirs.fit, *arrays), repeats=repeats)
    scores = f"{ours.score(*data):.3f}", f"{theirs.score(*arrays):.3f}"
    row(name, f"{len(data[0])} x {len(data[0][0])}", mine, other, other / mine, *scores)
    return other / mine


FIT_COLUMNS = "rows x columns", "ours, ms", "scikit-learn, ms", "speed", "our score", "its score"


def generated(n: int, width: int, n_classes: int = 2) -> Data:
    shape = {"n_informative": min(width, 9), "n_redundant": 0, "n_clusters_per_class": 1}
    return as_lists(
        datasets.make_classification(n, width, n_classes=n_classes, random_state=1, **shape)
    )


def further_sets() -> dict[str, Data]:
    """Two-class sets that the search was not tuned on."""
    pixels, digit = datasets.load_digits(return_X_y=True)
    measures, progression = datasets.load_diabetes(return_X_y=True)
    return {
        "digits, odd or even": as_lists((pixels, digit % 2)),
        "diabetes, above 140": as_lists((measures, (progression > 140).astype(int))),
        "moons": as_lists(datasets.make_moons(3000, noise=0.3, random_state=1)),
        "generated, wide": generated(500, 200),
        "generated, long": generated(10_000, 20),
    }


def classes(_: list[str]) -> None:
    sets = {f"{k} classes": generated(2000, 10, k) for k in (3, 10, 100, 256)}
    sets["waveform, 3 classes"] = waveform(2000, 0)
    sets["digits, 10 classes"] = as_lists(datasets.load_digits(return_X_y=True))
    header("fit", *FIT_COLUMNS)
    for name, data in sets.items():
        fit_row(name, data, AdaBoostClassifier(), ensemble.AdaBoostClassifier(), repeats=5)


def fit(paths: list[str]) -> None:
    files = {Path(path).stem: read_dataset(path) for path in paths}
    sets = {name: (data.X, data.y) for name, data in files.items()} | {
        "breast cancer": as_lists(datasets.load_breast_cancer(return_X_y=True)),
        "Hastie": hastie(2000, 0),
        "Hastie, large": hastie(20_000, 0),
    }
    header("fit", *FIT_COLUMNS)
    models = AdaBoostClassifier(), ensemble.AdaBoostClassifier()
    speeds = [fit_row(name, data, *models) for name, data in sets.items()]
    row("**geometric mean**", "", "", "", f"**{geometric_mean(speeds):.2f}**", "", "")
    others = further_sets()
    speeds = [fit_row(name, data, *models) for name, data in others.items()]
    row("**geometric mean of these five**", "", "", "", f"**{geometric_mean(speeds):.2f}**", "", "")
    fit_row("placement", (placement.X, placement.y), *models, repeats=25)


def predict(_: list[str]) -> None:
    header("prediction", "rows", "ours, ms", "scikit-learn, ms", "speed")
    for name, data in ("2 classes", hastie(20_000, 0)), ("3 classes", waveform(5000, 0)):
        X, y = as_arrays(data)
        pairs = (
            (AdaBoostClassifier().fit(*data), data[0]),
            (ensemble.AdaBoostClassifier().fit(X, y), X),
        )
        calls = (
            ("predict", 1),
            ("predict", len(y)),
            ("predict_proba", len(y)),
            ("staged_predict", len(y)),
        )
        for method, n in calls:
            jobs = [partial(_drain, getattr(model, method), rows[:n]) for model, rows in pairs]
            mine, other = race(*jobs)
            row(f"`{method}`, {name}", n, mine, other, other / mine)


def _drain(method: Callable[[Any], Any], X: Any) -> None:
    result = method(X)
    if not hasattr(result, "__len__"):
        for _ in result:
            pass


def scaling(_: list[str]) -> None:
    header("rows, of 10 columns", "classes", "rounds", "fit, ms", "peak allocation in fit, MB")
    sizes = [(2000, 2, 50), (2000, 2, 500), (20_000, 2, 50), (100_000, 2, 50)]
    for n, n_classes, rounds in *sizes, (20_000, 3, 50), (20_000, 256, 50):
        job = partial(AdaBoostClassifier(rounds).fit, *generated(n, 10, n_classes))
        [took] = race(job, repeats=2)
        tracemalloc.start()
        job()
        peak = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        row(n, n_classes, rounds, took, peak)


def commands(_: list[str]) -> None:
    def python(*words: str) -> Callable[[], object]:
        return partial(subprocess.run, [sys.executable, *words], check=True, capture_output=True)

    header("whole process", "ms")
    with tempfile.TemporaryDirectory() as folder:
        table, page = os.path.join(folder, "table.csv"), os.path.join(folder, "page.html")
        with open(table, "w", newline="") as file:
            csv.writer(file).writerows([*cells, label] for cells, label in zip(*hastie(20_000, 0)))
        jobs = {
            "`import sklearn.ensemble`": python("-c", "import sklearn.ensemble"),
            "`placement`": python("-m", "worked_examples.placement"),
            "`placement --html`": python("-m", "worked_examples.placement", "--html", page),
            "`solve`, 20,000 x 10": python("-m", "worked_examples.solve", table),
            "`solve --html`, 20,000 x 10": python(
                "-m", "worked_examples.solve", table, "--html", page
            ),
        }
        for name in "tuning", "bagging_vs_boosting":
            jobs[f"`{name}`"] = python("-m", f"worked_examples.{name}")
        jobs["`bagging_vs_boosting --rows 1000 --html`"] = python(
            "-m", "worked_examples.bagging_vs_boosting", "--rows", "1000", "--html", page
        )
        for name, took in zip(jobs, race(*jobs.values(), repeats=3)):
            row(name, took)


def others(_: list[str]) -> None:
    def boosted(**tree: Any) -> Any:
        return ensemble.AdaBoostClassifier(DecisionTreeClassifier(**{"max_depth": 1, **tree}))

    cancer = as_lists(datasets.load_breast_cancer(return_X_y=True))
    digits = as_lists(datasets.load_digits(return_X_y=True))
    friedman = as_lists(datasets.make_friedman1(2000, noise=1, random_state=0))
    both = {"Hastie": hastie(2000, 0), "breast cancer": cancer}
    deep = AdaBoostClassifier(weak_learner=partial(tree_learner, max_depth=3))
    cases = [
        ("entropy", both, AdaBoostClassifier(criterion="entropy"), boosted(criterion="entropy")),
        ("error*", both, AdaBoostClassifier(criterion="error"), boosted()),
        ("resample*", both, AdaBoostClassifier(sampling="resample", random_state=0), boosted()),
        ("SAMME.R*", {"Hastie": both["Hastie"], "digits": digits}, SammeRClassifier(), boosted()),
        ("depth-3 trees", both, deep, boosted(max_depth=3)),
        (
            "R2",
            {"Friedman 1": friedman},
            AdaBoostRegressor(random_state=0),
            ensemble.AdaBoostRegressor(random_state=0),
        ),
        (
            "bagging, 10 trees",
            both,
            BaggingClassifier(10, random_state=0),
            ensemble.BaggingClassifier(random_state=0),
        ),
        (
            "forest",
            both | {"digits": digits},
            RandomForestClassifier(random_state=0),
            ensemble.RandomForestClassifier(50, random_state=0),
        ),
    ]
    header("other fits", *FIT_COLUMNS)
    for name, sets, ours, theirs in cases:
        for data_name, data in sets.items():
            fit_row(f"{name}, {data_name}", data, ours, theirs, repeats=3)


def main() -> None:
    parts = {part.__name__: part for part in (fit, classes, predict, scaling, commands, others)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", help="CSV files whose last column is the class")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    options = parser.parse_args()
    with threadpool_limits(1):
        for name in options.only:
            parts[name](options.files)


if __name__ == "__main__":
    main()
