"""Each bundled game's arena. They are apart from the catalogue because they import NumPy and numba."""

from typing import Any

from warodds.games.fights.arena import Arena
from warodds.games.nations_at_war.arena import FirefightArena
from warodds.games.urban_war.arena import SkirmishArena

_EVERY_ARENA: list[type[Arena[Any]]] = [SkirmishArena, FirefightArena]
ARENAS = {arena.game.name: arena for arena in _EVERY_ARENA}
