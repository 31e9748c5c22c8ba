"""A whole run as blocks, under the step numbers of article 2."""

from functools import partial

from stump import Rows
from worked_examples.display import results
from worked_examples.display.blocks import Blocks, Failure, Heading, PageOnly, Text, on_page
from worked_examples.display.charts import is_drawable
from worked_examples.display.choice import choice
from worked_examples.display.column_steps import column_steps
from worked_examples.display.pictures import history_pictures, round_pictures, vote_plot
from worked_examples.display.steps import Steps
from worked_examples.run.records import Stage

ROUNDING = Text("Decimals are rounded for printing only, so your last digit can differ from ours.")
BRIEF = Text("Step 7 is to repeat. From here on we are brief; --full shows every step.")
RESETTING = Text(
    "As in the article, each random sample replaces the data set. That loses rows, so our"
    " classifier does not do it by default. We picked a seed whose samples last three rounds; with"
    " another --seed, training will often stop sooner."
)


def step_heading(steps: Steps, stage: Stage, title: str) -> Blocks:
    """A brief round has no headings inside it."""
    if steps.is_detailed(stage):
        yield Heading(title, 3)


def error_to_weights(steps: Steps, stage: Stage) -> Blocks:
    """Steps 3 to 5."""
    say = "amount of say" if steps.say == "say" else steps.say
    yield from step_heading(steps, stage, f"Step 3. Total error and {say}")
    yield from steps.error(stage)
    yield from steps.amount_of_say(stage)
    if stage.record.stop_reason:
        yield Text(f"Training stops here: {stage.record.stop_reason}.")
    elif stage.say:
        if steps.is_detailed(stage):
            yield Heading("Step 4. Weights up and down", 3)
            yield from steps.raw_weights(stage)
            yield Heading("Step 5. Normalize", 3)
        yield from steps.new_weights(stage)
        yield steps.weight_table(stage)
    if steps.full and stage.number <= len(steps.run.outcomes):
        yield from steps.standing(stage.number)


def round_blocks(steps: Steps, stage: Stage, show_draws: bool = False) -> Blocks:
    run, problem, is_first = steps.run, steps.problem, stage.number == 1
    yield round_pictures(run, stage)
    if is_first:
        yield Heading("Step 1. Starting weights", 3)
        yield from steps.starting_weights()
    yield from step_heading(steps, stage, "Step 2. The best stump")
    yield from choice(problem, stage, explained=is_first, listed_in_full=steps.is_detailed(stage))
    yield from error_to_weights(steps, stage)
    is_used = problem.sampling != "reweight" and stage.number < len(run.stages)
    if is_used or (is_first and show_draws and not stage.record.stop_reason):
        yield from step_heading(steps, stage, "Step 6. Up-sampling")
        yield from steps.hand_over(stage)


def all_rounds(steps: Steps, show_draws: bool = False) -> Blocks:
    """The working for a table that fits on paper; for a larger one, just the page's pictures."""
    run = steps.run

    def pictures_alone() -> Blocks:
        for stage in run.stages[:10] if is_drawable(run.problem.X) else ():
            yield Heading(f"Round {stage.number}")
            yield round_pictures(run, stage)

    if not run.problem.fits_on_paper:
        yield PageOnly(pictures_alone)
        return
    for stage in run.stages:
        yield Heading(f"Round {stage.number}")
        if stage.number == 2 and not steps.full:
            yield BRIEF
        yield from round_blocks(steps, stage, show_draws)
    if len(run.outcomes) > len(run.stages):
        yield Text(f"The rounds after round {len(run.stages)} appear in the summary only.")


def ending(steps: Steps, points: Rows = ()) -> Blocks:
    run = steps.run
    if not any(run.says):
        yield Heading("No model")
        yield Failure(results.nothing_learned(run))
        return
    yield Heading("All the rounds")
    yield history_pictures(run)
    yield from results.summary(steps)
    yield Heading("Step 8. The vote")
    yield results.accuracies(run)
    yield on_page(partial(vote_plot, run, len(run.says), points=points))
    yield PageOnly(partial(column_steps, run))
    if not run.problem.fits_on_paper:
        yield from results.heaviest_rows(run)
    elif steps.full:
        yield from results.margins(run)
    for point in points:
        yield from results.new_point(steps, point)
