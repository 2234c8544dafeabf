"""Sentences computed from the report's data."""

from warodds.language import phrase, say
from warodds.questions import numbers
from warodds.questions.results import Estimate
from warodds.views.findings import average_chance, averages, leaders
from warodds.views.report import Frames

FIRST_DEFENCE_DIE = phrase("One defence die cancels {share} of a barrage's hits, on average over the missions charted.")
DAMAGED_AIRCRAFT = phrase(
    "The ruling on damaged aircraft matters most against {dice} flak dice at {to_hit}+: the aircraft attacks in "
    "{presses_on} of sorties if it presses on, and in {aborts} if it aborts."
)
TOUGHEST_COUNTER = phrase(
    "In the next hex, nothing is harder to damage than {units}: an average attack succeeds {chance} of the time."
)
BEST_COUNTER = phrase("In the next hex, the surest fire comes from {units}: on average, {chance} of attacks do damage.")
BEST_FLAK = phrase(
    "The most dangerous flak comes from {units}: at normal range, an average aircraft survives {chance} of the time."
)
MISSIONS_IN_A_CITY = phrase(
    "Against a soft target, a city cancels {share} of the hits that a mission scores in clear terrain."
)
AIRCRAFT_AS_MISSION = phrase(
    "The hardest-hitting aircraft is {unit}, with {hits} net hits a sortie over all terrain. "
    "The nearest mission against a soft target is {mission}, with {mission_hits}."
)


def from_dice_tests(frames: Frames) -> list[str]:
    hits = averages(frames["barrage-hits"], "defence_dice")
    attacks = frames["aircraft-attacks"]
    by_ruling = attacks.pivot(index=["aa_firepower", "aa_to_hit"], columns="damaged_aircraft", values="value")
    widest = (by_ruling["presses-on"] - by_ruling["aborts"]).nlargest(1).reset_index()
    cells = attacks.merge(widest[["aa_firepower", "aa_to_hit"]])
    return [
        say(FIRST_DEFENCE_DIE, share=_cancelled(hits[0], hits[1])),
        say(
            DAMAGED_AIRCRAFT,
            dice=cells["aa_firepower"].iloc[0],
            to_hit=cells["aa_to_hit"].iloc[0],
            presses_on=average_chance(cells.query("damaged_aircraft == 'presses-on'")),
            aborts=average_chance(cells.query("damaged_aircraft == 'aborts'")),
        ),
    ]


def from_roster(frames: Frames) -> list[str]:
    findings = []
    if (close := frames.get("damage-at-1")) is not None:
        findings += leaders(BEST_COUNTER, close, "attacker")
        findings += leaders(TOUGHEST_COUNTER, close, "defender", lowest=True)
    return findings


def fire_support(frames: Frames) -> list[str]:
    missions = frames["support-missions"].query("not hard")
    by_terrain, by_mission = averages(missions, "terrain"), averages(missions, "mission")
    findings = []
    if "survival" in frames:
        findings += leaders(BEST_FLAK, frames["survival"].query("band == 'normal'"), "attacker", lowest=True)
    if "support-aircraft" in frames:
        unit, hits = max(averages(frames["support-aircraft"], "attacker").items(), key=lambda each: each[1].value)
        mission = min(by_mission, key=lambda name: abs(float(by_mission[name].value - hits.value)))
        figures = {"hits": numbers.average(hits, 2), "mission_hits": numbers.average(by_mission[mission], 2)}
        findings.append(say(AIRCRAFT_AS_MISSION, unit=unit, mission=mission, **figures))
    return [*findings, say(MISSIONS_IN_A_CITY, share=_cancelled(by_terrain["clear"], by_terrain["city"]))]


def _cancelled(hits: Estimate, net_hits: Estimate) -> str:
    return numbers.share(float(1 - net_hits.value / hits.value))
