"""Direct fire on the map, by the base rules."""

from warodds.battles.happenings import Happening
from warodds.engine.signals import signal
from warodds.games.nations_at_war.rules.attacks import net_of
from warodds.games.nations_at_war.rules.damage import after_hits, fate_of_hq
from warodds.games.nations_at_war.rules.direct_fire import direct_hits
from warodds.games.nations_at_war.rules.firefight.losses import become, harm_hq
from warodds.games.nations_at_war.rules.firefight.pieces import (
    alone,
    attack_on,
    defence_of,
    hex_of,
    hexes_between,
    is_concealed,
    pair_in,
    side_of,
    stack_in,
    strength_of,
    who,
)
from warodds.games.nations_at_war.rules.firefight.sight import sees
from warodds.games.nations_at_war.rules.firefight.state import Firefight, Means, Piece
from warodds.rules import Dice, note, rule


@rule
def can_fire_on(fight: Firefight, firer: Piece, target: Piece, moving: bool) -> bool:
    has_dice = not firer.disrupted and attack_on(fight, firer, target, moving).firepower > 0
    return has_dice and sees(fight, hex_of(fight, firer), hex_of(fight, target))


@rule
def fire_on(dice: Dice, fight: Firefight, firer: Piece, target: Piece, moving: bool) -> bool:
    """Whether it does damage. It strikes one unit of a stack, but an HQ with either is at risk."""
    told, place = (who(firer), who(target), hexes_between(fight, firer, target)), hex_of(fight, target)
    note(
        dice,
        "{:name} fires AP at {:name}, range {}." if target.hard else "{:name} fires HE at {:name}, range {}.",
        told,
    )
    signal(dice, Happening.ATTACKS, who(firer), Means.AP if target.hard else Means.HE, 0)
    side_of(fight, firer).done |= alone(firer)
    hits = direct_hits(dice, attack_on(fight, firer, target, moving), False)
    if hits == 0:
        return False
    from_below = place.hill and not hex_of(fight, firer).hill
    net_hits = net_of(dice, hits, defence_of(fight, target, from_below, is_concealed(fight, target)))
    if net_hits > 0:
        left = after_hits(strength_of(target), net_hits)
        left_alone = left.sides == 0 and fight.state.stacks[target.hex] == alone(target)
        hq_fate = fate_of_hq(dice, stack_in(fight, place), True, left.sides == 0, left_alone)
        harm_hq(dice, fight, pair_in(fight, place)[0], hq_fate)
        become(dice, fight, target, left)
    return net_hits > 0
