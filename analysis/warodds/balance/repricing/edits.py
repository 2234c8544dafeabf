"""Which unit of one save is which of the next, and what was typed in between."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from typing import NamedTuple

from warodds.balance.repricing.drafts import Draft
from warodds.language import say
from warodds.rosters.listing import Equipment
from warodds.rosters.lists.options import changes_made_by
from warodds.rosters.units import Unit


class Match(NamedTuple):
    """A unit or option as it was and as it is. `is_altered` if it is new or gone, or the fights can tell."""

    old: Unit | None
    new: Unit | None
    edit: str | None
    is_altered: bool

    @property
    def unit(self) -> Unit:
        unit = self.new or self.old
        assert unit
        return unit


def matches(old: Draft, new: Draft) -> list[Match]:
    """Units and then options, each in the new order, with those that are gone last."""
    units = _paired(old.roster.units, new.roster.units, lambda unit: None)
    successors = {earlier: later for earlier, later in units if earlier and later}
    options = _paired(
        old.roster.options, new.roster.options, lambda unit: successors.get(unit.base_unit, unit.base_unit)
    )
    return [
        Match(was, now, _edit(was, now), not (was and now) or old.profiles[was] != new.profiles[now])
        for was, now in (*units, *options)
    ]


def _paired(
    old: Sequence[Unit], new: Sequence[Unit], owner: Callable[[Unit], Unit | None]
) -> list[tuple[Unit | None, Unit | None]]:
    """By name. Of those that are left, two with the same stats are one that was renamed."""
    earlier: dict[Unit, Unit] = {}
    for likeness in (_name_and_faction, _folded_name, _stats):
        taken, free = set(earlier.values()), dict[Hashable, list[Unit]]()
        for unit in (each for each in old if each not in taken):
            free.setdefault((owner(unit), likeness(unit)), []).append(unit)
        for unit in (each for each in new if each not in earlier):
            if alike := free.get((owner(unit), likeness(unit))):
                earlier[unit] = alike.pop(0)
    kept = set(earlier.values())
    return [*((earlier.get(unit), unit) for unit in new), *((unit, None) for unit in old if unit not in kept)]


def _name(unit: Unit) -> str:
    return unit.listing.option.name if unit.listing.option else unit.bare_name


def _name_and_faction(unit: Unit) -> Hashable:
    return _folded_name(unit), unit.faction


def _folded_name(unit: Unit) -> str:
    return _name(unit).casefold()


def _stats(unit: Unit) -> Hashable:
    return frozenset(cell for cell in _cells(unit).items() if cell[0] not in ("points", "faction"))


def _cells(unit: Unit) -> Mapping[str, object]:
    """An option has only its own, so that an edit of its unit is told once."""
    if option := unit.listing.option:
        return {"points": option.points, "max": option.most, "effect": " ".join(changes_made_by(unit)) or None}
    return {column: value for column, value in unit.columns().items() if column != "name" and value is not None}


def _edit(old: Unit | None, new: Unit | None) -> str | None:
    if old is None or new is None:
        return say("added") if new else say("removed")
    return ", ".join(_differences(old, new)) or None


def _differences(old: Unit, new: Unit) -> Iterator[str]:
    if _name(old) != _name(new):
        yield say("renamed from {name}", name=_name(old))
    before, after = _cells(old), _cells(new)
    for column in {**before, **after}:
        if before.get(column) != after.get(column):
            yield say(
                "{column} {old} to {new}", column=column, old=_text(before.get(column)), new=_text(after.get(column))
            )
    was = {each.name: each.definition for each in _equipment(old)}
    yield from (
        say("{name} redefined", name=each.name)
        for each in _equipment(new)
        if was.get(each.name, each.definition) != each.definition
    )


def _equipment(unit: Unit) -> list[Equipment]:
    own, base = ([*each.listing.weapons, *each.listing.special] for each in (unit, unit.base_unit))
    return [each for each in own if not (each.is_extra or (unit.listing.option and each in base))]


def _text(value: object) -> str:
    if isinstance(value, bool):
        return say("yes") if value else say("no")
    return say("blank") if value is None else f"{value:.10g}" if isinstance(value, float) else str(value)
