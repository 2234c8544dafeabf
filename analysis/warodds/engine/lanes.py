"""Asking one question of eight things at once, and sets of things as the bits of a number.

A rule that is only arithmetic, comparisons, `abs` and `&` takes lanes as it takes numbers. Here they are NumPy arrays,
and in a kernel they are the processor's vectors.
"""

from typing import Any

LANES = 8


def lanes(values: Any, first: int) -> Any:
    """Eight of a record's list of floats, whose length must be a multiple of eight."""
    return values._row[first : first + LANES]


def bits(answers: Any) -> int:
    """The set of the lanes that hold True."""
    return sum(1 << lane for lane, answer in enumerate(answers.tolist()) if answer)


def first_of(members: int) -> int:
    return (members & -members).bit_length() - 1


def rest_of(members: int) -> int:
    return members & (members - 1)


def size_of(members: int) -> int:
    return members.bit_count()
