"""A firefight's scenario file."""

from collections.abc import Iterator

from warodds.battles.scenarios import Scenario, Settings, TomlTable
from warodds.battles.teams import MOST_UNITS
from warodds.battles.victory import TURN_LIMIT, A, B, Goal, VictorySettings
from warodds.games.nations_at_war.firefight.maps import DrawnMap, Map, Tile, Where, uniform_map
from warodds.games.nations_at_war.rules.chits import MOST_END_TURNS
from warodds.games.nations_at_war.rules.morale import LEADERSHIP
from warodds.games.nations_at_war.rules.terrain import Terrain
from warodds.questions.inputs import OptionalChoice
from warodds.rules import Choice, Number, OptionalNumber, YesNo

DISTANCE = (1, 60)
USUAL_LEADERSHIP = 2


class Position(Settings):
    """A side's starting hexes, its HQs and its aircraft."""

    terrain = OptionalChoice("their terrain, if not that of the rest", Terrain)
    improved = YesNo("they are improved positions")
    concealed = YesNo("they conceal counters, whatever their terrain")
    no_hqs = YesNo("its formations have no HQs")
    formation_size = OptionalNumber("the most counters in one of its formations, if not the scenario's", 1, MOST_UNITS)
    leadership = OptionalNumber("of each HQ", *LEADERSHIP)
    command_range = Number("of each HQ, in hexes", 0, DISTANCE[1], 4)
    aircraft_turn = Number("the turn on which its aircraft join the cup", *TURN_LIMIT, 1)

    def clashes(self) -> Iterator[str]:
        for name in ("leadership", "command_range"):
            if name in self.given and self.no_hqs:
                yield f"{name} is that of an HQ, but no_hqs is true. Leave one out."

    def home(self, tile: Tile) -> Tile:
        terrain = tile.terrain if self.terrain is None else self.terrain
        return tile._replace(terrain=terrain, improved=tile.improved or self.improved, camouflaged=self.concealed)


class ObjectiveHex(Settings):
    at = Choice("the middle of the map, or of a side's front", Where)


class FirefightScenario(Scenario):
    """It has a `map`, or else the `distance` and `terrain` of a uniform one."""

    for_question = "firefight"

    map = DrawnMap("the map")
    distance = OptionalNumber("hexes between the sides at the start", *DISTANCE, aliases=["range"])
    terrain = OptionalChoice("the terrain", Terrain)
    sight = OptionalNumber("the furthest that anyone can see, in hexes", *DISTANCE)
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

    def leadership(self, side: int) -> int:
        """A file of format 1 that states none has always meant 0."""
        stated = self.positions[side].leadership
        return stated if stated is not None else USUAL_LEADERSHIP if self.map else 0

    def drawn(self, distance: int | None, terrain: Terrain | None) -> Map:
        """With each side's starting hexes as its table describes them."""
        homes = Tile(terrain or Terrain.CLEAR, start=A), Tile(terrain or Terrain.CLEAR, start=B)
        at = self.objective.at if self.objective else None
        plain, positions = self.map or uniform_map(distance or 1, homes[A].terrain, homes, at), self.positions
        tiles = (positions[tile.start].home(tile) if tile.start in (A, B) else tile for tile in plain.tiles)
        return plain._replace(tiles=tuple(tiles))

    @property
    def symmetric(self) -> bool:
        a, b = (position.plain_values() for position in self.positions)
        return a == b and self.drawn(self.distance, self.terrain).twins() is not None

    def clashes(self) -> Iterator[str]:
        if not self.map:
            for name in (name for name in ("distance", "terrain") if name not in self.given):
                yield f"{name} ({self.declared[name].allowed}) must be given, unless there is a map."
            yield from self.victory.objective_clashes(bool(self.objective))
            return
        stated = [name for name in ("distance", "terrain", "move_cost", "objective") if name in self.given]
        stated += [
            f"[{side}] terrain" for side, each in zip("ab", self.positions, strict=True) if "terrain" in each.given
        ]
        yield from (f"{name} is for a uniform map, but this one is drawn. Leave one out." for name in stated)
        if any(tile.objective for tile in self.map.tiles) != (self.victory.condition == Goal.OBJECTIVE):
            yield 'hexes with the letter o and condition = "objective" go together: give both or neither.'
        else:
            yield from self.victory.objective_clashes(self.victory.condition == Goal.OBJECTIVE)
