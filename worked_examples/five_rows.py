"""Article 2, "From Decision Stumps to Strong Classifiers": its eight steps on five rows.

Run it from the project's folder with `python -m worked_examples.five_rows`. For an editor's Run
button, first run `pip install -e .` there, once, with the Python that the editor uses.
"""

import random

from adaboost import (
    amount_of_say,
    cumulative_ranges,
    initial_weights,
    normalize,
    pick_rows,
    sign,
    total_error,
    update_weights,
    weighted_vote,
)
from stump import Table, all_stumps, best_stump, take
from worked_examples.kit import LessonBoard, Options, teach

X = Table([[1, 6], [2, 8], [4, 7], [5, 4], [6, 9]], ["study", "sleep"])
y = [-1, -1, +1, -1, +1]
NEW_POINT = [5, 8]
SEED = 6


def lesson(board: LessonBoard, options: Options) -> None:
    board.title("Five rows, eight steps")
    board.text(
        'This follows "From Decision Stumps to Strong Classifiers: AdaBoost Explained". It gives no'
        " table, so this one is ours: hours of study and of sleep, and whether an exam was passed"
        " (+1) or not (-1). A stump asks one question, and its weight in the vote is its alpha."
    )
    board.data()
    board.text(
        "The article does not say what becomes of the weights once a sample is drawn; here they"
        " carry on. The draws are random, and --seed gives others."
    )

    board.step("Step 1. Initial weights")
    weights = initial_weights(len(X))
    board.starting_weights(weights)

    dice = random.Random(options.seed)
    stumps, alphas = [], []
    sample_X, sample_y = X, y  # the first stump sees every row
    for number in range(1, options.rounds + 1):
        board.round(number, weights)

        board.step("Step 2. The weak learner")
        candidates = all_stumps(sample_X, sample_y, initial_weights(len(sample_X)))
        stump = best_stump(candidates)
        board.choice(candidates, stump, most=4)

        board.step("Step 3. Total error and alpha")
        wrong = [vote != label for vote, label in zip(stump(X), y)]
        error = total_error(weights, wrong)
        alpha = amount_of_say(error)
        board.error_and_say(weights, wrong, error, alpha)
        stumps.append(stump)
        alphas.append(alpha)
        if error == 0:  # a perfect stump leaves nothing to mend
            break

        board.step("Steps 4 and 5. Updating and normalizing the weights")
        raw_weights = update_weights(weights, wrong, alpha)
        new_weights = normalize(raw_weights)
        board.new_weights(weights, wrong, alpha, raw_weights, new_weights)
        weights = new_weights

        if number < options.rounds:
            board.step("Step 6. Up-sampling, and then step 7: repeat")
            draws = [dice.randrange(10_000) / 10_000 for _ in X]  # four digits, as on paper
            picks = pick_rows(cumulative_ranges(weights), draws)
            board.sample(weights, draws, picks)
            sample_X, sample_y = take(X, picks), [y[row] for row in picks]

    board.ballot("Step 8. The final prediction", stumps, alphas)
    board.summary()
    votes = [stump([NEW_POINT])[0] for stump in stumps]
    total = weighted_vote(alphas, votes)
    board.new_point(NEW_POINT, votes)
    board.vote(alphas, votes, total, sign(total))

    alpha_at_other_errors(board)
    shrinkage(board)


def alpha_at_other_errors(board: LessonBoard) -> None:
    board.heading("Alpha at other errors")
    board.text(
        "Near an error of 0, alpha grows without limit. At 1/2 the stump is a coin toss, and alpha"
        " is 0. Above 1/2 it is negative, which flips the stump's votes and makes them useful. With"
        " two classes, only a stump that was trained on a sample can get there. On the rows that"
        " it was trained on, each leaf votes for its heavier class, so at most half is wrong."
    )
    for error in 0.001, 0.5, 0.8:
        board.say_at(error, amount_of_say(error))
    board.say_curve(in_terminal=False)


def shrinkage(board: LessonBoard) -> None:
    board.heading("Shrinkage")
    board.text(
        "The learning rate multiplies alpha, so a small one moves the weights less. With one"
        " mistake among five equal rows:"
    )
    weights, wrong = initial_weights(5), [True, False, False, False, False]
    rows = []
    for rate in 1, 0.5, 0.1:
        alpha = rate * amount_of_say(total_error(weights, wrong))
        new_weights = normalize(update_weights(weights, wrong, alpha))
        rows.append([str(rate), f"{alpha:.4f}", f"{new_weights[0]:.4f}", f"{new_weights[1]:.4f}"])
    board.table(["learning rate", "alpha", "wrong row's new weight", "right row's"], rows)


if __name__ == "__main__":
    teach(
        "five_rows", lesson, X, y, [-1, +1], [NEW_POINT], ["seed"], seed=SEED, sampling="resample"
    )
