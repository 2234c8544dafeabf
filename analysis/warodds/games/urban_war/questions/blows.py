"""`melee-hit` and `wound`: the two rolls of a blow, each alone."""

from typing import NamedTuple

from warodds.errors import ForbiddenError
from warodds.games.urban_war.questions.shared import UrbanWarInputs, modifier_to
from warodds.games.urban_war.rules.damage import damage_need, wounds_lost
from warodds.games.urban_war.rules.melee import melee_need
from warodds.games.urban_war.units import GAME, STAT, Profile
from warodds.rosters.by_name import UnitName
from warodds.rules import D10, Dice, Event, Headline, Number, Once, Question, YesNo, passes, rule


class BlowInputs(UrbanWarInputs):
    attacker = UnitName(Profile, "the attacker, from the roster", title="Attacker")
    defender = UnitName(Profile, "the defender, from the roster", title="Defender")


class MeleeHitInputs(BlowInputs):
    attacker_as = Number("the attacker's AS", *STAT, aliases=["a_as"])
    defender_as = Number("the defender's AS", *STAT, aliases=["b_as"])
    charge = YesNo("the attacker is charging")
    panicked = YesNo("the attacker is panicked")
    modifier = modifier_to("the roll")

    def derive(self) -> None:
        if self.attacker:
            self.fill(attacker_as=self.attacker.as_)
        if self.defender:
            self.fill(defender_as=self.defender.as_)

    def check(self) -> None:
        if self.charge and self.panicked:
            raise ForbiddenError("charge cannot go with panicked: a panicked model may not charge.")


class WoundInputs(BlowInputs):
    st = Number("the attacker's ST, or a weapon's DAM", *STAT)
    t = Number("the defender's T", *STAT)
    charge = YesNo("the attacker is charging, in melee")
    modifier = modifier_to("the roll")

    def derive(self) -> None:
        if self.attacker:
            self.fill(st=self.attacker.st)
        if self.defender:
            self.fill(t=self.defender.t)


class SingleRoll(NamedTuple):
    need: int


def prepare_melee_hit(inputs: MeleeHitInputs) -> SingleRoll:
    assaults = inputs.attacker_as, inputs.defender_as
    return SingleRoll(melee_need(*assaults, inputs.charge, inputs.panicked, inputs.modifier, inputs.edges))


def prepare_wound(inputs: WoundInputs) -> SingleRoll:
    return SingleRoll(damage_need(inputs.st, inputs.t, inputs.charge, inputs.modifier, inputs.edges))


@rule
def resolve_melee_hit(dice: Dice, blow: SingleRoll) -> bool:
    return passes(dice, "to hit", D10, blow.need)


@rule
def resolve_wound(dice: Dice, blow: SingleRoll) -> bool:
    return wounds_lost(dice, 1, blow.need, 1) > 0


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
