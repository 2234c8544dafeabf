"""Which names of rules, weapons and units are the same, and what a long list of slips costs."""

import difflib
from fractions import Fraction

import pandas as pd
import pytest

from army_lists import army_list
from staging import NO_WEAPON, PROFILE
from warodds import RosterWarning, read_roster
from warodds import urban_war as uw

pytestmark = pytest.mark.filterwarnings("error::warodds.RosterWarning")


def tenths_to_hit(roster, unit="Hero"):
    """5 with no rules."""
    return uw.hit.exact(roster=roster, attacker=unit).probability("hit") * 10


RULES = [
    *("Veteran (shooting) | self | shoot | +3 |", "Veteran (melee) | self | melee | +3 |"),
    *("Keen(X) | self | shoot | +X |", "Aim(1) | self | shoot | +1 |", "Aim(2) | self | shoot | +2 |"),
    *("Elite (far)(X) | self | shoot | +X |", "Elite (near)(X) | self | melee | +X |"),
]


@pytest.mark.parametrize(
    ("own", "gained", "tenths"),
    [
        ("Veteran (shooting), Veteran (melee)", None, 8),
        ("Veteran (shooting)", "Veteran (melee)", 8),
        ("Veteran (shooting)", "Veteran (shooting)", 8),
        ("Elite (far)(2)", "Elite (near)(1)", 7),
        ("Aim(1), Aim(2)", None, 8),
        ("Keen(1)", "Keen 2", 7),
        ("Keen(3)", "Keen(1)", 6),
        ("Aim(1)", "Aim(2)", 7),
    ],
)
def test_an_option_replaces_only_the_same_rule_with_another_number(own, gained, tenths):
    options = [{"unit": "Hero", "option": "Boots", "mv": 1, "special": gained}]
    assert tenths_to_hit(army_list(RULES, options=options, Hero={"special": own}), "Hero with Boots") == tenths


@pytest.mark.parametrize("other", ["Keen†", "Keen‡", "†Keen", "Keen!", "Keen'", "Keen-", "Keen#", "Keen°", "Keen²"])
def test_rules_whose_names_differ_by_a_mark_are_two(other):
    special = ["Keen | self | shoot | +1 |", f"{other} | self | shoot | +3 |"]
    roster = army_list(special, Hero={"special": "Keen"}, Other={"special": other}, Both={"special": f"Keen, {other}"})
    assert [tenths_to_hit(roster, name) for name in roster.names] == [6, 8, 9]


def test_a_mark_that_no_rule_has_is_not_passed_over():
    with pytest.warns(RosterWarning, match="Did you mean 'Keen'"):
        roster = army_list(["Keen | self | shoot | +1 |"], Hero={"special": "Keen†"})
    assert roster["Hero"].listing.unplayed == ("Keen†",)


@pytest.mark.parametrize(
    ("defined", "typed"),
    [("Dead-eye", "dead eye"), ("Waaagh!", "Waaagh"), ("Keen", "Keen."), ("Hawk's eye", "Hawk\u2019s eye")],
)
def test_layout_and_punctuation_are_forgiven(defined, typed):
    assert tenths_to_hit(army_list([f"{defined} | self | shoot | +1 |"], Hero={"special": typed})) == 6


def test_a_repeated_row_counts_once():
    special = ["Keen | self | shoot | +1 |", "Keen | self | shoot | +2 | within 12", "keen | | Shooting | 1 | always"]
    with pytest.warns(RosterWarning, match="row 4.*repeats an earlier row"):
        roster = army_list(special, Hero={"special": "Keen, Keen"})
    assert (tenths_to_hit(roster), roster["Hero"].listing.unplayed) == (8, ())


def test_weapons_are_told_apart_by_a_mark_and_may_be_repeated_but_not_redefined():
    weapons = [f"{name} | 24 | {dam} | 1 | | |" for name, dam in (("Gun", 4), ("Gun†", 6), ("gun", 4), ("Bow", 1))]
    units = {name: NO_WEAPON | {"weapons": name} for name in ("Gun", "Gun†", "Bow")}
    with pytest.warns(RosterWarning):
        roster = army_list(weapons=[*weapons, "Bow | 24 | 2 | 1 | | |"], **units)
    kills = [uw.shot.exact(roster=roster, attacker=name, t=4).probability("killed") for name in ("Gun", "Gun†")]
    assert kills == [Fraction(25, 100), Fraction(35, 100)]
    assert [unit.listing.unplayed for unit in roster] == [(), (), ("Bow",)]


def scouts(**option):
    units = pd.DataFrame([{"name": "Scout", "faction": faction} | PROFILE for faction in ("Kingdom", "Horde")])
    return read_roster(units, options=pd.DataFrame([{"option": "Horse", "mv": 2} | option]))


@pytest.mark.parametrize("whose", [{"unit": "scout (horde)"}, {"unit": "Scout", "faction": "Horde"}])
def test_an_option_goes_to_the_namesake_of_its_faction(whose):
    assert [(unit.name, unit.faction) for unit in scouts(**whose).options] == [("Scout (Horde) with Horse", "Horde")]


@pytest.mark.parametrize("whose", [{"unit": "Scout"}, {"unit": "Scout", "faction": "Elves"}])
def test_an_option_is_not_given_to_either_namesake_by_guess(whose):
    with pytest.warns(RosterWarning, match=r"Give 'Scout \(Kingdom\)' or 'Scout \(Horde\)'"):
        assert not scouts(**whose).options


@pytest.mark.parametrize("table", ["weapons", "special", "options"])
def test_the_work_on_misspelt_names_does_not_grow_with_their_square(table, monkeypatch):
    def comparisons(count):
        compared.clear()
        names, slips = ([f"{word}{number}z" for number in range(count)] for word in ("Lance", "Lanse"))
        tables = {
            "weapons": [f"{name} | 24 | 4 | 1 | | |" for name in names],
            "special": [f"{name} | self | shoot | +1 |" for name in names],
            "options": [{"unit": slip, "option": "Boots"} for slip in slips],
        }
        units = {name: {} if table == "options" else {table: slip} for name, slip in zip(names, slips, strict=True)}
        with pytest.warns(RosterWarning):
            problems = army_list(**{table: tables[table]}, **units).problems
        assert (len(problems), problems[0].remedy[-23:]) == (count, "Did you mean 'Lance0z'?")
        return len(compared)

    compared = []
    monkeypatch.setattr(difflib.SequenceMatcher, "real_quick_ratio", lambda self: compared.append(self.a) or 1)
    assert comparisons(400) < 2 * comparisons(200)
