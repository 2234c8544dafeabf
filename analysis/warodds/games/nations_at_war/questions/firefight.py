"""`firefight`: two groups of counters play a scenario."""

from warodds.battles.battle_rules import BattleRules, Playbook
from warodds.battles.inputs import ScenarioFileInputs, TacticsInput
from warodds.battles.scenarios import ScenarioInput
from warodds.battles.teams import TeamInput
from warodds.games.nations_at_war.firefight.scenario import DISTANCE, FirefightScenario
from warodds.games.nations_at_war.firefight.setup import LAYOUT, check_counter
from warodds.games.nations_at_war.firefight.turn import play_firefight
from warodds.games.nations_at_war.rules.firefight.state import Doctrine
from warodds.games.nations_at_war.rules.terrain import Terrain
from warodds.games.nations_at_war.units import Counter
from warodds.language import phrase
from warodds.questions.inputs import OptionalChoice
from warodds.rosters.by_name import RosterFile
from warodds.rules import OptionalNumber


class FirefightInputs(ScenarioFileInputs):
    roster = RosterFile(Counter)
    a = TeamInput(Counter, "side A")
    b = TeamInput(Counter, "side B")
    scenario = ScenarioInput(
        FirefightScenario, "the scenario: ground, chits and victory condition", "meeting", title="Scenario"
    )
    distance = OptionalNumber(
        "hexes between the sides at the start, in place of the scenario's",
        *DISTANCE,
        aliases=["range"],
        title="Hexes between the sides at the start",
    )
    terrain = OptionalChoice("the terrain, in place of the scenario's", Terrain, title="Terrain")
    a_tactics = TacticsInput("A", Doctrine)
    b_tactics = TacticsInput("B", Doctrine)

    def derive(self) -> None:
        super().derive()
        self.fill(distance=self.scenario.distance, terrain=self.scenario.terrain)

    def check(self) -> None:
        for side, team in (("a", self.a), ("b", self.b)):
            for unit in team.kinds:
                check_counter(side, unit)


FIREFIGHT = BattleRules(
    name="firefight",
    summary="Two groups of counters exchange fire, chit by chit.",
    inputs=FirefightInputs,
    fight=play_firefight,
    layout=LAYOUT,
    playbook=Playbook(list(Doctrine), natural=lambda unit: Doctrine.STAND),
    assumed=phrase(
        "The rules are modelled from summaries. The rally roll, firing on the move and ground that is one line of "
        "hexes are assumed."
    ),
    left_out=phrase(
        "Assaults, overruns, opportunity fire, transport, support weapons, artillery and aircraft are left out, "
        "so infantry is priced on its fire alone."
    ),
)
