"""The claim in each sentence. `m` is the marker."""

import re
from collections import Counter
from itertools import compress

from paper import NOISE, score
from printed import agrees, in_words

N = r"(-?infinity|[-+]?[\d,]*\d(?:[./]\d+)?(?:e-\d+)?(?: = [\d.]*\d(?:e-\d+)?)?%?)"
RULE = r"(h\d|always \S+?|\S+ \S+ \S+ -> \S+, else \S+?)"

# Words with a digit in them that claim nothing about the run.
ALWAYS_TRUE = (
    r"it is 0 if|add up to 1|from 0 to 1|Step 7|the 1/2|no 1/2|ln\(1 / beta\)|above 0"
    r"|from -1 \(surely wrong\) to 1|from 1/2|trees of depth 2|Trees of depth 2"
)


def _held(m, side):
    classes = [k for k in m.paper.classes if k in m.paper.y]
    expected = [(weight, k) for weight, k in zip(m.leaf(side), classes) if weight]
    return lambda text: agrees(re.findall(N + r" of class ([^\s,]+)", text), expected)


def _threshold(m):
    def midway(text):
        name, low, high, cut = re.match(
            r"(\w+), the value after (\S+) is (\S+), .* (\S+)", text
        ).groups()
        values = sorted({row[m.paper.columns.index(name)] for row in m.paper.X} - {None})
        at = values.index(float(low))
        return agrees([high, cut], [values[at + 1], (values[at] + values[at + 1]) / 2])

    return [midway]


def _not_the_least(m):
    (rows, weights), paper = m.step.trained_on, m.paper

    def error_of(voter):
        votes = voter.votes(paper.X)
        return sum(weight for row, weight in zip(rows, weights) if votes[row] != paper.y[row])

    own, least = error_of(m.step.voter), min(score(q, "error") for q in m.candidates.values())
    where = " on the sample" * (paper.sampling != "reweight" and m.number > 1)
    is_least = lambda rule: abs(error_of(paper.stump(rule)) - least) < NOISE  # noqa: E731
    return own > least + NOISE and [where.strip(), own, is_least, least]


def _tied_leaf(m, side):
    is_tied = sorted(m.leaf(side))[-2] > max(m.leaf(side)) - NOISE
    votes = m.step.voter.name.removeprefix("always ").split(" -> ")[-1].split(", else ")
    return is_tied and [votes[0 if side == "yes" else -1]]


def _its_range(m):
    def is_heaviest(name):
        m.heaviest = m.place(name)
        return m.step.new[m.heaviest] > max(m.step.new) - NOISE

    return [is_heaviest, lambda start: agrees(start, sum(m.step.new[: m.heaviest]))]


def _level_columns(m):
    columns = zip(m.paper.columns, zip(*[m.paper.X[row] for row in m.step.sample]))
    return [in_words([name for name, cells in columns if len(set(cells)) == 1])]


def _terms(m):
    says = [step.say for step in m.paper.voters]
    return [lambda text: agrees(re.findall(N + r" \w+\(x\)", re.sub("- ", "-", text)), says)]


def _left_out(m):
    last = m.paper.steps[-1]
    return last not in m.paper.voters and [len(m.paper.steps), m.stump(last), last.error]


def _stopped(m, words):
    return words in m.paper.steps[-1].stop


def _accuracy(m):
    n = len(m.paper.y)
    right = n - len(m.paper.outvoted())
    return [right / n, right, n]


def _the_point(m):
    cells = ["?" if cell is None else cell for cell in m.point]
    return [", ".join(f"{name} = {cell}" for name, cell in zip(m.paper.columns, cells))]


def _side(total):
    return "positive" if total > 0 else "negative" if total < 0 else "0, and a tie goes to -1"


def _majority(m):
    votes = m.paper.votes(m.point)
    [(label, count)] = Counter(votes).most_common(1)
    return count > len(votes) / 2 and label != m.paper.predict(m.point) and [count, len(votes)]


def _equal_votes(m):
    counts = list(Counter(m.paper.votes(m.point)).values())
    return len(m.paper.leaders(m.point)) == 1 and counts == counts[:1] * 2 and counts


def _winner(m):
    leaders = m.paper.leaders(m.point)
    return [leaders[0], "is the first of those tied for" if leaders[1:] else "has"]


RULES = {
    # Step 1
    f"divided by their sum, {N}": lambda m: [sum(m.paper.weights)],
    r"The weights are given\.": lambda m: sum(m.paper.weights) == 1,
    # Step 2
    rf"We try {N} question": lambda m: [len(m.candidates) or 1],
    r"In (\w+, the value after .* <= [\d.]*\d)": _threshold,
    r"Take (.+?)\. By weight, its yes leaf holds (.+), and its no leaf holds (.+)\.": lambda m: [
        m.question,
        _held(m, "yes"),
        _held(m, "no"),
    ],
    f"The best {N} questions": lambda m: [lambda count: int(count) < len(m.candidates)],
    f"For {N} of the {N} questions": lambda m: [..., len(m.candidates)],
    r"its weight of class (.+):": lambda m: [
        ", then of class ".join(
            k for k in m.paper.classes if k in [m.paper.y[row] for row in m.step.trained_on[0]]
        )
    ],
    f"{N} questions tie, and we take the first": lambda m: [len(m.lowest)],
    r"The yes leaf is tied, so it takes (\S+)\.": lambda m: _tied_leaf(m, "yes"),
    r"The no leaf is tied, so it takes (\S+)\.": lambda m: _tied_leaf(m, "no"),
    rf"(?:The stump|Your stump|lowest Gini score): {RULE}\.$": lambda m: [m.stump()],
    rf"The stump is given: {RULE}\.$": lambda m: m.number in m.paper.given and [m.stump()],
    "No column offers a question, so": lambda m: not m.candidates,
    "Both leaves of (.+) vote alike": lambda m: (
        len(set(m.step.voter.votes(m.paper.X))) == 1 and [m.question]
    ),
    f"Its error(.*?) is {N}, which is not the least: {RULE} has {N}": _not_the_least,
    # Steps 3 to 5
    r"It gets (.+) wrong\.": lambda m: [
        in_words([*compress(m.names(m.step.rows), m.step.wrong)], m.noun)
    ],
    "That is worse than chance": lambda m: m.step.say < 0,
    "That is no better than a blind guess": lambda m: m.step.say == 0,
    r"Wrong \w+ gain on right ones": lambda m: m.step.say > 0,
    "The formula gives infinity; this run uses 0": lambda m: _stopped(m, "perfect on the sample"),
    "has an error of 0, so its say is infinite": lambda m: _stopped(m, "an error of 0"),
    "has an error of 1, so its say is minus": lambda m: _stopped(m, "an error of 1"),
    "no better than chance, so its say is 0": lambda m: _stopped(m, "chance"),
    "is perfect on the sample but not": lambda m: _stopped(m, "perfect on the sample"),
    "Training stops here": lambda m: m.step.stop,
    rf"The vote so far gets {N} of {N} \w+ wrong: (.*?)the training error is {N}": lambda m: [
        len(m.paper.outvoted(m.number)),
        len(m.paper.y),
        "by starting weight," if m.paper.weights else "",
        m.paper.training_error(m.number),
    ],
    "Some votes are tied": lambda m: any(m.paper.leaders(row, m.number)[1:] for row in m.paper.X),
    r"A tied vote goes to (\S+)\.": lambda m: [m.paper.classes[0]],
    "can never be above the bound": lambda m: (
        len(m.paper.classes) == 2 and m.paper.training_error(m.number) <= m.paper.bound(m.number)
    ),
    "A bound of 1 or more": lambda m: m.paper.bound(m.number) > 1 - NOISE,
    # Step 6
    rf"Row (\w+)'s range starts at {N}": _its_range,
    r"The sample: (.+?)\.": lambda m: [m.named(m.step.sample)],
    f"trained on it, at {N} a row": lambda m: not m.paper.resets and [1 / len(m.paper.y)],
    f"every weight back at {N}": lambda m: m.paper.resets and [1 / len(m.paper.y)],
    "Letters tell the copies": lambda m: len(set(m.step.sample)) < len(m.step.sample),
    r"gone for good: (.+?)\.": lambda m: [m.named(sorted({*m.step.rows} - {*m.step.sample}))],
    "no question to ask about (.+), as all": _level_columns,
    f"A sample takes {N} draws, and {N} are given": lambda m: [len(m.paper.y), len(m.paper.draws)],
    # The answer sheet
    "The vote's error is the (starting weight|share)": lambda m: [
        "starting weight" if m.paper.weights else "share"
    ],
    "These says have no 1/2": lambda m: m.paper.convention == "full",
    "This is the form in Freund": lambda m: m.paper.convention == "beta",
    f"Round {N} is left out. It would take {RULE}, whose error is then {N}": _left_out,
    r"stopped before the stump given for round (.+)\.": lambda m: [
        in_words(sorted(number for number in m.paper.given if number > len(m.paper.steps)))
    ],
    r"H\(x\) = sign\((.+)\)": _terms,
    r"In the sum, (\S+) is \+1 and (\S+) is -1": lambda m: m.paper.classes[::-1],
    f"all the say, which is {N}": lambda m: [sum(abs(step.say) for step in m.paper.voters)],
    "Nothing (?:can be learned: in round 1|is learned)": lambda m: (
        not any(step.say for step in m.paper.steps)
    ),
    # Step 8
    rf"Training accuracy.*?: {N} \({N} of {N} rows\)": _accuracy,
    f"Test accuracy: {N} on {N} row": lambda m: [
        1 - m.paper.error_on_test_rows(),
        len(m.paper.test[1]),
    ],
    r"above 0, the prediction is (\S+)\.": lambda m: [m.paper.classes[1]],
    f"A stump that asks nothing adds {N}": lambda m: [
        lambda amount: any(
            agrees(amount, step.say * (1 if step.voter.name.endswith(m.paper.classes[1]) else -1))
            for step in m.paper.voters
            if step.voter.name.startswith("always")
        )
    ],
    "its infinite say is drawn as 1": lambda m: _stopped(m, "an error of"),
    r"A new point: (.+?)\.(?= The)": _the_point,
    r"The stumps? votes? (.+)\.": lambda m: [in_words(m.paper.votes(m.point))],
    r"The sum is (.+), so the prediction is (\S+)\.": lambda m: [
        _side(m.paper.total(m.point)),
        m.paper.predict(m.point),
    ],
    r"Class (\S+) (.+) the most points": _winner,
    f"overturns the majority: {N} of the {N}": _majority,
    f"Equal votes would have tied, {N} to {N}": _equal_votes,
}
