"""Working out the report and writing its files."""

from pathlib import Path

from warodds.engine.helpers import Helpers
from warodds.publish.report.manifest import replace_files
from warodds.publish.report.plan import EXPLORER, PAGE, ReportPlan, chart_file
from warodds.publish.report.pricing import pricing_aside

MOST_DRAWING = 4


def write_report(plan: ReportPlan, folder: Path, *, force: bool = False) -> Path:
    """Nothing is written until all is computed."""
    replace_files(folder, report_files(plan), force=force)
    return folder / PAGE


def report_files(plan: ReportPlan) -> dict[str, bytes]:
    """By name. The page comes last."""
    with pricing_aside(plan) as prices, Helpers(min(plan.sampling.workers - 1, MOST_DRAWING)) as helpers:
        # These take a second to import, and by now the fights have begun.
        from warodds.publish.explorer.page import explorer_page
        from warodds.publish.report.balance import balance_section
        from warodds.publish.report.page import report_page
        from warodds.publish.report.pipeline import run_section

        results = [
            run_section(*section, plan.sampling, parts, helpers)
            for section, parts in zip(plan.sections, plan.sweep_parts, strict=True)
        ]
        with plan.explorer_part.running():
            explorer = explorer_page(dict(zip(plan.keys, plan.rosters, strict=True)), plan.games)
        balances = [
            balance_section(plan.games[roster.game], roster, future.result(), key, helpers)
            for roster, key, future in zip(plan.rosters, plan.keys, prices, strict=True)
        ]
        with plan.page_part.running():
            charts = [c for each in balances for c in each.every_chart] + [c for each in results for c in each.charts]
            files = {chart_file(each.stem, kind): data for each in charts for kind, data in each.files.items()}
            games = [plan.games[each] for each in dict.fromkeys(roster.game for roster in plan.rosters)]
            pages = {EXPLORER: explorer, PAGE: report_page(games, balances, results, plan.sampling)}
            return files | {name: text.encode(errors="replace") for name, text in pages.items()}
