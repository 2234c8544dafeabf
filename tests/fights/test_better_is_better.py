"""A free unit or a better stat seldom lowers a side's score, and never by much."""

import pytest

from improvements import case
from warodds.game import bundled_games

CASES, MOST_LOSSES, WORST = 100, 2, -0.05
# Each takes minutes, and a group of its own starts it early.
GAMES = [pytest.param(each, id=each.name, marks=pytest.mark.xdist_group(each.name)) for each in bundled_games()]


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_over_random_teams_in_every_priced_scenario(game):
    losses = [each for each in (case(game, seed) for seed in range(CASES)) if each.is_loss]
    assert len(losses) <= MOST_LOSSES, losses
    assert all(each.gain >= WORST for each in losses), losses
