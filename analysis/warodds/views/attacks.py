"""The views of a game that gives none: its attack, in contact and at a distance."""

from collections.abc import Callable, Sequence
from functools import partial
from math import prod
from statistics import median_low
from typing import Any, TypeVar

from warodds.battles.attacks import Armament, AttackRule
from warodds.language import phrase, say
from warodds.questions.grid import MOST_CELLS
from warodds.rosters.roster import Roster
from warodds.rosters.units import Unit
from warodds.rosters.weapons import LONGEST_MELEE
from warodds.views.attack_parts import attack_parts
from warodds.views.cards import Chances, Versus, chances, suffered
from warodds.views.explorer import ALL, Topic
from warodds.views.findings import leaders
from warodds.views.game import Views
from warodds.views.profiles import profile_lines
from warodds.views.report import ChartPlan, Frames, Section, SweepPlan, roster_title

Item = TypeVar("Item")

DEADLIEST = phrase("In contact, the deadliest attack is that of {units}: it kills {chance} of the time, on average.")
HARDIEST = phrase(
    "In contact, nothing is harder to kill than {units}: an average attack succeeds {chance} of the time."
)
DEADLIEST_SQUAD = phrase(
    "In contact, the deadliest squad is {units}: on average it kills a whole squad {chance} of the time."
)
HARDIEST_SQUAD = phrase(
    "In contact, no squad is harder to wipe out than {units}: an average attack does so {chance} of the time."
)
MOST_DISTANCES, FEWEST_DISTANCES = 48, 3
MOST_PAIRED, MOST_PAIRED_WITH_WEAPONS, TYPICAL = 150, 40, 12
"""A longer roster is not paired off in full, but against a few typical units."""
SITUATIONS = 8000
"""About how many pairs and distances the explorer takes in a game with weapons, before cover and movement."""
GROUPS_IN_A_TABLE = 3


def attack_views(attack: AttackRule | None) -> Views:
    if attack is None:
        return Views(profile=profile_lines)
    tables = _squad_tables if attack.models else _weapon_tables if attack.has_weapons else _card_tables
    return Views(
        profile=profile_lines,
        roster_sections=partial(_sections, attack),
        card_tables=partial(tables, attack),
        topics=partial(_squad_topics if attack.models else _topics, attack),
    )


def _spread(items: Sequence[Item], count: int) -> list[Item]:
    """At most `count`, evenly spaced from the first to the last."""
    places = (round(step * (len(items) - 1) / (count - 1)) for step in range(count))
    return [items[place] for place in dict.fromkeys(places)]


def _opponents(attack: AttackRule, roster: Roster[Any]) -> tuple[Unit, ...]:
    if len(roster) <= (MOST_PAIRED_WITH_WEAPONS if attack.has_weapons else MOST_PAIRED):
        return roster.units
    ranked = sorted(roster, key=lambda unit: (unit.points or 0, attack.full_health(unit)))
    return tuple(ranked[(2 * step + 1) * len(ranked) // (2 * TYPICAL)] for step in range(TYPICAL))


def _typical_line(attack: AttackRule, roster: Roster[Any]) -> str:
    line = say("The roster is long, so {count} units stand for it, from cheap to dear.", count=TYPICAL)
    return line * (len(_opponents(attack, roster)) < len(roster))


def _armaments(attack: AttackRule, roster: Roster[Any]) -> list[Armament]:
    """There are none to go by in a game that has neither weapons nor a reach."""
    units = (*roster, *roster.options)
    return [each for unit in units for each in attack.armaments(unit) if attack.has_weapons or attack.reach]


def _distances(attack: AttackRule, roster: Roster[Any]) -> list[int]:
    """Contact, and the whole and half of a middling shooter's reach."""
    melee = max(attack.contact, LONGEST_MELEE * attack.has_weapons)
    reach = median_low([each.most for each in _armaments(attack, roster) if each.most > melee] or [1])
    return sorted({1, max(reach // 2, 1), reach})


def _where(distance: int) -> str:
    return say("in contact") if distance == 1 else say("at distance {distance}", distance=distance)


def _sections(attack: AttackRule, roster: Roster[Any], key: str) -> list[Section]:
    def sweep(distance: int) -> SweepPlan:
        charts = (_squad_charts if attack.models else _charts)(distance)
        inputs = {"roster": roster, "attacker": units, "defender": units, "distance": distance}
        return SweepPlan("attack", inputs, charts, is_simulated=False)

    units, title = _opponents(attack, roster), say("Who kills whom: {roster}", roster=roster_title(roster))
    sweeps, typical = list(map(sweep, _distances(attack, roster))), _typical_line(attack, roster)
    findings: Callable[[Frames], list[str]] = (lambda frames: []) if typical else partial(_findings, attack)
    return [Section(key, title, typical, sweeps, findings, say("Who kills whom"))]


def _charts(distance: int) -> list[ChartPlan]:
    kills, damage = say("Chance to kill with one attack"), say("Average damage from one attack")
    reading = say("The target is unhurt, and damage beyond its health is lost.")
    return [
        ChartPlan(f"kills-at-{distance}", "killed", f"{kills}, {_where(distance)}", say("The target is unhurt.")),
        ChartPlan(f"damage-at-{distance}", "damage", f"{damage}, {_where(distance)}", reading, folded=True),
    ]


def _squad_charts(distance: int) -> list[ChartPlan]:
    charts = (
        ("models", "models_killed", say("Models killed, on average")),
        ("damage", "damage", say("Wounds really lost, on average")),
        ("kills", "killed", say("Chance to kill the whole squad")),
    )
    reading = say("One attack by a whole squad at a whole squad.")
    return [
        ChartPlan(f"{key}-at-{distance}", show, f"{title}, {_where(distance)}", reading, folded=key != "models")
        for key, show, title in charts
    ]


def _findings(attack: AttackRule, frames: Frames) -> list[str]:
    """It may be that nobody can attack in contact."""
    if (kills := frames.get("kills-at-1")) is None:
        return []
    deadliest, hardiest = (DEADLIEST_SQUAD, HARDIEST_SQUAD) if attack.models else (DEADLIEST, HARDIEST)
    return leaders(deadliest, kills, "attacker") + leaders(hardiest, kills, "defender", lowest=True)


def _kills(attackers: Sequence[Unit], defenders: Sequence[Unit], distances: Sequence[int]) -> dict[str, Chances]:
    return {
        say("contact") if each == 1 else say("at {distance}", distance=each): chances(
            "attack", "killed", attackers, defenders, distance=each
        )
        for each in distances
    }


def _is_killed(
    opponents: Sequence[Unit], roster: Roster[Any], distances: Sequence[int]
) -> dict[str, dict[str, Chances]]:
    kills = _kills(opponents, roster.units, distances)
    return {say("Is killed"): {heading: suffered(each) for heading, each in kills.items()}}


def _card_tables(attack: AttackRule, roster: Roster[Any]) -> list[Versus]:
    opponents, distances = _opponents(attack, roster), _distances(attack, roster)
    groups = {say("Kills it"): _kills(roster.units, opponents, distances)} | _is_killed(opponents, roster, distances)
    reading = f"{say('One attack at an unhurt target, by distance.')} {_typical_line(attack, roster)}".strip()
    return [Versus(roster.units, opponents, groups, reading, keeps_empty_columns=False)]


def _weapon_tables(attack: AttackRule, roster: Roster[Any]) -> list[Versus]:
    """Units with the same weapons share their tables."""
    opponents, bearers = _opponents(attack, roster), dict[tuple[str, ...], list[Unit]]()
    for unit in roster:
        bearers.setdefault(tuple(each.name for each in attack.armaments(unit)), []).append(unit)
    is_killed = _is_killed(opponents, roster, _distances(attack, roster)[:2])
    reading = say(
        "One attack at an unhurt target in the open: the chance to kill, and the average damage. A melee weapon is "
        "used in contact, and a missile at its shortest range out of contact. The enemy uses its best weapon."
    )
    reading, tables = f"{reading} {_typical_line(attack, roster)}".strip(), []
    for names, units in bearers.items():
        shown = {say("kills"): "killed", say("damage"): "damage"}.items()
        groups = [
            (name, {heading: chances("attack", show, units, opponents, weapon=name) for heading, show in shown})
            for name in names
        ]
        groups += is_killed.items()
        parts = (dict(groups[at : at + GROUPS_IN_A_TABLE]) for at in range(0, len(groups), GROUPS_IN_A_TABLE))
        tables += [Versus(units, opponents, part, reading, keeps_empty_columns=False) for part in parts]
    return tables


def _squad_tables(attack: AttackRule, roster: Roster[Any]) -> list[Versus]:
    """Squads whose weapons have the same ranges share a table. Each shoots from its shortest and its longest."""
    opponents, by_ranges = _opponents(attack, roster), dict[tuple[int, ...], list[Unit]]()
    for unit in roster:
        ends = sorted(each.most for each in attack.armaments(unit) if each.from_afar)
        by_ranges.setdefault(tuple(dict.fromkeys(ends[:1] + ends[-1:])), []).append(unit)
    reading = say("The averages of one attack with all its weapons, in the open. Both squads are whole and fresh.")
    reading, tables = f"{reading} {_typical_line(attack, roster)}".strip(), []
    charge: dict[str, dict[str, object]] = {say("charge"): {"distance": 1, "charging": True}}
    losses = {
        say("charged"): suffered(chances("attack", "models_killed", opponents, roster.units, **charge[say("charge")]))
    }
    for ranges, units in by_ranges.items():
        situations = charge | {say("at {distance}", distance=each): {"distance": each} for each in ranges}
        groups = {
            title: {heading: chances("attack", show, units, opponents, **each) for heading, each in situations.items()}
            for title, show in ((say("Models killed"), "models_killed"), (say("Wounds dealt"), "damage"))
        }
        tables.append(
            Versus(units, opponents, groups | {say("Models lost"): losses}, reading, keeps_empty_columns=False)
        )
    return tables


def _explored_distances(attack: AttackRule, roster: Roster[Any], room: int | None) -> list[int]:
    """Where there is no `room` for them all, those at which some weapon's range begins or ends."""
    armaments = _armaments(attack, roster)
    furthest = max((each.most for each in armaments), default=1)
    distances = sorted({*range(1, furthest + 1, -(-furthest // MOST_DISTANCES)), furthest})
    if room is None or room >= len(distances):
        return distances
    edges = sorted({edge for each in armaments for edge in (each.least + 1, each.most)} | {1})
    return sorted({*_distances(attack, roster), *(_spread(edges, room) if room > FEWEST_DISTANCES else ())})


def _topics(attack: AttackRule, roster: Roster[Any]) -> list[Topic]:
    attackers, opponents = (*roster, *roster.options), _opponents(attack, roster)
    is_long, opponents = len(opponents) < len(roster), opponents[: MOST_CELLS // len(attackers)]
    pairs = len(attackers) * len(opponents)
    distances = _explored_distances(attack, roster, SITUATIONS // pairs if attack.has_weapons or is_long else None)
    distances = distances[: MOST_CELLS // pairs] if attack.has_weapons else distances
    remark, parts = _typical_line(attack, roster), partial(attack_parts, attack)
    labels = {"distance": {"1": say("1 (in contact)")}}
    topic = partial(Topic, question="attack", fixed={"roster": roster}, remark=remark, parts=parts, labels=labels)
    axes: dict[str, Any] = {"attacker": attackers, "defender": opponents, "distance": distances}
    if not attack.has_weapons:
        return [topic("attack", say("An attack"), axes=axes)]
    flags = dict.fromkeys(("cover", "charging", "moved"), ALL)
    topics = [topic("attack", say("An attack"), axes=axes | flags, idle=tuple(flags))]
    names = list(dict.fromkeys(each.name for each in _armaments(attack, roster)))
    if not is_long and pairs * len(names) <= MOST_CELLS and any(len(attack.armaments(each)) > 1 for each in attackers):
        axes = {"attacker": attackers, "weapon": names, "defender": opponents, "cover": ALL}
        title = say("An attack with a chosen weapon")
        topics.append(topic("weapon", title, axes=axes, stated=("distance",), idle=("cover",), narrowed="weapon"))
    return topics


def _squad_topics(attack: AttackRule, roster: Roster[Any]) -> list[Topic]:
    """Whole squads with all their weapons and, where the roster leaves room, squads that have had losses."""
    whole = _topics(attack, roster)[0]
    flags = dict.fromkeys(("charging", "cover", *["fatigued"] * attack.tires, "moved"), ALL)
    pairs = {name: whole.axes[name] for name in ("attacker", "defender")}
    topics = [whole._replace(axes=pairs | {"distance": whole.axes["distance"]} | flags, idle=tuple(flags))]
    models = range(1, max(unit.squad_size for unit in pairs["attacker"]) + 1)
    axes = pairs | {"distance": _distances(attack, roster), "attacker_models": models}
    if 1 < len(models) <= SITUATIONS // prod(len(axes[name]) for name in ("attacker", "defender", "distance")):
        axes |= dict.fromkeys(("charging", "cover"), ALL)
        title, narrowed = say("An attack after losses"), "attacker_models"
        topics.append(topics[0]._replace(key="losses", title=title, axes=axes, narrowed=narrowed))
    return topics
