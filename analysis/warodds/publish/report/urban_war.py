"""What the report shows of Urban War."""

from warodds import urban_war as uw
from warodds.games.rosters.roster import Roster
from warodds.games.urban_war.profiles import Profile
from warodds.language import phrase, say
from warodds.publish.report import findings
from warodds.publish.report.plan import Section, Study, View

CHARGE_PANELS = (phrase("No charge"), phrase("Charging"))


def tables_section() -> Section:
    hit = View(
        "hit", "hit", say("Chance to hit with one shot"), say("Overwatch includes the command test, at CD 5 and CAL 0.")
    )
    studies = [
        Study(
            uw.hit,
            {"sh": "all", "band": "all", "overwatch": "all", "moved": "all"},
            [hit],
            (say("Standing"), say("Moved"), say("Overwatch")),
        ),
        Study(
            uw.melee_hit,
            {"attacker_as": "all", "defender_as": "all", "charge": "all"},
            [View("melee-hit", "hit", say("Chance to hit in melee"))],
            tuple(map(say, CHARGE_PANELS)),
        ),
        Study(
            uw.wound,
            {"st": "all", "t": "all", "charge": "all"},
            [View("wound", "wound", say("Chance that a hit wounds"), say("Shooting uses the table with no charge."))],
            tuple(map(say, CHARGE_PANELS)),
        ),
        Study(
            uw.command,
            {"cd": "all", "cal": "all", "near_commander": "all"},
            [View("command", "passed", say("Chance to pass a command test"))],
            (say("Alone"), say("Within 9 inches of a commander")),
        ),
    ]
    introduction = say("The four tests behind every action, for any profile.")
    return Section("urban-war", say("Urban War: the dice tests"), introduction, studies, findings.urban_war_tables)


def roster_sections(roster: Roster[Profile], key: str) -> list[Section]:
    everyone = {"roster": roster, "attacker": roster.units, "defender": roster.units}
    shooting = View(
        "shooting",
        "killed",
        say("Chance to kill with one shooting attack"),
        say("The shooter stands still at short range, and the target is unhurt. Unarmed units have no row."),
    )
    melee = View(
        "melee", "winner=a", say("Chance that A wins a melee to the death"), say("A fight in which both die is no win.")
    )
    studies = [
        Study(
            uw.shot, everyone | {"cover": ["none", "solid"]}, [shooting], (say("In the open"), say("In solid cover"))
        ),
        Study(uw.melee, everyone | {"charge": "all"}, [melee], (say("No charge"), say("A charges"))),
    ]
    return [
        Section(
            key,
            say("Who kills whom: {roster}", roster=roster.name),
            say(roster.provenance),
            studies,
            findings.urban_war_roster,
        )
    ]
