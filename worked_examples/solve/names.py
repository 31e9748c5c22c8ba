"""What a column's name says about its role."""

import re

_LABELS = """class classes label labels target outcome decision diagnosis species survived party
    response result output klasse clase classe etiqueta \u7c7b\u522b \u6807\u7b7e \u597d\u74dc"""
_OUTCOMES = """y play pass passed buy buys bought admitted approved spam fraud churn default placed
    sick ill disease type category status grade alive late"""
_IDENTIFIERS = """id ids uid index idx row rowid rownames # no nr num sno slno srno serial roll
    rollno name names unnamed0 \u7f16\u53f7 \u5e8f\u53f7 \u756a\u53f7 n\u00ba n\u00b0 \u2116"""
_THINGS = """i n number day example ex sample instance patient point pt obs observation case record
    item person student customer subject entry tid rid applicant"""
_MEASURES = """age hours hour year years month months week weeks time size length width height
    weight dose score level rank rating distance experience count temp temperature value feature
    attribute var grade price income"""


def _words(name: str) -> list[str]:
    """
    >>> _words("PassengerId"), _words("Sl. No.")
    (['passenger', 'id'], ['sl', 'no'])
    """
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return re.findall(r"[^\W_]+\u00b0?|[#\u2116]", spaced.casefold()) or [""]


def is_label_name(name: str) -> bool:
    words = _words(name)
    is_y = words[0] in ("y", "yi") and len(words) <= 2
    return is_y or "".join(words) in _LABELS.split() or words[-1] in ("label", "target")


def is_outcome_name(name: str) -> bool:
    """Whether a last column of this name is plainly the label."""
    is_listed = bool(set(_words(name)) & {*_LABELS.split(), *_OUTCOMES.split()})
    return is_listed or name.endswith("?")


def is_identifier_name(name: str) -> bool:
    words = _words(name)
    is_id_of_something = len(words) > 1 and words[-1] in ("id", "no", "nr", "number", "#", "name")
    return is_id_of_something or words[0] == "id" or "".join(words) in _IDENTIFIERS.split()


def is_thing_name(name: str) -> bool:
    """Whether it names what a row is, so that a count under it only numbers the rows."""
    return "".join(_words(name)) in _THINGS.split()


def is_feature_name(name: str) -> bool:
    is_variable = re.fullmatch(r"[^\W\d_] ?[_(\[]?[\d\u2080-\u2089]*[)\]]?", name)
    return bool(
        is_variable or {word.rstrip("0123456789") for word in _words(name)} & set(_MEASURES.split())
    )


def is_weight_name(name: str, surely: bool) -> bool:
    """A plain "weight" may be in kilograms, so it does not count as sure."""
    joined = "".join(_words(name))
    if re.fullmatch("(sample|instance|row|initial|starting|start|case)(weights?|wt)", joined):
        return True
    return not surely and bool(re.fullmatch(r"(weights?|wt|w|d)[01i]?", joined))
