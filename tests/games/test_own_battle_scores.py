"""A designer's own battle, won on points."""

import json
from fractions import Fraction

import pandas as pd
import pytest

from pricing import by_name
from support import plausible
from warodds import RuleError, RuleWarning
from warodds.balance import balance, playtests
from warodds.rules import D6, Battle, Game, Number, Record, Unit, passes, roll, successes


class Raider(Unit):
    loot = Number("the number to score", 1, 7)
    aim = Number("the number to kill", 1, 7, 7)
    haul = Number("what a success scores", -40_000, 40_000, 1)


class Band(Record):
    unit: Raider
    left: int
    score: int


class Raid(Record):
    a: Band
    b: Band


def nothing(dice, raid):
    pass


def plunder(dice, raid):
    """Every unit rolls to score. Then each side, if it stands, kills one enemy at most, both at once."""
    for band in (raid.a, raid.b):
        band.score += band.unit.haul * successes(dice, "loot", band.left, D6, band.unit.loot)
    on_b = passes(dice, "A aims", D6, raid.a.unit.aim, when=raid.a.left > 0 and raid.b.left > 0)
    on_a = passes(dice, "B aims", D6, raid.b.unit.aim, when=raid.a.left > 0 and raid.b.left > 0)
    raid.a.left, raid.b.left = raid.a.left - on_a, raid.b.left - on_b


def raiding(**arguments):
    return Game("raid", Raider, battle=Battle(Raid, nothing, plunder, turn_limit=2, **arguments))


raid, to_the_end = raiding(), raiding(wipe_out_wins=False, tie_break="draw")
RAIDERS = pd.DataFrame(
    [
        ("Thief", 4, 7, 1),
        ("Oaf", 5, 7, 1),
        ("Killer", 7, 4, 1),
        ("Vandal", 4, 7, -15_000),
        ("Hoarder", 4, 7, 15_000),
        ("Dragon", 1, 7, 15_001),
    ],
    columns=["name", "loot", "aim", "haul"],
)


def fought(game, a, b, **settings):
    return game.battle.simulate(roster=RAIDERS, a=a, b=b, trials=50_000, seed=1, **settings)


def fits(run, chance, *outcome):
    return plausible(round(run.probability(*outcome) * run.trials), run.trials, chance)


def test_the_higher_score_wins_and_equal_scores_go_to_the_tie_break():
    """A scores 0, 1 or 2 with 1/4, 2/4 and 1/4, and B with 4/9, 4/9 and 1/9."""
    run = fought(raid, "Thief", "Oaf")
    assert fits(run, Fraction(16, 36), "winner", "a")
    assert fits(run, Fraction(7, 36), "winner", "b")
    assert fits(run, Fraction(13, 36), "by_tie_break", 1)
    assert fits(run, Fraction(1, 2), "a_score", 1)
    assert fits(run, Fraction(1, 9), "b_score", 2)
    assert fits(fought(raid, "Thief", "Oaf", tie_break="b"), Fraction(20, 36), "winner", "b")


def test_a_wipe_out_wins_whatever_the_score():
    """The Killer has two tries at 1/2. If both fail, the Thief has scored with 3/4, or else they draw."""
    run = fought(raid, "Thief", "Killer")
    assert fits(run, Fraction(3, 4), "winner", "b")
    assert fits(run, Fraction(3, 16), "winner", "a")
    assert fits(run, Fraction(1, 2), "turns", 1)


def test_unless_the_battle_says_that_it_does_not():
    """The Thief fails to score with 1/2 in the first turn, and then, being dead or unlucky, with 3/4."""
    run = fought(to_the_end, "Thief", "Killer")
    assert fits(run, Fraction(5, 8), "winner", "a")
    assert fits(run, Fraction(3, 8), "winner", "draw")
    assert run.probability("turns", 2) == 1
    # On the share left, the Killer also takes the level fights in which it kills: 1/4 at once, and 1/16 later.
    assert fits(fought(to_the_end, "Thief", "Killer", tie_break="share-left"), Fraction(5, 16), "winner", "b")


def test_scores_may_be_negative_or_large_and_only_those_that_came_up_are_listed():
    run = fought(raid, "Vandal", "Hoarder")
    assert fits(run, Fraction(15, 16), "winner", "b")
    assert fits(run, Fraction(1, 4), "a_score", -30_000)
    assert fits(run, Fraction(1, 4), "b_score", 30_000)
    assert run.probability("a_score", 7) == 0
    assert list(run.to_frame().query("outcome == 'a_score'")["value"]) == [-30_000, -15_000, 0]


@pytest.mark.parametrize(("a", "b", "score"), [("Dragon", "Oaf", "30,002"), ("Oaf", "2 Vandal", "-(45|60),000")])
def test_a_score_past_the_limit_is_refused(a, b, score):
    with pytest.raises(RuleError, match=f"Band.score at {score}, and the limit is 30,000"):
        fought(raid, a, b)


@pytest.mark.parametrize(
    ("rolls", "said", "winner"),
    [
        ([6, 1, 1, 1, 1, 1, 1, 1], "the higher score wins", "a"),
        ([1, 1, 1, 1, 1, 1, 1, 1], "the scores are equal", "draw"),
        ([6, 1, 1, 6], "A wipe-out ends the fight", "b"),
    ],
)
def test_a_narration_keeps_the_score_and_says_what_decided(rolls, said, winner):
    told = raid.battle.explain(roster=RAIDERS, a="Thief", b="Killer", rolls=rolls)
    score = int(rolls[0] == 6)
    assert f"The score is {score} to A and 0 to B." in str(told)
    assert said in str(told)
    assert (told.outcomes["winner"], told.outcomes["a_score"]) == (winner, score)


def test_the_command_line_says_how_it_is_won_and_gives_the_scores(cli, tmp_path):
    (tmp_path / "raid.py").write_text(f"from {__name__} import raiding\ngame = raiding()\n")
    RAIDERS.to_csv(tmp_path / "raiders.csv", index=False)
    line = "odds raid battle --a Thief --b Oaf --trials 1000 --seed 1"
    files = "--rules", tmp_path / "raid.py", "--roster", tmp_path / "raiders.csv"
    assert "by the higher score after the last turn" in " ".join(cli(line, *files).out.split())
    rows = json.loads(cli(f"{line} --show b_score --format json", *files).out)["rows"]
    assert [row["value"] for row in rows] == [0, 1, 2]


def test_prices_follow_the_score():
    """Nobody dies, so a unit is worth what it scores: 1/2 against 1/3 a turn."""
    found = balance(RAIDERS[:2], game=raid, trials=4000, seed=1)
    assert by_name(found)["Thief"] / by_name(found)["Oaf"] == pytest.approx(1.5, rel=0.08)
    assert "higher score" in found.basis.assumed


def test_a_playtest_is_forecast_by_the_score():
    log = pd.DataFrame({"a": "Thief", "b": "Oaf", "score_a": [2, 0, 1], "score_b": [1, 1, 1]})
    found = playtests(RAIDERS[:2], log, game=raid, seed=1)
    assert found.units.set_index("name")["expected"]["Thief"] == pytest.approx((16 + 13 / 2) / 36, abs=0.03)


def with_a_score_that_is(kind):
    side = type("Side", (Record,), {"__annotations__": {"unit": Raider, "left": int, "score": kind}})
    return type("State", (Record,), {"__annotations__": {"a": side, "b": side}})


def test_a_score_that_is_no_int_stays_the_designers_own():
    def rate(dice, state):
        state.a.score = roll(dice, "rating", D6) / 2

    with pytest.warns(RuleWarning, match="Side.score is a float, so it does not decide who wins"):
        game = Game("rated", Raider, battle=Battle(with_a_score_that_is(float), nothing, rate, turn_limit=1))
    outcomes = game.battle.explain(roster=RAIDERS, a="Oaf", b="Oaf", seed=1).outcomes
    assert outcomes == {"winner": "draw", "a_left": 1, "b_left": 1, "turns": 1, "by_tie_break": 1}


def test_arguments_that_cannot_be_played_are_refused():
    with pytest.raises(RuleError, match="give each side the field score: int"):
        Game("x", Raider, battle=Battle(with_a_score_that_is(bool), nothing, nothing, wipe_out_wins=False))
    with pytest.raises(RuleError, match=r"tie.break: 'drawn' is not allowed.*Did you mean 'draw'"):
        raiding(tie_break="drawn")
