"""What was written or stored against a release keeps working. Each release has a folder here, which is never edited."""

import json
import re
import runpy
from pathlib import Path

import click
import pytest
from matplotlib import pyplot

from promises.store import fight_for
from warodds.cli import questions

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/understood.json"))
FIRST = RELEASES[0]


def every_stored(kind):
    paths = [path for release in RELEASES for path in sorted((release / kind).iterdir())]
    return pytest.mark.parametrize("path", paths, ids=lambda path: f"{path.parents[1].name}/{path.name}")


def understood(path):
    """What the release that stored this file made of it."""
    return json.loads((path.parents[1] / "understood.json").read_text(encoding="utf-8"))[path.name]


def as_far_as(then, now):
    """`now` without the keys that have been added since."""
    if isinstance(then, dict):
        return {key: as_far_as(value, now[key]) for key, value in then.items()}
    return [as_far_as(*pair) for pair in zip(then, now, strict=True)] if isinstance(then, list) else now


def test_a_program_for_the_first_release_prints_what_it_printed_then(capsys):
    runpy.run_path(str(FIRST / "program.py"))
    pyplot.close("all")
    assert capsys.readouterr().out == (FIRST / "program.out").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("release", "line", "then"),
    [
        pytest.param(path.parent, line, then, id=f"{path.parent.name}: {line[:50]}")
        for path in sorted(Path(__file__).parent.glob("*/answers.json"))
        for line, then in json.loads(path.read_text(encoding="utf-8")).items()
    ],
)
def test_stored_lists_logs_and_rules_give_the_answers_that_they_gave(release, line, then, cli, monkeypatch):
    monkeypatch.chdir(release)
    assert as_far_as(then, json.loads(cli(f"{line} --format json").out)) == then


@every_stored("rosters")
def test_a_stored_roster_opens_whole(path, cli):
    then = understood(path)
    assert as_far_as(then, json.loads(cli("roster --format json", path).out)) == then


@every_stored("scenarios")
def test_a_stored_scenario_opens_whole(path, cli, tmp_path):
    text, line = path.read_text(encoding="utf-8"), fight_for(path)
    inputs = json.loads(cli(line, path, "--trials", 10, "--format", "json").out)["inputs"]
    assert {name: inputs[name] for name in understood(path)} == understood(path)
    for key in re.finditer(r"^(\w+) = ", text, re.MULTILINE):  # a key that was passed over would take any value
        spoilt = tmp_path / "spoilt.toml"
        rest = re.sub(r'\A(\[\n.*?\n\]|""".*?"""|[^\n]*)', "1979-05-27", text[key.end() :], count=1, flags=re.DOTALL)
        spoilt.write_text(text[: key.end()] + rest, encoding="utf-8")
        run = cli(line, spoilt, "--trials", 10)
        assert (run.status, key[1] in run.err, "not valid TOML" in run.err) == (2, True, False), key[1]


VOLLEY = "muskets volley --weapons 2 --skill 2 --special --options hedge --armies stand --roster 4"


def test_an_input_keeps_a_name_that_a_later_flag_takes(cli, monkeypatch, tmp_path):
    later = [click.Option([flag], default="later") for flag in ("--weapons", "--skill", "--armies", "--drill")]
    later += [click.Option(["--special"], is_flag=True), click.Option(["--options", "option_file"], multiple=True)]
    seen, formatting, charting = [], questions.format_options, questions.chart_options
    monkeypatch.setattr(questions, "format_options", lambda **how: formatting(**how) + later)
    monkeypatch.setattr(questions, "chart_options", lambda: charting() + later)
    sampling = questions._sampling
    monkeypatch.setattr(questions, "_sampling", lambda asked, values: seen.append(values) or sampling(asked, values))
    rules = "--rules", FIRST / "own_rules.py"
    # Each musket hits on 2+ and is saved on a 6, so both fail (11/36)^2 of the time.
    assert "exactly 1175/1296" in cli(f"odds {VOLLEY}", *rules).out
    assert (seen[0]["weapons"], seen[0]["special"], seen[0]["option_file"]) == ("later", False, ())
    assert "to hit: 2d6 for 2+" in cli(f"explain {VOLLEY} --seed 1", *rules).out
    assert cli(f"chart {VOLLEY} -o", tmp_path / "volley.svg", *rules).status == 0
    assert "exactly 1175/1296" in cli(f"odds {VOLLEY.replace('skill', 'drill')}", *rules).out
