"""Article 3, "A Mathematical Explanation of AdaBoost in 5 Minutes" by Terence Shin.

Run it from the project's folder with `python -m worked_examples.gini_by_hand`. For an editor's Run
button, first run `pip install -e .` there, once, with the Python that the editor uses.
"""

import math
import random

from adaboost import (
    amount_of_say,
    cumulative_ranges,
    initial_weights,
    normalize,
    pick_rows,
    say_per_class,
    total_error,
    update_weights,
)
from stump import Table, all_stumps, best_stump, take
from worked_examples.kit import LessonBoard, Options, short, sum_of, teach

T, F = True, False
X = Table([[F, T, F], [F, T, F], [T, T, T], [F, T, T], [F, F, F], [F, F, T]], ["x1", "x2", "x3"])
y = [T, T, T, F, F, F]
NEW_POINT = [F, T, F]
SEED = 15
ARTICLE_SUM = 0.84


def lesson(board: LessonBoard, options: Options) -> None:
    board.title("Gini by hand")
    board.text(
        'This follows "A Mathematical Explanation of AdaBoost in 5 Minutes" by Terence Shin, with'
        " its step numbers. Like a random forest, AdaBoost asks many trees, but with three"
        " differences: its trees are stumps, which ask one question each; a stump with less error"
        " gets more say, where a forest's trees have one vote each; and each stump is made to mend"
        " the last one's mistakes, so their order matters."
    )
    board.text(
        "The table is a reconstruction: the article's Gini of 0.25 with one mistake fixes x2, and"
        " we made up x1 and x3 so that they score worse. What we call a question's score, the"
        " article calls its total Gini impurity. The draws are random, and --seed gives others."
    )
    board.data()

    board.step("Step 1. Sample weights")
    weights = initial_weights(len(X))
    board.starting_weights(weights)

    dice = random.Random(options.seed)
    stumps, says = [], []
    data_X, data_y = X, y  # each sample will replace these
    for number in range(1, options.rounds + 1):
        board.round(number, weights)

        board.step("Step 2. Gini impurity of each variable")
        candidates = all_stumps(data_X, data_y, weights)
        stump = best_stump(candidates)
        board.choice(candidates, stump)

        board.step("Step 3. Amount of say")
        wrong = [vote != label for vote, label in zip(stump(data_X), data_y)]
        error = total_error(weights, wrong)
        say = amount_of_say(error)
        board.error_and_say(weights, wrong, error, say)
        if error == 0 and stump(X) != y:  # perfect on this sample only, so it has earned no say
            break
        stumps.append(stump)
        says.append(say)
        if error == 0:  # a perfect stump leaves nothing to mend
            break

        board.step("Step 4. New sample weights")
        raw_weights = update_weights(weights, wrong, say)
        new_weights = normalize(raw_weights)
        board.new_weights(weights, wrong, say, raw_weights, new_weights)

        if number < options.rounds:
            board.step("Step 5. A bootstrapped data set, and then step 6: repeat")
            draws = [dice.randrange(10_000) / 10_000 for _ in X]  # four digits, as on paper
            picks = pick_rows(cumulative_ranges(new_weights), draws)
            board.sample(new_weights, draws, picks)
            data_X, data_y = take(data_X, picks), [data_y[row] for row in picks]
            weights = initial_weights(len(picks))

    board.ballot("Adding up the say for each class", stumps, says)
    board.summary()
    votes = [stump([NEW_POINT])[0] for stump in stumps]
    board.new_point(NEW_POINT, votes)
    board.points(says, votes, say_per_class(says, votes, [False, True]))

    the_articles_sum(board)


def the_articles_sum(board: LessonBoard) -> None:
    weights, wrong = initial_weights(6), [True] + [False] * 5  # its round 1: one mistake in six
    error = total_error(weights, wrong)
    ours = update_weights(weights, wrong, amount_of_say(error))
    base_10_say = 0.5 * math.log10((1 - error) / error)
    theirs = update_weights(weights, wrong, base_10_say)
    rounded = [round(weight, 2) for weight in theirs]

    board.heading(f"Why the article has {ARTICLE_SUM}")
    board.text(
        f"The article's raw weights sum to {ARTICLE_SUM}, and ours to {short(sum(ours))}. Our"
        " inference is that it took the calculator's log key, which is base 10, and rounded the"
        " weights to two places:"
    )
    say = short(base_10_say)
    board.working("say", "1/2 log10((5/6) / (1/6)) = 1/2 log10(5)", base_10_say)
    board.working("wrong row", f"1/6 * e^({say})", theirs[0])
    board.working("right row", f"1/6 * e^(-{say})", theirs[1])
    board.working("sum, rounded first", sum_of(rounded), sum(rounded))
    board.text(
        "That also fits its remark that the wrong row weighs more than double:"
        f" {theirs[0] / theirs[1]:.2f} times a right row, against {short(ours[0] / ours[1])} times"
        " with ln."
    )


if __name__ == "__main__":
    sampling = "resample-and-reset"
    teach(
        "gini_by_hand",
        lesson,
        X,
        y,
        [F, T],
        [NEW_POINT],
        ["seed"],
        "say",
        seed=SEED,
        sampling=sampling,
    )
