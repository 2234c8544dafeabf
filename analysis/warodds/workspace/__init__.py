"""A designer's files as the command line and the workbench find them: running rules, and noticing saves."""
