"""The sheet and the cards of Urban War."""

from functools import partial

from warodds.games.urban_war.units import Profile
from warodds.games.urban_war.weapons import BARE_HANDS
from warodds.language import say, term
from warodds.rosters.roster import Roster
from warodds.views.cards import SheetGrid, Versus, chances, sheet_grid, suffered

STATS = ("as", "sh", "st", "t", "w", "cd", "sz", "mv", "cal", "fs")


def sheet() -> list[SheetGrid]:
    return [
        sheet_grid(say("To hit with a shot, standing"), "hit", band="all", sh="all"),
        sheet_grid(say("To hit with a shot, after moving"), "hit", band="all", sh="all", moved=True),
        sheet_grid(say("To hit in melee"), "melee-hit", attacker_as="all", defender_as="all"),
        sheet_grid(say("To hit in melee, charging"), "melee-hit", attacker_as="all", defender_as="all", charge=True),
        sheet_grid(say("To wound"), "wound", st="all", t="all"),
        sheet_grid(say("To wound, charging"), "wound", st="all", t="all", charge=True),
        sheet_grid(say("To pass a command test"), "command", cal="all", cd="all"),
        sheet_grid(say("To pass near a commander"), "command", cal="all", cd="all", near_commander=True),
    ]


def profile_lines(unit: Profile) -> list[str]:
    lines = [", ".join(f"{stat.upper()}\N{NO-BREAK SPACE}{unit.columns()[stat]}" for stat in STATS)]
    weapons = (each for each in unit.kit.weapons if each != BARE_HANDS)
    lines += [f"{each.name}: {each.described()}" if each.name else each.described() for each in weapons]
    lines += [f"{each.name}: {each.text or each.described()}" for each in unit.listing.rules]
    return lines + [say("Commander")] * unit.commander


def tables(roster: Roster[Profile]) -> list[Versus]:
    shot = partial(chances, "shot", "killed", roster.units, roster.units)
    melee = partial(chances, "melee", attackers=roster.units, defenders=roster.units)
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
    if any(unit.listing.figures for unit in roster):
        reading += " " + say(
            "A model uses its deadliest weapon, at the far end of the band. Rules for friends are left out."
        )
    return [Versus(roster.units, roster.units, groups, reading)]
