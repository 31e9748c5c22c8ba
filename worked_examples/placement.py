"""Article 1, "AdaBoost, Geometric Intuition" by Ayush Arora: ten students, stage by stage."""

from itertools import compress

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
from worked_examples.kit.explain.choice import where_thresholds_lie
from worked_examples.kit.lesson import teach
from worked_examples.kit.notation import short
from worked_examples.kit.problem import Problem
from worked_examples.kit.settings import ALGORITHM, Settings
from worked_examples.kit.show.blocks import Maths

X = Table(
    [[1, 5], [2, 3], [3, 6], [4, 8], [5, 1], [6, 9], [6, 5], [7, 8], [9, 9], [9, 2]], ["X1", "X2"]
)
y = [+1, +1, -1, +1, -1, +1, -1, +1, -1, -1]
NEW_POINT = [5, 8]


def lesson(board: Board, problem: Problem) -> None:
    """The board prints what it is told, and keeps it for the pictures and the last tables.

    It prints `step` and `once` in round 1 only. If a stump is perfect or useless, it ends the
    lesson there, and says why.
    """
    board.title("Placement: AdaBoost on ten students")
    board.text(
        'This follows "AdaBoost, Geometric Intuition" by Ayush Arora. A weak learner does only a'
        " little better than a coin toss. Ours is the stump: it asks one question about one column,"
        " so it draws one line. AdaBoost trains stumps in stages, or rounds, each aimed at the last"
        " one's mistakes, and adds up their votes. The article's text picks a stump by"
        " entropy, and its code by Gini, as we do."
    )
    board.text(
        "Its features are CGPA and IQ, here X1 and X2. The labels are +1 (placed) and -1"
        f" (not placed), so that opposite votes cancel. {ROUNDING}"
    )
    board.data(sideways=True)

    board.step("Step 1. Starting weights")
    board.text(
        "A stump adds up rows' weights instead of counting rows, so a row of twice the weight"
        " counts just as two copies of it would. That is the article's up-sampling: more weight."
        " So step 6, drawing a random sample with such copies in it, is not needed."
    )
    weights = initial_weights(len(X))
    board.starting_weights(weights)

    stumps, alphas = [], []
    for number in range(1, problem.rounds + 1):  # step 7: repeat
        board.round(number)

        board.step("Step 2. The best stump")
        candidates = all_stumps(X, y, weights)
        stump = best_stump(candidates)
        board.once(where_thresholds_lie(problem, candidates))
        board.choice(candidates, stump, most=3)

        board.step("Step 3. Total error, and alpha: how much say the stump gets in the vote")
        votes = stump(X)  # a stump is called like a function, and votes on each row
        wrong = [vote != label for vote, label in zip(votes, y)]
        error = total_error(weights, wrong)
        alpha = amount_of_say(error)
        board.error_and_say(weights, wrong, error, alpha)

        board.step("Steps 4 and 5. Wrong rows go up, right rows go down")
        raw_weights = update_weights(weights, wrong, alpha)
        new_weights = normalize(raw_weights)
        board.new_weights(weights, wrong, alpha, raw_weights, new_weights)
        board.once(
            f"The wrong rows' raw weights sum to {short(sum(compress(raw_weights, wrong)))}, which"
            " is half of Z. That holds in every round, because alpha solves ",
            Maths("error * e^alpha = (1 - error) * e^(-alpha)"),
            ". So this stump's votes now have an error of"
            f" {short(total_error(new_weights, wrong))}: a coin toss. The next stump has to do well"
            " on the heavy rows that this one missed.",
        )

        stumps.append(stump)
        alphas.append(alpha)
        weights = new_weights

    board.heading("Step 8. The vote")
    board.lines()
    board.ballot()
    board.heading("Why it works")
    board.reasons()

    board.heading("A new student")
    for point in problem.points:
        votes = [stump([point])[0] for stump in stumps]
        total = weighted_vote(alphas, votes)
        board.new_point(point, votes)
        board.vote(alphas, votes, total, sign(total))

    board.text(
        "The article's student has CGPA 7.5 and IQ 81, and its alphas of 2, 10 and 1 are made up."
        " (That 10 is five times stump 1's alpha, not ten times, as it says.)"
    )
    alphas, votes = [2, 10, 1], [-1, +1, -1]
    total = weighted_vote(alphas, votes)
    board.vote(alphas, votes, total, sign(total))

    board.heading("Try next")
    board.table(
        ["", ""],
        [
            ['--stump "X2 <= 2.5"', "start from a horizontal line, as the article does"],
            ["--rounds 5 --full", "go on after all ten are right, with every step shown"],
            ["--check 2:error=0.3", "ask why a figure of yours differs from ours"],
            ["placement.py", "move a point in it, or add a print to its loop"],
        ],
    )


PROBLEM = Problem(X, y, Settings(rounds=3), points=[NEW_POINT])

if __name__ == "__main__":
    # These are the settings that the command line may change: see --help.
    teach("placement", lesson, PROBLEM, ["rounds", *ALGORITHM, "seed", "point"])
