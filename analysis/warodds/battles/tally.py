"""Counting what happened in many fights between two teams, from their signals."""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from warodds.battles.happenings import Happening
from warodds.battles.teams import MOST_UNITS
from warodds.battles.victory import NOBODY, B
from warodds.engine.compiled.kernels import Kernel
from warodds.engine.compiled.primitives import REPLACEMENTS
from warodds.engine.signals import END_OF_TRIAL
from warodds.rosters.lists.weapons_table import MOST_WEAPONS

Real = NDArray[np.float64]
Whole = NDArray[np.int64]

UNITS = 2 * MOST_UNITS
ACTIVATIONS, IDLE, ROUNDS, ON_OBJECTIVE, SURVIVED, LOST = range(6)
"""What is counted for each unit. An activation is idle if the unit does not move, attack or hold an objective."""
ATTACKS, DAMAGE, USED = range(3)
"""For each weapon. It is `USED` once in a fight at most."""
STOOD, FELL = range(2)
X, Y, IS_WAITING, LAST_ROUND, WEAPONS_USED = range(5)
"""What is kept of each unit during a fight."""


class Cells(NamedTuple):
    """The squares in which places are counted, from the one whose corner is at (x, y)."""

    x: float = 0.0
    y: float = 0.0
    size: float = 1.0
    across: int = 1
    up: int = 1


@dataclass
class Tally:
    """Totals by unit: `damage` is by attacker and target, and `places` is by side, `STOOD` or `FELL`, and cell.

    `rules` counts each (unit, code, other unit). For each fight, `first` is the side that went first, and `lengths`
    is its rounds. `course` has a row for each round of each fight: by side, the strength left and the score.
    """

    units: Real
    damage: Real
    weapons: Real
    places: Real
    rules: Counter[tuple[int, int, int]]
    first: Whole
    lengths: Whole
    course: Real


def joined(parts: list[Tally]) -> Tally:
    rules = Counter[tuple[int, int, int]]()
    for each in parts:
        rules.update(each.rules)
    totals = (
        np.sum([getattr(each, name) for each in parts], axis=0) for name in ("units", "damage", "weapons", "places")
    )
    rows = (np.concatenate([getattr(each, name) for each in parts]) for name in ("first", "lengths", "course"))
    return Tally(*totals, rules, *rows)  # type: ignore[call-arg]


def tally_of(signals: Real, fights: int, cells: Cells) -> Tally:
    units, damage, weapons = np.zeros((UNITS, 6)), np.zeros((UNITS, UNITS)), np.zeros((UNITS, MOST_WEAPONS + 2, 3))
    places, first, lengths = (
        np.zeros((2, 2, cells.across, cells.up)),
        np.full(fights, NOBODY),
        np.zeros(fights, np.int64),
    )
    course, applied = np.empty((len(signals) // 2, 2, 2)), np.empty(len(signals), np.int64)
    arguments = signals, cells, np.zeros((UNITS, 5)), units, damage, weapons, places, first, lengths, course, applied
    count = (_count if numba.config.DISABLE_JIT else _kernel().entry_point(arguments))(*arguments)
    keys, times = np.unique(applied[:count], return_counts=True)
    parts = zip((keys % UNITS).tolist(), (keys // UNITS**2).tolist(), (keys // UNITS % UNITS).tolist(), strict=True)
    rules = Counter(dict(zip(parts, times.tolist(), strict=True)))
    return Tally(units, damage, weapons, places, rules, first, lengths, course[: lengths.sum()].copy())


@cache
def _kernel() -> Kernel:
    return Kernel(_count, REPLACEMENTS)


def _count(
    signals: Real,
    cells: Cells,
    now: Real,
    units: Real,
    damage: Real,
    weapons: Real,
    places: Real,
    first: Whole,
    lengths: Whole,
    course: Real,
    applied: Whole,
) -> int:
    """It gives how many of `applied` it filled. A rule counts once for an attack or an activation."""
    fight, rounds, count, occasion, width, depth = 0, 0, 0, 0, 0.0, 0.0
    attacker, partner, weapon = 0, 0, 0
    for row in range(len(signals)):
        kind, who, one, two = int(signals[row, 0]), int(signals[row, 1]), signals[row, 2], signals[row, 3]
        if kind == Happening.STANDS.value or kind == Happening.FALLS.value:
            now[who, X], now[who, Y] = (width - one, depth - two) if width else (one, two)
            if kind == Happening.FALLS.value:
                _add_place(places, cells, now, who, FELL)
            else:
                now[who, IS_WAITING] = 0
        elif kind == Happening.REMAINS.value:
            units[who, ROUNDS], units[who, ON_OBJECTIVE] = units[who, ROUNDS] + 1, units[who, ON_OBJECTIVE] + one
            now[who, LAST_ROUND], now[who, IS_WAITING] = rounds + 1, now[who, IS_WAITING] * (1 - one)
            _add_place(places, cells, now, who, STOOD)
        elif kind == Happening.ACTS.value:
            units[who, ACTIVATIONS] += 1
            units[who, IDLE] += now[who, IS_WAITING]
            now[who, IS_WAITING], occasion = 1, count
        elif kind == Happening.ATTACKS.value:
            partner, attacker, weapon, occasion = attacker if two else who, who, int(one), count
            used = int(now[who, WEAPONS_USED])
            weapons[who, weapon, ATTACKS] += 1
            weapons[who, weapon, USED] += 1 - (used >> weapon & 1)
            now[who, IS_WAITING], now[who, WEAPONS_USED] = 0, used | 1 << weapon
        elif kind == Happening.HURT.value:
            for each in (attacker, partner):
                damage[each, who] += one / 2
                weapons[each, weapon, DAMAGE] += one / 2 if each // MOST_UNITS != who // MOST_UNITS else 0.0
        elif kind == Happening.RULES_APPLY.value:
            applied[count], earlier = (int(one) * UNITS + int(two)) * UNITS + who, occasion
            while applied[earlier] != applied[count]:
                earlier += 1
            count += earlier == count
        elif kind == Happening.STANDING.value:
            course[rounds, who, 0], course[rounds, who, 1] = one, two
            rounds, lengths[fight] = rounds + (who == B), lengths[fight] + (who == B)
        elif kind == Happening.LOST.value:
            units[who, LOST] += 1
        elif kind == Happening.GOES_FIRST.value and first[fight] == NOBODY:
            first[fight] = who
        elif kind == Happening.TURNED.value:
            width, depth = one, two
        elif kind == END_OF_TRIAL:
            for each in range(UNITS):
                units[each, SURVIVED] += lengths[fight] > 0 and now[each, LAST_ROUND] == rounds
                units[each, IDLE] += now[each, IS_WAITING]
                now[each, IS_WAITING], now[each, WEAPONS_USED] = 0, 0
            fight, occasion, width, depth = fight + 1, count, 0.0, 0.0
    return count


def _add_place(places: Real, cells: Cells, now: Real, who: int, what: int) -> None:
    across, up = int((now[who, X] - cells.x) / cells.size), int((now[who, Y] - cells.y) / cells.size)
    places[who // MOST_UNITS, what, min(max(across, 0), cells.across - 1), min(max(up, 0), cells.up - 1)] += 1
