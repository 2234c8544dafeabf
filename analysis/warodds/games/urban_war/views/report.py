"""What the report shows of Urban War."""

from warodds.games.urban_war.units import Profile
from warodds.games.urban_war.views import findings
from warodds.language import phrase, say
from warodds.rosters.roster import Roster
from warodds.views.report import ChartPlan, Section, SweepPlan, roster_title

CHARGE_PANELS = (phrase("No charge"), phrase("Charging"))
MELEES_CHECKED = 3
"""Units, each against each."""


def dice_tests() -> list[Section]:
    hit = ChartPlan(
        "hit", "hit", say("Chance to hit with one shot"), say("Overwatch includes the command test, at CD 5 and CAL 0.")
    )
    sweeps = [
        SweepPlan(
            "hit",
            {"sh": "all", "band": "all", "overwatch": "all", "moved": "all"},
            [hit],
            (say("Standing"), say("Moved"), say("Overwatch")),
        ),
        SweepPlan(
            "melee-hit",
            {"attacker_as": "all", "defender_as": "all", "charge": "all"},
            [ChartPlan("melee-hit", "hit", say("Chance to hit in melee"), say("One blow, with no other modifier."))],
            tuple(map(say, CHARGE_PANELS)),
        ),
        SweepPlan(
            "wound",
            {"st": "all", "t": "all", "charge": "all"},
            [
                ChartPlan(
                    "wound", "wound", say("Chance that a hit wounds"), say("Shooting uses the table with no charge.")
                )
            ],
            tuple(map(say, CHARGE_PANELS)),
        ),
        SweepPlan(
            "command",
            {"cd": "all", "cal": "all", "near_commander": "all"},
            [
                ChartPlan(
                    "command", "passed", say("Chance to pass a command test"), say("One test, with no other modifier.")
                )
            ],
            (say("Alone"), say("Within 9 inches of a commander")),
        ),
    ]
    introduction = say(
        "The four tests behind every action, for any profile. SH is shooting, AS assault, ST strength, T toughness, "
        "CD command and CAL calibre."
    )
    return [
        Section(
            "urban-war", say("Urban War: the dice tests"), introduction, sweeps, findings.from_dice_tests, "Urban War"
        )
    ]


def roster_sections(roster: Roster[Profile], key: str) -> list[Section]:
    everyone = {"roster": roster, "attacker": roster.units, "defender": roster.units}
    shooting = ChartPlan(
        "shooting",
        "killed",
        say("Chance to kill with one shooting attack"),
        say("The shooter stands still at short range, and the target is unhurt. Unarmed units have no row."),
    )
    melee = ChartPlan(
        "melee",
        "winner=a",
        say("Chance that A wins a melee to the death"),
        say("A is the row, and B the column. If both die, neither wins."),
    )
    # Simulating a melee takes twenty times as long as solving it, so only some are simulated, as a check.
    charges, a_few = {"charge": "all"}, roster.units[:: -(-len(roster) // MELEES_CHECKED)]
    sweeps = [
        SweepPlan(
            "shot", everyone | {"cover": ["none", "solid"]}, [shooting], (say("In the open"), say("In solid cover"))
        ),
        SweepPlan("melee", everyone | charges, [melee], (say("No charge"), say("A charges")), is_simulated=False),
        SweepPlan("melee", everyone | charges | {"attacker": a_few, "defender": a_few}, []),
    ]
    return [
        Section(
            key,
            say("Who kills whom: {roster}", roster=roster_title(roster)),
            "",
            sweeps,
            findings.from_roster,
            say("Who kills whom"),
        )
    ]
