"""Made-up tables after those that students really bring, each with its result worked on paper."""

import re
import shlex

import pytest
from conftest import TABLES


@pytest.mark.parametrize(
    ("name", "options", "expected"),
    [
        ("signs.csv", "--point 2,8", "3.2461 The sum is positive, so the prediction is +."),
        ("signs.csv", "--stump 'x2 > 5.5 -> +1'", "x2 > 5.5 -> +, else - 0.1429 (1/7)"),
        ("signs.csv", "--stump 'x2 > 5.5 -> +1' --positive -", "0.8571 (6/7)"),
        ("en-dash.csv", "", "The labels are +1 (3 rows) and -1 (2 rows)"),
        ("single-quotes.csv", "", "The labels are +1 (3 rows) and -1 (3 rows)"),
        ("one-two.csv", "--stump 'x <= 2.5 -> +1'", "x <= 2.5 -> 2, else 1"),
        ("one-two.csv", "--stump 'x <= 2.5 -> 1'", "x <= 2.5 -> 1, else 2"),
        ("one-two.csv", "--positive 1", "1 (3 rows) is +1"),
        ("id-numbered.csv", "", "1 temp <= 36.85 -> no, else yes 0.1250 (1/8)"),
        ("id-numbered.csv", "--feature patient", "Patient <= 4.5"),
        ("id-headerless.data", "--ignore c1", "1 c3 <= 36.85 -> no, else yes 0.1250 (1/8)"),
        ("label-first.csv", "--target Class", "1 bill3 == n -> red, else blue 0.2500 (1/4)"),
        ("weight-last.csv", "", "1 cough == no -> no, else yes 0.2000 (1/5)"),
        ("spaces.dat", "", "1/6 = 0.1667"),
        ("aligned.txt", "", "Training accuracy in predicting walk"),
        ("spaces-decimal-comma.txt", "", "nein (3 rows) is +1 and ja (3 rows) is -1"),
        ("markdown-words.md", "", "1 wind == calm -> yes, else no 0.1667 (1/6)"),
        ("sideways.csv", "--sideways", "1 x1 <= 2.5 -> +1, else -1 0.1667 (1/6)"),
        ("weka.arff", "", "1 wind <= 12.5 -> yes, else no 0.1667 (1/6)"),
        ("r-write-table.csv", "", "1 x1 <= 2.5 -> a, else b 0.2000 (1/5)"),
        ("units.csv", "--point no,70K", "1 income <= 71.5 -> no, else yes 0.0000"),
        ("dates.csv", "--point 2024-06-01", "the prediction is yes"),
        ("quoted-numbers.csv", "--header no", "c1 <= 18.5"),
        ("gaps.csv", "", "1 paid is there -> ok, else bad 0.0000"),
        ("gaps.csv", "--stump 'paid is there -> ok'", "100.0%"),
        ("train.csv", f"--test '{TABLES}/test-short-labels.csv'", "Test accuracy: 100.0%"),
    ],
)
def test_it_is_read_as_it_was_meant(solve_file, name, options, expected):
    result = solve_file(name, *shlex.split(options))
    assert result.code == 0 and expected in result.words


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("id-headerless.data", ["--ignore c1", "--feature c1"]),
        ("label-first.csv", ["--target Class", "--target bill3"]),
        ("name-last.csv", ["--target origin", "--target name"]),
        ("sideways.csv", ["--sideways", "--upright"]),
    ],
)
def test_what_is_open_is_asked_once(solve_file, name, options):
    code, out, err = solve_file(name)
    assert (code, out) == (2, "") and all(f"  {option}  " in err for option in options)
    first_of_each = [re.search(r"^  (--.*?)  ", part, re.M)[1] for part in err.split("\n\n")[1:]]
    assert solve_file(name, *shlex.split(" ".join(first_of_each))).code == 0


def test_what_cannot_be_read_is_named(solve_file, command, tmp_path):
    assert "line 3: a quote" in solve_file("ditto-marks.csv").err
    err = solve_file("train.csv", "--test", TABLES / "test-other-labels.csv").err
    assert "training never saw: 0 and 1" in err
    (tmp_path / "marks.XLSX").write_bytes(b"PK\x03\x04\xff")
    assert "save the table as CSV" in command("solve", tmp_path / "marks.XLSX").err


@pytest.mark.parametrize("seed", range(12))
def test_holding_rows_out_keeps_every_class(solve_file, seed):
    words = solve_file("rare-class.csv", "--seed", seed, "--holdout", 0.6, "--rounds", 1).words
    assert re.search(r"fraud \(\d rows?\) is -1", words)


@pytest.mark.parametrize(
    ("plus", "minus"),
    [
        ("+", "\u2212"),
        ("'+'", "'\u2014'"),
        ("+ve", "-ve"),
        ("ER+", "ER-"),
        ("+", "o"),
        ("(+)", "(-)"),
    ],
)
def test_a_label_that_spells_a_sign_keeps_it(solve_text, plus, minus):
    result = solve_text(f"x,y\n1,{plus}\n2,{plus}\n3,{minus}\n", "--point", 1)
    assert "(2 rows) is +1" in result.words and "The sum is positive" in result.words


def test_a_point_that_cannot_be_meant_is_refused(solve_file):
    assert "counts in K" in solve_file("units.csv", "--point", "no,65000").err
    assert "has no 'maybe'" in solve_file("units.csv", "--point", "maybe,65").err
    assert "the prediction is no" in solve_file("units.csv", "--point", "?,65").words


def test_classes_keep_their_spelling(solve_text):
    assert "DrugY (1 row), drugC (1 row)" in solve_text("x,y\n1,DrugY\n2,drugC\n3,drugX\n").words


@pytest.mark.parametrize(
    ("name", "options", "expected"),
    [
        ("comma-space.csv", "", ["1 1.125 4.25 1", "c2 <= 3.875"]),
        ("months.csv", "--text month", ["1 11/2022 1 no"]),
        ("pressures.csv", "--numbers pressure", ["1 1.5 41 no"]),
        ("sounds.csv", "--keep-case", ["K = 4"]),
        ("sounds.csv", "--ignore-case", ["bit (4 rows) is +1"]),
        ("genotype-feature.csv", "--keep-case", ["genes == aa -> no, else yes 0.0000"]),
        ("genotypes.arff", "", ["AA (2 rows), Aa (2 rows) and aa (2 rows)"]),
        ("lone-one.arff", "", ["loads == 1 "]),
        ("continents.csv", "--value NA", ["K = 3", "NA (2 rows)"]),
        ("continents.csv", "--missing NA", ["no label: 2 rows"]),
        ("plus-minus.md", "", ["has 5 rows"]),
        ("prose-after.md", "", ["has 4 rows", "play (3 rows) is +1 and no (1 row)"]),
        ("comment.arff", "", ["y (2 rows) is +1 and n (2 rows)"]),
        ("id-repeats.csv", "", ["id only names the rows"]),
        ("column-d.csv", "--feature d", ["d <= 0.25 -> a, else b 0.0000"]),
        ("header-3G.csv", "", ["3G feature", "price, the last column (--target COLUMN"]),
        ("large-first-column.txt", "", ["c1 feature number 6"]),
        ("three-plus.csv", "", ["children feature text 4"]),
    ],
)
def test_no_cell_row_or_column_is_changed_by_a_guess(solve_file, name, options, expected):
    result = solve_file(name, *options.split())
    assert result.code == 0 and [words for words in expected if words not in result.words] == []


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("months.csv", "--numbers month"),
        ("pressures.csv", "120/80 may be a date, a pair or a fraction"),
        ("centuries.csv", "four digits"),
        ("sounds.csv", "bit and bIt"),
        ("genotype-feature.csv", "--keep-case"),
        ("continents.csv", "--value NA"),
        ("header-twice.csv", "line 5 (row 4) repeats the header"),
        ("type-rows.tab", "line 2 holds the columns' types"),
        ("label-first-of-two.csv", "\n  --target poisonous"),
        ("label-not-offered.csv", "\n  --target quit"),
        ("six-colours.csv", "--feature colour"),
        ("name-last-twice.csv", "--ignore name"),
    ],
)
def test_what_has_two_readings_is_asked_about(solve_file, name, expected):
    code, out, err = solve_file(name)
    assert (code, out) == (2, "") and expected in err


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("|a|y|\n|-|-|\n|1|p|\n|2|q|\n\n|b|y|\n|-|-|\n|3|p|\n", "line 6 starts a second table"),
        ("@attribute x real\n@attribute c {a,b}\n@data\n1,a,{5}\n", "line 4: sparse rows and row"),
        ("@attribute x real\n@attribute c {a,b}\n@data\n1,a\n2,A\n", "line 5: c does not declare"),
    ],
)
def test_a_form_follows_its_own_definition(solve_text, text, expected):
    assert expected in solve_text(text).err


def test_arff_quotes_and_escapes(solve_text):
    text = "@attribute 'the x' real\n@attribute c {'it\\'s','5% off',NA}\n@data\n"
    words = solve_text(f"{text}1,'it\\'s'\n2,'5% off' % a remark\n3,NA\n").words
    assert "5% off (1 row), NA (1 row) and it's (1 row)" in words and "the x <= 1.5" in words


@pytest.mark.parametrize(
    ("name", "cells", "role"),
    [
        ("D1", ".1 .2 .3 .4", "starting weights"),
        ("D_1", "1/8 1/8 1/4 1/2", "starting weights"),
        ("D1", "3 1 4 2", "feature"),
        ("w1", "0 1 0 0", "feature"),
    ],
)
def test_only_shares_are_taken_as_weights_under_a_short_name(solve_text, name, cells, role):
    rows = [f"{x},{cell},{label}" for x, cell, label in zip("5182", cells.split(), "aabb")]
    assert f"{name} {role}" in solve_text("\n".join([f"x,{name},class", *rows])).words


def test_fractions_are_numbers_as_weights_or_among_numbers(solve_text):
    words = solve_text("x,y,weight\n0,a,1/8\n1/2,a,3/8\n1,b,1/4\n3/4,a,1/4\n").words
    assert "x <= 0.875" in words and "2 0.3750 (3/8)" in words


@pytest.mark.parametrize(("unit", "bare"), [("K", "90000"), ("%", "0.9")])
def test_a_bare_number_is_not_taken_for_thousands_or_a_percentage(solve_text, tmp_path, unit, bare):
    table, test = f"a,class\n10{unit},no\n20{unit},no\n90{unit},yes\n", tmp_path / "test.csv"
    test.write_text(f"a,class\n{bare},yes\n{bare},yes\n")
    assert f"'{bare}' is not a number in {unit}" in solve_text(table, "--test", test).err
    assert f"counts in {unit}" in solve_text(table, "--point", bare).err
    assert "the prediction is yes" in solve_text(table, "--point", 90).words


def test_the_answer_sheet_alone_still_names_a_label_taken_by_its_place(solve_text):
    table = "heat,sky\n1,sun\n2,sun\n3,rain\n"
    assert "We predict sky, the last column" in solve_text(table, "--brief").words
    assert "We predict" not in solve_text(table, "--brief", "--target", "sky").words


def test_a_number_that_stands_for_missing_does_so_in_a_typed_point_too(solve_text):
    table = "a,class\n1,no\n2,no\n3,yes\n-999,yes\n"
    assert "A new point: a = ?" in solve_text(table, "--missing", -999, "--point", -999).words
