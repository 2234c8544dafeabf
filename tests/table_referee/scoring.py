"""Objectives, points and the result."""

from collections import Counter
from fractions import Fraction
from math import dist

from table_referee.field import NOBODY
from table_referee.geometry import HAIR
from warodds.battles.trail import Mark


def control(field):
    present, is_doubtful = [[0, 0] for _ in field.objectives], False
    for unit in field.standing():
        away = [(dist(unit.at, centre), radius + unit.radius) for centre, radius in field.objectives]
        within = sorted((own, number) for number, (own, limit) in enumerate(away) if own <= limit)
        is_doubtful |= any(abs(own - limit) < HAIR for own, limit in away)
        is_doubtful |= len(within) > 1 and within[1][0] - within[0][0] < HAIR
        for _, number in within[:1]:
            present[number][unit.side] += not (unit.is_shaken or unit.has_just_arrived)
            field.seen.update({"shaken on objective": unit.is_shaken, "arrived on objective": unit.has_just_arrived})
    for number, (a, b) in enumerate(present):
        kept = field.holders[number] if field.scoring.get("objectives") == "stay-taken" else NOBODY
        due = kept if a == b else int(b > a)
        if field.scoring.get("control") == "alone" and a and b:
            due = NOBODY
        field.holders[number] = field.expect("each objective is settled as a round ends", Mark.HOLDS, number).values[1]
        field.require(field.holders[number] == due or is_doubtful, "an objective goes to the side that controls it")
        field.seen.update({"held": due != NOBODY, "kept from afar": due != NOBODY and not a + b, "contested": a * b})


def score(field):
    stated = list(field.expect("points are scored when the scenario says", Mark.SCORES).values[1:])
    held, bonus = list(map(field.holders.count, (0, 1))), field.scoring.get("more_removed", 0)
    for side in (0, 1):
        own = held[side]
        ways = {"each_objective": own, "any_objective": own > 0, "two_objectives": own > 1}
        for way, times in (ways | {"more_objectives": own > held[1 - side]}).items():
            field.scores[side] += field.scoring.get(way, 0) * times
            field.seen[way] += bool(field.scoring.get(way, 0) * times)
    allowed = (
        [total + bonus * (side == own) for own, total in enumerate(field.scores)]
        for side in may_have_removed_more(field)
    )
    field.require(stated in allowed, "the score follows the scenario")
    field.seen["more_removed"] += stated != field.scores
    field.scores, field.removed = stated, [Counter(), Counter()]


def may_have_removed_more(field):
    """It goes by worth, of which a referee knows only that every unit has some, and the same in equal armies."""
    a, b = field.removed
    armies = [Counter(each.profile for each in field.army(side)) for side in (0, 1)]
    a, b = (a - b, b - a) if armies[0] == armies[1] else (a, b)
    return [0, 1, NOBODY] if a and b else [0] if a else [1] if b else [NOBODY]


def ending(field, turns):
    """A hero in a squad is left. A unit that is still in reserve is lost, with its hero."""
    armies, scores = [field.army(side) for side in (0, 1)], field.scores
    lost = [each for army in armies for unit in army if unit.is_waiting for each in unit.members]
    healths = [[each.health for each in army if each not in lost] for army in armies]
    left = [sum(health > 0 for health in own) for own in healths]
    shares = [
        Fraction(sum(own), sum(each.profile.health * each.profile.models for each in army))
        for own, army in zip(healths, armies, strict=True)
    ]
    is_tied = scores[0] == scores[1] and not field.is_over and bool(field.scoring or all(left))
    tie_breaks = {"share-left": shares, "units-left": left, "draw": (0, 0), "a": (1, 0), "b": (0, 1)}
    tie_break = tie_breaks[field.victory.get("tie_break", "draw" if field.scoring else "share-left")]
    a, b = tie_break if is_tied else scores if field.scoring else left
    due = {"winner": "a" if a > b else "b" if b > a else "draw", "a_left": left[0], "b_left": left[1]}
    due |= {"turns": turns, "by_tie_break": is_tied, "a_score": scores[0], "b_score": scores[1]}
    outcomes = {name: field.narration.outcomes[name] for name in due}
    field.require(outcomes == due, f"the result follows from the fight: {due}, not {outcomes}")
    field.seen.update({"tie-break": is_tied, "wiped out": field.is_over, "never arrives": len(lost)})
