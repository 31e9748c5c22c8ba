"""`solve`, and its table reader."""
