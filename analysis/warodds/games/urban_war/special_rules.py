"""What Urban War offers to the table of special rules, and each row in the form that its fight holds."""

from functools import reduce
from math import inf
from operator import or_

from warodds.engine.working import label_number
from warodds.games.urban_war.rules.bands import LONGEST_RANGE
from warodds.games.urban_war.rules.special import NO_TARGET, NO_WEAPON, OF_THE_ATTACKER, Check, Effect, Luck
from warodds.questions.inputs import label_of
from warodds.rosters.special.rows import (
    ATTACKER,
    CHARGING,
    CONDITIONS,
    DEFENDER,
    IN_MELEE,
    LARGE_TARGET,
    MOVED,
    OVERWATCH,
    SHOOTING,
    TARGET_IN_COVER,
    Band,
    Deed,
    Kind,
    Row,
    Subject,
    Who,
)
from warodds.rosters.special.rules import SpecialRule
from warodds.rosters.special.terms import SlipError, Terms
from warodds.rules import D10

COMMAND = reduce(
    or_,
    (Check.MORALE, Check.RALLY, Check.SHOCK, Check.EVADE, Check.INTERCEPT, Check.BREAK_OFF, Check.DISRUPTION),
    Check.TARGET_SELECTION.value,
)
STATS = Check.MV | Check.FS | Check.SHOTS | Check.BLOWS
TESTS = {label_of(each).replace("-", " "): each.value for each in Check} | {"command": COMMAND}
TESTS["to hit"] = Check.SHOOT | Check.MELEE
THINGS = {
    **{"shoot": "rolls to hit with a shot", "melee": "rolls to hit in melee", "damage": "damage rolls"},
    **{"cover": "cover saves", "wound": "saves against wounds", "mv": "MV", "fs": "FS"},
    **{"shots": "shots", "blows": "blows", "to hit": "rolls to hit"},
}
LUCKS = {
    **{Deed.REROLL: Luck.REROLL, Deed.REROLL_FACE: Luck.REROLL_ONES, Deed.PASS: Luck.PASS, Deed.FAIL: Luck.FAIL},
    Deed.IGNORE_COVER: Luck.FAIL,
}
PLAYED = "+N, -N, reroll, reroll 1s, pass, fail, save N+, wounds N or ignores cover"

SHOTS = [SHOOTING | how | cover for how in (0, MOVED, OVERWATCH) for cover in (0, TARGET_IN_COVER)]
BLOWS = [IN_MELEE, IN_MELEE | CHARGING | MOVED]
SCENES = {
    **dict.fromkeys([Check.SHOOT, Check.SHOTS, Check.SHOCK, Check.EVADE], SHOTS),
    **dict.fromkeys([Check.MELEE, Check.BLOWS, Check.FS], BLOWS),
    **dict.fromkeys([Check.DAMAGE, Check.WOUND], SHOTS + BLOWS),
    Check.COVER: [each for each in SHOTS if each & TARGET_IN_COVER],
    Check.DISRUPTION: [each for each in SHOTS if each & OVERWATCH],
    Check.TARGET_SELECTION: [each for each in SHOTS if not each & OVERWATCH],
    Check.INTERCEPT: [IN_MELEE | CHARGING | MOVED | OVERWATCH],
    Check.MORALE: [0, *SHOTS, *BLOWS],
    Check.RALLY: [0, IN_MELEE],
    Check.BREAK_OFF: [IN_MELEE],
    Check.MV: [0, CHARGING],
}
"""The conditions that can hold together at each check, besides a large target."""


def _subject(name: str, checks: int) -> Subject:
    kind = Kind.STAT if checks & STATS else Kind.WOUND if checks == Check.WOUND else Kind.ROLL
    owners = ATTACKER * bool(checks & OF_THE_ATTACKER) + DEFENDER * bool(checks & ~OF_THE_ATTACKER)
    return Subject(name, kind, THINGS.get(name, f"{name} tests"), owners, D10)


class UrbanWarTerms(Terms):
    limits_auras = False

    def __init__(self) -> None:
        self.subjects = {name: [_subject(name, checks)] for name, checks in TESTS.items()}
        self.conditions = [name for name in CONDITIONS if name != "fatigued"]
        self.other_words = {
            "shooting": "shoot",
            "move": "mv",
            "first strike": "fs",
            "cover save": "cover",
            "breakoff": "break off",
        }

    def check(self, row: Row) -> None:
        if row.deed not in (Deed.ADD, Deed.SAVE, Deed.WOUNDS, *LUCKS) or row.face > 1:
            raise SlipError("effect", f"Urban War does not play this. Give {PLAYED}.")
        if row.deed == Deed.WOUNDS and row.subject.name != "damage":
            raise SlipError("effect", "wounds goes only with the test damage.")
        if row.deed == Deed.IGNORE_COVER and _as_played(row).subject.name != "cover":
            raise SlipError("effect", "ignores cover goes only with the test cover, or with the bearer's own shoot.")
        effect = _effect(row)
        if effect.checks == Check.MV and (row.who == Who.ENEMY or (effect.needs | effect.bars) & ~CHARGING):
            raise SlipError("test", "MV can change for self or friends, and either always or by charging.")
        if not _can_hold(effect):
            raise SlipError("when", f"This is never true of {row.subject.name}.")

    def works_on(self, row: Row, *, is_missile: bool) -> bool:
        own, effect = OF_THE_ATTACKER & ~Check.MV & ~Check.INTERCEPT, _effect(row)
        checks = {Who.SELF: own, Who.ENEMY: ~OF_THE_ATTACKER & ~Check.RALLY & ~Check.BREAK_OFF}.get(Who(effect.who), 0)
        needs = effect.needs | (SHOOTING if is_missile else IN_MELEE)
        return _can_hold(effect._replace(checks=effect.checks & checks, needs=needs))


def effects_of(rule: SpecialRule) -> list[Effect]:
    labels = label_number(rule.name), label_number(rule.family)
    return [_effect(row, *labels, place) for place, row in enumerate(rule.rows)]


def _as_played(row: Row) -> Row:
    """A shot that ignores cover is one whose target fails its cover save."""
    is_of_a_shot = row.deed == Deed.IGNORE_COVER and row.who == Who.SELF and TESTS[row.subject.name] & Check.SHOOT
    return row._replace(who=Who.ENEMY, subject=_subject("cover", Check.COVER)) if is_of_a_shot else row


def _effect(row: Row, label: int = 0, family: int = 0, place: int = 0) -> Effect:
    """A row that names a distance needs a target."""
    row, (needs, bars, distance, *_) = _as_played(row), row.when
    return Effect(
        *(label, family, place, row.who.value, row.radius, TESTS[row.subject.name]),
        modifier=row.number if row.deed == Deed.ADD else 0,
        luck=LUCKS.get(row.deed, Luck.NONE).value,
        number={Deed.SAVE: D10 + 1 - row.number, Deed.WOUNDS: row.number}.get(row.deed, 0),
        needs=needs,
        bars=bars,
        nearest=-inf if distance == Band() else max(distance.beyond, NO_TARGET),
        furthest=distance.within,
        weapon=NO_WEAPON,
    )


def _can_hold(effect: Effect) -> bool:
    def fits(check: Check, holds: int) -> bool:
        if not holds & (SHOOTING | IN_MELEE):
            is_in_reach, large = effect.nearest < NO_TARGET and effect.who != Who.ENEMY, 0
        else:
            is_apart = holds & SHOOTING or check == Check.INTERCEPT
            is_in_reach, large = (
                effect.nearest < (min(effect.furthest, LONGEST_RANGE) if is_apart else 0),
                effect.needs & LARGE_TARGET,
            )
        return is_in_reach and (holds | large) & (effect.needs | effect.bars) == effect.needs

    possible = ((check, holds) for check, each in SCENES.items() if check & effect.checks for holds in each)
    return not effect.needs & effect.bars and any(fits(*each) for each in possible)
