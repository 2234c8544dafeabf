"""What competitive players would come to: strong teams, the best replies to them, and so on until nothing new wins."""

from collections.abc import Sequence
from itertools import islice
from math import cbrt, ceil
from typing import NamedTuple

import numpy as np

from warodds.balance.fighting.draws import Draws, Real
from warodds.balance.fighting.uncertainty import reach, standard_error
from warodds.balance.teams.equilibrium import Payoffs
from warodds.balance.teams.market import Market, Mix
from warodds.balance.teams.replies import best_replies, fights_in_a_search
from warodds.balance.teams.shop import Team

WORTH_PLAYING = 0.52
"""A reply that scores no more than this against the mix is no reason to go on."""
FROM_EACH, MOST_IN_THE_POOL, MOST_FINALISTS = 2, 30, 12
ROUNDS, REPLY_DEPTH, CHECKING, PAIRINGS = 4, 1 / 2, 1000, 100
"""At a depth of 1. A reply is checked in so many fights, and two teams meet in so many pairings."""
FINAL_PAIRINGS = 3
"""As a multiple of the others."""
ROUGH_RESAMPLES, RESAMPLES = 12, 60
RECALLS, MOST_RECALLED = 3, 4
"""How often the last mix meets every good team that it left out, and how many of those may then join it."""
LEAST_SHARE = 0.02


class Depths(NamedTuple):
    """What multiplies the fights of the search against the field, and of all that follows it."""

    field: float
    replies: float

    def times(self, thoroughness: float) -> "Depths":
        return Depths(self.field * thoroughness, self.replies * thoroughness)


FOR_BALANCE, FOR_LISTS = Depths(1, 1 / 3), Depths(4, 4)


class Outcome(NamedTuple):
    """`against_field` and `replies` rank each faction's teams, the latter against the `mix`.

    `resampled` has other shares that the mix might as well have had. It `is_settled` if no reply beat it.
    """

    against_field: list[list[Team]]
    replies: list[list[Team]]
    mix: Mix
    resampled: Real
    rounds: int
    is_settled: bool

    @property
    def is_reply(self) -> bool:
        """Whether the mix is just a team that was named."""
        return not any(self.against_field)


def fights_in_a_competition(depths: Depths, factions: int, stock: int) -> float:
    depth = depths.replies
    a_round = fights_in_a_search(depth * REPLY_DEPTH, stock) + FROM_EACH * CHECKING * depth
    matches = PAIRINGS * depth * (MOST_IN_THE_POOL**2 / 4 + FINAL_PAIRINGS * MOST_FINALISTS**2 / 2)
    return factions * (fights_in_a_search(depths.field, stock) + a_round * _most_rounds(depth) * 2 / 3) + matches


def compete(market: Market, stocks: Sequence[Sequence[int]], depths: Depths) -> Outcome:
    """This is the double oracle method, for a game that is the same for both players."""
    draws, depth = market.pricing.draws("competition"), depths.replies
    replies = against_field = best_replies(market, stocks, None, depths.field, draws.then("field"))
    pool = _heads(market, against_field, FROM_EACH if len(stocks) < MOST_FINALISTS else 1)
    payoffs, rounds, is_settled = Payoffs(market, ceil(PAIRINGS * depth), draws.then("pool")), 0, False
    seen = dict.fromkeys(pool)
    while not is_settled and rounds < _most_rounds(depth):
        mix, rounds = _mix(pool, payoffs.shares(pool, ROUGH_RESAMPLES)), rounds + 1
        known = [*mix.teams, *_heads(market, replies, FROM_EACH)]
        replies = best_replies(market, stocks, mix, depth * REPLY_DEPTH, draws.then(rounds), known)
        new = list(market.distinct(_heads(market, replies, FROM_EACH), pool))
        ahead, is_beaten = _challenged(market, mix, new, depth, draws.then(f"check {rounds}"))
        pool, seen = _strongest(pool, payoffs, MOST_IN_THE_POOL) + ahead, seen | dict.fromkeys(new)
        is_settled = not is_beaten
    finalists = _strongest(pool, payoffs, MOST_FINALISTS)
    final = Payoffs(market, ceil(FINAL_PAIRINGS * PAIRINGS * depth), draws.then("final"))
    for recall in range(RECALLS):
        mix = _mix(finalists, resampled := final.shares(finalists, RESAMPLES))
        left_out = [team for team in seen if team not in finalists]
        ahead, is_beaten = _challenged(market, mix, left_out, depth, draws.then(f"recall {recall}"))
        if not is_beaten:
            break
        finalists += ahead[:MOST_RECALLED]
    shares = resampled[:, list(map(finalists.index, mix.teams))]
    return Outcome(against_field, replies, mix, shares, rounds, is_settled and not is_beaten)


def replies_to(market: Market, stocks: Sequence[Sequence[int]], team: Team, depth: float) -> Outcome:
    """To one team, which is then the whole mix."""
    mix = Mix([team], np.ones(1))
    replies = best_replies(market, stocks, mix, depth, market.pricing.draws("replies"))
    return Outcome([[] for _ in stocks], replies, mix, np.ones((1, 1)), 1, True)


def _heads(market: Market, rankings: Sequence[Sequence[Team]], count: int) -> list[Team]:
    return [team for ranking in rankings for team in islice(market.distinct(ranking), count)]


def _challenged(market: Market, mix: Mix, teams: Sequence[Team], depth: float, draws: Draws) -> tuple[list[Team], bool]:
    """Those that score over a half against it, best first, and whether any clearly beats it."""
    blocks = market.scores(teams, CHECKING * depth, draws, mix)
    scores = blocks.mean(axis=1)
    is_beaten = (scores > np.maximum(WORTH_PLAYING, 0.5 + reach() * standard_error(blocks))).any()
    return [teams[place] for place in np.argsort(-scores, kind="stable") if scores[place] > 0.5], bool(is_beaten)


def _most_rounds(depth: float) -> int:
    return ceil(ROUNDS * cbrt(depth) ** 2)


def _mix(teams: Sequence[Team], resampled: Real) -> Mix:
    """Averaging over resamples keeps a team that only luck would have left out."""
    shares = resampled.mean(axis=0)
    kept = np.flatnonzero(shares >= min(LEAST_SHARE, shares.max()))
    return Mix([teams[place] for place in kept.tolist()], shares[kept] / shares[kept].sum())


def _strongest(pool: Sequence[Team], payoffs: Payoffs, most: int) -> list[Team]:
    """In their order. Of those with no share, the latest are kept."""
    if len(pool) <= most:
        return list(pool)
    kept = payoffs.shares(pool, ROUGH_RESAMPLES).mean(axis=0).argsort(kind="stable")[-most:]
    return [pool[place] for place in sorted(kept)]
