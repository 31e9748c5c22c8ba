"""Article 5, "The Magic of Weighting" by Dave Langer: one round on 15,016 census rows."""

from collections.abc import Sequence
from functools import partial

from adaboost import amount_of_say, initial_weights, normalize, total_error, update_weights
from stump import Stump, Table, Weights, all_stumps, best_stump
from worked_examples.kit.explain.board import Board
from worked_examples.kit.explain.pictures import say_curve
from worked_examples.kit.lesson import teach
from worked_examples.kit.notation import exact
from worked_examples.kit.problem import Problem
from worked_examples.kit.run import questions_of
from worked_examples.kit.settings import Settings
from worked_examples.kit.show.blocks import Line, Plot, on_page, pictures
from worked_examples.kit.show.charts import axis, with_regions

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


def lesson(board: Board, problem: Problem) -> None:
    board.title("The magic of weighting, on census data")
    board.text(
        'This follows "Boosted Decision Trees Part 2: The Magic of Weighting" by Dave Langer. Its'
        f" {len(X):,} rows are his sample of the UCI Adult data (Becker and Kohavi). We rebuild"
        " them from how many people of each age earn up to 50K, and how many earn more."
    )

    board.heading("The initial weights")
    weights = initial_weights(len(X))
    board.starting_weights(weights)

    for _ in range(problem.rounds):  # the article works one round
        board.heading("The first stump")
        board.text("It asks one question. All weights are equal, so its tallies can count rows.")
        candidates = all_stumps(X, y, [1] * len(X))
        stump = best_stump(candidates)
        board.choice(candidates, stump, most=3)

        board.heading("Weighting the errors and the weak learner")
        wrong = [vote != label for vote, label in zip(stump(X), y)]
        error = total_error(weights, wrong)
        alpha = amount_of_say(error)
        board.error_and_say(weights, wrong, error, alpha)
        board.text(
            "Above an error of 1/2, alpha is negative. Such a learner does not merely count for"
            " less: it votes reversed, and the nearer its error is to 1, the more loudly. Our"
            " two-class stump cannot be one, as each leaf votes for its heavier class. Alphas from"
            " scikit-learn are twice ours: it leaves out the 1/2."
        )
        board.write(pictures(say_curve([error], word="alpha")))

        board.heading("Updating the weights")
        raw_weights = update_weights(weights, wrong, alpha)
        new_weights = normalize(raw_weights)
        board.new_weights(weights, wrong, alpha, raw_weights, new_weights)
        first_three_rows(board, wrong, new_weights)
        before = partial(weight_by_age, stump, "before", weights)
        board.write(on_page(before, partial(weight_by_age, stump, "after", new_weights)))
        weights = new_weights


def first_three_rows(board: Board, wrong: Sequence[bool], weights: Weights) -> None:
    rows, fractions = [], exact(weights)
    for row, (age, label) in enumerate(FIRST_ROWS):
        figures = [f"{weights[row]:.8e}", str(fractions[row]), ARTICLE_WEIGHTS[row]]
        rows.append([str(row + 1), str(age), label, "wrong" if wrong[row] else "right", *figures])
    board.table(["row", "Age", "label", "stump", "new weight", "exactly", "article"], rows)
    board.text("So the article's three figures are the weights after normalizing.")


def weight_by_age(stump: Stump, when: str, weights: Weights) -> Plot:
    totals = {label: dict.fromkeys(AGE_COUNTS, 0.0) for label in (LOW, HIGH)}
    for [age], label, weight in zip(X, y, weights):
        totals[label][age] += weight
    lines = [Line([*totals[label].items()], k, label) for k, label in enumerate(totals)]
    title = f"Each age's weight {when} reweighting, on the stump's two regions"
    across, up = axis("Age", AGE_COUNTS), axis("weight", [0, 0.025])
    plot = Plot(title, across, up, lines=lines, groups=[LOW, HIGH])
    return with_regions(plot, stump, questions_of([stump]), [LOW, HIGH])


PROBLEM = Problem(X, y, Settings(rounds=1))

if __name__ == "__main__":
    teach("census", lesson, PROBLEM)
