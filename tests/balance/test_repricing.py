"""Telling an edit's doing from noise. `tests/cli/test_watch.py` has the rest of `watch`."""

from dataclasses import replace

import numpy as np
import pytest

from support import EXAMPLES
from warodds import read_roster
from warodds.balance.options import read_options
from warodds.balance.prices.pricing import Pricing, running
from warodds.balance.repricing.drafts import Draft
from warodds.balance.repricing.edits import matches
from warodds.balance.repricing.moves import NEAR_TIE, confirmed_moves, unit_moves
from warodds.balance.repricing.results import Change, Repricing, Worth, prices_of
from warodds.balance.repricing.reuse import HeldPricing, PricedDraft
from warodds.balance.tuning.upgrades import Upgrades
from warodds.publish.balance.watching import repricing_printout
from warodds.workspace.rules_files import read_rules


@pytest.fixture(scope="module")
def priced():
    (game,) = read_rules(EXAMPLES / "warband.py").games
    roster = read_roster(EXAMPLES / "warband.csv", game=game)
    roster = replace(roster, units=tuple(roster[name] for name in ("Spearman", "Slinger", "Raider")))
    draft = Draft(roster, read_options(game, roster, {"seed": 1, "trials": 3000}), {})
    with running(draft.options, 0) as runner:
        pricing = Pricing(roster, draft.options, runner)
        yield PricedDraft(draft, pricing, Upgrades(pricing))


def test_another_choice_of_doctrine_is_not_the_doing_of_an_edit(priced):
    """Nothing is edited, but the last search gave the Slinger its second best in one scenario, and then in all."""
    new, slinger = priced.pricing, priced.draft.roster["Slinger"]
    kind, same, sizes = new.kind_of[slinger], matches(priced.draft, priced.draft), set()
    for scenarios in (0, 1, 2, slice(None)):
        doctrines = new.field.entrants.doctrines.copy()
        doctrines[kind, scenarios] = new.preparation.second_best[kind, scenarios]
        old = HeldPricing(new, doctrines)
        seen, told = (each(old, new, same).units[slinger] for each in (unit_moves, confirmed_moves))
        if seen.is_real:
            is_large = bool(np.abs(seen.gain) >= NEAR_TIE)
            assert (told.is_real, told.by_doctrine) == (is_large, is_large)
            sizes.add(is_large)
    assert sizes == {False, True}


def test_a_verdict_that_turns_on_noise_is_called_borderline(priced):
    fair, dear = Worth(11, 10.01, 9.9, 10.1, "fair", *[None] * 6), {"verdict": "over-costed"}
    edge = Change("Raider", False, None, fair, fair._replace(fair_points=9.99, **dear), False, -0.002, False)
    real = Change("Slinger", False, None, fair, Worth(11, 8, 7.9, 8.1, "over-costed", *[None] * 6), True, -0.2, False)
    result = Repricing([edge, real], [], None, None, 3000, prices_of(priced))
    _, table, verdicts = repricing_printout(result, "10:01:00", "10:00:00").blocks
    assert [row[0] for row in table.rows] == ["Slinger"]
    assert verdicts.lines[0].startswith("Slinger: 11 points, worth 8")
    assert verdicts.lines[1] == "Borderline, with no real change in worth: Raider is now over-costed."
