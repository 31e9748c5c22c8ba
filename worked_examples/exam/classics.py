"""The classic textbook examples: their tables, and their figures as widely reproduced."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from stump import Question, Table
from worked_examples.run.given import dictated
from worked_examples.run.pool import pool_problem
from worked_examples.run.problem import Problem


class Classic(NamedTuple):
    source: str
    problem: Problem
    printed: Sequence[str]  # in the form that --check takes
    thresholds: Sequence[float] = ()
    mistakes: Sequence[int | None] = ()  # of the vote, after each round
    sums: Sequence[str] = ()  # each row's weighted sum, at the end


def _each_round(quantity: str, figures: str) -> list[str]:
    return [f"{n}:{quantity}={figure}" for n, figure in enumerate(figures.split(), 1)]


def _weights(number: int, rows: Sequence[object], figures: str) -> list[str]:
    return [f"{number}:weight:{row}={w}" for row, w in zip(rows, figures.split(), strict=True)]


def _mit(furthest: bool, last_error: str) -> Classic:
    wrong = {"<2": "BE", "<4": "BCE", "<6": "C", ">2": "ACD", ">4": "AD", ">6": "ABDE"}
    source = "MIT 6.034, 2012 quiz 4, as in its boosting lab"
    return Classic(
        f"{source}, by the error furthest from 1/2" if furthest else source,
        pool_problem("ABCDE", wrong, rounds=10, furthest=furthest, stop_when_right=True),
        _each_round("error", f"1/5 1/4 {last_error}")
        + _weights(1, "ABCDE", "1/8 1/8 1/2 1/8 1/8")
        + _weights(2, "ABCDE", "1/12 1/4 1/3 1/12 1/4")
        + _weights(3, "ABCDE", "1/4 3/20 1/5 1/4 3/20"),
    )


CLASSICS = {
    "li-hang": Classic(
        "Li Hang, Statistical Learning Methods, example 8.1",
        Problem(
            Table([[x] for x in range(10)], ["x"]),
            [1, 1, 1, -1, -1, -1, 1, 1, 1, -1],
            criterion="error",
        ),
        _each_round("error", "0.3 0.2143 0.1820")
        + _each_round("say", "0.4236 0.6496 0.7514")
        + _weights(1, [1, 4, 7], "0.07143 0.07143 0.16667")
        + _weights(2, [1, 4, 7], "0.0455 0.1667 0.106")
        + _weights(3, [1, 4, 7], "0.125 0.102 0.065"),
        thresholds=[2.5, 8.5, 5.5],
        mistakes=[3, 3, 0],
    ),
    "freund-schapire": Classic(
        "Freund and Schapire's toy example, in a third party's reading of their figure",
        Problem(
            Table(
                zip([1, 2, 3, 4, 6, 6, 7, 8, 9, 10], [5, 2, 1, 6, 8, 5, 9, 7, 8, 2]), ["x1", "x2"]
            ),
            [1, 1, -1, -1, 1, -1, 1, 1, -1, -1],
            criterion="error",
        ),
        _each_round("error", "0.30 0.21 0.14") + _each_round("say", "0.42 0.65 0.92"),
        mistakes=[None, None, 0],
    ),
    "statquest": Classic(
        "StatQuest (Josh Starmer), the eight patients with and without heart disease",
        Problem(
            Table(
                zip(
                    [1, 0, 1, 1, 0, 0, 1, 1],
                    [1, 1, 0, 1, 1, 1, 0, 1],
                    [205, 180, 210, 167, 156, 125, 168, 172],
                ),
                ["chest_pain", "blocked_arteries", "weight"],
            ),
            [1, 1, 1, 1, 0, 0, 0, 0],
            rounds=1,
            draws=[0.72, 0.42, 0.83, 0.51],
        ),
        ["error=1/8", "say=0.97", "raw:4=0.33", "raw:1=0.05", "sum=0.68"]
        + _weights(1, [4, 1], "0.49 0.07"),
        thresholds=[176],
    ),
    "harrington": Classic(
        "Peter Harrington, Machine Learning in Action, the five-row example",
        Problem(
            Table(zip([1.0, 2.0, 1.3, 1.0, 2.0], [2.1, 1.1, 1.0, 1.0, 1.0]), ["x0", "x1"]),
            [1, 1, -1, -1, 1],
            criterion="error",
        ),
        _each_round("say", "0.69314718 0.97295507 0.89587973")
        + _weights(2, range(1, 6), "0.28571429 0.07142857 0.07142857 0.07142857 0.5"),
        sums=["1.17568763", "2.56198199", "-0.77022252", "-0.77022252", "0.61607184"],
    ),
    "tan": Classic(
        "Tan, Steinbach and Kumar, Introduction to Data Mining",
        Problem(
            Table([[x / 10] for x in range(1, 11)], ["x"]),
            [1, 1, 1, -1, -1, -1, -1, 1, 1, 1],
            given={
                1: dictated(Question(0, "x", "<=", 0.75), -1, 1),
                2: dictated(None, 1),
                3: dictated(Question(0, "x", "<=", 0.3), 1, -1),
            },
        ),
        _each_round("say", "1.738 2.7784 4.1195"),
    ),
    "mit": _mit(furthest=False, last_error="1/6"),
    "mit-furthest": _mit(furthest=True, last_error="5/6"),
    "xor": Classic(
        "XOR, where no stump beats chance",
        Problem(Table([[0, 0], [0, 1], [1, 0], [1, 1]], ["x1", "x2"]), [-1, 1, 1, -1]),
        [],
    ),
}

# StatQuest also gives the say that a stump on chest pain would have had.
CHEST_PAIN = replace(
    CLASSICS["statquest"].problem, given={1: dictated(Question(0, "chest_pain", "==", 1))}
)
CHEST_PAIN_SAY, CHEST_PAIN_CORRECTED = 0.42, 0.25
