"""Counted weapons, a squad's size, and options that combine."""

import json
import pickle
import re
import warnings

import pytest
from pypdf import PdfReader

import armed
from squad_lists import OPTIONS, UNITS, WEAPONS, Arm, Band, arms, frame, game, read, strike
from warodds import InputError, RuleError, read_roster
from warodds.balance import check, playtests, price, rebalance
from warodds.publish.listings import roster_printout
from warodds.publish.profiles import list_lines, profile_lines
from warodds.rosters.starters import write_starter_list
from warodds.rules import D6, Game, LineBattle, Morale, Number, TableBattle, Unit, passes, replaces, rule, successes

pytestmark = pytest.mark.filterwarnings("ignore::warodds.RosterWarning")

QUICK = {"effort": "quick", "trials": 200, "seed": 1, "workers": 1}


def squad(weapons, models=10, special=""):
    roster = read(f'name,models,weapons,special\nMob,{models},"{weapons}",{special}\n', None)
    return roster["Mob"], " ".join([*roster.notes, *map(str, roster.problems)])


class TestCounts:
    @pytest.mark.parametrize(
        ("typed", "carried"),
        [
            ("8 Club, 2 Pike", {"Club": 8, "Pike": 2}),
            ("8x club; Pike x2", {"Club": 8, "Pike": 2}),
            ("8 x Club | Pike (x2)", {"Club": 8, "Pike": 2}),
            ("3 Club, 1 Pike, 4 Club", {"Club": 7, "Pike": 1}),
            ("9 Spear (A3), 1 Spear", {"Spear (A3)": 9, "Spear": 1}),
            ("8 Clubs, Pikes x2", {"Club": 8, "Pike": 2}),
            ("8 Clubs and 1 Pike + Bow x1", {"Club": 8, "Pike": 1, "Bow": 1}),
            ("10 2 Axes", {"2 Axes": 10}),
        ],
    )
    def test_they_are_played(self, typed, carried):
        unit, said = squad(typed)
        assert (arms(unit), unit.listing.unplayed, said) == (carried, (), "")

    @pytest.mark.parametrize("name", ["Club", "2 Axes"])
    def test_none_is_one_and_a_squad_is_told_so(self, name):
        unit, said = squad(name)
        assert (arms(unit), unit.listing.unplayed) == ({name: 1}, ())
        assert f"Write '10 {name}' for one each, or '1 {name}'" in said
        assert squad(name, models=1)[1] == ""

    @pytest.mark.parametrize("typed", ["0 Pike", "2..3 Pike", "101 Pike", "2 Pyke"])
    def test_one_that_cannot_be_read_is_not_played(self, typed):
        unit, said = squad(f"10 Club, {typed}")
        assert (arms(unit), unit.listing.unplayed) == ({"Club": 10}, (typed,))
        assert repr(typed) in said

    @pytest.mark.parametrize("typed", ["Pike (2)", "2Pike", "1.5 Pike"])
    def test_a_slip_in_the_count_is_not_blamed_on_the_name(self, typed):
        unit, said = squad(typed)
        assert unit.listing.unplayed == (typed,)
        assert "Its count cannot be read, so it is not played. Write it as in '10 Pike'." in said

    def test_a_list_that_spills_past_the_last_column_is_not_wholly_played(self, tmp_path):
        (path := tmp_path / "units.csv").write_text("name,models,weapons\nMob,10,8 Club, 2 Pike\nFew,2,2 Club,new\n")
        roster = read_roster(path, game=game, weapons=frame(WEAPONS))
        assert [unit.listing.unplayed for unit in roster] == [("2 Pike",), ()]
        assert "quote a list" in roster.problems[0].remedy

    def test_they_are_not_played_by_a_rule_that_never_reads_them(self):
        @rule
        def lone(dice, attacker, weapon, defender, situation):
            return successes(dice, "to hit", weapon.attacks, D6, weapon.need)

        battle = TableBattle(health="wounds", move="move", models="models")
        forgetful = Game("forgetful", type("Lone", (Band,), {"game": ""}), weapon=Arm, attack=lone, battle=battle)
        roster = read("name,models,weapons\nMob,10,10 Club\nLord,1,1 Club\n", None, forgetful)
        assert [unit.listing.unplayed for unit in roster] == [("the count of 10 Club",), ()]
        assert "never reads situation.count" in roster.problems[0].remedy

    def test_they_tell_units_apart_and_show_on_cards(self):
        assert squad("8 Club")[0].listing.figures != squad("9 Club")[0].listing.figures
        lines = profile_lines(game, read()["Warrior"])
        assert [line.split(" \N{EN DASH}")[0] for line in lines[1:]] == ["8 Club", "2 Pike"]


def test_unique_among_the_special_rules_is_a_limit_unless_it_is_defined():
    unit, said = squad("10 Club", special='"Banner, Unique"')
    assert (unit.listing.limits.most, unit.special.banner, unit.listing.unplayed, said) == (1, True, (), "")
    rules = frame("rule,who,test,effect\nUnique,self,to hit,+1")
    (unit,) = read_roster(
        frame("name,weapons,special\nLord,Club,Unique"), game=game, weapons=frame(WEAPONS), special=rules
    )
    assert (unit.listing.limits.most, [each.name for each in unit.listing.special]) == (None, ["Unique"])


def test_a_number_that_no_row_reads_gets_a_note():
    rules = frame("rule,who,test,effect\nWard(X),self,wound,save 5+\nTrample(X),self,move,+1\nAim(X),self,to hit,+X")
    units = frame('name,weapons,special\nLord,Club,"Ward(3), Trample(2), Aim(1)"')
    (note,) = read_roster(units, game=game, weapons=frame(WEAPONS), special=rules).notes
    assert "no row of Ward has X in it" in note


def test_a_morale_test_is_a_step_that_a_house_rule_may_replace():
    @rule
    def nerve(dice, unit):
        return passes(dice, "nerve", D6, 4)

    battle = TableBattle(health="wounds", move="move", models="models", morale=Morale(nerve))
    nervous = Game("nervous", type("Nervous", (Band,), {"game": ""}), weapon=Arm, attack=strike, battle=battle)

    @replaces(nervous, "nerve")
    def steady(dice, unit):
        return passes(dice, "steady", D6, 2)

    teams = {"a": "3 Warrior with Bows", "b": "3 Warrior with Bows", "a_tactics": "script", "b_tactics": "script"}
    story = str(nervous.with_rules(steady).battle.explain(roster=read(game=nervous), seed=1, **teams))
    assert "steady: d6 for 2+" in story
    assert "nerve: d6" not in story


class TestWhatAUnitDerives:
    def test_each_model_has_an_extra_weapon_which_follows_the_stats(self):
        riders = read()["Riders"]
        assert [(each.name, each.carried, each.attacks, each.is_extra) for each in riders.listing.weapons] == [
            ("Club", 3, 1, False),
            ("Hooves", 3, 2, True),
        ]
        assert arms(riders.with_stats({"models": 5})) == {"Club": 3, "Hooves": 5}

    def test_one_past_its_columns_limits_is_not_played(self):
        unit, said = squad("10 Club", special="trample 11")
        assert arms(unit) == {"Club": 10}
        assert unit.listing.unplayed[0].startswith("Hooves (attacks")
        assert "This extra weapon is not played." in said

    @pytest.mark.parametrize(
        ("columns", "message"),
        [({"name": "X", "atacks": 1}, "Did you mean 'attacks'"), ({"name": "X"}, "give attacks")],
    )
    def test_a_slip_in_the_method_is_the_designers(self, columns, message):
        unit = type("Odd", (Band,), {"extra_weapons": lambda self: [columns]})
        odd = Game(
            "odd", unit, weapon=Arm, attack=strike, battle=TableBattle(health="wounds", move="move", models="models")
        )
        with pytest.raises(RuleError, match=message):
            read(game=odd)

    def test_derive_sees_the_weapons_of_a_unit_and_of_its_options(self):
        roster = read()
        names = ("Warrior", "Scout (North)", "Warrior with Bows", "Warrior with Boots and Sword and Bow")
        assert [roster[name].furthest for name in names] == [0, 18, 18, 18]


class TestOptions:
    def test_the_list_reads_cleanly(self):
        roster = read()
        assert (roster.notes, roster.problems, len(roster.options)) == ((), (), 8)

    @pytest.mark.parametrize(
        ("picks", "carried", "points", "move"),
        [
            ("Spears", {"Pike": 2, "Spear": 8}, 120, 6),
            ("Pike", {"Club": 5, "Pike": 5}, 105, 6),
            ("2 Pike", {"Club": 2, "Pike": 8}, 110, 6),
            ("2 Pikes", {"Club": 2, "Pike": 8}, 110, 6),
            ("pike, 2x boots, and PIKE", {"Club": 2, "Pike": 8}, 115, 8),
            ("Spears & Boots", {"Pike": 2, "Spear": 8}, 122.5, 7),
            ("Bows and 2 Sword and Bow", {"Pike": 2, "Bow": 10}, 129, 6),
        ],
    )
    def test_picks_add_up(self, picks, carried, points, move):
        unit = read()[f"Warrior with {picks}"]
        assert (arms(unit), unit.points, unit.move, unit.listing.unplayed) == (carried, points, move, ())

    def test_the_same_picks_are_one_unit_whose_name_finds_it(self):
        roster = read()
        unit = roster["warrior with boots and pike and pike"]
        assert unit.name == "Warrior with 2 Pike and Boots"
        assert unit is roster[unit.name] is roster["Warrior with Pike, Boots, Pike"]
        assert roster["Warrior with 1 Pike"] is roster["Warrior with Pike"]
        assert (unit.base_unit, len(roster.options)) == (roster["Warrior"], 8)
        assert arms(pickle.loads(pickle.dumps(unit))) == arms(unit)

    def test_a_pair_is_not_mistaken_for_an_option_of_that_name(self):
        roster = read(options="unit,option,group,points\nRiders,A,1,1\nRiders,B,2,2\nRiders,A and B,3,10\n")
        assert (roster["Riders with A and B"].points, roster["Riders with B and A"].points) == (100, 93)
        assert roster[roster["Riders with B and A"].name].points == 93

    @pytest.mark.parametrize("name", ["Scout (South) with Spears and Boots", "Scout with Boots and Spears (South)"])
    def test_a_namesake_goes_by_its_faction(self, name):
        assert read()[name].points == 45

    @pytest.mark.parametrize(
        ("name", "reason"),
        [
            ("Warrior with Spears and Bows", "2 picks from the group 'All', and may have 1"),
            ("Warrior with 3 Boots", "3 picks of Boots, and may have 2"),
            ("Warrior with 3 Pike", "too few of Club left for Pike"),
            ("Warrior with Spears and Pike", "too few of Club left for Pike"),
            ("Warrior with Spears and Bots", "Did you mean 'Boots'"),
            ("Scout (South) with Boots and Wings", "That makes move 13"),
            ("Scout with Spears and Boots", "Give 'Scout (North)' or 'Scout (South)'"),
        ],
    )
    def test_an_illegal_combination_says_why_wherever_it_is_named(self, name, reason):
        roster = read()
        assert name not in roster
        with pytest.raises(InputError, match=re.escape(reason)):
            roster[name]
        with pytest.raises(InputError, match=re.escape(reason)):
            game.attack.exact(roster=roster, attacker=name, defender="Riders")
        with pytest.raises(InputError, match=re.escape(reason)):
            game.battle.simulate(roster=roster, a=f"Riders + 2 {name}", b="Riders", trials=1)

    def test_a_combination_attacks_and_joins_a_team(self):
        roster, team = read(), game.battle.inputs.declared["a"]
        odds = game.attack.exact(roster=roster, attacker="Warrior with 2 Pike", defender="Warrior", weapon="Pike")
        assert odds.mean("damage") == pytest.approx(8 * 4 / 6)
        fielded = team.within({"roster": roster}).read("2 Warriors with Boots, Pike and Pike + Warrior with Pike x2")
        assert {unit.name: count for unit, count in fielded.entries} == {
            "Warrior with 2 Pike and Boots": 2,
            "Warrior with Pike": 2,
        }
        assert (fielded.points, fielded.not_played) == (2 * 112.5 + 2 * 105, [])

    def test_without_groups_a_unit_takes_one_and_max_counts_units_of_an_army(self):
        roster = read(options=frame(OPTIONS).drop(columns="group").to_csv(index=False))
        with pytest.raises(InputError, match="one option at most"):
            roster["Warrior with Spears and Boots"]
        team = game.battle.inputs.declared["a"].within({"roster": roster}).read("2 Warrior with Spears")
        assert team.not_played == ["the limit on Warrior with Spears"]

    def test_it_cannot_replace_more_than_the_unit_has(self):
        roster = read(options="unit,option,replaces,weapons\nWarrior,Many,3 Pike,3 Spear\nRiders,Shod,3 Hooves,3 Pike")
        assert "too few of that weapon. It has 8 Club and 2 Pike." in roster.problems[0].remedy
        assert [unit.listing.unplayed for unit in roster.options] == [("Many",), ("Shod",)]

    def test_what_it_replaces_may_be_lacking_through_a_slip_elsewhere(self):
        roster = read(UNITS.replace("8 Club", "8 Clob"), "unit,option,replaces\nWarrior,Bare,8 Club")
        assert roster.problems[-1].remedy.endswith("Of its own row, this is not played: 8 Clob.")

    def test_more_models_with_no_more_weapons_get_a_note(self):
        roster = read(options="unit,option,models,weapons\nWarrior,Bare,+5,\nWarrior,Armed,+5,5 Club")
        assert [arms(unit)["Club"] for unit in roster.options] == [8, 13]
        assert ["row 2" in note and "as many weapons as before" in note for note in roster.notes] == [True]

    def test_one_that_changes_nothing_gets_a_note(self):
        options = "unit,option,points,special,notes\nWarrior,Drum,5,,rerolls morale\nWarrior,Flag,5,Banner,"
        assert ["'Drum'" in note and "changes nothing" in note for note in read(options=options).notes] == [True]

    def test_a_blank_max_of_a_group_is_not_said_to_be_no_limit(self):
        roster = read(options="unit,option,group,max\nWarrior,Flag,A,lots")
        assert roster.problems[0].remedy.endswith("or leave it blank.")

    def test_it_grants_keywords_and_so_extra_weapons(self):
        options = (
            "unit,option,group,special\nWarrior,Horses,A,Trample(1)\nWarrior,Flag,B,Banner\nRiders,Big,A,Trample 3"
        )
        roster = read(options=options)
        both = roster["Warrior with Horses and Flag"]
        assert (tuple(both.special), arms(both)["Hooves"], roster.problems) == ((True, 1), 10, ())
        assert roster["Riders with Big"].listing.weapons[-1].attacks == 3

    def test_the_listing_and_cards_give_counts_and_groups(self):
        roster = read()
        pike = roster_printout(roster).document["options"][2]
        assert (pike["meaning"], pike["group"]) == ("+5 points, +3 Pike, -3 Club, 4 at most from: Any", "Any")
        assert "3 Hooves of Riders" in [each["name"] for each in roster_printout(roster).document["weapons"]]
        assert list_lines(roster, roster["Warrior"])[-1] == "Option Boots: move +1, points: 2.5, up to 2 times"


BRAWL_OPTIONS = """unit,option,group,points,replaces,weapons,wounds,max
Smith,Plate,Armour,10,,,+6,2
Smith,Pike,Arms,5,Mallets,Pike,,1
Smith,Spare,Belt,5,,Pike,,1
"""


class TestOnALine:
    @pytest.fixture
    def roster(self):
        return read_roster(
            frame(armed.UNITS), game=armed.game, weapons=frame(armed.WEAPONS), options=frame(BRAWL_OPTIONS)
        )

    def test_a_second_of_one_weapon_is_not_played(self, roster):
        assert roster["Smith with Pike and Spare"].listing.unplayed == ("the count of Pike",)

    def test_a_combination_is_priced_as_the_option_that_does_the_same(self, roster):
        options = frame(f"{BRAWL_OPTIONS}Smith,Whole kit,Kit,25,Mallets,Pike,+12,1")
        roster = read_roster(frame(armed.UNITS), game=armed.game, weapons=frame(armed.WEAPONS), options=options)
        found = price(roster, game=armed.game, combinations="Smith with Pike and 2 Plate", **QUICK).options
        kit, combined = found.iloc[-2], found.iloc[-1]
        assert (combined["option"], combined["points"]) == ("2 Plate and Pike", 25)
        assert combined["fair_points"] == pytest.approx(kit["fair_points"])
        assert combined["low"] > 0
        with pytest.raises(InputError, match="Smith is a plain unit"):
            price(roster, game=armed.game, combinations=["Smith"])

    def test_rebalance_writes_each_row_and_a_combination_has_none(self, roster, tmp_path):
        result = rebalance(roster, tmp_path / "new.csv", game=armed.game, **QUICK)
        written = frame((tmp_path / "new-options.csv").read_text("utf-8-sig"))
        assert list(map(float, written["points"])) == [round(each) for each in result.options["fair_points"]]
        assert written.drop(columns=["points", "wounds"]).equals(
            frame(BRAWL_OPTIONS).drop(columns=["points", "wounds"])
        )
        with pytest.raises(InputError, match="has no row"):
            roster.save(tmp_path / "other.csv", {"Smith with Plate and Pike": {"points": 3}})

    @pytest.mark.parametrize("team", ["Smith with Plate and Pike", "Runner, Smith with Plate and Pike and Runner"])
    def test_a_log_of_games_may_field_a_combination(self, roster, team):
        log = frame("a,b,winner\n" + f'"{team}",2 Runner,A\n' * 3)
        assert "Smith with Plate and Pike" in list(playtests(roster, log, game=armed.game, **QUICK).units["name"])

    def test_the_commands_take_a_combination(self, cli, tmp_path):
        units, weapons = armed.files(tmp_path)
        (tmp_path / "options.csv").write_text(BRAWL_OPTIONS)
        given = [units, "--weapons", weapons, "--options", tmp_path / "options.csv", "--rules", armed.__file__]
        named = [*given, "--combination", "Smith with Plate and Pike"]
        shown = cli("balance --effort quick --trials 100 --seed 1 --workers 1 --show options", *named)
        assert "Plate and Pike" in shown.out
        assert "An option is priced on the plain unit." in shown.out
        assert cli("cards -o", tmp_path / "cards.pdf", *named).status == 0
        assert "Smith with Plate and Pike" in "".join(
            each.extract_text() for each in PdfReader(tmp_path / "cards.pdf").pages
        )
        assert "may have 1" in cli("cards -o", tmp_path / "no.pdf", *given, "--combination", "Smith with 2 Pike").err


class TestASizeThatIsNotPlayed:
    def read(self, heading, cells=("1", "5", "", "10")):
        units = frame(armed.UNITS).assign(**{heading: cells})
        return read_roster(units, game=armed.game, weapons=frame(armed.WEAPONS))

    @pytest.mark.parametrize(
        "heading",
        [
            *("Models", "Size", "Squad size", "No. of models", "# Models", "Models (min)", "Modelli"),
            *("Dimensione dell'unità", "Numero di modelli", "Liczba modeli", "Wielkość oddziału", "Liczebność"),
        ],
    )
    def test_leaves_its_squads_not_wholly_played(self, heading):
        roster = self.read(heading)
        assert [unit.listing.unplayed for unit in roster] == [(), (f"{heading} 5",), (), (f"{heading} 10",)]
        assert [(each.column, "TableBattle(models=" in each.remedy) for each in roster.problems] == [(heading, True)]

    def test_only_a_count_above_one_does(self):
        roster = self.read("Size", ("25 mm", "1-5", "large", "3 models"))
        assert [bool(unit.listing.unplayed) for unit in roster] == [False, True, False, True]
        assert self.read("Models", "1").problems == self.read("Models (ignore)").problems == ()

    def test_no_price_is_vouched_for_and_none_is_moved(self):
        before, after = (check(self.read(each), game=armed.game, **QUICK) for each in ("Models (ignore)", "Models"))
        assert list(after.units["verdict"] == "unjudged") == [False, True, False, True]
        ratios = after.units["fair_points"] / before.units["fair_points"]  # only judged units set the scale
        assert list(ratios) == pytest.approx([ratios[0]] * 4)

    def test_a_bundled_game_and_a_game_of_squads_have_their_own_remedies(self):
        bundled = read_roster(read_roster("urban-war-sample").to_frame().assign(Models=5))
        assert "stats and points of one model" in bundled.problems[0].remedy
        assert "rename it models" in read(UNITS.replace("models", "Squad size"), None).problems[0].remedy
        assert read(frame(UNITS).assign(Size=3).to_csv(index=False)).problems == ()

    @pytest.mark.parametrize(("health", "is_read"), [("wounds", False), ("models", False), ("wounds", True)])
    def test_a_column_of_the_class_counts_unless_the_game_reads_it(self, health, is_read):
        class Mob(Unit):
            models, wounds = Number("models", 1, 20), Number("wounds", 1, 9)

        def dice_of(unit):
            return unit.models

        @rule
        def by_models(dice, attacker, defender, distance):
            return successes(dice, "to hit", dice_of(attacker), D6, 4)

        @rule
        def plainly(dice, attacker, defender, distance):
            return successes(dice, "to hit", 2, D6, 4)

        mobs = Game(
            "mobs", Mob, attack=by_models if is_read else plainly, battle=LineBattle(health=health, move="wounds")
        )
        (unit,) = read_roster(frame("name,models,wounds\nRats,5,1"), game=mobs)
        assert unit.listing.unplayed == (() if is_read or health == "models" else ("models 5",))


class TestTheStarterList:
    @pytest.mark.parametrize("own", [game, armed.game])
    def test_it_opens_with_no_note_and_has_every_table(self, own, tmp_path):
        write_starter_list(own.unit, tmp_path / "list.xlsx", overwrite=False)
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            roster = read_roster(tmp_path / "list.xlsx", game=own)
        titles = ["Units", "Weapons", "Special rules", "Options", "Vocabulary"]
        assert [sheet.name for sheet in roster.origin.book.sheets] == titles
        assert roster["Example 2"].listing.special
        assert arms(roster["Example 1 with Axe and Bow"]) == dict.fromkeys(("Axe", "Bow"), 5 if own is game else 1)

    def test_it_can_be_priced(self, cli, tmp_path):
        rules = ("--rules", armed.__file__)
        assert cli("init brawl --army-list -o", tmp_path / "list.xlsx", *rules).status == 0
        done = cli("check --effort quick --trials 200 --workers 1 --format json", tmp_path / "list.xlsx", *rules)
        result = json.loads(done.out)
        assert all(row["fair_points"] is not None for row in (*result["units"], *result["options"]))
        assert "several sheets" in cli("init brawl --army-list -o", tmp_path / "list.csv", *rules).err
