"""`melee-hit` and `wound`: the two rolls of a blow, each alone."""

from typing import NamedTuple

from warodds.errors import ForbiddenError
from warodds.games.urban_war.limits import STAT
from warodds.games.urban_war.questions.kits import USUAL_SIZE, WeaponInput, blows_of, kit_of, offered, tweak_of
from warodds.games.urban_war.questions.shared import UrbanWarInputs, modifier_to
from warodds.games.urban_war.rules.bands import BAND_INCHES
from warodds.games.urban_war.rules.damage import damage_need, wounds_lost
from warodds.games.urban_war.rules.house_ruled import check_damage_luck
from warodds.games.urban_war.rules.melee import blow_prospect, melee_need
from warodds.games.urban_war.rules.prospects import deadliness
from warodds.games.urban_war.rules.special import Check, Luck, Scene, Tweak, melee_scene, passing, shooting_scene
from warodds.games.urban_war.units import GAME, Profile
from warodds.language import phrase
from warodds.questions.refusals import forbidden
from warodds.rosters.by_name import UnitName
from warodds.rules import D10, Dice, Event, Headline, Number, Once, Question, YesNo, passes, rule


class BlowInputs(UrbanWarInputs):
    attacker = UnitName(Profile, "the attacker, from the roster", title="Attacker")
    defender = UnitName(Profile, "the defender, from the roster", title="Defender")
    weapon = WeaponInput("the attacker's", "Weapon")


class MeleeHitInputs(BlowInputs):
    attacker_as = Number("the attacker's AS", *STAT, aliases=["a_as"])
    defender_as = Number("the defender's AS", *STAT, aliases=["b_as"])
    charge = YesNo("the attacker is charging")
    panicked = YesNo("the attacker is panicked")
    modifier = modifier_to("the roll")

    def derive(self) -> None:
        self.usable = offered(self.attacker, self.weapon, kit_of(self.attacker).blades, "melee weapon")
        if self.attacker:
            self.fill(attacker_as=self.attacker.as_)
        if self.defender:
            self.fill(defender_as=self.defender.as_)
        self.scene = scene_of(self)

    def check(self) -> None:
        if self.charge and self.panicked:
            raise forbidden("charge cannot go with panicked", phrase("a panicked model may not charge."))


class WoundInputs(BlowInputs):
    st = Number("the attacker's ST, or a weapon's DAM", *STAT)
    t = Number("the defender's T", *STAT)
    charge = YesNo("the attacker is charging, in melee")
    modifier = modifier_to("the roll")

    def derive(self) -> None:
        kit = kit_of(self.attacker)
        self.usable = offered(
            self.attacker, self.weapon, range(len(kit.weapons)) if self.weapon else kit.blades, "weapon"
        )
        if self.attacker:
            self.fill(st=self.attacker.st)
        if self.defender:
            self.fill(t=self.defender.t)


class RollToHit(NamedTuple):
    need: int
    tweak: Tweak


class DamageRoll(NamedTuple):
    need: int
    tweak: Tweak
    save: Tweak


def prepare_melee_hit(inputs: MeleeHitInputs) -> RollToHit:
    tweak = tweak_of(kit_of(inputs.attacker), kit_of(inputs.defender), Check.MELEE, inputs.scene)
    modifiers = inputs.charge, inputs.panicked, inputs.modifier + tweak.modifier
    return RollToHit(melee_need(inputs.attacker_as, inputs.defender_as, *modifiers, inputs.edges), tweak)


def prepare_wound(inputs: WoundInputs) -> DamageRoll:
    attacker, defender, scene = kit_of(inputs.attacker), kit_of(inputs.defender), scene_of(inputs)
    if inputs.attacker:
        inputs.fill(st=attacker.weapons[scene.weapon].strength(inputs.attacker.st))
    tweak = tweak_of(attacker, defender, Check.DAMAGE, scene)
    need = damage_need(inputs.st, inputs.t, inputs.charge, inputs.modifier + tweak.modifier, inputs.edges)
    check_damage_luck(tweak.luck, tweak.luck_label, 1)
    return DamageRoll(need, tweak, tweak_of(defender, attacker, Check.WOUND, scene))


def scene_of(inputs: MeleeHitInputs | WoundInputs) -> Scene:
    """With no defender named, the weapon is chosen against the attacker's own like. A gun is fired at short range."""
    own, enemy, size = inputs.attacker, inputs.defender or inputs.attacker, getattr(inputs.defender, "sz", USUAL_SIZE)

    def deadliness_of(place: int) -> float:
        assert own
        assert enemy
        blows = blows_of(own.kit, kit_of(inputs.defender), own.st, melee_scene(inputs.charge, size, place))
        return deadliness(blow_prospect(blows, own.as_, enemy.as_, enemy.t, inputs.charge, inputs.edges), enemy.w)

    place = max(inputs.usable, key=deadliness_of) if len(inputs.usable) > 1 else inputs.usable[0]
    weapon = kit_of(own).weapons[place]
    inputs.weapon = weapon.name or None
    if not weapon.range:
        return melee_scene(inputs.charge, size, place)
    if inputs.charge:
        raise ForbiddenError(f"charge cannot go with {weapon.name}, which is not a melee weapon.")
    return shooting_scene(min(weapon.range, BAND_INCHES), False, False, size, False, place)


@rule
def resolve_melee_hit(dice: Dice, blow: RollToHit) -> bool:
    if blow.tweak.luck == Luck.NONE:
        return passes(dice, "to hit", D10, blow.need)
    return passing(dice, "to hit", 1, blow.need, blow.tweak) > 0


@rule
def resolve_wound(dice: Dice, blow: DamageRoll) -> bool:
    return wounds_lost(dice, 1, blow.need, 1, blow.tweak, blow.save) > 0


melee_hit = Question(
    game=GAME,
    name="melee-hit",
    summary="One roll to hit in melee.",
    inputs=MeleeHitInputs,
    prepare=prepare_melee_hit,
    procedure=Once(resolve_melee_hit),
    outcomes=(Event("hit", "the blow hits"),),
    headline=Headline("hit", "Chance to hit in melee"),
)

wound = Question(
    game=GAME,
    name="wound",
    summary="One damage roll.",
    inputs=WoundInputs,
    prepare=prepare_wound,
    procedure=Once(resolve_wound),
    outcomes=(Event("wound", "the hit costs a wound"),),
    headline=Headline("wound", "Chance to wound"),
)
