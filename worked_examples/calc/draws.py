"""Step 6 from weights and draws alone."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from adaboost import cumulative_ranges, pick_rows
from worked_examples.calc.verdicts import verdicts
from worked_examples.kit.check.checking import are_the_same_names
from worked_examples.kit.check.claims import Claim, figures_in
from worked_examples.kit.check.diagnosis import Case, Verdict
from worked_examples.kit.check.figures import of_a_range
from worked_examples.kit.explain import sampling
from worked_examples.kit.notation import listed, rows_named, term
from worked_examples.kit.settings import Settings
from worked_examples.kit.show.blocks import Block, Blocks, Heading, Text
from worked_examples.kit.typed import read_answer


def tell_draws(given: Sequence[Fraction], settings: Settings) -> Blocks:
    total, draws = sum(given), settings.draws
    shares = [weight / total for weight in given]
    weights, names = [*map(float, shares)], [str(row + 1) for row in range(len(given))]
    picks = pick_rows(cumulative_ranges(weights), draws)
    sample = [names[pick] for pick in picks]

    def case_for(claim: Claim) -> tuple[Case | Verdict, Iterable[Block]]:
        if claim.quantity == "sample":
            is_right = are_the_same_names(figures_in(claim.text), sample)
            words = "is right" if is_right else f"differs from ours, {listed(sample)}"
            return Verdict(is_right, f"{claim.text} {words}."), []
        if claim.quantity not in ("end", "copies") or claim.of not in names:
            raise ValueError("here, claim sample=3,3,1, or a row's end:3=3/4 or copies:3=2.5")
        ours = of_a_range(claim.quantity, shares, names.index(claim.of), len(draws))
        return Case(read_answer(claim.text), ours), []

    if settings.check:
        yield from verdicts(settings.check, case_for)
        return
    yield Heading("Drawing a sample", 1)
    if total != 1:
        yield Text(f"The weights sum to {term(total)}, so first each is divided by that.")
    yield Heading("The ranges")
    yield from sampling.ranges(names, weights, draws, picks)
    yield Text(f"The sample, in the order of the draws: {rows_named(sample)}.")
