"""The fit behind prices in mixed armies, against fights whose true prices are known."""

from dataclasses import replace

import numpy as np
import pytest

from long_rosters import GAME, fight_by, long_roster
from pricing import by_name, counters
from warodds.balance import balance, price
from warodds.balance.arguments import game_and_roster, given_in, priced
from warodds.balance.options import read_options
from warodds.balance.prices import preparation, regression
from warodds.balance.prices.mixed import MixedSearch
from warodds.balance.workload import Workload

ROSTER = long_roster(8, factions=2)
TRUTH = dict(zip(ROSTER["name"], ROSTER["points"], strict=True))
SETTINGS = {"game": GAME, "workers": 1, "tactics": "advance", "effort": "quick", "armies": "mixed"}


@pytest.mark.slow
def test_fitting_scenarios_apart_narrows_the_intervals_and_they_still_hold(monkeypatch):
    """Every other unit is worth far more in one scenario, and the rest in another."""
    swing = {name: 0.5 * (-1) ** (place // 2) for place, name in enumerate(TRUTH)}
    fight_by(monkeypatch, lambda unit, scenario: TRUTH[unit.name] * np.exp(swing[unit.name] * (scenario - 1)))

    def runs():
        units = (price(ROSTER, anchor="Brawler 0", seed=seed, **SETTINGS).units[1:] for seed in range(12))
        return np.log([each[["fair_points", "high"]].to_numpy().T for each in units]).transpose(1, 0, 2)

    fair, high = runs()
    monkeypatch.setattr(regression, "ENOUGH_PAIRINGS", np.inf)
    plain_fair, plain_high = runs()
    assert (high - fair).mean() < 0.9 * (plain_high - plain_fair).mean()
    assert fair.mean(axis=0) == pytest.approx(plain_fair.mean(axis=0), abs=0.015)
    assert (np.abs(fair - fair.mean(axis=0)) < high - fair).mean() > 0.9


def test_scores_from_the_pricings_own_fights_are_those_at_the_prices_that_it_found(monkeypatch):
    """Its last batch is fought with one unit 7% too cheap."""
    fight_by(monkeypatch, lambda unit, scenario: TRUTH[unit.name])
    solve = MixedSearch.solve

    def astray(search, *rest):
        return solve(replace(search, log_prices=search.log_prices - 0.07 * (np.arange(len(TRUTH)) == 3)), *rest)

    monkeypatch.setattr(MixedSearch, "solve", astray)
    reused = balance(ROSTER.drop(columns="points"), seed=1, trials=8000, **SETTINGS).units
    fresh = balance(ROSTER, seed=1, trials=8000, **SETTINGS).units
    assert reused["score"].tolist() == pytest.approx([0.5] * len(TRUTH), abs=0.012)
    assert reused["army_share"].tolist() == pytest.approx(fresh["army_share"].tolist(), abs=0.02)


def test_a_long_step_for_a_cheap_unit_that_is_limited_to_one_does_not_overshoot(monkeypatch):
    """At a fifth of its worth, its share of the points is so small that the regression's coefficient is about 4."""
    fight_by(monkeypatch, lambda unit, scenario: TRUTH[unit.name])
    game, roster = game_and_roster(GAME, ROSTER.assign(max=[None, 1, *[None] * 6]))
    with priced(roster, read_options(game, roster, given_in(SETTINGS | {"seed": 1})), Workload.prices) as pricing:
        right = pricing.search.log_prices
        search = replace(pricing.search, log_prices=right - np.log(5) * (np.arange(len(right)) == 1))
        errors = search.solution_of(search.fought(pricing.runner, 8000, pricing.draws("far"))).log_prices - right
    assert abs(errors[1] - np.median(errors)) < np.log(2)


def test_support_that_does_harm_is_next_to_free_and_holds_up_no_other_price(monkeypatch):
    worth = {"M4A1 Sherman": 20, "Panzer IV": 30, "Tiger": 45, "Smoke": -2}
    fought = fight_by(monkeypatch, lambda unit, scenario: worth[unit.name])
    monkeypatch.setattr(preparation, "_remembered", {})
    fair = by_name(price(counters(list(worth)), seed=1, tactics="stand", scenario="hamlet", workers=1))
    assert fair["Smoke"] < 30 / 40
    assert fair["Tiger"] == pytest.approx(45, rel=0.03)
    assert sum(fought) < 3 * len(worth) * 12_000
