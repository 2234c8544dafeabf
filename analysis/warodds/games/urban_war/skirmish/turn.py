"""The sequence of play: deployment, then markers, orders and activations until the fight is over."""

from math import inf

from warodds.engine import D10, Dice, note, passes, roll, rule
from warodds.games.fights.teams import MOST_UNITS
from warodds.games.fights.victory import NOBODY, A, B, Ending, Remains, ending, score_objective, won_on_objective
from warodds.games.urban_war.skirmish.activation import activate
from warodds.games.urban_war.skirmish.models import in_melee, is_alive, is_present
from warodds.games.urban_war.skirmish.state import Initiative, Order, Side, Skirmish
from warodds.games.urban_war.skirmish.tactics import wants_overwatch
from warodds.games.urban_war.skirmish.trail import Mark, leave_mark


@rule
def play_skirmish(dice: Dice, fight: Skirmish) -> Ending:
    deploy(dice, fight)
    turn = 0
    while turn < fight.victory.turn_limit and both_stand(fight) and not won_on_objective(fight.victory):
        turn += 1
        note(dice, "Turn {}:", (turn,))
        play_turn(dice, fight)
    return ending(dice, fight.victory, remains(fight.sides[A]), remains(fight.sides[B]), turn)


@rule
def deploy(dice: Dice, fight: Skirmish) -> None:
    note(dice, "Deployment:")
    fight.victory.holder, fight.victory.held_for = NOBODY, 0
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
    commanders, placed = commanders_in(side), 0
    side.standing, side.has_commander = side.count, commanders > 0
    for index in range(side.count):
        model = side.models[index]
        model.who, model.side, model.index = number * MOST_UNITS + index, number, index
        home = side.places[placed if model.commander else commanders + index - placed]  # commanders take the centre
        placed += model.commander
        x, y = home.x + shift_x, home.y + shift_y
        model.x, model.y = (fight.width - x, fight.depth - y) if turned else (x, y)
        model.wounds_left, model.shocked, model.panicked, model.foe = model.wounds, False, False, NOBODY
        model.order, model.spare_actions = Order.SPENT, model.calibre
        model.out_of_patience, model.gap_last_turn = False, inf
        leave_mark(dice, Mark.STANDS, model)


@rule
def commanders_in(side: Side) -> int:
    count = 0
    for model in side.models[: side.count]:
        count += model.commander
    return count


@rule
def play_turn(dice: Dice, fight: Skirmish) -> None:
    give_orders(dice, fight, fight.sides[A])
    give_orders(dice, fight, fight.sides[B])
    number, passed = first_to_act(dice, fight), 0
    while passed < 2 and both_stand(fight):
        index = next_to_activate(fight.sides[number])
        passed = passed + 1 if index == NOBODY else 0
        if index != NOBODY:
            activate(dice, fight, fight.sides[number].models[index])
        number = 1 - number
    if fight.victory.by_objective and both_stand(fight):
        score_objective(dice, fight.victory, is_present(fight, fight.sides[A]), is_present(fight, fight.sides[B]))


@rule
def give_orders(dice: Dice, fight: Skirmish, side: Side) -> None:
    """New orders replace any overwatch that went unused. A model in base contact cannot take overwatch."""
    side.next_model, side.on_overwatch = 0, 0
    for model in side.models[: side.count]:
        if is_alive(model):
            model.out_of_patience |= model.order == Order.OVERWATCH
            watches = not in_melee(model) and wants_overwatch(fight, model)
            note(dice, "{:name} goes on overwatch.", (model.who,), when=watches)
            model.order = Order.OVERWATCH if watches else Order.SNAP_FIRE
            side.on_overwatch += watches


@rule
def first_to_act(dice: Dice, fight: Skirmish) -> int:
    if fight.initiative != Initiative.ROLL:
        return A if fight.initiative == Initiative.A else B
    note(dice, "The sides roll for initiative.")
    while True:
        a, b = roll(dice, "side A", D10), roll(dice, "side B", D10)
        if a != b:
            return A if a > b else B


@rule
def next_to_activate(side: Side) -> int:
    while side.next_model < side.count:
        side.next_model += 1
        if side.models[side.next_model - 1].order == Order.SNAP_FIRE:
            return side.next_model - 1
    return NOBODY


@rule
def both_stand(fight: Skirmish) -> bool:
    return fight.sides[A].standing > 0 and fight.sides[B].standing > 0


@rule
def remains(side: Side) -> Remains:
    left, full = 0, 0
    for model in side.models[: side.count]:
        left, full = left + model.wounds_left, full + model.wounds
    return Remains(side.standing, left, full)
