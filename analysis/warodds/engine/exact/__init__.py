"""Exact answers: every branch of a rule, in whole-number weights."""
