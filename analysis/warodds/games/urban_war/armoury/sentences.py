"""An effect put back into a plain sentence, so that a designer can see what was understood."""

from collections.abc import Iterator
from math import inf

from warodds.errors import listed
from warodds.games.urban_war.armoury.words import CONDITIONS, STATS, TESTS
from warodds.games.urban_war.rules.special import OF_THE_ATTACKER, Effect, Luck, Who
from warodds.rules import D10

THINGS = {
    **{"shoot": "rolls to hit with a shot", "melee": "rolls to hit in melee", "damage": "damage rolls"},
    **{"cover": "cover saves", "wound": "saves against wounds", "mv": "MV", "fs": "FS"},
    **{"shots": "shots", "blows": "blows"},
}
LUCKS = {
    Luck.REROLL: "rerolls failed {}",
    Luck.REROLL_ONES: "rerolls 1s on {}",
    Luck.PASS: "passes all {}",
    Luck.FAIL: "fails all {}",
}
CLAUSES = {
    "shooting": "the attack is {}a shot",
    "melee": "the attack is {}in melee",
    "charging": "the attacker is {}charging",
    "moved": "the attacker has {}moved",
    "overwatch": "the attacker is {}on overwatch",
    "large target": "the target is {}large",
    "target in cover": "the target is {}in cover",
}


def sentence_for(effect: Effect) -> str:
    conditions = listed(_clauses(effect), "and")
    return f"{_subject(effect)} {_deed(effect)}{f' when {conditions}' if conditions else ''}."


def _subject(effect: Effect) -> str:
    if effect.who == Who.FRIENDS:
        return f"Each other friend within {effect.radius:g} inches"
    if effect.who == Who.SELF:
        return "It"
    if effect.checks & OF_THE_ATTACKER:
        return "Its attacker or its target" if effect.checks & ~OF_THE_ATTACKER else "Its attacker"
    return "Its target"


def _deed(effect: Effect) -> str:
    test = next(name for name, checks in TESTS.items() if checks == effect.checks)
    thing = THINGS.get(test, f"{test} tests")
    if effect.luck:
        return LUCKS[Luck(effect.luck)].format(thing)
    if effect.number and test == "wound":
        return f"ignores each wound on a d10 roll of {D10 + 1 - effect.number} or more"
    if effect.number:
        return f"causes {effect.number} {'wound' if effect.number == 1 else 'wounds'} with each damaging hit"
    return f"has {effect.modifier:+} {'' if effect.checks & STATS else 'on '}{thing}"


def _clauses(effect: Effect) -> Iterator[str]:
    for name, bit in CONDITIONS.items():
        if bit & (effect.needs | effect.bars):
            yield CLAUSES[name].format("" if bit & effect.needs else "not ")
    if effect.nearest >= 0:
        yield f"the two are more than {effect.nearest:g} inches apart"
    if effect.furthest < inf:
        yield f"the two are within {effect.furthest:g} inches"
