import os
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from warodds.cli import progress
from warodds.cli.main import main

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def _private_kernel_cache(tmp_path_factory):
    """Tests compile everything afresh and leave the user's cache alone, unless WARODDS_CACHE names one."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    os.environ.setdefault("WARODDS_CACHE", str(shared / "kernels"))


@pytest.fixture(autouse=True, scope="session")
def _no_forecasts():
    """What a command prints must not depend on how busy the machine is."""
    progress.LONG_SECONDS = 10**6


@pytest.fixture(scope="session")
def report(tmp_path_factory):
    """The default report, in a folder that already held a file."""
    folder = tmp_path_factory.mktemp("report")
    (folder / "mine.txt").write_text("kept")
    assert main(["report", "--seed", "1", "-o", str(folder)]) == 0
    return folder


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys):
    """Runs a command line in this process. Words after the first argument are passed on whole."""

    def run(line, *whole):
        status = main([*line.split(), *map(str, whole)])
        return Run(status, *capsys.readouterr())

    return run
