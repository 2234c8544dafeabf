"""The whole picture. A long map is cut into strips, one under another, so that its hexes stay large enough to read."""

from math import ceil

from matplotlib.axes import Axes

from warodds.publish.charts.frame import Size
from warodds.publish.charts.hexes.course import Course
from warodds.publish.charts.hexes.grid import HEX_INCHES, RADIUS, ROW_PITCH, Place
from warodds.publish.charts.hexes.legend import Legend
from warodds.publish.charts.hexes.shapes import Pen, Shape, oblong, paint, write
from warodds.publish.charts.hexes.terrain import terrain_shapes
from warodds.publish.charts.hexes.tokens import PAPER, draw_token
from warodds.publish.charts.style import FOOTER_POINTS, Style
from warodds.questions.narration import Narration
from warodds.views.hex_map import HexMap

MOST_COLUMNS = 24
LEAST_WIDTH = 9.0
RIM = 0.4
"""Room for the numbers of columns and rows. Lengths are in hexes."""
LABEL_POINTS = 5
BEHIND_NUMBER = Shape([oblong(0.3, 0.2)], Pen(fill=PAPER))
"""Paths run on over the numbers of the rows, to the next strip."""


class HexBattlefield:
    note = ""

    def __init__(self, narration: Narration, ground: HexMap) -> None:
        self._hexes = {Place.at(x, y): each for y, row in enumerate(ground.rows) for x, each in enumerate(row)}
        self._rows, columns = len(ground.rows), range(len(ground.rows[0]))
        across = ceil(len(columns) / ceil(len(columns) / MOST_COLUMNS))
        self._strips = [columns[first : first + across] for first in columns[::across]]
        self._strip_height = (self._rows - 1) * ROW_PITCH + 2 * RADIUS + 2 * RIM
        self._width = max(across + 0.5 + 2 * RIM, LEAST_WIDTH)
        self._course = Course(narration)
        self._legend = Legend(ground, self._course, narration.names, self._width)
        self._height = len(self._strips) * self._strip_height + self._legend.height

    @property
    def inches(self) -> Size:
        return self._width * HEX_INCHES, self._height * HEX_INCHES

    @property
    def least_inches(self) -> Size:
        return self.inches

    def draw(self, ax: Axes, style: Style) -> None:
        ax.set(xlim=(0, self._width), ylim=(self._height, 0), aspect="equal")
        ax.set_axis_off()
        for number, columns in enumerate(self._strips):
            bounds = 0, number * self._strip_height, len(columns) + 0.5 + 2 * RIM, self._strip_height
            strip, left, top = ax.inset_axes(bounds, transform=ax.transData), columns[0] - 0.5 - RIM, -RADIUS - RIM
            strip.set(xlim=(left, left + bounds[2]), ylim=(top + bounds[3], top))
            strip.set_axis_off()
            self._draw_strip(strip, columns)
            self._number(strip, columns, style.theme.muted)
        self._legend.draw(ax, 1j * len(self._strips) * self._strip_height)

    def _draw_strip(self, ax: Axes, columns: range) -> None:
        shown = {place for place in self._hexes if place.column in columns}
        paint(ax, terrain_shapes({place: each.signs for place, each in self._hexes.items()}, shown))
        paint(ax, self._course.areas(shown, self._hexes))
        for place in sorted(shown):
            write(ax, self._hexes[place].label, place.centre - 0.39j, LABEL_POINTS, "#6e695e")
        paint(ax, self._course.paths())
        for token, place, centre, size in self._course.tokens:
            if place in shown:
                draw_token(ax, token, centre, size)

    def _number(self, ax: Axes, columns: range, colour: str) -> None:
        above, beside = 1j * (RADIUS + RIM / 2), 0.5 + RIM / 2
        for column in columns:
            for at in (Place.at(column, 0).centre - above, Place.at(column, self._rows - 1).centre + above):
                write(ax, f"{column + 1:02}", at, FOOTER_POINTS, colour, bold=True)
        for row in range(self._rows):
            for x in (columns[0] - beside, columns[-1] + 0.5 + beside):
                at = complex(x, row * ROW_PITCH)
                paint(ax, [BEHIND_NUMBER.at([at])])
                write(ax, f"{row + 1:02}", at, FOOTER_POINTS, colour, bold=True)
