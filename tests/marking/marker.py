"""Reads a walkthrough from the top, and keeps track of the round and the point that it is at."""

import re
from collections import Counter

from paper import NOISE, score
from printed import agrees, check_equations, in_words

from marking import pictures, sentences, sums, tables
from worked_examples.kit.show.blocks import Calculation, Grid, Heading, Pictures, Text, expanded


class Marker:
    """Each rule is a pattern, with a function that gives what paper has for the pattern's groups.

    For a sentence with no figure, the function says whether the sentence is true.
    """

    noun, sentences, tables = "row", sentences.RULES, tables.RULES

    def __init__(self, paper, number=1):
        self.paper, self.number, self.n_points = paper, number, 0
        self.used, self.sways = Counter(), []

    def mark(self, blocks):
        blocks = list(expanded(blocks))
        check_equations(blocks)
        for block in blocks:
            if isinstance(block, Heading) and re.fullmatch(r"Round \d+", block.text):
                self.number = int(block.text.split()[1])
            elif isinstance(block, Text):
                self._text(block.text)
            elif isinstance(block, Calculation):
                expected = self._rule(sums.RULES, block.name)
                assert agrees(block.value, expected), (block, expected)
            elif isinstance(block, Grid):
                expected = self._rule(self.tables, "|".join(block.header), block.rows)
                assert agrees(block.rows, expected), (block, expected)
            elif isinstance(block, Pictures):
                for plot in block.plots:
                    self._rule(pictures.RULES, plot.title, plot)
        return self

    def _rule(self, rules, name, *shown):
        [(pattern, match)] = [(p, m) for p in rules if (m := re.fullmatch(p, name))] or [(name, 0)]
        assert match, f"nothing marks {name!r}"
        self.used[pattern] += 1
        return rules[pattern](self, *shown, *match.groups())

    def _text(self, text):
        self.n_points += text.startswith("A new point")
        rest = text
        for pattern, rule in self.sentences.items():
            for match in re.finditer(pattern, text):
                expected = rule(self)
                is_true = expected and (not match.groups() or agrees(match.groups(), expected))
                assert is_true, (match[0], expected)
                self.used[pattern] += 1
                rest = rest.replace(match[0], "")
        assert not re.search(r"\d", re.sub(sentences.ALWAYS_TRUE, "", rest)), f"unmarked: {rest}"

    @property
    def step(self):
        return self.paper.steps[self.number - 1]

    @property
    def point(self):
        return self.paper.points[self.n_points - 1]

    @property
    def candidates(self):
        return self.paper.candidates(self.step)

    @property
    def lowest(self):
        """The questions that tie for the lowest score."""
        scores = {q: score(leaves, self.paper.criterion) for q, leaves in self.candidates.items()}
        return [question for question in scores if scores[question] < min(scores.values()) + NOISE]

    @property
    def question(self):
        return self.step.voter.name.split(" -> ")[0]

    def leaf(self, side):
        if not self.candidates:  # all the rows share one leaf
            return [*Counter(self.paper.y[row] for row in self.step.trained_on[0]).values()]
        return self.candidates[self.question][side == "no"]

    def names(self, rows):
        """Copies of a row get letters."""
        seen, names = Counter(), []
        for row in rows:
            names.append(self.paper.names[row] + (chr(97 + seen[row]) * (rows.count(row) > 1)))
            seen[row] += 1
        return names

    def place(self, name):
        return self.names(self.step.rows).index(name)

    def named(self, rows):
        return in_words([self.paper.names[row] for row in rows], self.noun)

    def stump(self, step=None):
        """A test of a written stump: it must vote as paper's does, on every row that there is."""
        paper, voter = self.paper, (step or self.step).voter
        rows = [*paper.X, *paper.points, *(paper.test or [[]])[0]]
        return lambda rule: rule == voter.name or paper.stump(rule).votes(rows) == voter.votes(rows)
