from warodds.games.game import Game
from warodds.games.nations_at_war.counters import GAME, Counter
from warodds.games.nations_at_war.fire_plan.plan import FirePlanFile
from warodds.games.nations_at_war.firefight.scenario import FirefightScenario
from warodds.games.nations_at_war.questions.artillery import barrage, smoke
from warodds.games.nations_at_war.questions.fire import fire
from warodds.games.nations_at_war.questions.fire_plan import fire_plan
from warodds.games.nations_at_war.questions.firefight import firefight
from warodds.games.nations_at_war.questions.flak import flak
from warodds.games.nations_at_war.questions.sorties import air_campaign, air_strike
from warodds.games.nations_at_war.questions.support_weapons import support_weapons

QUESTIONS = (fire, barrage, smoke, flak, air_strike, air_campaign, support_weapons, firefight, fire_plan)
NATIONS_AT_WAR = Game(GAME, "naw", "Nations at War", Counter, QUESTIONS, (FirefightScenario, FirePlanFile), firefight)
