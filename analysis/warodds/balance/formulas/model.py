"""The one shape that every form takes: `constant * factors * sqrt(sum of threats) + additions`.

The root is Lanchester's square law: twice the models are four times as strong, so four times the threat costs double.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

import numpy as np
import pandas as pd

from warodds.balance.fighting.draws import Real
from warodds.balance.formulas.traits import Trait

EPSILON = 1e-9


class Shape(Enum):
    HELD = "held"
    STEPS = "steps"
    POWER = "power"
    STEPS_OVER = "steps over"


class Term(NamedTuple):
    """What one trait does in one part of a formula. It does nothing for a unit that lacks the trait.

    As a factor, `number` is a multiplier for having it, a multiplier for each step, or an exponent. As an addition,
    it is the points for having it, or for each step.
    """

    trait: Trait
    shape: Shape
    number: float = 0

    def measure(self, table: pd.DataFrame) -> Real:
        values, trait = table[self.trait.name].to_numpy(), self.trait
        steps = (values - trait.typical) / trait.stride
        with np.errstate(divide="ignore", invalid="ignore"):
            measures: dict[Shape, Real | float] = {
                Shape.HELD: 1.0 if trait.threshold is None else np.where(values > trait.threshold, 1.0, 0.0),
                Shape.STEPS: steps,
                Shape.POWER: np.log(values / (trait.typical or 1)),
                Shape.STEPS_OVER: np.maximum(steps, 0),
            }
        return np.where(np.isnan(values), 0, measures[self.shape])

    def factor(self, table: pd.DataFrame) -> Real:
        base, exponent = (np.e, self.number) if self.shape == Shape.POWER else (self.number, 1)
        return np.asarray(base ** (exponent * self.measure(table)))


class Part(NamedTuple):
    """A product. It is 0 for a unit that lacks the trait it `needs`, or is at that one's threshold."""

    name: str
    constant: float
    factors: tuple[Term, ...] = ()
    needs: Trait | None = None

    def applies(self, table: pd.DataFrame) -> Real:
        return Term(self.needs, Shape.HELD).measure(table) if self.needs else np.ones(len(table))

    def value(self, table: pd.DataFrame) -> Real:
        return np.asarray(self.constant * np.prod([self.applies(table), *(f.factor(table) for f in self.factors)], 0))


@dataclass(frozen=True)
class Model:
    """`form` says in words which of the parts it may use. Points are rounded to `step`."""

    form: str
    main: Part
    threats: tuple[Part, ...] = ()
    additions: tuple[Term, ...] = ()
    step: float = 1
    is_sum: bool = False

    @property
    def parts(self) -> tuple[Part, ...]:
        return self.main, *self.threats

    @property
    def length(self) -> int:
        """Its terms, and the number that each part but the first threat starts with."""
        starts = 1 + len(self.threats[1:])
        return starts + sum(len(part.factors) for part in self.parts) + len(self.additions)

    @property
    def reads_odds(self) -> bool:
        return any(each.is_from_odds for each in self.traits)

    @property
    def is_from_damage(self) -> bool:
        """Whether its threats are a unit's mean damage."""
        return any(part.needs and part.needs.is_from_odds for part in self.threats)

    @property
    def traits(self) -> Iterator[Trait]:
        yield from (term.trait for part in self.parts for term in part.factors)
        yield from (part.needs for part in self.threats if part.needs)
        yield from (term.trait for term in self.additions)

    def points(self, table: pd.DataFrame) -> Real:
        """Rounded as a spreadsheet rounds, and never to nothing. They are NaN where a power has no value."""
        with np.errstate(over="ignore", invalid="ignore"):
            threat = np.sqrt(sum(part.value(table) for part in self.threats)) if self.threats else 1
            exact = self.main.value(table) * threat + sum(term.number * term.measure(table) for term in self.additions)
            steps = np.maximum(np.floor(exact / self.step + 0.5 + EPSILON), 1)
        return np.where(np.isfinite(exact), np.round(steps * self.step, 9), np.nan)
