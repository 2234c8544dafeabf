"""Map signs. Each has a pattern as well as a colour, and keeps to the rim of its hex, where counters do not hide it."""

from cmath import rect
from collections.abc import Collection, Iterator, Mapping
from math import sin, tau

from warodds.publish.charts.hexes.grid import CORNERS, Line, Place, border
from warodds.publish.charts.hexes.shapes import Pen, Shape, moved, oblong, star
from warodds.views.hex_map import Sign

SPOTS = (-0.33 - 0.22j, 0.33 - 0.22j, -0.33 + 0.22j, 0.33 + 0.22j, 0.4j, -0.12 - 0.04j, 0.13 + 0.07j)
HEXSIDE = "#b9b4a5"
CONTOUR = "#8a5a2b"
HACHURES, HACHURE_LENGTH = 5, 0.13


def _ground(fill: str, pattern: list[Line], pen: Pen) -> list[Shape]:
    return [Shape([CORNERS], Pen(HEXSIDE, 0.5, fill)), Shape(pattern, pen)]


def _scattered(line: Line) -> list[Line]:
    return [moved(line, spot) for spot in SPOTS]


def _furrow(x: float) -> Line:
    half = 0.5 - 0.58 * abs(x)
    return [complex(x, y) * rect(1, tau / 6) for y in (-half, half)]


CRAG = [-0.07 + 0.04j, -0.03 - 0.05j, 0.01 + 0.02j, 0.04 - 0.02j, 0.07 + 0.04j]
WAVE = [complex(step / 50, 0.018 * sin(step * tau / 6)) for step in range(-6, 7)]
RAMPART = [
    -1j * rect(radius, tau * (tooth + part + 1.75) / 16)
    for tooth in range(13)
    for radius, part in ((0.41, 0), (0.46, 0), (0.46, 0.5), (0.41, 0.5))
]
"""It is open at the top, where the hex has its number."""
STAMPS = {
    Sign.OPEN: _ground("#faf8ef", [], Pen()),
    Sign.FURROWS: _ground("#f6eec2", [_furrow(step * 0.135) for step in range(-3, 4)], Pen("#cdbb6e", 0.6)),
    Sign.STONES: _ground("#e6dccd", _scattered(CRAG), Pen("#8d7c66", 0.7)),
    Sign.TREES: _ground("#d3e5c3", _scattered(star(7, 0.095, 0.078)), Pen("#6f9a62", 0.5, "#a3c791")),
    Sign.HOUSES: _ground("#e2e0de", _scattered(oblong(0.15, 0.11)), Pen(fill="#9a9592")),
    Sign.WATER: _ground("#c3e0f2", _scattered(WAVE), Pen("#5f9fc9", 0.7)),
    Sign.EARTHWORKS: [Shape([RAMPART], Pen("#4a4036", 0.8))],
}
FLAG = Shape([moved(star(5, 0.12, 0.05), 0.41j)], Pen("#1a1a1a", 0.5, "#ffd23f"))


def terrain_shapes(signs: Mapping[Place, Collection[Sign]], shown: Collection[Place], size: float = 1.0) -> list[Shape]:
    """Those of the hexes that are `shown`. Roads and hills join up with the rest. `size` scales the width of roads."""
    having = {sign: [place for place in sorted(shown) if sign in signs[place]] for sign in Sign}
    centres = {sign: [place.centre for place in having[sign]] for sign in Sign}
    roads, bridges = ([way for at in having[sign] for way in _ways(at, signs)] for sign in (Sign.ROAD, Sign.BRIDGE))
    slopes, goal = (border({at for at in signs if sign in signs[at]}, shown) for sign in (Sign.HILL, Sign.OBJECTIVE))
    return [
        *(shape.at(centres[sign]) for sign, shapes in STAMPS.items() for shape in shapes),
        Shape([CORNERS], Pen(fill="#c98f4e", opacity=0.28)).at(centres[Sign.HILL]),
        Shape(slopes, Pen(CONTOUR, 1.1)),
        Shape([line for slope in slopes for line in _hachures(*slope)], Pen(CONTOUR, 0.6)),
        Shape(bridges, Pen("#33302c", 10 * size)),
        Shape(roads, Pen("#8c8577", 5.6 * size)),
        Shape(roads, Pen("#fffdf7", 4.2 * size)),
        Shape(goal, Pen("#1a1a1a", 3.4 * size)),
        Shape(goal, Pen("#ffd23f", 2.2 * size)),
        FLAG.at(centres[Sign.OBJECTIVE]),
    ]


def terrain_sample(sign: Sign, size: float) -> list[Shape]:
    """One hex with a sign, for the legend."""
    here = Place(0, 0)
    signs = {Sign.WATER, Sign.ROAD, sign} if sign == Sign.BRIDGE else {Sign.OPEN, sign}
    return [shape.at([0], size) for shape in terrain_shapes({here: signs}, [here], size)]


def _ways(place: Place, signs: Mapping[Place, Collection[Sign]]) -> list[Line]:
    """From the centre towards each road next to it. A road that ends at the edge of the map runs off it."""
    around = place.neighbours()
    onward = [side for side, beyond in enumerate(around) if Sign.ROAD in signs.get(beyond, ())]
    if len(onward) == 1 and around[onward[0] - 3] not in signs:
        onward.append(onward[0] - 3)
    reach = 0.5 if onward else 0.4
    return [[place.centre, place.centre + reach * (around[side].centre - place.centre)] for side in onward or (0, 3)]


def _hachures(start: complex, end: complex) -> Iterator[Line]:
    for number in range(HACHURES):
        foot = start + (end - start) * (number + 0.5) / HACHURES
        yield [foot, foot + (end - start) * 1j * HACHURE_LENGTH]
