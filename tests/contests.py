"""A game in which the chance of any list against any other is known, and so are its best lists."""

from itertools import combinations_with_replacement
from typing import Annotated

import numpy as np
import pandas as pd
from scipy.optimize import linprog

from warodds import read_roster
from warodds.rules import Army, Battle, Game, Number, Record, Unit, roll, rule

SIDES, HAND_BONUS, PAIR_BONUS = 100, 1, 8
ROCK, PAPER, SCISSORS = 1, 2, 3


class Champion(Unit):
    might = Number("strength", 1, 60)
    hand = Number("1 rock, 2 paper, 3 scissors, or 0", 0, 3, 0)
    key = Number("half of a pair: 1 or 2, or 0", 0, 2, 0)


class Model(Record):
    unit: Champion


class Band(Record):
    models: Annotated[list[Model], 40]
    count: int
    left: int


class Ring(Record):
    a: Band
    b: Band


@rule
def strength(own, other):
    """Might; more for each enemy whose hand a model beats; and more for each pair of keys."""
    total, ones, twos = 0, 0, 0
    for model in own.models[: own.count]:
        total, ones, twos = total + model.unit.might, ones + (model.unit.key == 1), twos + (model.unit.key == 2)
        for enemy in other.models[: other.count]:
            if model.unit.hand and enemy.unit.hand and (model.unit.hand - enemy.unit.hand) % 3 == 1:
                total += HAND_BONUS
    return total + PAIR_BONUS * min(ones, twos)


def deploy(dice, ring):
    pass


def bout(dice, ring):
    a, b = float(strength(ring.a, ring.b)) ** 4, float(strength(ring.b, ring.a)) ** 4
    if (roll(dice, "tens", SIDES) - 1 + (roll(dice, "units", SIDES) - 0.5) / SIDES) / SIDES < a / (a + b):
        ring.b.left = 0
    else:
        ring.a.left = 0


def game_of(army=None):
    return Game(name="ring", unit=Champion, battle=Battle(Ring, deploy, bout), army=army)


PLAIN = game_of()
SMALL = game_of(Army(points=50, units=(1, 5)))


def roster_of(game, *rows):
    """Each row has a name, points and might, and may have a hand, a key and a faction."""
    frame = pd.DataFrame(rows, columns=["name", "points", "might", "hand", "key", "faction"][: max(map(len, rows))])
    return read_roster(frame, game=game)


def chance(rows, one, other):
    """Of two lists of counts by name, worked out apart from the rules above."""
    stats = {name: (*rest, 0, 0)[:3] for name, _, *rest in rows}
    beats = {ROCK: SCISSORS, PAPER: ROCK, SCISSORS: PAPER}

    def power(own, enemy):
        keys = [sum(count for name, count in own.items() if stats[name][2] == key) for key in (1, 2)]
        wins = sum(own[a] * enemy[b] for a in own for b in enemy if beats.get(stats[a][1]) == stats[b][1])
        return (
            sum(stats[name][0] * count for name, count in own.items()) + HAND_BONUS * wins + PAIR_BONUS * min(keys)
        ) ** 4

    return power(one, other) / (power(one, other) + power(other, one))


def every_list(rows, points=50, most=5):
    for size in range(1, most + 1):
        for picks in combinations_with_replacement(rows, size):
            if sum(row[1] for row in picks) <= points:
                yield {row[0]: picks.count(row) for row in picks}


def best_mix(rows):
    """Each list that has a share of the equilibrium, with that share."""
    lists = list(every_list(rows))
    table = np.array([[chance(rows, one, other) for other in lists] for one in lists])
    shares = linprog(np.zeros(len(lists)), table, np.full(len(lists), 0.5), np.ones((1, len(lists))), [1]).x
    return [(each, share) for each, share in zip(lists, shares, strict=True) if share > 1e-6]
