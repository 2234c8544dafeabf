"""What the matchups show besides prices: lopsided pairs, counter cycles and dominated units.

These are judgements, so none is passed on a unit that was not wholly played.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from heapq import nlargest
from itertools import groupby
from math import inf
from typing import Any

import numpy as np

from warodds.balance.matchups.scores import Matchups, is_uneven
from warodds.balance.prices.pricing import Pricing
from warodds.battles.doctrines import Flags
from warodds.rosters.army import faction_key
from warodds.rosters.units import Unit

LOPSIDED = 0.7
CLEAR_WIN = 0.55
MOST_CYCLES = 20
NO_WORSE = 0.05
"""To count as no worse, a unit must be shown to score at most this much less against each opponent."""


def lopsided(pricing: Pricing, fair: Matchups) -> list[dict[str, Any]]:
    is_lopsided = (fair.score >= LOPSIDED) & (fair.low > 0.5) & _both_played(pricing, fair)
    rows = [fair.row(a, b) for a, b in np.argwhere(is_lopsided)]
    return sorted(rows, key=lambda row: -row["score"])


def cycles(pricing: Pricing, fair: Matchups) -> list[dict[str, Any]]:
    """The strongest triples in which a beats b, b beats c and c beats a. Duplicates appear once."""
    is_first = np.isin(np.arange(len(fair.kinds)), np.unique(fair.kinds, return_index=True)[1])
    pairs = int(is_first.sum() * (is_first.sum() - 1) // 2)  # among many, chance alone would close some cycles
    beats = (fair.score >= CLEAR_WIN) & is_uneven(fair.score, fair.fights, pairs) & is_first & is_first[:, None]
    beats &= _both_played(pricing, fair)

    def closing(a: int, b: int) -> list[int]:
        return list(map(int, np.flatnonzero(beats[b] & beats[:, a])))

    def links(triple: tuple[int, int, int]) -> list[float]:
        return [fair.score[winner, loser] for winner, loser in zip(triple, (*triple[1:], triple[0]), strict=True)]

    triples = ((a, b, c) for a, b in np.argwhere(np.triu(beats)) for c in closing(a, b) if c > a)
    return [
        dict(zip("abc", (fair.units[index].name for index in triple), strict=True))
        | dict(zip(("a_against_b", "b_against_c", "c_against_a"), links(triple), strict=True))
        for triple in nlargest(MOST_CYCLES, triples, key=lambda triple: min(links(triple)))
    ]


def dominated(pricing: Pricing, listed: Matchups) -> list[dict[str, Any]]:
    """Among the units that have points of their own. In a long roster, profiles are compared within a faction."""
    evidence = dict.fromkeys(_outfought(pricing, listed), "fights")
    for _, group in groupby(sorted(pricing.kind_of, key=(key := partial(_group_of, pricing))), key):
        evidence |= dict.fromkeys(_outclassed(pricing, [unit for unit in group if unit.points is not None]), "profile")
    order = {unit: number for number, unit in enumerate(pricing.roster)}
    shown = (pair for pair in evidence if _could_replace(*pair, pricing) and not any(map(pricing.unplayed, pair)))
    pairs = sorted(shown, key=lambda pair: (order[pair[0]], order[pair[1]]))
    return [{"unit": unit.name, "by": other.name, "evidence": evidence[unit, other]} for unit, other in pairs]


def _group_of(pricing: Pricing, unit: Unit) -> tuple[object, ...]:
    return (faction_key(unit), unit.listing.figures) if pricing.is_long else ()


def _both_played(pricing: Pricing, matchups: Matchups) -> Flags:
    """An army of guns that cannot move says nothing of what one is worth."""
    is_played = np.array([not pricing.unplayed(unit) for unit in matchups.units], bool)
    is_played &= ~np.isin(matchups.kinds, pricing.field.support)
    return np.asarray(is_played & is_played[:, None])


def _could_replace(unit: Unit, other: Unit, pricing: Pricing) -> bool:
    """Fights between armies of one kind show neither what a unit does for friends, nor how many a list allows."""
    (least, most), (other_least, other_most) = unit.listing.limits, other.listing.limits
    is_as_free = other_least <= least and (other_most or inf) >= (most or inf)
    quotas = pricing.options.army.quotas if pricing.options.army else ()
    counts_alike = all(quota.counts(unit) == quota.counts(other) for quota in quotas)
    return is_as_free and counts_alike and not unit.listing.helps_friends


def _outfought(pricing: Pricing, matchups: Matchups) -> Iterator[tuple[Unit, Unit]]:
    """At equal points, the other is no worse against anything in the unit's field, and clearly better against some."""
    points = np.array([np.nan if unit.points is None else unit.points for unit in matchups.units], float)
    margins = (matchups.high - matchups.low) / 2 * (1 - np.eye(len(points)))
    for row, unit in enumerate(matchups.units):
        if matchups.kinds[row] in pricing.field.support:
            continue
        field = pricing.field.meets[matchups.kinds[row], matchups.kinds]
        gains, doubts = (matchups.score - matchups.score[row])[:, field], np.hypot(margins, margins[row])[:, field]
        no_worse = (gains - doubts >= -NO_WORSE).all(axis=1)
        better = gains.sum(axis=1) > 2 * np.sqrt((doubts**2).sum(axis=1))
        yield from (
            (unit, matchups.units[int(other)]) for other in np.flatnonzero(no_worse & better & (points <= points[row]))
        )


def _outclassed(pricing: Pricing, units: Sequence[Unit]) -> Iterator[tuple[Unit, Unit]]:
    """The other has no worse a stat, and a better stat or a lower price."""
    setup, stats = pricing.setup, pricing.options.game.unit.stats
    values = {unit: {stat.column: unit.stat(stat.column) for stat in stats} for unit in units}
    signs = np.array([-1, *(stat.better for stat in stats)])
    numbers = np.array([[unit.points, *values[unit].values()] for unit in units], float).reshape(-1, len(signs))
    for unit, own in zip(units, numbers, strict=True):
        same = (numbers == own) | (np.isnan(numbers) & np.isnan(own))
        better = (numbers - own) * signs > 0
        for other in (units[int(row)] for row in np.flatnonzero((same | better).all(axis=1) & better.any(axis=1))):
            raised = unit.with_stats({column: each for column, each in values[other].items() if each is not None})
            if raised and setup.identity(raised) == setup.identity(other):  # so they are alike in all but stats
                yield unit, other
