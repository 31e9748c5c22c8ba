"""Published test errors beside ours, as the mean and range over five seeds.

python -m benchmarks.published
"""

from functools import partial
from statistics import fmean

from adaboost import AdaBoostClassifier
from worked_examples.extensions import SammeRClassifier, tree_learner
from worked_examples.kit.experiments import hastie, waveform

TEN_LEAVES = partial(tree_learner, max_leaves=10)
HASTIE, WAVEFORM = ("Hastie 10.2", hastie, 2000, 10_000), ("waveform", waveform, 300, 5000)
EXPERIMENTS = [
    (HASTIE, "one stump", "45.8%", AdaBoostClassifier(1)),
    (HASTIE, "400 ordinary stumps", "5.8%", AdaBoostClassifier(400)),
    (HASTIE, "400 real-valued stumps (SAMME.R)", "5.8%", SammeRClassifier(400)),
    (WAVEFORM, "one 10-leaf tree", "28.4%", AdaBoostClassifier(1, weak_learner=TEN_LEAVES)),
    (
        WAVEFORM,
        "SAMME, 200 10-leaf trees",
        "16.7%",
        AdaBoostClassifier(200, weak_learner=TEN_LEAVES),
    ),
    (WAVEFORM, "SAMME, 200 stumps", "", AdaBoostClassifier(200)),
    (WAVEFORM, "SAMME.R, 200 depth-3 trees", "16.8%", SammeRClassifier(200, max_depth=3)),
    (WAVEFORM, "SAMME.R, 200 stumps", "", SammeRClassifier(200)),
]


def main() -> None:
    print("| data | model | printed | ours | our range |\n| --- | --- | --- | --- | --- |")
    for (name, generate, n_train, n_test), words, printed, model in EXPERIMENTS:
        errors = [
            1 - model.fit(*generate(n_train, seed)).score(*generate(n_test, 100 + seed))
            for seed in range(5)
        ]
        ours = f"{fmean(errors):.1%} | {min(errors):.1%} to {max(errors):.1%}"
        print(f"| {name} | {words} | {printed} | {ours} |", flush=True)


if __name__ == "__main__":
    main()
