"""What a report says as it works, and who does the work."""

import pytest

from support import write_roster
from warodds import read_roster
from warodds.balance.options import read_options
from warodds.cli.status import Log, sentence
from warodds.engine.compiled import kernels
from warodds.game import known_game
from warodds.publish.report import pictures
from warodds.publish.report.shares import Shares, Standing


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


def test_the_time_left_is_known_at_once_and_then_follows_the_pace():
    shares = Shares(workers=2, clock=(clock := Clock()))
    pricing, _ = shares.part("pricing", 100), shares.part("drawing", 20)
    assert shares.standing() == ([], 0, 60)
    with pricing.running() as count:
        for clock.now in range(1, 91):
            count(clock.now, 200)
            standing = shares.standing()
        # It does half a second's work each second, and 75 of the 120 are left.
        assert standing == (["pricing"], pytest.approx(45 / 120), pytest.approx(150))
    assert shares.standing().doing == []


def test_no_time_is_guessed_for_a_designers_game_or_drawn_from_its_compiling():
    shares, told = Shares(workers=1, clock=(clock := Clock()), was_measured=False), {}
    with shares.part("pricing", 2000).running() as count:
        for clock.now in range(60):  # 20 seconds in which nothing is counted, then 40 of work
            if clock.now >= 20:
                count(clock.now - 20, 40)
            told[60 - clock.now] = shares.standing().seconds_left
    assert [left for truly, left in told.items() if left is not None and abs(left - truly) > 1] == []
    assert told[25] is not None
    assert sentence(Standing(["pricing"], 0, None)) == "Pricing."


def test_compiling_neither_slows_the_forecast_nor_hastens_it_as_it_ends():
    shares, told = Shares(workers=2, clock=(clock := Clock())), {}
    compiling, charting, pricing = (shares.part(*each) for each in (("compiling", 60), ("odds", 20), ("pricing", 200)))
    with compiling.running(), charting.running() as count:
        for clock.now in range(40):
            count(clock.now, 40)
            told[140 - clock.now] = shares.standing().seconds_left
    with pricing.running() as count:
        for clock.now in range(40, 140):
            count(clock.now - 40, 100)
            told[140 - clock.now] = shares.standing().seconds_left
    assert [left for truly, left in told.items() if left != pytest.approx(truly, rel=0.15, abs=1)] == []


def test_work_that_cannot_be_counted_goes_by_the_clock_but_never_seems_done():
    shares = Shares(workers=1, clock=(clock := Clock()))
    with shares.part("compiling", 20).running():
        clock.now = 5
        assert shares.standing().share == 0.25
        clock.now = 500
        assert shares.standing().share == 0.9


def test_a_log_has_a_line_for_each_new_kind_of_work_and_few_others(capsys):
    log = Log(clock := Clock())
    for clock.now in range(3600):
        log(Standing(["pricing Mine", "drawing"][: 1 + (clock.now >= 5)], 0, 3600 - clock.now))
    first, second, *others = capsys.readouterr().err.splitlines()
    assert (first, second) == (
        "Pricing Mine: about 60 minutes to go.",
        "Pricing Mine, drawing: about 60 minutes to go.",
    )
    assert 5 < len(others) < 25
    assert sentence(Standing([], 0, 100)) == "Starting the report: about 100 seconds to go."


def test_only_a_kernel_that_can_be_kept_and_is_missing_is_compiled_elsewhere(tmp_path, monkeypatch):
    roster = read_roster("urban-war-sample")
    job = read_options(known_game(roster.game), roster, {}).setup.smallest_job(roster["Trooper"])
    job()
    monkeypatch.setattr(kernels, "_loaded", {})
    assert not job.could_compile_elsewhere
    monkeypatch.setenv("WARODDS_CACHE", str(tmp_path))
    assert job.could_compile_elsewhere
    tmp_path.chmod(0o777)
    assert not job.could_compile_elsewhere


@pytest.mark.slow
def test_helpers_draw_the_same_report_and_it_ends_by_saying_what_to_open(tmp_path, cli, monkeypatch):
    roster, drawn_here, draw = write_roster(tmp_path / "two.csv", ["One", "Two"]), [], pictures.figure_of
    monkeypatch.setattr(pictures, "figure_of", lambda *arguments: drawn_here.append(1) or draw(*arguments))
    counts, files = [], []
    for workers in (1, 2):
        folder = tmp_path / str(workers)
        run = cli(f"report --effort quick --trials 100 --seed 1 --lang it --workers {workers} -o", folder, roster)
        assert run.out == f"{folder / 'index.html'}\n"
        assert run.err.startswith("Starting the report: about ")
        assert run.err.endswith(f"Open {folder / 'index.html'} in a browser.\n")
        files.append({path.name: path.read_bytes() for path in folder.rglob("*.*")})
        counts.append(len(drawn_here) - sum(counts))
    assert files[0] == files[1]
    assert counts[1] < counts[0] == sum(name.endswith(".png") for name in files[0])
