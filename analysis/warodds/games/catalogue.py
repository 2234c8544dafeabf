"""The bundled games."""

from os import PathLike
from typing import Any

from warodds.games.game import Game
from warodds.games.nations_at_war.game import NATIONS_AT_WAR
from warodds.games.rosters import Roster, find_roster
from warodds.games.urban_war.game import URBAN_WAR

GAMES: dict[str, Game] = {game.name: game for game in (URBAN_WAR, NATIONS_AT_WAR)}


def game_title(name: str) -> str:
    return GAMES[name].title if name in GAMES else name


def read_roster(source: str | PathLike[str]) -> Roster[Any]:
    """A roster from a CSV file, or a bundled one by its name. The columns say which game it is for."""
    return find_roster(source, [game.unit for game in GAMES.values()])
