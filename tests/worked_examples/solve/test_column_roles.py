"""No column is given a wrong role in silence, and every question can be answered."""

import random
import re
import shlex

import pytest
from conftest import TABLES
from printed import tables

from adaboost import AdaBoostClassifier
from worked_examples.notebook import walkthrough


def offers(err):
    """For each question, its options."""
    questions = err.split("\n\n")[1:]
    return [re.findall(r"^  (--(?!target COLUMN).*?)  ", each, re.M) for each in questions]


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("label-first-of-60.csv", ["--target abroad", "--target loan"]),
        ("weights-last.md", ['--weights "Norm. Weight"', '--ignore "Norm. Weight"']),
        ("sn-with-repeats.csv", ["--ignore SN", "--feature SN"]),
        (
            "y-eleven-classes.csv",
            ["--target is_train", "--target y --regression", "--target y --classes"],
        ),
        ("three-classes-last.csv", ["--target Risk", "--target debt"]),
        ("label-named-only.csv", ["--header yes", "--header no"]),
    ],
)
def test_it_asks_and_offers_these_first(solve_file, name, options):
    code, out, err = solve_file(name)
    assert (code, out) == (2, "") and offers(err)[0][: len(options)] == options


@pytest.mark.parametrize("path", sorted(TABLES.iterdir()), ids=lambda path: path.name)
def test_every_offered_option_leads_to_a_reading_or_a_further_question(command, path):
    def follow(given, depth):
        code, _, err = command("solve", path, *given, "--rounds", 1)
        assert code in (0, 1) or offers(err) or not given, (given, err)
        assert depth < 5
        for option in offers(err)[0] if offers(err) else ():
            assert option not in shlex.join(given)
            follow([*given, *shlex.split(option)], depth + 1)

    follow([], 0)


@pytest.mark.parametrize(
    ("name", "options", "expected"),
    [
        ("weights-last.md", '--weights "Norm. Weight"', "We predict Picnic"),
        ("weights-last.md", '--weights "Norm. Weight"', "3 0.5000 (1/2)"),
        ("obs-counter.csv", "", "Obs. only names the rows"),
        ("doors.csv", "", "doors feature text 4 0 seats feature text 3"),
        ("brief-hides-reading.csv", "--brief", "Left out for having no label: 1 row."),
        ("brief-hides-reading.csv", "--brief", "ShopID (only names the rows)"),
        ("brief-hides-reading.csv", "--brief", "days after 2023-03-01"),
        ("brief-hides-reading.csv", "--brief", "the unit K is dropped"),
    ],
)
def test_it_is_read_so(solve_file, name, options, expected):
    assert expected in solve_file(name, *shlex.split(options)).words


def test_what_is_no_row_is_refused_by_its_line(solve_file):
    options = "--target", "Picnic", "--ignore", "Norm. Weight"
    assert "line 9 sums up" in solve_file("total-under-label.md", *options).err
    assert "lines 1 and 2 both look like headers" in solve_file("two-row-header.csv").err


def test_shares_are_never_a_feature_unasked(solve_file, solve_text):
    assert "sums to 1" in solve_file("weights-last.md", "--target", "Picnic").err
    table = "x,weight,new,class\n1,.25,10%,a\n5,.25,10%,a\n3,.25,50%,b\n4,.25,30%,b\n"
    assert "Column new sums to 1" in solve_text(table).err
    assert "Column weight sums to 1" in solve_text(table, "--weights", "new").err


@pytest.mark.parametrize(("n_rows", "last", "asks"), [(50, "b", 0), (51, "b", 2), (51, "class", 0)])
def test_two_columns_of_two_values_are_asked_about_above_fifty_rows(solve_text, n_rows, last, asks):
    rng = random.Random(0)
    rows = [f"{rng.choice('pq')},{rng.randrange(9)},{rng.choice('yn')}" for _ in range(n_rows)]
    assert solve_text("\n".join([f"a,x1,{last}", *rows]), "--rounds", 1).code == asks


def test_the_label_comes_first_and_the_whole_table_sets_the_rounds(solve_file):
    result = solve_file("sixty-rows.csv")
    assert result.out.splitlines()[3].startswith("  We predict class")
    assert len(tables(result.blocks, "alpha_t")[0]) == 50


@pytest.mark.parametrize("spelling", ["{:,}", "${}", "{}%", "{} \u20ac", "-\u00a3{:,.2f}"])
def test_dressed_numbers_are_not_taken_for_categories(spelling):
    X, y = [[spelling.format(52_300 + 100 * n)] for n in range(6)], [0, 0, 0, 1, 1, 1]
    for fit in AdaBoostClassifier().fit, walkthrough:
        with pytest.raises(ValueError, match="numbers as text"):
            fit(X, y)


def test_an_ordered_categorical_keeps_its_order():
    pandas = pytest.importorskip("pandas")
    sizes = ["tiny", "small", "medium", "large", "huge"]
    X = pandas.DataFrame({"size": pandas.Categorical([*sizes, None], sizes, ordered=True)})
    model = AdaBoostClassifier().fit(X, [0, 0, 1, 1, 1, 1])
    assert str(model.learners_) == "[size <= 1.5 -> 0, else 1]"
    assert model.predict([["small"], ["huge"]]) == model.predict(X[1:3]) == [0, 1]
    with pytest.raises(ValueError, match="'vast' is not one of"):
        model.predict([["vast"]])
    shown = " ".join(str(walkthrough(X, [0, 0, 1, 1, 1, 1], point=[["small"]])).split())
    assert "tiny = 0, small = 1" in shown and "prediction is 0" in shown


@pytest.mark.parametrize(
    "name",
    [
        "humidity",
        "width",
        "idle_time",
        "paid",
        "acid",
        "noise",
        "nodes",
        "rowing",
        "indexed",
        "dose",
        "wind",
    ],
)
def test_a_name_that_only_contains_a_telling_word_is_a_feature(solve_text, name):
    table = f"{name},x,y\n70,1,a\n85,5,b\n62,2,a\n91,2,b\n77,9,a\n"
    [columns] = tables(solve_text(table).blocks, "role")
    assert [line["role"] for line in columns] == ["feature", "feature", "label"]
