"""Shooting and melee: who strikes when, with what, in what situation, and to what effect."""

import re
from math import ceil

from table_games import GIVEN, GIVEN_DISTANCE, SITUATION, WHOLE_SITUATION
from table_referee.geometry import EITHER_WAY, GIVES_COVER, HAIR, cuts, from_rectangle
from table_referee.morale import settle_melee
from table_referee.steps import FATIGUED
from table_referee.weapons import count_left, deals_lumps, mean_damage, objection, usable, wounds_from
from warodds.battles.trail import Mark

CHOSEN, ALL, FIRST, REST = "chosen", "all", "first", "rest"
"""Which weapons a unit strikes with."""


def parties(field):
    """The active unit and its target, in the attack that comes next."""
    step = field.ahead(lambda each: each.kind is Mark.ATTACKS)
    field.require(step.kind is Mark.ATTACKS, "an attack is marked")
    pair = [field.units[who] for who in step.values[:2]]
    return pair[::-1] if field.next.kind == "strikes first" else pair


def attack(field, unit, target, has_moved, run_ups, is_charge=False):
    """`run_ups` are the distances from which it may have charged, or {0}. It gives whether this was a melee."""
    field.require(target in field.standing(1 - unit.side), "a target is a standing enemy")
    is_melee = is_charge or unit.gap(target) <= field.rules.engagement + HAIR
    if not is_charge:
        field.require(
            is_melee or not field.contacts(unit, -HAIR), "an engaged unit attacks one that it is engaged with"
        )
        field.require(not (is_melee and field.orders and has_moved), "only a charge leads to a melee")
        field.require(not field.rules.models or usable(field, unit, target, is_melee), "a squad has a weapon to use")
    own = Volley(field, unit, target, is_melee, has_moved, run_ups)
    strikes_back, was_charged = is_melee and field.melee.strikes_back, run_ups != {0}
    taken = Volley(field, target, unit).answer("strikes first", FIRST) if strikes_back and was_charged else None
    dealt = own.strike(ALL if is_charge or field.rules.models else CHOSEN) if unit.all_health else 0
    answers = [taken]
    if strikes_back and unit.all_health and target.all_health and (field.rules.models or taken is None):
        answers.append(Volley(field, target, unit).answer("strikes back", REST if was_charged else ALL))
    field.require(field.next.kind != "strikes back", "only a survivor of a melee strikes back, and once")
    answers = [each for each in answers if each is not None]
    if is_melee and field.melee.tires:
        unit.is_fatigued, target.is_fatigued = True, target.is_fatigued or bool(answers)
    if is_melee and field.rules.morale and unit.all_health and target.all_health:
        settle_melee(field, unit, target, dealt - sum(answers))
    field.seen["into melee"] += not is_melee and bool(field.contacts(target, -HAIR))
    return is_melee


class Volley:
    """All that one unit does to another at once. By default it is in return, in a melee."""

    def __init__(self, field, unit, target, is_melee=True, has_moved=False, run_ups=(0,)):
        self.field, self.unit, self.target, self.is_melee = field, unit, target, is_melee
        covers = {
            not is_melee
            and any(
                cuts(area, unit.at, target.at, margin) and from_rectangle(unit.at, area) > unit.radius + 1 - margin
                for area in field.pieces(GIVES_COVER)
            )
            for margin in EITHER_WAY
        }
        self.true = {
            "distance": {1 if is_melee else ceil(unit.gap(target) + margin) for margin in EITHER_WAY},
            "cover": covers,
            "moved": {has_moved},
            "charging": {each > 0 for each in run_ups},
            "targets": {target.all_models},
            "fatigued": {is_melee and field.melee.tires and (unit.is_fatigued or unit.is_shaken)},
            "charged_from": set(run_ups),
        }

    def truth(self, member, weapon):
        """For each part of the situation, the values that a referee would accept."""
        return self.true | {"count": {count_left(self.field, member, weapon)}, "hurt": {self.target.hurt}}

    def hardest(self, member, weapon):
        return {name: max(values) for name, values in self.truth(member, weapon).items()}

    def choices(self, which, margin):
        """The sets of weapons that it may use: for a squad one set, and for a lone model each of its best."""
        field, weapons = self.field, usable(self.field, self.unit, self.target, self.is_melee, margin)
        sets = [weapons]
        if weapons and not field.rules.models:
            means = [mean_damage(field, each[1], self.target, self.hardest(*each)) for each in weapons]
            sets = [[each] for each, mean in zip(weapons, means, strict=True) if mean > max(means) - 1e-6]

        def is_due(weapon):
            return which == ALL or (which == FIRST) == bool(field.melee.first and weapon.first)

        return [[each for each in own if is_due(each[1])] for own in sets]

    def answer(self, words, which):
        """It gives the wounds dealt, or None if it has nothing to strike with."""
        field, step = self.field, self.field.take(words)
        field.require(not step or step.values[0] == self.unit.who, "it is the target that strikes in return")
        field.require(bool(step) in map(bool, self.choices(which, HAIR)), f"a unit with weapons to do so {words}")
        field.seen[words] += bool(step)
        return self.strike(which) if step else None

    def strike(self, which):
        """It gives the wounds dealt."""
        field, target, before, used = self.field, self.target, self.target.all_health, []
        may, must = ([], []) if which == CHOSEN else (self.choices(which, HAIR), self.choices(which, -HAIR))
        must = [[each for each in own if self.can_harm(*each)] for own in must]
        while step := field.take("attacks"):
            field.require(target.all_health, "a target is a standing enemy")
            used.append(self.use(step))
        mark = field.expect("the words agree with the trail", Mark.ATTACKS, self.unit.who, target.who)
        if used and field.table.die_by_die(used[0][1], target.profile, self.hardest(*used[0]))[0] is None:
            target.wound(mark.values[2])
        field.require(mark.values[2] == before - target.all_health, "damage follows the dice")
        if which == CHOSEN:
            field.require(len(used) == 1, "a lone model attacks with one weapon")
        else:
            is_right = any(used == [each for each in own if each in used] for own in may)
            field.require(is_right, "a unit uses the weapons that are due, once each and in order")
            is_whole = any(set(own) <= set(used) for own in must) or not target.all_health
            field.require(is_whole, "a unit uses all the weapons that are due")
        self.losses(before - target.all_health)
        field.seen["several weapons"] += len(used) > 1
        return before - target.all_health

    def can_harm(self, member, weapon):
        return self.field.table.can_harm(weapon, self.target.profile, self.hardest(member, weapon))

    def use(self, step):
        field, target, member = self.field, self.target, self.field.units[step.values[0]]
        field.require(member in self.unit.members and step.values[1] == target.who, "the words agree with the trail")
        named = (
            each for each in member.profile.weapons if re.search(rf" with {re.escape(each.name)}(,| \()", step.words)
        )
        weapon = next(named if field.table.has_weapons else iter(member.profile.weapons), None)
        field.require(weapon, "a unit uses a weapon of its own")
        fault = objection(field, self.unit, member, weapon, target, self.is_melee, HAIR)
        field.require(not fault, fault)
        situation = self.situation(step, self.truth(member, weapon))
        faces, count = field.table.die_by_die(weapon, target.profile, situation)
        if faces is not None:
            field.require(len(step.faces) == count, "an attack rolls its dice")
            target.wound(wounds_from(field, weapon, target, [faces[face - 1] for face in step.faces]))
        field.seen.update({"least range": bool(weapon.min_range), "lumps": deals_lumps(field, weapon)})
        field.seen.update(
            {"hero's weapon": member is not self.unit, "weapons lost": situation["count"] < weapon.carried}
        )
        field.seen["shoots the veiled"] += target.profile.veiled and not self.is_melee
        return member, weapon

    def situation(self, step, true):
        """What the words state, and what the rule says that it was given, must both be true."""
        count = re.search(r"\((\d+) of them\)", step.words)
        stated = {"distance": int(re.search(r"(\d+) away", step.words)[1]), "cover": "in cover" in step.words}
        stated |= {"count": int(count[1]) if count else 1, "fatigued": step.noted(FATIGUED) is not None}
        given = dict(zip(WHOLE_SITUATION, step.noted(GIVEN, GIVEN_DISTANCE) or (), strict=False))
        for name, value in [*stated.items(), *given.items()]:
            self.field.require(value in true[name], f"the situation is true: {name}")
        situation = {name: min(values) for name, values in true.items()} | stated | given
        self.field.seen.update(name for name in (*SITUATION[1:], "fatigued") if situation[name])
        return situation

    def losses(self, damage):
        field, target, is_squad = self.field, self.target, self.target.profile.models > 1
        if not target.all_health:
            field.expect("a unit with no health left falls", "is wiped out" if is_squad else "is killed", target.who)
            field.take_off(target, "a unit with no health left falls")
            field.seen["death"] += 1
            return
        if damage:
            left = target.all_models if is_squad else target.health
            field.expect("losses are told", "takes", target.who, damage, left)
        field.shows_numbers(target)
