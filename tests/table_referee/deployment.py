"""Coming on to the table: deployment, heroes that join, reserves and scouts."""

from itertools import product
from math import dist

from table_referee.geometry import HAIR, STOPS_MOVES, from_rectangle
from table_referee.moves import scout
from warodds.battles.trail import Mark


def set_up(field):
    placed = []
    while step := field.take("is at ("):
        unit = field.units[step.values[0]]
        field.require(unit.at is None, "a unit deploys once")
        field.set_down(unit, step)
        field.require(field.melee.lasts or not field.contacts(unit, -HAIR), "nobody is engaged where no melee lasts")
        placed.append(unit)
    field.require(len(placed) == len(field.units), "every unit deploys")
    given = {side: each if isinstance(each, list) else [each] for side, each in field.scenario["deployment"].items()}
    near = list(map(field.area, given["a"]))
    far = [field.area(each, turned=field.is_symmetric) for each in given.get("b", given["a"])]
    ways = [(near, far), (far, near)] if field.is_symmetric else [(near, far)]
    taken = [ends for ends in ways if is_deployed(field, placed, ends)]
    field.require(taken, "units deploy evenly in their side's zones")
    while step := field.take(Mark.LEAVES):
        leave(field, field.units[step.values[0]])
    take_places(field, taken)
    scouts = field.standing()
    while field.next.kind == "scouts":
        unit = field.units[field.next.values[0]]
        field.require(unit in scouts, "a unit on the table scouts, and once")
        scouts.remove(unit)
        scout(field, unit)


def take_places(field, ways):
    """`ways` has each way round that the sides may have their zones."""
    unplaced = field.standing() if field.rules.deployment == "in-turn" else []
    while step := field.take("takes its place"):
        unit = field.units[step.values[0]]
        field.require(unit in unplaced, "a unit is given its place once, where the sides deploy in turn")
        unplaced.remove(unit)
        mark = field.expect("its place is marked", Mark.PLACED, unit.who)
        unit.at, step.path = None, [mark.values]
        field.set_down(unit, step)
        zones = (kept_on_table(field, zone, unit.radius) for ends in ways for zone in ends[unit.side])
        field.require(any(from_rectangle(unit.at, zone) <= HAIR for zone in zones), "its place is in its side's zones")
        field.require(not field.contacts(unit, -HAIR), "nobody takes a place in contact")
        field.seen["takes its place"] += 1


def is_deployed(field, placed, ends):
    """A unit may stand outside only if a zone was crowded when its turn came."""
    counts, is_plain = [[0] * len(zones) for zones in ends], [True, True]
    for number, unit in enumerate(placed):
        zones = [kept_on_table(field, zone, unit.radius) for zone in ends[unit.side]]
        inside = [place for place, zone in enumerate(zones) if from_rectangle(unit.at, zone) <= HAIR]
        was_crowded = any(is_crowded(field, zone, unit, placed[:number]) for zone in ends[unit.side])
        if not inside and not was_crowded:
            return False
        is_plain[unit.side] &= len(inside) == 1 and not was_crowded
        counts[unit.side][inside[0] if inside else 0] += 1
    return all(max(own) - min(own) <= 1 for own, plain in zip(counts, is_plain, strict=True) if plain)


def kept_on_table(field, area, radius):
    spans = zip(area, field.table.size, strict=True)
    return tuple(tuple(min(max(end, radius), side - radius) for end in span) for span, side in spans)


def is_crowded(field, zone, unit, earlier):
    """Where more than a third is taken, two dozen tries at random may all fail."""
    grid = product(*([low + (high - low) * (step + 0.5) / 8 for step in range(8)] for low, high in zone))
    spots = [[low for low, _ in kept_on_table(field, ((x, x), (y, y)), unit.radius)] for x, y in grid]
    apart = {unit.side: 0.1, 1 - unit.side: 0.1 if field.melee.lasts else field.rules.engagement + 0.1}
    taken = sum(
        any(dist(spot, other.at) < unit.radius + other.radius + apart[other.side] for other in earlier)
        or any(from_rectangle(spot, area) < 0.7 for area in field.pieces(STOPS_MOVES))
        for spot in spots
    )
    return taken > len(spots) / 3


def leave(field, unit):
    field.require(unit.at, "only a unit on the table leaves it")
    unit.at = None
    if step := field.take("joins"):
        squad = field.units[step.values[1]]
        field.require(step.values[0] == unit.who, "the words agree with the trail")
        field.require(field.rules.joins and unit.profile.hero and unit.profile.models == 1, "only a lone hero joins")
        is_open = squad in field.standing(unit.side) and squad.profile.models > 1 and not squad.hero
        field.require(is_open, "a hero joins a friendly squad of several that has none")
        squad.hero, unit.has_joined = unit, True
        field.shows_numbers(squad)
        field.seen["joins"] += 1
    else:
        field.expect("a unit leaves to join a squad or to wait", "waits in reserve", unit.who)
        field.require(field.rules.reserves and unit.least("ambush"), "only those that may do so wait in reserve")
        unit.is_waiting = True
        field.seen.update({"reserve": 1, "reserve with a hero": bool(unit.hero)})


def arrive(field):
    while step := field.take("arrives"):
        unit = field.units[step.values[0]]
        field.require(unit.is_waiting, "only a unit in reserve arrives")
        unit.is_waiting, unit.has_just_arrived, unit.is_ready = False, True, True
        field.set_down(unit, step)
        least = max(field.rules.engagement, *(each.profile.ambush for each in unit.members))
        gaps = (unit.gap(each) for each in field.standing(1 - unit.side))
        field.require(all(gap > least - HAIR for gap in gaps), "a unit arrives far enough from every enemy")
        field.seen["arrives"] += 1
