"""What must hold if a table is to price units. Bounds are in standard errors of a score."""

import numpy as np
import pytest

from squad_games import host_game, squad_game
from table_games import random_game, shooting_game, warcry

EVEN, CLEARLY = 4.5, 5
AWKWARD_SIZES = (1, 2, 15, 16, 17, 32, 33, 40)
"""The table takes units sixteen at a time."""


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


def armies(table, size, fights, seed):
    """A new one for each fight."""
    return np.random.default_rng(seed).multinomial(size, np.full(len(table.units), 1 / len(table.units)), fights)


def lead(*scores):
    """How far A is ahead. A score lies in 0..1, so its variance is at most a quarter."""
    return (np.concatenate(scores) - 0.5).sum() / np.sqrt(sum(map(len, scores)) / 4)


def assert_even(runs):
    """Each has its own seed, so that they can be pooled. A bias that they share then shows in far fewer fights."""
    assert {name: each.mean() for name, each in runs.items() if abs(lead(each)) > EVEN} == {}
    assert abs(lead(*runs.values())) < EVEN


def mirrors(table, size, fights, player, seed):
    army = armies(table, size, fights, seed)
    return table.scores(army, army, player, seed)


@pytest.mark.parametrize(
    ("table", "player", "sizes", "fights"),
    [
        (warcry("hold"), "script", AWKWARD_SIZES, 300),
        slow(warcry("majority"), "script", range(1, 41), 400),
        slow(warcry("reaper"), "random", AWKWARD_SIZES, 600),
        slow(warcry("hold"), "learned", AWKWARD_SIZES, 600),
        slow(shooting_game(True), "script", AWKWARD_SIZES, 600),
        (host_game(), "script", AWKWARD_SIZES, 300),
        slow(host_game(), "learned", AWKWARD_SIZES, 400),
        slow(host_game(True), "random", AWKWARD_SIZES, 400),
        slow(host_game(True), "script", range(1, 13), 400),
    ],
)
def test_mirrors_are_even_at_every_size(table, player, sizes, fights):
    assert_even({size: mirrors(table, size, fights * max(8 // size, 1), player, size) for size in sizes})


@pytest.mark.parametrize(
    ("game", "seeds"),
    [(random_game, range(8)), slow(random_game, range(8, 48)), (squad_game, range(4)), slow(squad_game, range(4, 20))],
)
def test_mirrors_are_even_in_random_games(game, seeds):
    tables = {seed: game(seed, symmetric=True) for seed in seeds}
    sizes = {seed: min(1 + seed % 8, table.most_units) for seed, table in tables.items()}
    assert_even({seed: mirrors(table, sizes[seed], 1000, "script", seed) for seed, table in tables.items()})


def test_having_the_initiative_shows_as_uneven():
    table = shooting_game(True)
    zones = {"a": {"x": [6, 42], "y": [8, 10]}, "b": {"x": [6, 42], "y": [26, 28]}}
    table = table.but(
        scenario={"deployment": zones, "initiative": "a"}, arguments=table.arguments | {"turns": "whole-side"}
    )
    assert abs(lead(mirrors(table, 8, 1000, "script", 1))) > EVEN


def with_an_extra_unit(table, size, kind, fights, player):
    army = armies(table, size, fights, kind)
    return table.scores(army + np.eye(len(table.units), dtype=int)[kind], army, player, seed=100 * size + kind)


def where_losses_cost_nothing(table):
    """The rules themselves make a weak unit a burden where removing it scores, or where the share left breaks a tie."""
    keys = table.scenario | {"victory": table.scenario["victory"] | {"tie_break": "draw"}}
    if keys.get("objective"):
        keys["scoring"] = keys["scoring"] | {"more_removed": 0}
    else:
        keys.pop("scoring", None)
    return table.but(scenario=keys)


@pytest.mark.parametrize(
    ("game", "seeds", "player"),
    [
        (random_game, range(5), "script"),
        slow(random_game, range(5, 30), "script"),
        slow(random_game, range(2), "best"),
        (squad_game, range(3), "script"),
        slow(squad_game, range(3, 14), "script"),
    ],
)
def test_a_free_unit_never_hurts_in_random_games_though_it_be_immobile_or_harmless(game, seeds, player):
    runs = {}
    for seed in seeds:
        table = where_losses_cost_nothing(game(seed, symmetric=True))
        size = min(1 + seed % 5, table.most_units - 1)
        runs |= {(seed, kind): with_an_extra_unit(table, size, kind, 400, player) for kind in range(len(table.units))}
    assert {name: each.mean() for name, each in runs.items() if lead(each) < -EVEN} == {}
    assert lead(*runs.values()) > CLEARLY


@pytest.mark.slow
@pytest.mark.parametrize("player", ["script", "best"])
@pytest.mark.parametrize(
    "table", [warcry("hold"), warcry("majority"), shooting_game(), shooting_game(True), host_game()]
)
def test_each_free_unit_clearly_helps(table, player):
    runs = {unit.name: with_an_extra_unit(table, 4, kind, 1000, player) for kind, unit in enumerate(table.units)}
    assert {name: each.mean() for name, each in runs.items() if lead(each) < CLEARLY} == {}


@pytest.mark.slow
@pytest.mark.parametrize("size", [16, 32])
def test_a_free_unit_helps_a_large_army(size):
    assert lead(with_an_extra_unit(warcry(), size, 4, 4000, "script")) > CLEARLY
