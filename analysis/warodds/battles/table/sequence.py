"""The sequence of play: deployment, rounds and activations. `apply` carries out one of the listed choices."""

from math import sqrt

from warodds.battles.attack_odds import result_of_unit_rule
from warodds.battles.ground.measuring import Point, squared
from warodds.battles.ground.places import place_of
from warodds.battles.ground.scenario import Initiative
from warodds.battles.happenings import Happening
from warodds.battles.table.combat import attack
from warodds.battles.table.deployment import deploy_as, next_to_decide, place_armies
from warodds.battles.table.friends import kind_now
from warodds.battles.table.luck import INITIATIVE, MOVING_MORE, lot_of, lot_of_action, who
from warodds.battles.table.morale import set_shaken, shake_the_wounded
from warodds.battles.table.places import claim_objective, put
from warodds.battles.table.scoring import score, settle_objectives
from warodds.battles.table.squads import close_ranks, mark_numbers, release_heroes
from warodds.battles.table.state import EXTRA_MOVE, RUSHES, Moves, Phase, Table
from warodds.battles.table.volleys import ALL, blows, gap_from, volley_at
from warodds.battles.trail import Mark, stands_at
from warodds.battles.victory import NOBODY, A, B
from warodds.engine.dice import Dice, note, rule
from warodds.engine.lanes import WIDE, first_of, lane, put_lanes, rest_of
from warodds.engine.lookups import lot_for
from warodds.engine.signals import signal
from warodds.players.choices import Verb


@rule
def deploy(dice: Dice, table: Table, luck: int) -> None:
    state = table.state
    state.luck, state.round, state.is_over, state.phase = luck, 0, False, Phase.DEPLOYING.value
    table.survey.still_holds, table.choices.is_plain = False, table.rules.is_plain
    put_lanes(state.holders, 0, 0.0)
    place_armies(dice, table)
    state.first = tossed(table, 1)
    state.side = state.first
    carry_on(dice, table)


@rule
def tossed(table: Table, this_round: int) -> int:
    """The side that goes first."""
    initiative = table.ground.initiative
    return (
        lot_of(table, INITIATIVE, this_round) & 1 if initiative == Initiative.ROLL else int(initiative == Initiative.B)
    )


@rule
def carry_on(dice: Dice, table: Table) -> None:
    """To the next decision, or to the end. `side` decides next if it has anything to decide."""
    state, a, b = table.state, table.state.troops[A], table.state.troops[B]
    state.active = NOBODY
    while not state.is_over:
        if state.phase == Phase.ACTING and a.ready | b.ready:
            state.side = state.side if state.troops[state.side].ready else 1 - state.side
            return
        if a.undecided | b.undecided:
            state.side = state.side if state.troops[state.side].undecided else 1 - state.side
            begin_free_action(table, state.side, next_to_decide(table, state.side))
            return
        if state.phase == Phase.DEPLOYING and table.rules.deploys_in_turn:
            state.phase, state.side, a.undecided, b.undecided = Phase.PLACING.value, state.first, a.standing, b.standing
        elif state.phase == Phase.DEPLOYING or state.phase == Phase.PLACING:
            begin_scouting(table)
        elif state.phase == Phase.ARRIVING:
            state.phase, state.side = (
                Phase.ACTING.value,
                state.first if state.troops[state.first].ready else 1 - state.first,
            )
            note(dice, "Side {:side} goes first.", (state.side,), when=a.ready | b.ready != 0)
            signal(dice, Happening.GOES_FIRST, state.side, 0, 0)
        else:
            if state.phase == Phase.ACTING:
                end_round(dice, table)
            if not state.is_over:
                begin_round(dice, table)


@rule
def begin_free_action(table: Table, side: int, unit: int) -> None:
    state = table.state
    state.side, state.active, state.actions, state.extra_move = side, unit, 1, 0
    state.troops[side].undecided &= ~(1 << unit)


@rule
def begin_scouting(table: Table) -> None:
    table.state.phase, table.state.side = Phase.SCOUTING.value, table.state.first
    for side in range(2):
        troops, left = table.state.troops[side], table.state.troops[side].standing
        while left:
            troops.undecided |= (lane(table.forces[side].scouts, first_of(left)) > 0) << first_of(left)
            left = rest_of(left)


@rule
def begin_round(dice: Dice, table: Table) -> None:
    """Where the sides alternate, who goes first is settled anew. Reserves may arrive in any round but the first."""
    state, rules = table.state, table.rules
    state.round += 1
    if rules.alternates and state.round > 1:
        goes_on = rules.first_to_finish and state.first_finished != NOBODY
        state.first = state.first_finished if goes_on else tossed(table, state.round)
    state.phase, state.side, state.first_finished = Phase.ARRIVING.value, state.first, NOBODY
    note(dice, "Round {}:", (state.round,))
    note(dice, "", (Mark.ROUND, state.round, 0, 0))
    for side in range(2):
        troops = state.troops[side]
        settled, troops.arrived, troops.fatigued = troops.arrived & troops.standing, 0, 0
        troops.ready, troops.undecided = troops.standing, troops.waiting if state.round > 1 else 0
        while settled:
            claim_objective(table, side, first_of(settled))
            settled = rest_of(settled)


@rule
def apply(dice: Dice, table: Table, choice: int) -> None:
    """The choices must have just been listed."""
    state, group, number = table.state, table.choices.groups[choice // WIDE], choice % WIDE
    table.survey.still_holds, phase, target = False, state.phase, NOBODY
    if group.verb == Verb.ACTIVATE:
        activate(dice, table, group.first + number)
    elif group.verb == Verb.DEPLOY:
        deploy_as(dice, table, group.means, group.first + number)
    elif group.verb == Verb.ATTACK:
        target = group.first + number
    elif number == 0:
        is_idle = phase == Phase.ACTING and state.actions == table.rules.actions
        note(dice, "{:name} waits.", (who(state.side, state.active),), when=is_idle)
        state.actions = 0
    elif phase == Phase.ARRIVING:
        arrive(dice, table, table.moves[group.means], number)
    elif phase == Phase.PLACING:
        take_place(dice, table, table.moves[group.means], number)
    else:
        target = move(dice, table, group.means, number)
    if target != NOBODY:
        fight(dice, table, target, group.means if group.verb == Verb.ATTACK else ALL, group.verb == Verb.MOVE)
    if is_wiped_out(table):
        state.is_over = True
    elif phase != Phase.ACTING and phase != Phase.FOLLOWING_UP:
        state.side = 1 - state.side
        carry_on(dice, table)
    elif phase == Phase.FOLLOWING_UP or state.actions == 0:
        end_activation(dice, table)
        carry_on(dice, table)


@rule
def is_wiped_out(table: Table) -> bool:
    """Either side, in a fight to the death."""
    a, b = table.state.troops[A], table.state.troops[B]
    return not table.scoring.in_use and (a.standing | a.waiting == 0 or b.standing | b.waiting == 0)


@rule
def activate(dice: Dice, table: Table, unit: int) -> None:
    """A unit that is shaken spends its activation recovering."""
    state, troops, name = table.state, table.state.troops[table.state.side], who(table.state.side, unit)
    state.turn, state.active, state.actions, state.moved, state.charging = (
        state.side,
        unit,
        table.rules.actions,
        False,
        False,
    )
    troops.ready, state.extra_move = troops.ready & ~(1 << unit), 0
    signal(dice, Happening.ACTS, name, 0, 0)
    if table.rules.has_squads:
        close_ranks(dice, table, state.side, unit)
    if troops.shaken >> unit & 1:
        note(dice, "{:name} stays idle, and is no longer shaken.", (name,))
        set_shaken(dice, table, state.side, unit, 0)
        state.actions = 0
    elif table.rules.has_extra_move:
        state.extra_move = extra_move_of(dice, table, unit)
        note(dice, "{:name} may move {} further.", (name, state.extra_move), when=state.extra_move > 0)


@rule
def extra_move_of(dice: Dice, table: Table, unit: int) -> int:
    """A squad with a hero has the lesser of their two. They share a lot, so two alike have the same."""
    side, lot = table.state.side, lot_for(lot_of_action(table), MOVING_MORE)
    hero = table.forces[side].heroes[unit]
    inches = result_of_unit_rule(
        dice, table.tables, who(side, unit), kind_now(table, side, unit, unit), EXTRA_MOVE, lot
    )
    if inches and hero != NOBODY:
        kind = kind_now(table, side, unit, hero)
        inches = min(inches, result_of_unit_rule(dice, table.tables, who(side, hero), kind, EXTRA_MOVE, lot))
    return inches


@rule
def move(dice: Dice, table: Table, means: int, number: int) -> int:
    """It gives the target of a charge, or NOBODY. One that must move and then attack does not after it disengages."""
    state, moves, troops = table.state, table.moves[means], table.state.troops[table.state.side]
    at, mover, inches = place_of(troops, state.active), who(state.side, state.active), 0.0
    state.from_x, state.from_y = at
    for leg in range(moves.legs):
        end = Point(lane(moves.path_x, leg * WIDE + number), lane(moves.path_y, leg * WIDE + number))
        if end != at:
            stands_at(dice, mover, end.x, end.y)
        at, inches = end, inches + sqrt(squared(at, end))
    disengages = troops.contacts[state.active] != 0
    put(table, state.side, state.active, at)
    state.moved, state.charging, state.extra_move = True, troops.contacts[state.active] != 0, 0
    if moves.charges >> number & 1:
        target = moves.targets[number]
        told = (
            mover,
            who(1 - state.side, target),
            gap_from(table, Point(state.from_x, state.from_y), target),
            at.x,
            at.y,
        )
        note(dice, "{:name} charges {:name} from {} away, and ends at ({:.1f}, {:.1f}).", told)
        return target
    state.actions = 0 if (disengages and table.rules.moves_first) or means == RUSHES else state.actions - 1
    tell_move(dice, table, means, disengages, (mover, inches, at.x, at.y))
    return NOBODY


@rule
def tell_move(dice: Dice, table: Table, means: int, disengages: bool, told: tuple[int, float, float, float]) -> None:
    if table.state.phase == Phase.SCOUTING:
        note(dice, "{:name} scouts {:.1f}, to ({:.1f}, {:.1f}).", told)
    elif table.state.phase == Phase.FOLLOWING_UP:
        note(dice, "{:name} follows up {:.1f}, to ({:.1f}, {:.1f}).", told)
    elif disengages:
        note(dice, "{:name} disengages {:.1f}, to ({:.1f}, {:.1f}).", told)
    elif table.state.charging:
        note(dice, "{:name} moves {:.1f} into contact, at ({:.1f}, {:.1f}).", told)
    elif table.rules.has_orders:
        note(dice, "{:name} rushes {:.1f}, to ({:.1f}, {:.1f}).", told, when=means == RUSHES)
        note(dice, "{:name} advances {:.1f}, to ({:.1f}, {:.1f}).", told, when=means != RUSHES)
    else:
        note(dice, "{:name} moves {:.1f}, to ({:.1f}, {:.1f}).", told)


@rule
def take_place(dice: Dice, table: Table, moves: Moves, number: int) -> None:
    side, unit, spot = (
        table.state.side,
        table.state.active,
        Point(lane(moves.path_x, number), lane(moves.path_y, number)),
    )
    put(table, side, unit, spot)
    note(dice, "{:name} takes its place at ({:.1f}, {:.1f}).", (who(side, unit), spot.x, spot.y))
    note(dice, "", (Mark.PLACED, who(side, unit), spot.x, spot.y))
    signal(dice, Happening.STANDS, who(side, unit), spot.x, spot.y)
    mark_numbers(dice, table, side, unit)


@rule
def arrive(dice: Dice, table: Table, moves: Moves, number: int) -> None:
    side, unit, troops = table.state.side, table.state.active, table.state.troops[table.state.side]
    spot, it = Point(lane(moves.path_x, number), lane(moves.path_y, number)), 1 << unit
    troops.waiting, troops.arrived = troops.waiting & ~it, troops.arrived | it
    troops.standing, troops.ready = troops.standing | it, troops.ready | it
    put(table, side, unit, spot)
    note(dice, "{:name} arrives at ({:.1f}, {:.1f}).", (who(side, unit), spot.x, spot.y))
    stands_at(dice, who(side, unit), spot.x, spot.y)
    mark_numbers(dice, table, side, unit)


@rule
def fight(dice: Dice, table: Table, target: int, weapon: int, is_charge: bool) -> None:
    """The active unit attacks. If only one of the two is left after a melee, and is free, it may follow up."""
    state, side, unit = table.state, table.state.side, table.state.active
    if is_charge:
        volley = blows(table, side, unit, target, ALL, True, gap_from(table, Point(state.from_x, state.from_y), target))
    else:
        volley = volley_at(table, target, weapon)
    attack(dice, table, volley)
    stands, target_stands = state.troops[side].standing >> unit & 1, state.troops[1 - side].standing >> target & 1
    is_spent = table.rules.moves_first or not stands or state.troops[side].shaken >> unit & 1 == 1
    state.actions, state.charging = 0 if is_spent else state.actions - 1, False
    table.survey.still_holds = stands & target_stands == 1 and not is_spent
    winner_side, winner = (side, unit) if stands else (1 - side, target)
    is_alone = stands != target_stands and not state.troops[winner_side].contacts[winner]
    if table.rules.follow_up and volley.distance == 1 and is_alone:
        state.phase = Phase.FOLLOWING_UP.value
        begin_free_action(table, winner_side, winner)


@rule
def end_activation(dice: Dice, table: Table) -> None:
    state, side = table.state, table.state.turn
    table.survey.still_holds = False
    if state.troops[1 - side].wounded:
        shake_the_wounded(dice, table, 1 - side)
    for each in range(2):
        if table.forces[each].joined:
            release_heroes(dice, table, each)
    if state.first_finished == NOBODY:
        state.first_finished = (
            side if not state.troops[side].ready else NOBODY if state.troops[1 - side].ready else 1 - side
        )
    state.phase, state.side = Phase.ACTING.value, 1 - side if table.rules.alternates else side


@rule
def end_round(dice: Dice, table: Table) -> None:
    state = table.state
    state.is_over = state.round == table.victory.turn_limit
    if table.scoring.in_use:
        note(dice, "End of round {}:", (state.round,))
        settle_objectives(dice, table)
        if state.is_over or not table.scoring.at_the_end:
            score(dice, table)
