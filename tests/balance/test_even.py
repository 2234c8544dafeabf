"""`even`: its search on made-up scores, and its answers against separate runs."""

import csv
import io
import json
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from matplotlib.figure import Figure
from scipy.stats import binomtest

from support import EXAMPLES, write_roster
from warodds import ForbiddenError, InputError, balance, plot
from warodds import urban_war as uw
from warodds.balance.even_fights import search
from warodds.balance.even_fights.candidates import Candidates
from warodds.balance.even_fights.fights import Fights
from warodds.game import bundled_games
from warodds.questions.results import Estimate
from warodds.questions.sampling import read_sampling

RUSH = {"scenario": "close", "a_tactics": "rush", "b_tactics": "rush", "seed": 1}
QUICK = "even uw --scenario close --a-tactics rush --b-tactics rush --seed 1 --trials 400"


def followed(step, counts, score_at):
    scores = {}
    while (count := step(counts, scores)) is not None:
        assert count not in scores
        scores[count] = Estimate(score_at(count), score_at(count) - 0.01, score_at(count) + 0.01)
    return scores


def searched(counts, guess, score_at, rough=None):
    scouted = followed(search.scouting(guess), counts, rough or score_at)
    return scouted, followed(search.confirming(scouted), counts, score_at)


@pytest.mark.parametrize("guess", [-3, 1, 17, 40])
def test_the_search_agrees_with_trying_every_count(guess):
    counts = [count for count in range(41) if count not in (7, 8, 30)]
    for level in (0.4, 1.2, 6.9, 7.8, 19.3, 30.2, 39.8, 60):
        curve = {count: count**2 / (count**2 + level**2) for count in counts}
        scouted, rows = searched(counts, guess, curve.get)
        place = counts.index(min(counts, key=lambda count, curve=curve: abs(curve[count] - 0.5)))
        assert search.nearest(rows) == counts[place]
        assert sorted(rows) == counts[max(place - 2, 0) : place + 3]
        assert len(scouted) <= 18


def test_full_trials_overrule_misleading_scouts():
    _, rows = searched(range(1, 41), 5, lambda count: 0.3 + count / 100, rough=lambda count: 0.4 + count / 100)
    assert search.nearest(rows) == 20
    assert {18, 19, 21, 22} < set(rows)


@pytest.mark.parametrize(("peak", "answers"), [(0.6, {7, 17}), (0.4, {12})])
def test_a_score_that_rises_and_falls(peak, answers):
    _, rows = searched(range(1, 41), 40, lambda count: max(peak - abs(count - 12) / 50, 0.02))
    assert search.nearest(rows) in answers


@pytest.mark.parametrize("game", bundled_games(), ids=lambda game: game.name)
def test_a_mirror_needs_as_many_as_side_a(game):
    unit = {"urban-war": "Trooper", "nations-at-war": "Tiger"}[game.name]
    tactics = {"a_tactics": "advance", "b_tactics": "advance"}
    found = balance.even(game, a=f"3 {unit}", b=f"7 {unit}", vary=unit.lower(), trials=2000, seed=1, **tactics)
    assert (found.vary, found.count, found.verdict, found.as_near) == (unit, 3, "even", [])
    assert list(found.rows["count"]) == [1, 2, 3, 4, 5]


def test_each_row_is_a_separate_run_with_draws_as_halves():
    inputs = RUSH | {"a": "4 Trooper", "turn_limit": 3, "tie_break": "units-left", "trials": 1200}
    found = balance.even("uw", b="Sergeant", vary="Militia", **inputs)
    runs = {count: uw.skirmish.simulate(b={"Sergeant": 1, "Militia": count}, **inputs) for count in range(9)}
    scores = {n: run.probability("winner", "b") + run.probability("winner", "draw") / 2 for n, run in runs.items()}
    assert found.count == min(scores, key=lambda count: abs(scores[count] - 0.5))
    assert runs[found.count].probability("winner", "draw") > 0.02
    for count, score, low, high in found.rows.itertuples(index=False):
        assert score == pytest.approx(scores[count])
        assert (low, high) == pytest.approx(binomtest(round(score * 1200), 1200).proportion_ci(), abs=1 / 1200)


def test_a_game_of_ones_own_with_sides_of_one_kind(cli):
    line = "even book-of-war --trials 2000 --seed 1 --format json --vary Pikemen"
    given = ("--rules", EXAMPLES / "book_of_war.py", "--roster", EXAMPLES / "book_of_war.csv", "--a", "60 Pikemen")
    answer = json.loads(cli(line, *given).out)
    assert (answer["fewest"], answer["most"]) == (1, 99)
    assert abs(answer["count"] - 60) <= 1
    assert "a side is of one kind here" in cli(line, *given, "--b", "3 Archers").err


@pytest.mark.parametrize(
    ("a", "b", "verdict", "count", "words"),
    [
        ("Militia", "4 Trooper", "ahead", 0, "already ahead with 0 Militia"),
        ("30 Sergeant", "37 Stalker", "behind", 3, "still behind with 3 Militia"),
    ],
)
def test_no_even_fight_is_not_vouched_for(cli, a, b, verdict, count, words):
    line = f"{QUICK} --trials 50 --vary Militia --turn-limit 1 --tie-break {'b' if verdict == 'ahead' else 'a'}"
    answer = json.loads(cli(f"{line} --format json", "--a", a, "--b", b).out)
    assert (answer["verdict"], answer["count"]) == (verdict, count)
    text = cli(line, "--a", a, "--b", b).out
    assert words in text
    assert "needs" not in text


def test_too_large_a_step_is_said(cli):
    """Side A is between one Sergeant and two."""
    a = "Sergeant + Trooper"
    one, two = (uw.skirmish.simulate(a=a, b={"Sergeant": n}, trials=400, **RUSH) for n in (1, 2))
    assert one.probability("winner", ["b", "draw"]) < 0.44 < 0.56 < two.probability("winner", "b")
    assert json.loads(cli(f"{QUICK} --vary Sergeant --format json", "--a", a).out)["verdict"] == "uneven"
    assert "One unit is too large a step" in cli(f"{QUICK} --vary Sergeant", "--a", a).out


def test_counts_that_cannot_be_told_apart(cli):
    """Nobody can be wiped out in one turn from across the table, so every fight is a draw."""
    line = "even uw --a-tactics stand --b-tactics stand --turn-limit 1 --tie-break draw --trials 50 --seed 1"
    text = cli(f"{line} --vary Stalker", "--a", "3 Stalker").out
    assert "cannot tell it from 2 or 3" in text
    assert "Most of its fights are draws" in text
    assert "only a rough answer" in text


def test_counts_that_the_battle_refuses_are_no_candidates():
    def prepare(values):
        if len(values.b) in (2, 4):
            raise ForbiddenError("no room.")
        return uw.skirmish.prepare(values)

    candidates = Candidates(
        uw.game, "Trooper", {"a": "3 Trooper", "b": "4 Trooper", "a_tactics": "rush", "b_tactics": "rush"}
    )
    fought = Fights(replace(uw.skirmish, prepare=prepare), candidates, read_sampling(300, seed=1), None).around_even()
    assert (list(fought), candidates.refused) == ([1, 3, 5, 6], {2: "no room.", 4: "no room."})


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--vary", "Troper"], "Did you mean 'Trooper'?"),
        (["--vary", "all"], "vary: give one unit"),
        (["--vary", "Trooper", "--vary", "Militia"], "vary: give one unit"),
        (["--vary", "Trooper", "--b", "1..3 Trooper", "--edges", "all"], "b and edges: give one value"),
        (["--vary", "Trooper", "--b", "40 Militia"], "no room for Trooper"),
        (["--vary", "Trooper", "--theme", "dark"], "--theme can only go with a chart"),
        (["--vary", "Trooper", "-o", "even.jpg"], ".svg, .png or .pdf for a chart"),
        ([], "Missing option '--vary'"),
    ],
)
def test_bad_input_is_refused(cli, flags, words):
    run = cli("even uw --a Trooper", *flags)
    assert (run.status, run.out) == (2, "")
    assert words in run.err


def test_json_and_csv_say_whose_score_it_is_and_how_to_ask_again(cli):
    line, teams = f"{QUICK} --vary Trooper", ("--a", "3 Trooper", "--b", "5 Trooper")
    answer = json.loads(cli(f"{line} --format json", *teams).out)
    stated = {"format": 1, "vary": "Trooper", "count": 3, "score_of": "b", "seed": 1, "trials": 400, "house_rules": []}
    assert {name: answer[name] for name in stated} == stated
    assert all(list(row) == ["count", "score", "low", "high"] for row in answer["rows"])
    again = balance.even("uw", vary="Trooper", seed=1, trials=400, workers=1, **answer["inputs"], **answer["rulings"])
    assert again.rows.to_dict("records") == answer["rows"]
    rows = list(csv.DictReader(io.StringIO(cli(f"{line} --format csv", *teams).out)))
    assert [(row["b"], row["score_of"]) for row in rows if row["nearest"] == "yes"] == [("3 Trooper", "b")]


def test_a_name_stays_text_in_the_chart_and_the_notebook(cli, tmp_path):
    name = "<b>$x_1$ {count}&"
    roster, chart = write_roster(tmp_path / "units.csv", [name]), tmp_path / "even.svg"
    run = cli(QUICK, "--roster", roster, "--a", f"2 {name}", "--vary", name, "-o", chart)
    assert f"2 {name}" in run.out.partition("\n")[0]
    assert {f"Count of {name} on side B", "Side B's score"} < set(ElementTree.parse(chart).getroot().itertext())
    found = balance.even("uw", roster=roster, a=f"2 {name}", vary=name, trials=400, **RUSH)
    assert "&lt;b&gt;$x_1$ {count}&amp;" in found._repr_html_()
    ax = plot.even(found, Figure().add_subplot())
    assert found.rows[["count", "score"]].to_numpy().tolist() in [line.get_xydata().tolist() for line in ax.lines]
    with pytest.raises(InputError, match="nothing to draw"):
        plot.even(found.rows)


def test_progress_runs_from_nothing_to_all_that_was_planned():
    seen = []
    balance.even("uw", a="3 Trooper", vary="Trooper", trials=400, progress=lambda *pair: seen.append(pair), **RUSH)
    done = [each for each, _ in seen]
    assert done == sorted(done)
    assert (done[0], done[-1]) == (0, seen[-1][1])


def test_a_small_deployment_zone_is_the_limit(cli, tmp_path):
    """A zone of 2 inches by 1 holds 3 by 2 models an inch apart."""
    scenario = tmp_path / "cramped.toml"
    scenario.write_text(cli("scenario close").out.replace("x = [2, 22], y = [1, 5]", "x = [2, 4], y = [1, 2]"))
    line = "even uw --a-tactics rush --b-tactics rush --seed 1 --trials 100 --vary Militia"
    text = cli(line, "--a", "6 Sergeant", "--scenario", scenario).out
    assert "still behind with 6 Militia" in text
    assert "A count of 7 is not allowed: 7 models do not fit" in text
