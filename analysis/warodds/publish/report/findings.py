"""Sentences computed from the data. Each is one whole template, so that a translation can reorder it freely."""

import pandas as pd

from warodds.engine.results import Estimate
from warodds.language import all_of, localised, phrase, say
from warodds.publish import numbers
from warodds.publish.report.plan import Frames

MOVING = phrase(
    "Moving before a shot lowers the average chance to hit from {standing} to {short} at short range, "
    "and to {extreme} at extreme range."
)
CHARGING = phrase("Between models of equal AS, a charge raises the chance to hit from {without} to {charging}.")
FIRST_DEFENCE_DIE = phrase("One defence die cancels {share} of a barrage's hits, on average over the missions charted.")
DAMAGED_AIRCRAFT = phrase(
    "The ruling on damaged aircraft matters most against {dice} flak dice at {to_hit}+: the aircraft attacks in "
    "{presses_on} of sorties if it presses on, and in {aborts} if it aborts."
)
BEST_SHOOTER = phrase(
    "The deadliest shooting comes from {units}: one attack in the open kills {chance} of the time, on average."
)
BEST_FIGHTER = phrase("The best record in melee belongs to {units}, with {chance} of fights won when nobody charges.")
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

FIGURES = ["value", "low", "high"]


def _percent(cells: pd.DataFrame) -> str:
    """The average of some cells. Averaging their intervals' ends is cautious, however the cells are correlated."""
    return numbers.percent(Estimate(*map(float, cells[FIGURES].mean())), 0)


def _leaders(template: str, cells: pd.DataFrame, by: str, *, lowest: bool = False) -> list[str]:
    """Names the units with the best average, with any that the trials cannot tell from them, unless that is all."""
    averages = cells.groupby(by, sort=False)[FIGURES].mean()
    best = averages.sort_values("value", ascending=lowest).iloc[0]
    level = averages[(averages["high"] >= best["low"]) & (averages["low"] <= best["high"])]
    if len(level) == len(averages):
        return []
    return [say(template, units=all_of(level.index), chance=_percent(level))]


def urban_war_tables(frames: Frames) -> list[str]:
    shots = frames["hit"].query("not overwatch")
    moved, equals = shots.query("moved"), frames["melee-hit"].query("attacker_as == defender_as")
    return [
        say(
            MOVING,
            standing=_percent(shots.query("not moved")),
            short=_percent(moved.query("band == 'short'")),
            extreme=_percent(moved.query("band == 'extreme'")),
        ),
        say(CHARGING, without=_percent(equals.query("not charge")), charging=_percent(equals.query("charge"))),
    ]


def urban_war_roster(frames: Frames) -> list[str]:
    findings = []
    if "shooting" in frames:
        findings += _leaders(BEST_SHOOTER, frames["shooting"].query("cover == 'none'"), "attacker")
    return findings + _leaders(BEST_FIGHTER, frames["melee"].query("not charge"), "attacker")


def nations_at_war_tables(frames: Frames) -> list[str]:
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
            presses_on=_percent(cells.query("damaged_aircraft == 'presses-on'")),
            aborts=_percent(cells.query("damaged_aircraft == 'aborts'")),
        ),
    ]


def nations_at_war_roster(frames: Frames) -> list[str]:
    findings = []
    if (close := frames.get("damage-at-1")) is not None:
        findings += _leaders(BEST_COUNTER, close, "attacker")
        findings += _leaders(TOUGHEST_COUNTER, close, "defender", lowest=True)
    if "flak" in frames:
        findings += _leaders(BEST_FLAK, frames["flak"].query("band == 'normal'"), "attacker")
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
