"""How a designer gets the figures for a formula that reads the odds, with one unit worked through."""

from collections.abc import Iterable, Iterator

from warodds.balance import Formula
from warodds.balance.formulas import wording
from warodds.balance.formulas.yardstick import DISTANCES, STAYING, Yardstick
from warodds.errors import listed
from warodds.publish.blocks import Block, Paragraph
from warodds.rosters.units import Unit

TYPICAL = (
    "Take each mean over these typical units. "
    "Attacks are made standing, from the nearest range, in the open, and on the unhurt:"
)
NEW_UNIT = (
    "Damage beyond a target's health is lost. For a new unit, the attack question gives each mean, "
    "and --apply gives all its figures."
)
SQUADS = "For a squad, take each kind of weapon alone, and add them up. Staying power is never under 1."
SPECIAL = "A stat is as the unit's special rules change it."


def blocks(result: Formula) -> Iterator[Block]:
    typical = (f"  {name}: {profile}" for name, profile in result.typical_units.items())
    remarks = [SQUADS] * bool(result.rule.units[0].squad_column) + [SPECIAL] * bool(result.rule.scope.rules)
    yield Paragraph([TYPICAL, *typical, NEW_UNIT, *remarks])
    priced, yardstick = result.units["formula_points"].dropna(), result.rule.scope.yardstick
    if yardstick and len(priced):
        units = result.rule.units
        place = max(priced.index, key=lambda each: sum(name in yardstick.read([units[each]])[0] for name in DISTANCES))
        yield Paragraph(list(_example(result, yardstick, units[place], priced[place])))


def _example(result: Formula, yardstick: Yardstick, unit: Unit, points: float) -> Iterator[str]:
    (values,), (dealt,), (taken,) = yardstick.read([unit]), yardstick.dealt_by([unit]), yardstick.taken_by([unit])
    yield f"For example, {unit}:"
    if STAYING in result.meanings:
        yield f"  {STAYING} = {yardstick.attack.full_health(unit)} / {_mean_of(taken)} = {values[STAYING]:g}"
    for damage in (each for each in DISTANCES.values() if each in result.meanings and each in values):
        places = yardstick.weapons_for(unit, damage, dealt)
        names = listed((yardstick.attack.armaments(unit)[place].name for place in places), "and")
        mean = _mean_of(dealt[damage][places].sum(axis=0))
        yield f"  {damage} = {mean} = {values[damage]:g}" + f", with {names}" * bool(names)
    yield f"  points = {wording.filled_in(result.rule.model, values)} = {points:g}"


def _mean_of(damage: Iterable[float]) -> str:
    return f"mean({', '.join(f'{each:.3g}' for each in damage)})"
