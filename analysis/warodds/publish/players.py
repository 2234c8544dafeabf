"""Who played on a table, and how the learner did in its checks."""

from collections.abc import Mapping
from typing import Any

from warodds.language import all_of, phrase, say
from warodds.questions import numbers

PLAYERS = {
    "script": phrase("the script"),
    "random": phrase("random play"),
    "learned": phrase("the learner"),
    "search": phrase("search"),
}
PLAYS = {
    "learned": phrase("In {scenario} the learner plays, since it passed its three checks: {checks}."),
    "script": phrase("In {scenario} the script plays, since the learner failed a check: {checks}."),
}
PASSED = phrase("In {scenario} the learner passed its three checks: {checks}.")
FAILED = phrase("In {scenario} the learner failed a check: {checks}.")
PASSES = phrase("{against_script} against the script, {with_extra_unit} with an extra unit, and no more stalling")
FAILURES = {
    "beats_script": phrase("it does not clearly beat the script, with {against_script}"),
    "fights_it_out": phrase("it stalls in {stalls} of fights, and the script in {script_stalls}"),
    "gains_from_extra_unit": phrase("it scores only {with_extra_unit} with an extra unit"),
}


def checks_line(scenario: object, checks: Mapping[str, Any], *, is_best: bool) -> str:
    """Where `best` was asked for, the checks decided who plays."""
    shares = {name: numbers.share(own["share"]) for name, own in checks.items() if name not in FAILURES}
    failures = [say(text, **shares) for name, text in FAILURES.items() if not checks[name]]
    sentence = PLAYS["script" if failures else "learned"] if is_best else FAILED if failures else PASSED
    return say(sentence, scenario=scenario, checks=all_of(failures) if failures else say(PASSES, **shares))
