"""A veteran's habits, each on a staged table, and what they are worth together."""

from math import dist

import pytest

from staging import MISS, PASS, SPENT, UNARMED, acts, at, gives_orders, score, score_error, status, table
from warodds import read_roster
from warodds import urban_war as uw
from warodds.battles.inputs import Skill
from warodds.games.urban_war.rules.skirmish.state import Doctrine
from warodds.games.urban_war.tactics.sequence import most_urgent
from warodds.games.urban_war.tactics.skills import HABITS

NOVICE, VETERAN = HABITS[Skill.NOVICE], HABITS[Skill.VETERAN]
CLOSE_FIGHTERS = {"Duellist", "Warlord", "Stalker", "Brute"}


@pytest.mark.parametrize(("habits", "first"), [(NOVICE, 0), (VETERAN, 2)])
def test_who_activates_first(habits, first):
    fight = table([at(10, 0, shocked=True), at(59, 59), at(12, 2)], [at(10, 20)], habits=habits)
    gives_orders(fight)
    assert most_urgent(fight, 0) == first


@pytest.mark.parametrize(("habits", "rolls", "target"), [(NOVICE, [MISS], "B1"), (VETERAN, [PASS, MISS], "B2")])
def test_whom_to_shoot(habits, rolls, target):
    fight = table([at(10, 0)], [at(10, 18, **SPENT), at(10, 20)], habits=habits)
    assert acts(fight, *rolls).notes[-1].startswith(f"A1 shoots at {target}")


@pytest.mark.parametrize(
    ("own", "enemy", "gaps"), [({}, {}, (23, 26.5)), (UNARMED | {"doctrine": Doctrine.STALK}, UNARMED, (7, 11.5))]
)
def test_a_veteran_stops_short_of_a_gun_or_a_charge(own, enemy, gaps):
    for habits, gap in zip((NOVICE, VETERAN), gaps, strict=True):
        start = 30 if not own else 15
        fight = table([at(10, 0, **own)], [at(10, start, **enemy)], habits=habits)
        acts(fight)
        assert dist((10, start), status(fight).at) == pytest.approx(gap)


@pytest.mark.parametrize(("habits", "victim"), [(NOVICE, "B1"), (VETERAN, "B2")])
def test_whom_to_charge(habits, victim):
    fight = table([at(10, 0, **UNARMED)], [at(10, 5, assault=9, **SPENT), at(14, 5)], habits=habits)
    assert acts(fight, MISS, MISS).notes[0] == f"A1 charges {victim}."


def test_an_escort_stays_behind_its_friends():
    fight = table([at(10, 0, range=12, doctrine=Doctrine.ESCORT), at(16, 3), at(18, 3), at(20, 3)], [at(18, 40)])
    acts(fight)
    assert (status(fight).at[1] < 3, status(fight).at[0] > 16) == (True, True)


@pytest.mark.slow
@pytest.mark.usefixtures("shared_fights")
@pytest.mark.parametrize("unit", read_roster("urban-war-sample").names)
def test_veterans_beat_novices_in_mirrors(unit):
    """Close fighters gain least, and must be four standard errors above even. A few trials may show that already."""
    teams, least = {"a": {unit: 8}, "b": {unit: 8}, "b_skill": "novice"}, 0.5 if unit in CLOSE_FIGHTERS else 0.58

    def lead(trials):
        """In standard errors."""
        setting = teams | {"trials": trials, "seed": 1, "workers": 1}
        runs = [uw.skirmish.simulate(**setting, scenario=each) for each in ("open", "streets", "close", "square")]
        return sum(score(run) - least for run in runs) / score_error(*runs)

    assert lead(400) >= 4 or lead(2500) >= (4 if unit in CLOSE_FIGHTERS else 0)
