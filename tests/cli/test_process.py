"""What only a real process shows."""

import os
import select
import signal
import subprocess
import sys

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


def test_a_terminal_that_cannot_show_a_name_is_no_crash(tmp_path):
    roster = write_roster(tmp_path / "own.csv", ["Żołnierz"])
    run = subprocess.run(
        [*WARODDS, "roster", roster], capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"}
    )
    assert (run.returncode, run.stderr) == (0, b"")
    assert b"nierz" in run.stdout
