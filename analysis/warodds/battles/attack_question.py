"""The question that a designer's attack rule answers."""

from warodds.battles.attacks import OUTCOMES, AttackRule, AttackSituation
from warodds.language import phrase
from warodds.questions.inputs import Number
from warodds.questions.question import Headline, Question
from warodds.questions.refusals import forbidden
from warodds.rosters.by_name import RosterFile, RosterInputs, UnitName
from warodds.rosters.units import Unit


def attack_question(game: str, unit: type[Unit], attack: AttackRule) -> Question:
    class AttackInputs(RosterInputs):
        roster = RosterFile(unit)
        attacker = UnitName(unit, "the attacker, from the roster", required=True, title="Attacker")
        defender = UnitName(unit, "the defender, from the roster", required=True, title="Defender")
        distance = Number("the distance between them; 1 is contact", 1, 1000, 1, title="Distance")

        def check(self) -> None:
            reach = self.attacker and attack.reach and attack.reach(self.attacker)
            if reach and self.distance > reach:
                too_far = phrase("distance: {distance} is out of range; {unit} reaches {reach}.")
                raise forbidden(too_far, distance=self.distance, unit=self.attacker, reach=reach)

    return Question(
        game=game,
        name="attack",
        summary="One unit attacks another that is unhurt.",
        inputs=AttackInputs,
        prepare=lambda given: attack.strike(
            given.attacker, attack.armaments(given.attacker)[0], given.defender, AttackSituation(given.distance)
        ),
        procedure=attack.procedure,
        outcomes=OUTCOMES,
        headline=Headline("killed", "Chance to kill"),
    )
