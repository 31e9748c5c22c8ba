"""Every command, with a whole example of it."""

COMMANDS = {
    "Read along with the articles": {
        "placement": ("", "article 1: ten students, every stage (start here)"),
        "five_rows": ("", "article 2: the eight steps, resampling and shrinkage"),
        "gini_by_hand": (
            "--check say=0.35",
            "article 3: Gini leaf by leaf, and why its sum is 0.84",
        ),
        "class_points": ("", "article 4: one stump per feature, points per class"),
        "census": ("", "article 5: the weights of 15,016 rows"),
    },
    "Prepare for an exam or an interview": {
        "solve": ("docs/walks.csv --rounds 2", "the walkthrough on your own CSV file"),
        "calc": ("--rows 25 --wrong 5", "problems that give only errors, says or votes"),
        "pool": ("--points A,B,C --wrong h1:A --wrong h2:B", "a fixed pool of classifiers"),
        "textbook": ("li-hang", "the classic examples, with the printed figures beside ours"),
        "quiz": ("--topic weights", "asks you questions, to answer on paper; no code"),
        "practice": ("my_adaboost.py", "judges AdaBoost code that you write; no questions"),
    },
    "Experiment": {
        "play": ("", "in a browser: move the points, and be the weak learner"),
        "multiclass": ("--rounds 20", "SAMME and SAMME.R"),
        "regression": ("--loss square", "AdaBoost.R2 and the weighted median"),
        "tuning": ("--rounds 300", "rounds, learning rate, depth and sampling"),
        "bagging_vs_boosting": ("--rows 60", "bias and variance, on clean and noisy labels"),
    },
}
EXAMPLES = {
    name: f"python -m worked_examples.{name} {arguments}".rstrip()
    for group in COMMANDS.values()
    for name, (arguments, _) in group.items()
}
