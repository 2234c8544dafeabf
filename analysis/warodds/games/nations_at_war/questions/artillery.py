"""`barrage` and `smoke`."""

from typing import NamedTuple

from warodds.errors import ForbiddenError, InputError
from warodds.games.nations_at_war.notation import PrintedMission
from warodds.games.nations_at_war.questions.shared import HqInputs, StackInputs, damage_outcomes, stack_of
from warodds.games.nations_at_war.rules.artillery import SMOKE_PHASES, barrage_defence, mission_arrives, strike_hex
from warodds.games.nations_at_war.rules.attacks import Attack, Defence
from warodds.games.nations_at_war.rules.damage import Damage, Stack
from warodds.games.nations_at_war.units import GAME, Counter, Kind
from warodds.rosters.by_name import UnitName
from warodds.rules import Dice, Event, Headline, Inputs, Number, Once, Question, YesNo, note, rule


class BarrageInputs(HqInputs, StackInputs):
    attacker = UnitName(Counter, "the mission, from the roster", title="Mission")
    mission = PrintedMission(
        "the mission as a scenario prints it, in place of firepower and to_hit", title="Mission as a scenario prints it"
    )
    hard = YesNo("the hex holds a hard unit")
    on_target = YesNo("skip the roll to call the mission")

    def derive(self) -> None:
        super().derive()
        if self.defender:
            self.fill(hard=self.defender.kind != Kind.SOFT)
        self.refuse_together("mission", "firepower", "to_hit")
        self.refuse_together("attacker", "mission")
        if named := self.unit("attacker", Kind.MISSION):
            if named.is_smoke:
                raise ForbiddenError(f"attacker: {named} makes no attack. Use the question smoke.")
            self.fill(firepower=named.he_firepower, to_hit=named.he_to_hit)
        if self.mission:
            if self.mission.missions > 1:
                raise InputError(f"mission: '{self.mission}' is several missions, but a barrage is one. Use fire-plan.")
            self.fill(firepower=self.mission.firepower, to_hit=self.mission.to_hit)


class SmokeInputs(Inputs):
    missions = Number("smoke missions, all on one hex in one turn", 1, 10, 1, title="Smoke missions")
    admin_phases = Number("administration phases that have passed since", 0, 5, 0)


class Barrage(NamedTuple):
    attack: Attack
    defence: Defence
    stack: Stack
    on_target: bool


class Smoke(NamedTuple):
    missions: int
    admin_phases: int


def prepare_barrage(inputs: BarrageInputs) -> Barrage:
    hard = inputs.hard or any(state.is_aa for state in inputs.stack)
    defence = barrage_defence(inputs.terrain, inputs.defence_dice, hard, inputs.improved)
    return Barrage(inputs.attack(), defence, stack_of(inputs.stack, inputs.odd_hit, inputs), inputs.on_target)


@rule
def resolve_barrage(dice: Dice, barrage: Barrage) -> tuple[bool, Damage]:
    arrived = mission_arrives(dice, barrage.on_target)
    return arrived, strike_hex(dice, barrage.attack, barrage.defence, barrage.stack, when=arrived)[0]


@rule
def resolve_smoke(dice: Dice, smoke: Smoke) -> bool:
    laid = False
    for _ in range(smoke.missions):
        laid |= mission_arrives(dice)
    cleared = smoke.admin_phases >= SMOKE_PHASES
    note(dice, "The marker was removed in the second administration phase.", when=laid and cleared)
    return laid and not cleared


barrage = Question(
    game=GAME,
    name="barrage",
    summary="One artillery mission on one hex.",
    inputs=BarrageInputs,
    prepare=prepare_barrage,
    procedure=Once(resolve_barrage),
    outcomes=(Event("arrived", "the mission arrives"), *damage_outcomes(lambda barrage: barrage.attack.firepower)),
    headline=Headline("damage>=1", "Chance to do damage"),
)

smoke = Question(
    game=GAME,
    name="smoke",
    summary="Whether smoke missions block sight.",
    inputs=SmokeInputs,
    prepare=lambda inputs: Smoke(inputs.missions, inputs.admin_phases),
    procedure=Once(resolve_smoke),
    outcomes=(Event("blocked", "sight is blocked"),),
    headline=Headline("blocked", "Chance that sight is blocked"),
)
