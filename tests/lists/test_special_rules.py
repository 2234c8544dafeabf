"""Every word of the table of special rules, against fractions worked out by hand and in skirmishes."""

from fractions import Fraction
from itertools import chain

import pytest

from army_lists import SAMPLE, army_list
from staging import FAIL, KILL, MISS, NO_WEAPON, PASS, acts, at, duelling_ground, score, score_error, table
from support import plausible
from warodds import ForbiddenError, InputError
from warodds import urban_war as uw
from warodds.engine.compiled import kernels
from warodds.games.urban_war.special_rules import UrbanWarTerms

pytestmark = pytest.mark.filterwarnings("error::warodds.RosterWarning")

ATTACKS = {"attacker": "Bearer", "defender": "Other"}
SUFFERS = {"attacker": "Other", "defender": "Bearer"}
ALONE = {"attacker": "Bearer"}
ONE_EXCHANGE = {"exchanges": 1}

# Rows of one rule, a question with its inputs, an outcome, and its chance. Of 100 throws of 2d10, 79 reach 8, 72 reach
# 9, 64 reach 10, 55 reach 11 and 45 reach 12.
BY_HAND = [
    ("self | shoot | +2 |", "hit", ATTACKS, "hit", "7/10"),
    ("enemy | shoot | -2 |", "hit", SUFFERS, "hit", "3/10"),
    ("enemy | shoot | -2 |", "hit", ATTACKS, "hit", "1/2"),
    ("friends within 6 | shoot | +2 |", "hit", ATTACKS, "hit", "1/2"),
    ("self | shoot | +9 |", "hit", ATTACKS, "hit", "9/10"),
    ("self | shoot | +9 |", "hit", ATTACKS | {"modifier": -9}, "hit", "1/2"),
    ("self | shoot | reroll |", "hit", ATTACKS, "hit", "3/4"),
    ("self | shoot | reroll 1s |", "hit", ATTACKS, "hit", "11/20"),
    ("self | shoot | reroll 1s | / self | shoot | reroll |", "hit", ATTACKS, "hit", "3/4"),
    ("self | shoot | pass |", "hit", ATTACKS, "hit", "1"),
    ("self | shoot | pass | / self | shoot | fail |", "hit", ATTACKS, "hit", "0"),
    ("self | melee | +1 |", "melee-hit", ATTACKS, "hit", "6/10"),
    ("self | to hit | +1 |", "hit", ATTACKS, "hit", "6/10"),
    ("self | to hit | +1 |", "melee-hit", ATTACKS, "hit", "6/10"),
    ("self | shoot | ignores cover |", "shot", ATTACKS | {"cover": "solid"}, "killed", "1/4"),
    ("self | melee | reroll |", "melee-hit", ATTACKS, "hit", "3/4"),
    ("self | damage | -1 |", "wound", ATTACKS, "wound", "4/10"),
    ("self | damage | reroll |", "shot", ATTACKS, "killed", "3/8"),
    ("self | damage | reroll 1s |", "wound", ATTACKS, "wound", "11/20"),
    ("self | damage | wounds 2 |", "shot", ATTACKS | {"w": 2}, "killed", "1/4"),
    ("self | cover | +4 |", "shot", SUFFERS | {"cover": "solid"}, "killed", "1/40"),
    ("self | cover | +5 |", "shot", SUFFERS | {"cover": "solid"}, "killed", "0"),
    ("self | cover | pass |", "shot", SUFFERS, "killed", "1/4"),
    ("enemy | cover | fail |", "shot", ATTACKS | {"cover": "solid"}, "killed", "1/4"),
    ("enemy | cover | ignores cover |", "shot", ATTACKS | {"cover": "solid"}, "killed", "1/4"),
    ("self | wound | save 8+ |", "shot", SUFFERS, "killed", "7/40"),
    ("self | wound | save 8+ | / self | wound | save 6+ |", "wound", SUFFERS, "wound", "1/4"),
    ("self | wound | save 6+ | / self | wound | reroll |", "wound", SUFFERS, "wound", "1/8"),
    ("self | wound | save 6+ | / enemy | damage | wounds 2 |", "wound", SUFFERS, "wound", "3/8"),
    ("self | command | +2 |", "command", ALONE | {"test": "evade"}, "passed", "79/100"),
    *(
        (f"self | {test} | -1 |", "command", ALONE | {"test": test}, "passed", "55/100")
        for test in ("morale", "rally", "shock", "evade", "intercept", "break-off", "disruption", "target-selection")
    ),
    ("self | morale | -1 |", "command", ALONE | {"test": "shock"}, "passed", "64/100"),
    ("self | morale | reroll |", "command", ALONE, "passed", "8704/10000"),
    # A die then shows 1 once in 100, and each other face 11 times. 4 of the 64 throws that pass have a 1 in them.
    ("self | morale | reroll 1s |", "command", ALONE, "passed", f"{60 * 121 + 4 * 11}/10000"),
    ("enemy | shock | fail |", "shot", ATTACKS, "shock", "1/4"),
    ("enemy | morale | -2 |", "shot", ATTACKS | {"w": 2}, "panic", "55/400"),
    ("self | disruption | pass |", "hit", ATTACKS | {"overwatch": True}, "hit", "1/2"),
    ("self | break-off | +1 |", "reach", ALONE | {"action": "break-off"}, "inches=4", "72/100"),
    ("self | mv | +2 |", "reach", ALONE | {"action": "run"}, "inches=12", "1"),
    ("self | mv | +2 | charging", "reach", ALONE | {"action": "run"}, "inches=8", "1"),
    ("self | mv | +2 | charging", "reach", ALONE | {"action": "charge"}, "inches=12", "1"),
    ("self | shots | +1 |", "shot", ATTACKS, "killed", "7/16"),
    ("self | fs | +1 |", "melee", ATTACKS | ONE_EXCHANGE, "winner=a", "1/4"),
    ("self | blows | +1 |", "melee", ATTACKS | ONE_EXCHANGE, "winner=a", "21/64"),
    ("self | damage | +2 | shooting", "shot", ATTACKS, "killed", "7/20"),
    ("self | damage | +2 | shooting", "wound", ATTACKS, "wound", "1/2"),
    ("self | damage | +2 | melee", "wound", ATTACKS, "wound", "7/10"),
    ("self | damage | +2 | melee", "shot", ATTACKS, "killed", "1/4"),
    ("self | melee | +2 | charging", "melee-hit", ATTACKS | {"charge": True}, "hit", "8/10"),
    ("enemy | melee | -1 | not charging", "melee-hit", SUFFERS | {"charge": True}, "hit", "6/10"),
    ("enemy | melee | -1 | not charging", "melee-hit", SUFFERS, "hit", "4/10"),
    ("enemy | shoot | -2 | moved", "hit", SUFFERS | {"moved": True}, "hit", "2/10"),
    ("self | shoot | +2 | overwatch", "hit", ATTACKS | {"overwatch": True}, "hit", "448/1000"),
    ("self | shoot | +2 | within 10", "hit", ATTACKS | {"distance": 10}, "hit", "7/10"),
    ("self | shoot | +2 | within 10", "hit", ATTACKS | {"distance": 10.5}, "hit", "1/2"),
    ("self | shoot | +2 | beyond 10", "hit", ATTACKS | {"distance": 10}, "hit", "1/2"),
    ("self | shoot | +2 | not within 12", "hit", ATTACKS | {"band": "medium"}, "hit", "7/10"),
    ("self | shoot | +2 | large target", "hit", ATTACKS | {"size": 4}, "hit", "8/10"),
    ("self | shoot | +2 | large target and moved", "hit", ATTACKS | {"size": 4}, "hit", "6/10"),
    ("self | shoot | +2 | target in cover", "shot", ATTACKS | {"cover": "solid"}, "killed", "7/40"),
    ("self | shoot | +2 | target in cover", "shot", ATTACKS, "killed", "1/4"),
]


def with_rule(text, base=None, **units):
    special = [f"Knack | {row}" for row in text.split("/")]
    return army_list(special, Bearer=(base or {}) | {"special": "Knack"}, Other=base or {}, **units)


@pytest.mark.parametrize(("text", "name", "inputs", "measure", "chance"), BY_HAND, ids=str)
def test_against_a_fraction_worked_out_by_hand(text, name, inputs, measure, chance):
    question = uw.game.question(name)
    odds = question.exact(roster=with_rule(text), **inputs)
    assert odds.estimate(question.measure(measure)).value == Fraction(chance)


@pytest.mark.parametrize(
    ("inputs", "chance"),
    [
        ({"attacker": "Keen", "defender": "Plain"}, "3/4"),
        ({"attacker": "Keen", "defender": "Plain", "moved": True}, "2/5"),
        ({"attacker": "Plain", "defender": "Sly", "distance": 20}, "3/10"),
        ({"attacker": "Keen", "defender": "Sly", "distance": 20}, "51/100"),
    ],
)
def test_the_specifications_examples(inputs, chance):
    special = ["Deadeye | self | shoot | reroll | not moved", "Stealth(X) | enemy | shoot | -X | beyond 12"]
    roster = army_list(special, Plain={}, Keen={"special": "deadeye"}, Sly={"special": "Stealth 2"})
    assert uw.hit.exact(roster=roster, **inputs).probability("hit") == Fraction(chance)


SHOOTING = {"scenario": "open", "a_tactics": "hold", "b_tactics": "hold"}
MOVING = SHOOTING | {"a_tactics": "advance"}
BRAWL = {"scenario": "close", "a_tactics": "rush", "b_tactics": "rush", "base": NO_WEAPON}
RUSHED = SHOOTING | {"b": "4 Beast", "b_tactics": "rush"}
SHAKEN = SHOOTING | {"base": {"sh": 8, "dam": 2, "w": 2}}
# Slower enemies run into reach of a charge. They are novices, since veterans seldom do.
AMBUSH = RUSHED | {"a_tactics": "stalk", "a_skill": "novice", "b_skill": "novice", "base": NO_WEAPON | {"mv": 6}}

# `{}` takes an effect that helps the bearer's side, and then one that does not.
IN_A_SKIRMISH = [
    ("self | shoot | {} |", "+1", "+0", SHOOTING),
    ("enemy | shoot | {} |", "-1", "+0", SHOOTING),
    ("friends within 6 | shoot | {} |", "+2", "+0", SHOOTING),
    ("friends within {} | wound | save 6+ |", "6", "0.5", SHOOTING),
    *(("self | shoot | {} |", luck, "+0", SHOOTING) for luck in ("reroll", "reroll 1s", "pass")),
    ("enemy | shoot | {} |", "fail", "+0", SHOOTING),
    ("self | melee | {} |", "+1", "+0", BRAWL),
    ("self | to hit | {} |", "+1", "+0", BRAWL),
    ("self | damage | {} |", "wounds 2", "wounds 1", SHOOTING | {"base": {"w": 2}}),
    ("self | cover | {} |", "+3", "+0", SHOOTING),
    ("enemy | cover | {} |", "ignores cover", "+0", SHOOTING),
    *((f"self | {test} | {{}} |", "pass", "fail", SHAKEN) for test in ("command", "shock")),
    *((f"self | {test} | {{}} |", "pass", "fail", SHOOTING | {"base": {"cd": 1}}) for test in ("morale", "rally")),
    ("self | disruption | {} |", "pass", "fail", RUSHED),
    ("self | target-selection | {} |", "pass", "fail", SHOOTING),
    ("self | evade | {} |", "pass", "fail", SHOOTING | {"b": "2 Mortar"}),
    ("self | intercept | {} |", "pass", "fail", AMBUSH),
    (
        "self | break-off | {} |",
        "pass",
        "fail",
        RUSHED
        | {"a_tactics": "keep-away", "base": {"w": 3, "as": 1, "sh": 8, "dam": 8}, "b": "4 Ogre", "scenario": "close"},
    ),
    ("self | mv | {} |", "+3", "+0", BRAWL | {"scenario": "open", "b": "2 Rifle", "b_tactics": "hold"}),
    ("self | fs | {} |", "+4", "+0", BRAWL),
    ("self | shots | {} |", "+1", "+0", SHOOTING),
    ("self | blows | {} |", "+1", "+0", BRAWL),
    *((f"self | damage | {{}} | {when}", "+3", "+0", BRAWL) for when in ("melee", "charging", "not charging")),
    *(
        (f"self | damage | {{}} | {when}", "+3", "-3", MOVING if when in ("moved", "within 12") else SHOOTING)
        for when in ("shooting", "moved", "within 12", "beyond 12", "target in cover")
    ),
    ("self | damage | {} | overwatch", "+3", "-3", RUSHED),
    ("self | damage | {} | large target", "+3", "+0", SHOOTING | {"base": {"sz": 4}}),
]


@pytest.mark.parametrize(("text", "better", "worse", "setting"), IN_A_SKIRMISH, ids=lambda each: str(each)[:50])
def test_it_changes_a_skirmish_in_the_right_direction(text, better, worse, setting):
    """Most gains are plain at once, and the others get more trials."""
    setting = {"a": "4 Bearer", "b": "4 Other", "trials": 2000, "workers": 1} | setting
    others = {
        "Rifle": {},
        "Beast": NO_WEAPON,
        "Ogre": NO_WEAPON | {"w": 3, "as": 5},
        "Mortar": {"range": 48, "template": 2},
    }
    base, pairs = setting.pop("base", {}), []
    rosters = [with_rule(text.format(each), base, **others) for each in (better, worse)]
    while sum(score(one) - score(other) for one, other in pairs) <= 5 * score_error(*chain(*pairs)):
        assert len(pairs) < 20
        pairs.append([uw.skirmish.simulate(roster=each, seed=len(pairs), **setting) for each in rosters])


def test_those_two_lists_have_every_word():
    for texts in ([each[0] for each in BY_HAND], [each[0].format(each[1]) for each in IN_A_SKIRMISH]):
        cells = [[cell.strip() for cell in row.split("|")] for text in texts for row in text.split("/")]
        who, tests, effects, whens = (
            " ".join(column).replace("-s", " s").replace("-o", " o") for column in zip(*cells, strict=True)
        )
        assert all(word in who for word in ("self", "enemy", "friends within"))
        assert all(word in tests for word in UrbanWarTerms().subjects)
        assert all(
            word in effects
            for word in ("reroll", "reroll 1s", "pass", "fail", "ignores cover", "+", "-", "save", "wounds")
        )
        assert all(word in whens for word in (*UrbanWarTerms().conditions, "within", "beyond", "not"))


def test_editing_a_rule_compiles_nothing():
    def fight(text):
        return uw.skirmish.simulate(roster=with_rule(text), a="Bearer", b="Other", trials=500, seed=1, **SHOOTING)

    before, known = fight("self | shoot | +0 |"), set(kernels._loaded)
    assert score(fight("self | shoot | pass | beyond 3")) > score(before)
    assert set(kernels._loaded) == known


ARMOURY = [
    "Rifle | 24 | 4 | 1 | | |",
    "Spray | 12 | 4 | 3 | | |",
    "Cannon | 24 | 4 | 1 | | | Deadly",
    "Flamer | 12 | 4 | 1 | 2 | no |",
    "Maul | | ST+2 | 1 | | | Deadly",
    "Knives | | ST | 2 | | |",
]


def armed(weapons, **other):
    special = ["Deadly | self | damage | wounds 3 |"]
    return army_list(special, ARMOURY, Bearer=NO_WEAPON | {"weapons": weapons}, Other=NO_WEAPON | other)


@pytest.mark.parametrize(
    ("inputs", "weapon", "chance"),
    [
        ({"distance": 12}, "Spray", "37/64"),
        ({"distance": 12, "w": 3}, "Cannon", "1/4"),
        ({"distance": 13, "w": 2}, "Cannon", "1/4"),
        ({"distance": 12, "w": 3, "weapon": "spray"}, "Spray", "1/64"),
        ({"distance": 12, "w": 2, "weapon": "Rifle"}, "Rifle", "0"),
    ],
)
def test_a_model_uses_the_gun_that_is_likeliest_to_kill(inputs, weapon, chance):
    odds = uw.shot.exact(roster=armed("Rifle, Spray; Cannon"), **ATTACKS, **inputs)
    assert (odds.inputs["weapon"], odds.probability("killed")) == (weapon, Fraction(chance))


@pytest.mark.parametrize(("wounds", "weapon", "chance"), [(1, "Knives", "7/16"), (3, "Maul", "7/20")])
def test_and_likewise_in_melee(wounds, weapon, chance):
    odds = uw.melee.exact(roster=armed("Maul, Knives", w=wounds), **ATTACKS, **ONE_EXCHANGE, fs_ties="active")
    assert (odds.inputs["weapon"], odds.probability("winner", "a")) == (weapon, Fraction(chance))


def test_a_weapon_that_cannot_be_used_is_refused():
    roster = armed("Rifle, Spray, Maul")
    with pytest.raises(ForbiddenError, match=r"no ranged weapon called 'Rifel'\. Did you mean 'Rifle'"):
        uw.shot.exact(roster=roster, **ATTACKS, weapon="Rifel")
    with pytest.raises(ForbiddenError, match="cannot reach past 12"):
        uw.shot.exact(roster=roster, **ATTACKS, weapon="Spray", distance=13)
    with pytest.raises(InputError, match="Name that unit too"):
        uw.hit.exact(sh=4, weapon="Rifle")


def test_a_skirmish_of_one_shot_or_one_melee_is_the_exact_question(tmp_path):
    wall = "obstacle = [{ kind = 'fragile', x = [0, 20], y = [20, 20.5] }]"
    ground = {"roster": SAMPLE, "trials": 60_000, "seed": 1, "b_tactics": "rush"}
    for shooter, target in (
        ("Trooper with Machine gun", "Ganger with Camouflage"),
        ("Walker", "Brute"),
        ("Marksman", "Stalker"),
    ):
        exact = uw.shot.exact(roster=SAMPLE, attacker=shooter, defender=target, distance=22, cover="fragile")
        if shooter.startswith("Trooper"):
            scenario = duelling_ground(tmp_path, 22, extra=wall)
            run = uw.skirmish.simulate(a=shooter, b=target, a_tactics="hold", scenario=scenario, **ground)
            assert plausible(round(run.probability("b_left", 0) * run.trials), run.trials, exact.probability("killed"))
        run = uw.shot.simulate(roster=SAMPLE, attacker=shooter, defender=target, distance=22, cover="fragile", seed=1)
        assert plausible(round(run.probability("killed") * run.trials), run.trials, exact.probability("killed"))
    special = [
        "Tough | self | wound | save 8+ |",
        "Tough | enemy | melee | -1 | not charging",
        "Deadly | self | damage | wounds 2 |",
    ]
    units = {"Bearer": {"weapons": "Maul", "w": 2}, "Other": {"weapons": "Knives", "special": "Tough", "w": 3}}
    roster = army_list(special, ARMOURY, **{name: NO_WEAPON | each for name, each in units.items()})
    scenario = duelling_ground(tmp_path, 6, turn_limit=100)
    run = uw.skirmish.simulate(
        **ground | {"roster": roster}, a="Bearer", b="Other", a_tactics="rush", scenario=scenario
    )
    exact = uw.melee.exact(roster=roster, **ATTACKS, charge=True).probability("winner", "a")
    assert plausible(round(run.probability("winner", "a") * run.trials), run.trials, exact)


@pytest.mark.parametrize(
    ("friends", "need"),
    [
        ([("One", 16)], 4),
        ([("One", 16.1)], 5),
        ([("One", 12), ("One", 14)], 4),
        ([("One", 12), ("Two", 14), ("Two", 15)], 3),
        ([("One", 12), ("Drummer", 14)], 3),
    ],
)
def test_a_rule_for_friends_reaches_so_far_and_counts_once(friends, need):
    special = ["Guide(X) | friends within 6 | shoot | +X |", "Drum | friends within 6 | shoot | +1 |"]
    roster = army_list(special, One={"special": "Guide(1)"}, Two={"special": "Guide(2)"}, Drummer={"special": "Drum"})
    fight = table([at(10, 0), *(at(x, 0, kit=roster[name].kit) for name, x in friends)], [at(10, 20)])
    assert acts(fight, MISS).rolls == [("to hit", need)]


def test_a_direct_template_needs_sight_and_cannot_be_evaded():
    flamer = at(10, 0, kit=armed("Flamer")["Bearer"].kit)
    told = acts(table([flamer], [at(10, 11, range=6), at(11, 11.5, range=6)]), KILL, 10)
    assert [label for label, _ in told.rolls] == ["to hit", "damage", "damage"]
    assert acts(table([flamer], [at(10, 11, range=6)], buildings=[(10, 6)])).rolls == []
    assert acts(table([at(10, 0, template=2)], [at(10, 11, range=6)]), FAIL, MISS).rolls[0][0] == "evade test"
    assert acts(table([at(10, 0, template=2)], [at(10, 11, range=6)]), PASS, MISS).notes[2].startswith("B1 dives")


def test_explain_names_the_rule_behind_each_modifier_and_reroll():
    inputs = {"roster": SAMPLE, "attacker": "Marksman", "distance": 20, "cover": "solid"}
    assert uw.shot.explain(**inputs, defender="Lurker", rolls=[1, 10, 1, 10]).lines()[:4] == [
        "to hit: d10 for 6+ (10 - 7 SH + 3 Stealth(3)), rolls 1, fails",
        "reroll: by Deadeye",
        "to hit: d10 for 6+ (10 - 7 SH + 3 Stealth(3)), rolls 10, passes",
        "cover save: d10 for 8+ (6 solid cover + 2 Piercing(2)), rolls 1, fails",
    ]
    assert (
        "shock test: passes without a roll, by Fearless"
        in uw.shot.explain(**inputs, defender="Walker", rolls=[9, 9]).lines()
    )
    teams = {"roster": SAMPLE, "a": "5 Trooper + Medic", "b": "4 Spitter + Matriarch", "scenario": "close", "seed": 1}
    told = " ".join(str(uw.skirmish.explain(**teams, a_tactics="hold", b_tactics="hold", trial=n)) for n in range(3))
    assert all(words in told for words in ("wound save: d10 for 8+ (Field surgeon)", "- 2 Hive mind", "with Acid"))


def test_an_answer_lists_what_it_did_not_play(cli):
    line = f"odds uw shot --roster {SAMPLE} --attacker Ganger --defender Medic"
    assert "Not played: Field surgeon of Medic." in cli(line).out
    assert '"Field surgeon of Medic"' in cli(f"{line} --format json").out
    fight = uw.skirmish.simulate(roster=SAMPLE, a="2 Medic", b="3 Ganger", trials=1, seed=1, **SHOOTING)
    assert "not played: the limit on Medic" in repr(fight)
