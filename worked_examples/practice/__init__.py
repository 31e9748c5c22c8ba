"""`practice`, and its judge of a student's own code."""
