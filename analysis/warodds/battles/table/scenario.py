"""A table's scenario file."""

from collections.abc import Iterable, Iterator, Mapping
from enum import IntEnum
from itertools import combinations
from math import hypot
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from warodds.battles.ground.scenario import Area, Inches, Objective, Piece, Rectangle, Size, TabletopScenario
from warodds.battles.ground.terrain import MOST_ZONES
from warodds.battles.scenarios import ScenarioInput, Settings, TomlTable, TomlTables
from warodds.battles.table.state import MOST_OBJECTIVES
from warodds.battles.victory import TURN_LIMIT, Goal, TieBreak, VictorySettings
from warodds.errors import listed
from warodds.questions.inputs import Choice, Number, OptionalChoice, OptionalNumber

MOST_POINTS, MOST_OBSTACLES = 20, 32
SHORTEST_SIDE = 12
USUAL_RADIUS = 3
TO_THE_DEATH = 3
"""Such a fight may last this many times the game's rounds."""


class TerrainKind(IntEnum):
    BLOCKING = 0
    WALL = 1
    COVER = 2
    DIFFICULT = 3
    WOODS = 4


EFFECTS = {
    "blocks": (TerrainKind.BLOCKING, TerrainKind.WALL),
    "hides": (TerrainKind.BLOCKING,),
    "covers": (TerrainKind.WALL, TerrainKind.COVER, TerrainKind.WOODS),
    "slows": (TerrainKind.DIFFICULT, TerrainKind.WOODS),
}


class When(IntEnum):
    EACH_ROUND = 0
    AT_THE_END = 1


class Holding(IntEnum):
    HELD = 0
    STAY_TAKEN = 1


class Control(IntEnum):
    MAJORITY = 0
    ALONE = 1


class ObstacleSettings(Piece):
    kind = Choice("what it does", TerrainKind)


class ObjectiveSettings(Objective):
    radius = Inches("how near a base must be", USUAL_RADIUS)


class Zones(TomlTables[Area]):
    """One rectangle, or a list of them."""

    allowed = f"a table with x and y, or a list of up to {MOST_ZONES} of those"

    def read(self, raw: object) -> tuple[Area, ...]:
        if isinstance(raw, list) and not 0 < len(raw) <= MOST_ZONES:
            raise self.refusal(raw)
        return super().read([raw] if isinstance(raw, dict) else raw)


class Deployment(Settings):
    a = Zones(Area, required=True)
    b = Zones(Area)


class Ending(Settings):
    turn_limit = OptionalNumber("the last round", *TURN_LIMIT, aliases=["rounds"])
    tie_break = OptionalChoice("who wins if nothing else decides", TieBreak)


class ScoringSettings(Settings):
    when = Choice("when points are scored", When, When.EACH_ROUND)
    objectives = Choice("whether one that is left stays taken", Holding, Holding.HELD)
    control = Choice(
        "whether it takes more units than the enemy has there, or that it has none", Control, Control.MAJORITY
    )
    each_objective = Number("points for each objective", 0, MOST_POINTS, 0)
    any_objective = Number("points for having one or more", 0, MOST_POINTS, 0)
    two_objectives = Number("points for having two or more", 0, MOST_POINTS, 0)
    more_objectives = Number("points for having more than the enemy", 0, MOST_POINTS, 0)
    more_removed = Number("points for removing more strength than the enemy", 0, MOST_POINTS, 0)

    @property
    def for_objectives(self) -> int:
        return self.each_objective + self.any_objective + self.two_objectives + self.more_objectives

    def clashes(self) -> Iterator[str]:
        if not self.for_objectives and (idle := self.given.keys() & {"objectives", "control"}):
            yield f"no objective scores, so {listed(sorted(idle), 'and')} would change nothing. Leave that out."
        if not self.for_objectives + self.more_removed:
            yield "nothing scores. Give some points, as in each_objective = 1, or leave [scoring] out."


MOST_SCORE = TURN_LIMIT[1] * MOST_POINTS * (MOST_OBJECTIVES + 4)


class TableScenario(TabletopScenario):
    """With no `[scoring]`, the fight is to the death. A game's subclass has its `size` and `rounds`."""

    for_question, most_obstacles, effects = "battle", MOST_OBSTACLES, EFFECTS
    size: ClassVar[tuple[float, float]] = (36, 36)
    rounds: ClassVar[int] = 5

    table = TomlTable(Size)
    deployment = TomlTable(Deployment)
    victory = TomlTable(Ending, required=False)
    scoring = TomlTable(ScoringSettings, required=False)
    objective = TomlTables(ObjectiveSettings)
    obstacle = TomlTables(ObstacleSettings)

    @classmethod
    def completed(cls, table: Mapping[str, Any], *, is_bundled: bool) -> Mapping[str, Any]:
        """The table is the game's unless a scenario has its own. A ready-made one is stretched to fit."""
        size = {"width": cls.size[0], "depth": cls.size[1]}
        if not is_bundled:
            return {"table": size, **table}
        scales = {"x": size["width"] / table["table"]["width"], "y": size["depth"] / table["table"]["depth"]}
        radius = USUAL_RADIUS * min(max(min(scales.values()), 1 / USUAL_RADIUS), 1)
        objectives = [each | {"radius": radius} for each in table.get("objective", ())]
        return {**_stretched({**table, "objective": objectives}, scales), "table": size}

    @property
    def victory_settings(self) -> VictorySettings:
        rounds, tie_break = (
            (self.rounds, TieBreak.DRAW) if self.scoring else (TO_THE_DEATH * self.rounds, TieBreak.SHARE_LEFT)
        )
        usual = {"condition": Goal.ELIMINATION, "turn_limit": min(rounds, TURN_LIMIT[1]), "tie_break": tie_break}
        return VictorySettings(usual | (dict(self.victory.given) if self.victory else {}))

    @property
    def summary(self) -> str:
        return self.description or ("Won on points." if self.scoring else "A fight to the death.")

    def objectives(self) -> list["Marker"]:
        found = []
        for each in self.objective:
            found.append(Marker(each.x, each.y, each.radius))
            if self.symmetric and not any(
                self.opposite(each.spot).is_like(other.spot) and each.radius == other.radius for other in self.objective
            ):
                found.append(Marker(self.table.width - each.x, self.table.depth - each.y, each.radius))
        return found

    def objective_clashes(self, buildings: Iterable[Rectangle]) -> Iterator[str]:
        buildings, markers = list(buildings), self.objectives()
        if min(self.table.width, self.table.depth) < SHORTEST_SIDE:
            yield f"the table must be at least {SHORTEST_SIDE} inches each way."
        if bool(markers) != bool(self.scoring and self.scoring.for_objectives):
            yield "an [[objective]] and points for objectives under [scoring] go together: give both or neither."
        if self.symmetric and self.victory_settings.tie_break in (TieBreak.A, TieBreak.B):
            yield "a symmetric scenario cannot give one side the tie-break."
        if len(markers) > MOST_OBJECTIVES:
            yield f"there are {len(markers)} objectives, counting copies. The limit is {MOST_OBJECTIVES}."
        if self.scoring and self.scoring.two_objectives and len(markers) == 1:
            yield "two_objectives can never score, since there is only one."
        for each in self.objective:
            yield from self.misplaced(each, buildings)
        for one, other in combinations(markers[:MOST_OBJECTIVES], 2):
            if hypot(one.x - other.x, one.y - other.y) < one.radius + other.radius:
                yield f"the objectives at {one} and {other} overlap. Move one, or give them a smaller radius."


class Marker(NamedTuple):
    x: float
    y: float
    radius: float

    def __str__(self) -> str:
        return f"x = {self.x:g}, y = {self.y:g}"


def _stretched(value: Any, scales: Mapping[str, float], scale: float | None = None) -> Any:
    if isinstance(value, dict):
        return {key: _stretched(each, scales, scales.get(key)) for key, each in value.items()}
    if isinstance(value, list):
        return [_stretched(each, scales, scale) for each in value]
    return value if scale is None else round(value * scale, 6)


class GameScenarios(ScenarioInput[TableScenario]):
    """`own` has the game's, by name: each a ready-made one's name, a file, or what such a file would hold."""

    def __init__(self, kind: type[TableScenario], own: Mapping[str, str | Path | Mapping[str, Any]]) -> None:
        super().__init__(kind, "the table, and how the fight is won", next(iter(own)), title="Scenario")
        self._own, self.allowed = own, listed([*own, "a TOML file"])

    @property
    def names(self) -> list[str]:
        return list(self._own)

    @property
    def files(self) -> list[Path]:
        return [each for each in self._own.values() if isinstance(each, Path)]

    def read(self, raw: object) -> TableScenario:
        if (name := str(raw).strip().lower()) not in self._own or not isinstance(raw, str):
            return self.kind.load(raw, self.names) if isinstance(raw, str) else super().read(raw)
        source = self._own[name]
        scenario = self.kind.given_as(name, source) if isinstance(source, Mapping) else self.kind.load(source)
        scenario.label = name
        return scenario
