"""The playground and the pages in a real browser. Skipped without Chromium and Playwright."""

import json
import shutil
from urllib.parse import unquote

import pytest
from conftest import TABLES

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


def points(tab):
    address = tab.evaluate("location.hash")
    return json.loads(unquote(address[1:]))["points"]


def pixel(tab, x, y):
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
    for key in "n", "ArrowRight", "l", "p", "Delete", "a":
        play.keyboard.press(key)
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
    ],
    ids=lambda words: words[0],
)
def test_nothing_on_a_page_needs_a_swipe_on_a_phone(tab, command, tmp_path, words):
    assert command(*words, "--html", tmp_path / "page.html").code == 0
    tab.goto((tmp_path / "page.html").as_uri())
    too_wide = """() => {
        document.querySelectorAll("details").forEach((fold) => (fold.open = true));
        const boxes = [...document.querySelectorAll("html, .table, .sum > div")];
        return boxes.filter((box) => box.scrollWidth > box.clientWidth + 1)
            .map((box) => box.innerText.slice(0, 80));
    }"""
    assert tab.evaluate(too_wide) == []
