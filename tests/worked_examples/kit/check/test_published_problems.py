"""Exam problems on which a verdict or an answer sheet once misled."""

import io
import shlex
import sys

import pytest
from printed import check_equations, tables

POOL = "pool --points A,B,C,D,E --wrong h1:B,E --wrong h2:C --wrong h3:A,D"
VOTE = "calc --says 0.9,0.3,0.5 --votes Approve,Reject,Approve"
DRAWS = "calc --weights 1/8,1/8,1/2,1/8,1/8 --draws 0.1,0.3,0.5,0.74,0.99"
D_2 = "1/14,1/14,1/14,1/6,1/14,1/6,1/14,1/6,1/14,1/14"


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        ("calc --rows 10 --wrong 3 --check weight:right=0.1*exp(-0.42)", "0.06570 differs"),
        ("calc --rows 100 --wrong 10 --check raw:right=0.01*exp(-0.5)", "0.006065 differs"),
        ("calc --rows 25 --wrong 5 --check weight:right=0.02", "give another digit"),
        ("calc --rows 25 --wrong 5 --check weight:right=0.03", "give another digit"),
        ("calc --rows 100 --wrong 10 --check weight:right=0.01", "give another digit"),
        ("census --check weight:1=0.00", "give another digit"),
        ("calc --rows 5 --wrong 1 --check weight:wrong=0.499", "0.499 differs from ours"),
        ("placement --check weight:1=0.0714 --check 2:error=0.3 --check 2:say=0.6496", "No one"),
        (
            "pool --points 1-10 --wrong h1:5,7,8 --wrong h2:1,2,9 --in-order"
            " --check 2:say=0.5*ln(0.79/0.21)",
            "early, to 2 places (error = 0.21, say = 0.6625)",
        ),
    ],
)
def test_a_wrong_answer_is_not_passed(command, line, verdict):
    words = command(*shlex.split(line)).words.split("Your numbers")[1]
    assert verdict in words and ("is right" not in words or "No one" in words)
    assert "0.5000" not in words


@pytest.mark.parametrize(
    "line",
    [
        "calc --rows 25 --wrong 5 --check weight:right=0.025 --check weight:wrong=0.1",
        "calc --rows 10 --wrong 3 --check raw:right=0.1*exp(-0.42)",  # within 1%
        f"{VOTE} --check points:Approve=1.40 --check points:reject=0.3 --check class=Approve",
        f"{POOL} --check error:h1=2/5 --check 2:error:h3=1/4 --check 2:wrong=B,E",
        f"{DRAWS} --check sample=1,3,3,3,5 --check end:3=3/4 --check copies:3=2.5",
        "calc --error 0.45 --rounds 100 --check bound=0.6050",
        "calc --rows 14 --wrong 3 --check beta=3/11",
        "placement --check gini:no=15/32 --check gini:yes:X2<=7=4/9 --check gain=0.2365",
        "placement --check 'error:X2 <= 7 -> +1=7/10' --check wrong=4,6,8 --check accuracy=100%",
        "placement --check margin:3=0.0753 --check class:3=-1 --check points:+1:3=0.9229",
        "gini_by_hand --check sample=4,1,5,1,3,4 --check 2:weight:1b=1/4 --check end:4=0.8",
        "class_points --check points:1=1.9459 --check points:0=ln(3)",
    ],
)
def test_whatever_is_printed_can_be_claimed(command, line):
    result = command(*shlex.split(line))
    assert result.words.count(" is right (") + result.words.count(" is right.") == line.count(
        "--check"
    )


def test_a_classs_points_are_not_called_a_slip(command):
    assert "right as the points for Approve" in command(*VOTE.split(), "--check", "vote=1.40").words


def test_a_cause_has_to_fit_every_claim(command, solve_text):
    stumps = [word for at in (3.5, 2.5, 4.5) for word in ("--stump", f"x <= {at} -> +1")]
    claims = "--check", "D_4(1)=0.0833", "--check", "D_4(3)=0.1667"
    words = solve_text("x,y\n1,+\n2,+\n3,-\n4,-\n5,+\n6,-\n", *stumps, *claims).words
    assert words.count("You get it by taking the say as 0") == 2 and "counting" not in words
    # Without the 1/2, Z is 0.7 + 0.3 * 7/3; with it, 0.9165.
    both = command("placement", "--check", "say=0.8473", "--check", "sum=1.4").words
    assert both.count("is right with --say-convention full") == 2
    mixed = command("placement", "--check", "say=0.8473", "--check", "sum=0.9165").words
    assert "say-convention" not in mixed


def test_a_whole_row_of_weights(command):
    assert "all 10 are right" in command("placement", "--check", f"D_2={D_2}").words
    result = command("placement", "--check", f"D_2=({D_2.replace('1/6', '1/5', 2)})")
    assert "differs from ours at rows 4 and 6." in result.words
    assert [row["ours"] for row in tables(result.blocks, "yours")[0]] == ["0.1667 (1/6)"] * 2
    # Up and down swapped: 7/58 and 3/58. Two digits each would be too few alone.
    swapped = D_2.replace("1/14", "0.12").replace("1/6", "0.052")
    assert "by swapping up and down" in command("placement", "--check", f"D_2={swapped}").words
    assert "3 figures for 10 rows" in command("placement", "--check", "D_2=1/3,1/3,1/3").err


def test_a_match_that_could_be_luck_gets_our_working_and_no_guess(command):
    result = command("placement", "--check", "say=0.61")  # a base-2 logarithm gives 0.6112
    assert "Give more digits" in result.words and "base-2" not in result.words
    assert [line.value for line in check_equations(result.blocks)] == ["0.4236"]
    for claim in "weight:4=0.052", "2:raw:1=0.11", "gini=0.23", "bound=0.91", "vote=0.58":
        check_equations(command("placement", "--check", claim).blocks)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (POOL, "H(x) = sign(0.6931 h2(x) + 0.5493 h1(x) + 0.8047 h3(x))"),
        (POOL, "point label h2 h1 h3 sum H(x) A +1 +1 +1 -1*"),
        ("textbook mit-furthest", "sign(0.6931 [<6](x) + 0.5493 [<2](x) - 0.8047 [<4](x))"),
        ("pool --labels cat,dog,cat,dog --votes a:cat,dog,dog,dog", "a votes 1 cat cat 2 dog dog"),
        ("pool --labels cat,dog,cat,dog --votes a:cat,dog,dog,dog", "dog is +1 and cat is -1"),
        ("pool --labels +,+,- --votes h1:+,-,- --votes h2:-,+,-", "h1 point 2 h2 point 1"),
        ("pool --points 1-10 --wrong f1:1,7,10 --brief", "Round 2 is left out. It would take f1"),
        ("pool --points 1-10 --wrong f1:1,7,10 --brief", "whose error is then 1/2"),
        ("calc --errors 0.417,0.243", "2 sqrt(0.417 * 0.583)"),
        ("calc --error 0.45 --rounds 100", "^100 = 0.6050"),
        ("calc --error 0.4 --rounds 50", "^50 = 0.3604"),
        ("calc --errors 0.3,0.2 --learning-rate 0.5", "1/5 * e^(0.3466) + 4/5 * e^(-0.3466)"),
        ("placement --say-convention beta --full", "2 sqrt(3/14 * 11/14) = 0.8207"),
        ("textbook li-hang --brief", "7 1/10 1/6 7/66"),
        (DRAWS, "3 1/2 0.2500 0.7500 2.5 3 0.3, 0.5, 0.74"),
        (DRAWS, "rows 1, 3, 3, 3 and 5."),
        ("calc --weights 1,3 --draws 0.2,0.3", "rows 1 and 2."),
    ],
)
def test_a_sheet_can_be_copied(command, line, expected):
    result = command(*shlex.split(line))
    assert expected in result.words and not (line.startswith("pool") and "h_" in result.words)
    check_equations(result.blocks)


def test_the_bound_takes_a_few_lines(command):
    assert len(command("calc", "--error", 0.45, "--rounds", 100).out.splitlines()) < 22


def test_a_constant_stump_is_written_as_one(solve_text):
    table = "x,y\n1,a\n2,b\n3,a\n"
    assert "1 always a 0.3333" in solve_text(table, "--brief").words
    assert "a, else a" not in solve_text(table).words
    assert (
        "needs the Zs of the form" in solve_text(table, "--brief", "--say-convention", "beta").words
    )


def test_rows_go_by_the_tables_own_names(solve_text):
    table = "Point,size,y\nP1,1,+1\nP2,3,+1\nP3,4,-1\nP4,7,-1\nP5,9,+1\n"
    assert "It gets row P5 wrong" in solve_text(table).words
    claims = "--check", "raw:P4=0.1", "--check", "D_2(p5)=1/2", "--check", "raw:5=0.4"
    assert solve_text(table, *claims).words.count("is right (") == 3


def test_the_quiz_asks_again_for_a_digit_and_names_a_forgotten_z(command, monkeypatch):
    options = "--seed", 2, "--topic", "weights", "--questions", 1
    key = command("quiz", "--worksheet", *options).words.split("The answer is ")[1].split(". ")[0]
    monkeypatch.setattr(sys, "stdin", io.StringIO("0.05\n"))
    assert "You forgot to normalize" in command("quiz", *options).words
    monkeypatch.setattr(sys, "stdin", io.StringIO(f"{eval(key):.1g}\n{eval(key):.3g}\n"))
    words = command("quiz", *options).words
    assert "Try again: give another digit" in words and words.endswith("all 1 1")


def test_a_sheet_or_a_key_is_replaced_only_by_the_same_set(command, tmp_path):
    sheet, key = tmp_path / "s.txt", tmp_path / "k.html"
    files = "--questions", 2, "--sheet", sheet, "--key", key
    command("quiz", "--seed", 1, *files)
    key.chmod(0o600)
    before = sheet.read_bytes(), key.read_bytes()
    assert "another set" in command("quiz", *files).err
    assert "another set" in command("placement", "--html", key).err
    assert command("quiz", "--seed", 1, *files).code == 0
    assert (sheet.read_bytes(), key.read_bytes()) == before and key.stat().st_mode & 0o777 == 0o600
    key.chmod(0o400)
    assert "read-only" in command("quiz", "--seed", 1, *files).err
    assert "should end in .html" in command("placement", "--html", tmp_path / "page.pdf").err
    assert len(list(tmp_path.iterdir())) == 2
