"""A fight in plain Python, to be told. Search would take minutes there, so its picks are asked of the kernel."""

from functools import cache
from typing import TYPE_CHECKING

from warodds.battles.table.fight import pick, play_on_table, whole_fight
from warodds.battles.table.state import Table
from warodds.engine.dice import Dice
from warodds.players.player import Tactics

if TYPE_CHECKING:
    from warodds.engine.compiled.fights import FightKernel

ANY_ENDING = ((0, 3), (0, 64), (0, 64), (0, 128), (0, 2), (0, 1 << 16), (0, 1 << 16))
"""Bounds that every `ScoredEnding` is within. The ending of a fight that is only asked for a pick is not used."""


@cache
def table_kernel() -> "FightKernel":
    from warodds.engine.compiled.fights import FightKernel  # numba is slow to import

    return FightKernel(play_on_table, Table)


def _pick_for_narration(dice: Dice, table: Table) -> int:
    if table.seats[table.state.side].tactics != Tactics.SEARCH:
        return pick(dice, table)
    from warodds.engine.compiled.fights import Batch

    table.minds.is_asked = True
    _, answered = table_kernel().played(ANY_ENDING, Batch.unedited(table, range(1), 0))
    table.minds.is_asked, table.minds.picks = False, answered.minds.picks
    return int(answered.minds.answer)


narrate = whole_fight(_pick_for_narration)
