"""What the explorer can be asked of this game."""

from typing import Any

from warodds.games.nations_at_war.units import Kind
from warodds.language import say
from warodds.rosters.roster import Roster
from warodds.views.explorer import ALL, Topic


def topics(roster: Roster[Any]) -> list[Topic]:
    ground, listed = [unit for unit in roster if unit.is_ground], {"roster": roster}
    aircraft, guns = ([unit for unit in roster if unit.kind == kind] for kind in (Kind.AIRCRAFT, Kind.AA))
    fire = {"attacker": ground, "defender": ground, "band": ALL, "terrain": ALL, "moving": ALL, "concealed": ALL}
    fighters, terrains = [unit for unit in ground if unit.assault_firepower], ["clear", "woods", "city"]
    assault = {"attacker": fighters, "defender": fighters, "terrain": terrains, "improved": ALL, "overrun": ALL}
    stacks = ["full", "disrupted", "reduced", "full+full"]
    barrage = {"firepower": ALL, "to_hit": ALL, "terrain": ALL, "hard": ALL, "improved": ALL, "stack": stacks}
    strike = {"attacker": aircraft, "defender": ground, "terrain": ALL, "concealed": ALL}
    under_flak = {"attacker": aircraft, "defender": ground, "aa": guns, "terrain": ALL, "aa_band": ALL}
    flak = {"attacker": guns, "defender": aircraft, "band": ALL}
    return [
        Topic("fire", say("Direct fire"), "fire", fire, fixed=listed),
        Topic("assault", say("An assault"), "assault", assault, fixed=listed),
        Topic("barrage", say("An artillery barrage"), "barrage", barrage, {"firepower": 4, "to_hit": 5}),
        Topic("air-strike", say("An air strike"), "air-strike", strike, fixed=listed),
        Topic("air-strike-flak", say("An air strike under flak"), "air-strike", under_flak, fixed=listed),
        Topic("flak", say("Flak"), "flak", flak, fixed=listed),
        Topic("smoke", say("A smoke screen"), "smoke", {"missions": ALL, "admin_phases": ALL}),
    ]
