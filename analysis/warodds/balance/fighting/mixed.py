"""Fights between mixed armies at equal points."""

from collections.abc import Iterator
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from warodds.balance.fighting.armies import (
    CORE,
    LOTS,
    TROOPS,
    UNLIMITED,
    ArmyLists,
    Change,
    Muster,
    common_budget,
    in_order,
    ranks_of,
)
from warodds.balance.fighting.challenges import Challengers
from warodds.balance.fighting.draws import BLOCKS, Draws, Lots, Real, Whole, per_block, picked
from warodds.balance.fighting.field import Field
from warodds.balance.fighting.legal_armies import LegalArmies
from warodds.balance.fighting.pairings import Pairings, scenario_of
from warodds.balance.fighting.quotas import ANY, Quotas
from warodds.balance.fighting.runner import FightRunner, Scored

UNEVEN = 0.35
"""Limits can keep two armies this far apart in log points. Such a fight says little, and is not counted."""
NEXT_TO_NO_WEIGHT = 1e-3


class Matched(NamedTuple):
    """Some pairings, by pairing, side and kind. `surplus` is the first side's score above one half."""

    block: Whole
    scenario: Whole
    core: Whole
    kind: Whole
    share: Real
    log_ratio: Real
    surplus: Real
    by_tie_break: Real


class MixedArmies:
    """The field's armies at some prices. Each pair of kinds that meet is as often the two armies' cores."""

    def __init__(self, runner: FightRunner, field: Field, log_prices: Real) -> None:
        self._runner, self._field, self._prices = runner, field, np.exp(log_prices)
        self._budget = field.budget(log_prices)
        self._legal = field.quotas and self._legal_armies(field.quotas, self._prices)
        faction = (self._legal or self._lists).faction
        friends_meet = (field.fighters.meets & (faction[:, None] == faction)).any()
        self._rivals = np.where(friends_meet, ANY, faction)

    def play(self, fights: float, draws: Draws, jitter: float = 0.0) -> Iterator[Matched]:
        """There are `fights` for each kind. With `jitter`, one side or the other has that much more in log points."""
        size, field = per_block(fights * len(self._field.playing)), self._field
        pairings_at = partial(self.pairings, size=size, draws=draws, jitter=jitter)
        for played in self._runner.play(field.entrants, BLOCKS * size, draws, pairings_at):
            spent: Real = self._prices[played.pairings.unit] * played.pairings.models
            log_ratio, share = _log_ratio(spent), spent / spent.sum(axis=2, keepdims=True)
            whole = Matched(
                played.place // size,
                played.pairings.scenario,
                self._cores(draws.lots(played.place, size)),
                played.pairings.unit,
                share,
                log_ratio,
                played.score - 0.5,
                played.by_tie_break,
            )
            counted = np.abs(log_ratio) < UNEVEN + jitter
            yield Matched._make(each[counted] for each in whole)

    def pairings(self, number: Whole, size: int, draws: Draws, jitter: float = 0.0) -> Pairings:
        """Those of these numbers, in a batch with blocks of that size."""
        lots = draws.lots(number, size)
        scenario = scenario_of(lots, self._field.scenarios)
        cores, more = self._cores(lots), draws.uniforms(number, 2 * LOTS)
        lean = np.exp(np.where(lots.rounding < 0.5, jitter, -jitter) / 2)
        if self._legal:
            kind, models = self._legal.pairs(cores, self._budgets(lots.size) * [lean, 1 / lean], more, self._rivals)
        else:
            budget, one, other = self._drawn(cores, scenario, lots, more)
            models = np.stack([one.bought(budget * lean), other.bought(budget / lean)], axis=1)
            kind = np.stack([one.kind, other.kind], axis=1)
        return Pairings(number, scenario, *in_order(self._ranks, kind, models))

    def _cores(self, lots: Lots) -> Whole:
        return np.asarray(self._field.pairs[picked(lots.opponent, len(self._field.pairs))])

    @cached_property
    def _ranks(self) -> Whole:
        return ranks_of(self._field.entrants.units, range(len(self._field)))

    def shares_spent(self, draws: Draws) -> Real:
        """For each kind that plays, what the armies around it cost on average, as a share of their budget."""
        core = np.tile(self._field.playing, BLOCKS)
        lots = draws.uniforms(np.arange(len(core)), LOTS + 1)
        budget = self._budgets(lots[LOTS])
        if self._legal:
            spent = self._legal.around(core, budget, lots[:LOTS]).spent
        else:
            army = self._lists.around(
                core, budget, np.full(len(core), self._runner.setup.most_units.min()), lots[:LOTS]
            )
            spent = (army.bought(budget) * army.price).sum(axis=1)
        return np.asarray((spent / budget).reshape(BLOCKS, -1).mean(axis=0))

    def challenge(self, challengers: Challengers, slope: float, fights: float, draws: Draws) -> Real:
        """Each challenger's score in each block, as if it were a whole army and its kind scored one half.

        It takes its kind's place in armies around that kind, which are bought at its price. The same armies also fight
        as they were, so the difference is the challenger's doing. The less alike their prices are, the more it is
        judged on its own, as a new kind would be. One that no legal army can have scores 0.
        """
        field, size = self._field, per_block(fights)
        own = Challengers(field.entrants, np.arange(len(field)), np.log(self._prices))
        is_new = ~np.array(
            [_is_as_it_was(challengers.only(np.array([row])), own) for row in range(len(challengers.kind))]
        )
        scores = np.full((len(is_new), BLOCKS), 0.5)
        if field.quotas:
            legal = self._with_arms(field.quotas, challengers)
            is_legal = np.array([legal.can_field(len(field) + row) for row in range(len(is_new))], bool)
            scores[~is_legal], is_new = 0, is_new & is_legal
        kinds, reference = np.unique(challengers.kind[is_new], return_inverse=True)
        arms = own.only(kinds).joined(challengers.only(np.flatnonzero(is_new)))
        totals = np.zeros((3, len(arms.kind) * BLOCKS))
        prices = np.concatenate([self._prices, np.exp(arms.log_price)])
        rest = np.where(_most_changed(arms) < UNLIMITED, arms.kind, ANY)
        for played in self._arms_played(arms, size, draws):
            weight, surplus, changed = self._weighed(played, rest[played.place // (BLOCKS * size)], prices, slope)
            for total, each in zip(totals, (weight, weight * surplus, weight * changed), strict=True):
                np.add.at(total, played.place // size, each)
        weights, surplus, changed = totals.reshape(3, -1, BLOCKS)
        surplus /= weights.mean(axis=1, keepdims=True)
        share = changed.sum(axis=1, keepdims=True) / weights.sum(axis=1, keepdims=True)
        likeness = self._likeness(arms)[len(kinds) :]
        scores[is_new] += (surplus[len(kinds) :] - likeness[:, None] * surplus[reference]) / share[len(kinds) :]
        return scores

    def _likeness(self, arms: Challengers) -> Real:
        """From 1 at its kind's price, to 0 where one of the two costs e times the other."""
        return np.asarray(np.maximum(1 - np.abs(arms.log_price - np.log(self._prices[arms.kind])), 0))

    def _weighed(self, played: Scored, rest: Whole, prices: Real, slope: float) -> tuple[Real, Real, Real]:
        """Each pairing's weight, its surplus at equal points, and the share of its points that the changed models have.

        As in the regression, it weighs as its core's share, with any models of the kind `rest` that are past an
        option's limit. An uneven one only shows the way where there are no others.
        """
        spent = prices[played.pairings.unit] * played.pairings.models
        shares, unit = spent[:, 0] / spent[:, 0].sum(axis=1, keepdims=True), played.pairings.unit[:, 0]
        changed, log_ratio = (shares * (unit >= len(self._field))).sum(axis=1), _log_ratio(spent)
        is_even = np.abs(log_ratio) < UNEVEN
        weight = (changed + (shares * (unit == rest[:, None])).sum(axis=1)) * np.where(is_even, 1, NEXT_TO_NO_WEIGHT)
        return weight, played.score - 0.5 - slope * log_ratio * is_even, changed

    def _arms_played(self, arms: Challengers, size: int, draws: Draws) -> Iterator[Scored]:
        """An option acts in its own turn, as in any team. A unit with a changed stat keeps its kind's turn."""
        field, most_changed = self._field, _most_changed(arms)
        is_option, likeness = (
            np.array([bool(unit.listing.option) for unit in arms.entrants.units]),
            self._likeness(arms),
        )
        pairs = zip(arms.entrants.units, arms.kind, strict=True)
        acting_as = [unit if unit.listing.option else field.entrants.units[kind] for unit, kind in pairs]
        ranks = ranks_of([*field.entrants.units, *acting_as], [*range(len(field)), *arms.kind])
        legal, rivals = (
            field.quotas and self._with_arms(field.quotas, arms),
            self._rivals[[*range(len(field)), *arms.kind]],
        )

        def pairings_at(index: Whole) -> Pairings:
            row, number = np.divmod(index, BLOCKS * size)
            lots, core = draws.lots(number, size), arms.kind[row]
            scenario = scenario_of(lots, field.scenarios)
            cores = np.stack([core, field.opponent_of(core, lots.opponent)], axis=1)
            if legal:
                cores[:, 0], budgets = len(field) + row, np.tile(self._budgets(lots.size), (2, 1))
                drawn = legal.pairs(cores, budgets, draws.uniforms(number, 2 * LOTS), rivals)
                return Pairings(number, scenario, *in_order(ranks, *drawn))
            change = Change(
                np.exp(arms.log_price[row]), most_changed[row], is_option[row] & (lots.rounding > likeness[row])
            )
            budget, one, other = self._drawn(cores, scenario, lots, draws.uniforms(number, 2 * LOTS), change)
            kept = one.bought_with(change, self._prices[core], budget)
            changed = np.minimum(kept[:, CORE], change.most)
            kept[:, CORE] -= changed
            enemies = other.bought(budget)
            unit = np.stack([np.column_stack([core, one.kind]), np.column_stack([cores[:, 1], other.kind])], axis=1)
            models = np.stack([np.column_stack([changed, kept]), np.column_stack([0 * core, enemies])], axis=1)
            unit[:, 0, 0] = len(field) + row
            return Pairings(number, scenario, *in_order(ranks, unit, models))

        return self._runner.play(
            field.entrants.joined(arms.entrants), len(arms.kind) * BLOCKS * size, draws, pairings_at
        )

    def _drawn(
        self, cores: Whole, scenario: Whole, lots: Lots, more: Real, change: Change | None = None
    ) -> tuple[Real, Muster, Muster]:
        budget, most = self._budgets(lots.size), self._runner.setup.most_units[scenario]
        one = self._lists.around(cores[:, 0], budget, most, more[::2], self._rivals[cores[:, 1]], change)
        other = self._lists.around(cores[:, 1], budget, most, more[1::2], self._rivals[one.kind[:, TROOPS]])
        return common_budget(budget, one, other), one, other

    @cached_property
    def _lists(self) -> ArmyLists:
        blocks = self._runner.setup.rules.layout.blocks
        return ArmyLists(self._field.entrants.units, self._field.playing, self._prices, blocks=blocks)

    def _budgets(self, lot: Real) -> Real:
        """Where no points are set, armies are of many sizes."""
        if self._budget:
            return np.full(len(lot), self._budget)
        if not self._field.quotas:
            return self._field.size_factor * self._lists.budget(lot)
        few, many = self._field.quotas.army.usual_units
        return np.asarray(self._field.size_factor * self._median_price * (few + lot * (many - few)))

    @cached_property
    def _median_price(self) -> float:
        return float(np.median(self._prices[self._field.fighters.playing]))

    def _legal_armies(self, quotas: Quotas, prices: Real) -> LegalArmies:
        return LegalArmies(quotas, self._field.playing, prices, float(self._budgets(np.ones(1))[0]))

    def _with_arms(self, quotas: Quotas, arms: Challengers) -> LegalArmies:
        """Each has a row after the field's, and counts for what it is, but shares its kind's limits."""
        quotas = quotas.over((*quotas.units, *arms.entrants.units), np.concatenate([quotas.family, arms.kind]))
        return self._legal_armies(quotas, np.concatenate([self._prices, np.exp(arms.log_price)]))


def _most_changed(arms: Challengers) -> Whole:
    options = (unit.listing.option for unit in arms.entrants.units)
    return np.array([(option and option.most) or UNLIMITED for option in options], np.int64)


def _log_ratio(spent: Real) -> Real:
    return np.asarray(np.log(spent[:, 0].sum(axis=1) / spent[:, 1].sum(axis=1)))


def _is_as_it_was(one: Challengers, own: Challengers) -> bool:
    kind = one.kind[0]
    is_alike = one.entrants.units[0] is own.entrants.units[kind] and np.isclose(one.log_price[0], own.log_price[kind])
    return bool(is_alike and (one.entrants.doctrines[0] == own.entrants.doctrines[kind]).all())
