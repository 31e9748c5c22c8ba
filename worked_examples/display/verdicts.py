"""The verdicts on a student's claims, as blocks."""

from collections.abc import Sequence

from stump import Rows
from worked_examples.display.blocks import Block, Heading, Text
from worked_examples.exam.checking import check, subject
from worked_examples.exam.claims import Claim
from worked_examples.run.records import Run


def verdicts(run: Run, claims: Sequence[Claim], points: Rows = ()) -> list[Block]:
    """Empty if there are no claims. A command shows these instead of its walkthrough."""
    texts = [Text(f"{subject(claim, run)}: {check(run, claim, points).words}") for claim in claims]
    return [Heading("Your numbers", 1), *texts] if texts else []
