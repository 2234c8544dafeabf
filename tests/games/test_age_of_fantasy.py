"""The example, with invented rows that have the numbers of three attacks that were worked out apart from warodds."""

import runpy
from fractions import Fraction
from io import StringIO

import pandas as pd
import pytest

from support import EXAMPLES
from warodds import read_roster
from warodds.errors import RosterWarning

RULES, SPECIAL = EXAMPLES / "age_of_fantasy.py", EXAMPLES / "age_of_fantasy_special.csv"
UNITS = """name,models,quality,defense,tough,weapons,special
Gunners,3,3,3,3,"3 Gun, 3 Fist","Slow, Sturdy"
Guards,5,4,3,1,5 Fist,"Ferocious, Melee Slayer"
Diggers,5,4,5,1,"4 Pick, 1 Drill","Infiltrate, Sturdy"
Brutes,3,4,4,3,3 Fist,Ferocious
Riders,3,3,4,3,"3 Lance, 3 Claws","Fast, Flying, Impact(2), Wild Veil"
Trolls,3,4,4,3,3 Fist,"Furious, Mischievous, Regeneration"
"""
WEAPONS = """name,range,attacks,ap,special
Gun,12,1,1,Blast(3)
Fist,,1,0,
Pick,,1,1,
Drill,,1,2,Deadly(3)
Lance,,1,0,Thrust
Claws,,1,0,Rending
"""
WORKED = [
    (
        {"attacker": "Gunners", "defender": "Guards", "distance": 6, "cover": True},
        "4985/1728",
        "125/1728 25/192 5/24 31/144 17/96 85/432",
    ),
    ({"attacker": "Diggers", "defender": "Brutes", "charging": True, "hurt": 2}, "7/4", "28/243 202/243 13/243"),
    ({"attacker": "Riders", "defender": "Trolls"}, "11/6", "3132899/4251528 1115885/4251528 343/531441"),
]


@pytest.fixture(scope="module")
def game():
    return runpy.run_path(str(RULES))["game"]


def roster_of(game, units=UNITS, special=SPECIAL):
    units, weapons = (pd.read_csv(StringIO(each), dtype=str) for each in (units, WEAPONS))
    return read_roster(units, game=game, weapons=weapons, special=special)


@pytest.mark.parametrize(("situation", "mean", "killed"), WORKED)
def test_the_worked_attacks(game, situation, mean, killed):
    answer = game.attack.exact(roster=roster_of(game), **situation)
    chances = list(map(Fraction, killed.split()))
    assert answer.mean("damage") == Fraction(mean)
    assert [answer.probability("models_killed", models) for models in range(len(chances))] == chances


def test_impact_needs_a_fresh_charge_and_has_none_of_the_units_rules(game):
    """Six dice, each 5 in 6 to hit and 1 in 2 not to be blocked. Ferocious would add to that."""
    roster = roster_of(game, UNITS.replace("Fast, Flying", "Ferocious"))

    def impact(**situation):
        answer = game.attack.exact(roster=roster, attacker="Riders", defender="Brutes", weapon="Impact", **situation)
        return answer.mean("damage")

    assert (impact(charging=True), impact(), impact(charging=True, fatigued=True)) == (Fraction(5, 2), 0, 0)


def test_a_unit_with_a_rule_that_is_left_out_says_so(game):
    with pytest.warns(RosterWarning, match="Caster"):
        roster = roster_of(game, UNITS.replace("Regeneration", "Caster(2)"))
    assert [unit.not_played for unit in roster if unit.not_played] == [["Caster(2) of Trolls"]]


def test_the_invented_list_is_wholly_played(game):
    tables = {name: EXAMPLES / f"age_of_fantasy_{name}.csv" for name in ("weapons", "special", "options")}
    roster = read_roster(EXAMPLES / "age_of_fantasy_units.csv", game=game, **tables)
    assert (len(roster), len(roster.options)) == (14, 7)
    assert not any(unit.not_played for unit in (*roster, *roster.options))


def test_it_is_short():
    assert len(RULES.read_text(encoding="utf-8").splitlines()) <= 150


@pytest.mark.parametrize(("text", "is_played"), [("not moved", False), ("for steady aim", True)])
def test_a_condition_that_spills_into_the_text_is_not_dropped(game, tmp_path, recwarn, text, is_played):
    header, *rows = SPECIAL.read_text(encoding="utf-8").splitlines()
    special = tmp_path / "special.csv"
    special.write_text("\n".join([f"{header},text", *rows, f"Steady,self,to hit,+1,shooting, {text}"]))
    roster = roster_of(game, UNITS.replace("Slow, Sturdy", "Steady"), special)
    assert (not any(unit.not_played for unit in roster)) == is_played
    assert any("more of the column when" in str(each.message) for each in recwarn) != is_played
