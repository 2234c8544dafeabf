"""What was written or stored against a release keeps working. Each release has a folder here, which is never edited."""

import json
import re
import runpy
from pathlib import Path

import click
import pytest
from matplotlib import pyplot

import interface
import sharing
import warodds
from interface import broken
from warodds.cli import questions
from warodds.publish import formats

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/interface.json"))
FIRST = RELEASES[0]
FIGHTS = {
    "skirmish": "uw skirmish --a Trooper --b Ganger --a-tactics hold --b-tactics rush --scenario",
    "firefight": "naw firefight --a Tiger --b M10 --a-tactics stand --b-tactics advance --scenario",
    "fire-plan": "naw fire-plan --plan",
}

every_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


def every_stored(kind):
    paths = [path for release in RELEASES for path in sorted((release / kind).iterdir())]
    return pytest.mark.parametrize("path", paths, ids=lambda path: f"{path.parents[1].name}/{path.name}")


def frozen(release, part):
    return json.loads((release / "interface.json").read_text(encoding="utf-8"))[part]


def understood(path):
    """What the release that stored this file made of it."""
    return json.loads((path.parents[1] / "understood.json").read_text(encoding="utf-8"))[path.name]


@every_release
@pytest.mark.parametrize("part", ["names", "flags", "outputs", "members"])
@pytest.mark.usefixtures("rough_prices")
def test_nothing_that_was_offered_is_gone(release, part):
    with sharing.fights():
        assert broken(frozen(release, part), getattr(interface, part)()) == []


@every_release
def test_no_range_has_narrowed(release):
    now = interface.ranges()
    for name, (lowest, highest) in frozen(release, "ranges").items():
        assert now[name][0] <= lowest, name
        assert now[name][1] >= highest, name


def test_a_lost_name_or_argument_is_noticed(monkeypatch):
    monkeypatch.delattr(warodds.rules, "opposed")
    monkeypatch.setattr(warodds.rules, "roll", lambda dice, label, faces, when=True: 1)
    faults = broken(frozen(FIRST, "names"), interface.names())
    assert "warodds.rules has lost opposed" in faults
    assert {"warodds.rules.roll() has lost sides=", "warodds.rules.roll() needs faces as well"} <= set(faults)


def test_a_lost_flag_is_noticed(monkeypatch):
    options = questions.answer_options
    monkeypatch.setattr(questions, "answer_options", lambda question: options(question)[1:])
    subject = "warodds odds urban-war hit"
    then = {subject: frozen(FIRST, "flags")[subject]}
    assert broken(then, interface.flags("odds urban-war hit")) == [f"{subject} has lost --show"]


def test_a_lost_json_key_is_noticed(monkeypatch):
    as_json = formats.as_json
    monkeypatch.setattr(formats, "as_json", lambda document: as_json(document).replace('"faction"', '"army"'))
    subject = "JSON of roster urban-war-sample"
    then = {subject: frozen(FIRST, "outputs")[subject]}
    assert broken(then, interface.outputs(["roster urban-war-sample"])) == [f"{subject} has lost units[].faction"]


@every_release
def test_its_program_prints_what_it_printed_then(release, capsys):
    runpy.run_path(str(release / "program.py"))
    pyplot.close("all")
    assert capsys.readouterr().out == (release / "program.out").read_text(encoding="utf-8")


@every_stored("rosters")
def test_a_stored_roster_opens_whole(path, cli):
    then, now = understood(path), json.loads(cli("roster --format json", path).out)
    assert (now["format"], now["game"]) == (then["format"], then["game"])
    assert [{key: new[key] for key in old} for old, new in zip(then["units"], now["units"], strict=True)] == then[
        "units"
    ]


@every_stored("scenarios")
def test_a_stored_scenario_opens_whole(path, cli, tmp_path):
    text = path.read_text(encoding="utf-8")
    line = f"odds {FIGHTS[re.search(r'question = .([a-z-]+)', text)[1]]}"
    inputs = json.loads(cli(line, path, "--trials", 10, "--format", "json").out)["inputs"]
    assert {name: inputs[name] for name in understood(path)} == understood(path)
    for key in re.finditer(r"^(\w+) = ", text, re.MULTILINE):  # a key that was passed over would take any value
        spoilt = tmp_path / "spoilt.toml"
        rest = re.sub(r"\A(\[\n.*?\n\]|[^\n]*)", "1979-05-27", text[key.end() :], count=1, flags=re.DOTALL)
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
