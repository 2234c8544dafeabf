"""Mixed teams at a budget, and how they score against other armies of the same budget."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from warodds.balance.fighting.armies import LOTS, ArmyLists, in_order
from warodds.balance.fighting.draws import BLOCKS, Draws, Real, Whole, per_block, picked
from warodds.balance.fighting.legal_armies import LegalArmies
from warodds.balance.fighting.pairings import Entrants, Pairings
from warodds.balance.fighting.quotas import ANY, Quotas, faction_among
from warodds.balance.options import Opponents
from warodds.balance.prices.pricing import NEXT_TO_NOTHING, Pricing
from warodds.balance.tuning.upgrades import Upgrades
from warodds.battles.teams import standing
from warodds.errors import InputError
from warodds.rosters.army import ROUNDING, faction_key
from warodds.rosters.lists.limits import past_their_limits
from warodds.rosters.units import Unit

MOST_KINDS, MOST_KINDS_WITH_OPTIONS = 4, 6
TYPICAL_MODELS = 6
LONGEST_STOCK, BEST_BUYS, OF_EACH_SORT = 60, 40, 4

Team = tuple[int, ...]
"""The row in a `Market` of each model, in rising order."""


class Market:
    """The priced units and options at their listed points, in the order in which a team's units act.

    A leader also has a row after those, with its leadership taken away, which nobody can buy. `quotas` are those
    of the game's `Army`, which teams keep to even where prices do not.
    """

    def __init__(self, pricing: Pricing, upgrades: Upgrades, budget: float | None) -> None:
        entrants = pricing.entrants.joined(Entrants(tuple(upgrades.priced), upgrades.doctrines))
        order = sorted(range(len(entrants.units)), key=lambda row: standing(entrants.units[row]))
        self._pricing, self._order, self.units = pricing, np.array(order), [entrants.units[row] for row in order]
        self.points = np.append(pricing.listed_points, _with_options(pricing, upgrades))[order]
        self._kinds = np.append(pricing.kinds, len(pricing.field) + np.arange(len(upgrades.priced)))[order]
        self.most = int(pricing.setup.most_units.min())
        self._width = MOST_KINDS_WITH_OPTIONS if upgrades.priced else MOST_KINDS
        rows, blocks = {unit: row for row, unit in enumerate(self.units)}, pricing.setup.rules.layout.blocks
        self._base_rows = [rows[unit.base_unit] for unit in self.units]
        army, family = pricing.options.army, np.array(self._base_rows)
        self.quotas = army and Quotas(army, self.units, self.most, blocks=blocks, family=family)
        on_sale, is_unit = self.points > NEXT_TO_NOTHING, self._order < len(pricing.priced)
        self.fights = np.array([not unit.is_support for unit in self.units])
        typical, models = on_sale & is_unit & self.fights, np.mean(army.usual_units) if army else TYPICAL_MODELS
        usual = usual_budget(self.points[typical], self.most, float(models)) if typical.any() else 0
        self.budget = budget or (army and army.points) or usual
        self._most_kinds = 1 if blocks else self._width
        if self.quotas:
            self._affordable = self._in_legal_teams(self.quotas, on_sale)
        else:
            self._affordable = on_sale & [self.allows(self.addition([], row)) for row in range(len(order))]
        self._can_spend_it = (
            self._affordable & is_unit & (pricing.options.mixed | (self.points * self.most >= self.budget))
        )
        if self.quotas and pricing.options.mixed:
            self._can_spend_it = self.quotas.fieldable(np.flatnonzero(self._can_spend_it))
        self._can_spend_it &= (self._can_spend_it & self.fights).any()
        if budget and len(set(self._kinds[self._can_spend_it])) < 2:
            limit = "in a legal army" if army else f"as an army of one kind has 1 to {self.most} models"
            raise InputError(f"budget: fewer than two different units can spend {budget:g} points, {limit}.")
        if self.quotas and self._can_spend_it.any():
            self._width = max(MOST_KINDS_WITH_OPTIONS, self._legal_armies(self.quotas).width + 2)
            self._most_kinds = 1 if blocks else self._width
        plain = {row: each for row, unit in enumerate(self.units) if (each := unit.without_leadership())}
        self.demoted = {row: len(order) + number for number, row in enumerate(plain)}
        self._source = np.array([*range(len(order)), *plain])
        self._entrants = Entrants((*self.units, *plain.values()), entrants.doctrines[order][self._source])

    def factions(self, only: Collection[str] | None = None) -> list[list[int]]:
        """What each faction can buy, or `only` those with these keys. Of identical units it takes the cheapest."""
        names = sorted({faction_key(self.units[row]) for row in np.flatnonzero(self._affordable & self.fights)})
        factions: list[dict[object, int]] = [{} for _ in names]
        for row in sorted(np.flatnonzero(self._affordable).tolist(), key=lambda row: self.points[row]):
            own, unit = faction_among(names, self.units[row]), self.units[row]
            for rows in factions if own == ANY else [factions[own]]:
                rows.setdefault((self._kinds[row], self.quotas and self.quotas.army.likeness(unit)), row)
        wanted = (rows for name, rows in zip(names, factions, strict=True) if only is None or name in only)
        stocks = [self._shortlist(sorted(rows.values())) for rows in wanted]
        return [stock for stock in stocks if len(self._opposition(self.first_fighter(stock)))]

    def _shortlist(self, stock: list[int]) -> list[int]:
        """Of a very long list, the best buys at fair points, the leaders, and a few to meet each quota with."""
        if len(stock) <= LONGEST_STOCK:
            return stock
        fair = dict(zip(self._pricing.priced, self._pricing.fair_points, strict=True))
        by_value = sorted(stock, key=lambda row: self.points[self._base_rows[row]] / fair[self.units[row].base_unit])
        kept = {*by_value[:BEST_BUYS], *(row for row in stock if row in self.demoted)}
        for counted in self.quotas.counted if self.quotas else [self.fights]:
            for sort in ([row for row in by_value if counted[row] == each] for each in (0, 1)):
                kept |= {*sort[:OF_EACH_SORT], *sorted(sort, key=lambda row: self.points[row])[:OF_EACH_SORT]}
        return sorted(kept | {self._base_rows[row] for row in kept})

    def first_fighter(self, rows: Sequence[int]) -> int:
        """Support may belong to no faction, so this tells whose they are."""
        return int(next(row for row in self._source[list(rows)] if self.fights[row]))

    def cost(self, team: Sequence[int]) -> float:
        return float(self.points[list(team)].sum())

    def allows(self, team: Sequence[int]) -> bool:
        """Within the budget and the list's limits, and with one leader at most unless its `min` is more.

        Under an `Army` it may still have too few of something, which is for `made_legal`.
        """
        if self.cost(team) > self.budget * ROUNDING or len(team) > self.most or len(set(team)) > self._most_kinds:
            return False
        if self.quotas:
            return self.quotas.has_room_for(team)
        leaders = [self.units[row].base_unit for row in team if self.units[row].is_leader]
        has_too_many = len(set(leaders)) > 1 or any(len(leaders) > each.listing.limits.least for each in leaders)
        army = self.army(team)
        has_too_many |= any(
            count > (unit.listing.limits.most or unit.usual_most or count) for unit, count in army.items()
        )
        return not has_too_many and not past_their_limits(army)

    def made_legal(
        self, team: list[int], stock: Sequence[int], liked: Sequence[int], generator: np.random.Generator
    ) -> list[int] | None:
        """With whatever the `Army` still asks for, if the budget allows: `liked` rows, or else any at random."""
        if not self.quotas:
            return team
        dislike = np.zeros(len(self.units))
        dislike[stock] = 1 + generator.random(len(stock))
        dislike[liked] /= 2 * self.most
        legal = self.quotas.completed_within(team, np.array(stock), self.points, self.budget, dislike)
        return legal if legal and self.allows(legal) else None

    def addition(self, team: Sequence[int], row: int) -> list[int]:
        """One model, with as many more of its unit as the list then demands."""
        base = self._base_rows[row]
        held = sum(self._base_rows[each] == base for each in team)
        return [row] + [base] * (self.units[row].listing.limits.least - held - 1)

    def army(self, team: Sequence[int]) -> dict[Unit, int]:
        return {self.units[row]: count for row, count in Counter(team).most_common()}

    def text(self, team: Team) -> str:
        """As `odds` takes it."""
        return " + ".join(unit.name if count == 1 else f"{count} {unit}" for unit, count in self.army(team).items())

    def scores(self, teams: Sequence[Team], fights: float, draws: Draws) -> Real:
        """Each team's score in each block. An opponent's count is rounded at random, but a team's change is lost."""
        size, (units, counts) = per_block(fights), self._lineups(teams)
        pools = [self._opposition(self.first_fighter(team)) for team in teams]
        sizes = np.array([len(pool) for pool in pools])
        starts, everyone = sizes.cumsum() - sizes, np.concatenate(pools)

        def pairings_at(index: Whole) -> Pairings:
            row, number = np.divmod(index, BLOCKS * size)
            lots = draws.lots(number, size)
            opponent = everyone[starts[row] + picked(lots.opponent, sizes[row])]
            if self._pricing.options.mixed:
                enemy, models = self._mixed_around(opponent, draws.uniforms(number, LOTS))
            else:
                bought = np.minimum(self.budget / self.points[opponent] + lots.rounding, self.most).astype(np.int64)
                enemy, models = opponent[:, None], bought[:, None]
            spare = (0, 0), (0, self._width - enemy.shape[1])
            enemy, models = np.pad(enemy, spare, "edge"), np.pad(models, spare)
            scenario = picked(lots.scenario, len(self._pricing.setup.scenarios))
            return Pairings(number, scenario, np.stack([units[row], enemy], 1), np.stack([counts[row], models], 1))

        totals = np.zeros(len(teams) * BLOCKS)
        for played in self._pricing.runner.play(self._entrants, len(totals) * size, draws, pairings_at):
            np.add.at(totals, played.place // size, played.score)
        return totals.reshape(-1, BLOCKS) / size

    def head_to_head(self, teams: Sequence[Team], pairs: Whole, pairings: int, draws: Draws) -> Real:
        """The first team's score in each pair."""
        units, counts = self._lineups(teams)

        def pairings_at(index: Whole) -> Pairings:
            scenario = picked(draws.lots(index, len(pairs) * pairings).scenario, len(self._pricing.setup.scenarios))
            return Pairings(index, scenario, units[pairs[index // pairings]], counts[pairs[index // pairings]])

        totals = np.zeros(len(pairs))
        for played in self._pricing.runner.play(self._entrants, len(pairs) * pairings, draws, pairings_at):
            np.add.at(totals, played.place // pairings, played.score)
        return totals / pairings

    def _in_legal_teams(self, quotas: Quotas, on_sale: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """Whether the budget pays for some legal team with each."""
        on_sale = on_sale & (self.points <= self.budget * (quotas.army.unit_share or 1) * ROUNDING)
        found = np.zeros(len(on_sale), bool)
        for stock in quotas.stocks(np.flatnonzero(on_sale))[1]:
            for row in stock.tolist():
                if not found[row] and (team := quotas.completed([row], stock, self.points)):
                    found[team] |= self.cost(team) <= self.budget * ROUNDING
        return found & on_sale

    def _legal_armies(self, quotas: Quotas) -> LegalArmies:
        return LegalArmies(quotas, np.flatnonzero(self._can_spend_it), self.points, self.budget)

    @cached_property
    def _lists(self) -> ArmyLists | LegalArmies:
        if self.quotas:
            return self._legal_armies(self.quotas)
        blocks = self._pricing.setup.rules.layout.blocks
        return ArmyLists(self.units, np.flatnonzero(self._can_spend_it), self.points, blocks=blocks)

    def _mixed_around(self, core: Whole, lots: Real) -> tuple[Whole, Whole]:
        budget, ranks = np.full(len(core), float(self.budget)), np.arange(len(self.units))
        if isinstance(self._lists, LegalArmies):
            return in_order(ranks, *self._lists.around(core, budget, lots)[:2])
        army = self._lists.around(core, budget, np.full(len(core), self.most), lots)
        return in_order(ranks, army.kind, army.bought(budget))

    def _opposition(self, row: int) -> Whole:
        """One unit of each kind that an army can be made of: all of them, or those of other factions."""
        kind, field = self._kinds[self._base_rows[row]], self._pricing.field
        rows = np.flatnonzero(self._can_spend_it)
        if self._pricing.options.field == Opponents.ENEMIES:
            rows = rows[field.meets[kind, self._kinds[rows]] & self.fights[rows]]
        return np.asarray(rows[np.unique(self._kinds[rows], return_index=True)[1]])

    def _lineups(self, teams: Sequence[Team]) -> tuple[Whole, Whole]:
        lineups = np.zeros((2, len(teams), self._width), np.int64)
        for number, team in enumerate(teams):
            counted = Counter(sorted(team, key=lambda row: self._source[row]))
            lineups[:, number, : len(counted)] = list(counted), list(counted.values())
        return lineups[0], lineups[1]


def _with_options(pricing: Pricing, upgrades: Upgrades) -> list[float]:
    """The points of a model with each. An option that lists none takes its fair ones."""
    base = dict(zip(pricing.priced, pricing.listed_points, strict=True))
    listed = ((unit, unit.listing.option and unit.listing.option.points) for unit in upgrades.priced)
    return [base[unit.base_unit] + (upgrades.points(unit)[0] if points is None else points) for unit, points in listed]


def usual_budget(points: Real, most: int, models: float) -> float:
    """That many typical units or, if more, two of the dearest, rounded up to two figures. One kind can spend it."""
    least = max(models * np.median(points), 2 * points.max())
    unit = 10 ** (np.floor(np.log10(least)) - 1)
    return min(float(f"{np.ceil(least / unit - 1e-9) * unit:.2g}"), float(most * np.sort(points)[len(points) // 2]))
