"""What is too large is refused before any work, and what is only long says how long."""

import errno
import io
import sys

import pytest

from pricing import counters
from staging import write_file
from support import ROOT, write_roster
from warodds import RuleError, __main__
from warodds.balance import price
from warodds.balance.fighting import runner
from warodds.cli import progress
from warodds.engine.exact import solve
from warodds.rules import D6, Count, Inputs, Once, Question, keep_highest, opposed, roll_total, rule, successes

DUEL = "odds naw firefight --a Tiger --b M10"


@pytest.fixture
def _no_fights(monkeypatch):
    monkeypatch.setattr(runner.FightRunner, "play", lambda *_: pytest.fail("a fight was played"))


@pytest.mark.usefixtures("_no_fights")
@pytest.mark.parametrize(
    ("command", "units", "limit"),
    [("balance", 9999, "2,000"), ("diff", 1001, "1,000"), ("tune --unit U1 --points 9", 2001, "2,000")],
)
def test_too_many_units(cli, tmp_path, command, units, limit):
    run = cli(command, write_roster(tmp_path / "big.csv", [f"U{number}" for number in range(units)]))
    assert (run.status, f"it has {units:,} units" in run.err, f"is {limit}." in run.err) == (2, True, True)


@pytest.mark.usefixtures("_no_fights")
@pytest.mark.parametrize(
    ("line", "message"),
    [
        (f"{DUEL} --trials 1e12", "1,000,000,000,000 fights, and the limit is 10,000,000,000"),
        (f"{DUEL} --precision 0.000002", "the limit is 10,000,000,000"),
        (f"{DUEL} --distance 1..20 --trials 1e9", "20,000,000,000 fights"),
        ("balance white-star-rising --trials 1e12", "the limit is 10,000,000,000"),
        ("odds uw hit --sh all --simulate --trials 1e13", "over the limit of 10,000,000,000,000 in all"),
    ],
)
def test_too_many_trials(cli, line, message):
    run = cli(line)
    assert (run.status, message in run.err) == (2, True), run.err


def test_an_exact_sweep_that_would_take_hours(cli, monkeypatch):
    """By this clock each cell takes a minute."""
    ticks = iter(range(0, 10**6, 60))
    monkeypatch.setattr(solve, "perf_counter", lambda: next(ticks))
    run = cli("odds uw melee --a-as all --b-as all --a-t all")
    assert (run.status, "1,000 cells would take about" in run.err, "the limit is 1 h" in run.err) == (2, True, True)


@pytest.mark.parametrize(
    "pool",
    [
        lambda dice, _: opposed(dice, "a", 100, 100, D6).wins > 50,
        lambda dice, _: keep_highest(dice, "a", 200, 100, 100) > 7500,
        lambda dice, _: roll_total(dice, "a", 5000, 1000) > 2_500_000,
        lambda dice, _: successes(dice, "a", 200_000, D6, 4) > 50,
    ],
)
def test_a_pool_too_large_for_an_exact_answer_is_refused_and_can_still_be_rolled(pool):
    question = Question(name="pool", inputs=Inputs, procedure=Once(rule(pool)), outcomes=[Count("n", "", 1)])
    with pytest.raises(RuleError, match=r"test_limits.py, line \d+.*too many for an exact answer"):
        question.exact()
    assert question.explain(seed=1).outcomes["n"] in (0, 1)


@pytest.mark.parametrize("line", ["{} = 1", "[{}]", "x = {{ {} = 1 }}"])
@pytest.mark.parametrize("part", ["a", '"a b"', " 'a' "])
def test_a_key_of_thousands_of_parts(cli, tmp_path, line, part):
    path = write_file(tmp_path, "question = 'firefight'\n" + line.format(".".join([part] * 20_000)))
    assert "line 2 has a key of over 100 dotted parts" in cli(f"{DUEL} --scenario", path).err


def test_the_manual_lists_the_limits():
    limits = (ROOT / "docs" / "files.md").read_text(encoding="utf-8").partition("## Limits")[2]
    assert all(word in limits for word in ("cards", "dotted", "opposed", "Fights", "matchups", "chart"))


def forecasts(capsys, *moments):
    clock = iter(moment[0] for moment in moments)
    forecast = progress.Forecast("Rolling", lambda: next(clock))
    for _, done, planned in moments:
        forecast(done, planned)
    return capsys.readouterr().err.splitlines()


def test_long_work_says_how_long_and_then_seldom(capsys, monkeypatch):
    monkeypatch.setattr(progress, "LONG_SECONDS", 15)
    steady = [(50 + second, second, 7200) for second in range(1, 101)]  # after 50 seconds of compiling
    assert forecasts(capsys, (0, 0, 7200), *steady) == ["Rolling: about 120 minutes to go."] * 2
    assert forecasts(capsys, *((second, second, 12) for second in range(12))) == []


def test_a_study_counts_its_fights_against_a_plan_that_is_about_right():
    reports = []
    price(counters(), scenario="hamlet", turn_limit=11, seed=1, progress=lambda *each: reports.append(each))
    assert [done for done, _ in reports] == sorted({done for done, _ in reports})
    assert all(done < planned for done, planned in reports)
    assert 0.5 < reports[-1][0] / reports[0][1] < 2


def test_on_windows_a_closed_pipe_is_an_invalid_argument(cli, monkeypatch):
    class Closed(io.StringIO):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", Closed())
        patch.setattr(sys, "platform", "win32")
        assert cli("scenario woods").status == 141


def test_a_crash_is_never_taken_for_a_mispriced_roster(monkeypatch):
    monkeypatch.setattr("warodds.cli.main.main", lambda: 1 / 0)
    with pytest.raises(SystemExit, match=r"^2$"):
        __main__.run()
