"""Compiling a designer's code, so that it means what it means in Python.

Every value keeps the type that Python would give it, and each operation is written out only for the types and the
values for which it is known to agree with Python. All else is a guard, which hands the trial over to plain Python.
"""
