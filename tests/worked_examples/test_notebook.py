"""The walkthrough as a Python function."""

import base64
import re
from fractions import Fraction

import pytest

from worked_examples.notebook import walkthrough
from worked_examples.placement import X, y


def words(result):
    return " ".join(str(result).split())


def test_it_prints_shows_and_saves(tmp_path):
    result = walkthrough(X, y, rounds=3)
    assert "3 X1 <= 8 -> +1, else -1 0.1364 (3/22) 0.9229" in words(result)
    assert result._repr_html_().count("<figure>") >= 10
    result.save(tmp_path / "page.html")
    assert "</section>" in (tmp_path / "page.html").read_text(encoding="utf-8")


def test_one_round_can_be_shown_alone():
    second = walkthrough(X, y).round(2)
    assert "3/14" in words(second) and "Round 3" not in words(second)
    assert second._repr_html_().count("<figure>") == 3
    with pytest.raises(ValueError, match="no round 4"):
        walkthrough(X, y).round(4)


def test_nothing_leaks_into_the_notebook():
    fragment = walkthrough([["<b>"], ["$"]], ["<script>", "b"])._repr_html_()
    assert "<script" not in fragment and " id=" not in fragment
    style = re.sub(r"/\*.*?\*/", "", re.search("<style>(.*)</style>", fragment, re.S)[1])
    rules = re.sub(r"@container[^{]*{", "", style).split("}")
    assert all(rule.strip().startswith(".adaboost") for rule in rules if rule.strip())


def test_pictures_are_images_which_survive_in_an_untrusted_notebook():
    fragment = walkthrough(X, y).round(1)._repr_html_()
    first = re.search(r'<figure><img src="data:image/svg\+xml;base64,([^"]+)"', fragment)[1]
    assert "<svg" not in fragment and base64.b64decode(first).count(b'class="dot"') == 10


@pytest.mark.parametrize(
    ("choices", "expected"),
    [
        ({"point": [5, 8]}, "= 1.1489"),
        ({"point": [[1, 1], [5, 8]]}, "= 1.1489"),
        ({"point": "X2=8,X1=5"}, "= 1.1489"),
        ({"stump": "X2 > 7 -> +1"}, "The stump is given: X2 > 7 -> +1, else -1"),
        ({"weights": [1 / 3] + [Fraction(2, 27)] * 9}, "0.3333 (1/3)"),
        ({"sampling": "resample", "draws": [0.05] * 10}, "The sample: rows 1, 1, 1"),
        ({"criterion": "entropy", "full": True}, "information gain"),
        ({"say_convention": "full", "learning_rate": 0.5}, "0.5 * (ln(7/3))"),
        ({"check": "say=0.184"}, "base-10"),
        ({"positive": -1}, "-1 (5 rows) is +1"),
        ({"test": ([[5, 8]], [1])}, "Test accuracy: 100.0%"),
        ({"columns": ["CGPA", "IQ"]}, "CGPA <= 2.5"),
        ({"regression": True, "depth": 2}, "R squared"),
    ],
)
def test_solves_choices_are_keywords(choices, expected):
    assert expected in words(walkthrough(X, y, **choices))


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"rounds": 0}, "^rounds: must be a whole"),
        ({"criterion": "chi"}, "^criterion: must be"),
        ({"weights": [1]}, "^weights has 1"),
        ({"depth": 2}, "^depth applies only to regression=True"),
        ({"learning_rate": 0}, "learning_rate"),
        ({"point": [1]}, "1 columns"),
        ({"colour": "red"}, "colour"),
    ],
)
def test_bad_choices_are_named(choices, message):
    with pytest.raises((ValueError, TypeError), match=message):
        walkthrough(X, y, **choices)


def test_a_frame_lends_its_names():
    pd = pytest.importorskip("pandas")
    frame = pd.DataFrame({"sky": ["sun", "rain", "sun"], "wind": [5, 9, 30], "go": [1, 1, 0]})
    text = words(walkthrough(frame[["sky", "wind"]], frame["go"], point=["sun", 7]))
    assert "We predict go" in text and "wind <= 19.5" in text and "the prediction is 1" in text


def test_a_points_names_are_heeded():
    pd = pytest.importorskip("pandas")
    frame = pd.DataFrame(list(X), columns=["a", "b"])
    assert "a = 3, b = 8" in words(walkthrough(frame, y, point=pd.Series({"b": 8, "a": 3})))
    point = pd.DataFrame({"IQ": [8], "CGPA": [3]})
    assert "CGPA = 3, IQ = 8" in words(walkthrough(X, y, columns=["CGPA", "IQ"], point=point))
    with pytest.raises(ValueError, match="has the columns"):
        walkthrough(frame, y, point=point)


def test_rows_are_named_by_a_frames_index():
    pd = pytest.importorskip("pandas")
    frame = pd.DataFrame(list(X), columns=["a", "b"], index=list("ABCDEFGHIJ")).assign(job=y)
    text = words(walkthrough(frame[["a", "b"]], frame[["job"]]))
    assert "It gets rows D, F and H wrong" in text and "We predict job" in text


def test_no_column_is_paired_with_a_frame_that_has_another_index():
    pd = pytest.importorskip("pandas")
    frame, labels = pd.DataFrame(list(X), columns=["a", "b"]), pd.Series(y)
    weights = pd.Series(range(1, 11))
    assert "Test accuracy" in words(
        walkthrough(frame, labels, weights=weights, test=(frame, labels))
    )
    for change in {"y": labels[::-1]}, {"weights": weights[::-1]}, {"test": (frame, labels[::-1])}:
        with pytest.raises(ValueError, match=r"different indexes.*y\.loc\[X\.index\]"):
            walkthrough(frame, **{"y": labels} | change)
