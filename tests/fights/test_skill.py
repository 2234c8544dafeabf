"""A veteran's habits, each on a staged table, and what they are worth together."""

from math import dist

import pytest

from staging import (
    MISS,
    PASS,
    SPENT,
    UNARMED,
    WATCHING,
    acts,
    at,
    choice_of,
    gives_orders,
    play,
    score,
    score_error,
    status,
    table,
)
from warodds import read_roster
from warodds import urban_war as uw
from warodds.battles.inputs import Skill
from warodds.games.urban_war.rules.skirmish.state import Deed, Doctrine, Phase
from warodds.games.urban_war.skirmish.fight import DOCTRINES
from warodds.games.urban_war.tactics.picking import most_urgent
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
    ("own", "enemy", "start", "reach"), [({}, {}, 30, 24), (UNARMED | {"doctrine": Doctrine.STALK}, UNARMED, 15, 9)]
)
def test_a_veteran_stops_short_of_a_gun_or_a_charge(own, enemy, start, reach):
    for habits, (least, most) in ((NOVICE, (start - 8, start - 8)), (VETERAN, (reach + 0.01, reach + 1))):
        fight = table([at(10, 0, **own)], [at(10, start, **enemy)], habits=habits)
        acts(fight)
        assert least <= dist((10, start), status(fight).at) <= most


@pytest.mark.parametrize(("habits", "victim"), [(NOVICE, "B1"), (VETERAN, "B2")])
def test_whom_to_charge(habits, victim):
    fight = table([at(10, 0, **UNARMED)], [at(10, 5, **SPENT), at(14, 5)], habits=habits)
    assert acts(fight, MISS, MISS).notes[0] == f"A1 charges {victim}."


def test_an_escort_stays_behind_its_friends():
    fight = table([at(10, 0, range=12, doctrine=Doctrine.ESCORT), at(16, 3), at(18, 3), at(20, 3)], [at(18, 40)])
    acts(fight)
    assert (status(fight).at[1] < 3, dist(status(fight).at, (16, 3)) < 3) == (True, True)


@pytest.mark.parametrize(("habits", "is_behind_the_wall"), [(NOVICE, False), (VETERAN, True)])
def test_a_veteran_steps_into_cover_and_then_stands_still(habits, is_behind_the_wall):
    fight = table([at(15, 9)], [at(14, 28), at(15, 27), at(16, 28)], [("solid", 10, 10)], habits=habits)
    acts(fight, MISS)
    x, y = status(fight).at
    assert (7 < x < 12.8 and 8.75 <= y < 9.75) == is_behind_the_wall
    assert acts(fight, MISS).rolls == [("to hit", 5)]


@pytest.mark.parametrize(("enemy", "turns"), [({}, 1), (UNARMED, 1), ({"range": 36}, 0)])
def test_overwatch_is_for_an_enemy_that_must_come_and_only_until_it_is_plain_that_it_will_not(enemy, turns):
    fight, orders = table([at(10, 0)], [at(10, 30, **enemy)], habits=VETERAN), []
    for turn in range(1, 5):
        fight.state.set(turn=turn)
        gives_orders(fight)
        orders.append(status(fight).order)
    assert orders == ["overwatch"] * turns + ["snap_fire"] * (4 - turns)


def test_a_model_steps_out_from_under_a_lingering_template():
    fight = table([at(10, 0)], [at(10, 20, template=2, lingering=True, **SPENT)], habits=VETERAN)
    markers = fight.state.troops[1].markers.set(standing=1)
    markers.x[0], markers.y[0] = 10, 0
    acts(fight, MISS)
    assert dist(status(fight).at, (10, 0)) > 2


@pytest.mark.parametrize("tactics", ["rush", "stalk"])
def test_grenadiers_that_close_in_still_fire(tactics):
    teams = {"a": "3 Grenadier + 3 Ganger", "b": "5 Trooper", "a_tactics": tactics, "b_tactics": "hold"}
    assert all("Grenadier shoots" in str(uw.skirmish.explain(**teams, scenario="open", seed=seed)) for seed in range(3))


@pytest.mark.parametrize("doctrine", [Doctrine.HOLD, Doctrine.ADVANCE, Doctrine.ESCORT])
def test_a_flamer_on_overwatch_meets_a_charge_with_its_flamer(doctrine):
    flamer = at(10, 9, kit=read_roster("urban-war-army-list")["Trooper with Flamer"].kit, doctrine=doctrine, **WATCHING)
    told = acts(table([at(10, 0, assault=2, **UNARMED)], [flamer]), PASS, 10, 10)
    assert [label for label, _ in told.rolls] == ["disruption test", "to hit", "damage"]


@pytest.mark.parametrize("doctrine", [Doctrine.ADVANCE, Doctrine.STALK, Doctrine.RUSH])
@pytest.mark.parametrize("leader", ["commander", "medic"])
@pytest.mark.parametrize(("friend", "charges"), [(at(10, 0), False), (at(16, 22), True)])
def test_a_commander_or_a_medic_does_not_charge_alone(doctrine, leader, friend, charges):
    role = {"commander": True} if leader == "commander" else {"kit": read_roster("urban-war-army-list")["Medic"].kit}
    fight = table([at(10, 15, doctrine=doctrine, **role), friend], [at(10, 22)], habits=VETERAN)
    play(fight, choices=[choice_of(Deed.ACTIVATE)], until=lambda state: state.phase == Phase.ACTING)
    DOCTRINES.pick(fight, fight.choice)
    assert (fight.choice.deed == Deed.CHARGE) == charges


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
