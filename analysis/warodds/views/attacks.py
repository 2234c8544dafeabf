"""The views of a game that gives none: its attack, in contact and at a distance."""

from functools import partial
from statistics import median_low
from typing import Any

from warodds.battles.battle_rules import BattleRules
from warodds.language import phrase, say
from warodds.questions.inputs import Plain
from warodds.rosters.keywords import Keywords
from warodds.rosters.roster import Roster
from warodds.rosters.units import Unit
from warodds.views.cards import Versus, chances, suffered
from warodds.views.explorer import Topic
from warodds.views.findings import leaders
from warodds.views.game import Views
from warodds.views.report import ChartPlan, Frames, Section, SweepPlan, roster_title

DEADLIEST = phrase("In contact, the deadliest attack is that of {units}: it kills {chance} of the time, on average.")
HARDIEST = phrase(
    "In contact, nothing is harder to kill than {units}: an average attack succeeds {chance} of the time."
)
MOST_DISTANCES = 48


def attack_views(rules: BattleRules, *, has_attack: bool) -> Views:
    if not has_attack:
        return Views(profile=profile_lines)
    return Views(
        profile=profile_lines,
        roster_sections=partial(_sections, rules),
        card_tables=partial(_card_tables, rules),
        topics=partial(_topics, rules),
    )


def profile_lines(unit: Unit) -> list[str]:
    def part(column: str, value: Plain) -> str:
        name = column.replace("_", " ")
        if isinstance(unit.column(column), Keywords):
            return str(value).replace(" ", ", ").replace("_", " ").replace(":", " ")
        return name if value is True else f"{name}\N{NO-BREAK SPACE}{value}"

    stated = {name: value for name, value in unit.columns().items() if name not in ("name", "faction", "points")}
    return [
        ", ".join(part(name, value) for name, value in stated.items() if value not in (None, "") and value is not False)
    ]


def _reaches(rules: BattleRules, roster: Roster[Any]) -> list[int]:
    return [rules.reach(unit) for unit in roster] if rules.reach else [1]


def _distances(rules: BattleRules, roster: Roster[Any]) -> list[int]:
    """Contact, and the whole and half of a middling shooter's reach."""
    reach = median_low([each for each in _reaches(rules, roster) if each > 1] or [1])
    return sorted({1, max(reach // 2, 1), reach})


def _sections(rules: BattleRules, roster: Roster[Any], key: str) -> list[Section]:
    def sweep(distance: int) -> SweepPlan:
        kills, damage = say("Chance to kill with one attack"), say("Average damage from one attack")
        where = say("in contact") if distance == 1 else say("at distance {distance}", distance=distance)
        reading = say("The target is unhurt, and damage beyond its health is lost.")
        charts = [
            ChartPlan(f"kills-at-{distance}", "killed", f"{kills}, {where}"),
            ChartPlan(f"damage-at-{distance}", "damage", f"{damage}, {where}", reading, folded=True),
        ]
        inputs = {"roster": roster, "attacker": roster.units, "defender": roster.units, "distance": distance}
        return SweepPlan("attack", inputs, charts, is_simulated=False)

    title = say("Who kills whom: {roster}", roster=roster_title(roster))
    sweeps = list(map(sweep, _distances(rules, roster)))
    return [Section(key, title, "", sweeps, _findings)]


def _findings(frames: Frames) -> list[str]:
    kills = frames["kills-at-1"]
    return leaders(DEADLIEST, kills, "attacker") + leaders(HARDIEST, kills, "defender", lowest=True)


def _card_tables(rules: BattleRules, roster: Roster[Any]) -> list[Versus]:
    kills = {
        str(each): chances("attack", "killed", roster.units, roster.units, distance=each)
        for each in _distances(rules, roster)
    }
    groups = {say("Kills it"): kills, say("Is killed"): {heading: suffered(each) for heading, each in kills.items()}}
    return [Versus(roster.units, roster.units, groups, say("One attack at an unhurt target, by distance."))]


def _topics(rules: BattleRules, roster: Roster[Any]) -> list[Topic]:
    furthest = max(_reaches(rules, roster))
    distances = sorted({*range(1, furthest + 1, -(-furthest // MOST_DISTANCES)), furthest})
    axes = {"attacker": roster.units, "defender": roster.units, "distance": distances}
    return [Topic("attack", say("An attack"), "attack", axes, fixed={"roster": roster})]
