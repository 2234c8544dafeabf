"""Where a model stays whose worth is in what it does for its friends."""

from math import inf

from warodds.battles.ground.measuring import Point, squared, towards, within
from warodds.battles.victory import NOBODY
from warodds.games.urban_war.rules.skirmish.models import (
    is_alive,
    place,
)
from warodds.games.urban_war.rules.skirmish.moving import ELBOW_ROOM
from warodds.games.urban_war.rules.skirmish.state import Doctrine, Model, Skirmish
from warodds.rules import rule

NEAR_ENOUGH = 2.5


@rule
def escorted_by(fight: Skirmish, model: Model) -> int:
    """The friend that is nearest to the middle of those who escort nobody."""
    if model.doctrine != Doctrine.ESCORT:
        return NOBODY
    side, x, y, count = fight.sides[model.side], 0.0, 0.0, 0
    for friend in side.models[: side.count]:
        if is_alive(fight, friend) and friend.doctrine != Doctrine.ESCORT:
            x, y, count = x + place(fight, friend).x, y + place(fight, friend).y, count + 1
    chosen, least = NOBODY, inf
    for friend in side.models[: side.count if count else 0]:
        gap = squared(place(fight, friend), Point(x / count, y / count))
        if is_alive(fight, friend) and friend.doctrine != Doctrine.ESCORT and gap < least:
            chosen, least = friend.index, gap
    return chosen


@rule
def station(fight: Skirmish, model: Model, friend: Model, enemy: Model) -> Point:
    """Just behind the friend, or where it stands if that is near enough."""
    behind = towards(place(fight, friend), place(fight, enemy), -ELBOW_ROOM)
    return place(fight, model) if within(place(fight, model), behind, NEAR_ENOUGH) else behind
