"""What a figure can do. All of it is assumed, and docs/own-game.md says so."""

from warodds.battles.attack_odds import damage_dealt, odds_of, prospect, tell_attack, weapon_name
from warodds.battles.attacks import LONGEST_CHARGE, AttackSituation
from warodds.battles.happenings import Happening
from warodds.battles.line.state import Figure, Force, Line
from warodds.battles.teams import MOST_UNITS
from warodds.battles.victory import NOBODY, A, B
from warodds.engine.dice import Dice, note, roll, rule
from warodds.engine.lookups import luck_of
from warodds.engine.signals import signal

CONTACT = 1


@rule
def deploy(dice: Dice, line: Line) -> None:
    note(dice, "Deployment:")
    shift = roll(dice, "distance", 2 * line.spread + 1, when=line.spread > 0) - 1
    line.gap = line.distance + (shift - line.spread if line.spread > 0 else 0)
    note(dice, "The forces are {} apart.", (line.gap,))
    for side in (A, B):
        force = line.forces[side]
        force.standing, force.front = force.count, 0
        for index in range(force.count):
            figure = force.figures[index]
            figure.who, figure.side = side * MOST_UNITS + index, side
            figure.forward, figure.health_left = 0, figure.health
            figure.moved = 0
            tell_place(dice, line, figure, Happening.STANDS)


@rule
def tell_place(dice: Dice, line: Line, figure: Figure, what: Happening) -> None:
    """From halfway between the forces, towards B."""
    signal(dice, what, figure.who, (figure.forward - line.gap / 2) * (1 if figure.side == A else -1), 0)


@rule
def distance_between(line: Line, one: Figure, other: Figure) -> int:
    return line.gap - one.forward - other.forward


@rule
def to_nearest_enemy(line: Line, figure: Figure) -> int:
    return line.gap - figure.forward - line.forces[1 - figure.side].front


@rule
def room_behind(line: Line, figure: Figure) -> int:
    """A figure in contact cannot leave, and the ground ends half of the opening distance behind each force."""
    return 0 if to_nearest_enemy(line, figure) <= CONTACT else figure.forward + line.gap // 2


@rule
def may_attack(line: Line, figure: Figure, enemy: Figure) -> bool:
    """A figure in contact must attack one that it is in contact with."""
    reach = CONTACT if to_nearest_enemy(line, figure) <= CONTACT else figure.reach
    return enemy.health_left > 0 and distance_between(line, figure, enemy) <= reach


@rule
def situation_of(figure: Figure, enemy: Figure, distance: int) -> AttackSituation:
    charging = figure.moved != 0 and distance == CONTACT
    hurt, charged_from = enemy.health - enemy.health_left, min(distance + abs(figure.moved), LONGEST_CHARGE) * charging
    return AttackSituation(distance, False, figure.moved != 0, charging, 1, 1, hurt, False, charged_from)


@rule
def best_weapon(line: Line, figure: Figure, enemy: Figure, distance: int) -> tuple[int, float]:
    """Of those that it may use at that distance, with its mean damage to the enemy when that is unhurt."""
    chosen, best, weapons = NOBODY, 0.0, figure.weapons
    for weapon in range(weapons.count):
        if weapons.least[weapon] < distance <= weapons.most[weapon]:
            odds = odds_of(line.tables, figure.kind, weapon, enemy.kind, situation_of(figure, enemy, distance))
            mean, _ = prospect(line.tables, odds, enemy.health)
            chosen, best = (weapon, mean) if mean > best else (chosen, best)
    return chosen, best


@rule
def find_front(force: Force) -> None:
    front, found = 0, False
    for figure in force.figures[: force.count]:
        if figure.health_left > 0 and (figure.forward > front or not found):
            front, found = figure.forward, True
    force.front = front


@rule
def move(dice: Dice, line: Line, figure: Figure, wanted: int) -> None:
    """Up to its move, forward or back. Nobody passes an enemy."""
    ahead = min(figure.move, to_nearest_enemy(line, figure) - CONTACT)
    moved = max(min(wanted, ahead), -min(figure.move, room_behind(line, figure)))
    note(dice, "{:name} advances {}.", (figure.who, moved), when=moved > 0)
    note(dice, "{:name} falls back {}.", (figure.who, -moved), when=moved < 0)
    figure.moved = moved
    if moved != 0:
        figure.forward += moved
        tell_place(dice, line, figure, Happening.STANDS)
        find_front(line.forces[figure.side])


@rule
def attack(dice: Dice, line: Line, figure: Figure, enemy: Figure) -> None:
    """Damage beyond the health that the target has left is lost."""
    distance = distance_between(line, figure, enemy)
    weapon, _ = best_weapon(line, figure, enemy, distance)
    told = figure.who, enemy.who, weapon_name(figure.who, weapon), distance
    note(dice, "{:name} attacks {:name}{:name}, {} away.", told)
    situation = situation_of(figure, enemy, distance)
    damage = damage_dealt(dice, line.tables, figure.kind, weapon, enemy.kind, situation, luck_of(dice))
    tell_attack(dice, figure.who, enemy.who, (figure.kind, enemy.kind), weapon, situation)
    signal(dice, Happening.HURT, enemy.who, min(damage, enemy.health_left), 0)
    enemy.health_left = max(enemy.health_left - damage, 0)
    note(dice, "{:name} is hurt, and has {} left.", (enemy.who, enemy.health_left), when=damage * enemy.health_left > 0)
    if enemy.health_left == 0:
        note(dice, "{:name} is killed.", (enemy.who,))
        tell_place(dice, line, enemy, Happening.FALLS)
        line.forces[enemy.side].standing -= 1
        find_front(line.forces[enemy.side])
