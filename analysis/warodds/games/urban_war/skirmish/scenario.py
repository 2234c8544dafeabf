"""A skirmish's scenario file. Lengths are in inches from the table's near left corner."""

from collections.abc import Iterable, Iterator, Mapping
from enum import IntEnum
from itertools import combinations
from typing import NamedTuple

from warodds.battles.scenarios import Scenario, Settings, TomlTable, TomlTables
from warodds.battles.victory import VictorySettings
from warodds.games.urban_war.rules.skirmish.state import MOST_OBSTACLES, Initiative
from warodds.questions.inputs import Input, Length
from warodds.rules import Choice, YesNo

LONGEST_SIDE = 240
LANE = 1.0
"""The least gap between sight-blocking obstacles, or between one and an edge that it does not touch."""


class Material(IntEnum):
    FRAGILE = 0
    SOLID = 1
    BLOCKING = 2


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

    def __str__(self) -> str:
        return f"x = [{self.x.low:g}, {self.x.high:g}], y = [{self.y.low:g}, {self.y.high:g}]"


class Inches(Input[float]):
    def __init__(self, meaning: str) -> None:
        super().__init__(meaning, required=True)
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


class ObstacleSettings(Area):
    kind = Choice("what it is made of", Material)

    def clashes(self) -> Iterator[str]:
        if not (self.x.length and self.y.length):
            yield (f"{self.rectangle} has no thickness. Give it some, such as half an inch.")


class Size(Settings):
    width = Inches("along x")
    depth = Inches("along y")


class Deployment(Settings):
    a = TomlTable(Area)
    b = TomlTable(Area, required=False)


class Objective(Settings):
    x = Inches("across the table")
    y = Inches("up the table")
    radius = Inches("how near a model must be")


class SkirmishScenario(Scenario):
    """A symmetric scenario describes one half: side B's zone and a copy of each obstacle lie opposite."""

    for_question = "skirmish"

    symmetric = YesNo("the table is the same from both ends, and the sides dice for them")
    initiative = Choice("who activates first in each turn", Initiative, Initiative.ROLL)
    table = TomlTable(Size)
    deployment = TomlTable(Deployment)
    victory = TomlTable(VictorySettings)
    objective = TomlTable(Objective, required=False)
    obstacle = TomlTables(ObstacleSettings)

    def opposite(self, area: Rectangle) -> Rectangle:
        width, depth = self.table.width, self.table.depth
        return Rectangle(Span(width - area.x.high, width - area.x.low), Span(depth - area.y.high, depth - area.y.low))

    def zones(self) -> tuple[Rectangle, Rectangle]:
        near = self.deployment.a.rectangle
        return near, self.opposite(near) if self.symmetric else self.deployment.b.rectangle

    def obstacles(self) -> Iterator[tuple[Material, Rectangle]]:
        return ((kind, area) for _, kind, area in self._named_obstacles())

    def _named_obstacles(self) -> Iterator[tuple[str, Material, Rectangle]]:
        for number, obstacle in enumerate(self.obstacle, start=1):
            yield f"obstacle {number}", obstacle.kind, obstacle.rectangle
            if self.symmetric and self.opposite(obstacle.rectangle) != obstacle.rectangle:
                yield f"the opposite copy of obstacle {number}", obstacle.kind, self.opposite(obstacle.rectangle)

    def clashes(self) -> Iterator[str]:
        obstacles = list(self._named_obstacles())
        if self.symmetric == bool(self.deployment.b):
            yield "give either symmetric = true or a zone for b under [deployment], and not both."
        elif len(obstacles) > MOST_OBSTACLES:
            yield f"there are {len(obstacles)} obstacles, counting copies. The limit is {MOST_OBSTACLES}."
        else:
            buildings = {name: area for name, kind, area in obstacles if kind == Material.BLOCKING}
            yield from self._layout_clashes()
            yield from self._building_clashes(buildings)
            yield from self._objective_clashes(buildings.values())
        if self.symmetric and self.initiative != Initiative.ROLL:
            yield "a symmetric scenario cannot give one side the initiative."

    def _layout_clashes(self) -> Iterator[str]:
        areas = {"deployment zone a": self.deployment.a, "deployment zone b": self.deployment.b}
        for name, area in (areas | {f"obstacle {n}": each for n, each in enumerate(self.obstacle, start=1)}).items():
            if area and (area.x.high > self.table.width or area.y.high > self.table.depth):
                size = f"{self.table.width} by {self.table.depth}"
                yield f"{name}, at {area.rectangle}, runs off the table, which is {size}."
        if Rectangle.gap_to(*self.zones()) <= LANE:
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
        if any(building.gap_to(zone) <= 0 for zone in self.zones()):
            yield f"{name} is blocking, and touches a deployment zone. Move one of them."
        for span, side in ((building.x, self.table.width), (building.y, self.table.depth)):
            gaps = span.low, side - span.high
            if max(gaps) < LANE:
                yield f"{name} is blocking, and would cut the table in two. Leave a way round it."
            elif any(0 < gap < LANE for gap in gaps):
                yield f"{name} is blocking, so it must touch the table's edge or leave {LANE:g} inch."

    def _objective_clashes(self, buildings: Iterable[Rectangle]) -> Iterator[str]:
        yield from self.victory.objective_clashes(bool(self.objective))
        if not self.objective:
            return
        x, y = self.objective.x, self.objective.y
        spot = Rectangle(Span(x, x), Span(y, y))
        if x > self.table.width or y > self.table.depth or any(spot.gap_to(building) <= 0 for building in buildings):
            yield f"the objective at x = {x}, y = {y} must be on the table and outside blocking obstacles."
        if self.objective.radius < LANE:
            yield f"the objective's radius must be at least {LANE:g} inch."
        if self.symmetric and self.opposite(spot) != spot:
            yield f"the objective at x = {x}, y = {y} must be at the centre of a symmetric table."
