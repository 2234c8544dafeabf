"""Files as people keep them give the same roster as a clean one."""

import csv
import json

import pandas as pd
import pytest

from saving import BRUTE, HEADER, TROOPER, Raw, as_ods, as_text, as_xlsx, changed, rezipped, rows_of
from support import REFERENCE, ROOT
from warodds import RosterWarning, read_roster
from warodds import urban_war as uw

TABLE = [HEADER, TROOPER, BRUTE]
UNITS = [TROOPER, BRUTE]
ITALIAN = "Nome;Fazione;Punti;Assalto;Tiro;Forza;Resistenza;Ferite;Comando;Taglia;Movimento;Calibro;Primo assalto;"
ITALIAN += "Gittata;Danno;Colpi;Sagoma;Comandante"
POLISH = "Nazwa;Frakcja;Koszt;AS;SH;Siła;Wytrzymałość;Rany;CD;Rozmiar;Ruch;Kaliber;FS;Zasięg;Obrażenia;Strzały;"
POLISH += "Wzornik;Dowódca"


@pytest.mark.parametrize(("name", "game"), [("urban-war-sample", "urban-war"), ("white-star-rising", "nations-at-war")])
def test_a_bundled_roster_is_read_cell_for_cell(name, game):
    roster = read_roster(name)
    with (ROOT / "data" / "rosters" / f"{name}.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert (roster.game, roster.notes) == (game, ())
    for found, row in zip(rows_of(roster), rows, strict=True):
        row |= {column: "no" for column in ("assault_augmented", "recon") if row.get(column) == ""}
        assert [str(cell) for cell in found if cell is not None] == [cell for cell in row.values() if cell]


@pytest.mark.parametrize("path", sorted((REFERENCE / "as-saved").iterdir()), ids=lambda path: path.name)
def test_the_examples_as_saved(path):
    assert rows_of(read_roster(path)) == rows_of(read_roster("urban-war-sample"))[:4]


@pytest.mark.parametrize(
    "content",
    [
        b"sep=|\n" + as_text(TABLE, "|"),
        b"sep=:\r\n" + as_text(TABLE, ":"),
        as_text(TABLE, ";", decimal=","),
        as_text(TABLE, ",", decimal=","),
        as_text(TABLE, "\t", "\r", "utf-16-be"),
        as_text(TABLE, encoding="utf-32"),
        as_text(TABLE, quoting=csv.QUOTE_ALL).replace(b'","', b'" , "'),
        as_text(TABLE).rstrip() + b"\x1a",
        as_text([[*row[::-1], "a, b, c, d, " * 20] for row in TABLE], ";"),
        as_text([[None, None, *row[:5], None, *row[5:]] for row in TABLE]),
        as_text([[f"\xa0{cell} " for cell in HEADER], *UNITS]),
        as_text([[name.upper() + ":" for name in HEADER], *UNITS]),
        as_text([changed(HEADER, range="Range (in)", as_="Assault (AS)", points="Cost [pts]"), *UNITS]),
        as_text([ITALIAN.split(";"), TROOPER, changed(BRUTE, commander="Sì")], ";", encoding="cp1252"),
        as_text(
            [POLISH.split(";"), changed(TROOPER, commander="NIE"), changed(BRUTE, commander="tak")],
            ";",
            encoding="cp1250",
        ),
    ],
    ids=range(15),
)
def test_ways_of_saving_text(read, content):
    assert rows_of(read(content)) == UNITS


@pytest.mark.parametrize(
    "cells",
    [
        {"points": "20 pts", "mv": '4"', "range": "24 in", "fs": "+0", "cd": "6+", "w": "1.0"},
        {
            "points": "20,00 pkt",
            "mv": "4\u201d",
            "range": "24 pollici",
            "cal": "-",
            "fs": "\u2013",
            "template": "\u2014",
        },
        {
            "points": "2e1",
            "range": "24\xa0cale",
            "commander": "FALSE",
            "template": "n/a",
            "sh": "4,0",
            "t": 4.000000000000001,
        },
        {"name": " Trooper\u200b ", "commander": None, "faction": "Garrison\n"},
    ],
)
def test_ways_of_typing_values(read, cells):
    assert rows_of(read(as_text([HEADER, changed(TROOPER, **cells)]))) == [TROOPER]


def test_counters_with_other_headings(read):
    text = "Jednostka;Typ;Ruch;Pancerz;Obrona;Zasięg AP;AP FP;AP to-hit;Reduced AP firepower;AP hit (reduced)\n"
    (tank,) = read(f"{text}Tygrys;ciężka;3;3;4+;7 hexes;3;3+;2;3".encode())
    assert (tank.columns()["kind"], tank.save, tank.ap_range, tank.ap_to_hit, tank.reduced_ap_to_hit) == (
        "hard",
        4,
        7,
        3,
        3,
    )


@pytest.mark.parametrize("save", [as_text, lambda rows: as_xlsx({"S": rows}), lambda rows: as_ods({"S": rows})])
def test_names_that_look_like_something_else_are_kept(read, save):
    names = ["NA", "None", "007", "null", "1e3", "TRUE", "=1+1", "Total War", "Name", "3-4", 'Reach 4" , fast']
    assert read(save([HEADER, *(changed(TROOPER, name=name) for name in names)])).names == names


def test_a_number_formatted_as_007_is_that_name(read):
    content = as_xlsx({"S": TABLE}, lambda book, sheet: sheet.write(1, 0, 7, book.add_format({"num_format": "000"})))
    assert read(content).names[0] == "007"


@pytest.mark.parametrize("save", [as_text, lambda rows: as_xlsx({"S": rows}), lambda rows: as_ods({"S": rows})])
def test_every_skipped_row_is_mentioned(read, save):
    rows = [["Playtest list", "v3"], [], HEADER, ["Infantry"], TROOPER, ["Subtotal", None, 20], [], HEADER]
    rows += [[None, "Monsters"], BRUTE, [None, None, 75.5], ["RAZEM:", None, 75.5, 8, 5, 11], [None] * 19 + ["ask Sam"]]
    with pytest.warns(RosterWarning) as caught:
        roster = read(save(rows))
    assert rows_of(roster) == UNITS
    assert roster.notes == (
        "skipped what stands above the column names: row 1 ('Playtest list').",
        "skipped headings and notes, which have no stats: rows 4 ('Infantry'), 9 ('Monsters') and 13 ('ask Sam').",
        "skipped totals: rows 6 ('Subtotal'), 11 ('75.5') and 12 ('RAZEM:').",
        "skipped repeated column names: row 8 ('name').",
    )
    assert len(caught) == 4


def test_a_total_whose_every_sum_is_a_legal_stat_is_still_a_total(read):
    rows = [HEADER, changed(TROOPER, name="A"), changed(TROOPER, name="B"), changed(TROOPER, name="Total", points=40)]
    assert read(as_text(rows)).names == ["A", "B"]


def test_formulas_give_their_saved_values(read):
    def formulas(workbook, sheet):
        sheet.write_formula("C2", "=4*5", None, 20)
        sheet.write_formula("A2", '="Troo"&"per"', None, "Trooper")

    assert rows_of(read(as_xlsx({"S": TABLE}, formulas))) == UNITS


def test_a_faction_merged_down_several_rows_applies_to_each(read):
    rows = [HEADER, TROOPER, changed(BRUTE, faction=None)]
    content = rezipped(
        as_xlsx({"S": rows}),
        "xl/worksheets/sheet1.xml",
        b"</sheetData>",
        b'</sheetData><mergeCells><mergeCell ref="B2:B3"/></mergeCells>',
    )
    merged = Raw('<table:table-cell table:number-rows-spanned="2"><text:p>Garrison</text:p></table:table-cell>')
    for each in (content, as_ods({"S": [HEADER, changed(TROOPER, faction=merged), rows[2]]})):
        assert read(each)["Brute"].faction == "Garrison"


def test_a_sheet_that_declares_the_wrong_size_is_read_whole(read):
    assert rows_of(read(rezipped(as_xlsx({"S": TABLE}), "xl/worksheets/sheet1.xml", b"A1:R3", b"A1:A1"))) == UNITS


@pytest.mark.parametrize("save", [as_xlsx, as_ods])
def test_the_sheet_is_found_or_chosen(read, save, cli, tmp_path):
    assert (
        rows_of(read(save({"Read me": [["name", "points", "notes"]], "Units": [[], *([None, *row] for row in TABLE)]})))
        == UNITS
    )
    read(save({"Old": [HEADER, TROOPER], "New": TABLE}), sheet="new")
    assert "'Old' and 'New' each hold a roster. Choose one with --sheet" in cli("roster", tmp_path / "own.csv").err
    assert "Did you mean 'New'" in cli("roster --sheet Neww", tmp_path / "own.csv").err
    assert len(json.loads(cli("roster --format json --sheet Old", tmp_path / "own.csv").out)["units"]) == 1
    assert cli("odds uw wound --attacker Brute --t 7 --sheet New --roster", tmp_path / "own.csv").out.startswith(
        "Chance to wound: 50.0%"
    )


def test_a_hidden_copy_does_not_get_in_the_way(read):
    assert (
        rows_of(read(as_xlsx({"Units": TABLE, "Backup": [HEADER, TROOPER]}, lambda book, sheet: sheet.hide()))) == UNITS
    )


def test_a_dataframe_is_a_roster():
    frame = pd.DataFrame(UNITS, columns=HEADER)
    for each in (frame, frame.set_index("name"), frame.convert_dtypes(), read_roster(frame).to_frame()):
        assert rows_of(read_roster(each)) == UNITS
    assert uw.wound.exact(roster=frame, attacker="Brute", t=7).probability("wound") == 0.5


def test_a_command_mentions_skipped_rows_once(cli):
    run = cli("odds uw hit --attacker all --roster", REFERENCE / "as-saved" / "title-notes-and-gaps.csv")
    assert (run.status, run.err.count("row 9 ('Total')")) == (0, 1)


def test_subtotals_are_told_from_units_with_similar_names(read):
    def unit(name, points):
        return changed(TROOPER, name=name, points=points)

    rows = [HEADER, ["Infantry", "Red"], unit("Leggera", 10), unit("Scout", 15), unit("Media", 25), [None, None, 50]]
    rows += [unit("C", 7), unit("D", 8), ["Totale R", "2 unità", 15], unit("Army total", 65)]
    assert read(as_text([*rows, changed(unit("Average", 13), sh=4.2)])).names == ["Leggera", "Scout", "Media", "C", "D"]


def test_links_quoted_nicknames_and_lookalike_columns(read):
    link = '<text:p><text:a xmlns:xlink="x" xlink:href="b">A &amp;</text:a><text:s/>B</text:p>'
    assert read(
        as_ods({"S": [HEADER, changed(TROOPER, name=Raw(f"<table:table-cell>{link}</table:table-cell>"))]})
    ).names == ["A & B"]
    assert read(as_text([[*HEADER, "T%"], TROOPER], "\t").replace(b"Trooper", b'"Mad" Max')).names == ['"Mad" Max']
