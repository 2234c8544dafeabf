"""The forecast of one decision, and how the fight stands as it is taken."""

from math import sqrt

from warodds.battles.table.forecast.activations import forecast_activations
from warodds.battles.table.forecast.attacks import forecast_attacks
from warodds.battles.table.forecast.deployments import forecast_deployments
from warodds.battles.table.forecast.enemies import SLOWEST, look_at_enemies, soft
from warodds.battles.table.forecast.moves import forecast_moves
from warodds.battles.table.forecast.objectives import look_at_objectives, objective_of_active
from warodds.battles.table.scoring import points_now
from warodds.battles.table.state import LONG, Phase, Table
from warodds.battles.victory import NOBODY, A, B
from warodds.engine.dice import rule
from warodds.engine.lanes import lane, size_of
from warodds.players.choices import Context, Verb


@rule
def forecast(table: Table) -> None:
    look_at_objectives(table)
    set_context(table)
    if table.state.active != NOBODY and table.state.phase != Phase.DEPLOYING:
        look_at_enemies(table)
    for number in range(table.choices.count):
        group = table.choices.groups[number]
        if group.verb == Verb.ACTIVATE:
            forecast_activations(table, group)
        elif group.verb == Verb.ATTACK:
            forecast_attacks(table, group)
        elif group.verb == Verb.DEPLOY:
            forecast_deployments(table, group)
        else:
            forecast_moves(table, group)


@rule
def margin(table: Table) -> float:
    """How far side A is ahead, from -1 to 1. Points that wait for the end count for more as that nears."""
    state, a, b = table.state, table.state.troops[A], table.state.troops[B]
    lead = float(a.score - b.score)
    if table.scoring.at_the_end and not state.is_over:
        points = points_now(table)
        lead = (points[A] - points[B]) * max(state.round - 1, 0) / (2 * table.victory.turn_limit)
    ahead = (a.strength - b.strength) / (table.sides[A].count + table.sides[B].count)
    return float(soft(lead / table.scoring.usual_lead + ahead if table.scoring.in_use else 4 * ahead))


@rule
def set_context(table: Table) -> None:
    state, context, rounds = table.state, table.choices.context, table.victory.turn_limit
    own, other, troops = table.forces[state.side], table.forces[1 - state.side], state.troops[state.side]
    ahead = size_of(troops.ready) - size_of(state.troops[1 - state.side].ready)
    context[Context.ALWAYS.value] = 1.0
    context[Context.TIME_LEFT.value] = 1 - 2 * state.round / (rounds + 1)
    context[Context.IS_LAST_ROUND.value] = state.round == rounds
    context[Context.LEAD.value] = margin(table) * (2 if state.side == A else -2)
    context[Context.ACTIVATIONS_AHEAD.value] = soft(ahead / 2)
    context[Context.OUTSHOOTS.value] = (own.firepower - other.firepower) / (own.firepower + other.firepower)
    acts, unit = state.active != NOBODY, max(state.active, 0)
    reach = lane(own.reaches[LONG].most, unit) - table.rules.engagement
    context[Context.ACTS_AGAIN.value] = acts and state.actions > 1
    context[Context.IS_ENGAGED.value] = acts and troops.contacts[unit] != 0
    context[Context.WORTH.value] = acts * soft(lane(own.worth, unit) - 1) * 2
    context[Context.IS_HURT.value] = acts * (1 - lane(troops.health, unit) / lane(own.health, unit))
    context[Context.RANGE.value] = acts * reach / (reach + lane(own.move, unit) + SLOWEST)
    context[Context.IS_PLACED.value] = state.phase != Phase.ACTING
    objective = objective_of_active(table)
    context[Context.IS_NEEDED.value] = 0.0 if objective == NOBODY else lane(table.outlook.own_hold, objective)
    context[Context.FEROCITY.value] = acts * (2 * soft(4 * sqrt(lane(own.ferocity, unit))) - 1) * 2
