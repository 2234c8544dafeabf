"""Sentences computed from the report's data."""

from warodds.language import localised, phrase, say
from warodds.questions import numbers
from warodds.views.findings import average_chance, leaders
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
    "The most dangerous flak comes from {units}, putting an average aircraft out of the game {chance} of the time."
)
MISSIONS_IN_A_CITY = phrase(
    "Against a soft target, a city cancels {share} of the hits that a mission scores in clear terrain."
)
AIRCRAFT_AS_MISSION = phrase(
    "The hardest-hitting aircraft is {unit}, with {hits} net hits a sortie over all terrain. "
    "The nearest mission against a soft target is {mission}, with {mission_hits}."
)


def from_dice_tests(frames: Frames) -> list[str]:
    hits = frames["barrage-hits"].groupby("defence_dice")["value"].mean()
    attacks = frames["aircraft-attacks"]
    by_ruling = attacks.pivot(index=["aa_firepower", "aa_to_hit"], columns="damaged_aircraft", values="value")
    widest = (by_ruling["presses-on"] - by_ruling["aborts"]).nlargest(1).reset_index()
    cells = attacks.merge(widest[["aa_firepower", "aa_to_hit"]])
    return [
        say(FIRST_DEFENCE_DIE, share=numbers.share(1 - hits[1] / hits[0])),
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
    if "flak" in frames:
        findings += leaders(BEST_FLAK, frames["flak"].query("band == 'normal'"), "attacker")
    return findings


def fire_support(frames: Frames) -> list[str]:
    missions = frames["missions"].query("not hard")
    by_terrain, by_mission = (missions.groupby(name)["value"].mean() for name in ("terrain", "mission"))
    findings = [say(MISSIONS_IN_A_CITY, share=numbers.share(1 - by_terrain["city"] / by_terrain["clear"]))]
    if "aircraft" in frames:
        hits = frames["aircraft"].groupby("attacker")["value"].mean()
        mission = (by_mission - hits.max()).abs().idxmin()
        figures = {"hits": localised(f"{hits.max():.2f}"), "mission_hits": localised(f"{by_mission.loc[mission]:.2f}")}
        findings.append(say(AIRCRAFT_AS_MISSION, unit=hits.idxmax(), mission=mission, **figures))
    return findings
