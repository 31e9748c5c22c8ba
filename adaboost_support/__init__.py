"""What a student never needs to open: the classifier, its checks, and quicker steps."""

from adaboost_support.classifier import AdaBoostClassifier
from adaboost_support.quick_stump import quick_stump_learner
from adaboost_support.rows import Category, Schema

__all__ = ["AdaBoostClassifier", "Category", "Schema", "quick_stump_learner"]
