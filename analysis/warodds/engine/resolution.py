"""All that the engine needs to know of one cell of a sweep."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from operator import contains, index
from typing import Any, Protocol

from warodds.engine.faults import located
from warodds.engine.procedures import Procedure
from warodds.errors import RuleError

Joint = Counter[tuple[int, ...]]
"""The weight of each combination of codes, in the order in which the outcomes are declared."""


class Coded(Protocol):
    """An outcome, whose values the engine knows as whole numbers."""

    name: str

    def codes(self, prepared: Any) -> Sequence[int]: ...


def leaves(value: Any) -> list[Any]:
    """The plain values of nested tuples, in order."""
    if not isinstance(value, tuple):
        return [value]
    found: list[Any] = []
    for member in value:
        found += leaves(member) if isinstance(member, tuple) else (member,)
    return found


@lru_cache(maxsize=4096)
def _flattened(result: Any) -> tuple[int, ...]:
    return tuple(int(index(leaf)) for leaf in leaves(result))


@dataclass(frozen=True, eq=False)
class Resolution:
    procedure: Procedure
    outcomes: tuple[Coded, ...]
    prepared: Any

    def __getstate__(self) -> dict[str, Any]:
        """A pickled result keeps its numbers and inputs, but not the means to roll again."""
        return vars(self) | {"domains": self.domains, "procedure": None, "prepared": None}

    @cached_property
    def domains(self) -> tuple[Sequence[int], ...]:
        """The codes that each outcome may take here."""
        return tuple(outcome.codes(self.prepared) for outcome in self.outcomes)

    def joint_of(self, results: Sequence[Any], weights: Sequence[int]) -> Joint:
        """The cells of a sweep share most of their results, so those are flattened once, and checked by column."""
        try:
            rows = list(map(_flattened, results))
            columns = zip(self.domains, zip(*rows, strict=True), strict=True)
            is_declared = all(code in domain for domain, column in columns for code in set(column))
        except (TypeError, ValueError):
            is_declared = False
        joint: Joint = Counter()
        for codes, weight in zip(rows if is_declared else map(self.codes_of, results), weights, strict=True):
            joint[codes] = joint.get(codes, 0) + weight
        return joint

    def codes_of(self, result: Any) -> tuple[int, ...]:
        """A rule's result as one code for each outcome, checked against what was declared."""
        codes = leaves(result)
        if len(codes) == len(self.outcomes) and all(map(contains, self.domains, codes)):
            return tuple(map(int, codes))
        if len(codes) != len(self.outcomes):
            names = ", ".join(outcome.name for outcome in self.outcomes)
            raise RuleError(f"{located(self.procedure.main_rule)} gave {result!r}, but the outcomes are {names}.")
        code, outcome, domain = next(
            each for each in zip(codes, self.outcomes, self.domains, strict=True) if each[0] not in each[2]
        )
        raise RuleError(
            f"{located(self.procedure.main_rule)} gave {outcome.name} = {code!r}, "
            f"which is not among its declared values, {domain[0]} to {domain[-1]}."
        )
