"""The attack tables, read as a fight reads them, against odds that are worked out apart from them."""

from dataclasses import replace
from itertools import product
from types import SimpleNamespace

import numpy as np
import pytest

import squads
from squads import binomial, lost_to
from warodds import RuleError
from warodds.battles.attack_odds import odds_of, odds_of_unit_rule
from warodds.battles.attack_tables import AttackTables, attack_in_full
from warodds.engine.lookups import LOTS, Tables, attach, entry
from warodds.engine.rolled import RolledDice
from warodds.engine.stream import Stream
from warodds.rules import D6, AttackSituation, Wounds, passes, roll, successes

UNITS = squads.read().units
RULE = squads.game.battle_rules.attack_rule(squads.volley)


def attached(words):
    fight = SimpleNamespace(tables=Tables())
    attach(fight, words)
    return fight.tables


def between(attack, a, b, **more):
    return attached(AttackTables(replace(RULE, function=attack, **more)).for_teams(a, b))


def chances_at(tables, place):
    chances, below = {}, 0
    while below < LOTS:
        chances[entry(tables, place)] = (entry(tables, place + 1) - below) / LOTS
        below, place = entry(tables, place + 1), place + 2
    return chances


def situations(armament, defender):
    ends = {armament.least + 1, armament.most, 12, 13} & set(range(armament.least + 1, armament.most + 1))
    ways = [(each, 0) for each in ends] + [(1, gap) for gap in (5, 6, 100) if not armament.least]
    counts, targets = range(1, armament.carried + 1, 2), {1, 2, defender.models + 1}
    for (distance, gap), cover, *models in product(ways, (False, True), counts, targets, range(defender.wounds)):
        yield AttackSituation(distance, cover, gap > 0, gap > 0, *models, False, gap)


@pytest.fixture(scope="module")
def tables():
    return AttackTables(RULE)


@pytest.mark.parametrize("attacker", range(len(UNITS)))
def test_every_case_has_its_own_odds(attacker, tables):
    """The tables grow as each attacker is added, and with that the trace reads more."""
    words = attached(tables.for_teams([UNITS[attacker]], UNITS[1:4]))
    for (place, armament), defender in product(enumerate(RULE.armaments(UNITS[attacker])), (1, 3)):
        for situation in situations(armament, UNITS[defender]):
            expected = lost_to(UNITS[attacker], armament.weapon, UNITS[defender], situation)
            assert chances_at(words, odds_of(words, 0, place, defender, situation)) == pytest.approx(
                expected, abs=1e-15
            )


def test_a_rule_with_no_trace_has_the_same_odds():
    def untraceable(dice, attacker, weapon, defender, situation):
        hits = [successes(dice, "to hit", situation.count, D6, 4), 0]
        hits.sort(key=lambda each: -each)
        return Wounds(hits.pop(hits.index(max(hits))), each=2)

    tables = AttackTables(replace(RULE, function=untraceable))
    words = attached(tables.for_teams(UNITS[1:2], UNITS[3:4]))
    assert tables._strikes.leaves_read() is None
    assert chances_at(words, odds_of(words, 0, 0, 1, AttackSituation(count=2, hurt=2))) == {0: 0.25, 1: 0.5, 3: 0.25}


def test_lumps_are_followed_however_many_there_are():
    words = between(lambda dice, a, w, d, s: Wounds(8 * s.count, each="d1+1"), UNITS[1:2], UNITS[3:4])
    assert chances_at(words, odds_of(words, 0, 0, 1, AttackSituation(count=5))) == {60: 1}


def test_fatigue_is_looked_up_where_a_game_tires():
    words = between(lambda dice, a, w, d, s: 2 - s.fatigued, UNITS[1:2], UNITS[3:4], tires=True)
    found = [chances_at(words, odds_of(words, 0, 0, 1, AttackSituation(fatigued=each))) for each in (False, True)]
    assert found == [{2: 1}, {1: 1}]


def test_a_job_that_needs_few_tables_carries_few_and_every_job_the_same_odds():
    tables, everyone = AttackTables(RULE), np.arange(len(UNITS))
    full = attached(whole := tables.for_fights(UNITS, np.array([[everyone, everyone]])))
    few = attached(again := tables.for_teams(UNITS[:1], UNITS[1:2]))
    assert len(again) < len(whole) / 4
    situation = AttackSituation(8, count=3, targets=5)
    assert chances_at(few, odds_of(few, 0, 0, 1, situation)) == chances_at(full, odds_of(full, 0, 0, 1, situation))


def test_a_whole_units_damage():
    tinkers, reavers, _, ogres, _, slingers = UNITS
    damage = AttackTables(RULE).unit_damage([tinkers, reavers, slingers], [reavers, ogres])
    assert damage[0, :, 0] == pytest.approx([3 * 2 / 3 * 1 / 3, 4985 / 1728])
    assert damage[1, :, 1] == pytest.approx([5 * 1 / 2 * 1 / 2, 0])
    assert damage[2, :, 0] == pytest.approx([5 * 1 / 3 * 1 / 3, 5 * 1 / 3 * 1 / 3 + 2 * 1 / 3 * 2 / 3])


class TestUnitRules:
    def test_each_has_its_odds_for_each_kind(self):
        rules = (
            lambda dice, unit: passes(dice, "nerve", D6, unit.skill),
            lambda dice, unit: successes(dice, "rally", unit.models, 2, 2),
        )
        words = between(squads.volley, UNITS[:1], UNITS[1:2], unit_rules=rules)
        assert chances_at(words, odds_of_unit_rule(words, 0, 0)) == pytest.approx({0: 1 / 3, 1: 2 / 3})
        assert chances_at(words, odds_of_unit_rule(words, 1, 1)) == binomial(5, 0.5)

    def test_one_that_the_game_lacks_gives_0(self):
        rules = (None, lambda dice, unit: unit.models)
        words = between(squads.volley, UNITS[:1], UNITS[1:2], unit_rules=rules)
        assert [chances_at(words, odds_of_unit_rule(words, 1, number)) for number in range(2)] == [{0: 1}, {5: 1}]
        in_full = [
            attack_in_full(replace(RULE, unit_rules=rules), UNITS, RolledDice(Stream(0, 0)), 1, each)
            for each in range(2)
        ]
        assert in_full == [0, 5]

    def test_a_result_below_0_is_refused(self):
        with pytest.raises(RuleError, match="gave -1 as its result"):
            between(squads.volley, UNITS[:1], UNITS[1:2], unit_rules=(lambda dice, unit: roll(dice, "dash", 3) - 2,))
