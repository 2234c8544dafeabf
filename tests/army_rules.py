"""Random rosters with random rules for an army, a judge of legality that shares no code with the product, and a game
whose true prices are known."""

from collections import Counter
from itertools import product
from types import SimpleNamespace
from typing import NamedTuple

import numpy as np
import pandas as pd

from pricing import Wrestling
from warodds import read_roster
from warodds.rules import D6, Army, Game, Keywords, LineBattle, Number, Per, Unit, YesNo, rule, successes


class Traits(NamedTuple):
    beast: bool = False
    banner: int = 0


class Brawler(Unit):
    attacks = Number("dice rolled", 1, 12, 2)
    wounds = Number("wounds", 1, 30, 2)
    move = Number("inches a turn", 1, 24, 6)
    magic = Number("spells", 0, 3, 0)
    hero = YesNo("may lead")
    traits = Keywords("what else it is", Traits)


@rule
def brawl(dice, attacker, defender, distance):
    return successes(dice, "to hit", attacker.attacks, D6, 4)


def brawl_with(army):
    return Game(name="brawl", unit=Brawler, attack=brawl, battle=LineBattle(health="wounds", move="move"), army=army)


QUICK = {"trials": 400, "seed": 1, "effort": "quick", "tactics": "advance", "scenario": "near", "workers": 1}
WARBAND = {"points": 300, "units": (3, 9), "requires": {"hero": (1, 2)}}
HAS = {
    "hero": lambda row: row["hero"] == "yes",
    "magic": lambda row: row["magic"] > 0,
    "beast": lambda row: "beast" in row["traits"],
}
PLAIN_ROW = {"faction": None, "hero": "no", "magic": 0, "traits": "", "min": None, "max": None}


def band(*more):
    """Two factions with a poor hero each, so that a strong team would rather have none."""
    own = [("Chief", 2, 3, 70, "yes"), ("Thug", 2, 2, 30, "no"), ("Brute", 4, 5, 60, "no")]
    rows = [
        {"name": f"{faction} {name}", "faction": faction, "attacks": dice + extra, "wounds": wounds, "points": points}
        | {"hero": hero}
        for extra, faction in enumerate(("Red", "Blue"))
        for name, dice, wounds, points, hero in own
    ]
    return [PLAIN_ROW | row for row in (*rows, *more)]


def roster_of(rows, game, options=()):
    return read_roster(pd.DataFrame(rows), game=game, options=pd.DataFrame(options) if options else None)


def random_list(seed):
    """Rows of a roster, and the arguments of an `Army`."""
    random = np.random.default_rng(seed)

    def one_of(*choices):
        return choices[random.integers(len(choices))]

    rows = [
        {"name": f"{faction}{number}", "faction": faction, "attacks": number + 1, "wounds": one_of(1, 2, 3, 4)}
        | {"points": int(random.integers(30, 200)), "hero": one_of("yes", "no", "no"), "magic": one_of(0, 0, 0, 2)}
        | {"traits": one_of("", "", "beast"), "min": one_of(*[None] * 6, 2), "max": one_of(None, None, None, 2, 3)}
        for faction in "ABC"
        for number in range(random.integers(2, 6))
    ]
    counts = (1, 3), (1, 1), (0, 1), (2, None), (0, Per(400)), (Per(600), Per(300, plus=1)), (0, 0)
    requires = {name: one_of(*counts) for name in HAS if random.random() < 0.5}
    units, copies = one_of(None, (3, 15), (5, 6), (1, Per(150)), (7, None)), one_of(None, None, 2, Per(750, plus=1))
    return rows, {"points": one_of(700, 1000), "units": units, "requires": requires, "copies": copies}


def broken_counts(rules, rows, team):
    """The names of the counts that a team, by unit's name, does not keep. `X with Y` counts as an X."""

    def number(count, otherwise):
        return (
            rules["points"] // count.points + count.plus
            if isinstance(count, Per)
            else otherwise
            if count is None
            else count
        )

    by_name, held = {row["name"]: row for row in rows}, Counter()
    for name, count in team.items():
        held[name.partition(" with ")[0]] += count
    least, most = rules.get("units") or (1, None)
    kept = {"units": number(least, 1) <= held.total() <= number(most, 40)}
    kept["faction"] = len({by_name[name]["faction"] for name in held}) == 1
    for column, (least, most) in rules.get("requires", {}).items():
        own = ((by_name.get(name) or by_name[name.partition(" with ")[0]], count) for name, count in team.items())
        kept[column] = number(least, 0) <= sum(count for row, count in own if HAS[column](row)) <= number(most, 40)
    for name, count in held.items():
        most = min(by_name[name]["max"] or 40, number(rules.get("copies"), 40))
        kept[name] = (by_name[name]["min"] or 1) <= count <= most
    return [name for name, is_kept in kept.items() if not is_kept]


def in_some_legal_army(rules, rows):
    """By trying every army of up to 10 units, which is more than any of the random rules asks for."""
    found = set()
    for faction in {row["faction"] for row in rows}:
        own = [row for row in rows if row["faction"] == faction]
        for counts in product(*((0, 1, 2, 3) if row["max"] else range(8) for row in own)):
            team = {row["name"]: count for row, count in zip(own, counts, strict=True) if count}
            if sum(counts) <= 10 and team.keys() - found and not broken_counts(rules, rows, team):
                found |= team.keys()
    return found


class Ring(Wrestling):
    """A side wins by its total strength, so that is each unit's true price. It keeps the armies that it is given."""

    rules = SimpleNamespace(
        fights_in_a_job=4096, stays_put=lambda unit: False, pricing_trials=2000, layout=SimpleNamespace(blocks=False)
    )

    def __init__(self, strength=lambda unit: unit.points):
        self.strength, self.armies = strength, []

    def identity(self, unit):
        return unit.name

    def job(self, units, lineups, seed):
        for kinds, models in zip(lineups.unit[:, 0].tolist(), lineups.models[:, 0].tolist(), strict=True):
            army = Counter()
            for kind, count in zip(kinds, models, strict=True):
                army[units[kind]] += count
            self.armies.append(+army)
        return super().job([self.strength(unit) for unit in units], lineups, seed)


def names_in(army):
    return {unit.name: count for unit, count in army.items()}


def game_of(rules):
    return brawl_with(Army(**rules) if rules else None)
