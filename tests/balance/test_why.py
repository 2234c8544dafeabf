"""`why` counts what really happened, and names an edge only where there is one."""

import json
import runpy
from functools import cache

import numpy as np
import pandas as pd
import pytest

import contests
from support import EXAMPLES, plausible
from warodds import plot, read_roster
from warodds.balance import why
from warodds.battles.tally import FELL
from warodds.errors import InputError
from warodds.game import known_game
from warodds.publish.why import sentences
from warodds.rules import Game, LineBattle, Number, Unit, roll, rule

FIGHTS = 1200
HOLDING = {"a_tactics": "hold", "b_tactics": "hold"}


class Duellist(Unit):
    aim = Number("the roll of a d100 that hits", 1, 101)
    wounds = Number("wounds", 1, 20)
    move = Number("inches", 0, 24)
    reach = Number("inches", 1, 60)


@rule
def shoot(dice, attacker, defender, distance):
    return int(roll(dice, "to hit", 100) >= attacker.aim)


DUEL = Game(name="duel", unit=Duellist, attack=shoot, battle=LineBattle(health="wounds", move="move", reach="reach"))
DUELLISTS = pd.DataFrame(
    [("Ace", 10, 1, 1, 0, 60), ("Fair", 10, 51, 1, 0, 60), ("Poor", 10, 91, 10, 0, 60), ("Post", 10, 1, 3, 0, 1)],
    columns=["name", "points", "aim", "wounds", "move", "reach"],
)


def duel(a, b, **more):
    return why(DUEL, roster=DUELLISTS, a=a, b=b, **{"scenario": "usual", "seed": 1, "workers": 1} | more)


def example(name, **tables):
    files = {key: EXAMPLES / file for key, file in tables.items()}
    return runpy.run_path(str(EXAMPLES / f"{name}.py"))["game"], files


@cache
def matchup(name):
    """A game, and the inputs of a fight in it."""
    script = {"a_tactics": "script", "b_tactics": "script"}
    if name == "skirmish":
        teams = {"a": "3 Trooper + Sergeant + Grenadier", "b": "3 Ganger + Brute"}
        return known_game("uw"), teams | {"a_tactics": "hold", "b_tactics": "advance"}
    if name == "firefight":
        teams = {"a": "2 Tiger + StuG III + Barrage 4-4", "b": "5 M4A1 Sherman"}
        return known_game("naw"), teams | {"a_tactics": "stand", "b_tactics": "rush"}
    if name == "line":
        game, files = example("warband", roster="warband.csv")
        return game, files | {"a": "3 Spearman + 3 Archer", "b": "Ogre + 3 Raider"}
    if name == "table":
        game, files = example("warcry", roster="warcry_units.csv", weapons="warcry_weapons.csv")
        return game, files | script | {"a": "4 Stoker", "b": "4 Stoker"}
    game, files = example("age_of_fantasy", roster="age_of_fantasy_units.csv")
    tables = {key: EXAMPLES / f"age_of_fantasy_{key}.csv" for key in ("weapons", "special")}
    roster = read_roster(files["roster"], game=game, **tables)
    return game, script | {
        "roster": roster,
        "a": {each.name: 1 for each in roster.units[:4]},
        "b": {roster.units[4].name: 3},
    }


@cache
def explained(name):
    game, inputs = matchup(name)
    return why(game, **inputs, trials=FIGHTS, seed=3)


every_battle = pytest.mark.parametrize("name", ["skirmish", "firefight", "line", "table", "squads"])


@every_battle
def test_it_plays_the_very_fights_of_odds(name):
    game, inputs = matchup(name)
    result, odds = explained(name), game.battle.simulate(**inputs, trials=FIGHTS, seed=3)
    assert result.odds[0].joint == odds.joint
    assert result.score == pytest.approx(odds.probability("winner", "a") + odds.probability("winner", "draw") / 2)
    assert result.length == pytest.approx(odds.mean("turns"))
    assert result.scenarios["scenario"].tolist() == list(odds.by_scenario or [odds.inputs["scenario"]])


@every_battle
def test_damage_adds_up(name):
    result = explained(name)
    sides = result.units.groupby("side")[["damage_dealt", "damage_taken", "friendly_fire"]].sum()
    on_enemies = result.damage.query("side != target_side")
    assert sides["damage_dealt"].min() > 0
    assert sides["damage_dealt"].tolist() == pytest.approx(sides["damage_taken"].tolist()[::-1])
    assert on_enemies.groupby("side")["damage"].sum().tolist() == pytest.approx(sides["damage_dealt"].tolist())
    assert result.damage.query("side == target_side")["damage"].sum() == pytest.approx(sides["friendly_fire"].sum())
    if len(result.weapons):
        assert result.weapons.groupby("side")["damage"].sum().tolist() == pytest.approx(sides["damage_dealt"].tolist())


@every_battle
def test_survivors_and_the_fallen_add_up(name):
    result = explained(name)
    fighters = result.units[result.units["name"] != "Barrage 4-4"]
    for number, (side, own) in enumerate(fighters.groupby("side")):
        left = result.odds[0].mean(f"{side}_left")
        assert own["survival"] @ own["count"] == pytest.approx(left)
        fallen = np.mean([each.counts[number, FELL].sum() for each in result.places.values()])
        is_joined = name == "squads" and side == "a"  # a hero and its squad fall as one
        assert fallen == pytest.approx(own["count"].sum() - left, abs=0.5 if is_joined else 1e-6)


@every_battle
def test_rounds_and_endings_add_up(name):
    result = explained(name)
    rounds, endings = result.rounds, result.endings
    assert rounds["decided"].is_monotonic_increasing
    assert (rounds["decided"] >= rounds["over"]).all()
    assert rounds["over"].iloc[-1] == 1
    assert 1 + (1 - rounds["over"]).sum() == pytest.approx(result.length)
    assert endings["share"].sum() == pytest.approx(1)
    assert endings["a"].sum() + endings["draw"].sum() / 2 == pytest.approx(result.score)
    assert rounds["a_ahead"].iloc[-1] == pytest.approx(endings["a"].sum())


def test_a_fight_with_no_luck_is_told_exactly():
    """The Ace hits the Post once a round for three rounds, and the Post can neither move nor reach."""
    result = duel("Ace", "Post", trials=50)
    ace, post = result.units.to_dict("records")
    assert (ace["damage_dealt"], ace["damage_taken"], ace["survival"], ace["idle"]) == (3, 0, 1, 0)
    assert (post["damage_dealt"], post["damage_taken"], post["survival"], post["idle"]) == (0, 3, 0, 1)
    assert result.rounds["b_left"].tolist() == pytest.approx([2 / 3, 1 / 3, 0])
    assert result.rounds[["decided", "over"]].values.tolist() == [[1, 0], [1, 0], [1, 1]]
    assert (result.endings["ending"].tolist(), result.comebacks, result.length) == (["wipe-out"], 0, 3)
    assert "Often with nothing to do: Post" in " ".join(sentences.findings(result))


def test_a_fight_that_one_die_ends_is_never_decided_before_it_is_over():
    rounds = duel("Fair", "Fair", trials=4000).rounds
    assert rounds["decided"][:3].tolist() == rounds["over"][:3].tolist()
    assert plausible(round(rounds["over"][0] * 4000), 4000, 3 / 4)


def test_a_planted_edge_for_the_first_player_is_found():
    """It wins at once half of the time. If both miss, which is a quarter, they roll to go first again."""
    result = duel("Fair", "Fair", trials=4000)
    assert result.first_player["clear"]
    assert result.first_player["score"] == pytest.approx(1 / 2 + 1 / 4 / 2, abs=0.025)
    assert not result.side_a["clear"]
    assert "Going first is an advantage" in " ".join(sentences.findings(result))


def test_the_stronger_team_is_not_taken_for_an_edge():
    result = duel("4 Poor", "3 Poor", trials=2000)
    assert result.score > 0.8
    assert result.side_a["score"] == pytest.approx(0.5, abs=0.03)


@pytest.mark.slow
def test_with_nothing_planted_an_edge_is_seldom_named():
    """One shot more in a fight of a hundred is next to nothing."""
    results = [duel("Poor", "Poor", trials=400, seed=seed, turn_limit=100, **HOLDING) for seed in range(300)]
    named = sum(each.first_player["clear"] or each.side_a["clear"] for each in results)
    assert named <= 21  # 5% of 300 is 15, give or take 3.8


def test_a_review_finds_the_scenario_that_favours_a_place(cli, tmp_path):
    """At the turn limit of one, the tie-break gives it to side A."""
    fair = cli("scenario open").out
    (unfair := tmp_path / "rigged.toml").write_text(fair.split("[victory]")[0] + RIGGED)
    result = why("uw", scenario=f"close+{unfair}", a_tactics="advance", b_tactics="advance", trials=2400, seed=1)
    close, rigged = result.scenarios.to_dict("records")
    assert (sentences.is_unfair(close), sentences.is_unfair(rigged)) == (False, True)
    assert rigged["side_a"] > 0.95
    assert sentences.headline(result).startswith("Unfair: rigged")
    assert result.units.empty


RIGGED = '[victory]\ncondition = "elimination"\nturn_limit = 1\ntie_break = "a"\n'


def test_a_review_fields_many_armies_and_all_are_legal():
    game, inputs = matchup("table")
    result = why(game, **{key: value for key, value in inputs.items() if key not in ("a", "b")}, trials=360, seed=1)
    assert len(set(result.armies)) > 6
    assert all(team.breaks == () for each in result.odds for team in each.situation.teams)


def test_a_battle_of_your_own_is_told_by_side():
    roster = contests.roster_of(contests.PLAIN, ("Big", 10, 12), ("Small", 10, 10))
    result = why(contests.PLAIN, roster=roster, a="3 Big", b="3 Small", trials=4000, seed=1)
    assert plausible(round(result.score * 4000), 4000, 1.2**4 / (1 + 1.2**4))
    assert result.units["damage_dealt"].tolist() == pytest.approx([3 * result.score, 3 * (1 - result.score)])
    assert result.first_player["score"] is None


def test_a_special_rule_is_counted_where_it_applies_and_not_elsewhere():
    """In two rounds the one shoots twice, and the two never meet."""
    stats = {"attacks": 1, "skill": 4, "armour": 7, "wounds": 3, "move": 1}
    units = pd.DataFrame({"name": ["Keen", "Post"], "reach": [48, 1], "special": ["Steady, Brawler", None], **stats})
    rows = {"rule": ["Steady", "Brawler"], "who": "self", "test": "to hit", "effect": "+1"}
    game, _ = example("warband")
    roster = read_roster(units, game=game, special=pd.DataFrame(rows | {"when": ["shooting", "melee"]}))
    result = why(
        game, roster=roster, a="Keen", b="Post", a_tactics="hold", distance=30, turn_limit=2, trials=99, seed=1
    )
    assert result.rules.set_index("rule")["times"].to_dict() == {"Steady": 2, "Brawler": 0}
    assert "Hardly ever matters: Brawler of Keen." in sentences.findings(result)


def test_workers_do_not_change_it():
    game, inputs = matchup("skirmish")
    one, two = (why(game, **inputs, trials=FIGHTS, seed=3, workers=each) for each in (1, 2))
    for table in ("units", "weapons", "rounds", "scenarios"):
        pd.testing.assert_frame_equal(getattr(one, table), getattr(two, table))


@pytest.mark.parametrize(
    ("asked", "refusal"),
    [
        ({"a": "Trooper"}, "b: give both lists"),
        ({"a": "1..3 Trooper", "b": "Trooper"}, "a: give one value"),
        ({"a": "Trooper", "b": "Trooper", "budget": 100}, "budget sizes the armies of a review"),
        ({"a": "Trooper", "b": "Trooper", "trials": 10**7}, "trials: "),
        ({"budget": 1}, "no legal army"),
    ],
)
def test_what_cannot_be_explained_is_refused(asked, refusal):
    with pytest.raises(InputError, match=refusal):
        why("uw", **asked)


@every_battle
def test_the_chart_has_a_panel_for_each_scenario(name):
    figure = plot.why(result := explained(name)).figure
    texts = {each.get_text() for each in figure.findobj(lambda each: hasattr(each, "get_text"))}
    assert texts >= {"After each round", *result.scenarios["scenario"]}


def test_the_command_gives_the_json_of_the_design_and_leads_with_sentences(cli, tmp_path):
    line = "why uw --a-tactics hold --b-tactics advance --trials 400 --seed 1"
    teams = "--a", "4 Trooper", "--b", "2 Ganger"
    answer = json.loads(cli(f"{line} --format json", *teams).out)
    assert answer["score"] > 0.7
    assert answer["first_player"].keys() >= {"score", "low", "high"}
    assert answer["rounds"][0].keys() >= {"round", "decided"}
    assert answer["units"][0].keys() >= {"side", "name", "damage_dealt", "damage_taken", "survival"}
    told = cli(line, *teams, "-o", tmp_path / "why.svg")
    assert told.out.startswith("Side A is ahead: 4 Trooper scores ")
    assert (tmp_path / "why.svg").read_text().count("<svg") == 1
