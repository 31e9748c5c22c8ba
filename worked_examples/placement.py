"""Article 1, "AdaBoost, Geometric Intuition" by Ayush Arora: ten students, stage by stage."""

from adaboost import (
    amount_of_say,
    initial_weights,
    normalize,
    sign,
    total_error,
    update_weights,
    weighted_vote,
)
from stump import Table, all_stumps, best_stump
from worked_examples.kit.explain.board import ROUNDING, Board
from worked_examples.kit.lesson import teach
from worked_examples.kit.problem import Problem
from worked_examples.kit.settings import ALGORITHM

X = Table(
    [[1, 5], [2, 3], [3, 6], [4, 8], [5, 1], [6, 9], [6, 5], [7, 8], [9, 9], [9, 2]], ["X1", "X2"]
)
y = [+1, +1, -1, +1, -1, +1, -1, +1, -1, -1]
NEW_POINT = [5, 8]


def lesson(board: Board, problem: Problem) -> None:
    board.title("Placement: AdaBoost on ten students")
    board.text(
        'This follows "AdaBoost, Geometric Intuition" by Ayush Arora. A weak learner is a model'
        " that does only a little better than a coin toss. Ours is the decision stump: it asks one"
        " question about one column, so it draws one line, parallel to an axis."
    )
    board.text(
        "X1 and X2 are two marks of a student. The labels are +1 (placed in a job) and -1 (not"
        " placed), so that opposite votes cancel when they are added up."
    )
    board.text(
        "AdaBoost is stage-wise: each stage, or round, trains one stump, which is never changed"
        " afterwards. It is additive: the model adds up the stumps' votes, each multiplied by that"
        f" stump's alpha. {ROUNDING}"
    )
    board.data(sideways=True)

    board.step("Step 1. Starting weights")
    weights = initial_weights(len(X))
    board.starting_weights(weights)

    stumps, alphas = [], []
    for number in range(1, problem.rounds + 1):  # step 7
        board.round(number)

        board.step("Step 2. The best stump")
        candidates = all_stumps(X, y, weights)
        stump = best_stump(candidates)
        board.choice(candidates, stump)

        board.step("Step 3. Total error and alpha")
        wrong = [vote != label for vote, label in zip(stump(X), y)]
        error = total_error(weights, wrong)
        alpha = amount_of_say(error)
        board.error_and_say(weights, wrong, error, alpha)  # an error of 0 or 1/2 ends the lesson

        board.step("Steps 4 and 5. New weights")
        raw_weights = update_weights(weights, wrong, alpha)
        new_weights = normalize(raw_weights)
        board.new_weights(weights, wrong, alpha, raw_weights, new_weights)

        stumps.append(stump)
        alphas.append(alpha)
        weights = new_weights

    board.heading("Step 8. The vote")
    board.lines()
    board.summary()
    board.stacked_lines()
    for point in problem.points:
        votes = [stump([point])[0] for stump in stumps]
        total = weighted_vote(alphas, votes)
        board.new_point(point, votes)
        board.vote(alphas, votes, total, sign(total))

    board.text("The article's own example has made-up alphas. One stump outvotes the other two.")
    total = weighted_vote([2, 10, 1], [-1, +1, -1])
    board.vote([2, 10, 1], [-1, +1, -1], total, sign(total))


PROBLEM = Problem(X, y, points=[NEW_POINT])

if __name__ == "__main__":
    teach("placement", lesson, PROBLEM, ["rounds", *ALGORITHM, "seed", "point"])
