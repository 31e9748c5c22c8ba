"""A step's values as blocks."""
