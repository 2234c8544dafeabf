"""Faction against faction: the average of their units' matchups."""

from collections.abc import Hashable, Sequence
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from warodds.balance.fighting.draws import Real
from warodds.balance.matchups.scores import Matchups, is_uneven
from warodds.questions.intervals import chance_interval
from warodds.rosters.army import faction_key
from warodds.rosters.units import Unit

Row = dict[str, Any]


class Faction(NamedTuple):
    """`rows` are the places of its units in a table of matchups."""

    name: str | None
    rows: list[int]


def factions_of(units: Sequence[Unit], kinds: Sequence[Hashable], points: Real) -> dict[str, Faction]:
    """By key, in order. Of its identical units, a faction fields the cheapest."""
    members: dict[str, dict[Hashable, int]] = {key: {} for key in sorted(set(map(faction_key, units)))}
    for row in np.argsort(points, kind="stable").tolist():
        members[faction_key(units[row])].setdefault(kinds[row], row)
    rows = {key: sorted(own.values()) for key, own in members.items()}
    return {key: Faction(units[own[0]].faction, own) for key, own in rows.items()}


def faction_rows(matchups: Matchups, points: Real) -> dict[tuple[str, str], Row]:
    """By the keys of each pair."""
    factions = factions_of(matchups.units, matchups.kinds.tolist(), points)
    pairs, rows = list(combinations(factions, 2)), {}
    for a, b in pairs:
        scores = matchups.score[np.ix_(factions[a].rows, factions[b].rows)]
        names = {"a": factions[a].name, "b": factions[b].name}
        rows[a, b] = names | contest_columns(scores.mean(), scores.size * matchups.fights, len(pairs))
    return rows


def contest_columns(score: float, fights: int, comparisons: int, prefix: str = "") -> Row:
    low, high = chance_interval(score * fights, fights)
    columns = {"score": score, "low": low, "high": high, "clear": bool(is_uneven(score, fights, comparisons))}
    return {prefix + name: value for name, value in columns.items()}
