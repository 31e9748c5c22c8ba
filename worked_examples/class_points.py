"""Article 4, "Adaptive Boosting": one stump per feature, and points summed per class.

Run it from the project's folder with `python -m worked_examples.class_points`. For an editor's Run
button, first run `pip install -e .` there, once, with the Python that the editor uses.
"""

import random
from collections.abc import Sequence

from adaboost import (
    amount_of_say,
    cumulative_ranges,
    initial_weights,
    normalize,
    pick_rows,
    say_per_class,
    sign,
    total_error,
    update_weights,
    weighted_vote,
)
from stump import Rows, Stump, Table, Weights, best_stump, make_stump, questions_about, take
from worked_examples.kit import LessonBoard, Options, short, teach

X = Table(
    [
        ["sun", 20, 25],
        ["rain", 20, 30],
        ["sun", 10, 10],
        ["rain", 22, 10],
        ["sun", 10, 30],
        ["rain", 20, 25],
        ["sun", 22, 25],
        ["rain", 12, 5],
    ],
    ["sky", "heat", "wind"],
)
y = [1, 0, 1, 1, 0, 0, 1, 0]
NEW_POINT = ["sun", 18, 20]
SEED = 54


def lesson(board: LessonBoard, options: Options) -> None:
    board.title("Points for each class")
    board.text(
        'This follows the article "Adaptive Boosting", with its step numbers. It sets AdaBoost'
        " beside a random forest, whose trees count equally and learn from samples drawn evenly."
        " Here each stump has its own decision influence, alpha, and learns from a sample that"
        " favours the last stump's mistakes."
    )
    board.text(
        "The article gives no table, so this one is ours: the weather on eight days, and whether a"
        " walk was taken (class 1) or not (class 0). Each new data set starts from equal weights,"
        " as in article 3. The draws are random, and --seed gives others."
    )
    board.data()

    board.step("The sample weights")
    weights = initial_weights(len(X))
    board.starting_weights(weights)

    dice = random.Random(options.seed)
    stumps, alphas = [], []
    data_X, data_y = X, y  # each sample will replace these
    for number in range(1, options.rounds + 1):
        board.round(number, weights)

        board.step("1) The best stump on each feature, and the best of those")
        finalists = one_stump_per_feature(data_X, data_y, weights)
        stump = best_stump(finalists)
        board.choice(finalists, stump)

        board.step("2) Its decision influence, alpha")
        wrong = [vote != label for vote, label in zip(stump(data_X), data_y)]
        error = total_error(weights, wrong)
        alpha = amount_of_say(error)
        board.error_and_say(weights, wrong, error, alpha)
        if error == 0 and stump(X) != y:  # perfect on this sample only, so it has earned no say
            break
        stumps.append(stump)
        alphas.append(alpha)
        if error == 0:  # a perfect stump leaves nothing to mend
            break

        board.step("3a) New sample weights")
        raw_weights = update_weights(weights, wrong, alpha)
        new_weights = normalize(raw_weights)
        board.new_weights(weights, wrong, alpha, raw_weights, new_weights)

        if number < options.rounds:
            board.step("3b) A new data set, and then 4) repeat")
            draws = [dice.randrange(10_000) / 10_000 for _ in X]  # four digits, as on paper
            picks = pick_rows(cumulative_ranges(new_weights), draws)
            board.sample(new_weights, draws, picks)
            data_X, data_y = take(data_X, picks), [data_y[row] for row in picks]
            weights = initial_weights(len(picks))

    board.ballot("Points per class, and the signed vote", stumps, alphas)
    board.summary()
    board.text("Each stump gives its alpha, as points, to the class that it votes for.")
    votes = [stump([NEW_POINT])[0] for stump in stumps]
    points = say_per_class(alphas, votes, [0, 1])
    board.new_point(NEW_POINT, votes)
    board.points(alphas, votes, points, is_drawn=False)

    board.text("Counting class 1 as +1 and class 0 as -1 adds and subtracts the very same alphas:")
    working = f"{short(points[1])} - {short(points[0])}"
    board.working("points for 1 - points for 0", working, points[1] - points[0])
    signs = [+1 if vote == 1 else -1 for vote in votes]
    total = weighted_vote(alphas, signs)
    board.vote(alphas, signs, total, sign(total))


def one_stump_per_feature(X: Rows, y: Sequence[int], weights: Weights) -> list[Stump]:
    finalists = []
    for column in range(len(X[0])):
        stumps = [make_stump(question, X, y, weights) for question in questions_about(X, column)]
        if stumps:
            finalists.append(best_stump(stumps))
    return finalists or [make_stump(None, X, y, weights)]  # a sample may be one row, repeated


if __name__ == "__main__":
    sampling = "resample-and-reset"
    teach(
        "class_points",
        lesson,
        X,
        y,
        [0, 1],
        [NEW_POINT],
        ["seed"],
        rounds=4,
        seed=SEED,
        sampling=sampling,
    )
