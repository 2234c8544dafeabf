"""`playtests`: its statistics on made-up evidence, and the whole on logs simulated from the line battle."""

import csv
import io
import json
import runpy
from math import log, sqrt

import numpy as np
import openpyxl
import pandas as pd
import pytest
from scipy.special import expit, logit
from scipy.stats import binom, norm

from playtest_logs import Judge, as_log, played, random_pool, true_chances
from pricing import edited
from support import EXAMPLES, plausible
from warodds import RosterWarning, read_roster
from warodds.balance import playtests
from warodds.balance.playtesting.chances import Chances
from warodds.balance.playtesting.effects import Effects
from warodds.balance.playtesting.likelihood import Evidence
from warodds.balance.playtesting.planning import best_lessons, games_for, information_needed
from warodds.balance.playtesting.prediction import judge_prediction
from warodds.battles.victory import Winner
from warodds.publish import formats
from warodds.publish.balance.playtests import playtests_printout
from warodds.publish.latex import as_latex
from warodds.publish.terminal import as_terminal_text
from warodds.publish.workbook import as_workbook

pytestmark = pytest.mark.usefixtures("shared_fights")

RULES, FILE = EXAMPLES / "warband.py", EXAMPLES / "warband.csv"
WARBAND = runpy.run_path(str(RULES))["game"]
UNITS = read_roster(FILE, game=WARBAND)
QUICK = {"game": WARBAND, "seed": 1, "trials": 1000, "tactics": "hold", "scenario": "usual"}
HOLDING = {"a_tactics": "hold", "b_tactics": "hold", "scenario": "usual"}
SLOPE, PURE = 5, np.eye(4)


def evidence(*groups, seats=None):
    """Each group has the shares of side A and of side B, the model's chance, and A's wins and losses."""
    games = [(a, b, chance, score) for a, b, chance, won, lost in groups for score in [1.0] * won + [0.0] * lost]
    a, b, chances, scores = map(np.array, zip(*games, strict=True))
    seats = np.zeros((len(games), 0)) if seats is None else np.tile(seats, (len(games), 1)).astype(float)
    return Evidence(np.stack([a, b], axis=1), seats, logit(chances), scores, SLOPE)


def against_all(shares, won, lost, chance=0.5):
    return [(shares, PURE[other], chance, won, lost) for other in (2, 3)]


def flagged(effects):
    return [unit for unit in range(effects.evidence.units) if effects.stands_out(unit)]


class TestStatistics:
    def test_an_effect_and_its_interval_are_those_of_a_binomial(self):
        """450 wins in 600 even games are log 3 in log-odds, give or take 1 / sqrt(600 * 3/4 * 1/4)."""
        effects = Effects(evidence(*((PURE[0], PURE[other], 0.5, 150, 50) for other in (1, 2, 3))))
        margin = norm.isf(0.025 / 4) / sqrt(600 * 3 / 16)
        assert effects.of(0) == pytest.approx(np.array([log(3), log(3) - margin, log(3) + margin]) / SLOPE, abs=0.003)
        assert flagged(effects) == [0]

    def test_a_unit_counts_by_its_share_of_its_side(self):
        """A quarter of a side that doubles in worth makes the side worth 1.25 times as much."""
        won, side = round(1000 * expit(SLOPE * log(1.25))), np.array([0.25, 0.75, 0, 0])
        effects = Effects(evidence(*against_all(side, won, 1000 - won), *against_all(PURE[1], 500, 500)))
        assert (flagged(effects), effects.of(0).size) == ([0], pytest.approx(log(2), abs=0.01))

    def test_an_opponent_is_not_blamed_for_how_an_effect_varies(self):
        """Unit 0 gains less against unit 3, which may be all that there is to it, unless unit 3 beats others too."""
        games = [(PURE[0], PURE[other], 0.5, won, 200 - won) for other, won in ((1, 180), (2, 180), (3, 145))]
        assert flagged(Effects(evidence(*games))) == [0]
        assert flagged(Effects(evidence(*games, *((PURE[3], PURE[other], 0.5, 75, 25) for other in (1, 2))))) == [0, 3]

    def test_a_unit_that_always_won_has_a_finite_effect(self):
        effect = Effects(evidence(*((PURE[0], PURE[other], 0.5, 8, 0) for other in (1, 2, 3)))).of(0)
        assert 0 < effect.low < effect.size < effect.high < 3

    def test_near_certain_games(self):
        def flags(won, lost):
            return flagged(Effects(evidence(*((PURE[0], PURE[each], 0.99999, won, lost) for each in (1, 2, 3)), *even)))

        even = [(PURE[1], PURE[2], 0.5, 5, 5), (PURE[2], PURE[3], 0.5, 5, 5)]
        assert (flags(600, 0), flags(0, 5)) == ([], [0])
        one_upset = Effects(evidence((PURE[0], PURE[1], 0.99999, 0, 1), *even))
        assert (flagged(one_upset), one_upset.doubts) == ([], [])

    def test_units_that_always_appear_together_are_not_told_apart(self):
        effects = Effects(evidence(*against_all([0.4, 0.6, 0, 0], 90, 10), (PURE[2], PURE[3], 0.5, 50, 50)))
        assert (flagged(effects), effects.alike[0], effects.alike[2]) == ([], [1], [])
        assert {0, 1} <= {effects.doubts[0].unit, *effects.doubts[0].rivals}

    def test_a_unit_is_not_told_apart_from_its_only_player(self):
        games = [(PURE[0], PURE[other], 0.5, 99, 1) for other in (1, 2, 3)]
        effects = Effects(evidence(*games, seats=[1]))
        assert (flagged(effects), effects.alike[0], flagged(Effects(evidence(*games)))) == ([], [4], [0])

    def test_the_games_said_to_be_needed_show_the_effect_four_times_in_five(self):
        reach = norm.isf(0.025 / 4)
        games = int(games_for(information_needed(0.1, reach), SLOPE**2 / 4))
        power = binom.sf(games / 2 + reach * sqrt(games) / 2, games, expit(SLOPE * log(1.1)))
        assert 0.75 < power < 0.87

    def test_the_best_lesson_is_even_and_parts_what_has_been_together(self):
        together = np.array([0.5, 0.5, -1]) * SLOPE
        apart = np.array([1, -1, 0]) * SLOPE
        leads, even = {"again": together, "walkover": apart, "apart": apart}, Chances(0.5, 0.5, 0, 100)
        chances = {"again": even, "walkover": Chances(0.99, 0.01, 0, 100), "apart": even}
        assert best_lessons(10 * np.outer(together, together), [0, 1], leads, chances, 1)[0].matchup == "apart"

    def test_how_well_the_model_predicted(self):
        chances = [Chances(0.1, 0.9, 0, 100)] * 20 + [Chances(0.25, 0.25, 0.5, 100)] * 2
        found = judge_prediction(chances, [Winner.B] * 12 + [Winner.A] * 9 + [Winner.DRAW])
        assert (found.decided, found.called, found.expected, found.draws) == (20, 12, pytest.approx(18), 1)
        assert (found.low, found.high) == binom.interval(0.95, 20, 0.9)
        assert (found.verdict, found.beats_a_coin) == ("worse", False)
        by_hand = (12 * 0.01 + 8 * 0.81 + 0.25) / 22, (20 * 0.09 + 2 * 0.125) / 22, 21 * 0.25 / 22
        assert (found.brier, found.expected_brier, found.coin_brier) == pytest.approx(by_hand)


class TestADozenGames:
    """Of a list with limits, an option and a rule that is not played."""

    TEXT = "=<b>A&B</b>"
    GAMES = (
        ("6 Spearman + 2 Knight", "3 Ogre", "A"),
        ("4 Archer + 2 Knight", "9 Raider + 2 Raider with Shield", "B"),
        ("12 Spearman", "13 Raider", "draw"),
        ("3 Knight + 3 Spearman", "8 Raider + Ogre", "A"),
    )

    @pytest.fixture(scope="class")
    @classmethod
    def roster(cls):
        units = UNITS.to_frame().assign(max=[None, None, 2, None, None, 3], special=[None, "Volley", *[None] * 4])
        options = pd.DataFrame([{"unit": "Raider", "option": "Shield", "points": 2, "armour": -2, "max": 2}])
        with pytest.warns(RosterWarning, match="Give its table with --special"):
            return read_roster(units, game=WARBAND, options=options)

    @pytest.fixture(scope="class")
    @classmethod
    def result(cls, roster):
        log = pd.DataFrame(cls.GAMES * 3, columns=["a", "b", "winner"]).assign(notes=cls.TEXT, turns=5)
        with pytest.warns(RosterWarning, match="did not use the column 'turns'"):
            return playtests(roster, log.assign(player_a=cls.TEXT, player_b="Player 2"), **QUICK)

    def test_they_are_too_few_to_tell(self, result):
        text = as_terminal_text(playtests_printout(result).blocks)
        assert (result.games, result.flagged.empty, result.units["settled"].any()) == (12, True, False)
        assert "12 games are too few to tell" in text
        assert f"about {result.more_games:,.0f} more games like these" in text
        assert result.more_games > 12
        assert (result.not_fielded, "the limit on Knight" in text) == (["Slinger"], True)

    def test_each_games_chances_are_the_battles(self, result, roster):
        truth = true_chances(WARBAND.battle, roster, [game[:2] for game in self.GAMES], trials=20_000, **HOLDING)
        for found, chance in zip(result.log["chance_a"][:4], truth[:, 0], strict=True):
            assert plausible(round(1000 * found), 1000, np.clip(chance, 0.001, 0.999))

    def test_the_slope_is_the_battles(self, result, roster):
        teams = [(f"{count} Spearman", "13 Raider") for count in (11, 13)]
        fewer, more = logit(true_chances(WARBAND.battle, roster, teams, trials=20_000, **HOLDING)[:, 0])
        assert result.slope == pytest.approx((more - fewer) / log(13 / 11), rel=0.35)

    def test_each_units_record(self, result):
        units = result.units.set_index("name")
        assert units.loc[["Spearman", "Ogre", "Raider with Shield"], "games"].tolist() == [9, 6, 3]
        assert units.loc[["Spearman", "Ogre"], "score"].tolist() == pytest.approx([2.5 / 3, 0])
        assert units.loc["Raider with Shield", "points"] == 10
        assert ((units["low"] < units["effect"]) & (units["effect"] < units["high"])).all()
        assert units.loc["Archer", "confounded_with"] == ["Raider with Shield"]
        assert f"Fielded only by {self.TEXT}" in units.loc["Knight", "caveat"]

    def test_the_games_suggested_are_legal_and_can_be_logged(self, result, roster):
        assert len(result.next_games) == 5
        assert "Archer" not in set(result.next_games["teaches"])
        for row in result.next_games.itertuples():
            odds = WARBAND.battle.simulate(roster=roster, a=row.a, b=row.b, trials=2000, seed=2, **HOLDING)
            assert 0.15 < odds.probability("winner", "a") < 0.85
            for team in (row.a, row.b):
                counts = {
                    name: int(count or 1)
                    for count, name in pd.Series(team.split(" + ")).str.extract(r"(\d*) ?(.+)").values
                }
                assert len({roster[name].faction for name in counts}) == 1
                assert all(
                    counts.get(name, 0) <= most
                    for name, most in (("Knight", 2), ("Ogre", 3), ("Raider with Shield", 2))
                )

    def test_a_users_text_stays_text(self, result):
        printout = playtests_printout(result, "log")
        assert next(csv.DictReader(io.StringIO(formats.as_csv(printout.records))))["notes"] == f"'{self.TEXT}"
        assert json.loads(formats.as_json(printout.document))["log"][0]["notes"] == self.TEXT
        for text in (result._repr_html_(), as_latex(printout.blocks), formats.as_markdown(printout.blocks)):
            assert ("A&B" in text, "<table" in text or "Player 2" in text) == (False, True)
        cells = [
            cell for sheet in openpyxl.load_workbook(io.BytesIO(as_workbook(printout))) for row in sheet for cell in row
        ]
        assert {cell.data_type for cell in cells if cell.value == self.TEXT} == {"s"}


@pytest.mark.parametrize("named", [False, True])
def test_with_no_players_named_a_finding_may_be_the_players(named):
    """The Knights win forty games against each of two others, which split theirs."""
    teams = [("2 Knight", "7 Raider", "AA"), ("2 Knight", "6 Spearman", "AA"), ("6 Spearman", "7 Raider", "AB")]
    log = pd.DataFrame([(a, b, each) for a, b, winners in teams for each in winners * 20], columns=["a", "b", "winner"])
    if named:
        log = log.assign(player_a=["P", "P", "Q", "Q"] * 30, player_b=["Q", "Q", "P", "P"] * 30)
    result = playtests(UNITS, log, **QUICK)
    headline, findings, *_ = playtests_printout(result).blocks
    assert dict(zip(result.flagged["name"], result.flagged["or_its_player"], strict=True)) == {"Knight": not named}
    assert ("or their players" in headline.lines[0]) != named
    assert findings.lines[0].startswith("Knight is" if named else "Knight (the unit, or whoever plays it) is stronger")
    assert ("change the points or the stats" in " ".join(findings.lines)) == named


def test_a_difference_that_two_units_share_is_laid_on_neither():
    log = pd.DataFrame([("4 Knight", "4 Ogre", "A")] * 30, columns=["a", "b", "winner"])
    result = playtests(UNITS.to_frame()[2::3], log, **QUICK)
    text = as_terminal_text(playtests_printout(result).blocks)
    assert (result.flagged.empty, len(result.unexplained), result.more_games) == (True, 1, np.inf)
    assert "Knight cannot be told apart from Ogre" in text
    assert json.loads(formats.as_json(playtests_printout(result).document))["more_games"] is None


def test_the_command(cli, tmp_path):
    log = tmp_path / "log.csv"
    log.write_text("a,b,winner\n")
    given = ("--rules", RULES, FILE, log, "--trials", 100, "--tactics", "hold", "--scenario", "near")
    empty = json.loads(cli("playtests --format json", *given).out)
    assert (empty["games"], empty["units"], empty["prediction"], len(empty["next_games"])) == (0, [], None, 5)
    assert {each["scenario"] for each in empty["next_games"]} == {"near"}
    for flags, complaint in (
        (["-o", log], "is what this command reads"),
        (["--detect", "0"], "detect: '0' is not allowed"),
        (["--tolerance", "5%"], "No such option"),
        (["--log-sheet", "Games"], "Leave out --log-sheet"),
    ):
        run = cli("playtests", *given, *flags)
        assert (run.status, complaint in run.err) == (2, True)


@pytest.mark.slow
@pytest.mark.xdist_group("playtests")
class TestSimulatedLogs:
    LOGS = 120

    @pytest.fixture(scope="class")
    @classmethod
    def pool(cls):
        return random_pool(UNITS, 30, 120, np.random.default_rng(1))

    @pytest.fixture(scope="class")
    @classmethod
    def chances(cls, pool):
        return true_chances(WARBAND.battle, UNITS, pool.teams, trials=5000)

    @pytest.fixture(scope="class")
    @classmethod
    def judge(cls, pool):
        return Judge(UNITS, pool, game=WARBAND, seed=1, trials=2000)

    def logs_with_a_flag(self, judge, pool, chances, games, logs, *, unequal, named):
        generator = np.random.default_rng(1)
        return sum(
            bool(judge.flagged(*played(pool, chances, games, generator, unequal=unequal), named=named))
            for _ in range(logs)
        )

    @pytest.mark.parametrize(("games", "unequal"), [(12, False), (200, False), (200, True)])
    def test_at_most_about_one_log_in_twenty_has_a_false_flag(self, judge, pool, chances, games, unequal):
        found = self.logs_with_a_flag(judge, pool, chances, games, self.LOGS, unequal=unequal, named=unequal)
        assert found <= binom.ppf(0.99, self.LOGS, 0.05)

    def test_unequal_players_mislead_unless_they_are_named(self, judge, pool, chances):
        assert self.logs_with_a_flag(judge, pool, chances, 200, 30, unequal=True, named=False) > binom.ppf(
            0.99, 30, 0.05
        )

    def test_a_unit_with_twice_its_wounds_is_named(self, judge, pool, chances):
        name, generator = "Knight", np.random.default_rng(1)
        secret = read_roster(edited(UNITS.to_frame(), name, wounds=2 * UNITS[name].wounds), game=WARBAND)
        rows, truth = [row for row, teams in enumerate(pool.teams) if name in " ".join(teams)], chances.copy()
        truth[rows] = true_chances(WARBAND.battle, secret, [pool.teams[row] for row in rows], trials=2000)
        (rows, players, scores), *others = (played(pool, truth, 200, generator, unequal=True) for _ in range(21))
        assert sum(judge.flagged(*each, named=True) == {name: True} for each in others) >= 17
        result = playtests(UNITS, as_log(pool, rows, scores, players), game=WARBAND, seed=1, trials=1000)
        (unit,) = result.flagged.itertuples()
        assert (unit.name, unit.verdict, unit.low > 0) == (name, "stronger", True)
        # By the square law, twice the wounds are worth about the root of two times the points.
        assert unit.low < (sqrt(2) - 1) * unit.fair_points < unit.high
        assert result.players["strength"].iloc[0] > result.players["strength"].iloc[-1]

    def test_a_unit_whose_rules_are_not_played_is_never_vouched_for(self, pool):
        chances = true_chances(WARBAND.battle, UNITS, pool.teams, trials=2000, **HOLDING)
        with pytest.warns(RosterWarning, match="Give its table with --special"):
            roster = read_roster(UNITS.to_frame().assign(special=[None, "Volley", *[None] * 4]), game=WARBAND)
        rows = np.repeat(np.arange(len(chances)), 40)
        scores = np.tile((np.arange(40) + 0.5) / 40, len(chances)) < chances[rows, 0]
        result = playtests(roster, as_log(pool, rows, scores.astype(int)), **QUICK)
        units, text = result.units.set_index("name"), as_terminal_text(playtests_printout(result).blocks)
        assert units.index[~units["settled"]].tolist() == ["Archer"]
        assert (result.flagged.empty, units.loc["Archer", "not_played"]) == (True, "Volley")
        assert "5 of 6 units played as modelled" in text
        assert "cannot vouch" in text
