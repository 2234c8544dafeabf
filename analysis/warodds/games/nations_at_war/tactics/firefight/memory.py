"""What the doctrines remember, and the record that holds it beside the rules' own."""

from typing import Annotated

from warodds.engine.lanes import WIDE
from warodds.engine.records import Single
from warodds.games.nations_at_war.rules.firefight.board import ROW
from warodds.games.nations_at_war.rules.firefight.choices import Choices
from warodds.games.nations_at_war.rules.firefight.state import Choice, Firefight, State
from warodds.rules import Record

MOST_ROWS = 32


class Appraisal(Record):
    """A side's units as targets. The `prizes` for a hit and the `saves` are renewed when their `looks` change."""

    hard: int
    values: Annotated[list[float], 3 * WIDE]
    looks: Annotated[list[int], 3 * WIDE]
    prizes: Annotated[list[Single], 3 * WIDE]
    saves: Annotated[list[Single], 3 * WIDE]


class Memory(Record):
    """The sides have had this `strength` between them since the turn `quiet_from`.

    After the first gap comes what lasts for the chit that it was `judged_at`: the active side's `mood`, the share of it
    that is `engaged`, and any `focus` that one of its units found a good target. Three lists are for soft units and
    then hard: the chit on which the map was `looked_at`, the `threats` to such a unit in each hex, and the range from
    there to the `nearest` such enemy in sight. What follows the second gap lasts for one decision.
    """

    appraisals: Annotated[list[Appraisal], 2]
    strength: int
    quiet_from: int

    judged_at: int
    mood: Annotated[list[Single], WIDE]
    engaged: float
    focus: int
    focus_firer: int
    looked_at: Annotated[list[int], 2]
    threats: Annotated[list[Single], 2 * ROW]
    nearest: Annotated[list[Single], 2 * ROW]

    wishes: Annotated[list[Single], WIDE]
    merits: Annotated[list[Single], ROW]
    offers: Annotated[list[Single], ROW]


class Saved(Record):
    state: State
    memory: Memory


class Fight(Firefight):
    """`weights` has the tables of `weights.py`."""

    weights: Annotated[list[Single], MOST_ROWS * WIDE]
    memory: Memory
    saved: Saved
    choice: Choice
    choices: Choices
