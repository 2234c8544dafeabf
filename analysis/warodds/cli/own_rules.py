"""`--rules FILE`: a designer's own questions, beside the bundled ones."""

import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

from warodds.engine import Question
from warodds.errors import InputError, RuleError, WaroddsError
from warodds.games.catalogue import GAMES

FLAG = "--rules"

Questions = dict[str, dict[str, Question]]
"""By game and name."""


def split_rules(arguments: Sequence[str]) -> tuple[list[Path], list[str]]:
    """The files, and the other arguments. The flag may come anywhere, yet it decides which commands there are."""
    files, others, words = [], [], iter(arguments)
    for word in words:
        if word == FLAG or word.startswith(f"{FLAG}="):
            if not (file := word.partition("=")[2] or (word == FLAG and next(words, ""))):
                raise InputError("rules: give a Python file.")
            files.append(Path(file))
        else:
            others.append(word)
    return list(dict.fromkeys(files)), others


def known_questions(files: Sequence[Path]) -> Questions:
    known = {game.name: {question.name: question for question in game.questions} for game in GAMES.values()}
    bundled = [question for game in GAMES.values() for question in game.questions]
    full_names = {game.short_name: game.name for game in GAMES.values()}
    for path in files:
        found = [each for each in vars(_run(path)).values() if isinstance(each, Question) and each not in bundled]
        if not found:
            raise InputError(f"rules: {path} defines no question. Assign a Question to a name at its top level.")
        for question in found:
            questions = known.setdefault(full_names.get(question.game, question.game), {})
            if questions.setdefault(question.name, question) is not question:
                raise RuleError(f"{path}: {question.game} has a question called {question.name} already. Rename one.")
    return known


@contextmanager
def blaming(files: Sequence[Path]) -> Iterator[None]:
    """An exception from a designer's code becomes a message with its place. Their files may import their neighbours."""
    search_path = sys.path[:]
    sys.path += [str(path.resolve().parent) for path in files]
    try:
        yield
    except Exception as error:
        frames = [each for each in traceback.extract_tb(error.__traceback__) if Path(each.filename) in files]
        if not frames or (isinstance(error, WaroddsError) and frames[-1].name != "<module>"):
            raise
        place = f"{frames[-1].filename}, line {frames[-1].lineno}, in {frames[-1].name}"
        raise RuleError(f"{place}: {type(error).__name__}: {error}") from error
    finally:
        sys.path[:] = search_path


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
