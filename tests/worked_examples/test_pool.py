"""`pool` on published problems. DTU is the course 02450 in Denmark."""

import random

from marking import Marker
from marking.sentences import N
from oracle import SWEEP
from paper import NOISE, Paper, Voter
from printed import in_words

POOL = "--points", "A,B,C,D,E", "--wrong", "h1:B,E", "--wrong", "h2:c"


def test_pool_prints_the_exam_table(command):
    words = command("pool", *POOL, "--rounds", 2).words
    assert "weight of C 1/5 1/2" in words
    assert "error of h1 2/5 1/4 error of h2 1/5 1/2 chosen h2 h1" in words
    assert "2 rounds was the limit" in words
    assert "1/4 is right" in command("pool", *POOL, "--check", "2:weight:B=1/4").words
    assert "chosen h1" in command("pool", *POOL, "--weights", "1,1,4,1,1").words


def test_pool_takes_ranges(command):
    words = command("pool", "--points", "1-25", "--wrong", "f:1-5", "--rounds", 1).words
    assert "1, 2, 3, 4, 5 wrong 0.0400 (1/25) 0.08 0.1000 (1/10)" in words


def test_a_dictated_classifier_at_chance_gets_no_say_and_the_run_goes_on(command):
    options = "--points", "1-10", "--wrong", "f1:1-5", "--wrong", "f2:5,6", "--in-order"
    words = command("pool", *options).words
    assert "chosen f1 f2 its error 1/2 1/5 its say 0.0000 0.6931" in words
    assert (
        "The vote gets points 5 and 6 wrong" in words
        and "every classifier has had its turn" in words
    )


def test_pool_under_the_full_convention(command):
    full = *POOL, "--say-convention", "full"
    assert "C wrong 0.2000 (1/5) 0.8 0.5000 (1/2)" in command("pool", *full).words
    words = command("pool", *full, "--check", "raw:A=0.2", "--check", "sum=1.6").words
    assert words.count("is right") == 2


def test_pool_has_one_rule_for_ties_and_says_what_it_leaves_out(command):
    pool = "--points", "1-8", "--wrong", "h1:1,2", "--wrong", "h2:3-5"  # errors 1/4 and 1/4
    words = command("pool", *pool, "--rounds", 2, "--full").words
    assert "counts as wrong" in words and "goes to" not in words
    assert "The vote gets points 1, 2, 3, 4 and 5 wrong" in words
    assert (
        "after round 20 appear in the summary only" in command("pool", *pool, "--rounds", 25).words
    )
    one = command("pool", "--points", "1-3", "--wrong", "h:1", "--rounds", 4).words
    assert "no better than chance" in one and "1 of the 4 rounds asked for" in one


def test_pool_names_an_unknown_point(command):
    code, _, err = command("pool", "--points", "A,B", "--wrong", "h1:Z")
    assert code == 2 and "h1 gets Z wrong" in err


def test_the_answer_sheet(command):
    options = "--labels +,+,+,-,-,-,+,- --votes h1:+,+,-,-,-,-,-,- --votes h2:-,+,+,-,+,-,+,-"
    words = command("pool", *options.split(), "--in-order").words
    assert (
        "h1 points 3 and 7 h2 points 1 and 5" in words
        and "The vote gets points 1 and 5 wrong" in words
    )
    brief = command("pool", *options.split(), "--in-order", "--brief").words
    assert "Step" not in brief
    assert "1 h1 0.2500 (1/4) 0.5493 0.8660 0.2500 2 h2 0.1667 (1/6) 0.8047 0.7454 0.2500" in brief
    assert "D_1 D_2 D_3 1 1/8 1/12 1/4 2 1/8 1/12 1/20 3 1/8 1/4 3/20" in brief
    assert "H(x) = sign(0.5493 h1(x) + 0.8047 h2(x))" in brief
    assert "1 + + -* -0.2554 -* 2 + + + +1.3540 +" in brief


def test_dtus_vote_on_two_rows(command):
    sets = "--wrong a:3,5,8 --wrong b:8,9 --wrong c:3,5,6 --wrong d:3,6"
    words = command("pool", "--points", "1-10", *sets.split(), "--in-order", "--brief").words
    assert "sign(0.4236 a(x) + 0.5816 b(x) + 0.5085 c(x) + 0.4377 d(x))" in words
    assert "5 +1 -1* +1 -1* +1 +0.0872 +1 6 +1 +1 +1 -1* -1* +0.0590 +1" in words


def test_three_digit_denominators_stay_exact(command):
    assert (
        "(137/286)"
        in command("pool", "--points", "A,B", "--wrong", "h:A", "--weights", "137,149").words
    )


class Pool(Paper):
    """A row holds a point's name. `members` has each classifier's wrong points."""

    members, how = {}, ""

    def member(self, name):
        def vote(point):
            label = self.y[self.names.index(point)]
            return self.classes[(label == self.classes[1]) != (point in self.members[name])]

        return Voter(name, lambda rows: [vote(point) for [point] in rows])

    def errors(self, weights):
        weight_of = dict(zip(self.names, weights))
        return {name: sum(map(weight_of.get, missed)) for name, missed in self.members.items()}

    def best(self, number, weights):
        if self.how == "--in-order":
            return [list(self.members)[number - 1]]
        scores = self.errors(weights)
        if self.how == "--furthest":
            scores = {name: -abs(error - 0.5) for name, error in scores.items()}
        return [name for name in scores if scores[name] < min(scores.values()) + NOISE]

    def choose(self, number, rows, weights):
        return self.member(self.best(number, weights)[0])


def exam_table(m, shown):
    columns = []
    for step in m.paper.steps:
        errors = m.paper.errors(step.weights).values()
        columns.append([*step.weights, *errors, step.voter.name, step.error, step.say])
    heads = [f"weight of {name}" for name in m.paper.names]
    heads += [f"error of {name}" for name in m.paper.members]
    return list(zip([*heads, "chosen", "its error", "its say"], *columns))


def votes_table(m, shown):
    pool = m.paper
    return list(zip(pool.names, pool.y, *[pool.member(h).votes(pool.X) for h in pool.members]))


def the_choice(m):
    first, *rivals = m.paper.best(m.number, m.step.weights)
    aims = {"--in-order": "It is the turn", "--furthest": "The error furthest from 1/2 is that"}
    aim = aims.get(m.paper.how, "The smallest error is that")
    return [aim, first + f", tied with {in_words(rivals)}" * bool(rivals)]


class PoolMarker(Marker):
    noun = "point"
    tables = Marker.tables | {
        r"\|round 1.*": exam_table,
        r"point\|label\|h1 votes.*": votes_table,
        r"classifier\|gets wrong": lambda m, shown: [
            [name, in_words(missed, "point")] for name, missed in m.paper.members.items()
        ],
    }
    sentences = Marker.sentences | {
        r"^(It is the turn|The .* is that) of (.+)\.": the_choice,
        r"The vote gets ((?:no )?points?.*) wrong\.": lambda m: [m.named(m.paper.outvoted())],
        "the vote gets every point right": lambda m: not m.paper.outvoted(),
        "every classifier has had its turn": lambda m: len(m.paper.steps) == len(m.paper.members),
        f"{N} rounds? was the limit": lambda m: [len(m.paper.steps)],
        f"the vote has {N} of the {N} rounds": lambda m: [len(m.paper.voters), m.paper.limit],
        r"taken as \+1, so a right vote is \+1": lambda m: set(m.paper.y) == {"+1"},
    }


def random_pool(rng):
    """Its options, and the same run on paper."""
    names, how = list("ABCDEFG"[: rng.randint(3, 7)]), rng.choice(["", "--furthest", "--in-order"])
    classes, y = ["-1", "+1"], ["+1"] * len(names)
    if rng.random() < 0.5:
        classes = rng.choice([["-1", "+1"], ["no", "yes"]])
        y = [*classes[::-1], *rng.choices(classes, k=len(names) - 2)]
    weights = [rng.randint(1, 4) for _ in names] if rng.random() < 0.4 else []
    rate, convention = rng.choice([1, 1, 0.5]), rng.choice(["half", "full", "beta"])
    pool = Pool([], [[name] for name in names], y, classes, names, weights)
    pool.rate, pool.convention, pool.how = rate, convention, how
    pool.members = {
        f"h{number}": sorted(rng.sample(names, rng.randint(1, len(names) - 1)))
        for number in range(1, rng.randint(3, 6))
    }
    rounds = rng.choice([0, rng.randint(1, len(pool.members))])
    pool.limit = rounds or (len(pool.members) if how == "--in-order" else 10)
    pool.given = dict.fromkeys(range(1, pool.limit + 1)) if how == "--in-order" else {}
    pool.stops_when_right = not rounds and not pool.given

    options = ["--points", ",".join(names), "--learning-rate", rate, "--say-convention", convention]
    options += filter(None, [how, rng.choice(["", "--full", "--brief"])])
    options += ["--rounds", rounds] if rounds else []
    options += ["--weights", ",".join(map(str, weights))] if weights else []
    options += [f"--labels={','.join(y)}"] if len(set(y)) == 2 else []
    for name, missed in pool.members.items():
        if len(set(y)) == 2:
            options += ["--votes", f"{name}:{','.join(pool.member(name).votes(pool.X))}"]
        else:
            options += ["--wrong", f"{name}:{','.join(missed)}"]
    return options, pool.play(pool.limit)


def test_all_that_pool_shows_is_what_paper_gives(command):
    for seed in range(80 * SWEEP):
        print("seed", seed)
        options, pool = random_pool(random.Random(seed))
        result = command("pool", *options)
        assert result.code == (0 if any(step.say for step in pool.steps) else 1), result.err
        PoolMarker(pool).mark(result.blocks)
