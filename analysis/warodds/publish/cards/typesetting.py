"""Text and tables for ReportLab, in the font of the charts. Greys only, so that any printer will do."""

import warnings
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

import matplotlib as mpl
import numpy as np
from reportlab.lib.colors import Color, black, white
from reportlab.lib.enums import TA_CENTER, TA_LEFT
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import Paragraph, Table

from warodds.publish.matrices import Matrix

FONT, BOLD = "DejaVuSans", "DejaVuSans-Bold"
SMALL, FIGURES, HEADING, TITLE = 5.8, 7, 9.5, 16
RULE, STRIPE = Color(0.55, 0.55, 0.55), Color(0.93, 0.93, 0.93)
DARKEST_SHADE = 0.3


@cache
def _letters() -> frozenset[int]:
    for name in (FONT, BOLD):
        pdfmetrics.registerFont(TTFont(name, str(Path(mpl.get_data_path(), "fonts", "ttf", f"{name}.ttf"))))
    return frozenset(pdfmetrics.getFont(FONT).face.charToGlyph)


def words(text: str, points: float = FIGURES, *, bold: bool = False, centred: bool = False) -> Paragraph:
    """Text that wraps, and is never taken for markup."""
    text = "".join(letter if letter.isprintable() or letter == "\N{NO-BREAK SPACE}" else " " for letter in text)
    if not set(map(ord, text)) <= _letters():
        warnings.warn("some letters of a name are missing from font DejaVu Sans.", stacklevel=2)
    looks = {"fontName": BOLD if bold else FONT, "fontSize": points, "leading": points * 1.22}
    return Paragraph(escape(text), ParagraphStyle("", alignment=TA_CENTER if centred else TA_LEFT, **looks))


def text_width(text: str, points: float = FIGURES) -> float:
    _letters()
    return float(pdfmetrics.stringWidth(text, FONT, points))


def table(rows: Sequence[Sequence[Any]], widths: Sequence[float], commands: Sequence[Any], **options: Any) -> Table:
    plain = [("FONT", (0, 0), (-1, -1), FONT, FIGURES, FIGURES * 1.22), ("TEXTCOLOR", (0, 0), (-1, -1), black)]
    plain += [("ALIGN", (1, 0), (-1, -1), "CENTER"), ("VALIGN", (0, 0), (-1, -1), "MIDDLE")]
    plain += [(f"{side}PADDING", (0, 0), (-1, -1), 1) for side in ("LEFT", "RIGHT", "TOP", "BOTTOM")]
    return Table(rows, widths, style=[*plain, *commands], **options)


def grid_table(title: str, matrix: Matrix, width: float) -> list[Any]:
    """Darker cells are likelier."""
    panel = matrix.panels[0]
    first = max(*map(text_width, matrix.rows), 44) + 3
    rows: list[list[Any]] = [
        [words(matrix.row_title, SMALL), words(matrix.column_title, SMALL, centred=True)],
        ["", *matrix.columns],
        *([label, *texts] for label, texts in zip(matrix.rows, panel.texts, strict=True)),
    ]
    rows[0] += [""] * (len(matrix.columns) - 1)
    commands: list[Any] = [("SPAN", (1, 0), (-1, 0)), ("SPAN", (0, 0), (0, 1)), ("GRID", (1, 2), (-1, -1), 0.4, white)]
    commands += [("FONT", (1, 1), (-1, 1), BOLD, FIGURES), ("LINEBELOW", (0, 1), (-1, 1), 0.5, RULE)]
    commands += [(f"{side}PADDING", (0, 1), (-1, -1), 2.4) for side in ("TOP", "BOTTOM")]
    for (row, column), chance in np.ndenumerate(np.nan_to_num(panel.values)):
        shade = Color(*[1 - DARKEST_SHADE * chance] * 3)
        commands.append(("BACKGROUND", (column + 1, row + 2), (column + 1, row + 2), shade))
    widths = [first] + [(width - first) / len(matrix.columns)] * len(matrix.columns)
    widest = max(text_width(text) for texts in panel.texts for text in texts)
    commands.append(("FONTSIZE", (1, 2), (-1, -1), min(FIGURES, FIGURES * (widths[1] - 2.5) / widest)))
    return [words(title, HEADING - 1, bold=True), table(rows, widths, commands, spaceBefore=2)]
