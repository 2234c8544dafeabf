"""`balance` and `price` on small rosters."""

import math
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pytest

import sharing
from pricing import QUICK, ROUGH, TANKS, Counting, by_name, counters, edited, with_copy
from staging import score
from warodds import InputError
from warodds import nations_at_war as naw
from warodds.balance import balance, price
from warodds.balance.prices import preparation

POINTS = [60, 45, 130, 180]
UNARMED = dict.fromkeys(counters().filter(regex="ap_|he_|assault_").columns)


@pytest.fixture(scope="module")
def study():
    roster = counters([*TANKS, "M16", "US Infantry", "P-47"], points=[60, 45, 160, 140, None, 35, 90])
    roster = with_copy(roster, "Tiger", "Dear Tiger", points=185)
    roster = with_copy(roster, "Panzer IV", "Slow Panzer", move=3)
    return balance(roster, trials=3000, seed=1, scenario=["farmland", "hamlet"], armies="pure")


def test_at_its_fair_price_a_unit_breaks_even_in_fights_asked_for_one_by_one():
    fair = by_name(price(counters(["M4A1 Sherman", "Tiger"]), tactics="stand", **QUICK | {"trials": 40_000}))
    ratio, total = fair["Tiger"] / fair["M4A1 Sherman"], 0
    for tigers in range(2, 9):
        fewer, chance_of_more = divmod(tigers * ratio, 1)
        for shermans, weight in ((fewer, 1 - chance_of_more), (fewer + 1, chance_of_more)):
            teams = {"a": {"Tiger": tigers}, "b": {"M4A1 Sherman": shermans}, "scenario": QUICK["scenario"]}
            run = naw.firefight.simulate(**teams, a_tactics="stand", b_tactics="stand", trials=6000, seed=int(shermans))
            total += score(run) * weight / 7
    assert total == pytest.approx(0.5, abs=0.015)  # over four standard errors of the two runs together


def test_each_kind_of_verdict(study):
    verdicts = by_name(study, "verdict")
    assert list(verdicts[["Panzer IV", "Tiger", "M16", "P-47"]]) == [
        "over-costed",
        "under-costed",
        "priced",
        "unpriced",
    ]
    assert "only in mixed armies" in by_name(study, "reason")["P-47"]
    assert math.isnan(by_name(study)["P-47"])
    assert by_name(study, "score")["Panzer IV"] < 0.4


def test_the_median_ratio_to_the_rosters_points_is_one(study):
    assert (study.units["points"] / study.units["fair_points"]).median() == pytest.approx(1, abs=1e-3)


def test_a_range_spans_every_scenario_size_and_tactics(study):
    assert set(study.variants["variant"]) == {"farmland", "hamlet", "smaller", "larger", "by-profile", "second-best"}
    prices = pd.concat([study.variants, study.units]).groupby("name")["fair_points"]
    assert by_name(study, "range_low").dropna().to_dict() == prices.min().dropna().to_dict()
    assert by_name(study, "range_high").dropna().to_dict() == prices.max().dropna().to_dict()


@pytest.mark.slow
def test_a_verdict_that_one_scenario_overturns_is_situational():
    """The Stuart is given the points that it is worth in one scenario, and the Sherman a tenth of the Panzer's."""

    @sharing.fights()
    def studied(stuart):
        roster = counters(["Panzer IV", "M4A3E8 Sherman", "M5 Stuart", "Tiger"], points=[100, 10, stuart, 150])
        return balance(
            roster, trials=8000, seed=1, scenario=["hamlet", "farmland"], tactics="stand", anchor="Panzer IV"
        )

    worth = studied(None).variants.query("name == 'M5 Stuart'").set_index("variant")["fair_points"]
    assert abs(worth["hamlet"] / worth["farmland"] - 1) > 0.15, "these scenarios no longer differ enough"
    result = studied(worth["hamlet"])
    assert list(by_name(result, "trust")[["M5 Stuart", "M4A3E8 Sherman"]]) == ["situational", "robust"]


def test_matchups_are_given_both_ways_and_add_up(study):
    scores = study.matchups.set_index(["a", "b"])
    assert len(scores) == 8 * 7
    for (a, b), row in scores.iterrows():
        assert row["score"] + scores.loc[(b, a), "score"] == pytest.approx(1)
        assert 0 <= row["low"] <= row["score"] <= row["high"] <= 1


def test_flak_against_infantry_is_lopsided_and_closes_a_cycle(study):
    assert study.lopsided.set_index(["a", "b"])["low"]["M16", "US Infantry"] > 0.7
    assert study.lopsided["score"].is_monotonic_decreasing
    assert study.lopsided["score"].min() >= 0.7
    scores = study.fair_matchups.set_index(["a", "b"])["score"]
    assert len(study.cycles)
    for row in study.cycles.itertuples():
        assert min(scores[row.a, row.b], scores[row.b, row.c], scores[row.c, row.a]) >= 0.55


def test_a_dearer_twin_and_a_slower_copy_are_dominated(study):
    pairs = set(zip(study.dominated["unit"], study.dominated["by"], strict=True))
    assert {("Dear Tiger", "Tiger"), ("Slow Panzer", "Panzer IV"), ("Panzer IV", "M4A1 Sherman")} <= pairs
    points = by_name(study, "points")
    assert all(points[by] <= points[unit] and (by, unit) not in pairs for unit, by in pairs)


def test_teams_keep_to_their_budget_and_faction_and_can_be_played(study):
    prices, sides = by_name(study, "points").fillna(by_name(study)), by_name(study, "faction")
    assert set(study.teams["faction"]) == {"Allies", "Germany"}
    for row in study.teams.itertuples():
        parts = [part.split(" ", 1) if part[0].isdigit() else (1, part) for part in row.team.split(" + ")]
        assert sum(int(count) * prices[name] for count, name in parts) == pytest.approx(row.points)
        assert row.points <= study.budget
        assert {sides[name] for _, name in parts} == {row.faction}
    allies = study.teams.query("faction == 'Allies'").iloc[0]
    assert allies["low"] > 0.5
    played = naw.firefight.simulate(a=allies["team"], b="Tiger", a_tactics="stand", b_tactics="stand", trials=1, seed=1)
    assert sorted(played.inputs["a"].split(" + ")) == sorted(allies["team"].split(" + "))
    assert study.factions.iloc[0]["low"] > 0.5  # the Panzers are over-costed


def test_duplicates_count_once_and_get_one_price():
    crowded = counters()
    for number in range(5):
        crowded = with_copy(crowded, "M5 Stuart", f"Stuart {number}")
    alone, prices = by_name(price(counters(), **QUICK)), by_name(price(crowded, **QUICK))
    assert prices[TANKS].to_dict() == alone.to_dict()
    assert set(prices.filter(like="Stuart")) == {20}


def test_points_and_the_order_of_rows_do_not_sway_the_ratios():
    first = by_name(price(counters(points=POINTS), anchor="Tiger", **QUICK))
    second = by_name(price(counters(points=[1, 999, 0, 180])[::-1], anchor="tiger", **QUICK))
    assert first.to_dict() == second.to_dict()
    assert first["Tiger"] == 180


def test_an_enemies_field_ignores_friends():
    def tiger(roster):
        return by_name(
            price(roster, field="enemies", tactics="stand", anchor="M4A1 Sherman", **QUICK | {"trials": 20_000})
        )["Tiger"]

    duel = counters(["M4A1 Sherman", "Tiger"])
    assert tiger(counters(["M4A1 Sherman", "Tiger", "German Infantry"])) == pytest.approx(tiger(duel), rel=0.025)


def test_a_unit_that_never_breaks_even_is_unpriced_and_the_rest_are_priced():
    result = balance(with_copy(counters(), "M5 Stuart", "Lorry", **UNARMED), **ROUGH)
    assert by_name(result, "verdict").to_dict() == dict.fromkeys(TANKS, "priced") | {"Lorry": "unpriced"}
    assert "Never breaks even" in by_name(result, "reason")["Lorry"]
    assert by_name(result).min() == 20


@pytest.mark.parametrize(
    "roster",
    [
        counters(["Tiger"]),
        counters(["P-47", "Stuka"]),
        counters(["US Infantry", "German Infantry"], morale=None),
        counters(["Tiger", "M10"], **UNARMED),
        edited(counters(["Tiger", "M10"]), "M10", move=None),
    ],
)
def test_a_roster_with_nothing_to_compare_is_all_unpriced(roster):
    result = balance(roster, stat_values=True, **QUICK)
    assert set(result.units["verdict"]) == {"unpriced"}
    assert result.units["reason"].notna().all()
    assert result.matchups.empty
    assert list(result.teams.columns[:2]) == ["faction", "team"]


@pytest.mark.slow
def test_stat_values_are_zero_for_a_stat_with_no_effect_and_agree_with_repricing():
    options = QUICK | {"anchor": "M5 Stuart", "trials": 6000, "tactics": "stand"}
    result = balance(roster := counters(TANKS[1:]), stat_values=True, **options)
    values = result.stat_values.set_index(["unit", "stat"])
    useless = values.loc[("Tiger", "reduced_he_firepower")]  # nothing here is soft
    assert list(useless[["points", "low", "high"]]) == [0, 0, 0]
    assert values.loc[("Tiger", "save"), "high"] < 0
    assert values.loc[("M5 Stuart", "save"), "change"] == -1
    gain = by_name(price(edited(roster, "Panzer IV", armour=3), **options)) - by_name(result)
    assert values.loc[("Panzer IV", "armour"), "points"] == pytest.approx(gain["Panzer IV"], abs=1.5)
    assert gain["Panzer IV"] > 4


def test_the_executor_and_the_workers_change_no_number(monkeypatch):
    results = []
    with ThreadPoolExecutor(3) as threads:
        for options in ({"workers": 1}, {"workers": 7, "executor": Counting()}, {"executor": threads}):
            monkeypatch.setattr(preparation, "_remembered", {})
            results.append(balance(counters(points=POINTS), **ROUGH | options))
    for other in results[1:]:
        for table in ("units", "matchups", "variants", "teams", "factions"):
            pd.testing.assert_frame_equal(getattr(other, table), getattr(results[0], table), check_exact=True)
    assert not by_name(price(counters(points=POINTS), **ROUGH | {"seed": 2})).equals(by_name(results[0]))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"anchor": "Tigre"}, "Did you mean 'Tiger'"),
        ({"anchor": "P-47"}, "anchor: P-47 cannot be priced"),
        ({"anchor": "M10"}, "has no points to set the scale by"),
        ({"tolerance": "150%"}, "tolerance: '150%'"),
        ({"tolerance": float("nan")}, "tolerance: nan"),
        ({"trials": 5}, "100 or more"),
        ({"field": "enemy"}, "Did you mean 'enemies'"),
        ({"field": "enemies"}, "no two factions"),
        ({"tactics": "hold"}, "tactics: 'hold'"),
        ({"scenario": "streets"}, "the scenario 'streets'"),
        ({"edges": "natural"}, "for Nations at War, the option 'edges'"),
        ({"budget": 50}, "fewer than two different units"),
        ({"budget": -1}, "budget: -1"),
        ({"executor": 4}, "not a concurrent.futures.Executor"),
    ],
)
def test_bad_options_are_named(options, message):
    roster = counters(["Tiger", "M10", "P-47"], points=[180, None, 50], side="Any")
    with pytest.raises(InputError, match=message):
        balance(roster, **QUICK | {"armies": "pure"} | options)


@pytest.mark.slow
def test_a_large_budget_finds_no_exploit_in_opponents_that_cannot_spend_it():
    """Nothing here is soft, so the two Tigers fight alike, and no team of them has an edge."""
    roster = with_copy(counters(["M4A1 Sherman", "Tiger"], side="One"), "Tiger", "Late Tiger", he_firepower=4)
    result = balance(roster, budget=1000, tactics="stand", **QUICK)
    assert by_name(result)["M4A1 Sherman"] * 40 < 1000 < by_name(result)["Tiger"] * 40
    assert not result.teams["exploit"].any()
    with pytest.raises(InputError, match="no army can spend 1,000,000 points"):
        balance(roster, budget=10**6, tactics="stand", **QUICK)


def test_units_that_cost_nothing_are_under_costed_and_make_no_teams():
    result = balance(counters(points=0), **ROUGH)
    assert set(result.units["verdict"]) == {"under-costed"}
    assert (result.budget, len(result.teams)) == (None, 0)
