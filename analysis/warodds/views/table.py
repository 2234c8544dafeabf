"""A game's table, for the picture of a narrated fight."""

from typing import Any

from warodds.battles.battle_rules import BattleRules
from warodds.battles.ground.scenario import Rectangle
from warodds.battles.table.scenario import TerrainKind
from warodds.battles.table.state import Profile
from warodds.language import phrase
from warodds.rosters.units import Unit
from warodds.views.tabletop import Feature, Ground, Tabletop

TERRAIN = {
    TerrainKind.BLOCKING: (phrase("Blocks moves and sight"), Ground.BUILDING),
    TerrainKind.WALL: (phrase("Wall"), Ground.HEAVY_COVER),
    TerrainKind.COVER: (phrase("Cover"), Ground.LIGHT_COVER),
    TerrainKind.DIFFICULT: (phrase("Difficult ground"), Ground.DIFFICULT),
    TerrainKind.WOODS: (phrase("Woods"), Ground.WOODS),
}
ZONES = ((phrase("A deploys here"), Ground.ZONE_A), (phrase("B deploys here"), Ground.ZONE_B))


def tabletop_of(rules: BattleRules, inputs: Any) -> Tabletop:
    def base(unit: Unit) -> float:
        rules.layout.enlist(profile := Profile(), unit)
        return 2 * profile.radius

    scenario = inputs.scenario
    features = [
        *(_feature(*zone, area) for zone, areas in zip(ZONES, scenario.zones(), strict=True) for area in areas),
        *(
            Feature(phrase("Objective"), Ground.OBJECTIVE, x, y, 2 * radius, 2 * radius, True)
            for x, y, radius in scenario.objectives()
        ),
        *(_feature(*TERRAIN[kind], area) for kind, area in sorted(scenario.obstacles())),
    ]
    size, bases = scenario.table, (list(map(base, inputs.a)), list(map(base, inputs.b)))
    return Tabletop(size.width, size.depth, "Inches across the table", "Inches up the table", features, bases)


def _feature(label: str, ground: Ground, area: Rectangle) -> Feature:
    return Feature(label, ground, area.x.middle, area.y.middle, area.x.length, area.y.length)
