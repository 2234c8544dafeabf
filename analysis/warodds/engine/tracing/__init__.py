"""Running a rule once, with dice whose faces are not yet known, to get a straight-line program."""
