"""Cells as rulebooks print them give the right value, or are refused. None is taken for another."""

from enum import IntEnum
from fractions import Fraction
from typing import NamedTuple

import openpyxl
import pytest

from saving import HEADER, TROOPER, Raw, as_ods, as_text, as_xlsx, changed, rezipped, rows_of
from warodds import RosterError
from warodds.rules import (
    Amount,
    Choice,
    Count,
    Inputs,
    Keywords,
    Number,
    Once,
    OptionalNumber,
    Question,
    YesNo,
    roll_amount,
)

COLUMNS = ["Name", "Points", "Attacks", "Skill", "Wounds", "Move"]
GUARD = ["Guard", 16, 2, 4, 1, 6]


def table(*rows, more=()):
    return as_text([[*COLUMNS, *more], *rows])


def guard(name="Guard", **cells):
    return [name, *(cells.get(column.lower(), usual) for column, usual in zip(COLUMNS[1:], GUARD[1:], strict=True))]


def styled_xlsx(style, *runs, column="B"):
    def write(book, sheet):
        sheet.write_rich_string(f"{column}2", runs[0], book.add_format(style), *runs[1:])

    return as_xlsx({"S": [COLUMNS, GUARD]}, write)


def inline_xlsx():
    raised = b'<r><t>16</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>1</t></r>'
    old, new = b'<c r="B2"><v>16</v></c>', b'<c r="B2" t="inlineStr"><is>%s</is></c>' % raised
    return rezipped(as_xlsx({"S": [COLUMNS, GUARD]}), "xl/worksheets/sheet1.xml", old, new)


def styled_ods(properties):
    style = (
        '<office:automatic-styles xmlns:style="urn:oasis:names:tc:opendocument:xmlns:style:1.0">'
        f'<style:style style:name="T1"><style:text-properties {properties}/></style:style>'
        "</office:automatic-styles><office:body>"
    )
    cell = '<table:table-cell><text:p>16<text:span text:style-name="T1">1</text:span></text:p></table:table-cell>'
    return rezipped(as_ods({"S": [COLUMNS, guard(points=Raw(cell))]}), "content.xml", b"<office:body>", style.encode())


class TestFootnoteMarks:
    @pytest.mark.parametrize(
        "content",
        [
            *(styled_xlsx({"font_script": 1}, "16", mark) for mark in ("1", "12", "1,2", "a", "(3)", "2)")),
            inline_xlsx(),
            styled_xlsx({"font_script": 2}, "16", "1"),
            *(styled_ods(f'style:text-position="{position}"') for position in ("super 58%", "33% 58%", "sub 58%")),
            *(table(guard(points=f"16{mark}")) for mark in ("¹", " ²", "*", "**", "†", "[1]", " pts*")),
        ],
        ids=range(18),
    )
    def test_they_are_left_out_with_a_note(self, read_own, content):
        roster = read_own(content)
        assert roster["Guard"].points == 16
        assert roster.notes[0].startswith("left out a footnote mark in the column 'Points': row 2")

    @pytest.mark.parametrize(
        "content", [styled_xlsx({"bold": True}, "16", "1"), styled_ods('style:text-position="0% 100%"')], ids="xo"
    )
    def test_other_styles_are_no_marks(self, read_own, content):
        assert (read_own(content)["Guard"].points, read_own(content).notes) == (161, ())

    @pytest.mark.parametrize(
        "content",
        [
            styled_xlsx({"font_strikeout": True}, "1", "200"),
            styled_ods('style:text-line-through-style="solid"'),
            *(table(guard(points=cell)) for cell in ("10\n120", "2*3", "*")),
        ],
        ids=range(5),
    )
    def test_two_numbers_never_run_together(self, read_own, content):
        with pytest.raises(RosterError, match="column 'Points'"):
            read_own(content)

    def test_in_a_name_they_stay_and_need_not_be_typed(self, read_own):
        roster = read_own(styled_xlsx({"font_script": 1}, "Guard", "1", column="A"))
        assert (roster.names, roster["Guard"].points, roster["Guard1"].points) == (["Guard¹"], 16, 16)
        assert read_own(styled_xlsx({"font_script": 1}, "1", "st", " Guards", column="A")).names == ["1st Guards"]

    def test_in_a_heading(self, read_own):
        assert read_own(as_text([[*COLUMNS[:-1], "Move²"], GUARD]))["Guard"].move == 6

    def test_in_a_table_of_weapons(self, read):
        sheets = {"U": [[*HEADER, "weapons"], [*TROOPER, "Bow"]], "W": [["name", "range¹", "dam"], ["Bow", "30²", 4]]}
        roster = read(as_xlsx(sheets))
        assert (roster["Trooper"].longest_range, roster.problems) == (30, ())
        assert roster.notes == ("sheet 'W', row 2, column 'range¹', value '30²': left out a footnote mark.",)


class Armour(IntEnum):
    LIGHT = 0
    NONE = 1
    HEAVY = 2


class TestDashes:
    @pytest.mark.parametrize("dash", ["-", "\N{EM DASH}", "none", "n/a"])
    @pytest.mark.parametrize(
        ("column", "none", "blank"),
        [
            (Number("dice rolled", 0, 10, 1), 0, 1),
            (Number("a modifier", -3, 3, 1), 0, 1),
            (OptionalNumber("shots", 1, 5, 2), None, 2),
            (Number("the number to save; 7 for none", 2, 7, 5), 7, 5),
            (Number("the number to save", 2, 7, 7), 7, 7),
            (Number("range in inches", 1, 48, 12), 1, 12),
            (Amount("damage", "d3"), "0", "d3"),
            (Choice("what it wears", Armour, Armour.HEAVY), "none", "heavy"),
        ],
        ids=range(8),
    )
    def test_a_dash_is_none_and_a_blank_is_the_default(self, read_own, column, dash, none, blank):
        roster = read_own(table([*guard("A"), dash], [*guard("B"), ""], more=["Extra"]), extra=column)
        assert [(unit.columns()["extra"], unit.listing.unplayed) for unit in roster] == [(none, ()), (blank, ())]

    def test_where_there_can_be_no_none_the_unit_is_not_vouched_for(self, read_own):
        roster = read_own(table(guard(attacks="-")), attacks=Number("dice rolled", 1, 10, 1))
        assert roster["Guard"].listing.unplayed == ("Attacks -",)
        assert "row 2, unit 'Guard', column 'Attacks', value '-': This column cannot be none" in str(roster.problems[0])

    def test_in_an_option_it_is_no_change(self, read_own):
        sheets = {
            "U": [[*COLUMNS, "Reach"], [*GUARD, 12]],
            "O": [["unit", "option", "reach", "move"], ["Guard", "Horse", "-", 4]],
        }
        (rider,) = read_own(as_xlsx(sheets), reach=Number("range; 1 for melee", 1, 48, 1)).options
        assert (rider.reach, rider.move) == (12, 10)


class TestLengths:
    @pytest.mark.parametrize(
        ("column", "value"),
        [
            (Number("range; 1 for melee", 1, 48, 1), 1),
            (Number("its range in inches", 0, 48), 0),
            (OptionalNumber("its range", 1, 48), None),
        ],
        ids=range(3),
    )
    @pytest.mark.parametrize("word", ["Melee", "CC", "wręcz"])
    def test_melee_is_the_shortest_range(self, read_own, column, value, word):
        assert read_own(table([*GUARD, word], more=["Extra"]), extra=column)["Guard"].extra == value

    def test_melee_in_urban_war(self, read):
        unarmed = changed(TROOPER, range=None, dam=None, shots=None)
        assert rows_of(read(as_text([HEADER, changed(unarmed, range="Melee")]))) == [unarmed]
        with pytest.raises(RosterError, match="A melee weapon goes in a table of weapons"):
            read(as_text([HEADER, changed(TROOPER, range="Melee")]))

    def test_melee_is_no_other_stat(self, read_own):
        with pytest.raises(RosterError, match="column 'Attacks'"):
            read_own(table(guard(attacks="Melee")))

    def test_a_meaning_can_give_a_number_its_word(self, read_own):
        roster = read_own(table(guard(move="Immobile")), move=Number("inches a turn; 0 for immobile", 0, 24))
        assert roster["Guard"].move == 0

    @pytest.mark.parametrize("cell", ['20+"', '20"+', "20+ in"])
    def test_a_least_move_is_that_move(self, read_own, read, cell):
        roster = read_own(table(guard(move=cell)))
        assert (roster["Guard"].move, len(roster.notes)) == (20, 1)
        assert read(as_text([HEADER, changed(TROOPER, mv=cell)]))["Trooper"].mv == 20

    def test_a_half_may_be_one_sign(self, read):
        assert read(as_text([HEADER, changed(TROOPER, template='1½"')]))["Trooper"].template == 1.5

    @pytest.mark.parametrize(
        ("meaning", "content", "remedy"),
        [
            ("inches a turn", table(guard(move="15cm")), "in inches, not centimetres"),
            ("inches a turn", table(guard(move="6 hexes")), "in inches, not hexes"),
            ("inches a turn", table(GUARD).replace(b"Move", b"Move (cm)"), "in inches, not centimetres"),
            ("inches a turn", table(["", "", "", "", "", "cm"], GUARD), "in inches, not centimetres"),
            ("inches a turn", table([*GUARD, "20 cm"], more=["Reach"]), "in inches, not centimetres"),
            ("cm a turn", table(guard(move='6"')), "in centimetres, not inches"),
            ("speed", table(guard("A", move='6"'), guard("B", move="15cm")), "in centimetres, and row 2 has inches"),
        ],
        ids=range(7),
    )
    def test_another_measure_is_refused(self, read_own, meaning, content, remedy):
        with pytest.raises(RosterError, match=remedy):
            read_own(content, move=Number(meaning, 1, 24), reach=Number("range", 1, 48, 1))

    @pytest.mark.parametrize("style", ['0" cm"', r"0\ \c\m"])
    def test_so_is_one_that_only_the_cells_format_shows(self, read, style, tmp_path):
        book = openpyxl.Workbook()
        for row in (HEADER, TROOPER):
            book.active.append(row)
        book.active.cell(2, HEADER.index("mv") + 1, 10).number_format = style
        book.save(tmp_path / "saved.xlsx")
        with pytest.raises(RosterError, match="in inches, not centimetres"):
            read((tmp_path / "saved.xlsx").read_bytes(), "own.xlsx")

    @pytest.mark.parametrize(("meaning", "notes"), [("centimetres a turn", 0), ("speed", 1)])
    def test_a_game_may_be_in_centimetres(self, read_own, meaning, notes):
        roster = read_own(table(guard(move="15cm")), move=Number(meaning, 1, 24))
        assert (roster["Guard"].move, len(roster.notes)) == (15, notes)

    def test_what_is_no_distance_has_its_own_measure(self, read_own):
        roster = read_own(table([*guard(move='6"'), "80mm"], more=["Armour"]), armour=Number("its thickness", 0, 200))
        assert (roster["Guard"].move, roster["Guard"].armour) == (6, 80)

    def test_a_column_of_weapons_in_centimetres_is_not_played(self, read):
        sheets = {"U": [[*HEADER, "weapons"], [*TROOPER, "Bow"]], "W": [["name", "range (cm)", "dam"], ["Bow", 30, 4]]}
        roster = read(as_xlsx(sheets))
        assert roster["Trooper"].listing.unplayed == ("Bow",)
        assert "in inches, not centimetres" in str(roster.problems[0])


class TestCosts:
    @pytest.mark.parametrize("cost", ["{} IPC", "{}gc", "{} credits", "${}", "{} €"])
    def test_any_one_currency_is_points(self, read_own, cost):
        rows = [guard("A", points=cost.format(3)), guard("B", points=cost.format(5)), ["", cost.format(8)]]
        assert [unit.points for unit in read_own(table(*rows))] == [3, 5]

    @pytest.mark.parametrize(
        ("costs", "remedy"),
        [
            (["3 gp", "5 sp"], "in sp, and row 2 has gp"),
            (["3k"], "Give a number"),
            (["3 million"], "Give a number"),
            (["3 per model"], "Give a number"),
            (["3 Mar"], "into a date"),
        ],
    )
    def test_a_word_that_changes_the_number_is_refused(self, read_own, costs, remedy):
        with pytest.raises(RosterError, match=remedy):
            read_own(table(*(guard(f"Unit {cost}", points=cost) for cost in costs)))

    def test_a_word_after_a_stat_is_not_called_a_date(self, read_own):
        with pytest.raises(RosterError, match="Give a whole number from 1 to 10"):
            read_own(table(guard(attacks="3 IPC")))


class Traits(NamedTuple):
    fast: bool = False
    brave: bool = False
    tough: int = 0


class TestWords:
    def test_f_is_no_as_t_is_yes(self, read_own):
        roster = read_own(table([*guard("A"), "F"], [*guard("B"), "T"], more=["Flies"]), flies=YesNo(""))
        assert [unit.flies for unit in roster] == [False, True]
        assert read_own(table([*GUARD, "F"], more=["Shield"]), shield=YesNo(""))["Guard"].shield is False

    def test_a_lone_f_may_be_the_columns_initial(self, read_own):
        with pytest.raises(RosterError, match="F may stand for false, or for flies"):
            read_own(table([*guard("A"), "F"], [*guard("B"), ""], more=["Flies"]), flies=YesNo(""))

    @pytest.mark.parametrize(
        "cell",
        [
            *("FAST|BRAVE|TOUGH 2", "[Fast] [Brave] [Tough 2]", "{fast}{brave}{tough[2]}", "Fast • Brave • Tough(2)"),
            *("['fast', 'brave', 'tough 2']", "Fast\nBrave\nTough 2", "Fast*, Brave, Tough 2¹"),
        ],
    )
    def test_keywords_however_they_are_set_apart(self, read_own, cell):
        roster = read_own(table([*GUARD, cell], more=["Traits"]), traits=Keywords("", Traits))
        assert roster["Guard"].traits == (True, True, 2)


class TestDigitDice:
    def test_d66_is_tens_and_units(self, read_own):
        amount = read_own(table([*GUARD, "D66"], more=["Blast"]), blast=Amount(""))["Guard"].blast
        assert (amount.least, amount.most, amount.mean, str(amount)) == (11, 66, 38.5, "d66")

        class Given(Inputs):
            amount = Amount("the amount")

        def rolled(dice, given):
            return roll_amount(dice, "blast", given.amount)

        question = Question(name="blast", inputs=Given, procedure=Once(rolled), outcomes=[Count("sum", "the sum", 66)])
        odds = question.exact(amount="D66")
        assert {n: chance for n in range(67) if (chance := odds.probability("sum", n))} == {
            10 * tens + units: Fraction(1, 36) for tens in range(1, 7) for units in range(1, 7)
        }
        assert question.explain(amount="d66", rolls=[3, 5]).outcomes["sum"] == 35

    @pytest.mark.parametrize("cell", ["D666", "d36", "D88"])
    def test_other_dice_of_digits_are_refused(self, read_own, cell):
        with pytest.raises(RosterError, match="only d66 is read as digits"):
            read_own(table([*GUARD, cell], more=["Blast"]), blast=Amount(""))
