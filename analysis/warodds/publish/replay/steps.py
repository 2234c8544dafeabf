"""A narration cut into activations, each with what was said and rolled, and how things then stood."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from string import Formatter
from typing import NamedTuple

from warodds.battles.happenings import Happening
from warodds.battles.trail import Mark, Marked, trail_of
from warodds.engine.events import Note, Roll, RollKind, RollNote
from warodds.publish.charts.tabletop.course import Attack, Stage
from warodds.questions.narration import Narration, Signal, dice_text, faces_text, is_a_test, verdict_text

TAG = re.compile(r"[AB]\d+(?= |$)")
ON_THE_MAP = (Mark.WRECK, Mark.BARRAGE, Mark.SMOKE, Mark.BOMBS)
PLACES = {Happening.STANDS: Mark.STANDS, Happening.FALLS: Mark.FALLS}


class Die(NamedTuple):
    """`passes` is None where the dice are not judged one by one."""

    face: int
    passes: bool | None


class Line(NamedTuple):
    """A sentence or, with `dice`, a roll. `text` is then its label."""

    text: str
    needs: str = ""
    dice: Sequence[Die] = ()
    result: str = ""
    is_aside: bool = False


@dataclass
class Step:
    """`heading` is that of its turn. `stage` has its moves and attacks, and `marks` what it left on a map.

    `fallen` has where each unit fell, in this step or before it.
    """

    heading: str
    stage: Stage
    acting: set[int] = field(default_factory=set)
    lines: list[Line] = field(default_factory=list)
    marks: list[Marked] = field(default_factory=list)
    fallen: dict[int, tuple[float, float]] = field(default_factory=dict)


def tags_of(narration: Narration) -> dict[int, str]:
    """`A1` and the like, by the number of each unit. A narration names weapons and rules too."""
    return {who: found[0] for who, name in enumerate(narration.names) if (found := TAG.match(name))}


def steps_of(narration: Narration) -> list[Step]:
    events, steps = narration.events, list[Step]()
    has_trail, places = bool(trail_of(events)), list(accumulate(map(_place_of, narration.signals), max))
    for start, end in pairwise([*_starts(narration), len(events) + 1]):
        own, last = events[start:end], steps[-1] if steps else Step("", Stage())
        step = Step(last.heading, last.stage.following(), fallen=dict(last.fallen))
        signals = [each for each, place in zip(narration.signals, places, strict=True) if start <= place < end]
        step.acting = _acting(own, signals, tags_of(narration))
        for event in own:
            if isinstance(event, Roll):
                step.lines.append(_roll_line(event))
            elif _is_heading(event):
                step.heading = narration.told(event).removesuffix(":")
            elif event.text:
                step.lines.append(Line(narration.told(event), is_aside=isinstance(event, RollNote)))
        placed = (Marked(PLACES[Happening(s.kind)], s.who, s.first, s.second) for s in signals if s.kind in PLACES)
        for marked in trail_of(own) if has_trail else placed:
            if marked.mark in ON_THE_MAP:
                step.marks.append(marked)
            else:
                step.stage.add(marked)
        if not step.stage.damage:
            for attack, damage in _attacks(narration, range(start, end), signals, step.stage):
                step.stage.damage[attack] += damage
        step.fallen |= {who: step.stage.paths[who][-1] for who in step.stage.fallen}
        steps.append(step)
    return steps


def _place_of(signal: Signal) -> int:
    """Among the events. An activation is signalled before it is told, and most else after."""
    return signal.after if signal.kind == Happening.ACTS else max(signal.after - 1, 0)


def _acting(events: Sequence[Roll | Note], signals: Sequence[Signal], tags: Mapping[int, str]) -> set[int]:
    """Not one whose activation passed in silence, just before that of an enemy."""
    activated = {each.who for each in signals if each.kind == Happening.ACTS}
    subjects = [who for event in events for who in _named_in(event)[:1] if who in activated]
    return {who for who in subjects if tags[who][0] == tags[subjects[0]][0]}


def _starts(narration: Narration) -> list[int]:
    """Each turn and each activation starts a step.

    What leads up to an activation and names nobody, such as a roll for initiative, goes with it.
    """
    events = narration.events
    headings = {place for place, event in enumerate(events) if _is_heading(event)}
    starts = {0, *headings}
    activations = [each.after for each in narration.signals if each.kind == Happening.ACTS]
    for earlier, after in pairwise([0, *activations]):
        start = after
        for place in range(after - 1, earlier - 1, -1):
            if _named_in(event := events[place]) or _is_a_move(event):
                break
            if isinstance(event, Note) and event.text and not isinstance(event, RollNote):
                start = place
            if place in headings:
                break
        starts.add(start)
    ordered = sorted(starts)
    spans = zip(ordered, [*ordered[1:], len(events)], strict=True)
    told = [start for start, end in spans if any(_is_told(each) for each in events[start:end])]
    return sorted({0, *(start for start in told if start - 1 not in headings or start in headings)} | headings)


def _is_heading(event: Roll | Note) -> bool:
    return isinstance(event, Note) and event.text.endswith(":") and not isinstance(event, RollNote)


def _is_told(event: Roll | Note) -> bool:
    return isinstance(event, Roll) or bool(event.text)


def _is_a_move(event: Roll | Note) -> bool:
    return not _is_told(event) and trail_of([event])[0].mark != Mark.ROUND


def _named_in(event: Roll | Note) -> list[int]:
    """The units that a sentence names, in order."""
    if isinstance(event, Roll):
        return []
    fields = [(name, form) for _, name, form, _ in Formatter().parse(event.text) if name is not None]
    return [int(event.values[int(name or at)]) for at, (name, form) in enumerate(fields) if form == "name"]


def _attacks(narration: Narration, span: range, signals: list[Signal], stage: Stage) -> Iterator[tuple[Attack, int]]:
    """For a battle that leaves no marks of them. The target is the enemy in the nearest sentence on the attacker."""
    sides = {who: tag[0] for who, tag in tags_of(narration).items()}
    sentences = [(place, _named_in(narration.events[place])) for place in span if place < len(narration.events)]
    for number, (after, _, who, *_) in ((n, s) for n, s in enumerate(signals) if s.kind == Happening.ATTACKS):
        enemies = [
            (abs(place - after + 0.5), other)
            for place, named in sentences
            for other in named
            if who in named and sides.get(other, sides.get(who)) != sides.get(who)
        ]
        if enemies and {who, target := min(enemies)[1]} <= stage.paths.keys():
            later = signals[number + 1 :]
            end = next((n for n, each in enumerate(later) if each.kind == Happening.ATTACKS), len(later))
            damage = sum(each.first for each in later[:end] if (each.kind, each.who) == (Happening.HURT, target))
            yield Attack(who, stage.paths[who][-1], target, stage.paths[target][-1]), int(damage)


def _roll_line(roll: Roll) -> Line:
    is_by_die = roll.kind in (RollKind.TEST, RollKind.POOL) and roll.need is not None
    passes = [face >= (roll.need or 0) for face in roll.faces]
    is_by_die &= sum(passes) == roll.result  # a natural 1 or a reroll may say otherwise
    dice = [Die(face, passed if is_by_die else None) for face, passed in zip(roll.faces, passes, strict=True)]
    kept = faces_text(roll).partition(", ")[2] or faces_text(roll).partition(" = ")[2]
    return Line(
        roll.label, dice_text(roll), dice, ", ".join(filter(None, [kept, verdict_text(roll) * is_a_test(roll)]))
    )
