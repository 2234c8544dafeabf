"""Urban War as a `Game`."""

from warodds.games.urban_war.questions.blows import melee_hit, wound
from warodds.games.urban_war.questions.command import command, reach
from warodds.games.urban_war.questions.duel import melee
from warodds.games.urban_war.questions.shooting import hit, shot
from warodds.games.urban_war.questions.skirmish import SKIRMISH
from warodds.games.urban_war.units import GAME, Profile
from warodds.games.urban_war.views import cards, explorer, report, tabletop
from warodds.rules import Game
from warodds.views.game import Views

game = Game(
    GAME,
    Profile,
    title="Urban War",
    short_name="uw",
    battle=SKIRMISH,
    questions=[hit, melee_hit, wound, command, shot, melee, reach],
    steps=[],
    views=Views(
        dice_tests=report.dice_tests,
        roster_sections=report.roster_sections,
        sheet=cards.sheet,
        profile=cards.profile_lines,
        card_tables=cards.tables,
        topics=explorer.topics,
        tabletops={"skirmish": tabletop.tabletop_of},
        examples=["odds uw hit --sh 5 --band medium --moved", "balance urban-war-sample"],
    ),
)
