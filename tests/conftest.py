import os
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from warodds.cli.main import main

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def _private_kernel_cache(tmp_path_factory):
    """Tests compile everything afresh and leave the user's cache alone, unless WARODDS_CACHE names one."""
    os.environ.setdefault("WARODDS_CACHE", str(tmp_path_factory.mktemp("kernels")))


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
