"""The referee's books: the rules in force, the ground, and how each unit stands."""

import re
from collections import Counter
from dataclasses import dataclass
from math import ceil, dist, sqrt
from types import SimpleNamespace

from table_games import Profile
from table_referee.geometry import CLEARANCE, EITHER_WAY, HAIR, STOPS_MOVES, from_rectangle
from table_referee.steps import Reader
from warodds.battles.trail import Mark

NOBODY = -1
DEFAULTS = {"rounds": 5, "base": 1, "activation": None, "turns": "alternating", "next_round": "toss"}
DEFAULTS |= {"engagement": 1, "disengage": None, "into_melee": 3, "difficult": None, "deployment": "at-random"}
DEFAULTS |= dict.fromkeys(("models", "melee", "morale", "extra_move", "joins", "scouts", "reserves"))
NO_MELEE = SimpleNamespace(strikes_back=False, first=None, tires=False, lasts=True, follow_up=0)


@dataclass(eq=False)
class Unit:
    """`health` is that of all its own models. A hero that `has_joined` a squad is nowhere, until that falls."""

    who: int
    name: str
    side: int
    profile: Profile
    base: float
    health: int
    radius: float
    at: tuple[float, float] | None = None
    hero: "Unit | None" = None
    has_joined: bool = False
    is_waiting: bool = False
    has_just_arrived: bool = False
    is_ready: bool = False
    is_shaken: bool = False
    is_fatigued: bool = False

    @property
    def members(self):
        return [self, self.hero] if self.hero else [self]

    @property
    def models(self):
        return ceil(self.health / self.profile.health)

    @property
    def all_models(self):
        return sum(each.models for each in self.members)

    @property
    def all_health(self):
        return sum(each.health for each in self.members)

    @property
    def hurt(self):
        return -self.health % self.profile.health

    @property
    def is_halved(self):
        at_first = sum(each.profile.models for each in self.members)
        return self.has_joined or (
            2 * self.all_models <= at_first if at_first > 1 else 2 * self.health <= self.profile.health
        )

    def least(self, name):
        """With a hero, it can do only what both can."""
        return min(getattr(each.profile, name) for each in self.members)

    def gap(self, other, start=None):
        return dist(start or self.at, other.at) - self.radius - other.radius

    def wound(self, damage):
        for each in self.members:
            each.health, damage = max(each.health - damage, 0), max(damage - each.health, 0)


class Field(Reader):
    def __init__(self, table, narration):
        super().__init__(narration)
        self.table, self.scenario, self.seen = table, table.scenario, Counter()
        self.rules = SimpleNamespace(**DEFAULTS | table.arguments)
        self.melee = self.rules.melee or NO_MELEE
        self.orders = self.rules.activation if hasattr(self.rules.activation, "charge") else None
        self.scoring, self.victory = self.scenario.get("scoring"), self.scenario.get("victory", {})
        self.is_symmetric = self.scenario.get("symmetric", False)
        self.terrain = [
            (piece["kind"], area)
            for piece in self.scenario.get("obstacle", ())
            for area in {self.area(piece), self.area(piece, turned=self.is_symmetric)}
        ]
        self.objectives = []
        listed = [((each["x"], each["y"]), each.get("radius", 3)) for each in self.scenario.get("objective", ())]
        for (x, y), radius in listed:
            copy = (table.size[0] - x, table.size[1] - y), radius
            self.objectives += [((x, y), radius), *[copy] * (self.is_symmetric and copy not in listed)]
        profiles, self.units = {unit.name: unit for unit in table.units}, {}
        for who, name in enumerate(narration.names):
            if found := re.fullmatch(r"([AB])\d+ (.+)", name):
                own = profiles[found[2]]
                base = own.base if self.rules.base == "base" else self.rules.base
                health, radius = own.health * own.models, base / 2 * sqrt(own.models)
                self.units[who] = Unit(who, name, "AB".index(found[1]), own, base, health, radius)
        self.holders, self.scores, self.removed = [NOBODY] * len(self.objectives), [0, 0], [Counter(), Counter()]

    def area(self, keys, turned=False):
        spans = zip((keys["x"], keys["y"]), self.table.size, strict=True)
        return tuple((side - high, side - low) if turned else (low, high) for (low, high), side in spans)

    def pieces(self, kinds):
        return [area for kind, area in self.terrain if kind in kinds]

    def army(self, side):
        return [each for each in self.units.values() if each.side == side]

    def standing(self, side=None):
        return [each for each in self.units.values() if each.at and each.all_health and side in (None, each.side)]

    def unit_of(self, who):
        """For a hero in a squad, that squad."""
        return next((each for each in self.units.values() if each.hero and each.hero.who == who), self.units[who])

    def contacts(self, unit, margin):
        return [each for each in self.standing(1 - unit.side) if unit.gap(each) <= self.rules.engagement + margin]

    def is_engaged(self, unit):
        """The answers that a referee would accept."""
        return {bool(self.contacts(unit, margin)) for margin in EITHER_WAY}

    @property
    def is_over(self):
        return not self.scoring and not all(any(each.health for each in self.army(side)) for side in (0, 1))

    def stays_on_table(self, unit):
        is_on = from_rectangle(unit.at, [(unit.radius, side - unit.radius) for side in self.table.size]) <= HAIR
        self.require(is_on, "a base stays on the table")

    def stands_legally(self, unit):
        self.stays_on_table(unit)
        others = (each for each in self.standing() if each is not unit)
        self.require(all(unit.gap(each) >= -HAIR for each in others), "bases do not overlap")
        gaps = (from_rectangle(unit.at, area) for area in self.pieces(STOPS_MOVES))
        self.require(all(gap >= CLEARANCE - HAIR for gap in gaps), "nobody stands in terrain that blocks")

    def set_down(self, unit, step):
        self.require([who for who, *_ in step.path] == [unit.who], "the words agree with the trail")
        unit.at = step.path[0][1:]
        self.stands_legally(unit)
        self.shows_numbers(unit)

    def shows_numbers(self, unit):
        """What a picture of the fight is told of a squad."""
        if self.rules.models:
            _, radius, models = self.expect("a squad's numbers are marked", Mark.NUMBERS, unit.who).values
            self.require(abs(radius - unit.radius) < HAIR, "a footprint is as large as its bases together")
            self.require(models == unit.all_models, "a squad has the models that its wounds leave")

    def take_off(self, unit, rule):
        self.expect(rule, Mark.FALLS, unit.who, *unit.at)
        for each in unit.members:
            each.health, each.is_ready = 0, False
            self.removed[1 - unit.side][each.profile] += 1
