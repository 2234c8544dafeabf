"""Other executors give the numbers that threads give."""

import socket
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest
from distributed import Client, LocalCluster

from pricing import QUICK, ROUGH, counters
from support import WARODDS
from warodds.balance import price
from warodds.balance.fighting import cluster, runner
from warodds.balance.prices import preparation


@pytest.mark.slow
def test_two_worker_processes_give_identical_numbers(tmp_path):
    counters(["Panzer IV", "Tiger"]).to_csv(tmp_path / "units.csv", index=False)
    command = [*WARODDS, "balance", tmp_path / "units.csv", "--stat-values", "--format", "json"]
    command += ["--trials", "300", "--seed", "1", "--scenario", QUICK["scenario"], "--tactics", "stand"]
    on_threads = subprocess.check_output(command)
    settings = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(processes=True, **settings) as local, Client(local) as client:
        assert subprocess.check_output([*command, "--scheduler", local.scheduler_address]) == on_threads
        jobs_done = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert len(jobs_done) == 2
    assert min(jobs_done.values()) > 10
    assert b'"stat": "armour"' in on_threads


@pytest.mark.slow
def test_a_process_pool_gives_identical_numbers(monkeypatch):
    on_threads = price(counters(), **ROUGH).units
    monkeypatch.setattr(preparation, "_remembered", {})
    with ProcessPoolExecutor(2, get_context("spawn")) as processes:
        assert price(counters(), executor=processes, **ROUGH).units.equals(on_threads)


def on_a_cluster(*kinds):
    """Starts each `dask` program on this machine, and gives the scheduler's address and the processes."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    address, common = f"tcp://127.0.0.1:{port}", "--host 127.0.0.1 --no-dashboard --dashboard-address 127.0.0.1:0"
    lines = {"scheduler": f"scheduler --port {port}", "worker": f"worker {address} --no-nanny --nthreads 1"}
    commands = ([sys.executable, "-m", "dask", *f"{lines[kind]} {common}".split()] for kind in kinds)
    return address, {
        kind: subprocess.Popen(each, stderr=subprocess.DEVNULL) for kind, each in zip(kinds, commands, strict=True)
    }


@pytest.mark.slow
@pytest.mark.parametrize("victim", ["worker", "scheduler"])
def test_a_cluster_that_dies_ends_the_command(cli, monkeypatch, victim):
    address, processes = on_a_cluster("scheduler", "worker")

    def kill(meter, fights):
        processes[victim].kill()
        monkeypatch.setattr(cluster, "PATIENCE_SECONDS", 1)

    monkeypatch.setattr(cluster, "PATIENCE_SECONDS", 120)
    monkeypatch.setattr(runner.Meter, "add", kill)
    try:
        run = cli("check urban-war-sample --scenario close --turn-limit 7 --scheduler", address)
    finally:
        for process in processes.values():
            process.kill()
            process.wait()
    assert processes[victim].returncode == -9
    assert (run.status, run.out, run.err.count("\n"), run.err.startswith("Error: scheduler:")) == (2, "", 1, True), (
        run.err
    )


def test_a_worker_on_another_version_is_refused(cli, monkeypatch):
    monkeypatch.setattr(cluster, "__version__", "9.9")
    with LocalCluster(
        processes=False, n_workers=1, protocol="tcp://", host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as local:
        run = cli("check urban-war-sample --scheduler", local.scheduler_address)
    assert (run.status, "but this is 9.9. Install the same one." in run.err) == (2, True)


def test_a_scheduler_that_does_not_answer_is_bad_input(cli, monkeypatch):
    monkeypatch.setattr(cluster, "PATIENCE_SECONDS", 0.3)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        run = cli("balance white-star-rising --scheduler", f"tcp://127.0.0.1:{silent.getsockname()[1]}")
    assert run.status == 2
    assert "scheduler: cannot reach" in run.err


def test_without_dask_the_message_names_the_extra(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert ".[cluster]" in cli("balance white-star-rising --scheduler anywhere").err
