"""Random tables with random options, through `solve` and the notebook, marked against paper."""

import math
import random
import re
from collections import Counter
from fractions import Fraction

import pytest
from conftest import ROOT
from marking import Marker
from marking.sentences import N
from oracle import SWEEP
from paper import Paper, gain, impurity, score
from printed import agrees, check_equations, check_the_terminal, in_words, tables

from worked_examples.kit.check import checking
from worked_examples.kit.check.diagnosis import Verdict
from worked_examples.kit.show.blocks import Text
from worked_examples.notebook import walkthrough

LABELS = [["no", "yes"], ["-1", "+1"], ["cat", "dog"], ["p", "q", "r"]]
POOLS = [range(1, 5), range(1, 30), range(1, 30), [1, 2, 1], "uvw", [1, 2, 3, 4, None]]


class Sheet:
    """A random problem: its files, its options, and the same run on paper."""

    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        classes, n_rows = rng.choice(LABELS), rng.choice([6, 7, 8, 9, 10, 12, 14, 51])
        self.columns = list("abc"[: rng.randint(1, 3)])
        self.pools = [rng.choice(POOLS) for _ in self.columns]
        self.X = [[pool[at] for pool in self.pools] for at in range(3)] + self.rows(n_rows - 3)
        self.y = [*classes, *rng.choices(classes, k=n_rows - len(classes))]
        if seed % 30 == 0:  # every row comes with every label, so nothing can be learned
            self.X, self.y = [row for row in self.X[:4] for _ in classes], classes * 4
        self.weights = [rng.randint(1, 4) for _ in self.y] if self.chance(0.4) else []
        if self.weights and self.chance(0.2):
            self.weights = [Fraction(weight, sum(self.weights)) for weight in self.weights]
        if self.chance(0.3):
            self.y[3] = None
        if self.weights and self.chance(0.5):
            self.weights[4] = 0
        self.test = (self.rows(5), rng.choices(classes, k=5)) if self.chance(0.4) else ()
        self.points = self.rows(2)
        self.options = {
            "rounds": rng.randint(1, 5),
            "criterion": rng.choice(["gini", "gini", "entropy", "error"]),
            "sampling": rng.choice(["reweight", "reweight", "resample", "resample-and-reset"]),
            "learning_rate": rng.choice([1, 1, 0.5, 1.5]),
            "say_convention": rng.choice(["half", "half", "full", "beta"]),
            "holdout": 0 if self.test or len(self.y) > 50 else rng.choice([0, 0, 0.25]),
        }
        if self.options["rounds"] == 1 and self.chance(0.3):
            self.options["learning_rate"] = 2.5  # for longer, the weights would outrun the floats
        if len(classes) == 2 and self.chance(0.4):
            self.options["positive"] = rng.choice(classes)
            classes = sorted(classes, key=self.options["positive"].__eq__)
        self.classes, self.given, self.draws = classes, {}, []
        if self.options["sampling"] != "reweight" and self.options["rounds"] > 1:
            self.draws = [
                round(rng.randrange(999) / 1000 + 0.0003, 4) for _ in range(4 * len(self.y))
            ]
        if self.chance(0.3):
            number, (yes, no) = rng.randint(1, self.options["rounds"]), rng.sample(classes, 2)
            self.given[number] = f"{self.question()} -> {yes}, else {no}"
        self.view = rng.choice(["full", "full", "brief", "", ""])

    def chance(self, share):
        return self.rng.random() < share

    def question(self):
        """Any comparison, often with a value that a row has."""
        column = self.rng.randrange(len(self.columns))
        signs, value = ["==", "!="], self.X[0][column]
        if self.pools[column] != "uvw":
            signs, value = ["<", "<=", ">", ">="], value + self.rng.choice([1, 1, 1.5])
        return f"{self.columns[column]} {self.rng.choice(signs)} {value}"

    def rows(self, count):
        return [[self.rng.choice(pool) for pool in self.pools] for _ in range(count)]

    @property
    def usable(self):
        rows = [row for row, label in enumerate(self.y) if label]
        return [row for row in rows if not self.weights or self.weights[row]]

    def paper(self, rows):
        """`rows` are trained on, and any others held out."""
        held, options = [row for row in self.usable if row not in rows], self.options
        test = self.test or held and ([self.X[r] for r in held], [self.y[r] for r in held])
        return Paper(
            self.columns,
            [self.X[row] for row in rows],
            [self.y[row] for row in rows],
            self.classes,
            [str(row + 1) for row in rows],
            self.weights and [self.weights[row] for row in rows],
            options["criterion"],
            options["learning_rate"],
            options["say_convention"],
            options["sampling"],
            self.draws,
            self.given,
            test,
            self.points,
        ).play(options["rounds"])

    def keywords(self):
        stumps = [f"{number}:{rule}" for number, rule in self.given.items()]
        lists = {"weights": self.weights, "draws": self.draws, "stump": stumps}
        return self.options | {name: own for name, own in lists.items() if own}

    def arguments(self, folder):
        for name, (X, y) in ("train", (self.X, self.y)), ("test", self.test or ([], [])):
            lines = [[*self.columns, "y"], *[[*cells, label] for cells, label in zip(X, y)]]
            if name == "test":  # its columns are found by their names
                lines = [line[::-1] for line in lines]
            (folder / f"{name}.csv").write_text("\n".join(map(typed, lines)))
        words = [folder / "train.csv", "--target", "y", "--header", "yes"]
        words += ["--feature", ",".join(self.columns)]
        words += ["--test", folder / "test.csv"] if self.test else []
        by_name = [f"{name}={typed([cell])}" for name, cell in zip(self.columns, self.points[1])]
        words += [f"--point={typed(self.points[0])}", f"--point={typed(by_name[::-1])}"]
        for name, value in self.keywords().items():
            value = typed(value) if isinstance(value, list) else value
            words.append(f"--{name.replace('_', '-')}={value}")
        return words


def typed(cells):
    return ",".join("?" if cell is None else str(cell) for cell in cells)


def counted(m, label):
    return [label, m.paper.y.count(label)]


def columns_read(m, shown):
    sheet, expected = m.sheet, []
    for name, cells in zip([*sheet.columns, "y"], [*zip(*sheet.X), sheet.y]):
        role = "label" if name == "y" else "feature"
        expected.append([name, role, ..., len(set(cells) - {None}), cells.count(None)])
    return expected


class SolveMarker(Marker):
    tables = Marker.tables | {r"column\|role\|kind\|distinct\|missing": columns_read}
    sentences = Marker.sentences | {
        rf"\S+ has {N} rows": lambda m: [len(m.sheet.y)],
        rf"no label: {N} row": lambda m: [m.sheet.y.count(None)],
        rf"weight 0: {N} row": lambda m: [m.sheet.weights.count(0)],
        rf"Testing on {N} other": lambda m: [len(m.paper.test[1])],
        rf"for testing: {N} row": lambda m: [len(m.paper.test[1])],
        r"In the vote, (\S+) \((\d+) rows?\) is \+1 and (\S+) \((\d+) rows?\) is -1": lambda m: [
            *counted(m, m.paper.classes[1]),
            *counted(m, m.paper.classes[0]),
        ],
        r"The labels are (\S+) \((\d+) rows?\) and (\S+) \((\d+) rows?\)": lambda m: [
            *counted(m, "+1"),
            *counted(m, "-1"),
        ],
        r"K = 3 classes, so this is SAMME: (.+)\.": lambda m: [
            in_words(f"{k} ({n} row{'s' * (n > 1)})" for k, n in sorted(Counter(m.paper.y).items()))
        ],
    }

    def __init__(self, sheet, rows):
        super().__init__(sheet.paper(rows))
        self.sheet = sheet


def trained_on(sheet, blocks):
    """Which rows are held out is left to chance, so it is read off the output."""
    if not sheet.options["holdout"]:
        return sheet.usable
    rows = [int(line["row"]) - 1 for line in tables(blocks, "row")[0]]
    n_held = round(len(sheet.usable) / 4)
    assert {*rows} <= {*sheet.usable} and n_held - 2 <= len(sheet.usable) - len(rows) <= n_held
    return rows


def test_all_that_solve_shows_is_what_paper_gives(command, tmp_path):
    used = Counter()
    for seed in range(120 * SWEEP):
        sheet = Sheet(seed)
        print("seed", seed)  # shown if it fails
        view = "" if sheet.options["holdout"] and sheet.view == "brief" else sheet.view
        result = command("solve", *sheet.arguments(tmp_path), *[f"--{view}"] * bool(view))
        assert not result.err
        marker = SolveMarker(sheet, trained_on(sheet, result.blocks)).mark(result.blocks)
        has_model = any(step.say for step in marker.paper.steps)
        assert result.code == (0 if has_model else 1)
        assert marker.n_points == (2 if has_model else 0)
        used += marker.used
        check_the_terminal(result)
    # Each rule has had something to mark, so none has gone blind through a change of wording.
    assert len({*SolveMarker.sentences, *SolveMarker.tables} - {*used}) <= (0 if SWEEP > 4 else 3)


def test_a_stump_that_a_tied_leaf_makes_a_real_split_is_the_one_listed(solve_text):
    table = "a,y\n1,p\n2,q\n1,r\n1,q\n1,r\n2,p\n1,p\n"  # the no leaf has one p and one q
    [first, *_] = tables(solve_text(table, "--criterion", "error").blocks, "wrong rows")
    assert [[line["stump"], line[""]] for line in first] == [["a <= 1.5 -> p, else q", "best"]]


def test_all_that_the_notebook_shows_is_what_paper_gives():
    for seed in range(1000, 1000 + 30 * SWEEP):
        sheet = Sheet(seed)
        print("seed", seed)
        sheet.y[3] = sheet.classes[0]  # a notebook takes no row without a label
        choices = sheet.keywords() | {"weights": typed(sheet.weights) or None}
        choices |= {"point": sheet.points, "test": sheet.test or None}
        shown = walkthrough(sheet.X, sheet.y, columns=sheet.columns, full=True, **choices)
        marker = SolveMarker(sheet, trained_on(sheet, shown.blocks)).mark(shown.blocks)
        if len(sheet.y) < 50:
            for number, step in enumerate(marker.paper.steps, 1):
                [error] = [
                    s for s in check_equations(shown.round(number).blocks) if "error" in s.name
                ]
                assert agrees(error.value, step.error)


def figures_of(paper, rng):
    """A claim of every kind about one round, each with its figure."""
    t = rng.randint(1, len(paper.voters))
    step, at, label = paper.steps[t - 1], rng.randrange(len(paper.y)), rng.choice(paper.classes)
    name, cells, n = Marker(paper).names(step.rows)[at], paper.X[at], len(paper.y)
    found = {
        f"{t}:error": step.error,
        f"{t}:say": step.say,
        f"D{t}:{paper.names[at]}": paper.going_into(t)[at],
        f"{t}:train": paper.training_error(t),
        f"{t}:accuracy": 1 - len(paper.outvoted(t)) / n,
        f"{t}:margin:{paper.names[at]}": paper.margin(at, t),
        f"{t}:points:{label}:{paper.names[at]}": paper.tally(cells, t)[paper.classes.index(label)],
        f"{t}:beta": math.exp(-2 * step.say / paper.scale),
        f"{t}:sum": sum(step.raw),
        f"{t}:raw:{name}": step.raw[at],
        f"{t}:weight:{name}": step.new[at],
        f"{t}:end:{name}": sum(step.new[: at + 1]),
        f"{t}:copies:{name}": n * step.new[at],
    }
    if paper.test:
        found[f"{t}:test"] = paper.error_on_test_rows(t)
    if len(paper.classes) == 2:
        found[f"{t}:vote:{paper.names[at]}"] = paper.total(cells, t)
        found["vote"] = paper.total(paper.points[0])
        found |= {} if paper.resets else {f"{t}:bound": paper.bound(t)}
    cuts = [each for each in paper.candidates(step).items() if "there" not in each[0]]
    for question, leaves in rng.sample(cuts, min(len(cuts), 1)):
        found[f"{t}:score:{question}"] = score(leaves, paper.criterion)
        found[f"{t}:gini:no:{question}"] = impurity(leaves[1], "gini")
        found[f"{t}:entropy:yes:{question}"] = impurity(leaves[0], "entropy")
        found[f"{t}:gain:{question}"] = gain(leaves)
    wrong = [name for name, bad in zip(Marker(paper).names(step.rows), step.wrong) if bad]
    words = {
        f"{t}:wrong": ",".join(wrong),
        f"{t}:class:{paper.names[at]}": paper.predict(cells, t),
        f"{t}:stump": step.voter.name,
    }
    if step.picks:
        words[f"{t}:sample"] = ",".join(paper.names[row] for row in step.sample)
    return found, words


def check_the_working(blocks, figures):
    starts = [at for at, b in enumerate(blocks) if isinstance(b, Text) and b.text.endswith(": ?")]
    for (name, figure), start, end in zip(
        figures.items(), starts, [*starts[1:], None], strict=True
    ):
        sums = check_equations(blocks[start:end])
        is_unchanged = ":raw:" in name and len(sums) == 1  # as some conventions leave a row
        if sums and not is_unchanged and "beta" not in name:
            assert any(agrees(each.value, figure) for each in sums), (name, sums)


def test_check_passes_papers_figures_and_no_others(command, monkeypatch, tmp_path):
    n_runs = 0
    for seed in range(2000, 2000 + 24 * SWEEP):
        sheet = Sheet(seed)
        sheet.options["holdout"] = 0
        paper, arguments = sheet.paper(sheet.usable), sheet.arguments(tmp_path)
        if len(paper.y) > 50 or any(step.stop or not step.say for step in paper.steps):
            continue
        n_runs += 1
        figures, words = figures_of(paper, sheet.rng)
        claims = [f"--check={name}={figure:.7f}" for name, figure in figures.items()]
        claims += [f"--check={name}={text}" for name, text in words.items()]
        result = command("solve", *arguments, *claims)
        verdicts = re.findall(r" is right[.(,]", result.words.replace(" (", "("))
        assert len(verdicts) == len(claims), (seed, result.out, result.err)

        name, figure = sheet.rng.choice(list(figures.items()))
        result = command("solve", *arguments, f"--check={name}={figure + 0.0713579:.7f}")
        ours = re.search(f"(?:differs from|is near) ours, {N}", result.words)
        assert ours, (seed, result.out)
        assert float(Fraction(ours[1].split()[-1])) == pytest.approx(figure, abs=1e-5)

        with monkeypatch.context() as patch:  # where it is unsure, it shows its working
            patch.setattr(checking, "diagnose", lambda *_: Verdict(False, "?", is_unsure=True))
            check_the_working(command("solve", *arguments, *claims).blocks, figures)
    assert n_runs > 10 * SWEEP


def verdict_on(command, arguments, claim):
    result = command("solve", *arguments, f"--check={claim}")
    assert not result.err
    return result.words


def test_check_passes_no_near_miss_in_words_or_in_a_row_of_weights(command, tmp_path):
    for seed in range(3000, 3000 + 20 * SWEEP):
        sheet = Sheet(seed)
        sheet.options |= {"holdout": 0, "rounds": min(sheet.options["rounds"], 2)}
        sheet.given = {}
        paper, arguments, rng = sheet.paper(sheet.usable), sheet.arguments(tmp_path), sheet.rng
        if len(paper.y) > 14 or any(step.stop or not step.say for step in paper.steps):
            continue
        step, at = paper.steps[0], rng.randrange(len(paper.y))
        other = rng.choice([k for k in paper.classes if k != paper.predict(paper.X[at])])
        misses = [f"class:{paper.names[at]}={other}"]
        misses.append(f"wrong={typed(paper.names[row] for row in {*step.missed} ^ {at}) or 'none'}")
        if step.picks and len(set(step.picks)) < len(step.picks):
            twice = max(step.picks, key=step.picks.count)
            picks = [*step.picks, min({*step.picks} - {twice}, default=twice - 1)]
            picks.remove(twice)  # the same rows, in other numbers
            misses.append(f"sample={typed(paper.names[pick] for pick in picks)}")
        for claim in misses:
            assert "is right." not in verdict_on(command, arguments, claim), (seed, claim)

        figures = [f"{weight:.6f}" for weight in step.new]
        assert "are right" in verdict_on(command, arguments, f"weight={typed(figures)}")
        figures[at] = f"{step.new[at] * 1.2345:.6f}"
        words = verdict_on(command, arguments, f"weight={typed(figures)}")
        assert f"differs from ours at row {paper.names[at]}." in words

        scores = {q: score(leaves, paper.criterion) for q, leaves in paper.candidates(step).items()}
        for question in rng.sample(list(scores), min(len(scores), 3)):
            words = verdict_on(command, arguments, f"stump={question}")
            is_best = scores[question] < min(scores.values()) + 1e-9
            assert is_best == bool(re.search(r"is right (\(|too)", words)), (seed, words)
            for shown in re.findall(f"Its score is {N}, against {N}", words):
                assert agrees(shown, [scores[question], min(scores.values())])
            assert "highest score" not in words or scores[question] > max(scores.values()) - 1e-9


@pytest.mark.parametrize(("n_rows", "rounds", "n_held_out"), [(50, 3, 0), (51, 50, 13)])
def test_the_defaults_on_either_side_of_fifty_rows(solve_text, n_rows, rounds, n_held_out):
    result = solve_text("x,y\n" + "".join(f"{x * x},{'ab'[x % 7 < 3]}\n" for x in range(n_rows)))
    assert len(tables(result.blocks, "alpha_t")[0]) == rounds
    assert f"of {n_rows - n_held_out} rows)" in result.words
    assert len(tables(result.blocks, "new weight")) == (0 if n_held_out else rounds)
    assert len(tables(result.blocks, "D_1")) == (0 if n_held_out else 1)


@pytest.mark.parametrize("rounds", [20, 21])
def test_twenty_rounds_are_worked_and_later_ones_summed_up(command, rounds):
    result = command("solve", ROOT / "docs" / "walks.csv", "--rounds", rounds)
    assert len(tables(result.blocks, "new weight")) == 20
    assert len(tables(result.blocks, "alpha_t")[0]) == rounds
    assert ("summary only" in result.words) == (rounds > 20) != ("H(x) = sign" in result.words)
