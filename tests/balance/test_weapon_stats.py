"""Weapons' stats in the balance tools."""

from typing import Annotated

import pandas as pd

from warodds import read_roster
from warodds.balance import balance, diff, formula, tune
from warodds.rules import D6, AttackSituation, Battle, Game, Number, Record, Unit, Weapon, successes

ROUGHLY = {"effort": "quick", "seed": 1, "workers": 1}


class Rifleman(Unit):
    wounds = Number("wounds", 1, 1, 1)


class Gun(Weapon):
    shots = Number("dice rolled", 1, 12)


def shoot(dice, attacker, weapon, defender, situation):
    return successes(dice, "to hit", weapon.shots, D6, 6)


class Rank(Record):
    unit: Rifleman
    weapons: Annotated[list[Gun], 2]
    weapon_count: int
    left: int


class Range(Record):
    a: Rank
    b: Rank


def nothing(dice, state):
    pass


def hits_by(dice, rank):
    """At 10 inches, so a melee weapon counts for nothing."""
    hits = 0
    for _ in range(rank.left):
        for weapon in rank.weapons[: rank.weapon_count]:
            if weapon.range >= 10:
                hits += shoot(dice, rank.unit, weapon, rank.unit, AttackSituation(10))
    return hits


def volleys(dice, state):
    on_b, on_a = hits_by(dice, state.a), hits_by(dice, state.b)
    state.a.left, state.b.left = state.a.left - on_a, state.b.left - on_b


game = Game("volleys", Rifleman, weapon=Gun, attack=shoot, battle=Battle(Range, nothing, volleys, health="wounds"))


def roster(carbine=3):
    names = ["Rifle, Knife", "Rifle", "Carbine", "Repeater"]
    units = pd.DataFrame({"name": list("ABCD"), "points": [20, 20, 24, 30], "weapons": names})
    guns = [("Rifle", 24, 2), ("Carbine", 18, carbine), ("Repeater", 18, 5), ("Knife", None, 2)]
    return read_roster(units, game=game, weapons=pd.DataFrame(guns, columns=["name", "range", "shots"]))


def test_only_a_stat_that_is_played_has_a_value():
    values = balance(roster(), game=game, stat_values=True, **ROUGHLY).stat_values.set_index(["unit", "stat"])
    assert values.loc[("A", "missile shots"), "low"] > 0
    assert values.loc[("A", "melee shots"), "points"] == values.loc[("A", "missile range"), "points"] == 0


def test_tuning_says_when_a_weapon_is_shared():
    """With one more shot, A is just what C is."""
    fair = tune(roster(), "C", game=game, lock="weapons", **ROUGHLY).fair_points
    best = tune(roster(), "A", points=fair, game=game, **ROUGHLY).suggestions.iloc[0]
    assert best["stats"] == {"missile shots": 3}
    assert best["change"] == "Rifle shots 2 to 3 (on its own copy of Rifle, which other units keep)"
    assert tune(roster(), "A", points=fair, game=game, lock="Rifle", **ROUGHLY).suggestions.empty
    assert "copy" not in tune(roster(), "D", points=fair, game=game, **ROUGHLY).suggestions["change"][0]


def test_diff_sees_an_edited_weapon():
    changed = diff(roster(), roster(carbine=6), game=game, **ROUGHLY).units.query("changed")
    assert changed[["name", "edit"]].to_numpy().tolist() == [["C", "Carbine redefined"]]


def test_a_formula_reads_them():
    found = formula(roster(), game=game, neighbours=40, **ROUGHLY)
    assert "missile shots" in {each.trait.name for each in found.rule.model.additions} | {
        factor.trait.name for part in found.rule.model.parts for factor in part.factors
    }
