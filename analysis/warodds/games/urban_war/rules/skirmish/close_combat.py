"""Making contact, fighting and breaking off, from the reference sheet. Where a charger stands is assumed."""

from warodds.battles.ground.measuring import Point, no_further
from warodds.battles.ground.terrain import in_sight, on_table
from warodds.battles.happenings import Happening
from warodds.engine.lanes import first_of, rest_of
from warodds.engine.signals import is_heard, signal
from warodds.games.urban_war.rules.command import passes_command
from warodds.games.urban_war.rules.melee import after_blows, blow_wounds, trade_blows
from warodds.games.urban_war.rules.skirmish.attacks import deadliest_blade, fighter_of
from warodds.games.urban_war.rules.skirmish.casualties import leave_melee, suffer
from warodds.games.urban_war.rules.skirmish.models import (
    BASE_CONTACT,
    enemy_of,
    health_of,
    is_alive,
    is_crowded,
    nerve_of,
    opposing,
    own,
    place,
    put,
)
from warodds.games.urban_war.rules.skirmish.state import Model, Skirmish
from warodds.games.urban_war.rules.skirmish.tweaks import tell_rules, tweak_for
from warodds.games.urban_war.rules.special import NO_WEAPON, Check, melee_scene
from warodds.rules import Dice, note, rule

# Cosine and sine of the turns round an enemy's base at which a charger may stand, the straight line first.
ROUND_THE_BASE = ((1.0, 0.0), (0.5, 0.866), (0.5, -0.866), (-0.5, 0.866), (-0.5, -0.866), (-1.0, 0.0))


@rule
def place_in_contact(fight: Skirmish, model: Model, centre: Point) -> Point:
    """The nearest free place against an enemy's base. If that is surrounded, the charger squeezes in."""
    start, terrain = place(fight, model), fight.ground.terrain
    front = no_further(centre, start, BASE_CONTACT)
    along_x, along_y = front.x - centre.x, front.y - centre.y
    for cosine, sine in ROUND_THE_BASE:
        spot = Point(centre.x + along_x * cosine - along_y * sine, centre.y + along_x * sine + along_y * cosine)
        is_free = spot == on_table(fight.ground, spot) and not is_crowded(fight, model, spot)
        if is_free and in_sight(terrain, start, spot) and in_sight(terrain, spot, centre):
            return spot
    return front


@rule
def fight_exchange(dice: Dice, fight: Skirmish, model: Model, enemy: Model, charging: bool) -> None:
    troops, enemies = own(fight, model), opposing(fight, model)
    if charging:
        put(dice, fight, model, place_in_contact(fight, model, place(fight, enemy)))
        troops.contacts[model.index] |= enemy.bit
        enemies.contacts[enemy.index] |= model.bit
        troops.engaged, enemies.engaged = troops.engaged | model.bit, enemies.engaged | enemy.bit
    active, other = fighter_of(fight, model, enemy, charging), fighter_of(fight, enemy, model, False)
    healths = health_of(fight, model), health_of(fight, enemy)
    taken, dealt, strikes, replies = trade_blows(dice, active, other, healths, charging, fight.ties, fight.edges)
    health, enemy_health = after_blows(dice, active, other, healths, taken, dealt, fight.edges)
    if is_heard(dice) and strikes:
        tell_blows(dice, fight, model, enemy, charging)
    suffer(dice, fight, enemy, enemy_health)
    if is_heard(dice) and replies:
        tell_blows(dice, fight, enemy, model, False)
    suffer(dice, fight, model, health)


@rule
def tell_blows(dice: Dice, fight: Skirmish, striker: Model, victim: Model, charging: bool) -> None:
    scene = melee_scene(charging, victim.size, deadliest_blade(fight, striker, victim, charging))
    signal(dice, Happening.ATTACKS, striker.who, scene.weapon, 0)
    tell_rules(dice, fight, striker, victim, (Check.FS, Check.BLOWS, Check.MELEE, Check.DAMAGE), scene)
    tell_rules(dice, fight, victim, striker, (Check.WOUND, Check.MORALE), scene)


@rule
def breaks_off(dice: Dice, fight: Skirmish, model: Model) -> bool:
    """Pass or fail, each enemy in contact has a blow, unless it is shocked. Gives whether the model got away."""
    note(dice, "{:name} tries to break off.", (model.who,))
    foes, scene = own(fight, model).contacts[model.index], melee_scene(False, model.size, NO_WEAPON)
    tweak = tweak_for(dice, fight, model, enemy_of(fight, model, first_of(foes)), Check.BREAK_OFF, scene)
    passed = passes_command(dice, "break-off test", nerve_of(fight, model), 0, tweak, fight.edges)
    foes &= ~opposing(fight, model).shocked
    while foes and is_alive(fight, model):
        enemy, foes = enemy_of(fight, model, first_of(foes)), rest_of(foes)
        leaver, striker = fighter_of(fight, model, enemy, False), fighter_of(fight, enemy, model, False)
        healths = health_of(fight, model), health_of(fight, enemy)
        wounds = blow_wounds(dice, striker, leaver, False, healths[1].panicked, fight.edges, healths[0].wounds_left)
        if is_heard(dice):
            tell_blows(dice, fight, enemy, model, False)
        suffer(dice, fight, model, after_blows(dice, leaver, striker, healths, wounds, 0, fight.edges)[0])
    if passed:
        leave_melee(fight, model)
    return passed and is_alive(fight, model)
