"""`quiz`: its topics, and the marking of replies."""
