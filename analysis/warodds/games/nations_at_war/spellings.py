"""Other headings for a roster's columns, in English, Italian and Polish, and a starter roster."""

from itertools import product

from warodds.questions.inputs import Plain
from warodds.rosters.spellings import COMMON_SPELLINGS, SIDE_HEADINGS, Spelling
from warodds.sheets.notation import HEXES, OR_MORE

KINDS = {
    "soft": "infantry, leggero, leggera, fanteria, lekka, lekki, miekki, piechota",
    "hard": "armoured, armored, tank, pesante, corazzato, corazzata, ciezka, ciezki, twardy, czolg",
    "aa": "anti aircraft, antiaircraft, flak, contraerea, antiaerea, plot, przeciwlotnicza, przeciwlotniczy",
    "aircraft": "air, plane, aereo, velivolo, samolot, lotnictwo",
    "mission": "fire mission, barrage, missione, sbarramento, misja, ostrzal",
    "support-weapon": "weapon, sw, arma di supporto, arma di appoggio, bron wsparcia",
    "sub-hq": "shq, sub headquarters, sottocomando",
}
VALUES = {
    "range": ("range", "rng", "gittata", "portata", "zasieg"),
    "firepower": ("firepower", "fp", "potenza", "potenza di fuoco", "sila", "sila ognia"),
    "to_hit": ("to hit", "hit", "per colpire", "colpire", "trafienie"),
}
REDUCED = ("reduced", "red", "ridotto", "ridotta", "zredukowana", "zredukowane", "zredukowany")

# A "+" after firepower marks an augmented attack, which a roster cannot hold, so it is refused and not dropped.
UNITS = {"range": HEXES, "firepower": set(), "to_hit": OR_MORE}


def _attack_spellings(attack: str, *other_names: str) -> dict[str, Spelling]:
    """`AP range`, `gittata AP`, `reduced AP FP`: the words may come in either order."""
    spellings = {}
    for value, words in VALUES.items():
        pairs = product((attack, *other_names), words)
        full = [heading for name, word in pairs for heading in (f"{name} {word}", f"{word} {name}")]
        reduced = [heading for each in full for word in REDUCED for heading in (f"{word} {each}", f"{each} {word}")]
        spellings[f"{attack}_{value}"] = Spelling(",".join(full), UNITS[value])
        spellings[f"reduced_{attack}_{value}"] = Spelling(",".join(reduced), UNITS[value])
    return spellings


SPELLINGS = {
    **COMMON_SPELLINGS,
    "side": Spelling(SIDE_HEADINGS),
    "kind": Spelling("type, unit type, class, tipo, typ, rodzaj", values=KINDS),
    "move": Spelling("movement, mp, movimento, ruch", HEXES),
    "morale": Spelling("morale"),
    "armour": Spelling("armor, corazza, armatura, pancerz"),
    "save": Spelling("armour save, armor save, salvezza, tiro salvezza, obrona, rzut obronny", OR_MORE),
    **_attack_spellings("ap"),
    **_attack_spellings("he"),
    **{
        column: each
        for column, each in _attack_spellings("assault", "assalto", "szturm").items()
        if "range" not in column
    },
    "assault_augmented": Spelling("augmented assault, assalto potenziato, szturm wzmocniony"),
    "recon": Spelling("reconnaissance, ricognizione, zwiad"),
}


def _counter(name: str, kind: str, **attacks: tuple[int, ...]) -> dict[str, Plain]:
    """Each attack is its range, firepower and to-hit, then the last two again for the reduced side."""
    row: dict[str, Plain] = {"name": name, "side": "Examples", "kind": kind}
    for attack, values in attacks.items():
        columns = [f"{attack}_{value}" for value in VALUES] + [
            f"reduced_{attack}_firepower",
            f"reduced_{attack}_to_hit",
        ]
        row |= dict(zip(columns, values, strict=False))
    return row


def _assault(firepower: int, to_hit: int) -> dict[str, Plain]:
    return {"assault_firepower": firepower, "assault_to_hit": to_hit}


STARTER_ROWS = (
    _counter("Medium Tank", "hard", ap=(5, 3, 4, 2, 4), he=(3, 3, 5, 2, 5))
    | {"move": 4, "armour": 2, "save": 5}
    | _assault(2, 4),
    _counter("Rifle Platoon", "soft", ap=(1, 2, 5, 1, 5), he=(2, 2, 5, 1, 5)) | {"move": 3} | _assault(3, 4),
    _counter("AA Half-track", "aa", ap=(3, 2, 5), he=(3, 3, 4)) | {"move": 5, "armour": 1, "save": 6} | _assault(2, 4),
    _counter("Fighter-bomber", "aircraft") | {"armour": 3, "save": 5, "he_firepower": 4, "he_to_hit": 4},
    _counter("Barrage 4-5", "mission") | {"he_firepower": 4, "he_to_hit": 5},
)
