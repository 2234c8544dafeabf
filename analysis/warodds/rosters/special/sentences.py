"""A row put back into a plain sentence, so that a designer can see what was understood."""

from collections.abc import Iterator
from math import inf

from warodds.errors import listed
from warodds.rosters.special.rows import ATTACKER, CONDITIONS, DEFENDER, Band, Deed, Kind, Row, StatCondition, When, Who

ENEMIES = {ATTACKER: "Its attacker", DEFENDER: "Its target"}
DEEDS = {
    Deed.SET: "has its {thing} set to {number}",
    Deed.REROLL: "rerolls failed {thing}",
    Deed.REROLL_FACE: "rerolls {face}s on {thing}",
    Deed.PASS: "passes all {thing}",
    Deed.FAIL: "fails all {thing}",
    Deed.SAVE: "ignores each wound on a d{sides} roll of {number} or more",
    Deed.IGNORE_GROUND: "ignores difficult ground",
}
CLAUSES = {
    "shooting": "the attack is {}a shot",
    "melee": "the attack is {}in melee",
    "charging": "the attacker is {}charging",
    "moved": "the attacker has {}moved",
    "overwatch": "the attacker is {}on overwatch",
    "large target": "the target is {}large",
    "target in cover": "the target is {}in cover",
    "fatigued": "the attacker is {}fatigued",
}


def sentence_for(row: Row) -> str:
    conditions = listed(_clauses(row.when), "and")
    return f"{_whose(row)} {_deed(row)}{f' when {conditions}' if conditions else ''}."


def _whose(row: Row) -> str:
    if row.who == Who.FRIENDS:
        return f"Each other friend within {row.radius:g} inches"
    if row.who == Who.SELF:
        return "It"
    return ENEMIES.get(ATTACKER if row.subject.is_standing else row.subject.owners, "Its attacker or its target")


def _deed(row: Row) -> str:
    subject, number = row.subject, row.number
    if row.deed == Deed.ADD:
        return f"has {number:+} {'' if subject.is_stat else 'on '}{subject.thing}"
    if row.deed == Deed.EXTRA:
        successes = (
            f"{abs(number)} {'more' if number > 0 else 'fewer'} {'success' if abs(number) == 1 else 'successes'}"
        )
        return f"scores {successes} for each natural {row.face} on {subject.thing}"
    if row.deed == Deed.WOUNDS:
        wounds = f"{number} {'wound' if number == 1 else 'wounds'}"
        if subject.kind == Kind.WOUND:
            return f"takes {wounds} for each that it is dealt"
        is_damage = subject.name == "damage"
        return (
            f"causes {wounds} with each damaging hit"
            if is_damage
            else f"counts each success on {subject.thing} as {number}"
        )
    if row.deed == Deed.IGNORE_COVER:
        return "ignores cover" if subject.owners == ATTACKER else "gets nothing from cover"
    if row.deed == Deed.IGNORE_RULE:
        return f"{'gets nothing from' if row.who == Who.ENEMY else 'ignores'} {row.ignored} on {subject.thing}"
    return DEEDS[row.deed].format(thing=subject.thing, number=number, face=row.face, sides=subject.sides)


def _clauses(when: When) -> Iterator[str]:
    for name, bit in CONDITIONS.items():
        if bit & (when.needs | when.bars):
            yield CLAUSES[name].format("" if bit & when.needs else "not ")
    yield from _distances(when.distance, "the two are more than {:g} inches apart", "the two are within {:g} inches")
    start = "the shot or charge comes from "
    yield from _distances(when.start, start + "more than {:g} inches away", start + "within {:g} inches")
    yield from map(_about_a_stat, when.stats)


def _distances(band: Band, beyond: str, within: str) -> Iterator[str]:
    if band.beyond > -inf:
        yield beyond.format(band.beyond)
    if band.within < inf:
        yield within.format(band.within)


def _about_a_stat(condition: StatCondition) -> str:
    owner, path, least, most, is_denied = condition
    amount = f" {least:g} or more" * (least != 1) if most == inf else f" {most:g}" + " or less" * (least == -inf)
    has = "does not have" if is_denied else "has"
    return f"the {'attacker' if owner == ATTACKER else 'target'} {has} {path[-1].replace('_', ' ').strip()}{amount}"
