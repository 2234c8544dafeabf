"""Laying a skirmish out from its scenario and teams."""

from functools import reduce
from operator import or_
from typing import Any
from zlib import crc32

from warodds.battles.battle_rules import Layout
from warodds.battles.decisions import seat
from warodds.battles.ground.scenario import formation
from warodds.battles.ground.terrain import lay_out_ground
from warodds.battles.victory import A
from warodds.engine.records import words_of
from warodds.games.urban_war.rules.house_ruled import check_damage_luck, check_morale_luck
from warodds.games.urban_war.rules.skirmish.state import Model, Side, Skirmish
from warodds.games.urban_war.rules.special import Check
from warodds.games.urban_war.tactics.skills import HABITS, STYLES
from warodds.games.urban_war.units import Profile
from warodds.games.urban_war.weapons import Kit
from warodds.rosters.special.rows import Who


def _lay_out_ground(inputs: Any) -> Skirmish:
    fight = Skirmish().set(edges=inputs.edges, shock_on=inputs.shock_on, ties=inputs.fs_ties)
    lay_out_ground(fight.ground, inputs.scenario)
    inputs.lay_out_victory(fight.victory)
    return fight


def _form_up(side: Side, number: int, count: int, inputs: Any) -> None:
    """On a symmetric table both sides form up at the near end, and deployment turns one of them about."""
    (zone,) = inputs.scenario.zones()[A if inputs.scenario.symmetric else number]
    places = formation(zone, count)
    side.set(count=count, styles=STYLES, habits=HABITS[(inputs.a_skill, inputs.b_skill)[number]])
    side.set(slack_x=zone.x.high - max(x for x, _ in places), slack_y=zone.y.high - max(y for _, y in places))
    side.xs[:count], side.ys[:count] = zip(*places, strict=True)


def _enlist(model: Model, unit: Profile) -> None:
    _copy_profile(model, unit)
    _forget_names(nameless := _copy_profile(Model(), unit))
    model.set(checksum=crc32(words_of(nameless).tobytes()))
    for effect in unit.kit.effects:
        if effect.checks & Check.DAMAGE:
            check_damage_luck(effect.luck, effect.label)
        if effect.checks & Check.MORALE:
            check_morale_luck(effect.luck, effect.label)


def _copy_profile(model: Model, unit: Profile) -> Model:
    model.set(assault=unit.as_, shooting=unit.sh, toughness=unit.t, wounds=unit.w, command=unit.cd)
    model.set(size=unit.sz, move=unit.mv, calibre=unit.cal, first_strike=unit.fs, commander=unit.commander)
    equip(model, unit.kit, unit.st)
    return model


def equip(model: Model, kit: Kit, strength: int) -> None:
    weapons, effects = kit
    for arm, each in zip(model.arms, weapons, strict=False):
        arm.set(label=each.label, range=each.range, strength=each.strength(strength), shots=each.shots)
        arm.set(template=each.template, indirect=each.indirect, lingering=each.lingering)
    model.set(range=weapons[0].range, guns=len(kit.guns), weapons=len(weapons), effect_count=len(effects))
    model.set(template=max(each.template for each in weapons), has_indirect=any(each.indirect for each in weapons))
    for row, effect in zip(model.effects, effects, strict=False):
        row.set(effect=effect)
    own, enemy, friends = (reduce(or_, (each.checks for each in effects if each.who == who), 0) for who in Who)
    model.set(own_checks=own, enemy_checks=enemy, friends_checks=friends)


def _forget_names(model: Model) -> None:
    """Those of rules for friends matter, since one rule counts once."""
    for arm in model.arms:
        arm.set(label=0)
    for row in model.effects[: model.effect_count]:
        effect = row.effect
        row.set(effect=effect._replace(label=0, family=effect.family if model.friends_checks else 0))


LAYOUT = Layout(
    *(_lay_out_ground, lambda fight: fight.sides, _form_up, lambda side: side.models, _enlist),
    seat=seat,
    forget_names=_forget_names,
)
