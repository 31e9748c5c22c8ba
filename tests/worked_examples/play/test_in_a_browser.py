"""The playground and the pages in a real browser. Skipped without Chromium and Playwright."""

import json
import shutil
from urllib.parse import quote, unquote

import pytest
from conftest import TABLES

from worked_examples.play.starts import placement_start, presets, start_from_file

driver = pytest.importorskip("playwright.sync_api")
expect = driver.expect
pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")


@pytest.fixture(scope="module")
def browser():
    with driver.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def tab(browser):
    errors = []
    tab = browser.new_page(viewport={"width": 360, "height": 900}, has_touch=True)
    tab.on("pageerror", errors.append)
    yield tab
    tab.close()
    assert not errors


@pytest.fixture
def play(tab, playground):
    tab.goto(f"http://{playground}/")
    says(tab, "7 of 10 right")
    return tab


def says(tab, words):
    expect(tab.locator("#sentence")).to_contain_text(words)


def recorded(tab):
    """What the address holds, once the last change is in it."""
    tab.wait_for_function("!isUnrecorded && !isBusy")
    return json.loads(unquote(tab.evaluate("location.hash")[1:]))


def points(tab):
    return recorded(tab)["points"]


def pixel(tab, x, y):
    tab.locator("#canvas").scroll_into_view_if_needed()
    frame = tab.evaluate("document.querySelector('#first .frame').getBoundingClientRect()")
    return frame["x"] + frame["width"] * x / 10, frame["y"] + frame["height"] * (1 - y / 10)


def drag(tab, start, end):
    tab.mouse.move(*pixel(tab, *start))
    tab.mouse.down()
    tab.mouse.move(*pixel(tab, *end), steps=4)
    tab.mouse.up()


def test_the_slider_steps_through_the_rounds(play):
    play.locator("#round").fill("3")
    says(play, "10 of 10 right")
    expect(play.locator("#working")).to_contain_text("0.9229")
    assert play.evaluate("document.documentElement.scrollWidth") == 360


def test_the_mouse_drags_adds_relabels_and_removes(play):
    drag(play, (4, 8), (1, 8))
    says(play, "8 of 10 right")
    assert points(play)[3] == [1, 8, 1]
    play.mouse.click(*pixel(play, 8, 5))
    says(play, "of 11 right")
    play.mouse.click(*pixel(play, 8, 5))
    assert points(play)[10] == [8, 5, -1]
    play.select_option("#tap", "0")
    play.mouse.click(*pixel(play, 8, 5))
    says(play, "8 of 10 right")


def test_a_finger_drags_and_adds(play):
    touch = play.context.new_cdp_session(play)
    for kind, places in ("Start", [(4, 8)]), ("Move", [(2, 8)]), ("Move", [(1, 8)]), ("End", []):
        fingers = [dict(zip("xy", pixel(play, *place))) for place in places]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})
    says(play, "8 of 10 right")
    play.touchscreen.tap(*pixel(play, 8, 5))
    says(play, "of 11 right")


def test_the_keyboard_does_it_all_and_the_address_keeps_it(play):
    play.focus("#canvas")
    for key in "n", "ArrowRight", "l", "p", "Delete":
        play.keyboard.press(key)
    assert len(points(play)) == 9
    play.keyboard.press("a")
    assert (points(play)[0], points(play)[-1]) == ([2.2, 3, -1], [5, 5, 1])
    play.go_back()
    says(play, "of 9 right")
    play.reload()
    says(play, "of 9 right")


def test_your_turn(play):
    play.check("#turn")
    play.select_option("#column", index=1)
    says(play, "Your line")
    drag(play, (5, 5), (5, 4))
    says(play, "error of 0.6000")
    play.click("#swap")
    says(play, "error of 0.4000, and an alpha of 0.2027")
    play.click("#compare")
    says(play, "0.3000 and 0.4236")
    play.click("#mine")
    expect(play.locator("#number")).to_have_text("2")
    play.locator("#round").fill("1")
    says(play, "error of 0.4000, and an alpha of 0.2027")
    play.uncheck("#turn")
    says(play, "6 of 10 right")


def test_the_buttons_step_and_play_and_a_small_stump_goes_to_its_round(play):
    play.click("#next")
    expect(play.locator("#number")).to_have_text("2")
    play.click("#play")
    expect(play.locator("#stumps button")).to_have_text(["0.42 \xd7", "0.65 \xd7", "0.92 \xd7"])
    play.click("#stumps button >> nth=1")
    says(play, "After 2 rounds")
    expect(play.locator("#play")).to_have_text("Play")
    play.click("#back")
    says(play, "After 1 round")
    assert play.locator("#round").bounding_box()["width"] / 10 > 24


@pytest.mark.parametrize("width", [1024, 1180, 1366])
def test_it_all_fits_a_laptop(tab, playground, width):
    tab.set_viewport_size({"width": width, "height": 768})
    ring = presets()[1]["state"] | {"round": 30, "line": [0, 4, 1]}
    for turn in "", "draw", "compare":
        tab.goto(f"http://{playground}/#{quote(json.dumps(ring | {'turn': turn}))}")
        says(tab, {"": "After 30", "draw": "After 29", "compare": "The best has"}[turn])
        boxes = [each.bounding_box() for each in tab.locator("#board svg[role], #sentence").all()]
        assert all(box["y"] + box["height"] <= 768 for box in boxes)
        assert boxes[0]["width"] > 470 and tab.evaluate("document.body.scrollWidth") <= width


def test_z_is_lowest_where_the_tilt_leaves_half(play):
    play.check("#turn")
    play.locator("#threshold").fill("2.5")
    says(play, "alpha of 0.4236")
    sizes = []
    for tilt, share, z in (0.2, 0.390, 0.9395), (0.42, 0.498, 0.9165), (0.85, 0.701, 1.0011):
        play.locator("#tilt").fill(str(tilt))
        expect(play.locator("#tilted")).to_contain_text(f"{share:.3f} of the weight, and Z is {z}")
        sizes.append(float(play.locator("#first .ring").first.get_attribute("r")))
    assert sizes == sorted(set(sizes))
    play.click("#compare")
    play.click("#mine")
    expect(play.locator("#stumps button")).to_have_text(["0.42 \xd7"])


def test_nothing_edits_the_points_but_a_tap_on_them(play, playground):
    start = play.evaluate("state.points")
    play.mouse.click(*pixel(play, 8, 5), button="right")
    play.mouse.click(*pixel(play, 5, -1.4))  # the axis's name
    play.check("#turn")
    says(play, "Your line")
    play.focus("#canvas")
    for key in "ArrowRight", "Backspace", "l", "a":
        play.keyboard.press(key)
    assert (points(play), recorded(play)["line"]) == (start, [0, 5.2, 1])

    xor = presets()[-1]["state"] | {"round": 3, "turn": "draw", "line": [0, 5, 1]}
    play.goto(f"http://{playground}/#{quote(json.dumps(xor))}")
    says(play, "Training stops")
    play.mouse.click(*pixel(play, 5, 5))
    assert play.evaluate("state.points") == xor["points"]


def test_a_stopped_server_is_said_in_sight_and_the_points_can_be_kept(play):
    play.route("**/view", lambda route: route.abort())
    play.click("#next")
    expect(play.locator("#gone")).to_be_in_viewport()
    play.mouse.click(*pixel(play, 8, 5))
    with play.expect_download() as download:
        play.click("#rescue")
    assert len(download.value.path().read_text().splitlines()) == 11


def test_going_on_from_an_earlier_round_keeps_the_later_lines(play, playground):
    state = placement_start()["state"] | {"kept": {"1": [0, 5, 1], "3": [1, 4, 1]}}
    state |= {"turn": "compare", "line": [0, 5, 1]}
    play.goto(f"http://{playground}/#{quote(json.dumps(state))}")
    play.click("#best")
    assert recorded(play)["kept"] == {"3": [1, 4, 1]}


def test_the_last_point_can_be_removed_and_a_table_of_one_class_reopened(play):
    play.select_option("#tap", "0")
    play.focus("#canvas")
    for key in "p", "Delete":
        play.keyboard.press(key)
    says(play, "of 9 right")
    expect(play.locator("#cursor")).to_be_in_viewport()
    for _ in range(9):
        play.keyboard.press("Delete")
    expect(play.locator("#tap")).to_have_value("1")
    for place in (2, 2), (4, 7):
        play.mouse.click(*pixel(play, *place))
    says(play, "one class")
    with play.expect_download() as download:
        play.click("#save")
    assert start_from_file(str(download.value.path()))["state"]["points"] == [[2, 2, 1], [4, 7, 1]]


def test_the_arrow_keys_move_the_threshold_and_weights_are_saved(tab, playground, command):
    for name, words in ("hours.csv", "of 5 right"), ("weighted-points.csv", "of 5 right"):
        state = start_from_file(str(TABLES / name))["state"]
        tab.goto(f"http://{playground}/#{quote(json.dumps(state))}")
        says(tab, words)
        tab.check("#turn")
        before = recorded(tab)["line"][1]
        tab.press("#threshold", "ArrowRight")
        assert recorded(tab)["line"][1] > before
    with tab.expect_download() as download:
        tab.click("#save")
    assert "0.6931" in command("solve", download.value.path(), "--rounds", 1).out


def test_unfolded_source_stays_open_and_a_held_key_is_one_change(play):
    play.click("summary >> text=adaboost.total_error")
    play.focus("#canvas")
    before = play.evaluate("history.length")
    for _ in range(30):
        play.keyboard.down("ArrowUp")
    play.keyboard.up("ArrowUp")
    assert points(play)[0] == [1, 10, 1] and play.evaluate("history.length") == before + 1
    expect(play.locator("details[open] summary")).to_have_text(["adaboost.total_error"])


def test_a_card_has_one_name_and_value_on_each_line(tab, command, tmp_path):
    command("solve", TABLES / "crowd.csv", "--html", tmp_path / "page.html")
    tab.goto((tmp_path / "page.html").as_uri())
    row = tab.locator("table:has(th sub) >> nth=0").locator("tbody tr").first
    tops = [cell.bounding_box()["y"] for cell in row.locator("td").all()]
    assert tops == sorted(set(tops)) and row.locator("b sub").first.is_visible()
    tab.set_viewport_size({"width": 700, "height": 900})
    assert len({cell.bounding_box()["y"] for cell in row.locator("td").all()}) == 1


def test_a_saved_table_is_one_for_solve(play, command):
    play.click("text=A ring")
    says(play, "12 of 18 right")
    with play.expect_download() as download:
        play.click("#save")
    assert "0.3466" in command("solve", download.value.path()).out  # 1/2 ln(12/6)


@pytest.mark.parametrize(
    "words",
    [
        ["placement", "--full"],
        ["five_rows"],
        ["census"],
        ["solve", TABLES / "long-names.csv", "--point", "9,yes,Bachelor of Laws (Honours)"],
        ["textbook", "li-hang"],
        ["calc", "--rows", 25, "--wrong", 5],
        ["quiz", "--seed", 1],
        ["multiclass", "--rounds", 3],
        ["regression", "--rounds", 3],
        ["tuning", "--rounds", 40, "--rows", 30],
    ],
    ids=lambda words: words[0],
)
def test_nothing_on_a_page_needs_a_swipe_on_a_phone(tab, command, tmp_path, words):
    assert command(*words, "--html", tmp_path / "page.html").code == 0
    tab.goto((tmp_path / "page.html").as_uri())
    too_wide = """() => {
        document.querySelectorAll("details").forEach((fold) => (fold.open = true));
        const boxes = [...document.querySelectorAll("html, .table, .sum > div, .source pre")];
        return boxes.filter((box) => box.scrollWidth > box.clientWidth + 1)
            .map((box) => box.innerText.slice(0, 80));
    }"""
    assert tab.evaluate(too_wide) == []
