"""A firefight's scenario file."""

from collections.abc import Iterator
from enum import IntEnum

from warodds.battles.scenarios import Scenario, Settings, TomlTable
from warodds.battles.teams import MOST_UNITS
from warodds.battles.victory import VictorySettings
from warodds.games.nations_at_war.rules.chits import MOST_END_TURNS
from warodds.games.nations_at_war.rules.morale import LEADERSHIP
from warodds.games.nations_at_war.rules.terrain import Terrain
from warodds.questions.inputs import OptionalChoice
from warodds.rules import Choice, Number, YesNo

DISTANCE = (1, 60)


class Where(IntEnum):
    MIDDLE = 0
    A = 1
    B = 2


class Position(Settings):
    """A side's starting hex, and its HQs."""

    terrain = OptionalChoice("its terrain, if not that of the rest", Terrain)
    improved = YesNo("it is an improved position")
    concealed = YesNo("counters are concealed until they move or fire")
    leadership = Number("of an HQ with the first counter of each formation", *LEADERSHIP, 0)


class ObjectiveHex(Settings):
    at = Choice("the middle of the line, or a side's starting hex", Where)


class FirefightScenario(Scenario):
    for_question = "firefight"

    distance = Number("hexes between the sides at the start", *DISTANCE, aliases=["range"])
    terrain = Choice("the terrain", Terrain)
    sight = Number("the furthest that anyone can see, in hexes", *DISTANCE, DISTANCE[1])
    move_cost = Number("movement points for each hex", 1, 10, 1)
    end_turns = Number("End Turn chits in the cup", 0, MOST_END_TURNS, 2)
    formation_size = Number("the most counters that one chit activates", 1, MOST_UNITS, 6)
    a = TomlTable(Position, required=False)
    b = TomlTable(Position, required=False)
    victory = TomlTable(VictorySettings)
    objective = TomlTable(ObjectiveHex, required=False)

    @property
    def positions(self) -> tuple[Position, Position]:
        return self.a or Position({}), self.b or Position({})

    @property
    def symmetric(self) -> bool:
        a, b = (position.plain_values() for position in self.positions)
        central = not self.objective or self.objective.at == Where.MIDDLE
        return a == b and central

    def clashes(self) -> Iterator[str]:
        return self.victory.objective_clashes(bool(self.objective))
