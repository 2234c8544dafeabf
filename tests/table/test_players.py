"""How well a table is played. Each player is measured on armies and dice that its training never saw."""

from math import sqrt
from random import Random

import pytest

from squad_games import host_game, squad_game
from staging import score, score_error
from table_games import MISSIONS, Arm, Profile, TableGame, random_game, shooting_game, warcry
from warodds.battles.setup import BattleSetup, Play
from warodds.players.player import Checks, Measured
from warodds.rules import D6, rule, successes

CLEARLY = 3.5


def match(table, player, opponent, armies, trials, most=9):
    """The player's score and its standard error. Both sides have the same army, and the player takes each in turn."""
    random, total = Random(1), 0
    for number in range(armies):
        team, (a, b) = table.team(random, most), (player, opponent)[:: (-1) ** number]
        own = score(table.simulate(team, team, a_tactics=a, b_tactics=b, trials=trials, seed=number))
        total += 1 - own if number % 2 else own
    return total / armies, sqrt(0.25 / (armies * trials))


@pytest.mark.parametrize(
    "table", [*map(warcry, MISSIONS), shooting_game(), shooting_game(True), host_game(), host_game(True)]
)
def test_the_script_beats_random_play(table):
    assert match(table, "script", "random", 4, 100)[0] > 0.7


@pytest.mark.slow
@pytest.mark.parametrize("game", [random_game, squad_game])
def test_the_script_never_loses_to_random_play_in_random_games(game):
    results = {seed: match(game(seed, symmetric=True), "script", "random", 4, 100, 6) for seed in range(30)}
    assert {seed: own for seed, (own, error) in results.items() if own < 0.5 - CLEARLY * error} == {}


@pytest.mark.slow
@pytest.mark.parametrize("mission", MISSIONS)
def test_the_learner_scores_three_fifths_against_the_script_in_warcry(mission):
    assert match(warcry(mission), "learned", "script", 30, 100)[0] >= 0.6


@pytest.mark.slow
@pytest.mark.parametrize("to_the_death", [False, True])
def test_the_learner_passes_its_three_checks_in_a_shooting_game(to_the_death):
    """What it says of itself is measured again."""
    table, team = shooting_game(to_the_death), "2 Rifleman + Gunner + Sniper + Raider + Bulwark + Drone"
    assert table.setup("best").players["field"].checks.are_passed
    own, error = match(table, "best", "script", 20, 100)
    assert own > 0.5 + CLEARLY * error
    learned, script = (table.simulate(team, team, player, trials=2000) for player in ("best", "script"))
    assert set(learned.tactics["a"].values()) == {"learned"}
    if to_the_death:
        stalls = learned.probability("by_tie_break") - script.probability("by_tie_break")
        assert stalls < CLEARLY * score_error(learned, script)
    larger = table.simulate(f"{team} + Rifleman", team, "best", trials=2000)
    assert score(larger) > 0.5 + CLEARLY * score_error(larger)


@pytest.mark.slow
def test_the_checks_do_not_hang_on_which_side_a_scenario_favours():
    near, far = {"x": [14, 34], "y": [8, 12]}, {"x": [14, 34], "y": [30, 35]}
    keys = {"objective": [{"x": 24, "y": 14}], "scoring": {"each_objective": 1}}
    tables = (
        shooting_game().but(scenario=keys | {"deployment": {"a": a, "b": b}}) for a, b in ((near, far), (far, near))
    )
    one, other = (table.setup("best").players["field"].checks.with_extra_unit.share for table in tables)
    assert abs(one - other) < 0.1


@pytest.mark.slow
def test_search_beats_the_learner():
    own, error = match(warcry(), "search", "learned", 20, 20, most=4)
    assert own > 0.5 + 2 * error


@pytest.mark.slow
@pytest.mark.parametrize(("player", "trials"), [("learned", 100), ("search", 10)])
def test_the_learner_and_search_beat_the_script_in_a_squad_game(player, trials):
    own, error = match(host_game(), player, "script", 20, trials, most=5)
    assert own > 0.5 + 2 * error


STATUES = TableGame((Profile("Statue", (Arm("Stare", 0),)),), shooting_game().scenario, {"size": (48, 36), "rounds": 1})


def test_best_is_the_script_and_says_so_where_there_is_nothing_to_learn():
    run = STATUES.simulate("Statue", "Statue", a_tactics="best", b_tactics="learned", trials=10)
    assert run.tactics == {"a": {"Statue": "script"}, "b": {"Statue": "learned"}}
    (player,) = STATUES.setup("best").players.values()
    assert (player.name, player.checks.beats_script, player.checks.gains_from_extra_unit) == ("script", False, False)


def about(share):
    return Measured(share, max(share - 0.02, 0), share + 0.02)


@pytest.mark.parametrize(
    ("change", "name"),
    [
        ({}, "learned"),
        ({"against_script": about(0.51)}, "script"),
        ({"stalls": about(0.3)}, "script"),
        ({"with_extra_unit": about(0.51)}, "script"),
    ],
)
def test_any_one_failed_check_leaves_the_script_to_play(change, name):
    good = Checks(against_script=about(0.7), stalls=about(0.1), script_stalls=about(0.1), with_extra_unit=about(0.7))
    setup = STATUES.setup("learned")
    earlier = {"field": setup.players["field"]._replace(checks=good._replace(**change))}
    play = Play(STATUES.roster.units, "best", earlier=earlier, keeps=True)
    assert BattleSetup(setup.rules, list(setup.scenario_named.values()), {}, play=play).players["field"].name == name


HUNTERS = (
    Profile("Post"),
    Profile("Walker", (Arm("Club", 6),), move=5),
    Profile("Crawler", (Arm("Club", 6),), move=2),
    Profile("Flier", (Arm("Club", 6),), move=3, flies=True),
    Profile("Archer", (Arm("Bow", 6, 1, 12),), move=5),
)
ENDS = {"a": {"x": [14, 22], "y": [1, 5]}, "b": {"x": [14, 22], "y": [31, 35]}}
IN_THE_WAY = {
    "nothing": [],
    "a marsh": [("difficult", [0, 36], [12, 24])],
    "a gate": [("blocking", [0, 17], [17, 19]), ("blocking", [19, 36], [17, 19])],
    "a hut": [("blocking", [15, 21], [16, 20])],
    "a hall": [("blocking", [12, 24], [15, 21])],
    "a long wall": [("wall", [8, 28], [18, 18.5])],
    "a wall from the edge": [("wall", [0, 24], [18, 18.5])],
}


@pytest.mark.parametrize("what", IN_THE_WAY)
def test_the_script_gets_to_an_enemy_that_stands_still(what):
    obstacles = [{"kind": kind, "x": x, "y": y} for kind, x, y in IN_THE_WAY[what]]
    table = TableGame(HUNTERS, {"deployment": ENDS, "obstacle": obstacles, "victory": {"turn_limit": 60}}, {})
    stalls = {
        each.name: table.simulate(each.name, "Post", trials=300).probability("by_tie_break") for each in HUNTERS[1:]
    }
    assert {name: share for name, share in stalls.items() if share > (0.02 if obstacles else 0)} == {}


@pytest.mark.parametrize("need", [lambda distance: 2 if distance <= 8 else 6, lambda distance: 2 + distance // 7])
def test_the_script_comes_nearer_for_a_much_better_shot(need):
    """From 30 inches the post would nearly always last. From within 8, two dice a round fell it in about six."""

    @rule
    def shoot(dice, attacker, defender, distance):
        return successes(dice, "to hit", attacker.attacks, D6, need(distance))

    units = Profile("Post", (Arm("None", 0),), health=10), Profile("Gunner", (Arm("Gun", 2, 1, 30),), move=6)
    table = TableGame(units, {"deployment": ENDS}, {}, has_weapons=False, attack=shoot)
    assert table.simulate("Gunner", "Post", trials=300).probability("by_tie_break") < 0.1
