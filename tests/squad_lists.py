"""A small game of squads, with an invented list whose options come in groups."""

import io
from typing import NamedTuple

import pandas as pd

from warodds import read_roster
from warodds.rules import D6, Game, Keywords, Number, TableBattle, Unit, Weapon, rule, successes


class Words(NamedTuple):
    banner: bool = False
    trample: int = 0


class Arm(Weapon):
    attacks = Number("dice for each of these", 1, 10)
    need = Number("the number to hit", 2, 6, 4)


class Band(Unit):
    models = Number("models in it", 1, 20, 1)
    wounds = Number("wounds of one model", 1, 10, 1)
    move = Number("inches", 1, 12, 6)
    furthest = Number("the range of its longest weapon", 0, 100, 0)
    special = Keywords("its keywords", Words)

    def derive(self):
        self.furthest = max((each.range or 0 for each in self.listing.weapons), default=0)

    def extra_weapons(self):
        if self.special.trample:
            yield {"name": "Hooves", "attacks": self.special.trample}


@rule
def strike(dice, attacker, weapon, defender, situation):
    return successes(dice, "to hit", situation.count * weapon.attacks, D6, weapon.need)


game = Game("bands", Band, weapon=Arm, attack=strike, battle=TableBattle(health="wounds", move="move", models="models"))

UNITS = """name,faction,points,models,wounds,weapons,special
Warrior,North,100,10,1,"8 Club, 2 Pike",
Riders,North,90,3,2,3 Club,trample 2
Scout,North,30,2,1,2 Bow,
Scout,South,40,2,1,"2 Bow, 2 Club",
"""
WEAPONS = """name,range,attacks,need
Club,,1,4
Pike,,1,3
Spear,,2,4
Spear (A3),,3,4
Bow,18,1,5
2 Axes,,2,3
"""
OPTIONS = """unit,faction,option,group,points,replaces,weapons,special,max,move
Warrior,,Spears,All,20,8 Club,8 Spear,,1,
Warrior,,Bows,All,15,8 Club,8 Bow,,,
Warrior,,Pike,Any,5,3 Club,3 Pike,,4,
Warrior,,Sword and Bow,Any,7,1 Club,"1 Club, 1 Bow",,4,
Warrior,,Boots,,2.5,,,,2,+1
Scout,South,Spears,Arms,4,2 Club,2 Spear,,1,
Scout,South,Boots,Feet,1,,,,1,+5
Scout,South,Wings,Back,3,,,,1,+2
"""


def frame(text):
    return pd.read_csv(io.StringIO(text), dtype=str, keep_default_na=False)


def read(units=UNITS, options=OPTIONS, game=game):
    return read_roster(frame(units), game=game, weapons=frame(WEAPONS), options=options and frame(options))


def arms(unit):
    return {each.name: each.carried for each in unit.listing.weapons}
