"""Age of Fantasy, by OnePageRules, without magic. ../age-of-fantasy.md says what is assumed.

Most of its special rules are rows of age_of_fantasy_special.csv. The keywords here say the rest.
"""

from typing import NamedTuple

from warodds.rules import (
    D6,
    Army,
    Game,
    Keywords,
    Melee,
    Morale,
    Number,
    Orders,
    Per,
    Rolls,
    TableBattle,
    Unit,
    Weapon,
    Wounds,
    clamp,
    graded,
    passes,
    roll,
    rule,
    successes,
)


class UnitWords(NamedTuple):
    hero: bool = False
    flying: bool = False
    scout: bool = False
    ambush: bool = False
    infiltrate: bool = False
    bounding: bool = False
    fearless: bool = False
    unpredictable_fighter: bool = False
    fear: int = 0
    impact: int = 0
    ravage: int = 0


class WeaponWords(NamedTuple):
    rending: bool = False
    fracture: bool = False
    pierce: bool = False
    counter: bool = False
    impact: bool = False
    ravage: bool = False
    blast: int = 0
    deadly: int = 0


class Arm(Weapon):
    attacks = Number("dice for each of these", 1, 30, title="Attacks")
    ap = Number("taken off the roll to block", 0, 9, 0, title="AP")
    special = Keywords("its keywords", WeaponWords)


class Squad(Unit):
    models = Number("models in it", 1, 20, 1, title="Models")
    quality = Number("the roll to hit, and for morale", 2, 6, title="Quality")
    defense = Number("the roll to block", 2, 6, title="Defense")
    tough = Number("wounds of one model", 1, 30, 1, title="Tough")
    advance = Number("inches, before it shoots", 0, 24, 6, title="Advance")
    rush = Number("inches", 0, 24, 12, title="Rush")
    charge = Number("inches, into melee", 0, 24, 12, title="Charge")
    counters = Number("Impact dice that each model cancels", 0, 1, 0)
    special = Keywords("its keywords", UnitWords)

    def derive(self):
        self.counters = int(any(each.special.counter for each in self.listing.weapons))

    def extra_weapons(self):  # one for each model
        for name, attacks in (("Impact", self.special.impact), ("Ravage", self.special.ravage)):
            if attacks:
                yield {"name": name, "attacks": attacks, "special": name}


@rule
def attack(dice, attacker, weapon, defender, situation):  # with all the squad's weapons of one kind
    attacks, ap, special = situation.count * weapon.attacks, weapon.ap - situation.cover, weapon.special
    if special.ravage:
        return successes(dice, "ravage", attacks, D6, 6)
    if special.impact:
        attacks = max(attacks - situation.targets * defender.counters, 0)
        hits = successes(dice, "impact", attacks, D6, 2, when=situation.charging and not situation.fatigued)
        return unblocked(dice, hits, defender.defense)
    quality = attacker.quality
    if attacker.special.unpredictable_fighter and not weapon.range:
        heads = passes(dice, "unpredictable", 2, 2)
        ap, quality = ap + heads, quality - (not heads)
    sixes, hits, _ = graded(dice, "to hit", attacks, D6, (6, 12 if situation.fatigued else quality))
    blast, need = clamp(special.blast, 1, situation.targets), defender.defense + ap
    if special.rending or special.fracture or special.pierce:
        deep = unblocked(dice, sixes * blast, need + 4 * special.rending + 2 * special.fracture)
        wounds = deep * (1 + special.pierce) + unblocked(dice, hits * blast, need)
    else:
        wounds = unblocked(dice, (sixes + hits) * blast, need)
    return Wounds(wounds, each=max(special.deadly, 1))


@rule
def unblocked(dice, hits, need):
    return hits - successes(dice, "block", hits, D6, need)


@rule
def morale(dice, unit):
    return passes(dice, "morale", D6, unit.quality) or passes(dice, "fearless", D6, 4, when=unit.special.fearless)


@rule
def bound(dice, unit):
    return roll(dice, "bounding", 3) + 1 if unit.special.bounding else 0


game = Game(
    name="age-of-fantasy",
    title="Age of Fantasy",
    unit=Squad,
    weapon=Arm,
    attack=attack,
    rolls=Rolls(defenders=["block"], always_passes=6, always_fails=1),
    battle=TableBattle(
        health="tough",
        models="models",
        move="advance",
        size=(72, 48),
        rounds=4,
        activation=Orders(rush="rush", charge="charge"),
        melee=Melee(strikes_back=True, tires=True, lasts=False, follow_up=3, first="counter"),
        morale=Morale(morale, bonus="fear"),
        deployment="in-turn",
        next_round="first-to-finish",
        difficult=6,
        extra_move=bound,
        flies="flying",
        joins=lambda unit: unit.special.hero and unit.tough <= 6,
        scouts=lambda unit: 12 * unit.special.scout,
        reserves=lambda unit: 9 * unit.special.ambush + unit.special.infiltrate,
        base=lambda unit: 1 if unit.tough < 3 else 1.6 if unit.tough < 6 else 2.4 if unit.tough < 12 else 4,
        scenarios=[f"age_of_fantasy_{objectives}.toml" for objectives in (3, 4, 5)],
    ),
    army=Army(points=1500, units=(1, Per(150)), requires={"hero": (0, Per(375))}, copies=Per(750, 1), unit_share=0.35),
)
