"""What must hold if firefights are to price counters. Bounds are in standard errors of a score."""

import pytest

from staging import score, score_error
from warodds import nations_at_war as naw

pytestmark = pytest.mark.usefixtures("shared_fights")

EVEN, CLEARLY = 4.5, 5
SYMMETRIC = ["bocage", "farmland", "hamlet", "ridge", "river", "meeting", "woods", "crossroads"]
SUPPORT = "Stuka + 2 Barrage 4-5 + Smoke"
# Each with its trials, and a doctrine that keeps the rehearsal's fights out of it.
FORCES = {
    "1 Panzer IV": (10_000, "stand"),
    "1 US Infantry": (10_000, "rush"),
    f"1 M5 Stuart + {SUPPORT}": (10_000, "advance"),
    "5 Panzer IV + 3 US Infantry": (5000, "suppress"),
    f"4 Panzer IV + 3 US Infantry + Wirbelwind + {SUPPORT}": (5000, "stand"),
    "25 Panzer IV + 15 US Infantry": (1000, "advance"),
    f"20 Panzer IV + 13 US Infantry + 3 Wirbelwind + {SUPPORT}": (1000, "stand"),
}


@pytest.mark.parametrize(
    "force", [pytest.param(each, marks=[pytest.mark.slow] * (not each.startswith("1 "))) for each in FORCES]
)
def test_mirrors_are_even_on_each_map_and_on_all_together(force):
    trials, doctrine = FORCES[force]
    sides = {"a": force, "b": force, "a_tactics": doctrine, "b_tactics": doctrine}
    runs = [naw.firefight.simulate(scenario=name, trials=trials, seed=n, **sides) for n, name in enumerate(SYMMETRIC)]
    assert [
        name for name, run in zip(SYMMETRIC, runs, strict=True) if abs(score(run) - 0.5) > EVEN * score_error(run)
    ] == []
    assert abs(sum(score(run) - 0.5 for run in runs)) < EVEN * score_error(*runs)


@pytest.mark.slow
@pytest.mark.parametrize("scenario", SYMMETRIC)
def test_swapping_the_sides_swaps_the_answer(scenario):
    one, other = "2 Panther + German Infantry", "5 M10 + Barrage 4-5"
    first = naw.firefight.simulate(a=one, b=other, scenario=scenario, trials=10_000, seed=1)
    second = naw.firefight.simulate(a=other, b=one, scenario=scenario, trials=10_000, seed=2)
    assert first.tactics["a"] == second.tactics["b"]
    assert abs(score(first) + score(second) - 1) < EVEN * score_error(first, second)


@pytest.mark.parametrize("unit", ["Panzer IV", "US Infantry"])
@pytest.mark.parametrize("count", [1, 6, pytest.param(20, marks=pytest.mark.slow)])
def test_an_extra_unit_helps_on_each_map(unit, count):
    sides = {"a": {unit: count + 1}, "b": {unit: count}, "a_tactics": "stand", "b_tactics": "stand"}
    for scenario in SYMMETRIC:
        runs = []
        while sum(score(run) - 0.5 for run in runs) <= CLEARLY * score_error(*runs):
            assert len(runs) < 20, scenario
            runs.append(naw.firefight.simulate(scenario=scenario, trials=1000, seed=len(runs), **sides))


@pytest.mark.parametrize("defenders", ["7 US Infantry", "7 German Infantry"])
def test_seven_infantry_that_keep_to_a_town_hold_it_against_four_shermans(defenders):
    for tactics in ("stand", "best"):
        run = naw.firefight.simulate(
            a="4 M4A1 Sherman", b=defenders, b_tactics=tactics, scenario="assault", trials=2000, seed=1
        )
        assert run.interval("winner", "b")[0] > 0.8


def test_defenders_never_leave_their_town():
    for seed in range(3):
        told = naw.firefight.explain(
            a="4 M4A1 Sherman", b="7 US Infantry", a_tactics="rush", b_tactics="stand", scenario="assault", seed=seed
        )
        columns = [int(line[-5:-3]) for line in told.lines() if line.startswith("  B") and " to hex " in line]
        assert min(columns, default=12) >= 12  # side A has four columns, and the town begins eight beyond them


@pytest.mark.parametrize("scenario", SYMMETRIC[:5])
@pytest.mark.parametrize(("team", "extra"), [("3 Tiger", "StuG III"), ("6 Panzer IV", "M16")])
def test_a_free_weaker_unit_helps_whether_it_is_the_fourth_or_the_seventh(team, extra, scenario):
    sides = {"a": f"{extra} + {team}", "b": team, "a_tactics": "stand", "b_tactics": "stand"}
    run = naw.firefight.simulate(scenario=scenario, trials=20_000, seed=1, **sides)
    assert score(run) - 0.5 > CLEARLY * score_error(run)
