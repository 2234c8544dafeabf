"""A formation's activation, by the base rules: command, rallies, missions, and then each counter in turn."""

from warodds.battles.victory import NOBODY, A, B
from warodds.engine.lanes import first_of, rest_of
from warodds.games.nations_at_war.rules.artillery import CALLS_FOR_A_SPOTTER
from warodds.games.nations_at_war.rules.firefight.assaults import fight_for_hex, settle_assault
from warodds.games.nations_at_war.rules.firefight.board import NOWHERE, Hex, neighbour
from warodds.games.nations_at_war.rules.firefight.command import check_command, rally
from warodds.games.nations_at_war.rules.firefight.fire import fire_on
from warodds.games.nations_at_war.rules.firefight.moving import first_step, movement_points, shift, still_good
from warodds.games.nations_at_war.rules.firefight.pieces import pair_of
from warodds.games.nations_at_war.rules.firefight.state import Firefight, Formation, Group, IdleUnits, Piece
from warodds.games.nations_at_war.rules.firefight.support import call_mission
from warodds.games.nations_at_war.tactics.firefight.orders import Order, order_for
from warodds.games.nations_at_war.tactics.firefight.support import hex_for_mission
from warodds.games.nations_at_war.tactics.firefight.targets import best_shot, opportunity_fire
from warodds.rules import Dice, note, rule


@rule
def both_stand(fight: Firefight) -> bool:
    return fight.groups[A].standing != 0 and fight.groups[B].standing != 0


@rule
def activate(dice: Dice, fight: Firefight, side: int, number: int) -> None:
    group = fight.groups[side]
    formation = group.formations[number]
    note(dice, "It is formation {} of side {:side}.", (number + 1, side))
    group.undrawn &= ~(1 << number)
    check_command(dice, fight, group, formation)
    rally(dice, fight, group, formation)
    call_missions(dice, fight, group, formation)
    waiting = formation.units
    while waiting and both_stand(fight):
        piece, waiting = group.pieces[first_of(waiting)], rest_of(waiting)
        if piece.sides > 0 and not (piece.done or piece.out_of_command):
            carry_out(dice, fight, piece, order_for(fight, piece, waiting))
        piece.done |= fight.idle_units == IdleUnits.DONE


@rule
def call_missions(dice: Dice, fight: Firefight, group: Group, formation: Formation) -> None:
    """An HQ may call two, and so may a good recon unit that is in command. Assumed: both may still act."""
    units = formation.units if group.barrages | group.smoke else 0
    while units:
        spotter, units = group.pieces[first_of(units)], rest_of(units)
        scouts = spotter.recon and not (spotter.disrupted or spotter.out_of_command)
        for _ in range(CALLS_FOR_A_SPOTTER * (int(spotter.has_hq) + int(scouts))):
            if not call_best_mission(dice, fight, group, spotter):
                break


@rule
def call_best_mission(dice: Dice, fight: Firefight, group: Group, spotter: Piece) -> bool:
    """Barrages come first, since smoke would hide their targets."""
    for missions, is_smoke in ((group.barrages, False), (group.smoke, True)):
        aimed_at = hex_for_mission(fight, spotter, is_smoke) if missions else NOWHERE
        if aimed_at != NOWHERE:
            call_mission(dice, fight, spotter, group.pieces[first_of(missions)], fight.board.hexes[aimed_at])
            return True
    return False


@rule
def carry_out(dice: Dice, fight: Firefight, piece: Piece, order: Order) -> None:
    group, enemies = fight.groups[piece.side], fight.groups[1 - piece.side]
    if order.move.steps == 0 and order.storms == NOWHERE:
        if order.target != NOBODY:
            fire_on(dice, fight, piece, enemies.pieces[order.target], False)
        return
    first, second = pair_of(group, order.units)
    first.done, second.done = True, True
    units, place, path = order.units, fight.board.hexes[piece.hex], order.move.path
    while path and units:
        direction, path = first_step(path)
        place = neighbour(fight.board, place, direction)
        units = enter(dice, fight, group, units, place, path == 0)
    if units and order.storms != NOWHERE:
        storm(dice, fight, group, units, place, order)
    elif order.move.cost <= movement_points(piece.move, True):
        fire_on_the_move(dice, fight, group, units)


@rule
def enter(dice: Dice, fight: Firefight, group: Group, units: int, place: Hex, is_last: bool) -> int:
    """Those that may go on. Each hex entered may draw one enemy's fire, and a unit that it disrupts stops."""
    shift(dice, fight, group, units, place)
    first, second = pair_of(group, units)
    enemies = fight.groups[1 - first.side]
    firer, target = opportunity_fire(fight, 1 - first.side, units, place.number)
    is_told = is_last or firer != NOBODY
    note(dice, "{:name} moves to hex {:04}.", (first.who, place.label), when=is_told and second.sides == 0)
    together = first.who, second.who, place.label
    note(dice, "{:name} and {:name} move to hex {:04}.", together, when=is_told and second.sides > 0)
    if firer != NOBODY:
        note(dice, "That draws opportunity fire.")
        fire_on(dice, fight, enemies.pieces[firer], group.pieces[target], False)
    return still_good(group, units)


@rule
def fire_on_the_move(dice: Dice, fight: Firefight, group: Group, units: int) -> None:
    while units:
        piece, units = group.pieces[first_of(units)], rest_of(units)
        enemies = fight.groups[1 - piece.side]
        target = best_shot(fight, piece, enemies.standing, True, 0.0).piece
        if target != NOBODY:
            fire_on(dice, fight, piece, enemies.pieces[target], True)


@rule
def storm(dice: Dice, fight: Firefight, group: Group, units: int, start: Hex, order: Order) -> None:
    """Assumed: after an overrun, good attackers move on and disrupted ones stay where they were."""
    place, is_overrun = neighbour(fight.board, start, order.storms), order.way_out != NOWHERE
    won = fight_for_hex(dice, fight, group, units, place, is_overrun)
    if not is_overrun:
        settle_assault(dice, fight, group, units, place, order.storms, won)
    elif still_good(group, units):
        enter(dice, fight, group, still_good(group, units), fight.board.hexes[order.way_out], True)
