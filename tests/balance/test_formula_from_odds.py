"""A points formula that reads mean damage and staying power. Expected figures are worked out by hand."""

import csv
import json
import re
import subprocess
from math import floor, sqrt

import numpy as np
import openpyxl
import pandas as pd
import pytest

from support import program
from warodds import PriceWarning, read_roster
from warodds.balance import formula
from warodds.balance.formulas.fitting import Evidence, fit
from warodds.balance.formulas.forms import chosen, try_forms
from warodds.balance.formulas.neighbours import invent
from warodds.balance.formulas.traits import Trait
from warodds.balance.formulas.wording import formula_text
from warodds.balance.formulas.yardstick import FIGURES, Yardstick
from warodds.battles.attack_tables import AttackTables
from warodds.publish.balance.calculator import calculator
from warodds.publish.balance.formula import formula_printout
from warodds.publish.blocks import Paragraph
from warodds.rosters.weapon_stats import tunable_stats
from warodds.rules import D6, Game, LineBattle, Number, TableBattle, Unit, Weapon, YesNo, rule, successes

TIMES = "\N{MULTIPLICATION SIGN}"


class Arm(Weapon):
    attacks = Number("dice rolled", 1, 12)


class Soldier(Unit):
    move = Number("inches", 1, 12)
    armour = Number("the roll that wounds it", 2, 6)
    wounds = Number("wounds", 1, 30)


class Squad(Soldier):
    models = Number("models in it", 1, 20, 1)
    flies = YesNo("flies")


@rule
def strike(dice, attacker, weapon, defender, situation):
    """A shot is at -1."""
    return successes(dice, "to wound", situation.count * weapon.attacks, D6, defender.armour + (situation.distance > 3))


WEAPONS = pd.DataFrame(
    [["Knife", None, 0, 1], ["Sword", None, 0, 3], ["Pike", 2, 0, 4], ["Bow", 12, 3, 2], ["Sling", 24, 3, 1]],
    columns=["name", "range", "min_range", "attacks"],
)
SOLDIERS = [
    ["Levy", 4, 2, 6, "Knife, Bow"],
    ["Guard", 5, 3, 8, "Sword, Sling"],
    ["Knight", 7, 5, 12, "Pike"],
]
line = Game("file", Soldier, weapon=Arm, attack=strike, battle=LineBattle(health="wounds", move="move"))
table = Game(
    "host", Squad, weapon=Arm, attack=strike, battle=TableBattle(health="wounds", move="move", models="models")
)


def roster_of(rows, game=line, **tables):
    columns = ["name", "move", "armour", "wounds", "weapons", "models", "special"][: len(rows[0])]
    return read_roster(pd.DataFrame(rows, columns=columns), weapons=WEAPONS, game=game, **tables)


def yardstick_for(game, units):
    attack = game.battle_rules.attack_rule(game.battle_rules.attack)
    return Yardstick(attack, AttackTables(attack), units)


def figures_of(game, typical, row, **tables):
    *others, unit = roster_of([*typical, row], game, **tables).units
    return yardstick_for(game, others).read([unit])[0]


class TestFigures:
    """A die wounds the three soldiers on 5, 4 and 2 faces in 6: 11/18 on average. A shot does on 8/18."""

    def test_the_best_weapon_counts_wherever_it_is_listed(self):
        found = figures_of(line, SOLDIERS, ["New", 6, 4, 10, "Knife, Sling, Pike, Bow"])
        # Its enemies' best: the Levy's Bow 2 x 2/6, the Guard's Sword 3 x 3/6, the Knight's Pike 4 x 3/6.
        assert found == {
            "staying power": round(10 / ((2 / 3 + 3 / 2 + 2) / 3), 2),
            **{"close damage": round(4 * 11 / 18, 2), "melee reach": 2},
            **{"ranged damage": round(2 * 8 / 18, 3), "shooting range": 12},
            **{"move": 6, "armour": 4},
        }

    def test_a_unit_lacks_the_damage_that_it_cannot_deal(self):
        found = figures_of(line, SOLDIERS, ["New", 6, 4, 10, "Sling"])
        assert found.keys() & {*FIGURES} == {"staying power", "ranged damage", "shooting range"}

    def test_one_wound_lasts_until_an_attack_does_not_miss(self):
        removed = (1 - (2 / 3) ** 2, 1 - (1 / 2) ** 3, 1 - (1 / 2) ** 4)
        found = figures_of(line, SOLDIERS, ["New", 6, 4, 1, "Knife"])
        assert found["staying power"] == round(3 / sum(removed), 2)

    def test_a_squad_adds_up_its_weapons_and_its_models(self):
        found = figures_of(table, [["Ogres", 6, 4, 10, "2 Sword", 2]], ["New", 6, 5, 2, "4 Knife, 1 Sword, 3 Bow", 5])
        assert [found[name] for name in FIGURES] == [10 / (6 * 2 / 6), (4 + 3) * 3 / 6, 1, 6 * 2 / 6, 12]

    def test_special_rules_count(self):
        rows = [
            ["Keen", "self", "to wound", "+1"],
            ["Fast", "self", "move", "+2"],
            ["Ward", "self", "wound", "save 4+"],
        ]
        special = pd.DataFrame(rows, columns=["rule", "who", "test", "effect"])
        ogres, new = ["Ogres", 6, 4, 10, "2 Sword", 2, ""], ["New", 6, 5, 2, "5 Knife", 5, "Keen, Fast, Ward"]
        found = figures_of(table, [ogres], new, special=special)
        assert (found["staying power"], found["close damage"], found["move"]) == (10 / (6 * 2 / 6 / 2), 3.33, 8)

    def test_a_freak_is_not_typical(self):
        rows = [[f"Guard {move}", move, 3, 8, "Sword"] for move in range(1, 12)]
        units = roster_of([*rows[:5], ["Golem", 4, 6, 8, "Sling"], *rows[5:]]).units
        assert [unit.name[:5] for unit in yardstick_for(line, units).typical] == ["Guard"] * 3


class TestSquads:
    ROWS = (["Mob", 6, 2, 1, "10 Knife", 10], ["Archers", 6, 3, 1, "5 Bow", 5], ["Ogre", 6, 4, 6, "Pike", 1])

    def test_a_neighbour_has_a_weapon_for_each_model(self):
        invented = invent(roster_of(self.ROWS, table).units, 40, np.random.default_rng(1), id)
        assert any(new.models != old.models for new, old in invented)
        assert all(new.listing.weapons[0].carried == new.models for new, _ in invented)

    def test_their_size_is_not_tuned(self):
        assert {*tunable_stats(roster_of(self.ROWS, table)["Mob"])} == {"move", "armour", "wounds", "melee attacks"}


class TestAPlantedLaw:
    TRAITS = (
        Trait("staying power", 1, 10, 0, 1, False, False, better=1, is_from_odds=True),
        *(Trait(name, 1, 24, 0, 1, False, True, better=1, is_from_odds=True) for name in FIGURES[1:]),
        *(Trait(name, 1, 10, 5, 1, False, False) for name in ("move", "height")),
        *(Trait(name, 1, 1, 1, 1, True, True) for name in ("flies", "hero")),
    )

    def found(self, law):
        """From 300 units whose prices have 3% of noise."""
        generator = np.random.default_rng(1)
        units = pd.DataFrame({each.name: generator.uniform(each.low, each.high, 300) for each in self.TRAITS})
        for names in (["ranged damage", "shooting range"], ["flies"], ["hero"]):
            units.loc[generator.random(300) < 0.6, names] = np.nan
        points = law(*units.fillna(0).to_numpy().T) * generator.normal(1, 0.03, 300)
        evidence = Evidence(units, points, np.ones(300))
        form, length, _ = chosen(try_forms(self.TRAITS, evidence, np.arange(300), 0.1))
        return formula_text(fit(form, self.TRAITS, evidence, length)).replace(TIMES, "*")

    def test_it_comes_back_in_its_shortest_form(self):
        def law(staying, close, reach, ranged, distance, move, height, flies, hero):
            return 10 * staying**0.5 * (1 + flies / 5) * np.sqrt(close + 0.5 * ranged * distance**0.5)

        assert self.found(law) == (
            "points = 10 * staying power^0.5 * [1.2 if flies] "
            "* sqrt(close damage + 0.5 * ranged damage * shooting range^0.5)"
        )

    def test_a_real_effect_that_is_too_small_to_matter_is_left_out(self):
        """A hero's 2% is over five standard errors, but leaves the error nearly as it is."""

        def law(staying, close, reach, ranged, distance, move, height, flies, hero):
            return 10 * staying**0.5 * (move / 5) ** 0.3 * (1 + hero / 50) * np.sqrt(4 + close + ranged * distance / 10)

        found = self.found(law)
        assert ("hero" in found, "(move/5)^0.3" in found, "sqrt(4 + " in found) == (False, True, True)


@pytest.fixture(scope="module")
def result(shared_fights):
    return formula(roster_of(SOLDIERS), game=line, neighbours=80, effort="quick", workers=1)


def by_the_text(result, values):
    """The printed line, followed as a reader would."""
    text = result.formula.removeprefix("points = ").replace(TIMES, "*").replace("^", "**")
    text = re.sub(r"(?<=[a-z]) (?=[a-z])", "_", text)
    known = {name: 0 if value is None or pd.isna(value) else value for name, value in values.items()}
    return floor(eval(text, {"sqrt": sqrt, **known}) / result.step + 0.5) * result.step


class TestWhatItWrites:
    NEW = pd.DataFrame([["New", 6, 4, 10, "Knife, Pike, Bow"]], columns=["name", "move", "armour", "wounds", "weapons"])

    def test_the_json_is_enough_to_work_out_the_points(self, result):
        document = json.loads(json.dumps(formula_printout(result).document))
        assert (document["reads"], [*document["typical_units"]]) == ("odds", ["Levy", "Guard", "Knight"])
        assert all(each in document["typical_units"]["Knight"] for each in ("12", "Pike"))
        assert {*document["meanings"]} == {name for name in FIGURES if name in document["formula"]}
        for row, (_, move, armour, *_) in zip(document["units"], SOLDIERS, strict=True):
            assert by_the_text(result, row | {"move": move, "armour": armour}) == pytest.approx(row["formula_points"])

    def test_a_new_unit_is_measured_against_the_same_typical_units(self, result):
        (row,) = result.apply(self.NEW).units.to_dict("records")
        assert (row["close_damage"], row["ranged_damage"], row["staying_power"]) == (2.44, 0.889, 7.2)
        assert by_the_text(result, row | {"move": 6, "armour": 4}) == pytest.approx(row["formula_points"])

    def test_it_warns_of_a_figure_beyond_those_fought(self, result):
        with pytest.warns(PriceWarning, match="staying power 67.5 is outside"):
            result.apply(self.NEW.assign(wounds=30, armour=6))

    def test_the_page_works_one_unit_through(self, result):
        blocks = formula_printout(result.apply(self.NEW)).blocks
        lines = [each.strip() for block in blocks if isinstance(block, Paragraph) for each in block.lines]
        assert "staying power = 10 / mean(0.667, 1.5, 2) = 7.2" in lines
        assert "close damage = mean(3.33, 2.67, 1.33) = 2.44, with Pike" in lines
        _, working, points = [each for each in lines if each.startswith("points = ")][-1].split(" = ")
        exact = eval(working.replace(TIMES, "*").replace("^", "**"), {"sqrt": sqrt})
        assert exact == pytest.approx(float(points), abs=result.step / 2)

    def test_a_spreadsheet_program_gets_the_same_points(self, result, tmp_path):
        (tmp_path / "made.xlsx").write_bytes(calculator(result))
        workbook = openpyxl.load_workbook(tmp_path / "made.xlsx")
        sheet = workbook["Calculator"]
        whole = dict(zip(FIGURES, (5, 2, 1, 1, 12), strict=True)) | {"move": 5, "armour": 3}
        for number, typed in enumerate([whole, whole | {"shooting range": None}], 5):
            for cell in (each for each in sheet[1] if each.value in typed):
                sheet.cell(number, cell.column, typed[cell.value])
        workbook.save(tmp_path / "typed.xlsx")
        subprocess.run([program("ssconvert"), "--recalc", "typed.xlsx", "out.csv"], cwd=tmp_path, check=True)
        rows = list(csv.DictReader((tmp_path / "out.csv").read_text().splitlines()))
        by_hand = by_the_text(result, {name.replace(" ", "_"): value for name, value in whole.items()})
        assert [float(row["points"]) for row in rows[:4]] == pytest.approx([*result.units["formula_points"], by_hand])
        assert [row["check"][:6] for row in rows[:5]] == ["", "", "", "", "a stat"]


def test_stats_may_be_asked_for(shared_fights):
    found = formula(roster_of(SOLDIERS), game=line, neighbours=40, effort="quick", workers=1, reads="stats")
    assert (found.reads, found.typical_units, "wounds" in found.formula) == ("stats", {}, True)
