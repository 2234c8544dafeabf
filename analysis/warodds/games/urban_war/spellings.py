"""Other headings for the columns of units and weapons, in English, Italian and Polish, and a starter roster."""

from warodds.questions.inputs import Plain
from warodds.rosters.lists.options import OPTION, SPECIAL
from warodds.rosters.lists.tables import Form
from warodds.rosters.lists.weapons_table import HEADINGS
from warodds.rosters.spellings import COMMON_SPELLINGS, MELEE, NONE, Spelling
from warodds.sheets.notation import INCHES, OR_MORE

SPELLINGS = COMMON_SPELLINGS | {
    "as": Spelling("assault, assalto, szturm, walka", OR_MORE),
    "sh": Spelling("shooting, tiro, strzelanie", OR_MORE),
    "st": Spelling("strength, str, forza, sila", OR_MORE),
    "t": Spelling("toughness, resistenza, wytrzymalosc", OR_MORE),
    "w": Spelling("wounds, ferite, rany, zywotnosc"),
    "cd": Spelling("command, comando, dowodzenie", OR_MORE),
    "sz": Spelling("size, dimensione, dimensioni, taglia, rozmiar"),
    "mv": Spelling("move, movement, movimento, ruch", INCHES),
    "cal": Spelling("calibre, caliber, calibro, kaliber"),
    "fs": Spelling("first strike, primo assalto, pierwsze uderzenie"),
    "range": Spelling("rng, weapon range, gittata, portata, zasieg", INCHES, {NONE: MELEE}),
    "dam": Spelling("damage, dmg, danno, danni, obrazenia"),
    "shots": Spelling("rof, rate of fire, colpi, tiri, strzaly"),
    "template": Spelling("template radius, blast, sagoma, wzornik, szablon", INCHES),
    "commander": Spelling("is commander, leader, comandante, dowodca"),
}
WEAPONS = Form(
    "weapons",
    {
        "name": Spelling(HEADINGS["name"]),
        **{name: SPELLINGS[name] for name in ("range", "template", "sh", "cd")},
        "damage": Spelling(f"dam, {SPELLINGS['dam'].headings}"),
        "shots": Spelling(f"{SPELLINGS['shots'].headings}, blows, attacks, shots or blows, shots blows"),
        "indirect": Spelling("indirect fire, indiretto, posredni"),
        "lingering": Spelling("lingering weapon, lingers, persistente, dlugotrwala"),
        "special": SPECIAL,
        "option": OPTION,
    },
    required=("name", "damage"),
    foreign=("sh", "cd", "option"),
)

_SOLDIER: dict[str, Plain] = {
    "faction": "Examples",
    "as": 3,
    "sh": 4,
    "st": 4,
    "t": 4,
    "w": 1,
    "cd": 6,
    "sz": 2,
    "mv": 4,
}
_RIFLE: dict[str, Plain] = {"range": 24, "dam": 4, "shots": 1}
STARTER_ROWS: tuple[dict[str, Plain], ...] = (
    _SOLDIER | _RIFLE | {"name": "Rifleman", "points": 20, "cal": 0, "fs": 0, "commander": "no"},
    _SOLDIER | _RIFLE | {"name": "Officer", "points": 35, "cd": 7, "cal": 2, "fs": 2, "commander": "yes"},
    _SOLDIER | {"name": "Beast", "points": 18, "as": 5, "sh": 1, "mv": 6, "cal": 0, "fs": 1, "commander": "no"},
)
