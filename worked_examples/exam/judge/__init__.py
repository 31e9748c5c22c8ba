"""Judging a student's own code."""
