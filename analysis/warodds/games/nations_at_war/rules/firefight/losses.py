"""What damage leaves on the map, by the base rules: weakened counters, wrecks, and lost HQs and formations."""

from warodds.battles.teams import MOST_UNITS
from warodds.battles.trail import Mark
from warodds.games.nations_at_war.rules.assault import Strike
from warodds.games.nations_at_war.rules.chits import withdraw
from warodds.games.nations_at_war.rules.damage import HqFate, Strength
from warodds.games.nations_at_war.rules.firefight.board import add_clutter
from warodds.games.nations_at_war.rules.firefight.pieces import alone, hex_of, leave_mark, pair_in, pick_up, set_hq
from warodds.games.nations_at_war.rules.firefight.state import Firefight, Piece
from warodds.rules import Dice, note, rule


@rule
def suffer(dice: Dice, fight: Firefight, first: Piece, second: Piece, strike: Strike) -> None:
    """Assumed: an HQ that is left alone is eliminated, whatever `hq_loss` says."""
    is_left_alone = first.has_hq and strike[1].sides + strike[2].sides == 0
    harm_hq(dice, fight, first, HqFate.ELIMINATED if is_left_alone else strike[0].hq_fate)
    become(dice, fight, first, strike[1])
    become(dice, fight, second, strike[2])


@rule
def become(dice: Dice, fight: Firefight, piece: Piece, strength: Strength) -> None:
    if strength.sides == piece.sides:
        note(dice, "{:name} is disrupted.", (piece.who,), when=strength.disrupted and not piece.disrupted)
    elif strength.sides == 0:
        eliminate(dice, fight, piece)
    else:
        note(dice, "{:name} is reduced.", (piece.who,))
    piece.sides, piece.disrupted = strength


@rule
def eliminate(dice: Dice, fight: Firefight, piece: Piece) -> None:
    """Assumed: any hard unit leaves a wreck, and a destroyed formation's chit leaves the cup at once."""
    group, place = fight.groups[piece.side], hex_of(fight, piece)
    note(dice, "{:name} is eliminated.", (piece.who,))
    leave_mark(dice, Mark.FALLS, piece.who, place)
    pick_up(fight, piece)
    piece.sides, piece.disrupted = 0, True
    group.standing &= ~alone(piece)
    if piece.hard:
        leave_mark(dice, Mark.WRECK, piece.who, place)
        place.wreck = True
        add_clutter(fight.board, place)
    if piece.has_hq:
        pass_hq_on(dice, fight, piece)
    formation = group.formations[piece.formation]
    formation.units &= ~alone(piece)
    if formation.units == 0:
        group.undrawn &= ~(1 << piece.formation)
        withdraw(fight.draw, piece.side * MOST_UNITS + piece.formation)


@rule
def pass_hq_on(dice: Dice, fight: Firefight, lost: Piece) -> None:
    """Assumed: an HQ is eliminated unless another unit of its formation is in the hex."""
    formation, place = fight.groups[lost.side].formations[lost.formation], hex_of(fight, lost)
    if place.units & formation.units:
        heir = pair_in(fight, place)[0]
        formation.hq_with = heir.index
        set_hq(fight.groups[lost.side], lost, False)
        set_hq(fight.groups[lost.side], heir, True)
        note(dice, "Its HQ joins {:name}.", (heir.who,))
    else:
        harm_hq(dice, fight, lost, HqFate.ELIMINATED)


@rule
def harm_hq(dice: Dice, fight: Firefight, host: Piece, fate: HqFate) -> None:
    """Assumed: a second reduction eliminates it."""
    if fate != HqFate.UNHARMED:
        formation = fight.groups[host.side].formations[host.formation]
        formation.hq_sides = formation.hq_sides - 1 if fate == HqFate.REDUCED else 0
        set_hq(fight.groups[host.side], host, formation.hq_sides > 0)
        note(dice, "The HQ with {:name} is {}.", (host.who, HqFate.REDUCED if host.has_hq else HqFate.ELIMINATED))
