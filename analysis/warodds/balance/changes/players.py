"""Who plays after an edit. A player that was trained afresh would move every price a little, and the edit be blamed."""

from dataclasses import replace
from typing import cast

from warodds.balance.changes import SMALLEST_CHANGE
from warodds.balance.options import Options
from warodds.balance.prices.pricing import Pricing

RETRAINING = 0.04
"""The most that more training is taken to move a price."""


def following(earlier: Options, later: Options) -> Options:
    """With the earlier players, who go by the odds and so follow any edit of units or attacks.

    If the table or its scenarios changed, they train on briefly.
    """
    if not (earlier.setup.rules.has_players and later.setup.rules.has_players):
        return later
    old, new = (cast(tuple[object, ...], each.setup.played_by("script").fingerprint)[1:] for each in (earlier, later))
    return replace(later, setup=later.setup.after(earlier.setup, keeps=old == new))


def smallest_change(old: Pricing, new: Pricing) -> float:
    """That counts as the edit's doing."""
    return SMALLEST_CHANGE if old.setup.players == new.setup.players else RETRAINING
