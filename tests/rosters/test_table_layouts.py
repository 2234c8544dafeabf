"""Headings, sheets and lists in cells, as real tables have them."""

import pytest

from saving import HEADER, TROOPER, Raw, as_ods, as_text, as_xlsx, changed
from warodds import RosterError, RuleError, read_roster
from warodds.rules import Number, Text

STATS = "attacks,skill,wounds,move"
COLUMNS = ["Name", "Points", "Attacks", "Skill", "Wounds", "Move"]


class TestOtherHeadings:
    def test_a_class_may_give_name_faction_and_points_aliases(self, read_own, tmp_path):
        own = {
            "name": Text("the unit", aliases=["kind of man"]),
            "faction": Text("its band", aliases=["band"]),
            "points": Number("its hire", 1, 100, aliases=["hire"]),
        }
        roster = read_own(f"band,kind of man,hire,{STATS}\nMarsh,Reeve,12.5,2,3,2,5\nMarsh,Boy,,1,5,1,5\n", **own)
        assert [(unit.name, unit.faction, unit.points) for unit in roster] == [
            ("Reeve", "Marsh", 12.5),
            ("Boy", "Marsh", None),
        ]
        assert [stat.column for stat in roster["Boy"].stats] == STATS.split(",")
        roster.save(tmp_path / "new.csv", {"Reeve": {"points": 120}})
        assert "Marsh,Reeve,120,2" in (tmp_path / "new.csv").read_text()

    def test_without_aliases_the_error_offers_them(self, read_own):
        with pytest.raises(RuleError, match=r"every Unit has points already.*aliases"):
            read_own("", points=Number("", 1, 2))

    @pytest.mark.parametrize(("name", "points"), [("Type", "Value"), ("Fighter", "Cost (IPC)"), ("Title", "Pts/model")])
    def test_a_likely_heading_is_taken_with_a_note(self, read_own, name, points):
        roster = read_own(f"{name},{points},{STATS}\nReeve,40,2,3,2,5\n{name},{points},{STATS}\nBoy,5,1,5,1,5")
        assert [(unit.name, unit.points) for unit in roster] == [("Reeve", 40), ("Boy", 5)]
        assert [note.split(".")[0] for note in roster.notes[:2]] == [
            f"took the column {name!r} for name",
            f"took the column {points!r} for points",
        ]

    @pytest.mark.parametrize(("more", "cells", "points"), [("Value", "high", None), ("Value,Cost", "9,5", 5)])
    def test_it_is_not_taken_where_it_does_not_fit_or_is_not_needed(self, read_own, more, cells, points):
        roster = read_own(f"Type,Name,{STATS},{more}\nFoot,Reeve,2,3,2,5,{cells}")
        assert (roster["Reeve"].points, roster.notes) == (points, ("did not use the columns 'Type' and 'Value'.",))

    def test_a_missing_column_is_told_how_to_name_another(self, read_own):
        with pytest.raises(RosterError, match=r"column 'name': .* If it is 'band' or 'Type', rename it, or .*aliases"):
            read_own(f"band,Type,{STATS}\nA,Foot,2,3,2,5\nA,Foot,1,3,2,5")


class TestMessages:
    def test_many_other_columns_do_not_hide_the_real_problems(self, read_own):
        with pytest.raises(RosterError) as caught:
            read_own(f"id,book,page,base,kit,Name,{STATS}\n1,core,4,25mm,a,A,1,4,1,fast\n2,core,5,25mm,b,B,2,4,1,99")
        assert [(each.row, each.column) for each in caught.value.problems] == [(2, "move"), (3, "move")]

    def test_nor_do_they_in_a_bundled_game(self, read):
        with pytest.raises(RosterError, match=r"(?s)column 'kind', value 'hrad'.*read as a roster for nations-at-war"):
            read("id,book,page,name,kind,move\n1,core,4,Tank,hrad,4")

    def test_a_designer_is_not_told_to_give_the_game_again(self, read_own):
        with pytest.raises(RosterError, match="foot needs name, attacks, skill, wounds and move") as caught:
            read_own("who,hits,speed\nA,1,2")
        assert "--rules" not in str(caught.value)

    @pytest.mark.parametrize(("heading", "way"), [("Abilities", "--special"), ("Special orders", "'special'?")])
    def test_a_column_of_remarks_gets_one_note_with_the_way_out(self, read_own, heading, way):
        roster = read_own(f"name,{STATS},{heading}\nA,1,4,1,6,Steady\nB,1,4,1,6,Proud\nC,1,4,1,6,")
        (problem,) = roster.problems
        assert all(part in str(problem) for part in (heading, "(ignore)", way))
        assert [unit.listing.unplayed for unit in roster] == [("Steady",), ("Proud",), ()]

    def test_so_does_one_with_no_table_in_urban_war(self, read):
        roster = read(as_text([[*HEADER, "Abilities", "Weapon"], [*TROOPER, "Steady", "Rifle"]]))
        assert [each.column for each in roster.problems if "(ignore)" in each.remedy] == ["Abilities"]


def test_a_file_of_options_with_no_rows_is_mentioned(tmp_path):
    (tmp_path / "options.csv").write_text("unit,option,points\n")
    roster = read_roster("urban-war-sample", options=tmp_path / "options.csv")
    assert roster.notes == ("options.csv: it has no rows under its column names.",)


class TestTwoRowsOfHeadings:
    @pytest.mark.parametrize(
        "headings",
        [
            "Name,Points,Melee,,Body,\n,,Attacks,Skill,Wounds,Move",
            "My list\n\nName,Points,Attacks,Skill,Body,\n,,,,Wounds,Move",
            "Unit,,Melee,Melee,Body,Body\nName,Points,Attacks,Skill,Wounds,Move",
            "Name,Points,Attacks,Skill,Wounds,Move\n,(pts),,,,(in)",
        ],
    )
    def test_they_are_read_as_one(self, read_own, tmp_path, headings):
        roster = read_own(f"{headings}\nPikeman,10,1,4,1,6\nGuard,16,2,3,2,5\n")
        assert [list(unit.columns().values()) for unit in roster] == [
            ["Pikeman", None, 10, 1, 4, 1, 6],
            ["Guard", None, 16, 2, 3, 2, 5],
        ]
        roster.save(tmp_path / "new.csv", {"Guard": {"points": 20}})
        assert (tmp_path / "new.csv").read_text() == f"{headings}\nPikeman,10,1,4,1,6\nGuard,20,2,3,2,5\n"
        assert roster.save(tmp_path / "new.xlsx", {"Guard": {"faction": "Red"}})["Guard"].faction == "Red"

    def test_they_may_be_repeated(self, read_own):
        headings = "Name,Points,Melee,,Body,\n,,Attacks,Skill,Wounds,Move"
        assert read_own(f"{headings}\nA,10,1,4,1,6\n{headings}\nB,16,2,3,2,5").names == ["A", "B"]

    def test_a_title_tells_like_headings_apart(self, read):
        (tank,) = read("Name,Kind,Move,AP,,,HE,,\n,,,Range,FP,To hit,Range,FP,To hit\nGun,soft,2,7,3,4,5,2,6")
        assert (tank.ap_range, tank.ap_firepower, tank.ap_to_hit, tank.he_range, tank.he_to_hit) == (7, 3, 4, 5, 6)

    def test_in_a_table_of_weapons(self, read):
        weapons = [["Name", "Range", "Effect"], [None, None, "Dam", "Shots"], ["Bow", 30, 4, 2]]
        (bow,) = read(as_xlsx({"U": [[*HEADER, "weapons"], [*TROOPER, "Bow"]], "W": weapons}))[
            "Trooper"
        ].listing.weapons
        assert (bow.range, bow.dam, bow.shots) == (30, 4, 2)

    def test_a_unit_with_no_numbers_is_no_heading(self, read):
        assert read("name,kind,move,notes\nScouts,soft,,Recon\nFoot,soft,3,").names == ["Scouts", "Foot"]


class TestASecondList:
    AUTUMN = ([*COLUMNS, "Upgrades"], ["Pikeman", 10, 1, 3, 1, 6, "A"], ["Guard", 16, 2, 3, 1, 6, "B"])
    SPRING = ([*COLUMNS, "Upgrades"], ["Pikeman", 9, 1, "3+", 1, 6, "A"], ["Guard", 15, 2, 2, 1, 6, "B"])

    @pytest.mark.parametrize("spring", [SPRING, [[*row[:4], *row[5:]] for row in SPRING]], ids=["whole", "older"])
    def test_it_is_not_taken_for_options(self, read_own, spring):
        roster = read_own(as_xlsx({"Autumn": self.AUTUMN, "Spring": spring}), sheet="Autumn")
        assert (roster["Guard"].points, roster.options, roster.problems) == (16, (), ())

    def test_neither_is_chosen_unasked(self, read_own):
        with pytest.raises(RosterError, match="each hold a roster"):
            read_own(as_xlsx({"Autumn": self.AUTUMN, "Spring": [row[:-1] for row in self.SPRING]}))

    def test_options_with_every_column_are_still_options(self, read_own):
        extras = [self.AUTUMN[0], ["Guard", 5, 1, -1, 1, 2, "Horse"], ["Guard", 2, None, None, 1, None, "Mail"]]
        roster = read_own(as_xlsx({"Extras": extras, "Autumn": self.AUTUMN}))
        assert [(unit.name, unit.move) for unit in roster.options] == [("Guard with Horse", 8), ("Guard with Mail", 6)]


WEAPONS = [["name", "range", "dam"], ["Cannon", 36, 7], ["Machine Gun", 30, 5], ["Sword & shield", None, 4]]
RULES = [["rule", "who", "test", "effect"], ["Sly(X)", "enemy", "shoot", "-X"], ["Keen eye", "self", "shoot", "+1"]]


def armed(weapons, special=None):
    unit = changed(TROOPER, range=None, dam=None, shots=None)
    return {"U": [[*HEADER, "weapons", "special"], [*unit, weapons, special]], "W": WEAPONS, "R": RULES}


class TestListsInACell:
    @pytest.mark.parametrize(
        "cell",
        [
            *("Cannon\nMachine Gun", "Cannon,\r\nMachine Gun", "Cannon\nMachine\nGun", "- Cannon\n- Machine Gun"),
            *("Cannon | Machine Gun", "[Cannon] [Machine Gun]", "['Cannon', 'Machine Gun']", "Cannon / Machine Gun"),
            *("Cannon and Machine Gun", "• Cannon • Machine Gun"),
        ],
    )
    def test_two_weapons(self, read, cell):
        listing = read(as_xlsx(armed(cell)))["Trooper"].listing
        assert ([each.name for each in listing.weapons], listing.unplayed) == (["Cannon", "Machine Gun"], ())

    @pytest.mark.parametrize("cell", ["Sly(2)\nKeen eye", "Sly\n(2)\nKeen\neye", "[Sly 2][Keen eye]", "SLY 2|KEEN EYE"])
    def test_two_rules(self, read, cell):
        listing = read(as_xlsx(armed(None, cell)))["Trooper"].listing
        assert ([each.name for each in listing.special], listing.unplayed) == (["Sly(2)", "Keen eye"], ())

    def test_a_defined_name_is_never_split_and_an_unknown_one_is_not_lost(self, read):
        listing = read(as_xlsx(armed("Sword & shield\nLong\nbow")))["Trooper"].listing
        assert ([each.name for each in listing.weapons], listing.unplayed) == (["Sword & shield"], ("Long bow",))

    @pytest.mark.parametrize("between", ["</text:p><text:p>", "<text:line-break/>"])
    @pytest.mark.parametrize("target", ["new.csv", "new.xlsx"])
    def test_lines_survive_in_another_format(self, read, tmp_path, between, target):
        cell = Raw(f"<table:table-cell><text:p>Cannon{between}Machine Gun</text:p></table:table-cell>")
        written = read(as_ods(armed(cell)), "own.ods").save(tmp_path / target)
        assert [each.name for each in written["Trooper"].listing.weapons] == ["Cannon", "Machine Gun"]


class TestColumnsThatARosterOnceHadForItself:
    @pytest.mark.parametrize(
        ("more", "cells"),
        [
            ("assault", "2-4"),
            ("recon", "R"),
            ("assault_firepower", "2"),
            ("assault_firepower,assault_to_hit", "2+,4"),
            ("assault_firepower,assault_to_hit", "0,0"),
            ("recon,zwiad", "no,tak"),
        ],
    )
    def test_the_roster_opens_and_the_unit_is_not_vouched_for(self, read, more, cells):
        roster = read(f"name,kind,move,armour,save,{more}\nTiger,hard,4,3,4,{cells}\nStug,hard,4,2,5")
        assert (roster["Tiger"].armour, roster["Tiger"].assault_firepower, roster["Tiger"].recon) == (3, None, False)
        assert [bool(unit.listing.unplayed) for unit in roster] == [True, False]
        assert "not played" in str(roster.problems[0])

    def test_a_slip_in_one_costs_no_other(self, read):
        (unit,) = read("name,kind,assault_firepower,assault_to_hit,recon\nScouts,soft,2,4,R")
        assert (unit.assault_firepower, unit.listing.unplayed) == (2, ("recon R",))

    def test_a_remark_under_one_is_no_unit(self, read):
        assert read("name,kind,move,recon\nScouts,soft,3,\nTo do,,,ask Sam").names == ["Scouts"]

    def test_another_sheet_with_one_is_no_second_roster(self, read):
        sheets = {
            "A": [["name", "kind", "move"], ["Foot", "soft", 3]],
            "B": [["name", "type", "recon"], ["x", "y", "z"]],
        }
        assert read(as_xlsx(sheets)).names == ["Foot"]
