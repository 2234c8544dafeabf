"""Reading an army list, saying what was not understood, and writing it back."""

import json
import shutil
from fractions import Fraction

import openpyxl
import pandas as pd
import pytest
from pypdf import PdfReader

from army_lists import SAMPLE, army_list
from staging import NO_WEAPON
from support import ROOT
from warodds import InputError, OutputError, RosterWarning, read_roster
from warodds import urban_war as uw
from warodds.rosters.weapon_stats import tunable_stats, with_tuned_stats

FILES = {"weapons": "weapons.csv", "special": "special-rules.csv", "options": "options.csv"}


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(ROOT / "data" / "rosters" / SAMPLE, tmp_path / "list")


def from_files(folder, units="units.csv"):
    return read_roster(folder / units, **{name: folder / file for name, file in FILES.items()})


def understood(roster):
    return [
        (unit.columns(), unit.kit, unit.listing.limits, unit.listing.unplayed) for unit in (*roster, *roster.options)
    ]


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


@pytest.mark.filterwarnings("error::warodds.RosterWarning")
def test_files_a_starter_workbook_and_the_bundled_list_are_alike(folder, cli):
    assert cli("init uw --army-list -o", folder / "list.xlsx").status == 0
    assert (
        understood(from_files(folder))
        == understood(read_roster(folder / "list.xlsx"))
        == understood(read_roster(SAMPLE))
    )
    vocabulary = " ".join(
        str(cell) for row in openpyxl.load_workbook(folder / "list.xlsx")["Vocabulary"].values for cell in row
    )
    assert all(word in vocabulary for word in ("friends within", "reroll 1s", "target in cover", "replaces"))


def test_an_option_is_a_unit_with_its_changes():
    roster = read_roster(SAMPLE)
    gunner = roster["trooper with machine gun"]
    assert (gunner.points, gunner.mv, gunner.longest_range) == (36, 3, 36)
    assert [each.name for each in gunner.listing.weapons] == ["Machine gun"]
    assert (len(roster), len(roster.options), roster["Militia"].listing.limits) == (16, 7, (4, None))


def test_roster_puts_each_rule_into_a_sentence(cli):
    out = " ".join(cli(f"roster {SAMPLE}").out.split())
    for sentence in (
        "Stealth(2): Its attacker has -2 on rolls to hit with a shot when the two are more than 12 inches apart.",
        "Field surgeon: Each other friend within 6 inches ignores each wound on a d10 roll of 8 or more.",
        "Deadeye: It rerolls failed rolls to hit with a shot when the attacker has not moved.",
        "Flamer: Range 8, DAM 5, shots 1, template 2, direct, Ignores cover",
        "Trooper with Machine gun: +16 points, +Machine gun, -Rifle, MV -1, 2 at most",
    ):
        assert sentence in out
    assert json.loads(cli(f"roster {SAMPLE} --format json").out)["not_played"] == {}


SLIPS = [
    ("units.csv", "Field surgeon", "Feild surgeon", "Medic", "row 5.*column 'special'.*Did you mean 'Field surgeon'"),
    ("units.csv", "Long rifle", "Long rfle", "Marksman", "row 6.*column 'weapons'.*Did you mean 'Long rifle'"),
    ("units.csv", "Stealth(3)", "Stealth", "Lurker", "row 15.*takes a number"),
    ("units.csv", "Parry", "Parry(2)", "Duellist", "row 9.*takes no number"),
    ("units.csv", "Regenerate(8)", "Regenerate(18)", "Brute", "row 16.*from 1 to 10"),
    ("units.csv", "Banner,,1", "Banner,,one or two", "Standard bearer", "row 11.*column 'max'"),
    ("units.csv", "Banner,,1", "Banner,3,1", "Standard bearer", "row 11.*contradict"),
    ("weapons.csv", "Maw,,ST,2", "Maw,,big,2", "Brute", "row 16.*column 'dam'.*ST\\+2"),
    ("weapons.csv", "Maw,,ST,2,,,", "Maw,,ST,2,,,Parry", "Brute", "row 16.*Give it to the unit"),
    ("weapons.csv", "Maw,,ST,2,", "Maw,,ST,2,3", "Brute", "row 16.*no template"),
    ("special-rules.csv", "Deadeye,self,shoot", "Deadeye,self,shot", "Marksman", "row 2.*column 'test'"),
    ("special-rules.csv", "reroll,not moved", "reroll,stood still", "Marksman", "row 2.*column 'when'"),
    ("special-rules.csv", "reroll,not moved", "reroll,charging", "Marksman", "row 2.*never true"),
    ("special-rules.csv", "shoot,reroll", "shoot,save 5+", "Marksman", "row 2.*only with the test wound"),
    ("special-rules.csv", "friends within 9", "friends", "Standard bearer", "row 14.*column 'who'"),
    (
        "options.csv",
        "Sabre,Power maul",
        "Sword,Power maul",
        "Sergeant with Power maul",
        "row 5.*It has Rifle and Sabre",
    ),
    ("options.csv", ",,+4", ",,+40", "Warlord with Jet pack", "row 7.*column 'mv'"),
]


@pytest.mark.parametrize(("file", "old", "new", "unit", "note"), SLIPS)
def test_a_slip_is_named_by_its_cell_and_is_a_caveat_on_its_unit(folder, file, old, new, unit, note):
    edit(folder / file, old, new)
    with pytest.warns(RosterWarning) as caught:
        roster = from_files(folder)
    with pytest.raises(ValueError, match=f"{file}.*{note}"):
        raise ValueError(caught[0].message)
    assert [each.name for each in (*roster, *roster.options) if each.listing.unplayed] == [unit]


@pytest.mark.parametrize(
    ("cells", "limits"),
    [
        ({"limit": "0-1"}, (1, 1)),
        ({"limit": "3+"}, (3, None)),
        ({"limit": "2\N{EN DASH}5"}, (2, 5)),
        ({"unique": "yes"}, (1, 1)),
        ({"unique": "no", "Max": 4, "min": 0}, (1, 4)),
    ],
)
def test_limits_as_people_write_them(cells, limits):
    assert army_list(Few=cells)["Few"].listing.limits == limits


def test_a_roster_whose_other_columns_were_once_ignored_still_opens():
    with pytest.warns(RosterWarning):
        roster = army_list(
            Plain={"weapons": "Rifle", "armour": 3},
            Medic={"weapons": "Pistol, Knife", "special": "Heals", "limit": "ask the GM"},
            Beast=NO_WEAPON,
        )
    assert [unit.listing.unplayed for unit in roster] == [(), ("Knife", "Heals", "limit ask the GM"), ()]
    assert roster.unplayed_columns == ("armour",)
    odds = uw.shot.exact(roster=roster, attacker="Plain", defender="Medic")
    assert (odds.probability("killed"), odds.inputs["weapon"]) == (0.25, "Rifle")


def test_more_than_a_fight_has_room_for_is_not_played():
    with pytest.warns(RosterWarning, match="may have 16 rows"):
        roster = army_list([f"Much | self | shoot | +{n} |" for n in range(17)], Hero={"special": "Much"})
    assert roster["Hero"].listing.unplayed == ("Much",)


def test_tables_need_a_roster_and_a_game_that_plays_them(folder, cli):
    assert "give roster too" in cli("odds uw hit --sh 4 --weapons", folder / "weapons.csv").err
    assert "give the roster" in cli("cards --options", folder / "options.csv").err
    with pytest.raises(InputError, match="nations-at-war has no such table"):
        read_roster("white-star-rising", weapons=folder / "weapons.csv")
    with pytest.raises(InputError, match=r"options.csv: no row names the columns of weapons"):
        read_roster(folder / "units.csv", weapons=folder / "options.csv")


CHANGES = {"Medic": {"points": 13}, "Trooper with Flamer": {"points": -4}}


def test_saving_a_workbook_changes_those_cells_alone(tmp_path, cli):
    def cells(name):
        book = openpyxl.load_workbook(tmp_path / name)
        return {(sheet.title, cell.coordinate): cell.value for sheet in book for row in sheet.rows for cell in row}

    cli("init uw --army-list -o", tmp_path / "old.xlsx")
    read_roster(tmp_path / "old.xlsx").save(tmp_path / "new.xlsx", CHANGES)
    assert dict(cells("new.xlsx").items() - cells("old.xlsx").items()) == {("Units", "C5"): 13, ("Options", "C2"): -4}


def test_saving_separate_files_writes_the_options_beside_the_units(folder):
    before = {file: (folder / file).read_text(encoding="utf-8") for file in ("units.csv", "options.csv")}
    with pytest.warns(RosterWarning, match=r"new-options\.csv too"):
        written = from_files(folder).save(folder / "new.csv", CHANGES)
    assert written["Trooper with Flamer"].points == 16
    assert (folder / "new.csv").read_text() == before["units.csv"].replace("Medic,Garrison,28", "Medic,Garrison,13")
    assert (folder / "new-options.csv").read_text() == before["options.csv"].replace("Flamer,8", "Flamer,-4")
    assert (folder / "options.csv").read_text() == before["options.csv"]


@pytest.mark.filterwarnings("ignore::warodds.RosterWarning")
@pytest.mark.parametrize("name", ["one.xlsx", "one.csv"])
def test_the_bundled_list_can_be_saved_whole(tmp_path, name):
    assert understood(read_roster(SAMPLE).save(tmp_path / name)) == understood(read_roster(SAMPLE))


def test_cards_show_weapons_rules_limits_and_options(folder, cli):
    lines = (folder / "units.csv").read_text(encoding="utf-8").splitlines()
    (folder / "few.csv").write_text("\n".join([lines[0], lines[2], lines[5].replace("Deadeye", "Deadeye, Lucky")]))
    flags = [part for name, file in FILES.items() for part in (f"--{name}", folder / file)]
    assert cli("cards", folder / "few.csv", *flags, "-o", folder / "cards.pdf").status == 0
    text = " ".join(" ".join(page.extract_text() for page in PdfReader(folder / "cards.pdf").pages).split())
    for words in (
        *("Long rifle: Range 48, DAM 6, shots 1, Piercing(2)", "Stealth(2): Shots from over 12 inches away are at -2."),
        *("In an army: at most 2", "Option Flamer: +Flamer, -Rifle, points: 8, at most 2", "Not played: Lucky."),
    ):
        assert words in text


@pytest.mark.parametrize(
    ("file", "old", "new", "units"),
    [
        ("special-rules.csv", "rule,who,", "rule,applies to,", "Medic"),
        ("weapons.csv", "name,range,", "name,distance,", "Militia"),
        ("weapons.csv", "indirect,special", "indirect,type", "Walker"),
        ("units.csv", "weapons,special", "weapons,specail", "Medic"),
        ("units.csv", "weapons,special", "weapons carried,special", "Militia"),
        ("weapons.csv", "Sabre,,ST+1", "Sabre,,+1", "Sergeant"),
        ("units.csv", "Stealth(3)", "Stealth -3", "Lurker"),
        ("options.csv", ",,+4", ",,4+", "Warlord with Jet pack"),
    ],
)
def test_what_may_have_been_misread_is_not_vouched_for(folder, file, old, new, units):
    edit(folder / file, old, new)
    with pytest.warns(RosterWarning):
        assert from_files(folder)[units].listing.unplayed


def test_no_table_is_lost_in_saving(folder, cli):
    with pytest.raises(OutputError, match="holds the roster's weapons"):
        from_files(folder).save(folder / "weapons.csv", overwrite=True)
    book = folder / "list.xlsx"
    cli("init uw --army-list -o", book)
    read_roster(book, options=book).save(book, CHANGES, overwrite=True)
    assert read_roster(book)["Trooper with Flamer"].points == 16


def test_an_option_replaces_a_weapon_that_the_rows_own_columns_repeat():
    options = [{"unit": "Trooper", "option": "Knife", "replaces": "Rifle"}]
    roster = army_list(weapons=["Rifle | 24 | 4 | 1 | | |"], options=options, Trooper={"weapons": "Rifle"})
    assert [len(unit.kit.guns) for unit in (*roster, *roster.options)] == [1, 0]


def test_a_dash_for_a_guns_shots_is_not_one_shot():
    weapons = ["Gun | 24 | 4 | - | | |", "Bow | 24 | 4 | | | |", "Club | - | ST | - | | |"]
    with pytest.warns(RosterWarning, match="row 2, column 'shots'"):
        hero = army_list(weapons=weapons, Hero=NO_WEAPON | {"weapons": "Gun, Bow, Club"})["Hero"]
    assert [(each.name, each.shots) for each in hero.listing.weapons] == [("Bow", 1), ("Club", 1)]
    assert hero.listing.unplayed == ("Gun",)


def test_footnote_marks_are_left_out_of_weapons_and_rules_with_one_note_each():
    def armed(mark):
        weapons = [f"Gun | 24 | 4{mark} | 1 | | |", f"Axe | | ST+1{mark} | 1 | | |"]
        unit = NO_WEAPON | {"weapons": "Gun, Axe", "special": "Keen"}
        return army_list([f"Keen | self | shoot | +1{mark} | within 12{mark}"], weapons, One=unit, Two=unit)

    with pytest.warns(RosterWarning):
        marked = armed("¹")
    assert understood(marked) == understood(armed(""))
    assert sum("left out a footnote mark" in note for note in marked.notes) == 4


def test_an_option_with_a_dash_for_its_points_is_free():
    options = [{"unit": "Hero", "option": name, "points": typed, "mv": 1} for name, typed in (("A", "-"), ("B", None))]
    assert [unit.points for unit in army_list(options=options, Hero={"points": 20}).options] == [20, None]


def test_only_a_template_can_linger():
    table = pd.DataFrame({"name": ["Gas", "Dart"], "range": 12, "dam": 4, "template": [2, None], "lingering": "yes"})
    units = army_list(Hero=NO_WEAPON).to_frame().assign(weapons="Gas, Dart")
    with pytest.warns(RosterWarning, match="row 3.*template that lingers"):
        hero = read_roster(units, weapons=table)["Hero"]
    assert ([each.lingering for each in hero.listing.weapons], hero.listing.unplayed) == ([True], ("Dart",))


def test_a_minimum_range_and_a_second_pistol_are_not_passed_over():
    table = pd.DataFrame({"name": ["Pistol"], "range": 12, "dam": 4, "min range": 3})
    with pytest.warns(RosterWarning):
        hero = read_roster(army_list(Hero=NO_WEAPON).to_frame().assign(weapons="Pistol, Pistol"), weapons=table)["Hero"]
    assert len(hero.kit.guns) == 1
    assert hero.listing.unplayed == ("the column 'min range' of Pistol", "the count of Pistol")


def test_listed_weapons_can_be_tuned_and_a_label_cannot():
    sergeant = read_roster(SAMPLE)["Sergeant"]
    tuned = with_tuned_stats(sergeant, {"missile dam": 5, "melee dam": 2})
    assert [each.strength(4) for each in tuned.kit.weapons] == [5, 6]
    assert with_tuned_stats(sergeant, {"missile dam": 0}) is None
    labelled = army_list(Plain={"weapons": "Rifle"})["Plain"]
    assert tunable_stats(labelled).keys() == tunable_stats(army_list(Plain={})["Plain"]).keys()
    assert with_tuned_stats(labelled, {"dam": 5}).kit.weapons[0].name == "Rifle"


def test_a_weapon_may_ignore_cover_in_the_words_of_any_game():
    rules, weapons = ["Lob | self | to hit | ignores cover |"], ["Mortar | 24 | 4 | 1 | | | Lob"]
    roster = army_list(rules, weapons, Lobber=NO_WEAPON | {"weapons": "Mortar"}, Plain={})
    shot = {"roster": roster, "defender": "Plain", "band": "short", "cover": "solid"}
    lobbed, plain = (uw.shot.exact(attacker=each, **shot).probability("killed") for each in ("Lobber", "Plain"))
    assert plain < lobbed == Fraction(1, 4)  # SH 4 hits on 6+, and DAM 4 wounds T 4 on 6+


def test_a_faction_may_have_many_rules_for_friends():
    rules = [f"Aura{letter} | friends within {inches} | shoot | +1 |" for inches, letter in enumerate("abcd", start=1)]
    assert army_list(rules, Hero={"special": "Auraa, Aurab, Aurac, Aurad"})["Hero"].listing.unplayed == ()
