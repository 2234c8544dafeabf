"""A fight's trail, cut into stages of one round or more."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from warodds.battles.trail import Mark, Marked, side_of
from warodds.battles.victory import A
from warodds.views.tabletop import Ground, Tabletop

MOST_STAGES = 8
ZONES = (Ground.ZONE_A, Ground.ZONE_B)

Point = tuple[float, float]


class Attack(NamedTuple):
    """Each unit with where it stood at that moment."""

    attacker: int
    origin: Point
    target: int
    aim: Point


@dataclass
class Stage:
    """`paths` are of every unit that began it. `holders` has a side for each objective, by its place, as it ends.

    A squad has the width of its footprint in `bases`, and its `models`.
    """

    rounds: list[int] = field(default_factory=list)
    paths: dict[int, list[Point]] = field(default_factory=dict)
    fallen: set[int] = field(default_factory=set)
    damage: Counter[Attack] = field(default_factory=Counter)
    holders: dict[int, int] = field(default_factory=dict)
    score: tuple[int, int] | None = None
    bases: dict[int, float] = field(default_factory=dict)
    models: dict[int, int] = field(default_factory=dict)
    shaken: set[int] = field(default_factory=set)

    def following(self) -> "Stage":
        paths = {who: path[-1:] for who, path in self.paths.items() if who not in self.fallen}
        return Stage(
            paths=paths,
            holders=dict(self.holders),
            score=self.score,
            bases=dict(self.bases),
            models=dict(self.models),
            shaken=set(self.shaken),
        )

    def add(self, marked: Marked) -> None:
        match marked:
            case (Mark.ROUND, number, _, _):
                self.rounds.append(number)
            case (Mark.ATTACKS, who, target, damage):
                self.damage[Attack(who, self.paths[who][-1], int(target), self.paths[int(target)][-1])] += int(damage)
            case (Mark.HOLDS, objective, side, _):
                self.holders[objective] = int(side)
            case (Mark.SCORES, _, a, b):
                self.score = int(a), int(b)
            case (Mark.LEAVES, who, _, _):
                del self.paths[who]
            case (Mark.PLACED, who, x, y):
                self.paths[who] = [(x, y)]
            case (Mark.NUMBERS, who, radius, models):
                self.bases[who], self.models[who] = 2 * radius, int(models)
            case (Mark.SHAKEN, who, is_shaken, _):
                self.shaken = self.shaken | {who} if is_shaken else self.shaken - {who}
            case (mark, who, x, y):
                self.paths.setdefault(who, []).append((x, y))
                if mark == Mark.FALLS:
                    self.fallen.add(who)


def stages_of(trail: Sequence[Marked]) -> list[Stage]:
    """Rounds in which nobody moved or attacked join the one before, in a fight that is too long for a stage each."""
    starts = [place for place, each in enumerate(trail) if each.mark == Mark.ROUND]
    if len(starts) > MOST_STAGES:
        rounds = zip(starts, [*starts[1:], len(trail)], strict=True)
        busy = [start for start, end in rounds if start == starts[0] or _is_busy(trail[start:end])]
        starts = [busy[stage * len(busy) // MOST_STAGES] for stage in range(MOST_STAGES)]
    stages = [Stage()]
    for place, marked in enumerate(trail):
        if place in starts and stages[-1].rounds:
            stages.append(stages[-1].following())
        stages[-1].add(marked)
    return stages


def _is_busy(marks: Sequence[Marked]) -> bool:
    return any(each.mark in (Mark.STANDS, Mark.ATTACKS) for each in marks)


def with_ends_as_taken(table: Tabletop, trail: Sequence[Marked], names: Sequence[str]) -> Tabletop:
    """On a symmetric table, either side may get either end. The first to be placed is in the first zone."""
    first = next(each for each in trail if each.mark == Mark.STANDS)
    if side_of(names, first.who) == A:
        return table
    zones = {each.ground: each for each in table.features if each.ground in ZONES}
    other = {own: zones[theirs] for own, theirs in zip(ZONES, ZONES[::-1], strict=True)}
    features = [
        each._replace(label=other[each.ground].label, ground=other[each.ground].ground)
        if each.ground in other
        else each
        for each in table.features
    ]
    return table._replace(features=features)
