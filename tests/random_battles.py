"""Random `Battle` code, written out as source: odd arithmetic, shared records, every primitive, and rare mistakes.

One game holds many cases, so that it is compiled once. Side A's `case` says which is played. All that a case works out
is stirred into one number, with its type, and that number decides how many units each side has left.
"""

from random import Random
from textwrap import indent

PRELUDE = """
import math
from enum import Enum, IntEnum
from typing import Annotated, NamedTuple
from warodds.rules import *

class Mood(IntEnum):
    LOW = -1
    CALM = 0
    WILD = 2

class Colour(Enum):
    RED = "r"
    BLUE = "b"

class Traits(NamedTuple):
    sharp: bool = False
    bonus: int = 0

class Pair(NamedTuple):
    one: int
    other: int = 7

    @property
    def gap(self):
        return self.one - self.other

class Fighter(Unit):
    case = Number("which code is played", 0, 999)
    skill = Number("skill", 1, 6)
    mood = Choice("mood", Mood, Mood.CALM)
    blow = Amount("damage")
    traits = Keywords("traits", Traits)

class Model(Record):
    unit: Fighter
    hurt: int
    place: float
    down: bool
    mood: Mood

    def health(self):
        return self.unit.skill - self.hurt

class Side(Record):
    count: int
    left: int
    models: Annotated[list[Model], 6]
    marks: Annotated[list[int], 3]
    leader: Model

class Field(Record):
    a: Side
    b: Side
    seen: int

TABLE, ROWS, MIXED = (3, -1, 0, 8), [[1, 2], [3, 4], [5, 6]], (2, 0.5, True, Mood.WILD)
PRICES, NAMES = {0: 5, 1: 2.5, Mood.WILD: -3}, ("left", "right")
ODD, SYMBOLS, OTHER = Die(0, 1, -2, 3, 3, 9), Die("", "hit", "hit hit", "surge"), Die(1, 1, 4)
LOG, TALLY = [0], 0

def code_of(value):
    if value is None:
        return 11
    if isinstance(value, float):
        if not abs(value) < 1e15:
            return 13 + (value > 0) + (value != value)
        return 17 + int(value) + int(math.fmod(value, 1) * 2**52) % 1009 + int(math.copysign(3, value))
    return value % 1009 + 19 * isinstance(value, bool) + 23 * isinstance(value, Mood)

def see(field, value):
    field.seen = (field.seen * 31 + code_of(value)) % 1000003

def halved(value, by=2):
    return value / by if value > 2 else value // by

def both(model):
    return model.unit.traits, model.hurt

def weakest(side):
    found = None
    for model in side.models[: side.count]:
        if not model.down and (found is None or model.health() < found.health()):
            found = model
    return found

def counted_down(number):
    return 0 if number <= 0 else 1 + counted_down(number - 1)

def deploy(dice, field):
    for side in (field.a, field.b):
        for place, model in enumerate(side.models):
            model.hurt, model.place = roll(dice, "hurt", 4) - 2, place / 4
"""
ENDING = """
def turn(dice, field):
    CASES[field.a.models[0].unit.case](dice, field)
    for side in (field.a, field.b):
        see(field, sum(side.marks) % 1009 + side.leader.hurt % 1009)
        for model in side.models:
            for value in (model.hurt, model.place, model.down, model.mood, model.unit.skill):
                see(field, value)
    field.a.left, field.b.left = field.seen % 7, field.seen // 7 % 7

game = Game("random", Fighter, battle=Battle(Field, deploy, turn, turn_limit=1))
"""

# In these, {w} is a whole number, {n} any number, {t} a test, {m} a model, {s} a side, {i} a small index or count,
# {d} the sides of a die, {k} a `when=` or nothing, {q} a sequence, and {B} a block of statements.
WHOLE = [
    *("{w} + {w}", "{w} - {w}", "{w} * {w}", "{w} // ({w} or 3)", "{w} % ({w} or -4)", "-{w}", "~int({w})", "+{w}"),
    *("{w} & {w}", "{w} | {w}", "{w} ^ {w}", "{w} << {i}", "{w} >> {i} * 40", "{w} ** {i}", "abs({w})", "{t} + {t}"),
    *("int({n})", "round({n})", "math.floor({n})", "math.ceil({n})", "min({w}, {w})", "max({w}, {w}, {t})"),
    *("{w} if {t} else {w}", "{w} and {w}", "{w} or {w}", "TABLE[{i}]", "TABLE[-{i}]", "ROWS[{i}][{t}]"),
    *("{m}.hurt", "{m}.mood", "{m}.unit.skill", "{m}.unit.mood", "{m}.health()", "{s}.marks[{i} - 1]", "Mood.WILD"),
    *("len({q})", "sum({q})", "max({q}, default={w})", "min({q}, key=abs, default=0)", "divmod({w}, 3)[{t}]"),
    *("sum(each * {w} for each in {q} if each > {i})", "Pair({w}, {w}).gap", "Pair({w})._replace(other={w})[{t}]"),
    *("both({m})[0].bonus", "{m}.unit._replace(skill={w}).skill", "{m}.unit.mood.value", "{m}.unit.blow.most"),
    *(
        "named('a', {n})",
        "clamp({w}, -{i}, {i})",
        "math.gcd({w}, {w})",
        "round({w}, -1)",
        "Mood((-1, 0, 2)[{i}])",
    ),
    *("(lambda one, other=3: one - other * {w})({w})", "max({s}.models, key=lambda each: each.place).hurt"),
]
ROLLS = [
    *("roll(D, {d}{k})", "successes(D, {i}, {d}, {w}{k})", "roll_total(D, {i} * 4, {d}{k})"),
    *("keep_highest(D, {i} + 2, {d}, {i}{k})", "keep_lowest(D, 4, {d}, keep={i}{k})", "rerolled(D, {d}, {i}{k})"),
    *("keep_highest(D, {i} + 1, ODD, 2{k})", "keep_lowest(D, 3, ODD if {t} else OTHER, {i}{k})"),
    *("rerolled_successes(D, 5, 6, 4, {i}{k})", "exploding(D, 3, {i}{k})", "exploding_successes(D, 3, 4, 3, {i}{k})"),
    *("opposed(D, {i}, 3, {d}, {i}{k})[{i}]", "graded(D, {i} + 4, {d}, (6, {w}){k})[{i}]"),
    *("graded(D, 9, 6, [{i}, 5, 3]{k})[{i}]", "highest_of(D, {{6: {i}, 8: 1}}, 3{k})[{i}]"),
    *("lowest_of(D, {{4 + {i}: 2, 12: {i}}}, keep=3{k})[{i}]", "sum(highest_of(D, {{ODD: 2, 4: {i}}}, {i} + 1{k}))"),
    *(
        "best_set(D, {i} + 4, {d}{k})[{i}]",
        "unbeaten(D, {i}, ODD, 2, {d}{k})[{t}]",
        "unbeaten(D, 3, 6, {i}, OTHER{k}).own",
    ),
    *(
        "uncancelled(D, 5, {i} + 1, {d}, {i}, {t}{k})",
        "roll_faces(D, {i} * 5, ODD{k})",
        "roll_faces(D, 3, SYMBOLS{k}).hit",
    ),
    *("draw(D, ({i}, 2, 1){k}).kind", "draw(D, Pair(2, {i}){k}).bag.other", "draw_hand(D, (3, {i}, 2), {i}{k})[{i}]"),
    *(
        "roll_amount(D, {m}.unit.blow, {i}{k})",
        "roll_amount(D, 'd3-2', 2{k})",
        "roll_amount(D, 'd66', {i}{k})",
        "roll_amount(D, {i}{k})",
    ),
]
NUMBER = [
    *("{n} + {n}", "{n} - {n}", "{n} * {n}", "{n} / ({n} or 2)", "{n} // ({n} or 0.3)", "{n} % ({n} or -1.5)", "-{n}"),
    *(
        "2 ** ({i} - 2)",
        "abs({n}) ** 0.5",
        "({n} or 1) ** -{i}",
        "abs({n})",
        "float({n})",
        "min({n}, {n})",
        "max({n}, {n})",
    ),
    *(
        "{n} if {t} else {n}",
        "{n} and {n}",
        "{n} or {n}",
        "{m}.place",
        "MIXED[{i}]",
        "PRICES.get({w}, 1.0)",
        "halved({n})",
    ),
    *(
        "math.sqrt(abs({n}))",
        "math.hypot({n}, {n})",
        "math.log(abs({n}) + 1, 3)",
        "math.sin({n})",
        "math.atan2({n}, {n})",
    ),
    *(
        "round({n}, 1)",
        "sum(({n}, 0.1, {n}, {w}))",
        "math.dist(({n}, 1), (2, {n}))",
        "math.degrees({n})",
        "clamp({n}, 0, 2)",
    ),
    *("{{1: {n}, 2.5: 4}}.get({n}, 0)", "math.prod(({n}, {w}))", "math.erf({n})", "halved(by={i} + 1, value={n})"),
]
TEST = [
    *("{n} < {n}", "{n} >= {n}", "{n} == {n}", "{w} != {w}", "0 < {n} <= 3", "not {n}", "{t} & {t}", "{t} ^ {t}"),
    *("{t} and {t}", "bool({n})", "{m}.down", "{m}.unit.traits.sharp", "{m}.mood is Mood.CALM", "{w} is Mood.WILD"),
    *(
        "{n} is True",
        "{m} is {m}",
        "{m} != {m}",
        "{m} in {s}.models[:2]",
        "{n} in {q}",
        "{n} in PRICES",
        "{w} in {{1, 2}}",
    ),
    *("({n}, {w}) < ({n}, {w})", "{m}.unit == {m}.unit", "any(each > {n} for each in {q})", "all({q})", "not {q}"),
    *("passes(D, {d}, {w}{k})", "total_passes(D, 2, {d}, {w}{k})", "total_within(D, {i}, 6, {w}{k})"),
    *("NAMES[{t}] == 'left'", "(Colour.RED if {t} else Colour.BLUE) is Colour.RED", "{m}.unit.mood.name == 'WILD'"),
    *("weakest({s}) is None", "isinstance({n}, (bool, float))"),
]
SEQUENCE = [
    *(
        "TABLE",
        "TABLE[{i}:]",
        "ROWS[{i}]",
        "{s}.marks",
        "{s}.marks[{w}:{w}]",
        "({w}, {w})",
        "[{w}, 2, {w}]",
        "TABLE[::-1]",
    ),
    *("range({i})", "range({i} * 3, -2, -1 - {i})", "(*TABLE[:2], {w})", "Pair({w})", "({w},) * 2 + (1,)"),
]
STATEMENT = [
    *(
        "x = {n}",
        "y = {n}",
        "w = {w}",
        "v = {w}",
        "x += {n}",
        "w -= {w}",
        "x, y = y, {n}",
        "w, v = Pair({w})",
        "m = {m}",
    ),
    *("see(field, {n})", "see(field, {n})", "see(field, {w})", "see(field, {t})", "{m}.hurt += {w}", "{m}.place = {n}"),
    *("{m}.down = {t}", "{m}.mood = {w}", "{s}.marks[{i}] = {w}", "{s}.models[{i}] = {m}", "{s}.leader = {m}"),
    *("{m}.unit = {m}.unit", "m.unit, n.unit = n.unit, m.unit", "field.a, field.b = field.b, field.a", "m, n = n, {m}"),
    *("s.models[0], s.models[{i}] = s.models[-1], s.models[0]", "n = s.models[1]\ns.models[1] = {m}\ns.models[2] = n"),
    *("kept = m.unit\nm.unit = kept._replace(skill={w})\nsee(field, kept.skill)", "w, *rest = TABLE\nv = rest[{i}]"),
    *("note(dice, f'{{x}} and {{w:+}}', ({n},), when={t})", "if (found := weakest({s})) is not None:\n    m = found"),
    *("if {t}:\n{B}", "if {t}:\n{B}\nelse:\n{B}", "if {t}:\n{B}\nelif {t}:\n{B}", "if {t}:\n    return"),
    *(
        "for w in {q}:\n{B}",
        "for m in {s}.models[:{i}]:\n{B}",
        "for v, m in enumerate(reversed(s.models[:3]), 1):\n{B}",
    ),
    *("for w, x in zip({q}, MIXED):\n{B}\n    if {t}:\n        break\nelse:\n{B}", "for w, x in PRICES.items():\n{B}"),
    *("while passes(D, 6, 5):\n    if {t}:\n        continue\n{B}", "if roll(D, 20) == 1:\n{R}"),
]
# Mistakes, and Python that is right but does not compile. Each comes in a branch that few fights take.
RARE = [
    *(
        "x = 2 ** ({w} - 3)",
        "x = math.sqrt({n} - 2)",
        "x = ({n} - 2) ** 0.5\nx = abs(x)",
        "x = {n} / {w}",
        "w = {w} % {w}",
    ),
    *("x = math.log({n})", "x = math.exp({n} * 400)", "w = ({w} + 3) ** 40 % 11", "w = ({w} << 62) // 2**60"),
    *("w = {w} >> {w}", "w = (2**62 * {w} + 2**62) % 13", "w = int({n} * 1e18) % 5", "w = abs(-(2**63) + {i}) % 7"),
    *("see(field, 2**53 + {w} == 2.0**53)", "x = (2**60 + {w}) / 3", "x = math.inf * {n}", "w = round(math.inf * {i})"),
    *(
        "if {t}:\n    late = {n}\nsee(field, late)",
        "for late in range({i}):\n    pass\nsee(field, late)",
        "del y\ny = y",
    ),
    *("w = TABLE[{w}]", "w = TABLE[{n}]", "x = PRICES[{w}]", "m = s.models[{w} * 3]", "w = Mood({w})", "w, v = {q}"),
    *("m.hurt = {n}", "m.down = {w}", "m.mood = {n}", "s.marks[0] = {n}", "m.hurt = 2**63 - {i}", "m.hurts = 1"),
    *("m.unit = m.unit._replace(skill={n})", "m.unit.skill = 2", "m = weakest(s) if {t} else None", "w = min({q})"),
    *("w = roll(D, {w})", "w = successes(D, {w}, 6, {n})", "w = roll(D, ODD)", "w = draw(D, ({w}, 0)).kind"),
    *("assert {t}", "raise ValueError('no')", "w = unknown", "w = halved()", "w = None + 1", "w = sum(range({n}))"),
    *("s.models.pop(0)", "s.marks.append(1)", "s.models.reverse()", "s.marks.sort()", "w = s.marks.count(0)"),
    *("s.marks = [{w}, 1, 2]", "field.a.marks = field.b.marks\ns.marks[0] = 5", "s.models[1] = Model()"),
    *("part = s.marks[:2]\ns.marks[0] = 9\nw = part[0]", "part = s.marks[1:]\npart[0] = 4", "w = counted_down({i})"),
    *("part = s.models[:2]\ns.models[0] = n\nm = part[0]", "s.marks[:2] = 4, 5", "w = sorted({q} or [1])[0]"),
    *(
        "LOG[0] += 1\nw = LOG[0]",
        "LOG.append(1)\nw = len(LOG)",
        "TALLY += 1\nw = TALLY",
        "w = len([each for each in {q}])",
    ),
    *(
        "mine = [1, 2]\nsame = mine\nsame += [3]\nw = len(mine)",
        "once = zip(TABLE, TABLE)\nw = len(tuple(once) + tuple(once))",
    ),
    *("later = lambda: w\nw = 4\nv = later()", "grown = ()\nfor w in range({i}):\n    grown += (w,)\nv = len(grown)"),
]
LEAVES = {
    "w": ["w", "v", "w", "0", "1", "-2", "5", "True", "roll(D, 6) - 3", "m.hurt"],
    "n": ["x", "y", "w", "0.0", "-0.0", "0.1", "-2.5", "3", "roll(D, 8) / 4 - 1", "m.place"],
    "t": ["passes(D, 6, 4)", "w > 0", "x < y"],
    "q": ["TABLE", "s.marks"],
}
PARTS = {
    "m": ["m", "n", "s.leader", "{s}.models[{i}]", "s.models[-{i}]", "(m if {t} else n)"],
    "s": ["s", "field.a", "field.b"],
    "i": ["0", "1", "2", "(w % 3)", "(roll(D, 3) - 1)"],
    "d": ["6", "10", "20", "(3 + w % 4)"],
    "k": ["", "", ", when={t}", ", when={w}"],
}
COMPOUNDS = {"w": WHOLE + ROLLS, "n": NUMBER + ["{w}"] * 6, "t": TEST, "q": SEQUENCE}
START = """global TALLY
s, m, n = field.a, field.a.models[1], field.b.models[0]
w, v, x, y = roll(D, 6) - 3, roll(D, 4), roll(D, 6) / 2, 0"""


class Writer:
    """`str.format_map` asks it for each part of a template."""

    def __init__(self, random, depth):
        self.random, self.depth = random, depth

    def __getitem__(self, part):
        if part in "BR":
            return indent(self.block(2) if part == "B" else Writer(self.random, 1).written(RARE), "    ")
        deeper = Writer(self.random, self.depth - 1)
        if part in PARTS:
            return deeper.written(PARTS[part])
        is_leaf = self.depth <= 0 or self.random.random() < 0.2
        return f"({deeper.written(LEAVES[part] if is_leaf else COMPOUNDS[part])})"

    def written(self, templates):
        return self.random.choice(templates).format_map(self)

    def block(self, most):
        allowed = [each for each in STATEMENT if self.depth > 1 or "{B}" not in each]
        inner = Writer(self.random, self.depth - 1)
        return "\n".join(inner.written(allowed) for _ in range(self.random.randint(most // 2, most)))


def random_case(seed, about=None):
    """It is short if it is `about` one template, which is then sure to be played."""
    random = Random(seed)
    rare = Writer(random, 1).written(["if roll(D, 12) == 1:\n{R}"]) if random.random() < 0.4 else "pass"
    body = [Writer(random, 1).written([about])] if about else [Writer(random, 3).block(5), rare]
    end = "for value in (w, v, x, y, m.hurt, n.place):\n    see(field, value)"
    return "\n".join([START, *body, end]).replace("(D, ", "(dice, 'a roll', ")


def source_of(cases):
    functions = [f"def case_{number}(dice, field):\n{indent(case, '    ')}\n" for number, case in enumerate(cases)]
    listed = "".join(f"case_{number}, " for number in range(len(cases)))
    return "\n".join([PRELUDE, *functions, f"CASES = ({listed})", ENDING])
