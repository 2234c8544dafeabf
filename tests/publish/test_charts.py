from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

from support import AWKWARD_NAMES, write_roster
from warodds import InputError
from warodds import nations_at_war as naw
from warodds import urban_war as uw
from warodds.publish.charts.figures import chart_bytes, draw_chart
from warodds.publish.charts.style import COLOUR_MAP
from warodds.publish.grids import Grid


def chart(question, show=None, **inputs):
    return draw_chart(Grid(question.answer(inputs), question.measure(show)))


def words(figure):
    svg = ElementTree.fromstring(chart_bytes(figure, "svg"))
    return [element.text for element in svg.iter("{http://www.w3.org/2000/svg}text")]


def test_cells_sit_in_the_rows_and_columns_of_their_inputs():
    ax = chart(uw.wound, t=[3, 6], st=[4, 5, 6]).axes[0]
    cells = {text.get_position(): text.get_text() for text in ax.texts}
    assert [[cells[column, row] for column in range(3)] for row in range(2)] == [
        ["60%", "70%", "80%"],
        ["30%", "40%", "50%"],
    ]
    assert (ax.get_ylabel(), ax.get_xlabel()) == ("Defender's T", "Attacker's ST, or a weapon's DAM")


def test_the_footer_states_the_inputs_and_rulings_in_force():
    text = " ".join(words(chart(uw.hit, sh="1..3", band="all", moved=True, edges="table")))
    assert "hit: moved." in text
    assert "Rulings: edges table. Exact." in text


def test_near_certainty_is_not_drawn_as_certainty():
    texts = [text.get_text() for text in chart(naw.smoke, missions=[3, 10], admin_phases=[0, 2]).axes[0].texts]
    assert texts == ["99.5%", "0%", ">99.9%", "0%"]


def test_names_are_drawn_as_typed(tmp_path):
    roster = write_roster(tmp_path / "own.csv", AWKWARD_NAMES)
    assert set(AWKWARD_NAMES) <= set(words(chart(uw.wound, roster=roster, attacker="all", defender="all")))


@pytest.mark.parametrize(
    ("question", "inputs"),
    [
        (naw.barrage, {"mission": "12-4"}),
        (uw.hit, {"sh": 5, "near_commander": "all"}),
        (uw.shot, {"attacker": "all", "defender": "Brute"}),
        (naw.fire, {"attacker": "all", "defender": "all", "distance": 4}),
        (uw.hit, {"sh": "all", "band": "all", "moved": "all", "edges": "all"}),
        (naw.barrage, {"mission": "4-5", "terrain": ["city"], "stack": "all"}),
    ],
)
def test_no_text_is_clipped_or_overlaps(question, inputs):
    assert_readable(chart(question, **inputs))


def test_long_names_do_not_squeeze_the_cells(tmp_path):
    roster = write_roster(tmp_path / "own.csv", ["Grand Marshal of the Outer Reaches " * 2 + "I", "B", "C", "D"])
    assert_readable(chart(uw.shot, roster=roster, attacker="all", defender="all", cover="all"))


def test_a_long_tail_of_empty_bars_is_one_bar():
    labels = chart(naw.air_campaign, "damage", attacker="Stuka", turns=20).axes[0].get_yticklabels()
    assert labels[-1].get_text().endswith(" or more")
    assert len(labels) < 30


def assert_readable(figure):
    FigureCanvasAgg(figure).draw()
    upright, slanted = list(figure.texts), []
    for ax in figure.axes:
        upright += [*ax.texts, ax.title, ax.xaxis.label, ax.yaxis.label]
        for label in [*ax.get_xticklabels(), *ax.get_yticklabels()]:
            (slanted if label.get_rotation() else upright).append(label)
    boxes = [(text, text.get_window_extent()) for text in upright + slanted if text.get_text()]
    for text, box in boxes:
        assert figure.bbox.contains(*box.min), text
        assert figure.bbox.contains(*box.max), text
    for (one, box), (other, other_box) in combinations(boxes, 2):
        assert not box.overlaps(other_box) or (one in slanted and other in slanted), (one, other)


def test_a_higher_value_is_always_darker():
    luminance = COLOUR_MAP(np.linspace(0, 1, 50))[:, :3] ** 2.2 @ [0.2126, 0.7152, 0.0722]
    assert (np.diff(luminance) < 0).all()


@pytest.mark.parametrize("file_format", ["svg", "png", "pdf"])
def test_the_same_chart_is_the_same_bytes(file_format):
    assert len({chart_bytes(chart(uw.hit, sh="1..3", band="all"), file_format) for _ in range(2)}) == 1


def test_a_sweep_too_large_to_read_is_refused():
    with pytest.raises(InputError, match="too many to draw"):
        chart(uw.hit, moved="all", panicked="all", sh="all", cd="all")
