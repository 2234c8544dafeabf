"""Special rules in a designer's game: what it offers to their table, and what they do to its rules."""
