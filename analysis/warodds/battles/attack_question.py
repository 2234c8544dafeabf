"""The question that a designer's attack rule answers."""

from collections.abc import Iterable, Mapping
from typing import Any, Self

from warodds.battles.attack_runs import Run, Runs
from warodds.battles.attacks import OUTCOMES, Armament, AttackRule, AttackSituation
from warodds.engine.working import label_number
from warodds.errors import InputError, unknown_name
from warodds.language import phrase, say
from warodds.questions.inputs import Number, OptionalNumber, Plain, YesNo
from warodds.questions.outcomes import Count
from warodds.questions.question import Headline, Question
from warodds.questions.refusals import forbidden
from warodds.rosters.by_name import FromRoster, RosterFile, RosterInputs, UnitName
from warodds.rosters.names import name_key
from warodds.rosters.units import Unit
from warodds.rosters.weapons import weapons_of

MOST_TIMES = 20
TOO_FAR = phrase("distance: {distance} is out of range; {unit} reaches {reach}.")
TOO_NEAR = phrase("distance: {distance} is too near; {weapon} needs more than {least}.")
NONE_REACHES = phrase("distance: {unit} has no weapon that can be used at {distance}.")
UNARMED = phrase("attacker: {unit} has no weapon that is played.")
NOT_CARRIED = phrase("weapon: {unit} has no {weapon}, only {weapons}.")
NO_CHARGE = phrase("charging: an attacker that charges has moved, and is in contact.")


class WeaponName(FromRoster[Unit, str | None]):
    """`all` stands for the weapons of the attacker or, where that is swept too, of the roster."""

    allowed = "a weapon's name"
    _attacker: Unit | None = None

    def within(self, earlier: Mapping[str, Any]) -> Self:
        bound = super().within(earlier)
        bound._attacker = earlier.get("attacker")
        return bound

    def read(self, raw: object) -> str:
        if (name := self._known().get(name_key(raw))) is None:
            raise InputError(unknown_name("weapon: the weapon", raw, self.every()))
        return name

    def every(self) -> Iterable[str]:
        own = self._attacker and [each.name for each in weapons_of(self._attacker)]
        return own or self._known().values()

    def several_in_text(self, text: str) -> list[str | None] | None:
        return None if name_key(text) in self._known() else super().several_in_text(text)

    def _known(self) -> dict[str, str]:
        listed_units = () if self._attacker and not self._given_roster else (*self._roster, *self._roster.options)
        units = filter(None, (*listed_units, self._attacker))
        return {name_key(each.name): each.name for unit in units for each in weapons_of(unit)}


def attack_question(game: str, unit: type[Unit], attack: AttackRule) -> Question:
    runs = Runs(attack)

    class Attacker(UnitName[Unit]):
        def within(self, earlier: Mapping[str, Any]) -> Self:
            runs.forget()  # this is called once for a whole sweep
            return super().within(earlier)

    class AttackInputs(RosterInputs):
        roster = RosterFile(unit)
        attacker = Attacker(unit, "the attacker, from the roster", required=True, title="Attacker")
        defender = UnitName(unit, "the defender, from the roster", required=True, title="Defender")
        distance = Number("the distance between them; 1 is contact", 1, 1000, 1, title="Distance")
        times = Number("attacks running at the one target", 1, MOST_TIMES, 1, title="Attacks running")
        excess = YesNo("count the damage beyond the target's health too", title="Count excess damage")

        def check(self) -> None:
            if self.attacker and attack.reach and self.distance > (reach := self.armament().most):
                raise forbidden(TOO_FAR, distance=self.distance, unit=self.attacker, reach=reach)

        def armament(self) -> Armament:
            assert self.attacker
            return attack.armaments(self.attacker)[0]

        def situation(self) -> AttackSituation:
            return AttackSituation(self.distance)

        def run(self, armament: Armament) -> Run:
            assert self.attacker
            assert self.defender
            strike = attack.strike(self.attacker, armament, self.defender, self.situation())
            return Run(strike, self.times, strike.health, label_number(armament.name))

    class WeaponInputs(AttackInputs):
        weapon = WeaponName(unit, "the attacker's weapon, in place of the one that does most damage", title="Weapon")
        distance: Any = OptionalNumber(
            "the distance between them, in place of the nearest that suits; 1 is contact", 1, 1000, title="Distance"
        )
        cover = YesNo("the defender is in cover", title="In cover")
        moved = YesNo("the attacker has moved", title="Moved")
        charging = YesNo("the attacker has just moved into contact", title="Charging")

        def derive(self) -> None:
            if not (self.attacker and self.defender):
                return
            offered = _offered(attack, self.attacker, self.weapon)
            if self.distance is None:
                self.distance = min(each.least for each in offered) + 1
                if self.weapon and not self.charging:
                    self.distance = _usual_distance(attack, self.attacker, offered[0])
            self.fill(moved=self.charging)
            if self.charging and (self.distance > attack.contact or not self.moved):
                raise forbidden(NO_CHARGE)
            usable = _usable(self.attacker, offered, self.distance)
            damage = {each: runs.mean_damage(self.run(each).strike) for each in usable if len(usable) > 1}
            self._armament = max(damage, key=damage.__getitem__, default=usable[0])
            self.weapon = self._armament.name

        def check(self) -> None:
            """`derive` has found a weapon that can be used."""

        def armament(self) -> Armament:
            return self._armament

        def situation(self) -> AttackSituation:
            return AttackSituation(self.distance, self.cover, self.moved, self.charging)

        def remarks(self, shared: Mapping[str, Plain]) -> list[str]:
            best = say("Each attack is with the weapon that does most damage on average.")
            near = say("Each attack is from the nearest distance that suits its weapon.")
            unstated = {"weapon": best, "distance": near}
            return [text for name, text in unstated.items() if name not in shared and name not in self.given]

    def prepare(given: AttackInputs) -> Run:
        run = given.run(given.armament())
        return runs.with_excess(run) if given.excess else run

    damage, killed = OUTCOMES
    return Question(
        game=game,
        name="attack",
        summary="One unit attacks another that is unhurt.",
        inputs=WeaponInputs if attack.has_weapons else AttackInputs,
        prepare=prepare,
        procedure=runs.procedure,
        outcomes=(Count(damage.name, damage.meaning, lambda run: run.strike.health), killed),
        headline=Headline("killed", "Chance to kill"),
    )


def _offered(attack: AttackRule, attacker: Unit, name: str | None) -> list[Armament]:
    """The attacker's weapons, or the one that was asked for."""
    if not (carried := attack.armaments(attacker)):
        raise forbidden(UNARMED, unit=attacker)
    if not (offered := [each for each in carried if name in (None, each.name)]):
        raise forbidden(NOT_CARRIED, unit=attacker, weapon=name, weapons=", ".join(each.name for each in carried))
    return offered


def _usual_distance(attack: AttackRule, attacker: Unit, armament: Armament) -> int:
    """Contact for a melee weapon, and for a missile the nearest distance out of contact that it allows."""
    is_missile = any(each.is_missile for each in weapons_of(attacker) if each.name == armament.name)
    return min(max(armament.least, attack.contact) + 1, armament.most) if is_missile else 1


def _usable(attacker: Unit, offered: list[Armament], distance: int) -> list[Armament]:
    if usable := [each for each in offered if each.least < distance <= each.most]:
        return usable
    only, *others = offered
    if others:
        raise forbidden(NONE_REACHES, unit=attacker, distance=distance)
    if distance > only.most:
        raise forbidden(TOO_FAR, distance=distance, unit=only.name, reach=only.most)
    raise forbidden(TOO_NEAR, distance=distance, weapon=only.name, least=only.least)
