"""Prices for a long list of options, against fights whose true prices are known."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from long_rosters import GAME, fight_by, long_roster
from warodds import read_roster
from warodds.balance import price, rebalance
from warodds.publish.balance.definitions import of_table

pytestmark = pytest.mark.filterwarnings("ignore::warodds.RosterWarning", "ignore::warodds.PriceWarning")

SETTINGS = {"game": GAME, "seed": 1, "workers": 1, "tactics": "advance", "trials": 600, "effort": "quick"}
ODD = (2.5, 0.5)


def by_its_stats(unit):
    return np.sqrt((unit.attacks * (7 - unit.skill) / 6 + 0.15 * unit.move * (1 + unit.flies)) * unit.wounds)


def listed(monkeypatch, count, own, **columns):
    """The roster, each option's true points, and the sizes of the jobs. No stat shows a share of `own` of them."""
    units, generator = long_roster(30, factions=2), np.random.default_rng(1)
    changes = {"attacks": (0, 0, 1, 2, -1), "wounds": (1, 1, 3, 8), "move": (0, 0, 2)}
    options = pd.DataFrame(
        {"unit": generator.choice(units["name"], count), "option": [f"Kit {number}" for number in range(count)]}
        | {name: generator.choice(values, count) for name, values in changes.items()}
        | {"points": 5, **columns}
    )
    roster, quirks = read_roster(units, game=GAME, options=options), np.exp(generator.normal(0, own, count))
    quirks[: len(ODD)] = ODD
    worth = {unit: unit.points for unit in roster}
    for unit, quirk in zip(roster.options, quirks, strict=True):
        worth[unit] = unit.base_unit.points * by_its_stats(unit) / by_its_stats(unit.base_unit) * quirk
    truth = np.array([worth[unit] - worth[unit.base_unit] for unit in roster.options])
    return roster, truth, fight_by(monkeypatch, lambda unit, scenario: worth[unit], parting=True)


@pytest.mark.parametrize("own", [0.01, 0.08])
def test_intervals_hold_the_true_extra_points_even_of_an_odd_option(monkeypatch, own):
    roster, truth, _ = listed(monkeypatch, 200, own)
    result = price(roster, **SETTINGS)
    found = result.options
    assert ((found["low"] <= truth) & (truth <= found["high"])).mean() > 0.89  # four standard errors below 95%
    assert list(found["fair_points"][: len(ODD)]) == pytest.approx(truth[: len(ODD)], rel=0.25)
    assert found["fair_points"].corr(pd.Series(truth), method="spearman") > 0.8
    assert "leans on those of options that make like changes" in " ".join(of_table(result, "options"))


def test_borrowing_narrows_the_intervals(monkeypatch):
    def width(roster):
        found = price(roster, **SETTINGS).options[:100]
        return (found["high"] - found["low"]).median()

    roster, _, _ = listed(monkeypatch, 200, 0.01)
    assert width(roster) < width(replace(roster, options=roster.options[:100]))  # though those have twice the fights


def test_an_option_that_is_not_played_gets_no_fights_and_keeps_its_points(monkeypatch):
    roster, _, fought = listed(monkeypatch, 130, 0.01, special=[None] * 3 + ["Unheard of"] * 127)
    result = rebalance(roster, **SETTINGS | {"trials": 100})
    assert list(result.options["fair_points"].notna()) == [True] * 3 + [False] * 127
    assert list(result.options["points"][3:]) == [5] * 127
    assert "only if it and its unit are wholly played" in result.options["reason"][3]
    with_them = sum(fought)
    rebalance(replace(roster, options=roster.options[:3]), **SETTINGS | {"trials": 100})
    assert sum(fought) == 2 * with_them
