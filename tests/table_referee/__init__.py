"""A referee for a narrated fight on a table. It goes by the written rules, and shares no code with the table.

Besides those rules, it assumes that:
- a base's centre keeps 0.45 inches from terrain that blocks a move;
- sight and cover go from centre to centre, bases block no sight, and neither matters between engaged units;
- terrain within an inch of the attacker's base gives no cover;
- a unit counts only for its nearest objective, and one that must be held alone is nobody's while both sides are on it;
- a unit that moves and then attacks does not attack after it disengages;
- a weapon that can do no harm is passed over in silence, unless it was chosen;
- lumps fall on a hero as on one more model of its squad.

The table works in single precision, so a length within `HAIR` of a limit may be judged either way.
"""

from table_referee.field import Field
from table_referee.sequence import follow
from table_referee.steps import FoulError, mark_of

__all__ = ["FoulError", "judge", "mark_of"]


def judge(table, narration):
    """Raises `FoulError` at the first broken rule. It counts what happened, so that a test can tell what it covered."""
    field = Field(table, narration)
    follow(field)
    return +field.seen
