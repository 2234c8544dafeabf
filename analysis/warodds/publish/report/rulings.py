"""The rulings behind a report's figures, each by what it decides."""

from collections.abc import Iterable

from warodds.game import Game
from warodds.language import say
from warodds.publish.blocks import Table
from warodds.publish.words import reading_text
from warodds.questions.inputs import Input, Plain, sentence_case

InForce = tuple[Input[object], Plain]
"""A ruling, and how it was read."""


def rulings_table(rulings: Iterable[tuple[Game, InForce]]) -> Table:
    used: dict[tuple[str, str], dict[str, None]] = {}
    for game, (ruling, value) in rulings:
        used.setdefault((sentence_case(say(ruling.meaning)), game.title), {})[reading_text(value, ruling)] = None
    header = [say("What it decides"), say("In force"), say("Game")]
    rows = [[meaning, ", ".join(values), game] for (meaning, game), values in used.items()]
    return Table(say("Rulings in force"), header, sorted(rows, key=lambda row: row[2]), len(header))
