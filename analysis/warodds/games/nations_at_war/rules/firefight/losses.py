"""What damage leaves on the map, by the base rules: weakened counters, wrecks, and lost HQs and formations."""

from warodds.battles.happenings import Happening
from warodds.battles.teams import MOST_UNITS
from warodds.battles.trail import Mark, falls_at
from warodds.engine.lanes import size_of
from warodds.engine.signals import signal
from warodds.games.nations_at_war.rules.assault import Strike
from warodds.games.nations_at_war.rules.chits import withdraw
from warodds.games.nations_at_war.rules.damage import HqFate, Strength, hits_to_eliminate
from warodds.games.nations_at_war.rules.firefight.pieces import (
    alone,
    hex_of,
    leave_mark,
    pair_in,
    pick_up,
    set_hq,
    set_sides,
    side_of,
    strength_of,
    who,
)
from warodds.games.nations_at_war.rules.firefight.sight import is_cluttered, list_as_clutter
from warodds.games.nations_at_war.rules.firefight.state import FULL_HQ, NO_HQ, REDUCED_HQ, SUB_HQ, Firefight, Piece
from warodds.games.nations_at_war.rules.support_weapons import SupportWeapons, keeps_its_weapons
from warodds.rules import Dice, note, rule


@rule
def suffer(dice: Dice, fight: Firefight, first: Piece, second: Piece, strike: Strike) -> None:
    """Assumed: an HQ that is left alone is eliminated, whatever `hq_loss` says."""
    is_left_alone = first.hq != NO_HQ and strike[1].sides + strike[2].sides == 0
    harm_hq(dice, fight, first, HqFate.ELIMINATED if is_left_alone else strike[0].hq_fate)
    become(dice, fight, first, strike[1])
    become(dice, fight, second, strike[2])


@rule
def become(dice: Dice, fight: Firefight, piece: Piece, strength: Strength) -> None:
    if piece.sides > 0:
        left = hits_to_eliminate(strength) if strength.sides else 0
        signal(dice, Happening.HURT, who(piece), hits_to_eliminate(strength_of(piece)) - left, 0)
    if strength.sides == piece.sides:
        note(dice, "{:name} is disrupted.", (who(piece),), when=strength.disrupted and not piece.disrupted)
        piece.disrupted = strength.disrupted
    elif strength.sides == 0:
        eliminate(dice, fight, piece)
    else:
        note(dice, "{:name} is reduced.", (who(piece),))
        piece.disrupted = strength.disrupted
        set_sides(fight, piece, strength.sides)


@rule
def eliminate(dice: Dice, fight: Firefight, piece: Piece) -> None:
    """Its weapon goes with it. Assumed: any hard unit leaves a wreck, and an emptied formation's chit goes at once."""
    state, side, place = fight.state, side_of(fight, piece), hex_of(fight, piece)
    note(dice, "{:name} is eliminated.", (who(piece),))
    falls_at(dice, who(piece), place.q, place.r)
    pick_up(fight, piece)
    set_sides(fight, piece, 0)
    piece.disrupted = True
    side.standing &= ~alone(piece)
    if piece.hard:
        leave_mark(dice, Mark.WRECK, who(piece), place)
        if not is_cluttered(state, place):
            list_as_clutter(state, place)
        state.wrecks[piece.hex] = 1
    elif fight.support_weapons == SupportWeapons.POOLED and size_of(side.weapons) > side.weapons_forfeit:
        side.weapons_forfeit += not keeps_its_weapons(dice, side.infantry_lost)
    side.infantry_lost += not piece.hard
    side.formations[piece.formation] &= ~alone(piece)
    if piece.hq:
        pass_hq_on(dice, fight, piece)
    if side.formations[piece.formation] == 0:
        side.undrawn &= ~(1 << piece.formation)
        withdraw(state.draw, piece.side * MOST_UNITS + piece.formation)


@rule
def pass_hq_on(dice: Dice, fight: Firefight, lost: Piece) -> None:
    """Assumed: an HQ is eliminated unless another unit of its formation is in the hex."""
    side = side_of(fight, lost)
    if fight.state.stacks[lost.hex] & side.formations[lost.formation]:
        heir = pair_in(fight, hex_of(fight, lost))[0]
        set_hq(side, heir, lost.hq)
        set_hq(side, lost, NO_HQ)
        note(dice, "Its HQ joins {:name}.", (who(heir),))
    else:
        harm_hq(dice, fight, lost, HqFate.ELIMINATED)


@rule
def harm_hq(dice: Dice, fight: Firefight, host: Piece, fate: HqFate) -> None:
    """Assumed: a second reduction eliminates an HQ, and the first a sub-HQ."""
    if fate != HqFate.UNHARMED:
        left = HqFate.REDUCED if fate == HqFate.REDUCED and host.hq == FULL_HQ else HqFate.ELIMINATED
        note(dice, "The HQ with {:name} is {}.", (who(host), left), when=host.hq != SUB_HQ)
        note(dice, "The sub-HQ with {:name} is eliminated.", (who(host),), when=host.hq == SUB_HQ)
        set_hq(side_of(fight, host), host, REDUCED_HQ if left == HqFate.REDUCED else NO_HQ)
