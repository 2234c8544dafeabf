"""The reference sheet's turn: markers, orders and activations. That the sides alternate is assumed."""

from warodds.battles.turns import turn_loop
from warodds.battles.victory import NOBODY, A, B, Remains, score_objective
from warodds.games.urban_war.rules.skirmish.deployment import deploy, first_to_act
from warodds.games.urban_war.rules.skirmish.models import is_alive, is_present
from warodds.games.urban_war.rules.skirmish.state import Order, Side, Skirmish
from warodds.games.urban_war.skirmish.activation import activate
from warodds.games.urban_war.skirmish.queue import line_up, most_urgent
from warodds.games.urban_war.tactics.doctrines import Waiting, choose_order, has_attack
from warodds.games.urban_war.tactics.sequence import urgency_of
from warodds.rules import Dice, note, rule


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
            side.urgencies[model.index], attacks = (
                urgency_of(fight, model) if side.habits.picks_order else (0.0, has_attack(fight, model))
            )
            waiting = Waiting(False, model.gap_last_turn) if attacks else choose_order(fight, model)
            watches, model.gap_last_turn = waiting
            note(dice, "{:name} goes on overwatch.", (model.who,), when=watches)
            model.order = Order.OVERWATCH if watches else Order.SNAP_FIRE
            side.on_overwatch += watches
    if side.habits.picks_order:
        line_up(side)


@rule
def next_to_activate(side: Side) -> int:
    if side.habits.picks_order:
        return most_urgent(side)
    while side.next_model < side.count:
        side.next_model += 1
        if side.models[side.next_model - 1].order == Order.SNAP_FIRE:
            return side.next_model - 1
    return NOBODY


@rule
def both_stand(fight: Skirmish) -> bool:
    return fight.sides[A].standing > 0 and fight.sides[B].standing > 0


@rule
def remains(fight: Skirmish, number: int) -> Remains:
    side, left, full = fight.sides[number], 0, 0
    for model in side.models[: side.count]:
        left, full = left + model.wounds_left, full + model.wounds
    return Remains(side.standing, left, full)


play_skirmish = turn_loop(deploy, play_turn, both_stand, remains)
