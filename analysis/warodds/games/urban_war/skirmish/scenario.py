"""A skirmish's scenario file."""

from collections.abc import Iterable, Iterator
from enum import IntEnum

from warodds.battles.ground.scenario import Area, Objective, Piece, Rectangle, Size, TabletopScenario
from warodds.battles.ground.terrain import MOST_PIECES
from warodds.battles.scenarios import Settings, TomlTable, TomlTables
from warodds.battles.victory import VictorySettings
from warodds.rules import Choice


class Material(IntEnum):
    FRAGILE = 0
    SOLID = 1
    BLOCKING = 2


EFFECTS = {
    **dict.fromkeys(["blocks", "hides"], (Material.BLOCKING,)),
    "covers": (Material.FRAGILE, Material.SOLID),
    "solid": (Material.SOLID,),
}


class ObstacleSettings(Piece):
    kind = Choice("what it is made of", Material)


class Deployment(Settings):
    a = TomlTable(Area)
    b = TomlTable(Area, required=False)


class SkirmishScenario(TabletopScenario):
    for_question, most_obstacles, effects = "skirmish", MOST_PIECES, EFFECTS

    table = TomlTable(Size)
    deployment = TomlTable(Deployment)
    victory = TomlTable(VictorySettings)
    objective = TomlTable(Objective, required=False)
    obstacle = TomlTables(ObstacleSettings)

    def objectives(self) -> list[tuple[float, float, float]]:
        return [(goal.x, goal.y, goal.radius)] if (goal := self.objective) else []

    def objective_clashes(self, buildings: Iterable[Rectangle]) -> Iterator[str]:
        yield from self.victory.objective_clashes(bool(self.objective))
        if goal := self.objective:
            yield from self.misplaced(goal, buildings)
            if self.symmetric and not self.opposite(goal.spot).is_like(goal.spot):
                yield f"the objective at x = {goal.x}, y = {goal.y} must be at the centre of a symmetric table."
