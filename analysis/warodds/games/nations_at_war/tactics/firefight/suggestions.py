"""What search tries beside the doctrines' own choice."""

from warodds.battles.victory import NOBODY
from warodds.engine.lanes import first_of, rest_of, size_of
from warodds.games.nations_at_war.rules.firefight.choices import Choices, Order, offer
from warodds.games.nations_at_war.rules.firefight.pieces import (
    alone,
    enemies_of,
    side_of,
)
from warodds.games.nations_at_war.rules.firefight.state import (
    ABSENT,
    Action,
    Decision,
    Piece,
)
from warodds.games.nations_at_war.tactics.firefight.aims import nearest_enemy
from warodds.games.nations_at_war.tactics.firefight.memory import Fight
from warodds.games.nations_at_war.tactics.firefight.orders import move_along, order_for, with_its_twin
from warodds.games.nations_at_war.tactics.firefight.places import Wishes, wished_move
from warodds.games.nations_at_war.tactics.firefight.storming import best_attempt
from warodds.games.nations_at_war.tactics.firefight.support import call_for
from warodds.games.nations_at_war.tactics.firefight.targets import best_shot, fire_at, opportunity_fire
from warodds.players.search import MOST_CANDIDATES
from warodds.rules import rule

ERRANDS = (
    (0.02, 0.05, 1.0, 0.3, 0.5),  # to a firing position
    (1.0, 0.05, 0.0, 0.0, 0.0),  # on at full speed
    (0.01, 0.1, 0.0, 0.0, 3.0),  # out of sight
    (0.15, 0.05, 0.0, 0.0, 2.0),  # on under cover
    (0.05, 0.3, 0.1, 0.2, 0.3),  # into cover
    (0.0, 0.1, 0.0, 1.0, 1.5),  # to a place with a field of fire
)
"""Each has the weights of `Wishes`."""
ANY_GAIN = -1e9


@rule
def suggest_targets(fight: Fight, choices: Choices, piece: Piece, targets: int, most: int) -> None:
    for _ in range(most):
        target = best_shot(fight, piece, targets, fight.state.decision == Decision.FIRE_ON_THE_MOVE, 0.0).piece
        if target != NOBODY:
            offer(fight, choices, fire_at(piece, target))
            targets &= ~(1 << target)


@rule
def suggest_orders(fight: Fight, choices: Choices, piece: Piece) -> None:
    picked, movers = choices.listed[0], with_its_twin(fight, piece)
    suggest_targets(fight, choices, piece, enemies_of(fight, piece).standing, 2)
    offer(fight, choices, fire_at(piece, NOBODY))
    goal = fight.board.count if fight.victory.by_objective else nearest_enemy(fight, piece).hex
    for progress, cover, shot, outlook, danger in ERRANDS:
        move = wished_move(fight, piece, movers, Wishes(goal, progress, cover, shot, outlook, danger))
        offer(fight, choices, move_along(piece, movers, move.path))
    offer(fight, choices, move_along(piece, movers, best_attempt(fight, piece, movers, ANY_GAIN).path))
    if picked.action == Action.MOVE:
        offer(fight, choices, move_along(piece, alone(piece), picked.where))
    others = fight.state.able & ~movers
    for _ in range(min(size_of(others), 3)):
        offer(fight, choices, order_for(fight, side_of(fight, piece).pieces[first_of(others)]))
        others = rest_of(others)


@rule
def suggest(fight: Fight, choices: Choices) -> None:
    state, decision, unit = fight.state, fight.state.decision, choices.listed[0].unit
    side, enemies = state.sides[state.side], state.sides[1 - state.side]
    piece = side.pieces[unit]
    if decision == Decision.ORDERS:
        suggest_orders(fight, choices, piece)
    elif decision == Decision.FIRE_ON_THE_MOVE:
        suggest_targets(fight, choices, piece, enemies.standing, 3)
    elif decision == Decision.OPPORTUNITY_FIRE:
        suggest_targets(fight, choices, piece, state.activation.movers, 2)
        if choices.listed[0].action == Action.FIRE:
            offer(fight, choices, fire_at(piece, NOBODY))
            offer(fight, choices, opportunity_fire(fight, state.able & ~alone(piece) or state.able))
    elif decision == Decision.MISSIONS:
        offer(fight, choices, fire_at(piece, NOBODY))
        offer(fight, choices, call_for(fight, True))
        offer(fight, choices, Order(Action.CALL, unit, first_of(side.smoke | 1 << ABSENT), piece.hex))
    units = enemies.standing if decision == Decision.SORTIE or decision == Decision.MISSIONS else 0
    while units and choices.count < MOST_CANDIDATES - 1:
        aimed_at, units = enemies.pieces[first_of(units)].hex, rest_of(units)
        offer(fight, choices, Order(Action.AIM, unit, ABSENT, aimed_at))
        for missions in (side.barrages, side.smoke):
            offer(fight, choices, Order(Action.CALL, unit, first_of(missions | 1 << ABSENT), aimed_at))
