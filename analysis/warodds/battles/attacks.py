"""A designer's attack rule, with or without weapons and squads, in one form."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from inspect import signature
from types import FunctionType
from typing import Any, NamedTuple

from warodds.battles.special.changes import Changes, as_dealt, as_it_stands, with_shifts
from warodds.battles.special.folding import SpecialPlay
from warodds.battles.special.terms import GameTerms
from warodds.battles.wounds import as_wounds, lost_by_a_model, lost_by_a_squad, size_of
from warodds.engine.dice import Dice, body_of, calling, rule
from warodds.engine.faults import located, running_a_rule
from warodds.engine.guards import gives_a_value
from warodds.engine.procedures import Once, check_parameters
from warodds.engine.rolled import RolledDice
from warodds.engine.stream import Stream
from warodds.engine.tweaks import tweaked
from warodds.errors import RuleError
from warodds.questions.inputs import numbers_of
from warodds.rosters.special.standing import change_against, played_numbers, played_range, played_stat
from warodds.rosters.units import Unit
from warodds.rosters.weapons import Weapon, weapons_of

PARAMETERS = ("dice", "attacker", "defender", "distance")
WITH_WEAPONS = ("dice", "attacker", "weapon", "defender", "situation")
LONGEST_CHARGE = 100
MOST_UNIT_RULES, LARGEST_RESULT = 2, 1000
TRIES_FOR_LUMPS = 100


class AttackSituation(NamedTuple):
    """`distance` is in whole inches, rounded up, and 1 is contact. `moved` is for the attacker, in this activation.

    An attacker is `charging` if its last action was a move that brought it into contact, from a gap of `charged_from`.
    It has `count` of this weapon left. The defender has `targets` models left, and the most hurt has lost `hurt`.
    """

    distance: int = 1
    cover: bool = False
    moved: bool = False
    charging: bool = False
    count: int = 1  # type: ignore[assignment]
    targets: int = 1
    hurt: int = 0
    fatigued: bool = False
    charged_from: int = 0


class Armament(NamedTuple):
    """What a unit attacks with. It reaches targets further than `least`, and no further than `most`.

    A whole squad has `carried` of it. Its bearers fall before `outlasted_by` other models do.
    In a game with no weapons each unit has one, with no name and no `numbers`.
    """

    name: str
    numbers: Any
    least: int
    most: int
    carried: int = 1
    outlasted_by: int = 0
    in_contact: bool = True
    from_afar: bool = False
    weapon: Weapon | None = None


class Strike(NamedTuple):
    """One attack with one kind of weapon, as numbers. `health` is one model's, and damage counts up to `most`."""

    attacker: Any
    weapon: Any
    defender: Any
    situation: AttackSituation
    health: int
    most: int
    changes: Changes = Changes()


class UnitRoll(NamedTuple):
    """What a rule for one unit is given. Its result counts up to `most`."""

    unit: Any
    most: int = LARGEST_RESULT
    changes: Changes = Changes()


@rule
def still_carried(carried: int, outlasted_by: int, models: int, left: int) -> int:
    """Weapons are lost with their bearers. One that every model has falls in proportion."""
    if carried >= models:
        return (carried * min(left, models) + models - 1) // models
    return max(min(left - outlasted_by, carried), 0)


@dataclass(frozen=True)
class AttackRule:
    """`health` and `models` are columns. `contact` is how far a melee weapon reaches.

    `reach` is for a game with no weapons. Under house rules, `printed` gives the rule as it was: that sets the order of
    a squad's weapons, which a fight's record has already. A game that plays special rules has `terms`.
    """

    function: Callable[..., Any]
    has_weapons: bool
    health: str
    reach: Callable[[Unit], int] | None
    contact: int
    models: str | None = None
    unit_rules: tuple[Callable[..., int] | None, ...] = ()
    tires: bool = False
    printed: Callable[[], Callable[..., Any]] | None = None
    terms: GameTerms | None = None

    @cached_property
    def special(self) -> SpecialPlay:
        return SpecialPlay(self.terms, self.contact)

    def health_of(self, unit: Unit) -> int:
        """One model's."""
        return int(played_stat(unit, self.health))

    def full_health(self, unit: Unit) -> int:
        return unit.squad_size * self.health_of(unit)

    def armaments(self, unit: Unit) -> list[Armament]:
        """A squad's are in the order of use. In a game with no reach either, an attack is made from any distance."""
        if not self.has_weapons:
            most = max(self.reach(unit), self.contact) if self.reach else 1000
            return [Armament("", (), 0, most, from_afar=most > self.contact)]
        armaments = []
        for each in weapons_of(unit):
            least, furthest = played_range(unit, each)
            most = max(furthest, self.contact, least + 1)
            uses = least == 0, most > self.contact
            armaments.append(Armament(each.name, numbers_of(each), least, most, each.carried, 0, *uses, each))
        return self._as_a_squad(unit, armaments) if self.models and len(armaments) > 1 else armaments

    def against(self, armament: Armament, defender: Unit) -> Armament:
        """With any range that the defender's special rules take off a missile."""
        change = change_against(defender, "range") if armament.from_afar else 0
        return armament._replace(most=max(armament.most + change, self.contact)) if change else armament

    def _as_a_squad(self, unit: Unit, armaments: Sequence[Armament]) -> list[Armament]:
        """Of melee weapons that only some models have, the rarest is kept longest. So it is with ranged ones."""
        has_melee, models = not all(each.from_afar for each in armaments), unit.squad_size
        rarer, arranged = {False: 0, True: 0}, list(armaments)
        for place, each in sorted(enumerate(armaments), key=lambda pair: pair[1].carried):
            arranged[place] = each._replace(
                outlasted_by=max(min(rarer[each.from_afar], models - each.carried), 0),
                in_contact=not each.from_afar if has_melee else each.in_contact,
            )
            rarer[each.from_afar] += each.carried
        attack, numbers = self.printed() if self.printed else self.function, numbers_of(unit)
        return sorted(arranged, key=lambda each: not _deals_lumps(attack, numbers, each.numbers, self._keenest(each)))

    def _keenest(self, armament: Armament) -> AttackSituation:
        if armament.from_afar:
            return AttackSituation(max(armament.least, self.contact) + 1)
        return AttackSituation(armament.least + 1, moved=True, charging=True, charged_from=self.contact + 1)

    def strike(self, attacker: Unit, armament: Armament, defender: Unit, situation: AttackSituation) -> Strike:
        """Damage counts up to all that the defender has left."""
        health = self.health_of(defender)
        left = situation.targets * health - situation.hurt
        numbers = numbers_of(attacker), armament.numbers, numbers_of(defender)
        rows = self.special.rows_of(attacker, armament.weapon), self.special.rows_of(defender, None)
        changes = self.special.folded(self.special.between(*rows, *numbers), situation)
        return Strike(*numbers, situation, health, left, changes)

    def rules_applied(
        self, attacker: Unit, armament: Armament, defender: Unit, situation: AttackSituation
    ) -> list[tuple[int, str]]:
        """Whether the `ATTACKER` or the `DEFENDER` has each special rule that holds for this attack, and its name."""
        special, numbers = self.special, (numbers_of(attacker), armament.numbers, numbers_of(defender))
        own, other = special.rows_of(attacker, armament.weapon), special.rows_of(defender, None)
        alive = special.between(own, (), *numbers), special.between((), other, *numbers)
        return special.applied(*alive, situation)

    def unit_roll(self, unit: Unit) -> UnitRoll:
        return UnitRoll(played_numbers(unit), changes=self.special.alone(unit))

    @cached_property
    def procedure(self) -> Once:
        """It gives the wounds that are really lost to a `Strike`."""
        attack, has_weapons, has_squads = self.function, self.has_weapons, bool(self.models)
        terms, (of_attacker, of_weapon, of_defender) = self.terms, self.special.stats

        @rule
        def strikes(dice: Dice, strike: Strike) -> int:
            attacker, weapon, defender, situation, health, most, changes = strike
            attacker = with_shifts(dice, attacker, changes.attacker, of_attacker)
            weapon = with_shifts(dice, weapon, changes.weapon, of_weapon)
            defender = with_shifts(dice, defender, changes.defender, of_defender)
            own_dice, situation = tweaked(dice, terms, changes.tweaks), as_it_stands(dice, situation, changes)
            if has_weapons:
                lumps, each = as_wounds(attack(own_dice, attacker, weapon, defender, situation))
            else:
                lumps, each = as_wounds(attack(own_dice, attacker, defender, situation.distance))
            lumps = as_dealt(dice, lumps, changes)
            if has_squads:
                return min(lost_by_a_squad(dice, lumps, size_of(each), changes, health, situation.hurt, most), most)
            return min(lost_by_a_model(dice, lumps, size_of(each), changes), most)

        return Once(calling(attack, strikes))

    @cached_property
    def unit_procedures(self) -> list[Once | None]:
        """Each gives what one of the `unit_rules` does for a `UnitRoll`."""
        return [_for_a_unit(each, self.terms) if each else None for each in self.unit_rules]


def _for_a_unit(own_rule: Callable[..., int], terms: GameTerms | None) -> Once:
    @rule
    def rolls(dice: Dice, roll: UnitRoll) -> int:
        result = own_rule(tweaked(dice, terms, roll.changes.tweaks), roll.unit) + 0
        return min(as_dealt(dice, result, roll.changes), roll.most)

    return Once(calling(own_rule, rolls))


@lru_cache(maxsize=4096)
def _deals_lumps(attack: Callable[..., Any], unit: Any, weapon: Any, situation: AttackSituation) -> bool:
    """Only the rule knows, so the unit attacks its own like with fixed dice, until it wounds or shows a lump."""
    with running_a_rule():
        for trial in range(TRIES_FOR_LUMPS):
            lumps, each = as_wounds(attack(RolledDice(Stream(0, trial), record=False), unit, weapon, unit, situation))
            if size_of(each).most > 1 or lumps:
                return size_of(each).most > 1
    return False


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
