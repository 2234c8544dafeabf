"""The method, on a game whose true prices are known."""

import numpy as np
import pytest

from pricing import Counting, Wrestling
from warodds.balance.fighting.draws import Draws
from warodds.balance.fighting.field import Field
from warodds.balance.fighting.pairings import Entrants
from warodds.balance.fighting.runner import FightRunner
from warodds.balance.prices.gaps import verdict
from warodds.balance.prices.preparation import prepare
from warodds.balance.prices.solver import Fate


def solved(strengths, meets=None, fights=20_000):
    meets = ~np.eye(len(strengths), dtype=bool) if meets is None else meets
    field = Field(Entrants(tuple(strengths), np.zeros((len(strengths), 1), int)), meets, np.array([0]))
    runner = FightRunner(Wrestling(), Counting(), 1)
    search = prepare(runner, field, {}, mixed=False).search
    prices = np.exp(search.solve(runner, fights, Draws(1, "test")).log_prices)
    return prices / prices[0], search.fates.tolist(), runner.executor.fights


def test_prices_are_in_proportion_to_strength():
    strengths = [10, 13, 20, 45, 90, 150]
    prices, fates, _ = solved(strengths)
    assert prices * 10 == pytest.approx(strengths, rel=0.02)
    assert set(fates) == {Fate.PRICED}


def test_two_factions_that_meet_only_each_other_converge_too():
    sides = np.array([0, 0, 1, 1, 1])
    strengths = [10, 30, 12, 50, 80]
    assert solved(strengths, sides[:, None] != sides)[0] * 10 == pytest.approx(strengths, rel=0.02)


def test_units_beyond_forty_to_one_drop_out_and_leave_the_rest_right():
    prices, fates, _ = solved([10, 20, 30, 15, 0.01, 9000])
    assert fates == [*[Fate.PRICED] * 4, Fate.HOPELESS, Fate.UNBEATABLE]
    assert prices[:4] * 10 == pytest.approx([10, 20, 30, 15], rel=0.02)


@pytest.mark.parametrize(("strength", "fate"), [(1e6, Fate.UNBEATABLE), (1e-4, Fate.HOPELESS)])
@pytest.mark.parametrize("others", [[1, 15], [1, 3, 30], [10, 11]])
def test_one_extreme_unit_changes_no_other_price(others, strength, fate):
    prices, fates, _ = solved([*others, strength], fights=2000)
    assert fates == [*[Fate.PRICED] * len(others), fate]
    assert prices[:-1] == pytest.approx(solved(others, fights=2000)[0], rel=1e-9)


def test_the_fights_grow_with_the_units_and_not_with_the_pairs():
    few, many = (solved(np.geomspace(10, 60, units).tolist(), fights=2000)[2] for units in (8, 64))
    assert many / few == pytest.approx(8, rel=0.25)


@pytest.mark.parametrize(
    ("points", "low", "high", "expected"),
    [
        (89, 99, 101, "under-costed"),
        (91, 99, 101, "fair"),
        (109, 99, 101, "fair"),
        (111, 99, 101, "over-costed"),
        (85, 80, 125, "fair"),
        (120, 80, 125, "fair"),
        (0, 99, 101, "under-costed"),
        (None, 99, 101, "priced"),
    ],
)
def test_a_verdict_needs_both_the_interval_and_the_tolerance(points, low, high, expected):
    assert verdict(points, 100, low, high, 0.1) == expected
