"""How a LaTeX fragment sets the letters that a plain document cannot. The text itself stays as it was typed."""

import unicodedata
from collections.abc import Iterator

# Used where the document has no way of its own: with pdfLaTeX in a Latin encoding, or a font that lacks the letter.
# The kern stops LuaTeX from joining Cyrillic letters, as this font would for a transliteration.
DECLARATIONS = r"""\def\waroddsCyrillic#1{\leavevmode{%
  \font\waroddsFont=wncyr10 at \csname f@size\endcsname pt\waroddsFont#1\kern0pt}}%
\ifdefined\Umathcode
  \def\waroddsLetter#1#2{\iffontchar\font`#1\else
    \begingroup\lccode`\~=`#1\lowercase{\endgroup\def~}{#2}\catcode`#1=\active\fi}%
  \let\waroddsUnknown\waroddsLetter
\else
  \def\waroddsLetter#1#2{\ifcsname\csname f@encoding\endcsname\string\CYRA\endcsname\waroddsUnknown{#1}{#2}\else
    \expandafter\def\csname u8:\detokenize{#1}\endcsname{#2}\fi}%
  \def\waroddsUnknown#1#2{\ifcsname u8:\detokenize{#1}\endcsname\else
    \expandafter\def\csname u8:\detokenize{#1}\endcsname{#2}\fi}%
\fi"""
WITH_T1 = r"\ifdefined\Umathcode\else\ifcsname\csname f@encoding\endcsname\string\k\endcsname\else" + (
    r"\fontencoding{T1}\selectfont\fi\fi"
)
NOT_IN_OT1 = "ąĄęĘįĮųŲǫǪðÐþÞŋŊđĐ«»„\u201a\u2039\u203a"

MATHS = dict(
    zip(
        "≥≤≠≈∞√∑\u2212≡∈⇒↔★☆♠♥♦♣✓\u2032\u2033",
        [
            *(r"\geq", r"\leq", r"\neq", r"\approx", r"\infty", r"\surd", r"\Sigma", "-", r"\equiv", r"\in"),
            *(r"\Rightarrow", r"\leftrightarrow", r"\star", r"\star", r"\spadesuit", r"\heartsuit", r"\diamondsuit"),
            *(r"\clubsuit", r"\surd", "{}'", "{}''"),
        ],
        strict=True,
    )
)
GREEK_NAMES = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi o pi rho varsigma sigma tau"
GREEK_CAPITALS = "A B Gamma Delta E Z H Theta I K Lambda M N Xi O Pi P - Sigma T Upsilon Phi X Psi Omega"
GREEK = {
    chr(first + place): f"\\{name}" if len(name) > 1 else rf"\mathrm{{{name}}}"
    for first, names in ((0x3B1, f"{GREEK_NAMES} upsilon phi chi psi omega"), (0x391, GREEK_CAPITALS))
    for place, name in enumerate(names.split())
}
CYRILLIC = {
    letter: first + place
    for first, letters in (
        (0x00, "ЊЉЏЭІЄЂЋњљџэієђћЮЖЙЁѴѲЅЯюжйёѵѳѕя"),
        (0x41, "АБЦДЕФГХИЈКЛМНОПЧРСТУВЩШЫЗ"),
        (0x5E, "\u042c\u042a"),
        (0x61, "абцдефгхијклмнопчрстувщшыз"),
        (0x7E, "\u044c\u044a"),
    )
    for place, letter in enumerate(letters)
}
"""Each letter's place in the Cyrillic font of the AMS, which every TeX installation has."""
CYRILLIC_ACCENTS = {"\u0308": 0x20, "\u0306": 0x24, "\u0301": 0x26}
DOTLESS = {"\u0456": 0x3D}
UPTURNED = {"\u0490": "\u0413", "\u0491": "\u0433"}


def declarations(text: str) -> Iterator[str]:
    """Lines that go before `text`, inside a group."""
    letters = sorted({letter for letter in text if not letter.isascii()})
    if letters:
        yield DECLARATIONS
    if set(letters) & set(NOT_IN_OT1):
        yield WITH_T1
    for letter in letters:
        stand_in = _stand_in(letter)
        yield rf"\warodds{'Letter' if stand_in else 'Unknown'}{{{letter}}}{{{stand_in or _nearest(letter)}}}%"


def _stand_in(letter: str) -> str:
    base, *accents = list(unicodedata.normalize("NFD", UPTURNED.get(letter, letter)))
    if symbol := MATHS.get(letter) or GREEK.get(base):
        return rf"\ensuremath{{{symbol}}}"
    if letter in CYRILLIC or (base in CYRILLIC and not accents):
        return rf"\waroddsCyrillic{{\char{CYRILLIC.get(letter, CYRILLIC.get(base))}}}"
    if base in CYRILLIC and accents[0] in CYRILLIC_ACCENTS:
        return rf"\waroddsCyrillic{{\accent{CYRILLIC_ACCENTS[accents[0]]}\char{DOTLESS.get(base, CYRILLIC[base])}}}"
    return ""


def _nearest(letter: str) -> str:
    """The letter without its accents or, failing that, its number, so that a reader sees that something is there."""
    plain = "".join(each for each in unicodedata.normalize("NFKD", letter) if not unicodedata.combining(each))
    return plain if plain.isascii() and plain.isalnum() else f"{{[U+{ord(letter):04X}]}}"
