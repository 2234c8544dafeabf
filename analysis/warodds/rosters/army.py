"""What a legal army is."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, NamedTuple, cast

from warodds.errors import RuleError, listed, quoted, unknown_name
from warodds.language import counted, localised, say
from warodds.questions.inputs import Bounded, YesNo
from warodds.rosters.keywords import Keywords
from warodds.rosters.units import Unit

WIDEST_USUAL_RANGE = 16
ROUNDING = 1 + 1e-9
"""Points with fractions may add up to a hair over their true total."""


@dataclass(frozen=True)
class Per:
    """A count that grows with the army: one for each whole so many `points`, and `plus` more."""

    points: float
    plus: int = 0

    def __post_init__(self) -> None:
        if not _is_positive(self.points) or not _is_whole(self.plus):
            raise RuleError(f"{self!r} needs points above 0, and a whole number of 0 or more for plus.")


Count = int | Per
Bounds = tuple[Count, Count | None]


class Quota(NamedTuple):
    """How many of an army's units have a `column` set. With no column, that is all of them."""

    column: str | None
    least: int
    most: int | None

    def counts(self, unit: Unit) -> bool:
        if self.column is None:
            return True
        attribute, keyword = _countable(cast(type, type(unit)))[self.column]
        value = getattr(unit, attribute)
        return bool(getattr(value, keyword) if keyword else value)

    def is_met_by(self, team: Mapping[Unit, int]) -> bool:
        held = sum(count for unit, count in team.items() if self.counts(unit))
        return self.least <= held and (self.most is None or held <= self.most)

    def described(self) -> str:
        number = how_many(self.least, self.most)
        if self.column is None:
            return say("{number} units", number=number)
        return say("{number} with {column}", number=number, column=self.column)


@dataclass(frozen=True, kw_only=True)
class Army:
    """A game's rules for a legal list, which is also of one faction. Every part is optional.

    points: the most that it may cost.
    units: the least and the most units.
    requires: for a yes-or-no column, a number or a keyword, the least and the most units that have it set.
    copies: the most of any one unit, with its options.
    unit_share: the most that one unit may cost, as a share of `points`.

    A most of None is no limit. Any count may be a `Per`, as in `requires={"hero": (0, Per(375))}`.
    """

    points: float | None = None
    units: Bounds | None = None
    requires: Mapping[str, Bounds] = field(default_factory=dict, hash=False)
    copies: Count | None = None
    unit_share: float | None = None

    def __post_init__(self) -> None:
        if fault := next(self._faults_of_form(), None) or self._contradiction():
            raise RuleError(f"Army: {fault}")

    def check_for(self, unit: type[Unit], most_units: int) -> None:
        """That the game's units have the columns that it names, and its battle has room for the least army."""
        if (least := max(quota.least for quota in self.quotas)) > most_units:
            raise RuleError(
                f"Army: it needs at least {least} units, but a side of the battle has {most_units} at most."
            )
        known = _countable(cast(type, unit))
        for name in self.requires:
            if name not in known and any(each.name == name for each in unit.declared.values()):
                others = f"Give {listed(known)}." if known else "Add such a column."
                raise RuleError(
                    f"Army: requires cannot count {name}. It takes a YesNo, a number or a keyword. {others}"
                )
            if name not in known:
                raise RuleError(unknown_name("Army: in requires, the column", name, known))

    def at(self, points: float | None) -> "Army":
        """The same rules for another size of game, if one is given."""
        return replace(self, points=points) if points else self

    @property
    def quotas(self) -> list[Quota]:
        """That of all its units comes first."""
        least, most = self.units or (1, None)
        named = (Quota(name, self._count(low) or 0, self._count(high)) for name, (low, high) in self.requires.items())
        return [Quota(None, self._count(least) or 1, self._count(most)), *named]

    @property
    def most_copies(self) -> int | None:
        return self._count(self.copies)

    @property
    def usual_units(self) -> tuple[float, float]:
        """The middle half of the numbers of units that it allows."""
        _, least, most = self.quotas[0]
        spread = min((most or math.inf) - least, max(WIDEST_USUAL_RANGE, least))
        return least + spread / 4, least + spread * 3 / 4

    @property
    def typical_points(self) -> float | None:
        """Of a unit, if its points are to buy a middling number of them."""
        return self.points and 2 * self.points / sum(self.usual_units)

    def likeness(self, unit: Unit) -> tuple[object, ...]:
        """Equal for two units that it treats as one. Twins that are each limited allow twice as many."""
        is_limited = self.copies is not None or unit.listing.limits.most is not None
        return *(quota.counts(unit) for quota in self.quotas), is_limited and unit.base_unit.name

    def required_cells(self, unit: type[Unit]) -> dict[str, str | int]:
        """What to type in a unit's row so that it counts for all that an army must have."""
        cells: dict[str, str | int] = {}
        for name in (quota.column for quota in self.quotas if quota.column and quota.least):
            key, keyword = _countable(cast(type, unit))[name]
            column = unit.declared[key]
            if keyword:
                has_number = not isinstance(getattr(column.default, keyword), bool)
                cells[column.name] = f"{cells.get(column.name, '')} {keyword}{' 1' * has_number}".strip()
            else:
                cells[name] = max(column.lowest, 1) if isinstance(column, Bounded) else "yes"
        return cells

    def described(self) -> list[str]:
        """Each rule, in words that follow "an army has"."""
        return [rule for rule, _ in self._judged({})]

    def broken_by(self, team: Mapping[Unit, int]) -> list[str]:
        """The rules that it breaks, at the roster's own points. A unit with no points costs nothing."""
        return [rule for rule, is_kept in self._judged(team) if not is_kept]

    def plain(self) -> dict[str, Any]:
        """Its arguments, with every count worked out."""
        units, *required = self.quotas
        return {
            "points": self.points,
            "units": list(units[1:]),
            "requires": {column: [least, most] for column, least, most in required},
            "copies": self.most_copies,
            "unit_share": self.unit_share,
        }

    def _judged(self, team: Mapping[Unit, int]) -> Iterator[tuple[str, bool]]:
        factions = {faction_key(unit) for unit in team if unit.faction or not unit.is_support}
        yield say("one faction"), len(factions) <= 1
        if self.points:
            cost = sum((unit.points or 0) * count for unit, count in team.items())
            yield say("at most {points} points", points=points_text(self.points)), cost <= self.points * ROUNDING
        for quota in self.quotas:
            if quota.most is not None or quota.least > (quota.column is None):
                yield quota.described(), quota.is_met_by(team)
        if most := self.most_copies:
            copies = Counter(unit.base_unit for unit, count in team.items() for _ in range(count))
            yield say("at most {count} of any one unit", count=most), max(copies.values(), default=0) <= most
        if self.points and self.unit_share:
            dearest = self.points * self.unit_share
            rule = say("no unit over {points} points", points=points_text(dearest))
            yield rule, all((unit.points or 0) <= dearest * ROUNDING for unit in team)

    def _count(self, count: Count | None) -> int | None:
        return count.plus + int((self.points or 0) * ROUNDING / count.points) if isinstance(count, Per) else count

    def _faults_of_form(self) -> Iterator[str]:
        if self.points is not None and not _is_positive(self.points):
            yield f"points is {quoted(self.points)}. Give a number above 0."
        if not isinstance(self.requires, Mapping):
            yield f'requires is {quoted(self.requires)}. Give columns with their counts, as in {{"hero": (1, 3)}}.'
        pairs = {f"requires[{name!r}]": each for name, each in self.requires.items()}
        pairs |= {} if self.units is None else {"units": self.units}
        for name, pair in pairs.items():
            is_pair = isinstance(pair, tuple | list) and len(pair) == 2
            if not (is_pair and _is_count(pair[0]) and (pair[1] is None or _is_count(pair[1]))):
                yield f"{name} is {quoted(pair)}. Give the least and the most, as in (1, 3) or (1, None)."
        if self.copies is not None and not _is_count(self.copies):
            yield f"copies is {quoted(self.copies)}. Give a whole number, or one such as Per(750, plus=1)."
        if self.unit_share is not None and not (_is_positive(self.unit_share) and self.unit_share <= 1):
            yield f"unit_share is {quoted(self.unit_share)}. Give a share above 0 and up to 1, as in 0.35."
        counts = (self.copies, *(count for pair in pairs.values() for count in pair))
        if not self.points and (self.unit_share or any(isinstance(count, Per) for count in counts)):
            yield "unit_share and Per go by its points, so give points too."

    def _contradiction(self) -> str | None:
        size = f"at {points_text(self.points)} points, " if self.points else ""
        units = self.quotas[0]
        for column, least, most in self.quotas:
            what = f"with {column}" if column else "units"
            if most is not None and least > most:
                return f"{size}it needs at least {least} {what}, but allows at most {most}."
            if units.most is not None and least > units.most:
                return f"{size}it needs at least {least} {what}, but allows at most {units.most} units."
        return f"{size}it allows no copy of any unit." if self.most_copies == 0 else None


def how_many(least: int, most: int | None) -> str:
    if least == most:
        return say("exactly {count}", count=least)
    if most is None:
        return say("at least {count}", count=least)
    return say("{least} to {most}", least=least, most=most) if least else say("at most {count}", count=most)


def faction_key(unit: Unit) -> str:
    return (unit.faction or "").casefold()


def points_text(points: float) -> str:
    return counted(int(points)) if points % 1 == 0 else localised(f"{points:,.6g}")


@cache
def _countable(unit: type[Unit]) -> dict[str, tuple[str, str | None]]:
    """For each name that `requires` may use, a unit's attribute and any keyword in it. A column beats a keyword."""
    columns = {key: each for key, each in unit.declared.items() if each.held_as}
    keywords = {
        keyword: (key, keyword)
        for key, each in columns.items()
        if isinstance(each, Keywords)
        for keyword in cast(Any, each.held_as)._fields
    }
    return keywords | {each.name: (key, None) for key, each in columns.items() if isinstance(each, YesNo | Bounded)}


def _is_positive(number: object) -> bool:
    return isinstance(number, int | float) and not isinstance(number, bool) and 0 < number < math.inf


def _is_whole(number: object) -> bool:
    return isinstance(number, int) and not isinstance(number, bool) and number >= 0


def _is_count(count: object) -> bool:
    return isinstance(count, Per) or _is_whole(count)
