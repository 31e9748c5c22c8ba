"""Questions on the ideas, with maths between backticks. test_concepts.py proves each key."""

from collections.abc import Sequence
from typing import NamedTuple


class Concept(NamedTuple):
    ask: str
    answer: bool | str
    reason: str
    decoys: Sequence[str] = ()


CONCEPTS = {
    "training_error_can_rise": Concept(
        "The training error of the vote can rise from one round to the next.",
        True,
        "It is a bound on it that falls. The error below it can go up or down.",
    ),
    "loss_falls": Concept(
        "With reweighting at a learning rate of 1, each stump that beats chance lowers the"
        " exponential loss.",
        True,
        "A round multiplies the loss by `Z = 2 sqrt(error (1 - error))`, which is below 1.",
    ),
    "same_stump_twice": Concept(
        "With two classes, reweighting and a learning rate of 1, a stump can get a say in two"
        " rounds running.",
        False,
        "After the update its wrong rows hold exactly half of the weight, so its say would be 0.",
    ),
    "same_stump_later": Concept(
        "A stump that was chosen once can be chosen again in a later round.",
        True,
        "Other stumps move the weights in between, so its error can fall below `1/2` again.",
    ),
    "wrong_rows_share": Concept(
        "With two classes and a learning rate of 1, what do a round's wrong rows weigh once the"
        " weights are updated and normalized?",
        "`1/2` in all",
        "The wrong and the right rows' raw weights both sum to `sqrt(error (1 - error))`.",
        ["the total error", "1 minus the total error", "it depends on the number of rows"],
    ),
    "same_factor": Concept(
        "In one round, every wrong row's weight is multiplied by the same factor.",
        True,
        "The factor is `e^say / Z`, and nothing in it depends on the row.",
    ),
    "equal_after": Concept(
        "With reweighting, all the rows that a round's stump got wrong end up with equal weights.",
        False,
        "They are multiplied by one factor, so rows that differed before still differ.",
    ),
    "whose_mistakes": Concept(
        "Which rows gain weight in a round whose say is positive?",
        "those that this round's stump gets wrong",
        "The update looks only at the newest stump. Earlier ones have already left their mark.",
        ["those that the vote so far gets wrong", "those that any stump has got wrong"],
    ),
    "negative_say": Concept(
        "With two classes, what does the formula give a classifier whose error is 0.8?",
        "a negative say, so that its votes count reversed",
        "Reversed, it would have an error of 0.2, and `1/2 ln(0.2 / 0.8)` is minus that one's say.",
        ["a say of 0", "a small positive say", "an infinite say"],
    ),
    "chance": Concept(
        "With two classes and reweighting, what happens to the weights after a stump with an error"
        " of exactly `1/2`?",
        "nothing",
        "Its say is `1/2 ln 1 = 0`, so both factors are `e^0 = 1`.",
        [
            "they go back to `1/n`",
            "the wrong rows' weights double",
            "the right rows' weights halve",
        ],
    ),
    "perfect": Concept(
        "What say does the formula give a stump with an error of 0?",
        "an infinite one",
        "`(1 - error) / error` grows without limit, so that stump alone decides.",
        ["0", "`1/2`", "1"],
    ),
    "says_can_rise": Concept(
        "A later stump can get more say than an earlier one.",
        True,
        "The say depends only on the weighted error, which is small if it misses only light rows.",
    ),
    "says_sum": Concept(
        "The says of all the stumps add up to 1.",
        False,
        "The rows' weights are normalized, but the says are not: only the sum's sign matters.",
    ),
    "scaling_says": Concept(
        "Doubling every say in a trained model changes some of its predictions.",
        False,
        "Every weighted sum doubles, and so keeps its sign.",
    ),
    "conventions": Concept(
        "A say of `ln((1 - e) / e)` that raises only the wrong rows gives other normalized weights"
        " than a say of `1/2 ln((1 - e) / e)` that also lowers the right rows.",
        False,
        "Either way, a wrong row gains on a right one by the factor `(1 - e) / e`.",
    ),
    "zero_training_error": Concept(
        "Once the vote gets every training row right, further rounds can still change the model.",
        True,
        "Each stump still makes mistakes, so the weights go on moving, and the margins can grow.",
    ),
    "which_loss": Concept(
        "With y the label and F the weighted sum, which loss does AdaBoost lower round by round?",
        "`e^(-yF)`",
        "The mean of `e^(-yF)` is the product of the Zs, and the say is chosen to make Z least.",
        ["`(y - F)^2`", "`max(0, 1 - yF)`", "`ln(1 + e^(-yF))`"],
    ),
    "weight_is_loss": Concept(
        "Reweighting from equal weights, the heaviest row is always one with the smallest margin.",
        True,
        "A row's weight is in proportion to `e^(-yF)`, where yF is its margin before scaling.",
    ),
    "bound": Concept(
        "The training error can be larger than the product of the rounds' normalizers, Z.",
        False,
        "A wrong row has `e^(-yF)` of 1 or more, and the product of the Zs is the mean of"
        " `e^(-yF)`.",
    ),
    "edge": Concept(
        "If every stump's error is at most 0.4, the training error reaches 0 after enough rounds.",
        True,
        "Each Z is then at most 0.98, so the bound falls below `1/n`, which leaves no room for a"
        " mistake.",
    ),
    "xor": Concept(
        "With enough rounds, boosted stumps can fit any training set that has no contradictory"
        " rows.",
        False,
        "On the four corners of XOR every stump has an error of `1/2`, so nothing is ever learned.",
    ),
    "linear": Concept(
        "A vote of stumps always has a straight line, or a flat plane, as its boundary.",
        False,
        "It is linear in the stumps' votes, not in the features. In two columns it has steps.",
    ),
    "additive": Concept(
        "A vote of stumps is a sum of one function for each column.",
        True,
        "Each stump looks at one column, so the stumps can be grouped by column and added up.",
    ),
    "rescaling": Concept(
        "Taking the logarithm of a positive feature changes how boosted stumps fit the training"
        " rows.",
        False,
        "A stump sees only the order of the values, and the logarithm keeps that order.",
    ),
    "label_noise": Concept(
        "What tends to happen to a training row whose label is wrong?",
        "its weight grows",
        "Stumps that suit its neighbours keep getting it wrong, and each of those raises its"
        " weight.",
        ["its weight shrinks", "it is dropped", "its label is flipped"],
    ),
    "overfitting": Concept(
        "More rounds can raise the test error.",
        True,
        "With noisy labels, later stumps are spent on fitting the noise.",
    ),
    "parallel": Concept(
        "Like the trees of a random forest, AdaBoost's stumps can be trained independently.",
        False,
        "Each stump needs the weights that the one before it leaves.",
    ),
    "bias": Concept(
        "Compared with a single stump, what does boosting mainly lower?",
        "bias",
        "One stump is too simple, and a sum of many can follow the data. Bagging lowers variance.",
        ["variance", "the noise in the labels"],
    ),
    "never_revisited": Concept(
        "When a stump is added, the says of the earlier stumps are adjusted.",
        False,
        "AdaBoost is stage-wise: what earlier rounds settled is never changed.",
    ),
    "gini_and_error": Concept(
        "The stump with the lowest Gini score always has the lowest weighted error.",
        False,
        "Gini also rewards a pure leaf, so it can prefer a stump that gets more weight wrong.",
    ),
    "leaves_alike": Concept(
        "A stump whose two leaves vote for the same class can be useful.",
        True,
        "It shifts every sum alike. Fitting the labels -1, +1, -1 at x = 1, 2, 3 needs such a"
        " stump.",
    ),
    "samme": Concept(
        "With 5 classes, below which error does SAMME give a stump a positive say?",
        "`4/5`",
        "A blind guess is wrong `1 - 1/K` of the time, and the extra `ln(K - 1)` moves the bar"
        " there.",
        ["`1/5`", "`1/2`", "1"],
    ),
    "learning_rate": Concept(
        "Halving the learning rate only halves the says: the stumps that are chosen stay the same.",
        False,
        "The smaller say also moves the weights less, so later rounds can choose other stumps.",
    ),
    "imbalance": Concept(
        "Of 100 rows, 99 are +1, and the first stump always votes +1. What does the -1 row weigh"
        " next?",
        "as much as all the others together",
        "It is the only wrong row, and the wrong rows end up with half of the weight.",
        ["twice as much as any other", "`1/100`, as before", "`1/99`"],
    ),
    "probability": Concept(
        "Which function of the weighted sum F estimates the probability of +1?",
        "`1 / (1 + e^(-2F))`",
        "The exponential loss is least at `F = 1/2 ln(p / (1 - p))`. Solve that for p.",
        ["`e^F`", "`(1 + F) / 2`", "`1 / (1 + F^2)`"],
    ),
    "resampling": Concept(
        "If each sample replaces the data set, a row can be lost for good.",
        True,
        "A row that is not drawn is in no later sample. Reweighting keeps every row.",
    ),
}
