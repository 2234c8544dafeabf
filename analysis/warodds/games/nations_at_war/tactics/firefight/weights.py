"""What a unit wishes for, and how much. The figures were tuned by self-play, between random armies on every map."""

from enum import IntEnum
from typing import NamedTuple

from warodds.engine.lanes import WIDE
from warodds.games.nations_at_war.tactics.firefight.memory import MOST_ROWS


class Wishes(NamedTuple):
    """The worth to a unit of each of these, as a share of its own value."""

    objective: float  # a step nearer to the objective
    arrival: float  # being on it, or beside an enemy that is
    overwatch: float  # a shot at whoever comes to it
    closing: float  # a step nearer to the quarry, while out of range
    seeking: float  # the same, while out of sight
    outlook: float  # a shot later on
    fire: float  # a shot now, standing still
    shot: float  # a shot now, on the move
    ready: float  # standing ready for opportunity fire
    cover: float
    danger: float  # not being under fire
    crossing: float  # not moving in front of enemies that are ready
    cohesion: float  # a hex nearer to its HQ, or for an HQ to a friend
    content: float  # a shot that promises this much is taken without a look at any move
    assault: float  # the damage that one does
    caution: float  # the damage that one costs


class When(IntEnum):
    """The rows of `WEIGHTS`. `wishes.py` says when each holds.

    None compares ranges: a unit that played otherwise for its longer gun could do worse for it.
    """

    USUAL, ADVANCING, RUSHING, NO_OBJECTIVE, WE_HOLD, THEY_HOLD, LAST_CHANCE, STRONGER, WEAKER, LATE, BEHIND = range(11)
    ENEMY_TO_ACT, ENGAGED, LEADING, SPOTTING, ON_FOOT, ANTI_AIRCRAFT, DISRUPTED, LESSER, POSTED = range(11, 20)
    STALKING, STALKED = range(20, 22)


WEIGHTS = """
               objec arriv overw closi seeki outlo  fire  shot ready cover dange cross cohes conte assau cauti
usual            .09   .21   .38  .015  .029   .21   1.6   .47  .015  .015   .15   .11  .025  .082   1.5   1.7
advancing          2   1.5     .     3     2   1.5     .     .     .     .    .7     .     .     3     .     .
rushing            6     2     .    12     4     .     .     .     .     .    .3    .3     .    10     2     .
no_objective       .     .     .   1.9   1.2     .   .68     .     .   1.2     .     .     .   .26     .     .
we_hold            .     .     .     .     .     .     .   .73     .     .     .     .     .     .     .     .
they_hold        1.2     .   1.2     .     .     .     .   1.7     .     .     .     .   .81   1.5     .     .
last_chance        .   1.7   .65     .     .     .     .     .   1.5     .   .77   .57   .54   1.4     .     .
stronger           .     .     .     .   .41   1.5     .     .     .     .     .     .   .79   .45   1.2     .
weaker             .   1.3     .    .6   .25     .    .7     .     .   .53   1.2   1.6     .   2.2     .     .
late               .     .     .     .     .     .     .     .     .     .     .     .   .85     .   1.6     .
behind             .     .     .   1.3     .     .   .76     .     .     .     .     .     .     .   1.2    .9
enemy_to_act       .   .55   1.9     .     .   .46     .   .86     .     .     .   1.3   .53   .44     .     .
engaged            .     .     .     .     .   1.3     .     .     .     .   .34   .74     .   .89     .     .
leading            .   1.2     .     .     .   .69     .   .55     .     .     .   1.8   1.5    .8     .     .
spotting           .   .75     .     .   1.1     .     .   2.3     .   1.5   1.2     .     .   .85     .     .
on_foot            .     .     .   2.5   .66     .     .     .     .     .     .     4   .59   3.4     .     .
anti_aircraft      .     .   1.1   1.6   .62   .91     .     .     .     .     .     .     .   3.3   1.7   .77
disrupted        .43   .75     .   1.6     .   .81   1.1     .     .     .     .    .9     .   .53     .   1.4
lesser             .     .     .     .     .     .     .     .     .     .     .     .   1.2   1.1     .   .91
posted           2.2     .     .     .     .     .   1.2     .     .     .   1.8   1.5     .     .     .     .
stalking         1.1   .56   1.1   2.4   .82    .7    .4    .4     .     .   1.5   .25     .    12   3.1   .49
stalked          1.1   1.2     .    .5   1.6   1.6   .81   1.3     .   .78   2.5     .     .   .84   .75     .
"""
"""The first row has the usual `Wishes`. Each circumstance that holds multiplies them by its row, where a dot is 1."""

ALTERNATIVES = """
               objec arriv overw closi seeki outlo  fire  shot ready cover dange cross cohes conte assau cauti
firing_position .005     .     .  .005     .    .3     .     1     .   .01   .15     .     .     .     .     .
at_full_speed      1     .     .    .3     .     .     .     .     .   .05     .     .     .     .     .     .
out_of_sight     .01     .     .  .003     .     .     .     .     .    .1     3     .     .     .     .     .
on_under_cover   .15     .     .    .1     .     .     .     .     .   .05     2     .     .     .     .     .
into_cover       .05     .     .   .02     .    .8     .    .4     .    .3    .3     .     .     .     .     .
field_of_fire      .     .     .     .     .     4     .     .     .    .1   1.5     .     .     .     .     .
"""
"""The `Wishes` of the moves that search tries, where a dot is 0."""
FIRST_ALTERNATIVE, ALTERNATIVE_COUNT = len(When), 6


def all_weights() -> list[float]:
    weights = [
        blank if cell == "." else float(cell)
        for table, blank in ((WEIGHTS, 1.0), (ALTERNATIVES, 0.0))
        for row in table.strip().splitlines()[1:]
        for cell in row.split()[1:]
    ]
    return weights + [0.0] * (WIDE * MOST_ROWS - len(weights))
