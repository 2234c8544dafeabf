"""`formula`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from warodds.cli.delivery import Delivery
from warodds.cli.drawing import CHART_ENDINGS, chart_writer, check_no_chart_is_meant
from warodds.cli.flags import language_option, look_options
from warodds.cli.overwriting import check_result_file, force_option, sealed
from warodds.cli.pricing import PricingCommand, pricing_options, roster_from, tool_options
from warodds.errors import InputError, listed
from warodds.files import write_whole
from warodds.language import ENGLISH, in_language
from warodds.rosters.reading import roster_for, tables_lent_by

CALCULATOR = ".xlsx"
LOOKS = [*look_options(), language_option()]
OPTIONS = pricing_options(tolerance=None, seed="1, so that a roster keeps its formula", to_file=False)


@click.command("formula", cls=PricingCommand, params=[*OPTIONS, *LOOKS, force_option()])
@click.argument("roster")
@click.option("--apply", "new", metavar="NEW", help="Price the units of this roster by the formula.")
@click.option(
    "-o",
    "--output",
    type=Path,
    multiple=True,
    metavar="FILE",
    help="An .xlsx calculator, a chart (.svg, .png or .pdf), or the result as text. Repeat it for several.",
)
@click.option("--neighbours", default="300", metavar="N", help="How many units to invent and price.  [default: 300]")
@click.option("--step", metavar="POINTS", help="Round to multiples of this.  [default: 1, or finer for cheap units]")
@click.option(
    "--reads",
    metavar="odds|stats",
    help="Build it from mean damage and staying power, or from the columns alone.  "
    "[default: odds on a table, and on a line with weapons]",
)
def formula_command(roster: str, new: str | None, output: Sequence[Path], **flags: Any) -> None:
    """Find a points formula that a rulebook can print and a spreadsheet can hold.

    It invents units like those of ROSTER, prices them by fights, and fits to those prices.
    """
    looks = {str(each.name): flags.pop(str(each.name)) for each in LOOKS}
    charts, calculators, deliveries = _destinations(output, looks | {"format": flags["format"]})
    drawings = [chart_writer(path, looks) for path in charts]
    units = roster_from(roster, flags)
    others = None if new is None else roster_from(new, {"encoding": flags["encoding"], **tables_lent_by(units)})
    others = others and roster_for(type(units.units[0]), others)
    from warodds.balance import formula
    from warodds.publish.balance.calculator import calculator
    from warodds.publish.balance.formula import formula_printout

    with tool_options(units, flags) as options:
        result = formula(units, **options)
    result = result.apply(others) if others else result
    for delivery in deliveries:
        delivery.deliver(formula_printout(result))
    for path in calculators:
        write_whole(path, sealed(calculator(result)))
    for draw in drawings:
        from warodds.publish.balance.formula_chart import formula_chart

        with in_language(looks["lang"]):
            draw(formula_chart(result))


def _destinations(paths: Sequence[Path], flags: dict[str, Any]) -> tuple[list[Path], list[Path], list[Delivery]]:
    """The result is printed, unless a file takes it as text."""
    for path in paths:
        check_result_file(path)
    charts = [path for path in paths if path.suffix.lower() in CHART_ENDINGS]
    calculators = [path for path in paths if path.suffix.lower() == CALCULATOR]
    texts = [path for path in paths if path not in charts + calculators]
    if not charts:
        check_no_chart_is_meant(texts[0] if texts else None, flags)
        if flags["lang"] != ENGLISH:
            raise InputError(f"--lang can only go with a chart: give -o a {listed(CHART_ENDINGS)} file.")
    is_delivered = texts or (calculators and flags["format"] == "xlsx")
    return charts, calculators, [Delivery(path=path) for path in texts] if is_delivered else [Delivery()]
