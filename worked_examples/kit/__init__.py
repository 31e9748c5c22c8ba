"""What several commands share. An article's example takes all that it needs from here."""

from worked_examples.kit.explain.lesson_board import LessonBoard
from worked_examples.kit.lesson import Options, teach
from worked_examples.kit.notation import short, sum_of

__all__ = ["LessonBoard", "Options", "short", "sum_of", "teach"]
