"""For commands whose -o may name a chart."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from warodds.cli.delivery import ENDINGS
from warodds.cli.flags import look_options
from warodds.errors import InputError, listed, quoted
from warodds.files import write_whole

if TYPE_CHECKING:
    from warodds.publish.charts.frame import Chart

CHART_ENDINGS = (".svg", ".png", ".pdf")


def chart_writer(path: Path, flags: Mapping[str, Any]) -> "Callable[[Chart], None]":
    """It is made before the fights, so that a bad choice is refused at once."""
    from warodds.publish.charts.files import chart_bytes, chart_format, read_dpi
    from warodds.publish.charts.frame import figure_of, read_look

    look, dpi = read_look(flags["theme"], flags["width"], flags["height"]), read_dpi(flags["dpi"])

    def draw(chart: "Chart") -> None:
        titled = chart if flags["title"] is None else chart._replace(title=flags["title"])
        write_whole(path, chart_bytes(figure_of(titled, look), chart_format(path), dpi))

    return draw


def check_no_chart_is_meant(path: Path | None, flags: Mapping[str, Any]) -> None:
    if path and not flags["format"] and path.suffix.lower() not in ENDINGS:
        endings = f"{listed(CHART_ENDINGS)} for a chart, or {listed(ENDINGS)}"
        raise InputError(f"output: {quoted(str(path))} names no format. Give {endings}.")
    if looks := [each.opts[0] for each in look_options() if flags[str(each.name)] is not None]:
        raise InputError(f"{listed(looks, 'and')} can only go with a chart: give -o a {listed(CHART_ENDINGS)} file.")
