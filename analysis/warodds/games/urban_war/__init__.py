"""Urban War, 2nd edition. The rules are in this package, and the questions about them in `questions`."""
