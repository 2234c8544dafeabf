"""The forecast for a hero that might join a squad, and for a unit that might go into reserve."""

from warodds.battles.table.deployment import RESERVING
from warodds.battles.table.forecast.enemies import SLOWEST
from warodds.battles.table.state import Table
from warodds.engine.dice import rule
from warodds.engine.lanes import first_of, lane, rest_of
from warodds.players.choices import Deploying, Group, foresee, foresee_nothing, foresee_one


@rule
def forecast_deployments(table: Table, group: Group) -> None:
    foresee_nothing(table.choices, group)
    if group.means == RESERVING:
        scores_early = table.ground.objectives.count > 0 and not table.scoring.at_the_end
        foresee(group, Deploying.RESERVES, 1.0)
        foresee(group, Deploying.MISSES, min((1 + scores_early) / table.victory.turn_limit, 1.0))
        return
    force, hero, left = table.forces[table.state.side], table.state.active, group.legal
    while left:
        number, squad, left = first_of(left), group.first + first_of(left), rest_of(left)
        if squad == hero:
            continue
        worth, health = lane(force.worth, squad), lane(force.health, squad)
        gap = lane(force.pace, squad) - lane(force.pace, hero)
        faster = squad if gap > 0 else hero
        scouts_alike = (lane(force.scouts, squad) > 0) == (lane(force.scouts, hero) > 0)
        reserve_alike = (lane(force.reserves, squad) > 0) == (lane(force.reserves, hero) > 0)
        steadies = max(lane(force.nerve, hero) - lane(force.nerve, squad), 0.0) * table.rules.has_morale
        foresee_one(group, Deploying.JOINS, number, 1.0)
        foresee_one(group, Deploying.SQUAD_WORTH, number, worth)
        foresee_one(group, Deploying.SHELTER, number, health / (health + lane(force.health, hero)))
        foresee_one(
            group,
            Deploying.SLOWS,
            number,
            abs(gap) / max(lane(force.pace, faster), SLOWEST) * lane(force.worth, faster),
        )
        foresee_one(group, Deploying.UNLIKE, number, float((force.shooters >> squad ^ force.shooters >> hero) & 1))
        foresee_one(group, Deploying.SPOILS_DEPLOYMENT, number, 0.0 if scouts_alike and reserve_alike else 1.0)
        foresee_one(group, Deploying.STEADIES, number, steadies * worth)
