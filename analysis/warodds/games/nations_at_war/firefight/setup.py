"""Laying a firefight out from its scenario and teams."""

from math import ceil
from typing import Any

from warodds.battles.battle_rules import Layout
from warodds.battles.victory import A
from warodds.errors import ForbiddenError, listed
from warodds.games.nations_at_war.firefight.scenario import Where
from warodds.games.nations_at_war.rules.firefight.state import Firefight, Group, Gun, Piece
from warodds.games.nations_at_war.rules.morale import USUAL_MORALE
from warodds.games.nations_at_war.units import Counter, Kind, missing_columns


def check_counter(side: str, unit: Counter) -> None:
    if unit.kind == Kind.AIRCRAFT:
        raise ForbiddenError(f"{side}: {unit} is an aircraft, and cannot join a firefight. Use fire-plan.")
    if missing := missing_columns(unit):
        raise ForbiddenError(f"{side}: a firefight needs {listed(missing, 'and')} for {unit}. Add it to the roster.")


def _lay_out_ground(inputs: Any) -> Firefight:
    scenario, distance = inputs.scenario, inputs.distance
    fight = Firefight().set(terrain=inputs.terrain, move_cost=scenario.move_cost, sight=scenario.sight)
    fight.draw.set(end_turns=scenario.end_turns)
    inputs.lay_out_victory(fight.victory)
    if scenario.objective:
        middle = distance // 2, ceil(distance / 2)  # two hexes where the distance is odd
        first, last = {Where.MIDDLE: middle, Where.A: (0, 0), Where.B: (distance, distance)}[scenario.objective.at]
        fight.set(objective_first=first, objective_last=last)
    return fight


def _form_up(group: Group, side: int, count: int, inputs: Any) -> None:
    scenario, position = inputs.scenario, inputs.scenario.positions[side]
    group.set(start=side * inputs.distance, forward=1 if side == A else -1)
    group.set(count=count, formations=ceil(count / scenario.formation_size), leadership=position.leadership)
    group.set(terrain=inputs.terrain if position.terrain is None else position.terrain)
    group.set(can_score=bool(scenario.objective) and scenario.objective.at != (Where.A, Where.B)[side])
    group.set(improved=position.improved, concealed=position.concealed)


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


LAYOUT = Layout(_lay_out_ground, lambda fight: fight.groups, _form_up, lambda group: group.pieces, _copy_counter)
