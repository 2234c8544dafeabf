"""What must hold if fights are to price units. Bounds are in standard errors of a score."""

import re
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from itertools import chain

import pytest

from staging import NO_WEAPON, duelling_ground, score, score_error, write_units
from warodds import nations_at_war as naw
from warodds import read_roster
from warodds import urban_war as uw

pytestmark = pytest.mark.usefixtures("shared_fights")

EVEN = 4.5
CLEARLY = 5
NEGLIGIBLE = 0.02
"""In score against the field."""
SYMMETRIC = [
    (uw.skirmish, scenario, ("Trooper", "Stalker", "Grenadier")) for scenario in ("open", "streets", "close", "square")
]
MIRRORS = [(question, scenario, unit) for question, scenario, units in SYMMETRIC for unit in units]
PAIRS = {
    uw.skirmish: ("3 Trooper + Sergeant", "3 Ganger + 2 Stalker"),
}
DOCTRINES = {
    uw.skirmish: ("hold", "keep-away", "advance", "stalk", "rush", "stand"),
    naw.firefight: ("stand", "suppress", "advance", "rush"),
}


def names(value):
    return getattr(value, "name", None)


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


@pytest.mark.parametrize(("count", "trials"), [(1, 50_000), slow(8, 15_000), slow(40, 2000)])
def test_mirror_matches_are_even_each_and_taken_together(count, trials):
    """Each has its own seed, so that they can be pooled. A bias that they share then shows in far fewer trials."""
    runs = [
        question.simulate(a={unit: count}, b={unit: count}, scenario=scenario, trials=trials, seed=seed)
        for seed, (question, scenario, unit) in enumerate(MIRRORS, 1)
    ]
    assert [run.inputs for run in runs if abs(score(run) - 0.5) >= EVEN * score_error(run)] == []
    assert abs(sum(score(run) - 0.5 for run in runs)) < EVEN * score_error(*runs)


@pytest.mark.slow
def test_swapping_the_sides_swaps_the_answer_in_each_scenario_and_taken_together():
    pairs = []
    for number, (question, scenario, _) in enumerate(SYMMETRIC):
        one, other = PAIRS[question]
        first = question.simulate(a=one, b=other, scenario=scenario, trials=30_000, seed=2 * number + 1)
        second = question.simulate(a=other, b=one, scenario=scenario, trials=30_000, seed=2 * number + 2)
        assert first.tactics["a"] == second.tactics["b"], scenario
        assert abs(score(first) + score(second) - 1) < EVEN * score_error(first, second), scenario
        pairs += [first, second]
    assert abs(sum(score(run) - 0.5 for run in pairs)) < EVEN * score_error(*pairs)


@pytest.mark.parametrize(("question", "scenario", "unit"), MIRRORS, ids=names)
@pytest.mark.parametrize("count", [1, slow(6), slow(20)])
def test_an_extra_unit_helps(question, scenario, unit, count):
    """Most gains are plain at once. Among 20 Grenadiers in the streets, one more gains under two points."""
    teams, runs = {"a": {unit: count + 1}, "b": {unit: count}, "scenario": scenario}, []
    while sum(score(run) - 0.5 for run in runs) <= CLEARLY * score_error(*runs):
        assert len(runs) < (75 if (scenario, unit, count) == ("streets", "Grenadier", 20) else 10)
        runs.append(question.simulate(**teams, trials=2000, seed=1 + len(runs)))


SHOOTING = {"scenario": "open", "a_tactics": "hold", "b_tactics": "hold"}
BRAWL = {"scenario": "close", "a_tactics": "rush", "b_tactics": "rush"}
SHAKEN = {"sh": 8, "dam": 2}  # often hit and seldom killed, so that shock tests decide
STATS = {
    **{stat: ({}, {stat: 5}, SHOOTING) for stat in ("sh", "t", "dam")},
    "w": ({}, {"w": 2}, SHOOTING),
    "cd": (SHAKEN, {"cd": 6}, SHOOTING),
    "cal": ({}, {"cal": 1}, SHOOTING),
    "shots": ({}, {"shots": 2}, SHOOTING),
    "range": ({}, {"range": 30}, SHOOTING),
    "commander": (SHAKEN | {"w": 2}, {"commander": "yes"}, SHOOTING),  # a second wound brings more shock tests
    "as": (NO_WEAPON, {"as": 5}, BRAWL),
    "st": (NO_WEAPON, {"st": 5}, BRAWL),
    "fs": (NO_WEAPON | {"fs": 0}, {"fs": 1}, BRAWL),
    "mv": (NO_WEAPON, {"mv": 5}, {"scenario": "open", "a_tactics": "rush", "b_tactics": "hold", "b": "2 Rifle"}),
}


@pytest.mark.slow
@pytest.mark.parametrize("stat", STATS)
def test_each_stat_measurably_helps(tmp_path, stat):
    base, better, setting = STATS[stat]
    roster = write_units(tmp_path / "r.csv", Base=base, Better=base | better, Rifle={})
    setting = {"roster": roster, "b": "4 Base", "seed": 1} | setting
    teams = "4 Base", "3 Base + Better" if stat == "commander" else "4 Better"

    def helps(trials):
        before, after = (uw.skirmish.simulate(a=team, trials=trials, **setting) for team in teams)
        return score(after) - score(before) > CLEARLY * score_error(before, after)

    assert helps(5000) or helps(100_000 if stat in ("fs", "commander") else 30_000)


def field(question):
    """Each unit's matchups: a third of the field at about equal points, or four a side for one counter of each sort."""
    if question is naw.firefight:
        units = ["M4A1 Sherman", "M5 Stuart", "Tiger", "US Infantry", "Wirbelwind"]
        return {one: [({one: 4}, {other: 4}) for other in units] for one in units}
    points = {unit.name: unit.points for unit in read_roster("urban-war-sample")}

    def teams(*pair):
        return tuple({name: round(max(120, *(2 * points[each] for each in pair)) / points[name])} for name in pair)

    return {one: [teams(one, other) for other in list(points)[place % 3 :: 3]] for place, one in enumerate(points)}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("question", "scenario", "opposition"),
    [
        pytest.param(*case, marks=pytest.mark.xdist_group(f"doctrines in {case[1]}"))
        for case in [
            (uw.skirmish, "open", "best"),
            (uw.skirmish, "streets", "hold"),
            (uw.skirmish, "square", "advance"),
            (naw.firefight, "farmland", "best"),
            (naw.firefight, "hamlet", "advance"),
        ]
    ],
    ids=names,
)
def test_for_every_bundled_unit_the_default_is_no_worse_than_any_doctrine(question, scenario, opposition):
    with ThreadPoolExecutor(2) as pool:
        found = pool.map(partial(better_doctrines, question, scenario, opposition, "best"), field(question).values())
        assert [each for unit in found for each in unit] == []


@pytest.mark.slow
def test_a_default_that_is_a_little_worse_would_be_found():
    """A Trooper that advances in the open gives up a few points of score."""
    found = better_doctrines(uw.skirmish, "open", "best", "advance", field(uw.skirmish)["Trooper"])
    assert "hold" in [doctrine for _, doctrine, _ in found]
    assert max(lead for *_, lead in found) < 0.15


def better_doctrines(question, scenario, opposition, default, matchups):
    """Those that lead it by `NEGLIGIBLE` or more. Each plays on until that is clear either way, or for 8,000 trials."""

    @cache
    def against_field(tactics, trials):
        setting = {"a_tactics": tactics, "b_tactics": opposition, "scenario": scenario, "trials": trials, "workers": 1}
        return [question.simulate(a=a, b=b, seed=seed, **setting) for seed, (a, b) in enumerate(matchups)]

    def lead(doctrine):
        """Where both chose the same doctrines, they played the very same fights."""
        for trials in (125, 500, 2000, 8000):
            pairs = zip(against_field(doctrine, trials), against_field(default, trials), strict=True)
            differing = [(one, other) for one, other in pairs if one.tactics != other.tactics]
            gain = sum(score(one) - score(other) for one, other in differing) / len(matchups)
            if abs(gain - NEGLIGIBLE) > 3 * score_error(*chain(*differing)) / len(matchups):
                break
        return gain

    leads = ((doctrine, lead(doctrine)) for doctrine in DOCTRINES[question])
    return [(matchups[0][0], doctrine, gain) for doctrine, gain in leads if gain >= NEGLIGIBLE]


@pytest.mark.parametrize("scenario", ["open", "streets", "close", "square"])
@pytest.mark.parametrize("tactics", DOCTRINES[uw.skirmish])
def test_nobody_stands_idle_to_the_turn_limit(scenario, tactics):
    """With time enough, every fight between units that can hurt each other is fought out."""
    setting = {"a_tactics": tactics, "b_tactics": tactics, "scenario": scenario, "turn_limit": 100}
    frame = uw.skirmish.sweep(
        a=["2 Marksman", "2 Grenadier", "2 Stalker"], b=["Trooper", "3 Ganger"], trials=500, seed=1, **setting
    )
    assert frame.query("outcome == 'by_tie_break' and value == 1")["probability"].max() < 0.01


def test_a_marksman_keeps_its_distance_and_a_melee_unit_closes_by_cover(tmp_path):
    wall = "obstacle = [{ kind = 'solid', x = [5, 15], y = [21, 21.5] }]"
    scenario = duelling_ground(tmp_path, 31, extra=wall)
    told = uw.skirmish.explain(
        a="Marksman", b="Stalker", b_tactics="stalk", a_tactics="hold", scenario=scenario, rolls=[1, 1]
    )
    units = read_roster("urban-war-sample")
    (run,) = re.findall(r"B1 Stalker runs ([\d.]+) inches", str(told))
    # It starts 10.5 inches from the wall and may run twice its MV. It ends behind the wall, close enough to use it.
    assert 10.5 - 1 <= float(run) <= min(10.5, 2 * units["Stalker"].mv)
    told = uw.skirmish.explain(
        a="Stalker",
        b="Marksman",
        a_tactics="rush",
        b_tactics="keep-away",
        scenario=duelling_ground(tmp_path, 24),
        rolls=[1, 1],
    )
    assert f"  B1 Marksman moves {units['Marksman'].mv:.1f} inches." in told.lines()
    assert uw.skirmish.simulate(a="3 Marksman", b="5 Trooper", scenario="open", trials=1, seed=1).tactics["a"] == {
        "Marksman": "keep-away"
    }
