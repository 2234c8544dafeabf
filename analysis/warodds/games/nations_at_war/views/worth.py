"""What missions, aircraft and flak are worth in tanks."""

from collections.abc import Iterator

from warodds.games.nations_at_war.units import Counter, Kind
from warodds.language import all_of, localised, phrase, say
from warodds.views.report import Priced

YARDSTICK = phrase(
    "A tank here is the roster's middle one, {tank}. "
    "Figures by map or by reading rest on fewer fights, so small differences between them are noise."
)
MISSION = phrase("One mission of {unit} is worth {tanks} tanks.")
AIRCRAFT = phrase("{unit} is worth {tanks} tanks if a damaged aircraft presses on, and {aborting} if it aborts.")
SORTIE = phrase("Its ammunition lasts {sorties} sorties on average, so one sortie is worth at least {tanks}.")
FLAK = phrase("{unit}, as flak and on the ground, is worth {tanks} tanks.")
FLAK_BY_RULING = phrase(
    "{unit}, as flak and on the ground, is worth {tanks} tanks if a damaged aircraft presses on, "
    "and {aborting} if it aborts."
)
BY_MAP = phrase("By map: {figures}.")
ON_A_MAP = phrase("{tanks} on {map}")


def in_tanks(priced: Priced) -> list[str]:
    units = [unit for unit in priced.roster if unit.name in priced.fair]
    tanks = sorted((unit.name for unit in units if unit.kind == Kind.HARD), key=priced.fair.__getitem__)
    support = [unit for kind in (Kind.MISSION, Kind.AIRCRAFT, Kind.AA) for unit in units if unit.kind == kind]
    if not (tanks and any(unit.is_support for unit in support)):
        return []
    tank = tanks[len(tanks) // 2]
    return [say(YARDSTICK, tank=tank), *(" ".join(_worth(priced, unit, tank)) for unit in support)]


def _worth(priced: Priced, unit: Counter, tank: str) -> Iterator[str]:
    def ratios(varies: str) -> dict[str, float]:
        variants = priced.variants.get(varies, {}).items()
        return {name: each[unit.name] / each[tank] for name, each in variants if {unit.name, tank} <= each.keys()}

    tanks = priced.fair[unit.name] / priced.fair[tank]
    readings = {"presses-on": tanks, "aborts": tanks} | ratios("damaged_aircraft")
    both = {"unit": unit, "tanks": _figure(readings["presses-on"]), "aborting": _figure(readings["aborts"])}
    if unit.kind == Kind.MISSION:
        yield say(MISSION, unit=unit, tanks=_figure(tanks))
    elif not ratios("damaged_aircraft"):
        yield say(
            FLAK if unit.kind == Kind.AA else phrase("{unit} is worth {tanks} tanks."), unit=unit, tanks=both["tanks"]
        )
    else:
        yield say(FLAK_BY_RULING if unit.kind == Kind.AA else AIRCRAFT, **both)
    if unit.kind == Kind.AIRCRAFT:
        spent = float(
            priced.question("air-strike").exact(roster=priced.roster, attacker=unit).probability("fate", "spent")
        )
        yield say(SORTIE, sorties=localised(f"{1 / spent:.1f}"), tanks=_figure(tanks * spent)) if spent else ""
    if by_map := ratios("scenario"):
        yield say(BY_MAP, figures=all_of(say(ON_A_MAP, tanks=_figure(each), map=name) for name, each in by_map.items()))


def _figure(tanks: float) -> str:
    return localised(f"{tanks:.2f}")
