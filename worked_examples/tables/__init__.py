"""Reading a student's file."""
