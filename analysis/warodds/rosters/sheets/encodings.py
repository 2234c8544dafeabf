"""Which encoding a text file has.

Statistical detectors cannot tell Windows-1250 from Windows-1252 on the few accented letters of a roster. So a code page
is chosen only if the words make sense in one of its languages and in none of the other's.
"""

import codecs
import re
from typing import NamedTuple

from warodds.errors import FileError, listed, quoted

MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
WESTERN, CENTRAL = "cp1252", "cp1250"
ALPHABETS = {
    WESTERN: ("àèéìòù", "ºª", "àâæçéèêëîïôœùûüÿ", "äöüßé", "áéíñóúü", "áâãàçéêíóôõú", "åäæéöø"),
    CENTRAL: ("ąćęłńóśźż", "áčďéěíňóřšťúůýž", "áéíóöőúüű", "čćđšž"),
}
PUNCTUATION = set(
    "\xa0\xad\u2013\u2014\u2018\u2019\u201c\u201d\u201e\u2026\u2022\u20ac\xb0\xb1\xb7\xab\xbb\xa7\xa9\xae\u2122\xd7\xb4"
)
FRACTIONS = re.compile("(?<![^\\W\\d])[\xbc\xbd\xbe\xa3\xb2\xb3](?![^\\W\\d])")
# Neither ń nor ć, ś or ź comes before a vowel in Polish, where ñ always does in Spanish.
MISPLACED = {WESTERN: re.compile("ñ(?![aeiouáéíóú])|æ\\b"), CENTRAL: re.compile("[ńćśź][aeouyóąę]")}
# A sign or a capital in the middle of a word shows that the file has some third encoding.
GARBLED = re.compile(
    "[a-z][\xb1\xb7\xb0\xb4\xa7\xa9\xae\xab\xbb\u2026\u201e][a-z]|[A-Za-z][\u0160\u017d\u0178\u0152\u015a][a-z]"
)
OTHER_CODE_PAGES = ["cp1251", "cp1253", "cp1254", "cp1257", "iso8859_2", "mac_roman", "cp850", "cp852"]
ITALIAN_ENDINGS = re.compile(r"[àèéìòù]\b")
TELLING_WORDS = {
    WESTERN: re.compile(r"\b(nome|punti|fazione|gittata|comandante)\b"),
    CENTRAL: re.compile(r"\b(nazwa|punkty|frakcja|jednostka|zasięg|strzały)\b"),
}
NOT_TEXT = "it has zero bytes in it, so it is damaged, or is not text or a spreadsheet. Save it again."
REMEDY = "Save it as CSV UTF-8, or name its encoding with --encoding"


class Text(NamedTuple):
    """`mark + text.encode(encoding)` is the file again."""

    text: str
    encoding: str
    mark: bytes = b""
    note: str = ""


def decode(content: bytes, stated: str | None) -> Text:
    mark, encoding = next(((mark, name) for mark, name in MARKS if content.startswith(mark)), (b"", None))
    encoding = encoding or (_known(stated) if stated else None) or _unmarked_utf_16(content)
    try:
        return Text(content[len(mark) :].decode(encoding or "utf-8"), encoding or "utf-8", mark)
    except UnicodeError as error:
        if encoding:
            raise FileError(f"it is not valid {encoding} text. {REMEDY}.") from error
    return _decode_code_page(content)


def _known(encoding: str) -> str:
    try:
        name = codecs.lookup(encoding).name
        "a".encode(name)
    except (LookupError, ValueError) as error:
        raise FileError(f"the encoding {quoted(encoding)} is not known. Give one such as cp1250 or cp1252.") from error
    return {"utf-8-sig": "utf-8", "utf-16": "utf-16-le", "utf-32": "utf-32-le"}.get(name, name)


def _unmarked_utf_16(content: bytes) -> str | None:
    start = content[:400]
    if len(start) > 3 and start[1::2].count(0) > len(start) / 4:
        return "utf-16-le"
    return "utf-16-be" if len(start) > 3 and start[::2].count(0) > len(start) / 4 else None


def _decode_code_page(content: bytes) -> Text:
    if b"\0" in content:
        raise FileError(NOT_TEXT)
    readings = {name: content.decode(name, "replace") for name in ALPHABETS}
    sensible = [
        name for name, text in readings.items() if _makes_sense(name, text.lower()) and not GARBLED.search(text)
    ]
    told = [name for name in sensible if TELLING_WORDS[name].search(readings[name].lower())]
    if len(sensible) == 2 and (readings[WESTERN] == readings[CENTRAL] or (not told and _is_italian(readings[WESTERN]))):
        told = [WESTERN]
    chosen = told or sensible
    if len(chosen) != 1:
        raise FileError(_doubt(content, readings))
    text, examples = readings[chosen[0]], listed(map(quoted, _accented_words(readings[chosen[0]])[:3]), "and")
    return Text(text, chosen[0], note=f"read it as Windows-{chosen[0][2:]}, which gives {examples}.")


def _accented_words(text: str) -> list[str]:
    return [word for word in re.split(r"[\x00-@\[-`{-\x7f]+", text) if not word.isascii()]


def _makes_sense(encoding: str, text: str) -> bool:
    """Whether every word keeps to the letters of some one language."""
    words = {frozenset(filter(_is_accented, word)) for word in _accented_words(FRACTIONS.sub("", text))}
    alphabets = [set(alphabet) for alphabet in ALPHABETS[encoding]]
    return not MISPLACED[encoding].search(text) and all(any(word <= each for each in alphabets) for word in words)


def _is_accented(letter: str) -> bool:
    return not letter.isascii() and letter not in PUNCTUATION


def _is_italian(text: str) -> bool:
    return not any(map(_is_accented, ITALIAN_ENDINGS.sub("", text.lower())))


def _doubt(content: bytes, readings: dict[str, str]) -> str:
    from charset_normalizer import from_bytes

    pairs = zip(*(_accented_words(text) for text in readings.values()), strict=False)
    words = next((pair for pair in pairs if pair[0] != pair[1]), None)
    doubt = (
        f": a word may be {listed(f'{quoted(w)} ({name})' for w, name in zip(words, readings, strict=True))}"
        if words
        else ""
    )
    likeliest = from_bytes(content[:100_000], cp_isolation=OTHER_CODE_PAGES).best()
    other = f", perhaps {likeliest.encoding}" if likeliest and likeliest.encoding not in readings else ""
    return f"its encoding is not certain{doubt}. {REMEDY}{other}."
