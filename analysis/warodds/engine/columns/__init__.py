"""Simulating a traced rule: one kernel runs any program, an operation at a time, over a column of trials."""
