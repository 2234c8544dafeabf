"""The questions about Urban War, 2nd edition."""

from warodds.games.urban_war.questions.blows import melee_hit, wound
from warodds.games.urban_war.questions.command import command, reach
from warodds.games.urban_war.questions.duel import melee
from warodds.games.urban_war.questions.shooting import hit, shot
from warodds.games.urban_war.questions.skirmish import skirmish

__all__ = ["command", "hit", "melee", "melee_hit", "reach", "shot", "skirmish", "wound"]
