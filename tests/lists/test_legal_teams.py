"""What an `Army` may say, and that every team which is searched for or suggested keeps to it."""

import csv
import json

import pandas as pd
import pytest

from army_rules import (
    PLAIN_ROW,
    QUICK,
    WARBAND,
    Brawler,
    band,
    brawl,
    brawl_with,
    broken_counts,
    game_of,
    random_list,
    roster_of,
)
from warodds import RosterWarning, read_roster
from warodds.balance import balance, even, playtests
from warodds.balance.options import read_options
from warodds.balance.playtesting.starter import write_starter_log
from warodds.balance.prices.pricing import Pricing, running
from warodds.balance.teams.search import search_teams
from warodds.balance.tuning.upgrades import Upgrades
from warodds.errors import RuleError
from warodds.publish.balance.even_fights import remark_lines
from warodds.publish.balance.tables import matchup_reading
from warodds.publish.captions import footer_lines
from warodds.rosters.starters import write_starter
from warodds.rules import Army, Game, LineBattle, Per

FANTASY = {"units": (1, Per(150)), "requires": {"hero": (0, Per(375))}, "copies": Per(750, plus=1), "unit_share": 0.35}


def parsed(team):
    parts = (part.partition(" ") for part in team.split(" + "))
    return dict((rest, int(first)) if first.isdigit() else (f"{first} {rest}".strip(), 1) for first, _, rest in parts)


def assert_legal(rules, rows, team):
    points = {row["name"]: row["points"] for row in rows}
    assert not broken_counts(rules, rows, team), team
    assert sum(points[name] * count for name, count in team.items()) <= rules["points"], team
    assert max(points[name] for name in team) <= rules["points"] * rules.get("unit_share", 1), team


def test_counts_grow_with_the_points():
    army = Army(points=2000, **FANTASY)
    assert army.described()[2:] == [
        "1 to 13 units",
        "at most 5 with hero",
        "at most 3 of any one unit",
        "no unit over 700 points",
    ]
    assert army.at(750).described()[2:5] == ["1 to 5 units", "at most 2 with hero", "at most 2 of any one unit"]


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"points": 0}, "points is 0. Give a number above 0"),
        ({"points": "1000"}, "points is '1000'"),
        ({"units": 15}, "units is 15. Give the least and the most"),
        ({"units": (15, 3)}, "at least 15 units, but allows at most 3"),
        ({"units": (0, 0)}, "at least 1 units, but allows at most 0"),
        ({"units": (50, 60)}, "a side of the battle has 40 at most"),
        ({"requires": ["hero"]}, "requires is .*Give columns with their counts"),
        ({"requires": {"hero": (1.5, 2)}}, r"requires\['hero'\] is \(1.5, 2\)"),
        ({"requires": {"hero": (4, 5)}, "units": (1, 3)}, "at least 4 with hero, but allows at most 3 units"),
        ({"requires": {"heros": (1, 3)}}, "Did you mean 'hero'"),
        ({"requires": {"traits": (1, 3)}}, "cannot count traits.*beast"),
        ({"requires": {"points": (1, 3)}}, "cannot count points"),
        ({"copies": Per(500)}, "give points too"),
        ({"copies": Per(500), "points": 400}, "allows no copy"),
        ({"unit_share": 35, "points": 400}, "as in 0.35"),
    ],
)
def test_a_wrong_army_is_refused(rules, message):
    with pytest.raises(RuleError, match=message):
        game_of(rules)


def test_an_army_must_be_one():
    with pytest.raises(RuleError, match=r"army must be an Army\(...\)"):
        brawl_with(WARBAND)


def teams_found(game, roster, factions=None, **keywords):
    options = read_options(game, roster, QUICK | {"trials": 100} | keywords)
    with running(options, 0) as runner:
        pricing = Pricing(roster, options, runner)
        return search_teams(pricing, Upgrades(pricing), options.budget, factions)


@pytest.mark.parametrize("armies", ["mixed", "pure"])
def test_the_strongest_teams_have_their_hero_though_it_is_a_bad_buy(armies):
    game = game_of(WARBAND)
    result = balance(roster_of(band(), game), game=game, armies=armies, **QUICK)
    assert (result.budget, len(result.teams)) == (300, 6)
    for team in (*result.teams["units"], *map(parsed, [*result.factions["a_team"], *result.factions["b_team"]])):
        assert_legal(WARBAND, band(), team)
    assert "ignore the rules for a legal army" in matchup_reading(result)
    assert all(("Chief" in row.unit) == ("Chief" in row.by) for row in result.dominated.itertuples())


@pytest.mark.parametrize("seed", [*range(2), *(pytest.param(each, marks=pytest.mark.slow) for each in range(2, 20))])
def test_teams_found_under_random_rules_are_legal(seed):
    rows, rules = random_list(seed)
    sorts = [{}] * 7 + [{"hero": "yes"}, {"magic": 1}, {"traits": "beast"}] * 2  # so that D can always field an army
    rows += [band()[1] | sort | {"faction": "D", "name": f"D{number}"} for number, sort in enumerate(sorts)]
    rules |= {"unit_share": 0.25}
    game = game_of(rules)
    teams = teams_found(game, roster_of(rows, game)).teams
    for row in teams:
        assert_legal(rules, rows, row["units"])
    assert "D" in {row["faction"] for row in teams}


def test_only_the_factions_asked_for_are_searched():
    game = game_of(WARBAND)
    assert {row["faction"] for row in teams_found(game, roster_of(band(), game), {"red"}).teams} == {"Red"}


def test_a_commander_that_every_army_must_have_is_still_valued():
    class Officer(Brawler):
        def without_leadership(self):
            return self.with_stats({"attacks": 1}) if self.hero and self.attacks > 1 else None

    game = Game(
        "officers", Officer, attack=brawl, battle=LineBattle(health="wounds", move="move"), army=Army(**WARBAND)
    )
    rows = teams_found(game, roster_of(band(), game)).leaders
    assert {row["commander"] for row in rows} == {"Red Chief", "Blue Chief"}
    for row in rows:
        assert_legal(WARBAND, band(), parsed(row["team"]))
        assert "team_without" not in row


def test_a_typed_team_is_fielded_with_its_points_and_what_it_breaks():
    game = game_of(WARBAND)
    teams = {
        "a": "Red Chief + 2 Red Thug",
        "b": "5 Red Brute + Blue Thug",
        "a_tactics": "advance",
        "b_tactics": "advance",
    }
    sweep = game.battle.answer({"roster": roster_of(band(), game), **teams}, game.battle.sampling(100, None, 1, 1))
    a, b = json.loads(json.dumps(sweep.provenance()))["teams"]
    assert (a["points"], a["legal"], b["points"], b["legal"]) == (130, True, 330, False)
    assert footer_lines(sweep)[1:3] == [
        "Side A costs 130 points. Side B costs 330 points.",
        "Not legal: 5 Red Brute + Blue Thug (330 points). "
        "A legal army has one faction, at most 300 points and 1 to 2 with hero.",
    ]


def test_even_stops_at_the_largest_legal_team_and_does_not_mend_what_was_typed():
    game = game_of(WARBAND)
    inputs = {
        "roster": roster_of(band(), game),
        "a_tactics": "advance",
        "b_tactics": "advance",
        "trials": 200,
        "seed": 1,
    }
    result = even(game, a="Blue Chief + 8 Blue Brute", b="Red Chief", vary="Red Thug", **inputs)
    assert (result.fewest, result.most, result.verdict) == (2, 7, "behind")  # 70 + 8 * 30 is over 300
    assert "A count of 8 is not allowed: a legal army has at most 300 points." in remark_lines(result)
    leaderless = even(game, a="3 Blue Thug", vary="Red Thug", **inputs)
    assert (leaderless.fewest, leaderless.most) == (3, 9)


def test_suggested_games_are_legal_and_a_played_one_that_was_not_is_noted():
    game = game_of(WARBAND)
    log = pd.DataFrame(
        {"a": ["9 Red Brute", "Red Chief + 4 Red Brute"], "b": "Blue Chief + 7 Blue Thug", "winner": "A"}
    )
    with pytest.warns(RosterWarning, match="is not a legal army"):
        result = playtests(roster_of(band(), game), log, game=game, **QUICK)
    assert len(result.next_games) > 2
    for team in (*result.next_games["a"], *result.next_games["b"]):
        assert_legal(WARBAND, band(), parsed(team))


@pytest.mark.filterwarnings("ignore:.*skipped what stands above")
def test_the_starter_roster_can_field_the_army_that_the_starter_log_shows(tmp_path):
    rules = WARBAND | {"requires": {"hero": (1, 2), "magic": (1, None), "beast": (1, 1)}}
    game = game_of(rules)
    write_starter(game.unit, tmp_path / "units.csv", overwrite=False, army=game.army)
    write_starter_log(game, tmp_path / "games.csv", army_list=False, overwrite=False)
    table = read_roster(tmp_path / "units.csv", game=game).to_frame()
    table = table.astype(object).assign(hero=table["hero"].map({True: "yes", False: "no"})).fillna("")
    rows = [PLAIN_ROW | row for row in table.to_dict("records")]
    *_, example = csv.reader((tmp_path / "games.csv").read_text(encoding="utf-8-sig").splitlines())
    assert_legal(rules, rows, parsed(example[1]))
