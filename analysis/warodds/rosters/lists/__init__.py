"""What an army list has besides stat lines: weapons, special rules, options and limits.

Nothing in those is an error. What cannot be read gets a note, and is listed as not played on each unit that has it.
"""
