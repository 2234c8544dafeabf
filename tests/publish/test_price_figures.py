"""The price chart and the worths in tanks, from prices that are made up by hand."""

from dataclasses import fields
from math import inf, isnan

import matplotlib.pyplot as plt
import pytest
from matplotlib.markers import CARETLEFTBASE, CARETRIGHTBASE

from pricing import worths_in_tanks
from warodds import plot
from warodds.balance import Balance, Basis
from warodds.balance.results import COLUMNS, frame
from warodds.publish.report.bars import price_bars
from warodds.publish.report.units import unit_entries

MAPS = ["hamlet", "ridge", "river"]


@pytest.fixture(autouse=True)
def _close_figures():
    yield
    plt.close("all")


def price(name, fair, points=None, **others):
    figures = {"points": points, "fair_points": fair, "low": fair * 0.98, "high": fair * 1.02}
    judged = {"verdict": "fair", "gap": points and points / fair - 1, "borderline": False}
    return {"name": name, "range_low": fair / 2, "range_high": fair * 2} | figures | judged | others


def balance_of(units, by_map=None):
    by_map = by_map or {each["name"]: [each["fair_points"]] * 3 for each in units}
    rows = {"units": units, "matchups": [{"a": "One", "b": "Two", "score": 0.5, "low": 0.4, "high": 0.6}]}
    rows["variants"] = [
        price(name, fair) | {"varies": "scenario", "variant": where}
        for name, prices in by_map.items()
        for where, fair in zip(MAPS, prices, strict=True)
    ]
    names = (each.name for each in fields(Balance) if each.name not in ("basis", "budget"))
    basis = Basis("nations-at-war", "own.csv", "", MAPS, "all", "median", None, 0.1, "best", {}, {}, 0, "", "", 6000, 1)
    tables = {name: frame(name if name in COLUMNS else "matchups", rows.get(name, [])) for name in names}
    return Balance(basis, budget=100, **tables)


def arrows(ax):
    """By a unit's name and the way that its arrow points, where the arrow is."""
    names, ways = [each.get_text() for each in ax.get_yticklabels()], {CARETLEFTBASE: "left", CARETRIGHTBASE: "right"}
    lines = (line for line in ax.lines if line.get_marker() in ways)
    return {(names[int(y)], ways[line.get_marker()]): x for line in lines for x, y in line.get_xydata()}


def footer(ax):
    return " ".join(" ".join(each.get_text() for each in ax.figure.texts).split())


@pytest.mark.parametrize(
    ("points", "expected"),
    [
        (None, {("Smoke", "left"): 2 / 8, ("Ace", "right"): 40 * 8}),
        (10, {("Smoke", "right"): 10 / (2 / 8), ("Ace", "left"): 10 / (40 * 8)}),  # the less worth, the greater the gap
    ],
)
def test_a_bar_that_is_cut_short_ends_in_an_arrow_and_its_range_is_given(points, expected):
    units = [
        price("Tank", 20, points),
        price("Smoke", 2, points, range_low=0.08),
        price("Ace", 40, points, range_high=inf),
    ]
    ax = plot.prices(balance_of(units))
    assert arrows(ax) == pytest.approx(expected)
    assert "Ace (20.0 to no limit) and Smoke (0.08 to 4.00)." in footer(ax)
    whole = plot.prices(balance_of(units[:1]))
    assert (arrows(whole), "arrow" in footer(whole)) == ({}, False)


def test_the_footer_names_what_was_not_played_and_who_is_not_drawn():
    troll = price("Troll", 10, 90, gap=None, verdict="unjudged", not_played="Regenrate(4)")
    peasant = {"name": "Peasant", "points": 500, "verdict": "unpriced"}
    text = footer(plot.prices(balance_of([price("Tank", 20, 22), troll, peasant], {"Tank": [20] * 3})))
    assert "for want of a fair price: Peasant. Not played: Regenrate(4) (Troll)." in text


def test_a_unit_with_no_gap_is_not_drawn_as_mispriced():
    ax = plot.prices(balance_of([price("Titan", 10, 90, gap=None, verdict="unjudged"), price("Tank", 20, 22)]))
    tank, titan = ax.containers[0][0].get_xdata()
    assert (tank, isnan(titan)) == (pytest.approx(1.1), True)
    assert [each.get_text() for each in ax.texts] == ["costs 22, worth 20.0", "10.0 (unjudged)"]


@pytest.mark.parametrize(
    ("typhoon", "in_tanks", "in_its_entry"),
    [
        ([70, 60, 50], ["yes", "0.70", "0.60", "0.50"], "hamlet (70.0). Worst: river (50.0)."),
        ([60, 61, 60], ["within noise", "0.60", "0.61", "0.60"], "noise."),
        ([0.1, inf, 0], ["yes", "<0.01", "no limit", "0.00"], "ridge (no limit). Worst: river (0.0)."),
    ],
)
def test_worths_by_map_follow_the_units_own_entry_however_the_tank_fares(typhoon, in_tanks, in_its_entry):
    result = balance_of(
        [price("Panzer IV", 100), price("Typhoon", 60)], {"Panzer IV": [200, 100, 50], "Typhoon": typhoon}
    )
    by_map = worths_in_tanks(result)["Typhoon"]
    assert [by_map[heading] for heading in ("the map matters", *MAPS)] == in_tanks
    assert unit_entries(result)[1].uses[0].endswith(in_its_entry)


def test_in_the_reports_chart_half_the_price_is_as_far_out_as_twice_it():
    units = [price("Dear", 10, 20), price("Fair", 30, 30), price("Cheap", 40, 20)]
    chart = price_bars(balance_of(units))
    assert [(bar.name, bar.points, bar.fair_points) for bar in chart.rows] == [
        ("Cheap", "20", "40.0"),
        ("Fair", "30", "30.0"),
        ("Dear", "20", "10.0"),
    ]
    cheap, fair, dear = (bar.place for bar in chart.rows)
    assert cheap < chart.band[0] < fair == chart.base < chart.band[1] < dear
    assert fair - cheap == pytest.approx(dear - fair, abs=0.11)
    assert chart.rows[1].spread == (cheap, dear)  # each range runs from half the fair points to twice them
    assert all(0 < end < 100 for bar in chart.rows for end in bar.spread)
