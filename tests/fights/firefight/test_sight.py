"""Sight in a firefight, against lines drawn through hexagons in exact fractions."""

from collections import Counter
from itertools import combinations, product
from random import Random

import pytest

from hex_geometry import can_see, crossed, hexes_apart
from hex_staging import Field
from warodds.games.nations_at_war.rules.firefight.board import distance
from warodds.games.nations_at_war.rules.firefight.sight import sees
from warodds.games.nations_at_war.rules.firefight.support import call_mission

WRECKS = 8


def label(place):
    return f"{place[0] + 1:02}{place[1] + 1:02}"


def test_the_reference_follows_hexsides_and_ignores_corners():
    assert crossed((0, 0), (2, 0)) == [[(1, 0)]]
    assert crossed((1, 0), (1, 2)) == [[(0, 1), (1, 1)]]
    # From (0, 0) to (9, 3) on the stretched page, the line touches the corners (3, 1) and (6, 2).
    assert sorted(crossed((0, 0), (4, 1))) == [[(1, 0)], [(2, 0)], [(2, 1)], [(3, 1)]]


@pytest.mark.parametrize(
    ("drawn", "end", "seen"),
    [
        ("w c t", "0301", True),
        (". w .", "0301", False),
        (". t .", "0301", False),
        (". h .", "0301", False),
        ("h h .", "0301", False),
        ("h w . .", "0401", True),
        ("h . w .", "0401", False),
        ("h h h", "0301", True),
        ("h w . h", "0401", False),
        ("r r . r", "0401", True),
        ("h r r h", "0401", False),
        (". w / . .", "0202", True),
        (". w / h .", "0202", False),
        (". w . / r r . / . . . / . . .", "0202", True),
    ],
)
def test_each_line_of_the_table(drawn, end, seen):
    field = Field(drawn, "Foot 0101", f"Foot {end}")
    assert sees(field.fight, field.hex("0101"), field.hex(end)) == seen


def random_letters(random, columns, rows):
    """Some maps are flat and some nearly bare, so that long lines are open often enough to matter."""
    bare, hills = random.choice([6, 12, 30]), random.choice([0, 0.1, 0.5, 0.9])
    grounds = "." * bare + "crrwt"
    return {at: random.choice(grounds) + "h" * (random.random() < hills) for at in product(range(columns), range(rows))}


@pytest.mark.parametrize("seed", range(8))
def test_sight_is_mutual_and_agrees_with_geometry_among_terrain_wrecks_and_smoke(seed):
    random = Random(seed)
    columns, rows = random.choice([(9, 7), (6, 10), (13, 5)])
    letters = random_letters(random, columns, rows)
    wrecks, clouds = random.sample(sorted(letters), WRECKS), random.sample(sorted(letters), 1 + seed % 2)
    drawn = "/".join(" ".join(letters[column, row] for column in range(columns)) for row in range(rows))
    free = [label(place) for place in letters if place not in wrecks]
    field = Field(drawn, ", ".join(f"Tank {label(at)}" for at in wrecks), f"Foot {free[0]}, Smoke, Smoke")
    hexes, verdicts = {place: field.hex(label(place)) for place in letters}, Counter()

    def compare(**clutter):
        for one, other in combinations(letters, 2):
            expected = can_see(letters, one, other, **clutter)
            found = sees(field.fight, hexes[one], hexes[other]), sees(field.fight, hexes[other], hexes[one])
            assert found == (expected, expected), (label(one), label(other), clutter)
            verdicts[expected] += 1

    compare()
    for piece in field.a:
        field.eliminate(piece)
    for mission, cloud in zip(field.b[1:], clouds, strict=False):
        field.run(call_mission, field.b[0], mission, hexes[cloud], rolls="6")
    compare(wrecks=wrecks, smoke={at for at, cloud in product(letters, clouds) if hexes_apart(at, cloud) <= 1})
    field.administer()
    field.administer()
    compare(wrecks=wrecks)
    assert min(verdicts[True], verdicts[False]) > 100


def test_distances_agree_with_geometry():
    field = Field("/".join([". " * 7] * 6), "Foot 0101", "Foot 0201")
    for one, other in product(product(range(7), range(6)), repeat=2):
        ends = field.hex(label(one)).number, field.hex(label(other)).number
        assert distance(field.board, *ends) == hexes_apart(one, other)


def test_a_scenario_may_limit_sight():
    field = Field(". . . . .", "Foot 0101", "Foot 0501", "sight = 3")
    assert [sees(field.fight, field.hex("0101"), field.hex(end)) for end in ("0401", "0501")] == [True, False]
