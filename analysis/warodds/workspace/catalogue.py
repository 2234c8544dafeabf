"""The games and questions that a command line has: the bundled ones, as any rules files change and add to them."""

import sys
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from warodds.errors import InputError, RuleError, RuleWarning
from warodds.game import Game, bundled_games
from warodds.questions.question import Question
from warodds.rosters.reading import ReadOptions, find_roster
from warodds.rosters.roster import Roster
from warodds.rosters.units import Unit
from warodds.workspace.rules_files import RulesFile


class Catalogue:
    """`questions` are by game and name. They include those that a file adds under a name that is no game's."""

    def __init__(self, files: Sequence[RulesFile]) -> None:
        self.files = files
        self.games = {game.name: self._in_force(game) for game in (*bundled_games(), *self._own_games())}
        self.questions = {name: {each.name: each for each in game.questions} for name, game in self.games.items()}
        for file in files:
            for question in file.questions:
                if not self._is_of_a_game(question):
                    _add(self.questions.setdefault(question.game, {}), question, file)
            for each in file.house_rules:
                if each.game not in self.games:
                    raise InputError(f"rules: {file.path} has a house rule for {each.game}. Give that game's file too.")

    def revised_by(self, file: RulesFile) -> "Catalogue":
        """One in which that file's games and house rules take the place of any that they clash with."""
        games, steps = {each.name for each in file.games}, {(each.game, each.step) for each in file.house_rules}
        kept = [
            old._replace(
                games=[each for each in old.games if each.name not in games],
                house_rules=[each for each in old.house_rules if (each.game, each.step) not in steps],
            )
            for old in self.files
            if not games & {each.name for each in old.games}
        ]
        return Catalogue([*kept, file])

    def roster(self, source: str, flags: Mapping[str, Any]) -> Roster[Any]:
        return find_roster(source, self.kinds, ReadOptions.among(flags))

    @property
    def kinds(self) -> list[type[Unit]]:
        """The designer's own come first, so they get a roster whose columns fit two games alike."""
        return sorted((game.unit for game in self.games.values()), key=lambda kind: bool(kind.bundled_roster))

    def note_unused(self, used: Mapping[str, Sequence[Question]], files: Sequence[RulesFile] | None = None) -> None:
        """Say which files and house rules change nothing for a command that uses these games, and questions of them."""
        playing = [each for name in used if name in self.games for each in self.games[name].rules_used_by(used[name])]
        asked = {(name, question.name) for name, questions in used.items() for question in questions}
        for file in self.files if files is None else files:
            idle = [each for each in file.house_rules if each not in playing]
            own = {(self._full_name(each.game), each.name) for each in file.questions}
            is_used = len(idle) < len(file.house_rules) or own & asked or any(each.name in used for each in file.games)
            reasons = [
                f"{each.function.__name__} replaces {each.step} of {each.game}, which is not used here."
                for each in idle
            ]
            if not is_used:
                warnings.warn(" ".join([f"{file.path} changes nothing for this command.", *reasons]), RuleWarning, 2)
            elif reasons:
                warnings.warn(" ".join([f"in {file.path},", *reasons]), RuleWarning, 2)

    def _own_games(self) -> list[Game]:
        """A file of house rules may import its game from a file that is given too."""
        games: dict[str, Game] = {}
        for file in self.files:
            for game in file.games:
                if _home(games.setdefault(game.name, game)) != _home(game):
                    raise RuleError(f"{file.path}: there is a game called {game.name} already. Rename one.")
        return list(games.values())

    def _in_force(self, game: Game) -> Game:
        house_rules = [each for file in self.files for each in file.house_rules if each.game == game.name]
        more = [each for file in self.files for each in file.questions if each.game in (game.name, game.short_name)]
        known = {each.name: each for each in game.questions}
        for file in self.files:
            for question in (each for each in file.questions if each in more):
                _add(known, question, file)
        return game.changed(house_rules=house_rules, more=list(dict.fromkeys(more))) if house_rules or more else game

    def _full_name(self, name: str) -> str:
        return next((game.name for game in self.games.values() if game.short_name == name), name)

    def _is_of_a_game(self, question: Question) -> bool:
        return self._full_name(question.game) in self.games


def _home(game: Game) -> tuple[object, ...]:
    module = sys.modules.get(game.unit.__module__)
    return game.unit.__qualname__, Path(getattr(module, "__file__", None) or "").resolve()


def _add(questions: dict[str, Question], question: Question, file: RulesFile) -> None:
    if questions.setdefault(question.name, question) is not question:
        raise RuleError(f"{file.path}: {question.game} has a question called {question.name} already. Rename one.")
