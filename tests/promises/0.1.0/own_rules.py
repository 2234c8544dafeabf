"""A designer's file, written against release 0.1.0. Never edit it: it must keep working as it is."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

import warodds
from warodds.rules import (
    D6,
    D10,
    Category,
    Choice,
    Count,
    Dice,
    Event,
    Headline,
    Inputs,
    Number,
    Once,
    Question,
    Ruling,
    Steps,
    YesNo,
    clamp,
    exploding,
    exploding_successes,
    keep_highest,
    keep_lowest,
    named,
    note,
    opposed,
    passes,
    rerolled,
    rerolled_successes,
    roll,
    roll_total,
    rule,
    successes,
    total_passes,
    total_within,
)


class Cover(IntEnum):
    OPEN = 0
    HEDGE = 1
    STONE_WALL = 2


class Ones(IntEnum):
    STAND = 0
    REROLL = 1


class Nerve(IntEnum):
    STEADY = 0
    SHAKEN = 1
    BROKEN = 2


class Volley(Inputs):
    """Its names are ones that a later flag might well want."""

    weapons = Number("muskets fired", 1, 12)
    skill = Number("bonus to hit", 0, 3, 1, aliases=["drill"])
    special = YesNo("the firers are picked men")
    options = Choice("the target's cover", Cover, Cover.OPEN)
    armies = Ruling("what becomes of ones", Ones, Ones.STAND)
    roster = Number("men in the target", 1, 12, 6)

    def check(self):
        if self.special and self.skill == 0:
            raise warodds.ForbiddenError("picked men have some skill.")


SAVES = np.array([7, 6, 4])


@rule
def nerve_after(dice: Dice, losses: int) -> Nerve:
    if losses == 0 or total_passes(dice, "nerve", 2, D6, 5 + losses):
        return Nerve.STEADY
    return Nerve.SHAKEN if total_within(dice, "rally", 2, D6, 7) else Nerve.BROKEN


@rule
def fire(dice, volley):
    need = clamp(5 - named("skill", volley.skill) - named("picked", volley.special), 2, 6)
    hits = rerolled_successes(dice, "to hit", volley.weapons, D6, need, up_to=1 if volley.armies == Ones.REROLL else 0)
    losses = min(hits - successes(dice, "save", hits, D6, SAVES[volley.options], when=hits > 0), volley.roster)
    note(dice, "The target loses {}.", (losses,))
    return losses, nerve_after(dice, losses)


volley = Question(
    name="volley",
    game="muskets",
    summary="One volley.",
    inputs=Volley,
    procedure=Once(fire),
    outcomes=[Count("losses", "men lost", lambda given: given.roster), Category("nerve", "nerve", Nerve, ordered=True)],
    headline=Headline("losses>=1", "Chance of a loss"),
)


class Duel(Inputs):
    stamina = Number("wounds of each", 1, 4, 2)


class Wounds(NamedTuple):
    ours: int
    theirs: int


@rule
def exchange(dice, start, now):
    pairs = opposed(dice, "blades", 2, 1, D6, bonus=-1)
    stumbles = passes(dice, "stumble", D10, 10, when=pairs.ties > 0)
    return Wounds(now.ours - pairs.losses - stumbles, now.theirs - pairs.wins)


duel = Question(
    name="duel",
    game="urban-war",
    inputs=Duel,
    prepare=lambda given: Wounds(given.stamina, given.stamina),
    procedure=Steps(
        start=lambda start: start,
        step=exchange,
        finished=lambda start, now: now.ours == 0 or now.theirs == 0,
        outcome=lambda start, now: (now.theirs == 0, now.ours - now.theirs),
        limit=lambda start: 6,
    ),
    outcomes=[Event("won", "we win"), Count("lead", "our lead", most=4, least=-4)],
)


@rule
def omens(dice, given):
    luck = keep_highest(dice, "best", 3, 4, keep=2) - keep_lowest(dice, "worst", 2, 4) + roll(dice, "coin", 2)
    storm = exploding(dice, "storm", 3, 1) + exploding_successes(dice, "sparks", 2, 2, 2, 1)
    return luck + storm + rerolled(dice, "again", 3, 1) + roll_total(dice, "pair", given.stamina, 2)


fortune = Question(name="fortune", inputs=Duel, procedure=Once(omens), outcomes=[Count("total", "the total", 40)])
