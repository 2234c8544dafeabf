"""What the prices of the White Star Rising counters must bear out, on the bundled maps."""

import numpy as np
import pytest

import sharing
from pricing import by_name, counters, units_of
from warodds import nations_at_war as naw
from warodds.balance import balance, check, price, rebalance
from warodds.balance.fighting.uncertainty import reach

pytestmark = [
    pytest.mark.slow,
    pytest.mark.filterwarnings("ignore::warodds.PriceWarning"),
    pytest.mark.usefixtures("shared_fights"),
    pytest.mark.xdist_group("counters"),
]

ROSTER = "white-star-rising"
FLAK = ["M16", "Crusader AA", "Wirbelwind"]


@pytest.fixture(scope="module")
def study():
    return sharing.balance(ROSTER, seed=1)


@pytest.fixture(scope="module")
def fair():
    return rebalance(ROSTER, lists=False, seed=1).units


def test_every_counter_and_mission_is_priced_and_breaks_even(study, fair):
    """The scores of `rebalance` are from fresh fights."""
    assert (set(study.units["verdict"]), len(study.units)) == ({"priced"}, 26)
    assert study.units["score"].between(0.47, 0.53).all()
    assert fair["score"].between(0.47, 0.53).all()
    assert study.units["caveat"].isna().all()


@pytest.mark.parametrize(
    "dearest_first",
    [
        ["King Tiger", "Tiger", "Panzer IV", "M5 Stuart"],
        ["US Paratroops", "US Infantry"],
        ["Barrage 4-4", "Barrage 4-5", "Barrage 3-5"],
        ["Typhoon", "Stuka"],
    ],
    ids=" > ".join,
)
def test_better_counters_cost_clearly_more(study, dearest_first):
    low, high = (by_name(study, end)[dearest_first].to_numpy() for end in ("low", "high"))
    assert (low[:-1] > high[1:]).all()


def test_flak_costs_more_where_there_are_aircraft(study):
    """Beside the other ground units, in mixed armies both times."""
    grounded = price(units_of(ROSTER).query("kind != 'aircraft'"), seed=1)
    others = units_of(ROSTER).query("kind in ['soft', 'hard']")["name"]
    gains = np.log(by_name(study) / by_name(grounded))
    margins = np.hypot(*(np.log(by_name(each, "high") / by_name(each))[FLAK] for each in (study, grounded)))
    assert gains[FLAK].mean() - gains[others].mean() > margins.mean()


def test_a_second_rebalance_changes_next_to_nothing(fair):
    again = rebalance(units_of(ROSTER, points=fair["points"]), lists=False, seed=2).units
    assert ((again["points"] - again["old_points"]).abs() <= np.maximum(0.03 * again["old_points"], 1)).all()


def test_check_passes_on_a_fresh_seed_until_a_price_is_cut(fair):
    rebalanced = units_of(ROSTER, points=fair["points"])
    assert check(rebalanced, seed=2).flagged.empty
    names = ["Tiger", "US Infantry", "Wirbelwind", "Stuka", "Barrage 4-5"]
    rebalanced.loc[rebalanced["name"].isin(names), "points"] *= 0.7
    flagged = check(rebalanced, seed=2).flagged
    assert dict(zip(flagged["name"], flagged["verdict"], strict=True)) == dict.fromkeys(names, "under-costed")


def test_a_better_stat_never_lowers_a_price():
    """Many stats do next to nothing, so the intervals are widened to hold for all of them at once."""
    roster = counters(["M4A1 Sherman", "Panther", "US Infantry", "Wirbelwind", "Typhoon", "Barrage 4-5"])
    values = balance(roster, stat_values=True, seed=1, trials=5000, tactics="stand", scenario="hamlet").stat_values
    better = values["stat"].map({stat.column: stat.better for stat in naw.game.unit.stats}) * values["change"]
    margins = (values["high"] - values["low"]) / 2 * reach(len(values)) / reach()
    assert len(values) > 60
    assert values[better * values["points"] < -margins].empty
    assert (better * values["points"] > margins).sum() > 20
