"""Where a model stays whose worth is in what it does for its friends."""

from math import inf

from warodds.battles.ground.measuring import Point, squared, towards, within
from warodds.battles.victory import NOBODY
from warodds.games.urban_war.rules.skirmish.models import ELBOW_ROOM, is_alive
from warodds.games.urban_war.rules.skirmish.state import Doctrine, Model, Skirmish
from warodds.games.urban_war.rules.skirmish.table import place
from warodds.rules import rule

NEAR_ENOUGH = 2.5


@rule
def escorted_by(fight: Skirmish, model: Model) -> int:
    """The friend that is nearest to the middle of those who escort nobody."""
    if model.doctrine != Doctrine.ESCORT:
        return NOBODY
    side, x, y, count = fight.sides[model.side], 0.0, 0.0, 0
    for friend in side.models[: side.count]:
        if is_alive(friend) and friend.doctrine != Doctrine.ESCORT:
            x, y, count = x + friend.x, y + friend.y, count + 1
    chosen, least = NOBODY, inf
    for friend in side.models[: side.count if count else 0]:
        gap = squared(place(friend), Point(x / count, y / count))
        if is_alive(friend) and friend.doctrine != Doctrine.ESCORT and gap < least:
            chosen, least = friend.index, gap
    return chosen


@rule
def station(model: Model, friend: Model, enemy: Model) -> Point:
    """Just behind the friend, or where it stands if that is near enough."""
    behind = towards(place(friend), place(enemy), -ELBOW_ROOM)
    return place(model) if within(place(model), behind, NEAR_ENOUGH) else behind
