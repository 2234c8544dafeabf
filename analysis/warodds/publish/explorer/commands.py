"""The command that gives an answer's figure, in pieces that the page joins. Files are named with no folder."""

import re
import shlex
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from warodds.engine.dice import body_of
from warodds.errors import FileError
from warodds.game import Game, bundled_games
from warodds.language import ENGLISH, all_of, language, say
from warodds.questions.inputs import Input, Plain
from warodds.questions.question import Question
from warodds.rosters.by_name import RosterFile
from warodds.rosters.headings import find_header
from warodds.rosters.lists.other_lists import is_of_options
from warodds.rosters.roster import Roster

BARE = re.compile(r"[\w+./:-]+")
LIVE_IN_DOUBLE_QUOTES = re.compile(r'["$`\\!%]')


class Command(NamedTuple):
    """`start` is all but the inputs that the page sets, and is empty if there is no command. `note` goes with it."""

    start: str
    note: str


def flag(name: str, value: Plain) -> str:
    """Every shell reads double quotes, so single ones are only for what a POSIX shell would expand in those."""
    text = ("yes" if value else "no") if isinstance(value, bool) else str(value)
    word = text if BARE.fullmatch(text) else shlex.quote(text) if LIVE_IN_DOUBLE_QUOTES.search(text) else f'"{text}"'
    return f"--{name.replace('_', '-')}{'=' if text.startswith('-') else ' '}{word}"


def command_for(game: Game, question: Question, fixed: Mapping[str, object]) -> Command:
    rules = _rules_files(game)
    files, flags = list(rules), list[str]()
    for name, value in fixed.items():
        declared: Input[Any] = question.inputs.declared[name]
        if isinstance(declared, RosterFile) and isinstance(value, Roster):
            files += [] if value.provenance else [each.path for each in value.origin.documents.values()]
            flags += _roster_flags(value)
        else:
            flags.append(flag(name, declared.plain(declared.read(value))))
    if None in files:
        return Command("", say("No command gives this figure, because the roster or the rules are in no file."))
    words = ["warodds", *(flag("rules", each.name) for each in rules if each), "odds", game.short_name, question.name]
    words += [flag("lang", language())] * (language() != ENGLISH)
    names = all_of(dict.fromkeys(each.name for each in files if each))
    note = say("Run it in a folder that holds {files}, unchanged since this page was made.", files=names)
    return Command(" ".join([*words, *flags]), note if files else "")


def _roster_flags(roster: Roster[Any]) -> list[str]:
    origin = roster.origin
    tables = {name: each.path and each.path.name for name, each in origin.others.items()}
    given = {"roster": str(roster), **tables, "sheet": _sheet(roster), "encoding": origin.encoding}
    return [flag(name, value) for name, value in given.items() if value]


def _sheet(roster: Roster[Any]) -> str | None:
    """Unless it is the one that would be read anyway."""
    book, header = roster.origin.book, roster.origin.header
    try:
        is_usual = find_header(book, [header.kind], None, is_of_options).sheet.name == header.sheet.name
    except FileError:
        is_usual = False
    return None if is_usual else header.sheet.name


def _rules_files(game: Game) -> list[Path | None]:
    """That of a designer's game, and those of any house rules. None stands for code that is in no file."""
    names = [] if game.original in bundled_games() else [_home(game.original)]
    names += [body_of(each.function).__code__.co_filename for each in game.house_rules]
    return [Path(each) if Path(each).suffix == ".py" else None for each in dict.fromkeys(names)]


def _home(game: Game) -> str:
    """The file of a module that has the game at its top level: its units' module, if that one does."""
    for module in filter(None, (sys.modules.get(game.unit.__module__), *list(sys.modules.values()))):
        if any(each is game for each in list(getattr(module, "__dict__", {}).values())):
            return getattr(module, "__file__", None) or ""
    return ""
