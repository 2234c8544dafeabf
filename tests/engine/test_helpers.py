"""Helper processes, and what happens when they fail."""

import os
import subprocess
import sys
import time
import warnings
from functools import partial
from pathlib import Path

import pytest

from warodds.engine.helpers import Helpers
from warodds.errors import RuleWarning


def done_by_a_helper(helpers, task):
    pending = helpers.send(task)
    pending.wait()
    return pending.result


def test_one_helper_does_one_task_after_another_and_is_then_stopped():
    with Helpers(1) as helpers:
        (process,) = {done_by_a_helper(helpers, os.getpid) for _ in range(3)}
        assert done_by_a_helper(helpers, partial(print, "no reply is spoilt by this")) is None
    assert process != os.getpid()
    with pytest.raises(ProcessLookupError):
        os.kill(process, 0)


def test_a_helpers_warning_is_given_here():
    with Helpers(1) as helpers, pytest.warns(RuleWarning, match="slow"):
        done_by_a_helper(helpers, partial(warnings.warn, "slow", RuleWarning))


def test_what_no_helper_can_do_is_done_here():
    with Helpers(0) as nobody, Helpers(1) as helpers:
        assert done_by_a_helper(nobody, os.getpid) == os.getpid()
        assert done_by_a_helper(helpers, lambda: "it cannot be pickled") == "it cannot be pickled"
        with pytest.raises(ValueError, match="six"):
            done_by_a_helper(helpers, partial(int, "six"))
        assert done_by_a_helper(helpers, partial(int, "6")) == 6


@pytest.mark.skipif(sys.platform != "linux", reason="it looks in /proc")
def test_a_script_runs_once_and_its_helper_ends_when_it_is_killed(tmp_path):
    (script := tmp_path / "unguarded.py").write_text(
        "import os\nfrom warodds.engine.helpers import Helpers\n"
        "sent = Helpers(1).send(os.getpid)\nsent.wait()\nprint(sent.result, flush=True)\nos.kill(os.getpid(), 9)"
    )
    (process,) = subprocess.run([sys.executable, script], capture_output=True, text=True, check=False).stdout.split()

    def is_running():
        try:
            return Path(f"/proc/{process}/stat").read_text().rpartition(") ")[2][0] != "Z"
        except OSError:
            return False

    assert any(time.sleep(0.1) or not is_running() for _ in range(600))
