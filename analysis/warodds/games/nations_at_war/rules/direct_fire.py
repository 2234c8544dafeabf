"""One unit fires at another, by the base rules."""

from typing import NamedTuple

from warodds.engine.working import total
from warodds.games.nations_at_war.rules.attacks import (
    Attack,
    Band,
    Defence,
    modified,
    open_defence,
    save_need,
)
from warodds.games.nations_at_war.rules.terrain import Terrain, terrain_dice
from warodds.rules import D6, Dice, named, note, rule, successes

MOST_HARD_BONUS_DICE = 2


class BonusDice(NamedTuple):
    terrain: int
    extra: int
    concealed: int


@rule
def aimed(printed: Attack, leadership: int, band: Band, moving: bool, aa_at_hard: bool) -> Attack:
    """`aa_at_hard` is an AA gun firing at a hard target, which hits on 6. That it keeps its whole pool is assumed."""
    pool = named("firepower", printed.firepower) + named("leadership", leadership)
    if aa_at_hard:
        return Attack(0 if band == Band.EXTENDED else pool, named("AA gun", 6))
    return modified(Attack(pool, printed.to_hit), band, moving)


@rule
def unit_defence(armour: int, save: int, terrain: Terrain, extra_dice: int, concealed: bool, improved: bool) -> Defence:
    """That a hard target's bonus dice roll at its own save is assumed."""
    hard = armour > 0
    bonus = total(BonusDice(terrain_dice(terrain, hard), extra_dice, concealed=1 if concealed else 0))
    if not hard:
        return open_defence(bonus, improved)
    unused = named("over the limit of 2 bonus dice", max(bonus - MOST_HARD_BONUS_DICE, 0))
    return Defence(named("armour", armour) + bonus - unused, save_need(save, True), improved)


@rule
def direct_hits(dice: Dice, attack: Attack, augmented: bool) -> int:
    """An augmented attack rolls one more die, but cannot score more hits than its pool."""
    pool = attack.firepower + named("augmented", augmented)
    hits = successes(dice, "attack", pool, D6, attack.to_hit, when=attack.firepower > 0)
    note(dice, "Only {} of those hits count.", (attack.firepower,), when=hits > attack.firepower)
    return min(hits, attack.firepower)
