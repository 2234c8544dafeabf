"""Nations at War (White Star Rising). The rules are in this package, and the questions about them in `questions`."""
