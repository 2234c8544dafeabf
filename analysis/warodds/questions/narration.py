"""One resolution told die by die."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum
from string import Formatter
from typing import Any, NamedTuple

from warodds.display import Displayed
from warodds.engine.events import Note, Roll, RollKind, RollNote
from warodds.engine.faults import located, running_a_rule
from warodds.engine.procedures import Fight
from warodds.engine.rolled import RolledDice, Script, Source
from warodds.engine.stream import Stream
from warodds.engine.working import Term, label_text, terms_of
from warodds.errors import InputError, RuleError, listed, quoted
from warodds.questions.inputs import label_of, whole_number
from warodds.questions.situation import Situation, as_records


class Signal(NamedTuple):
    """What a fight told its listener, `after` so many events."""

    after: int
    kind: int
    who: int
    first: float
    second: float


@dataclass(frozen=True, repr=False)
class Narration(Displayed):
    """`print` it to read it. `rolls` holds each roll's faces, the number needed and the working."""

    situation: Situation
    events: tuple[Roll | Note, ...]
    names: Sequence[str]
    outcomes: dict[str, int | str]
    seed: int | None = None
    trial: int | None = None
    unused_rolls: tuple[int, ...] = ()
    scenarios: tuple[str, ...] = ()
    """Those that take the trials in turn, where there are several."""
    signals: tuple[Signal, ...] = ()

    @property
    def rolls(self) -> list[Roll]:
        return [event for event in self.events if isinstance(event, Roll)]

    @property
    def house_rules(self) -> list[dict[str, str]]:
        """The `step` and `name` of each that was in force."""
        return as_records(self.situation.house_rules)

    @property
    def story(self) -> list[Roll | Note]:
        """The events, less the notes with no text, which only leave a trail for a picture."""
        return [event for event in self.events if isinstance(event, Roll) or event.text]

    def told(self, note: Note) -> str:
        try:
            return _NoteFormatter(self.names).format(note.text, *note.values)
        except (LookupError, TypeError, ValueError) as error:
            rule = located(self.situation.procedure.main_rule)
            raise RuleError(f"in {rule}, the note {note.text!r} does not fit the values {note.values!r}.") from error

    def lines(self) -> list[str]:
        lines, indent, told_by = [], "", ""
        for event in self.story:
            if isinstance(event, Roll):
                lines.append(indent + told_by + _roll_line(event))
            elif isinstance(event, RollNote):
                lines.append(indent + told_by + self.told(event))
            elif event.text.endswith(":"):
                lines.append(self.told(event))
                indent, told_by = "  ", ""
            else:
                lines.append(indent + self.told(event))
                told_by = indent  # within a step, rolls sit under the note that introduces them
        result = ", ".join(f"{name} {value}" for name, value in self.outcomes.items())
        return [*(lines or ["No dice are rolled."]), f"Result: {result}"]

    def __repr__(self) -> str:
        named = (f"House rule: {name} for {step}" for step, name in self.situation.house_rules)
        drawn = [f"Scenario: {self.situation.inputs['scenario']}"] if self.scenarios else []
        return "\n".join([*named, *drawn, *self.lines()])


class _NoteFormatter(Formatter):
    def __init__(self, names: Sequence[str]) -> None:
        self._names = names

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec == "name":
            return self._names[int(value)]
        if format_spec == "label":
            return label_text(value)
        if format_spec == "working":
            return f"{value}{_bracketed(value)}"
        if format_spec == "need":
            return f"{value}+{_bracketed(value)}"
        if format_spec == "by":
            return listed(dict.fromkeys(term.name for term in terms_of(value) if term.name), "and")
        if format_spec == "side":
            return "AB"[int(value)]
        return label_of(value) if isinstance(value, Enum) else format(value, format_spec)


def narrate_script(situation: Situation, names: Sequence[str], rolls: str | Iterable[int]) -> Narration:
    script = Script(_read_rolls(rolls))
    events, outcomes = _played(situation, RolledDice(script))
    return Narration(situation, events, names, outcomes, unused_rolls=tuple(script.unused))


def narrate_trial(situation: Situation, names: Sequence[str], seed: int, trial: int) -> Narration:
    dice = RolledDice(source_of_trial(situation, seed, trial))
    dice.signals = listener = _Listener(dice.events)
    events, outcomes = _played(situation, dice)
    return Narration(situation, events, names, outcomes, seed, trial, signals=tuple(listener))


class _Listener(list[Any]):
    def __init__(self, events: Sequence[Roll | Note]) -> None:
        self._events = events

    def append(self, signal: tuple[int, int, float, float]) -> None:
        super().append(Signal(len(self._events), *signal))


def source_of_trial(situation: Situation, seed: int, trial: int) -> Source:
    if isinstance(situation.procedure, Fight):
        return Stream(seed, trial)
    from warodds.engine.columns.trials import trials_of  # an exact answer need not wait for it to load

    return trials_of(situation).source(seed, trial)


def _played(situation: Situation, dice: RolledDice) -> tuple[tuple[Roll | Note, ...], dict[str, int | str]]:
    with running_a_rule():
        codes = situation.codes_of(situation.procedure.play(dice, situation.prepared))
    outcomes = {outcome.name: outcome.value_of(code) for outcome, code in zip(situation.outcomes, codes, strict=True)}
    return tuple(dice.events), outcomes


def _read_rolls(rolls: str | Iterable[int]) -> list[int]:
    parts = rolls.replace(",", " ").split() if isinstance(rolls, str) else rolls
    faces = list(map(whole_number, parts)) if isinstance(parts, Iterable) else [None]
    if None in faces:
        raise InputError(f"rolls: {quoted(rolls)} is not allowed. Give the faces in order, as in 7,3,9.")
    return [face for face in faces if face is not None]


def working_text(number: int) -> str:
    """`10 - 5 SH + 2 moved`, or just the name of a lone term."""
    terms = terms_of(number)
    if len(terms) < 2:
        return "".join(term.name for term in terms)
    return " ".join(map(_term_text, terms)).removeprefix("+ ")


def _term_text(term: Term) -> str:
    return f"{'-' if term.amount < 0 else '+'} {abs(term.amount)} {term.name}".rstrip()


def verdict_text(roll: Roll) -> str:
    if roll.kind is RollKind.FACE:
        return ""
    if roll.kind is RollKind.POOL and roll.size > 1:
        return f"{roll.result} of {roll.size} {'passes' if roll.result == 1 else 'pass'}"
    return "passes" if roll.result else "fails"


def faces_text(roll: Roll) -> str:
    if roll.kind in (RollKind.HIGHEST, RollKind.LOWEST):
        return f"{' '.join(map(str, roll.faces))}, keeps the {roll.kind.value} {roll.need} for {roll.result}"
    if roll.kind in (RollKind.TOTAL, RollKind.LOW_TOTAL) or (roll.kind is RollKind.SUM and roll.size > 1):
        return f"{' + '.join(map(str, roll.faces))} = {sum(roll.faces)}"
    return " ".join(map(str, roll.faces))


def is_a_test(roll: Roll) -> bool:
    return roll.need is not None and roll.kind not in (RollKind.HIGHEST, RollKind.LOWEST)


def dice_text(roll: Roll) -> str:
    """What is rolled, and what it needs."""
    dice = f"{roll.size if roll.size > 1 else ''}d{roll.sides}{_bracketed(roll.size)}"
    if roll.need is None or not is_a_test(roll):
        return dice
    return f"{dice} for {roll.need}{' or less' if roll.kind is RollKind.LOW_TOTAL else '+'}{_bracketed(roll.need)}"


def _roll_line(roll: Roll) -> str:
    verdict = f", {verdict_text(roll)}" if is_a_test(roll) else ""
    return f"{roll.label}: {dice_text(roll)}, rolls {faces_text(roll)}{verdict}"


def _bracketed(number: int) -> str:
    working = working_text(number)
    return f" ({working})" if working else ""
