"""A firefight's map, for the picture of a narrated fight."""

from warodds.games.nations_at_war.firefight.maps import Tile
from warodds.games.nations_at_war.questions.firefight import FirefightInputs
from warodds.games.nations_at_war.rules.terrain import Terrain
from warodds.views.hex_map import HexMap, MapHex, Sign

TERRAINS = {
    Terrain.CLEAR: Sign.OPEN,
    Terrain.CULTIVATED: Sign.FURROWS,
    Terrain.ROUGH: Sign.STONES,
    Terrain.WOODS: Sign.TREES,
    Terrain.CITY: Sign.HOUSES,
}
NAMES = {
    **{sign: terrain.name.capitalize() for terrain, sign in TERRAINS.items()},
    Sign.WATER: "Water",
    Sign.HILL: "Hill",
    Sign.ROAD: "Road",
    Sign.BRIDGE: "Bridge",
    Sign.EARTHWORKS: "Improved position",
    Sign.OBJECTIVE: "Objective",
}


def hex_map_of(inputs: FirefightInputs) -> HexMap:
    drawn = inputs.map
    rows: list[list[MapHex]] = [[] for _ in range(drawn.rows)]
    for number, tile in enumerate(drawn.tiles):
        row, column = divmod(number, drawn.columns)
        rows[row].append(MapHex(f"{column + 1:02}{row + 1:02}", _signs(tile)))
    return HexMap(rows, NAMES)


def _signs(tile: Tile) -> frozenset[Sign]:
    has = {
        Sign.WATER if tile.water or tile.bridge else TERRAINS[tile.terrain]: True,
        Sign.HILL: tile.hill,
        Sign.ROAD: tile.road,
        Sign.BRIDGE: tile.bridge,
        Sign.EARTHWORKS: tile.improved,
        Sign.OBJECTIVE: tile.objective,
    }
    return frozenset(sign for sign in has if has[sign])
