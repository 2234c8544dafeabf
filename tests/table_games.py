"""Table games for tests: seeded random ones, with their scenarios and rosters, and two that are written out.

Each is described in plain values, which `table_referee/` reads, and the product's game is built from those.
"""

import csv
import runpy
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, cached_property
from math import dist
from random import Random
from typing import NamedTuple

import numpy as np
import pandas as pd

from support import EXAMPLES
from warodds import read_roster
from warodds.battles.setup import BattleSetup, Lineups, Play
from warodds.rules import D6, Actions, Game, Number, TableBattle, Unit, Weapon, YesNo, note, rule, successes

SITUATION = ("distance", "cover", "moved", "charging")
TERRAIN = ("blocking", "wall", "cover", "difficult", "woods")
FOR_OBJECTIVES = ("each_objective", "any_objective", "two_objectives", "more_objectives")
TIE_BREAKS = ("share-left", "units-left", "draw", "a", "b")
SIZES = ((12, 12), (12, 30), (18, 14), (24, 24), (30, 22), (36, 36), (44.5, 30), (72, 48))
LARGEST_BASE = 3
LONG_RANGE = 6
WHOLE_SITUATION = (*SITUATION, "count", "targets", "hurt", "fatigued", "charged_from")
GIVEN = "The rule is given " + ", ".join(f"{name} {{}}" for name in WHOLE_SITUATION) + "."
GIVEN_DISTANCE = "The rule is given distance {}."


class Arm(NamedTuple):
    """With no `range`, it is for melee. `strength` and `critical` are Warcry's alone. The rest are for squad games."""

    name: str
    attacks: int = 1
    damage: int = 1
    range: int | None = None
    min_range: int = 0
    strength: int = 0
    critical: int = 0
    carried: int = 1
    lumps: bool = False
    first: bool = False


ARM_COLUMNS, WARCRY_COLUMNS = list(Arm._fields[:5]), Arm._fields[1:7]


class Profile(NamedTuple):
    """In a game without weapons, its one weapon gives its own columns. Those from `models` on are for squad games.

    One that `bounds` has an extra move of D3+1. Against one that is `veiled`, ranges are -4 and charges -2.
    """

    name: str
    weapons: tuple[Arm, ...] = ()
    health: int = 1
    move: int = 0
    armour: int = 4
    base: int = 1
    flies: bool = False
    points: int = 10
    models: int = 1
    rush: int = 0
    charge: int = 0
    nerve: int = 4
    fear: int = 0
    hero: bool = False
    scouts: int = 0
    ambush: int = 0
    bounds: bool = False
    strides: bool = False
    veiled: bool = False


UNIT_COLUMNS = Profile._fields[: Profile._fields.index("models")]


def attack_rule(reads, has_weapons):
    """Each die must reach the target's armour. What it `reads` of the situation makes that harder, or adds a die."""
    distance, cover, moved, charging = (each in reads for each in SITUATION)

    @rule
    def with_a_weapon(dice, attacker, weapon, defender, situation):
        note(dice, GIVEN, tuple(situation))
        need = defender.armour + (distance and situation.distance > LONG_RANGE)
        need += (cover and situation.cover) + (moved and situation.moved)
        return weapon.damage * successes(dice, "to hit", weapon.attacks + (charging and situation.charging), D6, need)

    is_banded = distance

    @rule
    def with_none(dice, attacker, defender, distance):
        note(dice, GIVEN_DISTANCE, (distance,))
        need = defender.armour + (is_banded and distance > LONG_RANGE)
        return attacker.damage * successes(dice, "to hit", attacker.attacks, D6, need)

    return with_a_weapon if has_weapons else with_none


@dataclass(frozen=True, eq=False)
class TableGame:
    """`arguments` are `TableBattle`'s, and `scenario` has the keys of a file. `attack` stands in for the usual rule."""

    units: tuple[Profile, ...]
    scenario: dict
    arguments: dict
    reads: tuple[str, ...] = SITUATION
    has_weapons: bool = True
    attack: Callable | None = None

    def die_by_die(self, weapon, defender, situation):
        """The damage of each face from 1 to 6, and the number of dice, worked out without the rule."""
        read = {name: situation[name] for name in self.reads}
        harder = [read.get("distance", 1) > LONG_RANGE, read.get("cover", False), read.get("moved", False)]
        faces = [weapon.damage if face - sum(harder) >= defender.armour else 0 for face in range(1, 7)]
        return faces, weapon.attacks + read.get("charging", False)

    def can_harm(self, weapon, defender, situation):
        faces, count = self.die_by_die(weapon, defender, situation)
        return bool(count and any(faces))

    def battle(self):
        reach = {} if self.has_weapons else {"reach": "reach"}
        return TableBattle(health="health", move="move", scenarios={"field": self.scenario}, **reach, **self.arguments)

    @cached_property
    def game(self):
        return game_of(self.battle(), self.attack or attack_rule(self.reads, self.has_weapons), self.has_weapons)

    @cached_property
    def roster(self):
        return roster_of(self.game, self.units)

    @property
    def inputs(self):
        return {"roster": self.roster}

    @property
    def size(self):
        own = self.scenario.get("table")
        return (own["width"], own["depth"]) if own else self.arguments.get("size", (36, 36))

    @property
    def most_units(self):
        """On one side. Its bases, counted as squares, may cover 15% of the ground that no terrain blocks."""
        solid = (each for each in self.scenario.get("obstacle", ()) if each["kind"] in ("blocking", "wall"))
        blocked = sum((each["x"][1] - each["x"][0]) * (each["y"][1] - each["y"][0]) for each in solid)
        room = self.size[0] * self.size[1] - blocked * (1 + self.scenario.get("symmetric", False))
        return min(int(0.15 * room / self.largest_square), 40)

    @property
    def largest_square(self):
        return (LARGEST_BASE if (base := self.arguments.get("base", 1)) == "base" else base) ** 2

    def team(self, random, most, exactly=False):
        """It has fewer units if so many would not fit."""
        size = most if exactly else random.randint((most + 1) // 2, most)
        return " + ".join(unit.name for unit in random.choices(self.units, k=min(size, self.most_units)))

    def but(self, **changes):
        return replace(self, **changes)

    def explain(self, a, b, tactics="script", **more):
        return self.game.battle.explain(a=a, b=b, **self.inputs | both(tactics) | more)

    def simulate(self, a, b, tactics="script", **more):
        return self.game.battle.simulate(a=a, b=b, **self.inputs | both(tactics) | {"workers": 1, "seed": 1} | more)

    def setup(self, tactics="script"):
        rules = self.game.battle_rules
        scenario = rules.inputs.declared["scenario"].read(self.inputs.get("scenario", "field"))
        return BattleSetup(rules, [scenario], {}, play=Play(self.roster.units, tactics))

    def endings(self, a, b, tactics="script", seed=1, trials=None, setup=None):
        """`a` and `b` have a row for each fight, with the count of every unit in the roster."""
        models, trials = np.stack([a, b], axis=1), np.arange(len(a)) if trials is None else trials
        kinds = np.broadcast_to(np.arange(models.shape[-1]), models.shape)
        lineups = Lineups(0 * trials, trials, kinds, 0 * kinds, models)
        return (setup or self.setup(tactics)).job(self.roster.units, lineups, seed)()

    def scores(self, a, b, tactics="script", seed=1):
        """Side A's, in each fight."""
        return np.take([1, 0, 0.5], self.endings(a, b, tactics, seed)[:, 0])


def both(tactics):
    return {"a_tactics": tactics, "b_tactics": tactics}


def game_of(battle, attack, has_weapons=True):
    """Its classes are new each time, since a game ties its weapons to its units."""

    class Model(Unit):
        health = Number("damage that removes it", 1, 200)
        move = Number("inches", 0, 24)
        armour = Number("the roll to hit it", 1, 6)
        base = Number("inches across", 1, LARGEST_BASE)
        flies = YesNo("passes over everything")

    class Gear(Weapon):
        attacks = Number("dice rolled", 0, 10)
        damage = Number("of each hit", 1, 200)

    class ArmedModel(Model):
        attacks = Number("dice rolled", 0, 10)
        damage = Number("of each hit", 1, 200)
        reach = Number("inches", 0, 100)

    unit, weapon = (Model, Gear) if has_weapons else (ArmedModel, None)
    return Game("tabletop", unit, weapon=weapon, attack=attack, battle=battle)


def roster_of(game, units):
    rows = [dict(zip(UNIT_COLUMNS, unit, strict=False), flies="yes" if unit.flies else "no") for unit in units]
    if not game.weapon:
        for row in rows:
            (weapon,) = row.pop("weapons")
            row.update(attacks=weapon.attacks, damage=weapon.damage, reach=weapon.range or 0)
        return read_roster(pd.DataFrame(rows), game=game)
    weapons = pd.DataFrame(
        list(dict.fromkeys(each for unit in units for each in unit.weapons)), columns=Arm._fields, dtype=object
    )
    rows = [row | {"weapons": ", ".join(each.name for each in row["weapons"]) or "-"} for row in rows]
    return read_roster(pd.DataFrame(rows), game=game, weapons=weapons[ARM_COLUMNS])


# Random games


@cache
def random_game(seed, **scenario):
    """The keywords are those of `random_scenario`."""
    random = Random(seed)
    has_weapons, size = random.random() < 0.75, random.choice(SIZES)
    arguments = {
        "size": size,
        "rounds": random.randint(2, 5),
        "base": random.choice([1, 1, 0.5, 1.6, 2, "base", "base"]),
        "activation": random.choice([None, None, Actions(1), Actions(2), Actions(2), Actions(3)]),
        "turns": random.choice(["alternating", "whole-side"]),
        "engagement": random.choice([1, 1, 1, 2, 3]),
        "disengage": random.choice([None, None, 0, 3, 6]),
        "into_melee": random.choice([0, 3, 3, 8, 1000]),
    }
    own_table = random.choice(SIZES) if random.random() < 0.15 else None
    keys = random_scenario(random, own_table or size, **scenario)
    keys |= {"table": {"width": own_table[0], "depth": own_table[1]}} if own_table else {}
    reads = tuple(each for each in SITUATION[: 4 if has_weapons else 1] if random.random() < 0.6)
    return TableGame(random_units(random, has_weapons), keys, arguments, reads, has_weapons)


def random_units(random, has_weapons):
    """The first two can both move and do harm. Any other may be immobile, harmless or unarmed."""

    def weapon(name):
        reach = random.choice([None, None, 1, 2, 3, 6, 9, 12, 18, 30])
        least = random.choice([0, 0, 1, 3, 5]) if has_weapons and (reach or 0) > 5 else 0
        return Arm(name, random.randint(1, 4), random.randint(1, 3), reach, least)

    def unit(name, oddity):
        count = random.choice([1, 1, 2, 2, 3, 6]) if has_weapons else 1
        weapons = tuple(weapon(f"{name} {letter}") for letter in "UVWXYZ"[:count])
        if oddity == "harmless" or (oddity == "unarmed" and not has_weapons):
            weapons = tuple(each._replace(attacks=0) for each in weapons)
        return Profile(
            name,
            () if oddity == "unarmed" and has_weapons else weapons,
            health=random.choice([1, 2, 3, 5, 8, 12]),
            move=0 if oddity == "immobile" else random.choice([2, 3, 4, 5, 6, 8, 12]),
            armour=random.randint(2, 4),
            base=random.choice([1, 1, 2, LARGEST_BASE]),
            flies=random.random() < 0.25,
            points=random.randint(5, 100),
        )

    oddities = ["", "", *random.choices(["", "", "", "immobile", "harmless", "unarmed"], k=random.randint(1, 4))]
    return tuple(map(unit, ("Ash", "Birch", "Cedar", "Elm", "Fir", "Hazel"), oddities))


def random_scenario(random, size, symmetric=None, to_the_death=None):
    """Rectangles lie on a grid of half inches, so that they often line up, touch an edge or leave the least gap."""
    symmetric = random.random() < 0.6 if symmetric is None else symmetric
    to_the_death = random.random() < 0.3 if to_the_death is None else to_the_death
    width, depth = size

    def span(lowest, highest, longest):
        length = random.randint(1, int(2 * min(longest, highest - lowest))) / 2
        low = random.randint(int(2 * lowest), int(2 * (highest - length))) / 2
        low = random.choice([low] * 6 + [lowest, highest - length])
        return [low, low + length]

    def opposite(area):
        return {"x": [width - each for each in area["x"][::-1]], "y": [depth - each for each in area["y"][::-1]]}

    def copies(area):
        return [area, area | opposite(area)] if symmetric else [area]

    def gap(one, other):
        return max(max(one[axis][0] - other[axis][1], other[axis][0] - one[axis][1]) for axis in "xy")

    def zones():
        return [{"x": span(0, width, width), "y": span(0, depth // 3, 8)} for _ in range(random.choice([1, 1, 2, 3]))]

    near = zones()
    far = list(map(opposite, near if symmetric else zones()))
    obstacles, solid = [], []
    for _ in range(random.choice([0, 3, 6, 10, 16])):
        piece = {"kind": random.choice(TERRAIN), "x": span(0, width, width / 3), "y": span(0, depth, depth / 3)}
        if piece["kind"] in ("blocking", "wall"):
            edges = (piece["x"][0], width - piece["x"][1], piece["y"][0], depth - piece["y"][1])
            in_the_way = any(gap(piece, other) < 1 for other in solid + copies(piece)[1:])
            if in_the_way or 0.5 in edges or any(gap(piece, zone) <= 0 for zone in near + far):
                continue
            solid += copies(piece)
        obstacles.append(piece)
    keys = {"symmetric": symmetric, "deployment": {"a": near} if symmetric else {"a": near, "b": far}}
    keys |= {"obstacle": obstacles} | ({} if symmetric else {"initiative": random.choice(["a", "b", "roll"])})
    victory = {"turn_limit": random.randint(1, 6), "tie_break": random.choice(TIE_BREAKS[: 3 if symmetric else 5])}
    keys["victory"] = {key: value for key, value in victory.items() if random.random() < 0.4}
    if to_the_death:
        return keys

    objectives, markers = [], []
    for _ in range(random.choice([0, 2, 4, 8])):
        x, y = random.choice([(width / 2, depth / 2)] + [(random.randint(0, int(width)), random.randint(0, depth))] * 4)
        radius = random.choice([1, 2, 3, 3, 4.5])
        own = {(x, y, radius), (width - x, depth - y, radius) if symmetric else (x, y, radius)}
        others = [*markers, *own - {(x, y, radius)}]
        is_clear = all(dist((x, y), other[:2]) >= radius + other[2] for other in others)
        if is_clear and len(markers) + len(own) <= 6 and all(gap({"x": [x, x], "y": [y, y]}, p) > 0 for p in solid):
            objectives.append({"x": x, "y": y, "radius": radius})
            markers += own
    ways = [each for each in FOR_OBJECTIVES if markers and (each != "two_objectives" or len(markers) > 1)]
    ways = random.sample(ways, random.randint(1, len(ways))) if ways else []
    ways += ["more_removed"] if not ways or random.random() < 0.4 else []
    scoring = {
        "when": random.choice(["each-round", "each-round", "at-the-end"]),
        "objectives": random.choice(["held", "stay-taken"]),
        "control": random.choice(["majority", "alone"]),
    }
    scoring = scoring if markers else {"when": scoring["when"]}
    return keys | {"objective": objectives, "scoring": scoring | {way: random.randint(1, 4) for way in ways}}


# Games that are written out


@dataclass(frozen=True, eq=False)
class Warcry(TableGame):
    """The example and its invented roster. Its `arguments` and its attack are stated here again, from the rules."""

    mission: str = "hold"

    def die_by_die(self, weapon, defender, situation):
        edge = weapon.strength - defender.armour - situation["cover"]
        misses = 2 if edge > 0 else 3 if edge == 0 else 4
        return [0] * misses + [weapon.damage] * (5 - misses) + [weapon.critical], weapon.attacks

    @property
    def game(self):
        return _warcry_example()["game"]

    @cached_property
    def roster(self):
        return read_roster(EXAMPLES / "warcry_units.csv", game=self.game, weapons=EXAMPLES / "warcry_weapons.csv")

    @property
    def inputs(self):
        return {"roster": self.roster, "scenario": self.mission}


MISSIONS = ("hold", "majority", "reaper")


@cache
def _warcry_example():
    return runpy.run_path(str(EXAMPLES / "warcry.py"))


@cache
def warcry(mission="hold"):
    def rows(name):
        return csv.DictReader((EXAMPLES / name).read_text(encoding="utf-8").splitlines())

    arms = {
        row["name"]: Arm(row["name"], *(int(row[key]) for key in WARCRY_COLUMNS)) for row in rows("warcry_weapons.csv")
    }
    units = tuple(
        Profile(
            row["name"],
            tuple(arms[name] for name in row["weapons"].split(", ")),
            *(int(row[key]) for key in ("wounds", "move", "toughness")),
            flies=row["flies"] == "yes",
        )
        for row in rows("warcry_units.csv")
    )
    arguments = {"size": (30, 22), "rounds": 4, "activation": Actions(2), "disengage": 3}
    return Warcry(units, _warcry_example()["MISSIONS"][mission], arguments, mission=mission)


RIFLE, KNIFE = Arm("Rifle", 2, 1, 18), Arm("Knife", 1, 1)
SOLDIERS = (
    Profile("Rifleman", (RIFLE,), health=3, move=5, armour=3),
    Profile("Gunner", (Arm("Machine gun", 5, 1, 24, 2), KNIFE), health=3, move=4, armour=3),
    Profile("Sniper", (Arm("Long rifle", 1, 3, 30, 3), KNIFE), health=2, move=5, armour=3),
    Profile("Raider", (Arm("Shotgun", 3, 2, 6), Arm("Axe", 2, 2)), health=4, move=7, armour=3),
    Profile("Bulwark", (Arm("Carbine", 3, 1, 12),), health=6, move=4, armour=4),
    Profile("Drone", (Arm("Dart", 2, 1, 9),), health=2, move=10, armour=4, flies=True),
)
RUINS = {
    "symmetric": True,
    "deployment": {"a": {"x": [6, 42], "y": [1, 6]}},
    "obstacle": [
        {"kind": "blocking", "x": [10, 16], "y": [11, 15]},
        {"kind": "blocking", "x": [30, 33], "y": [9, 13]},
        {"kind": "wall", "x": [20, 26], "y": [12, 12.5]},
        {"kind": "woods", "x": [38, 45], "y": [10, 16]},
        {"kind": "cover", "x": [2, 7], "y": [13, 14]},
    ],
}
RAID = RUINS | {"objective": [{"x": 24, "y": 18}, {"x": 7, "y": 18}], "scoring": {"each_objective": 1}}


@cache
def shooting_game(to_the_death=False):
    """A unit moves and then fires. Long range, cover and having moved each spoil its aim."""
    return TableGame(SOLDIERS, RUINS if to_the_death else RAID, {"size": (48, 36), "rounds": 5})
