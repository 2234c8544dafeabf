"""Laying a fire plan out from its file."""

from typing import NamedTuple

from warodds.battles.victory import NOBODY
from warodds.games.nations_at_war.fire_plan.plan import FirePlanFile, HexSettings
from warodds.games.nations_at_war.notation import Mission
from warodds.games.nations_at_war.rules.aircraft import DamagedAircraft, StrayHex
from warodds.games.nations_at_war.rules.attacks import Band
from warodds.games.nations_at_war.rules.damage import NOBODY as NO_UNIT
from warodds.games.nations_at_war.rules.damage import HqLoss, OddHit
from warodds.games.nations_at_war.rules.fire_plan.state import FirePlan, Hex, HexName
from warodds.games.nations_at_war.rules.hexes import DIRECTIONS, Step
from warodds.games.nations_at_war.rules.terrain import Terrain

FROM_TARGET = (Step(0, 0), *DIRECTIONS)
"""For each `HexName`. Both run clockwise, and only distances are used, so it does not matter which way is north."""


class Plane(NamedTuple):
    firepower: int
    to_hit: int
    armour: int
    save: int
    from_turn: int


class Gun(NamedTuple):
    firepower: int
    to_hit: int
    range: int | None


class Rulings(NamedTuple):
    odd_hit: OddHit
    hq_loss: HqLoss
    damaged_aircraft: DamagedAircraft
    stray_hex: StrayHex


class Support(NamedTuple):
    """A plan's file, with its units looked up and a user's flags applied."""

    file: FirePlanFile
    turns: int
    spotters: int
    terrain: Terrain
    missions: tuple[Mission, ...]
    aircraft: tuple[Plane, ...]
    flak: Gun
    rulings: Rulings

    def hexes(self, *, friendly: bool) -> list[HexSettings]:
        return [each for each in self.file.hex if each.friendly == friendly]


def lay_out(support: Support) -> FirePlan:
    file = support.file
    plan = FirePlan().set(turns=support.turns, spotters=support.spotters, **support.rulings._asdict())
    plan.set(formations=file.formations, aircraft_count=len(support.aircraft)).draw.set(end_turns=file.end_turns)
    if file.smoke:
        plan.set(smoke_missions=file.smoke.missions, smoke_from_turn=file.smoke.from_turn)
    for mission in support.missions:
        for _ in range(mission.missions):
            plan.missions[plan.mission_count].set(firepower=mission.firepower, to_hit=mission.to_hit)
            plan.mission_count += 1
    for aircraft, plane in zip(plan.aircraft, support.aircraft, strict=False):
        aircraft.set(**plane._asdict())
    for name in HexName:
        _lay_out_hex(plan.hexes[name].set(name=name, **FROM_TARGET[name]._asdict()), file.hex_at(name))
    plan.hexes[HexName.TARGET].set(terrain=support.terrain)
    _lay_out_flak(plan, support)
    return plan


def _lay_out_hex(place: Hex, settings: HexSettings | None) -> None:
    for unit in place.units:
        unit.set(starting_sides=NO_UNIT.sides, starts_disrupted=NO_UNIT.disrupted)
    if settings is None:
        return
    place.set(friendly=settings.friendly, terrain=settings.terrain, defence_dice=settings.defence_dice)
    place.set(improved=settings.improved, concealed=settings.concealed, morale=settings.morale)
    place.set(has_hq=settings.hq, leadership=settings.leadership, starts_with_wreck=settings.wreck)
    for unit, state in zip(place.units, settings.stack, strict=False):
        unit.set(starting_sides=state.strength.sides, starts_disrupted=state.strength.disrupted)
        unit.set(hard=settings.hard or state.is_aa)


def _lay_out_flak(plan: FirePlan, support: Support) -> None:
    gun = support.flak
    plan.flak.set(firepower=gun.firepower, to_hit=gun.to_hit, range=gun.range or 0, unit=NOBODY)
    if settings := support.file.flak:
        plan.flak.set(band=Band.NORMAL if settings.band is None else settings.band)
        plan.flak.set(measures_range=settings.measures_range)
        if home := support.file.hex_at(settings.at):
            plan.flak.set(hex=home.at, unit=[state.is_aa for state in home.stack].index(True))
