"""What the doctrines remember, and the record that holds it beside the rules' own."""

from typing import Annotated

from warodds.battles.teams import MOST_UNITS
from warodds.engine.records import Single
from warodds.games.nations_at_war.rules.firefight.board import ROW
from warodds.games.nations_at_war.rules.firefight.choices import Choices
from warodds.games.nations_at_war.rules.firefight.state import Choice, Firefight, State
from warodds.rules import Record


class Memory(Record):
    """`menace` is each unit's, by its number in a narration.

    The rest is the active side's view of the map, with a row for soft units and one for hard: the `threats` to such a
    unit in each hex, in hits, and the range from there to the `nearest` such enemy in sight. A row was last
    `looked_at` on that chit. `merits` are those of the hexes for the unit that was last weighed.
    """

    menace: Annotated[list[float], 2 * MOST_UNITS + 1]
    looked_at: Annotated[list[int], 2]
    threats: Annotated[list[Single], 2 * ROW]
    nearest: Annotated[list[Single], 2 * ROW]
    merits: Annotated[list[Single], ROW]


class Saved(Record):
    state: State
    memory: Memory


class Fight(Firefight):
    memory: Memory
    saved: Saved
    choice: Choice
    choices: Choices
