"""Laying a firefight out from its scenario and teams."""

from math import ceil

from warodds.errors import ForbiddenError, listed
from warodds.games.fights.battles import Battle
from warodds.games.fights.victory import A, B
from warodds.games.nations_at_war.counters import Counter, Kind
from warodds.games.nations_at_war.firefight.scenario import Where
from warodds.games.nations_at_war.firefight.state import Firefight, Group, Gun, Piece
from warodds.games.nations_at_war.morale import USUAL_MORALE


def check_counter(side: str, unit: Counter) -> None:
    if unit.kind == Kind.AIRCRAFT:
        raise ForbiddenError(f"{side}: {unit} is an aircraft, and cannot join a firefight. Use fire-plan.")
    attacks = [attack for attack in ("ap", "he") if getattr(unit, f"{attack}_firepower") and unit.kind != Kind.AA]
    needed = ["move", *(f"reduced_{attack}_firepower" for attack in attacks)]
    if missing := [column for column in needed if getattr(unit, column) is None]:
        raise ForbiddenError(f"{side}: a firefight needs {listed(missing, 'and')} for {unit}. Add it to the roster.")


def lay_out(battle: Battle) -> Firefight:
    inputs, scenario, distance = battle.inputs, battle.inputs.scenario, battle.inputs.distance
    fight = Firefight().set(terrain=inputs.terrain, move_cost=scenario.move_cost, sight=scenario.sight)
    fight.draw.set(end_turns=scenario.end_turns)
    inputs.lay_out_victory(fight.victory)
    if scenario.objective:
        middle = distance // 2, ceil(distance / 2)  # two hexes where the distance is odd
        first, last = {Where.MIDDLE: middle, Where.A: (0, 0), Where.B: (distance, distance)}[scenario.objective.at]
        fight.set(objective_first=first, objective_last=last)
    for side in (A, B):
        fight.groups[side].set(start=side * distance, forward=1 if side == A else -1)
        _lay_out_group(fight.groups[side], side, battle)
    return fight


def _lay_out_group(group: Group, side: int, battle: Battle) -> None:
    scenario, count = battle.inputs.scenario, len(battle.teams[side])
    position = scenario.positions[side]
    group.set(count=count, formations=ceil(count / scenario.formation_size))
    group.set(terrain=battle.inputs.terrain if position.terrain is None else position.terrain)
    group.set(can_score=bool(scenario.objective) and scenario.objective.at != (Where.A, Where.B)[side])
    group.set(improved=position.improved, concealed=position.concealed)
    for index, (who, unit, doctrine) in enumerate(battle.units(side)):
        leadership = position.leadership if index < group.formations else 0
        group.pieces[index].set(who=who, side=side, index=index, doctrine=doctrine, leadership=leadership)
        _copy_counter(group.pieces[index], unit)


def _copy_counter(piece: Piece, unit: Counter) -> None:
    piece.set(is_aa=unit.kind == Kind.AA, full_sides=1 if unit.kind == Kind.AA else 2)
    piece.set(move=unit.move, morale=unit.morale or USUAL_MORALE, armour=unit.armour or 0, save=unit.save or 0)
    _copy_attack(piece.ap, unit, "ap")
    _copy_attack(piece.he, unit, "he")


def _copy_attack(gun: Gun, unit: Counter, attack: str) -> None:
    for value in ("range", "firepower", "to_hit"):
        gun.set(**{value: getattr(unit, f"{attack}_{value}") or 0})
    for value in ("firepower", "to_hit"):
        gun.set(**{f"reduced_{value}": getattr(unit, f"reduced_{attack}_{value}") or 0})
