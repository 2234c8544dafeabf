"""What missions, aircraft and flak are worth in tanks.

The tank's price is the same in every figure, so that they rise and fall with the unit's own fair points.
"""

from collections.abc import Sequence
from math import isinf

from warodds.games.nations_at_war.units import Counter, Kind
from warodds.language import localised, phrase, say
from warodds.questions import numbers
from warodds.questions.results import Estimate
from warodds.views.findings import differ
from warodds.views.report import Comparison, Priced

YARDSTICK = phrase("A tank here is the roster's middle one, {tank}, at its fair points over all maps.")
BOTH_JOBS = phrase("A gun's figures cover its fire at the ground too.")
SORTIES = phrase(
    "Sorties: how many its ammunition lasts, on average. A fight may end sooner, so one sortie is worth at least its "
    "share of the price."
)
KINDS = {
    Kind.MISSION: phrase("one mission"),
    Kind.AIRCRAFT: phrase("aircraft"),
    Kind.AA: phrase("flak gun"),
    Kind.SUPPORT_WEAPON: phrase("support weapon"),
    Kind.SUB_HQ: phrase("sub-HQ"),
}
OTHER_RULINGS = {
    "aborts": phrase("in tanks, if a damaged aircraft aborts"),
    "presses-on": phrase("in tanks, if a damaged aircraft presses on"),
}
SMALLEST = 0.01
BLANK = "-"


def in_tanks(priced: Priced) -> list[Comparison]:
    units = [unit for unit in priced.roster if unit.name in priced.fair]
    tanks = sorted((unit.name for unit in units if unit.kind == Kind.HARD), key=lambda name: priced.fair[name].value)
    support = [unit for kind in KINDS for unit in units if unit.kind == kind]
    if not any(unit.is_support for unit in support):
        return []
    tank = tanks[len(tanks) // 2] if tanks else None
    notes = [say(YARDSTICK, tank=tank)] * bool(tank) + [say(BOTH_JOBS)] * any(each.kind == Kind.AA for each in support)
    notes += [say(SORTIES)] * any(each.kind == Kind.AIRCRAFT for each in support)
    tables = [_table(say("What each is worth"), [_worth(priced, unit, tank) for unit in support], 2, notes)]
    if tank and "scenario" in priced.variants:
        tables.append(_table(say("Worth in tanks, map by map"), [_by_map(priced, unit, tank) for unit in support], 2))
    return tables


def _worth(priced: Priced, unit: Counter, tank: str | None) -> dict[str, str]:
    fair = priced.fair[unit.name]
    cells = {say("unit"): unit.name, say("what it is"): say(KINDS[unit.kind])}
    cells[say("fair points")] = numbers.points(float(fair.value))
    if tank:
        cells[say("in tanks")] = _tanks(priced, fair, tank)
    for reading, other in _prices(priced, unit, "damaged_aircraft").items():
        if tank and unit.kind in (Kind.AIRCRAFT, Kind.AA):
            noise = "" if differ([fair, other]) else f" ({say('within noise')})"
            cells[say(OTHER_RULINGS[reading])] = _tanks(priced, other, tank) + noise
    if unit.kind == Kind.AIRCRAFT:
        sortie = priced.question("air-strike").exact(roster=priced.roster, attacker=unit)
        if spent := float(sortie.probability("fate", "spent")):
            cells[say("sorties")] = localised(f"{1 / spent:.1f}")
            cells |= {say("one sortie, in tanks"): _tanks(priced, fair, tank, spent)} if tank else {}
    return cells


def _by_map(priced: Priced, unit: Counter, tank: str) -> dict[str, str]:
    """A map's heading has a space after it, so that it cannot be taken for another."""
    prices = _prices(priced, unit, "scenario")
    matters = say("yes") if prices and differ(prices.values()) else say("within noise")
    figures = {f"{name} ": _tanks(priced, each, tank) for name, each in prices.items()}
    return {say("unit"): unit.name, say("the map matters"): matters} | figures


def _prices(priced: Priced, unit: Counter, varies: str) -> dict[str, Estimate]:
    return {name: each[unit.name] for name, each in priced.variants.get(varies, {}).items() if unit.name in each}


def _tanks(priced: Priced, price: Estimate, tank: str, share: float = 1) -> str:
    tanks = float(price.value / priced.fair[tank].value) * share
    if isinf(tanks):
        return say("no limit")
    return localised(f"<{SMALLEST}" if 0 < tanks < SMALLEST else f"{tanks:.2f}")


def _table(title: str, rows: list[dict[str, str]], text_columns: int, notes: Sequence[str] = ()) -> Comparison:
    header = list({heading: None for row in sorted(rows, key=len, reverse=True) for heading in row})
    cells = [[row.get(heading, BLANK) for heading in header] for row in rows]
    return Comparison(title, [each.rstrip() for each in header], cells, text_columns, notes)
