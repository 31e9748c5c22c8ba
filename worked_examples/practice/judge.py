"""The judge's own process. It writes its report to standard output, as JSON."""

import json
import os
import sys
from dataclasses import asdict
from functools import partial

from worked_examples.practice.report import Fault, Report
from worked_examples.practice.step_by_step import STEPS, judge_steps
from worked_examples.practice.student import Student
from worked_examples.practice.whiteboard import judge_whiteboard


def judge(student: Student, passed: list[str]) -> Report:
    student.load()
    names = vars(student.module)
    is_whole = callable(names.get("adaboost"))
    defined = [name for name in STEPS if name in names]
    if not is_whole and len(defined) < 3:
        return Report(
            fault="The file defines neither adaboost(X, y, rounds) nor the skeleton's steps.",
            hint="For a skeleton, give the name of a file that does not exist yet.",
        )
    if not is_whole:
        judge_steps(student, passed)
        return Report()
    remarks = judge_whiteboard(student, names["adaboost"])
    passed.append("the stump and the say of rounds 1, 2 and 3, on every table tried")
    return Report(remarks=remarks)


def finish(channel: int, passed: list[str], report: Report) -> None:
    report.passed = passed
    os.write(channel, json.dumps(asdict(report)).encode())
    os._exit(0)  # without waiting for the student's code, or for any thread that it started


def start(path: str, seconds: str) -> None:
    passed: list[str] = []
    end = partial(finish, os.dup(1), passed)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # the student's own prints would spoil the JSON
    try:
        end(judge(Student(path, float(seconds), end), passed))
    except Fault as fault:
        end(fault.report)


if __name__ == "__main__":
    start(*sys.argv[1:])
