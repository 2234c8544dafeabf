"""What the report shows of Nations at War."""

from warodds.games.nations_at_war.units import Counter, Kind
from warodds.games.nations_at_war.views import findings, worth
from warodds.language import phrase, say
from warodds.rosters.roster import Roster
from warodds.views.report import ChartPlan, Section, SweepPlan, roster_title

DISTANCES = (1, 3, 6, 10)
TYPICAL_AIRCRAFT = {"firepower": 4, "to_hit": 4, "armour": 3, "save": 6}
TYPICAL = phrase("The aircraft has 4 attack dice that hit on 4+, and 3 armour dice that save on 6.")
MISSIONS = ["2-5", "3-5", "3-4", "4-5", "4-4", "5-4", "6-4"]
TARGET_PANELS = (phrase("Soft target"), phrase("Hard target"))
RULING_PANELS = (phrase("A damaged aircraft presses on"), phrase("A damaged aircraft aborts"))


def dice_tests() -> list[Section]:
    sweeps = [_barrages(), _flak(), _sorties(), _campaigns(), _overruns()]
    introduction = say("Artillery, flak, air strikes and assaults, for any values.")
    title = say("Nations at War: the dice tests")
    return [Section("nations-at-war", title, introduction, sweeps, findings.from_dice_tests, "Nations at War")]


def _barrages() -> SweepPlan:
    reading = say(
        "Failed calls are included. Woods or rough give one defence die, a city two, and a hard unit one more."
    )
    damage = say("The target is one unit at full strength, and failed calls are included.")
    views = [
        ChartPlan("barrage-hits", "net_hits", say("Average net hits from one barrage"), reading),
        ChartPlan("barrage-damage", "damage>=1", say("Chance that one barrage does damage"), damage),
    ]
    inputs = {"firepower": range(1, 9), "defence_dice": range(5), "to_hit": [4, 5, 6]}
    return SweepPlan("barrage", inputs, views, (say("Hitting on 4+"), say("Hitting on 5+"), say("Hitting on 6")))


def _flak() -> SweepPlan:
    reading = say("The flak hits on 5+. An aircraft survives if it is neither shot down nor sent home.")
    view = ChartPlan(
        "aircraft-survives", "fate=unharmed,damaged", say("Chance that an aircraft survives flak"), reading
    )
    inputs = {"firepower": range(1, 7), "armour": range(1, 5), "save": [4, 5, 6], "to_hit": 5}
    return SweepPlan("flak", inputs, [view], (say("Saving on 4+"), say("Saving on 5+"), say("Saving on 6")))


def _sorties() -> SweepPlan:
    reading = say("An aircraft that aborts keeps its ammunition, so it attacks less often but comes back more often.")
    views = [
        ChartPlan("aircraft-attacks", "attacked", say("Chance that an aircraft gets through to attack"), say(TYPICAL)),
        ChartPlan(
            "aircraft-returns",
            "fate=returns",
            say("Chance that an aircraft returns to the cup"),
            f"{say(TYPICAL)} {reading}",
        ),
    ]
    inputs = {"aa_firepower": range(7), "aa_to_hit": range(3, 7), "damaged_aircraft": "all", **TYPICAL_AIRCRAFT}
    return SweepPlan("air-strike", inputs, views, tuple(map(say, RULING_PANELS)))


def _campaigns() -> SweepPlan:
    reading = say("The cup holds two End Turn chits, and every sortie meets the same flak, hitting on 5+.")
    view = ChartPlan(
        "strikes", "strikes", say("Average strikes by one aircraft over a scenario"), f"{say(TYPICAL)} {reading}"
    )
    inputs = {"turns": range(1, 11), "aa_firepower": range(5), "damaged_aircraft": "all", **TYPICAL_AIRCRAFT}
    return SweepPlan("air-campaign", inputs, [view], tuple(map(say, RULING_PANELS)))


def _overruns() -> SweepPlan:
    reading = say("Both hit on 4+. An overrun triples the tank's dice, but the infantry never retreats from it.")
    view = ChartPlan("overruns", "taken", say("Chance that a tank takes a clear hex from infantry"), reading)
    inputs = {"a_firepower": range(1, 5), "b_firepower": range(1, 6), "overrun": "all"}
    units = {"a_hard": True, "a_to_hit": 4, "b_to_hit": 4}
    return SweepPlan("assault", inputs | units, [view], (say("Assault"), say("Overrun")))


def roster_sections(roster: Roster[Counter], key: str) -> list[Section]:
    ground = [unit for unit in roster if unit.is_ground]
    aircraft = [unit for unit in roster if unit.kind == Kind.AIRCRAFT]
    guns = [unit for unit in roster if unit.kind == Kind.AA]
    sweeps = [_direct_fire(roster, ground, distance) for distance in DISTANCES if ground]
    sweeps += _infantry_assaults(roster, [unit for unit in ground if unit.assault_firepower])
    title = say("Who kills whom: {roster}", roster=roster_title(roster))
    fire = Section(key, title, "", sweeps, findings.from_roster, say("Who kills whom"))
    return [_support(roster, aircraft, guns, key), fire]


def _support(roster: Roster[Counter], aircraft: list[Counter], guns: list[Counter], key: str) -> Section:
    reading = say("Failed calls are included. A mission is printed as its firepower and its number to hit.")
    missions = ChartPlan("support-missions", "net_hits", say("Average net hits from one artillery mission"), reading)
    reading = say("There is no flak, the target is not concealed, and sorties that fail to attack it are included.")
    sorties = ChartPlan("support-aircraft", "net_hits", say("Average net hits from one sortie"), reading)
    sweeps = _air_defence(roster, aircraft, guns) if aircraft and guns else []
    if aircraft:
        sweeps.append(SweepPlan("air-strike", {"roster": roster, "attacker": aircraft, "terrain": "all"}, [sorties]))
    inputs = {"mission": MISSIONS, "terrain": "all", "hard": "all"}
    sweeps.append(SweepPlan("barrage", inputs, [missions], tuple(map(say, TARGET_PANELS))))
    return Section(
        f"{key}-support",
        say("Artillery, aircraft and flak: {roster}", roster=roster_title(roster)),
        say("Net hits are those that the target's defence dice do not cancel."),
        sweeps,
        findings.fire_support,
        say("Artillery, aircraft and flak"),
        worth.in_tanks,
        stem=key,
    )


def _direct_fire(roster: Roster[Counter], ground: list[Counter], distance: int) -> SweepPlan:
    reading = say(
        "The target is at full strength in clear terrain. Eliminating it takes three net hits, or two for AA."
    )
    views = [
        ChartPlan(
            f"kills-at-{distance}",
            "eliminated>=1",
            say("Chance to eliminate with one attack at range {hexes}", hexes=distance),
            reading,
        ),
        ChartPlan(
            f"damage-at-{distance}",
            "damage>=1",
            say("Chance to do damage with one attack at range {hexes}", hexes=distance),
            say("The target is at full strength in clear terrain."),
            folded=True,
        ),
    ]
    return SweepPlan("fire", {"roster": roster, "attacker": ground, "defender": ground, "distance": distance}, views)


def _infantry_assaults(roster: Roster[Counter], units: list[Counter]) -> list[SweepPlan]:
    infantry = [unit for unit in units if unit.kind == Kind.SOFT]
    reading = say("One unit a side, at full strength. A city matters only where infantry meets armour.")
    view = ChartPlan("assaults", "taken", say("Chance that infantry takes a hex by assault"), reading)
    inputs = {"roster": roster, "defender": units, "attacker": infantry, "terrain": ["clear", "city"]}
    return [SweepPlan("assault", inputs, [view], (say("In the open"), say("In a city")))] if infantry else []


def _air_defence(roster: Roster[Counter], aircraft: list[Counter], guns: list[Counter]) -> list[SweepPlan]:
    reading = say("One gun fires once. An aircraft survives if it is neither shot down nor sent home.")
    flak = ChartPlan("survival", "fate=unharmed,damaged", say("Chance that each aircraft survives each gun"), reading)
    reading = say("One gun fires at normal range. A damaged aircraft presses on or aborts, as the ruling has it.")
    sorties = ChartPlan("sorties", "attacked", say("Chance that each aircraft gets through to attack"), reading)
    return [
        SweepPlan(
            "flak",
            {"roster": roster, "defender": aircraft, "attacker": guns, "band": "all"},
            [flak],
            (say("Reduced range"), say("Normal range"), say("Extended range")),
        ),
        SweepPlan(
            "air-strike",
            {"roster": roster, "attacker": aircraft, "aa": guns, "damaged_aircraft": "all"},
            [sorties],
            tuple(map(say, RULING_PANELS)),
        ),
    ]
