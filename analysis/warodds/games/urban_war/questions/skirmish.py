"""`skirmish`: two teams play a scenario."""

from warodds.engine import Fight
from warodds.games.fights.battles import BattleInputs, TacticsInput, battle_question
from warodds.games.fights.rehearsal import Playbook
from warodds.games.fights.scenarios import ScenarioInput
from warodds.games.fights.teams import TeamInput
from warodds.games.urban_war.bands import BAND_INCHES
from warodds.games.urban_war.profiles import GAME, Profile
from warodds.games.urban_war.questions.shared import UrbanWarInputs, shock_ruling, ties_ruling
from warodds.games.urban_war.skirmish.scenario import SkirmishScenario
from warodds.games.urban_war.skirmish.setup import MUSTER, formation
from warodds.games.urban_war.skirmish.state import Doctrine
from warodds.games.urban_war.skirmish.turn import play_skirmish


def natural_doctrine(unit: Profile) -> Doctrine:
    if unit.range is None:
        return Doctrine.STALK
    if unit.range <= BAND_INCHES:
        return Doctrine.ADVANCE
    return Doctrine.KEEP_AWAY if unit.range > 3 * BAND_INCHES else Doctrine.HOLD


def playable_doctrine(unit: Profile, doctrine: Doctrine) -> Doctrine:
    return Doctrine.STALK if unit.range is None and doctrine != Doctrine.RUSH else doctrine


class SkirmishInputs(BattleInputs, UrbanWarInputs):
    playbook = Playbook(list(Doctrine), natural_doctrine, playable_doctrine)

    a = TeamInput(Profile, "side A")
    b = TeamInput(Profile, "side B")
    scenario = ScenarioInput(SkirmishScenario, "the scenario: table, deployment and victory condition", "open")
    a_tactics = TacticsInput("A", Doctrine)
    b_tactics = TacticsInput("B", Doctrine)
    shock_on = shock_ruling()
    fs_ties = ties_ruling()

    def check(self) -> None:
        for zone, team in zip(self.scenario.zones(), (self.a, self.b), strict=True):
            formation(zone, len(team))


skirmish = battle_question(
    GAME,
    "skirmish",
    "Two teams fight whole turns on a table.",
    SkirmishInputs,
    Fight(MUSTER.lay_out, play_skirmish),
    default_trials=20_000,
)
