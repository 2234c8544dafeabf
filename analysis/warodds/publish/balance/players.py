"""Who played the fights behind some prices on a table, and why."""

from collections.abc import Iterator, Mapping
from typing import Any

from warodds.balance import Basis
from warodds.language import all_of, phrase, say
from warodds.questions import numbers

ASKED = {
    "script": phrase("The script plays both sides, as was asked."),
    "random": phrase("Both sides choose at random, as was asked."),
    "learned": phrase("The learner plays both sides, as was asked."),
    "search": phrase(
        "Both sides search by playing fights out, as was asked. Rough prices came from the usual players."
    ),
}
PLAYS = {
    "learned": phrase("In {scenario} the learner plays, since it passed its three checks: {checks}."),
    "script": phrase("In {scenario} the script plays, since the learner failed a check: {checks}."),
}
PASSED = phrase("In {scenario} the learner passed its three checks: {checks}.")
FAILED = phrase("In {scenario} the learner failed a check: {checks}.")
CHECKS = {
    "beats_script": (
        phrase("it does not clearly beat the script, with {against_script}"),
        phrase("it scores {against_script} against the script"),
    ),
    "fights_it_out": (
        phrase("it stalls in {stalls} of fights, and the script in {script_stalls}"),
        phrase("it stalls no more than the script"),
    ),
    "gains_from_extra_unit": (
        phrase("it scores only {with_extra_unit} with an extra unit"),
        phrase("it scores {with_extra_unit} with an extra unit"),
    ),
}
"""For failing each, and for passing it."""


def player_lines(basis: Basis) -> Iterator[str]:
    if basis.players and basis.tactics in ASKED:
        yield say(ASKED[basis.tactics])
    for scenario, each in basis.players.items():
        if checks := each["checks"]:
            has_passed = all(checks[name] for name in CHECKS)
            sentence = PLAYS[each["player"]] if basis.tactics == "best" else PASSED if has_passed else FAILED
            yield say(sentence, scenario=scenario, checks=all_of(_reasons(checks, has_passed)))


def _reasons(checks: Mapping[str, Any], has_passed: bool) -> Iterator[str]:
    """All three checks, or those that failed."""
    shares = {name: numbers.share(each["share"]) for name, each in checks.items() if name not in CHECKS}
    return (say(CHECKS[name][has_passed], **shares) for name in CHECKS if checks[name] == has_passed)
