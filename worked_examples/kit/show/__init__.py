"""Blocks as text, HTML and SVG. Nothing here knows of AdaBoost."""
