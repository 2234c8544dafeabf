"""Who played the fights behind some prices, where that was not doctrines, and why."""

from collections.abc import Iterator

from warodds.balance import Basis
from warodds.game import known_game
from warodds.language import phrase, say
from warodds.publish.players import checks_line

ASKED = {
    "script": phrase("The script plays both sides, as was asked."),
    "random": phrase("Both sides choose at random, as was asked."),
    "learned": phrase("The learner plays both sides, as was asked."),
    "search": phrase(
        "Both sides search by playing fights out, as was asked. Rough prices came from the usual players."
    ),
}


def player_lines(basis: Basis) -> Iterator[str]:
    if basis.tactics in ASKED and known_game(basis.game).battle_rules.lists_choices:
        yield say(ASKED[basis.tactics])
    for scenario, each in basis.players.items():
        if checks := each["checks"]:
            yield checks_line(scenario, checks, is_best=basis.tactics == "best")
