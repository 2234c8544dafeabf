"""Prices are fought between armies that keep to a game's `Army`."""

from dataclasses import replace

import numpy as np
import pytest

from army_rules import (
    QUICK,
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
from warodds import InputError
from warodds.balance import price
from warodds.balance.fighting.challenges import Challengers
from warodds.balance.fighting.draws import Draws
from warodds.balance.fighting.field import gather_field
from warodds.balance.fighting.mixed import MixedArmies
from warodds.balance.fighting.pairings import Entrants
from warodds.balance.fighting.runner import FightRunner
from warodds.balance.fighting.uncertainty import standard_error
from warodds.balance.options import read_options
from warodds.balance.prices.mixed import MixedSearch
from warodds.balance.repricing.drafts import Draft
from warodds.balance.repricing.revision import Revision, priced_afresh
from warodds.battles.setup import BattleSetup
from warodds.publish.balance.sentences import basis_lines
from warodds.rules import Per


def in_the_ring(rows, rules, options=(), **ring):
    game = game_of(rules)
    roster, runner = roster_of(rows, game, options), FightRunner(Ring(**ring), Counting(), 1)
    field, _ = gather_field(runner.setup, roster.units, enemies_only=False, mixed=True, army=game.army)
    field = replace(field, size=lambda log_prices, playing: rules["points"])
    return roster, runner, field, np.log([unit.points for unit in field.entrants.units])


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
    kind_of = {field.entrants.units[kind]: kind for kind in field.playing}
    changed = [unit for unit in roster.options if unit.base_unit in kind_of]
    if not changed:
        assert len(in_some_legal_army(rules, rows)) < 2
        return
    kinds = np.array([kind_of[unit.base_unit] for unit in changed])
    challengers = Challengers(Entrants(tuple(changed), field.entrants.doctrines[kinds]), kinds, log_prices[kinds] + 0.2)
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
    is_hero = np.array([unit.hero for unit in field.entrants.units])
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


@pytest.fixture
def sizes(monkeypatch):
    """The models on side A in each job, by the names of the units."""
    jobs, job = [], BattleSetup.job

    def recorded(setup, units, lineups, seed):
        jobs.append((np.array([unit.name for unit in units])[lineups.unit[:, 0]], lineups.models[:, 0]))
        return job(setup, units, lineups, seed)

    monkeypatch.setattr(BattleSetup, "job", recorded)
    return jobs


def last_armies_cost(sizes, result):
    names, models = sizes[-1]
    return (np.vectorize(by_name(result).get)(names) * models).sum(axis=1).mean()


@pytest.mark.parametrize(
    ("rules", "keywords", "listed", "points"),
    [
        (WARBAND, {}, 1, 300),
        (WARBAND, {}, None, 300),
        (WARBAND, {"budget": 200}, 1, 200),
        (WARBAND, {"budget": 200}, None, 200),
        (WARBAND, {"anchor": "Red Thug"}, 1, 300),
        ({"points": 600}, {}, 2, 600),
        (None, {"budget": 500}, 1, 500),
        (None, {"budget": 200, "armies": "mixed"}, 1, 200),
    ],
)
def test_armies_cost_their_points_at_the_fair_prices(sizes, rules, keywords, listed, points):
    game, rows = game_of(rules), [row | {"points": listed and row["points"] * listed} for row in band()]
    result = price(roster_of(rows, game), game=game, **QUICK | keywords)
    assert last_armies_cost(sizes, result) == pytest.approx(points, rel=0.08)
    assert result.basis.army_points == points


def test_the_scale_of_the_points_changes_no_fight_and_one_wrong_price_next_to_none():
    def fair(points, rows):
        game = game_of(WARBAND | {"points": points})
        return by_name(price(roster_of(rows, game), game=game, **QUICK | {"trials": 2000})).to_numpy()

    usual = fair(300, band())
    assert fair(1200, [row | {"points": 4 * row["points"]} for row in band()]) == pytest.approx(4 * usual)
    assert fair(300, [band()[0] | {"points": 700}, *band()[1:]]) == pytest.approx(usual, rel=0.05)


def test_the_basis_says_what_the_armies_were():
    def said(rules, **keywords):
        game = game_of(rules)
        return " ".join(basis_lines(price(roster_of(band(), game), game=game, **QUICK | keywords).basis))

    assert "A legal army has one faction, at most 250 points, 3 to 9 units and 1 to 2 with hero." in said(
        WARBAND, budget=250
    )
    assert "Armies of one kind ignore the game's rules for a legal army." in said(WARBAND, armies="pure")
    assert "Armies are of about 400 points." in said(None, budget=400)


def test_a_unit_over_its_share_fights_in_the_smallest_game_that_allows_it():
    giant = {"name": "Giant", "faction": "Red", "attacks": 12, "wounds": 30, "points": 200}
    rows, rules = band(giant), {"points": 300, "units": (1, None), "requires": {}, "unit_share": 0.4}
    roster, runner, field, log_prices = in_the_ring(rows, rules)
    list(MixedArmies(runner, field, log_prices).play(200, Draws(1, "any"), jitter=0))
    armies = list(map(names_in, runner.setup.armies))
    costs = [sum(roster[name].points * count for name, count in army.items()) for army in armies if "Giant" in army]
    assert np.mean(costs) == pytest.approx(200 / 0.4, rel=0.05)


def test_a_price_says_when_its_armies_were_not_as_asked():
    def caveats(rules, *more, **keywords):
        game = game_of(rules)
        return by_name(price(roster_of(band(*more), game), game=game, **QUICK | keywords), "caveat").fillna("")

    giant = {"name": "Giant", "faction": "Red", "attacks": 12, "wounds": 30, "points": 250}
    assert "no army of 150 points can have it" in caveats(WARBAND | {"points": 150}, giant)["Giant"]
    assert caveats(WARBAND | {"points": 5000}).str.contains("cannot spend 5,000 points").all()
    assert "cannot spend 3,000 points" in caveats(None, budget=3000)["Red Thug"]
    strict = caveats({"points": 300, "requires": {"hero": (1, 1)}, "unit_share": 0.18})
    assert "more than one unit may, which is 54 points" in strict["Blue Brute"]
    assert "priced in armies of about" in strict["Blue Brute"]
    assert "Every army of its faction has exactly 1 with hero" in strict["Red Chief"]
    assert strict["Red Thug"] == ""


@pytest.mark.parametrize(
    ("rules", "most"),
    [({"requires": {"hero": (1, 1)}}, None), ({"requires": {"hero": (1, 3)}}, 1), ({"units": (6, 6)}, None)],
)
def test_prices_do_not_drift_where_a_count_leaves_no_choice(rules, most):
    """No army can show what its one hero is worth, so it should cost about what it does where it may be left out."""

    def fair(rules, most):
        game, rows = (
            game_of({"points": 300} | rules),
            [row | {"max": most if row["hero"] == "yes" else None} for row in band()],
        )
        return by_name(price(roster_of(rows, game), game=game, **QUICK | {"trials": 1500})).to_numpy()

    assert fair(rules, most) == pytest.approx(fair({}, None), rel=0.15)


def test_a_roster_with_no_legal_army_has_reasons_and_so_has_an_option():
    game = game_of(WARBAND | {"requires": {"beast": (1, 1)}})
    assert by_name(price(roster_of(band(), game), game=game, **QUICK), "reason").str.startswith("No legal army").all()
    game, wand = game_of({"requires": {"magic": (0, 0)}}), {"unit": "Red Chief", "option": "Wand", "magic": 1}
    assert price(roster_of(band(), game, [wand]), game=game, **QUICK).options["reason"][0].startswith("No legal army")


def test_a_budget_too_small_for_the_counts_is_refused():
    game = game_of({"points": 900, "units": (3, Per(100))})
    with pytest.raises(InputError, match=r"budget: .* at 250 points, it needs at least 3 units, but allows at most 2"):
        price(roster_of(band(), game), game=game, budget=250)


def test_watching_fights_again_only_when_new_points_change_the_size_of_an_army():
    game = game_of(WARBAND)

    def draft(rows):
        roster = roster_of(rows, game)
        return Draft(roster, read_options(game, roster, QUICK), {})

    last = priced_afresh(draft(band()), lambda done, planned: None)
    assert not Revision(last, draft([band()[0] | {"points": 700}, *band()[1:]])).needs_fights
    assert Revision(last, draft([row | {"points": 2 * row["points"]} for row in band()])).needs_fights
    assert Revision(last, draft([band()[0], band()[1] | {"hero": "yes"}, *band()[2:]])).needs_fights
