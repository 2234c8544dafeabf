"""A designer's attack rule, with or without weapons, in one form."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from inspect import signature
from types import FunctionType
from typing import Any, NamedTuple

from warodds.engine.dice import Dice, body_of, calling, rule
from warodds.engine.faults import located
from warodds.engine.guards import gives_a_value
from warodds.engine.procedures import Once, check_parameters
from warodds.errors import RuleError
from warodds.questions.inputs import numbers_of
from warodds.questions.outcomes import Count, Event
from warodds.rosters.units import Unit
from warodds.rosters.weapons import weapons_of

PARAMETERS = ("dice", "attacker", "defender", "distance")
WITH_WEAPONS = ("dice", "attacker", "weapon", "defender", "situation")


class AttackSituation(NamedTuple):
    """`distance` is in whole inches, rounded up, and 1 is contact. `moved` is for the attacker, in this activation.

    An attacker is `charging` if its last action was a move that brought it into contact.
    """

    distance: int = 1
    cover: bool = False
    moved: bool = False
    charging: bool = False


class Armament(NamedTuple):
    """What a unit attacks with. It reaches targets further than `least`, and no further than `most`.

    In a game with no weapons each unit has one, with no name and no `numbers`.
    """

    name: str
    numbers: Any
    least: int
    most: int


class Strike(NamedTuple):
    """One attack, as numbers. Damage beyond `health` is lost."""

    attacker: Any
    weapon: Any
    defender: Any
    situation: AttackSituation
    health: int


OUTCOMES = (
    Count("damage", "damage dealt", lambda strike: strike.health),
    Event("killed", "the target is killed"),
)


@dataclass(frozen=True)
class AttackRule:
    """`health` is a column. `reach` is for a game with no weapons, and `contact` is how far a melee weapon reaches."""

    function: Callable[..., int]
    has_weapons: bool
    health: str
    reach: Callable[[Unit], int] | None
    contact: int

    def armaments(self, unit: Unit) -> list[Armament]:
        """In a game that has no reach either, an attack may be made from any distance."""
        if not self.has_weapons:
            return [Armament("", (), 0, max(self.reach(unit), self.contact) if self.reach else 1000)]
        return [
            Armament(each.name, numbers_of(each), each.min_range, max(each.range or 0, self.contact))
            for each in weapons_of(unit)
        ]

    def strike(self, attacker: Unit, armament: Armament, defender: Unit, situation: AttackSituation) -> Strike:
        return Strike(
            numbers_of(attacker), armament.numbers, numbers_of(defender), situation, defender.stat(self.health)
        )

    @cached_property
    def procedure(self) -> Once:
        """It gives the `OUTCOMES` of a `Strike`."""
        attack = self.function

        @rule
        def with_a_weapon(dice: Dice, strike: Strike) -> tuple[int, bool]:
            damage = attack(dice, strike.attacker, strike.weapon, strike.defender, strike.situation)
            return min(damage, strike.health), damage >= strike.health

        @rule
        def with_none(dice: Dice, strike: Strike) -> tuple[int, bool]:
            damage = attack(dice, strike.attacker, strike.defender, strike.situation.distance)
            return min(damage, strike.health), damage >= strike.health

        return Once(calling(attack, with_a_weapon if self.has_weapons else with_none))


def check_attack(attack: Callable[..., int], *, has_weapons: bool) -> None:
    parameters = WITH_WEAPONS if has_weapons else PARAMETERS
    try:
        check_parameters(attack, *parameters)
    except RuleError as error:
        other = PARAMETERS if has_weapons else WITH_WEAPONS
        if isinstance(attack, FunctionType) and len(signature(attack).parameters) == len(other):
            why = "The Game has weapon=." if has_weapons else "For a rule that takes a weapon, give the Game weapon=."
            raise RuleError(f"{error} {why}") from None
        raise
    body = body_of(attack)
    if any(own != due and own in parameters for own, due in zip(signature(body).parameters, parameters, strict=False)):
        raise RuleError(f"{located(attack)} must take ({', '.join(parameters)}), in that order.")
    if not gives_a_value(body):
        raise RuleError(f"{located(attack)} must return the damage dealt.")
