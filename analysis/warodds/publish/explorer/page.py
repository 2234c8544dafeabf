"""The explorer: one page that holds each roster's tables."""

from collections.abc import Mapping
from typing import Any

from warodds.game import Game
from warodds.language import phrase, say
from warodds.publish.explorer.spellings import shared_spellings
from warodds.publish.explorer.tables import Distributions, topic_table
from warodds.publish.pages import templates
from warodds.publish.profiles import profile_lines
from warodds.rosters.roster import Roster
from warodds.version import __version__

REPORT = "index.html"
WITH_RULES = phrase("A model uses its deadliest weapon, at the far end of the band. Rules for friends are left out.")


def explorer_page(rosters: Mapping[str, Roster[Any]], games: Mapping[str, Game]) -> str:
    """Each roster comes with the key by which an address names it."""
    distributions: Distributions = {}
    entries = [_game(games[roster.game], key, roster, distributions) for key, roster in rosters.items()]
    tables = {"games": [each for each in entries if each["topics"]], "distributions": list(distributions)}
    page = templates().get_template("explorer.html")
    return page.render(tables=tables, spellings=shared_spellings(), report=REPORT, version=__version__)


def _game(game: Game, key: str, roster: Roster[Any], distributions: Distributions) -> dict[str, Any]:
    topics = (
        topic_table(game, topic, distributions) for topic in game.views.topics(roster) if all(topic.axes.values())
    )
    title = f"{game.title}: {roster.name}"
    listed = (unit for unit in (*roster, *roster.options) if unit.listing.figures or unit.listing.unplayed)
    profiles = [[unit.name, profile_lines(game, unit)] for unit in listed]
    remarks = [say(roster.provenance), say(WITH_RULES) if profiles and game.unit.bundled_roster else ""]
    note = " ".join(filter(None, remarks))
    names = {"key": key, "roster": roster.name, "name": game.name, "shortName": game.short_name}
    units = (*roster, *roster.options)
    return {
        **names,
        "title": title,
        "source": str(roster),
        "note": note,
        "units": [unit.name for unit in units],
        "profiles": profiles,
        "rules": list(
            {each.name: each.text or each.described() for unit in units for each in unit.listing.rules}.items()
        ),
        "questions": [each.name for each in game.questions],
        "topics": list(filter(None, topics)),
    }
