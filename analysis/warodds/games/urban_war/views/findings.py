"""Sentences computed from the report's data."""

from warodds.language import phrase, say
from warodds.views.findings import average_chance, leaders
from warodds.views.report import Frames

MOVING = phrase(
    "Moving before a shot lowers the average chance to hit from {standing} to {short} at short range, "
    "and to {extreme} at extreme range."
)
CHARGING = phrase("Between models of equal AS, a charge raises the chance to hit from {without} to {charging}.")
BEST_SHOOTER = phrase(
    "The deadliest shooting comes from {units}: one attack in the open kills {chance} of the time, on average."
)
BEST_FIGHTER = phrase("The best record in melee belongs to {units}, with {chance} of fights won when nobody charges.")


def from_dice_tests(frames: Frames) -> list[str]:
    shots = frames["hit"].query("not overwatch")
    moved, equals = shots.query("moved"), frames["melee-hit"].query("attacker_as == defender_as")
    return [
        say(
            MOVING,
            standing=average_chance(shots.query("not moved")),
            short=average_chance(moved.query("band == 'short'")),
            extreme=average_chance(moved.query("band == 'extreme'")),
        ),
        say(
            CHARGING,
            without=average_chance(equals.query("not charge")),
            charging=average_chance(equals.query("charge")),
        ),
    ]


def from_roster(frames: Frames) -> list[str]:
    findings = []
    if "shooting" in frames:
        findings += leaders(BEST_SHOOTER, frames["shooting"].query("cover == 'none'"), "attacker")
    return findings + leaders(BEST_FIGHTER, frames["melee"].query("not charge"), "attacker")
