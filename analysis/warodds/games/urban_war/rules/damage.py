"""The damage roll, which shooting and melee share."""

from typing import NamedTuple

from warodds.engine.working import total
from warodds.games.urban_war.rules.targets import Edges, d10_need
from warodds.rules import named, rule


class DamageModifiers(NamedTuple):
    charging: int
    modifier: int


@rule
def damage_need(strength: int, toughness: int, charging: bool, modifier: int, edges: Edges) -> int:
    """`strength` is a model's ST or a weapon's DAM."""
    modifiers = DamageModifiers(charging=1 if charging else 0, modifier=modifier)
    return d10_need(6 - named("strength", strength) + named("T", toughness), total(modifiers), edges)
