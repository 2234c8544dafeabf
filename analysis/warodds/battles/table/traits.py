"""What a table needs to know of each unit. A designer gives a column, a keyword, a number or a function."""

from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real
from operator import attrgetter
from types import FunctionType
from typing import Any, TypeAlias

from warodds.engine.faults import running_a_rule
from warodds.engine.procedures import check_parameters
from warodds.errors import ForbiddenError, RuleError, quoted, unknown_name
from warodds.questions.inputs import Number, OptionalNumber, YesNo
from warodds.rosters.keywords import Keywords
from warodds.rosters.units import Columns
from warodds.rosters.weapons import Weapon

Given: TypeAlias = str | float | Callable[[Any], float]


@dataclass(frozen=True, eq=False)
class Trait:
    """`read` takes a row's numbers, as a rule gets them. It must give `least` to `most`, and may have to be whole."""

    argument: str
    read: Callable[[Any], Any]
    least: float
    most: float
    is_whole: bool

    @classmethod
    def of(
        cls,
        kind: type[Columns],
        argument: str,
        given: Given | None,
        most: float,
        least: float = 0,
        *,
        is_whole: bool = False,
    ) -> "Trait":
        """With None, it is 0 for all."""
        if isinstance(given, str):
            paths = _paths(kind)
            if given not in paths:
                raise RuleError(unknown_name(f"{argument}: in {kind.__name__}, the column or keyword", given, paths))
            return cls(argument, attrgetter(paths[given]), least, most, is_whole)
        if isinstance(given, FunctionType):
            check_parameters(given, "weapon" if issubclass(kind, Weapon) else "unit")
        trait = cls(argument, given if callable(given) else lambda numbers: given or 0, least, most, is_whole)
        if not (callable(given) or trait._allows(0 if given is None else given)):
            raise RuleError(f"{argument}: {quoted(given)} is not allowed. {trait._remedy}")
        return trait

    @classmethod
    def yes_or_no(cls, kind: type[Columns], argument: str, given: Given | None) -> "Trait":
        return cls.of(kind, argument, given, 1, is_whole=True)

    def __call__(self, row: Columns, numbers: Any) -> float:
        with running_a_rule():
            value = self.read(numbers)
        if not self._allows(value):
            raise ForbiddenError(f"{self.argument}: {quoted(value)}, for {row}, is not allowed. {self._remedy}")
        return float(value)

    def _allows(self, value: object) -> bool:
        """True is no distance, though Python would take it for an inch."""
        if (value is True and not self.is_whole) or not isinstance(value, Real):
            return False
        return self.least <= float(value) <= self.most and not (self.is_whole and float(value) % 1)

    @property
    def _remedy(self) -> str:
        span = f"{'a whole' if self.is_whole else 'a'} number from {self.least:g} to {self.most:g}"
        what = "True or False" if self.is_whole and self.most == 1 else span
        return f"Give {what}, or a column, a keyword or a function that gives that."


def _paths(kind: type[Columns]) -> dict[str, str]:
    """Where each column and keyword is in a row's numbers. A column wins over a keyword of its name."""
    keywords = {
        word: f"{key}.{word}"
        for key, each in kind.declared.items()
        if isinstance(each, Keywords)
        for word in getattr(each.held_as, "_fields", ())
    }
    return keywords | {
        each.name: key for key, each in kind.declared.items() if isinstance(each, Number | OptionalNumber | YesNo)
    }
