"""Nations at War as a `Game`."""

from warodds.games.nations_at_war.questions.artillery import barrage, smoke
from warodds.games.nations_at_war.questions.assault import assault
from warodds.games.nations_at_war.questions.fire import fire
from warodds.games.nations_at_war.questions.fire_plan import fire_plan
from warodds.games.nations_at_war.questions.firefight import FIREFIGHT
from warodds.games.nations_at_war.questions.flak import flak
from warodds.games.nations_at_war.questions.sorties import air_campaign, air_strike
from warodds.games.nations_at_war.questions.support_weapons import support_weapons
from warodds.games.nations_at_war.rules.artillery import call_need
from warodds.games.nations_at_war.rules.attacks import Band, hit_need, net_hits, save_need
from warodds.games.nations_at_war.rules.firefight.moving import movement_points
from warodds.games.nations_at_war.rules.morale import rallies
from warodds.games.nations_at_war.rules.terrain import Terrain, terrain_dice
from warodds.games.nations_at_war.units import GAME, Counter
from warodds.games.nations_at_war.views import cards, explorer, hex_map, report
from warodds.rules import Game
from warodds.views.game import Views

game = Game(
    GAME,
    Counter,
    title="Nations at War",
    short_name="naw",
    battle=FIREFIGHT,
    questions=[fire, assault, barrage, smoke, flak, air_strike, air_campaign, support_weapons, fire_plan],
    steps=[*(hit_need, save_need, call_need, terrain_dice), *(net_hits, rallies, movement_points), *(Band, Terrain)],
    views=Views(
        dice_tests=report.dice_tests,
        roster_sections=report.roster_sections,
        sheet=cards.sheet,
        profile=cards.profile_lines,
        card_tables=cards.tables,
        topics=explorer.topics,
        tabletops={"firefight": hex_map.hex_map_of},
        examples=['odds naw fire --attacker Tiger --defender "M4A1 Sherman" --distance 4'],
    ),
)
