"""What missions, aircraft and flak are worth in tanks."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations
from math import hypot, log
from statistics import NormalDist
from typing import NamedTuple

from warodds.games.nations_at_war.units import Counter, Kind
from warodds.language import all_of, localised, phrase, say
from warodds.questions.results import Estimate
from warodds.views.report import Priced

YARDSTICK = phrase("A tank here is the roster's middle one, {tank}.")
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


class Ratio(NamedTuple):
    """`margin` is how far the 95% interval of its logarithm reaches either way."""

    tanks: float
    margin: float


def in_tanks(priced: Priced) -> list[str]:
    units = [unit for unit in priced.roster if unit.name in priced.fair]
    tanks = sorted((unit.name for unit in units if unit.kind == Kind.HARD), key=lambda name: priced.fair[name].value)
    support = [unit for kind in (Kind.MISSION, Kind.AIRCRAFT, Kind.AA) for unit in units if unit.kind == kind]
    if not (tanks and any(unit.is_support for unit in support)):
        return []
    tank = tanks[len(tanks) // 2]
    return [say(YARDSTICK, tank=tank), *(" ".join(_worth(priced, unit, tank)) for unit in support)]


def _worth(priced: Priced, unit: Counter, tank: str) -> Iterator[str]:
    def ratio(prices: Mapping[str, Estimate]) -> Ratio:
        own, other = prices[unit.name], prices[tank]
        return Ratio(float(own.value / other.value), hypot(own.margin / own.value, other.margin / other.value))

    def ratios(varies: str) -> dict[str, Ratio]:
        variants = priced.variants.get(varies, {}).items()
        return {name: ratio(each) for name, each in variants if {unit.name, tank} <= each.keys()}

    tanks = ratio(priced.fair).tanks
    readings = dict.fromkeys(("presses-on", "aborts"), ratio(priced.fair)) | ratios("damaged_aircraft")
    if unit.kind == Kind.MISSION:
        yield say(MISSION, unit=unit, tanks=_figure(tanks))
    elif ratios("damaged_aircraft"):
        both = {"tanks": _figure(readings["presses-on"].tanks), "aborting": _figure(readings["aborts"].tanks)}
        yield say(FLAK_BY_RULING if unit.kind == Kind.AA else AIRCRAFT, unit=unit, **both)
        yield from _doubt(readings.values())
    else:
        sentence = FLAK if unit.kind == Kind.AA else PLAIN
        yield say(sentence, unit=unit, tanks=_figure(tanks))
    if unit.kind == Kind.AIRCRAFT:
        spent = float(
            priced.question("air-strike").exact(roster=priced.roster, attacker=unit).probability("fate", "spent")
        )
        yield say(SORTIE, sorties=localised(f"{1 / spent:.1f}"), tanks=_figure(tanks * spent)) if spent else ""
    if by_map := ratios("scenario"):
        on_maps = (say(ON_A_MAP, tanks=_figure(each.tanks), map=name) for name, each in by_map.items())
        yield say(BY_MAP, figures=all_of(on_maps))
        yield from _doubt(by_map.values())


def _doubt(ratios: Iterable[Ratio]) -> list[str]:
    return [] if _differ(ratios) else [say(NOISE)]


def _differ(ratios: Iterable[Ratio]) -> bool:
    """Whether any two are further apart than chance explains among so many."""
    pairs, quantile = list(combinations(ratios, 2)), NormalDist().inv_cdf
    stretch = quantile(1 - 0.025 / max(len(pairs), 1)) / quantile(0.975)
    return any(abs(log(a.tanks / b.tanks)) > stretch * hypot(a.margin, b.margin) for a, b in pairs)


def _figure(tanks: float) -> str:
    return localised(f"{tanks:.2f}")
