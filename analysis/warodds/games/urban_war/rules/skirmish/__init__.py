"""What can be done on the table, and what follows from it."""
