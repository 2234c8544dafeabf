"""A whole firefight: its rules, and the doctrines that play it."""

from warodds.battles.decisions import Doctrines, SequenceOfPlay, whole_fight
from warodds.games.nations_at_war.rules.firefight.choices import apply, is_legal, list_choices
from warodds.games.nations_at_war.rules.firefight.deployment import deploy
from warodds.games.nations_at_war.rules.firefight.turn import census, move_on, occasion, remains
from warodds.games.nations_at_war.tactics.firefight.memory import Fight
from warodds.games.nations_at_war.tactics.firefight.orders import pick
from warodds.games.nations_at_war.tactics.firefight.suggestions import suggest
from warodds.games.nations_at_war.tactics.firefight.targets import size_up
from warodds.rules import Dice, rule


@rule
def begin(dice: Dice, fight: Fight) -> None:
    deploy(dice, fight)
    size_up(fight)


SEQUENCE = SequenceOfPlay(begin, move_on, list_choices, is_legal, apply, occasion, remains, census)
DOCTRINES = Doctrines(pick, suggest, rollouts=20)
play_firefight, narrate_firefight = whole_fight(SEQUENCE, DOCTRINES)
