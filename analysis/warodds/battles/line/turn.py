"""The sequence of play: the sides roll for the first move, and then activate one figure each in turn."""

from warodds.battles.happenings import Happening, tell_standing
from warodds.battles.line.rules import attack, deploy, move
from warodds.battles.line.state import Figure, Line
from warodds.battles.line.tactics import best_target, wanted_move
from warodds.battles.turns import turn_loop
from warodds.battles.victory import NOBODY, A, B, Remains
from warodds.engine.dice import D6, Dice, passes, rule
from warodds.engine.signals import is_heard, signal


@rule
def play_turn(dice: Dice, line: Line) -> None:
    side = A if passes(dice, "side A goes first", D6, 4) else B
    signal(dice, Happening.GOES_FIRST, side, 0, 0)
    next_own, next_other, passed = 0, 0, 0
    while passed < 2 and both_stand(line):
        force = line.forces[side]
        while next_own < force.count and force.figures[next_own].health_left == 0:
            next_own += 1
        passed = 0 if next_own < force.count else passed + 1
        if next_own < force.count:
            activate(dice, line, force.figures[next_own])
        side, next_own, next_other = 1 - side, next_other, next_own + 1
    if is_heard(dice):
        census(dice, line)


@rule
def activate(dice: Dice, line: Line, figure: Figure) -> None:
    signal(dice, Happening.ACTS, figure.who, 0, 0)
    move(dice, line, figure, wanted_move(line, figure))
    target = best_target(line, figure)
    if target != NOBODY:
        attack(dice, line, figure, line.forces[1 - figure.side].figures[target])
    figure.moved = 0


@rule
def both_stand(line: Line) -> bool:
    return line.forces[A].standing > 0 and line.forces[B].standing > 0


@rule
def remains(line: Line, side: int) -> Remains:
    force, left, full = line.forces[side], 0, 0
    for figure in force.figures[: force.count]:
        left, full = left + figure.health_left, full + figure.health
    return Remains(force.standing, left, full)


@rule
def census(dice: Dice, line: Line) -> None:
    for force in line.forces:
        for figure in force.figures[: force.count]:
            if figure.health_left > 0:
                signal(dice, Happening.REMAINS, figure.who, 0, 0)
    for side in (A, B):
        tell_standing(dice, side, remains(line, side), 0)


play_line_battle = turn_loop(deploy, play_turn, both_stand, remains)
