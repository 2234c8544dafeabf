"""Twelve questions that players of other games ask, written as a player would, with the same answers from icepool.

`AS_LISTS` keep their dice in a list. `CASES` has those four again, with the dice that are made for them.
"""

from typing import NamedTuple

import icepool
from icepool import d, d6

from warodds.rules import (
    D6,
    D10,
    Count,
    Die,
    Inputs,
    Once,
    Question,
    Steps,
    best_set,
    draw,
    highest_of,
    passes,
    rerolled,
    roll,
    roll_total,
    rule,
    successes,
    total_passes,
    unbeaten,
)


class Case(NamedTuple):
    """`peer` gives the distribution of the one outcome, as an icepool die."""

    question: Question
    peer: object


def case(procedure, most, peer):
    procedure = procedure if isinstance(procedure, Steps) else Once(rule(procedure))
    return Case(Question(name="case", inputs=Inputs, procedure=procedure, outcomes=[Count("n", "", most)]), peer)


def overkill(dice, _):
    slain, left = 0, 3
    for _ in range(20):
        if passes(dice, "hit", D6, 3) and passes(dice, "wound", D6, 3) and not passes(dice, "save", D6, 5):
            left -= roll(dice, "damage", D6)
            if left <= 0:
                slain, left = slain + 1, 3
    return min(slain, 5)


def overkill_peer():
    damage = ((d6 >= 3) & (d6 >= 3) & (d6 < 5)).if_else(d6, 0)
    return icepool.Die([0]).map(lambda lost, more: min(lost + more, lost // 3 * 3 + 3, 15), damage, repeat=20) // 3


def criticals(dice, _):
    sixes = others = 0
    for _ in range(36):
        face = rerolled(dice, "hit", D6, 5)
        if face == 6:
            sixes += 1
        elif face >= 3:
            others += 1
    return sixes + successes(dice, "wound", others, D6, 5)


def criticals_peer():
    one = d6.reroll(range(1, 6), depth=1).map(lambda face: 1 if face == 6 else (d6 >= 5) + 0 if face >= 3 else 0)
    return 36 @ one


CLUSTERS = {10: [3, 3, 4, 5, 6, 6, 7, 8, 9, 10, 10], 20: [6, 7, 9, 10, 11, 12, 14, 16, 17, 19, 20]}


def missiles(dice, _):
    struck = 0
    for size in (20, 20, 20, 10):
        if total_passes(dice, "to hit", 2, D6, 8):
            struck += CLUSTERS[size][roll_total(dice, "cluster", 2, D6) - 2]
    return struck


def missiles_peer():
    def rack(size):
        return (2 @ d6 >= 8).if_else((2 @ d6).map(lambda total: CLUSTERS[size][total - 2]), 0)

    return 3 @ rack(20) + rack(10)


def random_shots(dice, _):
    wounding = successes(dice, "wound", roll_total(dice, "shots", 6, D6) + 12, D6, 5)
    unsaved = wounding - successes(dice, "save", wounding, D6, 4)
    return min(roll_total(dice, "damage", unsaved, D6) + unsaved, 22)


def random_shots_peer():
    return icepool.lowest(6 @ ((d6 + 2) @ ((d6 >= 5) & (d6 < 4)).if_else(d6 + 1, 0).simplify()), 22)


def wear_down(dice, _):
    total = blows = 0
    while total < 30:
        total, blows = total + roll(dice, "damage", 8), blows + 1
    return blows


RED, GREEN = "..eehhhc", "...eevvv"


def dogfight(dice, _):
    hits = 0
    for _ in range(4):
        face = RED[roll(dice, "attack", 8) - 1]
        if face == ".":
            face = RED[roll(dice, "reroll", 8) - 1]
        hits += face != "."
    return max(hits - sum(GREEN[roll(dice, "defence", 8) - 1] == "v" for _ in range(3)), 0)


def dogfight_peer():
    red, green = icepool.Die(list(RED)).reroll(["."], depth=1) != ".", icepool.Die(list(GREEN)) == "v"
    return icepool.highest(4 @ (red + 0) - 3 @ (green + 0), 0)


@rule
def snap_shots(dice, shots):
    if shots == 0:
        return 0
    wounds = 1 + passes(dice, "wound", D6, 5) if passes(dice, "hit", D6, 6) else 0
    return wounds - successes(dice, "save", wounds, D6, 3) + snap_shots(dice, shots - 1)


def snap_shots_peer():
    return 200 @ ((d6 == 6).if_else(1 + (d6 >= 5), 0) @ (d6 < 3)).simplify()


def forces(attackers, defenders):
    """Each side's dice, as (count, need). Three tanks, two guns and two fighters are lost last."""
    tanks, fighters = min(attackers, 3), min(defenders, 2)
    guns = min(attackers - tanks, 2)
    paired = min(attackers - tanks - guns, guns)
    attack = [(attackers - tanks - guns - paired, 6), (guns + paired, 5), (tanks, 4)]
    return attack, [(defenders - fighters, 5), (fighters, 3)]


@rule
def land_round(dice, _, now):
    dealt, taken = (sum(successes(dice, "hits", count, D6, need) for count, need in side) for side in forces(*now))
    return max(now[0] - taken, 0), max(now[1] - dealt, 0)


def land_peer():
    def step(attackers, defenders):
        if not attackers or not defenders:
            return attackers, defenders
        dealt, taken = (
            sum(count @ ((d6 >= need) + 0) for count, need in side) for side in forces(attackers, defenders)
        )
        return icepool.tupleize(icepool.highest(attackers - taken, 0), icepool.highest(defenders - dealt, 0))

    return icepool.Die([(11, 10)]).map(step, repeat="inf").marginals[0]


MIXED = {6: 2, 8: 2, 10: 2, 12: 1}


def mixed_as_a_list(dice, _):
    faces = [roll(dice, "pool", sides) for sides, count in MIXED.items() for _ in range(count)]
    return sum(sorted(face for face in faces if face > 1)[-2:])


def mixed_peer():
    return icepool.Pool([d(sides).map({1: 0}) for sides, n in MIXED.items() for _ in range(n)]).highest(2).sum()


def score(face, skill):
    return 21 if face == skill else face if face < skill else 0


def face_to_face_as_lists(dice, _):
    own, other = ([score(roll(dice, "d20", 20), skill) for _ in range(count)] for count, skill in ((5, 14), (2, 12)))
    return len([each for each in own if each > max(other)])


def face_to_face(dice, _):
    own, other = (Die(*(score(face, skill) for face in range(1, 21))) for skill in (14, 12))
    return unbeaten(dice, "burst", 5, own, 2, other).own


def face_to_face_peer():
    own, other = (d(20).map(lambda face, skill=skill: score(face, skill)).pool(n) for n, skill in ((5, 14), (2, 12)))
    return own.versus_all(">", other).size()


TOKENS = {1: 2, 0: 2, -1: 4, -2: 3, -3: 2, -4: 1, -5: 1, -99: 1}


def bag_as_a_list(dice, _):
    bag = [(value, False) for value, count in TOKENS.items() for _ in range(count)] + [(2, True)] * 6 + [(-2, True)] * 4
    total, again = 2, True
    while again:
        value, again = bag.pop(roll(dice, "draw", len(bag)) - 1)
        total += value
    return total >= 0


def bag(dice, _):
    left, total = (6, 4, *TOKENS.values()), 2
    while True:
        kind, left = draw(dice, "draw", left)
        total += (2, -2, *TOKENS)[kind]
        if kind > 1:
            return total >= 0


def bag_peer():
    def step(total, blessings, curses, done):
        if done:
            return total, 0, 0, True
        ways = {(total + 2, blessings - 1, curses, False): blessings, (total - 2, blessings, curses - 1, False): curses}
        return icepool.Die(ways | {(total + value, 0, 0, True): count for value, count in TOKENS.items()})

    return icepool.Die([(2, 6, 4, False)]).map(step, repeat=11).marginals[0] >= 0


def sets_as_a_list(dice, _):
    tally = [0] * 11
    for _ in range(10):
        tally[roll(dice, "pool", D10)] += 1
    return max(tally)


def sets_peer():
    return d(10).pool(10).largest_count()


CASES = {
    "overkill lost between models": case(overkill, 5, overkill_peer),
    "criticals and hits from one pool": case(criticals, 36, criticals_peer),
    "missile clusters": case(missiles, 70, missiles_peer),
    "random shots and damage": case(random_shots, 22, random_shots_peer),
    "rolls until a total": case(wear_down, 30, lambda: d(8).time_to_sum(30)),
    "symbol dice": case(dogfight, 4, dogfight_peer),
    "200 shots by recursion": case(lambda dice, _: snap_shots(dice, 200), 400, snap_shots_peer),
    "land battle": case(
        Steps(lambda _: (11, 10), land_round, lambda _, now: 0 in now, lambda _, now: now[0]), 11, land_peer
    ),
    "best two of mixed dice": case(
        lambda dice, _: sum(f for f in highest_of(dice, "pool", MIXED, 2) if f > 1), 24, mixed_peer
    ),
    "face to face": case(face_to_face, 5, face_to_face_peer),
    "token bag": case(bag, 1, bag_peer),
    "widest set": case(lambda dice, _: best_set(dice, "pool", 10, D10).size, 10, sets_peer),
}
AS_LISTS = {
    "highest_of": case(mixed_as_a_list, 24, mixed_peer),
    "unbeaten": case(face_to_face_as_lists, 5, face_to_face_peer),
    "draw": case(bag_as_a_list, 1, bag_peer),
    "best_set": case(sets_as_a_list, 10, sets_peer),
}


def chances_of(die):
    return {int(value): die.probability(value) for value in die if die.probability(value)}


def exact_chances(question):
    odds = question.exact()
    return {value: odds.probability("n", value) for (value,) in odds.joint}
