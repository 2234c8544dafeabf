"""Numbers that remember how they were added up, so that `explain` can show the modifiers behind a roll.

Compiled code sees plain integers in their place.
"""

from typing import Any, NamedTuple
from zlib import crc32

_labels = {0: ""}


class Term(NamedTuple):
    amount: int
    name: str


class Worked(int):
    """An integer whose `terms` add up to it, through any number of additions and subtractions."""

    terms: tuple[Term, ...]

    def __add__(self, other: int) -> int:
        return _sum_of(self.terms + terms_of(other)) if isinstance(other, int) else NotImplemented

    def __radd__(self, other: int) -> int:
        return _sum_of(terms_of(other) + self.terms) if isinstance(other, int) else NotImplemented

    def __sub__(self, other: int) -> int:
        return _sum_of(self.terms + _negated(other)) if isinstance(other, int) else NotImplemented

    def __rsub__(self, other: int) -> int:
        return _sum_of(terms_of(other) + _negated(self)) if isinstance(other, int) else NotImplemented


def terms_of(number: int) -> tuple[Term, ...]:
    return number.terms if isinstance(number, Worked) else (Term(int(number), ""),)


def _negated(number: int) -> tuple[Term, ...]:
    return tuple(Term(-term.amount, term.name) for term in terms_of(number))


def _sum_of(terms: tuple[Term, ...]) -> Worked:
    number = Worked(sum(term.amount for term in terms))
    number.terms = tuple(term for term in terms if term.amount)
    return number


def named(name: str, amount: int) -> int:
    """`amount`, listed under `name` in the working."""
    return _sum_of((Term(int(amount), name),))


def total(modifiers: Any) -> int:
    """The sum of a NamedTuple of modifiers, each listed under its field's name."""
    terms = ((term, field) for field, each in zip(modifiers._fields, modifiers, strict=True) for term in terms_of(each))
    return _sum_of(tuple(Term(term.amount, term.name or field.replace("_", " ")) for term, field in terms))


def label_number(text: str) -> int:
    """A number that stands for a user's text in a fight's record, which holds none. It is the same in any process."""
    number = crc32(text.encode(errors="replace"))
    _labels[number] = text
    return number


def label_text(number: int) -> str:
    return _labels.get(number, "")


def credited(label: int, amount: int) -> int:
    """`amount`, listed under the text that `label` stands for."""
    return named(label_text(label), amount)


def clamp(number: int, lowest: int, highest: int) -> int:
    """`number` held within limits. What the limit took or gave is listed too, so the working still adds up."""
    if number < lowest:
        return _moved_to(lowest, number, f"never below {lowest}")
    if number > highest:
        return _moved_to(highest, number, f"never above {highest}")
    return number


def _moved_to(limit: int, number: int, reason: str) -> int:
    """The working holds only whole numbers."""
    return number + named(reason, limit - number) if isinstance(number, int) and isinstance(limit, int) else limit
