"""Each counter, casualty, mission and air strike is a token with its unit's tag."""

from cmath import rect
from math import ceil, pi, sqrt
from typing import NamedTuple

from matplotlib.axes import Axes

from warodds.battles.trail import Mark
from warodds.publish.charts.hexes.grid import Line
from warodds.publish.charts.hexes.shapes import Pen, Shape, circle, moved, oblong, paint, star, write

WIDTH, HEIGHT, GAP = 0.46, 0.19, 0.025
TAG_POINTS = 6.0
COUNTER_POINTS = 7.5
SIDE_COLOURS = ("#0072b2", "#c25200")
INK, PAPER = "#1a1a1a", "#ffffff"
NAMES = {
    Mark.FALLS: "Eliminated here",
    Mark.WRECK: "Wreck",
    Mark.BARRAGE: "Barrage",
    Mark.SMOKE: "Smoke",
    Mark.BOMBS: "Air strike",
}

# Side A's tokens have square ends and side B's round ones, so colour need not tell them apart.
ROUND_END = [(WIDTH - HEIGHT) / 2 + rect(HEIGHT / 2, step * pi / 8) for step in range(-4, 5)]
OUTLINES = (oblong(WIDTH, HEIGHT), ROUND_END + moved(ROUND_END, 0, -1))

# Icons reach one unit from their centres.
WING = [-1j, 0.16 - 0.8j, 0.16 - 0.45j, 1 - 0.1j, 1 + 0.15j, 0.14 + 0.1j, 0.1 + 0.6j, 0.45 + 0.8j, 0.45 + 1j, 0.9j]
HULL = [-1 + 0.05j, 1 + 0.05j, 0.7 + 0.7j, -0.7 + 0.7j]
TURRET = [-0.6 + 0j, -0.5 - 0.6j, 0.2 - 0.6j, 0.25 - 0.5j, 1.1 - 0.75j, 1.15 - 0.55j, 0.3 - 0.25j, 0.35 + 0j]
PUFFS = (-0.5 + 0.2j, -0.3j, 0.5 + 0.2j, 0.2j)
ICONS: dict[Mark, list[Line]] = {
    Mark.FALLS: [[point * rect(1, turn * pi / 4) for point in oblong(1.9, 0.4)] for turn in (1, 3)],
    Mark.WRECK: [HULL, TURRET],
    Mark.BARRAGE: [star(8, 1.15, 0.5)],
    Mark.SMOKE: [moved(circle(0.5), puff) for puff in PUFFS],
    Mark.BOMBS: [WING + [-point.conjugate() for point in reversed(WING)]],
}


class Token(NamedTuple):
    """A counter that is still there has the mark STANDS."""

    mark: Mark
    side: int
    tag: str


def slots(count: int) -> tuple[list[complex], float]:
    """Where so many tokens lie about the centre of a hex, and the size at which they fit it."""
    across = 1 if count <= 2 else ceil(sqrt(count / 2))
    down, size = ceil(count / across), min(2 / across, 1)
    rows = [min(across, count - row * across) for row in range(down)]
    return [
        size * complex((place - (length - 1) / 2) * (WIDTH + GAP), (row - (down - 1) / 2) * (HEIGHT + GAP))
        for row, length in enumerate(rows)
        for place in range(length)
    ], size


def token_shapes(mark: Mark, side: int) -> list[Shape]:
    if mark == Mark.STANDS:
        return [Shape([OUTLINES[side]], Pen(PAPER, 0.6, SIDE_COLOURS[side]))]
    plate = Shape([OUTLINES[side]], Pen(SIDE_COLOURS[side], 0.6, PAPER))
    return [plate, icon(mark).at([-0.135], 0.062)]


def icon(mark: Mark) -> Shape:
    return Shape(ICONS[mark], Pen(fill="#6b6b6b" if mark == Mark.SMOKE else INK))


def draw_token(ax: Axes, token: Token, centre: complex, size: float) -> None:
    paint(ax, (shape.at([centre], size) for shape in token_shapes(token.mark, token.side)))
    if token.mark == Mark.STANDS:
        write(ax, token.tag, centre, COUNTER_POINTS * size, PAPER, bold=True)
    else:
        write(ax, token.tag, centre + 0.075 * size, TAG_POINTS * size, SIDE_COLOURS[token.side], bold=True)
