"""Article 2's hyperparameters, measured: rounds, learning rate, tree depth, and sampling."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from adaboost_support import AdaBoostClassifier
from adaboost_support.checks import SAMPLINGS
from worked_examples.extensions import tree_learner
from worked_examples.kit.command import Arguments, Command
from worked_examples.kit.experiments import (
    Data,
    carried_on,
    disc,
    error_table,
    in_parallel,
    region_plot,
    staged_errors,
    stop_note,
    stops,
)
from worked_examples.kit.notation import listed, percent, plural
from worked_examples.kit.problem import Problem
from worked_examples.kit.run import play
from worked_examples.kit.settings import Settings
from worked_examples.kit.show.blocks import Blocks, Grid, Heading, Plot, Text, on_page, pictures
from worked_examples.kit.show.charts import checkpoints, log_curves

NOISE = 0.15
Fitted = tuple[AdaBoostClassifier, list[float]]  # a fitted model, and its test error by round


class Sampled(NamedTuple):
    errors: list[float]  # on the test rows, by round
    rows_left: list[int]
    stop_reason: str


def best_round(errors: Sequence[float]) -> int:
    return errors.index(min(errors)) + 1


def try_out(model: AdaBoostClassifier, train: Data, test: Data) -> Fitted:
    return model, staged_errors(model.fit(*train), test)


def try_sampling(problem: Problem) -> Sampled:
    run = play(problem)
    errors = [each.test_error or 0 for each in run.standings]
    rows_left = [len(set(record.sample)) or len(problem.y) for record in run.voters]
    return Sampled(errors, rows_left, run.stop_reason)


def number_of_rounds(trial: Fitted, train: Data) -> Blocks:
    model, errors = trial
    on_training, best = staged_errors(model, train), best_round(errors)
    series = {"train": on_training, "test": errors}
    yield error_table(series, len(errors))
    yield pictures(log_curves("Error against n_estimators", "error", series))
    yield from stops({"Training": model})
    words = f"The test error is lowest, {percent(min(errors))}, after {plural(best, 'round')}."
    if best > 1:
        words += f" One stump underfits, with {percent(errors[0])}."
    if errors[-1] > min(errors) and on_training[-1] < on_training[best - 1]:
        words += (
            f" By round {len(errors)} it is back up at {percent(errors[-1])}, while the training"
            f" error has fallen to {percent(on_training[-1])}: that is overfitting."
        )
    yield Text(words)

    def boundary(n: int) -> Plot:
        fitted = model if n == len(errors) else AdaBoostClassifier(n).fit(*train)
        return region_plot(f"After {plural(n, 'round')}", fitted, fitted.learners_, train)

    yield on_page(*[partial(boundary, n) for n in sorted({1, best, len(errors)})])


def ranking(errors: Mapping[str, float]) -> str:
    """
    >>> ranking({"a": 0.1, "b": 0.1, "c": 0.2})
    'At the end, a and b tie for the lowest test error, and c has the highest.'
    """
    if len(set(errors.values())) == 1:
        return "At the end, they all tie in their test error."
    places = []
    for extreme in min(errors.values()), max(errors.values()):
        names = [name for name in errors if errors[name] == extreme]
        places.append(f"{listed(names)} {'has' if len(names) == 1 else 'tie for'}")
    return f"At the end, {places[0]} the lowest test error, and {places[1]} the highest."


def compare(what: str, trials: Mapping[str, Fitted], train: Data) -> Blocks:
    rows = []
    for name, (model, errors) in trials.items():
        ends = map(percent, [1 - model.score(*train), errors[-1], min(errors)])
        rows.append([name, str(len(model.learners_)), *ends, str(best_round(errors))])
    yield Grid(["", "rounds", "train error", "test error", "lowest test error", "at round"], rows)
    series = {name: errors for name, (_, errors) in trials.items()}
    yield on_page(partial(log_curves, f"Test error by {what}", "error", series))
    yield from stops({name.capitalize(): model for name, (model, _) in trials.items()})
    yield Text(ranking({name: errors[-1] for name, errors in series.items()}))


def sampling_modes(runs: Mapping[str, Sampled], options: Arguments) -> Blocks:
    rounds = options.rounds
    series = {mode: carried_on(run.errors, rounds) for mode, run in runs.items()}
    left = carried_on(runs["resample-and-reset"].rows_left, rounds)
    yield Text(
        "Test error, this time with clean labels. The last column counts the distinct rows that"
        f" resample-and-reset has left; the other two modes always have all {options.rows}."
    )
    table = error_table(series, rounds)
    rows = [[*row, str(left[number - 1])] for row, number in zip(table.rows, checkpoints(rounds))]
    yield Grid([*table.header, "rows left"], rows)
    yield on_page(
        partial(log_curves, "Test error by sampling mode", "error", series),
        partial(log_curves, "Distinct rows left", "rows", {"resample-and-reset": left}),
    )
    for mode, run in runs.items():
        if run.stop_reason:
            yield stop_note(mode, len(run.errors), run.stop_reason)


def blocks(options: Arguments, settings: Settings) -> Blocks:
    train, test = disc(options.rows, options.seed, NOISE), disc(1000, options.seed + 1)
    rounds, fewer = options.rounds, min(options.rounds, 100)
    yield Heading("Tuning", 1)
    yield Text(
        f"The class is +1 inside a disc. There are {options.rows} training rows, each with a"
        f" {NOISE:.0%} chance of a flipped label, and 1,000 test rows with true labels."
    )
    by_rate = {f"learning rate {r}": AdaBoostClassifier(rounds, r) for r in (0.003, 0.1, 0.5, 1)}
    by_depth = {"depth 1": AdaBoostClassifier(fewer)}
    for depth in 2, 4, 16:
        trees = partial(tree_learner, max_depth=depth)
        by_depth[f"depth {depth}"] = AdaBoostClassifier(fewer, weak_learner=trees)
    clean = Problem(*disc(options.rows, options.seed), settings, test=test)
    jobs: dict[str, Callable[[], Any]] = {
        mode: partial(try_sampling, clean.having(sampling=mode)) for mode in SAMPLINGS
    }
    for name, model in (by_rate | by_depth).items():
        jobs[name] = partial(try_out, model, train, test)
    found = dict(zip(jobs, in_parallel(list(jobs.values()), "fit")))

    yield Heading("n_estimators")
    yield from number_of_rounds(found["learning rate 1"], train)
    yield Heading("learning_rate")
    yield from compare("learning rate", {name: found[name] for name in by_rate}, train)
    yield Heading("The weak learner's depth")
    yield from compare("depth", {name: found[name] for name in by_depth}, train)
    yield Heading("Three ways to hand the weights on")
    yield from sampling_modes({mode: found[mode] for mode in SAMPLINGS}, options)


def main() -> None:
    command = Command("tuning", __doc__, Settings(rounds=1000))
    command.add_experiment(rows=150)
    command.run(blocks)


if __name__ == "__main__":
    main()
