"""What a student never needs to open: input checks, and the same stump and vote found sooner."""

from adaboost_support.checks import check_classes, check_fit
from adaboost_support.fitting import checked_learner, generator, keep
from adaboost_support.models import WeightedVoters
from adaboost_support.quick_stump import quick_stump_learner
from adaboost_support.rows import Category, Schema

__all__ = [
    "Category",
    "Schema",
    "WeightedVoters",
    "check_classes",
    "check_fit",
    "checked_learner",
    "generator",
    "keep",
    "quick_stump_learner",
]
