"""A seed gives the same fights on a table, however they are played and whatever the units are called."""

from random import Random

import numba
import numpy as np
import pytest

from squad_games import PARTS, host_game, squad_game
from table_games import RAID, SOLDIERS, TableGame, attack_rule, random_game, shooting_game, warcry
from table_referee import judge
from warodds import InputError
from warodds.engine.compiled.kernels import Kernel

SQUAD = "2 Rifleman + Gunner + Raider + Drone"
WARBAND = "Spearmen + Rangers + Ghouls + Captain"
BRIEF = TableGame(SOLDIERS, RAID, {"size": (48, 36), "rounds": 2})
"""It is quick to learn."""


def assert_narrated_as_compiled(table, a, b, player, seed, trials=2):
    """A simulation gives only totals, so each trial is what it adds to those before it."""
    before = None
    for trial in range(trials):
        told = table.explain(a, b, player, seed=seed, trial=trial).outcomes
        frame = table.simulate(a, b, player, seed=seed, trials=trial + 1).to_frame(joint=True)
        counts = (frame.set_index(list(told))["probability"] * (trial + 1)).round()
        added, before = counts if before is None else counts.sub(before, fill_value=0), counts
        assert list(added[added != 0].index) == [tuple(told.values())]


@pytest.mark.parametrize("player", ["random", "script"])
@pytest.mark.parametrize("seeds", [range(3), pytest.param(range(3, 11), marks=pytest.mark.slow)])
def test_a_narration_is_the_trial_that_was_simulated(seeds, player):
    for seed in seeds:
        table, random = random_game(seed), Random(seed)
        assert_narrated_as_compiled(table, table.team(random, 6), table.team(random, 6), player, seed)


@pytest.mark.parametrize("seeds", [range(2), pytest.param(range(2, 10), marks=pytest.mark.slow)])
def test_so_is_that_of_a_squad_game(seeds):
    for seed in seeds:
        table, random = squad_game(seed, None if seed % 3 else PARTS), Random(seed)
        player = ("random", "script")[seed % 2]
        assert_narrated_as_compiled(table, table.team(random, 4), table.team(random, 4), player, seed)


@pytest.mark.slow
@pytest.mark.parametrize("player", ["learned", "search"])
def test_so_is_that_of_a_learner_or_a_search_with_heroes_and_reserves(player):
    assert_narrated_as_compiled(host_game(), WARBAND, WARBAND, player, 1)


@pytest.mark.slow
@pytest.mark.parametrize(("player", "team"), [("learned", SQUAD), ("search", "Rifleman + Raider")])
@pytest.mark.parametrize("to_the_death", [False, True])
def test_so_is_that_of_a_learner_or_a_search(player, team, to_the_death):
    assert_narrated_as_compiled(shooting_game(to_the_death), team, team, player, 1, trials=3)


@pytest.mark.parametrize(
    ("player", "trials"),
    [
        ("random", 900),
        ("script", 900),
        *(pytest.param(*each, marks=pytest.mark.slow) for each in (("learned", 900), ("search", 12))),
    ],
)
def test_workers_change_no_number(player, trials):
    one, three = (BRIEF.simulate(SQUAD, SQUAD, player, trials=trials, workers=workers).joint for workers in (1, 3))
    assert one == three
    assert len(one) > 1


@pytest.mark.parametrize("player", ["random", "script"])
def test_workers_change_no_number_in_a_squad_game(player):
    one, three = (host_game().simulate(WARBAND, WARBAND, player, trials=900, workers=each).joint for each in (1, 3))
    assert one == three
    assert len(one) > 1


@pytest.mark.parametrize("player", ["random", "script"])
@pytest.mark.parametrize(
    ("seed", "table"), list(enumerate([*map(random_game, range(3)), *map(squad_game, range(3)), host_game()]))
)
def test_a_fight_leaves_nothing_behind_for_the_next(seed, table, player):
    """Line-ups of all sizes are fought in one order and in another, with the same dice for each."""
    generator = np.random.default_rng(seed)
    shares = np.full(len(table.units), 1 / len(table.units))
    a, b = generator.multinomial(generator.integers(1, table.most_units + 1, (2, 60)), shares)
    forwards, backwards = np.arange(60), np.arange(60)[::-1]
    first, second = (table.endings(a[order], b[order], player, trials=order) for order in (forwards, backwards))
    assert first.tolist() == second[::-1].tolist()


def test_plain_python_gives_the_same_fights(monkeypatch):
    compiled = warcry().simulate("Bog Archer + Otterhound", "Stoker + Soot Harpy", trials=6).joint
    monkeypatch.setattr(numba.config, "DISABLE_JIT", True)
    monkeypatch.delattr(Kernel, "entry_point")
    assert warcry().simulate("Bog Archer + Otterhound", "Stoker + Soot Harpy", trials=6).joint == compiled


def disguised(table):
    """Its names sort the other way, its prices are other ones, and its rows are reversed."""
    names = sorted(each.name for unit in table.units for each in (unit, *unit.weapons))
    alias = {
        name: f"{'ZYXWVUTSRQPONMLKJIHGFEDCBA'[place % 26]}x{chr(97 + place // 26)}" for place, name in enumerate(names)
    }
    units = [
        unit._replace(
            name=alias[unit.name],
            points=1000 - 7 * place,
            weapons=tuple(each._replace(name=alias[each.name]) for each in unit.weapons),
        )
        for place, unit in enumerate(table.units)
    ]
    return table.but(units=tuple(units[::-1])), alias


@pytest.mark.parametrize("table", [*map(random_game, range(6)), squad_game(0), host_game()])
def test_names_points_and_row_order_change_no_fight(table):
    other, alias = disguised(table)
    a, b = ({unit.name: 1 for unit in units[: table.most_units]} for units in (table.units, table.units[1:]))
    renamed = ({alias[name]: 1 for name in reversed(team)} for team in (a, b))
    assert table.simulate(a, b, trials=200).joint == other.simulate(*renamed, trials=200).joint


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """An empty one. The kernel is in memory already."""
    BRIEF.simulate(SQUAD, SQUAD, trials=1)
    monkeypatch.setenv("WARODDS_CACHE", str(tmp_path))
    return tmp_path


@pytest.mark.slow
def test_names_points_and_row_order_change_no_trained_player(cache):
    plain = BRIEF.but().setup("learned").players
    (stored,) = cache.iterdir()
    stored.unlink()
    assert disguised(BRIEF)[0].setup("learned").players == plain
    assert BRIEF.setup().played_by("learned", training_seed=1).players != plain


@pytest.mark.slow
def test_a_cold_cache_a_warm_one_and_a_damaged_one_give_the_same_numbers(cache):
    def fought():
        """A game that is made anew remembers nothing."""
        return BRIEF.but().simulate(SQUAD, SQUAD, "learned", trials=500).joint

    cold, (stored,) = fought(), cache.iterdir()
    whole, written = stored.read_bytes(), stored.stat().st_mtime_ns
    assert (fought(), stored.stat().st_mtime_ns) == (cold, written)
    middle = len(whole) // 4
    stored.write_bytes(whole[:middle] + (b"1" if whole[middle] != ord("1") else b"2") + whole[middle + 1 :])
    assert (fought(), stored.read_bytes()) == (cold, whole)


def test_editing_a_rule_a_roster_or_the_table_compiles_nothing(cache, monkeypatch):
    before = BRIEF.simulate(SQUAD, SQUAD, trials=300).joint
    monkeypatch.delattr(Kernel, "_compile")
    edited = [
        BRIEF.but(attack=attack_rule(("cover",), has_weapons=True)),
        BRIEF.but(units=tuple(unit._replace(health=1) for unit in SOLDIERS)),
        BRIEF.but(arguments=BRIEF.arguments | {"rounds": 3}),
    ]
    assert all(each.simulate(SQUAD, SQUAD, trials=300).joint != before for each in edited)
    assert list(cache.iterdir()) == []


def test_given_rolls_are_the_dice_of_the_attacks_in_order():
    faces = Random(1).choices(range(1, 7), k=400)
    told, again = (shooting_game(True).explain(SQUAD, SQUAD, rolls=faces) for _ in range(2))
    used = [face for roll in told.rolls for face in roll.faces]
    assert used
    assert [*used, *told.unused_rolls] == faces
    assert told.lines() == again.lines()
    assert judge(shooting_game(True), told)["death"]
    with pytest.raises(InputError, match="rolls: 1 given, but the roll 'to hit' needs"):
        shooting_game(True).explain(SQUAD, SQUAD, rolls=[6])
