"""`--check`: claims, conventions and slips."""
