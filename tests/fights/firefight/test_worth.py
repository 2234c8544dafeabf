"""A unit's worth, which orders a team and weighs the tie-break."""

from hex_staging import Field
from warodds import nations_at_war as naw
from warodds import read_roster
from warodds.battles.teams import standing
from warodds.battles.victory import TieBreak, Winner, tie_break_winner
from warodds.games.nations_at_war.rules.firefight.turn import remains

ROSTER = read_roster("white-star-rising")


def test_the_best_gun_leads_and_the_best_barrage_is_fired_first():
    team = "Barrage 4-5 + StuG III + Barrage 4-4 + 3 Tiger"
    told = naw.firefight.explain(a=team, b="M10", a_tactics="stand", b_tactics="stand", scenario="river", turn_limit=1)
    assert str(told.situation.values.a) == "3 Tiger + StuG III + Barrage 4-4 + Barrage 4-5"
    assert "Its HQ is with A1 Tiger" in str(told)


def test_a_better_stat_never_lowers_a_unit_s_worth_or_standing_and_points_change_neither():
    for unit in ROSTER:
        assert standing(unit.with_stats({"points": 999})) == standing(unit)
        for stat in (stat for stat in unit.stats if unit.columns()[stat.column]):
            if better := unit.with_stats({stat.column: unit.stat(stat.column) + stat.better}):
                assert better.fighting_worth >= unit.fighting_worth
                assert standing(better) < standing(unit), (unit, stat)


def test_the_side_that_lost_its_lesser_unit_wins_the_tie_break():
    field = Field(". . w . .", "Heavy 0101, Light 0201", "Heavy 0401, Light 0501")
    field.eliminate(field.a[1])
    field.eliminate(field.b[0])
    assert tie_break_winner(TieBreak.SHARE_LEFT, remains(field.fight, 0), remains(field.fight, 1)) == Winner.A


def test_a_reduced_unit_keeps_half_of_its_worth():
    field = Field(". . . .", "Tank 0101, Plane", "Tank 0401", "a.no_hqs = true\nb.no_hqs = true")
    field.fire(field.b[0], field.a[0], "6 6 1  1")
    _, left, full = remains(field.fight, 0)
    assert 2 * left == full


def test_a_side_may_have_a_formation_size_of_its_own():
    field = Field(". . w . .", "Tank 0101, Tank 0201", "Tank 0401, Tank 0501", "a.formation_size = 1")
    assert [piece.has_hq for piece in field.a + field.b] == [True, True, True, False]
