"""What only a real process shows."""

import os
import re
import select
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from support import WARODDS, write_roster

ENDLESS = ["odds", "uw", "hit", "--sh", "5", "--simulate", "--trials", "1e13"]
PATIENCE = 120


@pytest.mark.parametrize("line", ["uw melee --attacker Brute --defender Walker", "naw barrage --mission 4-5,3-4"])
def test_an_exact_answer_imports_no_heavy_library(line):
    run = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "warodds", "odds", *line.split()], capture_output=True, text=True
    )
    imported = {entry.split("|")[-1].strip().partition(".")[0] for entry in run.stderr.splitlines()}
    assert run.stdout.startswith("Chance")
    assert "click" in imported
    assert not imported & {"numba", "pandas", "numpy", "scipy", "matplotlib"}


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_long_run_shows_progress_and_stops_on_ctrl_c():
    ours, theirs = os.openpty()
    process = subprocess.Popen(
        [*WARODDS, *ENDLESS],
        stdout=subprocess.PIPE,
        stderr=theirs,
        env=os.environ | {"TERM": "xterm"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        shown = b""
        while b"%" not in shown and select.select([ours], [], [], PATIENCE)[0]:
            shown += os.read(ours, 4096)
        process.send_signal(signal.SIGINT)
        assert (process.communicate(timeout=PATIENCE)[0], process.returncode) == (b"", 130)
        while select.select([ours], [], [], 0)[0]:
            shown += os.read(ours, 4096)
    finally:
        process.kill()
        os.close(ours)
        os.close(theirs)
    assert b"Rolling" in shown
    assert b"Traceback" not in shown
    assert b"\x1b[?25h" in shown  # the cursor is back


@pytest.mark.slow
def test_a_long_run_says_how_long_where_there_is_no_terminal():
    with subprocess.Popen([*WARODDS, *ENDLESS], stderr=subprocess.PIPE, text=True) as process:
        try:
            line = next(line for line in process.stderr if "getting ready" not in line)
        finally:
            process.kill()
    assert re.fullmatch(r"Rolling: about [\d,]+ (minutes|hours|days) to go.\n", line)


def test_a_terminal_that_cannot_show_a_name_is_no_crash(tmp_path):
    roster = write_roster(tmp_path / "own.csv", ["Żołnierz"])
    run = subprocess.run(
        [*WARODDS, "roster", roster], capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"}
    )
    assert (run.returncode, run.stderr) == (0, b"")
    assert rb"\u017bo\u0142nierz" in run.stdout


def test_a_closed_pipe_ends_quietly():
    sweep = ["odds", "uw", "hit", "--sh", "all", "--modifier", "all", "--cd", "all", "--format", "json"]
    with subprocess.Popen([*WARODDS, *sweep], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_under_standard_output_is_one_line():
    with Path("/dev/full").open("w") as full:
        run = subprocess.run([*WARODDS, "list"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (run.returncode, run.stderr) == (2, "Error: cannot write the result: No space left on device.\n")


@pytest.mark.slow
def test_processes_can_share_an_empty_cache(tmp_path):
    line = [*WARODDS, "odds", "uw", "wound", "--st", "4", "--t", "4", "--simulate", "--seed", "1", "--format", "csv"]
    environment = os.environ | {"WARODDS_CACHE": str(tmp_path)}
    together = [subprocess.Popen(line, stdout=subprocess.PIPE, env=environment) for _ in range(3)]
    answers = {process.communicate()[0] for process in together}
    assert answers == {subprocess.check_output(line, env=environment)}
    assert [path.suffix for path in tmp_path.iterdir()] == [".kernel"]
