"""A skirmish's scenario file. Lengths are in inches from the table's near left corner."""

from collections.abc import Iterator
from enum import IntEnum
from itertools import combinations
from typing import NamedTuple

from warodds.engine import Choice, Input, Length, YesNo
from warodds.errors import InputError
from warodds.games.fights.scenarios import Scenario, Settings, Table, Tables
from warodds.games.fights.victory import Goal, VictorySettings
from warodds.games.urban_war.skirmish.state import MOST_OBSTACLES, Initiative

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

    def check(self) -> None:
        if not (self.x.length and self.y.length):
            raise InputError(f"{self.rectangle} has no thickness. Give it some, such as half an inch.")


class Size(Settings):
    width = Inches("along x")
    depth = Inches("along y")


class Deployment(Settings):
    a = Table(Area)
    b = Table(Area, required=False)


class Objective(Settings):
    x = Inches("across the table")
    y = Inches("up the table")
    radius = Inches("how near a model must be")


class SkirmishScenario(Scenario):
    """A symmetric scenario describes one half: side B's zone and a copy of each obstacle lie opposite."""

    for_question = "skirmish"

    symmetric = YesNo("the table is the same from both ends, and the sides dice for them")
    initiative = Choice("who activates first in each turn", Initiative, Initiative.ROLL)
    table = Table(Size)
    deployment = Table(Deployment)
    victory = Table(VictorySettings)
    objective = Table(Objective, required=False)
    obstacle = Tables(ObstacleSettings)

    def opposite(self, area: Rectangle) -> Rectangle:
        width, depth = self.table.width, self.table.depth
        return Rectangle(Span(width - area.x.high, width - area.x.low), Span(depth - area.y.high, depth - area.y.low))

    def zones(self) -> tuple[Rectangle, Rectangle]:
        near = self.deployment.a.rectangle
        return near, self.opposite(near) if self.symmetric else self.deployment.b.rectangle

    def obstacles(self) -> Iterator[tuple[Material, Rectangle]]:
        for obstacle in self.obstacle:
            yield obstacle.kind, obstacle.rectangle
            if self.symmetric and self.opposite(obstacle.rectangle) != obstacle.rectangle:
                yield obstacle.kind, self.opposite(obstacle.rectangle)

    def check(self) -> None:
        if self.symmetric == bool(self.deployment.b):
            raise InputError("give either symmetric = true or a zone for b under [deployment], and not both.")
        obstacles = list(self.obstacles())
        if len(obstacles) > MOST_OBSTACLES:
            raise InputError(f"there are {len(obstacles)} obstacles, counting copies. The limit is {MOST_OBSTACLES}.")
        for area in [self.deployment.a.rectangle, *self.zones(), *(area for _, area in obstacles)]:
            if area.x.high > self.table.width or area.y.high > self.table.depth:
                raise InputError(f"{area} runs off the table, which is {self.table.width} by {self.table.depth}.")
        if Rectangle.gap_to(*self.zones()) <= LANE:
            raise InputError(f"the deployment zones must be more than {LANE:g} inch apart.")
        buildings = [area for kind, area in obstacles if kind == Material.BLOCKING]
        self._check_buildings(buildings)
        self._check_objective(buildings)
        if self.symmetric and (self.initiative != Initiative.ROLL or self.victory.tie_break.name in ("A", "B")):
            raise InputError("a symmetric scenario cannot give one side the initiative or the tie-break.")

    def _check_buildings(self, buildings: list[Rectangle]) -> None:
        """Models find their way round one building at a time, so each must have a way round it."""
        for one, other in combinations(buildings, 2):
            if one.gap_to(other) < LANE:
                raise InputError(f"leave {LANE:g} inch between the blocking obstacles at {one} and at {other}.")
        for building in buildings:
            if any(building.gap_to(zone) <= 0 for zone in self.zones()):
                raise InputError(f"the blocking obstacle at {building} touches a deployment zone. Move one of them.")
            for span, side in ((building.x, self.table.width), (building.y, self.table.depth)):
                gaps = span.low, side - span.high
                if max(gaps) < LANE or any(0 < gap < LANE for gap in gaps):
                    raise InputError(
                        f"the blocking obstacle at {building} must touch each table edge or leave {LANE:g} inch, "
                        "and must not cut the table in two."
                    )

    def _check_objective(self, buildings: list[Rectangle]) -> None:
        if (self.victory.condition == Goal.OBJECTIVE) != bool(self.objective):
            raise InputError('an [objective] and condition = "objective" go together: give both or neither.')
        if not self.objective:
            return
        x, y = self.objective.x, self.objective.y
        spot = Rectangle(Span(x, x), Span(y, y))
        if x > self.table.width or y > self.table.depth or any(spot.gap_to(building) <= 0 for building in buildings):
            raise InputError(f"the objective at x = {x}, y = {y} must be on the table and outside blocking obstacles.")
        if self.objective.radius < LANE:
            raise InputError(f"the objective's radius must be at least {LANE:g} inch.")
        if self.symmetric and self.opposite(spot) != spot:
            raise InputError(f"the objective at x = {x}, y = {y} must be at the centre of a symmetric table.")
