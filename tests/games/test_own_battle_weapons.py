"""Weapons in a designer's own battle."""

from fractions import Fraction
from typing import Annotated

import pandas as pd
import pytest

from pricing import by_name
from support import plausible
from warodds import RuleError, read_roster
from warodds.balance import balance
from warodds.rules import D6, AttackSituation, Battle, Game, Number, Record, Unit, Weapon, rule, successes


class Trooper(Unit):
    wounds = Number("wounds", 1, 9, 1)


class Gun(Weapon):
    shots = Number("dice rolled", 1, 10)


@rule
def shoot(dice, attacker, weapon, defender, situation):
    return successes(dice, "to hit", weapon.shots, D6, 5 + situation.cover)


class Model(Record):
    unit: Trooper
    weapons: Annotated[list[Gun], 3]
    weapon_count: int


class Squad(Record):
    models: Annotated[list[Model], 40]
    count: int
    left: int


class Street(Record):
    a: Squad
    b: Squad


def nothing(dice, street):
    pass


def volley(dice, squad, target, situation):
    hits = 0
    for model in squad.models[: squad.left]:
        for weapon in model.weapons[: model.weapon_count]:
            if weapon.min_range < situation.distance <= weapon.range:
                hits += shoot(dice, model.unit, weapon, target.models[0].unit, situation)
    return hits


def exchange(dice, street):
    """At 10 inches, and A is in cover."""
    on_b = volley(dice, street.a, street.b, AttackSituation(10))
    on_a = volley(dice, street.b, street.a, AttackSituation(distance=10, cover=True))
    street.a.left, street.b.left = street.a.left - on_a, street.b.left - on_b


def game_of(state, turn, weapon=Gun, unit=Trooper):
    return Game(
        "street", unit, weapon=weapon, attack=weapon and shoot, battle=Battle(state, nothing, turn, health="wounds")
    )


street = game_of(Street, exchange)
GUNS = pd.DataFrame(
    [("Rifle", 24, 0, 1), ("Twin", 12, 0, 2), ("Mortar", 48, 10, 5), ("Knife", None, 0, 3)],
    columns=["name", "range", "min_range", "shots"],
)


def troopers(game, **weapons):
    return read_roster(
        pd.DataFrame({"name": list(weapons), "wounds": 1, "weapons": list(weapons.values())}), game=game, weapons=GUNS
    )


def fits(run, chance, *outcome):
    return plausible(round(run.probability(*outcome) * run.trials), run.trials, chance)


def test_each_model_has_its_own_weapons_compiled_and_in_plain_python():
    """A has 1 + 2 + 1 dice in range, at 5+. B has 2, at 6+."""
    roster = troopers(street, Hero="Knife, Rifle, Twin", Crew="Mortar, Rifle", Gunner="Twin")
    fight = {"roster": roster, "a": "Hero + Crew", "b": "Gunner", "turn_limit": 1, "seed": 1}
    run = street.battle.simulate(trials=50_000, **fight)
    assert fits(run, Fraction(2, 3) ** 4, "b_left", 1)
    assert fits(run, Fraction(5, 6) ** 2, "a_left", 2)
    told = [street.battle.explain(trial=trial, **fight) for trial in range(30)]
    assert sorted(each.size for each in told[0].rolls) == [1, 1, 2, 2]
    compiled = street.battle.simulate(trials=30, **fight)
    assert sum(each.outcomes["a_left"] for each in told) == round(30 * compiled.mean("a_left"))


def test_prices_tell_apart_units_that_differ_only_in_weapons():
    roster = troopers(street, One="Rifle", Two="Twin", Both="Knife, Twin")
    prices = by_name(balance(roster, game=street, trials=2000, seed=1))
    assert prices["Two"] > 1.25 * prices["One"]
    assert prices["Both"] == pytest.approx(prices["Two"], rel=0.05)


def blocks_with(unit=Trooper, **fields):
    side = type("Block", (Record,), {"__annotations__": {"unit": unit, "left": int, **fields}})
    return type("State", (Record,), {"__annotations__": {"a": side, "b": side}})


def test_a_block_has_weapons_too_and_a_change_to_one_lasts_for_that_fight():
    def reload_and_fire(dice, state):
        gun = state.a.weapons[0]
        state.a.weapons[0] = gun._replace(shots=gun.shots + 1)
        state.b.left -= shoot(dice, state.a.unit, state.a.weapons[0], state.b.unit, AttackSituation())

    game = game_of(blocks_with(weapons=Annotated[list[Gun], 1], weapon_count=int), reload_and_fire)
    fight = {"roster": troopers(game, One="Rifle"), "a": "One", "b": "One", "turn_limit": 2}
    assert fits(game.battle.simulate(trials=20_000, seed=1, **fight), Fraction(2, 3) ** 5, "b_left", 1)
    assert [each.size for each in game.battle.explain(rolls=[1] * 5, **fight).rolls] == [2, 3]


@pytest.mark.parametrize("fields", [{}, {"weapons": int}])
def test_a_battle_with_no_place_for_weapons_is_neither_fought_nor_priced(fields):
    game = game_of(blocks_with(**fields), nothing)
    roster = troopers(game, One="Rifle", Two="Twin")
    remedy = r"no place for the \w+ of \w+.*Give Block the fields weapons: Annotated\[list\[Gun\], 6\] and weapon_count"
    with pytest.raises(RuleError, match=remedy):
        game.battle.simulate(roster=roster, a="One", b="Two")
    with pytest.raises(RuleError, match=remedy):
        balance(roster, game=game)


def test_no_weapon_is_dropped_for_want_of_a_place():
    roster = troopers(street, Hoarder="Knife, Mortar, Rifle, Twin")
    with pytest.raises(RuleError, match="no place for the Twin of Hoarder"):
        street.battle.simulate(roster=roster, a="Hoarder", b="Hoarder")


@pytest.mark.parametrize("fields", [{"weapons": Annotated[list[Gun], 2]}, {"weapons": Gun, "weapon_count": int}])
def test_weapons_need_a_list_and_a_count(fields):
    with pytest.raises(RuleError, match=r"Block needs the fields weapons: .* and weapon_count: int"):
        game_of(blocks_with(**fields), nothing)


def test_a_place_for_weapons_needs_a_game_that_has_them():
    class Unarmed(Unit):
        wounds = Number("wounds", 1, 9)

    with pytest.raises(RuleError, match="give the Game weapon=Gun"):
        game_of(blocks_with(Unarmed, weapons=Annotated[list[Gun], 2], weapon_count=int), nothing, None, Unarmed)
