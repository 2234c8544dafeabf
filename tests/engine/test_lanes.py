"""Eight at a time must answer as one at a time does. The narration tests hold compiled fights to this."""

from math import dist

import numpy as np

from staging import at, table
from warodds.battles.ground.measuring import Point
from warodds.engine.lanes import first_of, rest_of, size_of
from warodds.games.urban_war.rules.skirmish.table import models_within


def test_the_set_of_models_near_a_point():
    spots = (np.random.default_rng(1).random((37, 2)) * 40).tolist()
    side = table([at(*spot) for spot in spots], [at(0, 0)]).sides[0]
    found, members = models_within(side, Point(20, 20), 12.0), []
    near = [index for index, spot in enumerate(spots) if dist(spot, (20, 20)) <= 12]
    assert size_of(found) == len(near) > 5
    while found:
        members, found = [*members, first_of(found)], rest_of(found)
    assert members == near
