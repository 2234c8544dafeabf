"""Warcry, 2nd edition, by Games Workshop, without abilities. ../warcry.md says what is assumed."""

from warodds.rules import D6, Actions, Army, Game, Number, TableBattle, Unit, Weapon, YesNo, graded, rule


class Fighter(Unit):
    move = Number("inches an action", 1, 12, title="Move")
    toughness = Number("toughness", 1, 8)
    wounds = Number("wounds", 1, 60)
    hero = YesNo("may lead", title="Hero")
    flies = YesNo("passes over fighters and terrain", title="Flies")


class Arm(Weapon):  # name, range and min_range come with Weapon
    attacks = Number("dice rolled", 1, 10, title="Attacks")
    strength = Number("strength", 1, 10)
    damage = Number("damage of a hit", 1, 6, title="Damage")
    critical = Number("damage of a 6", 1, 12, title="Critical")


@rule
def strike(dice, attacker, weapon, defender, situation):  # gives the damage
    toughness = defender.toughness + situation.cover
    need = 3 if weapon.strength > toughness else 4 if weapon.strength == toughness else 5
    sixes, hits, _ = graded(dice, "to hit", weapon.attacks, D6, (6, need))
    return sixes * weapon.critical + hits * weapon.damage


# One half of the table, with the keys of a scenario file. The other half lies opposite.
GROUND = {
    "symmetric": True,
    "deployment": {"a": [{"x": [x - 2, x + 2], "y": [1, 5]} for x in (5, 15, 25)]},
    "obstacle": [
        {"kind": "blocking", "x": [8.5, 11.5], "y": [6.5, 9]},
        {"kind": "wall", "x": [18, 22], "y": [7.5, 8]},
    ],
}
OBJECTIVES = GROUND | {"objective": [{"x": x, "y": 11} for x in (5, 15, 25)]}
TAKEN = {"objectives": "stay-taken"}
MISSIONS = {
    "hold": OBJECTIVES | {"scoring": TAKEN | {"each_objective": 1}},
    "majority": OBJECTIVES | {"scoring": TAKEN | {"any_objective": 1, "two_objectives": 1, "more_objectives": 1}},
    "reaper": GROUND | {"scoring": {"more_removed": 1}},
}

game = Game(
    name="warcry",
    title="Warcry",
    unit=Fighter,
    weapon=Arm,
    attack=strike,
    battle=TableBattle(
        health="wounds", move="move", size=(30, 22), rounds=4, activation=Actions(2), disengage=3, scenarios=MISSIONS
    ),
    army=Army(points=1000, units=(3, 15), requires={"hero": (1, 3)}),
)
