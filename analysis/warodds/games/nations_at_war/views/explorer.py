"""What the explorer can be asked of this game. An input offers the same values wherever it means the same."""

from typing import Any

from warodds.games.nations_at_war.units import Kind
from warodds.language import say
from warodds.rosters.roster import Roster
from warodds.views.explorer import ALL, Topic


def topics(roster: Roster[Any]) -> list[Topic]:
    ground, listed = [unit for unit in roster if unit.is_ground], {"roster": roster}
    aircraft, guns = ([unit for unit in roster if unit.kind == kind] for kind in (Kind.AIRCRAFT, Kind.AA))
    fire = {"attacker": ground, "defender": ground, "band": ALL, "terrain": ALL, "moving": ALL, "concealed": ALL}
    assault = {"attacker": ground, "defender": ground, "terrain": ALL, "improved": ALL, "overrun": ALL}
    stacks = ["full", "disrupted", "reduced", "full+full"]
    barrage = {"firepower": ALL, "to_hit": ALL, "terrain": ALL, "hard": ALL, "improved": ALL, "stack": stacks}
    strike = {"attacker": aircraft, "defender": ground, "terrain": ALL, "concealed": ALL}
    under_flak = {
        "attacker": aircraft,
        "defender": ground,
        "aa": guns,
        "terrain": ALL,
        "aa_band": ALL,
        "concealed": ALL,
    }
    flak = {"attacker": guns, "defender": aircraft, "band": ALL}
    in_a_strike, in_flak = {"attacker": "aircraft"}, {"attacker": "aa", "defender": "aircraft", "band": "aa_band"}
    return [
        Topic("fire", say("Direct fire"), "fire", fire, fixed=listed),
        Topic("assault", say("An assault"), "assault", assault, fixed=listed),
        Topic("barrage", say("An artillery barrage"), "barrage", barrage, {"firepower": 4, "to_hit": 5}),
        Topic("air-strike", say("An air strike"), "air-strike", strike, fixed=listed, roles=in_a_strike),
        Topic(
            "air-strike-flak",
            say("An air strike under flak"),
            "air-strike",
            under_flak,
            fixed=listed,
            roles=in_a_strike,
        ),
        Topic("flak", say("Flak"), "flak", flak, fixed=listed, roles=in_flak),
        Topic("smoke", say("A smoke screen"), "smoke", {"missions": ALL, "admin_phases": ALL}),
    ]
