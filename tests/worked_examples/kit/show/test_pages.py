"""The HTML pages: parsed, and their geometry checked against the model."""

import html
import inspect
import math
import random
import re
from functools import partial
from html.parser import HTMLParser
from statistics import fmean
from xml.etree import ElementTree

import pytest
from conftest import ROOT, TABLES
from pytest import approx

from adaboost import AdaBoostClassifier, amount_of_say, boost
from docs.remake import picture
from stump import Table, gini
from worked_examples.extensions import tree_learner
from worked_examples.kit.experiments import blobs, region_plot
from worked_examples.kit.explain.column_steps import column_steps
from worked_examples.kit.problem import Problem
from worked_examples.kit.run import play
from worked_examples.kit.settings import Settings
from worked_examples.kit.show.blocks import Axis, Dot, Plot
from worked_examples.kit.show.charts import curves, scatter
from worked_examples.kit.show.maths import typeset
from worked_examples.kit.show.svg import _COLOURS, Drawing
from worked_examples.notebook import walkthrough
from worked_examples.placement import X, y


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.source, self.tags, self.texts = path.read_text(encoding="utf-8"), [], []
        self.feed(self.source)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.texts.append(data)

    def pictures(self, title):
        svgs = map(ElementTree.fromstring, re.findall(r"<svg xmlns.*?</svg>", self.source))
        return [svg for svg in svgs if svg.get("aria-label").startswith(title)]


@pytest.fixture
def page(command, tmp_path):
    def make(*words):
        assert command(*words, "--html", tmp_path / "page.html").code == 0
        return Page(tmp_path / "page.html")

    return make


def of_class(svg, name):
    return [shape for shape in svg if shape.get("class") == name]


def rectangle(shape):
    return [float(shape.get(key)) for key in ("x", "y", "width", "height")]


def area(shape):
    if shape.get("r"):
        return math.pi * float(shape.get("r")) ** 2
    corners = [tuple(map(float, point.split(","))) for point in shape.get("points").split()]
    return abs(sum(a * d - b * c for (a, b), (c, d) in zip(corners, corners[1:] + corners))) / 2


def curves_of(drawn, title):
    """Each named curve's heights, read off against the vertical axis."""
    [svg] = drawn.pictures(title)
    ticks = [(float(s.get("y")) - 4, float(s.text)) for s in svg if s.get("text-anchor") == "end"]
    (bottom, low), *_, (top, high) = ticks
    figure = next(f for f in drawn.source.split("<figure") if f'label="{html.escape(title)}' in f)
    names = dict(re.findall(r'stroke="(#\w+)" stroke-width="2"[^>]*/></svg>([^<]+)', figure))
    return {
        names[line.get("stroke")]: [
            low + (high - low) * (float(point.split(",")[1]) - bottom) / (top - bottom)
            for point in line.get("points").split()
        ]
        for line in svg
        if line.get("stroke") in names
    }


def assert_regions_are_true(svg, predict, classes, x_range, y_range=None):
    left, top, width, height = rectangle(of_class(svg, "frame")[0])
    boxes, rng = of_class(svg, "box"), random.Random(0)
    assert sum(w * h for *_, w, h in map(rectangle, boxes)) == approx(width * height, rel=1e-3)
    for box in boxes:
        x, y, w, h = rectangle(box)
        for _ in range(8 if min(w, h) > 0.2 else 0):
            across = (x + w * rng.uniform(0.1, 0.9) - left) / width
            up = 1 - (y + h * rng.uniform(0.1, 0.9) - top) / height
            spans = filter(None, (x_range, y_range))
            point = [low + share * (high - low) for (low, high), share in zip(spans, (across, up))]
            assert predict([point]) == [classes[_COLOURS.index(box.get("fill"))]]


def test_each_rounds_regions_are_the_models(page):
    drawn = page("placement", "--rounds", 6)
    stumps, votes = drawn.pictures("Stump"), drawn.pictures("The vote of")
    assert len(stumps) == len(votes) == 6
    for rounds, (stump, vote) in enumerate(zip(stumps, votes), 1):
        model = AdaBoostClassifier(rounds).fit(X, y)
        assert_regions_are_true(stump, model.learners_[-1], [-1, 1], (0, 10), (0, 10))
        assert_regions_are_true(vote, model.predict, [-1, 1], (0, 10), (0, 10))


def test_the_regions_of_boosted_trees_with_three_classes():
    data = blobs(60, 0)
    model = AdaBoostClassifier(6, weak_learner=partial(tree_learner, max_depth=2)).fit(*data)
    plot = region_plot("", model, model.learners_, data)
    svg = ElementTree.fromstring(Drawing(plot).svg())
    assert_regions_are_true(svg, model.predict, "ABC", plot.x[1:3], plot.y[1:3])


def test_one_feature_gets_a_number_line(page):
    svg = page("textbook", "li-hang").pictures("The vote of 3")[0]
    left, _, width, height = rectangle(of_class(svg, "frame")[0])
    edges = [rectangle(box)[0] for box in of_class(svg, "box")]
    assert height < width / 2 and edges[0] == left
    assert edges[3] - edges[2] == approx(edges[2] - edges[1], abs=0.05)  # 2.5, 5.5 and 8.5


def test_area_is_weight_and_mistakes_are_circled(page):
    for svg, record in zip(page("placement").pictures("Stump"), boost(X, y, 3), strict=True):
        areas = sorted(map(area, of_class(svg, "dot")))
        assert [a / sum(areas) for a in areas] == approx(sorted(record.weights), rel=0.03)
        assert len(of_class(svg, "ring")) == 3


def test_classes_differ_in_shape_but_not_in_area():
    side = Axis("x", 0, 1, [(0, "0")])
    plots = [Plot("", side, side, dots=[Dot(0.5, 0.5, group, 400)]) for group in range(10)]
    dots = [of_class(ElementTree.fromstring(Drawing(plot).svg()), "dot")[0] for plot in plots]
    assert len({dot.get("points") for dot in dots}) == 10
    assert [area(dot) for dot in dots] == approx([400] * 10, rel=0.02)


def test_the_page_stands_alone_and_its_links_lead_somewhere(page):
    drawn = page("placement")
    ids = {f"#{attributes['id']}" for _, attributes in drawn.tags if "id" in attributes}
    assert {attributes["href"] for _, attributes in drawn.tags if "href" in attributes} <= {
        *ids,
        "data:,",
    }
    assert not re.search(r"\bsrc=|url\(|@import", drawn.source)
    for title in "Alpha against", "Each row's weight", "The vote's error":
        assert drawn.pictures(title)


def test_the_page_has_the_terminals_numbers(page, command):
    numbers = partial(re.findall, r"\d+\.\d{4,}")
    assert set(numbers(command("placement").out)) <= set(numbers(" ".join(page("placement").texts)))


def test_maths_is_set_and_a_users_text_is_not():
    assert typeset("0.1 * sqrt(x)") == "0.1 &times; &radic;(x)"
    assert typeset("e^(-say) + p^2") == "e<sup>&minus;say</sup> + p<sup>2</sup>"
    assert typeset("e^(4.2e-04)") == "e<sup>4.2&times;10<sup>&minus;4</sup></sup>"
    fragment = walkthrough([[1], [2], [3]], ["a * b", "c -> d", "a * b"], learning_rate=0.001)
    assert "x[0] &le; 1.5 &rarr; a * b, else" in fragment._repr_html_()
    assert "c -&gt; d" in fragment._repr_html_()


def centre(shape):
    if shape.get("r"):
        return float(shape.get("cx")), float(shape.get("cy"))
    corners = [tuple(map(float, point.split(","))) for point in shape.get("points").split()]
    return tuple(sum(side) / len(corners) for side in zip(*corners))


def sentences(drawn):
    """The page's text, without its code, its styles and what is set as a power."""
    source = re.sub(r"<(pre|style|script|sup)>.*?</\1>", "", drawn.source, flags=re.S)
    return html.unescape(re.sub("<[^>]+>", "", source))


@pytest.mark.parametrize("name", ["close-points.csv", "equal-points.csv", "equal-claims.csv"])
def test_a_dot_is_ringed_just_when_it_lies_in_the_other_colour(page, name):
    for svg in page("solve", TABLES / name, "--rounds", 2).pictures("Stump"):
        rings = [centre(ring) for ring in of_class(svg, "ring")]
        for dot in of_class(svg, "dot"):
            (x, y), boxes = centre(dot), [(b, *rectangle(b)) for b in of_class(svg, "box")]
            [under] = [b for b, bx, by, w, h in boxes if bx <= x < bx + w and by <= y < by + h]
            is_ringed = any(math.dist((x, y), ring) < 0.3 for ring in rings)
            assert is_ringed == (under.get("fill") != dot.get("fill"))


def test_rows_at_one_place_share_a_mark_that_names_both_classes():
    X = Table([[0, 0]] * 4 + [[9, 9]], ["a", "b"])
    plot = scatter("", X, "pppqq", {"p": "p", "q": "q"}, names="12345")
    svg = ElementTree.fromstring(Drawing(plot).svg())
    p, q = map(area, of_class(svg, "slice"))
    assert p / q == approx(3, rel=0.03)
    assert sorted(label.text for label in of_class(svg, "label")) == ["1-3 (p)", "4 (q)", "5"]


def test_a_number_line_has_a_named_lane_for_each_class(page, tmp_path):
    labels = ["stay" if x % 3 else "walk" for x in range(1, 21)]
    (tmp_path / "t.csv").write_text(
        "x,y\n" + "".join(f"{x},{k}\n" for x, k in enumerate(labels, 1))
    )
    svg = page("solve", tmp_path / "t.csv").pictures("Stump 1")[0]
    lanes = {s.text: float(s.get("y")) - 4 for s in svg if s.get("text-anchor") == "end"}
    xs, ys = zip(*sorted(map(centre, of_class(svg, "dot"))))
    assert ys == approx([lanes[label] for label in labels], abs=0.1)
    assert [(x - xs[0]) / (xs[-1] - xs[0]) * 19 for x in xs] == approx(range(20), abs=0.02)
    assert float(svg.get("viewBox").split()[-1]) < 160


@pytest.mark.parametrize("name", ["crowd.csv", "close-points.csv", "signs.csv", "equal-claims.csv"])
def test_a_number_has_a_free_place_or_is_counted_in_the_caption(page, name):
    drawn = page("solve", TABLES / name)
    for figure in re.findall(
        r"<figure>(<svg[^>]*\"(?:Stump|The vote of).*?)</figure>", drawn.source
    ):
        svg = ElementTree.fromstring(figure[: figure.index("</svg>") + 6])
        boxes = [
            (float(s.get("x")), float(s.get("y")) - 9, 6.7 * len(s.text), 9)
            for s in of_class(svg, "label")
        ]
        lines = [s.get("points").replace(",", " ").split() for s in svg if "polyline" in s.tag]
        lines = [[*map(float, line)] for line in lines if len(line) == 4]
        others = [(min(a, c), min(b, d), abs(a - c), abs(b - d)) for a, b, c, d in lines]
        others += [(x - 2, y - 2, 4, 4) for x, y in map(centre, of_class(svg, "dot"))]
        for at, (x, top, w, h) in enumerate(boxes):
            for a, b, c, d in *boxes[:at], *others:
                assert not (x - 0.5 < a + c and a < x + w + 0.5 and top < b + d and b < top + h)
        left_out = re.search(r"(\w+) marks? ha(?:s|ve) no room", figure)
        if not of_class(svg, "slice"):
            count = int(left_out[1].replace("one", "1")) if left_out else 0
            assert len(boxes) + count == len(of_class(svg, "dot"))
        kinds = "".join(s.get("class")[0] for s in svg if s.get("class") in ("dot", "ring"))
        assert re.fullmatch("d*(rd)*", kinds)  # the mistakes are on top


def test_the_quizs_plots_number_every_point(page):
    assert "no room" not in page("quiz", "--seed", 1, "--topic", "heaviest").source


@pytest.mark.parametrize("words", [["class_points"], ["calc", "--says", "2,1", "--votes", "a,b"]])
def test_a_vote_is_drawn_once(page, words):
    assert len(re.findall('aria-label="The vote"', page(*words).source)) == 1


def test_a_long_tuning_run_has_a_logarithmic_axis(page):
    [svg] = page("tuning", "--rounds", 100, "--rows", 30).pictures("Error against")
    line = next(shape for shape in svg if "polyline" in shape.tag)
    xs = [float(point.split(",")[0]) for point in line.get("points").split()]
    assert xs[9] - xs[0] == approx(xs[99] - xs[9], abs=0.2)


def test_thinning_keeps_both_of_two_alternating_classes():
    X = Table([[row] for row in range(1000)], ["x"])
    dots = scatter("", X, "pq" * 500, {"p": "p", "q": "q"}).dots
    assert len(dots) < 1000 and fmean(dot.group for dot in dots) == approx(0.5, abs=0.06)


def test_long_categories_keep_their_names(page):
    [svg] = page("solve", TABLES / "long-names.csv", "--rounds", 9).pictures("Previous qual")
    names = {(shape.text or "").split(":")[0] for shape in svg}
    assert {f"Bachelor of {subject} (Honours)" for subject in ("Arts", "Laws", "Science")} <= names


def height_at(plot, cell):
    """Read off the chart's labels, as a student would."""
    if cell is None:
        return float(re.search(r"adds (\S+)\)", plot.title)[1])
    if plot.boxes:
        lengths = dict(text.split(": ") for _, text in plot.y.ticks)
        return float(lengths.get(str(cell), lengths.get("any other")))
    for step in plot.title.split(": ")[1].split(", "):
        height, *words = step.split()
        if len(words) < 3 or cell <= float(words[2]):
            return float(height)


def test_the_columns_steps_add_up_to_the_decision_function():
    rng = random.Random(0)
    rows = [
        [rng.choice([None, *range(9)]), rng.choice("abcdefgh"), rng.random() < 0.5]
        + [rng.gauss(0, 1) for _ in range(17)]
        for _ in range(300)
    ]
    labels = [(a or 0) / 2 + 3 * (b in "ab") + 3 * c + sum(rest) > 4 for a, b, c, *rest in rows]
    names = "abcdefghijklmnopqrst"
    _, charts, more = column_steps(play(Problem(Table(rows, names), labels, Settings(rounds=60))))
    plots = [*charts.plots, *more.blocks[0].plots]
    assert len(plots) > 15
    sums = [sum(height_at(p, row[names.index(p.title[0])]) for p in plots) for row in rows]
    model = AdaBoostClassifier(60).fit(rows, labels)
    assert sums == approx(model.decision_function(rows), abs=1e-3)


def test_a_functions_name_unfolds_to_its_source(page):
    assert inspect.getsource(amount_of_say) in page("calc", "--error", "0.3").texts
    assert inspect.getsource(gini) in page("gini_by_hand").texts


@pytest.mark.parametrize(
    "words",
    [["placement", "--full"], ["quiz", "--seed", 1, "--questions", 40], ["calc", "--error", 0.2]],
)
def test_no_maths_is_left_raw(page, words):
    lesson = sentences(page(*words)).split("break it")[0]  # what follows that is Python
    assert not re.findall(r".{0,20}(?:\^|sqrt|\d \* |\) / \(| <= (?!2.5\S)).{0,20}", lesson)


def test_a_page_that_says_alpha_draws_no_say_and_no_unexplained_bound(page):
    plain, full = (sentences(page("placement", *more)) for more in ([], ["--full"]))
    assert "\N{GREEK SMALL LETTER ALPHA}" not in full
    assert "bound" not in plain and "bound" in full
    assert not re.search(
        r"\b[Ss]ay\b", " ".join(re.findall("<figure.*?</figure>", page("placement").source))
    )


def test_a_new_point_is_marked_on_the_regions(page):
    svg = page("solve", TABLES / "signs.csv", "--point", "20,8").pictures("The vote of")[-1]
    left, _, width, _ = rectangle(of_class(svg, "frame")[0])
    [cross] = of_class(svg, "new")
    assert left + 0.8 * width < float(cross.get("d")[1:].split()[0]) < left + width


def test_a_long_zigzag_stays_a_zigzag():
    values = [0.14 if number % 2 else 0.154 for number in range(5000)]
    [line] = curves("", "", {"test": values}).lines
    assert len(line.points) < 1100 and {y for _, y in line.points[500:504]} == {0.14, 0.154}
    assert {(1000, 0.14), (5000, 0.14)} <= set(line.points)


def test_rounds_with_one_error_share_a_mark(page):
    [svg] = page("placement").pictures("Alpha against")
    assert {"1", "2", "3"} <= {shape.text for shape in svg}
    marks = [shape.text or "" for shape in page("gini_by_hand").pictures("Say against")[0]]
    assert "1, 3" in marks


def test_one_line_style_means_one_thing_in_a_section(page):
    for words in ["placement"], ["tuning", "--rounds", 12, "--rows", 40]:
        for section in page(*words).source.split("<section"):
            keys = set(re.findall(r'(stroke="#\w+" stroke-width="2"[^>]*)/></svg>([^<]+)', section))
            assert len(keys) == len(dict(keys)) == len({name for _, name in keys})


def test_no_chart_is_an_empty_frame(page):
    assert not page("tuning", "--rounds", 1, "--rows", 40).pictures("Test error")
    assert not page("solve", TABLES / "train.csv").pictures("The vote's error")


def test_a_failure_leaves_the_page_as_it_was(command, tmp_path):
    (tmp_path / "xor.csv").write_text("a,b,y\n0,0,n\n0,1,p\n1,0,p\n1,1,n\n")
    command("census", "--html", tmp_path / "old.html")
    old = (tmp_path / "old.html").read_bytes()
    result = command("solve", tmp_path / "xor.csv", "--html", tmp_path / "old.html")
    assert result.code == 1 and "no better than chance" in result.words
    assert (tmp_path / "old.html").read_bytes() == old


def test_huge_labels_can_be_drawn(page, tmp_path):
    rows = "".join(f"{x},{1_700_000_000_000_000_000 + x * x}\n" for x in range(8))
    (tmp_path / "t.csv").write_text("x,y\n" + rows)
    assert page("solve", tmp_path / "t.csv", "--regression").pictures("The fitted curve")


def test_a_users_text_stays_text(page, tmp_path):
    (path := tmp_path / "t.csv").write_text("<script>a</script>,a&b,y\n1,1,<b>\n2,3,'&\n3,2,<b>\n")
    drawn = page("solve", path, "--point", "1,1")
    assert [tag for tag, _ in drawn.tags].count("script") == 1
    assert {"<script>a</script>", "a&b", "<b>", "'&"} <= set(drawn.texts)
    assert "<b>" in drawn.pictures("Stump 1")[0].get("aria-label")


@pytest.mark.parametrize("table", ["a,b,c,y\n1,1,1,p\n2,3,1,q\n3,2,2,p\n", "a,y\nu,p\nv,q\nv,p\n"])
def test_no_slice_is_passed_off_as_the_boundary(page, tmp_path, table):
    (path := tmp_path / "t.csv").write_text(table)
    drawn = page("solve", path)
    assert "a sum of one step function for each column" in drawn.source
    assert not drawn.pictures("Stump") and not drawn.pictures("The vote of")


def test_worksheet_answers_are_folded_away(page):
    folds = [attributes for tag, attributes in page("quiz", "--seed", 1).tags if tag == "details"]
    assert folds.count({}) > 16 and not any("open" in fold for fold in folds)


def test_only_a_file_that_is_as_we_wrote_it_is_replaced(command, tmp_path):
    own, page = tmp_path / "index.html", tmp_path / "page.html"
    own.write_text("<p>mine</p>\n")
    assert f"{own} exists" in command("placement", "--html", own).err
    assert "cannot write" in command("placement", "--html", tmp_path / "absent" / "p.html").err
    assert [command(name, "--html", page).code for name in ("placement", "five_rows")] == [0, 0]
    page.write_text(
        edited := page.read_text(encoding="utf-8").replace("Five", "My"), encoding="utf-8"
    )
    assert command("placement", "--html", page).code == 2
    assert {path.read_text(encoding="utf-8") for path in tmp_path.iterdir()} == {
        "<p>mine</p>\n",
        edited,
    }


def test_the_readmes_picture_is_current():
    assert (ROOT / "docs" / "placement.svg").read_text() == picture()


def test_the_charts_draw_the_figures(page):
    drawn = page("placement", "--full")
    weights = curves_of(drawn, "Each row's weight")
    assert weights["rows 4, 6 and 8"] == approx([1 / 10, 1 / 6, 7 / 66, 7 / 114], abs=5e-4)
    assert weights["row 10"] == approx([1 / 10, 1 / 14, 1 / 22, 1 / 38], abs=5e-4)
    errors = curves_of(drawn, "The vote's error")
    normalizers = [2 * math.sqrt(e * (1 - e)) for e in (3 / 10, 3 / 14, 3 / 22)]
    bounds = [math.prod(normalizers[:n]) for n in (1, 2, 3)]
    assert errors["training error"] == approx([0.3, 0.3, 0], abs=2e-3)
    assert errors["bound on the training error"] == approx(bounds, abs=2e-3)
