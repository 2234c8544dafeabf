"""`watch`, with saves that follow a script, and then with real ones."""

import json
import os
import queue
import shutil
import signal
import subprocess
import sys
import threading
from pathlib import Path
from typing import NamedTuple

import pytest

from pricing import FOUR_FIGHTERS
from support import EXAMPLES, WARODDS
from warodds import read_roster
from warodds.cli.watching import patience
from warodds.cli.watching.screen import Screen
from warodds.engine.jobs import FightJob
from warodds.errors import FileError
from warodds.workspace import neighbours, saves
from warodds.workspace.rules_files import read_rules

PATIENCE = 120
FLAGS = "--rules warband.py --scenario usual --trials 2000 --workers 1"
UNITS = """\
name,points,attacks,skill,armour,wounds,move,reach
Spearman,10,1,4,5,1,6,
Knight,33,2,3,3,2,10,
Ogre,60,3,4,5,4,6,
"""
ONE_OBJECTIVE = """\
question = "battle"
deployment = { a = { x = [2, 28], y = [1, 4] }, b = { x = [2, 28], y = [18, 21] } }
objective = [{ x = 15, y = 11 }]
scoring = { each_objective = 1 }
"""
HOUSE_RULE = """\
from warodds.rules import D6, replaces, successes

@replaces("warband", "strike")
def no_saves(dice, attacker, defender, distance):
    return successes(dice, "to hit", attacker.attacks, D6, attacker.skill)
"""


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(EXAMPLES / "warband.py", tmp_path)
    Path("units.csv").write_text(UNITS)
    yield
    neighbours.forget()


def save(file, text):
    """As Excel does: to a new file, which takes the name once the old one has been moved aside."""
    Path("5A3F1000").write_text(text)
    if Path(file).exists():
        Path(file).replace("77B2.tmp")
    Path("5A3F1000").replace(file)


def edit(old, new, file="units.csv"):
    def action():
        assert old in Path(file).read_text()
        save(file, Path(file).read_text().replace(old, new))

    return action


class During(NamedTuple):
    """A save that is made once so many more fights have been played."""

    fights: int
    action: object


class ScriptEndedError(Exception):
    pass


class Script:
    """Stands in for the listener. `played` has the fights so far at each save, and at the end."""

    def __init__(self, steps):
        self.steps, self.fights, self.played, self.files = list(steps), 0, [], set()

    def __enter__(self):
        return self

    def __exit__(self, *details):
        pass

    def follow(self, files):
        self.files = {Path(file).name for file in files}

    @property
    def is_pending(self):
        step = self.steps and self.steps[0]
        return isinstance(step, During) and self.fights >= self.played[-1] + step.fights

    def wait(self, seconds=None):
        if seconds == patience.GRACE_SECONDS:
            return False
        self.played.append(self.fights)
        if not self.steps:
            raise ScriptEndedError
        step = self.steps.pop(0)
        (step.action if isinstance(step, During) else step)()
        return True


class Watched(NamedTuple):
    out: str
    err: str
    fights: list
    files: set

    @property
    def documents(self):
        return list(map(json.loads, self.out.splitlines()))

    @property
    def events(self):
        return [each["event"] for each in self.documents]


@pytest.fixture
def watch(cli, capsys, monkeypatch):
    """Runs a watch through some saves. `fights` are those played after each."""
    play = FightJob.__call__

    def run(*steps, flags="--format json", roster="units.csv"):
        def counted(job):
            script.fights += len(job)
            return play(job)

        script = Script(steps)
        monkeypatch.setattr(saves, "Saves", lambda: script)
        monkeypatch.setattr(FightJob, "__call__", counted)
        with pytest.raises(ScriptEndedError):
            cli(f"watch {roster} {FLAGS} {flags}")
        fights = [after - before for before, after in zip(script.played, script.played[1:], strict=False)]
        return Watched(*capsys.readouterr(), fights, script.files)

    return run


@pytest.fixture
def check(cli):
    return lambda flags="": json.loads(cli(f"check units.csv {FLAGS} --format json {flags}").out)


def changes(document):
    return {each["name"]: each for each in document["changes"]}


def worth(document):
    return {each["name"]: each["fair_points"] for each in document["units"]}


@pytest.mark.slow
def test_on_a_table_the_players_stay_until_a_scenario_that_the_game_names_is_edited(watch):
    rules = (EXAMPLES / "warcry.py").read_text().replace("scenarios=MISSIONS", 'scenarios=["usual.toml"]')
    Path("warband.py").write_text(rules)
    Path("usual.toml").write_text(ONE_OBJECTIVE)
    Path("units.csv").write_text(FOUR_FIGHTERS)
    shutil.copy(EXAMPLES / "warcry_weapons.csv", "weapons.csv")
    steps = edit("Cleaver,0,1,3", "Cleaver,0,1,6", "weapons.csv"), edit("x = 15", "x = 5", "usual.toml")
    run = watch(*steps, flags="--format json --weapons weapons.csv --effort quick --budget 600")
    assert run.events == ["prices", "rough", "refined", "rough", "refined"]
    first, _, rearmed, _, moved = run.documents
    assert changes(rearmed)["Stoker"]["edit"] == "Cleaver redefined"
    assert changes(rearmed)["Stoker"]["change"] > 0.05
    assert first["players"] == rearmed["players"] != moved["players"]
    assert moved["changed_files"] == ["usual.toml"]
    assert {"usual.toml", "weapons.csv"} <= run.files


def test_after_many_saves_the_prices_are_those_of_check(watch, check):
    """The last edit gives a bow to a unit that used to charge, so even its rough price needs another doctrine."""
    run = watch(edit("Ogre,60,3", "Ogre,60,5"), edit("1,4,5,1,6,", "1,4,5,1,6,36"))
    assert run.events == ["prices", "rough", "refined", "rough", "refined"]
    *_, before, rough, refined = run.documents
    fresh = check()
    assert (refined["units"], refined["doctrines"]) == (fresh["units"], fresh["doctrines"])
    assert refined["doctrines"]["Spearman"] != before["doctrines"]["Spearman"]
    guess, final = (changes(each)["Spearman"] for each in (rough, refined))
    assert guess["new"]["low"] < worth(fresh)["Spearman"] < guess["new"]["high"] < 1.25 * guess["new"]["low"]
    assert guess["new"]["verdict"] is None
    assert (final["edit"], final["changed"]) == ("reach 1 to 36", True)
    assert final["old"]["fair_points"] == worth(before)["Spearman"]


def test_points_names_and_copies_need_no_fights(watch):
    twin = edit("Knight,33,2,3,3,2,10,", "Knight,33,2,3,3,2,10,\nPaladin,33,2,3,3,2,10,")
    run = watch(edit("Ogre,60", "Ogre,33"), edit("Ogre", "Brute"), twin, flags="--format json --anchor Knight")
    first, points, name, copy = run.documents
    assert run.fights == [0, 0, 0]
    ogre = changes(points)["Ogre"]
    assert (ogre["edit"], ogre["old"]["verdict"], ogre["new"]["verdict"]) == ("points 60 to 33", "over-costed", "fair")
    assert [(each["name"], each["edit"]) for each in name["changes"]] == [("Brute", "renamed from Ogre")]
    assert [(each["name"], each["edit"]) for each in copy["changes"]] == [("Paladin", "added")]
    expected = {name.replace("Ogre", "Brute"): fair for name, fair in worth(first).items()} | {"Paladin": 33}
    assert worth(copy) == pytest.approx(expected)


def test_what_a_designer_reads(watch):
    doubled = edit(UNITS, UNITS.replace(",10,1,4", ",20,1,4").replace(",33,", ",66,").replace(",60,", ",120,"))
    run = watch(edit("Ogre", "Ogre"), doubled, edit("Spearman,20,1", "Spearman,20,3"), flags="")
    lines = [" ".join(line.split()) for line in run.out.splitlines()]
    for words in (
        "Watching units.csv and warband.py.",
        "Saved. Nothing that bears on a price has changed",
        "need no fights.",
        "The scale moved, so every worth rose by 100%.",
        "No verdict changed.",
        "Saved. Rough prices, from 2,000 fights a unit.",
        "Spearman attacks 1 to 3",
        "Refined, from 2,000 fights a unit. Changed beyond noise",
        "Spearman: 20 points, worth",
    ):
        lines = lines[next(place for place, line in enumerate(lines) if words in line) :]


@pytest.mark.slow
def test_units_come_and_go_and_become_unbeatable(watch):
    god = edit("Ogre,60,3,4,5,4,6,", "Ogre,60,10,2,2,20,24,48")
    run = watch(edit("Knight,33,2,3,3,2,10,", "Slave,4,1,6,7,1,6,\nSerf,4,1,6,7,1,5,"), god)
    _, rough, swapped, rough_again, last = run.documents
    for each in (rough, swapped):
        edits = {name: change["edit"] for name, change in changes(each).items() if change["edit"]}
        assert edits == {"Slave": "added", "Serf": "added", "Knight": "removed"}
    for ogre in (changes(each)["Ogre"] for each in (rough_again, last)):
        assert (ogre["changed"], ogre["new"]["fair_points"]) == (True, None)
        assert ogre["new"]["reason"].startswith("Unbeatable")


def test_a_later_save_abandons_the_refining(watch):
    first, second = edit("Ogre,60,3", "Ogre,60,4"), edit("Ogre,60,4", "Ogre,60,5")
    run = watch(first, During(8000, second))
    assert run.events == ["prices", "rough", "rough", "refined"]
    assert changes(run.documents[-1])["Ogre"]["edit"] == "attacks 3 to 5"
    assert run.fights[0] < 0.6 * run.fights[1]


def test_a_later_save_of_points_lets_the_refining_finish(watch):
    run = watch(edit("Ogre,60,3", "Ogre,60,4"), During(12_000, edit("Ogre,60", "Ogre,50")))
    assert run.events == ["prices", "rough", "refined", "refined"]
    assert [changes(each)["Ogre"]["edit"] for each in run.documents[2:]] == ["attacks 3 to 4", "points 60 to 50"]


def test_broken_files_show_their_problems_and_the_watch_goes_on(watch):
    save("units.csv", "")
    edit("def strike(", "def strike((", "warband.py")()
    run = watch(
        edit("def strike((", "def strike(", "warband.py"),
        lambda: save("units.csv", UNITS),
        edit("Ogre,60,3", "Ogre,60,x"),
        Path("units.csv").unlink,
        lambda: Path("units.csv").write_bytes(b"PK\x03\x04 half a workbook"),
        lambda: save("units.csv", UNITS.replace("Knight", "Rider")),
        lambda: save("units.csv", UNITS),
        edit("attacker.skill", "attacker.skil", "warband.py"),
        edit("attacker.skil)", "attacker.skill)  # mended", "warband.py"),
        flags="--format json --anchor Knight",
    )
    assert run.events == [*["problem"] * 2, "prices", *["problem"] * 4, "unchanged", "problem", "unchanged"]
    problems = [each["problem"] for each in run.documents if each["event"] == "problem"]
    expected = ["warband.py, line 14", "is empty", "'x'", "cannot be read", "incomplete", "'Knight'", "'skil'"]
    assert all(words in problem and words in run.err for words, problem in zip(expected, problems, strict=True))


@pytest.mark.slow
def test_house_rules_and_new_columns(watch, check):
    """With no saves the Knight loses most, since it has the best armour."""
    save("house.py", HOUSE_RULE.replace("return successes", "return game.steps.strike(dice, attacker, defender, 1)  #"))
    save("house.py", "from warband import game\n" + Path("house.py").read_text())

    def add_luck():
        edit("    move =", '    luck = Number("more dice", 0, 5, 0)\n    move =', "warband.py")()
        edit("attacker.attacks", "attacker.attacks + attacker.luck", "house.py")()
        save("units.csv", UNITS.replace("reach", "reach,luck").replace("1,6,\n", "1,6,,3\n"))

    flags = "--rules house.py --anchor Ogre"
    run = watch(lambda: save("house.py", HOUSE_RULE), add_luck, flags=f"--format json {flags}")
    first, _, ruled, _, lucky = run.documents
    assert (ruled["changed_files"], changes(ruled)["Knight"]["changed"]) == (["house.py"], True)
    assert worth(ruled)["Knight"] < 0.9 * worth(first)["Knight"]
    assert changes(lucky)["Spearman"]["edit"] == "luck blank to 3"
    assert worth(lucky)["Spearman"] > 1.5 * worth(ruled)["Spearman"]
    assert lucky["units"] == check(flags)["units"]


def test_a_file_that_the_rules_import_is_watched(watch):
    save("warband_numbers.py", "PIERCING = 0\n")
    edit("from warodds", "from warband_numbers import PIERCING\nfrom warodds", "warband.py")()
    edit("D6, defender.armour", "D6, defender.armour + PIERCING", "warband.py")()
    run = watch(edit("0", "(", "warband_numbers.py"), edit("(", "3", "warband_numbers.py"))
    assert run.events == ["prices", "problem", "rough", "refined"]
    assert run.files == {"units.csv", "warband.py", "warband_numbers.py"}
    assert changes(run.documents[-1])["Knight"]["change"] < -0.1


@pytest.mark.parametrize(
    ("file", "statement"),
    [
        ("late.py", "import late"),
        ("late.py", "late = __import__('late')"),
        ("parts/late.py", "from parts import late"),
    ],
)
def test_a_file_that_is_imported_inside_a_rule_is_watched(watch, check, file, statement):
    Path("parts").mkdir()
    save(file, "PIERCING = 0\n")
    edit("    hits =", f"    {statement}\n    hits =", "warband.py")()
    edit("D6, defender.armour", "D6, defender.armour + late.PIERCING", "warband.py")()
    steps = [edit("Ogre,60", "Ogre,50"), edit("0", "(", file), edit("(", "3", file), edit("Ogre,50,3", "Ogre,50,4")]
    run = watch(*steps)
    assert run.events == ["prices", "refined", "problem", "rough", "refined", "rough", "refined"]
    assert (run.files, run.fights[0]) == ({"units.csv", "warband.py", "late.py"}, 0)
    pierced, last = run.documents[4], run.documents[6]
    assert (pierced["changed_files"], last["changed_files"]) == ([Path(file).name], [])
    assert (changes(pierced)["Knight"]["changed"], changes(pierced)["Knight"]["change"] < -0.1) == (True, True)
    neighbours.forget()
    edit("late.PIERCING", "3", "warband.py")()
    assert last["units"] == check()["units"]


def test_the_next_command_sees_an_edit_to_a_neighbour_within_the_same_second(cli):
    def chance(need):
        Path("late.py").write_text(f"NEED = {need}\n")
        os.utime("late.py", (1_000_000_000, 1_000_000_000))
        neighbours.forget()  # as a new process would
        line = "odds warband attack --rules warband.py --roster units.csv --attacker Spearman --defender Spearman"
        return json.loads(cli(f"{line} --show damage --format json").out)["rows"][1]["fraction"]

    edit("    hits =", "    import late\n    hits =", "warband.py")()
    edit("attacker.skill", "late.NEED", "warband.py")()
    assert [chance(need) for need in (4, 6)] == ["1/3", "1/9"]


@pytest.mark.slow
def test_options_in_mixed_armies(watch, check):
    save("options.csv", "unit,option,points,attacks,wounds\nKnight,Lance,1,+1,\n")
    steps = [
        edit("Lance,1", "Spear,6", "options.csv"),
        edit("6,+1,", "6,+3,\nOgre,Fat,5,,+2", "options.csv"),
        edit("Knight,33,2,3,3,2", "Knight,33,2,3,3,6"),
    ]
    run = watch(*steps, flags="--format json --options options.csv")
    first, renamed, rough, stronger, rough_units, last = run.documents
    assert "options.csv" in run.files
    assert run.fights[0] == 0
    assert changes(renamed)["Knight with Spear"]["edit"] == "renamed from Lance, points 1 to 6"
    assert worth(stronger) == worth(first)
    for each in (rough, stronger):
        spear = changes(each)["Knight with Spear"]
        assert (spear["edit"], spear["changed"]) == ("effect attacks +1 to attacks +3", True)
        assert spear["new"]["low"] > spear["old"]["high"]
        assert changes(each)["Ogre with Fat"]["edit"] == "added"
    fresh, guess = check("--options options.csv"), changes(rough_units)["Knight"]["new"]
    assert (last["armies"], last["units"], last["options"]) == ("mixed", fresh["units"], fresh["options"])
    assert guess["low"] < worth(fresh)["Knight"] < guess["high"]
    spear = changes(last)["Knight with Spear"]  # a knight that lives longer strikes with it more often
    assert (spear["edit"], spear["changed"], spear["change"] > 0) == (None, True, True)


def test_a_workbook_that_is_saved_again_has_not_changed(watch):
    roster = read_roster("units.csv", game=read_rules(Path("warband.py")).games[0])
    roster.save("units.xlsx")
    run = watch(
        lambda: roster.save("units.xlsx", overwrite=True),
        lambda: roster.save("units.xlsx", {"Ogre": {"points": 30}}, overwrite=True),
        roster="units.xlsx",
    )
    assert run.events == ["prices", "unchanged", "refined"]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("urban-war-sample", "warodds init urban-war -o"),
        ("nothing.csv", "cannot watch nothing.csv: there is no such file"),
        (".", "not an ordinary file"),
        ("units.csv --rules nothing.py", "cannot watch nothing.py"),
        ("units.csv --rules warband.py --options nothing.csv", "cannot watch nothing.csv"),
        ("units.csv --rules warband.py --scenario near,nothing.toml", "cannot watch nothing.toml"),
        ("units.csv --trials many", "trials: 'many'"),
        ("units.csv --rules warband.py --tactics dance", "tactics: 'dance'"),
        ("units.csv --rules warband.py --anchor Nobody", "'Nobody' is not known"),
        ("units.csv --rules warband.py --field enemies", "no two factions"),
        ("units.csv --format csv", "'csv' is not one of"),
        ("units.csv -o prices.txt", "No such option"),
    ],
)
def test_a_bad_command_line_is_refused(cli, monkeypatch, line, words):
    monkeypatch.setattr(saves, "Saves", lambda: Script([]))
    run = cli(f"watch {line}")
    assert (run.status, run.out) == (2, "")
    assert words in run.err


def test_lock_files_are_ignored_and_a_rename_is_a_save():
    with saves.Saves() as listener:
        listener.follow([Path("units.csv")])
        for name in ("~$units.csv", ".~lock.units.csv#", "units.csv~"):
            Path(name).write_text("locked")
        Path("units.csv").read_text()
        assert not listener.wait(0.3)
        save("units.csv", UNITS)
        assert listener.wait(PATIENCE)


@pytest.mark.parametrize("has_fine_times", [True, False])
def test_each_of_several_saves_within_a_second_is_seen(monkeypatch, has_fine_times):
    if not has_fine_times:
        monkeypatch.setattr(saves, "_stamp_of", lambda path: path.stat().st_size)
    with saves.Saves() as listener:
        listener.follow([Path("units.csv")])
        for points in (61, 62, 63):
            Path("units.csv").write_text(UNITS.replace("60", str(points)))
            os.utime("units.csv", (1_000_000_000, 1_000_000_000))
            listener.follow([Path("units.csv"), Path("warband.py")])
            assert listener.wait(5)
        assert not listener.wait(0.3)


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege")
def test_a_link_is_followed():
    Path("elsewhere").mkdir()
    Path("units.csv").replace("elsewhere/real.csv")
    Path("units.csv").symlink_to("elsewhere/real.csv")
    with saves.Saves() as listener:
        listener.follow([Path("units.csv")])
        save("elsewhere/real.csv", UNITS)
        assert listener.wait(PATIENCE)


def test_ctrl_c_is_not_lost_in_a_finaliser():
    class OldPrices:
        def __del__(self):
            raise KeyboardInterrupt

    with saves.Saves() as listener:
        OldPrices()
        with pytest.raises(KeyboardInterrupt):
            listener.wait(0.01)


def test_a_locked_file_is_tried_again_with_no_save_and_its_problem_is_shown_once(monkeypatch, capsys):
    monkeypatch.setattr(patience, "GRACE_SECONDS", 0.01)
    monkeypatch.setattr(patience, "RETRY_SECONDS", 0.01)
    locked = [True] * 3

    def read():
        if locked and locked.pop():
            raise FileError("it is in use.") from PermissionError()
        return "read"

    with saves.Saves() as listener:
        assert patience.once_sound(read, lambda: [Path("units.csv")], listener, Screen(as_json=False)) == "read"
    assert capsys.readouterr().err.count("it is in use.") == 1


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_a_real_watch_through_a_pipe():
    def next_of(event):
        """A slow save may be seen more than once."""
        while (document := json.loads(lines.get(timeout=PATIENCE)))["event"] != event:
            assert document["event"] in ("unchanged", "problem")
        return document

    lines = queue.Queue()
    with subprocess.Popen(
        [*WARODDS, "watch", "units.csv", *FLAGS.split(), "--format", "json"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        env={name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        reader = threading.Thread(target=lambda: list(map(lines.put, process.stdout)))
        reader.start()
        try:
            first = next_of("prices")
            edit("Ogre,60,3", "Ogre,60,x")()
            while "'x'" not in next_of("problem")["problem"]:
                pass
            edit("Ogre,60,x", "Ogre,60,6")()
            assert changes(next_of("rough"))["Ogre"]["edit"] == "attacks 3 to 6"
            later = worth(next_of("refined"))
            process.send_signal(signal.SIGINT)
            assert process.wait(PATIENCE) == 130
        finally:
            process.kill()
            reader.join()
        errors = process.stderr.read()
    assert later["Ogre"] / later["Knight"] > 1.2 * worth(first)["Ogre"] / worth(first)["Knight"]
    assert errors.endswith("Stopped.\n")
    assert "Traceback" not in errors
