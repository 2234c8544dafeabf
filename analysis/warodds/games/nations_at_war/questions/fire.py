"""`fire`: direct fire at one unit."""

from collections.abc import Mapping
from typing import NamedTuple

from warodds.games.nations_at_war.notation import State
from warodds.games.nations_at_war.questions.shared import (
    GROUND,
    GroundTargetInputs,
    HqInputs,
    band_choice,
    damage_outcomes,
    distance_in_hexes,
    fresh_state,
    stack_of,
)
from warodds.games.nations_at_war.rules.attacks import Attack, Defence, net_of
from warodds.games.nations_at_war.rules.damage import Damage, OddHit, Stack, damage_to_stack
from warodds.games.nations_at_war.rules.direct_fire import aimed, direct_hits, unit_defence
from warodds.games.nations_at_war.units import ARMOUR, DIE_NUMBER, GAME, RANGE, Counter, Kind
from warodds.language import phrase, say
from warodds.questions.inputs import Plain
from warodds.questions.refusals import forbidden
from warodds.rosters.by_name import UnitName
from warodds.rules import Choice, Dice, Headline, Number, Once, OptionalNumber, Question, YesNo, rule


class FireInputs(HqInputs, GroundTargetInputs):
    attacker = UnitName(Counter, "the firing unit, from the roster", title="Firing unit")
    band = band_choice("range")
    distance = distance_in_hexes("hexes to the target, in place of band", title="Hexes to the target")
    range = OptionalNumber("the printed range in hexes, for distance", *RANGE, title="Printed range in hexes")
    moving = YesNo("the firer is moving")
    leadership = Number("dice added by an HQ", 0, 3, 0)
    augmented = YesNo("the firepower is printed with a +")
    aa_gun = YesNo("the firer is an AA unit")
    armour = Number(
        "the target's armour dice; 0 is a soft target", *ARMOUR, 0, aliases=["armor"], title="Target's armour dice"
    )
    save = Number("the number that a hard target's dice need", *DIE_NUMBER, 6)
    concealed = YesNo("the target is concealed")
    target = Choice("the target's state", State, State.FULL)

    def derive(self) -> None:
        if target := self.unit("defender", *GROUND):
            self.fill(armour=target.armour or 0, save=target.save or self.save, target=fresh_state(target))
        if firer := self.unit("attacker", *GROUND):
            self._arm(firer)
        self.band_from_distance("band", "range", "attacker")

    def remarks(self, shared: Mapping[str, Plain]) -> list[str]:
        unstated = not self.given.keys() & {"defender", "armour"}
        return [say("With no defender or armour given, the target is soft.")] if unstated else []

    def reach_note(self) -> str:
        return f" against a {'hard' if self.armour else 'soft'} target"

    def _arm(self, firer: Counter) -> None:
        if self.armour:
            self.fill(firepower=firer.ap_firepower, to_hit=firer.ap_to_hit, range=firer.ap_range)
        else:
            self.fill(firepower=firer.he_firepower, to_hit=firer.he_to_hit, range=firer.he_range)
        self.fill(aa_gun=firer.kind == Kind.AA)
        if not self.firepower:
            if self.armour:
                raise forbidden("attacker", phrase("{unit} has no attack against hard targets."), unit=firer)
            raise forbidden("attacker", phrase("{unit} has no attack against soft targets."), unit=firer)


class Fire(NamedTuple):
    attack: Attack
    augmented: bool
    defence: Defence
    stack: Stack


def prepare_fire(inputs: FireInputs) -> Fire:
    attack = aimed(inputs.attack(), inputs.leadership, inputs.band, inputs.moving, inputs.aa_gun and inputs.armour > 0)
    defence = unit_defence(
        inputs.armour, inputs.save, inputs.terrain, inputs.defence_dice, inputs.concealed, inputs.improved
    )
    return Fire(attack, inputs.augmented, defence, stack_of((inputs.target,), OddHit.DEFENDER, inputs))


@rule
def resolve_fire(dice: Dice, fire: Fire) -> Damage:
    hits = direct_hits(dice, fire.attack, fire.augmented)
    return damage_to_stack(dice, fire.stack, hits, net_of(dice, hits, fire.defence))[0]


fire = Question(
    game=GAME,
    name="fire",
    summary="Direct fire at one unit.",
    inputs=FireInputs,
    prepare=prepare_fire,
    procedure=Once(resolve_fire),
    outcomes=damage_outcomes(lambda fire: fire.attack.firepower),
    headline=Headline("damage>=1", "Chance to do damage"),
)
