"""Aircraft and missions, which have prices only as parts of an army."""

import pytest

from pricing import QUICK, by_name, counters, edited, worths_in_tanks
from warodds import nations_at_war as naw
from warodds.balance import balance, check, diff, even, price, tune

pytestmark = pytest.mark.usefixtures("shared_fights")

GROUND = ["M4A1 Sherman", "Panzer IV"]
SUPPORT = ["Typhoon", "Barrage 3-5", "Barrage 4-4"]
PLAIN = QUICK | {"tactics": "stand"}


@pytest.fixture(scope="module")
def study():
    return balance(counters(GROUND + SUPPORT), **PLAIN)


def test_support_is_priced_in_mixed_armies_and_has_no_matchups(study):
    assert study.basis.armies == "mixed"
    assert set(study.units["verdict"]) == {"priced"}
    assert by_name(study, "low")["Barrage 4-4"] > by_name(study, "high")["Barrage 3-5"]
    assert set(study.matchups["a"]) == set(GROUND)
    assert by_name(study)["M4A1 Sherman"] == 20 > by_name(study)["Barrage 3-5"]


def test_aircraft_are_priced_under_both_readings(study):
    assert set(study.variants.query("varies == 'damaged_aircraft'")["variant"]) == {"aborts"}


def test_a_mission_joins_any_side_and_an_aircraft_its_own(study):
    assert set(study.teams["faction"]) == {"Allies", "Germany"}
    for row in study.teams.itertuples():
        assert row.units.keys() & {*GROUND}
        assert row.units.get("Typhoon", 0) <= (2 if row.faction == "Allies" else 0)
        assert naw.firefight.explain(a=row.team, b="Tiger", a_tactics="stand", b_tactics="stand", turn_limit=1).rolls


def test_in_armies_of_one_kind_support_is_unpriced_and_changes_nothing():
    result = price(counters(GROUND + SUPPORT), armies="pure", **PLAIN)
    assert all("only in mixed armies" in reason for reason in by_name(result, "reason")[SUPPORT])
    assert by_name(result)[GROUND].equals(by_name(price(counters(GROUND), **PLAIN)))


def test_one_ground_unit_is_enough_to_price_support_against():
    """The aircraft's side has no army, so it joins the one that there is."""
    assert price(counters(["Panzer IV", "Typhoon"]), **PLAIN).units["fair_points"].gt(0).all()


def test_diff_and_tune_take_a_mission(study):
    roster = counters(GROUND + SUPPORT)
    found = diff(roster, edited(roster, "Barrage 3-5", he_firepower=6), **PLAIN)
    assert by_name(found, "low")["Barrage 3-5"] > 0
    assert len(found.matchups) == 1
    tuning = tune(roster, "Barrage 3-5", points=by_name(study)["Barrage 4-4"], **PLAIN | {"tolerance": 0.2})
    assert tuning.suggestions["stats"][0].keys() <= {"he_firepower", "he_to_hit"}


def test_a_gap_too_small_to_matter_in_cheap_support_is_not_flagged():
    """A mission of one die that needs a 6 is worth next to nothing. It may be out by a thirtieth of the median tank."""
    roster = edited(counters([*GROUND, "Barrage 3-5"], points=[70, 120, 1]), "Barrage 3-5", he_firepower=1, he_to_hit=6)
    anchored = PLAIN | {"anchor": "Panzer IV", "trials": 4000}
    fair = by_name(price(roster, **anchored))
    for share, verdict in ((0.95, "fair"), (1.05, "over-costed")):
        points = fair["Barrage 3-5"] + share * fair[GROUND].mean() / 30
        found = check(edited(roster, "Barrage 3-5", points=points), **anchored)
        assert points > max(by_name(found, "high")["Barrage 3-5"], 1.1 * fair["Barrage 3-5"])
        assert by_name(found, "verdict")["Barrage 3-5"] == verdict


def test_even_finds_the_missions_that_make_up_for_a_tank():
    teams = {"a": "7 Panzer IV", "b": "6 Panzer IV", "a_tactics": "stand", "b_tactics": "stand"}
    found = even("naw", vary="Barrage 4-4", scenario="river", trials=2000, seed=1, **teams)
    assert found.rows["score"].min() < 0.5 < found.rows["score"].max()
    assert found.count > 0


def test_the_report_gives_each_price_in_tanks(study):
    worths, fair = worths_in_tanks(study, counters(GROUND + SUPPORT)), by_name(study)
    for name in SUPPORT:
        assert worths[name]["in tanks"] == f"{fair[name] / fair['Panzer IV']:.2f}"
    # It hits with 5/2 dice on four sorties in six and with 2 on one, and is spent on a roll no higher than its hits.
    assert worths["Typhoon"]["sorties"] == f"{6 / (4 / 6 * 5 / 2 + 1 / 6 * 2):.1f}"
