from warodds.games.game import Game
from warodds.games.urban_war.profiles import GAME, Profile
from warodds.games.urban_war.questions.blows import melee_hit, wound
from warodds.games.urban_war.questions.command import command, reach
from warodds.games.urban_war.questions.duel import melee
from warodds.games.urban_war.questions.shooting import hit, shot
from warodds.games.urban_war.questions.skirmish import skirmish
from warodds.games.urban_war.skirmish.scenario import SkirmishScenario

URBAN_WAR = Game(
    GAME,
    "uw",
    "Urban War",
    Profile,
    (hit, melee_hit, wound, command, shot, melee, reach, skirmish),
    (SkirmishScenario,),
    skirmish,
)
