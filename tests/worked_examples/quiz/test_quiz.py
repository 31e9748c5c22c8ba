import io
import math
import re
import shlex
import sys
from fractions import Fraction
from functools import cache
from itertools import islice

import pytest
from marking import Marker
from oracle import SWEEP, brute_force
from paper import Paper, landing, say_of, score
from printed import agrees, check_equations, names_in

from worked_examples.kit.show.text import render
from worked_examples.quiz.concepts import CONCEPTS
from worked_examples.quiz.topics import TOPICS, exercises


@cache
def asked(topic, count=0):
    count = count or (3 if topic == "trace" else 10) * SWEEP  # a trace has many parts
    return [part for _, parts in islice(exercises(0, [topic]), count) for part in parts]


def columns(exercise):
    [(header, rows, *_)] = exercise.shown
    return {name: [*map(Fraction, cells)] for name, *cells in list(zip(header, *rows))[1:]}


def drawn(exercise):
    """The rows and labels, read off the table or the plot."""
    [shown] = exercise.shown
    if hasattr(shown, "plots"):
        dots = shown.plots[0].dots
        return [[dot.x, dot.y] for dot in dots], [2 * dot.group - 1 for dot in dots]
    table = columns(exercise)
    return [[int(a), int(b)] for a, b in zip(table["a"], table["b"])], table["label"]


@pytest.mark.parametrize("topic", TOPICS)
def test_the_key_is_marked_right_and_nonsense_is_not(topic):
    for part in asked(topic):
        assert part.mark(part.answer).is_right
        with pytest.raises(ValueError) as refusal:
            part.mark("no idea")
        is_stump = "<=" in part.answer
        if topic != "concepts":
            wrong = "a <= 99" if is_stump else "9, 9, 9" if topic == "draws" else "99"
            assert not part.mark(wrong).is_right
        if is_stump:  # no example gives the answer away
            assert part.answer not in part.ask + str(refusal.value)
        assert "vote alike" not in render(part.working)


@pytest.mark.parametrize(("topic", "criterion"), [("stump", "gini"), ("line", "error")])
def test_the_best_stump_is_the_oracles(topic, criterion):
    for part in asked(topic):
        X, y = drawn(part)
        (column, _, threshold), _ = brute_force(X, y, [Fraction(1)] * len(y), criterion)
        name, low = "ab"[column], max(row[column] for row in X if row[column] < threshold)
        assert part.answer == f"{name} <= {threshold:g}"
        for reply in (
            f"{name} \u2264 {low}",
            f"{name.upper()} > {threshold}",
            f"{name} = {threshold}",
        ):
            assert part.mark(reply).is_right
        assert "Its score is" in part.mark(f"{name} <= 0").words


def test_wrong_rows_are_diagnosed():
    for part in asked("backwards"):
        rows = list(enumerate(zip(*columns(part).values()), 1))
        assert part.answer == ", ".join(str(row) for row, (old, new) in rows if new > old)
        fallen = " ".join(str(row) for row, (old, new) in rows if new < old)
        assert "gets right" in part.mark(fallen).words
    for part in asked("draws"):
        from_zero = ", ".join(str(int(row) - 1) for row in part.answer.split(", "))
        assert "one less" in part.mark(from_zero).words


def test_the_heaviest_points_are_the_heaviest():
    for part in asked("heaviest"):
        X, y = drawn(part)
        _, votes = brute_force(X, y, [Fraction(1)] * len(y), "error")
        assert part.answer == ", ".join(str(n + 1) for n in range(len(y)) if votes[n] != y[n])


def test_the_vote_is_never_tied_and_slips_are_named():
    for part in asked("vote"):
        table = columns(part)
        total = sum(say * vote for say, vote in zip(table["say"], table["vote"]))
        assert total == Fraction(part.answer) != 0
        assert "without their signs" in part.mark(str(sum(table["say"]))).words
    for part in asked("say"):
        verdict = part.mark(f"{2 * float(part.answer):.3f}")
        assert not verdict.is_right and "right with no 1/2 in the say" in verdict.words


def test_every_concept_comes_up_before_any_repeats():
    assert len({part.ask for part in asked("concepts", len(CONCEPTS))}) == len(CONCEPTS) >= 30


def test_a_mixed_quiz_has_its_share_of_concepts():
    for seed in range(3):
        topics = [topic for topic, _ in islice(exercises(seed, TOPICS), 20)]
        assert topics.count("concepts") >= 4 and set(topics) == set(TOPICS)


def test_a_session_ends_with_a_score_by_topic(command, monkeypatch):
    [(_, [first])] = islice(exercises(5, ["say"]), 1)
    replies = ["what?", first.answer.replace(".", ","), "77", ""]
    monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(replies) + "\n"))
    result = command("quiz", "--seed", 5, "--topic", "say")
    assert result.code == 0 and "Try again" in result.out
    assert result.words.endswith("say 1 3 all 1 3")
    after_right, after_wrong = result.words.split("Question ")[1:3]
    assert "adaboost.amount_of_say" in after_wrong and "adaboost." not in after_right


def test_ctrl_c_leaves_cleanly(command, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr("builtins.input", interrupt)
    result = command("quiz")
    assert (result.code, result.err) == (0, "") and "Your score" in result.out


def test_a_worksheet_says_how_to_repeat_it_and_keeps_answers_for_last(command):
    first = command("quiz", "--worksheet", "--topic", "say", "--topic", "trace", "--questions", 3)
    line = first.words.split("worked_examples.quiz ")[1].split(" Question")[0]
    assert command("quiz", *shlex.split(line)).out == first.out
    assert (
        first.out.index("Question 3") < first.out.index("Answer key") < first.out.index("Answer 1")
    )


@pytest.mark.parametrize("ending", ["html", "txt"])
def test_a_sheet_and_its_key_can_be_separate_files(command, tmp_path, ending):
    sheet, key = tmp_path / f"sheet.{ending}", tmp_path / f"key.{ending}"
    assert command("quiz", "--seed", 987654, "--sheet", sheet, "--key", key).code == 0
    on_sheet, on_key = (path.read_text(encoding="utf-8") for path in (sheet, key))
    assert "987654" not in on_sheet and "The answer is" not in on_sheet
    assert "--seed 987654" in on_key and "Answer 16" in on_key
    assert "different files" in command("quiz", "--sheet", sheet, "--key", sheet).err
    assert re.findall(r"set \d{6}", on_sheet) == re.findall(r"set \d{6}", on_key) != []


def test_a_sheet_and_its_key_are_both_written_or_neither(command, tmp_path):
    sheet, notes = tmp_path / "sheet.txt", tmp_path / "notes.txt"
    notes.write_text("mine")
    command("quiz", "--seed", 1, "--questions", 1, "--sheet", sheet)
    before, written = sheet.read_text(), sheet.stat().st_ino
    for more, message in [
        (["--key", notes], "notes.txt exists"),
        (["--key", tmp_path / "absent" / "key.txt"], "cannot write"),
        (["--key", tmp_path / "key.pdf"], ".html or .txt"),
        (["--html", tmp_path / "page.html"], "give one of them"),
    ]:
        assert (
            message in command("quiz", "--seed", 1, "--questions", 1, "--sheet", sheet, *more).err
        )
    assert {path.read_text() for path in tmp_path.iterdir()} == {before, "mine"}
    assert sheet.stat().st_ino == written


@pytest.mark.parametrize(("reply", "means"), [("yes", "true"), ("T", "true"), ("no", "false")])
def test_the_quiz_takes_yes_for_true(command, monkeypatch, reply, means):
    options = "--topic", "concepts", "--seed", 3, "--questions", 12
    key = re.findall(r"The answer is (\w+)\.", command("quiz", "--worksheet", *options).words)
    replies = [reply if answer in ("true", "false") else "" for answer in key]
    monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(replies) + "\n"))
    assert 0 < key.count(means) != key.count({"true": "false", "false": "true"}[means])
    assert command("quiz", *options).words.endswith(f"all {key.count(means)} 12")


def on_paper(exercise, criterion="gini", **more):
    X, y = drawn(exercise)
    labels = [f"{int(label):+}" for label in y]
    return Paper(["a", "b"], X, labels, ["-1", "+1"], criterion=criterion, **more)


def figure_for(topic, part):
    """The answer, from nothing but what the student is shown."""
    numbers = [Fraction(text) for text in re.findall(r"\d[\d./]*\d|\d", part.ask)]
    if topic == "say":
        return say_of(numbers[0])
    if topic == "bound":
        return math.prod(2 * math.sqrt(error * (1 - error)) for error in numbers)
    weights = columns(part).get("weight")
    if topic == "draws":
        return ", ".join(str(landing(weights, draw) + 1) for draw in numbers)
    if topic == "weights":
        *wrong, row = map(int, numbers)
        error = sum(weights[at - 1] for at in wrong)
        return weights[row - 1] / (2 * error if row in wrong else 2 - 2 * error)
    asked_about = re.search(r"(?:split|stump) (.+)\?", part.ask)[1]
    if topic == "error":
        return on_paper(part, weights=weights, given={1: asked_about}).play(1).steps[0].error
    paper = on_paper(part).play(1)
    return score(paper.candidates(paper.steps[0])[asked_about], "gini")


def assert_answer(part, expected):
    assert agrees(part.answer, expected), part.ask
    sums = check_equations(part.working)
    if not isinstance(expected, str):
        assert agrees(sums[-1].value, expected)
        assert part.mark(f"{float(expected):.4f}").is_right
        assert not part.mark(f"{float(expected) * 1.1 + 0.01:.4f}").is_right


@pytest.mark.parametrize("topic", ["gini", "error", "say", "weights", "draws", "bound"])
def test_the_key_is_what_paper_gives(topic):
    for part in asked(topic):
        assert_answer(part, figure_for(topic, part))


def test_a_trace_is_what_paper_gives():
    for part in asked("trace"):
        if part.shown:
            paper = on_paper(part, "error").play(3)
        number = int(re.findall(r"round (\d)", part.ask)[0])
        step, row = paper.steps[number - 1], re.search(r"row (\d) weigh", part.ask)
        if "Which split" in part.ask:
            assert_answer(part, step.voter.name.split(" -> ")[0])
        elif row:
            assert_answer(part, step.new[int(row[1]) - 1])
        else:
            assert_answer(part, step.error if "total error" in part.ask else step.say)
        Marker(paper, number).mark(part.working)


def test_a_wrong_list_of_rows_is_told_what_it_lacks():
    for part in asked("backwards"):
        right, n = part.answer.split(", "), len(columns(part)["before"])
        for reply in map(str, range(1, n + 1)):
            verdict = part.mark(reply)
            assert verdict.is_right == ([reply] == right)
            for lacking in re.findall("You left out (.+?), which", verdict.words):
                assert names_in(lacking) == [row for row in right if row != reply]
            for extra in re.findall("You added (.+?), which", verdict.words):
                assert names_in(extra) == [reply] and reply not in right
    for part in asked("draws"):
        right = part.answer.split(", ")
        assert part.mark(" ".join(right[::-1])).is_right == (right == right[::-1])


def test_every_other_choice_is_marked_wrong():
    for part in asked("concepts", len(CONCEPTS)):
        [concept] = [each for each in CONCEPTS.values() if each.ask.replace("`", "") in part.ask]
        replies = part.choices or ["True", "False"]
        passed = [reply for reply in replies if part.mark(reply).is_right]
        assert passed == [str(concept.answer).replace("`", "")]
