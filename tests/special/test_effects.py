"""Every effect and condition of the table of special rules in a designer's game, against fractions worked by hand."""

from fractions import Fraction
from types import SimpleNamespace

import pytest

import fray
from fray import LINE, game, game_of, read, with_rule
from support import plausible
from warodds import ForbiddenError
from warodds.battles.attack_odds import odds_of, odds_of_unit_rule, prospect
from warodds.battles.attack_tables import AttackTables
from warodds.engine.lookups import Tables, attach
from warodds.rosters.special.rows import CONDITIONS, Deed
from warodds.rosters.special.standing import change_against, ignores_difficult_ground, played_numbers
from warodds.rules import D6, D10, AttackSituation, LineBattle, Rolls, rule, successes

pytestmark = pytest.mark.filterwarnings("error::warodds.RosterWarning")

ATTACK = game.battle_rules.attack_rule(fray.attack)
ATTACKS = {"attacker": "Bearer", "defender": "Other", "weapon": "Sword"}
SUFFERS = {"attacker": "Other", "defender": "Bearer", "weapon": "Sword"}
SHOT, CHARGE = {"weapon": "Bow", "distance": 9}, {"charging": True, "charged_from": 9}
FAR_SHOT, FAR_CHARGE = SHOT | {"distance": 10}, CHARGE | {"charged_from": 10}

# Rows of one rule, the attack, and its mean damage: the hits of one die, times the wounds of one hit.
EFFECTS = [
    ("self | to hit | +1 |", ATTACKS, "2/3 * 1/2"),
    ("self | to hit | +1 |", SUFFERS, "1/2 * 1/2"),
    ("self | to hit | +1 | / self | to hit | -2 |", ATTACKS, "1/3 * 1/2"),
    ("self | to hit | -3 |", ATTACKS, "0"),
    ("enemy | to hit | -1 |", SUFFERS, "1/3 * 1/2"),
    ("enemy | to hit | -1 |", ATTACKS, "1/2 * 1/2"),
    ("self | block | +2 |", SUFFERS, "1/2 * 1/6"),
    ("self | block | +2 |", ATTACKS, "1/2 * 1/2"),
    ("enemy | block | -1 |", ATTACKS, "1/2 * 2/3"),
    ("self | to hit | reroll |", ATTACKS, "3/4 * 1/2"),
    ("self | to hit | reroll | / self | to hit | +1 |", ATTACKS, "8/9 * 1/2"),
    ("self | to hit | reroll 1s |", ATTACKS, "7/12 * 1/2"),
    ("self | to hit | reroll 1s | / self | to hit | reroll |", ATTACKS, "3/4 * 1/2"),
    ("enemy | block | reroll 6s |", ATTACKS, "1/2 * 7/12"),
    ("self | to hit | pass |", ATTACKS, "1 * 1/2"),
    ("self | to hit | pass | / self | to hit | fail |", ATTACKS, "0"),
    ("enemy | block | fail |", ATTACKS, "1/2 * 1"),
    ("self | to hit | 2 more on 6 |", ATTACKS, "5/6 * 1/2"),
    ("self | to hit | 1 more on 6 | / self | to hit | reroll |", ATTACKS, "1 * 1/2"),
    ("self | to hit | 1 more on 1 |", ATTACKS, "2/3 * 1/2"),
    ("enemy | block | 1 fewer on 1 |", ATTACKS, "1/2 * 2/3"),
    ("enemy | block | 1 fewer on 1 | / enemy | block | reroll 6s |", ATTACKS, "1/2 * 7/9"),
    ("self | to hit | 1 fewer on 1 |", ATTACKS, "1/2 * 1/2"),  # less than no hits are none
    ("self | block | 1 more on 6 |", SUFFERS, "1/2 * 1/2"),  # and so with wounds
    ("self | to hit | wounds 3 |", ATTACKS, "3/2 * 1/2"),
    ("enemy | wound | wounds 2 | / enemy | wound | wounds 3 |", ATTACKS, "1/4 * 3"),
    ("self | wound | save 5+ |", SUFFERS, "1/4 * 2/3"),
    ("self | wound | save 5+ |", ATTACKS, "1/4"),
    ("self | wound | save 5+ | / self | wound | save 3+ |", SUFFERS, "1/4 * 1/3"),
    ("self | wound | save 5+ | / self | wound | +1 |", SUFFERS, "1/4 * 1/2"),
    ("self | wound | save 5+ | / self | wound | reroll |", SUFFERS, "1/4 * 4/9"),
    ("self | wound | save 5+ | / self | wound | fail |", SUFFERS, "1/4"),
    ("self | wound | +3 |", SUFFERS, "1/4"),
    ("self | wound | pass |", SUFFERS, "0"),
    ("self | skill | -2 |", ATTACKS, "5/6 * 1/2"),
    ("self | skill | set 2 | / self | skill | +1 |", ATTACKS, "5/6 * 1/2"),
    ("self | skill | set 6 | / self | skill | set 3 | / self | to hit | +1 |", ATTACKS, "5/6 * 1/2"),
    ("enemy | skill | set 6 |", SUFFERS, "1/6 * 1/2"),
    ("enemy | armour | +1 |", ATTACKS, "1/2 * 2/3"),
    ("self | armour | -1 |", SUFFERS, "1/2 * 1/3"),
    ("self | ap | +2 |", ATTACKS, "1/2 * 5/6"),
    ("self | attacks | +2 |", ATTACKS, "3 * 1/4"),
    ("enemy | attacks | -5 |", SUFFERS, "0"),
    ("enemy | block | ignores cover |", ATTACKS | SHOT | {"cover": True}, "1/2 * 1/2"),
    ("enemy | block | ignores cover |", SUFFERS | SHOT | {"cover": True}, "1/2 * 1/3"),
]

# A condition, a situation in which it holds, and one in which it does not.
WHENS = [
    ("shooting", SHOT, {}),
    ("shooting", SHOT | {"distance": 1}, {"weapon": "Spear", "distance": 2}),
    ("melee", {}, SHOT),
    ("charging", CHARGE, {"moved": True}),
    ("moved", SHOT | {"moved": True}, SHOT),
    ("fatigued", {"fatigued": True}, {}),
    ("target in cover", SHOT | {"cover": True}, SHOT),
    ("within 9", SHOT, FAR_SHOT),
    ("beyond 9.5", FAR_SHOT, SHOT),
    ("beyond 9", FAR_SHOT, FAR_CHARGE),
    ("from beyond 9", FAR_SHOT, SHOT),
    ("from beyond 9", FAR_CHARGE, CHARGE),
    ("from within 9", CHARGE, FAR_CHARGE),
    ("from within 9", {}, FAR_SHOT),
    ("not charging and melee", {}, CHARGE),
    ("shooting and not within 9 and moved", FAR_SHOT | {"moved": True}, FAR_SHOT),
]

# A condition, whose stats differ, those for which it holds, and those for which it does not.
OF_STATS = [
    ("target height 3+", "other", {"height": 3}, {"height": 2}),
    ("target height 3 or less", "other", {"height": 3}, {"height": 4}),
    ("target height >= 3", "other", {"height": 4}, {"height": 2}),
    ("target height>3", "other", {"height": 4}, {"height": 3}),
    ("target height < 3", "other", {"height": 2}, {"height": 3}),
    ("target height ≤ 3", "other", {"height": 2}, {"height": 4}),
    ("target height = 3", "other", {"height": 3}, {"height": 4}),
    ("target height 3", "other", {"height": 3}, {"height": 4}),
    ("target height 3+ and not target height 5+", "other", {"height": 4}, {"height": 5}),
    ("attacker height 3+", "bearer", {"height": 3}, {}),
    ("target mounted", "other", {"mounted": "yes"}, {}),
    ("target is hero", "other", {"special": "Hero"}, {}),
    ("not target horns 2+", "other", {"special": "Horns(1)"}, {"special": "Horns(2)"}),
]


def product(text):
    first, _, second = text.partition(" * ")
    return Fraction(first) * Fraction(second or 1)


def mean(roster, inputs, game=game):
    return game.attack.exact(roster=roster, **inputs).mean("damage")


def tables_of(attacker, defender):
    fight, words = SimpleNamespace(tables=Tables()), AttackTables(ATTACK).for_teams([attacker], [defender])
    attach(fight, words)
    return fight.tables


def in_a_fight(roster, inputs):
    """The mean damage in the tables that a fight draws from."""
    attacker, defender = roster[inputs["attacker"]], roster[inputs["defender"]]
    weapon = [each.name for each in ATTACK.armaments(attacker)].index(inputs["weapon"])
    situation = AttackSituation(**{name: each for name, each in inputs.items() if name in AttackSituation._fields})
    situation = situation._replace(moved=situation.moved or situation.charging)
    tables = tables_of(attacker, defender)
    return prospect(tables, odds_of(tables, 0, weapon, 1, situation), 50)[0]


def check(roster, inputs, expected):
    assert mean(roster, inputs) == expected
    assert in_a_fight(roster, inputs) == pytest.approx(float(expected))


@pytest.mark.parametrize(("text", "inputs", "damage"), EFFECTS, ids=str)
def test_an_effect(text, inputs, damage):
    check(with_rule(text), inputs, product(damage))


@pytest.mark.parametrize(("when", "holds", "does_not"), WHENS, ids=str)
def test_a_condition(when, holds, does_not):
    roster = with_rule(f"self | to hit | +2 | {when}")
    check(roster, ATTACKS | holds, Fraction(5, 6) / (3 if holds.get("cover") else 2))
    check(roster, ATTACKS | does_not, Fraction(1, 4))


@pytest.mark.parametrize(("when", "whose", "holds", "does_not"), OF_STATS, ids=str)
def test_a_condition_on_a_stat(when, whose, holds, does_not):
    for stats, expected in ((holds, Fraction(5, 12)), (does_not, Fraction(1, 4))):
        check(with_rule(f"self | to hit | +2 | {when}", **{whose: stats}), ATTACKS, expected)


IGNORING = [
    "Regenerate(X) | self | wound | save X+ |",
    "Regenerate(X) | enemy | to hit | -1 |",
    "Ward | self | wound | save 6+ |",
    "Fire | enemy | wound | ignores Regenerate(X) | melee",
    "Keen | self | to hit | ignores regenerate |",
    "Hidden | self | block | +2 | target in cover",
    "Blast | self | to hit | ignores cover |",
]


@pytest.mark.parametrize(
    ("own", "targets", "inputs", "damage"),
    [
        ("Ward", "Regenerate(4)", {}, "1/6 * 1/2"),
        ("Fire", "Regenerate(4)", {}, "1/6"),
        ("Fire", "Regenerate(4)", SHOT, "1/6 * 1/2"),
        ("Fire", "Regenerate(4), Ward", {}, "1/6 * 5/6"),
        ("Keen", "Regenerate(4)", {}, "1/4 * 1/2"),
        ("Keen", "Hidden", SHOT | {"cover": True}, "0"),
        ("Blast", "Hidden", SHOT | {"cover": True}, "1/4"),
    ],
)
def test_a_rule_is_ignored_only_for_the_test_that_is_named(own, targets, inputs, damage):
    check(read(IGNORING, Bearer={"special": own}, Other={"special": targets}), ATTACKS | inputs, product(damage))


def test_these_tests_have_every_word():
    texts = [each[0] for each in EFFECTS] + ["self | move | ignores difficult ground |"]
    rules = [with_rule(text)["Bearer"].listing.rules[0] for text in texts]
    rules += read(IGNORING, Bearer={"special": "Fire"})["Bearer"].listing.rules
    assert {row.deed for each in rules for row in each.rows} == set(Deed)
    assert {each[0] for each in WHENS} >= CONDITIONS.keys() - {"overwatch", "large target"}


class TestWhoseRulesHold:
    SPECIAL = ("Keen | self | to hit | +1 |", "Dodge | enemy | to hit | -1 |")

    def test_a_weapons_hold_only_for_attacks_with_it_and_count_once(self):
        bearer = {"weapons": "Sword, Rapier"}
        roster = read(
            self.SPECIAL, ["Rapier | | 1 | 0 | Keen"], Bearer=bearer, Both=bearer | {"special": "Keen"}, Other={}
        )
        check(roster, ATTACKS, Fraction(1, 4))
        check(roster, ATTACKS | {"weapon": "Rapier"}, Fraction(1, 3))
        check(roster, ATTACKS | {"weapon": "Rapier", "attacker": "Both"}, Fraction(1, 3))

    def test_for_an_extra_weapon_only_the_targets_do(self):
        roster = read(self.SPECIAL, Bearer={"special": "Keen, Horns(1)"}, Other={}, Sly={"special": "Dodge"})
        check(roster, ATTACKS | {"weapon": "Horns"}, Fraction(1, 4))
        check(roster, ATTACKS | {"weapon": "Horns", "defender": "Sly"}, Fraction(1, 6))

    def test_with_no_word_from_the_game_every_roll_is_the_attackers(self):
        plain = game_of(rolls=None, battle=LINE)
        roster = with_rule("self | block | -1 |", plain)
        assert (mean(roster, ATTACKS, plain), mean(roster, SUFFERS, plain)) == (Fraction(1, 3), Fraction(1, 4))

    @pytest.mark.parametrize(("distance", "damage"), [(1, "5/6"), (2, "1/3"), (7, "1/6")])
    def test_a_game_needs_no_weapons(self, distance, damage):
        @rule
        def hit(dice, attacker, defender, distance):
            return successes(dice, "shot" if distance > 1 else "blow", 1, D6, attacker.skill)

        plain = game_of(hit, LineBattle(health="wounds", move="move", reach="charge"), None, None)
        roster = with_rule(
            "self | blow | +2 | melee / self | shot | -1 | shooting / self | skill | +1 | beyond 6", plain
        )
        assert mean(roster, {"attacker": "Bearer", "defender": "Other", "distance": distance}, plain) == Fraction(
            damage
        )


class TestNaturalFaces:
    GAME = game_of(rolls=Rolls(defenders=["block"], always_passes=6, always_fails=1))

    @pytest.mark.parametrize(
        ("text", "bearer", "other", "damage"),
        [
            ("self | to hit | +0 |", {"skill": 8}, {"armour": 1}, "1/6 * 1/6"),
            ("self | to hit | +0 |", {"skill": 1}, {"armour": 9}, "5/6 * 5/6"),
            ("self | to hit | +1 |", {"skill": 8}, {}, "1/6 * 1/2"),
            ("self | to hit | -9 | / self | to hit | reroll |", {}, {}, "11/36 * 1/2"),
            ("enemy | wound | save 2+ | / enemy | wound | +3 |", {}, {}, "1/4 * 1/6"),
        ],
    )
    def test_they_come_after_all_modifiers(self, text, bearer, other, damage):
        assert mean(with_rule(text, self.GAME, bearer, other), ATTACKS, self.GAME) == product(damage)

    def test_they_need_no_table_and_the_working_adds_up(self):
        roster = read(game=self.GAME, Bearer={"skill": 8}, Other={"armour": 1})
        assert self.GAME.attack.explain(roster=roster, **ATTACKS, rolls=[6, 1]).lines()[1:3] == [
            "to hit: d6 for 6+ (8 - 2 as 6 always passes), rolls 6, passes",
            "block: d6 for 2+ (1 + 1 as 1 always fails), rolls 1, fails",
        ]

    def test_they_and_saves_are_for_the_games_die_alone(self):
        tens = game_of(rolls=Rolls(die=D10, always_passes=10, always_fails=2))
        roster = with_rule("enemy | wound | save 2+ |", tens, {"skill": 1}, {"armour": 7})
        assert mean(roster, ATTACKS, tens) == Fraction(2, 10)


class TestOutsideAnAttack:
    @pytest.mark.parametrize(
        ("text", "chance"),
        [
            ("self | morale | +1 |", "2/3"),
            ("self | morale | reroll |", "3/4"),
            ("self | morale | pass |", "1"),
            ("self | nerve | set 2 |", "5/6"),
            ("self | to hit | +1 |", "1/2"),
        ],
    )
    def test_a_rule_for_one_unit(self, text, chance):
        roster = with_rule(text)
        tables = tables_of(*roster)
        passed = [prospect(tables, odds_of_unit_rule(tables, kind, 0), 1)[0] for kind in (0, 1)]
        assert passed == pytest.approx([float(Fraction(chance)), 1 / 2])

    def test_the_stats_that_the_battle_reads(self):
        special = [
            *("Fast | self | move | +2 |", "Fast | self | charge | +4 | charging", "Rooted | self | move | set 0 |"),
            *("Veil | enemy | range | -4 | shooting", "Veil | enemy | charge | -2 |", "Frail | self | wounds | -9 |"),
            "Strider | self | move | ignores difficult ground |",
        ]
        roster = read(
            special, Swift={"special": "Fast, Strider"}, Gun={"special": "Fast, Rooted, Veil, Frail", "wounds": 3}
        )
        swift, gun = roster["Swift"], roster["Gun"]
        assert [(each.move, each.charge, each.wounds) for each in map(played_numbers, roster)] == [
            (8, 16, 50),
            (0, 16, 1),
        ]
        assert [change_against(gun, "range"), change_against(gun, "charge"), change_against(swift, "range")] == [
            -4,
            -2,
            0,
        ]
        assert ignores_difficult_ground(swift)
        assert not ignores_difficult_ground(gun)
        shot = {"roster": roster, "attacker": "Swift", "defender": "Gun", "weapon": "Bow"}
        assert game.attack.exact(**shot, distance=20).probability("killed") == Fraction(1, 4)
        with pytest.raises(ForbiddenError, match="reaches 20"):
            game.attack.exact(**shot, distance=21)

    def test_more_range_is_only_for_missiles(self):
        roster = with_rule("self | range | +6 |")
        check(roster, ATTACKS | SHOT | {"distance": 30}, Fraction(1, 4))
        with pytest.raises(ForbiddenError, match="reaches 1"):
            mean(roster, ATTACKS | {"distance": 2})


BUSY = [
    *("Keen | self | to hit | +1 |", "Lucky | self | to hit | reroll 1s |", "Surge | self | to hit | 1 more on 6 |"),
    *("Bane | enemy | block | reroll 6s |", "Shred | enemy | block | 1 fewer on 1 |", "Sharp | self | ap | +1 |"),
    *("Ward | self | wound | save 6+ |", "Regenerate | self | wound | save 4+ |"),
    *(
        "Fire | enemy | wound | ignores Regenerate |",
        "Sure | self | to hit | pass |",
        "Drilled | self | skill | set 2 |",
    ),
]


class TestDieByDie:
    @pytest.fixture(scope="class")
    @classmethod
    def inputs(cls):
        bearer = {"special": "Keen, Lucky, Surge, Bane, Shred, Sharp, Fire"}
        roster = read(BUSY, Bearer=bearer, Other={"special": "Ward, Regenerate"}, Ace={"special": "Sure, Drilled"})
        return ATTACKS | {"roster": roster, "weapon": "Flail"}

    def test_explain_credits_each_rule(self, inputs):
        assert game.attack.explain(**inputs, rolls=[1, 3, 2, 6, 6, 1, 5, 2, 6, 1, 1]).lines()[1:] == [
            "ap: +1, by Sharp",
            "Regenerate is ignored, by Fire.",
            "to hit: 3d6 for 3+ (4 - 1 Keen), rolls 1 3 2, 1 of 3 passes",
            "reroll: by Lucky",
            "to hit: d6 for 3+ (4 - 1 Keen), rolls 6, passes",
            "natural 6s: +1, by Surge",
            "block: 3d6 for 5+ (4 + 1 Sharp), rolls 6 1 5, 2 of 3 pass",
            "reroll: by Bane",
            "block: d6 for 5+ (4 + 1 Sharp), rolls 2, fails",
            "natural 1s: -1, by Shred",
            "wound save: 3d6 for 6+ (Ward), rolls 6 1 1, 1 of 3 passes",
            "Result: damage 2, models_killed 0, killed 0",
        ]
        assert game.attack.explain(**inputs | {"attacker": "Ace"}, rolls=[4, 4, 4]).lines()[1:3] == [
            "skill: 2, by Drilled",
            "to hit: passes without a roll, by Sure",
        ]

    @pytest.mark.slow
    def test_a_simulation_agrees_and_its_trials_can_be_told(self, inputs):
        # On average a die makes 28/36 + 7/36 hits, and a hit 1 - 8/36 + 7/36 wounds before their saves.
        exact, run = game.attack.exact(**inputs), game.attack.simulate(**inputs, trials=200_000, seed=1)
        assert exact.mean("damage") == 3 * Fraction(35, 36) * Fraction(35, 36) * Fraction(5, 6)
        for damage in range(8):
            count = round(run.probability("damage", damage) * run.trials)
            assert plausible(count, run.trials, exact.probability("damage", damage))
        told = [game.attack.explain(**inputs, seed=1, trial=trial).outcomes["damage"] for trial in range(40)]
        assert sum(told) == round(40 * game.attack.simulate(**inputs, trials=40, seed=1).mean("damage"))
