"""Editing, saving, and saves by other programs, with no page."""

import runpy
import shutil

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from saving import BRUTE, HEADER, TROOPER, as_ods, as_text, as_xlsx, changed
from support import AWKWARD_NAMES, EXAMPLES
from warodds import WaroddsError, read_roster
from warodds.errors import RosterError
from warodds.game import bundled_games
from warodds.rosters.editing.applying import with_points, with_stats
from warodds.rosters.editing.panes import panes_of
from warodds.rosters.editing.saving import outdated_formulas
from warodds.rosters.editing.working_copy import WorkingCopy
from warodds.rosters.reading import ReadOptions
from warodds.rosters.weapon_stats import tunable_stats, with_tuned_stats
from warodds.workbench.desk import Desk

pytestmark = pytest.mark.filterwarnings("ignore::warodds.RosterWarning")

KINDS = [game.unit for game in bundled_games()]
SCOUT = changed(TROOPER, name="Scout", points=14, mv=6)
ROWS = [HEADER, TROOPER, BRUTE, SCOUT]
WRITERS = {"csv": as_text, "xlsx": lambda rows: as_xlsx({"Units": rows})}


@pytest.fixture(autouse=True)
def _own_state(tmp_path, monkeypatch):
    monkeypatch.setattr("warodds.workbench.journal.user_state_path", lambda *_, **__: tmp_path / "state")
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")


@pytest.fixture
def path(tmp_path):
    return lambda name: tmp_path / "work" / name


def opened(file, content=None, kinds=KINDS, title=None, **how):
    if content is not None:
        file.write_bytes(content)
    return Desk(WorkingCopy.opened(file, kinds, ReadOptions(**how)), kinds, title)


def type_in(desk, row, pane=0, kinds=KINDS, **values):
    where = panes_of(desk.copy.layout(kinds))[pane]
    desk.edit(where.cells_for(desk.copy, {row: {name.rstrip("_"): str(value) for name, value in values.items()}}))


def type_row(desk, number, row):
    type_in(desk, number, **{name: "" if value is None else value for name, value in zip(HEADER, row, strict=True)})


def columns(roster, *names):
    return [tuple(unit.columns()[name] for name in names) for unit in roster]


@pytest.mark.parametrize(("separator", "line_end", "encoding"), [(",", "\r\n", "utf-8-sig"), (";", "\n", "utf-16")])
def test_a_save_changes_no_byte_but_those_of_the_cells(path, separator, line_end, encoding):
    def file_of(*rows):
        return as_text([["My army"], [], HEADER, *rows], separator, line_end, encoding)

    desk = opened(path("army.csv"), file_of(changed(TROOPER, points="20 pts", range='24"'), SCOUT))
    type_in(desk, 5, sh=6)
    type_row(desk, 6, changed(SCOUT, name="Żołnierz; jr"))
    desk.save(KINDS)
    assert path("army.csv").read_bytes() == file_of(
        changed(TROOPER, points="20 pts", range='24"'), changed(SCOUT, sh=6), changed(SCOUT, name="Żołnierz; jr")
    )
    assert not desk.copy.edits


def test_a_row_is_added_after_a_last_line_that_has_no_end(path):
    desk = opened(path("army.csv"), as_text([HEADER, TROOPER]).rstrip())
    type_row(desk, 3, SCOUT)
    desk.save(KINDS)
    assert path("army.csv").read_bytes() == as_text([HEADER, TROOPER, SCOUT])


def test_a_workbook_keeps_its_formulas_and_its_table_grows(path):
    def extras(workbook, sheet):
        sheet.add_table(0, 0, 3, len(HEADER) - 1, {"columns": [{"header": each} for each in HEADER]})
        workbook.add_worksheet("Sums").write_formula("A1", "=1+2", None, 3)

    desk = opened(path("army.xlsx"), as_xlsx({"Units": ROWS}, extras))
    type_row(desk, 5, changed(TROOPER, name="007"))
    type_in(desk, 2, points=22.5, max=3)
    desk.save(KINDS)
    book = openpyxl.load_workbook(path("army.xlsx"))
    rows = [list(row) for row in book["Units"].iter_rows(values_only=True)]
    assert rows[0] == [*HEADER, "max"]
    assert rows[1:] == [
        [*changed(TROOPER, points=22.5), 3],
        [*BRUTE, None],
        [*SCOUT, None],
        [*changed(TROOPER, name="007"), None],
    ]
    assert (book["Sums"]["A1"].value, book["Units"].tables["Table1"].ref) == ("=1+2", "A1:S5")


@pytest.mark.parametrize("kind", WRITERS)
@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_a_name_stays_text(path, kind, name):
    desk = opened(path(f"army.{kind}"), WRITERS[kind](ROWS))
    type_in(desk, 2, name=name)
    desk.save(KINDS)
    assert read_roster(path(f"army.{kind}")).names == [name, "Brute", "Scout"]
    if kind == "xlsx":
        assert openpyxl.load_workbook(path("army.xlsx"))["Units"]["A2"].data_type == "s"
    else:
        assert not path("army.csv").read_text().splitlines()[1].startswith("=")


def test_undo_and_redo_retrace_any_edits_even_past_a_save(path):
    @given(
        st.lists(
            st.tuples(st.integers(2, 4), st.sampled_from(["sh", "t", "points"]), st.integers(1, 9), st.booleans()),
            max_size=6,
        )
    )
    def check(edits):
        desk = opened(path("army.csv"), as_text(ROWS))
        history = [columns(desk.copy.roster(KINDS), "sh", "t", "points")]
        for row, column, value, is_saved in edits:
            expected = [list(each) for each in history[-1]]
            expected[row - 2][["sh", "t", "points"].index(column)] = value
            now = list(map(tuple, expected))
            history += [now] * (now != history[-1])
            type_in(desk, row, **{column: value})
            if is_saved:
                desk.save(KINDS)
        for step, states in ((desk.undo, history[::-1]), (desk.redo, history)):
            for state in states:
                assert columns(desk.copy.roster(KINDS), "sh", "t", "points") == state
                step()
        desk.revert()
        desk.close()

    check()


def test_a_bad_cell_opens_and_is_never_saved(path):
    desk = opened(path("army.csv"), content := as_text([HEADER, changed(TROOPER, t=44), BRUTE]))
    type_in(desk, 3, sh=2)
    with pytest.raises(WaroddsError, match="from 1 to 10"):
        desk.save(KINDS)
    assert (path("army.csv").read_bytes(), len(desk.copy.edits)) == (content, 1)
    type_in(desk, 2, t=4)
    desk.save(KINDS)
    assert path("army.csv").read_bytes() == as_text([HEADER, TROOPER, changed(BRUTE, sh=2)])


@pytest.mark.parametrize("kind", WRITERS)
def test_a_total_with_no_label_follows_the_points(path, kind):
    desk = opened(file := path(f"army.{kind}"), WRITERS[kind]([*ROWS, ["", "", 89.5]]))
    type_in(desk, 2, points=30, t=44)
    with pytest.raises(RosterError) as refusal:
        desk.copy.roster(KINDS)
    assert [(each.row, each.column) for each in refusal.value.problems] == [(2, "t")]
    type_in(desk, 2, t=4)
    type_row(desk, 4, [None] * len(HEADER))
    desk.save(KINDS)
    assert columns(read_roster(file), "name", "points") == [("Trooper", 30), ("Brute", 55.5)]
    assert panes_of(desk.copy.layout(KINDS))[0].rows(desk.copy)[5] == {2: "85.5"}


def test_a_formula_is_neither_lost_nor_taken_at_an_outdated_value(path):
    desk = opened(
        path("army.xlsx"),
        content := as_xlsx({"Units": ROWS}, lambda _, sheet: sheet.write_formula("C2", "=E2*5", None, 20)),
    )
    type_in(desk, 3, sh=2)
    assert not outdated_formulas(desk.copy, desk.copy.roster(KINDS))
    type_in(desk, 2, sh=5)
    assert [each.name for each in outdated_formulas(desk.copy, desk.copy.roster(KINDS))] == ["C2"]
    with pytest.raises(WaroddsError, match="would lose its formulas in Units!C2"):
        desk.save(KINDS)
    assert path("army.xlsx").read_bytes() == content


def test_an_ods_file_is_saved_as_a_workbook_beside_it(path):
    desk = opened(path("army.ods"), content := as_ods({"Units": ROWS}))
    type_in(desk, 4, mv=7)
    assert not desk.can_save_in_place
    desk.save_as("army.xlsx", KINDS)
    assert (read_roster(path("army.xlsx"))["Scout"].mv, path("army.ods").read_bytes()) == (7, content)
    assert (desk.name, desk.can_save_in_place) == ("army.xlsx", True)


@pytest.mark.parametrize(
    "name",
    [
        "../up.csv",
        "/tmp/a.csv",
        "a\\b.csv",
        "C:x.csv",
        "rules.py",
        ".hidden.csv",
        "",
        "army.csv",
        "link.csv",
        "a\0.csv",
    ],
)
def test_a_new_name_is_only_ever_a_new_spreadsheet_beside_the_roster(path, tmp_path, name):
    desk = opened(path("army.csv"), content := as_text(ROWS))
    path("link.csv").symlink_to(tmp_path / "elsewhere.csv")
    type_in(desk, 2, sh=5)
    with pytest.raises(WaroddsError):
        desk.save_as(name, KINDS)
    assert sorted(each.name for each in (*tmp_path.iterdir(), *path("").iterdir())) == [
        "army.csv",
        "link.csv",
        "state",
        "work",
    ]
    assert path("army.csv").read_bytes() == content


@pytest.mark.parametrize("kind", WRITERS)
def test_a_save_by_another_program_is_picked_up_or_else_combined(path, kind):
    write, file = WRITERS[kind], path(f"army.{kind}")
    desk = opened(file, write(ROWS))
    file.write_bytes(write([HEADER, changed(TROOPER, w=2), BRUTE, SCOUT]))
    desk.look_at_the_disk(KINDS)
    assert (desk.theirs, desk.copy.roster(KINDS)["Trooper"].w) == (None, 2)

    type_in(desk, 2, sh=6, points=25)
    type_in(desk, 3, t=7)
    type_in(desk, 4, mv=8)
    type_row(desk, 5, changed(SCOUT, name="Mine"))
    theirs = [
        HEADER,
        changed(SCOUT, name="Ranger"),
        changed(SCOUT, name="Theirs", cd=9),
        changed(TROOPER, w=2, points=30),
    ]
    file.write_bytes(content := write([[row[0], *row[:0:-1]] for row in theirs]))
    with pytest.raises(WaroddsError, match="has changed since it was read"):
        desk.save(KINDS)
    desk.look_at_the_disk(KINDS)
    assert list(desk.merge.clashes.values()) == [("Trooper Garrison", "points", "30", "25")]
    desk.combine(KINDS)
    assert columns(desk.copy.roster(KINDS), "name", "points", "sh", "t", "cd", "mv") == [
        ("Ranger", 14, 4, 4, 6, 8),
        ("Theirs", 14, 4, 4, 9, 6),
        ("Trooper", 25, 6, 4, 6, 4),
        ("Brute", 55.5, 1, 7, 7, 4),
        ("Mine", 14, 4, 4, 6, 6),
    ]
    desk.undo()
    assert columns(desk.copy.roster(KINDS), "points", "sh")[2] == (30, 6)
    assert file.read_bytes() == content


def test_a_cell_that_is_typed_during_a_conflict_is_listed_if_it_clashes(path):
    desk = opened(path("army.csv"), as_text(ROWS))
    type_in(desk, 2, sh=6)
    path("army.csv").write_bytes(as_text([HEADER, changed(TROOPER, points=30), BRUTE, SCOUT]))
    desk.look_at_the_disk(KINDS)
    type_in(desk, 2, points=25)
    assert list(desk.merge.clashes.values()) == [("Trooper Garrison", "points", "30", "25")]
    desk.undo()
    assert not desk.merge.clashes


def test_my_side_of_a_conflict_can_go_to_a_copy(path):
    desk = opened(path("army.csv"), as_text(ROWS))
    type_in(desk, 2, sh=6)
    path("army.csv").write_bytes(theirs := as_text([HEADER, BRUTE]))
    desk.look_at_the_disk(KINDS)
    desk.set_mine_aside("mine.csv", KINDS)
    assert path("mine.csv").read_bytes() == as_text([HEADER, changed(TROOPER, sh=6), BRUTE, SCOUT])
    assert (path("army.csv").read_bytes(), desk.copy.roster(KINDS).names) == (theirs, ["Brute"])


def test_a_file_that_is_half_written_or_gone_loses_no_edit(path):
    desk = opened(path("army.xlsx"), content := as_xlsx({"Units": ROWS}))
    type_in(desk, 2, sh=6)
    path("army.xlsx").write_bytes(content[:900])
    desk.look_at_the_disk(KINDS)
    assert "damaged or incomplete" in desk.trouble
    path("army.xlsx").unlink()
    desk.save(KINDS)
    desk.look_at_the_disk(KINDS)
    assert (desk.trouble, read_roster(path("army.xlsx"))["Trooper"].sh) == ("", 6)


def test_edits_come_back_and_two_workbenches_keep_their_own(path):
    first, second = opened(path("army.csv"), as_text(ROWS)), opened(path("army.csv"))
    type_in(first, 2, sh=6)
    type_in(second, 2, sh=7)
    assert not opened(path("army.csv")).copy.edits
    first.close()
    second.close()
    path("army.csv").write_bytes(as_text([HEADER, BRUTE, TROOPER]))
    again = [opened(path("army.csv")) for _ in range(2)]
    for desk in again:
        desk.combine(KINDS)
    assert sorted(columns(desk.copy.roster(KINDS), "name", "sh") for desk in again) == [
        [("Brute", 1), ("Trooper", sh)] for sh in (6, 7)
    ]


@pytest.mark.parametrize(
    ("pattern", "content"),
    [("edits.json", b'{"format": 1, "fi'), ("edits.json", b"[]"), ("?" * 64, as_text([HEADER, BRUTE]))],
)
def test_a_damaged_journal_is_set_aside_and_the_roster_opens(path, tmp_path, pattern, content):
    desk = opened(path("army.csv"), as_text(ROWS))
    type_in(desk, 2, sh=6)
    desk.close()
    (file := next(tmp_path.glob(f"state/*/*/{pattern}"))).write_bytes(content)
    desk = opened(path("army.csv"))
    assert (desk.copy.edits, desk.theirs) == ({}, None)
    type_in(desk, 2, sh=7)
    desk.close()
    assert (desk.damaged_journal / file.name).read_bytes() == content
    again = opened(path("army.csv"))
    assert (list(again.copy.edits.values()), again.damaged_journal) == (["7"], None)


def test_a_state_folder_that_cannot_be_written_is_an_error_with_a_remedy(path, tmp_path):
    (tmp_path / "state").write_text("not a folder")
    with pytest.raises(WaroddsError, match=r"unsaved edits cannot be kept in .*XDG_STATE_HOME"):
        opened(path("army.csv"), as_text(ROWS))


def test_only_the_tables_that_were_edited_are_written_and_a_copy_has_them_all(path):
    kinds = [runpy.run_path(str(EXAMPLES / "age_of_fantasy.py"))["game"].unit]
    tables = {
        name: shutil.copy(EXAMPLES / f"age_of_fantasy_{name}.csv", path(f"{name}.csv"))
        for name in ("units", "weapons", "special", "options")
    }
    before = {name: file.read_bytes() for name, file in tables.items()}
    desk = opened(tables.pop("units"), kinds=kinds, **tables)
    type_in(desk, 2, pane=1, kinds=kinds, attacks=7)
    desk.save(kinds)
    assert [name for name in before if path(f"{name}.csv").read_bytes() != before[name]] == ["weapons"]
    saved = {name: path(f"{name}.csv").read_bytes() for name in before}
    type_in(desk, 2, pane=1, kinds=kinds, attacks=8)
    notes = desk.save_as("new.csv", kinds)
    assert {name: path(f"{name}.csv").read_bytes() for name in before} == saved
    assert path("new-weapons.csv").read_bytes() == saved["weapons"].replace(b",7,", b",8,", 1)
    assert sorted(each.name for each in desk.paths) == [
        "new-options.csv",
        "new-special.csv",
        "new-weapons.csv",
        "new.csv",
    ]
    assert len(notes) == 3


def test_a_bundled_roster_is_saved_whole_and_never_in_place(path):
    desk = opened("urban-war-army-list", title="urban-war-army-list")
    type_in(desk, 3, pane=1, damage=5)
    assert not desk.can_save_in_place
    desk.save_as("mine.xlsx", KINDS)
    mine, bundled = read_roster(path("mine.xlsx")), read_roster("urban-war-army-list")
    assert [each.name for each in (*mine, *mine.options)] == [each.name for each in (*bundled, *bundled.options)]
    assert [each["Trooper"].listing.weapons[0].dam for each in (mine, bundled)] == [5, 4]


def test_points_are_typed_in_the_files_own_way_with_a_column_if_it_has_none(path):
    rows = [[cell for name, cell in zip(HEADER, row, strict=True) if name != "points"] for row in ROWS]
    desk = opened(path("army.csv"), as_text(rows, ";"))
    desk.edit(with_points(desk.copy, desk.copy.roster(KINDS), {"Trooper": 12.5, "Scout": 9}))
    desk.save(KINDS)
    ends = [line.rpartition(";")[2] for line in path("army.csv").read_text().splitlines()]
    assert ends == ["points", "12,5", "yes", "9"]


def test_a_tuned_weapon_is_copied_if_others_have_it_and_options_follow():
    desk = opened("urban-war-army-list", title="urban-war-army-list")
    for name, stats in (("Trooper", {"missile dam": 6, "t": 5}), ("Militia", {"missile range": 27})):
        desk.edit(with_stats(desk.copy, desk.copy.roster(KINDS), name, stats))
    roster = desk.copy.roster(KINDS)

    def guns(name):
        return [(each.name, each.range, each.dam) for each in roster[name].listing.weapons if each.range]

    assert (roster["Trooper"].t, roster.problems) == (5, ())
    assert [guns(name) for name in ("Trooper", "Sergeant", "Militia")] == [
        [("Trooper Rifle", 24, 6)],
        [("Rifle", 24, 4)],
        [("Old rifle", 27, 3)],
    ]
    assert [name for name, *_ in guns("Trooper with Flamer")] == ["Flamer"]


@pytest.mark.parametrize("game", ["urban-war", "age-of-fantasy"])
def test_every_stat_that_can_be_tuned_can_be_typed(game):
    if game == "urban-war":
        copy, kinds = WorkingCopy.opened("urban-war-army-list", KINDS, ReadOptions()), KINDS
    else:
        kinds = [runpy.run_path(str(EXAMPLES / "age_of_fantasy.py"))["game"].unit]
        tables = {name: EXAMPLES / f"age_of_fantasy_{name}.csv" for name in ("weapons", "special", "options")}
        copy = WorkingCopy.opened(EXAMPLES / "age_of_fantasy_units.csv", kinds, ReadOptions(**tables))
    roster = copy.roster(kinds)
    for unit in roster:
        raised = {name: each.value + 1 for name, each in tunable_stats(unit).items()}
        tuned = {name: with_tuned_stats(unit, {name: value}) for name, value in raised.items()}
        stats = {
            name: value
            for name, value in raised.items()
            if tuned[name] and tunable_stats(tuned[name])[name].value == value
        }
        after = copy.with_cells(with_stats(copy, roster, unit.name, stats)).roster(kinds)
        assert {name: tunable_stats(after[unit.name])[name].value for name in stats} == stats
        others = [each for each in (*roster, *roster.options) if each.base_unit is not unit]
        assert [after[each.name].listing.figures for each in others] == [each.listing.figures for each in others]
        assert not any(each.listing.unplayed for each in after if not roster[each.name].listing.unplayed)


def test_what_is_past_a_limit_or_merged_is_refused_whole(path):
    desk = opened(path("army.xlsx"), as_xlsx({"Units": ROWS}, lambda _, sheet: sheet.merge_range("B2:B3", "Garrison")))
    pane = panes_of(desk.copy.layout(KINDS))[0]
    for cells, why in (
        ({pane.spot(4, 0): "x" * 2001}, "over the limit of 2,000"),
        ({pane.spot(row, 0): "x" for row in range(5, 10_005)}, "10,000 filled rows"),
        ({pane.spot(3, 1): "Swarm"}, "B3 is merged"),
    ):
        with pytest.raises(WaroddsError, match=why):
            desk.edit({pane.spot(4, 4): "5"} | cells)
    assert (desk.copy.edits, desk.can_undo) == ({}, False)
