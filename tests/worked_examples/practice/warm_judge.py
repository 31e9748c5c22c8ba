"""Works out the judge's tables once, and then forks a judge for each line of its input."""

import io
import json
import os
import sys

from worked_examples.practice import judge, reference

if __name__ == "__main__":
    for case in reference.cases():
        for style in reference.STYLES:
            reference.right_rounds(case, style)
    for line in sys.stdin:
        if os.fork() == 0:
            sys.stdin = io.StringIO()
            judge.main(*json.loads(line))
        os.wait()
        print(flush=True)  # ends the line that holds the report
