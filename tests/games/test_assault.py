"""Assaults against the worked cases of the rules, and against an enumeration that shares no code with warodds."""

import random
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from warodds import ForbiddenError
from warodds import nations_at_war as naw

OUTCOMES = ["a_damage", "b_damage", "a_eliminated", "b_eliminated", "retreated", "taken"]
HITS_TO_ELIMINATE = {"full": 3, "disrupted": 2, "reduced": 2, "reduced-disrupted": 1, "aa": 2, "aa-disrupted": 1}
EVEN = {"a_firepower": 3, "a_to_hit": 4, "b_firepower": 3, "b_to_hit": 4}


@pytest.mark.parametrize(
    ("inputs", "chances"),
    [
        ({"improved": True}, "7/64 7/64 0 1/8"),
        ({"a_augmented": True, "b_hard": True, "b_firepower": 2, "terrain": "city"}, "449/486 65/486 64/81 0"),
        ({"a_hard": True, "a_firepower": 2, "overrun": True}, "147/256 0 21/32 1/8"),
    ],
)
def test_the_worked_assaults(inputs, chances):
    odds = naw.assault.exact(**EVEN | inputs)
    found = [odds.probability(outcome, 1) for outcome in ("taken", "retreated", "b_eliminated", "a_eliminated")]
    assert found == list(map(Fraction, chances.split()))


def side_of(inputs, letter):
    side = {name[2:]: value for name, value in inputs.items() if name.startswith(f"{letter}_")}
    return {"hard": False, "augmented": False, "leadership": 0} | side | {"stack": side.get("stack", "full").split("+")}


def is_hard(side, state):
    return side["hard"] or state.startswith("aa")


def pools(inputs, own, enemy, times):
    """For each unit: the dice rolled, the number needed, and the most hits that count."""
    leadership = own["leadership"]
    for state in own["stack"]:
        dice, need = own["firepower"], own["to_hit"]
        if state.startswith("reduced"):
            dice = own.get("reduced_firepower", max(dice - 1, 1))
        if state.endswith("disrupted"):
            yield dice, 6, dice
            continue
        dice, leadership = dice * times + leadership, 0
        faces_armour = all(is_hard(enemy, each) for each in enemy["stack"])
        if faces_armour and not is_hard(own, state) and not inputs.get("overrun"):
            dice, need = dice + (inputs.get("terrain") == "city"), need - 1
        yield dice + own["augmented"], need, dice


def ways_to_hit(pools):
    """Face by face, one die at a time."""
    ways = Counter({0: 1})
    for dice, need, most in pools:
        partial = Counter({(earlier, 0): count for earlier, count in ways.items()})
        for _ in range(dice):
            before, partial = partial, Counter()
            for ((earlier, hits), count), face in product(before.items(), range(1, 7)):
                partial[earlier, hits + (face >= need)] += count
        ways = Counter()
        for (earlier, hits), count in partial.items():
            ways[earlier + min(hits, most)] += count
    return ways


def dealt(hits, stack, odd_hit):
    """The damage and the units eliminated, one hit at a time."""
    left, had = [HITS_TO_ELIMINATE[state] for state in stack], [0] * len(stack)
    sign = 1 if odd_hit == "attacker" else -1
    for _ in range(hits):
        if alive := [unit for unit in range(len(stack)) if left[unit]]:
            unit = min(alive, key=lambda unit: (had[unit], sign * left[unit]))
            left[unit], had[unit] = left[unit] - 1, had[unit] + 1
    return sum(had), left.count(0)


def enumerated(inputs):
    a, b, overrun = side_of(inputs, "a"), side_of(inputs, "b"), inputs.get("overrun")
    by_a, by_b = ways_to_hit(pools(inputs, a, b, 3 if overrun else 1)), ways_to_hit(pools(inputs, b, a, 1))
    joint = Counter()
    for hits, on_a in product(+by_a, +by_b):
        on_b = max(hits - inputs.get("improved", 0), 0)
        a_damage, a_lost = dealt(on_a, a["stack"], inputs.get("odd_hit"))
        b_damage, b_lost = dealt(on_b, b["stack"], inputs.get("odd_hit"))
        staying, leaving = len(b["stack"]) - b_lost, 0
        if on_b > on_a and not overrun:
            staying, leaving = 0, staying
        if inputs.get("no_retreat"):
            b_lost, leaving = b_lost + leaving, 0
        ending = a_damage, b_damage, a_lost, b_lost, leaving > 0, staying == 0 and a_lost < len(a["stack"])
        joint[ending] += Fraction(by_a[hits] * by_b[on_a], by_a.total() * by_b.total())
    return joint


def random_assault(seed):
    dice, overrun = random.Random(seed), seed % 5 == 0
    inputs = {name: dice.random() < 0.4 for name in ("improved", "no_retreat", "a_hard", "b_hard")}
    inputs |= {"terrain": dice.choice(["clear", "woods", "city"]), "odd_hit": dice.choice(["attacker", "defender"])}
    inputs |= {"overrun": True, "a_hard": True, "b_hard": False, "terrain": "clear"} if overrun else {}
    defenders = [state for state in HITS_TO_ELIMINATE if not (overrun and state.startswith("aa"))]
    for letter, states in (("a", ["full", "reduced", "aa"]), ("b", defenders)):
        side = {"firepower": dice.randint(1, 4), "to_hit": dice.randint(2, 6), "leadership": dice.randint(0, 3)}
        side |= {"augmented": dice.random() < 0.4, "stack": "+".join(dice.choices(states, k=dice.randint(1, 2)))}
        side |= {"reduced_firepower": dice.randint(1, 3)} if dice.random() < 0.5 else {}
        inputs |= {f"{letter}_{name}": value for name, value in side.items()}
    return inputs


def test_random_assaults_agree_with_the_enumeration():
    for inputs in map(random_assault, range(100)):
        frame = naw.assault.exact(**inputs).to_frame(joint=True, fractions=True)
        assert frame.set_index(OUTCOMES)["probability"].to_dict() == enumerated(inputs), inputs


@pytest.mark.parametrize(
    ("inputs", "reason"),
    [
        ({"a_stack": "full+disrupted"}, "a disrupted unit can neither"),
        ({"overrun": True}, "only hard units"),
        ({"overrun": True, "a_stack": "aa+full"}, "only hard units"),
        ({"overrun": True, "a_hard": True, "b_stack": "full+aa"}, "cannot be overrun"),
        ({"overrun": True, "a_hard": True, "terrain": "cultivated"}, "must be clear, not cultivated"),
        ({"attacker": "Stuka"}, "the kind of Stuka is aircraft"),
        ({"defender": "Smoke"}, "the kind of Smoke is mission"),
    ],
)
def test_what_the_rules_forbid_is_refused(inputs, reason):
    with pytest.raises(ForbiddenError, match=reason):
        naw.assault.exact(**EVEN | inputs)


@pytest.fixture
def roster(tmp_path):
    path = tmp_path / "own.csv"
    header = "name,kind,assault_firepower,assault_to_hit,reduced_assault_firepower,reduced_assault_to_hit"
    path.write_text(f"{header}\nGuards,soft,4,3,1,5\nClerks,soft,,,,")
    return path


def test_a_reduced_unit_uses_its_rosters_reduced_side_unless_a_flag_overrides_it(roster, cli):
    def attackers(**flags):
        units = {"roster": roster, "attacker": "Guards", "defender": "Guards", "a_stack": "full+reduced"}
        return [(len(roll.faces), roll.need) for roll in naw.assault.explain(seed=1, **units, **flags).rolls[:2]]

    assert attackers() == [(4, 3), (1, 5)]
    assert attackers(a_firepower=6, a_to_hit=2) == [(6, 2), (5, 2)]
    shown = cli("odds naw assault --attacker Guards --defender Guards --a-stack reduced --roster", roster).out
    assert ("A reduced unit of A hits on 5+." in shown, "unit of B" in shown) == (True, False)


def test_a_unit_with_no_assault_figures_needs_them_given(roster):
    units = {"roster": roster, "attacker": "Guards", "defender": "Clerks"}
    with pytest.raises(ForbiddenError, match="defender: Clerks has no assault figures"):
        naw.assault.exact(**units)
    assert naw.assault.exact(b_firepower=1, b_to_hit=6, **units).probability("a_damage", 1) == Fraction(1, 6)


def test_an_input_that_cannot_matter_is_remarked_on(cli):
    line = (
        "odds naw assault --attacker Tiger --b-firepower 3 --b-to-hit 4 --b-reduced-firepower 1 --overrun --no-retreat"
    )
    shown = cli(line).out
    assert ("No unit of B starts reduced" in shown, "Nobody retreats from an overrun" in shown) == (True, True)


def test_a_narration_says_what_became_of_each_side():
    told = naw.assault.explain(**EVEN, no_retreat=True, rolls="4 5 1  6 1 1")
    assert told.lines()[-5:-1] == [
        "The attackers take 1 damage, and a unit is disrupted.",
        "The defenders take 2 damage, and a unit is reduced.",
        "The defenders took more hits, and with nowhere to retreat they are eliminated.",
        "The hex is taken.",
    ]
