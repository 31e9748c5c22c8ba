"""Each concept question's answer, worked out: the function of the same name returns it."""

import math
import random
from itertools import pairwise

import pytest
from oracle import noisy_table
from playing import boost
from pytest import approx

import adaboost
from adaboost import AdaBoostClassifier, amount_of_say, total_error
from stump import all_stumps, best_stump, weighted_error
from worked_examples.bagging_vs_boosting import measure
from worked_examples.kit.experiments import disc
from worked_examples.placement import X, y
from worked_examples.quiz.concepts import CONCEPTS

ROUNDS = list(boost(X, y, 20))
NOISY = noisy_table(random.Random(0), 40)


def sums(rounds, rows=X):
    return [sum(r.say * r.learner([row])[0] for r in rounds) for row in rows]


def loss(rounds):
    return sum(math.exp(-label * total) for label, total in zip(y, sums(rounds))) / len(y)


def errors(model, rows, labels):
    stages = model.staged_predict(rows)
    return [sum(p != label for p, label in zip(stage, labels)) / len(rows) for stage in stages]


def only(**choices):
    """The one choice whose condition holds. An underscore in its name stands for a space."""
    [name] = [name for name, holds in choices.items() if holds]
    return name.replace("_", " ")


def training_error_can_rise():
    return any(a < b for a, b in pairwise(errors(AdaBoostClassifier(30).fit(*NOISY), *NOISY)))


def loss_falls():
    return all(loss(ROUNDS[: n + 1]) < loss(ROUNDS[:n]) for n in range(20))


def same_stump_twice():
    return any(amount_of_say(total_error(r.new_weights, r.wrong)) for r in ROUNDS)


def same_stump_later():
    return len({str(r.learner) for r in ROUNDS}) < len(ROUNDS)


def wrong_rows_share():
    assert [total_error(r.new_weights, r.wrong) for r in ROUNDS] == approx([0.5] * 20)
    return "1/2 in all"


def of_wrong_rows(record, figures):
    return {round(figure, 9) for figure, is_wrong in zip(figures, record.wrong) if is_wrong}


def same_factor():
    factors = [[new / old for old, new in zip(r.weights, r.new_weights)] for r in ROUNDS]
    return all(len(of_wrong_rows(r, own)) == 1 for r, own in zip(ROUNDS, factors))


def equal_after():
    return all(len(of_wrong_rows(r, r.new_weights)) == 1 for r in boost(*NOISY, 5))


def whose_mistakes():
    for r in ROUNDS:
        assert [new > old for old, new in zip(r.weights, r.new_weights)] == r.wrong
    assert any(ROUNDS[2].wrong) and [adaboost.sign(total) for total in sums(ROUNDS[:3])] == y
    return "those that this round's stump gets wrong"


def negative_say():
    assert amount_of_say(0.8) == approx(-amount_of_say(0.2))
    return "a negative say, so that its votes count reversed"


def chance():
    weights = [0.5, 0.3, 0.2]
    assert adaboost.update_weights(weights, [True, False, False], amount_of_say(0.5)) == weights
    return "nothing"


def perfect():
    assert amount_of_say(0) == math.inf and amount_of_say(1e-300) > 300
    return "an infinite one"


def says_can_rise():
    return ROUNDS[0].say < ROUNDS[1].say


def says_sum():
    return sum(r.say for r in ROUNDS[:3]) == approx(1)


def scaling_says():
    doubled = [r._replace(say=2 * r.say) for r in ROUNDS]
    grid = [[a, b] for a in range(11) for b in range(11)]
    return any(adaboost.predict(doubled, row) != adaboost.predict(ROUNDS, row) for row in grid)


def conventions():
    def full(r):
        odds = (1 - r.error) / r.error
        return adaboost.normalize([w * odds if bad else w for w, bad in zip(r.weights, r.wrong)])

    return any(full(r) != approx(r.new_weights) for r in ROUNDS)


def zero_training_error():
    def smallest_margin(n):
        return min(a * f for a, f in zip(y, sums(ROUNDS[:n]))) / sum(r.say for r in ROUNDS[:n])

    assert smallest_margin(3) > 0
    return smallest_margin(20) > smallest_margin(3)


def which_loss():
    assert loss(ROUNDS) == approx(math.prod(r.normalizer for r in ROUNDS))
    for change in -0.01, 0.01:
        assert loss([ROUNDS[0]._replace(say=ROUNDS[0].say + change)]) > loss(ROUNDS[:1])
    return "e^(-yF)"


def weight_is_loss():
    losses = [math.exp(-label * total) for label, total in zip(y, sums(ROUNDS))]
    return ROUNDS[-1].new_weights == approx(adaboost.normalize(losses))


def bound():
    normalizers = [r.normalizer for r in boost(*NOISY, 30)]
    found = errors(AdaBoostClassifier(30).fit(*NOISY), *NOISY)
    return any(error > math.prod(normalizers[:n]) for n, error in enumerate(found, 1))


def edge():
    assert 2 * math.sqrt(0.4 * 0.6) <= 0.98
    rounds = list(boost(X, y, math.ceil(math.log(1 / 10) / math.log(0.98))))
    assert max(r.error for r in rounds) <= 0.4
    return [adaboost.predict(rounds, row) for row in X] == y


def xor():
    [record] = boost([[0, 0], [0, 1], [1, 0], [1, 1]], [-1, 1, 1, -1], 100)
    return record.say != 0


def linear():
    # Either side of a straight line is convex, but here a +1 lies between two -1s.
    ends_and_middle = [adaboost.predict(ROUNDS[:3], row) for row in ([6, 6.9], [9, 9], [7.5, 7.95])]
    return ends_and_middle != [-1, -1, 1]


def additive():
    corners = [sums(ROUNDS, [[a, b], [b, a], [a, a], [b, b]]) for a in range(10) for b in range(10)]
    return all(p + q == approx(r + s) for p, q, r, s in corners)


def rescaling():
    logs = [[math.log(a), b] for a, b in X]
    return [r.wrong for r in boost(logs, y, 20)] != [r.wrong for r in ROUNDS]


def label_noise():
    labels = [-1] * 4 + [1] + [-1] * 5 + [1] * 10
    weights = [r.new_weights[4] for r in boost([[x] for x in range(20)], labels, 10)]
    return only(its_weight_grows=min(weights) > 1 / 20, its_weight_shrinks=max(weights) < 1 / 20)


def overfitting():
    found = errors(AdaBoostClassifier(600).fit(*disc(150, 0, 0.15)), *disc(300, 1))
    return found[-1] > min(found)


def parallel():
    return all(str(r.learner) == str(best_stump(all_stumps(X, y, [0.1] * 10))) for r in ROUNDS)


def bias():
    rows, truth = disc(200, 0)
    one, many = (
        measure(
            [AdaBoostClassifier(n).fit(*disc(100, s)).predict(rows) for s in range(1, 8)], truth
        )
        for n in (1, 60)
    )
    falls = one.bias - many.bias, one.variance - many.variance
    return only(bias=falls[0] > max(falls[1], 0.1), variance=falls[1] > falls[0])


def never_revisited():
    return AdaBoostClassifier(3).fit(X, y).alphas_ != AdaBoostClassifier(9).fit(X, y).alphas_[:3]


def gini_and_error():
    def agree(weights):
        stumps = all_stumps(*NOISY, weights)
        least = best_stump(stumps, weighted_error).score(weighted_error)
        return best_stump(stumps).score(weighted_error) == approx(least)

    return all(agree(r.weights) for r in boost(*NOISY, 15))


def leaves_alike():
    line, labels = [[1], [2], [3]], [-1, 1, -1]
    # Any stump that splits these rows votes oppositely on the two ends, so both cannot be -1.
    rounds = list(boost(line, labels, 3))
    has_one = any(r.learner.yes.vote == r.learner.no.vote for r in rounds)
    return has_one and [adaboost.predict(rounds, row) for row in line] == labels


def samme():
    assert amount_of_say(0.79, 5) > amount_of_say(0.8, 5) == 0 > amount_of_say(0.81, 5)
    return "4/5"


def learning_rate():
    return [r.wrong for r in boost(X, y, 20, learning_rate=0.5)] == [r.wrong for r in ROUNDS]


def imbalance():
    [record] = boost([[0]] * 100, [1] * 99 + [-1], 1)
    assert record.new_weights[-1] == approx(sum(record.new_weights[:-1]))
    return "as much as all the others together"


def probability():
    tries = [k / 1000 for k in range(2000)]
    best = min(tries, key=lambda total: 0.8 * math.exp(-total) + 0.2 * math.exp(total))
    assert 1 / (1 + math.exp(-2 * best)) == approx(0.8, abs=1e-3)
    return "1 / (1 + e^(-2F))"


def resampling():
    rounds = list(boost(*NOISY, 5, "resample-and-reset", random.Random(0).random))
    lost = set(range(40)) - set(rounds[1].sample)
    return bool(lost) and not any(lost & set(r.sample) for r in rounds[2:])


@pytest.mark.parametrize("key", CONCEPTS)
def test_the_answer_is_demonstrated(key):
    answer = CONCEPTS[key].answer
    assert globals()[key]() == (answer if isinstance(answer, bool) else answer.replace("`", ""))


def test_guessing_true_or_false_does_not_pay():
    answers = [concept.answer for concept in CONCEPTS.values()]
    assert abs(answers.count(True) - answers.count(False)) <= 1
