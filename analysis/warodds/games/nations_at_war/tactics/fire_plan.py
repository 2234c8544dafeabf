"""Which hex of a position an aircraft attacks, and where the defender sends one that strays."""

from warodds.battles.victory import NOBODY, A, B
from warodds.games.nations_at_war.rules.aircraft import StrayHex
from warodds.games.nations_at_war.rules.firefight.board import distance
from warodds.games.nations_at_war.rules.firefight.state import Firefight
from warodds.games.nations_at_war.rules.hexes import SIDES
from warodds.rules import rule


@rule
def hex_to_attack(plan: Firefight) -> int:
    """The target hex until it is clear, and then its neighbours clockwise from the north."""
    number = 0
    while plan.state.sides[B].crowd[number] == 0:
        number += 1
    return number


@rule
def hex_of_stray(plan: Firefight, aimed_at: int, ruling: StrayHex) -> int:
    """The defender chooses: the attacker's own units if it can, under `occupied` or with no empty hex to pick."""
    chosen, occupied, friends = NOBODY, 0, plan.state.sides[A].crowd
    for number in range(plan.board.count):
        if distance(plan.board, aimed_at, number) == 1 and plan.state.stacks[number]:
            occupied += 1
            if chosen == NOBODY or (friends[number] > 0 and friends[chosen] == 0):
                chosen = number
    return chosen if ruling == StrayHex.OCCUPIED or occupied == SIDES else NOBODY
