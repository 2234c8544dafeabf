"""Numbers, yes and no, and column names, as people type them in English, Italian and Polish."""

import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache

YES = {"yes", "y", "true", "x", "1", "si", "s", "vero", "v", "tak", "t", "prawda", *"✓✔☑✅"}
NO = {"no", "n", "false", "f", "0", "falso", "nie", "falsz", "☐"}
DASHES = "-\N{HYPHEN}\N{EN DASH}\N{EM DASH}\N{MINUS SIGN}"
NOTHING = {"n/a", "n a", "na", "none", "nil", "nessuno", "nessuna", "brak"}

INCHES = {
    '"',
    "''",
    "\N{RIGHT DOUBLE QUOTATION MARK}",
    "\N{DOUBLE PRIME}",
    "in",
    "inch",
    "inches",
    "pollici",
    "pollice",
    "cal",
    "cale",
    "cali",
}
HEXES = {"hex", "hexes", "esagono", "esagoni", "heks", "heksy", "heksow"}
MEASURES = {
    "inches": INCHES,
    "centimetres": {"cm"},
    "millimetres": {"mm"},
    "hexes": HEXES,
    "squares": {"squares", "square", "spaces"},
}
LENGTHS = set[str]().union(*MEASURES.values())
METRIC = {"cm", "mm"}
POINTS = {"p", "pt", "pts", "point", "points", "punto", "punti", "pkt", "punkt", "punkty", "punktow"}
OR_MORE = {"+"}
CURRENCY = re.compile(r"[$£€¥]|[a-z]{2,12}")
MONEY_FIRST = re.compile(r"^([+-]?) ?([$£€¥]) ?(.+)")
MULTIPLES = {"mln", "mil", "tys", "mila", "hundred", "thousand", "million", "each", "ea", "more", "plus", "min", "max"}
FRACTIONS = str.maketrans({"¼": ".25", "½": ".5", "¾": ".75"})

SET_ASIDE = "(ignore)"
SET_ASIDE_ENDING = re.compile(r"[(\[] ?(ignored?|ignora(re|t[ao])?|ignoruj|pomin) ?[)\]]\W*$")
REMARKS = {
    *("note", "notes", "comment", "comments", "remark", "remarks", "description", "text", "source", "page", "id"),
    *("faction", "descrizione", "commenti", "fazione", "uwagi", "notatki", "opis", "frakcja"),
}

NUMBER = re.compile(
    rf"([+{re.escape(DASHES)}]?) ?(\d{{1,3}}(?: \d{{3}})+|\d*)(?:([.,])(\d+))?((?:e[+-]?\d{{1,2}})?) ?(.*?)\.?"
)
MONTH = (
    "(?:jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec|gen|mag|giu|lug|ago|set|ott|dic"
    "|sty|lut|kwi|maj|cze|lip|sie|wrz|paz|lis|gru)"
)
TYPED_DATE = re.compile(
    rf"\d{{1,4}}([/.-])\d{{1,2}}\1\d{{1,4}}( .*)?|\d{{1,2}}[ ./-]{MONTH}([ ./-]\d+)?|{MONTH}[ ./-]\d{{1,4}}"
)


class AmbiguousNumberError(ValueError):
    """`1,200` may be twelve hundred, or one and a fifth."""


@lru_cache(maxsize=4096)
def folded(text: str) -> str:
    """In lower case and without accents."""
    letters = unicodedata.normalize("NFD", text.casefold().replace("ł", "l"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@lru_cache(maxsize=4096)
def words(text: str) -> str:
    """Only the words: `AP to-hit:` is `ap to hit`."""
    return " ".join(re.findall(r"[^\W_]+", folded(text)))


def is_set_aside(heading: str) -> bool:
    return SET_ASIDE_ENDING.search(folded(heading[-30:])) is not None


def is_for_remarks(heading: str) -> bool:
    return words(heading) in REMARKS or is_set_aside(heading)


def is_dash(text: str) -> bool:
    return not text.strip(DASHES)


def is_nothing(text: str) -> bool:
    return is_dash(text) or folded(text) in NOTHING


def yes_or_no(text: str) -> bool | None:
    word = folded(text).rstrip("'.\N{VARIATION SELECTOR-16}")
    return True if word in YES else False if word in NO else None


@lru_cache(maxsize=256)
def measure_named(unit: str) -> str:
    return next((name for name, units in MEASURES.items() if unit in units), "")


def is_currency(suffix: str) -> bool:
    """Whether a word after a cost leaves the number as it is, as `IPC` and `gold` do."""
    return bool(CURRENCY.fullmatch(suffix)) and suffix not in MULTIPLES and suffix not in LENGTHS


def suffix_of(text: str) -> str:
    """What follows the number, in lower case."""
    return match[6] if (match := _number_match(text)) else ""


@lru_cache(maxsize=4096)
def _number_match(text: str) -> re.Match[str] | None:
    plain = re.sub(" (?=[¼½¾])", "", folded(text)).translate(FRACTIONS).replace("\N{SUPERSCRIPT PLUS SIGN}", "+")
    match = NUMBER.fullmatch(MONEY_FIRST.sub(r"\1\3\2", plain)) if len(text) < 50 else None
    return match if match and (match[2] or match[4]) else None


def looks_like_date(text: str) -> bool:
    return TYPED_DATE.fullmatch(folded(text)) is not None


def typed_number(text: str, units: Collection[str], decimal_mark: str | None = None) -> float | None:
    """The number in `+2`, `4"` or `12,5 pts`, if what follows it is one of `units`.

    Give `decimal_mark`, even an empty one, where a number can reach a thousand: another mark may then group digits.
    """
    match = _number_match(text)
    if not match or (match[6] and match[6] not in units):
        return None
    sign, whole, mark, fraction, exponent, _ = match.groups()
    if (
        decimal_mark is not None
        and mark not in (None, decimal_mark)
        and len(fraction) == 3
        and re.fullmatch(r"[1-9]\d{0,2}", whole)
    ):
        raise AmbiguousNumberError(text)
    return float(f"{'-' if sign not in ('', '+') else ''}{whole.replace(' ', '') or 0}.{fraction or 0}{exponent}")
