"""A house rule reaches every answer, and no answer that it should not."""

import json
import re
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from inspect import signature
from multiprocessing import get_context

import pytest
from pypdf import PdfReader

from pricing import QUICK, by_name, counters, units_of
from staging import NO_WEAPON, duelling_ground, write_units
from support import EXAMPLES, ROOT, plausible
from warodds import RuleError, RuleWarning
from warodds import nations_at_war as naw
from warodds import urban_war as uw
from warodds.balance import diff, price
from warodds.rules import D6, D10, replaces, roll, successes

EASY = EXAMPLES / "nothing_is_easy.py"
NAMED = [{"step": "damage_need", "name": "nothing_is_easy"}]
HEAVY_ARMOUR = """
from warodds.rules import replaces

BEST = 4

@replaces("naw", "save_need")
def heavy_armour(save, armoured):
    return min(save, BEST) if armoured else 5
"""
TANKS = {"a": "2 Tiger", "b": "3 M10", "a_tactics": "stand", "b_tactics": "advance", "scenario": "meeting", "seed": 1}


@replaces("urban-war", "damage_need")
def nothing_is_easy(strength, toughness, charging, modifier, edges):
    return max(uw.steps.damage_need(strength, toughness, charging, modifier, edges), 4)


@replaces("urban-war", "wounds_from_hits")
def tens_count_twice(dice, hits, need):
    wounds = 0
    for _ in range(hits):
        face = roll(dice, "damage", D10)
        wounds += (face >= need) + (face == 10)
    return wounds


def always(step, value, game=uw.game):
    """A house rule that takes a step's own arguments, and gives one value."""
    function = eval(f"lambda {', '.join(signature(game.steps[step]).parameters)}: {value}")
    return game.with_rules(replaces(game, step)(function))


@pytest.fixture
def heavy_armour(tmp_path):
    (tmp_path / "heavy.py").write_text(HEAVY_ARMOUR)
    counters().to_csv(tmp_path / "tanks.csv", index=False)
    return tmp_path / "heavy.py"


def test_exact_simulated_and_narrated_odds_all_change_and_the_original_does_not():
    harder, shot = uw.game.with_rules(nothing_is_easy), {"sh": 5, "dam": 9, "t": 3}
    assert harder.shot.exact(**shot).probability("killed") == Fraction(6, 10) * Fraction(7, 10)
    assert uw.shot.exact(**shot).probability("killed") == Fraction(6, 10) * Fraction(9, 10)
    for game, chance in ((uw.game, 0.54), (harder, 0.42), (uw.game, 0.54)):
        run = game.shot.simulate(**shot, trials=100_000, seed=1)
        assert plausible(round(run.probability("killed") * run.trials), run.trials, chance)
    told = harder.shot.explain(**shot, rolls=[9, 3, 5, 5])
    assert (told.rolls[1].need, told.outcomes["killed"], told.house_rules) == (4, 0, NAMED)
    assert harder.wound.sweep(st=[9], t=3).attrs["house_rules"] == harder.wound.exact(st=9, t=3).house_rules == NAMED
    assert uw.wound.exact(st=9, t=3).house_rules == []


SHOT = {"sh": 9, "dam": 10, "t": 1, "w": 2}  # it hits on 2+, and wounds on 2+
EACH_STEP = [
    (uw.game, "shooting_need", 8, "hit", {"sh": 5}, ("hit",), Fraction(3, 10)),
    (uw.game, "melee_need", 9, "melee-hit", {"attacker_as": 4, "defender_as": 4}, ("hit",), Fraction(2, 10)),
    (uw.game, "damage_need", 7, "wound", {"st": 4, "t": 4}, ("wound",), Fraction(4, 10)),
    (uw.game, "cover_need", 2, "shot", SHOT | {"cover": "fragile"}, ("wounds", 1), Fraction(81, 1000)),
    (uw.game, "command_need", 20, "command", {"cd": 5, "test": "rally"}, ("passed",), Fraction(1, 100)),
    (uw.game, "wounds_from_hits", 5, "shot", SHOT, ("killed",), Fraction(9, 10)),
    (
        uw.game,
        "wounds_from_hits",
        5,
        "melee",
        {"a_as": 4, "b_as": 4, "b_w": 3, "a_fs": 1, "exchanges": 1},
        ("winner", "a"),
        Fraction(1, 2),
    ),
    (uw.game, "passes_morale", False, "shot", SHOT, ("panic",), Fraction(81, 100)),
    (uw.game, "passes_morale", False, "command", {"cd": 10}, ("passed",), 0),
    (uw.game, "movement_inches", 7, "reach", {"action": "run"}, ("inches", 7), 1),
    (naw.game, "hit_need", 2, "fire", {"firepower": 1, "to_hit": 6}, ("hits", 1), Fraction(5, 6)),
    (
        naw.game,
        "save_need",
        2,
        "flak",
        {"firepower": 1, "to_hit": 4, "armour": 1, "save": 6},
        ("net_hits", 1),
        Fraction(1, 12),
    ),
    (naw.game, "call_need", 4, "smoke", {}, ("blocked",), Fraction(1, 2)),
    (naw.game, "terrain_dice", 1, "fire", {"firepower": 1, "to_hit": 4}, ("net_hits", 1), Fraction(1, 3)),
    (naw.game, "net_hits", "3 * hits", "fire", {"firepower": 1, "to_hit": 4}, ("eliminated", 1), Fraction(1, 2)),
]


@pytest.mark.parametrize(("game", "step", "value", "question", "inputs", "outcome", "chance"), EACH_STEP)
def test_each_step_decides_what_it_says(game, step, value, question, inputs, outcome, chance):
    assert always(step, value, game).question(question).exact(**inputs).probability(*outcome) == chance


def test_the_steps_that_only_fights_use_are_played():
    told = str(always("rallies", False, naw.game).firefight.explain(**TANKS))
    assert "tries to rally" in told
    assert not re.search(r"rallies\.|rally: 2d6", told)
    rooted = always("movement_points", 0, naw.game).firefight.explain(**TANKS)
    assert ["to hex" in str(each) for each in (naw.firefight.explain(**TANKS), rooted)] == [True, False]
    stuck = always("movement_inches", 0).skirmish.explain(
        a="Stalker", b="Brute", a_tactics="rush", b_tactics="stalk", scenario="open", seed=1
    )
    assert stuck.outcomes["by_tie_break"] == 1


def test_every_step_is_reached_by_the_battle_or_a_question_and_is_in_the_manual():
    manual = (ROOT / "docs" / "house-rules.md").read_text(encoding="utf-8")
    for game in (uw.game, naw.game):
        for line in repr(game.steps).splitlines():
            step = line.partition("(")[0]
            assert f"`{line.partition(':')[0]}`" in manual
            ruled = always(step, 1, game)
            assert ruled.rules_used_by([ruled.battle] if step != "call_need" else ruled.questions), step


def test_house_rules_work_together():
    @replaces("uw", "shooting_need")
    def as_hard_as_to_wound(shooting, band, moved, size, speculative, panicked, modifier, edges):
        return uw.steps.damage_need(shooting, 1, False, modifier, edges)

    both = uw.game.with_rules(nothing_is_easy, tens_count_twice).with_rules(as_hard_as_to_wound)
    odds = both.shot.exact(sh=9, dam=9, t=3, w=2)
    assert [odds.probability("wounds", each) for each in (1, 2)] == [Fraction(42, 100), Fraction(7, 100)]
    assert len(odds.house_rules) == 3


def test_tactics_go_by_the_house_rule(tmp_path):
    """Nobody would rather shoot at what cannot be hurt."""

    @replaces("uw", "damage_need")
    def the_soft_are_safe(strength, toughness, charging, modifier, edges):
        return 11 if toughness < 4 else 2

    roster = write_units(tmp_path / "r.csv", Gun={"range": 48}, Soft={"t": 1, **NO_WEAPON}, Hard={"t": 9, **NO_WEAPON})
    fight = {
        "roster": roster,
        "a": "Gun",
        "b": "Soft + Hard",
        "a_tactics": "hold",
        "b_tactics": "rush",
        "scenario": "open",
        "turn_limit": 2,
    }

    def wishes(game):
        told = " ".join(str(game.skirmish.explain(seed=seed, **fight)) for seed in range(12))
        return set(re.findall(r"would rather shoot at B\d (\w+)", told))

    assert (wishes(uw.game), wishes(uw.game.with_rules(the_soft_are_safe))) == ({"Soft"}, {"Hard"})


@pytest.mark.parametrize(
    ("game", "step", "function", "message"),
    [
        ("urban-warr", "damage_need", None, "Did you mean 'urban-war'"),
        ("uw", "damage_needs", None, "Did you mean 'damage_need'"),
        ("uw", "cover_need", lambda: 1, r"must take \(cover\)"),
        ("naw", "save_need", lambda armoured, save: 1, r"must take \(save, armoured\)"),
        ("naw", "rallies", lambda d, morale, leadership: 1, r"must take \(dice, morale, leadership\)"),
        ("naw", "call_need", lambda: None, "must return a value"),
        ("naw", "call_need", 4, "goes on a plain function"),
    ],
)
def test_a_misspelt_step_or_a_wrong_signature_is_refused_with_the_right_one(game, step, function, message):
    with pytest.raises(RuleError, match=message):
        replaces(game, step)(function)


@pytest.mark.filterwarnings("ignore::warodds.RuleWarning")
@pytest.mark.parametrize("value", ["to_hit / 3", "None if to_hit == 5 else 4"])
@pytest.mark.slow
def test_a_house_rule_that_gives_no_whole_number_is_suspected(value):
    game, fire = always("hit_need", value, naw.game), {"firepower": 2, "to_hit": 5}
    for ask in (lambda: game.fire.exact(**fire), lambda: game.fire_plan.simulate(trials=50, seed=1)):
        with pytest.raises(RuleError, match="a house rule or attack rule seems to have given"):
            ask()


def test_only_its_own_house_rules_go_into_a_game_and_one_for_each_step():
    for stranger in (nothing_is_easy, len):
        with pytest.raises(RuleError, match="is no house rule for nations-at-war"):
            naw.game.with_rules(stranger)
    with pytest.raises(RuleError, match="both replace damage_need"):
        always("damage_need", 3).with_rules(nothing_is_easy)


def test_every_result_of_a_command_names_them(cli):
    for line in ("odds uw wound --st 9 --t 3", "explain uw wound --st 9 --t 3 --rolls 3"):
        assert "House rules: nothing_is_easy for damage_need." in cli(f"{line} --rules", EASY).out
        assert json.loads(cli(f"{line} --format json --rules", EASY).out)["house_rules"] == NAMED
        assert "damage_need=nothing_is_easy" in cli(f"{line} --format csv --rules", EASY).out
        assert json.loads(cli(f"{line} --format json").out)["house_rules"] == []
    listed = cli("list --rules", EASY).out
    assert "damage_need(strength, toughness, charging, modifier, edges)" in listed
    assert "House rules: nothing_is_easy for damage_need." in listed


@pytest.mark.parametrize(
    ("line", "file"),
    [
        ("odds uw hit --sh 5", EASY),
        ("odds naw smoke", EASY),
        ("roster urban-war-sample", EASY),
        ("scenario open", EASY),
        ("odds uw hit --sh 5", EXAMPLES / "warband.py"),
        ("rebalance white-star-rising --trials 1 -o never.csv", ROOT / "docs" / "risk.py"),
    ],
)
def test_a_file_that_changes_nothing_gets_a_note(cli, line, file):
    assert f"Note: {file} changes nothing for this command." in cli(f"{line} --rules", file).err
    assert not cli("odds uw wound --st 9 --t 3 --rules", EASY).err


def test_a_rule_whose_name_is_used_again_still_counts(cli, tmp_path):
    again = '@replaces("uw", "cover_need")\ndef nothing_is_easy(cover):\n    return 2\n'
    (tmp_path / "two.py").write_text(EASY.read_text() + again)
    printed = cli("odds uw shot --sh 9 --dam 9 --t 1 --cover solid --rules", tmp_path / "two.py").out
    assert "exactly 63/1000" in printed


@pytest.mark.slow
def test_fights_follow_an_edit_and_no_other_rules_are_served(cli, heavy_armour):
    """A fire plan is the quickest fight to compile. Its aircraft has armour."""
    line = "odds naw fire-plan --trials 2000 --seed 1 --format json"
    before, ruled = json.loads(cli(line).out), json.loads(cli(line, "--rules", heavy_armour).out)
    assert ruled["house_rules"] == [{"step": "save_need", "name": "heavy_armour"}]
    assert ruled | {"house_rules": []} != before
    heavy_armour.write_text(HEAVY_ARMOUR.replace("BEST = 4", "BEST = 6"))  # which restates the original
    assert (
        json.loads(cli(line, "--rules", heavy_armour).out) | {"house_rules": []} == before == json.loads(cli(line).out)
    )


@pytest.mark.slow
@pytest.mark.xdist_group("heavy armour")
@pytest.mark.usefixtures("shared_fights")
def test_diff_shows_what_a_house_rule_does(cli, heavy_armour):
    """A Stuart's save of 6 gains more than a Tiger's of 5."""
    line = (
        f"diff {heavy_armour.parent / 'tanks.csv'} --scenario hamlet --trials 2000 --seed 1 --new-rules {heavy_armour}"
    )
    found = json.loads(cli(f"{line} --format json").out)
    assert (found["old"]["house_rules"], found["house_rules"][0]["name"]) == ([], "heavy_armour")
    assert any(unit["changed"] for unit in found["units"])
    assert "New prices: House rules: heavy_armour for save_need." in cli(line).out
    assert "changes nothing" in cli(line.replace(str(heavy_armour), str(EASY))).err


def test_cards_play_and_name_them(cli, tmp_path):
    write_units(tmp_path / "r.csv", Gun={"sh": 9, "dam": 10}, Soft={"t": 1, **NO_WEAPON})
    for rules, chance in (((), "81%"), (("--rules", EASY), "63%")):
        assert cli("cards", tmp_path / "r.csv", "-o", tmp_path / "c.pdf", *rules).status == 0
        text = " ".join(PdfReader(tmp_path / "c.pdf").pages[1].extract_text().split())
        assert (f"Soft {chance}" in text, "nothing_is_easy" in text) == (True, bool(rules))


@pytest.mark.slow
def test_what_cannot_be_compiled_is_played_in_python_with_a_note():
    @replaces("naw", "hit_need")
    def by_the_table(to_hit, band, moving):
        return sorted((to_hit, 2, 5))[1]

    game = naw.game.with_rules(by_the_table)
    line = by_the_table.__code__.co_firstlineno + 2
    with pytest.warns(RuleWarning, match=rf"test_house_rules.py, line {line} calls sorted\. So fights"):
        run = game.fire_plan.simulate(trials=1, seed=1)
    assert run.probability("damage", game.fire_plan.explain(seed=1).outcomes["damage"]) == 1


@pytest.mark.filterwarnings("ignore::warodds.RuleWarning")
@pytest.mark.slow
def test_a_house_rule_that_calls_itself_for_ever_is_an_error_and_no_crash():
    @replaces("naw", "net_hits")
    def again(dice, hits, defence_dice, need, improved):
        return again(dice, hits, defence_dice, need, improved) + successes(dice, "more", 1, D6, 6)

    with pytest.raises(RuleError, match="may call itself for ever"):
        naw.game.with_rules(again).firefight.simulate(trials=50, **TANKS)


@pytest.mark.slow
@pytest.mark.xdist_group("heavy armour")
def test_other_processes_need_no_file(cli, heavy_armour):
    from warodds.workspace.rules_files import read_rules

    game = naw.game.changed(house_rules=read_rules(heavy_armour).house_rules)
    heavy_armour.unlink()
    with ProcessPoolExecutor(1, get_context("spawn")) as processes:
        there = price(counters(), game=game, executor=processes, **QUICK).units
    assert there.equals(price(counters(), game=game, **QUICK).units)
    assert not there.equals(price(counters(), **QUICK).units)


@pytest.mark.slow
@pytest.mark.xdist_group("heavy armour")
@pytest.mark.usefixtures("no_png")
def test_the_report_and_the_explorer_play_and_name_them(cli, heavy_armour, tmp_path):
    counters(["M5 Stuart", "Tiger"]).to_csv(tmp_path / "two.csv", index=False)
    line = "report --effort quick --trials 500 --seed 1 --workers 1"
    run = cli(line, tmp_path / "two.csv", "-o", tmp_path / "out", "--rules", heavy_armour)
    assert run.status == 0
    for page in ("index.html", "explorer.html", "charts/two-prices.svg", "charts/two-kills-at-1.svg"):
        unwrapped = re.sub(r"</text>\s*<text[^>]*>", " ", (tmp_path / "out" / page).read_text(encoding="utf-8"))
        assert "heavy_armour for save_need" in unwrapped, page
    assert "They agree." in (tmp_path / "out" / "index.html").read_text(encoding="utf-8")


@pytest.mark.slow
@pytest.mark.xdist_group("house rules")
@pytest.mark.usefixtures("shared_fights")
class TestSkirmishes:
    @pytest.fixture
    def game(self):
        @replaces("urban-war", "damage_need")
        def thick_skins(strength, toughness, charging, modifier, edges):
            return uw.steps.damage_need(strength, toughness, charging, modifier - (toughness >= 6), edges)

        return uw.game.with_rules(thick_skins)

    def test_where_it_restates_the_original_it_changes_no_count_and_no_price(self, game):
        """Nobody here has a T of 6."""
        fight = {"a": "3 Trooper + Sergeant", "b": "4 Stalker", "trials": 2000, "seed": 1}
        assert game.skirmish.simulate(**fight).joint == uw.skirmish.simulate(**fight).joint
        shot = {"sh": 5, "dam": 4, "t": 4, "shots": 3, "w": 2, "trials": 10_000, "seed": 1}
        assert game.shot.simulate(**shot).joint == uw.shot.simulate(**shot).joint
        units, quick = (
            units_of("urban-war-sample", ["Trooper", "Stalker", "Grenadier"]),
            {"scenario": "close", "trials": 500, "seed": 1},
        )
        assert price(units, game=game, **quick).units.equals(price(units, **quick).units)

    def test_favouring_the_tough_raises_the_prices_of_the_brute_and_the_walker(self, game, tmp_path):
        found = diff("urban-war-sample", new_game=game, scenario="close", trials=1500, seed=1)
        assert (by_name(found, "low")[["Brute", "Walker"]] > 0).all()
        roster = write_units(tmp_path / "r.csv", Gun={"sh": 10, "dam": 6}, Big={"t": 6, **NO_WEAPON})
        duel = {
            "a": "Gun",
            "b": "Big",
            "a_tactics": "hold",
            "b_tactics": "rush",
            "scenario": duelling_ground(tmp_path, 22),
        }
        run = game.skirmish.simulate(roster=roster, trials=20_000, seed=1, **duel)
        assert plausible(round(run.probability("b_left", 0) * run.trials), run.trials, 0.9 * 0.4)


def test_a_step_that_a_rule_imports_as_it_runs_is_refused():
    @replaces("urban-war", "cover_need")
    def by_damage(cover):
        from warodds.games.urban_war.rules.damage import damage_need

        return damage_need(9, 1, False, 0, uw.steps.Edges.NATURAL)

    with pytest.raises(RuleError, match="imports damage_need as it runs, where a house rule for damage_need cannot"):
        uw.game.with_rules(by_damage, nothing_is_easy)
