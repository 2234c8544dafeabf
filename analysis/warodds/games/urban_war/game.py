"""Urban War as a `Game`."""

from warodds.games.urban_war.questions.blows import melee_hit, wound
from warodds.games.urban_war.questions.command import command, reach
from warodds.games.urban_war.questions.duel import melee
from warodds.games.urban_war.questions.shooting import hit, shot
from warodds.games.urban_war.questions.skirmish import SKIRMISH
from warodds.games.urban_war.rules.bands import Band
from warodds.games.urban_war.rules.command import command_need, passes_morale
from warodds.games.urban_war.rules.damage import damage_need, wounds_from_hits
from warodds.games.urban_war.rules.melee import melee_need
from warodds.games.urban_war.rules.movement import Action, movement_inches
from warodds.games.urban_war.rules.shooting import Cover, cover_need, shooting_need
from warodds.games.urban_war.rules.targets import Edges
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
    steps=[
        *(shooting_need, melee_need, damage_need, cover_need, command_need),
        *(wounds_from_hits, passes_morale, movement_inches),
        *(Action, Band, Cover, Edges),
    ],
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
