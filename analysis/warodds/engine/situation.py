"""A question with every input settled: one cell of a sweep."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from operator import contains, index
from typing import Any

from warodds.engine.faults import located
from warodds.engine.inputs import Inputs, Plain
from warodds.engine.outcomes import Joint, Outcome
from warodds.engine.procedures import Procedure
from warodds.errors import RuleError

Tactics = dict[str, dict[str, str]]
"""Each choice that was made for a player: for each side, what each of its units does."""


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
class Situation:
    game: str
    question: str
    procedure: Procedure
    outcomes: tuple[Outcome, ...]
    values: Inputs
    prepared: Any
    tactics: Tactics = field(default_factory=dict)

    def __getstate__(self) -> dict[str, Any]:
        """A pickled result keeps its numbers and inputs, but not the means to roll again."""
        return vars(self) | {"domains": self.domains, "procedure": None, "prepared": None}

    @cached_property
    def domains(self) -> tuple[Sequence[int], ...]:
        """The codes that each outcome may take here."""
        return tuple(outcome.codes(self.prepared) for outcome in self.outcomes)

    @property
    def inputs(self) -> dict[str, Plain]:
        return self._plain_values(rulings=False)

    @property
    def rulings(self) -> dict[str, Plain]:
        return self._plain_values(rulings=True)

    @cached_property
    def _all_plain_values(self) -> dict[str, Plain]:
        return self.values.plain_values()

    def _plain_values(self, *, rulings: bool) -> dict[str, Plain]:
        declared = self.values.declared
        return {name: value for name, value in self._all_plain_values.items() if declared[name].is_ruling == rulings}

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
