"""The questions about Nations at War (White Star Rising)."""

from warodds.games.nations_at_war.game import game
from warodds.games.nations_at_war.questions.artillery import barrage, smoke
from warodds.games.nations_at_war.questions.assault import assault
from warodds.games.nations_at_war.questions.fire import fire
from warodds.games.nations_at_war.questions.fire_plan import fire_plan
from warodds.games.nations_at_war.questions.flak import flak
from warodds.games.nations_at_war.questions.sorties import air_campaign, air_strike
from warodds.games.nations_at_war.questions.support_weapons import support_weapons

__all__ = [
    "air_campaign",
    "air_strike",
    "assault",
    "barrage",
    "fire",
    "fire_plan",
    "firefight",
    "flak",
    "game",
    "smoke",
    "steps",
    "support_weapons",
]

firefight = game.battle
steps = game.steps
