"""A replay tells what `explain` tells, and shows it where it happened."""

import re
import runpy

import pytest

from support import EXAMPLES
from warodds import nations_at_war as naw
from warodds import urban_war as uw
from warodds.publish.replay.board import board_of
from warodds.publish.replay.steps import steps_of


def own(name, a, b, tactics, **files):
    game = runpy.run_path(str(EXAMPLES / f"{name}.py"))["game"]
    return game, sides(a, b, tactics) | {table: EXAMPLES / f"{file}.csv" for table, file in files.items()}


def sides(a, b, tactics):
    return {"a": a, "b": b, "a_tactics": tactics, "b_tactics": tactics}


BATTLES = {
    "skirmish": lambda: (uw.game, sides("3 Trooper + Sergeant", "4 Stalker", "advance")),
    "firefight": lambda: (naw.game, sides("2 Tiger + Stuka + Barrage 4-4", "3 M4A1 Sherman + M16", "stand")),
    "line": lambda: own("warband", "3 Archer + Knight", "4 Raider", "best", roster="warband"),
    "table": lambda: own(
        "warcry",
        "2 Bog Archer + Marsh Warden",
        "3 Stoker + Soot Harpy",
        "script",
        roster="warcry_units",
        weapons="warcry_weapons",
    ),
}


@pytest.fixture(scope="module", params=BATTLES)
def fights(request):
    game, inputs = BATTLES[request.param]()
    ground = game.views.tabletops.get(game.battle.name, lambda values: None)
    narrations = [game.battle.explain(seed=3, trial=trial, **inputs) for trial in range(8)]
    return [
        (each, steps := steps_of(each), board_of(each, steps, ground(each.situation.values))) for each in narrations
    ]


def test_the_steps_have_every_sentence_and_die_in_order(fights):
    for narration, steps, _ in fights:
        told = [line.strip() for line in narration.lines()[:-1] if not line.endswith(":")]
        lines = [line for step in steps for line in step.lines]
        assert len(lines) == len(told)
        assert all(said.startswith(line.text) and line.needs in said for said, line in zip(told, lines, strict=True))
        assert [[die.face for die in line.dice] for line in lines if line.dice] == [
            list(each.faces) for each in narration.rolls
        ]
        assert [*dict.fromkeys(step.heading for step in steps)] == [
            line[:-1] for line in narration.lines() if line.endswith(":")
        ]


def test_a_unit_is_crossed_out_in_the_step_that_tells_of_its_end(fights):
    deaths = 0
    for _, steps, board in fights:
        dead = set()
        for step in steps:
            told = (
                re.fullmatch(r"([AB]\d+) .* is (?:killed|eliminated|taken down)\.", line.text) for line in step.lines
            )
            dead |= {found[1] for found in told if found}
            assert {token.tag for token in board.tokens(step) if token.has_fallen} == dead
        deaths += len(dead)
    assert deaths > 10


def test_an_arrow_joins_the_units_that_the_step_names_and_all_is_on_the_board(fights):
    arrows = 0
    for narration, steps, board in fights:
        left, top, width, height = board.box
        for step in steps:
            for attack in step.stage.damage:
                attacker, target = narration.names[attack.attacker], narration.names[attack.target]
                assert attacker[0] != target[0]
                assert any(attacker in line.text and target in line.text for line in step.lines)
                arrows += 1
            shots = [
                line for line in step.lines if re.match(r"[AB]\d+ .* (shoots at|fires AP at|attacks) [AB]\d", line.text)
            ]
            assert bool(step.stage.damage) >= bool(shots)
            assert all(
                left <= token.x <= left + width and top <= token.y <= top + height for token in board.tokens(step)
            )
    assert arrows > 30


def test_a_step_is_one_activation(fights):
    for narration, steps, _ in fights:
        if narration.situation.question == "firefight":
            assert all(sum(line.text.startswith("It is formation") for line in step.lines) <= 1 for step in steps)
        else:
            assert all(len(step.acting) <= 1 for step in steps)
        assert sum(bool(step.acting) for step in steps) > 1
