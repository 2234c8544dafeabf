"""The questions about Urban War, 2nd edition."""

from warodds.games.urban_war.game import game
from warodds.games.urban_war.questions.blows import melee_hit, wound
from warodds.games.urban_war.questions.command import command, reach
from warodds.games.urban_war.questions.duel import melee
from warodds.games.urban_war.questions.shooting import hit, shot

__all__ = ["command", "game", "hit", "melee", "melee_hit", "reach", "shot", "skirmish", "steps", "wound"]

skirmish = game.battle
steps = game.steps
