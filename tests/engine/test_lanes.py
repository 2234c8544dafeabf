"""Sixteen at a time must answer as one at a time does. The narration tests hold compiled fights to this."""

from math import dist

import numpy as np

from staging import at, table
from warodds.battles.ground.measuring import Point
from warodds.battles.ground.places import nearest_of, those_within
from warodds.engine.lanes import first_of, last_of, rest_of, size_of


def test_the_set_of_models_near_a_point():
    spots = (np.random.default_rng(1).random((37, 2)) * 40).tolist()
    side = table([at(*spot) for spot in spots], [at(0, 0)]).state.troops[0]
    found, members = those_within(side, Point(20, 20), 12.0), []
    near = [index for index, spot in enumerate(spots) if dist(spot, (20, 20)) <= 12]
    assert size_of(found) == len(near) > 5
    assert last_of(found) == near[-1]
    assert nearest_of(side, side.standing, Point(*spots[35])) == 35
    while found:
        members, found = [*members, first_of(found)], rest_of(found)
    assert members == near
