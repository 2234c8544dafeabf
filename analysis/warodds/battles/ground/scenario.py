"""What the scenario files of tabletops share. Lengths are in inches from the table's near left corner."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import IntEnum
from itertools import combinations, product
from math import ceil, isclose
from typing import Any, ClassVar, NamedTuple

from warodds.battles.scenarios import Scenario, Settings
from warodds.errors import ForbiddenError
from warodds.questions.inputs import Choice, Input, Length, YesNo

LONGEST_SIDE = 240
LANE = 1.0
"""The least gap between obstacles that stop a move, or between one and an edge that it does not touch."""
SPACINGS = (2.0, 1.5, 1.0)


class Initiative(IntEnum):
    A = 0
    B = 1
    ROLL = 2


class Span(NamedTuple):
    low: float
    high: float

    @property
    def length(self) -> float:
        return self.high - self.low

    @property
    def middle(self) -> float:
        return (self.low + self.high) / 2

    def gap_to(self, other: "Span") -> float:
        return max(other.low - self.high, self.low - other.high)


class Rectangle(NamedTuple):
    x: Span
    y: Span

    def gap_to(self, other: "Rectangle") -> float:
        return max(self.x.gap_to(other.x), self.y.gap_to(other.y))

    def is_like(self, other: "Rectangle") -> bool:
        """Turning one about may round its numbers."""
        return all(isclose(*ends, abs_tol=1e-9) for ends in zip(self.x + self.y, other.x + other.y, strict=True))

    def __str__(self) -> str:
        return f"x = [{self.x.low:g}, {self.x.high:g}], y = [{self.y.low:g}, {self.y.high:g}]"


class Inches(Input[float]):
    def __init__(self, meaning: str, default: float | None = None) -> None:
        super().__init__(meaning, default, required=default is None)
        self._length = Length(meaning, LONGEST_SIDE)
        self.allowed = self._length.allowed

    def read(self, raw: object) -> float:
        self._length.name = self.name
        return self._length.read(raw)


class FromTo(Input[Span]):
    allowed = f"[from, to] in rising order, each from 0 to {LONGEST_SIDE}"

    def read(self, raw: object) -> Span:
        is_pair = isinstance(raw, list) and len(raw) == 2 and all(type(end) in (int, float) for end in raw)
        if not (is_pair and isinstance(raw, list) and 0 <= raw[0] <= raw[1] <= LONGEST_SIDE):
            raise self.refusal(raw)
        return Span(*raw)


class Area(Settings):
    x = FromTo("across the table", required=True)
    y = FromTo("up the table", required=True)

    @property
    def rectangle(self) -> Rectangle:
        return Rectangle(self.x, self.y)


class Size(Settings):
    width = Inches("along x")
    depth = Inches("along y")


class Objective(Settings):
    x = Inches("across the table")
    y = Inches("up the table")
    radius = Inches("how near a model must be")

    @property
    def spot(self) -> Rectangle:
        return Rectangle(Span(self.x, self.x), Span(self.y, self.y))


class Piece(Area):
    """One `[[obstacle]]`. A subclass declares its `kind`."""

    kind: Any

    def clashes(self) -> Iterator[str]:
        if not (self.x.length and self.y.length):
            yield f"{self.rectangle} has no thickness. Give it some, such as half an inch."


class TabletopScenario(Scenario):
    """A symmetric scenario describes one half: side B's zones and a copy of each obstacle lie opposite.

    A subclass declares what is only annotated here. `effects` has the kinds of obstacle in each set of `Terrain`.
    """

    most_obstacles: ClassVar[int]
    effects: ClassVar[Mapping[str, Sequence[IntEnum]]]
    table: Any
    deployment: Any
    obstacle: Any

    symmetric = YesNo("the table is the same from both ends, and the sides dice for them")
    initiative = Choice("who activates first in each turn", Initiative, Initiative.ROLL)

    def opposite(self, area: Rectangle) -> Rectangle:
        width, depth = self.table.width, self.table.depth
        return Rectangle(Span(width - area.x.high, width - area.x.low), Span(depth - area.y.high, depth - area.y.low))

    def zones(self) -> tuple[list[Rectangle], list[Rectangle]]:
        near = _rectangles(self.deployment.a)
        return near, list(map(self.opposite, near)) if self.symmetric else _rectangles(self.deployment.b)

    def obstacles(self) -> Iterator[tuple[Any, Rectangle]]:
        return ((kind, area) for _, kind, area in self._named_obstacles())

    def clashes(self) -> Iterator[str]:
        obstacles = list(self._named_obstacles())
        if self.symmetric == bool(self.deployment.b):
            yield "give either symmetric = true or a zone for b under [deployment], and not both."
        elif len(obstacles) > self.most_obstacles:
            yield f"there are {len(obstacles)} obstacles, counting copies. The limit is {self.most_obstacles}."
        else:
            buildings = {name: area for name, kind, area in obstacles if kind in self.effects["blocks"]}
            yield from self._layout_clashes()
            yield from self._building_clashes(buildings)
            yield from self.objective_clashes(buildings.values())
        if self.symmetric and self.initiative != Initiative.ROLL:
            yield "a symmetric scenario cannot give one side the initiative."

    def objectives(self) -> Sequence[tuple[float, float, float]]:
        """The x, y and radius of each."""
        raise NotImplementedError

    def objective_clashes(self, buildings: Iterable[Rectangle]) -> Iterator[str]:
        raise NotImplementedError

    def misplaced(self, objective: Objective, buildings: Iterable[Rectangle]) -> Iterator[str]:
        x, y, spot = objective.x, objective.y, objective.spot
        if x > self.table.width or y > self.table.depth or any(spot.gap_to(building) <= 0 for building in buildings):
            yield f"the objective at x = {x}, y = {y} must be on the table and outside blocking obstacles."
        if objective.radius < LANE:
            yield f"the objective's radius must be at least {LANE:g} inch."

    def _named_obstacles(self) -> Iterator[tuple[str, Any, Rectangle]]:
        for number, obstacle in enumerate(self.obstacle, start=1):
            yield f"obstacle {number}", obstacle.kind, obstacle.rectangle
            if self.symmetric and not self.opposite(obstacle.rectangle).is_like(obstacle.rectangle):
                yield f"the opposite copy of obstacle {number}", obstacle.kind, self.opposite(obstacle.rectangle)

    def _layout_clashes(self) -> Iterator[str]:
        zones = (
            (f"deployment zone {side}", each) for side in "ab" for each in _rectangles(getattr(self.deployment, side))
        )
        for name, area in [
            *zones,
            *((f"obstacle {n}", each.rectangle) for n, each in enumerate(self.obstacle, start=1)),
        ]:
            if area.x.high > self.table.width or area.y.high > self.table.depth:
                size = f"{self.table.width} by {self.table.depth}"
                yield f"{name}, at {area}, runs off the table, which is {size}."
        if any(near.gap_to(far) <= LANE for near, far in product(*self.zones())):
            yield f"the deployment zones must be more than {LANE:g} inch apart."

    def _building_clashes(self, buildings: Mapping[str, Rectangle]) -> Iterator[str]:
        """Models find their way round one building at a time, so each must have a way round it."""
        for one, other in combinations(buildings, 2):
            if buildings[one].gap_to(buildings[other]) < LANE and one.startswith("obstacle"):
                yield f"leave {LANE:g} inch between {one} and {other}, since both are blocking."
        for name, building in buildings.items():
            if name.startswith("obstacle"):  # a copy is as good or as bad as its original
                yield from self._way_round(name, building)

    def _way_round(self, name: str, building: Rectangle) -> Iterator[str]:
        if any(building.gap_to(zone) <= 0 for own in self.zones() for zone in own):
            yield f"{name} is blocking, and touches a deployment zone. Move one of them."
        for span, side in ((building.x, self.table.width), (building.y, self.table.depth)):
            gaps = span.low, side - span.high
            if max(gaps) < LANE:
                yield f"{name} is blocking, and would cut the table in two. Leave a way round it."
            elif any(0 < gap < LANE for gap in gaps):
                yield f"{name} is blocking, so it must touch the table's edge or leave {LANE:g} inch."


def formation(zone: Rectangle, count: int) -> list[tuple[float, float]]:
    """Places in lines along the zone's longer side, from its low corner, with the most central place first."""
    short, long = sorted((zone.x.length, zone.y.length))
    spacing = next((each for each in SPACINGS if (long // each + 1) * (short // each + 1) >= count), None)
    if spacing is None:
        raise ForbiddenError(f"{count} models do not fit an inch apart in the deployment zone at {zone}.")
    lines = ceil(count / (long // spacing + 1))
    across = ceil(count / lines)
    places = [(index % across * spacing, index // across * spacing) for index in range(count)]
    places.sort(key=lambda place: abs(place[0] - (across - 1) * spacing / 2))
    turned = zone.y.length > zone.x.length
    return [(zone.x.low + (y if turned else x), zone.y.low + (x if turned else y)) for x, y in places]


def _rectangles(zones: Area | Sequence[Area] | None) -> list[Rectangle]:
    return [each.rectangle for each in ([zones] if isinstance(zones, Area) else zones or ())]
