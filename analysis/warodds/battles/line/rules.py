"""What a figure can do. All of it is assumed, and docs/own-game.md says so."""

from warodds.battles.attack_tables import (
    BAND_LENGTH,
    BEST_MEAN,
    FIRST_BAND,
    FIRST_ENTRY,
    FURTHEST,
    LENGTH,
    MEAN,
    MEAN_SCALE,
)
from warodds.battles.line.state import Figure, Force, Line
from warodds.battles.teams import MOST_UNITS
from warodds.battles.victory import A, B
from warodds.engine.dice import Dice, note, roll, rule
from warodds.engine.lookups import look_up

CONTACT = 1


@rule
def deploy(dice: Dice, line: Line) -> None:
    note(dice, "Deployment:")
    shift = roll(dice, "distance", 2 * line.spread + 1, when=line.spread > 0) - 1
    line.gap = line.distance + (shift - line.spread if line.spread > 0 else 0)
    note(dice, "The forces are {} apart.", (line.gap,))
    table = 0
    for side in (A, B):
        force, enemy = line.forces[side], line.forces[1 - side]
        force.standing, force.front = force.count, 0
        for index in range(force.count):
            figure = force.figures[index]
            figure.who, figure.side = side * MOST_UNITS + index, side
            figure.forward, figure.health_left = 0, figure.health
        for own in range(force.figures[force.count - 1].kind + 1):
            for other in range(enemy.figures[enemy.count - 1].kind + 1):
                force.tables[own * MOST_UNITS + other] = table
                table += line.tables[table + LENGTH]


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
def table_of(line: Line, figure: Figure, enemy: Figure) -> int:
    return line.forces[figure.side].tables[figure.kind * MOST_UNITS + enemy.kind]


@rule
def band_of(line: Line, figure: Figure, enemy: Figure, distance: int) -> int:
    band = table_of(line, figure, enemy) + FIRST_BAND
    while line.tables[band + FURTHEST] < distance:
        band += line.tables[band + BAND_LENGTH]
    return band


@rule
def mean_damage(line: Line, figure: Figure, enemy: Figure, distance: int) -> float:
    return line.tables[band_of(line, figure, enemy, distance) + MEAN] / MEAN_SCALE


@rule
def best_mean_damage(line: Line, figure: Figure, enemy: Figure) -> float:
    return line.tables[table_of(line, figure, enemy) + BEST_MEAN] / MEAN_SCALE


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
    if moved != 0:
        figure.forward += moved
        find_front(line.forces[figure.side])


@rule
def attack(dice: Dice, line: Line, figure: Figure, enemy: Figure) -> None:
    """Damage beyond the health that the target has left is lost."""
    distance = distance_between(line, figure, enemy)
    note(dice, "{:name} attacks {:name}, {} away.", (figure.who, enemy.who, distance))
    entries = band_of(line, figure, enemy, distance) + FIRST_ENTRY
    damage = look_up(dice, line, line.tables, entries, (figure.side, figure.kind, enemy.kind, distance))
    enemy.health_left = max(enemy.health_left - damage, 0)
    note(dice, "{:name} is hurt, and has {} left.", (enemy.who, enemy.health_left), when=damage * enemy.health_left > 0)
    if enemy.health_left == 0:
        note(dice, "{:name} is killed.", (enemy.who,))
        line.forces[enemy.side].standing -= 1
        find_front(line.forces[enemy.side])
