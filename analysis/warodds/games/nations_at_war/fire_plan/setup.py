"""Laying a fire plan out from its file."""

from typing import NamedTuple

from warodds.battles.teams import MOST_UNITS
from warodds.battles.victory import NOBODY, A, B
from warodds.games.nations_at_war.fire_plan.plan import FirePlanFile, HexSettings
from warodds.games.nations_at_war.fire_plan.turn import FIRST_AIRCRAFT, FirePlan, HexName
from warodds.games.nations_at_war.notation import Mission
from warodds.games.nations_at_war.rules.aircraft import AirInSmoke, DamagedAircraft, StrayHex
from warodds.games.nations_at_war.rules.attacks import Band, band_at
from warodds.games.nations_at_war.rules.damage import HqLoss, OddHit
from warodds.games.nations_at_war.rules.firefight.board import DISTANCE, distance, row_of
from warodds.games.nations_at_war.rules.hexes import DIRECTIONS, Step, length_of
from warodds.games.nations_at_war.rules.terrain import Terrain
from warodds.questions.inputs import label_of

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
    air_in_smoke: AirInSmoke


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
    plan.set(formations=file.formations, aircraft_count=len(support.aircraft), end_turns=file.end_turns)
    if file.smoke:
        plan.set(smoke_missions=file.smoke.missions, smoke_from_turn=file.smoke.from_turn)
    for mission in support.missions:
        for _ in range(mission.missions):
            plan.missions[plan.mission_count].set(firepower=mission.firepower, to_hit=mission.to_hit)
            plan.mission_count += 1
    for aircraft, plane in zip(plan.aircraft, support.aircraft, strict=False):
        aircraft.set(**plane._asdict())
    board = plan.board.set(count=len(HexName))
    for name, here in zip(HexName, FROM_TARGET, strict=True):
        for other, there in enumerate(FROM_TARGET):
            board.pairs[row_of(board, DISTANCE, name) + other] = length_of(Step(there.q - here.q, there.r - here.r))
        board.hexes[name].set(number=name)
    plan.set(gunner=NOBODY).flak.set(firepower=support.flak.firepower, to_hit=support.flak.to_hit)
    for settings in _in_order(file):
        _lay_out_hex(plan, settings, has_flak=bool(file.flak and file.flak.at == settings.at))
    board.hexes[HexName.TARGET].set(terrain=support.terrain)
    return plan.set(names=list(HexName), bands=[_band_over(plan, support, name) for name in HexName])


def _in_order(file: FirePlanFile) -> list[HexSettings]:
    return sorted(file.hex, key=lambda settings: settings.at)


def _lay_out_hex(plan: FirePlan, settings: HexSettings, *, has_flak: bool) -> None:
    place, side = plan.board.hexes[settings.at], A if settings.friendly else B
    place.set(terrain=settings.terrain, defence_dice=settings.defence_dice, improved=settings.improved)
    place.set(camouflaged=settings.concealed)
    for number, state in enumerate(settings.stack):
        force, occupant = plan.forces[side], plan.occupants[plan.occupant_count]
        force.profiles[force.count].set(sides=state.strength.sides, morale=settings.morale)
        force.profiles[force.count].set(armour=settings.hard or state.is_aa)
        occupant.set(side=side, index=force.count, hex=settings.at, disrupted=state.strength.disrupted)
        occupant.set(has_hq=settings.hq and number == 0, leadership=settings.leadership, by_wreck=settings.wreck)
        if has_flak and state.is_aa and plan.gunner == NOBODY:
            plan.gunner = force.count
        force.count, plan.occupant_count = force.count + 1, plan.occupant_count + 1


def _band_over(plan: FirePlan, support: Support, aimed_at: HexName) -> Band:
    """No two hexes of a position are more than 2 apart, which is in reach of any gun."""
    flak = support.file.flak
    if flak and flak.band is not None:
        return flak.band
    if flak is None or flak.at is None:
        return Band.NORMAL
    hexes = distance(plan.board, flak.at, aimed_at)
    return band_at(hexes, support.flak.range or hexes)


def unit_names(file: FirePlanFile, aircraft: list[str]) -> list[str]:
    """For a narration, which numbers the firing side's units and aircraft first."""
    friends, enemies = (
        [label_of(each.at) for each in _in_order(file) for _ in each.stack if each.friendly == is_friend]
        for is_friend in (True, False)
    )
    names = [f"Friend {number} ({at})" for number, at in enumerate(friends, start=1)]
    names += [""] * (FIRST_AIRCRAFT - len(names)) + aircraft
    return names + [""] * (MOST_UNITS - len(names)) + [f"Enemy {n} ({at})" for n, at in enumerate(enemies, start=1)]
