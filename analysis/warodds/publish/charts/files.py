"""A figure's bytes, which are the same whenever the same chart is drawn."""

import io
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from warodds.errors import InputError, listed, quoted
from warodds.publish.charts.style import THEMES, Style
from warodds.questions.sampling import read_option

USUAL_DOTS = 150
LONGEST_USUAL_SIDE = 8000
PNG_EFFORT = 3  # flat colours pack nearly as well as at the usual 6, and sooner
MOST_PIXELS = 200_000_000
LONGEST_SIDE = 60_000

FORMATS: dict[str, dict[str, None]] = {
    "svg": {"Date": None, "Creator": None},
    "png": {"Software": None},
    "pdf": {"CreationDate": None},
}


def chart_format(path: Path) -> str:
    suffix = path.suffix.lower().removeprefix(".")
    if suffix not in FORMATS:
        raise InputError(f"output: {quoted(str(path))} is not allowed. Give a name that ends in {listed(FORMATS)}.")
    return suffix


def read_dpi(raw: object) -> int | None:
    return None if raw is None else read_option("dpi", raw, 50, 2400)


def chart_bytes(figure: Figure, file_format: str, dpi: int | None = None) -> bytes:
    """`dpi` matters to a PNG alone. Left out, it is 150, or less for a very large chart."""
    width, height = figure.get_size_inches()
    dots = (file_format == "png" and dpi) or min(USUAL_DOTS, LONGEST_USUAL_SIDE / max(width, height))
    if width * height * dots**2 > MOST_PIXELS or max(width, height) * dots > LONGEST_SIDE:
        raise InputError(
            f"dpi: {width * dots:,.0f} by {height * dots:,.0f} pixels are too many. Give less, or use PDF."
        )
    content = io.BytesIO()
    packing: dict[str, Any] = {"pil_kwargs": {"compress_level": PNG_EFFORT}} if file_format == "png" else {}
    with Style(THEMES["screen"]).in_force():  # colours and sizes are on the figure already
        figure.savefig(content, format=file_format, dpi=dots, metadata=FORMATS[file_format], **packing)
    return content.getvalue()
