"""Inputs that several questions take."""

from warodds.games.urban_war.limits import CALIBRE, STAT
from warodds.games.urban_war.rules.melee import FirstStrikeTies
from warodds.games.urban_war.rules.shooting import ShockOn
from warodds.games.urban_war.rules.targets import Edges
from warodds.games.urban_war.units import Profile
from warodds.rosters.by_name import RosterFile, RosterInputs
from warodds.rules import Number, Ruling

USUAL_COMMAND = 5


class UrbanWarInputs(RosterInputs):
    roster = RosterFile(Profile)
    edges = Ruling(
        "the ends of the tables: a natural 1 fails and a 10 passes, or the printed table, or the formula",
        Edges,
        Edges.NATURAL,
    )


def shock_ruling() -> Ruling[ShockOn]:
    return Ruling("which hits cause a shock test", ShockOn, ShockOn.ANY_HIT)


def ties_ruling() -> Ruling[FirstStrikeTies]:
    return Ruling(
        "on equal FS, both strike or the active model strikes first", FirstStrikeTies, FirstStrikeTies.SIMULTANEOUS
    )


def command_of(whose: str) -> Number:
    return Number(f"{whose} CD", *STAT, USUAL_COMMAND)


def calibre_of(whose: str) -> Number:
    return Number(f"{whose} CAL", *CALIBRE, 0)


def modifier_to(roll: str) -> Number:
    return Number(f"any other modifier to {roll}", -10, 10, 0)
