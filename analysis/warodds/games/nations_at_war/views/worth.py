"""What missions, aircraft and flak are worth in tanks.

The tank's price is the same in every figure, so that they rise and fall with the unit's own fair points.
"""

from collections.abc import Iterable, Iterator
from math import isinf

from warodds.games.nations_at_war.units import Counter, Kind
from warodds.language import all_of, localised, phrase, say
from warodds.questions.results import Estimate
from warodds.views.findings import differ
from warodds.views.report import Priced

YARDSTICK = phrase("A tank here is the roster's middle one, {tank}, at its fair points over all maps.")
NOISE = phrase("The difference is within noise.")
MISSION = phrase("One mission of {unit} is worth {tanks} tanks.")
AIRCRAFT = phrase("{unit} is worth {tanks} tanks if a damaged aircraft presses on, and {aborting} if it aborts.")
PLAIN = phrase("{unit} is worth {tanks} tanks.")
SORTIE = phrase("Its ammunition lasts {sorties} sorties on average, so one sortie is worth at least {tanks}.")
FLAK = phrase("{unit}, as flak and on the ground, is worth {tanks} tanks.")
FLAK_BY_RULING = phrase(
    "{unit}, as flak and on the ground, is worth {tanks} tanks if a damaged aircraft presses on, "
    "and {aborting} if it aborts."
)
BY_MAP = phrase("By map: {figures}.")
ON_A_MAP = phrase("{tanks} on {map}")
SMALLEST = 0.01
SUPPORT = (Kind.MISSION, Kind.AIRCRAFT, Kind.AA, Kind.SUPPORT_WEAPON, Kind.SUB_HQ)


def in_tanks(priced: Priced) -> list[str]:
    units = [unit for unit in priced.roster if unit.name in priced.fair]
    tanks = sorted((unit.name for unit in units if unit.kind == Kind.HARD), key=lambda name: priced.fair[name].value)
    support = [unit for kind in SUPPORT for unit in units if unit.kind == kind]
    if not (tanks and any(unit.is_support for unit in support)):
        return []
    tank = tanks[len(tanks) // 2]
    return [say(YARDSTICK, tank=tank), *(" ".join(_worth(priced, unit, tank)) for unit in support)]


def _worth(priced: Priced, unit: Counter, tank: str) -> Iterator[str]:
    def tanks(price: Estimate, share: float = 1) -> str:
        return _figure(float(price.value / priced.fair[tank].value) * share)

    def prices(varies: str) -> dict[str, Estimate]:
        return {name: each[unit.name] for name, each in priced.variants.get(varies, {}).items() if unit.name in each}

    fair = priced.fair[unit.name]
    if unit.kind == Kind.MISSION:
        yield say(MISSION, unit=unit, tanks=tanks(fair))
    elif unit.kind in (Kind.AIRCRAFT, Kind.AA) and (other_readings := prices("damaged_aircraft")):
        readings = dict.fromkeys(("presses-on", "aborts"), fair) | other_readings
        both = {"tanks": tanks(readings["presses-on"]), "aborting": tanks(readings["aborts"])}
        yield say(FLAK_BY_RULING if unit.kind == Kind.AA else AIRCRAFT, unit=unit, **both)
        yield from _doubt(readings.values())
    else:
        sentence = FLAK if unit.kind == Kind.AA else PLAIN
        yield say(sentence, unit=unit, tanks=tanks(fair))
    if unit.kind == Kind.AIRCRAFT:
        spent = float(
            priced.question("air-strike").exact(roster=priced.roster, attacker=unit).probability("fate", "spent")
        )
        yield say(SORTIE, sorties=localised(f"{1 / spent:.1f}"), tanks=tanks(fair, spent)) if spent else ""
    if by_map := prices("scenario"):
        yield say(BY_MAP, figures=all_of(say(ON_A_MAP, tanks=tanks(each), map=name) for name, each in by_map.items()))
        yield from _doubt(by_map.values())


def _doubt(prices: Iterable[Estimate]) -> list[str]:
    return [] if differ(prices) else [say(NOISE)]


def _figure(tanks: float) -> str:
    if isinf(tanks):
        return say("no limit")
    return localised(f"<{SMALLEST}" if 0 < tanks < SMALLEST else f"{tanks:.2f}")
