"""Challengers against a field that stays as it is. All get the same opponents, scenarios and dice, so they compare."""

from typing import NamedTuple

import numpy as np

from warodds.balance.fighting.draws import BLOCKS, Draws, Real, Whole, per_block
from warodds.balance.fighting.field import Field
from warodds.balance.fighting.pairings import Entrants, Pairings, affordable, equal_points, pure_pairings, scenario_of
from warodds.balance.fighting.runner import FightRunner


class Challengers(NamedTuple):
    """Each takes the place of one `kind`, and meets its opponents. With `scenario`, each plays only in its own."""

    entrants: Entrants
    kind: Whole
    log_price: Real
    scenario: Whole | None = None

    def only(self, rows: Whole) -> "Challengers":
        scenario = None if self.scenario is None else self.scenario[rows]
        return Challengers(self.entrants.only(rows), self.kind[rows], self.log_price[rows], scenario)

    def following(self, doctrines: Whole) -> "Challengers":
        return self._replace(entrants=Entrants(self.entrants.units, doctrines))

    def joined(self, other: "Challengers") -> "Challengers":
        kind, log_price = np.concatenate([self.kind, other.kind]), np.concatenate([self.log_price, other.log_price])
        return Challengers(self.entrants.joined(other.entrants), kind, log_price)


def challenge(
    runner: FightRunner, field: Field, log_prices: Real, challengers: Challengers, fights: float, draws: Draws
) -> Real:
    """Each challenger's score in each block."""
    size, budget = per_block(fights), field.budget(log_prices)

    def pairings_at(index: Whole) -> Pairings:
        row, number = np.divmod(index, BLOCKS * size)
        lots = draws.lots(number, size)
        opponent = field.fighters.opponent_of(challengers.kind[row], lots.opponent)
        scenario = scenario_of(lots, field.scenarios) if challengers.scenario is None else challengers.scenario[row]
        most = runner.setup.most_units[scenario]
        own, other = challengers.log_price[row], log_prices[opponent]
        counts = equal_points(own - other, most, lots, affordable(budget, own, other), field.size_factor)
        return pure_pairings(number, scenario, (len(field) + row, opponent), counts)

    totals = np.zeros(len(challengers.kind) * BLOCKS)
    for played in runner.play(field.entrants.joined(challengers.entrants), len(totals) * size, draws, pairings_at):
        np.add.at(totals, played.place // size, played.score)
    return totals.reshape(-1, BLOCKS) / size
