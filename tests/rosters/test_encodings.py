"""Text in any usual encoding is read, and written back with no other byte changed."""

import codecs

import pytest

from saving import BRUTE, HEADER, TROOPER, as_text, changed
from support import ROOT
from warodds import RosterError, RosterWarning, read_roster
from warodds import urban_war as uw

GERMAN = ["Jäger der Königin", "Große Armbrustschützen", "Wächter für die Brücke", "Söldnerführer", "Späher"]
CODE_PAGES = [
    (["Żołnierz", "Węgierski Koń"], "cp1250"),
    (["Łowca", "Strzelec"], "cp1250"),
    (["Niccolò il più veloce", "Unità d\u2019élite della città", "Guardia di Forlì", "Capo della tribù"], "cp1252"),
    (["Солдат пехоты", "Снайпер"], "cp1251"),
    *((GERMAN, encoding) for encoding in ("cp1252", "mac-roman", "cp850")),
]
"""With only a word or two to go by, a guess may be wrong. That is what the note is for."""


def table(names):
    return [HEADER, *(changed(TROOPER, name=name) for name in names)]


@pytest.mark.parametrize(("names", "encoding"), CODE_PAGES)
def test_a_code_page_is_read_with_a_note_that_shows_its_words(read, names, encoding):
    roster = read(as_text(table(names), encoding=encoding))
    (note,) = roster.notes
    assert roster.names == names
    assert "--encoding" in note
    assert all(repr(word) in note for word in " ".join(names).split() if not word.isascii())


def test_the_note_on_a_long_list_shows_every_letter(read):
    (note,) = read(as_text(table([*(f"Jäger{'a' * n}" for n in range(30)), "Señor"]), encoding="cp1252")).notes
    assert "'Se" in note
    assert "11 more" in note


@pytest.mark.parametrize("encoding", ["cp1252", "cp1250", "iso8859_2", "mac-roman", "cp850", "cp852"])
def test_even_a_wrong_guess_changes_no_other_byte(read, tmp_path, encoding):
    rows = [HEADER, changed(TROOPER, name="Góral ä ç ô"), BRUTE]
    read(as_text(rows, encoding=encoding)).save(tmp_path / "new.csv", {"Brute": {"points": 7}})
    assert (tmp_path / "new.csv").read_bytes() == as_text([*rows[:2], changed(BRUTE, points=7)], encoding=encoding)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_unicode_needs_no_note_and_keeps_its_mark_and_order(read, tmp_path, encoding, mark):
    def content(points):
        return mark.encode(encoding) + as_text([HEADER, changed(TROOPER, name="Żuk", points=points)], encoding=encoding)

    assert read(content(20)).notes == ()
    read(content(20)).save(tmp_path / "new.csv", {"Żuk": {"points": 7}})
    assert (tmp_path / "new.csv").read_bytes() == content(7)


def test_plain_ascii_becomes_utf_8_when_it_gains_an_accent(read, tmp_path):
    read(as_text([HEADER, TROOPER])).save(tmp_path / "new.csv", {"Trooper": {"name": "Żuk"}})
    assert "Żuk".encode() in (tmp_path / "new.csv").read_bytes()


def test_a_stated_encoding_is_used_unless_the_file_has_a_mark(read):
    roster = read(as_text(table(["Pająk"]), encoding="iso8859_2"), encoding="latin2")
    assert (roster.names, roster.notes) == (["Pająk"], ())
    assert read(codecs.BOM_UTF8 + as_text(table(["Pająk"])), encoding="latin2").names == ["Pająk"]
    with pytest.raises(RosterError, match="'klingon' is not known"):
        read(as_text(table(["Pająk"])), encoding="klingon")


def test_each_file_of_a_list_has_its_own_note(tmp_path):
    (tmp_path / "weapons.csv").write_bytes("name,range,dam\nJägerbüchse,24,4".encode("cp1252"))
    (note,) = read_roster("urban-war-sample", weapons=tmp_path / "weapons.csv").notes
    assert all(part in note for part in ("weapons.csv", "'Jägerbüchse'", "--encoding"))


def test_a_scenario_in_a_code_page_has_a_note_too(tmp_path):
    text = (ROOT / "data" / "scenarios" / "skirmish" / "open.toml").read_text(encoding="utf-8")
    (tmp_path / "own.toml").write_bytes(f"# Für die Jäger\n{text}".encode("cp1252"))
    with pytest.warns(RosterWarning, match=r"own.toml: read it as .*'J.ger'. If that is wrong, save it as UTF-8"):
        uw.skirmish.inputs.scenario.read(tmp_path / "own.toml")


def test_a_refusal_says_which_code_page_was_taken(read):
    with pytest.raises(RosterError, match=r"(?s)from 1 to 10.*'Jäger'.*--encoding"):
        read(as_text([HEADER, changed(TROOPER, name="Jäger", sh=11)], encoding="cp1252"))
