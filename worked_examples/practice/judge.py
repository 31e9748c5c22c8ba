"""The judge's own process. It writes its report to standard output, as JSON."""

import json
import os
import sys
from contextlib import suppress
from itertools import product

from worked_examples.practice.program import Program
from worked_examples.practice.reference import cases
from worked_examples.practice.shapes import find_program
from worked_examples.practice.steps import STEPS, judge_steps
from worked_examples.practice.student import RIGHT, Report, Student
from worked_examples.practice.whole import judge_whole


def judge(student: Student, passed: list[str]) -> list[str]:
    student.load()
    n_steps = len(STEPS.keys() & vars(student.module))
    try:
        fit = None if n_steps > len(STEPS) / 2 else find_program(student)
    except Report:
        if n_steps < 3 or "initial_weights" not in vars(student.module):
            raise
        fit = None
    if not fit:
        return judge_steps(student, passed)
    if "numpy" not in sys.modules:
        with suppress(Report):  # it may import NumPy only as it fits
            Program(student, fit).run(cases()[0], 1)
    ways = product([True, False] if "numpy" in sys.modules else [False], [False, True], [-1, 0])
    remarks = judge_whole([Program(student, fit, *way) for way in ways])
    passed.append("its predictions after each round, on every table tried, and on new rows")
    return remarks


def main(path: str, seconds: str) -> None:
    channel, passed = os.dup(1), list[str]()
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # nothing else may get into the JSON

    def finish(report: Report) -> None:
        os.write(channel, json.dumps([passed, vars(report)]).encode())
        os._exit(0)  # without waiting for the student's code, or for any thread that it started

    try:
        finish(Report("", RIGHT, remarks=judge(Student(path, float(seconds), finish), passed)))
    except Report as report:
        finish(report)


if __name__ == "__main__":
    main(*sys.argv[1:])
