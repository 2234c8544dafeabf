"""The time left, on a clock that the test moves."""

import re
import sys
from contextlib import nullcontext

import pytest
from rich.progress import Progress as Bar
from rich.text import Text

from warodds.cli import progress

SECONDS_IN = dict(progress.UNITS)


@pytest.fixture(autouse=True)
def _forecasts(monkeypatch):
    monkeypatch.setattr(progress, "LONG_SECONDS", 15)


def moments(*stages):
    """Ten reports a second of the time, the work done and the work planned. A stage is its seconds and its rate."""
    rates = [rate for seconds, rate in stages for _ in range(round(seconds * 10))]
    done = 0
    for tick, rate in enumerate(rates, 1):
        done += rate // 10
        yield tick / 10, done, sum(seconds * rate for seconds, rate in stages)


def forecasts(capsys, *stages):
    """For each line, the seconds that it gave and those that were truly left."""
    now, told = 0, []
    forecast = progress.Forecast("Fighting", lambda: now)
    for now, done, planned in moments(*stages):
        forecast(done, planned)
        if line := capsys.readouterr().err:
            count, unit = re.fullmatch(r"Fighting: about ([\d,]+) (\w+) to go.\n", line).groups()
            told.append((int(count.replace(",", "")) * SECONDS_IN[unit], sum(each[0] for each in stages) - now))
    return told


SLOW_STARTS = {
    "compared with plain Python": [(4, 0), (2.5, 200)],
    "a second kernel is compiled": [(0.1, 2000), (6, 0), (0.1, 2000)],
    "a long pause after some work": [(3.5, 200), (25, 0), (0.1, 2000)],
    "batches grow": [(2, 10), (2, 100), (2, 1000), (2, 10_000)],
}


@pytest.mark.parametrize("start", SLOW_STARTS)
def test_a_short_job_with_a_slow_start_is_given_no_time(capsys, start):
    assert forecasts(capsys, *SLOW_STARTS[start], (3, 150_000)) == []


@pytest.mark.parametrize("start", SLOW_STARTS)
def test_a_long_job_with_a_slow_start_is_given_its_true_time_soon(capsys, start):
    told = forecasts(capsys, *SLOW_STARTS[start], (300, 150_000))
    assert told[0][1] > 285
    assert all(0.8 < said / truly < 1.25 for said, truly in told)
    assert len(told) < 6


@pytest.mark.parametrize(("before", "after"), [(100, 10_000), (10_000, 1000)])
def test_a_time_that_turns_out_far_wrong_is_put_right_before_the_next_line_is_due(capsys, before, after):
    _, *later = forecasts(capsys, (15, before), (200, after))
    assert any(truly > 170 and 0.5 < said / truly < 2 for said, truly in later)


def test_the_bar_on_a_terminal_goes_by_the_same_pace(monkeypatch):
    now, shown = 0, set()
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(progress, "monotonic", lambda: now)
    monkeypatch.setattr(progress, "_after", lambda seconds, show: show() or nullcontext())
    monkeypatch.setattr(Bar, "start", lambda bar: monkeypatch.setattr(bar, "stop", lambda: shown.add(text_of(bar))))

    def text_of(bar):
        with bar.console.capture() as drawn:
            bar.console.print(bar.get_renderable())
        return Text.from_ansi(drawn.get()).plain

    for seconds in (3, 20):
        with progress.progress_bar("Fighting") as report:
            for now, done, planned in moments((3, 200), (600, 1000)):
                if now <= seconds:
                    report(done, planned)
    assert sorted(text.partition("%")[2].strip() for text in shown) == ["", "about 10 minutes to go"]
