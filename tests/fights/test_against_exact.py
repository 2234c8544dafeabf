"""Fights cut down to one shot, one melee or one barrage must give the exact questions' answers."""

from collections import Counter

import pytest

from staging import NO_WEAPON, duelling_ground, write_file, write_units
from support import plausible
from warodds import nations_at_war as naw
from warodds import urban_war as uw

TRIALS = 300_000
WALL = "obstacle = [{ kind = 'solid', x = [0, 20], y = [20, 20.5] }]"


def assert_matches(run, outcome, chances):
    for value, chance in chances.items():
        assert plausible(round(run.probability(outcome, value) * run.trials), run.trials, chance), (outcome, value)


def assert_same(run, exact, *outcomes):
    for outcome in outcomes:
        assert_matches(
            run, outcome, {row["value"]: row["fraction"] for row in exact.rows() if row["outcome"] == outcome}
        )


@pytest.mark.parametrize(("wall", "cover"), [("", "none"), (WALL, "solid")])
@pytest.mark.parametrize(("tactics", "moved"), [("hold", False), ("advance", True)])
@pytest.mark.parametrize("edges", ["natural", "table"])
def test_one_shot(tmp_path, wall, cover, tactics, moved, edges):
    roster = write_units(tmp_path / "r.csv", Gun={"sh": 10, "shots": 3, "dam": 5}, Big={"w": 2, "sz": 4, **NO_WEAPON})
    scenario = duelling_ground(tmp_path, 22, extra=wall)
    run = uw.skirmish.simulate(
        roster=roster,
        a="Gun",
        b="Big",
        a_tactics=tactics,
        b_tactics="rush",
        scenario=scenario,
        edges=edges,
        trials=TRIALS,
        seed=1,
    )
    exact = uw.shot.exact(
        roster=roster, attacker="Gun", defender="Big", band="medium", moved=moved, cover=cover, edges=edges
    )
    assert_matches(run, "b_left", {0: exact.probability("killed")})


@pytest.mark.parametrize("fs_ties", ["simultaneous", "active"])
@pytest.mark.parametrize(("a", "b"), [({}, {}), ({"w": 3, "as": 5, "cd": 2}, {"w": 2, "t": 5, "fs": 3, "cd": 3})])
def test_one_melee(tmp_path, a, b, fs_ties):
    roster = write_units(tmp_path / "r.csv", One=a | NO_WEAPON, Two=b | NO_WEAPON)
    scenario = duelling_ground(tmp_path, 6, turn_limit=100)
    run = uw.skirmish.simulate(
        roster=roster,
        a="One",
        b="Two",
        a_tactics="rush",
        b_tactics="rush",
        scenario=scenario,
        fs_ties=fs_ties,
        trials=TRIALS,
        seed=1,
    )
    exact = uw.melee.exact(roster=roster, attacker="One", defender="Two", charge=True, fs_ties=fs_ties)
    assert_matches(run, "winner", {winner: exact.probability("winner", winner) for winner in ("a", "b", "draw")})


@pytest.mark.parametrize(("firer", "terrain"), [("Panther", "clear"), ("Tiger", "city")])
@pytest.mark.parametrize("end_turns", [0, 2])
def test_one_round_of_direct_fire(tmp_path, firer, terrain, end_turns):
    """The M16 cannot reach, and stays where it is, which a city conceals. A's chit is drawn 2 times in 3."""
    scenario = write_file(
        tmp_path,
        f"question = 'firefight'\ndistance = 6\nterrain = '{terrain}'\nmove_cost = 10\nend_turns = {end_turns}\n"
        "victory = { condition = 'elimination', turn_limit = 1, tie_break = 'draw' }",
    )
    run = naw.firefight.simulate(
        a=firer, b="M16", a_tactics="stand", b_tactics="stand", scenario=scenario, trials=TRIALS, seed=1
    )
    shot = naw.fire.exact(attacker=firer, defender="M16", distance=6, terrain=terrain, concealed=terrain == "city")
    kills = shot.probability("eliminated", 1)
    assert_matches(run, "b_left", {0: kills * 2 / 3 if end_turns else kills})


@pytest.mark.parametrize("rulings", [{}, {"odd_hit": "attacker", "hq_loss": "full"}])
def test_one_barrage(tmp_path, rulings):
    plan = write_file(
        tmp_path,
        "question = 'fire-plan'\nturns = 1\nmissions = ['1 x 8-4']\n"
        "hex = [{ at = 'target', stack = 'full+aa', terrain = 'woods', improved = true, concealed = true, hq = true }]",
    )
    run = naw.fire_plan.simulate(plan=plan, trials=TRIALS, seed=1, **rulings)
    exact = naw.barrage.exact(mission="8-4", stack="full+aa", terrain="woods", improved=True, hq=True, **rulings)
    assert_same(run, exact, "damage", "eliminated", "hq_fate")
    assert_matches(run, "cleared", {1: exact.probability("eliminated", 2)})


@pytest.mark.parametrize("ruling", ["presses-on", "aborts"])
def test_one_turn_of_air_support(tmp_path, ruling):
    plan = write_file(
        tmp_path,
        "question = 'fire-plan'\nturns = 1\nformations = 3\naircraft = [{ unit = 'Typhoon' }]\nflak.unit = 'M16'\n"
        "hex = [{ at = 'target', terrain = 'city', concealed = true, hard = true }]",
    )
    run = naw.fire_plan.simulate(plan=plan, damaged_aircraft=ruling, trials=TRIALS, seed=1)
    exact = naw.air_campaign.exact(
        attacker="Typhoon", aa="M16", terrain="city", concealed=True, turns=1, formations=3, damaged_aircraft=ruling
    )
    assert_same(run, exact, "damage")
    assert_matches(run, "aircraft_lost", {1: exact.probability("fate", ["sent-home", "shot-down"])})


NARRATED = [
    *(
        (uw.skirmish, {"a": "2 Grenadier + Sergeant + Marksman", "b": "2 Stalker + Warlord + Ganger", **inputs})
        for inputs in (
            {"scenario": "streets", "a_tactics": "keep-away", "b_tactics": "stalk"},
            {"scenario": "square", "a_tactics": "hold", "b_tactics": "advance", "edges": "formula"},
            {"scenario": "close", "a_tactics": "rush", "b_tactics": "hold"},
        )
    ),
    *(
        (
            naw.firefight,
            {
                "a": "Tiger + 3 German Infantry + Stuka + Smoke",
                "b": "2 M10 + M16 + Barrage 4-5",
                "scenario": name,
                "a_tactics": tactics,
                "b_tactics": "suppress",
            },
        )
        for name, tactics in (("ridge", "stand"), ("river", "rush"), ("assault", "advance"))
    ),
    *((naw.fire_plan, {"plan": name, "stray_hex": "occupied"}) for name in ("village", "preparation", "tank-hunt")),
]


@pytest.mark.parametrize(("question", "inputs"), NARRATED)
def test_narrated_fights_are_the_simulated_ones_on_any_number_of_workers(question, inputs):
    """Each narration has a fresh record, so this also shows that a kernel carries nothing between fights."""
    joint = question.simulate(trials=20, seed=3, **inputs).to_frame(joint=True)
    counts = {tuple(row[: len(question.outcomes)]): row[-3] for row in joint.to_numpy()}
    assert Counter(tuple(question.explain(seed=3, trial=n, **inputs).outcomes.values()) for n in range(20)) == counts
    assert (
        len({str(sorted(question.simulate(trials=3000, seed=3, workers=n, **inputs).joint.items())) for n in (1, 3)})
        == 1
    )
