"""Article 1, "AdaBoost, Geometric Intuition" by Ayush Arora: ten students, stage by stage.

Run it from the project's folder with `python -m worked_examples.placement`. For an editor's Run
button, first run `pip install -e .` there, once, with the Python that the editor uses.
"""

import random

from adaboost import (
    LARGEST_SAY,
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
from stump import Table, Weights, all_stumps, best_stump
from worked_examples.kit import LessonBoard, Options, teach

X = Table(
    [[1, 5], [2, 3], [3, 6], [4, 8], [5, 1], [6, 9], [6, 5], [7, 8], [9, 9], [9, 2]], ["X1", "X2"]
)
y = [+1, +1, -1, +1, -1, +1, -1, +1, -1, -1]
NEW_POINT = [5, 8]


def lesson(board: LessonBoard, options: Options) -> None:
    """Change anything here. The board prints what it is told, and says where a formula disagrees.

    It prints `step` and `once` in round 1 only.
    """
    introduction(board)

    board.step("Step 1. Starting weights")
    board.text("A weight is how much a row counts: twice the weight is like two copies.")
    weights = initial_weights(len(X))
    board.starting_weights(weights)

    stumps, alphas = [], []
    for number in range(1, options.rounds + 1):  # step 7: repeat
        board.round(number, weights)

        board.step("Step 2. The best stump")
        candidates = all_stumps(X, y, weights)
        stump = options.given_stump(number, weights) or best_stump(candidates, options.impurity)
        board.questions(candidates)
        board.choice(candidates, stump, options.impurity, most=3)

        board.step("Step 3. Total error, and alpha: how much say the stump gets in the vote")
        votes = stump(X)  # a stump is called like a function, and votes on each row
        wrong = [vote != label for vote, label in zip(votes, y)]
        error = total_error(weights, wrong)
        alpha = options.learning_rate * amount_of_say(error)
        board.error_and_say(weights, wrong, error, alpha)
        stumps.append(stump)
        alphas.append(alpha)
        if error == 0 or alpha == 0 or abs(alpha) > LARGEST_SAY:  # perfect, coin toss, or overflow
            break

        board.step("Steps 4 and 5. New weights, which the article calls up-sampling")
        raw_weights = update_weights(weights, wrong, alpha)
        new_weights = normalize(raw_weights)
        board.new_weights(weights, wrong, alpha, raw_weights, new_weights)
        board.balance(new_weights)
        weights = new_weights

        if number == 1:
            show_step_6(board, normalize(weights), options.seed)

    board.ballot("Step 8. The vote", stumps, alphas)
    board.regions()
    board.reasons()

    board.heading("A new student")
    for point in options.points:
        votes = [stump([point])[0] for stump in stumps]
        total = weighted_vote(alphas, votes)
        board.new_point(point, votes)
        board.vote(alphas, votes, total, sign(total))

    the_articles_student(board)
    try_next(board)


def introduction(board: LessonBoard) -> None:
    board.title("Placement: AdaBoost on ten students")
    board.text(
        'This follows "AdaBoost, Geometric Intuition" by Ayush Arora. From CGPA and IQ, here X1 and'
        " X2, we predict whether a student is placed (+1) or not (-1)."
    )
    board.data(sideways=True)
    board.plot("The students")
    board.text(
        "A stump asks one question about one column, so it draws one straight line. It is a weak"
        " learner: it need only beat a coin toss. AdaBoost builds an ensemble, a team of stumps"
        " that vote. It is stage-wise additive: each stage, or round, adds one stump, aimed at the"
        " last one's mistakes. Decimals are rounded here, so your last digit can differ."
    )


def show_step_6(board: LessonBoard, weights: Weights, seed: int) -> None:
    board.step("Step 6. Drawing a sample, shown just once; step 7 is to repeat")
    draw = round(random.Random(seed).random(), 4)
    [pick] = pick_rows(cumulative_ranges(weights), [draw])
    board.one_draw(weights, draw, pick)


def the_articles_student(board: LessonBoard) -> None:
    board.text("For its own student, the article makes up the alphas 2, 10 and 1:")
    alphas, votes = [2, 10, 1], [-1, +1, -1]
    total = weighted_vote(alphas, votes)
    board.vote(alphas, votes, total, sign(total))


def try_next(board: LessonBoard) -> None:
    board.heading("Try next")
    board.commands(
        'python -m worked_examples.placement --stump "X2 <= 2.5"  # the article\'s line',
        "python -m worked_examples.placement --rounds 5 --full    # every step, longer",
        "python -m worked_examples.placement --check 2:error=0.3  # why is mine wrong?",
    )
    board.table(
        ["break it: in placement.py, change", "to"],
        [
            ["* amount_of_say(error)", "* 2 * amount_of_say(error)"],
            ["weights = new_weights", "weights = weights"],
            ["alphas.append(alpha)", "alphas.append(-alpha)"],
        ],
    )


if __name__ == "__main__":
    # What the command line may change: see --help.
    OPTIONS = "rounds criterion learning_rate stump seed point sampling say_convention"
    teach("placement", lesson, X, y, [-1, +1], [NEW_POINT], OPTIONS.split(), rounds=3)
