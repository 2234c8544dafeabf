"""Direct fire on the map, by the base rules."""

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
    leadership_of,
    pair_in,
    stack_in,
    strength_of,
)
from warodds.games.nations_at_war.rules.firefight.state import Firefight, Piece
from warodds.rules import Dice, note, rule


@rule
def fire_on(dice: Dice, fight: Firefight, firer: Piece, target: Piece, moving: bool) -> None:
    """It strikes one unit of a stack, but an HQ with either is at risk."""
    hexes, place = hexes_between(fight, firer, target), hex_of(fight, target)
    note(dice, "{:name} fires AP at {:name}, range {}.", (firer.who, target.who, hexes), when=target.hard)
    note(dice, "{:name} fires HE at {:name}, range {}.", (firer.who, target.who, hexes), when=not target.hard)
    firer.done = True
    hits = direct_hits(dice, attack_on(firer, target, leadership_of(fight, firer), hexes, moving), False)
    if hits == 0:
        return
    from_below = place.hill and not hex_of(fight, firer).hill
    net_hits = net_of(dice, hits, defence_of(target, place, from_below, is_concealed(fight, target)))
    if net_hits > 0:
        left = after_hits(strength_of(target), net_hits)
        left_alone = left.sides == 0 and place.units == alone(target)
        hq_fate = fate_of_hq(dice, stack_in(fight, place), True, left.sides == 0, left_alone)
        harm_hq(dice, fight, pair_in(fight, place)[0], hq_fate)
        become(dice, fight, target, left)
