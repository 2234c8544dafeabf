"""What the report shows of Nations at War."""

from warodds import nations_at_war as naw
from warodds.games.nations_at_war.counters import Counter, Kind
from warodds.games.rosters.roster import Roster
from warodds.publish.report import findings
from warodds.publish.report.plan import Section, Study, View

DISTANCES = (1, 3, 6, 10)
TYPICAL_AIRCRAFT = {"firepower": 4, "to_hit": 4, "armour": 3, "save": 6}
MISSIONS = ["2-5", "3-5", "3-4", "4-5", "4-4", "5-4", "6-4"]
TARGET_PANELS = ("Soft target", "Hard target")
RULING_PANELS = ("A damaged aircraft presses on", "A damaged aircraft aborts")


def tables_section() -> Section:
    studies = [_barrages(), _flak(), _sorties(), _campaigns()]
    introduction = "Artillery, flak and air strikes, for any values."
    title = "Nations at War: the dice tests"
    return Section("nations-at-war", title, introduction, studies, findings.nations_at_war_tables)


def _barrages() -> Study:
    reading = "Failed calls are included. Woods or rough give one defence die, a city two, and a hard unit one more."
    views = [
        View("barrage-hits", "net_hits", "Average net hits from one barrage", reading),
        View("barrage-damage", "damage>=1", "Chance that one barrage does damage"),
    ]
    inputs = {"firepower": range(1, 9), "defence_dice": range(5), "to_hit": [4, 5, 6]}
    return Study(naw.barrage, inputs, views, ("Hitting on 4+", "Hitting on 5+", "Hitting on 6"))


def _flak() -> Study:
    reading = (
        "Surviving is being neither shot down nor sent home. It is the same under both rulings on damaged aircraft."
    )
    view = View("aircraft-survives", "fate=unharmed,damaged", "Chance that an aircraft survives flak", reading)
    inputs = {"firepower": range(1, 7), "armour": range(1, 5), "save": [4, 5, 6], "to_hit": 5}
    return Study(naw.flak, inputs, [view], ("Saving on 4+", "Saving on 5+", "Saving on 6"))


def _sorties() -> Study:
    reading = "An aircraft that aborts keeps its ammunition, so it attacks less often but comes back more often."
    views = [
        View("aircraft-attacks", "attacked", "Chance that an aircraft gets through to attack"),
        View("aircraft-returns", "fate=returns", "Chance that an aircraft returns to the cup", reading),
    ]
    inputs = {"aa_firepower": range(7), "aa_to_hit": range(3, 7), "damaged_aircraft": "all", **TYPICAL_AIRCRAFT}
    return Study(naw.air_strike, inputs, views, RULING_PANELS)


def _campaigns() -> Study:
    reading = "The cup holds two End Turn chits, and every sortie meets the same flak, hitting on 5+."
    view = View("strikes", "strikes", "Average strikes by one aircraft over a scenario", reading)
    inputs = {"turns": range(1, 11), "aa_firepower": range(5), "damaged_aircraft": "all", **TYPICAL_AIRCRAFT}
    return Study(naw.air_campaign, inputs, [view], RULING_PANELS)


def roster_sections(roster: Roster[Counter], key: str) -> list[Section]:
    ground = [unit for unit in roster if unit.kind != Kind.AIRCRAFT]
    aircraft = [unit for unit in roster if unit.kind == Kind.AIRCRAFT]
    guns = [unit for unit in roster if unit.kind == Kind.AA]
    studies = [_direct_fire(roster, ground, distance) for distance in DISTANCES if ground]
    if aircraft and guns:
        studies += _air_defence(roster, aircraft, guns)
    return [
        Section(key, f"Who kills whom: {roster.name}", roster.provenance, studies, findings.nations_at_war_roster),
        _fire_support(roster, aircraft, key),
    ]


def _fire_support(roster: Roster[Counter], aircraft: list[Counter], key: str) -> Section:
    reading = "Failed calls are included. A mission is printed as its firepower and its number to hit."
    missions = View("missions", "net_hits", "Average net hits from one artillery mission", reading)
    reading = "There is no flak, the target is not concealed, and sorties that fail to attack it are included."
    sorties = View("aircraft", "net_hits", "Average net hits from one sortie", reading)
    studies = [Study(naw.barrage, {"mission": MISSIONS, "terrain": "all", "hard": "all"}, [missions], TARGET_PANELS)]
    if aircraft:
        studies.append(Study(naw.air_strike, {"roster": roster, "attacker": aircraft, "terrain": "all"}, [sorties]))
    introduction = "Artillery and aircraft have no fair points, so they are compared by the hits that get through."
    return Section(f"{key}-support", f"Fire support: {roster.name}", introduction, studies, findings.fire_support)


def _direct_fire(roster: Roster[Counter], ground: list[Counter], distance: int) -> Study:
    hexes = "1 hex" if distance == 1 else f"{distance} hexes"
    reading = "The target is at full strength in clear terrain. Eliminating it takes three net hits, or two for AA."
    views = [
        View(f"kills-at-{distance}", "eliminated>=1", f"Chance to eliminate with one attack at {hexes}", reading),
        View(f"damage-at-{distance}", "damage>=1", f"Chance to do damage with one attack at {hexes}", folded=True),
    ]
    return Study(naw.fire, {"roster": roster, "attacker": ground, "defender": ground, "distance": distance}, views)


def _air_defence(roster: Roster[Counter], aircraft: list[Counter], guns: list[Counter]) -> list[Study]:
    flak = View("flak", "fate=sent-home,shot-down", "Chance that flak puts an aircraft out of the game")
    sorties = View(
        "sorties", "attacked", "Chance that each aircraft gets through to attack", "Flak is at normal range."
    )
    return [
        Study(
            naw.flak,
            {"roster": roster, "defender": aircraft, "attacker": guns, "band": "all"},
            [flak],
            ("Reduced range", "Normal range", "Extended range"),
        ),
        Study(
            naw.air_strike,
            {"roster": roster, "attacker": aircraft, "aa": guns, "damaged_aircraft": "all"},
            [sorties],
            RULING_PANELS,
        ),
    ]
