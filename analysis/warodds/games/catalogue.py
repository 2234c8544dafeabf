"""The bundled games."""

from os import PathLike
from typing import TYPE_CHECKING, Any

from warodds.games.game import Game
from warodds.games.nations_at_war.game import NATIONS_AT_WAR
from warodds.games.rosters.reading import find_roster
from warodds.games.rosters.roster import Roster
from warodds.games.urban_war.game import URBAN_WAR

if TYPE_CHECKING:
    import pandas as pd

GAMES: dict[str, Game] = {game.name: game for game in (URBAN_WAR, NATIONS_AT_WAR)}
UNIT_KINDS = [game.unit for game in GAMES.values()]


def game_title(name: str) -> str:
    return GAMES[name].title if name in GAMES else name


def read_roster(
    source: "str | PathLike[str] | pd.DataFrame", *, sheet: str | None = None, encoding: str | None = None
) -> Roster[Any]:
    """A roster from a CSV, TSV, xlsx or ods file, a DataFrame or a bundled name. Its columns say which game."""
    return find_roster(source, UNIT_KINDS, sheet, encoding)
