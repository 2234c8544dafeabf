"""Invented units that a designer of this roster might write next."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import cycle, islice
from typing import Any, NamedTuple, TypeVar

import numpy as np

from warodds.balance.formulas.traits import Scope, Trait
from warodds.balance.traits import traits_of
from warodds.questions.amounts import Amount
from warodds.questions.inputs import Choice, YesNo
from warodds.rosters.keywords import Keywords
from warodds.rosters.listing import Listing
from warodds.rosters.lists.armoury import armoury_of
from warodds.rosters.units import Unit
from warodds.rosters.weapons import MOST_CARRIED, weapons_of

STEPPED, BORROWED = 0.3, 0.2
"""The chances that a number moves by a step or two, and that it takes another unit's value."""
REARMED, MARK_BORROWED, RULE_LOST, RULE_GAINED = 0.4, 0.3, 0.3, 0.35
STEPS = (-2, -1, -1, -1, 1, 1, 1, 2)
STEPS_IN_A_RANGE = 6
TRIES = 5

Item = TypeVar("Item")


class Neighbour(NamedTuple):
    """It takes the place of its `parent` in the field."""

    unit: Unit
    parent: Unit


def invent(
    originals: Sequence[Unit], count: int, generator: np.random.Generator, likeness: Callable[[Unit], object]
) -> list[Neighbour]:
    """The originals take turns as parents. No two units have one `likeness`, so a tiny game may give too few."""
    inventor, seen = _Inventor(originals, generator), set(map(likeness, originals))
    parents = [originals[place] for place in generator.permutation(len(originals))]

    def novel() -> Iterator[Neighbour]:
        for parent in islice(cycle(parents), TRIES * count):
            if likeness(unit := inventor.neighbour_of(parent)) not in seen:
                seen.add(likeness(unit))
                yield Neighbour(unit, parent)

    return list(islice(novel(), count))


class _Inventor:
    """A number stays within a step of those in the roster. A change that the game forbids is passed over."""

    def __init__(self, originals: Sequence[Unit], generator: np.random.Generator) -> None:
        self._originals, self._generator = originals, generator
        self._armoury = armoury_of(type(originals[0]))({})
        traits = Scope.of(originals, originals).traits
        self._numbers = [traits[name] for name in originals[0].played_stats() if name in traits]
        lacking = Scope(traits, {}).table(originals)[[each.name for each in self._numbers]].isna().T
        self._alone = dict.fromkeys(lacking.index[~lacking.duplicated(keep=False)], 0)
        self._rules = list({rule.name: rule for unit in originals for rule in unit.listing.special}.values())

    def neighbour_of(self, parent: Unit) -> Unit:
        unit = parent.with_listing(replace(parent.listing, option=None))
        for change in (self._rearmed, self._with_other_marks, self._with_other_rules):
            unit = self._checked(parent, change(unit)) or unit
        for place in self._generator.permutation(len(self._numbers)):
            unit = self._checked(parent, self._renumbered(unit, self._numbers[place])) or unit
        return unit

    def _checked(self, parent: Unit, unit: Unit | None) -> Unit | None:
        """It takes its parent's place in an army, so it must not be a leader or an attachment where that is none."""
        if unit is None or any(unit.clashes()) or unit.why_it_cannot_fight() or self._armoury.too_much(unit):
            return None
        fits = unit.is_leader <= parent.is_leader and unit.usual_most == parent.usual_most
        return unit if fits and parent.might_become(unit) else None

    def _rearmed(self, unit: Unit) -> Unit | None:
        """With the weapons of a unit of its size: those it lists, and the numbers that some lack, such as a range."""
        if not self._chance(REARMED):
            return None
        donor = self._one_of([each for each in self._originals if each.squad_size == unit.squad_size])
        columns = [each.name for each in self._numbers if each.may_lack and each.name in unit.column_order]
        armed = _with_columns(unit, {name: donor.given.get(name) for name in columns})
        return armed.with_listing(replace(unit.listing, weapons=donor.listing.weapons))

    def _with_other_marks(self, unit: Unit) -> Unit:
        values: dict[str, Any] = {}
        for key, declared in unit.declared.items():
            if isinstance(declared, Keywords):
                own = getattr(unit, key)
                values[declared.name] = own._make(
                    self._perhaps_borrowed(value, [getattr(other, key)[place] for other in self._originals])
                    for place, value in enumerate(own)
                )
            elif isinstance(declared, YesNo | Choice | Amount):
                others = [getattr(other, key) for other in self._originals]
                values[declared.name] = self._perhaps_borrowed(getattr(unit, key), others)
        return _with_columns(unit, values)

    def _perhaps_borrowed(self, own: Item, others: Sequence[Item]) -> Item:
        """Each value in use is as likely, so that a rare one is seen often enough to be measured."""
        return self._one_of(list(dict.fromkeys(others))) if self._chance(MARK_BORROWED) else own

    def _with_other_rules(self, unit: Unit) -> Unit:
        """A rule for friends is never gained, since its worth depends on how few models may have it."""
        listing: Listing = unit.listing
        for rule in unit.listing.rules:
            listing = listing.without(rule) if self._chance(RULE_LOST) else listing
        families = {rule.name.partition("(")[0] for rule in listing.rules}
        offered = [each for each in self._rules if each.name.partition("(")[0] not in families]
        if (offered := [each for each in offered if not each.helps_friends]) and self._chance(RULE_GAINED):
            listing = replace(listing, special=(*listing.special, self._one_of(offered)))
        return unit.with_listing(listing)

    def _renumbered(self, unit: Unit, trait: Trait) -> Unit | None:
        """A number that the unit lacks may grow from 0, unless it comes only with others, as a gun's numbers do."""
        value, lot = (self._alone | traits_of(unit)).get(trait.name), self._generator.random()
        if value is None or lot > STEPPED + BORROWED:
            return None
        step = max(trait.stride, round(max(trait.high - trait.low, trait.typical) / STEPS_IN_A_RANGE))
        if lot < STEPPED:
            value += step * self._one_of(STEPS)
        else:
            value = traits_of(self._one_of(self._originals)).get(trait.name, value)
        is_near = trait.low - step <= value <= trait.high + step and (value > 0 or not trait.may_lack or trait.low <= 0)
        changed = unit.with_played_stats({trait.name: value}) if is_near and not trait.is_mark else None
        return changed and _with_weapons_for_its_size(changed, unit.squad_size)

    def _chance(self, chance: float) -> bool:
        return bool(self._generator.random() < chance)

    def _one_of(self, items: Sequence[Item]) -> Item:
        return items[int(self._generator.integers(len(items)))]


def _with_weapons_for_its_size(unit: Unit, old_size: int) -> Unit:
    """A squad that grows or shrinks keeps its share of each weapon."""
    if unit.squad_size == old_size:
        return unit
    counts = ((each, round(each.carried * unit.squad_size / old_size)) for each in weapons_of(unit))
    weapons = tuple(each.counted(min(max(count, 1), MOST_CARRIED)) for each, count in counts)
    return unit.with_listing(replace(unit.listing, weapons=weapons))


def _with_columns(unit: Unit, values: Mapping[str, object]) -> Unit:
    return type(unit)({name: value for name, value in {**unit.given, **values}.items() if value is not None})
