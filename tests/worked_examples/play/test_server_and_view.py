"""The playground's server and what it answers. test_browser.py drives its page."""

import json
import random
import re
import signal
import socketserver
import subprocess
import sys
from http.client import HTTPConnection

import pytest
from conftest import ROOT, TABLES

from adaboost import boost
from worked_examples.play.starts import placement_start, presets, start_from_file
from worked_examples.play.view import read_state, view

STARTS = {start["name"]: start["state"] for start in [placement_start(), *presets()]}


def shown(start="Placement", **changes):
    return view(read_state(STARTS[start] | changes))


def ask(host, path="/", body=None, **headers):
    connection = HTTPConnection(host, timeout=10)
    connection.request("GET" if body is None else "POST", path, body, headers)
    with connection.getresponse() as answer:
        return answer.status, answer.read().decode()


def test_the_working_has_the_articles_errors_and_alphas():
    for number, figures in enumerate(["0.375 0.4236", "0.2143 0.6496", "0.1364 0.9229"], 1):
        assert all(figure in shown(round=number)["working"] for figure in figures.split())
    assert "10 of 10 right" in shown(round=3)["sentence"]


def test_your_turn_hides_the_best_stump_until_asked_and_can_be_kept():
    line = [1, 4, -1]  # +1 above X2 = 4 gets rows 2, 3, 7 and 9 wrong: 1/2 ln(6/4)
    drawing = shown(turn="draw", line=line)
    assert "0.4000" in drawing["sentence"] and "0.2027" in drawing["sentence"]
    assert (
        "= 0.4236" not in str(drawing) and "0.4236" in shown(turn="compare", line=line)["working"]
    )
    assert "0.1250" in shown(kept={"1": line})["working"]  # half the weight, over four rows
    assert "your line from round 1" in shown(kept={"1": line}, round=3)["sentence"]
    assert "3 rounds, the vote gets 10 of 10" in shown(turn="draw", round=4)["sentence"]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"points": []}, "two points or more"),
        ({"points": [[1, 1, 1]], "turn": "draw"}, "two points or more"),
        ({"points": [[1, 1, 1], [2, 2, 1]]}, "one class"),
        ({"points": [[1, 1, 1], [2, 2, -1]], "round": 9}, "stops in round 1"),
        ({"points": [[1, 1, 1], [1, 1, -1]]}, "chance"),
        ({"start": "XOR", "round": 4}, "chance"),
        ({"start": "XOR", "turn": "compare", "line": [0, 5, 1]}, "0.5000"),
    ],
)
def test_every_dead_end_has_a_sentence_and_a_picture(changes, words):
    answer = shown(**changes)
    assert words in answer["sentence"] and "<svg" in answer["first"]


def test_any_points_and_lines_can_be_shown():
    rng = random.Random(0)
    for _ in range(200):
        points = [[rng.randint(0, 3), rng.randint(0, 3), rng.choice([-1, 1])] for _ in range(7)]
        a, b, c = ([rng.randint(0, 1), rng.randint(-1, 3), rng.choice([-1, 1])] for _ in "abc")
        answer = shown(
            points=points[: rng.randint(2, 7)],
            round=rng.randint(1, 4),
            turn=rng.choice(["", "draw", "compare"]),
            line=a,
            tilt=rng.choice([0, -10, 0.3, 10]),
            kept=rng.choice([{}, {"1": b}, {"1": b, "2": c}]),
        )
        assert answer["sentence"].strip() and not re.search(r"\bnan\b", str(answer))


def test_the_challenges_can_be_met():
    assert "20 of 20" in shown("A diagonal", round=50)["sentence"]
    assert "18 of 18" in shown("A ring", round=50)["sentence"]
    nudged = [*STARTS["XOR"]["points"], [2, 2, -1]]
    assert "stops in round 1:" not in shown("XOR", points=nudged)["sentence"]
    points = STARTS["One wrong label"]["points"]
    weights = boost([p[:2] for p in points], [p[2] for p in points], 2)[-1].weights
    assert points[weights.index(max(weights))] == [9, 4, -1]


def test_a_table_of_ones_own(command, tmp_path):
    (path := tmp_path / "t.csv").write_text("<u>,b,y\n90,0.1,no\n290,0.2,yes\n210,0.3,no\n")
    answer = view(read_state(start_from_file(str(path))["state"]))
    assert "3 of 3 right" in answer["sentence"]
    assert "&lt;u&gt; &le; 250" in answer["working"] and "<u>" not in str(answer)
    code, _, err = command("play", TABLES / "long-names.csv")
    assert code == 2 and "two columns of numbers" in err


def test_a_column_of_weights_counts_as_in_solve():
    answer = view(read_state(start_from_file(str(TABLES / "weighted-points.csv"))["state"]))
    assert "0.69 &times;" in answer["stumps"]  # an error of 1/10 + 1/10


def test_it_serves_one_page_to_its_own_host_name(playground):
    assert ask(playground)[0] == 200
    assert ask(playground, Host=playground.replace("127.0.0.1", "localhost"))[0] == 200
    assert ask(playground, Host="other.example")[0] == 403
    assert ask(playground, "/README.md")[0] == ask(playground, "/", "{}")[0] == 404


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"points": [[1, 1, 1]] * 51}, "50 points"),
        ({"points": [[1, float("nan"), 1]]}, "points such as"),
        ({"points": 3}, "these parts"),
        ({"round": 51}, "1 to 50"),
        ({"box": [0, 0, 0, 1]}, "rising"),
        ({"line": [2, 1, 1]}, "lines such as"),
        ({"tilt": 400}, "a tilt from"),
        ({"points": [[1, 1, 1, 2], [2, 2, 1]]}, "a weight after each"),
        ({"other": 1}, "these parts"),
    ],
)
def test_a_malformed_request_is_told_why(playground, changes, words):
    code, text = ask(playground, "/view", json.dumps(STARTS["Placement"] | changes))
    assert code == 400 and words in text


def test_an_oversized_or_broken_request(playground):
    assert ask(playground, "/view", "", **{"Content-Length": "20001"})[0] == 413
    assert ask(playground, "/view", "{")[0] == 400


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process there")
def test_it_serves_while_the_browser_runs_and_stops_on_ctrl_c():
    code = """import runpy, socket, time, webbrowser
webbrowser.open = socket.getfqdn = lambda _: time.sleep(600)
runpy.run_module("worked_examples.play", run_name="__main__")"""
    with subprocess.Popen(
        [sys.executable, "-c", code],
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # even in the background
    ) as run:
        assert ask(re.search(r"127.0.0.1:\d+", run.stdout.readline())[0])[0] == 200
        run.send_signal(signal.SIGINT)
        assert (run.wait(10), run.stderr.read()) == (0, "")


def test_the_command_serves_the_points_of_the_file_as_its_options_read_them(
    command, monkeypatch, tmp_path
):
    pages = []
    monkeypatch.setattr(socketserver.BaseServer, "serve_forever", lambda s: pages.append(s.page))
    (path := tmp_path / "t.csv").write_text("job,a,b\nno,9,1\nyes,2,7\nno,4,3\n")
    assert command("play", path, "--target", "job", "--no-browser").code == 0
    [start, *_] = json.loads(re.search("const starts = (.+);", pages[0])[1])
    assert start["state"]["points"] == [[9, 1, -1], [2, 7, 1], [4, 3, -1]]
    assert start["state"]["names"] == ["a", "b", "no", "yes"]
