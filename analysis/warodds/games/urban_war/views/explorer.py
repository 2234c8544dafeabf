"""What the explorer can be asked of this game. An input offers the same values wherever it means the same."""

from typing import Any

from warodds.language import say
from warodds.rosters.roster import Roster
from warodds.views.explorer import ALL, Topic

MODIFIERS = range(-4, 5)
MOST_UNITS = 150


def topics(roster: Roster[Any]) -> list[Topic]:
    units, listed = [*roster, *roster.options][:MOST_UNITS], {"roster": roster}
    aim = {"sh": ALL, "band": ALL, "size": ALL}
    hit = aim | {"moved": ALL, "speculative": ALL, "panicked": ALL, "modifier": MODIFIERS}
    overwatch = aim | {"cd": ALL, "cal": ALL, "near_commander": ALL}
    blow = {"attacker_as": ALL, "defender_as": ALL, "charge": ALL, "panicked": ALL, "modifier": MODIFIERS}
    wound = {"st": ALL, "t": ALL, "charge": ALL, "modifier": MODIFIERS}
    nerve = {"cd": ALL, "cal": ALL, "near_commander": ALL, "modifier": MODIFIERS}
    shot = {"attacker": units, "defender": units, "band": ALL, "cover": ALL, "moved": ALL, "overwatch": ALL}
    melee = {"attacker": units, "defender": units, "charge": ALL, "b_shocked": ALL}
    return [
        Topic("shot", say("A shooting attack"), "shot", shot, fixed=listed),
        Topic("melee", say("A melee to the death"), "melee", melee, fixed=listed),
        Topic("hit", say("To hit with a shot"), "hit", hit, {"sh": 5}),
        Topic("overwatch", say("To hit on overwatch"), "hit", overwatch, {"sh": 5}, {"overwatch": True}),
        Topic("melee-hit", say("To hit in melee"), "melee-hit", blow, {"attacker_as": 4, "defender_as": 4}),
        Topic("wound", say("To wound"), "wound", wound, {"st": 4, "t": 4}),
        Topic("command", say("To pass a command test"), "command", nerve, {"cd": 5}),
    ]
