"""A part of a squad game that cannot be played is refused, with its cause."""

import pytest

from squad_games import attack_rule, face_to_face, game_of, keeps_its_nerve
from table_games import Arm, Profile
from warodds import ForbiddenError, RuleError
from warodds.rules import D6, Actions, Melee, Morale, Orders, TableBattle, passes, roll, rule

ORDERS = Orders(charge="charge")
OGRE = Profile("Ogre", (Arm("Club", 3),), move=6, charge=12, fear=2, hero=True)


@rule
def gives_nothing(dice, unit):
    passes(dice, "morale", D6, 4)


@rule
def takes_no_unit(dice):
    return passes(dice, "morale", D6, 4)


@rule
def goes_backwards(dice, unit):
    return roll(dice, "stumble", 3) - 4


@pytest.mark.parametrize(
    ("part", "arguments", "cause"),
    [
        (Melee, {"strikes_back": "yes"}, "strikes_back: 'yes' is not allowed. Give True or False"),
        (Melee, {"tires": 1}, "tires: 1 is not allowed"),
        (Melee, {"lasts": None}, "lasts: None is not allowed"),
        *[(Melee, {"follow_up": each}, "follow_up: .* from 0 to 24") for each in (-1, 25, 1.5, True, "move")],
        (Melee, {"strikes_back": False, "first": "first"}, "first: nobody strikes back"),
        (Morale, {"test": keeps_its_nerve, "routs": "no"}, "routs: 'no' is not allowed"),
        (Morale, {"test": gives_nothing}, "gives_nothing.* must return whether the test is passed"),
        (Morale, {"test": takes_no_unit}, r"takes_no_unit.* \(dice, unit\)"),
        *[(Morale, {"test": each}, r"\(dice, unit\)") for each in ("nerve", 4, None)],
    ],
)
def test_a_bad_part_is_refused_as_it_is_made(part, arguments, cause):
    with pytest.raises(RuleError, match=cause):
        part(**arguments)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"models": "size"}, "^models: .*'size' is not known"),
        ({"models": "fear"}, "^models: .*never below 1"),
        ({"models": 5}, "^models: .*column"),
        ({"activation": Orders}, "^activation: .*Orders"),
        ({"activation": Orders(charge="chrge")}, "^charge: .*Did you mean 'charge'"),
        *[({"activation": Orders(charge=each)}, "^charge: .* from 0 to 100") for each in (-1, 101, True, [12])],
        ({"activation": Orders(charge=12, rush="run")}, "^rush: .*'run' is not known"),
        ({"melee": True}, r"^melee: .*Give Melee\("),
        ({"melee": Melee(first="hero")}, "^first: in Gear, .*'hero' is not known"),
        ({"melee": Melee(lasts=False)}, "^lasts: .*Orders"),
        ({"melee": Melee(follow_up=3), "activation": Actions(2)}, "^follow_up: .*Orders"),
        ({"melee": Melee(lasts=False), "activation": ORDERS, "disengage": 3}, "^disengage: no melee lasts"),
        ({"morale": keeps_its_nerve}, r"^morale: .*Give Morale\(test\)"),
        ({"morale": Morale(keeps_its_nerve, bonus="dread")}, "^bonus: .*'dread' is not known"),
        ({"morale": Morale(keeps_its_nerve, bonus=0.5)}, "^bonus: .*a whole number from 0 to 100"),
        *[({"scouts": each}, r"must take \(unit\)") for each in (lambda: 12, keeps_its_nerve)],
        ({"joins": "hero"}, "^joins: .*Give models="),
        ({"joins": 2, "models": "models"}, "^joins: .*True or False"),
        *[
            ({name: each}, f"^{name}: .* from 0 to 240")
            for name in ("scouts", "reserves")
            for each in (-1, 241, True, float("nan"))
        ],
        *[({"difficult": each}, "^difficult: .* from 1 to 240") for each in (0, 2.5, True, "move")],
        ({"next_round": "loser"}, "^next_round: .*toss or first-to-finish"),
        ({"next_round": "first-to-finish", "turns": "whole-side"}, "^next_round: .*sides that alternate"),
        ({"extra_move": gives_nothing}, "gives_nothing.* must return the inches"),
        ({"extra_move": 3}, r"\(dice, unit\)"),
    ],
)
def test_a_bad_argument_is_named_as_the_game_is_made(arguments, cause):
    with pytest.raises(RuleError, match=cause):
        game_of(TableBattle(health="health", move="move", **arguments), attack_rule(()))


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ({"flies": "move"}, ForbiddenError, "flies: 6, for Ogre, .*True or False"),
        ({"base": "scouts"}, ForbiddenError, "base: 0, for Ogre, .*from 0.01 to 12"),
        ({"joins": "fear"}, ForbiddenError, "joins: 2, for Ogre, .*True or False"),
        ({"scouts": "hero"}, ForbiddenError, "scouts: True, for Ogre, .*from 0 to 240"),
        ({"reserves": lambda unit: None}, ForbiddenError, "reserves: None, for Ogre"),
        ({"activation": Orders(charge=lambda unit: 10 * unit.charge)}, ForbiddenError, "charge: 120, for Ogre"),
        ({"scouts": lambda unit: unit.vanguard}, RuleError, "vanguard"),
        ({"extra_move": goes_backwards}, RuleError, "goes_backwards.* Give 0 or more"),
    ],
)
def test_what_is_wrong_only_for_some_units_is_named_when_they_fight(arguments, error, cause):
    with pytest.raises(error, match=cause):
        face_to_face(OGRE, **arguments).explain("Ogre", "Ogre", seed=1)
