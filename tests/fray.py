"""A small game for special rules. Plainly, one die hits on 4+ and is blocked on 4+, so it deals 1/4 of a wound."""

from typing import NamedTuple

import pandas as pd

from army_lists import rows
from warodds import read_roster
from warodds.rules import (
    D6,
    Game,
    Keywords,
    LineBattle,
    Melee,
    Morale,
    Number,
    Orders,
    Rolls,
    TableBattle,
    Unit,
    Weapon,
    YesNo,
    passes,
    rule,
    successes,
)


class UnitWords(NamedTuple):
    hero: bool = False
    horns: int = 0


class WeaponWords(NamedTuple):
    twin_linked: bool = False


class Arm(Weapon):
    attacks = Number("dice rolled", 1, 40, 1)
    ap = Number("taken off the roll to block", 0, 5, 0)
    special = Keywords("its keywords", WeaponWords)


class Fighter(Unit):
    move = Number("inches", 0, 24, 6)
    charge = Number("inches", 0, 24, 12)
    skill = Number("the roll to hit", 1, 9, 4)
    armour = Number("the roll to block", 1, 9, 4)
    nerve = Number("the roll for morale", 1, 9, 4)
    wounds = Number("wounds", 1, 200)
    height = Number("no rule reads it", 1, 9, 2)
    mounted = YesNo("it rides")
    special = Keywords("its keywords", UnitWords)

    def extra_weapons(self):
        if self.special.horns:
            yield {"name": "Horns", "attacks": self.special.horns}


@rule
def attack(dice, attacker, weapon, defender, situation):
    hits = successes(dice, "to hit", weapon.attacks * (1 + weapon.special.twin_linked), D6, attacker.skill)
    return hits - successes(dice, "block", hits, D6, defender.armour + weapon.ap - situation.cover)


@rule
def morale(dice, unit):
    return passes(dice, "morale", D6, unit.nerve)


TABLE = TableBattle(
    health="wounds", move="move", activation=Orders(charge="charge"), melee=Melee(tires=True), morale=Morale(morale)
)
LINE = LineBattle(health="wounds", move="move")
DEFENDERS = Rolls(defenders=["block"])


def game_of(attack=attack, battle=TABLE, rolls=DEFENDERS, weapon=Arm):
    return Game("fray", type("Fighter", (Fighter,), {}), weapon=weapon, attack=attack, battle=battle, rolls=rolls)


game = game_of()
WEAPONS = ("Sword | | 1 | 0 |", "Bow | 24 | 1 | 0 |", "Flail | | 3 | 0 |", "Spear | 2 | 1 | 0 |")


def read(special=(), weapons=(), options=None, game=game, **units):
    """`special` has rows such as `Keen | self | to hit | +1 | charging`."""
    usual = {"wounds": 50} | ({"weapons": "Sword, Bow, Flail, Spear"} if game.weapon else {})
    tables = {
        "special": rows("rule who test effect when", special) if special else None,
        "weapons": rows("name range attacks ap special", [*WEAPONS, *weapons]) if game.weapon else None,
        "options": pd.DataFrame(options) if options else None,
    }
    return read_roster(pd.DataFrame([{"name": name} | usual | own for name, own in units.items()]), game=game, **tables)


def with_rule(text, game=game, bearer=None, other=None):
    """Rows of one rule, with `/` between. Only `Bearer` has it."""
    special = [f"Knack | {row}" for row in text.split("/")]
    return read(special, game=game, Bearer={"special": "Knack"} | (bearer or {}), Other=other or {})
