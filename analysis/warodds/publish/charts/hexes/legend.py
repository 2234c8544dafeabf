"""Under the map: the signs that are on it, and the unit that each tag stands for."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from matplotlib.axes import Axes

from warodds.battles.trail import Mark, roll_call
from warodds.publish.charts.hexes.course import AREAS, Course, area_shapes, path_shapes
from warodds.publish.charts.hexes.grid import HEX_INCHES, Place
from warodds.publish.charts.hexes.shapes import Shape, paint, write
from warodds.publish.charts.hexes.terrain import terrain_sample
from warodds.publish.charts.hexes.tokens import INK, NAMES, SIDE_COLOURS, icon, token_shapes
from warodds.publish.charts.style import FONT_POINTS, text_inches, wrapped
from warodds.views.hex_map import HexMap

SAMPLE = 0.46
SIGN_LINE, TEXT_LINE, SPACE, GAP = 0.62, 0.27, 0.1, 0.3


class Entry(NamedTuple):
    """`shapes` lie about 0, and are `sample` wide."""

    text: str
    shapes: Sequence[Shape] = ()
    sample: float = SAMPLE
    colour: str = INK

    @property
    def width(self) -> float:
        return self.indent + text_inches(self.text) / HEX_INCHES

    @property
    def indent(self) -> float:
        return self.sample + SPACE if self.shapes else 0


class Legend:
    """Entries run on like words. Lengths are in hexes."""

    def __init__(self, ground: HexMap, course: Course, names: Sequence[str], width: float) -> None:
        self._placed: list[tuple[Entry, complex]] = []
        self._width, self.height = width, 0.0
        self._add(_terrain(ground), SIGN_LINE)
        self._add(_events(course), SIGN_LINE)
        for side in (0, 1):
            self.height += SPACE
            self._add(_force(side, names, width - SPACE), TEXT_LINE)

    def draw(self, ax: Axes, corner: complex) -> None:
        for entry, at in self._placed:
            paint(ax, (shape.at([corner + at + entry.sample / 2]) for shape in entry.shapes))
            write(ax, entry.text, corner + at + entry.indent, FONT_POINTS, entry.colour, align="left")

    def _add(self, entries: Iterator[Entry], line: float) -> None:
        x = self._width
        for entry in entries:
            if x + entry.width > self._width:
                x, self.height = SPACE, self.height + line
            self._placed.append((entry, complex(x, self.height - line / 2)))
            x += entry.width + GAP


def _terrain(ground: HexMap) -> Iterator[Entry]:
    used = {sign for row in ground.rows for each in row for sign in each.signs}
    return (Entry(name, terrain_sample(sign, SAMPLE)) for sign, name in ground.names.items() if sign in used)


def _events(course: Course) -> Iterator[Entry]:
    for side, letter in enumerate("AB"):
        if side in course.sides_that_moved:
            yield Entry(f"Path of {letter}", path_shapes(side, [-0.25, 0.3]), 0.6)
        if any(laid.token[:2] == (Mark.STANDS, side) for laid in course.tokens):
            yield Entry(f"{letter} at the end", token_shapes(Mark.STANDS, side))
    for mark in sorted({laid.token.mark for laid in course.tokens} & set(NAMES)):
        area = area_shapes(mark, [{Place(0, 0)}], [Place(0, 0)]) if mark in AREAS else []
        shapes = [*(shape.at([0], SAMPLE) for shape in area), icon(mark).at([0], 0.11)]
        yield Entry(NAMES[mark], shapes, SAMPLE if area else 0.24)


def _force(side: int, names: Sequence[str], width: float) -> Iterator[Entry]:
    for text in roll_call(names, side):
        yield from (Entry(line, colour=SIDE_COLOURS[side]) for line in wrapped(text, width * HEX_INCHES).split("\n"))
