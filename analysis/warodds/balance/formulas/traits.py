"""What a formula can read of a unit, and how far the evidence for each of those things goes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import median_low
from typing import NamedTuple

import pandas as pd

from warodds.balance.formulas.yardstick import FIGURES, Yardstick
from warodds.balance.traits import as_read, traits_of
from warodds.questions.amounts import Amount
from warodds.questions.inputs import Bounded, Choice, YesNo
from warodds.rosters.keywords import Keywords
from warodds.rosters.units import Stat, Unit


class Trait(NamedTuple):
    """A number, or else a mark that a unit has or lacks, such as a special rule.

    A unit may lack a number too, by leaving it blank or 0, as it does a range. Or a blank may give it a `default`.
    A formula counts a number from `typical`, in steps of `stride`. `better` is as for a stat.
    One that `is_from_odds` is a figure of a `Yardstick`, and counts from 0.
    """

    name: str
    low: float
    high: float
    typical: float
    stride: int
    is_mark: bool
    may_lack: bool
    default: float | None = None
    better: int = 0
    is_for_friends: bool = False
    is_from_odds: bool = False

    @property
    def varies(self) -> bool:
        return self.may_lack or self.high > self.low

    @property
    def threshold(self) -> float | None:
        """A default that is also the least value, as a reach of 1 is, may stand for having no such thing."""
        return self.low if self.default == self.low < self.high else None


def changes_from(old: Unit, new: Unit) -> Iterator[str]:
    before, after = traits_of(old), traits_of(new)
    for name, value in after.items():
        if before.get(name) != value:
            yield name if value is True else f"{name} {value:g}"
    yield from (f"no {name}" for name in before if name not in after)


def never_seen(kind: type[Unit], scope: "Scope") -> Iterator[str]:
    """The game's columns and keywords that no fought unit has."""
    known = {*scope.traits, *([scope.yardstick.attack.health] if scope.yardstick else [])}
    for declared in kind.declared.values():
        if isinstance(declared, Keywords):
            names = list(declared.default._fields if declared.default else ())
        elif isinstance(declared, Choice):
            names = [f"{declared.name} {word}" for word, each in declared.members.items() if each != declared.default]
        else:
            names = [declared.name] * (isinstance(declared, Bounded | Amount | YesNo) and declared.held_as is not None)
        yield from (name for name in names if name not in known)


def _default(unit: Unit, name: str) -> float | None:
    """What a blank cell gives, if that is not the lack of the trait."""
    declared = unit.column(name) if name in unit.column_order else None
    if isinstance(declared, Amount):
        return declared.default and declared.default.mean
    return as_read(unit, name, declared.default) if isinstance(declared, Bounded) and not declared.required else None


def _trait(unit: Unit, name: str, values: Sequence[float], typical: float, *, may_lack: bool) -> Trait:
    if name in FIGURES:
        return Trait(name, min(values), max(values), 0, 1, False, may_lack, better=1, is_from_odds=True)
    stat = next((each for each in unit.stats if each.column == name), Stat(name, better=0))
    span = min(values), max(values), typical, stat.stride
    return Trait(name, *span, values[0] is True, may_lack, _default(unit, name), stat.better)


def _read(units: Sequence[Unit], yardstick: Yardstick | None) -> list[dict[str, float]]:
    return yardstick.read(units) if yardstick else list(map(traits_of, units))


@dataclass(frozen=True)
class Scope:
    """The traits of the units that were fought. `rules` has what each special rule did there.

    With a `yardstick`, a unit's figures take the place of its weapons' stats.
    """

    traits: Mapping[str, Trait]
    rules: Mapping[str, object]
    yardstick: Yardstick | None = None

    @classmethod
    def of(cls, units: Sequence[Unit], originals: Sequence[Unit], yardstick: Yardstick | None = None) -> "Scope":
        """A typical value is the median among the `originals`."""
        everyone, own = _read(units, yardstick), _read(originals, yardstick)
        rules = {rule.name: rule for unit in units for rule in unit.listing.rules}
        traits = {}
        for name in dict.fromkeys([*FIGURES, *units[0].played_stats(), *(name for each in everyone for name in each)]):
            if values := [each[name] for each in everyone if name in each]:
                typical = median_low([each[name] for each in own if name in each] or values)
                traits[name] = _trait(units[0], name, values, typical, may_lack=len(values) < len(units))
        for name, rule in rules.items():
            traits[name] = traits[name]._replace(better=int(rule.is_boon), is_for_friends=rule.helps_friends)
        return cls(traits, {name: rule.figures for name, rule in rules.items()}, yardstick)

    def table(self, units: Sequence[Unit]) -> pd.DataFrame:
        """A column for each trait, which is NaN where a unit lacks it."""
        return pd.DataFrame(_read(units, self.yardstick), columns=list(self.traits), dtype=float)

    def outside(self, unit: Unit) -> Iterator[str]:
        """Each of its numbers that is beyond the evidence."""
        (values,) = _read([unit], self.yardstick)
        for name, trait in self.traits.items():
            if name in values and not trait.low <= values[name] <= trait.high:
                span = f"outside {trait.low:g} to" if trait.high > trait.low else "not"
                yield f"{name} {values[name]:g} is {span} {trait.high:g}"
            elif not (name in values or trait.may_lack):
                yield f"it has no {name}, which every fought unit had"

    def unknown(self, unit: Unit) -> list[str]:
        """What it has that was never fought, or that was then another rule of the same name."""
        changed = [each.name for each in unit.listing.rules if self.rules.get(each.name, each.figures) != each.figures]
        (values,) = _read([unit], self.yardstick)
        return [*(name for name in values if name not in self.traits), *changed, *unit.listing.unplayed]
