"""Who played the fights behind some prices on a table, and why."""

from collections.abc import Iterator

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
PASSES = phrase("{against_script} against the script, {with_extra_unit} with an extra unit, and no more stalling")
FAILURES = {
    "beats_script": phrase("it does not clearly beat the script, with {against_script}"),
    "fights_it_out": phrase("it stalls in {stalls} of fights, and the script in {script_stalls}"),
    "gains_from_extra_unit": phrase("it scores only {with_extra_unit} with an extra unit"),
}


def player_lines(basis: Basis) -> Iterator[str]:
    if basis.players and basis.tactics in ASKED:
        yield say(ASKED[basis.tactics])
    for scenario, each in basis.players.items():
        if checks := each["checks"]:
            shares = {name: numbers.share(own["share"]) for name, own in checks.items() if name not in FAILURES}
            failures = [say(text, **shares) for name, text in FAILURES.items() if not checks[name]]
            sentence = PLAYS[each["player"]] if basis.tactics == "best" else FAILED if failures else PASSED
            yield say(sentence, scenario=scenario, checks=all_of(failures) if failures else say(PASSES, **shares))
