import os
import re
import subprocess
from itertools import combinations
from xml.etree import ElementTree

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.legend import Legend
from PIL import Image
from pypdf import PdfReader

from pricing import QUICK, counters
from support import AWKWARD_NAMES, WARODDS, write_roster
from warodds import InputError, __version__, plot
from warodds import nations_at_war as naw
from warodds import urban_war as uw
from warodds.balance import balance
from warodds.publish.charts.files import chart_bytes
from warodds.publish.charts.style import THEMES, Style

LONG_NAMES = [f"Grand Marshal of the Outer Reaches, {number} Wing" for number in range(60)]


@pytest.fixture(autouse=True)
def _close_figures():
    yield
    plt.close("all")


def words(ax):
    svg = ElementTree.fromstring(chart_bytes(ax.figure, "svg"))
    return [element.text for element in svg.iter("{http://www.w3.org/2000/svg}text")]


def labels_of(ax):
    """Every piece of text that is drawn on the axes, or on those inside them."""
    texts = [*ax.texts, ax.title, ax._left_title]
    for axis in (ax.xaxis, ax.yaxis) if ax.axison else ():
        low, high = sorted(axis.get_view_interval())
        ticks = [tick for tick in axis.get_major_ticks() if low - 1e-9 <= tick.get_loc() <= high + 1e-9]
        texts += [axis.label, *(label for tick in ticks for label in (tick.label1, tick.label2))]
    for legend in ax.findobj(Legend) if ax.legend_ else ():
        texts += [legend.get_title(), *legend.get_texts()]
    texts += [text for child in ax.child_axes for text in labels_of(child)]
    return [text for text in texts if text.get_visible() and text.get_text()]


def assert_readable(figure):
    with Style(THEMES["screen"]).in_force():  # as it is when saved
        _assert_readable(figure)


def _assert_readable(figure):
    figure.canvas.draw()
    texts = [*figure.texts, *(text for ax in figure.axes for text in labels_of(ax))]
    boxes = np.array([text.get_window_extent().extents for text in texts])
    outside = (boxes[:, :2] < 0).any(axis=1) | (boxes[:, 2:] > figure.bbox.max).any(axis=1)
    assert not [text for text, out in zip(texts, outside, strict=True) if out]
    slanted = np.array([text.get_rotation() == 45 for text in texts])
    overlap = ((boxes[:, None, :2] < boxes[:, 2:] - 0.5) & (boxes[:, :2] < boxes[:, None, 2:] - 0.5)).all(axis=2)
    overlap &= ~(slanted & slanted[:, None])
    assert not [(texts[one], texts[other]) for one, other in np.argwhere(np.triu(overlap, 1))[:3]]
    feet = [
        (text.get_transform().transform(text.get_position()), text)
        for text, tilt in zip(texts, slanted, strict=True)
        if tilt
    ]
    for (one, text), (other, _) in combinations(feet, 2):
        assert np.hypot(*(one - other)) * 0.7 > text.get_size() * figure.dpi / 72
    assert min(text.get_size() for text in texts) >= 4 - 1e-6


def test_cells_sit_in_the_rows_and_columns_of_their_inputs():
    ax = plot.heatmap(uw.wound, t=[3, 6], st=[4, 5, 6])
    cells = {text.get_position(): text.get_text() for text in ax.texts}
    assert [[cells[column, row] for column in range(3)] for row in range(2)] == [
        ["60%", "70%", "80%"],
        ["30%", "40%", "50%"],
    ]
    assert [" ".join(label.split()) for label in (ax.get_ylabel(), ax.get_xlabel())] == [
        "Defender's T",
        "Attacker's ST, or a weapon's DAM",
    ]


def test_the_at_least_view_adds_up_the_tail():
    ax = plot.distribution(naw.barrage, firepower=3, to_hit=4, on_target=True, show="hits", at_least=True)
    assert [label.get_text() for label in ax.get_yticklabels()] == ["1 or more", "2 or more", "3 or more"]
    assert [bar.get_width() for bar in ax.patches] == [7 / 8, 4 / 8, 1 / 8]


def test_simulated_lines_have_bands_round_the_true_chance_and_exact_ones_none():
    ax = plot.lines(uw.hit, sh=[6, 2, 4], trials=2000, seed=1)
    band = ax.collections[0].get_paths()[0]
    assert list(ax.lines[0].get_xdata()) == [2, 4, 6]
    assert band.contains_point((4, ax.lines[0].get_ydata()[1]))
    assert np.ptp(band.vertices[band.vertices[:, 0] == 4, 1]) == pytest.approx(
        2 * 1.96 * (0.25 / 2000) ** 0.5, rel=0.05
    )
    assert not plot.lines(uw.hit, sh="all").collections


def test_the_footer_states_inputs_rulings_method_and_version():
    text = " ".join(words(plot.heatmap(uw.hit, sh="1..3", band="all", moved=True, edges="table")))
    assert "hit: moved. By default: size 2" in text
    assert f"Rulings: edges table. Exact. warodds {__version__}" in text
    assert "2,000 trials a cell, seed 5." in " ".join(words(plot.bars(uw.hit, sh="1..3", trials=2000, seed=5)))


def test_near_certainty_is_not_drawn_as_certainty():
    texts = [text.get_text() for text in plot.heatmap(naw.smoke, missions=[3, 10], admin_phases=[0, 2]).texts]
    assert texts == ["99.5%", "0%", ">99.9%", "0%"]


@pytest.mark.parametrize("draw", [plot.heatmap, plot.lines])
def test_names_are_drawn_as_typed(tmp_path, draw):
    names = [*AWKWARD_NAMES, "_hidden", "full"]
    ax = draw(uw.wound, roster=write_roster(tmp_path / "own.csv", names), attacker="all", defender="all", lang="it")
    assert all(words(ax).count(name) == 2 for name in names)
    plot.save(ax, tmp_path / "chart.pdf")
    assert all(name in PdfReader(tmp_path / "chart.pdf").pages[0].extract_text() for name in names)


CHARTS = {
    "distribution": lambda **looks: plot.distribution(naw.air_strike, attacker="Stuka", show="result", **looks),
    "short bars": lambda **looks: plot.bars(uw.hit, sh=5, near_commander="all", **looks),
    "bars": lambda **looks: plot.bars(naw.fire, attacker="all", defender="Tiger", **looks),
    "heatmap": lambda **looks: plot.heatmap(uw.wound, st="all", t="all", **looks),
    "one row": lambda **looks: plot.heatmap(naw.barrage, mission="4-5", hard=[True], terrain="all", **looks),
    "multiples": lambda **looks: plot.heatmap(uw.hit, sh="3..6", band="all", moved="all", panicked="all", **looks),
    "lines": lambda **looks: plot.lines(naw.barrage, firepower="1..8", terrain="all", to_hit=[4, 5], **looks),
    "named lines": lambda **looks: plot.lines(naw.barrage, terrain="all", hard="all", mission="4-5", **looks),
}


@pytest.mark.parametrize(
    "looks",
    [{}, {"lang": "it", "width": "85mm"}, {"lang": "pl", "width": "16cm", "height": "9cm"}, {"lang": "pl"}],
    ids=["plain", "column", "half page", "polish"],
)
@pytest.mark.parametrize("chart", CHARTS)
def test_no_text_is_clipped_or_overlaps(chart, looks):
    assert_readable(CHARTS[chart](**looks).figure)


@pytest.mark.parametrize("chart", ["bars", "heatmap", "multiples", "lines"])
def test_a_chart_takes_the_axes_it_is_given(chart):
    figure, ax = plt.subplots(figsize=(9, 7), layout="constrained")
    assert CHARTS[chart](ax=ax) is ax
    assert figure.axes == [ax]
    assert "Exact. " in " ".join(words(ax))
    assert_readable(figure)


@pytest.mark.slow
@pytest.mark.parametrize("looks", [{}, {"width": "200mm", "lang": "pl"}])
def test_sixty_long_names(tmp_path, looks):
    units = {"roster": write_roster(tmp_path / "own.csv", LONG_NAMES), "attacker": "all"}
    for ax in (
        plot.heatmap(uw.wound, **units, defender="all", **looks),
        plot.heatmap(uw.shot, **units, band="short,medium", cover="all", defender=LONG_NAMES[0], **looks),
        plot.lines(uw.wound, **units, defender=LONG_NAMES[:3], **looks),
        plot.bars(uw.wound, **units, t=4, **looks),
    ):
        assert set(LONG_NAMES) <= set(words(ax))
        assert_readable(ax.figure)


@pytest.mark.parametrize("points", [None, [60, 45, 130, 180], [60, None, 0, 180]])
def test_the_balance_charts(points):
    result = balance(counters(points=points).assign(name=AWKWARD_NAMES[:4]), **QUICK | {"effort": "quick"})
    for ax in (plot.prices(result), plot.prices(result, lang="pl", width="12cm"), plot.matchups(result, lang="it")):
        assert set(AWKWARD_NAMES[:4]) <= set(words(ax))
        assert_readable(ax.figure)


def test_a_title_on_given_axes_is_plain_text_in_the_themes_ink():
    ax = plot.bars(uw.hit, plt.subplots()[1], sh="1,2", title="$x_1$ or $y^$", theme="dark")
    assert "$x_1$ or $y^$" in words(ax)
    assert ax._left_title.get_color() == THEMES["dark"].ink


def test_a_long_tail_of_empty_bars_is_one_bar():
    labels = plot.distribution(naw.air_campaign, show="damage", attacker="Stuka", turns=20).get_yticklabels()
    assert labels[-1].get_text().endswith(" or more")
    assert len(labels) < 30


@pytest.mark.parametrize("theme", THEMES)
def test_a_higher_chance_always_stands_out_more_from_the_paper(theme):
    luminance = THEMES[theme].one_sided(np.linspace(0, 1, 50))[:, :3] ** 2.2 @ [0.2126, 0.7152, 0.0722]
    assert (np.diff(luminance) * (1 if theme == "dark" else -1) > 0).all()


@pytest.mark.parametrize("chart", ["distribution", "multiples", "lines"])
def test_the_print_theme_has_no_colour_and_the_dark_one_is_dark(chart, tmp_path):
    for theme in ("greyscale", "dark"):
        plot.save(CHARTS[chart](theme=theme), tmp_path / f"{theme}.png", dpi=60)
    grey, dark = (np.asarray(Image.open(tmp_path / f"{theme}.png"))[..., :3] for theme in ("greyscale", "dark"))
    assert np.ptp(grey, axis=2).max() == 0
    assert np.median(dark) < 60


def test_every_format_has_the_size_asked_for(cli, tmp_path):
    for suffix in ("svg", "pdf", "png"):
        line = "chart uw wound --st all --t all --width 101.6mm --height 3in --dpi 300 -o"
        assert cli(line, tmp_path / f"chart.{suffix}").status == 0
    image, page = Image.open(tmp_path / "chart.png"), PdfReader(tmp_path / "chart.pdf").pages[0]
    assert (image.size, round(image.info["dpi"][0])) == ((1200, 900), 300)
    assert [float(side) for side in page.mediabox[2:]] == pytest.approx([288, 216])
    assert {font.get_object()["/Subtype"] for font in page["/Resources"]["/Font"].values()} == {"/Type0"}
    assert re.search(r'width="288pt" height="216pt"', (tmp_path / "chart.svg").read_text())


@pytest.mark.parametrize("suffix", ["svg", "png", "pdf"])
def test_the_same_command_gives_the_same_bytes_in_another_process(cli, tmp_path, suffix):
    line = "chart uw hit --sh 1..3 --band all --moved all --lang pl -o"
    (tmp_path / "matplotlibrc").write_text("font.size: 30\nsavefig.bbox: tight\n")
    cli(line, tmp_path / f"one.{suffix}")
    elsewhere = {"env": os.environ | {"PYTHONHASHSEED": "7", "SOURCE_DATE_EPOCH": "1000000000"}, "cwd": tmp_path}
    subprocess.run([*WARODDS, *line.split(), f"two.{suffix}"], check=True, **elsewhere)
    assert (tmp_path / f"one.{suffix}").read_bytes() == (tmp_path / f"two.{suffix}").read_bytes()


def test_a_size_too_small_is_refused_with_one_that_works():
    with pytest.raises(InputError, match="under 4 points") as refusal:
        CHARTS["multiples"](width="2cm")
    width, height = re.findall(r"\d+mm", str(refusal.value))
    assert_readable(CHARTS["multiples"](width=width, height=height).figure)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--moved all --panicked all --sh all --cd all", "too many to draw"),
        ("--sh 5 --width 85", "Give a length with mm"),
        ("--sh 5 --theme drak", "Did you mean 'dark'"),
        ("--sh 5 --kind heatmap", "sweeps two inputs"),
        ("--sh all --at-least", "at_least is a view of one distribution"),
        ("--sh all --modifier all --kind lines", "21 lines cannot be told apart"),
        ("--sh 5 --dpi 2400 --width 100in", "pixels are too many"),
        ("--sh 5 --lang de", "'de' is not one of"),
    ],
)
def test_bad_choices_are_named_and_write_nothing(cli, tmp_path, flags, message):
    run = cli(f"chart uw hit {flags} -o", tmp_path / "chart.png")
    assert (run.status, list(tmp_path.iterdir())) == (2, [])
    assert message in run.err
