"""The points formula: its neighbours, its fit, and the three places where it is written."""

import csv
import json
import re
import runpy
import subprocess
from math import floor, sqrt

import numpy as np
import openpyxl
import pandas as pd
import pytest

from support import EXAMPLES, program
from warodds import InputError, PriceWarning, plot, read_roster
from warodds.balance import formula, price
from warodds.balance.formulas.fitting import Evidence, errors_of, fit
from warodds.balance.formulas.forms import chosen, try_forms
from warodds.balance.formulas.neighbours import invent
from warodds.balance.formulas.traits import Scope, Trait
from warodds.balance.formulas.wording import formula_text
from warodds.balance.traits import traits_of
from warodds.publish.balance.calculator import calculator
from warodds.rosters.reading import ReadOptions, roster_for, tables_lent_by
from warodds.rules import Amount, Number, OptionalNumber, Unit

pytestmark = pytest.mark.usefixtures("shared_fights")

BOOK, FIGURES = EXAMPLES / "book_of_war.py", EXAMPLES / "book_of_war.csv"
book = runpy.run_path(str(BOOK))["game"]
QUICKLY = f"formula {FIGURES} --rules {BOOK} --neighbours 40 --trials 800"
NEW = pd.DataFrame(
    [
        ["=1+1", 9, 5, 2, 1, 1, 2, 20, 3, "pikes"],
        ["Fast foot", 15, 4, 1, 2, 1, 0, 0, 3, ""],
        ["Giant", 12, 5, 9, 1, 1, 0, 0, 4, ""],
        ["Troll", 12, 5, 2, 2, 1, 0, 0, 4, "regeneration"],
    ],
    columns=["name", "move", "armor", "health", "attacks", "damage", "rate", "range", "width", "keywords"],
)


@pytest.fixture(scope="module")
def result(shared_fights):
    return formula(FIGURES, game=book)


def worked_out(text, stats, step):
    """The printed formula, followed as a reader would. `stats` lacks whatever the unit lacks."""

    def value(term, skipped):
        if condition := re.fullmatch(r"\[(\S+) if (\w+)(?: > (\d+))?(, else 0)?]", term):
            number, name, over, is_gate = condition.groups()
            return float(number) if stats.get(name, 0) > int(over or 0) else 0 if is_gate else skipped
        lacks = {*re.findall(r"[a-z_]{2,}", term)} - {"max", *stats}
        return skipped if lacks else eval(term.replace("^", "**"), dict(stats))

    lines = re.sub(r" (power|threat)", r"_\1", text.replace("\N{MULTIPLICATION SIGN}", "*")).splitlines()
    (_, outline), *parts = (line.split(" = ") for line in lines if not line.startswith("Where"))
    values = {
        name: sum(value(term, 0) for term in terms.replace(" - ", " + -").split(" + "))
        if name == "added"
        else np.prod([value(term, 1) for term in terms.split(" * ")])
        for name, terms in parts
    }
    return floor(eval(outline, {"sqrt": sqrt, **values}) / step + 0.5) * step


class TestBookOfWar:
    def test_it_prices_units_that_it_never_saw(self, result):
        held = result.neighbours[result.neighbours["held_out"]]
        assert len(held) == round(len(result.neighbours) / 4) > 50
        assert result.held_out["median_error"] == pytest.approx(
            (held["formula_points"] / held["fair_points"] - 1).abs().median()
        )
        assert result.held_out["median_error"] <= 0.1

    def test_a_new_unit_costs_about_what_it_would_in_the_roster(self, result):
        both = pd.concat([pd.read_csv(FIGURES), NEW[:2]])
        fought = price(both, game=book, trials=2000, seed=1).units["fair_points"][-2:]
        assert list(result.apply(NEW[:2]).units["formula_points"]) == pytest.approx(list(fought), rel=0.2)

    def test_a_reader_gets_the_same_points_from_the_text(self, result):
        for row, points in zip(pd.read_csv(FIGURES).to_dict("records"), result.units["formula_points"], strict=True):
            keywords = [] if pd.isna(row["keywords"]) else row["keywords"].split(", ")
            stats = {name: each for name, each in row.items() if pd.notna(each)}
            stats |= {each.replace(" ", "_"): 1 for each in keywords}
            assert worked_out(result.formula, stats, result.step) == pytest.approx(points)

    def test_no_number_has_over_three_figures(self, result):
        assert all(len(each.replace(".", "").lstrip("0")) <= 3 for each in re.findall(r"[\d.]+", result.formula))

    def test_it_warns_outside_its_range_and_of_rules_that_it_never_met(self, result):
        with pytest.warns(PriceWarning) as caught:
            applied = result.apply(NEW)
        giant, troll = (str(each.message) for each in caught)
        assert re.match(r"Giant: .*health 9 is outside 1 to 3", giant)
        assert re.match(r"Troll: .*leaves out regeneration", troll)
        assert list(applied.units["name"]) == list(NEW["name"])
        assert "regeneration" in result.not_covered

    def test_a_spreadsheet_program_gets_the_same_points(self, result, tmp_path):
        """Saving with openpyxl drops every stored value, so the program must work them all out."""
        (tmp_path / "made.xlsx").write_bytes(calculator(result))
        workbook, first = openpyxl.load_workbook(tmp_path / "made.xlsx"), len(result.units) + 2
        sheet = workbook["Calculator"]
        columns = {cell.value: cell.column for cell in sheet[1]}
        typed = [*NEW[:3].to_dict("records"), {"move": 12, "armor": "4+"}]
        for number, row in enumerate(typed, first):
            for name, value in (row | {row.get("keywords"): " Yes"}).items():
                if name in columns and name != "name":
                    sheet.cell(number, columns[name], value)
        workbook.save(tmp_path / "typed.xlsx")
        subprocess.run([program("ssconvert"), "--recalc", "typed.xlsx", "out.csv"], cwd=tmp_path, check=True)
        rows = list(csv.DictReader((tmp_path / "out.csv").read_text().splitlines()))
        with pytest.warns(PriceWarning, match="Giant"):
            expected = [*result.units["formula_points"], *result.apply(NEW[:3]).units["formula_points"]]
        assert [float(row["points"]) for row in rows[: len(expected)]] == pytest.approx(expected)
        assert [(row["check"][:7], row["points"]) for row in rows[len(expected) :][:2]] == [("a stat ", ""), ("", "")]
        assert [row["check"][:7] for row in rows[: len(expected)]] == [""] * (len(expected) - 1) + ["outside"]

    def test_a_name_stays_text_in_the_calculator(self, result, tmp_path):
        (tmp_path / "made.xlsx").write_bytes(calculator(result.apply(NEW[:1])))
        cell = openpyxl.load_workbook(tmp_path / "made.xlsx")["Calculator"]["A2"]
        assert (cell.value, cell.data_type) == ("=1+1", "s")

    def test_the_chart_has_every_unit(self, result):
        ax = plot.formula(result)
        assert sum(len(line.get_xdata()) for line in ax.lines[1:]) == len(result.neighbours) + len(result.units)
        assert "holds for" in result._repr_html_()


def test_defaults_modifiers_and_dice_are_read_as_the_rules_see_them():
    class Soldier(Unit):
        reach = Number("reach", 1, 48, 1)
        bonus = OptionalNumber("to hit", -2, 2)
        shots = Number("shots", 0, 5, 0)
        damage = Amount("damage", "1")

    plain, armed = Soldier({}), Soldier({"reach": 12, "bonus": -1, "shots": 2, "damage": Soldier.damage.read("2d3+1")})
    assert traits_of(plain) == traits_of(Soldier({"bonus": 0, "shots": 0})) == {"reach": 1, "bonus": 0, "damage": 1}
    assert traits_of(armed) == {"reach": 12, "bonus": -1, "shots": 2, "damage": 5}


def test_a_reader_gets_the_same_points_where_a_reach_of_1_is_melee():
    game = runpy.run_path(str(EXAMPLES / "warband.py"))["game"]
    found = formula(EXAMPLES / "warband.csv", game=game, neighbours=60, trials=800, tactics="advance")
    assert "reach" in found.formula
    for unit, points in zip(
        read_roster(EXAMPLES / "warband.csv", game=game), found.units["formula_points"], strict=True
    ):
        assert worked_out(found.formula, unit.columns(), found.step) == pytest.approx(points)


def test_new_units_take_the_rosters_weapons_and_rules():
    roster = read_roster("urban-war-army-list")
    new = roster_for(type(roster["Marksman"]), roster.to_frame()[4:5], ReadOptions.among(tables_lent_by(roster)))
    assert traits_of(new["Marksman"]) == traits_of(roster["Marksman"])
    assert {"range", "Deadeye"} <= traits_of(new["Marksman"]).keys()


class TestTheCommand:
    def test_one_run_gives_json_a_calculator_and_a_chart(self, cli, tmp_path):
        NEW.to_csv(tmp_path / "new.csv", index=False)
        run = cli(f"{QUICKLY} --format json --apply {tmp_path}/new.csv -o {tmp_path}/a.xlsx -o {tmp_path}/a.svg")
        document = json.loads(run.out)
        assert document["formula"].startswith("points = ")
        assert 0 < document["held_out"]["median_error"] < document["held_out"]["p90_error"]
        assert [each["name"] for each in document["units"] if each["formula_points"] > 0] == list(NEW["name"])
        assert "Giant" in run.err
        assert "Formula against fights" in (tmp_path / "a.svg").read_text()
        assert openpyxl.load_workbook(tmp_path / "a.xlsx")["Calculator"]["B2"].data_type == "f"

    @pytest.mark.parametrize(
        ("flags", "named"),
        [
            ("--neighbours 5001", "neighbours"),
            ("--step 0", "step"),
            ("--reads odds", "has a battle of its own"),
            ("--reads dice", "reads: "),
            ("--apply white-star-rising", "is a roster for nations-at-war"),
            (f"-o {FIGURES}", "is what this command reads"),
            ("-o formula.doc", "names no format"),
            ("--theme dark", "can only go with a chart"),
            ("--lang it", "can only go with a chart"),
        ],
    )
    def test_bad_flags_are_refused(self, cli, flags, named):
        run = cli(f"{QUICKLY} {flags}")
        assert (run.status, named in run.err) == (2, True)

    def test_a_roster_with_no_prices_has_no_formula(self):
        with pytest.raises(InputError, match="no unit can be priced"):
            formula(NEW[:1], game=book, trials=100)


class TestTheFit:
    TRAITS = (
        *(Trait(name, 1, 6, 3, 1, False, False) for name in ("hide", "blade", "height")),
        *(Trait(name, 1, 6, 3, 1, False, True) for name in ("bow", "arrows")),
    )

    def fitted(self, truth):
        """With 2% of noise, and then its errors on other units with none."""
        generator = np.random.default_rng(1)
        table = pd.DataFrame(generator.integers(1, 7, (300, 5)), columns=[each.name for each in self.TRAITS])
        table = table.astype(float)
        table.loc[::3, ["bow", "arrows"]] = np.nan
        exact = Evidence(table, truth(table.fillna(0)).to_numpy(), np.ones(300))
        noisy = exact._replace(points=exact.points * generator.normal(1, 0.02, 300)).only(np.arange(200))
        form, length, _ = chosen(try_forms(self.TRAITS, noisy, np.arange(200), 0.1))
        model = fit(form, self.TRAITS, noisy, length)
        return model, errors_of(model, exact.only(np.arange(200, 300)))

    @pytest.mark.parametrize(
        ("form", "truth"),
        [
            ("a sum", lambda unit: 3 + 5 * unit.hide + 2 * unit.blade + 4 * unit.bow),
            ("a product", lambda unit: 4 * 1.3**unit.hide * unit.blade**0.7),
            ("staying", lambda unit: 3 * 1.2**unit.hide * np.sqrt(unit.blade**1.5 + unit.bow * unit.arrows)),
        ],
    )
    def test_it_finds_the_form_that_made_the_prices(self, form, truth):
        model, errors = self.fitted(truth)
        assert model.form.startswith(form)
        assert np.median(errors) < 0.02
        assert "height" not in {each.name for each in model.traits}

    def test_a_plain_law_comes_back_as_it_was_written(self):
        model, _ = self.fitted(lambda unit: 20 * 1.3 ** (unit.hide - 3) * (unit.blade / 3) ** 0.5)
        assert formula_text(model).replace("\N{MULTIPLICATION SIGN}", "*").splitlines() == [
            "points = base",
            "base = 20 * 1.3^(hide-3) * (blade/3)^0.5",
        ]

    def test_a_step_up_never_lowers_a_price_that_mostly_rises(self):
        model, _ = self.fitted(lambda unit: 20 + 4 * (unit.hide - 2) ** 2)
        table = pd.DataFrame({each.name: 3.0 for each in self.TRAITS} | {"hide": np.arange(1.0, 7)})
        assert (np.diff(model.points(table)) >= 0).all()


@pytest.mark.parametrize("name", ["urban-war-sample", "urban-war-army-list", "white-star-rising"])
def test_neighbours_are_new_legal_and_vary_all_that_the_roster_does(name):
    own = [unit for unit in read_roster(name) if not unit.is_support]
    invented = invent(own, 120, np.random.default_rng(1), lambda unit: str(sorted(traits_of(unit).items())))
    units = [each.unit for each in invented]
    assert len({str(sorted(traits_of(unit).items())) for unit in own + units}) >= 120 + len(own) - 1
    assert not any(any(unit.clashes()) or unit.why_it_cannot_fight() for unit in units)
    assert all(each.unit.listing.helps_friends <= each.parent.listing.helps_friends for each in invented)
    before, after = (Scope.of(each, own).traits for each in (own, own + units))
    assert before.keys() == after.keys()
    changed = {key for new, old in invented for key in before if traits_of(new).get(key) != traits_of(old).get(key)}
    assert {key for key, trait in before.items() if trait.high > trait.low} <= changed


def test_listed_weapons_are_read_as_stats():
    roster = read_roster("urban-war-army-list")
    walker, warlord = traits_of(roster["Walker"]), traits_of(roster["Warlord"])
    assert [walker[name] for name in ("range", "dam", "shots", "extra_guns", "Heavy")] == [36, 5, 3, 1, True]
    assert (warlord["melee_bonus"], warlord["Deadly(2)"], "extra_blows" in warlord) == (2, True, False)
    longer = roster["Trooper"].with_played_stats({"range": 30})
    assert (longer.longest_range, roster["Trooper"].with_played_stats({"range": 54})) == (30, None)


@pytest.mark.slow
@pytest.mark.xdist_group("profiles")
def test_the_urban_war_sample_even_from_few_neighbours():
    assert formula("urban-war-sample", neighbours=120).held_out["median_error"] <= 0.1
