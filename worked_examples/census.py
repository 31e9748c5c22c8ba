"""Article 5, "The Magic of Weighting" by Dave Langer: one round on 15,016 census rows.

Run it from the project's folder with `python -m worked_examples.census`. For an editor's Run
button, first run `pip install -e .` there, once, with the Python that the editor uses.
"""

from collections.abc import Sequence

from adaboost import amount_of_say, initial_weights, normalize, total_error, update_weights
from stump import Table, Weights, all_stumps, best_stump
from worked_examples.kit import LessonBoard, Options, teach

LOW, HIGH = "<=50K", ">50K"
# Age: (rows earning <=50K, rows earning >50K) in Langer's sample of UCI Adult (Becker and Kohavi).
AGE_COUNTS = {
    17: (101, 0), 18: (149, 0), 19: (199, 1), 20: (220, 0), 21: (194, 3), 22: (245, 12),
    23: (259, 12), 24: (236, 30), 25: (255, 53), 26: (234, 61), 27: (223, 75), 28: (210, 116),
    29: (220, 131), 30: (214, 167), 31: (237, 177), 32: (203, 186), 33: (202, 189), 34: (203, 233),
    35: (213, 205), 36: (219, 256), 37: (171, 287), 38: (179, 272), 39: (176, 270), 40: (157, 262),
    41: (166, 271), 42: (175, 262), 43: (151, 266), 44: (135, 276), 45: (143, 281), 46: (143, 284),
    47: (114, 279), 48: (117, 209), 49: (133, 202), 50: (94, 252), 51: (114, 235), 52: (97, 183),
    53: (76, 183), 54: (71, 168), 55: (82, 134), 56: (83, 114), 57: (67, 127), 58: (68, 118),
    59: (71, 124), 60: (59, 90), 61: (61, 81), 62: (55, 56), 63: (44, 49), 64: (47, 46),
    65: (41, 31), 66: (21, 30), 67: (20, 32), 68: (19, 22), 69: (26, 15), 70: (13, 16),
    71: (11, 12), 72: (9, 6), 73: (11, 9), 74: (6, 12), 75: (11, 6), 76: (13, 2), 77: (3, 3),
    78: (2, 5), 79: (3, 6), 80: (3, 1), 81: (2, 2), 82: (1, 0), 83: (1, 2), 84: (1, 1), 85: (1, 0),
    88: (2, 0), 90: (3, 7),
}  # fmt: skip
FIRST_ROWS = [(20, LOW), (22, LOW), (63, LOW)]
ARTICLE_WEIGHTS = ["5.22138680e-05", "5.22138680e-05", "9.19117647e-05"]


def census() -> tuple[Table, list[str]]:
    """The rows rebuilt from the counts, starting with the article's first three."""
    rows = list(FIRST_ROWS)
    for age, counts in AGE_COUNTS.items():
        for label, count in zip((LOW, HIGH), counts):
            rows += [(age, label)] * (count - FIRST_ROWS.count((age, label)))
    return Table([[age] for age, _ in rows], ["Age"]), [label for _, label in rows]


X, y = census()


def lesson(board: LessonBoard, options: Options) -> None:
    board.title("The magic of weighting, on census data")
    board.text(
        'This follows "Boosted Decision Trees Part 2: The Magic of Weighting" by Dave Langer. Its'
        f" {len(X):,} rows are his sample of the UCI Adult data (Becker and Kohavi). We rebuild"
        " them from how many people of each age earn up to 50K, and how many earn more."
    )

    board.heading("The initial weights")
    weights = initial_weights(len(X))
    board.starting_weights(weights)

    for number in range(1, options.rounds + 1):  # the article works one round
        board.round(number, weights)

        board.step("The stump, which asks one question")
        candidates = all_stumps(X, y, weights)
        stump = best_stump(candidates)
        board.choice(candidates, stump, most=3)

        board.step("Weighting the errors and the weak learner")
        wrong = [vote != label for vote, label in zip(stump(X), y)]
        error = total_error(weights, wrong)
        alpha = amount_of_say(error)
        board.error_and_say(weights, wrong, error, alpha)
        if error == 0 or alpha == 0:  # perfect, or a coin toss: no round could add anything
            break

        board.step("Updating the weights")
        raw_weights = update_weights(weights, wrong, alpha)
        new_weights = normalize(raw_weights)
        board.new_weights(weights, wrong, alpha, raw_weights, new_weights)
        board.weight_by_value(stump, weights, new_weights)
        if number == 1:
            first_three_rows(board, wrong, new_weights)
        weights = new_weights

    board.heading("Alpha at other errors")
    board.text(
        "Above an error of 1/2, alpha is negative. Such a learner does not merely count for less:"
        " it votes reversed, and the nearer its error is to 1, the more loudly. The best stump is"
        " never one, as each leaf votes for its heavier class. Alphas from scikit-learn are twice"
        " this formula's: it leaves out the 1/2."
    )
    board.say_curve()


def first_three_rows(board: LessonBoard, wrong: Sequence[bool], weights: Weights) -> None:
    ours = [f"{weight:.8e}" for weight in weights[:3]]
    rows = []
    for row, printed in enumerate(ARTICLE_WEIGHTS):
        mark = "wrong" if wrong[row] else "right"
        rows.append([str(row + 1), str(X[row][0]), y[row], mark, ours[row], printed])
    board.table(["row", "Age", "label", "stump", "new weight", "article"], rows)
    if ours == ARTICLE_WEIGHTS:
        board.text("So the article's three figures are the weights after normalizing.")


if __name__ == "__main__":
    teach("census", lesson, X, y, [LOW, HIGH], rounds=1)
