"""Laying a firefight out from its scenario and teams."""

from typing import TYPE_CHECKING, Any
from zlib import crc32

from warodds.battles.battle_rules import Layout
from warodds.battles.decisions import seat
from warodds.battles.teams import Team
from warodds.battles.victory import TieBreak
from warodds.engine.records import words_of
from warodds.errors import ForbiddenError, listed
from warodds.games.nations_at_war.firefight.maps import LONGEST_SIDE, Where
from warodds.games.nations_at_war.rules.firefight.board import MEASURES
from warodds.games.nations_at_war.rules.firefight.pieces import MOST_IN_A_HEX
from warodds.games.nations_at_war.rules.firefight.state import Force, Profile
from warodds.games.nations_at_war.rules.morale import USUAL_MORALE
from warodds.games.nations_at_war.tactics.firefight.memory import Fight
from warodds.games.nations_at_war.tactics.firefight.weights import all_weights
from warodds.games.nations_at_war.units import Counter, missing_columns

if TYPE_CHECKING:
    from warodds.games.nations_at_war.firefight.survey import Survey

RULINGS = ("odd_hit", "hq_loss", "damaged_aircraft", "air_in_smoke", "idle_units", "support_weapons")


def check_team(side: str, team: Team[Counter]) -> None:
    if not any(unit.is_ground for unit in team.kinds):
        raise ForbiddenError(f"{side}: {team} has no ground unit. Add one, or use fire-plan for support alone.")
    for unit in team.kinds:
        if missing := missing_columns(unit):
            raise ForbiddenError(
                f"{side}: a firefight needs {listed(missing, 'and')} for {unit}. Add it to the roster."
            )


def survey_of(inputs: Any) -> "Survey":
    from warodds.games.nations_at_war.firefight.survey import surveyed  # an exact answer need not wait for NumPy

    scenario = inputs.scenario
    sight = scenario.sight or (2 * LONGEST_SIDE)
    return surveyed(inputs.map, sight, 0 if scenario.map else scenario.move_cost)


def _lay_out_ground(inputs: Any) -> Fight:
    fight = Fight().set(end_turns=inputs.scenario.end_turns, **{name: getattr(inputs, name) for name in RULINGS})
    inputs.lay_out_victory(fight.victory)
    fight.board = survey_of(inputs).board
    return fight.set(weights=all_weights())


def _scenery(fight: Fight) -> list[tuple[Any, Any]]:
    """Only as much of the board as the map fills, rounded up to whole words."""
    board, used = fight.board, fight.board.count + 1
    return [
        (board, board.hexes[used]),
        (board.pairs, board.pairs[MEASURES * used**2 + 7 :]),
        (fight.weights, fight.memory),
    ]


def _form_up(force: Force, side: int, count: int, inputs: Any) -> None:
    position, starts = inputs.scenario.positions[side], survey_of(inputs).starts[side]
    room = MOST_IN_A_HEX * len(starts)
    if count - sum(not unit.is_ground for unit in (inputs.a, inputs.b)[side]) > room:
        raise ForbiddenError(f"{'ab'[side]}: only {room} counters fit on its part of the map. Mark more hexes.")
    force.set(count=count, start_count=len(starts)).starts[: len(starts)] = starts
    force.set(has_hqs=not position.no_hqs, leadership=inputs.scenario.leadership(side))
    force.set(command_range=position.command_range, aircraft_turn=position.aircraft_turn)
    force.set(formation_size=position.formation_size or inputs.scenario.formation_size)
    goals = [tile for tile in inputs.map.tiles if tile.objective]
    is_its_own = bool(goals) and all(tile.start == side for tile in goals)
    is_in_the_middle = inputs.scenario.objective and inputs.scenario.objective.at == Where.MIDDLE
    force.set(can_score=bool(goals) and (is_in_the_middle or not is_its_own))
    wins_by_waiting = inputs.tie_break == (TieBreak.A, TieBreak.B)[side]
    force.set(defends=not force.can_score and (wins_by_waiting or is_its_own))


def _copy_counter(profile: Profile, unit: Counter) -> None:
    profile.set(kind=unit.kind, sides=unit.counter_sides, recon=unit.recon, augmented=unit.assault_augmented)
    profile.set(move=unit.move or 0, morale=unit.morale or USUAL_MORALE, armour=unit.armour or 0, save=unit.save or 0)
    for face, prefix in ((profile.full, ""), (profile.reduced, "reduced_")):
        face.assault.set(**unit.assault_attack(reduced=bool(prefix))._asdict())
        for gun, name in ((face.ap, "ap"), (face.he, "he")):
            gun.set(**{value: getattr(unit, f"{prefix}{name}_{value}") or 0 for value in ("firepower", "to_hit")})
            gun.set(range=getattr(unit, f"{name}_range") or 0)
    profile.set(worth=unit.fighting_worth, likeness=crc32(words_of(profile).tobytes()))


LAYOUT = Layout(
    _lay_out_ground,
    lambda fight: fight.forces,
    _form_up,
    lambda force: force.profiles,
    _copy_counter,
    seat=seat,
    scenery=_scenery,
)
