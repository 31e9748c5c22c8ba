"""Marking a reply to the quiz. A reply that cannot be read raises ValueError, and costs nothing."""

import re
from collections.abc import Sequence

from adaboost import cumulative_ranges, initial_weights, pick_rows
from stump import Weights
from worked_examples.kit.check.checking import Checker
from worked_examples.kit.check.claims import Claim
from worked_examples.kit.check.diagnosis import Case, Verdict, diagnose
from worked_examples.kit.check.suspects import Suspect
from worked_examples.kit.notation import decimal, listed, rows_named
from worked_examples.kit.run import Run
from worked_examples.kit.show.blocks import phrase
from worked_examples.kit.typed import read_answer

THAT_IS_RIGHT = Verdict(True, "That is right.")


def _marked(verdict: Verdict) -> Verdict:
    """A question names its conventions, so an answer in another is explained, but earns nothing."""
    if verdict.is_too_short:
        raise ValueError("give another digit")
    if verdict.is_unsure:  # the working follows, so there is no use in asking for digits
        return verdict._replace(words=f"That differs from ours, {verdict.ours}.")
    if verdict.is_valid:
        return verdict._replace(words=phrase(verdict.words, " The question asks for ours."))
    return verdict


def by_check(run: Run, claim: Claim, reply: str) -> Verdict:
    return _marked(Checker(run).check(claim._replace(text=reply)))


def by_new_weight(run: Run, number: int, row: int, reply: str) -> Verdict:
    verdict = by_check(run, Claim(number, "weight", str(row + 1), ""), reply)
    raw = run.rounds[number - 1].raw_weights[row]
    if verdict.is_right or not read_answer(reply).as_a_decimal().agrees(raw):
        return verdict
    return Verdict(False, f"{reply} is the raw weight. You forgot to normalize: divide it by Z.")


def by_value(right: float, suspects: Sequence[Suspect], reply: str) -> Verdict:
    return _marked(diagnose(Case(read_answer(reply), right, [], [suspects])))


def by_stump(run: Run, number: int, reply: str) -> Verdict:
    """Both "a 2.5" and "a = 2.5" name the line."""
    return by_check(
        run,
        Claim(number, "stump", "", ""),
        re.sub(r"(?i)^\s*([ab])\s*=*\s*(?=\d)", r"\1 <= ", reply),
    )


def _row_numbers(reply: str) -> list[int]:
    rows = [int(digits) for digits in re.findall(r"\d{1,9}", reply)]
    if not rows:
        raise ValueError("give the rows' numbers, with commas between them")
    return rows


def _named(rows: Sequence[int]) -> str:
    return rows_named([str(row) for row in rows])


def by_wrong_rows(right: Sequence[int], n_rows: int, reply: str) -> Verdict:
    rows = sorted(set(_row_numbers(reply)))
    if rows == right:
        return THAT_IS_RIGHT
    words = f"Ours: {_named(right)}."
    if rows == [row for row in range(1, n_rows + 1) if row not in right]:
        words += " You gave the rows that the stump gets right, but those lose weight."
    elif [row + 1 for row in rows] == right:
        words += " Each of yours is one less: the rows here count from 1."
    else:
        missed, extra = sorted(set(right) - set(rows)), sorted(set(rows) - set(right))
        if missed:
            words += f" You left out {_named(missed)}, which the stump gets wrong."
        if extra:
            words += f" You added {_named(extra)}, which it does not get wrong."
    return Verdict(False, words)


def by_picks(weights: Weights, draws: Sequence[float], reply: str) -> Verdict:
    rows, ranges = _row_numbers(reply), cumulative_ranges(weights)
    if len(rows) != len(draws):
        raise ValueError(f"give {len(draws)} rows, one for each draw")
    right = [row + 1 for row in pick_rows(ranges, draws)]
    if rows == right:
        return THAT_IS_RIGHT
    words = f"Ours: {listed([str(row) for row in right])}."
    equal_ranges = cumulative_ranges(initial_weights(len(weights)))
    if sorted(rows) == sorted(right):
        words += " You have the right rows, but not in the order of the draws."
    elif [row + 1 for row in rows] == right:
        words += (
            " Each of yours is one less: a draw picks the first row whose running total passes it."
        )
    elif rows == [row + 1 for row in pick_rows(equal_ranges, draws)]:
        words += " Yours are what equal weights would give, but heavier rows have longer ranges."
    else:
        draw, row = next((d, ours) for d, ours, theirs in zip(draws, right, rows) if ours != theirs)
        start, end = map(decimal, ranges[row - 1])
        words += f" The draw {draw} lies in row {row}'s range, from {start} to {end}."
    return Verdict(False, words)


def by_truth(right: bool, reply: str) -> Verdict:
    word = reply.lower().strip(" .!")
    if word not in ("t", "true", "y", "yes", "f", "false", "n", "no"):
        raise ValueError("answer true or false")
    return (
        THAT_IS_RIGHT
        if (word[0] in "ty") == right
        else Verdict(False, f"It is {str(right).lower()}.")
    )


def by_letter(right: str, choices: Sequence[str], reply: str) -> Verdict:
    letters = "abcd"[: len(choices)]
    spelled = {choice.lower(): letter for letter, choice in zip(letters, choices)}
    word = spelled.get(reply.lower().strip(), reply.lower().strip(" .()"))
    if word not in list(letters):
        raise ValueError(f"answer with a letter from a to {letters[-1]}")
    return THAT_IS_RIGHT if word == right else Verdict(False, f"The answer is {right}.")
