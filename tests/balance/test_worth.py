"""What an option is worth, however far it takes its unit, and what happens when a search finds no price."""

import runpy

import numpy as np
import pandas as pd
import pytest

from pricing import by_name, units_of
from support import EXAMPLES
from warodds import read_roster
from warodds.balance import balance, check, price
from warodds.balance.prices import solver
from warodds.balance.prices.solver import Search
from warodds.balance.tuning import worth
from warodds.publish.balance.verdicts import what_to_do

GAME = runpy.run_path(str(EXAMPLES / "warband.py"))["game"]
STATS = ["attacks", "skill", "armour", "wounds", "move", "reach"]
PROFILES = {
    "Rat": (1, 6, 7, 1, 4, 1),
    "Champion": (3, 3, 3, 4, 6, 1),
    "Sniper": (3, 2, 6, 2, 6, 36),
    "Monster": (6, 2, 3, 10, 6, 1),
    "Titan": (10, 2, 2, 16, 6, 1),
}
WARBAND = read_roster(EXAMPLES / "warband.csv", game=GAME).to_frame()
MORE = pd.DataFrame({"name": name, "faction": "Kingdom"} | dict(zip(STATS, each)) for name, each in PROFILES.items())  # noqa: B905
EVERYONE = pd.concat([WARBAND, MORE], ignore_index=True)
SETTINGS = {"game": GAME, "anchor": "Spearman", "trials": 2000, "seed": 1}


def turning(units, stats, pairs, **cells):
    """Options that each turn one unit into another."""
    table = units.set_index("name")[stats].astype(int)
    return pd.DataFrame({"unit": a, "option": b, **(table.loc[b] - table.loc[a]), **cells} for a, b in pairs)


def whole_models(result):
    return result.options["fair_points"].to_numpy() + by_name(result)[result.options["unit"]].to_numpy()


@pytest.mark.parametrize("armies", ["pure", pytest.param("mixed", marks=pytest.mark.slow)])
def test_an_option_that_turns_one_unit_into_another_costs_what_that_unit_does(armies):
    pairs = [*(("Spearman", name) for name in PROFILES), ("Rat", "Titan"), ("Titan", "Rat"), ("Monster", "Spearman")]
    roster = read_roster(EVERYONE, game=GAME, options=turning(EVERYONE, STATS, pairs))
    result = price(roster, armies=armies, **SETTINGS | {"trials": 8000})
    fair = by_name(result)
    assert fair["Titan"] / fair["Rat"] > 40  # so from Titan to Rat and back is a range of over a thousand
    assert whole_models(result) == pytest.approx(fair[[to for _, to in pairs]].to_numpy(), rel=0.1)


@pytest.mark.slow
@pytest.mark.parametrize("most", [None, 1])
def test_a_large_option_agrees_with_a_list_that_has_it_as_a_unit(most):
    """Beside the others as a whole, since a new unit in the field moves their prices against each other."""
    options = turning(EVERYONE, STATS, [("Spearman", "Monster")], max=most)
    as_an_option = price(read_roster(WARBAND, game=GAME, options=options), **SETTINGS | {"trials": 8000})
    longer = pd.concat([WARBAND, MORE.query("name == 'Monster'").assign(max=most)])
    as_a_unit = by_name(price(longer, armies="mixed", **SETTINGS | {"trials": 8000}))
    scale = np.exp(np.log(by_name(as_an_option) / as_a_unit).mean())
    assert whole_models(as_an_option)[0] == pytest.approx(as_a_unit["Monster"] * scale, rel=0.1)


@pytest.mark.slow
def test_so_too_in_the_skirmish():
    units = units_of("urban-war-sample", ["Militia", "Trooper", "Gunner", "Walker"], faction=None)
    stats = ["as", "sh", "st", "t", "w", "cd", "sz", "mv", "cal", "fs", "range", "dam", "shots"]
    options = turning(units, stats, [("Militia", "Walker"), ("Walker", "Militia")])
    result = price(read_roster(units, options=options), scenario="open", trials=3000, seed=1)
    assert whole_models(result) == pytest.approx(by_name(result)[["Walker", "Militia"]].to_numpy(), rel=0.1)


@pytest.mark.parametrize("armies", ["pure", "mixed"])
def test_an_option_that_no_price_suits_gets_none_and_fails_the_check(armies):
    units = WARBAND[:3].assign(attacks=1, skill=6, armour=7, wounds=1, move=[4, 5, 6], reach=1)
    god = {"unit": "Spearman", "option": "God", "points": 50, "attacks": 9, "skill": -4, "armour": -5, "wounds": 19}
    result = check(
        read_roster(units, game=GAME, options=pd.DataFrame([god | {"reach": 47}])),
        armies=armies,
        turn_limit=8,
        **SETTINGS,
    )
    row = result.options.iloc[0]
    assert (row["verdict"], np.isnan(row["fair_points"]), row["worth_over"] > 100) == ("unpriced", True, True)
    assert "Spearman with God" in set(result.flagged["name"])
    assert what_to_do(result)[0].endswith("It is unbeatable, so weaken it.")


def test_an_option_whose_search_runs_out_of_steps_gets_no_price(monkeypatch):
    monkeypatch.setattr(worth, "MOST_APPROACHES", 0)
    monkeypatch.setattr(worth, "MOST_TRIES", 1)
    monkeypatch.setattr(worth, "FAR", np.inf)
    options = turning(EVERYONE, STATS, [("Spearman", "Titan")], points=40)
    result = check(read_roster(WARBAND, game=GAME, options=options), armies="pure", **SETTINGS)
    assert result.options["verdict"][0] == "unpriced"
    assert "did not settle" in result.options["reason"][0]
    assert "Spearman with Titan" in set(result.flagged["name"])


@pytest.fixture
def _astray(monkeypatch):
    """The last batch starts with one unit at two and a half times its price."""
    solve = Search.solve

    def from_afar(search, *others):
        return solve(search._moved(others[0], 0.9 * (np.arange(len(search.field)) == 0)), *others)

    monkeypatch.setattr(Search, "solve", from_afar)


def test_a_search_that_starts_its_last_batch_far_off_fights_on(request):
    right = by_name(price(WARBAND, **SETTINGS))
    request.getfixturevalue("_astray")
    assert by_name(price(WARBAND, **SETTINGS)).to_numpy() == pytest.approx(right.to_numpy(), rel=0.05)


@pytest.mark.usefixtures("_astray")
def test_a_unit_whose_search_runs_out_of_steps_gets_no_price(monkeypatch):
    monkeypatch.setattr(solver, "SHORT_STEP", 0.2)
    monkeypatch.setattr(Search, "_last_step", Search._newton_step)
    result = balance(WARBAND, effort="quick", **SETTINGS)
    assert by_name(result, "verdict")["Archer"] == "unpriced"
    assert "did not settle" in by_name(result, "reason")["Archer"]
    assert "Archer" in set(result.flagged["name"])
