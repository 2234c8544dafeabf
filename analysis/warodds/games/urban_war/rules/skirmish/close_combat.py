"""Charging home, fighting and breaking off, from the reference sheet. Where a charger stands is assumed."""

from warodds.battles.ground.measuring import Point, inches, towards, within
from warodds.battles.trail import Mark
from warodds.games.urban_war.rules.command import passes_command
from warodds.games.urban_war.rules.melee import after_blows, blow_wounds, exchange
from warodds.games.urban_war.rules.movement import Action
from warodds.games.urban_war.rules.skirmish.attacks import fighter_of
from warodds.games.urban_war.rules.skirmish.casualties import fall, leave_melee, suffer
from warodds.games.urban_war.rules.skirmish.models import (
    allowance,
    health_of,
    in_melee,
    is_alive,
    is_crowded,
    nerve_of,
)
from warodds.games.urban_war.rules.skirmish.moving import walk
from warodds.games.urban_war.rules.skirmish.state import Model, Skirmish
from warodds.games.urban_war.rules.skirmish.table import BASE_CONTACT, in_sight, on_table, place, put
from warodds.games.urban_war.rules.skirmish.trail import leave_mark
from warodds.games.urban_war.rules.skirmish.tweaks import tweak_of
from warodds.games.urban_war.rules.special import NO_WEAPON, Check, melee_scene
from warodds.rules import Dice, note, rule

# Cosine and sine of the turns round an enemy's base at which a charger may stand, the straight line first.
ROUND_THE_BASE = ((1.0, 0.0), (0.5, 0.866), (0.5, -0.866), (-0.5, 0.866), (-0.5, -0.866), (-1.0, 0.0))


@rule
def step_to(dice: Dice, fight: Skirmish, model: Model, spot: Point) -> None:
    put(fight, model, spot)
    leave_mark(dice, Mark.STANDS, model)


@rule
def close_to(dice: Dice, fight: Skirmish, model: Model, enemy: Model, gap: float) -> None:
    if not within(place(model), place(enemy), gap):
        step_to(dice, fight, model, towards(place(enemy), place(model), gap))


@rule
def place_in_contact(fight: Skirmish, model: Model, enemy: Model) -> Point:
    """The nearest free place against the enemy's base. If it is surrounded, the charger squeezes in."""
    centre = place(enemy)
    front = towards(centre, place(model), min(BASE_CONTACT, inches(centre, place(model))))
    along_x, along_y = front.x - centre.x, front.y - centre.y
    for cosine, sine in ROUND_THE_BASE:
        spot = Point(centre.x + along_x * cosine - along_y * sine, centre.y + along_x * sine + along_y * cosine)
        is_free = spot == on_table(fight, spot) and not is_crowded(fight, model, spot)
        if is_free and in_sight(fight, place(model), spot) and in_sight(fight, spot, centre):
            return spot
    return front


@rule
def charge_home(dice: Dice, fight: Skirmish, model: Model, enemy: Model) -> None:
    step_to(dice, fight, model, place_in_contact(fight, model, enemy))
    model.foe = enemy.index
    if not in_melee(enemy):
        enemy.foe = model.index
    fight_exchange(dice, fight, model, enemy, True)


@rule
def fight_exchange(dice: Dice, fight: Skirmish, model: Model, enemy: Model, charging: bool) -> None:
    active, other = fighter_of(fight, model, enemy, charging), fighter_of(fight, enemy, model, False)
    own, theirs = exchange(dice, active, other, (health_of(model), health_of(enemy)), charging, fight.ties, fight.edges)
    suffer(dice, model, own)
    suffer(dice, enemy, theirs)
    if not is_alive(enemy):
        fall(dice, fight, enemy)
    if not is_alive(model):
        fall(dice, fight, model)


@rule
def break_off(dice: Dice, fight: Skirmish, model: Model, goal: Point) -> bool:
    """Pass or fail, each enemy in contact has a blow, unless it is shocked. Gives whether the model got away."""
    note(dice, "{:name} tries to break off.", (model.who,))
    enemies, scene = fight.sides[1 - model.side], melee_scene(False, model.size, NO_WEAPON)
    tweak = tweak_of(fight, model, enemies.models[model.foe], Check.BREAK_OFF, scene)
    passed = passes_command(dice, "break-off test", nerve_of(fight, model), 0, tweak, fight.edges)
    for enemy in enemies.models[: enemies.count]:
        in_contact = enemy.foe == model.index or model.foe == enemy.index
        if in_contact and is_alive(model) and not enemy.shocked:
            parting_blow(dice, fight, model, enemy)
    if not is_alive(model):
        fall(dice, fight, model)
    elif passed:
        leave_melee(fight, model)
        covered = walk(dice, fight, model, goal, allowance(model, Action.BREAK_OFF))
        note(dice, "{:name} breaks off, and moves {:.1f} inches.", (model.who, covered))
    return passed and is_alive(model)


@rule
def parting_blow(dice: Dice, fight: Skirmish, model: Model, enemy: Model) -> None:
    leaver, striker = fighter_of(fight, model, enemy, False), fighter_of(fight, enemy, model, False)
    wounds = blow_wounds(dice, striker, leaver, False, enemy.panicked, fight.edges, model.wounds_left)
    healths = health_of(model), health_of(enemy)
    suffer(dice, model, after_blows(dice, leaver, striker, healths, wounds, 0, fight.edges)[0])
