"""A run summed up: a line for each round, and the rest of the answer sheet that papers ask for."""

from adaboost import PERFECT, say_per_class
from stump import heaviest
from worked_examples.kit.check.claims import DETAILED_ROUNDS
from worked_examples.kit.notation import cell, decimal, exact_share, signed, term
from worked_examples.kit.run import Run
from worked_examples.kit.show.blocks import Blocks, Grid, Maths, Text, with_maths


def summary(run: Run, say_word: str = "") -> Blocks:
    """With no word for the say, it is in the papers' notation."""
    problem, voters, standings = run.problem, run.voters, run.standings
    noun, settings, numbers = problem.learner_noun, problem.settings, range(1, len(voters) + 1)
    names = ["round", noun, "its error", say_word]
    if not say_word:
        names = [Maths(name) for name in ("t", "h_t", "epsilon_t", "alpha_t")]
        names[1] = names[1] if noun == "stump" else noun  # a pool's members have their own names
    columns = {
        names[0]: [str(number) for number in numbers],
        names[1]: [problem.rule(record.learner) for record in voters],
        names[2]: [cell(exact_share(record.error, record.weights)) for record in voters],
        names[3]: [decimal(say) for say in run.says],
    }
    if not say_word and problem.lists_its_rows:
        columns[Maths("Z_t")] = [
            "" if record.stop_reason else decimal(run.normalizer(number, settings.convention))
            for number, record in zip(numbers, voters)
        ]
    columns["vote's error"] = [cell(each.training_error) for each in standings]
    if problem.test:
        columns["test error"] = [cell(each.test_error) for each in standings]
    share = "starting weight" if settings.weights else f"share of {problem.row_noun}s"
    key = ""
    if not say_word:
        which = "the stump `h_t`" if noun == "stump" else f"one {noun}"
        key = f"Round t has {which}, with the error `epsilon_t` and the say `alpha_t`"
        key += "; `Z_t` is the sum of its raw weights. " if Maths("Z_t") in columns else ". "
    yield Text(
        with_maths(key),
        f"The vote's error is the {share} that the {noun}s so far, voting together, get wrong.",
    )
    yield Grid(list(columns), list(zip(*columns.values())))
    if settings.convention.note:
        words = " The bound on the vote's error needs the Zs of the form with the 1/2, not these."
        yield Text(settings.convention.note, words if Maths("Z_t") in columns else "")
    if run.stop_reason and len(run.rounds) > len(voters) and run.ballot is None:
        last = run.rounds[-1]
        yield Text(
            f"Round {len(run.rounds)} is left out. It would take ",
            problem.rule(last.learner),
            f", whose error is then {term(exact_share(last.error, last.weights))}, and training"
            f" stopped there: {run.stop_reason}.",
        )
    elif run.stop_reason and run.ballot is None:  # a lesson has said so already
        yield Text(f"Training stopped: {run.stop_reason}.")
    question = getattr(run.learners[0], "question", None)
    if run.stop_reason == PERFECT and question and len(voters) == 1 and not problem.fits_on_paper:
        yield Text(f"If {question.name} just gives the answer away, leave that column out.")


def weights_by_round(run: Run) -> Blocks:
    problem, last = run.problem, run.rounds[-1]
    count = min(len(run.rounds) + (not last.stop_reason), DETAILED_ROUNDS + 1)
    words = "`D_t` is the weights going into round t"
    words += ", with a row's copies in the sample added together." if problem.resets else "."
    yield Text(with_maths(words))
    weights = [run.going_into(number) for number in range(1, count + 1)]
    rows = [
        [problem.name(row), *[Maths(term(w)) for w in own]] for row, own in enumerate(zip(*weights))
    ]
    yield Grid([problem.row_noun, *[Maths(f"D_{at + 1}") for at in range(count)]], rows)


def ballot(run: Run) -> Blocks:
    """H(x) written out, and every row against every learner."""
    problem, says, classes = run.problem, run.says, run.problem.classes
    is_signed = len(classes) == 2
    n_listed = len(says) if len(says) <= DETAILED_ROUNDS else 0
    voters = [problem.voter(t, learner) for t, learner in enumerate(run.learners[:n_listed], 1)]
    if is_signed and n_listed:
        terms: list[str] = []
        for say, voter in zip(says, voters):
            sign = (" - " if say < 0 else " + ") if terms else "-" * (say < 0)
            terms += [Maths(f"{sign}{decimal(abs(say))} "), voter, "(x)"]
        yield Text("H(x)", Maths(" = "), "sign(", *terms, ")")
    elif is_signed:
        yield Text(with_maths("`H(x)` is the sign of the sum of each round's say times its vote."))
    else:
        yield Text(with_maths("`H(x)` is the class whose votes have the largest sum of `alpha_t`."))
    words = "A * marks a wrong vote."
    if problem.learner_noun == "stump":
        words = "`h_t(x)` is the vote of stump t, and a * marks a wrong one."
    yield Text(with_maths(words), problem.meaning_of_signs)
    rows = []
    for row, (cells, label) in enumerate(zip(problem.X, problem.y)):
        votes = run.votes(cells)
        points = say_per_class(says, votes, classes)
        sums = [signed(run.weighted_sum(cells))] if is_signed else [*map(decimal, points.values())]
        *marks, answer = [
            f"{problem.spell(vote)}{' *'[vote != label]}" for vote in [*votes, heaviest(points)]
        ]
        rows.append([problem.name(row), problem.spell(label), *marks[:n_listed], *sums, answer])
    sums = ["sum"] if is_signed else [f"for {name}" for name in problem.class_names.values()]
    yield Grid([problem.row_noun, "label", *voters, *sums, Maths("H(x)")], rows)


def answer_sheet(run: Run) -> Blocks:
    yield from summary(run)
    if run.problem.lists_its_rows:
        yield from weights_by_round(run)
        yield from ballot(run)
