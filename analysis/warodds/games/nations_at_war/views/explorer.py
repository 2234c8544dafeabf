"""What the explorer can be asked of this game. An input offers the same values wherever it means the same."""

from functools import cache
from typing import Any

from warodds.games.nations_at_war.questions.fire import FireInputs
from warodds.games.nations_at_war.rules.attacks import Band, band_at
from warodds.games.nations_at_war.units import Kind
from warodds.language import say, term
from warodds.questions.inputs import label_of
from warodds.rosters.roster import Roster
from warodds.views.explorer import ALL, Part, Topic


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
    bands = _band_texts()
    weapon_text = cache(_weapon_text)

    def fire_parts(inputs: FireInputs, prepared: object) -> list[Part]:
        weapon = weapon_text(inputs.armour > 0, inputs.firepower, inputs.to_hit, inputs.range, inputs.band)
        return [Part("attacker", (weapon,))]

    return [
        Topic("fire", say("Direct fire"), "fire", fire, fixed=listed, parts=fire_parts, labels={"band": bands}),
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
            labels={"aa_band": bands},
        ),
        Topic("flak", say("Flak"), "flak", flak, fixed=listed, roles=in_flak, labels={"band": bands}),
        Topic("smoke", say("A smoke screen"), "smoke", {"missions": ALL, "admin_phases": ALL}),
    ]


def _band_texts() -> dict[str, str]:
    reaches = say("up to half the printed range"), say("up to the printed range"), say("up to twice the printed range")
    return {
        label_of(band): f"{term('Band', label_of(band))} ({reach})" for band, reach in zip(Band, reaches, strict=True)
    }


def _weapon_text(is_ap: bool, firepower: int, to_hit: int, printed_range: int | None, band: Band) -> str:
    """The figures on the counter, and the hexes that the band has for them."""
    text = say(
        "{kind}, firepower {firepower}, {to_hit}+ to hit",
        kind="AP" if is_ap else "HE",
        firepower=firepower,
        to_hit=to_hit,
    )
    reach = printed_range or 0
    hexes = [each for each in range(1, 2 * reach + 1) if band_at(each, reach) == band]
    span = "\N{EN DASH}".join(map(str, dict.fromkeys(hexes[:1] + hexes[-1:])))
    return f"{text}, {say('distance in hexes: {span}', span=span)}" if hexes else text
