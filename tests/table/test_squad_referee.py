"""The referee can fail in a squad game too. It is shown doctored fights, and honest ones played by other rules."""

from dataclasses import replace
from functools import cache

import pytest

from squad_games import EVERY_PART, HOST, SquadGame
from table_games import GIVEN, WHOLE_SITUATION
from table_referee.forging import forgeries, foul_in, marked, reworded, saying, with_value
from warodds.battles.trail import Mark
from warodds.rules import Orders

FIELD = {
    "symmetric": True,
    "deployment": {"a": {"x": [2, 22], "y": [3, 6]}},
    "obstacle": [{"kind": "woods", "x": [2, 10], "y": [8, 11]}],
    "objective": [{"x": 12, "y": 12}, {"x": 4, "y": 12}],
    "scoring": {"each_objective": 1},
}
TABLE = SquadGame(HOST, FIELD, EVERY_PART | {"size": (24, 24), "rounds": 3}, ("fatigued", "hurt"))
TEAM = "Spearmen + Rangers + Ghouls + 2 Captain + Drake"


@cache
def fights():
    return [TABLE.explain(TEAM, TEAM, player, seed=seed) for seed in range(4) for player in ("random", "script")]


def test_the_honest_fights_pass():
    assert {foul_in(TABLE, each) for each in fights()} == {""}


def arguments(**changes):
    return TABLE.but(arguments=TABLE.arguments | changes)


def part(name, **changes):
    return arguments(**{name: replace(EVERY_PART[name], **changes)})


def units(**changes):
    return TABLE.but(units=tuple(unit._replace(**changes) for unit in HOST))


def weapons(**changes):
    armed = (unit._replace(weapons=tuple(each._replace(**changes) for each in unit.weapons)) for unit in HOST)
    return TABLE.but(units=tuple(armed))


OTHER_RULES = [
    ("as large as its bases", arguments(base=0.9)),
    ("only a lone hero joins", units(hero=False)),
    ("may do so wait in reserve", units(ambush=0)),
    ("arrives far enough", units(ambush=10)),
    ("no longer than allowed", units(scouts=6)),
    ("no longer than allowed", units(rush=9)),
    ("no longer than allowed", part("melee", follow_up=1)),
    ("with a rush", arguments(activation=Orders(charge="charge"))),
    ("with a charge", units(charge=0)),
    ("long enough to touch", units(charge=5)),
    ("a weapon to use", units(veiled=True)),
    ("or caps it", arguments(difficult=4)),
    ("or caps it", units(strides=False)),
    ("an extra move is rolled", arguments(extra_move=None)),
    ("an extra move is rolled", units(bounds=True)),
    ("ends in contact", part("melee", lasts=True)),
    ("with weapons to do so strikes first", weapons(first=True)),
    ("with weapons to do so strikes first", part("melee", first=None)),
    ("true: fatigued", part("melee", tires=False)),
    ("true: count", weapons(carried=7)),
    ("once each and in order", weapons(lumps=False)),
    ("damage follows the dice", weapons(damage=2)),
    ("dealt fewer wounds", part("morale", bonus=None)),
    ("a test follows the dice", units(nerve=1)),
    ("a hero tests", TABLE.but(units=tuple(unit._replace(nerve=3 + unit.hero) for unit in HOST))),
    ("that fails is shaken", part("morale", routs=False)),
]


@pytest.mark.parametrize(("foul", "table"), OTHER_RULES, ids=[foul for foul, _ in OTHER_RULES])
def test_a_fight_by_other_rules_is_caught(foul, table):
    assert any(foul in foul_in(table, each) for each in fights())


def left_out(event):
    return []


def moved_nowhere(note):
    return with_value(note, 1, lambda inches: 0.0)[0]


def one_more(place):
    return lambda note: with_value(note, place, lambda value: value + 1)


FORGERIES = [
    *[(f"true: {name}", saying(GIVEN), one_more(place)) for place, name in enumerate(WHOLE_SITUATION)],
    ("true: fatigued", saying("is fatigued"), left_out),
    ("as large as its bases", marked(Mark.NUMBERS), one_more(2)),
    ("models that its wounds leave", marked(Mark.NUMBERS), one_more(3)),
    ("losses are told", saying("Models left"), one_more(2)),
    ("from where it began", saying(" charges "), one_more(2)),
    ("no longer than allowed", *reworded(" rushes", " advances")),
    ("takes one order", saying(" rushes "), lambda note: [note, moved_nowhere(note)]),
    ("extra move follows the dice", saying("may move"), one_more(1)),
    ("to do so strikes back", saying("strikes back"), left_out),
    ("dealt fewer wounds", saying("loses the melee"), one_more(1)),
    ("tests when it must", saying("tests its morale"), left_out),
    ("halved unit that fails in melee routs", *reworded("is at half strength or less, and routs", "is shaken")),
    ("spends its activation idle", *reworded("stays idle", "waits")),
    ("takes the place of its fallen squad", saying("is all that is left"), left_out),
    ("initiative goes first", saying("goes first"), lambda note: with_value(note, 0, lambda side: 1 - side)),
]


@pytest.mark.parametrize(("foul", "is_chosen", "forged"), FORGERIES, ids=[each[0] for each in FORGERIES])
def test_a_forged_event_is_caught(foul, is_chosen, forged):
    assert any(foul in foul_in(TABLE, each) for each in forgeries(fights(), is_chosen, forged))
