"""The README and the docs stay true: their code runs, their output is real, their links lead on."""

import doctest
import importlib
import io
import re
import shlex
import shutil
import socketserver
import sys
import webbrowser

import pytest
from conftest import ROOT
from oracle import SWEEP

import adaboost

PAGES = {
    str(path.relative_to(ROOT)): path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
}


def fenced(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page, re.S)


def documented_commands():
    """Each command, with the lines of its output that the docs show."""
    shown = {}
    for page in PAGES.values():
        for line in re.findall(r"python -m worked_examples\.\w[^#`\n]*", page):
            shown.setdefault(line.strip(), [])
        for block in fenced(page, "console"):
            line, *output = [line.strip() for line in block.splitlines() if line.strip()]
            shown[line.removeprefix("$ ")].append(output)
    return shown


@pytest.mark.parametrize(("line", "excerpts"), documented_commands().items(), ids=lambda _: "")
def test_a_documented_command(command, monkeypatch, tmp_path, line, excerpts):
    if SWEEP == 1 and re.search("tuning|bagging", line):
        pytest.skip("a long experiment, which .ci/run tries")
    shutil.copytree(ROOT / "docs", tmp_path / "docs")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    monkeypatch.setattr(socketserver.BaseServer, "serve_forever", lambda _: None)
    monkeypatch.setattr(webbrowser, "open", lambda _: None)
    _, _, module, *arguments = shlex.split(line)
    code, out, _ = command(module.split(".")[1], *arguments)
    assert code == 0
    for excerpt in excerpts:
        remaining = map(str.strip, out.splitlines())
        assert [shown for shown in excerpt if shown not in remaining] == []


@pytest.mark.parametrize("name", [name for name in PAGES if fenced(PAGES[name], "pycon")])
def test_the_code_samples(name):
    samples = fenced(PAGES[name], "pycon")
    if not importlib.util.find_spec("sklearn"):
        samples = [sample for sample in samples if "sklearn" not in sample]
    test = doctest.DocTestParser().get_doctest("\n".join(samples), {}, name, name, 0)
    results = doctest.DocTestRunner().run(test)
    assert results.attempted and not results.failed


@pytest.mark.parametrize("name", PAGES)
def test_links_and_function_names_exist(name):
    for link in re.findall(r"\]\(([\w./-]+)", PAGES[name]):
        assert ((ROOT / name).parent / link).exists(), link
    for module, function in re.findall(
        r"`(adaboost|adaboost_support|stump)\.(?!py)(\w+)", PAGES[name]
    ):
        assert hasattr(importlib.import_module(module), function)


def test_the_whiteboard_version_passes_the_judge(command, tmp_path):
    sample = next(s for s in fenced(PAGES["docs/interview.md"], "pycon") if "def adaboost" in s)
    [example] = doctest.DocTestParser().get_examples(sample)
    (tmp_path / "board.py").write_text(f"import math\n{example.source}")
    words = command("practice", tmp_path / "board.py").words
    assert words.endswith("All is right.")


def test_the_reasons_page_needs_only_the_two_core_files():
    assert set(re.findall(r">>> (?:from|import) (\w+)", PAGES["docs/why.md"])) == {
        "math",
        "adaboost",
        "stump",
    }


def test_what_a_second_cut_can_mend_on_the_reasons_page():
    def fewest_mistakes(leaf):
        sides = [(leaf[:at], leaf[at:]) for at in range(len(leaf))]
        return min(sum(min(side.count("+"), side.count("-")) for side in two) for two in sides)

    labels = "++++--+++-"
    assert (fewest_mistakes(labels[4:]), fewest_mistakes(labels[:9])) == (1, 2)


def test_the_table_of_z_on_the_reasons_page():
    errors, zs = re.search(r"\| error \|(.*)\|\n.*\n\| Z \|(.*)\|", PAGES["docs/why.md"]).groups()
    for error, z in zip(map(float, errors.split("|")), zs.split("|"), strict=True):
        raw = adaboost.update_weights(
            [error, 1 - error], [True, False], adaboost.amount_of_say(error)
        )
        assert round(sum(raw), 3) == float(z)
