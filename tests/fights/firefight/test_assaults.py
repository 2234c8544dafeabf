"""Where an assault or overrun leaves everyone. The attack comes from 0203, west of the defenders in 0303."""

import pytest

from hex_staging import NO_HQS, Field, state
from warodds.games.nations_at_war.rules.firefight.assaults import can_storm

WINS = "6 1 1  1 1 1"
"""Foot against Foot, by one hit to none."""


def field_with(a="Foot 0203", b="Foot 0303", settings=NO_HQS, *, held=".", back=".", left=".", right="."):
    rows = [". . . . . .", f". . {left} . . .", f". . {held} {back} . .", f". . {right} . . .", ". . . . . ."]
    return Field("/".join(rows), a, b, settings)


def assault(field, rolls, attackers=1):
    return field.order(field.a[:attackers], rolls=rolls, assaults="0303")


def test_beaten_defenders_go_straight_back_and_the_attackers_take_the_hex_with_no_one_firing():
    field = field_with(a="Foot 0203, Foot 0101", b="Foot 0303, Flak 0305")
    assault(field, WINS)
    assert field.where(field.a[0], field.b[0]) == "0303 0403"
    assert (state(field.b[0]), field.a[0].done) == ("disrupted", True)


@pytest.mark.parametrize("rolls", ["1 1 1  1 1 1", "6 1 1  6 1 1", "6 1 1  6 6 1"])
def test_defenders_that_took_no_more_hits_stay(rolls):
    field = field_with()
    assault(field, rolls)
    assert field.where(*field.a, *field.b) == "0203 0303"


def test_an_improved_position_cancels_a_hit_and_terrain_gives_no_dice():
    field = field_with(held="ti")
    assert assault(field, WINS).pools("defence") == []
    assert (field.where(*field.b), state(field.b[0])) == ("0303", "full")


def test_surplus_hits_count_towards_a_retreat():
    field = field_with(a="Foot 0203, Foot 0203", b="Foot 0303, Foot 0303")
    field.b[0].set(sides=1, disrupted=True)
    assault(field, "6 6 6  1 1 1    1 1  6 6 1", attackers=2)
    assert field.where(*field.a, *field.b) == "0303 0303 lost 0403"


def test_with_the_way_back_barred_a_die_picks_a_side():
    ends = set()
    for face in (1, 2):
        field = field_with(back="~")
        assault(field, f"{WINS}  {face}")
        ends.add(field.where(*field.b))
    assert ends == {"0302", "0304"}


@pytest.mark.parametrize(
    ("changes", "end"),
    [
        ({"back": "~", "left": "~"}, "0304"),
        ({"back": "~", "right": "~"}, "0302"),
        ({"back": "~", "left": "~", "right": "~"}, "lost"),
        ({"b": "Foot 0303, Foot 0403, Foot 0403", "left": "~"}, "0304"),
        ({"b": "Foot 0303, Foot 0403"}, "0403"),
        ({"a": "Foot 0203, Foot 0402"}, "0304"),
        ({"a": "Foot 0203, Foot 0403"}, "lost"),
        (
            {
                "b": "Foot 0303, Foot 0403",
                "left": "~",
                "settings": "formation_size = 1\na.no_hqs = true\nb.leadership = 0",
            },
            "0304",
        ),
    ],
)
def test_a_retreat_needs_a_passable_hex_with_room_and_no_other_enemy_in_or_beside_it(changes, end):
    field = field_with(**changes)
    assault(field, WINS + " 6" * field.b[0].has_hq)
    assert field.where(field.a[0], field.b[0]) == f"0303 {end}"


def test_nobody_retreats_off_the_map():
    field = Field(". .", "Foot 0101", "Foot 0201", NO_HQS)
    field.order(field.a, rolls=WINS, assaults="0201")
    assert field.where(*field.a, *field.b) == "0201 lost"


def test_a_stack_splits_where_there_is_room_for_one():
    field = field_with(b="Foot 0303, Foot 0303, Foot 0403", left="~")
    assault(field, "6 1 1  1 1 1  1 1 1")
    assert sorted(field.where(*field.b).split()) == ["0304", "0403", "0403"]


def test_done_units_defend_and_disrupted_ones_hit_only_on_six():
    field = field_with(b="Foot 0303, Foot 0303")
    field.b[0].done, field.b[1].disrupted = True, True
    assert assault(field, "...").pools("attack") == [(3, 4), (3, 4), (3, 6)]


def test_infantry_is_better_against_armour_in_a_city_and_each_hq_adds_its_dice():
    assert assault(field_with(b="Tank 0303", settings="", held="t"), "...").pools("attack") == [(6, 3), (4, 4)]


@pytest.mark.parametrize(("hq_loss", "escape"), [("simple", "6"), ("full", "")])
def test_an_hq_whose_unit_falls_in_an_assault_is_left_alone_though_another_stayed_behind(hq_loss, escape):
    field = Field(". .", "Foot 0101, Foot 0101", "Foot 0201", "b.no_hqs = true", hq_loss=hq_loss)
    field.order(field.a[:1], rolls=f"1 1 1 1 1  6 6 6  {escape}", assaults="0201")
    assert (field.where(*field.a), field.a[1].has_hq) == ("lost 0101", False)


def test_an_attacker_disrupted_on_the_way_makes_no_assault():
    field = field_with(a="Foot 0103")
    field.order(field.a, "0203", "6 1", assaults="0303")
    assert (field.where(*field.a), state(field.a[0]), state(field.b[0])) == ("0203", "disrupted", "full")


@pytest.mark.parametrize(
    ("held", "b", "allowed"),
    [
        (".", "Foot 0303", True),
        ("h", "Foot 0303, Foot 0303", True),
        ("c", "Foot 0303", False),
        ("t", "Foot 0303", False),
        (".", "Tank 0303", False),
        (".", "Foot 0303, Flak 0303", False),
    ],
)
def test_only_soft_units_in_a_clear_hex_can_be_overrun(held, b, allowed):
    field = field_with(a="Tank 0203", b=b, held=held)
    assert can_storm(field.fight, field.a[0].piece, field.hex("0303"), True) == allowed


def test_an_overrun_triples_its_dice_before_leadership_and_moves_on_with_no_retreat():
    field = field_with(a="Tank 0203", settings="b.no_hqs = true")
    played = field.order(field.a, rolls="6 ...", assaults="0303", way_out="0403")
    assert played.pools("attack") == [(8, 4), (3, 4)]
    assert (field.where(*field.a, *field.b), state(field.b[0])) == ("0403 0303", "disrupted")


def test_an_overrunning_unit_that_is_disrupted_steps_back():
    field = field_with(a="Tank 0203, Tank 0203")
    field.b[0].done = True
    field.order(field.a, rolls="1 " * 12 + "6 1 1", assaults="0303", way_out="0403")
    assert {state(piece): field.where(piece) for piece in field.a} == {"disrupted": "0203", "full": "0403"}


def test_the_hex_after_an_overrun_draws_opportunity_fire():
    field = field_with(a="Tank 0203")
    assert field.order(field.a, rolls="...", assaults="0303", way_out="0403").pools("attack")[2:] == [(2, 4)]
