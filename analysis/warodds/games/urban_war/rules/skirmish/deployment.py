"""Deployment and initiative. Both are assumed."""

from warodds.battles.ground.measuring import Point
from warodds.battles.ground.scenario import Initiative
from warodds.battles.happenings import Happening
from warodds.battles.teams import MOST_UNITS
from warodds.battles.victory import NOBODY, A, B
from warodds.engine.lanes import size_of
from warodds.engine.records import clear
from warodds.engine.signals import signal
from warodds.games.urban_war.rules.skirmish.models import put
from warodds.games.urban_war.rules.skirmish.state import Skirmish
from warodds.rules import D10, Dice, note, passes, roll, rule


@rule
def deploy(dice: Dice, fight: Skirmish) -> None:
    """Dice shift each formation within its zone, so that no result hangs on one exact starting distance."""
    state, ground = fight.state, fight.ground
    clear(state)
    state.victory = fight.victory
    note(dice, "Deployment:")
    state.first = B if passes(dice, "side A takes the far end", D10, 6, when=ground.symmetric) else A
    if state.first == B:
        signal(dice, Happening.TURNED, 0, ground.width, ground.depth)
    state.victory.holder = state.action.unit = NOBODY
    for number in range(2):
        side = fight.sides[number]
        note(dice, "Side {:side} deploys.", (number,))
        shift_x = side.slack_x * (roll(dice, "across its zone", D10, when=side.slack_x > 0) - 1) / (D10 - 1)
        shift_y = side.slack_y * (roll(dice, "up its zone", D10, when=side.slack_y > 0) - 1) / (D10 - 1)
        muster(fight, number)
        central, placed = side.commanders | side.helpers, 0  # they take the centre, to reach the most friends
        for model in side.models[: side.count]:
            is_central = central >> model.index & 1
            home = placed if is_central else size_of(central) + model.index - placed
            x, y, placed = side.xs[home] + shift_x, side.ys[home] + shift_y, placed + is_central
            is_turned = ground.symmetric and number != state.first
            put(dice, fight, model, Point(ground.width - x, ground.depth - y) if is_turned else Point(x, y))


@rule
def muster(fight: Skirmish, number: int) -> None:
    """Number a side's models, and make them fresh."""
    side, troops = fight.sides[number], fight.state.troops[number]
    troops.standing, side.commanders, side.helpers, side.friends_checks = (1 << side.count) - 1, 0, 0, 0
    for index in range(side.count):
        model = side.models[index]
        model.who, model.side, model.index, model.bit = number * MOST_UNITS + index, number, index, 1 << index
        is_alike = index > 0 and model.checksum == side.models[index - 1].checksum
        model.kind = side.models[index - 1].kind if is_alike else index
        side.commanders |= model.bit if model.commander else 0
        side.helpers |= model.bit if model.friends_checks else 0
        side.friends_checks |= model.friends_checks
        troops.wounds[index], troops.spare_actions[index] = model.wounds, model.calibre
        troops.pace[index] = troops.charge_pace[index] = model.move


@rule
def first_to_act(dice: Dice, fight: Skirmish) -> int:
    if fight.ground.initiative != Initiative.ROLL:
        return A if fight.ground.initiative == Initiative.A else B
    note(dice, "The sides roll for initiative.")
    while True:
        a, b = roll(dice, "side A", D10), roll(dice, "side B", D10)
        if a != b:
            return A if a > b else B
