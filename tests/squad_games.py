"""Table games with the parts of docs/squad-games.md: seeded random mixes of them, and Age of Fantasy.

As in `table_games.py`, each is described in plain values for the referee, and the product's game is built from those.
"""

import csv
import re
import runpy
import tomllib
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from random import Random

import pandas as pd

from support import EXAMPLES
from table_games import (
    ARM_COLUMNS,
    GIVEN,
    LONG_RANGE,
    RAID,
    RUINS,
    SIZES,
    WHOLE_SITUATION,
    Arm,
    Profile,
    TableGame,
    random_scenario,
)
from warodds import read_roster
from warodds.rules import (
    D6,
    Actions,
    Game,
    Melee,
    Morale,
    Number,
    Orders,
    Unit,
    Weapon,
    Wounds,
    YesNo,
    note,
    passes,
    roll,
    rule,
    successes,
)

PARTS = (
    *("squads", "orders", "striking back", "striking first", "fatigue", "stepping back", "following up", "morale"),
    *("heroes", "scouts", "reserves", "extra moves", "difficult", "first to finish", "special rules"),
    "deploying in turn",
)
NEEDS = {"striking first": "striking back", "stepping back": "orders", "following up": "orders", "heroes": "squads"}
CROWD = 3
FLAGS = ("flies", "hero", "bounds")


def attack_rule(reads):
    """As in `table_games.py`. Fatigue is -1 to hit. A crowd, a hurt model and a long charge each add a die."""
    distance, cover, moved, charging, _, targets, hurt, fatigued, run_up = (each in reads for each in WHOLE_SITUATION)

    @rule
    def attack(dice, attacker, weapon, defender, situation):
        note(dice, GIVEN, tuple(situation))
        need = defender.armour + (distance and situation.distance > LONG_RANGE) + (cover and situation.cover)
        need += (moved and situation.moved) + (fatigued and situation.fatigued)
        count = situation.count * weapon.attacks + (charging and situation.charging)
        if weapon.attacks:
            count += (targets and situation.targets > CROWD) + (hurt and situation.hurt > 0)
            count += run_up and situation.charged_from > LONG_RANGE
        hits = successes(dice, "to hit", count, D6, need)
        return Wounds(hits, each=weapon.damage) if weapon.lumps else Wounds(hits * weapon.damage)

    return attack


@rule
def keeps_its_nerve(dice, unit):
    return passes(dice, "morale", D6, unit.nerve)


@rule
def bound(dice, unit):
    return roll(dice, "bounding", 3) + 1 if unit.bounds else 0


@dataclass(frozen=True, eq=False)
class SquadGame(TableGame):
    """Its `arguments` name the columns of a `Profile`, and of an `Arm` for `first`. They need not have `models`."""

    reads: tuple[str, ...] = WHOLE_SITUATION

    def die_by_die(self, weapon, defender, situation):
        read = {name: situation[name] * (name in self.reads) for name in WHOLE_SITUATION}
        harder = (read["distance"] > LONG_RANGE) + read["cover"] + read["moved"] + read["fatigued"]
        more = [read["targets"] > CROWD, read["hurt"] > 0, read["charged_from"] > LONG_RANGE]
        faces = [weapon.damage if face - harder >= defender.armour else 0 for face in range(1, 7)]
        return faces, situation["count"] * weapon.attacks + read["charging"] + sum(more) * bool(weapon.attacks)

    def passes_morale(self, unit, faces):
        (face,) = faces
        return face >= unit.nerve

    def chance_of_morale(self, unit):
        return Fraction(7 - unit.nerve, 6)

    @property
    def has_squads(self):
        return "models" in self.arguments

    @property
    def largest_square(self):
        return max(unit.base**2 * unit.models for unit in self.units)

    @cached_property
    def game(self):
        return game_of(self.battle(), self.attack or attack_rule(self.reads))

    @cached_property
    def roster(self):
        def carried(weapon):
            return f"{weapon.carried} {weapon.name}" if self.has_squads else weapon.name

        rows = [
            {name: value for name, value in unit._asdict().items() if name not in ("strides", "veiled")}
            | {name: "yes" if getattr(unit, name) else "no" for name in FLAGS}
            | {"weapons": ", ".join(map(carried, unit.weapons)) or "-"}
            | {"special": ", ".join(["Strider"] * unit.strides + ["Veil"] * unit.veiled)}
            for unit in self.units
        ]
        arms = dict.fromkeys(each._replace(carried=1) for unit in self.units for each in unit.weapons)
        weapons = pd.DataFrame(list(arms), columns=Arm._fields, dtype=object)[[*ARM_COLUMNS, "lumps", "first"]]
        weapons[["lumps", "first"]] = weapons[["lumps", "first"]].map(lambda flag: "yes" if flag else "no")
        special = [("Strider", "self", "move", "ignores difficult ground"), ("Veil", "enemy", "range", "-4")]
        special += [("Veil", "enemy", "charge", "-2")] * isinstance(self.arguments.get("activation"), Orders)
        special = pd.DataFrame(special, columns=["rule", "who", "test", "effect"])
        return read_roster(pd.DataFrame(rows), game=self.game, weapons=weapons, special=special)


def game_of(battle, attack):
    class Squad(Unit):
        health = Number("damage that removes one model", 1, 12)
        move = Number("inches", 0, 24)
        armour = Number("the roll to hit it", 1, 6)
        base = Number("inches across", 1, 3)
        flies = YesNo("passes over everything")
        models = Number("how many it has", 1, 10)
        rush = Number("inches", 0, 24)
        charge = Number("inches", 0, 24)
        nerve = Number("the roll to pass a morale test", 2, 6)
        fear = Number("what each model adds in a melee", 0, 3)
        hero = YesNo("may join a squad")
        scouts = Number("inches before the first round", 0, 24)
        ambush = Number("inches from the enemy, as it arrives", 0, 24)
        bounds = YesNo("moves D3+1 further")

    class Gear(Weapon):
        attacks = Number("dice rolled", 0, 10)
        damage = Number("of each hit", 1, 12)
        lumps = YesNo("each hit falls on one model")
        first = YesNo("strikes before a charger")

    return Game("squads", Squad, weapon=Gear, attack=attack, battle=battle)


def face_to_face(*units, near=((12, 2),), far=((12, 8),), rounds=1, **arguments):
    """Squads with orders, to the death. A goes first. Its units take the `near` places in turn, and B's the `far`.

    The rule reads nothing of the situation. An argument that is None is left out.
    """
    a, b = ([{"x": [x, x], "y": [y, y]} for x, y in places] for places in (near, far))
    keys = {"deployment": {"a": a, "b": b}, "initiative": "a", "victory": {"turn_limit": rounds}}
    arguments = {
        "size": (24, 24),
        "base": "base",
        "models": "models",
        "activation": Orders(charge="charge"),
    } | arguments
    return SquadGame(units, keys, {name: value for name, value in arguments.items() if value is not None}, reads=())


# Random games


@cache
def squad_game(seed, parts=None, **scenario):
    """It has those `parts` and what they need, or else a random mix. The keywords are those of `random_scenario`."""
    random = Random(f"squads {seed}")
    share = random.choice([0.3, 0.5, 0.8])
    mix = [each for each in PARTS if random.random() < share]
    parts = set(mix if parts is None else parts)
    parts |= {NEEDS[each] for each in parts if each in NEEDS}
    arguments = random_arguments(random, parts)
    keys = random_scenario(random, arguments["size"], **scenario)
    reads = tuple(each for each in WHOLE_SITUATION if random.random() < 0.4)
    return SquadGame(random_units(random, parts), keys, arguments, reads)


def random_arguments(random, parts):
    orders = Orders(charge="charge", rush=random.choice(["rush", "rush", None]))
    melee = Melee(
        strikes_back="striking back" in parts,
        first="first" if "striking first" in parts else None,
        tires="fatigue" in parts,
        lasts="stepping back" not in parts,
        follow_up=random.choice([1, 3, 6]) * ("following up" in parts),
    )
    arguments = {
        "size": random.choice(SIZES[2:7]),
        "rounds": random.randint(3, 4),
        "base": "base",
        "activation": orders if "orders" in parts else random.choice([None, Actions(2), Actions(3)]),
        "turns": "alternating" if "first to finish" in parts else random.choice(["alternating", "whole-side"]),
        "engagement": random.choice([1, 1, 1, 2, 3]),
        "disengage": random.choice([None, None, 0, 3, 6]) if melee.lasts else None,
        "into_melee": random.choice([0, 3, 8, 1000]),
        "melee": None if melee == Melee(strikes_back=False) else melee,
    }
    morale = Morale(keeps_its_nerve, bonus=random.choice([None, "fear"]), routs=random.random() < 0.8)
    by_part = {
        "squads": {"models": "models"},
        "morale": {"morale": morale},
        "heroes": {"joins": "hero"},
        "scouts": {"scouts": "scouts"},
        "reserves": {"reserves": "ambush"},
        "extra moves": {"extra_move": bound},
        "difficult": {"difficult": random.choice([2, 4, 6])},
        "deploying in turn": {"deployment": "in-turn"},
        "first to finish": {"next_round": "first-to-finish"},
    }
    return arguments | {name: value for part in sorted(parts) for name, value in by_part.get(part, {}).items()}


def random_units(random, parts):
    """With squads, the first two have several models, and the third is alone and a hero. The last may be an oddity."""

    def weapon(name, models):
        reach = random.choice([None, None, None, 2, 6, 12, 18, 30])
        return Arm(
            name,
            attacks=random.randint(1, 2 if models > 1 else 4),
            damage=random.choice([1, 1, 1, 2, 3]),
            range=reach,
            min_range=random.choice([0, 0, 0, 1, 5]) if (reach or 0) > 5 else 0,
            carried=random.choice([models, models, random.randint(1, models), 1, models + 2])
            if "squads" in parts
            else 1,
            lumps=random.random() < 0.4,
            first=random.random() < 0.4,
        )

    def unit(name, models, oddity):
        models, move = models if "squads" in parts else 1, random.choice([3, 4, 6, 6, 8])
        weapons = tuple(weapon(f"{name} {letter}", models) for letter in "WXYZ"[: random.choice([1, 2, 2, 3, 4])])
        if oddity == "harmless":
            weapons = tuple(each._replace(attacks=0) for each in weapons)
        move *= oddity != "immobile"
        return Profile(
            name,
            () if oddity == "unarmed" else weapons,
            health=random.choice([1, 1, 2, 3] if models > 1 else [2, 3, 5, 8, 12]),
            move=move,
            armour=random.randint(3, 5),
            base=random.choice([1, 2, 3] if models == 1 else [1, 2] if models <= 3 else [1]),
            flies=random.random() < 0.25,
            points=random.randint(5, 100),
            models=models,
            rush=move * random.choice([2, 2, 2, 1, 0]),
            charge=move * random.choice([2, 2, 3, 1]) * (oddity != "timid"),
            nerve=random.randint(3, 6),
            fear=random.choice([0, 0, 1, 2]),
            hero=name == "Cedar" or (models == 1 and random.random() < 0.4),
            scouts=random.choice([0, 0, 4, 12]),
            ambush=random.choice([0, 0, 1, 9]),
            bounds=random.random() < 0.5,
            strides="special rules" in parts and random.random() < 0.4,
            veiled="special rules" in parts and random.random() < 0.4,
        )

    sizes = [random.choice([2, 3, 5]), random.choice([4, 5, 10]), 1, random.choice([1, 1, 3, 6])]
    oddities = ["", "", "", random.choice(["", "", "immobile", "harmless", "unarmed", "timid"])]
    return tuple(map(unit, ("Ash", "Birch", "Cedar", "Elm"), sizes, oddities))


# Games that are written out

SPEAR, SWORD = Arm("Spear", carried=4, first=True), Arm("Sword", carried=3)
ON_FOOT = {"move": 6, "rush": 12, "charge": 12}
HOST = (
    Profile("Spearmen", (SPEAR, Arm("Maul", 1, 3, lumps=True)), models=5, **ON_FOOT),
    Profile("Rangers", (Arm("Bow", 1, 1, 18, carried=3), SWORD), models=3, scouts=12, strides=True, **ON_FOOT),
    Profile("Ghouls", (Arm("Claws", 2, carried=4),), models=4, nerve=5, ambush=9, veiled=True, **ON_FOOT),
    Profile("Captain", (Arm("Axe", 3),), health=3, nerve=3, hero=True, ambush=1, bounds=True, **ON_FOOT),
    Profile("Drake", (Arm("Jaws", 4),), health=6, base=2, fear=2, flies=True, bounds=True, **ON_FOOT),
)
EVERY_PART = {
    "base": "base",
    "models": "models",
    "activation": Orders(charge="charge", rush="rush"),
    "melee": Melee(first="first", tires=True, lasts=False, follow_up=3),
    "morale": Morale(keeps_its_nerve, bonus="fear"),
    "next_round": "first-to-finish",
    "deployment": "in-turn",
    "difficult": 6,
    "extra_move": bound,
    "joins": "hero",
    "scouts": "scouts",
    "reserves": "ambush",
}


@cache
def host_game(to_the_death=False):
    """It has every part, and room for 40 units a side."""
    arguments = EVERY_PART | {"size": (48, 36), "rounds": 3}
    return SquadGame(HOST, RUINS if to_the_death else RAID, arguments, ("cover", "charging", "fatigued"))


@dataclass(frozen=True, eq=False)
class AgeOfFantasy(SquadGame):
    """The example and its invented list. Its rules on moves, ranges and morale are stated here again.

    The referee takes its damage on trust. A unit's `nerve` is the roll that passes, and whether it is Fearless.
    """

    mission: str = ""

    def die_by_die(self, weapon, defender, situation):
        return None, None

    def can_harm(self, weapon, defender, situation):
        if weapon.name != "Impact":
            return True
        cancelled = situation["targets"] * any(each.first for each in defender.weapons)
        return situation["charging"] and not situation["fatigued"] and situation["count"] * weapon.attacks > cancelled

    def passes_morale(self, unit, faces):
        need, is_fearless = unit.nerve
        return faces[0] >= need or (is_fearless and faces[1] >= 4)

    def chance_of_morale(self, unit):
        need, is_fearless = unit.nerve
        return 1 - Fraction(need - 1, 6) / (1 + is_fearless)

    @property
    def game(self):
        return _example()["game"]

    @cached_property
    def roster(self):
        tables = {name: EXAMPLES / f"age_of_fantasy_{name}.csv" for name in ("weapons", "special")}
        return read_roster(EXAMPLES / "age_of_fantasy_units.csv", game=self.game, **tables)

    @property
    def inputs(self):
        return {"roster": self.roster, "scenario": self.mission}


@cache
def _example():
    return runpy.run_path(str(EXAMPLES / "age_of_fantasy.py"))


def _rows(name):
    return csv.DictReader((EXAMPLES / f"age_of_fantasy_{name}.csv").read_text(encoding="utf-8").splitlines())


def _rules_in(row):
    """Each with its number, or 1."""
    return {name: int(number or 1) for name, number in re.findall(r"(\w[\w ]*)(?:\((\d+)\))?", row["special"])}


def _profile(row, arms):
    rules, models, tough = _rules_in(row), int(row["models"]), int(row["tough"])
    has = rules.__contains__
    counted = (each.split(" ", 1) for each in row["weapons"].split(", "))
    weapons = [arms[name]._replace(carried=int(count)) for count, name in counted]
    weapons += [Arm(name, rules[name], carried=models) for name in ("Impact", "Ravage") if has(name)]
    move = 0 if has("Artillery") else 6 + 2 * has("Fast") - 2 * has("Slow")
    return Profile(
        row["name"],
        tuple(weapons),
        health=tough,
        move=move,
        base=1 if tough < 3 else 1.6 if tough < 6 else 2.4 if tough < 12 else 4,
        flies=has("Flying"),
        models=models,
        rush=2 * move,
        charge=2 * move,
        nerve=(max(int(row["quality"]) - has("Hold the Line"), 2), has("Fearless")),
        fear=rules.get("Fear", 0),
        hero=has("Hero") and tough <= 6,
        scouts=12 * has("Scout"),
        ambush=9 if has("Ambush") else int(has("Infiltrate")),
        bounds=has("Bounding"),
        strides=has("Strider"),
        veiled=has("Wild Veil"),
    )


@cache
def age_of_fantasy(objectives=3):
    arms = {
        row["name"]: Arm(
            row["name"],
            int(row["attacks"]),
            damage=_rules_in(row).get("Deadly", 1),
            range=int(row["range"] or 0),
            lumps=True,
            first="Counter" in _rules_in(row),
        )
        for row in _rows("weapons")
    }
    arguments = EVERY_PART | {"size": (72, 48), "rounds": 4}
    mission = f"age_of_fantasy_{objectives}"
    keys = tomllib.loads((EXAMPLES / f"{mission}.toml").read_text(encoding="utf-8"))
    return AgeOfFantasy(tuple(_profile(row, arms) for row in _rows("units")), keys, arguments, mission=mission)
