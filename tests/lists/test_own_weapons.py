"""The weapons table of a designer's game."""

import io
import pickle
import re
from enum import IntEnum
from typing import NamedTuple

import pandas as pd
import pytest

from armed import UNITS, WEAPONS, Arm, Brawler, files, game, game_of, read, strike
from warodds import ForbiddenError, InputError, RosterError, RuleError, read_roster
from warodds.balance.tuning.search import locked_stats
from warodds.battles.teams import standing
from warodds.rosters.starters import starter_units, write_starter
from warodds.rosters.weapon_stats import tunable_stats, with_tuned_stats
from warodds.rosters.weapons import weapons_of
from warodds.rules import Amount, Choice, Keywords, Number, Text, Unit, Weapon, YesNo

pytestmark = pytest.mark.filterwarnings("ignore::warodds.RosterWarning")

DIRK, LONGBOW = (0, 0, 3, 4, 1, 4), (20, 3, 3, 4, 2, 4)


def figures(unit):
    return [each.definition for each in weapons_of(unit)]


def frame(text):
    return pd.read_csv(io.StringIO(text))


class TestWhereItIs:
    def test_a_file_a_frame_and_a_sheet_are_alike(self, tmp_path):
        with pd.ExcelWriter(tmp_path / "list.xlsx") as book:
            frame(WEAPONS).to_excel(book, sheet_name="Arms", index=False)
            frame(UNITS).to_excel(book, sheet_name="Band", index=False)
        frames = read_roster(frame(UNITS), game=game, weapons=frame(WEAPONS))
        for roster in (read(tmp_path), frames, read_roster(tmp_path / "list.xlsx", game=game)):
            assert figures(roster["Warden"]) == [DIRK, LONGBOW]
            assert not roster.problems

    def test_no_unit_is_unarmed_for_want_of_the_table_or_the_column(self, tmp_path):
        with pytest.raises(RosterError, match=r"needs a table of weapons.*--weapons"):
            read_roster(files(tmp_path)[0], game=game)
        with pytest.raises(RosterError, match="column 'weapons': This column is missing"):
            read(tmp_path, UNITS.replace("weapons", "kit"))
        with pytest.raises(RosterError, match="Row 1 lacks critical"):
            read(tmp_path, weapons=WEAPONS.replace("critical", "sixes"))

    def test_names_and_weapons_may_be_all_that_a_roster_has(self, tmp_path):
        class Plain(Unit):
            wounds = Number("wounds", 1, 9, 1)

        roster = read(tmp_path, "name,weapons\nThug,Dirk\n", game=game_of(Plain, name="plain"))
        assert figures(roster["Thug"]) == [DIRK]

    @pytest.mark.parametrize("suffix", [".xlsx", ".csv"])
    def test_the_starter_opens_and_is_armed(self, tmp_path, suffix):
        write_starter(Brawler, tmp_path / f"new{suffix}", overwrite=False)
        beside = {"weapons": tmp_path / "new-weapons.csv"} if suffix == ".csv" else {}
        roster = read_roster(tmp_path / f"new{suffix}", game=game, **beside)
        assert [[each.is_missile for each in weapons_of(unit)] for unit in roster] == [[False], [False, True]]
        assert not roster.problems
        assert list(map(figures, starter_units(Brawler, army_list=False))) == list(map(figures, roster))

    def test_a_hidden_weapon_hides_none_of_another_number(self, tmp_path):
        units, weapons = (text.replace("Dirk", "Axe 1").replace("Pike", "Axe 2") for text in (UNITS, WEAPONS))
        with pd.ExcelWriter(tmp_path / "list.xlsx", engine="openpyxl") as book:
            frame(units).to_excel(book, sheet_name="Band", index=False)
            frame(weapons).to_excel(book, sheet_name="Arms", index=False)
            book.sheets["Arms"].row_dimensions[4].hidden = True
        assert read_roster(tmp_path / "list.xlsx", game=game).hidden_equipment == ("Axe 1",)

    def test_saving_keeps_it(self, tmp_path):
        saved = read(tmp_path).save(tmp_path / "new.csv", {"Warden": {"points": 180}})
        assert (saved["Warden"].points, figures(saved["Warden"])) == (180, [DIRK, LONGBOW])
        with pytest.raises(InputError, match="Change it there, for Longbow"):
            saved.save(tmp_path / "newer.csv", {"Warden": {"missile attacks": 4}})


class TestItsCells:
    def test_as_people_type_them(self, tmp_path):
        typed = "Weapon;Minimum range;Max range (in);A;Strength;Damage;Critical;Notes\nDIRK;-;Melee;3;4+;1;4;old\n"
        roster = read(tmp_path, weapons=typed + 'longbow;3";20 in;3.0;4;2;4;\n')
        assert figures(roster["Warden"]) == [DIRK, LONGBOW]
        assert not roster["Warden"].listing.unplayed

    @pytest.mark.parametrize(
        ("row", "column", "remedy"),
        [
            ("Longbow,20,20,3,4,2,4", "min_range", "less than its range"),
            ("Longbow,3,,3,4,2,4", "min_range", "less than its range"),
            ("Longbow,,3-20,3,4,2,4", "range", "column min_range"),
            ("Longbow,3,50cm,3,4,2,4", "range", "in inches, not centimetres"),
            ("Longbow,3,20,,4,2,4", "attacks", "It is missing"),
            ("Longbow,3,20,11,4,2,4", "attacks", "from 1 to 10"),
            ("Longbow,3,20,3,4,D3,4", "damage", "from 1 to 6"),
        ],
    )
    def test_a_slip_is_named_and_its_weapon_is_not_played(self, tmp_path, row, column, remedy):
        roster = read(tmp_path, weapons=WEAPONS.replace("Longbow,3,20,3,4,2,4", row))
        (problem,) = roster.problems
        assert (problem.row, problem.column) == (5, column)
        assert remedy in problem.remedy
        assert (figures(roster["Warden"]), roster["Warden"].listing.unplayed) == ([DIRK], ("Longbow",))

    def test_a_name_twice_is_a_slip_unless_the_rows_agree(self, tmp_path):
        assert not read(tmp_path, weapons=WEAPONS + "dirk,0,,3,4,1,4\n").problems
        roster = read(tmp_path, weapons=WEAPONS + "dirk,,,1,1,1,1\n")
        assert "Row 4 has this name too" in roster.problems[0].remedy
        assert roster["Warden"].listing.unplayed == ("Dirk",)

    @pytest.mark.parametrize(
        ("heading", "cell", "unplayed"), [("ap", "1", "the column 'ap'"), ("special", "Rend", "Rend")]
    )
    def test_a_column_that_no_rule_reads_gets_one_note(self, tmp_path, heading, cell, unplayed):
        first, *rows = WEAPONS.splitlines()
        roster = read(tmp_path, weapons="\n".join([f"{first},{heading}", *(f"{row},{cell}" for row in rows)]))
        assert [each.column for each in roster.problems] == [heading]
        assert roster["Smith"].listing.unplayed == (f"{unplayed} of Mallets",)

    def test_every_kind_of_column_and_a_check(self, tmp_path):
        class Traits(NamedTuple):
            rending: bool = False
            blast: int = 0

        class Element(IntEnum):
            STEEL, FIRE = range(2)

        class Gun(Weapon):
            shots = Amount("shots")
            element = Choice("its element", Element, Element.STEEL)
            special = Keywords("its rules", Traits)
            heavy = YesNo("heavy")
            accuracy = Number("the number to hit", 2, 6, 4)

            def check(self):
                if self.heavy and not self.range:
                    raise ForbiddenError("Only a gun is heavy.")

        class Gunner(Brawler):
            pass

        table = 'name,range,shots,element,special,heavy,accuracy\nDirk,12,D6+1,Fire,"Rending, Blast (3)",x,\n'
        table += "Pike,,1,,,yes,\nHatchet,,1,,,,-\n"
        roster = read(tmp_path, weapons=table, game=game_of(Gunner, Gun, name="guns"))
        (gun,) = weapons_of(roster["Warden"])
        assert (gun.shots.mean, gun.element, gun.special, gun.heavy) == (4.5, Element.FIRE, Traits(True, 3), True)
        assert [each.remedy[:20] for each in roster.problems[:2]] == ["Only a gun is heavy.", "This column cannot b"]
        stats = {name: value for name, value in roster["Warden"].played_stats().items() if name.startswith("missile")}
        assert {name.removeprefix("missile "): value for name, value in stats.items() if value} == {
            **{"weapon": True, "range": 12, "shots": 4.5, "element fire": True},
            **{"rending": True, "blast": 3, "heavy": True, "accuracy": 4},
        }

    def test_a_game_that_names_no_measure_keeps_to_one(self, tmp_path):
        class Plain(Unit):
            wounds = Number("wounds", 1, 60)

        table = WEAPONS.replace(",20,", ",50cm,").replace("Pike,0,2,", "Pike,0,2 in,")
        roster = read(tmp_path, weapons=table, game=game_of(Plain, name="plain"))
        assert [each.remedy for each in roster.problems] == [
            "This is in inches, and row 5 has centimetres. Convert one of them."
        ]


class TestWhatAUnitCarries:
    def smith(self, tmp_path, cell, weapons=WEAPONS):
        roster = read(tmp_path, UNITS.replace("Mallets", f'"{cell}"'), weapons)
        return roster["Smith"], " ".join(each.remedy for each in roster.problems)

    @pytest.mark.parametrize("cell", ["2 Dirk", "2x Dirk", "Dirk x2", "Dirk (x2)", "Dirk, dirk"])
    def test_a_count_is_never_ignored(self, tmp_path, cell):
        smith, remedies = self.smith(tmp_path, cell)
        assert figures(smith) == [DIRK]
        assert smith.listing.unplayed[0].startswith("the count of")
        assert "Only one of a weapon is played" in remedies

    def test_a_count_of_one_and_an_exact_name_are_played(self, tmp_path):
        smith, remedies = self.smith(tmp_path, "1 Dirk, 2 Pike", WEAPONS + "2 Pike,3,20,3,4,2,4\n")
        assert (figures(smith), remedies) == ([DIRK, LONGBOW], "")

    @pytest.mark.parametrize(("cell", "remedy"), [("Malets", "Did you mean 'Mallets'"), ("", "type a dash")])
    def test_one_that_lost_its_weapons_is_not_priced(self, tmp_path, cell, remedy):
        smith, remedies = self.smith(tmp_path, cell)
        assert remedy in remedies
        assert "no weapon" in smith.why_it_cannot_fight()

    def test_a_dash_is_unarmed(self, tmp_path):
        smith, remedies = self.smith(tmp_path, "-")
        assert (figures(smith), remedies, smith.why_it_cannot_fight()) == ([], "", None)

    def test_six_weapons_at_most(self, tmp_path):
        table = WEAPONS + "".join(f"W{n},,,1,1,1,1\n" for n in range(7))
        assert len(figures(self.smith(tmp_path, "W0,W1,W2,W3,W4,W5", table)[0])) == 6
        smith, remedies = self.smith(tmp_path, "W0,W1,W2,W3,W4,W5,W6", table)
        assert "may have 6 weapons" in remedies
        assert smith.why_it_cannot_fight()

    def test_its_special_rules_are_said_not_to_be_played(self):
        roster = read_roster(frame(UNITS).assign(special="Brave"), game=game, weapons=frame(WEAPONS))
        (problem,) = roster.problems
        assert "Give its table with --special" in problem.remedy
        assert roster["Smith"].listing.unplayed == ("Brave",)

    def test_options_add_and_replace(self):
        options = frame("unit,option,replaces,weapons\nSmith,Bow,,Longbow\nSmith,Dirk,Mallets,Dirk\nWarden,Twin,,Dirk")
        roster = read_roster(frame(UNITS), game=game, weapons=frame(WEAPONS), options=options)
        assert figures(roster["Smith with Bow"]) == [*figures(roster["Smith"]), LONGBOW]
        assert figures(roster["Smith with Dirk"]) == [DIRK]
        assert roster["Warden with Twin"].listing.unplayed == ("the count of Dirk",)

    def test_weapons_tell_units_apart_and_survive_pickling(self, tmp_path):
        roster = read(tmp_path, UNITS + 'Twin,Town,1,4,5,20,yes,"Longbow, Dirk"\nOther,Town,1,4,5,20,yes,Dirk\n')
        assert standing(roster["Warden"]) == standing(roster["Twin"]) != standing(roster["Other"])
        assert set(weapons_of(pickle.loads(pickle.dumps(roster["Warden"])))) == set(weapons_of(roster["Twin"]))


class TestAsStats:
    def test_a_change_is_to_the_units_own_copy(self, tmp_path):
        roster = read(tmp_path)
        changed = with_tuned_stats(roster["Hunter"], {"wounds": 11, "melee attacks": 4, "melee 2 strength": 6})
        assert (changed.wounds, figures(changed)) == (11, [(1, 0, 4, 3, 1, 3), (2, 0, 2, 6, 2, 5)])
        assert figures(roster["Runner"]) == [(1, 0, 3, 3, 1, 3)]

    @pytest.mark.parametrize("change", [{"melee attacks": 11}, {"missile range": 3}, {"melee 2 attacks": 1}])
    def test_it_keeps_within_the_game(self, tmp_path, change):
        assert read(tmp_path)["Warden"].with_played_stats(change) is None

    def test_what_can_be_tuned_and_locked(self, tmp_path):
        warden = read(tmp_path)["Warden"]
        assert "melee range" not in tunable_stats(warden)
        assert tunable_stats(warden)["missile range"][:2] == (20, 3)
        assert locked_stats(warden, "Move,attacks") == ["move", "melee attacks", "missile attacks"]
        assert locked_stats(warden, ["longbow range"]) == ["missile range"]
        assert tunable_stats(warden).keys() - locked_stats(warden, "weapons") == {"move", "toughness", "wounds"}


class TestAWrongGame:
    @pytest.mark.parametrize(
        ("parts", "message"),
        [
            ({"attack": lambda dice, attacker, defender, distance: 1}, "situation). The Game has weapon=."),
            ({"weapon": None, "attack": strike}, "give the Game weapon=."),
            ({"attack": None}, "weapon needs attack too"),
            ({"weapon": Brawler}, "weapon must be a subclass of Weapon"),
            ({"weapon": type("Other", (Arm,), {})}, "Brawler is the unit of brawl already"),
            ({"unit": type("Own", (Brawler,), {"weapons": Text("its weapons")})}, "Take weapons out of Own"),
        ],
    )
    def test_is_refused(self, parts, message):
        with pytest.raises(RuleError, match=re.escape(message)):
            game_of(name="wrong", **parts)

    @pytest.mark.parametrize("column", [{"rules": YesNo("")}, {"range": Text("")}])
    def test_so_is_a_column_that_weapon_needs(self, column):
        with pytest.raises(RuleError, match=next(iter(column))):
            type("Own", (Weapon,), column)

    def test_a_subclass_may_play_without_weapons(self):
        own = game_of(type("Own", (Brawler,), {}), None, lambda dice, attacker, defender, distance: 1, "bare")
        assert len(read_roster(frame(UNITS).drop(columns="weapons"), game=own)) == 4


def test_a_rules_file_may_have_its_own_weapon_and_army():
    source = """
from enum import IntEnum
from warodds.rules import *
class Weapon(IntEnum):
    CLUB = 1
    AXE = 2
class Army(Unit):
    weapon = Choice("its weapon", Weapon)
    weapons = Text("remarks")
    wounds = Number("wounds", 1, 9)
def hit(dice, attacker, defender, distance):
    return attacker.weapon + 0
game = Game("old", Army, attack=hit, battle=LineBattle(health="wounds", move="wounds"))
"""
    exec(source, names := {"__name__": "old_rules"})
    roster = frame("name,weapon,weapons,wounds\nThug,axe,rusty,3")
    assert names["game"].attack.exact(roster=roster, attacker="Thug", defender="Thug").probability("damage", 2) == 1
