"""Rebuild the published charts and their summary, here or in the folder given."""

import sys
from pathlib import Path

from warodds import nations_at_war as naw
from warodds import plot, read_roster
from warodds import urban_war as uw
from warodds.balance import balance, why
from warodds.game import known_game
from warodds.publish.balance import definitions, sentences, tables
from warodds.publish.balance.findings import other_findings
from warodds.publish.balance.surprises import score_notes
from warodds.publish.balance.verdicts import what_to_do
from warodds.publish.blocks import Paragraph
from warodds.publish.formats import as_markdown
from warodds.publish.report.balance import priced_of, worth_listings

ROSTERS = {"Nations at War": ("white-star-rising", "counter"), "Urban War": ("urban-war-sample", "profile")}


def odds_charts():
    tanks = ["Firefly", "M26 Pershing", "M4A1 Sherman", "M5 Stuart"]
    return {
        "melee-hit": plot.heatmap(uw.melee_hit, attacker_as="all", defender_as="all", charge="all"),
        "against-a-tiger": plot.lines(naw.fire, distance=range(1, 15), attacker=tanks, defender="Tiger"),
        "barrage": plot.distribution(naw.barrage, mission="6-4", terrain="woods", show="net_hits", at_least=True),
    }


def pictures(folder, charts):
    for name, ax in charts.items():
        plot.save(ax, folder / f"{name}.svg")
        title = " ".join(ax.figure.texts[0].get_text().split())
        yield f"![{title}]({name}.svg)\n"


def support(roster, result):
    game = known_game(roster.game)
    for section in game.views.roster_sections(roster, ""):
        for table, _, notes in worth_listings(section, priced_of(game, roster, result)):
            yield as_markdown([table, *[Paragraph(notes)] * bool(notes)])


def parts(folder):
    yield "# Published odds and prices\n\n`make published` rebuilds this folder; `make report` writes much more.\n"
    yield "## Single attacks\n"
    yield from pictures(folder, odds_charts())
    yield "## A matchup\n"
    yield from pictures(folder, {"why": plot.why(why("naw", a="3 Tiger", b="6 M4A1 Sherman", seed=1))})
    for game, (roster, stem) in ROSTERS.items():
        result = balance(roster, seed=1)
        yield f"## Fair points for {game}\n"
        others = other_findings(result)
        yield as_markdown([Paragraph([sentences.headline(result), *what_to_do(result)]), Paragraph(others)])
        yield from pictures(folder, {f"{stem}-prices": plot.prices(result), f"{stem}-matchups": plot.matchups(result)})
        yield from support(read_roster(roster), result)
        notes = [definitions.of_prices(result), score_notes(result), sentences.unit_notes(result.units)]
        yield as_markdown(
            [tables.units(result), *map(Paragraph, filter(None, [*notes, sentences.basis_lines(result.basis)]))]
        )


if __name__ == "__main__":
    where = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent
    (where / "README.md").write_text("\n".join(parts(where)), encoding="utf-8")
