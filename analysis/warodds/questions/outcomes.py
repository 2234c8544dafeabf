"""Declaring a question's outcomes. Inside the engine every value is a whole number, its code."""

from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum
from typing import Any

from warodds.errors import InputError, RuleError, listed, quoted, unknown_name
from warodds.language import phrase
from warodds.questions.inputs import NO, YES, label_of, whole_number

MOST_VALUES = 1_000_000
MOST_LISTED = 1000


class Outcome:
    numeric = True
    ordered = True
    sparse = False

    def __init__(self, name: str, meaning: str) -> None:
        self.name, self.meaning = name, meaning

    def __getstate__(self) -> dict[str, Any]:
        """Results can be pickled: they have their bounds already, so the functions that give them stay behind."""
        return {name: None if callable(value) else value for name, value in vars(self).items()}

    @property
    def description(self) -> str:
        return f"{self.meaning}: a whole number"

    def codes(self, prepared: Any) -> Sequence[int]:
        """The codes that a rule may return in this situation, in rising order."""
        raise NotImplementedError

    def code_of(self, value: object) -> int:
        raise NotImplementedError

    def value_of(self, code: int) -> int | str:
        return code


class Event(Outcome):
    """Something that happens (1) or does not (0)."""

    @property
    def description(self) -> str:
        return f"{self.meaning}: 0 or 1"

    def codes(self, prepared: Any) -> Sequence[int]:
        return range(2)

    def code_of(self, value: object) -> int:
        word = str(value).strip().lower()
        if word not in YES | NO:
            raise InputError(f"{self.name}: {quoted(value)} is not one of its values. Give 0 or 1.")
        return int(word in YES)


class Count(Outcome):
    """A whole number from `least` to `most`, or one of `among(prepared)`. A bound may be a function of `prepared`."""

    def __init__(
        self,
        name: str,
        meaning: str,
        most: int | Callable[[Any], int] = 0,
        least: int | Callable[[Any], int] = 0,
        *,
        among: Callable[[Any], Sequence[int]] | None = None,
    ) -> None:
        super().__init__(name, meaning)
        self._least, self._most, self._among = least, most, among

    def codes(self, prepared: Any) -> Sequence[int]:
        if self._among:
            return tuple(sorted(set(map(int, self._among(prepared)))))
        least, most = (int(bound(prepared) if callable(bound) else bound) for bound in (self._least, self._most))
        if not 0 <= most - least < MOST_VALUES:
            raise RuleError(
                f"the outcome {self.name} runs from {least} to {most}. Give it 1 to {MOST_VALUES:,} values."
            )
        return range(least, most + 1)

    def code_of(self, value: object) -> int:
        number = whole_number(value)
        if number is None or str(value).endswith("+"):
            raise InputError(f"{self.name}: {quoted(value)} is not one of its values. Give a whole number.")
        return number


class Score(Count):
    """Where its bounds are far apart, a result lists only 0 and the values that came up."""

    def __init__(self, name: str, meaning: str, most: int, least: int) -> None:
        super().__init__(name, meaning, most, least)
        self.sparse = most - least > MOST_LISTED


class Category(Outcome):
    """One member of an IntEnum, or of `among(prepared)`. If `ordered`, later ones are more, and `at_least` applies."""

    numeric = False

    def __init__(
        self,
        name: str,
        meaning: str,
        members: type[IntEnum],
        *,
        ordered: bool = False,
        among: Callable[[Any], Iterable[int]] | None = None,
    ) -> None:
        super().__init__(name, meaning)
        self.ordered, self._among = ordered, among
        self.members = {label_of(member): member for member in members}
        self._labels = {int(member): label for label, member in self.members.items()}
        self._codes = {label: code for code, label in self._labels.items()}

    @property
    def description(self) -> str:
        return f"{self.meaning}: {listed(self._codes)}"

    def codes(self, prepared: Any) -> Sequence[int]:
        narrowed = self._among(prepared) if self._among and prepared is not None else self._labels
        return tuple(sorted(map(int, narrowed)))

    def code_of(self, value: object) -> int:
        word = str(value).strip().lower().replace("_", "-")
        if word not in self._codes:
            raise InputError(unknown_name(f"{self.name}: the value", value, self._codes))
        return self._codes[word]

    def value_of(self, code: int) -> int | str:
        return self._labels[code]


STEPS = Count("steps", phrase("steps taken"))
"""Every question of `Steps` has its mean. It is no outcome, since an open-ended one has no largest value."""
