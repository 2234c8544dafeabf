"""Faults that odds calculators have shipped, each as a property over any allowed inputs."""

from collections import Counter
from fractions import Fraction
from itertools import pairwise, permutations
from random import Random

import pytest
from hypothesis import Phase, assume, find, given, settings
from hypothesis import strategies as st

from support import QUESTIONS, plausible, situations
from warodds import ForbiddenError
from warodds import nations_at_war as naw
from warodds import urban_war as uw
from warodds.engine.events import RollKind
from warodds.engine.working import terms_of
from warodds.questions.inputs import Number

HITS_TO_ELIMINATE = {"full": 3, "disrupted": 2, "reduced": 2, "reduced-disrupted": 1, "aa": 2, "aa-disrupted": 1}
every_question = pytest.mark.parametrize("name", QUESTIONS)


@every_question
@settings(max_examples=20)
@given(data=st.data())
def test_summaries_and_simulations_follow_the_joint_distribution(name, data):
    inputs = data.draw(situations(name))
    odds = QUESTIONS[name].exact(**inputs)
    assert_summaries_follow(name, odds)
    assert_simulated_faithfully(odds, QUESTIONS[name].simulate(trials=50_000, seed=7, **inputs))


def assert_summaries_follow(name, odds):
    joint = odds.to_frame(joint=True, fractions=True)
    assert sum(joint["probability"]) == 1
    assert all(0 < chance <= 1 for chance in joint["probability"])
    for outcome in QUESTIONS[name].outcomes:
        chances = Counter()
        for value, chance in zip(joint[outcome.name], joint["probability"], strict=True):
            chances[value] += chance
        for value, chance in chances.items():
            assert odds.probability(outcome.name, value) == chance
            if outcome.numeric:
                assert odds.at_least(outcome.name, value) == sum(chances[each] for each in chances if each >= value)
        if outcome.numeric:
            assert odds.mean(outcome.name) == sum(value * chance for value, chance in chances.items())


def assert_simulated_faithfully(exact, run):
    assert run.joint.keys() <= exact.joint.keys()
    for codes, weight in exact.joint.most_common(10):
        assert plausible(run.joint[codes], run.trials, Fraction(weight, exact.total)), codes


@every_question
@given(data=st.data(), seed=st.integers(0, 2**64 - 1))
def test_an_explanation_adds_up(name, data, seed):
    for roll in QUESTIONS[name].explain(seed=seed, **data.draw(situations(name))).rolls:
        assert sum(term.amount for term in terms_of(roll.size)) == len(roll.faces)
        if roll.need is not None:
            need = sum(term.amount for term in terms_of(roll.need))
            faces = [sum(roll.faces)] if roll.kind is RollKind.TOTAL else roll.faces
            assert roll.result == sum(face >= need for face in faces)


@every_question
@settings(max_examples=10)  # the zeros are the same in each
@given(data=st.data())
def test_an_explicit_zero_is_kept(name, data):
    declared = QUESTIONS[name].inputs.declared
    zeros = {key: 0 for key, each in declared.items() if isinstance(each, Number) and each.lowest <= 0}
    inputs = data.draw(situations(name, **zeros))
    stated = QUESTIONS[name].exact(**inputs).inputs
    assert {key: stated[key] for key in inputs if key in stated}.items() <= inputs.items()
    assert zeros.items() <= stated.items()


def test_an_explicit_zero_overrides_a_roster():
    assert uw.command.exact(attacker="Warlord", cal=0).probability("passed") == Fraction(85, 100)
    assert naw.air_strike.exact(attacker="Stuka", aa="M16", aa_firepower=0).probability("attacked") == 1
    assert naw.fire.exact(attacker="Firefly", defender="Tiger", armour=0).inputs["firepower"] == 2


def test_the_limits_of_a_d10_do_not_leak_into_other_rolls():
    assert uw.command.exact(cd=1, modifier=-7).probability("passed") == 0
    assert uw.command.exact(cd=10, cal=4).probability("passed") == 1
    assert uw.hit.exact(sh=1, modifier=-2, edges="formula").probability("hit") == 0
    assert naw.fire.exact(firepower=3, to_hit=2, band="reduced").probability("hits", 3) == 1


def test_modifiers_are_summed_and_then_capped_once():
    # 10 - 10 + 4 = 4, where capping the base first gives 6.
    assert uw.hit.exact(sh=10, band="extreme", moved=True).probability("hit") == Fraction(7, 10)
    # 9 + 2 + 1 - 1 - 3 = 8, where capping as they come gives 6.
    assert uw.hit.exact(sh=1, panicked=True, speculative=True, size=4, modifier=3).probability("hit") == Fraction(3, 10)


@pytest.mark.parametrize(("name", "outcome"), [("hit", "hit"), ("melee-hit", "hit"), ("wound", "wound")])
@given(data=st.data())
def test_a_point_of_modifier_is_a_tenth_away_from_the_caps(name, outcome, data):
    inputs = data.draw(situations(name, **({"overwatch": False} if name == "hit" else {})))
    chances = QUESTIONS[name].sweep(**inputs | {"modifier": "all"}, fractions=True).query("value == 1")["probability"]
    lowest, highest = (Fraction(1, 10), Fraction(9, 10)) if inputs["edges"] == "natural" else (0, 1)
    for before, after in pairwise(chances):
        assert after - before == Fraction(1, 10) or after == before in (lowest, highest)


def test_an_aircraft_that_hits_hard_is_likelier_to_be_spent():
    sortie = naw.air_strike.exact(firepower=5, to_hit=4)
    assert [sortie.given(hits=hits).probability("fate", "spent") for hits in range(6)] == [
        Fraction(hits, 6) for hits in range(6)
    ]


@given(situations("shot"))
def test_a_shot_never_takes_more_wounds_than_are_left(inputs):
    left = inputs["w"] - inputs["wounds_taken"]
    for row in uw.shot.exact(**inputs).to_frame(joint=True).itertuples():
        assert row.wounds <= min(row.hits, left)
        assert row.killed == (row.wounds == left)
        assert not (row.killed and (row.shock or row.panic))


@pytest.mark.parametrize("name", ["fire", "barrage", "air-strike"])
@given(data=st.data())
def test_damage_never_exceeds_what_the_stack_can_take(name, data):
    inputs = data.draw(situations(name))
    states = inputs.get("stack", inputs.get("target")).split("+")
    room = sum(HITS_TO_ELIMINATE[state] for state in states)
    for row in QUESTIONS[name].exact(**inputs).to_frame(joint=True).itertuples():
        assert row.damage == min(row.net_hits, room)
        assert (row.eliminated == len(states)) == (row.damage == room)


BETTER = [
    *(("shot", "killed", 1, stat, 1) for stat in ("sh", "dam", "shots", "modifier", "cd", "cal", "size")),
    *(("shot", "killed", 1, stat, -1) for stat in ("t", "w")),
    *(("melee", "winner", "a", f"a_{stat}", 1) for stat in ("as", "st", "t", "w", "cd", "cal")),
    *(("melee", "winner", "b", f"b_{stat}", 1) for stat in ("as", "st", "t", "w", "cd", "cal")),
    *(("command", "passed", 1, stat, 1) for stat in ("cd", "cal", "modifier")),
    *(("fire", "eliminated", 0, stat, -1) for stat in ("firepower", "leadership")),
    *(("fire", "eliminated", 0, stat, 1) for stat in ("to_hit", "defence_dice")),
    *((name, "damage", 0, "firepower", -1) for name in ("barrage", "air-strike")),
    *((name, "damage", 0, "defence_dice", 1) for name in ("barrage", "air-strike")),
    ("flak", "fate", "unharmed", "armour", 1),
    ("flak", "fate", "unharmed", "firepower", -1),
    ("smoke", "blocked", 1, "missions", 1),
    ("air-campaign", "strikes", 0, "turns", -1),
    ("support-weapons", "weapons_lost", 0, "losses", -1),
]


def gain(name, outcome, value, stat, step, inputs):
    question = QUESTIONS[name]
    declared = question.inputs.declared[stat]
    assume(declared.lowest <= inputs[stat] + step <= declared.highest)
    try:
        better = question.exact(**inputs | {stat: inputs[stat] + step})
    except ForbiddenError:
        assume(False)
    return better.probability(outcome, value) - question.exact(**inputs).probability(outcome, value)


@pytest.mark.parametrize(("name", "outcome", "value", "stat", "step"), BETTER)
@settings(max_examples=10)  # each stat has its own
@given(data=st.data())
def test_a_better_stat_never_gives_worse_odds(name, outcome, value, stat, step, data):
    assert gain(name, outcome, value, stat, step, data.draw(situations(name))) >= 0


@pytest.mark.parametrize("change", BETTER, ids=lambda change: f"{change[0]} {change[3]}")
def test_a_better_stat_sometimes_gives_better_odds(change):
    """So no stat is ignored. `find` raises if it meets no such situation."""
    search = settings(max_examples=300, phases=[Phase.generate])
    assert find(situations(change[0]), lambda inputs: gain(*change, inputs) > 0, settings=search, random=Random(1))


def test_a_fight_in_which_nobody_can_be_hurt_ends_at_once():
    hopeless = {"a_as": 5, "b_as": 5, "a_st": 1, "b_st": 1, "a_t": 9, "b_t": 9, "edges": "formula"}
    assert uw.melee.exact(**hopeless).probability("winner", "unresolved") == 1
    assert uw.melee.simulate(trials=10**6, seed=1, **hopeless).probability("winner", "unresolved") == 1
    assert uw.melee.explain(seed=1, **hopeless).rolls == []


def test_a_fight_can_stall_after_the_charge():
    # Only the charge can wound: it hits on 5+ and damages on a 10.
    inputs = {"a_as": 5, "b_as": 5, "a_st": 4, "b_st": 1, "a_t": 9, "b_t": 9, "b_w": 2, "charge": True}
    exact = uw.melee.exact(edges="formula", **inputs)
    assert (exact.probability("winner", "unresolved"), exact.probability("b_left", 1)) == (1, Fraction(6, 100))
    run = uw.melee.simulate(edges="formula", trials=10**5, seed=1, **inputs)
    assert plausible(round(run.probability("b_left", 1) * 10**5), 10**5, 0.06)


@pytest.mark.parametrize(("end_turns", "formations"), [(1, 0), (2, 0), (2, 1), (3, 3), (1, 4)])
def test_the_chit_draw_matches_every_order_of_the_cup(end_turns, formations):
    def flies(order):
        before = order[: order.index("aircraft")]
        return before.count("end") < end_turns and not 0 < formations == before.count("formation")

    orders = list(permutations(["aircraft", *["end"] * end_turns, *["formation"] * formations]))
    odds = naw.air_campaign.exact(firepower=1, to_hit=6, turns=1, end_turns=end_turns, formations=formations)
    assert odds.probability("strikes", 1) == Fraction(sum(map(flies, orders)), len(orders))


LARGEST_SORTIE = {"firepower": 12, "to_hit": 5, "aa_firepower": 12, "armour": 8, "defence_dice": 8, "terrain": "city"}
LARGEST_OVERRUN = {"a_firepower": 12, "a_to_hit": 6, "a_hard": True, "b_firepower": 12, "b_to_hit": 6, "overrun": True}
LARGEST = [
    ("shot", {"sh": 5, "dam": 4, "t": 4, "shots": 8, "w": 10, "cover": "solid", "overwatch": True}),
    ("melee", {"a_as": 5, "b_as": 4, "a_w": 10, "b_w": 10, "charge": True, "a_cd": 3}),
    ("melee", {"a_as": 5, "b_as": 4, "a_w": 10, "b_w": 10, "exchanges": 100}),
    ("fire", {"firepower": 12, "to_hit": 4, "leadership": 3, "augmented": True, "armour": 8, "defence_dice": 8}),
    ("assault", LARGEST_OVERRUN | {"a_stack": "full+full", "b_stack": "full+full", "a_leadership": 3}),
    ("air-strike", LARGEST_SORTIE | {"stack": "full+full", "hq": True, "concealed": True}),
    ("air-campaign", LARGEST_SORTIE | {"stack": "full+full", "turns": 20, "end_turns": 4, "formations": 20}),
    ("support-weapons", {"pool": 12, "losses": 20}),
]


@pytest.mark.parametrize(("name", "inputs"), LARGEST)
def test_the_largest_inputs_are_answered_both_ways(name, inputs):
    exact, run = QUESTIONS[name].exact(**inputs), QUESTIONS[name].simulate(trials=10**5, seed=3, **inputs)
    for expected, found in zip(exact.rows(), run.rows(), strict=True):
        assert plausible(found["count"], run.trials, Fraction(str(expected["fraction"]))), expected
