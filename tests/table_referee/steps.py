"""Reading a narration as steps: its marks, and the lines that say what a unit does."""

import re
from dataclasses import dataclass, field

from table_games import GIVEN, GIVEN_DISTANCE
from warodds.battles.trail import Mark
from warodds.engine.events import Roll

MOVES = ("moves", "disengages", "advances", "rushes", "charges", "follows up", "scouts")
PLACINGS = ("is at (", "arrives", "is all that is left")
TESTS = ("tests its morale", "tests morale for")
KINDS = (
    *(
        *MOVES,
        *PLACINGS,
        *TESTS,
        "takes its place",
        "waits in reserve",
        "waits",
        "joins",
        "may move",
        "stays idle",
        "goes first",
    ),
    *("attacks", "strikes first", "strikes back", "takes", "is killed", "is wiped out", "loses the melee", "is a tie"),
    *("is shaken already", "is shaken", "stands firm", "is at half strength"),
)
LINE = re.compile(r"(?:\{:name\}|Side \{:side\}|The melee) (" + "|".join(map(re.escape, KINDS)) + ")")
FATIGUED, DICE, END = "It is fatigued.", "dice", "end"


class FoulError(AssertionError):
    pass


def mark_of(event):
    return None if isinstance(event, Roll) or event.text else Mark(event.values[0])


@dataclass
class Step:
    """`kind` is a mark or one of `KINDS`. A move or a placing has its `path`, and an attack or a test its `details`."""

    kind: object
    place: int
    values: tuple = ()
    words: str = ""
    path: list = field(default_factory=list)
    details: list = field(default_factory=list)

    @property
    def rolls(self):
        return [each for each in self.details if isinstance(each, Roll)]

    @property
    def faces(self):
        return [face for roll in self.rolls for face in roll.faces]

    def noted(self, *texts):
        """The values of the first of those notes, or None."""
        return next((each.values for each in self.details if getattr(each, "text", None) in texts), None)


def steps_in(narration):
    steps = []
    for place, event in enumerate(narration.events):
        last = steps[-1] if steps else Step(END, 0)
        if isinstance(event, Roll) or event.text in (GIVEN, GIVEN_DISTANCE, FATIGUED):
            if last.kind not in ("attacks", *TESTS, DICE):
                steps.append(Step(DICE, place))
            steps[-1].details.append(event)
        elif mark_of(event) is Mark.STANDS and last.kind in PLACINGS and not last.path:
            last.path.append(event.values[1:])
        elif mark_of(event) is not None:
            steps.append(Step(mark_of(event), place, event.values[1:]))
        elif found := LINE.match(event.text):
            step = Step(found[1], place, event.values, narration.told(event))
            while step.kind in MOVES and steps and steps[-1].kind is Mark.STANDS:
                step.path.insert(0, steps.pop().values)
            steps.append(step)
    return [*steps, Step(END, len(narration.events))]


class Reader:
    def __init__(self, narration):
        self.narration, self.steps, self.place = narration, steps_in(narration), 0

    @property
    def next(self):
        return self.steps[self.place]

    def ahead(self, is_wanted):
        """The next such step, which is left unread."""
        later = (self.steps[place] for place in range(self.place, len(self.steps)))
        return next(each for each in later if is_wanted(each) or each.kind == END)

    def take(self, *kinds):
        """The next step, if it is of one of those kinds."""
        step = self.next
        self.place += step.kind in kinds
        return step if step.kind in kinds else None

    def expect(self, rule, kind, *values):
        """The next step must be of that kind, and begin with those values."""
        step = self.take(kind)
        self.require(step and tuple(step.values[: len(values)]) == values, rule)
        return step

    def require(self, holds, rule):
        if not holds:
            so_far = self.narration.events[: self.next.place + 1]
            told = [self.narration.told(each) for each in so_far if not isinstance(each, Roll) and each.text]
            raise FoulError("\n".join([rule, *told[-12:]]))
