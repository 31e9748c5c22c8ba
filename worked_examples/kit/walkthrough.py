"""The general walkthrough: any run, told under the step numbers of article 2."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from adaboost import Round, cumulative_ranges, pick_rows, say_per_class, sign
from stump import CRITERIA, Stump, all_stumps
from worked_examples.kit.check.claims import DETAILED_ROUNDS
from worked_examples.kit.explain import results
from worked_examples.kit.explain.board import ROUNDING, Board
from worked_examples.kit.explain.column_steps import column_steps
from worked_examples.kit.explain.pictures import round_pictures, vote_plot
from worked_examples.kit.explain.sheet import answer_sheet
from worked_examples.kit.notation import listed
from worked_examples.kit.problem import signs_of
from worked_examples.kit.run import Run
from worked_examples.kit.show.blocks import (
    Block,
    Blocks,
    Failure,
    Heading,
    PageOnly,
    on_page,
    option,
)
from worked_examples.kit.show.charts import MAX_DOTS, is_drawable


def tell_steps_3_to_5(board: Board, record: Round) -> None:
    board.step(f"Step 3. Total error and {board.say_word}")
    learner, row, say = board.problem.learner_noun, board.problem.row_noun, board.say_word
    board.once(f"The smaller its error, the larger a {learner}'s {say}, its weight in the vote.")
    board.error_and_say(record.weights, record.wrong, record.error, record.say)
    if record.stop_reason:
        board.text(f"Training stops here: {record.stop_reason}.")
    elif record.say:
        board.step("Steps 4 and 5. New weights")
        if record.say > 0:
            board.once(
                f"Wrong {row}s gain on right ones, so that the next {learner} attends to them."
            )
        update = record.say, record.raw_weights, record.new_weights
        board.new_weights(record.weights, record.wrong, *update)
    board.standing()


def tell_round(board: Board, number: int) -> None:
    run, problem, record = board.run, board.problem, board.run.rounds[number - 1]
    if number == 1:
        board.step("Step 1. Starting weights")
        board.text("A row's weight is how much it matters.")
        board.starting_weights(record.weights)
    board.step("Step 2. The best stump")
    if number in problem.given:
        board.given(record.learner)
    else:
        assert isinstance(record.learner, Stump)
        candidates = all_stumps(*run.training_set(number))
        board.questions(candidates)
        board.choice(candidates, record.learner, CRITERIA[problem.settings.criterion])
    tell_steps_3_to_5(board, record)

    given, n = problem.settings.draws, len(problem.y)
    weights = record.new_weights
    draws, picks = run.samples.get(number + 1, ((), ()))
    if number == 1 and given and not picks and not record.stop_reason:
        draws, picks = given, pick_rows(cumulative_ranges(weights), given)
    if picks:
        board.step("Step 6. Up-sampling")
        if number == 1 and given and len(given) != n and problem.resamples:
            board.text(
                f"A sample takes {n} draws, and {len(given)} are given. They are used in order, for"
                " as long as they are needed; any further ones are random."
            )
        board.sample(weights, draws, picks)
        if not problem.resamples:
            board.text("We go on with the weights themselves, and do not use this sample.")
            if "sampling" in problem.settings.offered:
                board.text("To train on it, give ", option("sampling", "resample"), ".")


def tell_rounds(board: Board) -> None:
    """The working for a table that fits on paper; for a larger one, just the page's pictures."""
    run, problem = board.run, board.problem

    def pictures_alone() -> Blocks:
        is_drawn = len(problem.y) <= MAX_DOTS and is_drawable(problem.X)
        for number, _ in enumerate(run.detailed[:10] if is_drawn else (), 1):
            yield Heading(f"Round {number}")
            yield round_pictures(run, number)

    if not problem.fits_on_paper:
        board.write(PageOnly(pictures_alone))
        return
    board.data()
    board.text(ROUNDING)
    for number, _ in enumerate(run.detailed, 1):
        board.round(number)
        if number == 2 and not board.is_detailed:
            words = "Step 7 is to repeat. From here on we are brief; "
            board.text(words, option("full", True), " shows every step.")
        tell_round(board, number)
    if len(run.voters) > DETAILED_ROUNDS:
        board.text(f"The rounds after round {DETAILED_ROUNDS} appear in the summary only.")
    unused = [str(number) for number in problem.given if number > len(run.rounds)]
    if unused:
        board.text(f"Training stopped before the stump given for round {listed(unused)}.")


def tell_vote(board: Board, point: Sequence[Any]) -> None:
    run, classes = board.run, board.problem.classes
    votes = run.votes(point)
    board.new_point(point, votes)
    if len(classes) > 2:
        board.points(run.says, votes, say_per_class(run.says, votes, classes))
    else:
        total = run.weighted_sum(point)
        board.vote(run.says, signs_of(votes, classes), total, sign(total))


def tell_ending(board: Board) -> None:
    run, problem = board.run, board.problem
    if not any(run.says):
        board.heading("No model")
        board.write(Failure(results.nothing_learned(run)))
        return
    board.heading("The answer sheet")
    board.summary(as_on_a_paper=True)
    board.heading("Step 8. The vote")
    board.write(results.accuracies(run))
    board.write(on_page(partial(vote_plot, run, len(run.says), points=problem.points)))
    board.write(PageOnly(partial(column_steps, run)))
    if not problem.fits_on_paper:
        board.show(results.heaviest_rows(run))
    for point in problem.points:
        tell_vote(board, point)


def tell_answers(board: Board) -> None:
    if not any(board.run.says):
        board.write(Failure(results.nothing_learned(board.run)))
        return
    board.show(answer_sheet(board.run))
    for point in board.problem.points:
        tell_vote(board, point)


def tell_all(board: Board) -> None:
    tell_rounds(board)
    tell_ending(board)


def told(run: Run, tell: Callable[[Board], None], title: str, say_word: str = "say") -> list[Block]:
    """What `tell` writes on a board or, if the settings ask, the verdicts or the answers alone."""
    if run.problem.settings.check:
        from worked_examples.kit.check.checking import verdicts  # most runs never need it

        return verdicts(run)
    if run.problem.settings.brief:
        title, tell = "The answer sheet", tell_answers
    blocks: list[Block] = [Heading(title, 1)]
    tell(Board(run, blocks.append, say_word))
    return blocks
