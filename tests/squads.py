"""A small game of squads, with invented profiles, and the odds of its attacks worked out without the product."""

import io
from collections import Counter
from fractions import Fraction
from math import comb

import pandas as pd

from warodds import read_roster
from warodds.rules import D6, Amount, Game, Number, TableBattle, Unit, Weapon, Wounds, YesNo, graded, rule, successes


class Band(Unit):
    models = Number("models", 1, 20, title="Models")
    skill = Number("the roll to hit", 2, 6, title="Skill")
    armour = Number("the roll to block", 2, 7, title="Armour")
    wounds = Number("of one model", 1, 12, title="Wounds")
    move = Number("inches", 0, 12, 6, title="Move")


class Tool(Weapon):
    attacks = Number("dice for each", 1, 10, title="Attacks")
    pierce = Number("taken off the roll to block", 0, 4, 0, title="Pierce")
    blast = Number("hits for each hit, up to the models there", 0, 6, 0, title="Blast")
    damage = Amount("of each wound, on one model", 1, title="Damage")
    rends = YesNo("a 6 to hit is blocked only on 6")
    lance = YesNo("one more die each, on a charge from over 5")


@rule
def volley(dice, attacker, weapon, defender, situation):
    attacks = weapon.attacks + (weapon.lance and situation.charged_from > 5)
    need = min(defender.armour + weapon.pierce - (situation.cover and not weapon.blast), 6)
    skill = min(attacker.skill + (situation.distance > 12), 6)
    sixes, hits, _ = graded(dice, "to hit", situation.count * attacks, D6, (6, skill))
    if weapon.rends:
        return sixes - successes(dice, "block", sixes, D6, 6) + hits - successes(dice, "block", hits, D6, need)
    hits = (sixes + hits) * max(min(weapon.blast, situation.targets), 1)
    return Wounds(hits - successes(dice, "block", hits, D6, need), each=weapon.damage)


def game_of(attack=volley, unit=Band, **more):
    battle = TableBattle(health="wounds", models="models", move="move")
    return Game("bands", unit, weapon=Tool, attack=attack, battle=battle, **more)


game = game_of()

UNITS = """name,faction,points,models,skill,armour,wounds,weapons
Tinkers,Hill,150,3,3,3,3,"3 Kettle, 3 Spanner"
Reavers,Marsh,90,5,4,3,1,5 Spanner
Diggers,Hill,70,5,4,5,1,"4 Mattock, 1 Auger"
Ogres,Marsh,130,3,4,4,3,"2 Mattock, 1 Maul"
Riders,Hill,180,3,3,4,3,"3 Spear, 3 Talons"
Slingers,Marsh,60,6,5,6,1,"5 Sling, 1 Bolt"
"""
WEAPONS = """name,range,min_range,attacks,pierce,blast,damage,rends,lance
Kettle,12,,1,1,3,1,no,no
Spanner,,,1,0,0,1,no,no
Mattock,,,1,1,0,1,no,no
Auger,,,1,2,0,3,no,no
Maul,,,2,1,0,d3,no,no
Spear,,,1,0,0,1,no,yes
Talons,,,1,0,0,1,yes,no
Sling,18,,1,0,0,1,no,no
Bolt,24,4,2,2,0,2,no,no
"""


def read(units=UNITS, weapons=WEAPONS, game=game):
    return read_roster(pd.read_csv(io.StringIO(units)), game=game, weapons=pd.read_csv(io.StringIO(weapons)))


def binomial(count, chance):
    return {won: comb(count, won) * chance**won * (1 - chance) ** (count - won) for won in range(count + 1)}


def lost_to(attacker, weapon, defender, situation):
    """The chance of each number of wounds lost to one kind of weapon, by a squad with no end of models."""
    dice = situation.count * (weapon.attacks + (weapon.lance and situation.charged_from > 5))
    hit = Fraction(7 - min(attacker.skill + (situation.distance > 12), 6), 6)
    unblocked = Fraction(min(defender.armour + weapon.pierce - (situation.cover and not weapon.blast), 6) - 1, 6)
    if weapon.rends:
        return binomial(dice, Fraction(5, 36) + (hit - Fraction(1, 6)) * unblocked)
    lumps, sizes = Counter(), range(weapon.damage.least, weapon.damage.most + 1)
    for hits, chance in binomial(dice, hit).items():
        for wounds, share in binomial(hits * max(min(weapon.blast, situation.targets), 1), unblocked).items():
            lumps[wounds] += chance * share
    answer, so_far = Counter(), {0: Fraction(1)}
    for number in range(max(lumps) + 1):
        after = Counter()
        for lost, chance in so_far.items():
            answer[lost] += chance * lumps[number]
            for size in sizes:
                room = defender.wounds - (situation.hurt + lost) % defender.wounds
                after[lost + min(size, room)] += chance / len(sizes)
        so_far = after
    return +answer
