"""A skirmish's table, for the picture of a narrated fight."""

from warodds.games.urban_war.questions.skirmish import SkirmishInputs
from warodds.games.urban_war.skirmish.scenario import Material
from warodds.language import phrase
from warodds.views.tabletop import Feature, Ground, Tabletop

MATERIALS = {
    Material.FRAGILE: (phrase("Fragile cover"), Ground.LIGHT_COVER),
    Material.SOLID: (phrase("Solid cover"), Ground.HEAVY_COVER),
    Material.BLOCKING: (phrase("Blocks sight"), Ground.BUILDING),
}


def tabletop_of(inputs: SkirmishInputs) -> Tabletop:
    scenario = inputs.scenario
    features = [
        Feature(*MATERIALS[material], area.x.middle, area.y.middle, area.x.length, area.y.length)
        for material, area in sorted(scenario.obstacles())
    ]
    if goal := scenario.objective:
        features.insert(
            0, Feature(phrase("Objective"), Ground.OBJECTIVE, goal.x, goal.y, 2 * goal.radius, 2 * goal.radius, True)
        )
    return Tabletop(
        scenario.table.width, scenario.table.depth, "Inches across the table", "Inches up the table", features
    )
