"""Reading one row of the table of special rules."""

import re
from collections.abc import Iterable, Mapping
from math import inf

from warodds.errors import closest, listed
from warodds.rosters.special.rows import (
    ALWAYS,
    ATTACKER,
    CONDITIONS,
    DEFENDER,
    Band,
    Deed,
    Kind,
    Row,
    StatCondition,
    When,
    Who,
)
from warodds.rosters.special.terms import SlipError, Terms
from warodds.sheets import notation

LARGEST_MODIFIER, LARGEST_STAT, MOST_TIMES = 20, 1000, 10
PLAIN_DEEDS = {
    **{"reroll": Deed.REROLL, "pass": Deed.PASS, "fail": Deed.FAIL, "ignores cover": Deed.IGNORE_COVER},
    "ignores difficult ground": Deed.IGNORE_GROUND,
}
OTHER_DEEDS = "+N, -N, set N, save N+, wounds N, reroll 1s, reroll 6s, N more on 6, N fewer on 1, ignores RULE, "
OTHER_WORDS = {
    **{"wounds": "wound", "rerolls": "reroll", "reroll failures": "reroll", "enemies": "enemy"},
    "ignores difficult terrain": "ignores difficult ground",
}
FACES = {"ones": "1", "sixes": "6"}
INCHES = r"(\d{1,3}(?:[.,]\d+)?) ?(?:" + "|".join(map(re.escape, notation.INCHES)) + ")?"
OF_A_STAT = re.compile(r"(target|defender|attacker)(?:'s| has| is)? (.+?)(?: (-?\d{1,5}) ?(\+|-|or more|or less)?)?")
COMPARED = re.compile(r" ?(>=|<=|==|[=<>≥≤]) ?(-?\d{1,5})$")
COMPARISONS = {
    **dict.fromkeys((">=", "≥"), (0, "+")),
    **dict.fromkeys(("<=", "≤"), (0, "-")),
    **{">": (1, "+"), "<": (-1, "-"), "=": (0, ""), "==": (0, "")},
}
"""What each sign adds to its number, and what then follows that: `> 3` is `4+`."""
SIGNS = re.compile(r"[<>=≥≤!~¬]")


def read_row(cells: Mapping[str, str], terms: Terms) -> Row:
    """`cells` has `who`, `test`, `effect` and `when`, with any X filled in.

    Where a game also has a roll called `wound`, a rule that is ignored is taken to be a save.
    """
    rows, slips = [], []
    for subject in terms.subjects[_word(cells["test"], "test", terms.subjects, terms.other_words)]:
        try:
            row = _with_deed(Row(*_who(cells["who"]), subject, Deed.ADD), cells["effect"])
            terms.check(row := row._replace(when=_when(cells["when"], terms)))
        except SlipError as slip:
            slips.append(slip)
        else:
            rows.append(row)
    if not rows:
        raise slips[0]
    return next((row for row in rows if row.ignored and row.subject.kind == Kind.WOUND), rows[0])


def _word(text: str, column: str, known: Iterable[str], others: Mapping[str, str], also: str = "") -> str:
    word, choices = notation.words(text).replace("re roll", "reroll"), list(known)
    word = word if word in choices else {**OTHER_WORDS, **others}.get(word, word)
    if word not in choices:
        guess = closest(word, choices)
        raise SlipError(column, f"Give {also}{listed(choices)}." + (f" Did you mean {guess!r}?" if guess else ""))
    return word


def _inches(text: str) -> float:
    return float(text.replace(",", "."))


def _who(text: str) -> tuple[Who, float]:
    if near := re.fullmatch(rf"friends? within {INCHES}", notation.folded(text)):
        return Who.FRIENDS, _inches(near[1])
    return Who[_word(text or "self", "who", ["self", "enemy"], {}, "friends within N, ").upper()], 0.0


def _with_deed(row: Row, typed: str) -> Row:
    row, subject = _deed_in(row, typed), row.subject
    if subject.is_stat and row.deed not in (Deed.ADD, Deed.SET) and row.deed < Deed.IGNORE_RULE:
        raise SlipError("effect", "A stat takes only a number with its sign, such as +1, or set N.")
    if row.deed == Deed.SET and not subject.is_stat:
        raise SlipError("effect", "set goes only with a stat. Give a roll a number with its sign, such as +1.")
    if row.deed == Deed.SAVE and subject.kind != Kind.WOUND:
        raise SlipError("effect", "save goes only with the test wound.")
    if row.deed == Deed.SAVE:
        _within(row.number, 1, subject.sides)
    if row.deed in (Deed.REROLL_FACE, Deed.EXTRA) and (row.face not in (1, subject.sides) or not row.face):
        faces = f"1 or {subject.sides}, as it is a d{subject.sides}" if subject.sides else "1, as the die varies"
        raise SlipError("effect", f"The natural face must be {faces}.")
    return row


def _deed_in(row: Row, typed: str) -> Row:
    text = re.sub(r"^ignore ", "ignores ", notation.folded(typed))
    if (modifier := notation.typed_number(text, ())) is not None:
        most = LARGEST_STAT if row.subject.is_stat and not row.subject.better else LARGEST_MODIFIER
        return row._replace(number=_within(modifier, -most, most))
    if found := re.fullmatch(r"set (?:to )?([+-]?\d{1,5}) ?\+?", text):
        return row._replace(deed=Deed.SET, number=_within(int(found[1]), -LARGEST_STAT, LARGEST_STAT))
    if found := re.fullmatch(r"save (?:on )?(\d{1,3}) ?\+?", text):
        return row._replace(deed=Deed.SAVE, number=int(found[1]))
    if found := re.fullmatch(r"wounds? (\d{1,3})", text):
        return row._replace(deed=Deed.WOUNDS, number=_within(int(found[1]), 1, MOST_TIMES))
    if found := re.fullmatch(r"re ?rolls? (?:natural )?(?:(\d{1,3}) ?s?|(ones|sixes))", notation.words(text)):
        return row._replace(deed=Deed.REROLL_FACE, face=int(found[1] or FACES[found[2]]))
    if found := re.fullmatch(r"\+?(\d{1,3}) (more|fewer|less) on (?:a )?(?:natural )?(\d{1,3})(?:'?s)?", text):
        number = _within(int(found[1]), 1, MOST_TIMES) * (1 if found[2] == "more" else -1)
        return row._replace(deed=Deed.EXTRA, number=number, face=int(found[3]))
    if text.startswith("ignores ") and notation.words(text) not in PLAIN_DEEDS | OTHER_WORDS:
        return row._replace(deed=Deed.IGNORE_RULE, ignored=typed.split(maxsplit=1)[-1])
    others = OTHER_DEEDS.replace("6", str(row.subject.sides or 6))
    return row._replace(deed=PLAIN_DEEDS[_word(text, "effect", PLAIN_DEEDS, {}, others)])


def _within(number: float, lowest: int, highest: int) -> int:
    if number % 1 or not lowest <= number <= highest:
        raise SlipError("effect", f"Its number must be a whole one from {lowest} to {highest}.")
    return int(number)


def _when(text: str, terms: Terms) -> When:
    when, text = ALWAYS, text.replace("≠", "!=")  # folded, it would lose its stroke
    for part in (each.strip() for each in re.split(r" and | ?& ?|[,;](?!\d) ?", notation.folded(text))):
        if part not in ("", "always"):
            when = _with_condition(when, part.removeprefix("not "), terms, is_denied=part.startswith("not "))
    return when._replace(stats=tuple(sorted(set(when.stats))))


def _with_condition(when: When, text: str, terms: Terms, *, is_denied: bool) -> When:
    if (gap := re.fullmatch(rf"(from )?(within|beyond) {INCHES}", text)) and (terms.has_starts or not gap[1]):
        beyond, within = when.start if gap[1] else when.distance
        is_within, inches = (gap[2] == "within") != is_denied, _inches(gap[3])
        band = Band(beyond, min(within, inches)) if is_within else Band(max(beyond, inches), within)
        return when._replace(start=band) if gap[1] else when._replace(distance=band)
    if compared := COMPARED.search(text):
        step, side = COMPARISONS[compared[1]]
        text = f"{text[: compared.start()]} {int(compared[2]) + step}{side}"
    if SIGNS.search(text):
        raise SlipError("when", "Give words in place of that sign, such as not, within or beyond.")
    if (stat := OF_A_STAT.fullmatch(text)) and terms.stats and notation.words(text) not in CONDITIONS:
        path = terms.stats[_word(stat[2], "when", terms.stats, {}, f"one of these after {stat[1]}: ")]
        number, side = (int(stat[3]), stat[4]) if stat[3] else (1, "+")
        least, most = -inf if side in ("-", "or less") else number, inf if side in ("+", "or more") else number
        condition = StatCondition(ATTACKER if stat[1] == "attacker" else DEFENDER, path, least, most, is_denied)
        return when._replace(stats=(*when.stats, condition))
    forms = "within N, beyond N, " + "from within N, from beyond N, " * terms.has_starts
    forms += "target STAT N+, attacker STAT N+, " * bool(terms.stats)
    bit = CONDITIONS[_word(text, "when", terms.conditions, {}, f"conditions joined by and: {forms}")]
    return when._replace(bars=when.bars | bit) if is_denied else when._replace(needs=when.needs | bit)
