"""The referee can fail: it is shown doctored fights, and honest ones that were played by other rules."""

from dataclasses import replace
from functools import cache

import pytest

from table_games import GIVEN, Arm, Profile, TableGame
from table_referee.forging import forgeries, foul_in, marked, reworded, saying, with_value
from warodds.battles.trail import Mark
from warodds.engine.events import Roll
from warodds.rules import Actions

UNITS = (
    Profile("Spearman", (Arm("Spear", 2, 1, 3),), health=6, move=5, armour=3),
    Profile("Archer", (Arm("Bow", 2, 1, 12, 2), Arm("Knife")), health=4, move=4, armour=3),
    Profile("Hawk", (Arm("Dart", 2, 1, 6),), health=4, move=9, flies=True),
)
FIELD = {
    "deployment": {"a": [{"x": [1, 5], "y": [1, 4]}, {"x": [9, 13], "y": [1, 4]}], "b": {"x": [2, 12], "y": [12, 15]}},
    "initiative": "a",
    "obstacle": [
        {"kind": "blocking", "x": [5, 6], "y": [9, 10]},
        {"kind": "wall", "x": [7.5, 11], "y": [6, 6.5]},
        {"kind": "cover", "x": [0, 14], "y": [8, 8.2]},
    ],
    "objective": [{"x": 3, "y": 7, "radius": 2}, {"x": 11, "y": 9, "radius": 2}],
    "scoring": {"objectives": "stay-taken", "each_objective": 1, "more_removed": 2},
}
TABLE = TableGame(UNITS, FIELD, {"size": (14, 16), "rounds": 3, "activation": Actions(2), "into_melee": 8})
TEAM = "2 Spearman + Archer + Hawk"


@cache
def fights():
    return [TABLE.explain(TEAM, TEAM, player, seed=seed) for seed in range(4) for player in ("random", "script")]


def test_the_honest_fights_pass():
    assert {foul_in(TABLE, each) for each in fights()} == {""}


def arguments(**changes):
    return TABLE.but(arguments=TABLE.arguments | changes)


def scenario(**changes):
    return TABLE.but(scenario=FIELD | changes)


def scoring(**changes):
    return scenario(scoring=FIELD["scoring"] | changes)


def terrain(kind, x=(0, 14), y=(7.5, 7.6)):
    return scenario(obstacle=[*FIELD["obstacle"], {"kind": kind, "x": x, "y": y}])


def units(change):
    return TABLE.but(units=tuple(map(change, UNITS)))


def weapons(change):
    return units(lambda unit: unit._replace(weapons=tuple(map(change, unit.weapons))))


def grounded(unit):
    return unit._replace(flies=False)


OTHER_RULES = [
    ("deploy evenly", scenario(deployment={"a": FIELD["deployment"]["b"], "b": FIELD["deployment"]["a"]})),
    (
        "deploy evenly",
        scenario(deployment=FIELD["deployment"] | {"a": [{"x": [0, 14], "y": y} for y in ([0, 5], [6, 9])]}),
    ),
    ("stays on the table", arguments(size=(10, 16))),
    ("do not overlap", arguments(base=1.9)),
    ("stands in terrain", terrain("wall", y=(0, 4))),
    ("the initiative goes first", scenario(initiative="b")),
    ("turns in order", arguments(turns="whole-side")),
    ("only so many actions", arguments(activation=Actions(1))),
    ("moves, and then attacks", arguments(activation=None)),
    ("no longer than allowed", units(lambda unit: unit._replace(move=unit.move - 0.01))),
    ("no longer than allowed", arguments(disengage=0)),
    ("passes through terrain", terrain("wall")),
    ("passes through", units(grounded)),
    ("halves a move", terrain("difficult")),
    ("into contact is told", arguments(engagement=2)),
    ("within range", weapons(lambda weapon: weapon._replace(range=weapon.range and weapon.range // 2))),
    ("beyond the least range", weapons(lambda weapon: weapon._replace(min_range=weapon.min_range * 4))),
    ("no weapon with a least range", weapons(lambda weapon: weapon._replace(min_range=weapon.min_range or 0.001))),
    ("weapon of its own", weapons(lambda weapon: weapon._replace(name="Sling"))),
    ("in a melee", arguments(into_melee=0)),
    ("true: cover", scenario(obstacle=FIELD["obstacle"][:2])),
    ("rolls its dice", weapons(lambda weapon: weapon._replace(attacks=5))),
    ("damage follows the dice", units(lambda unit: unit._replace(armour=5))),
    ("no health left falls", units(lambda unit: unit._replace(health=1))),
    ("side that controls it", scoring(objectives="held")),
    ("side that controls it", scoring(control="alone")),
    ("side that controls it", scenario(objective=[each | {"radius": 1} for each in FIELD["objective"]])),
    *[("score follows", scoring(**{way: 3})) for way in ("each_objective", "any_objective", "more_objectives")],
    ("score follows", scoring(more_removed=0)),
    ("round 2 must be played", scoring(when="at-the-end")),
    ("round 4 must be played", arguments(rounds=4)),
    ("nothing happens after the end", arguments(rounds=2)),
]


@pytest.mark.parametrize(("foul", "table"), OTHER_RULES, ids=[foul for foul, _ in OTHER_RULES])
def test_a_fight_by_other_rules_is_caught(foul, table):
    assert any(foul in foul_in(table, each) for each in fights())


FORGERIES = [
    ("damage follows the dice", marked(Mark.ATTACKS), lambda note: with_value(note, 3, lambda damage: damage + 1)),
    ("damage follows the dice", lambda event: isinstance(event, Roll), lambda roll: [roll._replace(faces=(1, 1))]),
    ("no health left falls", marked(Mark.FALLS), lambda note: []),
    ("agree with the trail", marked(Mark.STANDS), lambda note: with_value(note, 2, lambda x: x + 0.2)),
    ("only an engaged unit disengages", *reworded(" moves", " disengages")),
    ("can only disengage", *reworded(" disengages", " moves")),
    ("true: distance", saying(" attacks "), lambda note: with_value(note, -1, lambda distance: distance + 1)),
    ("true: distance", saying(GIVEN), lambda note: with_value(note, 0, lambda distance: distance + 1)),
    ("true: cover", saying(GIVEN), lambda note: with_value(note, 1, lambda cover: not cover)),
    ("true: moved", saying(GIVEN), lambda note: with_value(note, 2, lambda moved: not moved)),
    ("true: charging", saying(GIVEN), lambda note: with_value(note, 3, lambda charging: not charging)),
    ("is settled", marked(Mark.HOLDS), lambda note: []),
    ("side that controls it", marked(Mark.HOLDS), lambda note: with_value(note, 2, lambda side: 1 - abs(side))),
    ("score follows", marked(Mark.SCORES), lambda note: with_value(note, 2, lambda score: score + 1)),
]


@pytest.mark.parametrize(("foul", "is_chosen", "forged"), FORGERIES, ids=[each[0] for each in FORGERIES])
def test_a_forged_event_is_caught(foul, is_chosen, forged):
    assert any(foul in foul_in(TABLE, each) for each in forgeries(fights(), is_chosen, forged))


@pytest.mark.parametrize("outcome", ["winner", "a_left", "b_left", "turns", "by_tie_break", "a_score", "b_score"])
def test_a_forged_result_is_caught(outcome):
    fight = fights()[0]
    true = fight.outcomes[outcome]
    forged = fight.outcomes | {outcome: ("b" if true == "a" else "a") if outcome == "winner" else true + 1}
    assert "the result follows" in foul_in(TABLE, replace(fight, outcomes=forged))


# Fights that no rule allows cannot be had from the table, so these are written out. A1, A2, B1 and B2 are in a row.

A1, A2, B1, B2 = 0, 1, 40, 41
ROW = {"deployment": {"a": {"x": [0, 14], "y": [0, 5]}, "b": {"x": [0, 14], "y": [6.1, 16]}}, "initiative": "a"}


def staged(*actions, places=((2, 3), (2, 5), (2, 6.5), (2, 10)), obstacles=()):
    table = TABLE.but(scenario=ROW | {"obstacle": list(obstacles)})
    fight = TABLE.explain("2 Archer", "2 Archer", seed=1)
    note = type(fight.events[0])
    events = []
    for who, at in zip((A1, A2, B1, B2), places, strict=True):
        events += [note("{:name} is at ({}, {}).", (who, *at)), note("", (Mark.STANDS, who, *at))]
    events += [note("", (Mark.ROUND, 1, 0, 0)), note("Side {:side} goes first.", (0,))]
    for who, verb, *details in actions:
        events += [note("", (Mark.STANDS, who, *details))] if verb in ("moves", "disengages") else []
        rest = {"attacks": " {:name} with Bow, 1 away.", "waits": "."}.get(verb, " 0.5, to ({:.1f}, {:.1f}).")
        events += [note(f"{{:name}} {verb}{rest}", (who, *details))]
        events += [note("", (Mark.ATTACKS, who, *details, 0))] if verb == "attacks" else []
    return foul_in(table, replace(fight, events=tuple(events)))


def test_written_out_fouls_are_caught():
    house = {"kind": "blocking", "x": [0, 4], "y": [8, 9]}
    assert "through a base" in staged((A1, "moves", 2, 8), places=((2, 4.5), (9, 1), (2, 6.6), (9, 9)))
    assert "ends away from every enemy" in staged((A2, "disengages", 2.5, 5))
    assert "one that it is engaged with" in staged((A2, "attacks", B2))
    assert "in sight" in staged((A1, "attacks", B2), obstacles=[house])
    assert "standing enemy" in staged((A1, "attacks", A2))
    assert "once in a round" in staged((A1, "waits"), (B1, "waits"), (A1, "waits"))
    assert "every unit is activated" in staged((A1, "waits"), (B1, "waits"), (A2, "waits"))
    assert "waiting ends" in staged((A1, "waits"), (A1, "moves", 3, 3))
