"""One cell that is fought in several scenarios. They take the trials in turn, so each is fought equally often."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from warodds.engine.procedures import whose_turn
from warodds.questions.inputs import Inputs, Plain
from warodds.questions.situation import Situation, Tactics

JOINED_BY = "+"


class PooledInputs(Inputs):
    """`by_scenario` has the inputs of each. It states those that they share, and its scenario as `open+streets`."""

    def __init__(self, given: Mapping[str, Any], by_scenario: Mapping[str, Inputs]) -> None:
        first, *others = map(vars, by_scenario.values())
        self.given, self.by_scenario = given, by_scenario
        declared = next(iter(by_scenario.values())).declared
        shared = (name for name in declared if all(_is_same(each[name], first[name]) for each in others))
        vars(self).update(dict.fromkeys(declared) | {name: first[name] for name in shared}, declared=declared)

    def plain_values(self) -> dict[str, Plain]:
        first, *others = (each.plain_values() for each in self.by_scenario.values())
        kept = (name for name in first if name == "scenario" or all(each.get(name) == first[name] for each in others))
        return {name: first[name] for name in kept} | {"scenario": JOINED_BY.join(self.by_scenario)}

    def in_trial(self, seed: int, trial: int) -> Inputs:
        return inputs_in(self)[whose_turn(seed, trial, len(self.by_scenario))]

    def for_given_rolls(self) -> Inputs:
        """Dice that are typed belong to no trial, and so to none of the scenarios."""
        raise NotImplementedError


@dataclass(frozen=True, eq=False)
class PooledSituation(Situation):
    """Only those `by_scenario` can be played."""

    @classmethod
    def of(cls, values: PooledInputs, parts: Sequence[Situation]) -> "PooledSituation":
        first = parts[0]
        return cls(
            first.procedure,
            first.outcomes,
            tuple(each.prepared for each in parts),
            first.game,
            first.question,
            values,
            _merged([each.tactics for each in parts]),
            first.house_rules,
            first.judge,
            by_scenario=dict(zip(values.by_scenario, parts, strict=True)),
        )

    @cached_property
    def domains(self) -> tuple[Sequence[int], ...]:
        """One scenario may last longer than another."""
        by_outcome = zip(*(each.domains for each in self.by_scenario.values()), strict=True)
        return tuple(max(domains, key=len) for domains in by_outcome)


def inputs_in(values: Inputs) -> list[Inputs]:
    """Those of each scenario that is fought."""
    return list(values.by_scenario.values()) if isinstance(values, PooledInputs) else [values]


def _is_same(one: object, other: object) -> bool:
    return one is other or one == other  # a DataFrame is not even equal to itself


def _merged(tactics: Sequence[Tactics]) -> Tactics:
    """A unit that plays differently from one scenario to another has each of its choices, as in `hold/advance`."""
    return {
        side: {unit: "/".join(dict.fromkeys(each[side][unit] for each in tactics)) for unit in units}
        for side, units in tactics[0].items()
    }
