"""The question that a designer's attack rule answers."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any, Self

from warodds.battles.attack_runs import Runs
from warodds.battles.attacks import LONGEST_CHARGE, Armament, AttackRule, AttackSituation, still_carried
from warodds.battles.columns import highest_in
from warodds.battles.volleys import Run, Volley
from warodds.engine.working import label_number
from warodds.errors import InputError, unknown_name
from warodds.language import phrase, say
from warodds.questions.inputs import Number, OptionalNumber, Plain, YesNo
from warodds.questions.outcomes import Count, Event
from warodds.questions.question import Headline, Question
from warodds.questions.refusals import forbidden
from warodds.rosters.by_name import FromRoster, RosterFile, RosterInputs, UnitName
from warodds.rosters.lists.weapons_table import MOST_WEAPONS
from warodds.rosters.names import name_key
from warodds.rosters.units import Unit
from warodds.rosters.weapons import weapons_of

MOST_TIMES = 20
TOO_FAR = phrase("{distance} is out of range; {unit} reaches {reach}.")
TOO_NEAR = phrase("{distance} is too near; {weapon} needs more than {least}.")
NONE_REACHES = phrase("{unit} has no weapon that can be used at {distance}.")
UNARMED = phrase("{unit} has no weapon that is played.")
NOT_CARRIED = phrase("{unit} has no {weapon}, only {weapons}.")
NO_CHARGE = phrase("an attacker that charges has moved, and is in contact.")
NOT_A_CHARGE = phrase("only an attacker that is charging has begun a charge, and it did so out of contact.")
TOO_MANY = phrase("{unit} has only {most}.")
TOO_HURT = phrase("a model of {unit} is killed by {health}.")
ALL_LOST = phrase("with {left} left, {unit} has lost every {weapons}.")

DAMAGE = Count("damage", "damage dealt", lambda run: run.most)
WOUNDS_LOST = Count("damage", "wounds really lost", lambda run: run.most)
MODELS_KILLED = Count("models_killed", "models killed", lambda run: run.situation.targets)
KILLED, WIPED_OUT = Event("killed", "the target is killed"), Event("killed", "the whole squad is killed")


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
    models, health = (highest_in(unit, each) if each else 1 for each in (attack.models, attack.health))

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
            if self.attacker and attack.reach and self.distance > (reach := self.used()[0].most):
                raise forbidden("distance", TOO_FAR, distance=self.distance, unit=self.attacker, reach=reach)

        def used(self) -> list[Armament]:
            """Each has as `carried` the number that attack."""
            assert self.attacker
            own, defender = attack.armaments(self.attacker), self.defender
            return [attack.against(each, defender) for each in own] if defender else own

        def situation(self) -> AttackSituation:
            return AttackSituation(self.distance)

        def run(self, used: Sequence[Armament]) -> Run:
            """Every run of a game has as many volleys, so that one trace serves a sweep."""
            assert self.attacker
            assert self.defender
            strikes = [attack.strike(self.attacker, each, self.defender, self.situation()) for each in used]
            volleys = [
                Volley(strike.weapon, each.carried, label_number(each.name), strike.changes)
                for strike, each in zip(strikes, used, strict=True)
            ]
            volleys += [volleys[0]._replace(count=0)] * (MOST_WEAPONS - len(volleys) if attack.models else 0)
            attacker, _, defender, situation, health, most, _ = strikes[0]
            return Run(attacker, tuple(volleys), defender, situation, health, most, self.times)

    class WeaponInputs(AttackInputs):
        weapon = WeaponName(unit, "the attacker's weapon, in place of the one that does most damage", title="Weapon")
        distance: Any = OptionalNumber(
            "the distance between them, in place of the nearest that suits; 1 is contact", 1, 1000, title="Distance"
        )
        cover = YesNo("the defender is in cover", title="In cover")
        moved = YesNo("the attacker has moved", title="Moved")
        charging = YesNo("the attacker has just moved into contact", title="Charging")
        charged_from = OptionalNumber(
            "the gap at which a charge began, in place of the shortest", 2, LONGEST_CHARGE, title="Charged from"
        )

        def derive(self) -> None:
            if not (self.attacker and self.defender):
                return
            offered = [attack.against(each, self.defender) for each in _offered(attack, self.attacker, self.weapon)]
            self.fill(charging=self.charged_from is not None)
            if self.distance is None:
                self.distance = min(each.least for each in offered) + 1
                if self.weapon and not self.charging:
                    self.distance = _usual_distance(attack, self.attacker, offered[0])
            self.fill(moved=self.charging)
            if self.charging and (self.distance > attack.contact or not self.moved):
                raise forbidden("charging", NO_CHARGE)
            if self.charged_from is not None and not (self.charging and self.charged_from > attack.contact):
                raise forbidden("charged_from", NOT_A_CHARGE)
            self._used = self.chosen_from(_usable(self.attacker, offered, self.distance))

        def chosen_from(self, usable: list[Armament]) -> list[Armament]:
            damage = {each: runs.mean_damage(self.run([each])) for each in usable if len(usable) > 1}
            best = max(damage, key=damage.__getitem__, default=usable[0])
            self.weapon = best.name
            return [best]

        def check(self) -> None:
            """`derive` has found a weapon that can be used."""

        def used(self) -> list[Armament]:
            return self._used

        def situation(self) -> AttackSituation:
            gap = (self.charged_from or attack.contact + 1) * self.charging
            flags, fatigued = (self.cover, self.moved, self.charging), getattr(self, "fatigued", False)
            return AttackSituation(self.distance, *flags, fatigued=fatigued, charged_from=gap)

        def remarks(self, shared: Mapping[str, Plain]) -> list[str]:
            best = say("Each attack is with the weapon that does most damage on average.")
            near = say("Each attack is from the nearest distance that suits its weapon.")
            unstated = {"weapon": best, "distance": near}
            return [text for name, text in unstated.items() if name not in shared and name not in self.given]

    class SquadInputs(WeaponInputs):
        excess = YesNo("count wounds as if the defender had no end of models", title="Count excess damage")
        weapon = WeaponName(unit, "one of the attacker's weapons, in place of all that it would use", title="Weapon")
        attacker_models = OptionalNumber("the attacker's models, in place of all", 1, models, title="Attacking models")
        defender_models = OptionalNumber("the defender's models, in place of all", 1, models, title="Defending models")
        hurt = OptionalNumber(
            "the wounds that one of the defender's models has lost", 0, health - 1, title="Wounds lost"
        )

        def chosen_from(self, usable: list[Armament]) -> list[Armament]:
            assert self.attacker
            assert self.defender
            for name, squad in (("attacker_models", self.attacker), ("defender_models", self.defender)):
                if (getattr(self, name) or 0) > squad.squad_size:
                    raise forbidden(name, TOO_MANY, unit=squad, most=squad.squad_size)
            if (self.hurt or 0) >= (health := attack.health_of(self.defender)):
                advice = "Give less than that, and fewer defender_models."
                raise forbidden("hurt", TOO_HURT, advice, unit=self.defender, health=health)
            if not self.weapon and self.distance <= attack.contact:
                usable = [each for each in usable if each.in_contact]
            return _left_of(self.attacker, usable, self.attacker_models or self.attacker.squad_size)

        def situation(self) -> AttackSituation:
            assert self.defender
            targets = self.defender_models or self.defender.squad_size
            return super().situation()._replace(targets=targets, hurt=self.hurt or 0)

        def remarks(self, shared: Mapping[str, Plain]) -> list[str]:
            if "weapon" in self.given:
                return super().remarks(shared)
            if {"attacker", "distance"} <= shared.keys() and ("attacker_models" in shared or not self.attacker_models):
                weapons = ", ".join(f"{each.carried} {each.name}" for each in self.used())
                return [say("It attacks with {weapons}.", weapons=weapons)]
            every = say("A squad uses all its melee weapons in contact, and otherwise all that reach.")
            return [every, *super().remarks({**shared, "weapon": ""})]

    inputs = SquadInputs if attack.models else WeaponInputs if attack.has_weapons else AttackInputs
    if attack.tires and attack.has_weapons:

        class TiredInputs(inputs):  # type: ignore[misc, valid-type]
            fatigued = YesNo("the attacker is fatigued", title="Fatigued")

        inputs = TiredInputs

    def prepare(given: AttackInputs) -> Run:
        run = given.run(given.used())
        return runs.with_excess(run) if given.excess else run

    asked = partial(Question, game=game, name="attack", inputs=inputs, prepare=prepare, procedure=runs.procedure)
    if attack.models:
        return asked(
            summary="One squad attacks another.",
            outcomes=(WOUNDS_LOST, MODELS_KILLED, WIPED_OUT),
            headline=Headline("models_killed", "Models killed, on average"),
            also_stated=(Headline("killed", "Chance to kill the whole squad"),),
        )
    return asked(
        summary="One unit attacks another that is unhurt.",
        outcomes=(DAMAGE, MODELS_KILLED, KILLED) if attack.has_weapons else (DAMAGE, KILLED),
        headline=Headline("killed", "Chance to kill"),
    )


def _left_of(attacker: Unit, armaments: Sequence[Armament], left: int) -> list[Armament]:
    counts = [still_carried(each.carried, each.outlasted_by, attacker.squad_size, left) for each in armaments]
    if not any(counts):
        weapons = ", ".join(each.name for each in armaments)
        raise forbidden("attacker_models", ALL_LOST, left=left, unit=attacker, weapons=weapons)
    return [each._replace(carried=count) for each, count in zip(armaments, counts, strict=True) if count]


def _offered(attack: AttackRule, attacker: Unit, name: str | None) -> list[Armament]:
    """The attacker's weapons, or the one that was asked for."""
    if not (carried := attack.armaments(attacker)):
        raise forbidden("attacker", UNARMED, unit=attacker)
    if not (offered := [each for each in carried if name in (None, each.name)]):
        weapons = ", ".join(each.name for each in carried)
        raise forbidden("weapon", NOT_CARRIED, unit=attacker, weapon=name, weapons=weapons)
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
        raise forbidden("distance", NONE_REACHES, unit=attacker, distance=distance)
    if distance > only.most:
        raise forbidden("distance", TOO_FAR, distance=distance, unit=only.name, reach=only.most)
    raise forbidden("distance", TOO_NEAR, distance=distance, weapon=only.name, least=only.least)
