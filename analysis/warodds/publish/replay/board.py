"""Where everything lies in the picture of one step: on a table, a map of hexes or a line. y runs down."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import dist
from typing import NamedTuple

from warodds.battles.teams import MOST_UNITS
from warodds.battles.trail import Mark, trail_of
from warodds.battles.victory import NOBODY
from warodds.language import say
from warodds.publish.charts.hexes.course import AREAS, area_shapes
from warodds.publish.charts.hexes.grid import HEX_INCHES, RADIUS, ROW_PITCH, Place
from warodds.publish.charts.hexes.shapes import Shape
from warodds.publish.charts.hexes.terrain import terrain_shapes
from warodds.publish.charts.hexes.tokens import icon
from warodds.publish.charts.style import POINTS_PER_INCH
from warodds.publish.charts.tabletop.course import Point, with_ends_as_taken
from warodds.publish.replay.steps import Step, tags_of
from warodds.questions.narration import Narration
from warodds.views.hex_map import HexMap
from warodds.views.tabletop import Feature, Ground, Tabletop

SMALLEST_TOKEN = 1 / 58
"""Its radius, as a share of the table's longer side. A smaller base is drawn larger than life."""
HEX_TOKEN, LINE_LENGTH, LANE = 0.27, 60, 3


class Token(NamedTuple):
    tag: str
    name: str
    x: float
    y: float
    radius: float
    has_fallen: bool
    is_acting: bool
    models: int = 1
    is_shaken: bool = False


class Stroke(NamedTuple):
    """A move of a unit of that `side`, or an attack with its `damage`."""

    side: str
    points: Sequence[Point]
    damage: int | None = None
    label_at: Point = (0, 0)


class Outline(NamedTuple):
    """A `Shape` as the attributes of an SVG path."""

    d: str
    stroke: str
    width: float
    fill: str
    opacity: float


class Board:
    """`box` is the left, top, width and height of all that is drawn, and `radius` that of the smallest token."""

    features: Sequence[Feature] = ()
    terrain: Sequence[Outline] = ()
    labels: Sequence[tuple[str, Point]] = ()
    box: tuple[float, float, float, float]
    radius: float

    def __init__(self, narration: Narration) -> None:
        self._names, self._tags = narration.names, tags_of(narration)

    def tokens(self, step: Step) -> list[Token]:
        """The fallen come first, so that the living lie over them."""
        living = {who: path[-1] for who, path in step.stage.paths.items() if who not in step.fallen}
        return [
            Token(
                self._tags[who],
                self._names[who],
                *self._at(who, point),
                self._radius_of(who, step),
                who in step.fallen,
                who in step.acting,
                step.stage.models.get(who, 1),
                who in step.stage.shaken,
            )
            for who, point in (step.fallen | living).items()
        ]

    def strokes(self, step: Step) -> Iterator[Stroke]:
        """An attack runs from edge to edge."""
        for who, path in step.stage.paths.items():
            if len(set(path)) > 1:
                yield Stroke(self._tags[who][0], [self._at(who, point) for point in path])
        labelled = Counter[int]()
        for attack, damage in step.stage.damage.items():
            start, end = self._at(attack.attacker, attack.origin), self._at(attack.target, attack.aim)
            length = max(dist(start, end), 1e-9)
            near, far = (min(self._radius_of(who, step) / length, 0.3) for who in (attack.attacker, attack.target))
            ends = [tuple(a + (b - a) * share for a, b in zip(start, end, strict=True)) for share in (near, 1 - far)]
            beside = self._radius_of(attack.target, step) + self.radius / 2
            label_at = end[0] + beside, end[1] - beside + 1.3 * self.radius * labelled[attack.target]
            labelled[attack.target] += damage > 0
            yield Stroke(self._tags[attack.attacker][0], [(x, y) for x, y in ends], damage, label_at)

    def holders(self, step: Step) -> Mapping[Feature, str]:
        """The side that holds each objective, of those that are held."""
        objectives = [each for each in self.features if each.ground is Ground.OBJECTIVE]
        return {objectives[place]: "AB"[side] for place, side in step.stage.holders.items() if side != NOBODY}

    def marks(self, step: Step) -> Sequence[Outline]:
        return ()

    def _at(self, who: int, point: Point) -> Point:
        raise NotImplementedError

    def _radius_of(self, who: int, step: Step) -> float:
        return self.radius


class TableBoard(Board):
    def __init__(self, narration: Narration, table: Tabletop) -> None:
        super().__init__(narration)
        trail = trail_of(narration.events)
        if any(each.mark == Mark.ROUND for each in trail):
            table = with_ends_as_taken(table, trail, narration.names[: 2 * MOST_UNITS])
        self._table, self.radius = table, SMALLEST_TOKEN * max(table.width, table.depth)
        self.box = -self.radius, -self.radius, table.width + 2 * self.radius, table.depth + 2 * self.radius
        self.terrain = [
            Outline(f"M0 0h{table.width}v{table.depth}H0z", "var(--line)", self.radius / 8, "var(--felt)", 1)
        ]
        self.features = [each._replace(label=say(each.label), y=table.depth - each.y) for each in table.features]

    def _at(self, who: int, point: Point) -> Point:
        return point[0], self._table.depth - point[1]

    def _radius_of(self, who: int, step: Step) -> float:
        bases = self._table.bases[self._tags[who][0] == "B"]
        base = step.stage.bases.get(who, bases[int(self._tags[who][1:]) - 1] if bases else 0)
        return max(base / 2, self.radius)


class HexBoard(Board):
    radius = HEX_TOKEN

    def __init__(self, narration: Narration, ground: HexMap) -> None:
        super().__init__(narration)
        self._hexes = {Place.at(x, y): each for y, row in enumerate(ground.rows) for x, each in enumerate(row)}
        self.box = (
            -0.55,
            -RADIUS - 0.05,
            len(ground.rows[0]) + 0.6,
            (len(ground.rows) - 1) * ROW_PITCH + 2 * RADIUS + 0.1,
        )
        self.terrain = _outlines(terrain_shapes({at: each.signs for at, each in self._hexes.items()}, self._hexes))
        self.labels = [(each.label, (at.centre.real, at.centre.imag - 0.34)) for at, each in self._hexes.items()]

    def tokens(self, step: Step) -> list[Token]:
        """Those in one hex are fanned out."""
        stacks: defaultdict[Point, list[Token]] = defaultdict(list)
        for token in super().tokens(step):
            stacks[token.x, token.y].append(token)
        return [
            token._replace(x=token.x + shift, y=token.y + shift / 2)
            for stack in stacks.values()
            for place, token in enumerate(stack)
            for shift in [(place - (len(stack) - 1) / 2) * 0.46 / max(len(stack) - 1, 1)]
        ]

    def marks(self, step: Step) -> Sequence[Outline]:
        shapes = []
        for mark, _, q, r in step.marks:
            place = Place(int(q), int(r))
            covered = {place, *place.neighbours()}.intersection(self._hexes)
            shapes += area_shapes(mark, [covered], self._hexes) if mark in AREAS else []
            shapes.append(icon(mark).at([place.centre + 0.36j], 0.15))
        return _outlines(shapes)

    def _at(self, who: int, point: Point) -> Point:
        centre = Place(*map(int, point)).centre
        return centre.real, centre.imag


class LineBoard(Board):
    """Each unit has a lane of its own."""

    radius = LANE * 0.4

    def __init__(self, narration: Narration, steps: Sequence[Step]) -> None:
        super().__init__(narration)
        self._reach = max(abs(x) for step in steps for path in step.stage.paths.values() for x, _ in path) or 1
        lanes = max(int(self._tags[who][1:]) for step in steps for who in step.stage.paths)
        self.box = -LINE_LENGTH / 2 - LANE, 0, LINE_LENGTH + 2 * LANE, (lanes + 1) * LANE
        lines = "".join(f"M{-LINE_LENGTH / 2} {LANE * (lane + 1)}h{LINE_LENGTH}" for lane in range(lanes))
        self.terrain = [Outline(lines, "var(--line)", self.radius / 8, "none", 1)]

    def _at(self, who: int, point: Point) -> Point:
        return point[0] / self._reach * LINE_LENGTH / 2, LANE * int(self._tags[who][1:])


def board_of(narration: Narration, steps: Sequence[Step], ground: Tabletop | HexMap | None) -> Board | None:
    """A battle that never says where anything stands has none."""
    if isinstance(ground, HexMap):
        return HexBoard(narration, ground)
    if ground:
        return TableBoard(narration, ground)
    return LineBoard(narration, steps) if any(step.stage.paths for step in steps) else None


def _outlines(shapes: Sequence[Shape]) -> list[Outline]:
    def path(shape: Shape) -> str:
        lines = ("M" + "L".join(f"{point.real:.3f} {point.imag:.3f}" for point in line) for line in shape.lines)
        return "".join(line + "z" * (shape.pen.fill != "none") for line in lines)

    return [
        Outline(path(each), pen.colour, pen.width / POINTS_PER_INCH / HEX_INCHES, pen.fill, pen.opacity or 1)
        for each in shapes
        for pen in [each.pen]
        if each.lines
    ]
