"""Prices are fought between armies that keep to a game's `Army`."""

from dataclasses import replace

import numpy as np
import pytest

from army_rules import (
    WARBAND,
    Ring,
    band,
    broken_counts,
    game_of,
    in_some_legal_army,
    names_in,
    random_list,
    roster_of,
)
from pricing import Counting, by_name
from warodds.balance import price
from warodds.balance.fighting.challenges import Challengers
from warodds.balance.fighting.draws import Draws
from warodds.balance.fighting.field import gather_field
from warodds.balance.fighting.mixed import MixedArmies
from warodds.balance.fighting.pairings import Cast
from warodds.balance.fighting.runner import FightRunner
from warodds.balance.fighting.uncertainty import standard_error
from warodds.balance.prices.mixed import MixedSearch

QUICK = {"trials": 400, "seed": 1, "effort": "quick", "tactics": "advance", "scenario": "near", "workers": 1}


def in_the_ring(rows, rules, options=(), **ring):
    game = game_of(rules)
    roster, runner = roster_of(rows, game, options), FightRunner(Ring(**ring), Counting(), 1)
    field, _ = gather_field(runner.setup, roster.units, enemies_only=False, mixed=True, army=game.army)
    field = replace(field, size=lambda log_prices, playing: rules["points"])
    return roster, runner, field, np.log([unit.points for unit in field.cast.units])


@pytest.mark.parametrize("seed", range(24))
def test_every_army_keeps_the_counts_and_every_unit_that_can_be_is_fielded(seed):
    rows, rules = random_list(seed)
    _, runner, field, log_prices = in_the_ring(rows, rules)
    expected = in_some_legal_army(rules, rows)
    if len(expected) > 1:
        list(MixedArmies(runner, field, log_prices).play(60, Draws(seed, "any"), jitter=0.15))
    armies = list(map(names_in, runner.setup.armies))
    assert [army for army in armies if broken_counts(rules, rows, army)] == []
    assert {name for army in armies for name in army} == (expected if len(expected) > 1 else set())


@pytest.mark.parametrize("seed", range(12))
def test_so_does_every_army_around_an_option_or_a_changed_unit(seed):
    """One change makes a wizard, so the changed models count for what they are and not for what they were."""
    rows, rules = random_list(seed)
    rules["requires"]["magic"] = (0, 2)
    options = [
        {"unit": row["name"], "option": name, "points": 20, "max": most, "magic": magic, "wounds": 1}
        for row in rows
        for name, most, magic in (("Shield", 1, None), ("Wand", None, 1))
    ]
    roster, runner, field, log_prices = in_the_ring(rows, rules, options)
    kind_of = {field.cast.units[kind]: kind for kind in field.playing}
    changed = [unit for unit in roster.options if unit.base_unit in kind_of]
    if not changed:
        assert len(in_some_legal_army(rules, rows)) < 2
        return
    kinds = np.array([kind_of[unit.base_unit] for unit in changed])
    challengers = Challengers(Cast(tuple(changed), field.cast.doctrines[kinds]), kinds, log_prices[kinds] + 0.2)
    scores = MixedArmies(runner, field, log_prices).challenge(challengers, 1, 1, Draws(seed, "any"))
    wizards = [row | {"name": f"{row['name']} with Wand", "magic": 1} for row in rows]
    fielded = {unit for army in runner.setup.armies for unit in army}
    assert [(each != 0).any() for each in scores] == [unit in fielded for unit in changed]
    assert {unit for unit in changed if unit.name.endswith("Shield")} <= fielded
    for army in map(names_in, runner.setup.armies):
        assert not broken_counts(rules, rows + wizards, army), army
        assert all(count == 1 for name, count in army.items() if name.endswith("Shield"))


def long_list(**columns):
    random = np.random.default_rng(5)
    points = np.exp(random.uniform(np.log(50), np.log(330), 24)).round()
    return [
        band()[1]
        | {"name": f"U{number}", "faction": "ABC"[number % 3], "points": each, "wounds": number + 1}
        | {"hero": "yes" if number < 9 else "no"}
        | columns
        for number, each in enumerate(points)
    ]


@pytest.mark.parametrize(
    "rules",
    [
        {"points": 1000, "units": (3, 15), "requires": {"hero": (1, 3)}},
        {"points": 1000, "copies": 2, "requires": {"hero": (0, 2)}},
    ],
)
def test_armies_spend_their_points_whether_the_core_is_cheap_or_dear(rules):
    _, runner, field, log_prices = in_the_ring(long_list(), rules)
    played = list(MixedArmies(runner, field, log_prices).play(400, Draws(1, "any")))
    core, log_ratio = (np.concatenate([getattr(each, name) for each in played]) for name in ("core", "log_ratio"))
    leads = [np.r_[log_ratio[core[:, 0] == kind], -log_ratio[core[:, 1] == kind]].mean() for kind in field.playing]
    spent = np.array([sum(unit.points * count for unit, count in army.items()) for army in runner.setup.armies])
    assert np.abs(leads).max() < 0.02
    assert spent.mean() == pytest.approx(1000, rel=0.015)
    assert (np.abs(spent - 1000) < 150).mean() > 0.95


def test_no_unit_over_its_share_joins_an_army():
    rules = {"points": 1000, "unit_share": 0.25, "requires": {"hero": (1, 3)}}
    _, runner, field, log_prices = in_the_ring(long_list(), rules)
    too_dear = log_prices > np.log(250)
    for played in MixedArmies(runner, field, log_prices).play(100, Draws(1, "any")):
        assert not (too_dear[played.kind] & (played.share > 0) & (played.kind != played.core[..., None])).any()
    assert too_dear.any()


def test_true_prices_are_found_for_heroes_and_the_rest():
    rules = {"points": 1000, "units": (3, 15), "requires": {"hero": (1, 3)}}
    _, runner, field, truth = in_the_ring(long_list(), rules)
    start = replace(MixedSearch.start(field), log_prices=np.full(len(field), truth.mean()))
    search = start.warmed_up(runner, 6, Draws(1, "a")).settled(runner, 1500, Draws(1, "b"))
    solution = search.solve(runner, 4000, Draws(1, "c"))
    errors = solution.log_prices - solution.log_prices.mean() - (truth - truth.mean())
    is_hero = np.array([unit.hero for unit in field.cast.units])
    assert np.median(np.abs(errors)) < 0.02
    assert (np.abs(errors) < 4 * standard_error(solution.blocks.T)).all()
    assert abs(errors[is_hero].mean() - errors[~is_hero].mean()) < 0.02


def test_a_game_with_an_army_is_priced_in_it_and_a_faction_with_no_hero_is_told_why_not():
    game = game_of(WARBAND)
    rows = band({"name": "Stray", "faction": "Green", "attacks": 3, "wounds": 3, "points": 40})
    result = price(roster_of(rows, game), game=game, **QUICK)
    assert (result.basis.armies, result.basis.army_points, result.basis.army["requires"]) == (
        "mixed",
        300,
        {"hero": [1, 2]},
    )
    assert by_name(result).drop("Stray").notna().all()
    assert by_name(result, "reason")["Stray"] == (
        "No legal army of its faction can have it. "
        "An army has one faction, at most 300 points, 3 to 9 units and 1 to 2 with hero."
    )
