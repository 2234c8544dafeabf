"""The dice of other games, against icepool and against counting."""

import warnings
from collections import Counter
from fractions import Fraction
from itertools import permutations, product
from typing import NamedTuple

import pytest

from other_games import AS_LISTS, CASES, chances_of, exact_chances
from support import plausible
from warodds import InputError, RuleError, RuleWarning
from warodds.engine.exact import solver
from warodds.rules import (
    Amount,
    Count,
    Die,
    Inputs,
    Number,
    Once,
    Question,
    best_set,
    draw,
    draw_hand,
    graded,
    highest_of,
    keep_highest,
    keep_lowest,
    lowest_of,
    roll,
    roll_amount,
    roll_faces,
    rule,
    successes,
    unbeaten,
    uncancelled,
)


def assert_fits(question, chances, trials):
    run = question.simulate(trials=trials, seed=1)
    assert {n for (n,) in run.joint} <= chances.keys()
    assert all(plausible(run.joint[n,], trials, chance) for n, chance in chances.items())


@pytest.mark.parametrize("name", CASES)
def test_a_question_of_another_game(name, monkeypatch):
    monkeypatch.setattr(solver, "walked", lambda *_: pytest.fail("the rule was not traced"))
    question, chances = CASES[name].question, chances_of(CASES[name].peer())
    assert exact_chances(question) == chances
    assert_fits(question, chances, 200_000)


@pytest.mark.parametrize("primitive", AS_LISTS)
def test_dice_in_a_list_simulate_and_are_exact_or_refused_with_advice(primitive):
    question, chances = AS_LISTS[primitive].question, chances_of(AS_LISTS[primitive].peer())
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", RuleWarning)
        assert_fits(question, chances, 5000)
    if primitive in ("best_set", "unbeaten"):
        assert exact_chances(question) == chances
    else:
        with pytest.raises(RuleError, match=rf"other_games.py, line \d+.*too many ways.*\b{primitive}\b"):
            question.exact()


AVERAGE, RED = Die(2, 3, 3, 4, -1), Die("", "hit", "hit hit", "hit surge")


class Deck(NamedTuple):
    red_card: int
    black: int
    joker: int


def left_after_cancelling(own, other, same):
    own = sorted((face for face in own if face >= 2), reverse=True)
    for face in sorted(other):
        cancelled = [each for each in own if each == face or (each < face and not same)][:1]
        for each in cancelled:
            own.remove(each)
    return (len(own),)


def best_of(faces):
    counts = Counter(faces)
    return *max([(0, 0), *((n, face) for face, n in counts.items())]), sum(n > 1 for n in counts.values())


def standing(own, other):
    own = [AVERAGE.faces[face - 1] for face in own]
    return sum(each > max([0, *other]) for each in own), sum(each > max([0, *own]) for each in other)


# With n dice: the primitive, the sides of each die, and what their faces come to.
PRIMITIVES = {
    "graded": (
        lambda dice, n: graded(dice, "a", n, 6, (6, 3)),
        lambda n: [6] * n,
        lambda f: (f.count(6), sum(3 <= each < 6 for each in f), sum(each < 3 for each in f)),
    ),
    "numbered": (
        lambda dice, n: (roll_faces(dice, "a", n, AVERAGE),),
        lambda n: [5] * n,
        lambda f: (sum(AVERAGE.faces[each - 1] for each in f),),
    ),
    "symbols": (
        lambda dice, n: roll_faces(dice, "a", n, RED),
        lambda n: [4] * n,
        lambda f: (f.count(1), f.count(2) + 2 * f.count(3) + f.count(4), f.count(4)),
    ),
    "highest": (
        lambda dice, n: highest_of(dice, "a", {4: n, 6: 1}, keep=2),
        lambda n: [4] * n + [6],
        lambda f: (*sorted(f, reverse=True), 0)[:2],
    ),
    "lowest": (
        lambda dice, n: lowest_of(dice, "a", {4: n, 6: 1}, keep=2),
        lambda n: [4] * n + [6],
        lambda f: (*sorted(f), 0)[:2],
    ),
    "sets": (lambda dice, n: best_set(dice, "a", n + 1, 4), lambda n: [4] * (n + 1), best_of),
    "unbeaten": (
        lambda dice, n: unbeaten(dice, "a", n, AVERAGE, 2, 4),
        lambda n: [5] * n + [4, 4],
        lambda f: standing(f[:-2], f[-2:]),
    ),
    **{
        f"uncancelled {same}": (
            lambda dice, n, same=same: (uncancelled(dice, "a", n, 2, 4, need=2, same_face=same),),
            lambda n: [4] * (n + 2),
            lambda f, same=same: left_after_cancelling(f[:-2], f[-2:], same),
        )
        for same in (False, True)
    },
}


def question_of(function, width):
    outcomes = [Count(f"n{place}", "", 30, -10) for place in range(width)]
    return Question(name="toy", inputs=Inputs, procedure=Once(rule(function)), outcomes=outcomes)


def assert_every_way(question, chances):
    exact, run = question.exact(), question.simulate(trials=100_000, seed=1)
    assert {codes: Fraction(weight, exact.total) for codes, weight in exact.joint.items()} == chances
    assert run.joint.keys() <= chances.keys()
    assert all(plausible(run.joint[codes], run.trials, chance) for codes, chance in chances.items())
    told = (question.explain(seed=1, trial=trial) for trial in range(15))
    assert (
        Counter(tuple(each.outcomes.values()) for each in told if each.lines())
        == question.simulate(trials=15, seed=1).joint
    )


@pytest.mark.parametrize("name", PRIMITIVES)
def test_a_primitive_matches_counting_with_0_to_3_dice(name, monkeypatch):
    monkeypatch.setattr(solver, "walked", lambda *_: pytest.fail("the rule was not traced"))
    primitive, sides, result = PRIMITIVES[name]
    chances = Counter()
    for count in range(4):
        every_way = list(product(*(range(1, each + 1) for each in sides(count))))
        for faces in every_way:
            chances[tuple(result(faces))] += Fraction(1, 4 * len(every_way))
    width = len(next(iter(chances)))
    assert_every_way(question_of(lambda dice, _: primitive(dice, roll(dice, "count", 4) - 1), width), chances)


def test_cards_are_drawn_without_replacement():
    hands = Counter(tuple(map(hand.count, "rbj")) for hand in permutations("rrrbbj", 3))
    question = question_of(lambda dice, _: draw_hand(dice, "deal", Deck(3, 2, 1), 3), 3)
    assert_every_way(question, {hand: Fraction(ways, 120) for hand, ways in hands.items()})
    with pytest.raises(RuleError, match=r"test_other_games.py, line \d+.*needs a bag with something in it"):
        question_of(lambda dice, _: draw_hand(dice, "deal", Deck(1, 1, 0), 3), 3).exact()


@pytest.mark.parametrize(
    ("function", "rolls", "lines"),
    [
        (PRIMITIVES["graded"][0], "6,3,4", ["a: 3d6, rolls 6 3 4", "By grade: 1 at 6+, 2 at 3+, 0 below."]),
        (PRIMITIVES["symbols"][0], "1,3,4", ["a: 3d4, rolls 1 3 4", "Those faces show blank, hit+hit, hit+surge."]),
        (PRIMITIVES["highest"][0], "1,3,2,5", ["a: 3d4, rolls 1 3 2", "a: d6, rolls 5", "Keeps 5 3."]),
        (PRIMITIVES["sets"][0], "2,4,2,1", ["a: 4d4, rolls 2 4 2 1", "The best set is 2 showing 2."]),
        (
            lambda dice, n: draw(dice, "a", Deck(n, 1, 1)).bag,
            "2",
            ["a: d5, rolls 2", "That is red card, with 4 left to draw."],
        ),
    ],
)
def test_narration(function, rolls, lines):
    width = 2 if function is PRIMITIVES["highest"][0] else 3
    assert question_of(lambda dice, _: function(dice, 3), width).explain(rolls=rolls).lines()[:-1] == lines


class Weapon(Inputs):
    damage = Amount("damage of each hit", "D3")
    hits = Number("hits", 0, 9, 2)


dealt = Question(
    name="dealt",
    inputs=Weapon,
    procedure=Once(rule(lambda dice, weapon: roll_amount(dice, "damage", weapon.damage, weapon.hits))),
    outcomes=[Count("n", "damage", lambda weapon: weapon.hits * weapon.damage.most)],
)


@pytest.mark.parametrize(
    ("typed", "written", "mean"),
    [
        *((typed, "3", 3) for typed in (3, "3", 3.0)),
        *((typed, "2d6+1", 8) for typed in ("2d6+1", " 2D6 + 1 ", "1+2d6", "2k6+1", "2W6+1")),
        ("1D3", "d3", 2),
        ("d6-3", "d6-3", 1),
    ],
)
def test_an_amount_as_people_write_it(typed, written, mean):
    exact, run = dealt.exact(damage=typed), dealt.simulate(damage=typed, trials=50_000, seed=1)
    assert (exact.inputs["damage"], exact.mean("n")) == (written, 2 * mean)
    assert run.mean("n") == pytest.approx(2 * mean, abs=0.08)


def test_amounts_are_swept_narrated_and_refused():
    frame = dealt.sweep(damage="1..2,d3,2d6", hits=1).eval("mean = value * probability")
    assert frame.groupby("damage")["mean"].sum().to_dict() == pytest.approx({"1": 1, "2": 2, "d3": 2, "2d6": 7})
    assert dealt.explain(damage="d6+1", rolls="2,5").lines()[:2] == [
        "damage: 2d6, rolls 2 + 5 = 7",
        "With +2, that makes 9.",
    ]
    for typed in ("d", "0d6", "d0", "-1", "2d6+d3", "500d6", "2.5"):
        with pytest.raises(InputError, match=r"damage: .* is not allowed. Give a whole number .* 2d6\+1"):
            dealt.exact(damage=typed)


@pytest.mark.parametrize("faces", [(), (1, "hit"), ("two-hits",), (1.5,)])
def test_a_die_that_makes_no_sense(faces):
    with pytest.raises(RuleError, match="Die"):
        Die(*faces)


ODD_FACES = (0, -1, 2, 2, 9)
ODD_DIE = Die(*ODD_FACES)


def own_question(play):
    return Question(name="own", inputs=Inputs, procedure=Once(play), outcomes=[Count("n", "", 999, -99)])


def test_the_higher_of_two_numbered_dice():
    die = Die(0, 1, 2, 3, 4, 9)
    question = own_question(lambda dice, _: keep_highest(dice, "test", 2, die) >= 4)
    assert question.exact().probability("n", 1) == 1 - Fraction(4, 6) ** 2 == Fraction(5, 9)
    told = own_question(lambda dice, _: keep_highest(dice, "test", 2, die)).explain(rolls=[6, 2])
    assert (told.outcomes["n"], "Those faces show 9, 1." in str(told)) == (9, True)


@pytest.mark.parametrize(
    ("play", "by_hand"),
    [
        (lambda dice, n: keep_highest(dice, "a", n, ODD_DIE, 2), lambda shown, _: sum(sorted(shown)[-2:])),
        (lambda dice, n: keep_lowest(dice, "a", n, ODD_DIE, keep=n - 1), lambda shown, _: sum(sorted(shown)[:-1])),
        (
            lambda dice, n: highest_of(dice, "a", {ODD_DIE: n, 4: 1}, 3)[2],
            lambda shown, d4: [*sorted([*shown, d4], reverse=True), 0][2],
        ),
        (lambda dice, n: lowest_of(dice, "a", {4: 1, ODD_DIE: n}, 2)[1], lambda shown, d4: sorted([*shown, d4])[1]),
    ],
)
def test_numbered_dice_are_kept_by_what_they_show(play, by_hand):
    chances = Counter()
    for count, d4 in product((1, 2, 3), range(1, 5)):
        for shown in product(ODD_FACES, repeat=count):
            chances[by_hand(shown, d4)] += Fraction(1, 12 * 5**count)
    question = own_question(lambda dice, _: play(dice, roll(dice, "how many", 3)))
    assert {n: question.exact().probability("n", n) for n in chances} == chances
    assert_fits(question, chances, 50_000)


@pytest.mark.parametrize(
    ("play", "message"),
    [
        (lambda dice, _: roll(dice, "a", ODD_DIE), "takes a number of sides.*roll_faces"),
        (lambda dice, _: successes(dice, "a", 2, ODD_DIE, 4), "takes a number of sides.*roll_faces"),
        (lambda dice, _: best_set(dice, "a", 2, ODD_DIE).size, "takes a number of sides.*roll_faces"),
        (lambda dice, _: keep_highest(dice, "a", 2, Die("hit", "")), "has symbols.*roll_faces"),
    ],
)
def test_a_die_where_it_has_no_meaning_is_refused_with_advice(play, message):
    for ask in (own_question(play).exact, own_question(play).explain):
        with pytest.raises(RuleError, match=f"test_other_games.py.*{message}"):
            ask()
