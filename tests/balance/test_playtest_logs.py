"""Reading a log of games, and the one that `init` writes. Nothing is fought here."""

import runpy
from datetime import date

import openpyxl
import pandas as pd
import pytest

from support import EXAMPLES
from warodds import InputError, RosterError, read_roster
from warodds.balance.options import read_options
from warodds.balance.playtesting.columns import open_log
from warodds.balance.playtesting.log import read_log
from warodds.balance.playtesting.matchups import Staging
from warodds.game import known_game

WARBAND, BOOK_OF_WAR = (runpy.run_path(str(EXAMPLES / f"{name}.py"))["game"] for name in ("warband", "book_of_war"))
UNITS = read_roster(EXAMPLES / "warband.csv", game=WARBAND)
GAME = {"a": "4 Spearman + Knight", "b": "2 Ogre", "winner": "A"}


def staging_for(roster, game=None):
    return Staging(roster, read_options(game or known_game(roster.game), roster, {}))


STAGING = staging_for(UNITS, WARBAND)


def read(source, staging=STAGING, sheet=None, encoding=None):
    return read_log(open_log(pd.DataFrame(source) if isinstance(source, list) else source, sheet, encoding), staging)


def problems_in(source, staging=STAGING):
    with pytest.raises(RosterError) as refusal:
        read(source, staging)
    return refusal.value.problems


def armies(game):
    return [{unit.name: count for unit, count in team.entries} for team in game.matchup.teams]


def test_every_way_of_naming_the_winner():
    ways = {
        "A": ["a", "Side A", "1", "A wins", "vince A", "player one", "Knight + 4x spearman", "Kingdom", "Player A"],
        "B": ["b.", "Team B", "2", "B won", "wygrywa B", "ZOLTY", "2 Ogre", "Ogre", "Horde wins", "strona B"],
        "DRAW": ["draw", "Tie", "X", "pareggio", "remis"],
    }
    named = GAME | {"player a": "Player One", "player b": "Żółty"}
    log = read([named | {"winner": typed} for each in ways.values() for typed in each])
    assert [game.winner.name for game in log.games] == [side for side, each in ways.items() for _ in each]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ({"player a": "B", "player b": "A"}, "It may mean side A or the player of side B."),
        ({"player a": "D", "winner": "d"}, "It may mean a draw or the player of side A."),
        ({"a": "2 Ogre", "winner": "2 Ogre"}, "It may mean the list of side A or the list of side B."),
        ({"player a": "Solo", "player b": "Solo", "winner": "Solo"}, "It may mean the player of side A or the player"),
        ({"player a": "Player 3", "player b": "Player 1", "winner": "Player 2"}, "It names neither side."),
        ({"player a": "Player 3", "player b": "Player 4", "winner": "Player 1"}, "It names neither side."),
        ({"player a": "Player 2", "winner": 2}, "It may mean the player of side A or side B."),
        ({"winner": "3 Ogre"}, "It names neither side."),
        ({"winner": "win"}, "It names neither side."),
        ({"winner": 0}, "It names neither side."),
    ],
)
def test_a_winner_is_never_guessed(row, cause):
    (problem,) = problems_in([GAME | row])
    assert (problem.row, problem.column, problem.remedy[: len(cause)]) == (2, "winner", cause)


def test_a_numbered_player_is_a_name_and_not_a_seat():
    (game,) = read([GAME | {"Player 1": "Player 2", "Player 2": "Player 1", "winner": "Player 1"}]).games
    assert (game.players, game.winner.name) == (("Player 2", "Player 1"), "B")


@pytest.mark.parametrize(
    ("headings", "separator", "encoding"),
    [
        ("Data|Esercito A|Esercito B|Vincitore|Scenario|Giocatore A|Giocatore B|Note", ";", "utf-8-sig"),
        ("Dzień|Drużyna A|Drużyna B|Zwycięzca|Scenariusz|Gracz A|Gracz B|Uwagi", "\t", "utf-16"),
        ("When|Side (A)|Side (B)|Winner (A/B)|Map|Player (A)|B's player|Comments", ",", "utf-8"),
    ],
)
def test_a_log_as_a_club_keeps_it(tmp_path, headings, separator, encoding):
    lines = [
        "Club night",
        "",
        f"{headings}|Score",
        "Week 1",
        "1/2/26|4 Spearman + Knight|2 Ogre|b|Far|Player 1|Player 2|=close|12",
        "|||",
        f"{headings}|Score",
        "|3 Archer|5 Raider|A||PLAYER 2|-||",
        "|3 Archer|Ogre||near",
        "Total||2",
    ]
    (tmp_path / "log.csv").write_text("\n".join(lines).replace("|", separator), encoding=encoding)
    log = read(tmp_path / "log.csv")
    assert [(each.row, each.matchup.scenario, each.winner.name, *each[3:]) for each in log.games] == [
        (5, "far", "B", ("Player 1", "Player 2"), "1/2/26", "=close"),
        (8, None, "A", ("Player 2", None), None, None),
    ]
    assert armies(log.games[0]) == [{"Spearman": 4, "Knight": 1}, {"Ogre": 2}]
    assert [note.partition(":")[2][:7] for note in log.notes] == [" row 1 ", " rows 4", " row 7 ", " row 9 ", ""]
    assert "no winner yet" in log.notes[3]
    assert log.notes[-1] == "did not use the column 'Score'."


def test_all_problems_come_at_once_each_with_its_cell():
    rows = [
        GAME | {"a": "4 Spearmn", "winner": "maybe"},
        GAME | {"b": None, "scenario": "woods"},
        GAME | {"a": "2..6 Archer"},
        GAME | {"b": "2 Ogre, Radier"},
        GAME | {"b": "41 Raider"},
        GAME | {"winner": date(2026, 1, 2)},
    ]
    found = problems_in([row | {"playr a": None} for row in rows])
    expected = [
        (1, "playr a", "Did you mean 'player_a' or 'player_b'?"),
        (2, "a", "Did you mean 'Spearman'?"),
        (2, "winner", "neither side"),
        (3, "b", "It is missing"),
        (3, "scenario", "Give near, usual or far"),
        (4, "a", "several lists"),
        (5, "b", "Did you mean 'Raider'?"),
        (6, "b", "1 to 40"),
        (7, "winner", "turned this into a date"),
    ]
    assert [(each.row, each.column) for each in found] == [each[:2] for each in expected]
    assert all(cause in problem.remedy for problem, (_, _, cause) in zip(found, expected, strict=True))


@pytest.mark.parametrize(
    "typed",
    [
        *("Raider x5 + Ogre", "Raider X 5 + Ogre x1", "Raider \N{MULTIPLICATION SIGN}5 + Ogre", "Raider (x5) + Ogre"),
        *("5 Raiders + 1 Ogre", "5xRaider + Ogre", "5 Raiders, Ogre", "5 raiders and Ogre", "Raiders x5; Ogre"),
        *("5 Raiders | Ogre", "5 Raiders / Ogre"),
    ],
)
def test_a_team_as_people_type_it(typed):
    (game,) = read([{"a": "4 Spearmen", "b": typed, "winner": "A"}]).games
    assert armies(game) == [{"Spearman": 4}, {"Raider": 5, "Ogre": 1}]


def test_a_plural_inside_a_name_with_hyphens():
    frame = UNITS.to_frame().replace({"Spearman": "Man-at-arms"})
    (game,) = read([GAME | {"a": "3 Men-at-arms"}], staging_for(read_roster(frame, game=WARBAND), WARBAND)).games
    assert armies(game)[0] == {"Man-at-arms": 3}


def test_a_word_for_nobody_names_no_player():
    log = read([GAME | {"player a": "Na", "player b": typed} for typed in ("Unknown", "??", "TBD", "none", "N/A")])
    assert [game.players for game in log.games] == [("Na", None)] * 5


def test_a_stray_full_stop_or_wide_letters_make_no_new_player():
    log = read([GAME | {"player a": typed} for typed in ("Al", "al.", "\uff21\uff4c", "Al B.")])
    assert [game.players[0] for game in log.games] == ["Al", "Al", "Al", "Al B."]


def test_scores_as_people_type_them():
    scores = [("14 VP", "9 VP"), ("\N{MINUS SIGN}3", "+3"), ("½", "0,5"), ("900 pts", "1 200")]
    log = read([GAME | {"winner": None, "score a": a, "score b": b} for a, b in scores])
    assert [game.winner.name for game in log.games] == ["A", "B", "DRAW", "B"]


@pytest.mark.parametrize("typed", ["1,200", "1.200", "14¹"])
def test_a_score_that_could_be_misread_is_refused(typed):
    (problem,) = problems_in([GAME | {"winner": None, "score a": typed, "score b": "900"}])
    assert problem.value == typed


def test_a_name_in_the_roster_wins_over_a_plural_or_a_count():
    frame = UNITS.to_frame().assign(name=["Guard", "Guards", "Mk X2", "Mk", "Elf", "Sentry"])
    staging = staging_for(read_roster(frame, game=WARBAND), WARBAND)
    (game,) = read([{"a": "2 Guards + Mk X2", "b": "3 Elves + 2 Sentries", "winner": "A"}], staging).games
    assert armies(game) == [{"Guards": 2, "Mk X2": 1}, {"Elf": 3, "Sentry": 2}]


@pytest.mark.parametrize(
    "headings", [("score1", "score2"), ("Score A", "Score B"), ("A VP", "B VP"), ("Player 1 score", "Player 2 score")]
)
def test_two_scores_tell_the_winner(headings):
    row = {"player1_id": "P01", "player2_id": "P02", "Army 1": "Ogre", "Army 2": "Knight"}
    log = read([row | dict(zip(headings, each, strict=True)) for each in ((14, 9), (7, 7), ("2,5", 10), (None, None))])
    assert [game.winner.name for game in log.games] == ["A", "DRAW", "B"]
    assert log.games[0].players == ("P01", "P02")
    assert "no winner yet" in log.notes[0]
    assert "both scores" in problems_in([row | dict(zip(headings, (3, None), strict=True))])[0].remedy


def test_scores_in_one_cell_and_beside_a_winner():
    teams = {"a": "Ogre", "b": "Knight"}
    log = read([teams | {"score": each} for each in ("14-9", "3 : 3", "0\N{EN DASH}1")])
    assert [game.winner.name for game in log.games] == ["A", "DRAW", "B"]
    log = read([teams | {"winner": each, "score a": 9, "score b": 2} for each in ("A", "B", None)])
    assert [game.winner.name for game in log.games] == ["A", "B", "A"]
    assert log.notes == ["took the winner as typed, though the scores say otherwise: row 3 ('9 to 2')."]


def test_headings_that_would_lose_a_column_are_refused():
    assert "missing" in problems_in([{"a": "Ogre", "b": "Knight"}])[0].remedy
    assert "both give winner" in problems_in([GAME | {"Result": "B"}])[0].remedy
    assert "no row names the columns of a log" in problems_in(EXAMPLES / "warband.csv")[0].remedy
    with pytest.raises(InputError, match="log: give a file or a DataFrame, not int"):
        read(7)


def test_the_limits():
    assert "2,001 games, and the limit is 2,000" in problems_in([GAME | {"a": "Unread"}] * 2001)[0].remedy
    crowd = [GAME | {"player a": f"Player {number}"} for number in range(201)]
    assert "201 players, and the limit is 200" in problems_in(crowd)[0].remedy


def test_a_workbook_with_several_logs(tmp_path):
    workbook, path = openpyxl.Workbook(), tmp_path / "club.xlsx"
    for title, winner in (("Spring", "A"), ("Autumn", "B")):
        sheet = workbook.create_sheet(title)
        sheet.append([*GAME, "date"])
        sheet.append(["Ogre", "Knight", winner, date(2026, 3, 4)])
    workbook.save(path)
    assert "Choose one with --log-sheet" in problems_in(path)[0].remedy
    assert [(each.winner.name, each.date) for each in read(path, sheet="autumn").games] == [("B", "2026-03-04")]
    with pytest.raises(RosterError, match="Leave out --log-encoding"):
        read(path, sheet="Autumn", encoding="cp1250")


def test_options_support_large_blocks_and_scenario_files(cli, tmp_path):
    (tmp_path / "mine.toml").write_text(cli("scenario close").out, encoding="utf-8")
    (tmp_path / "log.csv").write_text("a,b,winner,map\n3 Trooper + 2 Trooper with Flamer,4 Stalker,Swarm,mine.toml")
    (game,) = read(tmp_path / "log.csv", staging_for(read_roster("urban-war-army-list"))).games
    assert armies(game)[0] == {"Trooper": 3, "Trooper with Flamer": 2}
    assert (game.matchup.scenario, game.winner.name) == ("mine.toml", "B")

    counters = staging_for(read_roster("white-star-rising"))
    assert armies(read([GAME | {"a": "Tiger + 2 Barrage 4-4", "b": "M10"}], counters).games[0])[0]["Barrage 4-4"] == 2
    (problem,) = problems_in([GAME | {"a": "Tiger", "b": "Barrage 4-4"}], counters)
    assert (problem.column, "no ground unit" in problem.remedy) == ("b", True)

    blocks = staging_for(read_roster(EXAMPLES / "book_of_war.csv", game=BOOK_OF_WAR), BOOK_OF_WAR)
    assert armies(read([GAME | {"a": "99 Pikemen", "b": "90 Archers"}], blocks).games[0])[0] == {"Pikemen": 99}


@pytest.mark.parametrize("game", ["uw", "uw --army-list", "naw", "warband", "book-of-war"])
def test_the_starter_log_has_no_games_until_its_examples_are_made_real(cli, tmp_path, game):
    own = {"warband": WARBAND, "book-of-war": BOOK_OF_WAR}.get(game)
    rules = ["--rules", EXAMPLES / f"{game.replace('-', '_')}.py"] if own else []
    for flags, name in (("", "units.xlsx"), ("--log", "log.xlsx"), ("--log", "log.csv")):
        assert cli(f"init {game} {flags} -o", tmp_path / name, *rules).status == 0
    staging, text = (
        staging_for(read_roster(tmp_path / "units.xlsx", game=own, sheet="Units"), own),
        tmp_path / "log.csv",
    )
    for path in (tmp_path / "log.xlsx", text):
        log = read(path, staging)
        assert (log.games, "skipped examples" in log.notes[-1]) == ([], True)
    text.write_bytes(text.read_bytes().replace(b"\n# 3", b"\n3").replace(b"\n# 4", b"\n4"))
    games = read(text, staging).games
    assert [(each.winner.name, each.matchup.teams[0].not_played) for each in games] == [("A", []), ("DRAW", [])]


def test_init_keeps_a_log_apart_from_the_roster_and_never_overwrites(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert (cli("init uw").out, cli("init uw --log").out) == ("roster.xlsx\n", "playtests.xlsx\n")
    (tmp_path / "playtests.xlsx").write_text("mine")
    assert (cli("init uw --log").status, (tmp_path / "playtests.xlsx").read_text()) == (2, "mine")
