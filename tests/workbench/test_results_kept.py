"""Which results the workbench keeps, and when they are out of date."""

import threading

import pytest

from saving import BRUTE, HEADER, TROOPER, as_xlsx
from warodds.workbench import jobs, shelf
from warodds.workbench.studio import Studio
from warodds.workspace.live_rules import LiveRules
from warodds.workspace.sources import Sources


def test_a_report_outlasts_any_number_of_other_jobs():
    kept = jobs.Jobs([])
    for key in [("report",), *(("odds", number) for number in range(2 * jobs.MOST_KEPT))]:
        kept.start(key, "", 0, lambda _: "done")
        while kept.get(key).is_running:
            pass
    assert (kept.get(("report",)).result, kept.get(("odds", 0))) == ("done", None)


def test_a_download_lasts_while_its_link_is_on_a_page():
    kept = shelf.Shelf()
    for number in range(2 * shelf.MOST_KEPT):
        kept.put(lambda _: b"made", lambda number=number: number == 0)
    assert [kept.answer(number, "cards.pdf").status_code for number in (0, 1)] == [200, 404]


@pytest.mark.filterwarnings("ignore::warodds.RosterWarning")
def test_hiding_a_row_outdates_what_was_published(tmp_path, monkeypatch):
    monkeypatch.setattr("warodds.workbench.journal.user_state_path", lambda *_, **__: tmp_path / "state")
    monkeypatch.setattr("warodds.workbench.repricer.Repricer.order", lambda *_: None)
    studio, file, editions = Studio(Sources(LiveRules([]), []), {"seed": 1}, "en"), tmp_path / "army.xlsx", []
    studio.start()
    for options in ({}, {"level": 1}, {"hidden": True}):
        rows = {"Units": [HEADER, TROOPER, BRUTE]}
        file.write_bytes(as_xlsx(rows, lambda _, sheet, options=options: sheet.set_row(2, None, None, options)))
        studio.open(str(file))
        editions.append(studio.bench.edition)
        studio.close()
    assert editions[0] == editions[1] != editions[2]


def test_no_thread_works_until_the_server_has_started(tmp_path, monkeypatch):
    monkeypatch.setattr("warodds.workbench.journal.user_state_path", lambda *_, **__: tmp_path / "state")
    studio, before = Studio(Sources(LiveRules([]), []), {"seed": 1}, "en"), set(threading.enumerate())
    studio.open("urban-war-sample")
    assert set(threading.enumerate()) <= before
    studio.close()
