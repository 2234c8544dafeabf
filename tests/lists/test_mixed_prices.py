"""Prices in mixed armies: first on tanks, whose fights are cheap, and then on the bundled army list."""

import json
import runpy
from collections import Counter
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

import sharing
from army_lists import SAMPLE, army_list
from pricing import QUICK, ROUGH, Counting, Wrestling, by_name, counters, edited, stats_but, with_copy
from support import EXAMPLES, ROOT
from warodds import InputError, PriceWarning, RosterWarning, read_roster
from warodds.balance import balance, check, diff, price, rebalance, tune
from warodds.balance.fighting.armies import LOTS, ArmyLists, common_budget
from warodds.balance.fighting.draws import Draws
from warodds.balance.fighting.field import gather_field
from warodds.balance.fighting.runner import FightRunner
from warodds.balance.prices import preparation
from warodds.balance.prices.mixed import MixedSearch
from warodds.balance.tuning.upgrades import Upgrades
from warodds.engine.jobs import FightJob
from warodds.publish.balance.printouts import balance_printout

pytestmark = pytest.mark.usefixtures("shared_fights")

TANKS = ["M4A1 Sherman", "M5 Stuart", "Firefly", "Panzer IV", "StuG III", "Tiger"]
SKIRTS = {"unit": "Panzer IV", "option": "Skirts", "points": 5, "armour": 1, "max": 2}
PAINT = {"unit": "Tiger", "option": "Paint", "points": 0}
PLAY = FightJob.__call__  # before any test shares its fights


def tanks(**columns):
    return counters(TANKS, **{"max": [None, None, 2, None, None, 1], "min": [2, *[None] * 5]} | columns)


def listed(frame, options=(SKIRTS, PAINT)):
    return read_roster(frame, options=pd.DataFrame(options))


def assert_legal(roster, army):
    """Worked out afresh from the list's own cells."""
    totals = Counter()
    for name, count in army.items():
        base, _, option = name.partition(" with ")
        totals[base] += count
        assert not option or count <= (roster[name].listing.option.most or count), army
    for name, count in totals.items():
        cells = roster[name].columns()
        assert (cells["min"] or 1) <= count <= (cells["max"] or count), army
    assert len({roster[name].faction for name in army}) == 1
    assert sum(count for name, count in totals.items() if roster[name].columns().get("commander")) <= 1


def test_drawn_armies_are_legal_and_even():
    roster, count = read_roster(SAMPLE), 4000
    prices, lots = (
        np.array([unit.points for unit in roster], float),
        np.random.default_rng(1).random((2 * LOTS + 3, count)),
    )
    lists = ArmyLists(roster.units, np.arange(len(roster)), prices, blocks=False)
    cores, budget = (lots[:2] * len(roster)).astype(int), lists.budget(lots[2])
    armies = [lists.around(cores[side], budget, np.full(count, 40), lots[3 + side :: 2]) for side in (0, 1)]
    budget = common_budget(budget, *armies)
    models = armies[0].bought(budget)
    for kinds, counts in zip(armies[0].kind[:500], models, strict=False):
        assert_legal(roster, {roster.names[kind]: number for kind, number in zip(kinds, counts, strict=True) if number})
    spent = (models * armies[0].price).sum(axis=1) / budget
    assert models[:, 0].all()
    assert 2.5 < (models > 0).sum(axis=1).mean() < 3.5
    assert all(abs(spent[cores[0] == kind].mean() - 1) < 0.03 for kind in range(len(roster)))


def test_a_pairings_lots_do_not_depend_on_its_job():
    draws = Draws(1, "any")
    assert np.array_equal(draws.uniforms(np.arange(100), 6)[:, [70, 33]], draws.uniforms(np.array([70, 33]), 6))


def test_auto_is_mixed_for_a_limit_or_an_option_and_the_result_says_so():
    plain = counters(TANKS[:2])
    quick = QUICK | {"trials": 100}
    assert price(plain, **quick).basis.armies == "pure"
    assert price(plain, armies="mixed", **quick).basis.armies == "mixed"
    assert price(plain.assign(unique=["no", "yes"]), **quick).basis.armies == "mixed"
    assert price(listed(plain, [SKIRTS | {"unit": "M5 Stuart"}]), **quick).basis.armies == "mixed"
    assert "whatever its limits" in price(plain.assign(max=[None, 1]), armies="pure", **quick).units["caveat"][1]


def test_prices_are_found_in_a_game_whose_true_ones_are_known():
    """There, a side wins by its total strength, so that is each unit's price, whatever its company and its limits."""
    roster = read_roster(SAMPLE)
    strengths = {unit: unit.points for unit in roster}

    class Ring(Wrestling):
        rules = SimpleNamespace(
            fights_in_a_job=4096, stays_put=lambda unit: False, layout=SimpleNamespace(blocks=False)
        )

        def job(self, units, lineups, seed):
            return super().job([strengths[unit] for unit in units], lineups, seed)

    runner = FightRunner(Ring(), Counting(), 1)
    field, _ = gather_field(runner.setup, roster.units, enemies_only=False, mixed=True)
    search = MixedSearch.start(field).warmed_up(runner, 6, Draws(1, "a")).settled(runner, 6000, Draws(1, "b"))
    found = search.solve(runner, 20_000, Draws(1, "c")).log_prices
    errors = found - np.log([strengths[unit] for unit in field.entrants.units])
    assert np.abs(errors - np.median(errors)).max() < 0.04


def test_twins_get_one_price_and_workers_change_nothing(monkeypatch):
    """No fight is shared between the runs, and neither is the search that leads up to the last batch."""
    prices, fought = [], []
    monkeypatch.setattr(FightJob, "__call__", PLAY)
    for workers in (1, 3):
        monkeypatch.setattr(preparation, "_remembered", {})
        executor = Counting()
        prices.append(price(with_copy(tanks(), "Tiger", "Twin"), **ROUGH, workers=workers, executor=executor))
        fought.append(executor.fights)
    assert fought[0] == fought[1] > len(TANKS) * ROUGH["trials"]
    assert by_name(prices[0])["Twin"] == by_name(prices[0])["Tiger"]
    pd.testing.assert_frame_equal(prices[0].units, prices[1].units)


@pytest.mark.slow
@pytest.mark.parametrize("armies", ["mixed", "pure"])
def test_an_option_is_worth_what_the_changed_unit_gains(armies):
    """Against the same change made to a copy of the unit, which the other method prices. It is large, to beat noise."""
    settings, thick = QUICK | {"armies": armies, "trials": 6000}, SKIRTS | {"armour": 3}
    options = price(listed(tanks(), [thick, PAINT]), **settings).options.set_index("option")
    armour = read_roster("white-star-rising")["Panzer IV"].armour + thick["armour"]
    prices = by_name(price(with_copy(tanks(), "Panzer IV", "Armoured", armour=armour, max=2), **settings))
    assert options.loc["Skirts", "fair_points"] == pytest.approx(prices["Armoured"] - prices["Panzer IV"], rel=0.25)
    assert options.loc["Skirts", "low"] > 0
    assert options.loc["Paint", ["fair_points", "low", "high", "verdict"]].tolist() == [0, 0, 0, "fair"]


def test_the_whole_study_of_a_list_as_json():
    roster = listed(tanks(points=[40, 25, 60, 40, 40, 90]))
    result = balance(roster, **ROUGH)
    document = json.loads(json.dumps(balance_printout(result).document))
    assert (document["armies"], document["skill"]) == ("mixed", None)
    assert {"unit", "option", "points", "fair_points", "low", "high", "verdict"} <= document["options"][0].keys()
    assert len(document["teams"]) == 6
    for team in document["teams"]:
        assert_legal(roster, team["units"])
        assert (
            sum(roster[name].points * count for name, count in team["units"].items()) == team["points"] <= result.budget
        )


@pytest.mark.slow
def test_tune_and_diff_follow():
    old = tanks(points=[40, 25, 60, 40, 40, 90])
    options = QUICK | {"tactics": "advance"}
    result = diff(listed(old), listed(edited(old, "Firefly", armour=6), [SKIRTS | {"armour": 3}, PAINT]), **options)
    assert result.units.set_index("name").loc["Firefly", "low"] > 0
    assert result.options.set_index("option")["changed"].to_dict() == {"Skirts": True, "Paint": False}
    fair = by_name(price(old, **options))["Firefly"]
    tuning = tune(
        old, "Firefly", points=fair * 1.3, lock=stats_but("armour", "save", "ap_firepower", "ap_to_hit"), **options
    )
    assert tuning.basis.armies == "mixed"
    changed = edited(old, "Firefly", points=fair * 1.3, **tuning.suggestions.query("confirmed")["stats"][0])
    assert check(changed, **options | {"seed": 2}).units.set_index("name").loc["Firefly", "verdict"] == "fair"
    with pytest.raises(InputError, match="is an option"):
        tune(listed(old), "Panzer IV with Skirts")


def test_what_was_not_played_is_never_robust_and_keeps_its_points(tmp_path):
    frame = counters(TANKS[:3], points=[40, 25, 500], special=[None, None, "Ace"], crew=[5, 4, 4])
    with pytest.warns(RosterWarning):
        roster = read_roster(frame)
    result = balance(roster, **ROUGH)
    row = result.units.iloc[2]
    assert (row["trust"], row["not_played"], result.basis.unplayed_columns) == ("situational", "Ace", ["crew"])
    assert "Not played: Ace." in row["caveat"]
    with pytest.warns(PriceWarning, match="Firefly is left as it was"):
        assert rebalance(roster, tmp_path / "new.csv", **ROUGH).roster["Firefly"].points == 500


def test_an_option_that_only_adds_is_not_priced_below_nothing_and_says_why(monkeypatch):
    """The fights are made to say the opposite of the truth, as tactics that misplay a unit might."""
    fought = Upgrades._fought
    monkeypatch.setattr(
        Upgrades, "_fought", lambda *given: [each._replace(gains=-each.gains) for each in fought(*given)]
    )
    frame = counters(["M4A1 Sherman", "Panzer IV"])
    options = [{"unit": "M4A1 Sherman", "option": name, "armour": by} for name, by in (("Sandbags", 2), ("Rust", -2))]
    sandbags, rust = price(listed(frame, options), tactics="stand", **QUICK).options.itertuples()
    assert (sandbags.fair_points, "only adds" in sandbags.caveat, rust.low > 0) == (0, True, True)


def test_a_designers_own_game_is_priced_in_mixed_armies():
    """Its fights look their attacks up in tables, which an absent kind must not shift. Twins of two factions agree."""
    game = runpy.run_path(str(EXAMPLES / "warband.py"))["game"]
    units = read_roster(EXAMPLES / "warband.csv", game=game).to_frame()[:3].assign(max=[None, 2, 1], faction="One")
    both = pd.concat([units, units.assign(name="Other " + units["name"], faction="Two")])
    options = pd.DataFrame([{"unit": units["name"][0], "option": "Hardy", "wounds": 1}])
    result = price(read_roster(both, game=game, options=options), game=game, trials=2000, seed=1, tactics="advance")
    fair = result.units["fair_points"].to_numpy()
    assert fair[:3] == pytest.approx(fair[3:], rel=0.1)
    assert result.options["low"][0] > 0


def test_a_game_with_one_skill_says_so():
    with pytest.warns(PriceWarning, match="changes nothing"):
        price(counters(TANKS[:2]), skill="novice", **QUICK | {"trials": 100})


@pytest.mark.slow
def test_intervals_cover_a_long_run():
    roster = listed(tanks(points=[40, 25, 60, 40, 40, 90]), [SKIRTS])

    def rows(**options):
        prices = price(roster, scenario=QUICK["scenario"], **options)
        return pd.concat([prices.units, prices.options], ignore_index=True)

    long_run = rows(trials=10_000, seed=1000)["fair_points"]
    covered = [long_run.between(run["low"], run["high"]) for run in (rows(trials=300, seed=seed) for seed in range(60))]
    assert 0.92 <= np.mean(covered) <= 0.98


@pytest.mark.slow
@pytest.mark.xdist_group("medic")
def test_the_medic_is_dearer_than_its_twin_with_no_rule():
    folder = ROOT / "data" / "rosters" / SAMPLE
    garrison = pd.read_csv(folder / "units.csv").query("name in ['Militia', 'Trooper', 'Medic']")
    frame = with_copy(garrison, "Medic", "Twin", special=None)
    roster = read_roster(frame, weapons=folder / "weapons.csv", special=folder / "special-rules.csv")
    units = price(roster, seed=1).units.set_index("name")
    assert units.loc["Medic", "low"] > units.loc["Twin", "high"]


@pytest.mark.slow
def test_each_special_rule_has_a_value():
    special = ["Keen | self | shots | +2 |", "Frail | enemy | damage | pass |"]
    roster = army_list(special, Plain={}, Hero={"special": "Keen, Frail", "max": 2})
    values = balance(roster, stat_values=True, seed=1, scenario="close", tactics="hold", trials=1500).stat_values
    rules = values.query("is_rule").set_index("stat")
    assert (set(rules["unit"]), rules.loc["Keen", "low"] > 0, rules.loc["Frail", "high"] < 0) == ({"Hero"}, True, True)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::warodds.PriceWarning")
@pytest.mark.xdist_group("report")
class TestTheBundledList:
    """It shares its fights with the default report."""

    def test_teams_are_legal_and_what_only_adds_is_not_below_nothing(self):
        result = sharing.balance(SAMPLE, seed=1)
        for army in result.teams["units"]:
            assert_legal(read_roster(SAMPLE), army)
        assert len(result.teams) == 9
        adding = result.options.set_index("option").loc[["Camouflage", "Jet pack", "Acid glands"]]
        assert (adding["high"] > 0).all()
        assert adding["caveat"].isna().all()
        assert set(result.variants.query("varies == 'skill'")["variant"]) == {"novice"}

    def test_check_passes_on_a_fresh_seed_until_a_unit_or_an_option_is_cut(self, tmp_path):
        rebalanced = rebalance(SAMPLE, tmp_path / "fair.xlsx", lists=False, seed=1).roster
        assert check(rebalanced, seed=2).flagged.empty
        gun = rebalanced["Trooper with Machine gun"]
        points = {unit.name: unit.points for unit in rebalanced.units[::3]} | {gun.name: gun.listing.option.points}
        for names in (list(points)[::2], list(points)[1::2]):  # few enough at once to leave the median price alone
            edits = {name: {"points": round(points[name] * 0.7, 1)} for name in names}
            flagged = check(rebalanced.save(tmp_path / "cut.xlsx", edits, overwrite=True), seed=2).flagged
            assert dict(zip(flagged["name"], flagged["verdict"], strict=True)) == dict.fromkeys(names, "under-costed")
