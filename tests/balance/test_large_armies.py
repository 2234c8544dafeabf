"""Prices in armies of up to 40 units, on the bundled fights."""

from dataclasses import replace

import numpy as np
import pytest

from warodds import read_roster
from warodds.balance.arguments import priced
from warodds.balance.fighting.uncertainty import reach
from warodds.balance.matchups.field_scores import field_scores
from warodds.balance.options import read_options
from warodds.balance.prices.pricing import Pricing
from warodds.balance.workload import Workload
from warodds.game import known_game

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore::warodds.PriceWarning")]

FRESH_FIGHTS = 1200


@pytest.mark.parametrize(
    ("name", "budget", "scenario"), [("white-star-rising", 1100, "hamlet"), ("urban-war-army-list", 750, "square")]
)
def test_two_pricings_agree_and_their_armies_break_even_in_fresh_fights(name, budget, scenario):
    """The second plays the same doctrines, as on any other seed. Its budget gives it rough prices of its own."""
    roster = read_roster(name)
    given = {"budget": budget, "scenario": scenario, "effort": "quick", "trials": 400, "seed": 1}
    with priced(roster, read_options(known_game(roster.game), roster, given), Workload.prices) as first:
        doctrines = dict(zip(map(first.setup.identity, first.priced), first.entrants.doctrines.tolist(), strict=True))
        second = Pricing(roster, replace(first.options, budget=budget + 1, seed=2), first.runner, doctrines)
        first.trials = FRESH_FIGHTS
        misses = field_scores(first, first.fair_points, "fresh").score - 0.5
    assert len(first.priced) == len(second.priced) == len(roster)
    assert np.abs(misses).max() < 4 * 0.5 / np.sqrt(FRESH_FIGHTS / 2)  # a line-up's two fights go alike
    assert np.sqrt(np.mean(misses**2)) < 0.03
    margins = np.hypot(*(np.log(each.prices.high / each.prices.fair) for each in (first, second)))
    assert (np.abs(np.log(second.prices.fair / first.prices.fair)) <= margins * reach(10 * len(roster)) / reach()).all()
    assert np.median(margins) < 0.15
