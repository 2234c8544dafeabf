"""The damage roll of the reference sheet, which shooting and melee share."""

from typing import NamedTuple

from warodds.engine.working import total
from warodds.games.urban_war.rules.targets import Edges, d10_need
from warodds.rules import D10, Dice, named, rule, successes


class DamageModifiers(NamedTuple):
    charging: int
    modifier: int


@rule
def damage_need(strength: int, toughness: int, charging: bool, modifier: int, edges: Edges) -> int:
    """The number that a damage roll needs on a d10. `strength` is ST or a weapon's DAM. From the reference sheet."""
    modifiers = DamageModifiers(charging=1 if charging else 0, modifier=modifier)
    return d10_need(6 - named("strength", strength) + named("T", toughness), total(modifiers), edges)


@rule
def wounds_from_hits(dice: Dice, hits: int, need: int) -> int:
    """The wounds that one or more unsaved hits cause, shot or struck. From the reference sheet; one each is assumed."""
    return successes(dice, "damage", hits, D10, need)


@rule
def wounds_lost(dice: Dice, hits: int, need: int, wounds_left: int) -> int:
    return min(max(wounds_from_hits(dice, hits, need), 0), wounds_left) if hits > 0 else 0
