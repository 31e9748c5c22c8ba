"""A problem, its run through the core's loop, and how its numbers are typed and written."""
