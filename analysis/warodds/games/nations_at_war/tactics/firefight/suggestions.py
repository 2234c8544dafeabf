"""What search tries beside the doctrines' own choice."""

from warodds.battles.victory import NOBODY
from warodds.engine.lanes import WIDE, everywhere, first_of, lanes, rest_of, size_of
from warodds.games.nations_at_war.rules.firefight.choices import Choices, Order, offer
from warodds.games.nations_at_war.rules.firefight.pieces import alone, enemies_of, side_of
from warodds.games.nations_at_war.rules.firefight.state import ABSENT, Action, Decision, Piece
from warodds.games.nations_at_war.tactics.firefight.memory import Fight
from warodds.games.nations_at_war.tactics.firefight.orders import move_along, order_for, with_its_twin
from warodds.games.nations_at_war.tactics.firefight.places import look_around, nearest_among, weigh_hexes
from warodds.games.nations_at_war.tactics.firefight.routes import best_move
from warodds.games.nations_at_war.tactics.firefight.storming import best_attempt
from warodds.games.nations_at_war.tactics.firefight.support import call_for
from warodds.games.nations_at_war.tactics.firefight.targets import BARRED, best_shot, fire_at, opportunity_fire
from warodds.games.nations_at_war.tactics.firefight.weights import ALTERNATIVE_COUNT, FIRST_ALTERNATIVE
from warodds.games.nations_at_war.tactics.firefight.wishes import by_name
from warodds.players.search import MOST_CANDIDATES
from warodds.rules import rule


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
    quarry = nearest_among(fight, piece, enemies_of(fight, piece), enemies_of(fight, piece).standing)
    look_around(fight, piece)
    for alternative in range(FIRST_ALTERNATIVE, FIRST_ALTERNATIVE + ALTERNATIVE_COUNT):
        weigh_hexes(fight, piece, movers, quarry, by_name(fight, lanes(fight.weights, WIDE * alternative)))
        offer(fight, choices, move_along(piece, movers, best_move(fight, piece, movers, BARRED)[0]))
    attack = best_attempt(fight, piece, movers, by_name(fight, everywhere(1.0)), BARRED, 0.0)
    offer(fight, choices, move_along(piece, movers, attack))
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
        offer(fight, choices, opportunity_fire(fight, state.able, False))
        if choices.listed[0].action == Action.FIRE:
            offer(fight, choices, fire_at(piece, NOBODY))
            offer(fight, choices, opportunity_fire(fight, state.able & ~alone(piece) or state.able, False))
    elif decision == Decision.MISSIONS:
        offer(fight, choices, fire_at(piece, NOBODY))
        offer(fight, choices, call_for(fight, 0.01))
        offer(fight, choices, Order(Action.CALL, unit, first_of(side.smoke | 1 << ABSENT), piece.hex))
    units = enemies.standing if decision == Decision.SORTIE or decision == Decision.MISSIONS else 0
    while units and choices.count < MOST_CANDIDATES - 1:
        aimed_at, units = enemies.pieces[first_of(units)].hex, rest_of(units)
        offer(fight, choices, Order(Action.AIM, unit, ABSENT, aimed_at))
        for missions in (side.barrages, side.smoke):
            offer(fight, choices, Order(Action.CALL, unit, first_of(missions | 1 << ABSENT), aimed_at))
