"""The picture of a narrated fight on a table."""

from dataclasses import replace
from math import dist

import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.patches import Circle

from warodds import urban_war as uw
from warodds.battles.trail import Mark, Marked
from warodds.engine.events import Note
from warodds.publish.charts.battlefield import draw_battlefield
from warodds.publish.charts.tabletop.course import stages_of
from warodds.views.tabletop import Feature, Ground, Tabletop

OGRE, ARCHER, SCOUT, GUARD = 0, 1, 3, 4
NAMES = ["A1 $Ogre$", "A2 Archer", "", "B1 Scout", "B2 Scout", ""]
TABLE = Tabletop(
    30,
    22,
    "Across",
    "Up",
    [
        Feature("Objective", Ground.OBJECTIVE, 5, 11, 6, 6, True),
        Feature("Woods", Ground.WOODS, 15, 11, 4, 4),
        Feature("Objective", Ground.OBJECTIVE, 25, 11, 6, 6, True),
        Feature("A deploys here", Ground.ZONE_A, 15, 2, 30, 4),
    ],
    ([3, 1], [1, 2]),
)
TRAIL = [
    *[
        (Mark.STANDS, OGRE, 5, 2),
        (Mark.STANDS, ARCHER, 20, 2),
        (Mark.STANDS, SCOUT, 20, 20),
        (Mark.STANDS, GUARD, 28, 20),
    ],
    (Mark.ROUND, 1, 0, 0),
    *[(Mark.STANDS, OGRE, 5, 10), (Mark.ATTACKS, ARCHER, SCOUT, 0), (Mark.STANDS, SCOUT, 25, 12)],
    *[(Mark.HOLDS, 0, 0, 0), (Mark.HOLDS, 1, 1, 0), (Mark.SCORES, 0, 1, 1)],
    (Mark.ROUND, 2, 0, 0),
    *[(Mark.ATTACKS, ARCHER, SCOUT, 2), (Mark.FALLS, SCOUT, 25, 12), (Mark.STANDS, ARCHER, 14, 2)],
    *[(Mark.HOLDS, 1, -1, 0), (Mark.SCORES, 0, 2, 1)],
    *[(Mark.ROUND, 3, 0, 0), (Mark.SCORES, 0, 3, 1)],
]
OUTCOMES = {"winner": "a", "a_left": 2, "b_left": 1, "turns": 3, "by_tie_break": 0, "a_score": 3, "b_score": 1}


def drawn(theme="screen"):
    any_narration = uw.shot.explain(sh=5, dam=4, t=4, seed=1)
    told = replace(any_narration, events=[Note("", each) for each in TRAIL], names=NAMES, outcomes=OUTCOMES)
    return draw_battlefield(told, TABLE, theme)


@pytest.fixture(scope="module")
def figure():
    return drawn()


def panels(figure):
    return figure.axes[0].child_axes


def test_each_round_has_its_score_and_who_holds_each_objective(figure):
    assert "Side A wins in round 3: A has 2 left, and B has 1. A scored 3, and B 1" in figure.texts[0].get_text()
    assert [each.get_title() for each in panels(figure)] == [
        f"Round {number}. The score is then {number} to A and 1 to B" for number in (1, 2, 3)
    ]
    tags = [[text for text in each.texts if "#" in text.get_text()] for each in panels(figure)]
    assert [[text.get_text() for text in each] for each in tags] == [
        ["#1 held by A", "#2 held by B"],
        ["#1 held by A", "#2"],
        ["#1 held by A", "#2"],
    ]
    assert dist(tags[0][1].get_position(), (25, 11)) == pytest.approx(3)


def test_bases_are_to_scale_and_the_fallen_are_crossed_out_and_then_gone(figure):
    _, second, third = panels(figure)
    bases = {(tuple(each.center), each.width) for each in third.patches if isinstance(each, Circle)}
    assert bases == {((5, 10), 3), ((14, 2), 1), ((28, 20), 2)}
    crosses = [
        [line.get_xydata().tolist() for line in each.lines if line.get_marker() == "x"] for each in (second, third)
    ]
    assert crosses == [[[[25, 12]]], []]


def test_an_attack_joins_the_places_where_the_two_stood_at_that_moment(figure):
    """The Scout moves after it is missed, and the Archer after it hits."""
    for panel, target, style in zip(panels(figure), [(20, 20), (25, 12)], [":", "-"], strict=False):
        (shot,) = (line for line in panel.lines if len(line.get_xydata()) == 2 and line.get_alpha() is None)
        start, end = shot.get_xydata()
        assert (dist(start, (20, 2)) < 0.8, dist(end, target) < 0.8, shot.get_linestyle()) == (True, True, style)


def test_the_key_names_the_units_and_the_ground_and_all_is_on_the_page(figure):
    host, renderer = figure.axes[0], FigureCanvasAgg(figure).get_renderer()
    keys = [*host.artists, host.get_legend()]
    words = {text.get_text() for key in keys for text in key.get_texts()}
    assert {"A1 $Ogre$, A2 Archer", "B1-B2 Scout", "Woods", "Objective", "A deploys here"} <= words
    boxes = [each.get_window_extent(renderer) for each in (*keys, *figure.texts, *panels(figure))]
    assert all(figure.bbox.contains(*corner) for box in boxes for corner in (box.min, box.max))
    assert [box.count_overlaps(boxes) for box in boxes] == [1] * len(boxes)


def test_the_print_theme_is_all_grey():
    canvas = FigureCanvasAgg(drawn("print"))
    canvas.draw()
    pixels = bytes(canvas.buffer_rgba())
    assert pixels[0::4] == pixels[1::4] == pixels[2::4]


def rounds_of(count, busy):
    trail = [Marked(Mark.STANDS, 0, 0, 0)]
    for number in range(1, count + 1):
        trail += [Marked(Mark.ROUND, number, 0, 0), *[Marked(Mark.STANDS, 0, number, 0)] * (number in busy)]
    return [(stage.rounds[0], stage.rounds[-1]) for stage in stages_of(trail)]


def test_a_long_fight_has_eight_panels_at_most_and_quiet_rounds_share_one():
    assert rounds_of(8, ()) == [(number, number) for number in range(1, 9)]
    assert rounds_of(24, range(25)) == [(first, first + 2) for first in range(1, 24, 3)]
    assert rounds_of(100, (2, 3, 50)) == [(1, 1), (2, 2), (3, 49), (50, 100)]


SKIRMISH = "explain uw skirmish --a Trooper --b Brute --a-tactics advance --b-tactics advance --seed 1 --theme dark"


def test_a_skirmish_can_be_drawn_in_the_dark(cli, tmp_path):
    assert cli(SKIRMISH, "-o", tmp_path / "fight.svg").status == 0
    picture = (tmp_path / "fight.svg").read_text(encoding="utf-8")
    assert ("#16191d" in picture, "#ffffff" in picture, "Killed here" in picture) == (True, False, True)


def test_a_theme_that_would_do_nothing_is_refused(cli, tmp_path):
    assert "give -o as well" in cli(SKIRMISH).err
    line = (
        "explain naw firefight --a Tiger --b Tiger --a-tactics stand --b-tactics stand --turn-limit 1 --theme dark -o"
    )
    assert "a hex map has colours of its own" in cli(line, tmp_path / "fight.svg").err
