"""`firefight`: two groups of counters play a scenario."""

from warodds.engine import Fight, OptionalChoice, OptionalNumber
from warodds.games.fights.battles import BattleInputs, TacticsInput, battle_question
from warodds.games.fights.rehearsal import Playbook
from warodds.games.fights.scenarios import ScenarioInput
from warodds.games.fights.teams import TeamInput
from warodds.games.nations_at_war.counters import GAME, Counter
from warodds.games.nations_at_war.firefight.scenario import DISTANCE, FirefightScenario
from warodds.games.nations_at_war.firefight.setup import MUSTER, check_counter
from warodds.games.nations_at_war.firefight.state import Doctrine
from warodds.games.nations_at_war.firefight.turn import play_firefight
from warodds.games.nations_at_war.terrain import Terrain
from warodds.games.rosters.by_name import RosterFile, RosterInputs


class FirefightInputs(BattleInputs, RosterInputs):
    playbook = Playbook(list(Doctrine), natural=lambda unit: Doctrine.STAND)

    roster = RosterFile(Counter)
    a = TeamInput(Counter, "side A")
    b = TeamInput(Counter, "side B")
    scenario = ScenarioInput(FirefightScenario, "the scenario: ground, chits and victory condition", "meeting")
    distance = OptionalNumber(
        "hexes between the sides at the start, in place of the scenario's", *DISTANCE, aliases=["range"]
    )
    terrain = OptionalChoice("the terrain, in place of the scenario's", Terrain)
    a_tactics = TacticsInput("A", Doctrine)
    b_tactics = TacticsInput("B", Doctrine)

    def derive(self) -> None:
        super().derive()
        self.fill(distance=self.scenario.distance, terrain=self.scenario.terrain)

    def check(self) -> None:
        for side, team in (("a", self.a), ("b", self.b)):
            for unit in team.kinds:
                check_counter(side, unit)


firefight = battle_question(
    GAME,
    "firefight",
    "Two groups of counters exchange fire, chit by chit.",
    FirefightInputs,
    Fight(MUSTER.lay_out, play_firefight),
    default_trials=100_000,
)
