"""What a report may replace or remove."""

import json
from hashlib import sha256

import pytest

from support import write_roster
from warodds import files
from warodds.errors import OutputError
from warodds.publish.report import writer
from warodds.publish.report.manifest import NAME, replace_files

FILES = ["index.html", "explorer.html", "charts/own-melee.csv", "charts/own-prices.svg", "charts/urban-war-hit.png"]


class WorkBegunError(BaseException):
    pass


@pytest.fixture
def folder(tmp_path):
    """As the releases up to 0.2.0 left it."""
    (tmp_path / "out" / "charts").mkdir(parents=True)
    for name in FILES:
        (tmp_path / "out" / name).write_bytes(b"old")
    (tmp_path / "out" / NAME).write_text(json.dumps(dict.fromkeys(FILES, sha256(b"old").hexdigest())))
    return tmp_path / "out"


@pytest.fixture
def start(cli, folder, tmp_path, monkeypatch):
    """Runs `report` as far as its long work."""

    def stop(*_, **__):
        raise WorkBegunError

    monkeypatch.setattr(writer, "write_report", stop)
    roster = write_roster(tmp_path / "own.csv", ["One", "Two"])
    return lambda *more: cli("report -o", folder, roster, *more)


def test_a_folder_from_an_earlier_release_is_used_again(start, folder):
    (folder / FILES[2]).unlink()
    with pytest.raises(WorkBegunError):
        start()
    replace_files(folder, {"index.html": b"new"})
    assert {path.name for path in folder.rglob("*.*")} == {"index.html", NAME}


@pytest.mark.parametrize("name", FILES)
def test_an_edited_file_stops_it_before_the_work_unless_forced(start, folder, name):
    (folder / name).write_bytes(b"old, with my notes")
    run = start()
    assert (run.status, (folder / name).read_bytes()) == (2, b"old, with my notes")
    assert f"{folder / name} has been edited" in run.err
    assert "--force" in run.err
    with pytest.raises(WorkBegunError):
        start("--force")


def test_somebody_elses_chart_stops_it_before_the_work(start, folder):
    (folder / "charts" / "own-matchups.csv").write_text("mine")
    assert "own-matchups.csv is not from a warodds report" in start().err


@pytest.mark.parametrize("name", ["own-melee.csv", "stale.csv"])
def test_not_even_force_replaces_or_removes_what_it_reads(start, folder, name):
    path = write_roster(folder / "charts" / name, ["Three"])
    (folder / NAME).write_text(json.dumps({f"charts/{name}": sha256(path.read_bytes()).hexdigest()}))
    assert f"{name} is what this command reads" in start(path, "--force").err


def test_a_file_edited_during_the_work_is_kept_and_force_removes_none(folder):
    (folder / "index.html").write_bytes(b"mine")
    with pytest.raises(OutputError, match="has been edited"):
        replace_files(folder, {"explorer.html": b"new", "index.html": b"new"})
    assert (folder / "explorer.html").read_bytes() == b"old"
    replace_files(folder, {"explorer.html": b"new"}, force=True)
    assert (folder / "index.html").read_bytes() == b"mine"


def test_a_run_that_is_killed_half_way_leaves_nothing_that_seems_edited(folder, monkeypatch):
    def write_two(contents):
        files.write_together(dict([*contents.items()][:2]))
        raise KeyboardInterrupt

    with monkeypatch.context() as killed:
        killed.setattr("warodds.publish.report.manifest.write_together", write_two)
        with pytest.raises(KeyboardInterrupt):
            replace_files(folder, dict.fromkeys(FILES, b"new"))
    assert {(folder / name).read_bytes() for name in FILES} == {b"old", b"new"}
    replace_files(folder, dict.fromkeys(FILES, b"newer"))
    assert {(folder / name).read_bytes() for name in FILES} == {b"newer"}
