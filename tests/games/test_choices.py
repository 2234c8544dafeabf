"""What must hold of any battle that lists choices: the bundled fights, and the examples on a table."""

import pickle
import runpy
from collections import Counter
from importlib import import_module
from random import Random

import pytest

from improvements import ROSTERS, priced_scenarios, random_team
from staging import score, score_error
from support import EXAMPLES
from warodds import read_roster
from warodds.battles import decisions
from warodds.battles.victory import A, B
from warodds.engine.records import as_array, copy_into, fields_of, words_of
from warodds.engine.rolled import RolledDice
from warodds.engine.stream import Stream
from warodds.game import bundled_games
from warodds.questions.grid import read_grid

pytestmark = pytest.mark.usefixtures("shared_fights")

SEQUENCES = {"urban-war": "urban_war.skirmish.fight", "nations-at-war": "nations_at_war.firefight.play"}
CHANGING = {"state", "memory", "saved", "choice", "choices", "minds"}
EVEN, CLEARLY = 4.5, 3


def on_a_table(name):
    game = runpy.run_path(str(EXAMPLES / f"{name}.py"))["game"]
    tables = {part: path for part in ("weapons", "special") if (path := EXAMPLES / f"{name}_{part}.csv").exists()}
    return game, read_roster(EXAMPLES / f"{name}_units.csv", game=game, **tables), "script"


def bundled(game):
    return game, read_roster(ROSTERS[game.name][-1]), "best"


BATTLES = [*map(bundled, bundled_games()), on_a_table("warcry"), on_a_table("age_of_fantasy")]
every_battle = pytest.mark.parametrize(("game", "roster", "usual"), BATTLES, ids=[each[0].name for each in BATTLES])
every_bundled = pytest.mark.parametrize("game", bundled_games(), ids=lambda game: game.name)


def mirror(game, roster, seed, size):
    team, scenarios = dict(random_team(Random(seed), roster, size)), priced_scenarios(game)
    return {"roster": roster, "a": team, "b": team, "scenario": scenarios[seed % len(scenarios)], "seed": seed}


def pooled(runs):
    """In standard errors above an even score."""
    return sum(score(run) - 0.5 for run in runs) / score_error(*runs)


@every_battle
def test_random_play_is_fair_and_loses_to_the_usual_play(game, roster, usual):
    fights = [mirror(game, roster, seed, 2 + seed) | {"trials": 400, "b_tactics": "random"} for seed in range(5)]
    assert abs(pooled([game.battle.simulate(**each, a_tactics="random") for each in fights])) < EVEN
    assert pooled([game.battle.simulate(**each, a_tactics=usual) for each in fights]) > 3 * CLEARLY


@pytest.mark.slow
@every_battle
def test_random_play_keeps_to_the_rules_at_every_size(game, roster, usual):
    """The fight stops with an error at an illegal choice, and so does the count at an impossible ending."""
    for seed, size in enumerate((1, 3, 7, 13, 20, 40 if game in bundled_games() else 15)):
        run = game.battle.simulate(
            **mirror(game, roster, seed, size), a_tactics="random", b_tactics="random", trials=50
        )
        assert sum(run.joint.values()) == 50
        assert set(run.tactics["a"].values()) == {"random"}


@pytest.mark.slow
@every_battle
def test_search_beats_the_usual_play_from_either_side(game, roster, usual):
    """Ten mirrors are played over and over until its lead is clear."""
    as_a, as_b = [], []
    for turn in range(12):
        fights = [mirror(game, roster, seed, 3) | {"trials": 10, "seed": 10 * turn + seed} for seed in range(10)]
        as_a += [game.battle.simulate(**each, a_tactics="search", b_tactics=usual) for each in fights[:5]]
        as_b += [game.battle.simulate(**each, a_tactics=usual, b_tactics="search") for each in fights[5:]]
        if sum(map(score, as_a)) - sum(map(score, as_b)) > CLEARLY * score_error(*as_a, *as_b):
            return
    pytest.fail("search did not clearly lead in 1,200 fights")


@pytest.mark.parametrize("player", ["random", pytest.param("search", marks=pytest.mark.slow)])
@every_battle
def test_narrated_fights_are_the_simulated_ones(game, roster, usual, player):
    fight = mirror(game, roster, 1, 3) | {"a_tactics": player, "b_tactics": usual}
    told = [game.battle.explain(trial=trial, **fight) for trial in range(3)]
    counted = game.battle.simulate(trials=3, **fight).to_frame(joint=True)
    expected = counted.set_index(list(told[0].outcomes))["count"].to_dict()
    assert Counter(tuple(each.outcomes.values()) for each in told) == expected


class Game:
    """A bundled fight in plain Python, a decision at a time, with dice for each that hang on nothing before it."""

    def __init__(self, game, seed, size):
        module = import_module(f"warodds.games.{SEQUENCES[game.name]}")
        self.rules, self.doctrines, self.seed = module.SEQUENCE, module.DOCTRINES, seed
        random, roster = Random(seed), read_roster(ROSTERS[game.name][-1])
        inputs = mirror(game, roster, seed, size) | {"b": dict(random_team(random, roster, size))}
        del inputs["seed"]
        grid = read_grid(game.battle.inputs, inputs | {"a_tactics": "advance", "b_tactics": "advance"})
        self.prepared = game.battle.prepare(game.battle.inputs(grid.fixed))
        self.lay_out = game.battle.procedure.lay_out

    def dice(self, step):
        return RolledDice(Stream(self.seed, step), record=False)

    def deployed(self, tactics=decisions.Tactics.SCRIPT):
        fight = self.lay_out(self.prepared)
        fight.minds.tactics[A] = fight.minds.tactics[B] = tactics
        self.rules.deploy(dice := self.dice(0), fight)
        self.rules.move_on(dice, fight)
        return fight

    def take(self, fight, choice, step):
        self.rules.apply(dice := self.dice(step), fight, choice)
        self.rules.move_on(dice, fight)

    def by_doctrine(self, fight, first=1):
        """Each state in turn."""
        for step in range(first, 10**6):
            if fight.state.is_over:
                return
            self.doctrines.pick(fight, fight.choice)
            self.take(fight, fight.choice, step)
            yield part(fight, "state")

    def at_random(self, fight):
        random = Random(self.seed)
        for step in range(1, 10**6):
            if fight.state.is_over:
                return
            self.rules.list_choices(fight, fight.choices)
            yield fight.choices.listed[: fight.choices.count]
            self.take(fight, fight.choices.listed[random.randrange(fight.choices.count)], step)


def part(fight, name):
    return pickle.dumps(as_array(fight)[name].tolist())


def constants(fight):
    return [part(fight, name) for name in fields_of(type(fight)) if name not in CHANGING]


@every_bundled
def test_the_state_is_a_few_kilobytes(game):
    assert words_of(Game(game, 0, 2).deployed().state).nbytes <= 16_384


@every_bundled
@pytest.mark.parametrize("seed", range(3))
def test_a_copy_of_the_state_and_memory_plays_on_alike_and_nothing_else_changes(game, seed):
    played = Game(game, seed, 4)
    fight = played.deployed()
    before, whole = constants(fight), list(played.by_doctrine(fight))
    assert constants(fight) == before
    for steps in (len(whole) // 3, 2 * len(whole) // 3):
        fight, copy = played.deployed(), played.deployed()
        assert [state for _, state in zip(range(steps), played.by_doctrine(fight), strict=False)] == whole[:steps]
        copy_into(copy, copy.state, fight.state)
        copy_into(copy, copy.memory, fight.memory)
        assert list(played.by_doctrine(copy, steps + 1)) == whole[steps:]


@every_bundled
@pytest.mark.parametrize("seed", range(3))
def test_listed_choices_are_legal_and_no_player_changes_the_state(game, seed):
    played = Game(game, seed, 3)
    fight, most = played.deployed(decisions.Tactics.RANDOM), 0
    for _, listed in zip(range(25), played.at_random(fight), strict=False):
        before, most = part(fight, "state"), max(most, len(listed))
        assert listed
        assert all(played.rules.is_legal(fight, choice) for choice in listed)
        played.doctrines.pick(fight, fight.choices.listed[0])
        assert played.rules.is_legal(fight, fight.choices.listed[0])
        fight.choices.count = 1
        played.doctrines.suggest(fight, fight.choices)
        played.rules.list_choices(fight, fight.choices)
        assert part(fight, "state") == before
    assert most > 5


@every_bundled
def test_a_player_that_picks_an_illegal_choice_is_stopped(game):
    played = Game(game, 0, 2)

    def for_a_unit_that_is_not_there(fight, choice):
        played.doctrines.pick(fight, choice)
        choice.unit = 39

    cheating, _ = decisions.whole_fight(played.rules, played.doctrines._replace(pick=for_a_unit_that_is_not_there))
    with pytest.raises(ValueError, match="do not allow"):
        cheating(played.dice(0), played.lay_out(played.prepared))
