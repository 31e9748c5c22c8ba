"""`calc` on published problems. DTU is the course 02450 in Denmark."""

import math
import random
import re
from fractions import Fraction

import pytest
from oracle import SWEEP
from paper import landing, new_factors, say_of
from printed import agrees, check_equations, in_words, sentences, tables


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        # DTU, autumn 2016 and autumn 2021
        ("--rows 25 --wrong 5", ["1/2 ln(4) = 0.6931", "= 1/10 = 0.1 new weight of a right"]),
        ("--rows 572 --accuracy 3/4", ["= 1/286 =", "= 1/858 ="]),
        ("--rows 572 --error 25%", ["= 1/858 ="]),
        # DTU, spring 2020. It prints the class sums as 0.507 and 0.907.
        (
            "--errors 0.417,0.243,0.307,0.534 --votes 0,1,0,0 --votes 0,1,1,1",
            ["= 0.1676", "= 0.5682", "= 0.4071", "= -0.0681", "= 0.5065", "= 0.9071"],
        ),
        ("--errors 1/2,1/5 --votes +,-", ["0(1) + 0.6931(-1) = -0.6931"]),  # DTU, autumn 2017
        ("--rows 100 --wrong 1", ["weighs 99 times as much"]),  # National Taiwan University
        # Udacity
        (
            "--accuracies 7/8,4/8,2/8 --say-convention full",
            ["ln(7) = 1.9459", "ln(1) = 0", "ln(1/3)"],
        ),
        ("--says 2,10,1 --votes -1,+1,-1", ["2(-1) + 10(1) + 1(-1) = 7", "= 2 + 1 = 3"]),
        ("--says 1,2,2 --votes a,b,c", ["Class b is the first of those tied"]),
        ("--rows 5 --error 0.6 --classes 5", ["1/2 ln(8/3)", "= 4/15 ="]),
        ("--rows 10 --wrong 1 --say-convention full", ["e^(2.1972) = 0.9", "= 1/2 =", "= 1/18 ="]),
        ("--rows 5 --wrong 1 --learning-rate 0.5", ["= 0.3466", "= 0.3333", "= 0.1667"]),
        ("--weight 1/14 --error 3/14", ["= 1/6 =", "= 1/22 ="]),
        ("--weight 0.25 --error 0.1", ["cannot be a wrong row", "= 5/36 ="]),
        ("--says 0.97 --rows 8", ["= 0.32974", "= 0.047385"]),  # 1/8 e^0.97, and 1/8 e^-0.97
        ("--says 0.97", ["1 / (1 + e^(2 * 0.97)) = 0.1256"]),
        ("--says 1.1 --weight 1", ["1 * e^(1.1) = 3.00417", "1 * e^(-1.1) = 0.33287"]),
        ("--says -1,-2 --votes a,b --classes 3", ["Class (any class with no vote) has the most"]),
        ("--says -1,-2 --votes a,a --classes 3", ["Class (any class with no vote) has the most"]),
        ("--rows 14 --wrong 3 --say-convention beta", ["3/11 = 0.2727", "= 0.019481", "= 0.4286"]),
        ("--rows 4 --wrong 0", ["infinity"]),
        ("--rows 25 --wrong 5 --check weight:right=1/40", ["is right"]),
        (
            "--rows 25 --wrong 5 --check weight:wrong=0.08",
            ["right with weights that are never normalized"],
        ),
        ("--errors 0.3,0.2 --check 2:say=0.301", ["base-10"]),
        ("--says 2,10,1 --votes -1,1,-1 --check vote=13", ["without their signs"]),
    ],
)
def test_calc(command, options, expected):
    result = command("calc", *options.split())
    assert result.code == 0
    assert [words for words in expected if words not in result.words] == []


def test_dtus_two_points_both_go_to_class_1(command):
    options = "--errors 0.417,0.243,0.307,0.534 --votes 0,1,0,0 --votes 0,1,1,1"
    words = command("calc", *options.split()).words
    assert words.count("the prediction is 1.") == words.count("Class 1 has the most") == 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("", "is required"),
        ("--error 25", "from 0 to 1"),
        ("--wrong 3", "needs --rows"),
        ("--says 1,2 --votes +1,-1 --votes 1,0", "spell each class one way"),
        ("--says 1,2 --votes 1", "needs 2"),
        ("--errors 0,0 --votes 1,0", "two infinite says"),
        ("--error 0.2 --check weight:3=1", "wrong or right"),
        ("--error 0 --check sum=1", "no new weights"),
    ],
)
def test_calc_names_bad_figures(command, options, message):
    code, out, err = command("calc", *options.split())
    assert (code, out) == (2, "") and message in err


def test_three_classes_have_no_signed_sum_even_if_one_gets_every_vote(command):
    given = "calc", "--says", "1,2", "--votes", "a,a", "--classes", 3
    words = command(*given).words
    assert "1 + 2 = 3" in words and "(-1)" not in words
    assert "no signed sum" in command(*given, "--check", "vote=3").err


def random_settings(rng):
    n_classes, rate = rng.choice([2, 2, 3, 5]), rng.choice([1, 1, 0.5, 2])
    convention = rng.choice(["half", "full", "beta"])
    options = ["--classes", n_classes, "--learning-rate", rate, "--say-convention", convention]
    return options, n_classes, rate, convention, 1 if convention == "half" else 2


def assert_sums(result, expected):
    """Every calculation that is shown has a figure on paper, by its name."""
    shown = check_equations(result.blocks)
    assert shown, result.err
    for calculation in shown:
        assert agrees(calculation.value, expected[calculation.name]), calculation


def assert_all_right(command, options, claims):
    checks = [f"--check={name}={figure:.7f}" for name, figure in claims.items()]
    result = command("calc", *options, *checks)
    assert result.words.count(" is right (") == len(claims), result.out + result.err


@pytest.mark.parametrize("seed", range(60 * SWEEP))
def test_a_random_round_is_what_paper_gives(command, seed):
    rng = random.Random(seed)
    options, n_classes, rate, convention, scale = random_settings(rng)
    n = rng.choice([7, 11, 13, 23])
    error = Fraction(rng.randint(1, n - 1), n)
    say = say_of(error, n_classes, rate)
    options += rng.choice(
        [
            ["--error", error],
            ["--accuracy", 1 - error],
            [f"--says={scale * say_of(error, n_classes):.14f}"],
            ["--wrong", error * n],
        ]
    )
    weight = Fraction(1, n) if "--wrong" in options else Fraction(rng.randint(1, 3), n)
    options += ["--rows", n] if "--wrong" in options else ["--weight", weight]
    up, down = new_factors(say, convention)
    z = error * up + (1 - error) * down
    claims = {"say": scale * say, "sum": z, "raw:wrong": weight * up, "raw:right": weight * down}
    claims |= {"weight:wrong": weight * up / z, "weight:right": weight * down / z}

    result = command("calc", *options)
    expected = {"error": error, "say": scale * say, "beta": math.exp(-2 * say), "Z": z}
    for kind, share in ("wrong", error), ("right", 1 - error):
        expected[f"a {kind} row"] = claims[f"raw:{kind}"]
        expected[f"new weight of a {kind} row"] = claims[f"weight:{kind}"]
        assert (f"It cannot be a {kind} row" in result.words) == (weight > share)
    assert_sums(result, expected)
    assert agrees(re.search("now weighs (.+?) times", result.words)[1], up / down)
    assert ("worse than chance" in result.words) == (say < 0)
    assert_all_right(command, options, {name: float(x) for name, x in claims.items()})


@pytest.mark.parametrize("seed", range(60 * SWEEP))
def test_a_random_vote_and_bound_are_what_paper_gives(command, seed):
    rng = random.Random(seed)
    options, n_classes, rate, _, scale = random_settings(rng)
    errors = [Fraction(rng.choice([1, 1, 2, 3, 4, 6]), 11) for _ in range(rng.randint(2, 5))]
    classes = rng.choice([["-1", "+1"], ["no", "yes"]]) if n_classes == 2 else ["p", "q", "r"]
    votes = rng.sample([*classes[:2], *rng.choices(classes, k=len(errors) - 2)], len(errors))
    halves = [say_of(error, n_classes, rate) for error in errors]
    says, given = [scale * say for say in halves], rng.choice(["errors", "accuracies", "says"])
    figures = {
        "errors": errors,
        "accuracies": [1 - error for error in errors],
        "says": [f"{say / rate:.14f}" for say in says],
    }
    options += [f"--{given}={','.join(map(str, figures[given]))}", f"--votes={','.join(votes)}"]
    points = {k: sum(say for say, vote in zip(says, votes) if vote == k) for k in sorted({*votes})}
    zs = [e * math.exp(say) + (1 - e) * math.exp(-say) for e, say in zip(errors, halves)]
    total = points[classes[1]] - points[classes[0]]
    total = total if abs(total) > 1e-9 else 0

    result = command("calc", *options)
    expected = {"bound": math.prod(zs), "weighted sum": total, "error": ...}
    expected |= {
        f"points for {k}": points.get(k, 0) for k in [*classes, "(any class with no vote)"]
    }
    for number, (say, z) in enumerate(zip(says, zs), 1):
        expected |= {f"say {number}": say, f"Z {number}": z}
    assert_sums(result, expected)
    winner = re.search(r"Class (.+) (?:has|is the first of those tied for) the most", result.words)
    assert points.get(winner[1], 0) > max(points.values()) - 1e-9
    commonest = max(votes, key=votes.count)
    overturns = votes.count(commonest) > len(votes) / 2 and commonest != winner[1]
    assert ("overturns the majority" in result.words) == overturns
    assert "is right." in command("calc", *options, f"--check=class={winner[1]}").words

    # A second point gets the votes in reverse, and is asked about after round t.
    t, options = rng.randint(1, len(says)), [*options, f"--votes={','.join(votes[::-1])}"]
    so_far = {k: sum(s for s, vote in zip(says[:t], votes[::-1]) if vote == k) for k in points}
    claims = {f"points:{k}": own for k, own in points.items()}
    claims |= {f"{t}:points:{k}:2": own for k, own in so_far.items()}
    if n_classes == 2:
        assert f"the prediction is {classes[total > 0]}." in result.words
        claims |= {"vote": total, f"{t}:vote:2": so_far[classes[1]] - so_far[classes[0]]}
    if given != "says":
        claims |= {f"{number}:say": say for number, say in enumerate(says, 1)}
        claims |= {"bound": math.prod(zs)} if n_classes == 2 else {}
        claims |= {f"{t}:bound": math.prod(zs[:t])} if n_classes == 2 else {}
        claims[f"{t}:error"] = float(errors[t - 1])
    assert_all_right(command, options, claims)


@pytest.mark.parametrize("seed", range(10 * SWEEP))
def test_random_draws_and_a_repeated_bound_are_what_paper_gives(command, seed):
    rng = random.Random(seed)
    given = [rng.randint(1, 5) for _ in range(rng.randint(3, 6))]
    weights = [weight / sum(given) for weight in given]
    draws = [round(rng.randrange(999) / 1000 + 0.0003, 4) for _ in range(rng.randint(2, 8))]
    options = ["--weights", ",".join(map(str, given)), "--draws", ",".join(map(str, draws))]
    result, picks = command("calc", *options), [landing(weights, draw) + 1 for draw in draws]
    assert sentences(result.blocks).endswith(f"{in_words(picks, 'row')}.")
    [table] = tables(result.blocks, "expected")
    for row, (line, weight) in enumerate(zip(table, weights), 1):
        end, copies = sum(weights[:row]), len(draws) * weight
        assert agrees(
            [*line.values()], [row, weight, end - weight, end, copies, picks.count(row), ...]
        )
    assert_all_right(command, options, {f"end:{row}": end, f"copies:{row}": copies})

    error, rounds = rng.randint(10, 45) / 100, rng.randint(2, 30)
    z, options = 2 * math.sqrt(error * (1 - error)), ["--error", error, "--rounds", rounds]
    assert_sums(command("calc", *options), {"say": say_of(error), "Z": z, "bound": z**rounds})
    assert_all_right(command, options, {"bound": z**rounds, "2:bound": z**2})
