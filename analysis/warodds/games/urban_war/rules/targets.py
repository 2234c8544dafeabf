"""From a test's base number and modifiers to the number needed.

The reference sheet gives each test as a formula and as a table, and the two differ at the ends.
"""

from enum import IntEnum

from warodds.rules import clamp, rule


class Edges(IntEnum):
    NATURAL = 0
    TABLE = 1
    FORMULA = 2


@rule
def d10_need(base: int, modifier: int, edges: Edges) -> int:
    if edges == Edges.NATURAL:  # a 1 always fails and a 10 always passes
        return clamp(base - modifier, 2, 10)
    if edges == Edges.TABLE:
        return clamp(base, 2, 10) - modifier
    return base - modifier


@rule
def command_table_need(base: int, modifier: int, edges: Edges) -> int:
    if edges == Edges.FORMULA:
        return base - modifier
    return clamp(base, 6, 14) - modifier  # the printed table runs from 14+ down to 6+
