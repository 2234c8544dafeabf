"""Prices in armies of up to 40 units, on the bundled fights."""

import numpy as np
import pytest

from warodds import read_roster
from warodds.balance.arguments import priced
from warodds.balance.fighting.uncertainty import reach
from warodds.balance.matchups.field_scores import field_scores
from warodds.balance.options import read_options
from warodds.balance.workload import Workload
from warodds.game import known_game

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore::warodds.PriceWarning")]

FRESH_FIGHTS = 1200


@pytest.mark.parametrize(
    ("name", "budget", "scenario"), [("white-star-rising", 1100, "hamlet"), ("urban-war-army-list", 750, "square")]
)
def test_two_pricings_agree_and_their_armies_break_even_in_fresh_fights(name, budget, scenario):
    """Each finds its own rough prices, since their budgets differ by a hair."""
    roster, found = read_roster(name), []
    for seed in (1, 2):
        given = {"budget": budget + seed, "scenario": scenario, "effort": "quick", "trials": 400, "seed": seed}
        with priced(roster, read_options(known_game(roster.game), roster, given), Workload.prices) as pricing:
            assert len(pricing.priced) == len(roster)
            found.append(pricing.prices)
            if seed == 1:
                pricing.trials = FRESH_FIGHTS
                misses = field_scores(pricing, pricing.fair_points, "fresh").score - 0.5
                assert np.abs(misses).max() < 4 * 0.5 / np.sqrt(FRESH_FIGHTS / 2)  # a line-up's two fights go alike
                assert np.sqrt(np.mean(misses**2)) < 0.03
    first, second = found
    moves = np.log(second.fair / first.fair)
    noise = np.hypot(*(np.log(each.high / each.fair) for each in found)) * reach(10 * len(moves)) / reach()
    assert (np.abs(moves) <= noise).all()
    assert np.median(np.abs(moves)) < 0.05
