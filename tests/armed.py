"""A small game with weapons. Its attack is Warcry's, and its profiles are invented."""

from warodds import read_roster
from warodds.rules import D6, Game, LineBattle, Number, Unit, Weapon, YesNo, graded, rule


class Brawler(Unit):
    move = Number("inches an action", 1, 12, title="Move")
    toughness = Number("toughness", 1, 8)
    wounds = Number("wounds", 1, 60)
    hero = YesNo("may lead")


class Arm(Weapon):
    attacks = Number("dice rolled", 1, 10, aliases=["a"])
    strength = Number("strength", 1, 10)
    damage = Number("damage of a hit", 1, 6)
    critical = Number("damage of a 6", 1, 12, title="Critical hit")


@rule
def strike(dice, attacker, weapon, defender, situation):
    toughness = defender.toughness + situation.cover
    need = 3 if weapon.strength > toughness else 4 if weapon.strength == toughness else 5
    sixes, hits, _ = graded(dice, "to hit", weapon.attacks + situation.charging, D6, (6, need))
    return sixes * weapon.critical + hits * weapon.damage


def game_of(unit=Brawler, weapon=Arm, attack=strike, name="brawl"):
    move = "move" if "move" in unit.declared else "wounds"
    return Game(name, unit, weapon=weapon, attack=attack, battle=LineBattle(health="wounds", move=move))


game = game_of()

UNITS = """name,faction,points,move,toughness,wounds,hero,weapons
Smith,Town,75,4,4,12,no,Mallets
Runner,Wild,55,5,3,8,no,Hatchet
Warden,Town,200,4,5,20,yes,"Dirk, Longbow"
Hunter,Wild,100,4,4,10,no,"Hatchet, Pike"
"""
WEAPONS = """name,min_range,range,attacks,strength,damage,critical
Mallets,,,4,3,1,4
Hatchet,0,1,3,3,1,3
Dirk,,,3,4,1,4
Longbow,3,20,3,4,2,4
Pike,0,2,2,5,2,5
"""


def files(folder, units=UNITS, weapons=WEAPONS):
    for name, text in (("units.csv", units), ("weapons.csv", weapons)):
        (folder / name).write_text(text, encoding="utf-8")
    return folder / "units.csv", folder / "weapons.csv"


def read(folder, units=UNITS, weapons=WEAPONS, game=game):
    units, weapons = files(folder, units, weapons)
    return read_roster(units, game=game, weapons=weapons)
