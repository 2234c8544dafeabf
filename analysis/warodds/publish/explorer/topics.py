"""What the explorer can be asked: for each question, the inputs that a player may set and their values."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from warodds import nations_at_war as naw
from warodds import urban_war as uw
from warodds.engine import Question
from warodds.games.nations_at_war.counters import Kind
from warodds.games.rosters.roster import Roster
from warodds.language import say

ALL = "all"
MODIFIERS = range(-2, 3)


class Topic(NamedTuple):
    """`axes` has the inputs that matter most first. `start` is where it opens, for inputs that have no default."""

    key: str
    title: str
    question: Question
    axes: Mapping[str, Any]
    start: Mapping[str, object] = {}
    fixed: Mapping[str, object] = {}


def urban_war(roster: Roster[Any]) -> list[Topic]:
    shooters, listed = [unit for unit in roster if unit.range], {"roster": roster}
    aim = {"sh": ALL, "band": ALL, "size": ALL}
    hit = aim | {"moved": ALL, "speculative": ALL, "panicked": ALL, "modifier": MODIFIERS}
    overwatch = aim | {"size": [2, 4], "cd": ALL, "cal": ALL, "near_commander": ALL}
    blow = {"attacker_as": ALL, "defender_as": ALL, "charge": ALL, "panicked": ALL, "modifier": MODIFIERS}
    wound = {"st": ALL, "t": ALL, "charge": ALL, "modifier": MODIFIERS}
    nerve = {"cd": ALL, "cal": ALL, "near_commander": ALL, "modifier": range(-4, 5)}
    shot = {"attacker": shooters, "defender": roster.units, "band": ALL, "cover": ALL, "moved": ALL, "overwatch": ALL}
    melee = {"attacker": roster.units, "defender": roster.units, "charge": ALL, "b_shocked": ALL}
    return [
        Topic("shot", say("A shooting attack"), uw.shot, shot, fixed=listed),
        Topic("melee", say("A melee to the death"), uw.melee, melee, fixed=listed),
        Topic("hit", say("To hit with a shot"), uw.hit, hit, {"sh": 5}),
        Topic("overwatch", say("To hit on overwatch"), uw.hit, overwatch, {"sh": 5}, {"overwatch": True}),
        Topic("melee-hit", say("To hit in melee"), uw.melee_hit, blow, {"attacker_as": 4, "defender_as": 4}),
        Topic("wound", say("To wound"), uw.wound, wound, {"st": 4, "t": 4}),
        Topic("command", say("To pass a command test"), uw.command, nerve, {"cd": 5}),
    ]


def nations_at_war(roster: Roster[Any]) -> list[Topic]:
    ground, listed = [unit for unit in roster if unit.kind != Kind.AIRCRAFT], {"roster": roster}
    aircraft, guns = ([unit for unit in roster if unit.kind == kind] for kind in (Kind.AIRCRAFT, Kind.AA))
    fire = {"attacker": ground, "defender": ground, "band": ALL, "terrain": ALL, "moving": ALL, "concealed": ALL}
    stacks = ["full", "disrupted", "reduced", "full+full"]
    barrage = {"firepower": ALL, "to_hit": ALL, "terrain": ALL, "hard": ALL, "improved": ALL, "stack": stacks}
    strike = {"attacker": aircraft, "defender": ground, "terrain": ALL, "concealed": ALL}
    under_flak = {"attacker": aircraft, "defender": ground, "aa": guns, "terrain": ALL, "aa_band": ALL}
    flak = {"attacker": guns, "defender": aircraft, "band": ALL}
    return [
        Topic("fire", say("Direct fire"), naw.fire, fire, fixed=listed),
        Topic("barrage", say("An artillery barrage"), naw.barrage, barrage, {"firepower": 4, "to_hit": 5}),
        Topic("air-strike", say("An air strike"), naw.air_strike, strike, fixed=listed),
        Topic("air-strike-flak", say("An air strike under flak"), naw.air_strike, under_flak, fixed=listed),
        Topic("flak", say("Flak"), naw.flak, flak, fixed=listed),
        Topic("smoke", say("A smoke screen"), naw.smoke, {"missions": ALL, "admin_phases": ALL}),
    ]


TOPICS = {"urban-war": urban_war, "nations-at-war": nations_at_war}
