"""A referee for a narrated fight on a table. It goes by the written rules, and shares no code with the table.

Besides those rules, it assumes that:
- a base's centre keeps 0.45 inches from terrain that blocks a move;
- sight and cover go from centre to centre, bases block no sight, and neither matters between engaged units;
- terrain within an inch of the attacker's base gives no cover;
- a unit counts only for its nearest objective, and one that must be held alone is nobody's while both sides are on it;
- a unit that moves and then attacks does not attack after it disengages.

The table works in single precision, so a length within `HAIR` of a limit may be judged either way.
"""

import re
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise, product
from math import ceil, dist, hypot

from table_games import GIVEN, GIVEN_DISTANCE, SITUATION, Profile
from warodds.battles.trail import Mark
from warodds.engine.events import Roll

HAIR = 2e-3
CLEARANCE = 0.45
STOPS_MOVES, STOPS_SIGHT = {"blocking", "wall"}, {"blocking"}
GIVES_COVER, SLOWS = {"wall", "cover", "woods"}, {"difficult", "woods"}
NOBODY = -1
DEFAULTS = {"rounds": 5, "base": 1, "activation": None, "turns": "alternating"}
DEFAULTS |= {"engagement": 1, "disengage": None, "into_melee": 3}


class FoulError(AssertionError):
    pass


def judge(table, narration):
    """Raises `FoulError` at the first broken rule. It counts what happened, so that a test can tell what it covered."""
    referee = Referee(table, narration)
    referee.follow()
    return referee.seen


# Geometry. A rectangle is ((left, right), (bottom, top)).


def from_segment(point, start, end):
    along, to_point = complex(*end) - complex(*start), complex(*point) - complex(*start)
    share = min(max((to_point / along).real, 0), 1) if along else 0
    return abs(to_point - share * along)


def from_rectangle(point, area):
    return hypot(*(max(low - own, 0, own - high) for own, (low, high) in zip(point, area, strict=True)))


def cuts(area, start, end, margin=0.0):
    """Clips the segment to each pair of sides in turn."""
    enters, leaves = 0, 1
    for first, last, (low, high) in zip(start, end, area, strict=True):
        if first != last:
            near, far = sorted((edge - first) / (last - first) for edge in (low - margin, high + margin))
            enters, leaves = max(enters, near), min(leaves, far)
        elif not low - margin <= first <= high + margin:
            return False
    return enters <= leaves


def clearance(area, start, end):
    corners = (from_segment(corner, start, end) for corner in product(*area))
    return 0 if cuts(area, start, end) else min(from_rectangle(start, area), from_rectangle(end, area), *corners)


@dataclass(eq=False)
class Model:
    name: str
    side: int
    profile: Profile
    radius: float
    health: int
    at: tuple[float, float] | None = None

    def gap(self, other):
        return dist(self.at, other.at) - self.radius - other.radius


class Referee:
    def __init__(self, table, narration):
        self.table, self.narration, self.seen, self.place = table, narration, Counter(), 0
        self.rules, self.scenario = DEFAULTS | table.arguments, table.scenario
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
        profiles, self.models = {unit.name: unit for unit in table.units}, {}
        for who, name in enumerate(narration.names):
            if found := re.fullmatch(r"([AB])\d+ (.+)", name):
                unit, base = profiles[found[2]], self.rules["base"]
                radius = (unit.base if base == "base" else base) / 2
                self.models[who] = Model(name, "AB".index(found[1]), unit, radius, unit.health)
        self.holders, self.scores, self.removed = [NOBODY] * len(self.objectives), [0, 0], [Counter(), Counter()]

    def area(self, keys, turned=False):
        spans = zip((keys["x"], keys["y"]), self.table.size, strict=True)
        return tuple((side - high, side - low) if turned else (low, high) for (low, high), side in spans)

    def pieces(self, kinds):
        return [area for kind, area in self.terrain if kind in kinds]

    def standing(self, side=None):
        return [each for each in self.models.values() if each.at and each.health and side in (None, each.side)]

    def contacts(self, model, margin):
        return [each for each in self.standing(1 - model.side) if model.gap(each) <= self.rules["engagement"] + margin]

    def require(self, holds, rule):
        if not holds:
            told = [self.text(each) for each in self.narration.events[: self.place + 1]]
            raise FoulError("\n".join([rule, *[line for line in told if line][-8:]]))

    # Reading the narration

    def text(self, event):
        return "" if isinstance(event, Roll) or not event.text else self.narration.told(event)

    def until(self, *marks, words=None):
        """The events up to the next of those marks, or the next line with those words, which is left unread."""
        first, events = self.place, self.narration.events
        while self.place < len(events):
            event = events[self.place]
            if mark_of(event) in marks or (words and re.search(words, self.text(event))):
                break
            self.place += 1
        return events[first : self.place]

    def next_mark(self):
        """Its mark and numbers, or None at the end. Only words may come before it."""
        self.until(*Mark)
        self.place += 1
        return self.narration.events[self.place - 1].values if self.place <= len(self.narration.events) else None

    def next_action(self):
        """The unit that acts next, or None if the round's actions are over."""
        self.until(*Mark, words=r" (waits|attacks)\b")
        event = next(iter(self.narration.events[self.place :]), None)
        if event is None or mark_of(event) not in (None, Mark.STANDS):
            return None
        return self.models[event.values[1] if mark_of(event) is Mark.STANDS else event.values[0]]

    # The sequence of play

    def follow(self):
        self.deployment()
        last_round = self.victory.get("turn_limit", self.rules["rounds"] * (1 if self.scoring else 3))
        first = {"a": 0, "b": 1}.get(self.scenario.get("initiative"))
        for number in range(1, last_round + 1):
            self.require(self.next_mark() == (Mark.ROUND, number, 0, 0), f"round {number} must be played")
            opener = self.round(first)
            first = opener if self.rules["turns"] == "whole-side" and first is None else first
            if self.scoring:
                self.control()
                if number == last_round or self.scoring.get("when") != "at-the-end":
                    self.score()
            elif self.is_over():
                break
        self.require(self.next_mark() is None, "nothing happens after the end")
        self.ending(number)

    def is_over(self):
        return not self.scoring and not (self.standing(0) and self.standing(1))

    def deployment(self):
        placed = []
        for event in self.until(Mark.ROUND):
            if mark_of(event) is Mark.STANDS:
                model = self.models[event.values[1]]
                self.require(model.at is None, "a unit deploys once")
                model.at = event.values[2:]
                self.stands_legally(model)
                placed.append(model)
        self.require(len(placed) == len(self.models), "every unit deploys")
        given = {side: each if isinstance(each, list) else [each] for side, each in self.scenario["deployment"].items()}
        near = list(map(self.area, given["a"]))
        far = [self.area(each, turned=self.is_symmetric) for each in given.get("b", given["a"])]
        ways = [(near, far), (far, near)] if self.is_symmetric else [(near, far)]
        self.require(any(self.is_deployed(placed, ends) for ends in ways), "units deploy evenly in their side's zones")

    def is_deployed(self, placed, ends):
        """A unit may stand outside only if a zone was crowded when its turn came."""
        counts, is_plain = [[0] * len(zones) for zones in ends], [True, True]
        for number, model in enumerate(placed):
            zones = [self.kept_on_table(zone, model.radius) for zone in ends[model.side]]
            inside = [place for place, zone in enumerate(zones) if from_rectangle(model.at, zone) <= HAIR]
            is_crowded = any(self.is_crowded(zone, model, placed[:number]) for zone in ends[model.side])
            if not inside and not is_crowded:
                return False
            is_plain[model.side] &= len(inside) == 1 and not is_crowded
            counts[model.side][inside[0] if inside else 0] += 1
        return all(max(own) - min(own) <= 1 for own, plain in zip(counts, is_plain, strict=True) if plain)

    def kept_on_table(self, area, radius):
        spans = zip(area, self.table.size, strict=True)
        return tuple(tuple(min(max(end, radius), side - radius) for end in span) for span, side in spans)

    def is_crowded(self, zone, model, earlier):
        """Where more than a third is taken, two dozen tries at random may all fail."""
        grid = product(*([low + (high - low) * (step + 0.5) / 8 for step in range(8)] for low, high in zone))
        spots = [[low for low, _ in self.kept_on_table(((x, x), (y, y)), model.radius)] for x, y in grid]
        taken = sum(
            any(dist(spot, other.at) < model.radius + other.radius + 0.1 for other in earlier)
            or any(from_rectangle(spot, area) < 0.7 for area in self.pieces(STOPS_MOVES))
            for spot in spots
        )
        return taken > len(spots) / 3

    def round(self, first):
        """Gives the side that went first, if both could have."""
        ready, opener = self.standing(), self.next_action()
        self.require(opener, "every unit is activated in each round")
        side, has_both = opener.side, self.standing(0) and self.standing(1)
        self.require(first in (None, side) or not has_both, "the side with the initiative goes first")
        while not self.is_over() and (ready := [each for each in ready if each.health]):
            side = side if any(each.side == side for each in ready) else 1 - side
            model = self.next_action()
            self.require(model, "every unit is activated in each round")
            self.require(model in ready, "only a standing unit is activated, and once in a round")
            self.require(model.side == side, "the sides take their turns in order")
            ready.remove(model)
            self.activation(model)
            side = 1 - side if self.rules["turns"] == "alternating" else side
        self.require(self.next_action() is None, "only a standing unit is activated, and once in a round")
        return opener.side if has_both else None

    def activation(self, model):
        done, activation = [], self.rules["activation"]
        while not self.is_over() and self.next_action() is model:
            self.require("wait" not in done, "waiting ends an activation")
            event = self.narration.events[self.place]
            if mark_of(event) is Mark.STANDS:
                done.append(self.move(model))
            elif " waits" in self.text(event):
                done, self.place = [*done, "wait"], self.place + 1
            else:
                self.attack(model, done)
                done.append("attack")
            actions = [each for each in done if each != "wait"]
            if activation:
                self.require(len(actions) <= activation.count, "a unit has only so many actions")
            else:
                self.require(len(actions) < 2 or actions == ["move", "attack"], "a unit moves, and then attacks")
        self.seen.update(done)

    # Moving

    def stays_on_table(self, model):
        is_on = from_rectangle(model.at, [(model.radius, side - model.radius) for side in self.table.size]) <= HAIR
        self.require(is_on, "a base stays on the table")

    def stands_legally(self, model):
        self.stays_on_table(model)
        others = (each for each in self.standing() if each is not model)
        self.require(all(model.gap(each) >= -HAIR for each in others), "bases do not overlap")
        gaps = (from_rectangle(model.at, area) for area in self.pieces(STOPS_MOVES))
        self.require(all(gap >= CLEARANCE - HAIR for gap in gaps), "nobody stands in terrain that blocks")

    def move(self, model):
        marks = self.until(*set(Mark) - {Mark.STANDS}, words=r" (moves|disengages)\b")
        told = self.text(self.narration.events[self.place])
        self.require(told.startswith(f"{model.name} "), "every move is told")
        self.place += 1
        disengages, flies, allowed = " disengages" in told, model.profile.flies, model.profile.move
        if disengages:
            self.require(self.contacts(model, HAIR), "only an engaged unit disengages")
            flies, allowed = (
                False,
                allowed if self.rules["disengage"] is None or not allowed else self.rules["disengage"],
            )
        else:
            self.require(not self.contacts(model, -HAIR), "an engaged unit can only disengage")
        legs = list(pairwise([model.at, *(each.values[2:] for each in marks if mark_of(each) is Mark.STANDS)]))
        length = sum(dist(*leg) for leg in legs)
        self.require(length <= allowed + HAIR, "a move is no longer than allowed")
        others = [each for each in self.standing() if each is not model]
        for start, model.at in legs:
            meets_base = any(from_segment(o.at, start, model.at) < o.radius + model.radius - HAIR for o in others)
            meets_terrain = any(clearance(a, start, model.at) < CLEARANCE - HAIR for a in self.pieces(STOPS_MOVES))
            is_slowed = any(cuts(area, start, model.at, -HAIR) for area in self.pieces(SLOWS))
            self.require(flies or not meets_base, "only a flier passes through a base")
            self.require(flies or not meets_terrain, "only a flier passes through terrain that blocks")
            self.require(flies or not is_slowed or length <= allowed / 2 + HAIR, "difficult ground halves a move")
            self.stays_on_table(model)
            self.seen.update({"flight": meets_base or meets_terrain, "slowed": is_slowed and not flies})
        self.stands_legally(model)
        self.require(not (disengages and self.contacts(model, -HAIR)), "disengaging ends away from every enemy")
        self.require(("into contact" in told) in self.is_engaged(model), "a move into contact is told as one")
        stated = [float(each) for each in re.findall(r"\d+\.\d", told.removeprefix(model.name))]
        errors = (abs(own - true) for own, true in zip(stated, (length, *model.at), strict=True))
        self.require(max(errors) <= 0.05 + HAIR, "the words agree with the trail")
        self.seen["detour"] += len(legs) > 1
        return "disengage" if disengages else "move"

    def is_engaged(self, model):
        return {bool(self.contacts(model, margin)) for margin in (-HAIR, HAIR)}

    # Attacking

    def attack(self, model, done):
        events = self.until(Mark.ATTACKS)
        _, attacker, defender, damage = self.next_mark()
        told, target = self.text(events[0]), self.models[defender]
        self.require(self.models[attacker] is model and f" {target.name}" in told, "the words agree with the trail")
        self.require(target in self.standing(1 - model.side), "a target is a standing enemy")
        weapons = [
            each for each in model.profile.weapons if f" with {each.name}," in told or not self.table.has_weapons
        ]
        self.require(weapons, "a unit uses a weapon of its own")
        self.may_attack(model, weapons[0], target)
        situation = self.situation(model, target, done, events)
        faces, count = self.table.die_by_die(weapons[0], target.profile, situation)
        rolled = [face for event in events if isinstance(event, Roll) for face in event.faces]
        self.require(len(rolled) == count, "an attack rolls its dice")
        self.require(damage == min(sum(faces[face - 1] for face in rolled), target.health), "damage follows the dice")
        target.health -= damage
        if not target.health:
            self.require(self.next_mark() == (Mark.FALLS, defender, *target.at), "a unit with no health left falls")
            self.removed[model.side][target.profile] += 1
            self.seen["death"] += 1

    def may_attack(self, model, weapon, target):
        gap, engagement = model.gap(target), self.rules["engagement"]
        self.require(gap <= max(weapon.range or 0, engagement) + HAIR, "a target is within range")
        self.require(not weapon.min_range or gap > weapon.min_range - HAIR, "a target is beyond the least range")
        if self.contacts(model, -HAIR):
            self.require(gap <= engagement + HAIR, "an engaged unit attacks one that it is engaged with")
            self.require(not weapon.min_range, "an engaged unit uses no weapon with a least range")
        elif gap > engagement + HAIR:
            is_hidden = any(cuts(area, model.at, target.at, -HAIR) for area in self.pieces(STOPS_SIGHT))
            self.require(not is_hidden, "a target is in sight")
            if self.contacts(target, -HAIR):
                is_near = gap <= self.rules["into_melee"] + HAIR and not weapon.min_range
                self.require(is_near, "an enemy in a melee is attacked only from near")
                self.seen["into melee"] += 1
        self.seen["least range"] += bool(weapon.min_range)

    def situation(self, model, target, done, events):
        """What the words state, and what the rule says that it was given, must both be true."""
        gap, told = model.gap(target), self.text(events[0])
        covers = {
            gap > self.rules["engagement"] - margin
            and any(
                cuts(area, model.at, target.at, margin) and from_rectangle(model.at, area) > model.radius + 1 - margin
                for area in self.pieces(GIVES_COVER)
            )
            for margin in (-HAIR, HAIR)
        }
        true = {
            "distance": {1 if near <= self.rules["engagement"] else ceil(near) for near in (gap - HAIR, gap + HAIR)},
            "cover": covers,
            "moved": {"move" in done or "disengage" in done},
            "charging": self.is_engaged(model) if done[-1:] == ["move"] else {False},
        }
        stated = {"distance": int(re.search(r"(\d+) away", told)[1]), "cover": "in cover" in told}
        notes = (each.values for each in events if getattr(each, "text", "") in (GIVEN, GIVEN_DISTANCE))
        given = dict(zip(SITUATION, next(notes, ()), strict=False))
        for name, value in [*stated.items(), *given.items()]:
            self.require(value in true[name], f"the situation is true: {name}")
        situation = {name: min(values) for name, values in true.items()} | stated | given
        self.seen.update(name for name in SITUATION[1:] if situation[name])
        return situation

    # Scoring

    def control(self):
        present, is_doubtful = [[0, 0] for _ in self.objectives], False
        for model in self.standing():
            away = [(dist(model.at, centre), radius + model.radius) for centre, radius in self.objectives]
            within = sorted((own, number) for number, (own, limit) in enumerate(away) if own <= limit)
            is_doubtful |= any(abs(own - limit) < HAIR for own, limit in away)
            is_doubtful |= len(within) > 1 and within[1][0] - within[0][0] < HAIR
            for _, number in within[:1]:
                present[number][model.side] += 1
        for number, (a, b) in enumerate(present):
            kept = self.holders[number] if self.scoring.get("objectives") == "stay-taken" else NOBODY
            due = kept if a == b else int(b > a)
            if self.scoring.get("control") == "alone" and a and b:
                due = NOBODY
            mark = self.next_mark()
            self.require(mark and mark[:2] == (Mark.HOLDS, number), "each objective is settled as a round ends")
            self.require(mark[2] == due or is_doubtful, "an objective goes to the side that controls it")
            self.holders[number] = mark[2]
            self.seen.update({"held": due != NOBODY, "kept from afar": due != NOBODY and not a + b, "contested": a * b})

    def score(self):
        mark = self.next_mark()
        self.require(mark and mark[0] is Mark.SCORES, "points are scored when the scenario says")
        held, bonus, allowed = list(map(self.holders.count, (0, 1))), self.scoring.get("more_removed", 0), []
        for side in (0, 1):
            own = held[side]
            ways = {"each_objective": own, "any_objective": own > 0, "two_objectives": own > 1}
            for way, times in (ways | {"more_objectives": own > held[1 - side]}).items():
                self.scores[side] += self.scoring.get(way, 0) * times
                self.seen[way] += bool(self.scoring.get(way, 0) * times)
        for side in self.may_have_removed_more():
            allowed.append(tuple(total + bonus * (side == own) for own, total in enumerate(self.scores)))
        self.require(mark[2:] in allowed, "the score follows the scenario")
        self.seen["more_removed"] += list(mark[2:]) != self.scores
        self.scores, self.removed = list(mark[2:]), [Counter(), Counter()]

    def may_have_removed_more(self):
        """It goes by worth, of which a referee knows only that every unit has some, and the same in equal armies."""
        a, b = self.removed
        armies = [Counter(each.profile for each in self.models.values() if each.side == side) for side in (0, 1)]
        a, b = (a - b, b - a) if armies[0] == armies[1] else (a, b)
        return [0, 1, NOBODY] if a and b else [0] if a else [1] if b else [NOBODY]

    def ending(self, turns):
        left = [len(self.standing(side)) for side in (0, 1)]
        sides = [[each for each in self.models.values() if each.side == side] for side in (0, 1)]
        shares = [Fraction(sum(m.health for m in own), sum(m.profile.health for m in own)) for own in sides]
        is_tied = self.scores[0] == self.scores[1] and not self.is_over()
        tie_breaks = {"share-left": shares, "units-left": left, "draw": (0, 0), "a": (1, 0), "b": (0, 1)}
        tie_break = tie_breaks[self.victory.get("tie_break", "draw" if self.scoring else "share-left")]
        a, b = tie_break if is_tied else self.scores if self.scoring else left
        due = {"winner": "a" if a > b else "b" if b > a else "draw", "a_left": left[0], "b_left": left[1]}
        due |= {"turns": turns, "by_tie_break": is_tied, "a_score": self.scores[0], "b_score": self.scores[1]}
        outcomes = {name: self.narration.outcomes[name] for name in due}
        self.require(outcomes == due, f"the result follows from the fight: {due}, not {outcomes}")
        self.seen.update({"tie-break": is_tied, "wiped out": self.is_over()})


def mark_of(event):
    return None if isinstance(event, Roll) or event.text else Mark(event.values[0])
