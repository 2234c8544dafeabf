"""What each doctrine does with its choices, going by the odds of the game's own attack rule."""

from warodds.battles.line.rules import (
    CONTACT,
    best_weapon,
    distance_between,
    may_attack,
    to_nearest_enemy,
)
from warodds.battles.line.state import Figure, Line, LineDoctrine
from warodds.battles.victory import NOBODY
from warodds.engine.dice import rule

HARMLESS = 0.01
"""The threat of an enemy that can do no harm, so that it is still attacked in the end."""


@rule
def wanted_move(line: Line, figure: Figure) -> int:
    """Forward, or back if it is below 0."""
    nearest = to_nearest_enemy(line, figure)
    if figure.doctrine == LineDoctrine.ADVANCE:
        return nearest - CONTACT
    wanted = nearest - useful_range(line, figure)
    return wanted if figure.doctrine == LineDoctrine.KEEP_AWAY else max(wanted, 0)


@rule
def useful_range(line: Line, figure: Figure) -> int:
    """The furthest at which it can hurt an enemy of the front rank."""
    enemies, furthest = line.forces[1 - figure.side], CONTACT
    for enemy in enemies.figures[: enemies.count]:
        if enemy.health_left > 0 and enemy.forward == enemies.front:
            distance = figure.reach
            while distance > furthest and best_weapon(line, figure, enemy, distance)[0] == NOBODY:
                distance -= 1
            if distance == figure.reach:
                return distance
            furthest = distance
    return furthest


@rule
def threat(line: Line, enemy: Figure, figure: Figure) -> float:
    """The enemy's mean damage in contact, or at its full reach if that is more."""
    return max(best_weapon(line, enemy, figure, CONTACT)[1], best_weapon(line, enemy, figure, enemy.reach)[1])


@rule
def best_target(line: Line, figure: Figure) -> int:
    """The enemy whose threat it can expect to cut most. Of two alike, it is the nearer."""
    enemies, chosen, best, nearest = line.forces[1 - figure.side], NOBODY, 0.0, 0
    for index in range(enemies.count):
        enemy = enemies.figures[index]
        if may_attack(line, figure, enemy):
            distance = distance_between(line, figure, enemy)
            share = min(best_weapon(line, figure, enemy, distance)[1] / enemy.health_left, 1.0)
            promise = share * (threat(line, enemy, figure) + HARMLESS)
            if promise > best or (promise == best and distance < nearest):
                chosen, best, nearest = index, promise, distance
    return chosen
