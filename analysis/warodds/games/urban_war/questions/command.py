"""`command` and `reach`."""

from enum import IntEnum
from typing import NamedTuple

from warodds.errors import ForbiddenError
from warodds.games.urban_war.limits import MOVE, RANGE, STAT
from warodds.games.urban_war.questions.kits import USUAL_SIZE, kit_of, tweak_of
from warodds.games.urban_war.questions.shared import UrbanWarInputs, calibre_of, command_of, modifier_to
from warodds.games.urban_war.rules.bands import BAND_INCHES, Band
from warodds.games.urban_war.rules.command import (
    Nerve,
    disruption_modifier,
    keeps_nerve,
    passes_command,
    target_selection_modifier,
)
from warodds.games.urban_war.rules.house_ruled import check_morale_luck
from warodds.games.urban_war.rules.movement import Action, movement_inches, needs_command_test, portal_inches
from warodds.games.urban_war.rules.special import (
    ALONE,
    Check,
    Scene,
    Tweak,
    intercept_scene,
    melee_scene,
    movement_scene,
    shooting_scene,
)
from warodds.games.urban_war.rules.targets import Edges
from warodds.games.urban_war.units import GAME, Profile
from warodds.games.urban_war.weapons import Kit
from warodds.rosters.by_name import UnitName
from warodds.rules import (
    Choice,
    Count,
    Dice,
    Event,
    Headline,
    Number,
    Once,
    OptionalNumber,
    Question,
    YesNo,
    named,
    note,
    rule,
)


class Purpose(IntEnum):
    MORALE = 0
    RALLY = 1
    SHOCK = 2
    EVADE = 3
    INTERCEPT = 4
    BREAK_OFF = 5
    DISRUPTION = 6
    TARGET_SELECTION = 7


class ModelInputs(UrbanWarInputs):
    attacker = UnitName(Profile, "the model, from the roster", aliases=["unit"], title="Model")
    cd = command_of("the model's")
    cal = calibre_of("the model's")
    near_commander = YesNo("the model is within 9 inches of a steady commander")

    def derive(self) -> None:
        if self.attacker:
            self.fill(cd=self.attacker.cd, cal=self.attacker.cal)

    def nerve(self) -> Nerve:
        return Nerve(self.cd, self.cal, self.near_commander)

    def tweak(self, check: Check, scene: Scene) -> Tweak:
        return tweak_of(kit_of(self.attacker), Kit(), check, scene)

    def command_tweak(self, check: Check, band: Band = Band.SHORT) -> Tweak:
        """The enemy is an ordinary one in the open, at the far end of the band. A shot is with the longest weapon."""
        inches, is_disruption = (band + 1) * BAND_INCHES, check == Check.DISRUPTION
        shot = shooting_scene(inches, False, is_disruption, USUAL_SIZE, False, 0)
        scenes = {Check.BREAK_OFF: melee_scene(False, USUAL_SIZE, 0), Check.INTERCEPT: intercept_scene(0, USUAL_SIZE)}
        return self.tweak(check, scenes.get(check, ALONE if check in (Check.MORALE, Check.RALLY) else shot))


class CommandInputs(ModelInputs):
    cd = Number("the model's CD", *STAT)
    test = Choice("what the test is for", Purpose, Purpose.MORALE)
    band = Choice("for a disruption test, the range band", Band, Band.SHORT)
    primary_in_cover = YesNo("for target selection, the primary target is in cover")
    modifier = modifier_to("the roll")


class ReachInputs(ModelInputs):
    action = Choice("what the model does", Action)
    mv = Number("the model's MV", *MOVE, 4)
    portal_range = OptionalNumber(
        "the portal's range in inches, which a portal needs", *RANGE, title="Portal's range in inches"
    )
    moved = YesNo("for a portal, the Phazon has moved")

    def derive(self) -> None:
        super().derive()
        if self.attacker:
            self.fill(mv=self.attacker.mv)

    def check(self) -> None:
        if self.action == Action.PORTAL and self.portal_range is None:
            raise ForbiddenError(f"portal_range ({ReachInputs.portal_range.allowed}) must be given for a portal.")


class CommandTest(NamedTuple):
    nerve: Nerve
    modifier: int
    tweak: Tweak
    edges: Edges
    is_morale: bool


class Reach(NamedTuple):
    inches: int
    changed_move: int
    tested: bool
    nerve: Nerve
    tweak: Tweak
    edges: Edges


def prepare_command(inputs: CommandInputs) -> CommandTest:
    modifier = named("modifier", inputs.modifier)
    if inputs.test == Purpose.DISRUPTION:
        modifier += disruption_modifier(inputs.band)
    if inputs.test == Purpose.TARGET_SELECTION:
        modifier += target_selection_modifier(inputs.primary_in_cover)
    tweak = inputs.command_tweak(Check[inputs.test.name], inputs.band)
    if inputs.test == Purpose.MORALE:
        check_morale_luck(tweak.luck, tweak.luck_label)
    return CommandTest(inputs.nerve(), modifier, tweak, inputs.edges, inputs.test == Purpose.MORALE)


def prepare_reach(inputs: ReachInputs) -> Reach:
    extra = inputs.tweak(Check.MV, movement_scene(inputs.action == Action.CHARGE)).modifier
    move = max(named("MV", inputs.mv) + extra, 0)
    if inputs.action == Action.PORTAL and inputs.portal_range:
        extra, inches = 0, portal_inches(inputs.portal_range, inputs.cal, inputs.moved)
    else:
        inches = movement_inches(inputs.action, int(move), inputs.cal)
    tweak = inputs.command_tweak(Check.EVADE if inputs.action == Action.EVADE else Check.BREAK_OFF)
    return Reach(inches, move if extra else 0, needs_command_test(inputs.action), inputs.nerve(), tweak, inputs.edges)


@rule
def resolve_command(dice: Dice, test: CommandTest) -> bool:
    if test.is_morale:
        return keeps_nerve(dice, test.nerve, test.modifier, test.tweak, test.edges)
    return passes_command(dice, "command test", test.nerve, test.modifier, test.tweak, test.edges)


@rule
def resolve_reach(dice: Dice, reach: Reach) -> int:
    note(dice, "MV is {:working}.", (reach.changed_move,), when=reach.changed_move > 0)
    goes = not reach.tested or passes_command(dice, "command test", reach.nerve, 0, reach.tweak, reach.edges)
    return reach.inches if goes else 0


def possible_inches(reach: Reach) -> list[int]:
    return [0, reach.inches] if reach.tested else [reach.inches]


command = Question(
    game=GAME,
    name="command",
    summary="One command test.",
    inputs=CommandInputs,
    prepare=prepare_command,
    procedure=Once(resolve_command),
    outcomes=(Event("passed", "the test is passed"),),
    headline=Headline("passed", "Chance to pass"),
)

reach = Question(
    game=GAME,
    name="reach",
    summary="How far a move, run, charge, break-off, evade or portal goes.",
    inputs=ReachInputs,
    prepare=prepare_reach,
    procedure=Once(resolve_reach),
    outcomes=(Count("inches", "the reach in inches", among=possible_inches),),
    headline=Headline("inches", "Average reach in inches"),
)
