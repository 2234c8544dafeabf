"""All that a game shows of itself."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from warodds.rosters.roster import Roster
from warodds.views.cards import SheetGrid, Versus
from warodds.views.explorer import Topic
from warodds.views.hex_map import HexMap
from warodds.views.report import Section
from warodds.views.tabletop import Tabletop


@dataclass(frozen=True, kw_only=True)
class Views:
    """Each is called in the language of the output. A question goes by its name, so house rules reach it.

    The report has the `dice_tests`, and the `roster_sections` under the key that they are given. The cards have a
    `sheet`, and each unit's `profile` and `card_tables`. The explorer has the `topics`. `tabletops` gives the ground of
    each fight that can be drawn, from its inputs, and `examples` are command lines for the help.
    """

    dice_tests: Callable[[], Sequence[Section]] = tuple
    roster_sections: Callable[[Roster[Any], str], Sequence[Section]] = lambda roster, key: ()
    sheet: Callable[[], Sequence[SheetGrid]] = tuple
    profile: Callable[[Any], list[str]]
    card_tables: Callable[[Roster[Any]], Sequence[Versus]] = lambda roster: ()
    topics: Callable[[Roster[Any]], Sequence[Topic]] = lambda roster: ()
    tabletops: Mapping[str, Callable[[Any], Tabletop | HexMap]] = field(default_factory=dict)
    examples: Sequence[str] = ()
