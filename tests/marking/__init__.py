"""Marks all that a walkthrough shows against the same run on paper, as a teacher would.

A table, a sum, or a sentence with a number in it fails if nothing here knows how to mark it.
"""

from marking.marker import Marker

__all__ = ["Marker"]
