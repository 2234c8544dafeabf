"""Who played the fights behind some prices on a table, and why."""

from collections.abc import Iterator

from warodds.balance import Basis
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
    if basis.players and basis.tactics in ASKED:
        yield say(ASKED[basis.tactics])
    for scenario, each in basis.players.items():
        if checks := each["checks"]:
            yield checks_line(scenario, checks, is_best=basis.tactics == "best")
