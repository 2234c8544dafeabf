import csv
import io
import json

import pytest

from support import AWKWARD_NAMES, EVERY_QUESTION, QUESTIONS, cases_of, write_roster


def flags(inputs):
    return [word for name, value in inputs.items() for word in (f"--{name.replace('_', '-')}", str(value))]


@pytest.mark.parametrize("name", QUESTIONS)
def test_worked_cases_through_json(cli, name):
    for case in cases_of(name):
        document = json.loads(cli(f"odds {case['game']} {name} --format json", *flags(case["inputs"])).out)
        found = {}
        for row in document["rows"]:
            if row["probability"]:
                found.setdefault(row["outcome"], {})[str(row["value"])] = row["fraction"]
        assert found == case["outcomes"]
        assert case["inputs"].items() <= (document["inputs"] | document["rulings"]).items()


@pytest.mark.parametrize("name", QUESTIONS)
@pytest.mark.parametrize("command", ["odds", "odds --simulate --trials 100", "explain", "explain --format csv"])
def test_every_question_prints(cli, name, command):
    case, (verb, *options) = cases_of(name)[-1], command.split()
    run = cli(f"{verb} {case['game']} {name}", *options, *flags(case["inputs"]))
    assert (run.status, run.err) == (0, "")
    assert run.out.startswith(QUESTIONS[name].headline.title) if verb == "odds" else "Result: " in run.out


def test_the_headline_comes_first_and_the_rulings_last(cli):
    lines = cli("odds uw shot --sh 5 --dam 4 --t 4 --shots 2").out.splitlines()
    assert lines[0] == "Chance to kill: 51.0% (1 in 2; exactly 51/100)"
    assert ["1", "48.0%", "1", "in", "2.1", "84.0%"] in [line.split() for line in lines]
    assert lines[-1] == "Rulings: edges natural, shock_on any-hit. Exact."


def test_a_two_way_sweep_is_a_grid_in_the_order_typed(cli):
    rows = [line.split() for line in cli("odds uw hit --modifier -1..1 --sh 4,6").out.splitlines()[2:6]]
    assert rows == [
        ["modifier", "\\", "sh", "4", "6"],
        ["-1", "40.0%", "60.0%"],
        ["0", "50.0%", "70.0%"],
        ["1", "60.0%", "80.0%"],
    ]


def test_simulated_json_has_counts_and_intervals(cli):
    document = json.loads(cli("odds uw hit --sh 4,5 --moved --simulate --trials 1e3 --seed 0 --format json").out)
    assert {"format": 1, "method": "simulate", "trials": 1000, "seed": 0}.items() <= document.items()
    assert list(document["rows"][0]) == ["inputs", "outcome", "value", "probability", "count", "low", "high"]
    assert document["rows"][0]["inputs"] == {"sh": 4}


def test_given_and_show_narrow_the_answer(cli):
    run = cli("odds uw shot --sh 5 --dam 4 --t 4 --given killed=0 --given hits=1 --show shock --format csv")
    rows = list(csv.DictReader(io.StringIO(run.out)))
    assert [(row["outcome"], row["fraction"], row["edges"]) for row in rows] == [
        ("shock", "16/25", "natural"),
        ("shock", "9/25", "natural"),
    ]


def test_a_conditional_simulation_says_how_many_trials_it_rests_on(cli):
    line = "odds uw shot --sh 1 --dam 1 --t 9 --given killed=1 --simulate --trials 1000 --seed 1"
    row = list(csv.DictReader(io.StringIO(cli(line, "--show", "killed", "--format", "csv").out)))[1]
    assert (row["given"], row["count"]) == ("killed=1", row["matching_trials"])
    assert f"1,000 trials, seed 1. {row['count']} of them met the condition." in cli(line).out


def test_fire_at_nobody_in_particular_says_that_the_target_is_soft(cli):
    assert "the target is soft" in cli("odds naw fire --attacker Tiger").out
    assert "10 hexes against a soft target" in cli("odds naw fire --attacker Tiger --distance 12").err


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("uw hit --moved --sh 5", "urban-war hit --sh 5 --moved yes"),
        ("uw hit --sh 5 --moved no --sz 4", "uw hit --sh=5 --size 4"),
        ("uw melee-hit --a-as 3 --b-as 4", "uw melee-hit --attacker-as 3 --defender-as 4"),
        (
            "naw fire --firepower 3 --to-hit 4+ --armor 2 --defense-dice 1",
            "naw fire --firepower 3 --to-hit 4 --armour 2 --defence-dice 1",
        ),
        ("uw hit --sh 4 --sh 5..6", "uw hit --sh 4,5,6"),
    ],
)
def test_spellings_that_mean_the_same(cli, one, other):
    first, second = (json.loads(cli(f"odds {line} --format json").out) for line in (one, other))
    assert first == second


def test_cells_left_out_are_reported_on_standard_error(cli):
    run = cli("odds uw hit --sh 5 --moved all --overwatch all --format json")
    assert "Left out 1 of 4 cells" in run.err
    assert json.loads(run.out)["left_out"][0]["inputs"] == {"moved": True, "overwatch": True}


@pytest.mark.parametrize("name", EVERY_QUESTION)
def test_help_gives_every_input_and_outcome(cli, name):
    question = EVERY_QUESTION[name]
    text = "".join(cli(f"odds {question.game} {name} --help").out.lower().split())
    for key, declared in question.inputs.declared.items():
        assert f"--{key.replace('_', '-')}" in text
        assert "".join(declared.meaning.lower().split()) in text
    assert text.count("[default:") + text.count("[required]") >= len(question.inputs.declared)
    assert all(outcome.name in text for outcome in question.outcomes)


def test_help_gives_ranges_and_defaults(cli):
    text = " ".join(cli("odds uw hit --help").out.split())
    assert "--size, --sz 1..6 The target's SZ. [default: 2]" in text
    assert "Give short, medium, long or extreme. [default: short]" in text


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("odds uw hit --sh 11", "sh: 11 is not allowed. Give a whole number from 1 to 10."),
        ("odds uw hit --sh 7..3", "Give 3..7"),
        ("odds uw hit --sh 5 --band meduim", "Did you mean 'medium'?"),
        ("odds uw hit --sh 5 --mov", "--moved"),
        ("odds uw hit --sh", "--sh"),
        ("odds uw hit", "sh (a whole number from 1 to 10) must be given"),
        ("odds uw hti", "Did you mean 'hit'?"),
        ("odds urbanwar hit", "Did you mean 'urban-war'?"),
        ("ods", "Did you mean 'odds'?"),
        ("odds naw fire --attacker Tigre", "Did you mean 'Tiger'?"),
        ("odds uw hit --sh 5 --moved --overwatch", "overwatch cannot go with moved"),
        ("odds uw hit --sh 5 --seed 1", "--simulate"),
        ("odds uw hit --sh 5 --simulate --trials many", "trials: 'many' is not allowed"),
        ("odds uw hit --sh 5 --simulate --precision 0", "precision: '0' is not allowed"),
        ("odds uw hit --sh 5 --simulate --workers 0", "workers: 0 is not allowed"),
        ("odds uw hit --sh 5 --format xml", "'json'"),
        ("odds uw hit --sh 5 --show hits", "Did you mean 'hit'?"),
        ("odds uw shot --sh 5 --dam 4 --t 4 --given panic=1", "cannot happen"),
        ("odds uw shot --sh 5 --dam 4 --t 4 --wounds-taken 1", "less than w"),
        ("odds uw reach --action portal", "portal_range"),
        ("odds uw hit --roster missing.csv --attacker A", "missing.csv: it cannot be read"),
        ("explain uw hit --sh 1..3", "give one value"),
        ("explain uw hit --sh 3 --rolls 3 --seed 1", "not both"),
        ("chart uw hit --sh 1..3 -o chart.gif", "svg, png or pdf"),
        ("roster .", "cannot be read"),
    ],
)
def test_bad_input_gets_a_line_or_two_and_status_2(cli, line, words):
    run = cli(line)
    assert (run.status, run.out) == (2, "")
    assert words in run.err
    assert len(run.err.splitlines()) <= 2


def test_a_file_in_the_way_of_the_report_is_left_alone(cli, tmp_path):
    (tmp_path / "taken").write_text("mine")
    run = cli("report -o", tmp_path / "taken" / "deeper")
    assert (run.status, (tmp_path / "taken").read_text()) == (2, "mine")
    assert "is not a folder" in run.err


@pytest.mark.parametrize("inputs", ["--show result", "--terrain all", "--terrain all --defence-dice 0..2 --hard all"])
def test_chart_draws_any_sweep(cli, tmp_path, inputs):
    assert cli(f"chart naw barrage --mission 4-5 {inputs} -o", tmp_path / "new" / "chart.png").status == 0
    assert (tmp_path / "new" / "chart.png").read_bytes().startswith(b"\x89PNG")


def test_list_names_every_question_and_roster(cli):
    games = json.loads(cli("list --format json").out)["games"]
    assert [name for game in games for name in game["questions"]] == list(EVERY_QUESTION)
    assert "white-star-rising" in cli("list").out


def test_roster_json_uses_the_column_names(cli):
    document = json.loads(cli("roster urban-war-sample --format json").out)
    assert (document["format"], document["game"], len(document["units"])) == (1, "urban-war", 12)
    assert {"name": "Stalker", "as": 5, "range": None, "commander": False}.items() <= document["units"][9].items()


def test_names_stay_text_in_every_format(cli, tmp_path):
    roster = write_roster(tmp_path / "own.csv", AWKWARD_NAMES)
    assert all(name in cli("roster", roster).out for name in AWKWARD_NAMES)
    assert [unit["name"] for unit in json.loads(cli("roster --format json", roster).out)["units"]] == AWKWARD_NAMES
    assert "\n'=1+1," in cli("roster --format csv", roster).out
    markdown = cli("roster --format markdown", roster).out
    assert all(text in markdown for text in (r"| \<b>A\&B\</b> |", r"| \$x_1\$ |", r"| 50% {off}\| |"))
