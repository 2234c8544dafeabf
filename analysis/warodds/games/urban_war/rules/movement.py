"""How far each action takes a model, from the reference sheet."""

from enum import IntEnum

from warodds.rules import rule


class Action(IntEnum):
    MOVE = 0
    RUN = 1
    CHARGE = 2
    BREAK_OFF = 3
    EVADE = 4
    PORTAL = 5


@rule
def movement_inches(action: Action, move: int, calibre: int) -> int:
    """How far an action takes a model, in whole inches. From the reference sheet."""
    if action == Action.RUN or action == Action.CHARGE:
        return 2 * move + calibre
    if action == Action.BREAK_OFF:
        return move + calibre
    return move


@rule
def needs_command_test(action: Action) -> bool:
    return action == Action.BREAK_OFF or action == Action.EVADE


@rule
def portal_inches(portal_range: int, calibre: int, moved: bool) -> int:
    """A Koralon Phazon's warp portal."""
    return portal_range if moved else portal_range + calibre
