"""The report's links, sorting, printed parts and entries for units, without a report."""

from dataclasses import replace

import pytest

from support import AWKWARD_NAMES
from warodds import urban_war as uw
from warodds.balance import Balance, Basis
from warodds.balance.results import frame
from warodds.engine.faults import OutOfReachError
from warodds.engine.helpers import Helpers
from warodds.language import LANGUAGES, in_language
from warodds.publish.balance import figures
from warodds.publish.blocks import Table
from warodds.publish.report.anchors import UnitLinks
from warodds.publish.report.layout import paper_parts, sort_key
from warodds.publish.report.pipeline import run_section
from warodds.publish.report.shares import Shares
from warodds.publish.report.units import unit_entries
from warodds.questions.sampling import read_sampling
from warodds.views.findings import leaders
from warodds.views.report import ChartPlan, Section, SweepPlan


def test_names_that_differ_only_in_marks_have_their_own_anchors():
    names = [*AWKWARD_NAMES, "A B", "A-B", "a b 2", "兵", "馬"]
    anchors = UnitLinks("own", names).anchors
    assert len({anchors[name] for name in names}) == len(names)
    assert set("".join(anchors.values())) <= set("abcdefghijklmnopqrstuvwxyz0123456789.-")


def test_only_whole_names_are_linked():
    links = UnitLinks("own", ["Tiger", "King Tiger", "M1", "A", "50", "$x_1$"])
    sentence = "A King Tiger beats M10, $x_1$ and Tiger 50 times."
    assert "".join(piece for piece, _ in links.spans(sentence)) == sentence
    assert [piece for piece, anchor in links.spans(sentence) if anchor] == ["King Tiger", "$x_1$", "Tiger"]
    assert links.spans("50") == [("50", "own.50")]
    assert UnitLinks().spans(sentence) == [(sentence, "")]


@pytest.mark.parametrize("code", LANGUAGES)
def test_figures_sort_as_numbers_in_each_language(code):
    with in_language(code):
        columns = [
            map(figures.points, [-12, -3.6, 0.05, 0.5, 9.25, 9.5, 10.5, 1200, float("inf")]),
            map(figures.score, [0.001, 0.01, 0.09, 0.1, 0.99, 0.999]),
            map(figures.change, [-0.4, -0.05, 0, 0.05, 1.2]),
            map(figures.score_range, [0, 0.02, 0.502, 0.93], [0.08, 0.13, 0.6, 1]),
        ]
        for column in columns:
            keys = [float(sort_key(text)) for text in column]
            assert keys == sorted(set(keys))
        assert sort_key(figures.BLANK) == ""


def test_a_wide_table_is_printed_in_parts_that_each_name_their_rows():
    parts = paper_parts(Table("", ["unit", *map(str, range(30))], [["Tiger", *[">99%"] * 30]], text_columns=31))
    assert len(parts) > 1
    assert {part[0] for part in parts} == {0}
    assert [column for part in parts for column in part[1:]] == list(range(1, 31))


def balance_of(scores, by_scenario):
    """In which Hero has these scores, each within 5 points, and these prices, each within 1."""
    price = {"points": 10, "fair_points": 10, "low": 9.9, "high": 10.1, "verdict": "fair", "borderline": False}
    played = {"Hero": dict.fromkeys(by_scenario, "hold")}
    basis = Basis("urban-war", "", "", [*by_scenario], "all", "median", None, 0.1, "best", played, {}, 0, "", "", 1, 1)
    matchups = frame(
        "matchups", ({"a": "Hero", "b": b, "score": s, "low": s - 0.05, "high": s + 0.05} for b, s in scores.items())
    )
    variants = (
        {"name": "Hero", "varies": "scenario", "variant": name, "fair_points": fair, "low": fair - 1, "high": fair + 1}
        for name, fair in by_scenario.items()
    )
    empty = {
        name: frame(name, []) for name in ("cycles", "dominated", "teams", "commanders", "factions", "stat_values")
    }
    tables = {"matchups": matchups, "fair_matchups": matchups, "lopsided": matchups[:0], **empty}
    return Balance(basis, frame("units", [{"name": "Hero"} | price]), frame("variants", variants), budget=100, **tables)


def test_best_and_worst_uses_are_those_beyond_the_noise():
    (clear,) = unit_entries(balance_of({"A": 0.53, "B": 0.2, "C": 0.7, "D": 0.9, "E": 0.4}, {"open": 8, "close": 12}))
    assert clear.uses == [
        "Best against: D (90%) and C (70%).",
        "Worst against: B (20%) and E (40%).",
        "Best scenario, by fair points: close (12.0). Worst: open (8.0).",
    ]
    (even,) = unit_entries(balance_of({"A": 0.53, "B": 0.47}, {"open": 9.5, "close": 10.5}))
    assert all("within" in line for line in even.uses)
    assert len(even.uses) == 2


def test_an_entry_has_only_the_teams_that_field_its_unit():
    teams = ({"team": f"2 {n}", "units": {n: 2}, "score": 0.6, "low": 0.55, "high": 0.65} for n in ("Heroine", "Hero"))
    (entry,) = unit_entries(replace(balance_of({"A": 0.5}, {"open": 10}), teams=frame("teams", teams)))
    assert [row[0] for row in entry.listings[-1].table.rows] == ["2 Hero"]


def test_among_many_opponents_an_entry_keeps_both_ends():
    (entry,) = unit_entries(balance_of({str(number): 0.1 + number / 50 for number in range(40)}, {"open": 10}))
    assert [int(row[0]) for row in entry.matchups.table.rows] == [*range(39, 24, -1), *range(14, -1, -1)]
    assert "Rows left off: 10." in entry.matchups.notes[0]


def test_odds_that_are_out_of_reach_are_simulated_and_never_called_exact(monkeypatch):
    def out_of_reach(*_):
        raise OutOfReachError("too many rolls")

    monkeypatch.setattr("warodds.questions.question._exact_odds", out_of_reach)
    sweep = SweepPlan("wound", {"st": [4, 6], "t": [4]}, [ChartPlan("wound", "wound", "Wounds")])
    section = Section("own", "", "", [sweep], lambda frames: leaders("{units}: {chance}", frames["wound"], "st"))
    result = run_section(uw.game, section, read_sampling(10**6, None, 1, 1), [Shares(1).part("", 1)], Helpers(0))
    assert (result.simulated_cells, result.checked_cells, result.pairs) == (2, 0, [])
    assert result.charts[0].csv.decode("utf-8-sig").startswith("st,t,probability,low,high,edges,trials,seed\n")
    assert result.findings == ["6: 70%"]  # ST 6 wounds T 4 on 4+
