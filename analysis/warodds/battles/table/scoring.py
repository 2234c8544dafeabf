"""Objectives, points and the end of a fight. No unit's price enters into it."""

from warodds.battles.happenings import Happening, tell_standing
from warodds.battles.table.luck import who
from warodds.battles.table.squads import own_health
from warodds.battles.table.state import Scoring, Table
from warodds.battles.trail import Mark
from warodds.battles.victory import NOBODY, A, B, Remains, ScoredEnding, ending, ending_on_points
from warodds.engine.dice import Dice, note, rule
from warodds.engine.lanes import Lanes, bits, greater, lane, lanes, lesser, put_lanes, size_of, where
from warodds.engine.signals import signal


@rule
def control(scoring: Scoring, own: Lanes, other: Lanes, holder: Lanes) -> Lanes:
    """1 where an objective is one side's, -1 where it is the other's, and else 0. They have so many units on each."""
    kept = holder * (1.0 if scoring.stay_taken else 0.0)
    if scoring.needs_to_be_alone:
        return where(own + other > 0.0, lesser(own, 1.0) - lesser(other, 1.0), kept)
    return where(abs(own - other) > 0.0, greater(lesser(own - other, 1.0), -1.0), kept)


@rule
def settle_objectives(dice: Dice, table: Table) -> None:
    state = table.state
    present = lanes(state.troops[A].present, 0), lanes(state.troops[B].present, 0)
    put_lanes(state.holders, 0, control(table.scoring, present[A], present[B], lanes(state.holders, 0)))
    for number in range(table.ground.objectives.count):
        holder = A if lane(state.holders, number) > 0 else B if lane(state.holders, number) < 0 else NOBODY
        note(dice, "Side {:side} holds objective {}.", (holder, number + 1), when=holder != NOBODY)
        note(dice, "", (Mark.HOLDS, number, holder, 0))


@rule
def score(dice: Dice, table: Table) -> None:
    troops, points = table.state.troops, points_now(table)
    for side in range(2):
        troops[side].score, troops[side].removed = troops[side].score + points[side], 0
    note(dice, "The score is {} to {}.", (troops[A].score, troops[B].score))
    note(dice, "", (Mark.SCORES, 0, troops[A].score, troops[B].score))


@rule
def points_now(table: Table) -> tuple[int, int]:
    holders, lead = lanes(table.state.holders, 0), table.state.troops[A].removed - table.state.troops[B].removed
    a, b = size_of(bits(holders > 0.0)), size_of(bits(holders < 0.0))
    return points_for(table.scoring, a, b, lead > 0), points_for(table.scoring, b, a, lead < 0)


@rule
def points_for(scoring: Scoring, held: int, enemy_held: int, removed_more: bool) -> int:
    return (
        scoring.each_objective * held
        + scoring.any_objective * (held >= 1)
        + scoring.two_objectives * (held >= 2)
        + scoring.more_objectives * (held > enemy_held)
        + scoring.more_removed * removed_more
    )


@rule
def remains(table: Table, side: int) -> Remains:
    """A hero in a squad counts. A unit that is still in reserve does not, or hiding there could win a tie-break."""
    troops, units, left, full = table.state.troops[side], 0, 0, 0
    for unit in range(table.sides[side].count):
        health, profile = int(lane(troops.health, unit)) * (troops.standing >> unit & 1), table.sides[side].units[unit]
        if health:
            units += (own_health(table, side, unit) > 0) + (table.forces[side].heroes[unit] != NOBODY)
        left, full = left + health, full + profile.health * profile.models
    return Remains(units, left, full)


@rule
def census(dice: Dice, table: Table) -> None:
    """A hero is where its squad is."""
    for side in range(2):
        troops = table.state.troops[side]
        for unit in range(table.sides[side].count):
            hero, is_on = table.forces[side].heroes[unit], troops.on_objectives >> unit & 1
            if troops.standing >> unit & 1 and own_health(table, side, unit):
                signal(dice, Happening.REMAINS, who(side, unit), is_on, 0)
            if troops.standing >> unit & 1 and hero != NOBODY:
                signal(dice, Happening.STANDS, who(side, hero), lane(troops.x, unit), lane(troops.y, unit))
                signal(dice, Happening.REMAINS, who(side, hero), is_on, 0)
    for side in range(2):
        tell_standing(dice, side, remains(table, side), table.state.troops[side].score)


@rule
def result(dice: Dice, table: Table) -> ScoredEnding:
    state, a, b = table.state, remains(table, A), remains(table, B)
    a_score, b_score = state.troops[A].score, state.troops[B].score
    if table.scoring.in_use:
        return ScoredEnding(
            ending_on_points(dice, table.victory, a, b, state.round, a_score - b_score), a_score, b_score
        )
    return ScoredEnding(ending(dice, table.victory, a, b, state.round), a_score, b_score)
