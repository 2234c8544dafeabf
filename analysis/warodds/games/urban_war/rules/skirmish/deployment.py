"""Deployment and initiative. Both are assumed."""

from math import inf

from warodds.battles.ground.measuring import Point
from warodds.battles.ground.scenario import Initiative
from warodds.battles.teams import MOST_UNITS
from warodds.battles.trail import Mark
from warodds.battles.victory import NOBODY, A, B
from warodds.engine.lanes import size_of
from warodds.games.urban_war.rules.skirmish.state import Order, Side, Skirmish
from warodds.games.urban_war.rules.skirmish.table import OFF_THE_TABLE, put
from warodds.games.urban_war.rules.skirmish.trail import leave_mark
from warodds.rules import D10, Dice, note, passes, roll, rule


@rule
def deploy(dice: Dice, fight: Skirmish) -> None:
    note(dice, "Deployment:")
    a_is_far = passes(dice, "side A takes the far end", D10, 6, when=fight.symmetric)
    deploy_side(dice, fight, A, fight.symmetric and a_is_far)
    deploy_side(dice, fight, B, fight.symmetric and not a_is_far)


@rule
def deploy_side(dice: Dice, fight: Skirmish, number: int, turned: bool) -> None:
    """Dice shift the formation within its zone, so that no result hangs on one exact starting distance."""
    side = fight.sides[number]
    note(dice, "Side {:side} deploys.", (number,))
    shift_x = side.slack_x * (roll(dice, "across its zone", D10, when=side.slack_x > 0) - 1) / (D10 - 1)
    shift_y = side.slack_y * (roll(dice, "up its zone", D10, when=side.slack_y > 0) - 1) / (D10 - 1)
    take_stock(side)
    central, placed = side.commanders | side.helpers, 0  # they take the centre, to reach the most friends
    for index in range(MOST_UNITS):
        side.xs[index] = OFF_THE_TABLE
    for index in range(side.count):
        model = side.models[index]
        model.who, model.side, model.index = number * MOST_UNITS + index, number, index
        is_central = (central >> index) & 1
        home = side.places[placed if is_central else size_of(central) + index - placed]
        placed += is_central
        x, y = home.x + shift_x, home.y + shift_y
        put(fight, model, Point(fight.width - x, fight.depth - y) if turned else Point(x, y))
        model.wounds_left, model.shocked, model.panicked, model.foe = model.wounds, False, False, NOBODY
        model.order, model.spare_actions = Order.SPENT, model.calibre
        model.out_of_patience, model.gap_last_turn, model.turns_waited = False, inf, 0
        model.pace = model.charge_pace = model.move
        leave_mark(dice, Mark.STANDS, model)


@rule
def take_stock(side: Side) -> None:
    side.standing, side.commanders, side.helpers, side.friends_checks = side.count, 0, 0, 0
    for index in range(side.count):
        model = side.models[index]
        side.commanders |= (1 if model.commander else 0) << index
        side.helpers |= (1 if model.friends_checks else 0) << index
        side.friends_checks |= model.friends_checks


@rule
def first_to_act(dice: Dice, fight: Skirmish) -> int:
    if fight.initiative != Initiative.ROLL:
        return A if fight.initiative == Initiative.A else B
    note(dice, "The sides roll for initiative.")
    while True:
        a, b = roll(dice, "side A", D10), roll(dice, "side B", D10)
        if a != b:
            return A if a > b else B
