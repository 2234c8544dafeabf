"""`rebalance`, `check`, `tune` and `diff`, and what the commands print."""

import csv
import io
import json
from pathlib import Path

import pytest

from pricing import QUICK, TANKS, by_name, counters, edited, stats_but, with_copy
from support import AWKWARD_NAMES
from warodds import InputError, PriceWarning, read_roster
from warodds.balance import diff, price, rebalance, tune

pytestmark = pytest.mark.usefixtures("shared_fights")

SETTINGS = "--scenario close-range.toml --armies pure"
FLAGS = f"--trials 2000 --seed 1 {SETTINGS}"
ROUGHLY = f"{FLAGS} --effort quick"


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.chdir(Path(QUICK["scenario"]).parent)

    def save(frame, name="units.csv"):
        frame.dropna(axis=1, how="all").to_csv(tmp_path / name, index=False)
        return tmp_path / name

    return save


def strict_json(text):
    return json.loads(text, parse_constant=lambda name: pytest.fail(f"{name} is not JSON"))


def test_rebalance_changes_only_the_points_and_check_then_passes(cli, saved, tmp_path):
    source = saved(counters([*TANKS, "P-47"], points=[100, 100, 100, 100, 77], note="keep; me"))
    assert cli(f"check {FLAGS}", source).status == 1
    run = cli(f"rebalance {FLAGS}", source, "-o", tmp_path / "new.csv")
    assert run.status == 0
    assert "P-47 is left as it was" in run.err
    before, after = (list(csv.DictReader(io.StringIO(path.read_text()))) for path in (source, tmp_path / "new.csv"))
    assert [row | {"points": ""} for row in after] == [row | {"points": ""} for row in before]
    assert after[-1]["points"] == "77"
    run = cli(f"check {SETTINGS}", tmp_path / "new.csv")
    assert (run.status, "Not checked: P-47. None of the rest is out" in run.out) == (1, True)
    (tmp_path / "blank.csv").write_text((tmp_path / "new.csv").read_text().replace(",77,", ",,"))
    assert cli(f"check {SETTINGS}", tmp_path / "blank.csv").status == 0


def test_rebalance_overwrites_nothing_without_force(cli, saved):
    source = saved(counters())
    original = source.read_bytes()
    run = cli(f"rebalance {FLAGS}", source, "-o", source)
    assert (run.status, source.read_bytes()) == (2, original)
    assert "--force" in run.err
    assert cli(f"rebalance --force {FLAGS}", source, "-o", source).status == 0
    assert read_roster(source)["M5 Stuart"].points == 20


def test_a_coarse_step_is_warned_of_and_shows_in_the_scores():
    with pytest.warns(PriceWarning, match="rounding moves") as caught:
        result = rebalance(counters(), step=50, **QUICK)
    assert any("M5 Stuart from 20 to 50" in str(warning.message) for warning in caught)
    assert (result.units["points"] % 50 == 0).all()
    assert by_name(result, "score")["M5 Stuart"] < 0.15
    assert result.roster is None


def test_a_fractional_step_writes_clean_numbers(tmp_path):
    written = rebalance(counters(), tmp_path / "new.csv", step=0.1, **QUICK).roster
    assert all(len(repr(unit.points).partition(".")[2]) <= 1 for unit in written)
    assert any(unit.points % 1 for unit in written)


def test_check_refuses_a_roster_that_it_cannot_judge(cli, saved):
    assert "no points to check" in cli("check", saved(counters())).err
    run = cli("check", saved(counters(["Tiger"], points=5)))
    assert run.status == 2
    assert "nothing was checked" in run.err


@pytest.mark.slow
@pytest.mark.parametrize("points", [70, 150])
def test_each_tuning_is_fair_when_the_roster_is_priced_again(points):
    roster, options = counters(points=[66, 45, 100, 180]), QUICK | {"trials": 8000, "tactics": "stand"}
    result = tune(roster, "panzer iv", points=points, lock=["move", "Armor"], **options)
    assert result.locked == ["move", "armour"]
    assert result.suggestions["confirmed"].all()
    assert result.suggestions["steps"].is_monotonic_increasing
    assert len(result.suggestions) >= 1
    for stats in result.suggestions["stats"]:
        assert not stats.keys() & {"move", "armour", "he_firepower"}
        again = price(edited(roster, "Panzer IV", points=points, **stats), **options | {"seed": 2})
        assert by_name(again, "verdict")["Panzer IV"] == "fair"


def test_tune_says_when_nothing_is_needed_or_nothing_will_do(cli, saved):
    source = saved(counters())
    assert "already" in cli(f"tune {FLAGS} --points 20", source, "--unit", "M5 Stuart").out
    lock = ",".join(stats_but("armour", "save"))
    assert "No change was found" in cli(f"tune {FLAGS} --points 1 --unit Tiger --lock {lock}", source).out


@pytest.mark.parametrize(
    ("unit", "options", "message"),
    [
        ("Tiger", {}, "Tiger has none"),
        ("Tiger", {"points": 0}, "points: 0"),
        ("P-47", {"points": 50, "armies": "pure", **QUICK}, "only in mixed armies"),
        ("Tiger", {"points": 50, "lock": "colour"}, "lock: the stat 'colour'"),
        ("Tiger", {"points": 50, "anchor": "Tiger"}, "whatever its stats"),
    ],
)
def test_what_cannot_be_tuned_is_refused(unit, options, message):
    with pytest.raises(InputError, match=message):
        tune(counters([*TANKS, "P-47"]), unit, **options)


def test_a_roster_does_not_differ_from_itself():
    result = diff(counters(), counters()[::-1], **QUICK)
    assert set(result.units["change"]) == set(result.matchups["change"]) == {0}
    assert not result.units["changed"].any()


def test_diff_finds_the_edited_unit_and_only_its_matchups():
    new = with_copy(edited(counters(), "Panzer IV", armour=5), "Tiger", "Tiger II", armour=4)
    result = diff(counters([*TANKS, "P-47"]), new, armies="pure", **QUICK)
    edits = {"Panzer IV": "armour 2 to 5", "P-47": "removed", "Tiger II": "added"}
    assert by_name(result, "edit").dropna().to_dict() == edits
    assert by_name(result, "low")["Panzer IV"] > 0.2
    assert by_name(result, "new_fair_points")["Tiger II"] > by_name(result, "new_fair_points")["Tiger"]
    changed = result.matchups[result.matchups["changed"]]
    assert [pair.count("Panzer IV") for pair in zip(changed["a"], changed["b"], strict=True)] == [1, 1, 1]


def test_a_change_of_points_moves_matchups_and_no_fair_price():
    result = diff(counters(points=[66, 45, 100, 180]), counters(points=[66, 45, 100, 120]), **QUICK)
    assert not result.units["changed"].any()
    assert (result.matchups["changed"] == (result.matchups["b"] == "Tiger")).all()


def test_diff_of_a_setting(cli, saved):
    source = saved(counters())
    document = strict_json(cli(f"diff {FLAGS} --format json --turn-limit 40,3", source).out)
    assert [document[age]["rulings"]["turn_limit"] for age in ("old", "new")] == [40, 3]
    assert any(unit["changed"] for unit in document["units"])
    assert "two for the old and the new" in cli("diff --turn-limit 1,2,3", source).err
    assert "is a roster for nations-at-war, not urban-war" in cli("diff urban-war-sample", source).err


def test_balance_json_has_the_promised_keys(cli, saved):
    source = saved(counters([*TANKS, "P-47"], points=[66, 45, 200, None, 1]))
    document = strict_json(cli(f"balance {ROUGHLY} --format json", source).out)
    assert (document["format"], document["game"], document["seed"], document["field"]) == (
        1,
        "nations-at-war",
        1,
        "all",
    )
    assert document["units"][0].keys() >= {"name", "points", "fair_points", "low", "high", "score", "verdict"}
    assert [unit["verdict"] for unit in document["units"]] == ["fair", "fair", "over-costed", "priced", "unpriced"]
    assert document["units"][-1]["fair_points"] is None
    assert document["matchups"][0].keys() == {"a", "b", "score", "low", "high", "fights"}
    assert {"unit": "Panzer IV", "by": "M4A1 Sherman", "evidence": "fights"} in document["dominated"]


@pytest.mark.parametrize("output_format", ["table", "markdown", "csv", "json"])
def test_every_command_prints_in_every_format(cli, saved, tmp_path, output_format):
    names = AWKWARD_NAMES[:4]
    source = saved(counters(points=[66, 45, 100, 100]).assign(name=names))
    other = saved(counters(points=[66, 45, 100, 100], armour=3).assign(name=names), "other.csv")
    expected = {"table": "=1+1", "markdown": "| =1+1 |", "csv": "'=1+1", "json": '"=1+1"'}[output_format]
    for command in (["balance"], ["check"], ["rebalance", "-o", tmp_path / "new.csv"], ["diff", other]):
        run = cli(f"{command[0]} {ROUGHLY} --format {output_format}", source, *command[1:])
        assert expected in run.out
        assert "nan" not in run.out.lower().split()
    lock = ",".join(stats_but("armour", "ap_firepower"))
    assert " to " in cli(f"tune {ROUGHLY} --format {output_format} --points 55 --unit =1+1 --lock {lock}", source).out


@pytest.mark.parametrize(("table", "column"), [("matchups", "b"), ("doctrines", "doctrine"), ("variants", "varies")])
def test_show_picks_one_table(cli, saved, table, column):
    source = saved(counters())
    rows = list(csv.DictReader(io.StringIO(cli(f"balance {ROUGHLY} --format csv --show {table}", source).out)))
    assert rows[0][column]
    assert rows[0]["seed"] == "1"
    assert "Tiger" in cli(f"balance {ROUGHLY} --show {table}", source).out


INVULNERABLE = {"armour": 8, "save": 2, "ap_firepower": 12, "ap_to_hit": 2, "ap_range": 30, "move": 20}


def feeble(**columns):
    """Armour is no help in an assault, so these make none."""
    return counters(["M5 Stuart", "M16", "Wirbelwind", "Tiger"], **columns).filter(regex="^(?!.*assault)")


def test_check_fails_on_a_unit_that_nothing_can_beat(cli, saved):
    source = saved(edited(feeble(points=[None, None, 20, 1]), "Tiger", **INVULNERABLE))
    assert cli(f"check {FLAGS}", source).status == 1
    assert "Tiger: 1 point, worth over" in cli(f"balance {FLAGS}", source).out


EXTREMES = [
    "name,faction,points,as,sh,st,t,w,cd,sz,mv,cal,fs,range,dam,shots,template,commander",
    "Min,X,1,1,1,1,1,1,1,1,1,0,-5,,,,,no",
    "T,X,20,3,4,4,4,1,6,2,4,0,0,24,4,1,,no",
    "Max,Y,20,10,10,10,10,10,10,6,20,5,10,48,10,8,12,yes",
]


def test_an_unbeatable_unit_is_named_and_leaves_the_other_prices_alone(cli, tmp_path):
    def checked(rows):
        (tmp_path / "units.csv").write_text("\n".join(rows))
        run = cli("check --scenario close --tactics rush --format json", tmp_path / "units.csv")
        return run.status, {unit["name"]: unit for unit in strict_json(run.out)["units"]}

    (status, units), (_, others) = checked(EXTREMES), checked(EXTREMES[:3])
    assert (status, units.pop("Max")["reason"].split(".")[0]) == (1, "Unbeatable")
    assert units == others
    fair = [row.replace("X,1,", "X,,").replace("Y,20,", "Y,99999,") for row in EXTREMES]
    assert (checked(fair)[0], checked(fair[:3])[0]) == (1, 0)
    status, pair = checked([EXTREMES[0], *EXTREMES[2:]])
    assert (status, [unit["reason"].split(".")[0] for unit in pair.values()]) == (1, ["Hopeless", "Unbeatable"])


def test_diff_reports_a_unit_that_can_no_longer_be_priced():
    result = diff(feeble(), edited(feeble(), "Tiger", **INVULNERABLE), **QUICK)
    assert by_name(result, "changed")["Tiger"]
    assert "Never breaks even" in by_name(result, "reason")["Tiger"]


def test_the_median_unit_does_not_fit_any_price_by_definition():
    roster = counters(["M4A1 Sherman", "M10", "Tiger"], points=[10, 80, 900])
    result = tune(roster, "M10", points=110, lock=stats_but("armour"), **QUICK)
    assert (result.fair_points, result.already_fits) == (80, False)
    assert (result.suggestions["low"] < result.suggestions["high"]).all()


def test_tuning_a_twin_allows_for_the_twin_that_stays():
    roster, options = (
        with_copy(counters(), "Tiger", "Twin"),
        QUICK | {"trials": 16_000, "anchor": "M5 Stuart", "tactics": "stand"},
    )
    dearer = 1.15 * by_name(price(roster, **options | {"trials": 2000}))["Tiger"]
    best = tune(roster, "Tiger", points=dearer, lock=stats_but("armour"), **options).suggestions.iloc[0]
    again = by_name(price(edited(roster, "Tiger", **best["stats"]), **options | {"seed": 2}))
    assert again["Tiger"] == pytest.approx(best["fair_points"], rel=0.02)
