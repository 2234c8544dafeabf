"""A narration cut into activations, each with what was said and rolled, and how things then stood."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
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
    has_trail = bool(trail_of(events))
    for start, end in pairwise([*_starts(narration), len(events) + 1]):
        own, last = events[start:end], steps[-1] if steps else Step("", Stage())
        step = Step(last.heading, last.stage.following(), fallen=dict(last.fallen))
        signals = [each for each in narration.signals if start <= each.after - _is_of_the_last(each) < end]
        step.acting = {each.who for each in signals if each.kind == Happening.ACTS}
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


def _is_of_the_last(signal: Signal) -> bool:
    """An activation or an attack is signalled before it is told, and all else after."""
    return signal.after > 0 and signal.kind not in (Happening.ACTS, Happening.ATTACKS)


def _starts(narration: Narration) -> list[int]:
    """Each turn and each activation starts a step.

    What leads up to an activation and names nobody, such as a roll for initiative, goes with it.
    """
    events = narration.events
    headings = {place for place, event in enumerate(events) if _is_heading(event)}
    starts = {0, *headings}
    for signal in (each for each in narration.signals if each.kind == Happening.ACTS):
        start = signal.after
        for place in range(signal.after - 1, -1, -1):
            event = events[place]
            if _named_in(event) or _is_a_move(event):
                break
            if isinstance(event, Note) and event.text and not isinstance(event, RollNote):
                start = place
            if place in starts:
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
