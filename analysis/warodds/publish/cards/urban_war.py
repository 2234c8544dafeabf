"""The sheet and the cards of Urban War."""

from functools import partial

from warodds import urban_war as uw
from warodds.engine.sampling import Progress
from warodds.games.rosters.roster import Roster
from warodds.games.urban_war.profiles import Profile
from warodds.language import say, term
from warodds.publish.cards.content import SheetGrid, Versus, chances, sheet_grid, suffered
from warodds.publish.words import value_text

QUESTIONS = (uw.shot, uw.melee)
STATS = ("as", "sh", "st", "t", "w", "cd", "sz", "mv", "cal", "fs")


def sheet() -> list[SheetGrid]:
    return [
        sheet_grid(say("To hit with a shot, standing"), uw.hit, band="all", sh="all"),
        sheet_grid(say("To hit with a shot, after moving"), uw.hit, band="all", sh="all", moved=True),
        sheet_grid(say("To hit in melee"), uw.melee_hit, attacker_as="all", defender_as="all"),
        sheet_grid(say("To hit in melee, charging"), uw.melee_hit, attacker_as="all", defender_as="all", charge=True),
        sheet_grid(say("To wound"), uw.wound, st="all", t="all"),
        sheet_grid(say("To wound, charging"), uw.wound, st="all", t="all", charge=True),
        sheet_grid(say("To pass a command test"), uw.command, cal="all", cd="all"),
        sheet_grid(say("To pass near a commander"), uw.command, cal="all", cd="all", near_commander=True),
    ]


def profile_lines(unit: Profile) -> list[str]:
    lines = [", ".join(f"{stat.upper()}\N{NO-BREAK SPACE}{unit.columns()[stat]}" for stat in STATS)]
    if unit.range:
        weapon = say("Range {range}, DAM {dam}, shots {shots}", range=unit.range, dam=unit.dam, shots=unit.shots)
        lines.append(
            weapon + (", " + say("template {radius}", radius=value_text(unit.template)) if unit.template else "")
        )
    return lines + [say("Commander")] * unit.commander


def faction(unit: Profile) -> str | None:
    return unit.faction


def tables(roster: Roster[Profile], progress: Progress | None) -> list[Versus]:
    shot = partial(chances, uw.shot, "killed", roster, roster.units, roster.units, progress)
    melee = partial(chances, uw.melee, roster=roster, attackers=roster.units, defenders=roster.units, progress=progress)
    shots = {term("Band", band): shot(band=band) for band in ("short", "medium")}
    groups = {
        say("Kills it"): shots | {say("cover"): shot(cover="solid")},
        say("Is killed"): {heading: suffered(each) for heading, each in shots.items()},
        say("Wins a melee"): {
            say("charges"): melee(show="winner=a", charge=True),
            say("is charged"): suffered(melee(show="winner=b", charge=True)),
        },
    }
    reading = say(
        "One shooting attack, standing, at an unhurt target in the open; or at short range in solid cover. "
        "A template counts only its target. A melee is fought to the death."
    )
    return [Versus(roster.units, roster.units, groups, reading)]
