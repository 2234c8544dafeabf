"""HQs, sub-HQs, command and rallies, by the base rules."""

from warodds.engine.lanes import first_of, rest_of
from warodds.games.nations_at_war.rules.firefight.pieces import (
    alone,
    hex_of,
    hexes_between,
    leadership_of,
    pair_in,
    pair_of,
    profile_of,
    set_hq,
    who,
)
from warodds.games.nations_at_war.rules.firefight.state import ABSENT, REDUCED_HQ, SUB_HQ, Firefight, Piece, Side
from warodds.games.nations_at_war.rules.morale import rallies
from warodds.rules import D6, Dice, named, note, rule, total_within


@rule
def leader_of(side: Side, formation: int) -> Piece:
    """The unit that has its HQ, or failing that a sub-HQ, or the blank counter."""
    leader, hosts = side.pieces[ABSENT], side.formations[formation] & side.with_hqs
    while hosts:
        host, hosts = side.pieces[first_of(hosts)], rest_of(hosts)
        leader = host if host.hq > leader.hq else leader
    return leader


@rule
def host_among(fight: Firefight, side: Side, units: int, soft: bool, hard: bool) -> Piece:
    """The first of those kinds that has no HQ in its hex, or the blank counter."""
    while units:
        piece, units = side.pieces[first_of(units)], rest_of(units)
        if (hard if piece.hard else soft) and not fight.state.stacks[piece.hex] & side.with_hqs:
            return piece
    return side.pieces[ABSENT]


@rule
def place_hq(dice: Dice, fight: Firefight, side: Side, formation: int, hq: int) -> None:
    """If the formation has none. It takes the place of a sub-HQ, or else joins a unit of its own kind."""
    host, is_hard = leader_of(side, formation), side.with_hard_hqs >> formation & 1 == 1
    if host.index == ABSENT:
        host = host_among(fight, side, side.formations[formation], not is_hard, is_hard)
    if host.index != ABSENT and host.hq < REDUCED_HQ:
        set_hq(side, host, hq)
        note(dice, "Its HQ is with {:name}.", (who(host),), when=hq != REDUCED_HQ)
        note(dice, "A lost HQ returns, reduced, with {:name}.", (who(host),), when=hq == REDUCED_HQ)


@rule
def place_sub_hqs(dice: Dice, fight: Firefight, side: Side) -> None:
    """Assumed: each joins the first unit that has no HQ in its hex, and waits for as long as there is none."""
    while side.sub_hqs:
        host = host_among(fight, side, side.standing, True, True)
        if host.index == ABSENT:
            return
        side.sub_hqs = rest_of(side.sub_hqs)
        set_hq(side, host, SUB_HQ)
        note(dice, "A sub-HQ is with {:name}.", (who(host),))


@rule
def commanded_by(fight: Firefight, side: Side, hosts: int, units: int) -> int:
    """Those in command range of any of these HQs. It is doubled for recon, and for a sub-HQ."""
    reached = 0
    while hosts:
        host, hosts, others = side.pieces[first_of(hosts)], rest_of(hosts), units
        while others:
            piece, others = side.pieces[first_of(others)], rest_of(others)
            times = 2 if side.recon & alone(piece) or piece.hq == SUB_HQ else 1
            is_reached = hexes_between(fight, host, piece) <= times * fight.forces[host.side].command_range
            reached |= int(is_reached) << piece.index
    return reached


@rule
def check_command(dice: Dice, fight: Firefight, side: Side, formation: int) -> None:
    """A sub-HQ that the HQ reaches passes its orders on. Each other hex rolls once, on its best morale (assumed)."""
    units, leader = side.formations[formation], leader_of(side, formation)
    reached = commanded_by(fight, side, alone(leader) if leader.hq > SUB_HQ else 0, units)
    unreached = units & ~reached & ~commanded_by(fight, side, reached & side.with_hqs & ~alone(leader), units)
    side.out_of_command &= ~units
    while unreached:
        place = hex_of(fight, side.pieces[first_of(unreached)])
        together = fight.state.stacks[place.number] & unreached
        first, second = pair_of(side, together)
        unreached &= ~together
        note(dice, "No HQ reaches hex {:04}.", (place.label,))
        morale = max(profile_of(fight, first).morale, profile_of(fight, second).morale)
        if not total_within(dice, "command", 2, D6, named("morale", morale)):
            note(dice, "It is out of command.")
            side.out_of_command |= together


@rule
def try_to_rally(dice: Dice, fight: Firefight, piece: Piece, leadership: int) -> None:
    note(dice, "{:name} tries to rally.", (who(piece),))
    piece.disrupted = not rallies(dice, profile_of(fight, piece).morale, leadership)
    note(dice, "{:name} rallies.", (who(piece),), when=not piece.disrupted)


@rule
def rally(dice: Dice, fight: Firefight, side: Side, units: int) -> None:
    """Assumed: a unit that is out of command may try too."""
    while units:
        piece, units = side.pieces[first_of(units)], rest_of(units)
        if piece.disrupted:
            try_to_rally(dice, fight, piece, leadership_of(fight, pair_in(fight, hex_of(fight, piece))[0]))
