"""Reading one row of the table of special rules."""

import re
from collections.abc import Iterable, Mapping

from warodds.errors import closest, listed
from warodds.games.urban_war.armoury.equipment import NO_EFFECT
from warodds.games.urban_war.armoury.words import CONDITIONS, LUCKS, STATS, TESTS
from warodds.games.urban_war.rules.bands import LONGEST_RANGE
from warodds.games.urban_war.rules.special import (
    CHARGING,
    IN_MELEE,
    LARGE_TARGET,
    MOVED,
    NO_TARGET,
    OF_THE_ATTACKER,
    OVERWATCH,
    SHOOTING,
    TARGET_IN_COVER,
    Check,
    Effect,
    Who,
)
from warodds.rules import D10
from warodds.sheets import notation

LARGEST = 10
OTHER_WORDS = {
    **{"shooting": "shoot", "move": "mv", "first strike": "fs", "wounds": "wound", "cover save": "cover"},
    **{"breakoff": "break off", "rerolls": "reroll", "reroll failures": "reroll", "reroll ones": "reroll 1s"},
    **{"reroll 1": "reroll 1s", "reroll 1 s": "reroll 1s", "enemies": "enemy"},
}
INCHES = r"(\d{1,3}(?:[.,]\d+)?) ?(?:" + "|".join(map(re.escape, notation.INCHES)) + ")?"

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


class SlipError(Exception):
    """Its arguments are a column and a remedy."""


def read_effect(cells: Mapping[str, str]) -> Effect:
    """`cells` has `who`, `test`, `effect` and `when`, with any X filled in."""
    checks = TESTS[_word(cells["test"], "test", TESTS)]
    effect = _with_conditions(_with_deed(_with_who(NO_EFFECT._replace(checks=checks), cells), cells), cells)
    if checks == Check.MV and (effect.who == Who.ENEMY or (effect.needs | effect.bars) & ~CHARGING):
        raise SlipError("test", "MV can change for self or friends, and either always or by charging.")
    if not _can_hold(effect):
        raise SlipError("when", f"This is never true of {cells['test']}.")
    return effect


def works_on_a_weapon(effect: Effect, *, is_gun: bool) -> bool:
    """Whether it can hold in an attack with such a weapon."""
    own = OF_THE_ATTACKER & ~Check.MV & ~Check.INTERCEPT
    checks = {Who.SELF: own, Who.ENEMY: ~OF_THE_ATTACKER & ~Check.RALLY & ~Check.BREAK_OFF}.get(Who(effect.who), 0)
    attack = effect._replace(checks=effect.checks & checks, needs=effect.needs | (SHOOTING if is_gun else IN_MELEE))
    return _can_hold(attack)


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


def _word(text: str, column: str, known: Iterable[str], also: str = "") -> str:
    word, choices = notation.words(text).replace("re roll", "reroll"), list(known)
    word = word if word in choices else OTHER_WORDS.get(word, word)
    if word not in choices:
        guess = closest(word, choices)
        raise SlipError(column, f"Give {also}{listed(choices)}." + (f" Did you mean {guess!r}?" if guess else ""))
    return word


def _inches(text: str) -> float:
    return float(text.replace(",", "."))


def _with_who(effect: Effect, cells: Mapping[str, str]) -> Effect:
    if near := re.fullmatch(rf"friends? within {INCHES}", notation.folded(cells["who"])):
        return effect._replace(who=Who.FRIENDS.value, radius=_inches(near[1]))
    word = _word(cells["who"] or "self", "who", ["self", "enemy"], "friends within N, ")
    return effect._replace(who=Who[word.upper()].value)


def _with_deed(effect: Effect, cells: Mapping[str, str]) -> Effect:
    text = notation.folded(cells["effect"])
    if (modifier := notation.typed_number(text, ())) is not None:
        return effect._replace(modifier=_within(modifier, -LARGEST * 2, LARGEST * 2))
    if effect.checks & STATS:
        raise SlipError("effect", "A stat takes only a number with its sign, such as +1.")
    if save := re.fullmatch(r"save (?:on )?(\d{1,3}) ?\+?", text):
        _check_test(effect, Check.WOUND, "save")
        return effect._replace(number=D10 + 1 - _within(int(save[1]), 1, D10))
    if wounds := re.fullmatch(r"wounds? (\d{1,3})", text):
        _check_test(effect, Check.DAMAGE, "wounds")
        return effect._replace(number=_within(int(wounds[1]), 1, LARGEST))
    return effect._replace(luck=LUCKS[_word(text, "effect", LUCKS, "+N, -N, save N+, wounds N, ")].value)


def _within(number: float, lowest: int, highest: int) -> int:
    if number % 1 or not lowest <= number <= highest:
        raise SlipError("effect", f"Its number must be a whole one from {lowest} to {highest}.")
    return int(number)


def _check_test(effect: Effect, check: Check, word: str) -> None:
    if effect.checks != check:
        raise SlipError("effect", f"{word} goes only with the test {check.name.lower()}.")


def _with_conditions(effect: Effect, cells: Mapping[str, str]) -> Effect:
    for part in filter(None, re.split(r" and | ?& ?|[,;](?!\d) ?", notation.folded(cells["when"]))):
        if part == "always":
            continue
        condition = part.strip().removeprefix("not ")
        is_denied = condition != part.strip()
        if gap := re.fullmatch(rf"(within|beyond) {INCHES}", condition):
            if (gap[1] == "within") != is_denied:
                effect = effect._replace(furthest=min(effect.furthest, _inches(gap[2])))
            else:
                effect = effect._replace(nearest=max(effect.nearest, _inches(gap[2])))
            effect = effect._replace(nearest=max(effect.nearest, NO_TARGET))
        else:
            bit = CONDITIONS[_word(condition, "when", CONDITIONS, "conditions joined by and: within N, beyond N, ")]
            effect = effect._replace(bars=effect.bars | bit) if is_denied else effect._replace(needs=effect.needs | bit)
    return effect
