"""`--rules FILE`: running a designer's file, and finding the games, house rules and questions in it."""

import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from warodds.errors import InputError, RuleError, WaroddsError
from warodds.files import note_input
from warodds.game import Game, bundled_games, house_rules_marked
from warodds.house_rules import HouseRule, house_rules_of
from warodds.questions.question import Question
from warodds.workspace.neighbours import importable_beside


class RulesFile(NamedTuple):
    path: Path
    games: list[Game]
    house_rules: list[HouseRule]
    questions: list[Question]


def read_rules(path: Path) -> RulesFile:
    note_input(path)
    with house_rules_marked() as marked:
        values = list(vars(_run(path)).values())
    every_game = [each for each in values if isinstance(each, Game)]
    games = list(dict.fromkeys(each.original for each in every_game if each.original not in bundled_games()))
    named = [
        *(each for value in values for each in house_rules_of(value)),
        *(each for game in every_game for each in game.house_rules),
    ]
    of_games = {question for game in (*bundled_games(), *every_game, *games) for question in game.questions}
    questions = [
        each for each in values if isinstance(each, Question) and each not in of_games and not each.house_rules
    ]
    if not (games or marked or named or questions):
        raise InputError(
            f"rules: {path} defines no question, game or house rule. "
            "Assign a Question or a Game to a name at its top level, or mark a function with @replaces."
        )
    return RulesFile(path, games, list(dict.fromkeys([*marked, *named])), list(dict.fromkeys(questions)))


@contextmanager
def blaming(files: Sequence[Path]) -> Iterator[None]:
    """Meanwhile a designer's files may import their neighbours, and their faults are told with their places."""
    with placing_faults(files), importable_beside(files):
        yield


@contextmanager
def placing_faults(files: Sequence[Path]) -> Iterator[None]:
    """An exception from a designer's code becomes a message with its place."""
    try:
        yield
    except Exception as error:
        frames = [each for each in traceback.extract_tb(error.__traceback__) if Path(each.filename) in files]
        if not frames or (isinstance(error, WaroddsError) and frames[-1].name != "<module>"):
            raise
        place = f"{frames[-1].filename}, line {frames[-1].lineno}, in {frames[-1].name}"
        raise RuleError(f"{place}: {type(error).__name__}: {error}") from error


def _run(path: Path) -> ModuleType:
    """From its source each time: Python's own cache of a file can miss an edit within the same second."""
    try:
        code = compile(path.read_bytes(), str(path), "exec")
    except OSError as error:
        raise InputError(f"rules: cannot read {path}: {error.strerror}.") from error
    except (SyntaxError, ValueError) as error:
        raise RuleError(f"{path}, line {getattr(error, 'lineno', 1)}: {getattr(error, 'msg', error)}.") from error
    module = ModuleType(f"own_rules_{path.stem.replace('.', '_')}")
    module.__file__, sys.modules[module.__name__] = str(path), module
    exec(code, vars(module))
    return module
