"""Teams at a budget, and how they score against the field or against each other."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple, Self

import numpy as np

from warodds.balance.fighting.armies import LOTS, ArmyLists, in_order
from warodds.balance.fighting.draws import BLOCKS, Draws, Lots, Real, Whole, per_block, picked
from warodds.balance.fighting.legal_armies import LegalArmies
from warodds.balance.fighting.pairings import Entrants, Pairings
from warodds.balance.fighting.quotas import ANY, faction_among
from warodds.balance.options import Opponents
from warodds.balance.prices.pricing import Pricing
from warodds.balance.teams.shop import Shop, Team
from warodds.balance.tuning.upgrades import Upgrades
from warodds.battles.teams import standing
from warodds.errors import InputError
from warodds.rosters.army import faction_key
from warodds.rosters.units import Unit

LONGEST_STOCK, BEST_BUYS, OF_EACH_SORT = 60, 40, 4
TYPICAL_OF = 32
"""Armies in each block."""

Armies = tuple[Whole, Whole]
"""For each, its kinds and how many it has of them."""


class Mix(NamedTuple):
    """Opponents, each met in its share of the fights."""

    teams: Sequence[Team]
    shares: Real


class Entry(NamedTuple):
    """A unit with no fair points counts as worth its own. Identical units are of one `kind`."""

    points: float
    fair: float
    kind: int
    doctrines: Sequence[int]


class Market(Shop):
    """The units and options that have points, in the order in which a team's units act.

    `points` may stand in for the roster's own. `guests` are fielded only by a team that was typed. A leader also has a
    row after all those, with its leadership taken away, which nobody can buy. Teams keep to the game's `Army` even
    where prices do not.
    """

    def __init__(
        self,
        pricing: Pricing,
        upgrades: Upgrades,
        budget: float | None,
        points: Mapping[Unit, float] = {},
        guests: Collection[Unit] = (),
    ) -> None:
        entries, options = _entries(pricing, upgrades, guests), pricing.options
        units, most = sorted(entries, key=standing), int(pricing.setup.most_units.min())
        listed = np.array([points.get(unit, entries[unit].points) for unit in units])
        super().__init__(units, listed, budget, options.army, most, blocks=pricing.setup.rules.layout.blocks)
        self.pricing, self.kinds = pricing, np.array([entries[unit].kind for unit in units])
        self.fair = np.array([entries[unit].fair for unit in units])
        is_priced = [pricing.reasons.get(unit, "an option") is None for unit in units]
        self._in_field = self.affordable & is_priced & (options.mixed | (self.points * most >= self.budget))
        if options.army_in_force:
            self._in_field = self.quotas.fieldable(np.flatnonzero(self._in_field))
        self._in_field &= (self._in_field & self.fights).any()
        if budget and len(set(self.kinds[self._in_field])) < 2:
            limit = "in a legal army" if options.army else f"as an army of one kind has 1 to {most} models"
            raise InputError(f"budget: fewer than two different units can spend {budget:g} points, {limit}.")
        plain = {row: each for row, unit in enumerate(units) if (each := unit.without_leadership())}
        self.demoted = {row: len(units) + number for number, row in enumerate(plain)}
        self._source = np.array([*range(len(units)), *plain])
        doctrines = np.array([entries[unit].doctrines for unit in units], np.int64)
        self._entrants = Entrants((*units, *plain.values()), doctrines[self._source])
        self._fields: dict[object, Whole] = {}
        self._is_mixed = options.mixed

    def with_limit(self, row: int, most: int) -> Self:
        """Armies of one kind could not keep to it, so the field is then of mixed ones, as the prices would be."""
        other = super().with_limit(row, most)
        other._is_mixed = True
        return other

    def factions(self, only: Collection[str] | None = None) -> list[list[int]]:
        """What each faction can buy, or `only` those with these keys. Of identical units it takes the cheapest."""
        names = sorted({faction_key(self.units[row]) for row in np.flatnonzero(self.affordable & self.fights).tolist()})
        factions: list[dict[object, int]] = [{} for _ in names]
        for row in sorted(np.flatnonzero(self.affordable).tolist(), key=lambda row: self.points[row]):
            own = faction_among(names, self.units[row])
            for rows in factions if own == ANY else [factions[own]]:
                rows.setdefault(self.likeness(row), row)
        wanted = (rows for name, rows in zip(names, factions, strict=True) if only is None or name in only)
        stocks = [self._shortlist(sorted(rows.values())) for rows in wanted]
        return [stock for stock in stocks if len(self._opposition(self.first_fighter(stock)))]

    def likeness(self, row: int) -> object:
        return self.kinds[row], self.quotas.army.likeness(self.units[row])

    def first_fighter(self, rows: Sequence[int]) -> int:
        """Support may belong to no faction, so this tells whose they are."""
        return int(next(row for row in self._source[list(rows)] if self.fights[row]))

    def faction_of(self, rows: Sequence[int]) -> str | None:
        return self.units[self.first_fighter(rows)].faction

    def scores(self, teams: Sequence[Team], fights: float, draws: Draws, against: Mix | None = None) -> Real:
        """Each team's score in each block, against a mix or else the field. All meet the same opponents."""
        return self.scores_by_block(teams, np.arange(len(teams)).repeat(BLOCKS), fights, draws, against)

    def scores_by_block(
        self, teams: Sequence[Team], places: Whole, fights: float, draws: Draws, against: Mix | None = None
    ) -> Real:
        """`places` says which of the teams plays each block of each row of the result."""
        size, (units, counts) = per_block(fights), self._lineups(teams)
        opponents = self._from_mix(against) if against else self._from_field(teams, draws)

        def pairings_at(index: Whole) -> Pairings:
            team, number = places[index // size], index % (BLOCKS * size)
            lots = draws.lots(number, size)
            scenario = picked(lots.scenario, len(self.pricing.setup.scenarios))
            return Pairings(number, scenario, *_facing((units[team], counts[team]), opponents(team, number, lots)))

        return self._played(len(places), size, draws, pairings_at).reshape(-1, BLOCKS)

    def typical_opponent(self, team: Team) -> Real:
        """How many of each row the field brings against it, on average."""
        draws, numbers = self.pricing.draws("typical"), np.arange(BLOCKS * TYPICAL_OF)
        rows, counts = self._from_field([team], draws)(0 * numbers, numbers, draws.lots(numbers, TYPICAL_OF))
        return np.bincount(rows.ravel(), counts.ravel(), len(self.units)) / len(numbers)

    def head_to_head(self, teams: Sequence[Team], pairs: Whole, pairings: int, draws: Draws) -> Real:
        """The first team's score in each pair."""
        units, counts = self._lineups(teams)

        def pairings_at(index: Whole) -> Pairings:
            scenario = picked(draws.lots(index, len(pairs) * pairings).scenario, len(self.pricing.setup.scenarios))
            return Pairings(index, scenario, units[pairs[index // pairings]], counts[pairs[index // pairings]])

        return self._played(len(pairs), pairings, draws, pairings_at)

    def _played(self, groups: int, size: int, draws: Draws, pairings_at: Callable[[Whole], Pairings]) -> Real:
        totals = np.zeros(groups)
        for played in self.pricing.runner.play(self._entrants, groups * size, draws, pairings_at):
            np.add.at(totals, played.place // size, played.score)
        return totals / size

    def _from_mix(self, mix: Mix) -> Callable[[Whole, Whole, Lots], Armies]:
        (units, counts), bounds = self._lineups(mix.teams), mix.shares.cumsum()[:-1]

        def opponents(team: Whole, number: Whole, lots: Lots) -> Armies:
            chosen = bounds.searchsorted(lots.opponent, "right")
            return units[chosen], counts[chosen]

        return opponents

    def _from_field(self, teams: Sequence[Team], draws: Draws) -> Callable[[Whole, Whole, Lots], Armies]:
        """An opponent's count is rounded at random, but a team's change is lost."""
        pools = [self._opposition(self.first_fighter(team)) for team in teams]
        sizes, around = np.array([len(pool) for pool in pools], np.int64), self._mixed_armies()
        starts, everyone = sizes.cumsum() - sizes, np.concatenate([sizes[:0], *pools])

        def opponents(team: Whole, number: Whole, lots: Lots) -> Armies:
            core = everyone[starts[team] + picked(lots.opponent, sizes[team])]
            if around:
                return in_order(np.arange(len(self.units)), *around(core, draws.uniforms(number, LOTS)))
            bought = np.clip(self.budget / self.points[core] + lots.rounding, 1, self.most).astype(np.int64)
            return core[:, None], bought[:, None]

        return opponents

    def _mixed_armies(self) -> Callable[[Whole, Real], Armies] | None:
        options, on_offer, budget = self.pricing.options, np.flatnonzero(self._in_field), float(self.budget)
        if options.army_in_force:
            legal = LegalArmies(self.quotas, on_offer, self.points, budget)
            return lambda core, lots: legal.around(core, np.full(len(core), budget), lots)[:2]
        if not self._is_mixed:
            return None
        lists = ArmyLists(self.units, on_offer, self.points, blocks=self.quotas.blocks, most=self.quotas.most)

        def around(core: Whole, lots: Real) -> Armies:
            army = lists.around(core, budgets := np.full(len(core), budget), np.full(len(core), self.most), lots)
            return army.kind, army.bought(budgets)

        return around

    def _opposition(self, row: int) -> Whole:
        """One unit of each kind that an army can be made of: all of them, or those of other factions."""
        own = faction_key(self.units[row]) if self.pricing.options.field == Opponents.ENEMIES else None
        if own not in self._fields:
            rows = np.flatnonzero(self._in_field)
            if own is not None:
                rows = rows[self.fights[rows] & (np.array(list(map(faction_key, self.units)))[rows] != own)]
            self._fields[own] = rows[np.unique(self.kinds[rows], return_index=True)[1]]
        return self._fields[own]

    def _shortlist(self, stock: list[int]) -> list[int]:
        """Of a very long list, the best buys at fair points, the leaders, and a few to meet each quota with."""
        if len(stock) <= LONGEST_STOCK:
            return stock
        by_value = sorted(stock, key=lambda row: self.points[self.family[row]] / self.fair[self.family[row]])
        kept = {*by_value[:BEST_BUYS], *(row for row in stock if row in self.demoted)}
        for counted in self.quotas.counted:
            for sort in ([row for row in by_value if counted[row] == each] for each in (0, 1)):
                kept |= {*sort[:OF_EACH_SORT], *sorted(sort, key=lambda row: self.points[row])[:OF_EACH_SORT]}
        return sorted(kept | {int(self.family[row]) for row in kept})

    def _lineups(self, teams: Sequence[Team]) -> Armies:
        counts = [Counter(sorted(team, key=self._source.__getitem__)) for team in teams]
        lineups = np.zeros((2, len(teams), max(map(len, counts), default=1)), np.int64)
        for number, counted in enumerate(counts):
            lineups[:, number, : len(counted)] = list(counted), list(counted.values())
        return lineups[0], lineups[1]


def _facing(*sides: Armies) -> Armies:
    """By pairing, side and kind."""
    width = max(units.shape[1] for units, _ in sides)
    paddings = [((0, 0), (0, width - units.shape[1])) for units, _ in sides]
    return (
        np.stack([np.pad(units, each, "edge") for (units, _), each in zip(sides, paddings, strict=True)], 1),
        np.stack([np.pad(counts, each) for (_, counts), each in zip(sides, paddings, strict=True)], 1),
    )


def _entries(pricing: Pricing, upgrades: Upgrades, guests: Collection[Unit]) -> dict[Unit, Entry]:
    """An option that lists no points takes its fair ones. A unit with no fair ones, such as an unbeatable, its own."""
    doctrines, figures = pricing.field.entrants.doctrines, (pricing.listed_points, pricing.fair_points, pricing.kinds)
    entries = {
        unit: Entry(points, fair, kind, doctrines[kind])
        for unit, points, fair, kind in zip(pricing.priced, *figures, strict=True)
    }
    for number, unit in enumerate(upgrades.priced):
        base, listed = entries[unit.base_unit], unit.listing.option and unit.listing.option.points
        fair = upgrades.points(unit)[0]
        points = base.points + (fair if listed is None else listed)
        entries[unit] = Entry(points, base.fair + fair, len(doctrines) + number, upgrades.doctrines[number])
    for unit, kind in pricing.kind_of.items():
        if unit.points:
            entries.setdefault(unit, Entry(unit.points, unit.points, kind, doctrines[kind]))
    for unit in guests:
        like = entries.get(unit.base_unit)
        usual = [None] * len(pricing.setup.scenarios) if like is None else like.doctrines
        played = [pricing.setup.options(unit, each)[0] for each in usual]
        entries.setdefault(unit, Entry(0, 0, len(doctrines) + len(entries), played))
    return entries
