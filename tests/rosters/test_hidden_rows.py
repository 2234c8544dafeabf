"""Hidden rows are read, and the roster says which they are."""

import pytest

from saving import BRUTE, HEADER, TROOPER, Raw, as_ods, as_xlsx, ods_cells, rezipped

TABLE = [HEADER, TROOPER, BRUTE]
SHEET = "xl/worksheets/sheet1.xml"
FLAT = (
    b'<office:automatic-styles xmlns:style="urn:oasis:names:tc:opendocument:xmlns:style:1.0">'
    b'<style:style style:name="flat"><style:table-row-properties style:row-height="0cm"/></style:style>'
    b'<style:style style:name="tall"><style:table-row-properties style:row-height="0.45cm"/></style:style>'
    b"</office:automatic-styles><office:body>"
)


def xlsx_with(attributes):
    return rezipped(as_xlsx({"S": TABLE}), SHEET, b'<row r="3"', b'<row r="3" ' + attributes)


def ods_with(attributes, around="{}"):
    row = Raw(around.format(f"<table:table-row {attributes}>{ods_cells(BRUTE)}</table:table-row>"))
    return rezipped(as_ods({"S": [HEADER, TROOPER, row]}), "content.xml", b"<office:body>", FLAT)


@pytest.mark.parametrize(
    "content",
    [
        *map(xlsx_with, (b'hidden="1"', b"hidden='true'", b'ht="0" customHeight="1"')),
        *map(ods_with, ('table:visibility="collapse"', 'table:visibility="filter"', 'table:style-name="flat"')),
        ods_with("", '<table:table-row-group table:display="false">{}</table:table-row-group>'),
    ],
    ids=range(7),
)
def test_a_hidden_row_is_read_and_named(read, content):
    roster = read(content)
    assert (roster.names, roster.hidden) == (["Trooper", "Brute"], ("Brute",))
    assert roster.notes == ("read hidden rows too: 'Brute'.",)


@pytest.mark.parametrize("content", [xlsx_with(b'hidden="0" ht="10"'), ods_with('table:style-name="tall"')], ids="xo")
def test_a_row_in_sight_is_not_hidden(read, content):
    assert (read(content).hidden, read(content).notes) == ((), ())


def test_all_on_a_hidden_sheet_are_hidden(read):
    content = as_xlsx({"Cover": [["Hello"]], "Units": TABLE}, lambda book, sheet: sheet.hide())
    assert read(content).hidden == ("Trooper", "Brute")


def test_the_other_tables_of_a_list_have_hidden_rows_too(read):
    def hide(book, _):
        for name, rows in {"Units": [2], "Weapons": [1, 2], "Rules": [1], "Options": [2]}.items():
            for row in rows:
                book.get_worksheet_by_name(name).set_row(row, options={"hidden": True})

    sheets = {
        "Units": [[*HEADER, "weapons", "special"], [*TROOPER, "Maul", "Sly 2"], [*BRUTE, "Maw"]],
        "Weapons": [["name", "range", "dam"], ["Maul", None, 5], ["Maw", None, 6]],
        "Rules": [["rule", "who", "test", "effect"], ["Sly(X)", "enemy", "shoot", "-X"]],
        "Options": [["unit", "option", "t"], ["Trooper", "Plate", 1], ["Trooper", "Wings", 2], ["Brute", "Hide", 1]],
    }
    roster = read(as_xlsx(sheets, hide))
    assert roster.hidden == ("Brute", "Trooper with Wings", "Brute with Hide")
    assert roster.hidden_equipment == ("Maul", "Sly(2)")
