"""What every command promises: plain, narrow, repeatable output, and sums that work on paper."""

import ast
import io
import os
import re
import subprocess
import sys

import pytest
from conftest import ROOT
from oracle import SWEEP
from printed import check_equations

from worked_examples.kit.catalogue import COMMANDS
from worked_examples.kit.show import output
from worked_examples.textbook import CLASSICS

SHEET = str(ROOT / "docs" / "walks.csv")
NAMES = [name for group in COMMANDS.values() for name in group]
RUNS = [
    *(["textbook", name] for name in CLASSICS),
    ["placement"],
    ["placement", "--full"],
    ["placement", "--full", "--say-convention", "full"],
    ["calc", "--rows", "572", "--accuracy", "3/4"],
    ["calc", "--rows", "10", "--wrong", "3", "--say-convention", "full", "--classes", "3"],
    ["calc", "--rows", "14", "--wrong", "3", "--say-convention", "beta"],
    ["calc", "--says", "0.97,-0.2", "--classes", "3"],
    ["placement", "--full", "--say-convention", "beta", "--learning-rate", "0.5"],
    ["calc", "--error", "0.417", "--learning-rate", "0.5"],
    ["calc", "--errors", "0.417,0.243,0.534", "--votes", "0,1,0"],
    ["placement", "--rounds", "25", "--criterion", "entropy", "--say-convention", "full"],
    ["placement", "--criterion", "error", "--learning-rate", "0.5", "--sampling", "resample"],
    ["placement", "--rounds", "9", "--sampling", "resample-and-reset"],
    ["five_rows"],
    ["gini_by_hand"],
    ["class_points"],
    ["census"],
    ["solve", SHEET, "--point", "rain,20,10"],
    [
        "solve",
        SHEET,
        "--target",
        "wind",
        "--regression",
        "--loss",
        "square",
        "--learning-rate",
        "2",
    ],
    ["pool", "--points", "A,B,C", "--wrong", "h1:A", "--wrong", "h2:B", "--wrong", "h3:C"],
    ["quiz", "--worksheet", "--seed", "1", "--questions", "26"],
    ["multiclass", "--rounds", "5"],
    ["regression", "--rounds", "5", "--loss", "exponential"],
    ["tuning", "--rounds", "12", "--rows", "40"],
    ["bagging_vs_boosting", "--rounds", "5", "--rows", "30", "--repeats", "3"],
]


def process(*words, **environment):
    return subprocess.Popen(
        [sys.executable, "-S", "-m", *words],  # -S: nothing installed
        cwd=ROOT,
        env=os.environ | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    )


@pytest.mark.parametrize("words", RUNS, ids=" ".join)
def test_output_is_plain_and_every_sum_can_be_redone(command, tmp_path, words):
    code, out, err = result = command(*words)
    assert (code, err) == (0, "")
    assert out.isascii()
    assert max(map(len, out.splitlines())) <= 80
    assert check_equations(result.blocks) or words[0] in ("tuning", "bagging_vs_boosting")
    assert set(re.findall(r"--[a-z][a-z-]+", out)) <= set(command(words[0], "--help").out.split())
    assert command(*words, "--html", tmp_path / "page.html").code == 0
    assert "</section>" in (tmp_path / "page.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", NAMES)
def test_help(command, name):
    code, out, _ = command(name, "--help")
    assert code == 0 and out.startswith(f"example: python -m worked_examples.{name}")
    is_long = SWEEP == 1 and name in ("tuning", "bagging_vs_boosting")  # .ci/run tries those
    if name not in ("quiz", "practice", "solve", "play") and not is_long:
        assert command(*out.splitlines()[0].split("worked_examples.")[1].split()).code == 0


def test_the_list_names_every_command():
    out = process("worked_examples").communicate()[0].decode()
    folder = ROOT / "worked_examples"
    runnable = {path.stem for path in folder.glob("[a-z]*.py") if "__main__" in path.read_text()}
    runnable |= {path.parent.name for path in folder.glob("*/__main__.py")}
    assert runnable == set(NAMES)
    assert all(name in out for name in runnable)


@pytest.mark.parametrize("name", ["placement", "class_points"])
def test_output_is_the_same_on_every_run(name):
    runs = [process(f"worked_examples.{name}", PYTHONHASHSEED=seed) for seed in "12"]
    first, second = (run.communicate() for run in runs)
    assert first == second and first[0]


@pytest.mark.parametrize("width", [40, 60, 100])
@pytest.mark.parametrize("words", [["placement", "--full"], ["solve", SHEET], ["census"]])
def test_text_fits_the_terminal(command, monkeypatch, words, width):
    monkeypatch.setenv("COLUMNS", str(width))
    lines = [line for line in command(*words).out.splitlines() if "python -m" not in line]
    assert width - 5 < max(map(len, lines)) <= width


def test_commands_work_beside_a_students_own_files(tmp_path):
    for name in "adaboost.py", "stump.py":
        (tmp_path / name).write_text("raise SystemExit('homework')")
    words = [sys.executable, "-m", "worked_examples.placement"]
    out = subprocess.check_output(words, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(ROOT)})
    assert b"0.4236" in out


def test_a_closed_pipe_is_no_error():
    with process("worked_examples.placement", "--rounds", "900") as run:
        run.stdout.readline()
        run.stdout.close()
        assert run.stderr.read() == b""


def test_a_cp1252_console_survives_any_label(tmp_path):
    (path := tmp_path / "t.csv").write_text("x,y\n1,\u732b\n2,caf\xe9\n", encoding="utf-8")
    out, err = process("worked_examples.solve", str(path), PYTHONIOENCODING="cp1252").communicate()
    assert err == b"" and b"\\u732b" in out and b"caf\xe9" in out


def test_step_pauses_until_input_ends(command, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("\n\n"))
    _, out, err = command("placement", "--step")
    assert err.count("Enter") == 3
    assert out == command("placement").out


def test_progress_shows_on_a_terminal_only(monkeypatch, capsys):
    monkeypatch.setattr(output.time, "monotonic", iter(range(100)).__next__)
    assert list(output.progress("ab", 2, "round")) == ["a", "b"]
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    list(output.progress("ab", 2, "round"))
    assert "round 2 of 2" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--rounds", "100001"], "100,000"),
        (["--rounds", "0"], "100,000"),
        (["--learning-rate", "nan"], "not a number"),
        (["--check", "speed=3"], "say=0.42"),
        (["--check", "21:say=1"], "rounds 1 to 20"),
        (["--check", "weight:11=1"], "row 11"),
        (["--check", "say=1/0"], "divides by zero"),
    ],
)
def test_bad_options_are_named(command, words, message):
    code, out, err = command("placement", *words)
    assert (code, out) == (2, "") and message in err


LAYERS = [
    "stump",
    "adaboost",
    "adaboost_support",
    "worked_examples.extensions",
    "worked_examples.kit",
]


def layer(module):
    """Its place in LAYERS, with the commands above them all."""
    inside = [at for at, name in enumerate(LAYERS) if f"{module}.".startswith(f"{name}.")]
    return inside[0] if inside else len(LAYERS)


def test_imports_run_one_way_and_stay_in_the_standard_library():
    packages = [
        *(ROOT / "adaboost_support").rglob("*.py"),
        *(ROOT / "worked_examples").rglob("*.py"),
    ]
    for path in ROOT / "stump.py", ROOT / "adaboost.py", *packages:
        own = ".".join(path.relative_to(ROOT).with_suffix("").parts)
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        modules = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
        modules += [a.name for node in nodes if isinstance(node, ast.Import) for a in node.names]
        for module in modules:
            top = module.split(".")[0]
            is_fetched_on_first_use = (own, module) == ("adaboost", "adaboost_support")
            if top not in sys.stdlib_module_names and not is_fetched_on_first_use:
                assert top in (*LAYERS, "worked_examples") and layer(module) <= layer(own), path


@pytest.mark.parametrize("words", [["gini_by_hand"], ["census"], ["textbook", "statquest"]])
def test_a_verdict_advises_no_option_that_the_command_lacks(command, words):
    say = float(re.search(r"ours, (\d\.\d+)", command(*words, "--check", "say=9").words)[1])
    verdict = command(*words, "--check", f"say={2 * say:.3f}").words
    assert "right with no 1/2 in the say" in verdict and "--" not in verdict.replace("---", "")
