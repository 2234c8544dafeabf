"""The field: each distinct unit, and whom it meets."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from typing import cast

import numpy as np
from numpy.typing import NDArray

from warodds.balance.fighting.draws import Real, Whole, picked
from warodds.balance.fighting.pairings import Entrants
from warodds.balance.fighting.quotas import Quotas
from warodds.battles.setup import BattleSetup
from warodds.rosters.army import Army, faction_key
from warodds.rosters.units import Unit


class Doctrines(Enum):
    """What a field's doctrines are: those that it must play, those that suit its profiles, or the winners of a race."""

    GIVEN = auto()
    GUESSED = auto()
    CHOSEN = auto()


@dataclass(frozen=True, eq=False)
class Field:
    """A kind is a row of `entrants`. One that `meets` nobody has dropped out. `scenarios` are those in play.

    The kinds in `support` cannot form an army alone, or could not show their worth in one, as guns that cannot move.
    `quotas` are those of the game's `Army`, where armies keep to one.
    `size` gives the points of an army on the scale of some log prices, for the kinds in play, if they are set.
    Set or not, armies are `size_factor` times as large. With a `focus`, every one of the `pairs` has a kind from it.
    """

    entrants: Entrants
    meets: NDArray[np.bool_]
    scenarios: Whole
    support: tuple[int, ...] = ()
    quotas: Quotas | None = None
    size: Callable[[Real, Whole], float] | None = None
    focus: tuple[int, ...] = ()
    size_factor: float = 1
    doctrines_are: Doctrines = Doctrines.GIVEN

    def __len__(self) -> int:
        return len(self.entrants.units)

    @cached_property
    def opponents(self) -> Whole:
        """How many each kind has."""
        return np.asarray(self.meets.sum(axis=1), np.int64)

    @cached_property
    def playing(self) -> Whole:
        return np.flatnonzero(self.opponents)

    @cached_property
    def pairs(self) -> Whole:
        pairs = np.argwhere(np.triu(self.meets))
        return pairs[np.isin(pairs, self.focus).any(axis=1)] if self.focus else pairs

    @cached_property
    def fighters(self) -> "Field":
        """The field of armies of one kind."""
        if not self.support:
            return self
        return replace(replace(self, quotas=None).without(np.array(self.support, np.int64)), support=())

    def budget(self, log_prices: Real) -> float | None:
        """What an army may spend at these prices, where the game or the user says."""
        return self.size_factor * self.size(log_prices, self.playing) if self.size and len(self.playing) else None

    @cached_property
    def fixed_counts(self) -> list[tuple[int, Whole]]:
        return list(self.quotas.fixed(self.playing)) if self.quotas else []

    def hidden_directions(self, log_prices: Real) -> Real:
        """Changes of log prices that no legal army can show, one to a row.

        Where every army has one leader, adding 10 points to each leader and cheapening the rest alters no army.
        """
        directions = np.zeros((len(self.fixed_counts), len(self)))
        for direction, (quota, stock) in zip(directions, self.fixed_counts, strict=True):
            gains = cast(Quotas, self.quotas).counted[quota, stock] / np.exp(log_prices[stock])
            direction[stock] = gains / gains.mean() - 1
        return directions

    def opponent_of(self, kind: Whole, lot: Real) -> Whole:
        return np.asarray(self._opponents_first[kind, picked(lot, self.opponents[kind])], np.int64)

    def following(self, doctrines: Whole) -> "Field":
        return replace(self, entrants=Entrants(self.entrants.units, doctrines))

    def with_mirror_matches(self) -> "Field":
        return replace(self, meets=self.meets | np.diag(self.opponents > 0))

    def without(self, kinds: Whole) -> "Field":
        """Support drops out with the last kind that it could join, and any kind with its last legal army."""
        meets = self.meets.copy()
        meets[kinds], meets[:, kinds] = False, False
        left = replace(self, meets=meets & np.delete(meets, self.support, axis=0).any())
        stranded = left.playing[~self.quotas.fieldable(left.playing)[left.playing]] if self.quotas else left.playing[:0]
        return left.without(stranded) if len(stranded) else left

    @cached_property
    def _opponents_first(self) -> Whole:
        return np.argsort(~self.meets, axis=1, kind="stable")


def gather_field(
    setup: BattleSetup, units: Sequence[Unit], *, enemies_only: bool, mixed: bool = False, army: Army | None = None
) -> tuple[Field, dict[Unit, int]]:
    """The field, in which duplicates count once, and each unit's kind. In mixed armies, company and limits matter.

    Kinds are in order of name, so that neither sorting a roster nor editing a stat changes who meets whom with which
    dice.
    """

    def likeness(unit: Unit) -> tuple[object, ...]:
        in_company = mixed and (unit.listing.limits, army and army.likeness(unit))
        return setup.identity(unit), (enemies_only or mixed) and faction_key(unit), in_company

    firsts = {likeness(unit): unit for unit in reversed(units)}
    kinds = sorted(firsts.values(), key=lambda unit: unit.name)
    numbers = {likeness(unit): number for number, unit in enumerate(kinds)}
    sides = np.array([faction_key(unit) if enemies_only else unit.name for unit in kinds], object)
    natural = np.array([[setup.options(unit)[0]] * len(setup.scenarios) for unit in kinds], np.int64)
    natural = natural.reshape(len(kinds), len(setup.scenarios))
    stays_put = [mixed and setup.rules.stays_put(unit) for unit in kinds]
    support = tuple(
        number for number, unit in enumerate(kinds) if unit.is_support or (stays_put[number] and not all(stays_put))
    )
    quotas = Quotas(army, kinds, int(setup.most_units.min()), blocks=setup.rules.layout.blocks) if army else None
    scenarios = np.arange(len(setup.scenarios))
    field = Field(Entrants(tuple(kinds), natural), sides[:, None] != sides, scenarios, support, quotas)
    return field.without(np.empty(0, np.int64)), {unit: numbers[likeness(unit)] for unit in units}
