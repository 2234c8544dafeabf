"""Reading special rules for a designer's game, and all that shows or prices them."""

from fractions import Fraction

import pandas as pd
import pytest

import fray
from army_lists import army_list
from fray import LINE, game, game_of, read, with_rule
from warodds import InputError, RosterError, RosterWarning, RuleError, balance
from warodds.engine.compiled import kernels
from warodds.publish.profiles import profile_lines
from warodds.rosters.lists.options import changes_made_by
from warodds.rosters.special.lacking import without_each_rule
from warodds.rules import D6, Battle, Game, Keywords, Record, Rolls, Unit, replaces, rule, successes

pytestmark = pytest.mark.filterwarnings("error::warodds.RosterWarning")

ATTACKS = {"attacker": "Bearer", "defender": "Other", "weapon": "Sword"}
SPECIAL = [
    *("Keen | self | to hit | +1 |", "Hero Slayer | self | ap | +2 | target hero"),
    *("Horns(X) | self | morale | +X |", "Twin-linked | self | to hit | reroll |"),
]


def noted(reading, *arguments, **keywords):
    with pytest.warns(RosterWarning):
        return reading(*arguments, **keywords)


@pytest.mark.parametrize(
    ("row", "column", "remedy"),
    [
        ("self | to hitt | +1 |", "test", "Give to hit, block, morale, wound, move, .* Did you mean 'to hit'"),
        ("self | to hit | +1 | overwatch", "when", "from beyond N, .* charging, moved, target in cover or fatigued"),
        ("self | to hit | +1 | target hieght 3+", "when", "Did you mean 'height'"),
        ("self | to hit | +1 | melee and beyond 9", "when", "never true"),
        ("self | to hit | +1 | charging and not moved", "when", "never true"),
        ("self | to hit | +1 | !moved", "when", "in place of that sign"),
        ("self | to hit | +1 | target height != 3", "when", "in place of that sign"),
        ("self | to hit | +1 | target height ≠ 3", "when", "in place of that sign"),
        ("self | to hit | explode |", "effect", "N more on 6"),
        ("self | to hit | set 2 |", "effect", "only with a stat"),
        ("self | to hit | reroll 3s |", "effect", "must be 1 or 6"),
        ("self | to hit | save 5+ |", "effect", "only with the test wound"),
        ("self | wound | save 7+ |", "effect", "from 1 to 6"),
        ("self | wound | 1 more on 6 |", "effect", "either saved or not"),
        ("self | block | wounds 2 |", "effect", "of the attacker's"),
        ("self | skill | reroll |", "effect", "A stat takes only"),
        ("self | wounds | set 0 |", "effect", "never below 1"),
        ("self | move | +2 | moved", "when", "The battle reads move once"),
        ("enemy | move | -2 |", "who", "only for range and charge"),
        ("enemy | range | +2 |", "effect", "only -N"),
        ("self | nerve | -1 | melee", "test", "attack rule does not read nerve"),
        ("self | height | +1 |", "test", "changes nothing"),
        ("enemy | morale | -1 |", "who", "outside any attack"),
        ("self | morale | +1 | melee", "when", "outside any attack"),
        ("self | morale | ignores cover |", "test", "that cover changes"),
        ("self | skill | ignores difficult ground |", "test", "slows move and charge"),
        ("self | to hit | ignores Knak |", "effect", "Did you mean 'Knack'"),
        ("self | block | +1 | / self | to hit | ignores Knack |", "test", "does nothing to rolls to hit"),
    ],
)
def test_a_row_that_cannot_be_played_is_told_why(row, column, remedy):
    roster = noted(with_rule, row)
    assert roster.problems[0].column == column
    assert pd.Series([roster.problems[0].remedy]).str.contains(remedy).all(), roster.problems[0].remedy
    assert (roster["Bearer"].listing.unplayed, roster["Bearer"].listing.rules) == (("Knack",), [])


@pytest.mark.parametrize(
    "row", ["self | to hit | +1 | fatigued", "self | move | ignores difficult ground |", "enemy | range | -4 |"]
)
def test_a_line_has_less_than_a_table(row):
    assert not with_rule(row)["Bearer"].listing.unplayed
    assert noted(with_rule, row, game_of(battle=LINE))["Bearer"].listing.unplayed


@pytest.mark.parametrize(
    "row",
    [
        *("self | mv | set 0 |", "self | shoot | reroll 10s |", "self | shoot | 1 more on 10 |"),
        *("self | shoot | +1 | fatigued", "self | shoot | +1 | from beyond 9", "self | shoot | +1 | target t 5+"),
        *("self | mv | ignores difficult ground |", "self | shoot | ignores Knack |"),
    ],
)
def test_urban_war_says_which_words_it_does_not_play(row):
    roster = noted(army_list, [f"Knack | {row}"], Bearer={"special": "Knack"})
    assert roster["Bearer"].listing.unplayed == ("Knack",)
    assert "Give " in roster.problems[0].remedy


@pytest.mark.parametrize(
    "row", ["self | block | +1 |", "self | move | +1 |", "self | morale | +1 |", "self | ap | +1 | shooting"]
)
def test_a_rule_that_cannot_hold_for_a_weapon_is_not_played_on_it(row):
    roster = noted(read, [f"Knack | {row}"], ["Axe | | 1 | 0 | Knack"], Bearer={"weapons": "Axe"})
    assert roster["Bearer"].listing.unplayed == ("Knack of Axe",)


class TestAMixedCell:
    @pytest.mark.parametrize(
        ("cell", "rules", "hero", "horns"),
        [
            ("Hero, Keen", ["Keen"], True, 0),
            ("keen / hero", ["Keen"], True, 0),
            ("Hero Slayer", ["Hero Slayer"], False, 0),
            ("Horns(2)", ["Horns(2)"], False, 2),
            ("hero horns 2", ["Horns(2)"], True, 2),
            ("[Hero] [Horns:3] [Keen]", ["Horns(3)", "Keen"], True, 3),
            ("-", [], False, 0),
        ],
    )
    def test_it_holds_rules_keywords_and_names_that_are_both(self, cell, rules, hero, horns):
        unit = read(SPECIAL, Bearer={"special": cell})["Bearer"]
        assert ([each.name for each in unit.listing.special], unit.special) == (rules, (hero, horns))

    @pytest.mark.parametrize(
        ("name", "remedy"),
        [("Heroo", "Did you mean 'Hero'"), ("Horns", "needs a whole number"), ("Keen(2)", "no number")],
    )
    def test_any_other_name_gets_a_note(self, name, remedy):
        roster = noted(read, SPECIAL, Bearer={"special": f"Hero Slayer, {name}, hero"})
        assert (roster["Bearer"].listing.unplayed, roster["Bearer"].special.hero) == ((name,), True)
        assert remedy in roster.problems[0].remedy

    def test_keywords_need_no_table(self):
        assert read(Bearer={"special": "hero, horns 2"})["Bearer"].special == (True, 2)

    def test_a_column_of_keywords_by_another_name_still_refuses_an_unknown_one(self):
        unit = type("Rider", (fray.Fighter,), {"traits": Keywords("its traits", fray.WeaponWords)})
        own = Game("riders", unit, weapon=fray.Arm, attack=fray.attack, battle=LINE)
        with pytest.raises(RosterError, match="'keen'"):
            read(SPECIAL, game=own, Bearer={"traits": "Keen"})

    def test_a_weapons_name_that_is_both_does_both(self):
        roster = read(SPECIAL, ["Pair | | 1 | 0 | Twin-linked"], Bearer={"weapons": "Pair"}, Other={})
        assert game.attack.exact(roster=roster, **ATTACKS | {"weapon": "Pair"}).mean("damage") == Fraction(2 * 3, 8)

    def test_an_options_join_the_units(self):
        option = {"unit": "Bearer", "option": "Helm", "points": 1, "special": "Horns(3), Keen"}
        (unit,) = read(SPECIAL, options=[option], Bearer={"special": "Hero, Horns(1)"}).options
        assert ([each.name for each in unit.listing.special], unit.special) == (["Horns(3)", "Keen"], (True, 3))
        assert changes_made_by(unit) == ["+Horns(3)", "+Keen", "-Horns(1)"]

    def test_each_can_be_taken_away_whole(self):
        bearer = {"special": "Hero, Horns(2), Keen", "weapons": "Pair"}
        unit = read(SPECIAL, ["Pair | | 1 | 0 | Twin-linked"], Bearer=bearer)["Bearer"]
        lacking = dict(without_each_rule(unit))
        assert list(lacking) == ["Horns(2)", "Keen", "Twin-linked", "Hero"]
        assert [each.name for each in lacking["Horns(2)"].listing.weapons] == ["Pair"]
        assert (lacking["Horns(2)"].special, lacking["Hero"].special) == ((True, 0), (False, 2))
        pair = lacking["Twin-linked"].listing.weapons[0]
        assert (pair.rules, pair.special.twin_linked) == ((), False)


@pytest.mark.parametrize(
    ("row", "sentence"),
    [
        (
            "self | to hit | 1 more on 6 | charging",
            "It scores 1 more success for each natural 6 on rolls to hit when the attacker is charging.",
        ),
        ("enemy | block | reroll 6s |", "Its target rerolls 6s on block rolls."),
        (
            "enemy | skill | set 6 | attacker mounted",
            "Its attacker has its skill set to 6 when the attacker has mounted.",
        ),
        (
            "self | wound | save 5+ | from beyond 9",
            "It ignores each wound on a d6 roll of 5 or more "
            "when the shot or charge comes from more than 9 inches away.",
        ),
    ],
)
def test_a_card_says_what_each_rule_does(row, sentence):
    assert profile_lines(game, with_rule(row)["Bearer"])[-1] == f"Knack: {sentence}"


class TestAnotherGame:
    def test_a_battle_of_ones_own_plays_no_rows(self):
        class Loner(Unit):
            wounds = fray.Fighter.wounds

        class Side(Record):
            unit: Loner
            left: int

        class State(Record):
            a: Side
            b: Side

        def turn(dice, state):
            state.b.left = 0

        def hit(dice, attacker, defender, distance):
            return successes(dice, "to hit", 1, D6, 4)

        lined = Game("lined", Loner, attack=hit, battle=fray.LineBattle(health="wounds", move="wounds"))
        roster = with_rule("self | to hit | +1 |", lined)
        battle = Battle(State, lambda dice, state: None, turn, health="wounds")
        with pytest.raises(RuleError, match="Leave rolls= out"):
            Game("lined", Loner, attack=hit, battle=battle, rolls=Rolls(always_fails=1))
        own = Game("lined", Loner, attack=hit, battle=battle)
        with pytest.raises(InputError, match="no such table"):
            with_rule("self | to hit | +1 |", own)
        assert noted(read, game=own, Bearer={"special": "Knack"})["Bearer"].listing.unplayed == ("Knack",)
        with pytest.raises(RuleError, match="plays no table of special rules"):
            own.battle.explain(roster=roster, a="Bearer", b="Other", seed=1)

    def test_a_house_rule_keeps_the_rows_for_the_rolls_that_it_keeps(self):
        @replaces(game, "attack")
        @rule
        def no_blocks(dice, attacker, weapon, defender, situation):
            return successes(dice, "to hit", 2, D6, attacker.skill)

        changed = game.with_rules(no_blocks)
        assert changed.attack.exact(roster=with_rule("self | to hit | +2 |"), **ATTACKS).mean("damage") == Fraction(
            5, 3
        )
        with pytest.raises(InputError, match=r"Knack changes block rolls.* A house rule must keep the labels"):
            changed.attack.exact(roster=with_rule("enemy | block | -1 |"), **ATTACKS)


class TestInAFight:
    GAME = game_of(battle=LINE)

    def wins(self, text):
        own = {"wounds": 3, "weapons": "Bow"}
        roster = with_rule(text, self.GAME, own, own)
        fights = {"a": "2 Bearer", "b": "2 Other", "a_tactics": "advance", "b_tactics": "advance", "workers": 1}
        return self.GAME.battle.simulate(roster=roster, **fights, trials=2000, seed=1).probability("winner", "a")

    def test_rows_are_played_and_editing_one_compiles_nothing(self):
        assert 0.4 < self.wins("self | to hit | +0 |") < 0.6
        known = set(kernels._loaded)
        assert self.wins("enemy | to hit | fail |") > 0.99
        assert self.wins("self | wounds | +9 |") > 0.95
        assert self.wins("self | attacks | set 0 |") == 0
        assert set(kernels._loaded) == known

    def test_rules_and_keywords_have_values(self):
        special = ["Keen | self | to hit | +2 |", "Clumsy | self | block | -2 |"]
        own = {"wounds": 2, "weapons": "Flail", "points": 10}
        roster = read(special, game=self.GAME, Bearer=own | {"special": "Keen, Clumsy, Hero"}, Other=own)
        values = balance.balance(
            roster, game=self.GAME, stat_values=True, effort="quick", seed=1, workers=1
        ).stat_values
        values = values[values["is_rule"]].set_index("stat")
        assert values["low"]["Keen"] > 0 == values["points"]["Hero"] > values["high"]["Clumsy"]
