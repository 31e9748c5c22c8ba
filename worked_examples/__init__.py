"""Worked examples, exam practice and experiments. `python -m worked_examples` lists them."""

import os
import sys

# `python -m` looks in the current folder first, where a student's own adaboost.py may well be.
_PROJECT = os.path.dirname(os.path.dirname(__file__))
if sys.argv[:1] == ["-m"] and sys.path[0] == os.getcwd() != _PROJECT:
    sys.path.append(sys.path.pop(0))
