"""What an edit did to the prices of units and options."""

from collections.abc import Iterator, Sequence
from typing import Any, cast

import numpy as np

from warodds.balance.changes.players import smallest_change
from warodds.balance.fighting.draws import Real
from warodds.balance.fighting.uncertainty import reach, resampled, standard_error
from warodds.balance.prices.pricing import Pricing
from warodds.balance.tuning.upgrades import Upgrades
from warodds.battles.setup import BattleSetup
from warodds.rosters.listing import Option
from warodds.rosters.roster import Roster
from warodds.rosters.units import Unit

Row = dict[str, Any]
Pair = tuple[Unit, Unit]


def inherited_doctrines(old: Pricing, roster: Roster[Any], setup: BattleSetup) -> dict[bytes, list[int]]:
    """By profile. Where no fight can differ, the new choice is the old one, and prices repeat to the digit."""
    profiles = {setup.identity(unit) for unit in roster if not unit.why_it_cannot_fight()}
    if setup.fingerprint == old.setup.fingerprint and profiles == set(map(setup.identity, old.kind_of)):
        return {}
    return dict(zip(map(setup.identity, old.priced), old.entrants.doctrines.tolist(), strict=True))


def successor(unit: Unit, roster: Roster[Any]) -> Unit | None:
    """It goes by name, which gains or loses its faction as a namesake comes or goes."""
    found: Unit | None = roster.find(f"{unit.bare_name} ({unit.faction})") or roster.find(unit.name)
    return found


def priced_in_both(old: Pricing, new: Pricing) -> list[Pair]:
    pairs = ((unit, successor(unit, new.roster)) for unit in old.priced)
    return [(unit, later) for unit, later in pairs if later and not new.reasons[later]]


def price_changes(old: Pricing, new: Pricing) -> list[Row]:
    """New prices are put on the old scale, by the median of the units whose stats are unchanged."""
    pairs = priced_in_both(old, new)
    before, after = ([pricing.kind_of[pair[side]] for pair in pairs] for side, pricing in enumerate((old, new)))
    untouched = [old.setup.identity(unit) == new.setup.identity(later) for unit, later in pairs]
    new_points, changes = new.prices.fair, {}
    if pairs:
        blocks = new.solution.blocks[:, after] - old.solution.blocks[:, before]
        samples = np.vstack([blocks.mean(axis=0), resampled(blocks)])
        shifts = np.median(samples[:, untouched if any(untouched) else slice(None)], axis=1, keepdims=True)
        gains, errors = (samples - shifts)[0], (samples - shifts)[1:].std(axis=0)
        new_points = new_points * old.prices.fair[before[0]] * np.exp(gains[0]) / new_points[after[0]]
        # In a long roster, an edit bends the function that all prices lean on, and no fight need bear that out.
        leaning = standard_error(new.solution.blocks[:, after].T) * np.array(untouched) * new.is_long
        changes = {
            unit: _change(gain, error, len(pairs), max(smallest_change(old, new), least))
            for (unit, _), gain, error, least in zip(pairs, gains, errors, leaning, strict=True)
        }
    everyone: list[tuple[Any, Any]] = _side_by_side(old.roster.units, new.roster.units, new.roster)
    return [
        {"name": (later or unit).name, "faction": (later or unit).faction}
        | {"edit": _edit(unit, later), "reason": new.reasons.get(later)}
        | {"changed": bool(unit and later and bool(old.reasons[unit]) != bool(new.reasons[later]))}
        | {"old_fair_points": _fair(old, unit, old.prices.fair), "new_fair_points": _fair(new, later, new_points)}
        | changes.get(unit, {})
        for unit, later in everyone
    ]


def _side_by_side(
    old: Sequence[Unit], new: Sequence[Unit], roster: Roster[Any]
) -> list[tuple[Unit | None, Unit | None]]:
    """Each of the old with its successor in the new `roster`, and then those that were added."""
    pairs = [(unit, successor(unit, roster)) for unit in old]
    followed = {later for _, later in pairs}
    return [*pairs, *((None, unit) for unit in new if unit not in followed)]


def _change(gain: float, error: float, comparisons: int, smallest: float) -> Row:
    change, low, high = np.expm1([gain, gain - reach() * error, gain + reach() * error]).tolist()
    changed = abs(gain) > reach(comparisons) * error and abs(change) >= smallest
    return {"change": change, "low": low, "high": high, "changed": bool(changed)}


def _fair(pricing: Pricing, unit: Unit | None, points: Real) -> float | None:
    return None if unit is None or pricing.reasons[unit] else float(points[pricing.kind_of[unit]])


def _edit(unit: Unit | None, later: Unit | None) -> str | None:
    if unit is None or later is None:
        return "added" if later else "removed"
    before, after = (
        each.columns() | ({"points": each.listing.option.points} if each.listing.option else {})
        for each in (unit, later)
    )
    pairs = {name: (before.get(name), after.get(name)) for name in before | after}
    edits = [f"{name} {_text(old)} to {_text(new)}" for name, (old, new) in pairs.items() if old != new]
    old, new = (
        {each.name: each.definition for each in (*own.listing.weapons, *own.listing.special) if not each.is_extra}
        for own in (unit, later)
    )
    return ", ".join([*edits, *(f"{name} redefined" for name in old if new.get(name, old[name]) != old[name])]) or None


def option_changes(old: Pricing, new: Pricing, units: Sequence[Row]) -> Iterator[Row]:
    """In points. `units` has the rows of `price_changes`, whose scale they take."""
    before, after, bases = Upgrades(old), Upgrades(new), {row["name"].casefold(): row for row in units}
    pairs = _side_by_side(old.roster.options, new.roster.options, new.roster)
    for unit, later in pairs:
        option, plain = cast(Option, (either := cast(Unit, later or unit)).listing.option), either.base_unit
        base = bases[((not later and successor(plain, new.roster)) or plain).name.casefold()]
        was = _option_points(before.gains.get(unit), base["old_fair_points"]) if unit else None
        now = _option_points(after.gains.get(later), base["new_fair_points"]) if later else None
        row = {"unit": plain.name, "option": option.name, "edit": _edit(unit, later), "changed": False}
        row |= {
            f"{age}_fair_points": None if each is None else each.mean() for age, each in (("old", was), ("new", now))
        }
        if was is not None and now is not None:
            change, error = (now - was).mean(), standard_error(now - was)
            is_clear = abs(change) > max(reach(len(pairs)) * error, smallest_change(old, new) * base["old_fair_points"])
            row |= {"change": change, "low": change - reach() * error, "high": change + reach() * error}
            row |= {"changed": bool(is_clear)}
        yield row


def _option_points(gains: Real | None, base: float) -> Real | None:
    """By block, and with the right mean."""
    return None if gains is None else base * (np.exp(gains.mean()) * (1 + gains - gains.mean()) - 1)


def _text(value: object) -> str:
    return "blank" if value is None else ("yes" if value else "no") if isinstance(value, bool) else str(value)
