"""Asking one question of many things at once, and sets of things as the bits of a number.

A rule that is only arithmetic, comparisons, `abs`, `&` and `|` takes lanes as it takes numbers. Here they are NumPy
arrays, and in a kernel they are the processor's vectors. Both round alike, so a fight can be replayed.

A list of floats gives eight lanes, and a list of `Single` or `Byte` sixteen. What follows `bits` is for those sixteen.
"""

from typing import Any, TypeAlias

LANES, WIDE = 8, 16

Lanes: TypeAlias = Any
"""Numbers or answers, one in each lane. A plain number stands for the same in all."""


def lanes(values: Any, first: int) -> Lanes:
    """From a record's list, whose length must be a multiple of their number."""
    row = values._row
    return row[first : first + LANES].copy() if row.itemsize == 8 else row[first : first + WIDE].astype("f4")


def bits(answers: Lanes) -> int:
    """The set of the lanes that hold True."""
    return sum(1 << lane for lane, answer in enumerate(answers.tolist()) if answer)


def among(members: int) -> Lanes:
    """True in the lanes of a set. Members past the last lane are left out."""
    import numpy as np

    return (members >> np.arange(WIDE)) & 1 == 1


def lane(values: Any, place: int) -> float:
    """One of a list of `Single`. Numba would keep it single in arithmetic, and Python would not."""
    return float(values._row[place])


def put_lanes(values: Any, first: int, numbers: Lanes) -> None:
    values._row[first : first + WIDE] = numbers


def everywhere(number: Lanes) -> Lanes:
    import numpy as np

    return np.full(WIDE, number, np.float32)


def as_in_first(numbers: Lanes) -> Lanes:
    return everywhere(numbers[0])


def where(answers: Lanes, if_so: Lanes, if_not: Lanes) -> Lanes:
    import numpy as np

    return np.where(answers, everywhere(if_so), everywhere(if_not))


def lesser(one: Lanes, other: Lanes) -> Lanes:
    return where(everywhere(one) < other, one, other)


def greater(one: Lanes, other: Lanes) -> Lanes:
    return where(everywhere(one) > other, one, other)


def root(numbers: Lanes) -> Lanes:
    import numpy as np

    return np.sqrt(numbers)


def ceiling(numbers: Lanes) -> Lanes:
    import numpy as np

    return np.ceil(numbers)


def least_of(numbers: Lanes) -> float:
    return float(numbers.min())


def greatest_of(numbers: Lanes) -> float:
    return float(numbers.max())


def sum_of(numbers: Lanes) -> float:
    """By halves, as a kernel adds them."""
    while (half := len(numbers) // 2) > 0:
        numbers = numbers[:half] + numbers[half:]
    return float(numbers[0])


def first_of(members: int) -> int:
    return (members & -members).bit_length() - 1


def last_of(members: int) -> int:
    """-1 for an empty set."""
    return members.bit_length() - 1


def rest_of(members: int) -> int:
    return members & (members - 1)


def size_of(members: int) -> int:
    return members.bit_count()
