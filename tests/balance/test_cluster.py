"""Other executors give the numbers that threads give."""

import re
import shutil
import socket
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest
from distributed import Client, LocalCluster

from pricing import QUICK, ROUGH, counters
from support import ROOT, WARODDS
from warodds import __version__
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


def stop(processes):
    for process in processes.values():
        process.kill()
        process.wait()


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
        stop(processes)
    assert processes[victim].returncode == -9
    assert (run.status, run.out, run.err.count("\n"), run.err.startswith("Error: scheduler:")) == (2, "", 1, True), (
        run.err
    )


@pytest.mark.slow
def test_a_worker_with_other_code_under_the_same_version_is_refused(cli, monkeypatch, tmp_path):
    shutil.copytree(ROOT / "analysis" / "warodds", tmp_path / "warodds", ignore=shutil.ignore_patterns("__pycache__"))
    rules = tmp_path / "warodds" / "games" / "urban_war" / "rules" / "damage.py"
    rules.write_text(rules.read_text(encoding="utf-8") + "\nHOUSE_RULE = 1\n", encoding="utf-8")
    shutil.copytree(ROOT / "data", tmp_path / "warodds" / "data")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(cluster, "PATIENCE_SECONDS", 120)
    address, processes = on_a_cluster("scheduler", "worker")
    try:
        run = cli("check urban-war-sample --scheduler", address)
    finally:
        stop(processes)
    assert run.status == 2
    assert re.search(rf"has warodds {__version__}\+\w+, but this is {__version__}\+\w+\. Install the same", run.err)


def test_the_manuals_commands_listen_on_this_machine_alone():
    """Older versions of Dask open a dashboard on every interface, whatever the --host."""
    lines = re.findall(r"^dask .*", (ROOT / "docs" / "balance.md").read_text(encoding="utf-8"), re.MULTILINE)
    assert len(lines) == 2
    assert all("--host 127.0.0.1" in line and "--dashboard-address 127.0.0.1:" in line for line in lines)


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
