"""A whole skirmish."""

from warodds.battles.decisions import Doctrines, SequenceOfPlay, whole_fight
from warodds.engine.records import clear
from warodds.games.urban_war.rules.skirmish.choices import is_legal, list_choices
from warodds.games.urban_war.rules.skirmish.deployment import deploy
from warodds.games.urban_war.rules.skirmish.state import Skirmish
from warodds.games.urban_war.rules.skirmish.turn import apply, begin_turn, census, move_on, occasion, remains
from warodds.games.urban_war.tactics.matchups import appraise
from warodds.games.urban_war.tactics.picking import pick
from warodds.games.urban_war.tactics.suggestions import suggest
from warodds.rules import Dice, rule


@rule
def begin(dice: Dice, fight: Skirmish) -> None:
    deploy(dice, fight)
    clear(fight.memory)
    appraise(fight)
    begin_turn(dice, fight)


SEQUENCE = SequenceOfPlay(begin, move_on, list_choices, is_legal, apply, occasion, remains, census)
DOCTRINES = Doctrines(pick, suggest)
play_skirmish, narrated_skirmish = whole_fight(SEQUENCE, DOCTRINES)
