"""Whoever plays, on whatever table, a referee who knows only the written rules finds no foul."""

from collections import Counter
from random import Random

import pytest

from squad_games import PARTS, age_of_fantasy, host_game, squad_game
from table_games import FOR_OBJECTIVES, MISSIONS, random_game, shooting_game, warcry
from table_referee import judge

PAIRS = (("random", "random"), ("random", "script"), ("script", "random"), ("script", "script"))
EVERYTHING = {
    *("move", "detour", "flight", "slowed", "disengage", "wait", "attack", "least range", "into melee", "death"),
    *("cover", "moved", "charging", "held", "contested", "kept from afar", *FOR_OBJECTIVES, "more_removed"),
    *("tie-break", "wiped out"),
}


def refereed(table, seed, most, players=None):
    """Every third fight is between equal armies, where the referee can say more of who removed more."""
    random, (a_tactics, b_tactics) = Random(seed), players or PAIRS[seed % len(PAIRS)]
    a = table.team(random, most)
    b = table.team(random, most) if seed % 3 else a
    return judge(table, table.explain(a, b, seed=seed, a_tactics=a_tactics, b_tactics=b_tactics))


def test_random_games_keep_every_rule_and_between_them_meet_every_rule():
    seen = sum((refereed(random_game(seed), seed, 6) for seed in range(40)), Counter())
    assert set(seen) == EVERYTHING


@pytest.mark.slow
@pytest.mark.parametrize("first", range(100, 180, 20))
def test_more_random_games_keep_every_rule(first):
    assert sum(refereed(random_game(seed), seed, 8)["attack"] for seed in range(first, first + 20))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(300, 308))
def test_the_largest_armies_that_fit_keep_every_rule(seed):
    table = random_game(seed)
    assert refereed(table.but(scenario=table.scenario | {"victory": {"turn_limit": 2}}), seed, 40).total()


@pytest.mark.parametrize("mission", MISSIONS)
@pytest.mark.parametrize("player", ["random", "script", pytest.param("learned", marks=pytest.mark.slow)])
def test_warcry_is_played_by_its_rules(mission, player):
    assert refereed(warcry(mission), 1, 8, (player, player))["move"]


@pytest.mark.slow
@pytest.mark.parametrize("table", [shooting_game(), shooting_game(True), random_game(1), random_game(2)])
def test_a_learner_and_a_search_find_no_way_to_cheat(table):
    assert all(refereed(table, seed, 7, ("learned", "learned"))["move"] for seed in range(4))
    assert refereed(table, 4, 3, ("search", "learned"))["move"]


# Squad games

OF_SQUADS = {
    *("rush", "charge", "steps back", "follows up", "target follows up", "capped", "extra move", "strides"),
    *("several weapons", "weapons lost", "lumps", "excess lost", "closes ranks", "shoots the veiled"),
    *("charges the veiled", "strikes first", "strikes back", "fatigued", "first to finish"),
    *("tie", "fear decides", "stands firm", "shaken", "routs", "recovers", "tests when shot", "fails when shaken"),
    *("joins", "hero's weapon", "hero tests", "hero is left", "reserve", "reserve with a hero", "arrives", "scouts"),
    "takes its place",
    *("shaken on objective", "arrived on objective"),
}
SHOWN_BY = dict(
    zip(
        PARTS,
        (
            *("several weapons", "charge", "strikes back", "strikes first", "fatigued", "steps back", "follows up"),
            *("shaken", "joins", "scouts", "arrives", "extra move", "capped", "first to finish", "shoots the veiled"),
            "takes its place",
        ),
        strict=True,
    )
)


@pytest.mark.slow
@pytest.mark.parametrize("part", PARTS)
def test_each_part_of_a_squad_game_is_played_by_itself(part):
    """Games are played until the part has come up."""
    assert any(refereed(squad_game(seed, (part,)), seed, 4)[SHOWN_BY[part]] for seed in range(20))


@pytest.mark.parametrize("seed", range(4))
def test_all_the_parts_are_played_together(seed):
    assert refereed(squad_game(seed, PARTS), seed, 5)


@pytest.mark.slow
def test_random_mixes_of_parts_keep_every_rule_and_between_them_meet_every_rule():
    seen = sum((refereed(squad_game(seed), seed, 5) for seed in range(110)), Counter())
    assert set(seen) >= OF_SQUADS


@pytest.mark.slow
def test_a_learner_and_a_search_find_no_way_to_cheat_with_squads():
    assert all(refereed(host_game(), seed, 6, ("learned", "learned")) for seed in range(3))
    assert refereed(host_game(), 4, 5, ("search", "learned"))


LEAGUE = "Reeve + Pikemen + Fowlers + Heron Knights + Stone Thrower + Bog Giant"
BARROW = "Barrow King + Husks + Grave Guard + Ghouls + Wights + Night Bats"


def test_age_of_fantasy_is_played_by_its_rules():
    table = age_of_fantasy()
    assert judge(table, table.explain(LEAGUE, BARROW, seed=1))["charge"]


@pytest.mark.slow
def test_so_are_its_special_rules_on_moves_and_ranges():
    seen = sum((refereed(age_of_fantasy(3 + seed % 3), seed, 7) for seed in range(24)), Counter())
    assert set(seen) >= {"strides", "flight", "shoots the veiled", "charges the veiled", "scouts", "arrives", "joins"}
