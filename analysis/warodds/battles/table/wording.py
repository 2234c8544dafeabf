"""What an answer says of the table."""

from warodds.battles.table.scenario import Holding, TableScenario, When
from warodds.language import all_of, phrase, say

ASSUMED = phrase(
    "The battle is a ready-made table: round bases, rectangles of terrain, and units that move and attack. "
    "A player picks among a few purposeful moves, and every legal attack."
)
LEFT_OUT = phrase("Height, reactions, morale, abilities and all that the attack rule does not play are left out.")
ASSUMED_OF_SQUADS = phrase(
    "The battle is a ready-made table: each squad is one round footprint, and terrain is rectangles. "
    "A player picks among a few purposeful moves, and every legal target."
)
LEFT_OUT_WITH_MORALE = phrase("Height, reactions, abilities and all that the game's rules do not play are left out.")
POINTS = {
    "each_objective": phrase("{points} for each objective"),
    "any_objective": phrase("{points} for any objective"),
    "two_objectives": phrase("{points} for two objectives or more"),
    "more_objectives": phrase("{points} for more objectives than the enemy"),
    "more_removed": phrase("{points} for removing more fighting strength than the enemy"),
}
WHEN = {
    When.EACH_ROUND: phrase("Scenario {name} is won on points. As each round ends, a side scores {points}."),
    When.AT_THE_END: phrase("Scenario {name} is won on points. After the last round, a side scores {points}."),
}


def how_it_is_won(scenario: TableScenario) -> str:
    if not (scoring := scenario.scoring):
        return say("Scenario {name} is won by wiping out the enemy.", name=scenario)
    points = all_of(say(text, points=getattr(scoring, key)) for key, text in POINTS.items() if getattr(scoring, key))
    kept = f" {say('An objective that nobody is on stays with the side that took it.')}" * (
        scoring.objectives == Holding.STAY_TAKEN
    )
    return say(WHEN[scoring.when], name=scenario, points=points) + kept
