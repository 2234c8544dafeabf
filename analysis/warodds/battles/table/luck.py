"""The lots that stand for a fight's dice. Each follows from the fight's luck, and from who rolls when."""

from warodds.battles.table.state import Table
from warodds.battles.teams import MOST_UNITS
from warodds.engine.dice import rule
from warodds.engine.lookups import lot_for

MOST_ACTIONS = 8
DEPLOYMENT, INITIATIVE, ACTIONS = range(3)
"""Each has its own run of lots."""
STRIKING_BACK, TESTING, MOVING_MORE = 100, 200, 400
"""Events that follow from the lot of an action."""


@rule
def who(side: int, unit: int) -> int:
    return side * MOST_UNITS + unit


@rule
def lot_of(table: Table, purpose: int, event: int) -> int:
    return lot_for(table.state.luck, event * 3 + purpose)


@rule
def lot_of_action(table: Table) -> int:
    """The one that the active unit is about to take, or its last if it has none left."""
    state = table.state
    activation = state.round * 2 * MOST_UNITS + who(state.side, state.active)
    return lot_of(table, ACTIONS, activation * MOST_ACTIONS + max(state.actions - 1, 0))
