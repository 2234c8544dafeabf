"""A snap-fire model's activation, with the actions of the reference sheet."""

from warodds.games.urban_war.rules.movement import Action
from warodds.games.urban_war.rules.skirmish.attacks import Stance
from warodds.games.urban_war.rules.skirmish.close_combat import break_off, charge_home, close_to, fight_exchange
from warodds.games.urban_war.rules.skirmish.models import allowance, can_charge, is_alive
from warodds.games.urban_war.rules.skirmish.moving import spend_order, walk
from warodds.games.urban_war.rules.skirmish.state import Model, Skirmish
from warodds.games.urban_war.skirmish.firing import shoot
from warodds.games.urban_war.skirmish.overwatch import survives_reactions
from warodds.games.urban_war.tactics.doctrines import STAND_OFF, Deed, Intent, choose_deed
from warodds.rules import Dice, note, rule


@rule
def activate(dice: Dice, fight: Skirmish, model: Model) -> None:
    """One action. A steady model may follow it with one of its supplementary actions, and does so to attack."""
    shocked = model.shocked
    note(dice, "{:name} shakes off its shock, and may only walk or fight on.", (model.who,), when=shocked)
    spend_order(dice, fight, model)
    intent = choose_deed(fight, model, shocked)
    model.turns_waited += intent.holds_back
    act(dice, fight, model, intent, shocked)
    may_go_on = model.spare_actions > 0 and not shocked and not model.shocked and is_alive(model)
    if may_go_on and fight.sides[1 - model.side].standing > 0:
        intent = choose_deed(fight, model, False)
        if intent.attacks:
            model.spare_actions -= 1
            note(dice, "{:name} takes a supplementary action, leaving {}.", (model.who, model.spare_actions))
            act(dice, fight, model, intent, False)


@rule
def act(dice: Dice, fight: Skirmish, model: Model, intent: Intent, shocked: bool) -> None:
    enemies = fight.sides[1 - model.side]
    if intent.deed == Deed.FIGHT:
        fight_exchange(dice, fight, model, enemies.models[intent.enemy], False)
    elif intent.deed == Deed.CHARGE:
        charge(dice, fight, model, enemies.models[intent.enemy])
    elif intent.deed == Deed.BREAK_OFF:
        if break_off(dice, fight, model, intent.goal):
            survives_reactions(dice, fight, model)
    elif intent.deed == Deed.RUN:
        covered = walk(dice, fight, model, intent.goal, allowance(model, Action.RUN))
        model.gap_last_turn -= covered  # so that only the enemy's own advance counts as closing in
        note(dice, "{:name} runs {:.1f} inches.", (model.who, covered))
        survives_reactions(dice, fight, model)
    else:
        covered = walk(dice, fight, model, intent.goal, allowance(model, Action.MOVE))
        model.gap_last_turn -= covered
        note(dice, "{:name} moves {:.1f} inches.", (model.who, covered), when=covered > 0)
        if survives_reactions(dice, fight, model) and not shocked and model.guns > 0:
            shoot(dice, fight, model, Stance.MOVED if covered > 0 else Stance.STANDING)


@rule
def charge(dice: Dice, fight: Skirmish, model: Model, enemy: Model) -> None:
    """Overwatch reacts just before contact. Shock or panic then stops the charge."""
    note(dice, "{:name} charges {:name}.", (model.who, enemy.who))
    close_to(dice, fight, model, enemy, STAND_OFF)
    if survives_reactions(dice, fight, model) and is_alive(enemy) and can_charge(fight, model, enemy):
        charge_home(dice, fight, model, enemy)
