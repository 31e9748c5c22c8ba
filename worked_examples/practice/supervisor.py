"""Runs the judge in a process of its own, so that no loop or crash in a student's code can hang us.

The code is the student's own, and runs with their rights: this is no sandbox.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

from worked_examples.practice.report import Report

SECONDS_A_CALL = 3.0
_PROJECT = str(Path(__file__).parents[2])


def judge_file(path: Path) -> Report:
    path.read_bytes()  # so that a file that cannot be read is reported as that
    command = [
        sys.executable,
        "-B",
        "-m",
        "worked_examples.practice.judge",
        str(path.resolve()),
        str(SECONDS_A_CALL),
    ]
    search_path = os.pathsep.join(filter(None, [_PROJECT, os.environ.get("PYTHONPATH")]))
    try:
        done = subprocess.run(
            command,
            env=os.environ | {"PYTHONPATH": search_path},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            timeout=10 * SECONDS_A_CALL,
        )
        return Report(**json.loads(done.stdout))
    except subprocess.TimeoutExpired:
        return Report(fault="Your code was stopped, as it ran for too long. Is a loop endless?")
    except json.JSONDecodeError:
        return Report(fault="Your code ended Python itself before it could be judged.")
