"""The rules against answers that warodds did not produce."""

import csv
from fractions import Fraction
from itertools import product

import pytest

from support import EVERY_QUESTION, QUESTIONS, REFERENCE, WORKED_CASES, cases_of, plausible
from warodds import urban_war as uw

TRIALS = 400_000

with (REFERENCE / "urban-war-printed-tables.csv").open() as file:
    PRINTED = list(csv.DictReader(file))


def printed_question(row):
    own, opposing = row["own_stat"], row["opposing_stat"]
    return {
        "shoot": (uw.hit, "hit", {"sh": own}),
        "melee-hit": (uw.melee_hit, "hit", {"attacker_as": own, "defender_as": opposing}),
        "damage": (uw.wound, "wound", {"st": own, "t": opposing}),
        "command": (uw.command, "passed", {"cd": own}),
    }[row["table"]]


@pytest.mark.parametrize("edges", ["natural", "table"])
def test_every_printed_number(edges):
    assert len(PRINTED) == 220
    for row in PRINTED:
        question, outcome, inputs = printed_question(row)
        throws = list(product(range(1, 11), repeat=2 if row["table"] == "command" else 1))
        chance = Fraction(sum(sum(throw) >= int(row["need"]) for throw in throws), len(throws))
        assert question.exact(edges=edges, **inputs).probability(outcome) == chance, row
        assert question.explain(edges=edges, seed=1, **inputs).rolls[0].need == int(row["need"]), row


def test_every_exact_question_and_every_ruling_has_a_worked_case():
    exact = {name: question for name, question in EVERY_QUESTION.items() if question.has_exact_form}
    assert exact.keys() == QUESTIONS.keys()
    rulings = {
        key: each for question in exact.values() for key, each in question.inputs.declared.items() if each.is_ruling
    }
    readings = {
        (key, each.plain(value)) for key, each in rulings.items() for value in each.every() if value != each.default
    }
    assert readings <= {
        (key, value) for case in WORKED_CASES for key, value in case["inputs"].items() if key in rulings
    }


@pytest.mark.parametrize("name", QUESTIONS)
def test_worked_cases_exactly(name):
    for case in cases_of(name):
        found = {}
        for row in QUESTIONS[name].exact(**case["inputs"]).rows():
            if row["fraction"]:
                found.setdefault(row["outcome"], {})[str(row["value"])] = str(row["fraction"])
        assert found == case["outcomes"], case["inputs"]


def agrees(run, outcomes):
    chances = ((row, Fraction(outcomes[row["outcome"]].get(str(row["value"]), 0))) for row in run.rows())
    return all(plausible(row["count"], run.trials, chance) for row, chance in chances)


@pytest.mark.parametrize("name", QUESTIONS)
def test_worked_cases_by_simulation(name):
    for seed, case in enumerate(cases_of(name)):
        run = QUESTIONS[name].simulate(trials=TRIALS, seed=seed, **case["inputs"])
        assert agrees(run, case["outcomes"]), case["inputs"]


OFF_BY_ONE = {
    "hit": ({"sh": 5}, "sh"),
    "melee-hit": ({"attacker_as": 4, "defender_as": 4}, "defender_as"),
    "wound": ({"st": 4, "t": 4}, "t"),
    "command": ({"cd": 8}, "cd"),
    "shot": ({"sh": 5, "dam": 4, "t": 4, "target_cd": 5}, "target_cd"),
    "melee": ({"a_as": 5, "b_as": 5, "a_w": 3, "b_w": 3, "a_cd": 5}, "a_cd"),
    "reach": ({"action": "evade", "cd": 5}, "cd"),
    "fire": ({"firepower": 3, "to_hit": 4, "armour": 3, "save": 5}, "save"),
    "assault": ({"a_firepower": 3, "a_to_hit": 4, "b_firepower": 3, "b_to_hit": 4}, "b_firepower"),
    "barrage": ({"firepower": 4, "to_hit": 5, "defence_dice": 3}, "defence_dice"),
    "smoke": ({"missions": 3}, "missions"),
    "flak": ({"firepower": 2, "to_hit": 5, "armour": 3, "save": 5}, "armour"),
    "air-strike": ({"firepower": 4, "to_hit": 4, "aa_firepower": 2, "save": 5}, "save"),
    "air-campaign": ({"firepower": 4, "to_hit": 4, "turns": 4, "formations": 4}, "formations"),
    "support-weapons": ({"pool": 6, "losses": 3}, "losses"),
}


@pytest.mark.parametrize("name", QUESTIONS)
def test_the_bound_catches_a_number_that_is_off_by_one(name):
    inputs, changed = OFF_BY_ONE[name]
    expected = {}
    for row in QUESTIONS[name].exact(**inputs).rows():
        expected.setdefault(row["outcome"], {})[str(row["value"])] = row["fraction"]
    assert agrees(QUESTIONS[name].simulate(trials=TRIALS, seed=1, **inputs), expected)
    wrong = inputs | {changed: inputs[changed] + 1}
    assert not agrees(QUESTIONS[name].simulate(trials=TRIALS, seed=1, **wrong), expected)
