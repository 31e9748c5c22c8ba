"""The code that a student reads is the code that runs."""

import re
import shutil
import subprocess
import sys

import adaboost
import stump


def test_the_two_files_work_when_copied_alone(tmp_path):
    for module in adaboost, stump:
        shutil.copy(module.__file__, tmp_path)
    code = "from adaboost import *; print(boost([[1], [2], [3]], [-1, 1, -1], 3)[2])"
    out = subprocess.check_output([sys.executable, "-S", "-E", "-c", code], cwd=tmp_path, text=True)
    assert out == "Round(x[0] <= 2.5 -> 1, else -1; error 0.1667; say 0.8047)\n"  # 1/2 ln 5


def test_a_print_in_the_core_appears_in_its_place(command, monkeypatch):
    real = adaboost.normalize
    monkeypatch.setattr(adaboost, "normalize", lambda raw: print("HERE") or real(raw))
    order = re.findall(r"HERE|^Round \d", command("placement").out, re.M)
    assert order == ["Round 1", "HERE", "HERE", "Round 2", "HERE", "Round 3", "HERE"]


def test_placement_follows_the_articles_horizontal_line(command):
    words = command("placement", "--stump", "X2 <= 2.5", "--point", "9,1").words
    assert "given: X2 <= 2.5 -> -1, else +1" in words and "ln(7/3) = 0.4236" in words
    assert "X1 = 9.0, X2 = 1.0. The stumps vote -1" in words
