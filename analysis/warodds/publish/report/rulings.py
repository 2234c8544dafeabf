"""The rulings behind a report's figures, each by what it decides."""

from collections.abc import Iterable

from warodds.game import Game
from warodds.language import say
from warodds.publish.blocks import Table
from warodds.publish.words import input_name, reading_text
from warodds.questions.inputs import Input, Plain, sentence_case

Reading = tuple[Input[object], Plain]


def reading_line(ruling: Input[object], value: Plain) -> str:
    return say("{ruling}. In force: {reading}.", ruling=meaning_of(ruling), reading=reading_text(value, ruling))


def rulings_table(readings: Iterable[tuple[Game, Reading]]) -> Table:
    used: dict[tuple[str, str, str], dict[str, None]] = {}
    for game, (ruling, value) in readings:
        row = (meaning_of(ruling), game.title, input_name(ruling.name))
        used.setdefault(row, {})[reading_text(value, ruling)] = None
    header = [say("What it decides"), say("In force"), say("Game"), say("In chart footers")]
    rows = [[meaning, ", ".join(values), game, name] for (meaning, game, name), values in used.items()]
    return Table(say("Rulings in force"), header, sorted(rows, key=lambda row: row[2]), len(header))


def meaning_of(ruling: Input[object]) -> str:
    return sentence_case(say(ruling.meaning))
