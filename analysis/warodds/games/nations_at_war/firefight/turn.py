"""The turn of the base rules: chits are drawn, and then comes administration. Who holds the objective is assumed."""

from warodds.battles.teams import MOST_UNITS
from warodds.battles.turns import turn_loop
from warodds.battles.victory import A, B, Remains, score_objective
from warodds.engine.lanes import first_of, rest_of, size_of
from warodds.games.nations_at_war.firefight.activation import activate, both_stand
from warodds.games.nations_at_war.firefight.deployment import deploy
from warodds.games.nations_at_war.rules.chits import END_TURN, can_draw, draw_chit
from warodds.games.nations_at_war.rules.firefight.command import place_hq
from warodds.games.nations_at_war.rules.firefight.cup import AIRCRAFT, fill_cup, return_kept_chits
from warodds.games.nations_at_war.rules.firefight.pieces import alone, hex_of, is_next_to_good_enemy
from warodds.games.nations_at_war.rules.firefight.state import Firefight, Group
from warodds.games.nations_at_war.rules.firefight.support import age_smoke, fly_sortie
from warodds.games.nations_at_war.tactics.firefight.support import gunner_against, hex_to_bomb
from warodds.rules import Dice, rule


@rule
def play_turn(dice: Dice, fight: Firefight) -> None:
    fight.turn += 1
    fill_cup(dice, fight)
    while can_draw(fight.draw) and both_stand(fight):
        owner = draw_chit(dice, fight.draw)
        if owner >= AIRCRAFT:
            fly(dice, fight, fight.groups[(owner - AIRCRAFT) // MOST_UNITS], owner % MOST_UNITS)
        elif owner != END_TURN:
            activate(dice, fight, owner // MOST_UNITS, owner % MOST_UNITS)
        return_kept_chits(fight)
    if both_stand(fight):
        if fight.victory.by_objective:
            score_objective(dice, fight.victory, holds_objective(fight, A), holds_objective(fight, B))
        administer(dice, fight)


@rule
def fly(dice: Dice, fight: Firefight, group: Group, index: int) -> None:
    aircraft = group.pieces[index]
    group.air_due &= ~alone(aircraft)
    aimed_at = hex_to_bomb(fight, aircraft)
    fly_sortie(dice, fight, aircraft, aimed_at, gunner_against(fight, aircraft, aimed_at))


@rule
def administer(dice: Dice, fight: Firefight) -> None:
    age_smoke(fight.board)
    for group in fight.groups:
        for piece in group.pieces[: group.count]:
            piece.done = False
        for formation in group.formations[: group.formation_count if group.has_hqs else 0]:
            if formation.hq_sides == 0:
                place_hq(dice, fight, group, formation, 1)


@rule
def holds_objective(fight: Firefight, side: int) -> bool:
    """An enemy hex cannot simply be entered, so being next to the holder is enough to contest it."""
    group = fight.groups[side]
    units = group.standing if group.can_score and group.on_objective > 0 else 0
    while units:
        piece, units = group.pieces[first_of(units)], rest_of(units)
        if hex_of(fight, piece).objective and not (piece.disrupted or is_next_to_good_enemy(fight, piece)):
            return True
    return False


@rule
def remains(fight: Firefight, side: int) -> Remains:
    """Only the counters on the map count."""
    group, left, full = fight.groups[side], 0, 0
    for piece in group.pieces[: group.count]:
        left, full = left + piece.sides, full + piece.full_sides
    return Remains(size_of(group.standing), left, full)


play_firefight = turn_loop(deploy, play_turn, both_stand, remains)
