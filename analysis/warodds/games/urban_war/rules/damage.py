"""The damage roll of the reference sheet, which shooting and melee share."""

from typing import NamedTuple

from warodds.engine.working import credited, total
from warodds.games.urban_war.rules.special import Luck, Tweak, earns_reroll, passing
from warodds.games.urban_war.rules.targets import Edges, d10_need
from warodds.rules import D10, Dice, named, note, rule, successes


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
def wounds_lost(dice: Dice, hits: int, need: int, wounds_left: int, damage: Tweak, save: Tweak) -> int:
    """Assumed: a model must save every wound that was caused, even those that it does not have."""
    if hits <= 0:
        return 0
    damaging = max(damaging_hits(dice, hits, need, damage), 0)
    is_deadly = damage.number > 1 and damaging > 0
    note(dice, "wounds: {} for each, by {:label}", (damage.number, damage.number_label), when=is_deadly)
    caused = damaging * max(damage.number, 1)
    if can_save(save) and caused > 0:
        caused -= passing(dice, "wound save", caused, save_need(save), save)
    return min(caused, wounds_left)


@rule
def damaging_hits(dice: Dice, hits: int, need: int, tweak: Tweak) -> int:
    if tweak.luck != Luck.NONE and tweak.luck != Luck.REROLL:
        return passing(dice, "damage", hits, need, tweak)
    first = wounds_from_hits(dice, hits, need)
    again = earns_reroll(dice, tweak, tweak.luck == Luck.REROLL and first < hits)
    return first + wounds_from_hits(dice, hits - first, need) if again else first


@rule
def can_save(save: Tweak) -> bool:
    return save.number > 0 or save.luck == Luck.PASS


@rule
def save_need(save: Tweak) -> int:
    return credited(save.number_label, D10 + 1 - save.number) - save.modifier
