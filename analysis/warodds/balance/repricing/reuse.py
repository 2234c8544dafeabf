"""Pricings that take over the work of another."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from warodds.balance.fighting.draws import Whole
from warodds.balance.fighting.field import Field
from warodds.balance.fighting.runner import FightRunner
from warodds.balance.prices.legality import army_size
from warodds.balance.prices.preparation import Preparation
from warodds.balance.prices.pricing import Pricing
from warodds.balance.prices.solver import Search, Solution
from warodds.balance.repricing.drafts import Draft
from warodds.balance.tuning.upgrades import Found, Upgrades
from warodds.rosters.units import Unit

SAME_SIZE = 0.05


class PricedDraft(NamedTuple):
    draft: Draft
    pricing: Pricing
    upgrades: Upgrades

    def has_armies_of(self, draft: Draft) -> bool:
        """Whether the draft's units would play the same fights. New points change what an army's own can buy."""
        if not draft.has_field_of(self.draft):
            return False
        pricing, anchor = self.pricing, draft.options.anchor
        earlier = {self.draft.profiles[unit]: kind for unit, kind in pricing.kind_of.items()}
        kinds = {unit: earlier[draft.profiles[unit]] for unit in draft.roster if draft.profiles[unit] in earlier}
        size = army_size(draft.options, kinds, draft.roster[anchor] if anchor else None)
        if not (size and pricing.fought_budget):
            return True
        return abs(size(pricing.search.log_prices, pricing.field.playing) / pricing.fought_budget - 1) <= SAME_SIZE


class CarriedPricing(Pricing):
    """For a draft with the same field. It plays no fight: only the names, the scale and the verdicts are new."""

    def __init__(self, draft: Draft, runner: FightRunner, last: PricedDraft) -> None:
        self._profiles, self._last = draft.profiles, last
        super().__init__(draft.roster, draft.options, runner)
        self.fought_budget = last.pricing.fought_budget
        del self._last  # or a long watch would keep every save

    @cached_property
    def _places(self) -> Whole:
        """Each kind's number in the last pricing, since kinds are in order of name."""
        earlier = {self._last.draft.profiles[unit]: kind for unit, kind in self._last.pricing.kind_of.items()}
        places = {kind: earlier[self._profiles[unit]] for unit, kind in self.kind_of.items()}
        return np.array([places[kind] for kind in sorted(places)], np.int64)

    def _prepared(self, field: Field, fixed: Mapping[int, Sequence[int]]) -> Preparation:
        last, places = self._last.pricing.preparation, self._places
        return Preparation(last.search.reordered(field, places), last.second_best[places])

    def _solved(self, search: Search) -> Solution:
        last, places = self._last.pricing.solution, self._places
        borrowed = None if last.borrowed is None else last.borrowed[places]
        return Solution(last.blocks[:, places], last.settled[places], last.by_tie_break, borrowed=borrowed)


class CarriedUpgrades(Upgrades):
    """For a draft that fights like the last."""

    def __init__(self, draft: Draft, pricing: Pricing, last: PricedDraft) -> None:
        self._profiles, self._last = draft.profiles, last
        super().__init__(pricing)
        del self._last

    def _fought(self, options: Sequence[Unit]) -> list[Found]:
        earlier = {self._last.draft.profiles[unit]: found for unit, found in self._last.upgrades.found.items()}
        return [earlier[self._profiles[unit]] for unit in options]


class HeldPricing(Pricing):
    """Another pricing's last fights, played again on the same dice with these doctrines."""

    def __init__(self, other: Pricing, doctrines: Whole) -> None:
        search = other.preparation.search
        self._held = replace(other.preparation, search=replace(search, field=search.field.following(doctrines)))
        super().__init__(other.roster, other.options, other.runner)

    def _prepared(self, field: Field, fixed: Mapping[int, Sequence[int]]) -> Preparation:
        return self._held


def doctrines_kept(last: Pricing, origins: Mapping[int, int], field: Field, runner: FightRunner) -> Whole:
    """The field's doctrines, but each kind in `origins` plays as that kind of the last pricing did, where it can.

    They go by name, since a changed rules file may have other doctrines and scenarios.
    """
    setup, doctrines = runner.setup, field.entrants.doctrines.copy()
    for kind, origin in origins.items():
        unit, played = field.entrants.units[kind], last.field.entrants.doctrines[origin]
        playable = {setup.doctrines[each]: each for each in (*setup.options(unit), *setup.options_in_company(unit))}
        names = {
            scenario: last.setup.doctrines[each] for scenario, each in zip(last.setup.scenarios, played, strict=True)
        }
        for place, scenario in enumerate(setup.scenarios):
            doctrines[kind, place] = playable.get(names.get(scenario, ""), doctrines[kind, place])
    return doctrines
