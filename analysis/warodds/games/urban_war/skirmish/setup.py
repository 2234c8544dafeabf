"""Laying a skirmish out from its scenario and teams."""

from functools import reduce
from math import ceil
from operator import or_
from typing import Any

from warodds.battles.battle_rules import Layout
from warodds.battles.ground.measuring import Obstacle
from warodds.battles.ground.scenario import Rectangle
from warodds.battles.victory import A
from warodds.errors import ForbiddenError
from warodds.games.urban_war.armoury.equipment import Kit
from warodds.games.urban_war.rules.house_ruled import check_damage_luck, check_morale_luck
from warodds.games.urban_war.rules.skirmish.state import Model, Side, Skirmish
from warodds.games.urban_war.rules.special import Check
from warodds.games.urban_war.skirmish.scenario import Material, SkirmishScenario
from warodds.games.urban_war.tactics.skills import HABITS
from warodds.games.urban_war.units import Profile
from warodds.rosters.special.rows import MOVED, Who

SPACINGS = (2.0, 1.5, 1.0)


def _lay_out_ground(inputs: Any) -> Skirmish:
    fight = Skirmish().set(edges=inputs.edges, shock_on=inputs.shock_on, ties=inputs.fs_ties)
    _lay_out_table(fight, inputs.scenario)
    inputs.lay_out_victory(fight.victory)
    return fight


def formation(zone: Rectangle, count: int) -> list[tuple[float, float]]:
    """Places in lines along the zone's longer side, from its low corner, with the most central place first."""
    short, long = sorted((zone.x.length, zone.y.length))
    spacing = next((each for each in SPACINGS if (long // each + 1) * (short // each + 1) >= count), None)
    if spacing is None:
        raise ForbiddenError(f"{count} models do not fit an inch apart in the deployment zone at {zone}.")
    lines = ceil(count / (long // spacing + 1))
    across = ceil(count / lines)
    places = [(index % across * spacing, index // across * spacing) for index in range(count)]
    places.sort(key=lambda place: abs(place[0] - (across - 1) * spacing / 2))
    turned = zone.y.length > zone.x.length
    return [(zone.x.low + (y if turned else x), zone.y.low + (x if turned else y)) for x, y in places]


def _lay_out_table(fight: Skirmish, scenario: SkirmishScenario) -> None:
    fight.set(width=scenario.table.width, depth=scenario.table.depth)
    fight.set(symmetric=scenario.symmetric, initiative=scenario.initiative)
    if objective := scenario.objective:
        fight.set(objective_x=objective.x, objective_y=objective.y, objective_radius=objective.radius)
    for material, area in scenario.obstacles():
        add_obstacle(fight, material, Obstacle(area.x.middle, area.y.middle, area.x.length / 2, area.y.length / 2))


def add_obstacle(fight: Skirmish, material: Material, area: Obstacle) -> None:
    among = fight.buildings if material == Material.BLOCKING else fight.walls
    index = among.count
    among.x[index], among.y[index], among.half_width[index], among.half_depth[index] = area
    among.set(count=index + 1, every=among.every | 1 << index)
    fight.solid_walls |= (material == Material.SOLID) << index


def _form_up(side: Side, number: int, count: int, inputs: Any) -> None:
    """On a symmetric table both sides form up at the near end, and deployment turns one of them about."""
    (zone,) = inputs.scenario.zones()[A if inputs.scenario.symmetric else number]
    places = formation(zone, count)
    side.set(count=count, habits=HABITS[(inputs.a_skill, inputs.b_skill)[number]])
    side.set(slack_x=zone.x.high - max(x for x, _ in places), slack_y=zone.y.high - max(y for _, y in places))
    for place, (x, y) in zip(side.places, places, strict=False):
        place.set(x=x, y=y)


def _copy_profile(model: Model, unit: Profile) -> None:
    model.set(assault=unit.as_, shooting=unit.sh, toughness=unit.t, wounds=unit.w, command=unit.cd)
    model.set(size=unit.sz, move=unit.mv, calibre=unit.cal, first_strike=unit.fs, commander=unit.commander)
    equip(model, unit.kit, unit.st)
    for effect in unit.kit.effects:
        if effect.checks & Check.DAMAGE:
            check_damage_luck(effect.luck, effect.label)
        if effect.checks & Check.MORALE:
            check_morale_luck(effect.luck, effect.label)


def equip(model: Model, kit: Kit, strength: int) -> None:
    weapons, effects = kit
    for arm, each in zip(model.arms, weapons, strict=False):
        arm.set(label=each.label, range=each.range, strength=each.strength(strength), shots=each.shots)
        arm.set(template=each.template, indirect=each.indirect)
    model.set(range=weapons[0].range, guns=len(kit.guns), weapons=len(weapons), effect_count=len(effects))
    model.set(has_template=any(each.template for each in weapons), has_indirect=any(each.indirect for each in weapons))
    for borne, effect in zip(model.effects, effects, strict=False):
        borne.set(effect=effect)
    own, enemy, friends = (reduce(or_, (each.checks for each in effects if each.who == who), 0) for who in Who)
    model.set(own_checks=own, enemy_checks=enemy, friends_checks=friends)
    model.set(minds_moving=any((each.needs | each.bars) & MOVED for each in effects if each.who == Who.SELF))


def _forget_names(model: Model) -> None:
    """Those of rules for friends matter, since one rule counts once."""
    for arm in model.arms:
        arm.set(label=0)
    for borne in model.effects[: model.effect_count]:
        effect = borne.effect
        borne.set(effect=effect._replace(label=0, family=effect.family if model.friends_checks else 0))


LAYOUT = Layout(
    *(_lay_out_ground, lambda fight: fight.sides, _form_up, lambda side: side.models, _copy_profile),
    forget_names=_forget_names,
)
