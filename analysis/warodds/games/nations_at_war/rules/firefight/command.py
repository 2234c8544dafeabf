"""HQs, command and rallies, by the base rules."""

from warodds.engine.lanes import first_of, rest_of
from warodds.games.nations_at_war.rules.firefight.pieces import (
    alone,
    hex_of,
    hexes_between,
    leadership_of,
    pair_in,
    pair_of,
    set_hq,
)
from warodds.games.nations_at_war.rules.firefight.state import Firefight, Formation, Group, Piece
from warodds.games.nations_at_war.rules.morale import rallies
from warodds.rules import D6, Dice, named, note, rule, total_within


@rule
def place_hq(dice: Dice, fight: Firefight, group: Group, formation: Formation, sides: int) -> None:
    """It joins the first unit of its formation and kind that has no HQ in its hex, if there is one."""
    units = formation.units
    while units:
        piece, units = group.pieces[first_of(units)], rest_of(units)
        if piece.hard == formation.hq_is_hard and not hex_of(fight, piece).units & group.with_hqs:
            formation.hq_with, formation.hq_sides = piece.index, sides
            set_hq(group, piece, True)
            note(dice, "A lost HQ returns, reduced, with {:name}.", (piece.who,), when=sides == 1)
            return


@rule
def is_in_command_range(fight: Firefight, group: Group, formation: Formation, piece: Piece) -> bool:
    reach = group.command_range * (2 if piece.recon else 1)
    return formation.hq_sides > 0 and hexes_between(fight, group.pieces[formation.hq_with], piece) <= reach


@rule
def check_command(dice: Dice, fight: Firefight, group: Group, formation: Formation) -> None:
    """Each hex that the HQ does not reach rolls once. That it uses its best morale is assumed."""
    units, unreached = formation.units, 0
    while units:
        piece, units = group.pieces[first_of(units)], rest_of(units)
        piece.done, piece.out_of_command = False, False
        unreached |= 0 if is_in_command_range(fight, group, formation, piece) else alone(piece)
    while unreached:
        place = hex_of(fight, group.pieces[first_of(unreached)])
        first, second = pair_of(group, place.units & unreached)
        unreached &= ~place.units
        note(dice, "No HQ reaches hex {:04}.", (place.label,))
        is_out = not total_within(dice, "command", 2, D6, named("morale", max(first.morale, second.morale)))
        note(dice, "It is out of command.", when=is_out)
        first.out_of_command, second.out_of_command = is_out, is_out


@rule
def rally(dice: Dice, fight: Firefight, group: Group, formation: Formation) -> None:
    """Assumed: a unit that is out of command may try too."""
    units = formation.units
    while units:
        piece, units = group.pieces[first_of(units)], rest_of(units)
        if piece.disrupted:
            note(dice, "{:name} tries to rally.", (piece.who,))
            leadership = leadership_of(fight, pair_in(fight, hex_of(fight, piece))[0])
            piece.disrupted = not rallies(dice, piece.morale, leadership)
            note(dice, "{:name} rallies.", (piece.who,), when=not piece.disrupted)
