"""The parts that a designer gives to `TableBattle`."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass

from warodds.battles.columns import whole_argument
from warodds.battles.table.luck import MOST_ACTIONS
from warodds.battles.table.traits import Given
from warodds.engine.dice import body_of
from warodds.engine.faults import located
from warodds.engine.guards import gives_a_value
from warodds.engine.procedures import check_parameters
from warodds.errors import RuleError, quoted

LONGEST_FOLLOW_UP = 24


@dataclass(frozen=True)
class Actions:
    """An activation of so many actions. Each is a move or an attack, in any order."""

    count: int

    def __post_init__(self) -> None:
        whole_argument("Actions", self.count, 1, MOST_ACTIONS)


@dataclass(frozen=True, kw_only=True)
class Orders:
    """An activation of one order: hold and shoot; advance by the battle's `move`, and shoot; rush; or charge.

    charge: the inches of a charge, which is the only way into a melee. A unit with 0 cannot charge.
    rush: those of a move with no attack. Without it, nobody rushes.
    """

    charge: Given
    rush: Given | None = None


@dataclass(frozen=True, kw_only=True)
class Melee:
    """What follows an attack in contact.

    strikes_back: the target's survivors attack in return, whether or not it has acted.
    first: says of a weapon whether it strikes before a unit that charges.
    tires: a unit that has fought is fatigued until the round ends. Your attack rule says what that does.
    lasts: with False, the charger steps back out of contact. That needs `Orders`.
    follow_up: how far a unit may move once its enemy is removed. That needs `Orders` too.
    """

    strikes_back: bool = True
    first: Given | None = None
    tires: bool = False
    lasts: bool = True
    follow_up: int = 0

    def __post_init__(self) -> None:
        _check_flags(self, "strikes_back", "tires", "lasts")
        whole_argument("follow_up", self.follow_up, 0, LONGEST_FOLLOW_UP)
        if self.first is not None and not self.strikes_back:
            raise RuleError("first: nobody strikes back, so no weapon can strike first. Leave first= out.")


@dataclass(frozen=True)
class Morale:
    """A unit tests when it loses a melee, and when shooting leaves it at half strength. If it fails, it is shaken.

    test: `test(dice, unit)` says whether the unit passes.
    bonus: what each model adds to the wounds that its unit dealt, in deciding who won a melee.
    routs: a unit at half strength that fails after a melee is removed.
    """

    test: Callable[..., int]
    _: KW_ONLY
    bonus: Given | None = None
    routs: bool = True

    def __post_init__(self) -> None:
        check_unit_rule(self.test, "whether the test is passed")
        _check_flags(self, "routs")


def check_unit_rule(function: Callable[..., int], gives: str) -> None:
    check_parameters(function, "dice", "unit")
    if not gives_a_value(body_of(function)):
        raise RuleError(f"{located(function)} must return {gives}.")


def _check_flags(part: object, *names: str) -> None:
    for name in names:
        if not isinstance(value := getattr(part, name), bool):
            raise RuleError(f"{name}: {quoted(value)} is not allowed. Give True or False.")
