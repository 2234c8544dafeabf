"""What the report shows of Urban War."""

from warodds import urban_war as uw
from warodds.games.rosters.roster import Roster
from warodds.games.urban_war.profiles import Profile
from warodds.publish.report import findings
from warodds.publish.report.plan import Section, Study, View

CHARGE_PANELS = ("No charge", "Charging")


def tables_section() -> Section:
    hit = View("hit", "hit", "Chance to hit with one shot", "Overwatch includes the command test, at CD 5 and CAL 0.")
    studies = [
        Study(
            uw.hit,
            {"sh": "all", "band": "all", "overwatch": "all", "moved": "all"},
            [hit],
            ("Standing", "Moved", "Overwatch"),
        ),
        Study(
            uw.melee_hit,
            {"attacker_as": "all", "defender_as": "all", "charge": "all"},
            [View("melee-hit", "hit", "Chance to hit in melee")],
            CHARGE_PANELS,
        ),
        Study(
            uw.wound,
            {"st": "all", "t": "all", "charge": "all"},
            [View("wound", "wound", "Chance that a hit wounds", "Shooting uses the table with no charge.")],
            CHARGE_PANELS,
        ),
        Study(
            uw.command,
            {"cd": "all", "cal": "all", "near_commander": "all"},
            [View("command", "passed", "Chance to pass a command test")],
            ("Alone", "Within 9 inches of a commander"),
        ),
    ]
    introduction = "The four tests behind every action, for any profile."
    return Section("urban-war", "Urban War: the dice tests", introduction, studies, findings.urban_war_tables)


def roster_sections(roster: Roster[Profile], key: str) -> list[Section]:
    everyone = {"roster": roster, "attacker": roster.units, "defender": roster.units}
    shooting = View(
        "shooting",
        "killed",
        "Chance to kill with one shooting attack",
        "The shooter stands still at short range, and the target is unhurt. Units with no ranged weapon have no row.",
    )
    melee = View("melee", "winner=a", "Chance that A wins a melee to the death", "A fight in which both die is no win.")
    studies = [
        Study(uw.shot, everyone | {"cover": ["none", "solid"]}, [shooting], ("In the open", "In solid cover")),
        Study(uw.melee, everyone | {"charge": "all"}, [melee], ("No charge", "A charges")),
    ]
    return [Section(key, f"Who kills whom: {roster.name}", roster.provenance, studies, findings.urban_war_roster)]
