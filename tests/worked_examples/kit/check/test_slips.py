"""Each slip is worked on paper here, and `--check` has to name it."""

import pytest


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ("error=3/10", "is right"),
        ("2:error=0,214", "is right"),
        ("3:alpha=0.92", "is right"),
        ("weight:4=0.166", "cut off from 0.166667"),
        ("2:say=0.64", "cut off"),
        ("say=1/2 ln(7/3)", "is right"),
        ("2:say=0.6496415", "is right"),
        ("2:say=0.6496419", "near ours, 0.6496415: it is 4.1e-07 above"),
        ("2:say=0.9229", "another round, round 3"),
        ("2:sum=0.7521", "is right with weights that are never normalized"),  # 0.9165 * 0.8207
        ("gini=3/8", "is right"),
        ("gini=0.2344", "without weighting"),  # (0 + 15/32) / 2
        ("gini:X1<=3.5=10/21", "is right"),
        ("2:score=0.4167", "counting the rows"),
        ("entropy=0.7635", "is right"),  # 8/10 * H(5/8)
        ("stump=X1 \u2264 2", "is right ("),
        ("stump=x2 > 2.5 -> +1", "ties with ours"),
        ("stump=X1 <= 2.5 -> -1", "heaviest class"),
        ("2:stump=X1 <= 2.5", "right with X1 <= 8 -> +1, else -1 in round 1"),
        ("stump=X2 <= 8.5", "highest score"),
        ("train=0", "is right"),
        ("2:train=3/14", "not the vote's"),
        ("bound=0.5162", "is right"),
        ("2:bound=1.7372", "adding the Zs"),
        ("vote=1.1489", "is right"),
        ("vote:5,8=1.9962", "without their signs"),
        ("vote:X2=8,X1=5=1.1489", "is right"),
        ("2:vote:1=-0.226", "is right"),  # 0.4236 - 0.6496
        ("say=0.184", "base-10"),  # 1/2 log10(7/3)
        ("say=0.6112", "base-2"),
        ("say=0.8473", "is right with --say-convention full"),  # ln(7/3)
        ("say=-0.4236", "upside down"),
        ("2:error=0.3", "counting the wrong rows"),  # 3 of 10
        ("weight:4=0.0517", "swapping up and down"),  # 3/7 / (3 * 3/7 + 7) = 3/58
        ("weight:4=0.1528", "is right with weights that are never normalized"),
        ("2:error=0.1964", "not normalizing"),  # 3 * 0.06547
        ("2:say=0.6625", "rounding"),  # from an error of 0.21
        ("error=0.03", "extra 1/N"),
        ("weight:3=1/6", "is right with X1 <= 8 -> +1, else -1 in round 1, where it ties"),
        ("error=0.700", "weights of the right rows"),
        ("sum=1.4", "right with --say-convention full"),  # 0.7 + 0.3 * 7/3
        ("weight:4=0.131881", "leaving the right rows as they are"),  # 1.5275 / (3 * 1.5275 + 7)
        ("sum=1.00000", "still lowering the right rows"),  # 0.3 * 7/3 + 0.7 * 3/7
        ("error=3", "starting every weight at 1"),
        ("raw:4=0.152653", "cutting the say early, to 3 places"),  # CampusX: 1/10 * e^0.423
        ("raw:1=0.065508", "cutting the say early, to 3 places"),
        ("say=0.42391", "is near ours, 0.42365: it is 0.00026 above"),
        ("sum=0.758258", "without raising the wrong ones"),  # 0.3 + 0.7 * sqrt(3/7)
        ("raw:4=0.104328", "slip into the exponent"),  # 1/10 * e^0.04236
        ("raw:4=0.108842", "with no 1/2"),  # 1/10 * e^0.08473
        ("raw:4=1.527525", "without the old weight"),
        ("3:raw:10=0.065465", "never handing the new weights on"),
        ("say=5", "No common slip gives it"),
        ("2:error=0.2", "give another digit"),
    ],
)
def test_the_verdict(command, claim, verdict):
    assert verdict in command("placement", "--check", claim).words.split("Your numbers")[1]


def test_article_3_used_a_base_10_logarithm(command):
    for claim in "say=0.35", "sum=0.8239":
        words = command("gini_by_hand", "--check", claim).words.split("Your numbers")[1]
        assert "base-10 logarithm" in words and "; or by" not in words


def test_a_large_table_can_be_checked(command):
    words = command("census", "--check", "weight:1=5.22e-5", "--check", "say=0.5655").words
    assert "5.22e-5 is right" in words and "0.5655 is right with no 1/2" in words


@pytest.mark.parametrize(
    ("labels", "options", "verdict"),
    [
        # Round 2's yes leaf holds 2/8 of each class. Voting +1 there misses rows 3 and 4.
        ("1 1 -1 -1 1", ["--check", "2:weight:3=1/4"], "in round 2, where it ties"),
        ("1 1 -1 -1 1", ["--say-convention", "full", "--check", "raw:5=0.8"], "0.8 is right"),
        (
            "1 1 -1 -1 1",
            ["--say-convention", "full", "--check", "say=0.693"],
            "right with --say-convention half",
        ),
        ("1 1 -1 -1 1", ["--learning-rate", "0.3", "--check", "say=0.693"], "the learning rate"),
        (
            "1 -1 -1 -1 1",
            ["--weights", "1,2,2,2,5", "--check", "stump=x<=1"],
            "weights are ignored",
        ),
        ("a a b b c", ["--check", "say=0.6931"], "leaving out the ln(K - 1)"),
    ],
)
def test_slips_that_depend_on_the_problem(solve_text, labels, options, verdict):
    table = "x,y\n" + "".join(f"{x},{label}\n" for x, label in enumerate(labels.split(), 1))
    assert verdict in solve_text(table, *options).words.split("Your numbers")[1]


def test_the_verdict_comes_alone(command):
    assert len(command("placement", "--check", "say=0.42").out.splitlines()) <= 5


def test_article_3s_say_is_diagnosed_with_confidence(command):
    assert "You get it by using a base-10" in command("gini_by_hand", "--check", "say=0.35").words


def test_a_carried_slip_shows_the_weights_that_it_made(command):
    words = command("placement", "--check", "2:error=0.1964").words
    assert "carried from round 1" in words and "0.1528 for 4, 6 and 8" in words


def test_datawhale_reweights_by_the_vote_so_far(solve_text):
    rows = ["013", "031", "122", "113", "123", "012", "112", "111", "131", "021"]
    labels = [-1] * 6 + [1, 1, -1, -1]
    table = "".join(f"{','.join(row)},{label}\n" for row, label in zip(rows, labels))
    words = solve_text(
        table, "--criterion", "error", "--rounds", 4, "--check", "4:say=0.6236"
    ).words
    assert "ours, 0.5816. You get it by reweighting by the vote so far" in words


@pytest.mark.parametrize("convention", ["half", "full"])
def test_brownlees_weight_slips_into_the_exponent(command, convention):
    options = "--rows", 10, "--wrong", 1, "--say-convention", convention
    assert "into the exponent" in command("calc", *options, "--check", "raw:wrong=0.124573").words


@pytest.mark.parametrize(
    ("error", "say", "ours"),
    [("1/5", "0.6931471803099453", "0.69314718055994"), ("0", "11.512925464970229", "infinity")],
)
def test_deep_mls_epsilon(command, error, say, ours):
    words = command("calc", "--error", error, "--check", f"say={say}").words
    assert f"differs from ours, {ours}" in words and "You get it by adding 1e-10" in words
