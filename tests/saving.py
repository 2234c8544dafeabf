"""Tables saved in each supported way, by writers other than the product's."""

import csv
import io
import zipfile
from xml.sax.saxutils import escape, quoteattr

import xlsxwriter

HEADER = ["name", "faction", "points", "as", "sh", "st", "t", "w", "cd", "sz", "mv", "cal", "fs"]
HEADER += ["range", "dam", "shots", "template", "commander"]
TROOPER = ["Trooper", "Garrison", 20, 3, 4, 4, 4, 1, 6, 2, 4, 0, 0, 24, 4, 1, None, "no"]
BRUTE = ["Brute", "Swarm", 55.5, 5, 1, 7, 6, 3, 7, 4, 4, 1, -1, None, None, None, None, "yes"]

OFFICE = "urn:oasis:names:tc:opendocument:xmlns"
ODS_TYPE = "application/vnd.oasis.opendocument.spreadsheet"


def changed(row, **cells):
    return [cells.get(name.strip("_"), cells.get(f"{name}_", value)) for name, value in zip(HEADER, row, strict=True)]


def as_text(rows, separator=",", line_end="\r\n", encoding="utf-8", decimal=".", **options):
    text = io.StringIO()
    written = ([str(cell).replace(".", decimal) if isinstance(cell, float) else cell for cell in row] for row in rows)
    csv.writer(text, delimiter=separator, lineterminator=line_end, **options).writerows(written)
    return text.getvalue().encode(encoding)


def as_xlsx(sheets, then=lambda workbook, worksheet: None):
    """`then` may add to the last sheet. Text is always written as text."""
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"strings_to_formulas": False, "strings_to_urls": False}) as workbook:
        for name, rows in sheets.items():
            worksheet = workbook.add_worksheet(name)
            for number, row in enumerate(rows):
                worksheet.write_row(number, 0, row)
        then(workbook, worksheet)
    return content.getvalue()


class Raw(str):
    """A cell or a row of an ods file, as XML."""


def _ods_cell(cell):
    if isinstance(cell, Raw):
        return cell
    if cell is None or cell == "":
        return "<table:table-cell/>"
    kind = 'office:value-type="string"' if isinstance(cell, str) else f'office:value-type="float" office:value="{cell}"'
    return f"<table:table-cell {kind}><text:p>{escape(str(cell))}</text:p></table:table-cell>"


def ods_cells(row):
    return "".join(map(_ods_cell, row))


def as_ods(sheets):
    """With the million blank rows at the end of each sheet that LibreOffice can write."""
    blank = '<table:table-cell table:number-columns-repeated="16000"/>'
    tables = "".join(
        f"<table:table table:name={quoteattr(name)}>"
        + "".join(
            row if isinstance(row, Raw) else f"<table:table-row>{ods_cells(row)}{blank}</table:table-row>"
            for row in rows
        )
        + f'<table:table-row table:number-rows-repeated="1000000">{blank}</table:table-row></table:table>'
        for name, rows in sheets.items()
    )
    spaces = " ".join(f'xmlns:{name}="{OFFICE}:{name}:1.0"' for name in ("office", "table", "text"))
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    return zipped(
        {
            "mimetype": ODS_TYPE,
            "content.xml": f"<office:document-content {spaces}>{body}</office:document-content>",
            "META-INF/manifest.xml": f'<manifest:manifest xmlns:manifest="{OFFICE}:manifest:1.0"/>',
        }
    )


def zipped(parts):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return content.getvalue()


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rezipped(content, part, old, new):
    parts = unzipped(content)
    assert old in parts[part]
    return zipped(parts | {part: parts[part].replace(old, new)})


def rows_of(roster):
    words = {True: "yes", False: "no"}
    return [[words[cell] if isinstance(cell, bool) else cell for cell in unit.columns().values()] for unit in roster]
