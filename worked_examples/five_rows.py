"""Article 2, "From Decision Stumps to Strong Classifiers": its eight steps on five rows."""

import random
from functools import partial

from adaboost import (
    amount_of_say,
    boost,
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
from worked_examples.kit.explain import formulas
from worked_examples.kit.explain.board import Board
from worked_examples.kit.explain.pictures import say_curve
from worked_examples.kit.lesson import teach
from worked_examples.kit.notation import decimal
from worked_examples.kit.problem import Problem
from worked_examples.kit.settings import Settings
from worked_examples.kit.show.blocks import on_page

X = Table([[1, 6], [2, 8], [4, 7], [5, 4], [6, 9]], ["study", "sleep"])
y = [-1, -1, +1, -1, +1]
NEW_POINT = [5, 8]
SEED = 6


def lesson(board: Board, problem: Problem) -> None:
    board.title("Five rows, eight steps")
    board.text(
        'This follows "From Decision Stumps to Strong Classifiers: AdaBoost Explained". It gives no'
        " table, so this one is ours: hours of study and of sleep, and whether an exam was passed"
        " (+1) or not (-1). A stump asks one question, and its weight in the vote is its alpha."
    )
    board.data()
    board.text(
        "The article does not say what becomes of the weights once a sample is drawn; here they"
        " carry on. We chose a seed whose samples come close to what the weights lead us to expect."
    )

    board.step("Step 1. Initial weights")
    weights = initial_weights(len(X))
    board.starting_weights(weights)

    dice = random.Random(problem.settings.seed)
    stumps, alphas = [], []
    sample_X, sample_y = X, y  # the first stump sees every row
    for number in range(1, problem.rounds + 1):
        board.round(number)

        board.step("Step 2. The weak learner")
        candidates = all_stumps(sample_X, sample_y, initial_weights(len(X)))
        stump = best_stump(candidates)
        board.choice(candidates, stump, most=4)

        board.step("Step 3. Total error and alpha")
        wrong = [vote != label for vote, label in zip(stump(X), y)]
        error = total_error(weights, wrong)
        alpha = amount_of_say(error)
        board.error_and_say(weights, wrong, error, alpha)  # an error of 0 or 1/2 ends the lesson
        stumps.append(stump)
        alphas.append(alpha)

        board.step("Steps 4 and 5. Updating and normalizing the weights")
        raw_weights = update_weights(weights, wrong, alpha)
        new_weights = normalize(raw_weights)
        board.new_weights(weights, wrong, alpha, raw_weights, new_weights)
        weights = new_weights

        if number < problem.rounds:
            board.step("Step 6. Up-sampling, and then step 7: repeat")
            draws = [dice.randrange(10_000) / 10_000 for _ in X]  # four digits, as on paper
            picks = pick_rows(cumulative_ranges(weights), draws)
            board.sample(weights, draws, picks)
            sample_X, sample_y = take(X, picks), [y[row] for row in picks]

    board.heading("Step 8. The final prediction")
    board.summary()
    votes = [stump([NEW_POINT])[0] for stump in stumps]
    total = weighted_vote(alphas, votes)
    board.new_point(NEW_POINT, votes)
    board.vote(alphas, votes, total, sign(total))

    alpha_at_other_errors(board)
    shrinkage(board)


def alpha_at_other_errors(board: Board) -> None:
    board.heading("Alpha at other errors")
    board.text(
        "Near an error of 0, alpha grows without limit. At 1/2 the stump is a coin toss, and alpha"
        " is 0. Above 1/2 it is negative, which flips the stump's votes and makes them useful. With"
        " two classes, a stump that reads the weights never gets there: each of its leaves votes"
        " for the heavier class, so its error is at most 1/2."
    )
    for error in 0.001, 0.5, 0.8:
        board.write(formulas.say(error, amount_of_say(error), name=f"alpha at {error}"))
    board.write(on_page(partial(say_curve, word="alpha")))


def shrinkage(board: Board) -> None:
    board.heading("Shrinkage")
    board.text("The learning rate multiplies alpha, so the weights move less. Round 1 again:")
    rows = []
    for rate in 1, 0.5, 0.1:
        [first] = boost(X, y, 1, learning_rate=rate)
        figures = first.say, max(first.new_weights), min(first.new_weights)
        rows.append([str(rate), *map(decimal, figures)])
    board.table(["learning rate", "alpha", "wrong row's new weight", "right row's"], rows)


PROBLEM = Problem(X, y, Settings(sampling="resample", seed=SEED), points=[NEW_POINT])

if __name__ == "__main__":
    teach("five_rows", lesson, PROBLEM, ["seed"])
