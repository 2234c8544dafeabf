"""The course of a fight, read from its marks: each counter's path, the ground that missions covered, and the tokens."""

from cmath import rect
from collections import defaultdict
from collections.abc import Collection, Iterator
from math import pi, sqrt
from typing import NamedTuple

from warodds.battles.trail import Mark, trail_of
from warodds.publish.charts.hexes.grid import CORNERS, Place, border
from warodds.publish.charts.hexes.shapes import Pen, Shape, circle, oblong
from warodds.publish.charts.hexes.tokens import PAPER, SIDE_COLOURS, Token, slots
from warodds.questions.narration import Narration

GOLDEN_ANGLE = pi * (3 - sqrt(5))
LANES = 7
FEW_PATHS = 16
DASHES = ((), (3, 2))
STARTS = (oblong(0.07, 0.07), circle(0.04))
AREAS = {
    Mark.SMOKE: (Pen(fill="#7d8691", opacity=0.3), Pen("#565d66", 1.6, dashes=(0.01, 2))),
    Mark.BARRAGE: (Pen(fill="#b0357f", opacity=0.1), Pen("#a02c72", 1.3, dashes=(4, 2.5))),
}


class Laid(NamedTuple):
    """A token, and its place on the page."""

    token: Token
    place: Place
    centre: complex
    size: float


class Course:
    def __init__(self, narration: Narration) -> None:
        self._names = narration.names
        self._paths: defaultdict[int, list[Place]] = defaultdict(list)
        fates: dict[int, tuple[Mark, Place]] = {}
        support: set[tuple[Mark, int, Place]] = set()
        for mark, who, q, r in trail_of(narration.events):
            place = Place(int(q), int(r))
            if mark == Mark.STANDS:
                self._paths[who].append(place)
            if mark in (Mark.STANDS, Mark.FALLS, Mark.WRECK):
                fates[who] = mark, place
            else:
                support.add((mark, who, place))
        left = sorted(support | {(mark, who, place) for who, (mark, place) in fates.items()})
        self.tokens = list(self._laid_out(left))
        self.sides_that_moved = {self._side(who) for who, places in self._paths.items() if len(places) > 1}

    def areas(self, shown: Collection[Place], on_map: Collection[Place]) -> Iterator[Shape]:
        """A mission covers its hex and the six around it."""
        for mark in AREAS:
            centres = sorted({laid.place for laid in self.tokens if laid.token.mark == mark})
            yield from area_shapes(mark, [{each, *each.neighbours()}.intersection(on_map) for each in centres], shown)

    def paths(self) -> Iterator[Shape]:
        """Each keeps a little off the centres of hexes, in a lane of its own, and ends under its token."""
        ends = {laid.token.tag: laid.centre for laid in self.tokens}
        weight = max(min(sqrt(FEW_PATHS / max(len(self._paths), 1)), 1), 0.55)
        for who, places in self._paths.items():
            lane = rect(0.1 + 0.14 * (who % LANES) / LANES, who * GOLDEN_ANGLE)
            if len(places) > 1:
                points = [*(place.centre + lane for place in places[:-1]), ends[self._tag(who)]]
                yield from path_shapes(self._side(who), points, weight)

    def _laid_out(self, left: list[tuple[Mark, int, Place]]) -> Iterator[Laid]:
        stacks: defaultdict[Place, list[Token]] = defaultdict(list)
        for mark, who, place in left:
            stacks[place].append(Token(mark, self._side(who), self._tag(who)))
        for place, tokens in stacks.items():
            offsets, size = slots(len(tokens))
            for token, offset in zip(tokens, offsets, strict=True):
                yield Laid(token, place, place.centre + offset, size)

    def _side(self, who: int) -> int:
        return who // (len(self._names) // 2)

    def _tag(self, who: int) -> str:
        return self._names[who].split()[0]


def area_shapes(mark: Mark, areas: list[set[Place]], shown: Collection[Place]) -> list[Shape]:
    """A hex is tinted once, however often it was covered, so that its terrain still shows."""
    tint, edge = AREAS[mark]
    covered = [place.centre for place in sorted(shown) if any(place in area for area in areas)]
    return [Shape([CORNERS], tint).at(covered), *(Shape(border(area, shown), edge) for area in areas)]


def path_shapes(side: int, points: list[complex], weight: float = 1.0) -> list[Shape]:
    line = Pen(SIDE_COLOURS[side], 1.2 * weight, dashes=DASHES[side], opacity=0.85 * sqrt(weight))
    return [Shape([points], line), Shape([STARTS[side]], Pen(SIDE_COLOURS[side], 0.9, PAPER)).at(points[:1])]
