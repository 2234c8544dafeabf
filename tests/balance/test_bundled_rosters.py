"""What the prices of the bundled Urban War profiles must bear out, at the default settings."""

from copy import copy
from dataclasses import replace

import numpy as np
import pytest

from pricing import by_name, edited, units_of, with_copy
from warodds.balance import balance, check, price, rebalance, tools
from warodds.balance.teams.search import search_teams
from warodds.game import known_game

pytestmark = [
    pytest.mark.slow,
    pytest.mark.xdist_group("profiles"),
    pytest.mark.filterwarnings("ignore::warodds.PriceWarning"),
    pytest.mark.usefixtures("shared_fights"),
]


ROSTER = "urban-war-sample"


@pytest.fixture(scope="module")
def rebalanced():
    return units_of(ROSTER, points=rebalance(ROSTER, lists=False, seed=1).units["points"])


def test_at_fair_prices_every_unit_breaks_even_in_fresh_fights():
    scores = rebalance(ROSTER, step=0.001, lists=False, seed=2).units["score"].dropna()
    assert len(scores) == 12
    assert scores.between(0.47, 0.53).all()


def test_a_second_rebalance_changes_next_to_nothing(rebalanced):
    again = rebalance(rebalanced, lists=False, seed=2).units.dropna(subset="points")
    assert ((again["points"] - again["old_points"]).abs() <= np.maximum(0.03 * again["old_points"], 1)).all()


def test_check_passes_until_any_one_price_is_cut(rebalanced):
    assert check(rebalanced).flagged.empty
    for row in rebalanced.dropna(subset="points").itertuples():
        flagged = check(edited(rebalanced, row.name, points=row.points * 0.7)).flagged
        assert dict(zip(flagged["name"], flagged["verdict"], strict=True)) == {row.name: "under-costed"}


def test_twins_get_one_price():
    units = units_of(ROSTER)
    prices = by_name(price(with_copy(units, units["name"][1], "Twin"), seed=1))
    assert prices["Twin"] == prices[units["name"][1]]


def test_a_better_stat_never_lowers_a_price():
    """One scenario favours shooting, and the other melee."""
    study = balance(ROSTER, stat_values=True, seed=1, trials=1500, scenario=["open", "close"])
    values = study.stat_values
    better = (
        values["stat"].map({stat.column: stat.better for stat in known_game(study.basis.game).unit.stats})
        * values["change"]
    )
    assert len(values) > 150
    assert values[((better > 0) & (values["high"] < 0)) | ((better < 0) & (values["low"] > 0))].empty
    clear = values[((better > 0) & (values["low"] > 0)) | ((better < 0) & (values["high"] < 0))]
    assert set(clear["stat"]) >= {"as", "sh", "st", "t", "w", "cd", "mv", "range", "dam", "shots"}
    assert set(clear.query("stat == 'w'")["unit"]) == set(study.units["name"])


@pytest.mark.parametrize(("trials", "seeds"), [(300, 60), (1000, 90)])
def test_intervals_cover_a_long_run(trials, seeds, long_run):
    runs = (price(ROSTER, trials=trials, seed=seed).units for seed in range(seeds))
    covered = np.concatenate([long_run.between(run["low"], run["high"])[long_run.notna()] for run in runs])
    assert 0.92 <= covered.mean() <= 0.98


@pytest.fixture(scope="module")
def long_run():
    return price(ROSTER, trials=40_000, seed=1000).units["fair_points"]


def test_a_commander_steadies_timid_troops(monkeypatch):
    """Its troops fail most command tests without it. The gain is small, so only the teams get many trials."""

    def thorough(pricing, *others):
        pricing = copy(pricing)
        pricing.options = replace(pricing.options, trials=100_000)
        return search_teams(pricing, *others)

    monkeypatch.setattr(tools, "search_teams", thorough)
    units = units_of("urban-war-sample", ["Militia", "Sergeant", "Gunner"], cd=4, faction="One", points=[12, 34, 36])
    (row,) = balance(units, seed=1, trials=1000, scenario="open", budget=150).commanders.itertuples()
    assert "Sergeant" in row.team
    assert "Sergeant" not in row.team_without
    assert row.low > 0
