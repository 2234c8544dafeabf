"""What a card and the explorer say of a unit."""

from typing import Any

from warodds.game import Game
from warodds.language import all_of, say
from warodds.publish.words import value_text
from warodds.rosters.lists.options import changes_made_by
from warodds.rosters.roster import Roster
from warodds.rosters.units import Unit


def profile_lines(game: Game, unit: Unit) -> list[str]:
    unplayed = [say("Not played: {names}.", names=all_of(unit.listing.unplayed))] if unit.listing.unplayed else []
    return [*game.views.profile(unit), *unplayed]


def list_lines(roster: Roster[Any], unit: Unit) -> list[str]:
    """Its limits and its options."""
    least, most = unit.listing.limits
    limits = [say("at least {count}", count=least)] * (least > 1) + [say("at most {count}", count=most)] * bool(most)
    lines = [say("In an army: {limits}", limits=", ".join(limits))] if limits else []
    for each in (each for each in roster.options if each.base_unit is unit):
        name, points, most, (pick, *_) = each.listing.option
        cost = [] if points is None else [say("points: {points}", points=value_text(points))]
        parts = [*changes_made_by(each), *cost, *[say("at most {count}", count=most)] * bool(most)]
        if pick.group:
            parts.append(say("{count} at most from: {group}", count=pick.most_picks, group=pick.group))
        elif pick.group is not None and pick.most_picks > 1:
            parts.append(say("up to {count} times", count=pick.most_picks))
        lines.append(say("Option {name}: {details}", name=name, details=", ".join(parts)))
    return lines
