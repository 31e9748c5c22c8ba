"""Exam practice: slips, claims, quiz questions, the classics, and judging a student's code."""
