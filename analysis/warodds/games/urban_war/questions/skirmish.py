"""`skirmish`: two teams play a scenario."""

from warodds.battles.battle_rules import BattleRules
from warodds.battles.ground.scenario import formation
from warodds.battles.inputs import ScenarioFileInputs, SkillInput, TacticsInput
from warodds.battles.scenarios import ScenarioInput
from warodds.battles.teams import TeamInput
from warodds.games.urban_war.questions.shared import UrbanWarInputs, shock_ruling, ties_ruling
from warodds.games.urban_war.rules.skirmish.state import Doctrine
from warodds.games.urban_war.skirmish.fight import narrated_skirmish, play_skirmish
from warodds.games.urban_war.skirmish.scenario import SkirmishScenario
from warodds.games.urban_war.skirmish.setup import LAYOUT
from warodds.games.urban_war.tactics.playbook import PLAYBOOK
from warodds.games.urban_war.units import Profile
from warodds.language import phrase, say


class SkirmishInputs(ScenarioFileInputs, UrbanWarInputs):
    a = TeamInput(Profile, "side A")
    b = TeamInput(Profile, "side B")
    scenario = ScenarioInput(
        SkirmishScenario, "the scenario: table, deployment and victory condition", "open", title="Scenario"
    )
    a_tactics = TacticsInput("A", Doctrine, lists_choices=True)
    b_tactics = TacticsInput("B", Doctrine, lists_choices=True)
    a_skill = SkillInput("A")
    b_skill = SkillInput("B")
    shock_on = shock_ruling()
    fs_ties = ties_ruling()

    @property
    def symmetric(self) -> bool:
        return super().symmetric and self.a_skill == self.b_skill

    def check(self) -> None:
        for (zone,), team in zip(self.scenario.zones(), (self.a, self.b), strict=True):
            formation(zone, len(team) or 1)


SKIRMISH = BattleRules(
    name="skirmish",
    summary="Two lists fight whole turns on a table.",
    inputs=SkirmishInputs,
    fight=play_skirmish,
    narrated=narrated_skirmish,
    layout=LAYOUT,
    playbook=PLAYBOOK,
    assumed=phrase(
        "The rules are modelled from the reference sheet. Initiative, the order of activation, the primary target, "
        "templates and the table are assumed."
    ),
    left_out=phrase("Lock-fire orders, and plans that need several units to work together, are left out."),
    default_trials=20_000,
    pricing_trials=6_000,
    variant_share=1 / 6,
    fights_in_a_job=1024,
    weapon_names=lambda unit: [each.name or (say("gun") if each.range else say("melee")) for each in unit.kit.weapons],
)
