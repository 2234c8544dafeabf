"""Units that a log cannot tell from another unit, or from a player."""

import numpy as np

from warodds.balance.playtesting.likelihood import Evidence

ALIKE = 0.95
"""A correlation that leaves a tenth of the information to tell two factors apart."""
A_HABIT = 5
"""In fewer games than this, two factors may well come and go together by chance."""


def look_alikes(evidence: Evidence, unit: int) -> list[int]:
    """The factors that come and go with it: always on its side, always against it, or all but so."""
    leads = evidence.leads
    own, lengths = leads[:, unit], np.linalg.norm(leads, axis=0)
    is_correlated = np.abs(own @ leads) > ALIKE * lengths * lengths[unit]
    sides = np.sign(leads)
    is_constant = np.abs(sides[:, unit] @ sides) == np.maximum(np.abs(sides).sum(axis=0), np.count_nonzero(own))
    return [each for each in np.flatnonzero(is_correlated | (is_constant & own.any())).tolist() if each != unit]
