"""A game as a value, and the registry of games."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import is_dataclass, replace
from functools import cache, partial
from importlib import import_module
from os import PathLike
from types import FunctionType
from typing import TYPE_CHECKING, Any, NamedTuple, SupportsIndex, TypeAlias, TypeVar, cast

from warodds.battles.attack_question import attack_question
from warodds.battles.attacks import check_attack
from warodds.battles.battle_rules import BattleRules
from warodds.battles.line.battle import LineBattle
from warodds.battles.own.battle import Battle
from warodds.battles.pooling import ScenariosInput
from warodds.battles.question import battle_question
from warodds.battles.scenarios import Scenario, ScenarioInput
from warodds.battles.special.rolls import Rolls
from warodds.battles.table.battle import TableBattle
from warodds.engine.faults import located
from warodds.engine.guards import refuse_other_chance
from warodds.engine.references import (
    Namespace,
    functions_reached_by,
    functions_within,
    is_designers,
    is_followed,
    names_in,
)
from warodds.engine.swaps import Swaps, with_wider_bounds
from warodds.errors import InputError, RuleError, listed, unknown_name
from warodds.house_rules import HouseRule, Rule, StepList, check_signature, house_rules_of, replacing
from warodds.questions.question import NAME, Question
from warodds.rosters.army import Army
from warodds.rosters.lists.squad_sizes import form_squads
from warodds.rosters.lists.weapons_table import arm
from warodds.rosters.reading import ReadOptions, find_roster, roster_for
from warodds.rosters.roster import Roster
from warodds.rosters.special.armoury import give_special_rules
from warodds.rosters.units import Unit
from warodds.rosters.weapons import Weapon
from warodds.views.attacks import attack_views
from warodds.views.game import Views
from warodds.views.table import tabletop_of

if TYPE_CHECKING:
    import pandas as pd

RosterSource: TypeAlias = "str | PathLike[str] | pd.DataFrame | Roster[Any]"
Function = TypeVar("Function", bound=Rule)

_defined: dict[str, "Game"] = {}
_watchers: list[list[HouseRule]] = []


class Game(Namespace):
    """All that is particular to a game. Its questions are its attributes, with `_` for `-` in their names.

    name: lower-case words joined by `-`.
    unit: a subclass of `Unit`, with the roster's columns.
    battle: a `TableBattle`, a `LineBattle`, or a `Battle` of your own. Prices rest on it.
    attack: `attack(dice, attacker, defender, distance)` gives the damage that one unit deals another.
    weapon: a subclass of `Weapon`, with the columns of a table of weapons. The rule is then
        `attack(dice, attacker, weapon, defender, situation)`.
    rolls: a `Rolls`, which says whose each roll is, for special rules, and which faces always pass or fail.
    army: an `Army`, which says what a legal list is. Prices are fought between such armies.
    title: what reports and cards call the game. `short_name` is another name for it on the command line.
    questions: any more of its questions.
    steps: the functions that a house rule may replace, besides `attack` and any rule for one unit such as a morale
        test, and any types that it will need.
    views: what the report, cards and explorer show. By default, that is the attack.
    """

    def __init__(
        self,
        name: str,
        unit: type[Unit],
        *,
        battle: TableBattle | LineBattle | Battle | BattleRules,
        attack: Callable[..., int] | None = None,
        weapon: type[Weapon] | None = None,
        rolls: Rolls | None = None,
        army: Army | None = None,
        title: str | None = None,
        short_name: str | None = None,
        questions: Sequence[Question] = (),
        steps: Sequence[Rule | type] = (),
        views: Views | None = None,
    ) -> None:
        self.name, self.short_name, self.title, self.unit = name, short_name or name, title or name, unit
        self.weapon, self.rolls, self.army = weapon, rolls, army
        self._check_parts(battle, attack, questions, steps)
        arm(unit, weapon, name)
        self.house_rules: tuple[HouseRule, ...] = ()
        self.original = self
        single_rolls = sum(each.has_exact_form for each in questions) + bool(attack)
        rules = replace(battle.for_game(unit, attack), has_weapons=bool(weapon), army=army)
        self.steps = StepList(_steps_of(attack, rules.unit_rules, steps))
        if rules.models and not weapon:
            raise RuleError("models: an attack rule learns how many attack from its situation. Give the Game weapon=.")
        form_squads(unit, rules.models, _names_read(unit, attack, *vars(battle).values()), name)
        if rolls and not rules.attack:
            raise RuleError("rolls: only a TableBattle or a LineBattle plays special rules. Leave rolls= out.")
        unit.game = unit.game or name
        given = [
            part for each in vars(battle).values() for part in (vars(each).values() if is_dataclass(each) else [each])
        ]
        rules = rules.with_special_rules(unit, rolls or Rolls(), _names_read(*given))
        if unit.game == name:
            give_special_rules(unit, rules.terms)
        if army:
            army.check_for(unit, rules.most_units)
        self._parts = _Parts(rules, single_rolls, attack, tuple(questions), tuple(vars(battle).values()))
        self.views = views or attack_views(rules.attack_rule(attack) if attack else None)
        if isinstance(battle, TableBattle):
            self.views = replace(
                self.views, tabletops={rules.name: partial(tabletop_of, rules), **self.views.tabletops}
            )
        self._played = self._assembled()
        _defined[name] = self

    @property
    def questions(self) -> tuple[Question, ...]:
        return self._current.questions

    @property
    def battle(self) -> Question:
        return self.questions[self._parts.battle_place]

    @property
    def battle_rules(self) -> BattleRules:
        return self._current.battle_rules

    def with_rules(self, *house_rules: Rule) -> "Game":
        """A new game, in which each of these functions, marked with `@replaces`, stands in for its step."""
        for function in house_rules:
            if not any(each.game == self.name for each in house_rules_of(function)):
                name = getattr(function, "__name__", repr(function))
                raise RuleError(
                    f"{name} is no house rule for {self.name}. Mark it with @replaces({self.name!r}, step)."
                )
        own = (each for function in house_rules for each in house_rules_of(function) if each.game == self.name)
        return self.changed(house_rules=[*self.house_rules, *own])

    def changed(self, *, house_rules: Iterable[HouseRule] | None = None, more: Sequence[Question] = ()) -> "Game":
        """With exactly those house rules, or with more questions."""
        game = object.__new__(Game)
        vars(game).update(vars(self))
        game.house_rules = self.house_rules if house_rules is None else tuple(dict.fromkeys(house_rules))
        game._parts = self._parts._replace(questions=(*self._parts.questions, *more))
        game._played = game._assembled()
        return game

    def question(self, name: str) -> Question:
        for question in self.questions:
            if question.name == name.replace("_", "-"):
                return question
        raise InputError(unknown_name(f"for {self.title}, the question", name, [each.name for each in self.questions]))

    @property
    def scenario_inputs(self) -> list[ScenarioInput[Scenario]]:
        inputs = (each for question in self.questions for each in question.inputs.declared.values())
        singles = (each.one if isinstance(each, ScenariosInput) else each for each in inputs)
        return [each for each in singles if isinstance(each, ScenarioInput)]

    def rules_used_by(self, questions: Iterable[Question]) -> list[HouseRule]:
        """The house rules that can make a difference to any of these."""
        reached = {step for question in questions for step in self._current.reached.get(question.name, ())}
        return [each for each in self.house_rules if self.steps[each.step] in reached]

    def __getattr__(self, name: str) -> Question:
        if "_played" not in vars(self) or name.startswith("_"):
            raise AttributeError(name)
        try:
            return self.question(name)
        except InputError as error:
            raise AttributeError(str(error)) from None

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *(each.name.replace("-", "_") for each in self.questions)]

    def __reduce_ex__(self, protocol: SupportsIndex) -> Any:
        """A house rule may name a bundled game, which a worker has already."""
        is_bundled_as_is = self.unit.bundled_roster and self is self.original
        return (known_game, (self.name,)) if is_bundled_as_is else super().__reduce_ex__(protocol)

    def __repr__(self) -> str:
        names = [each.function.__name__ for each in self.house_rules]
        return f"<Game {self.name}{' with ' * bool(names)}{listed(names, 'and')}>"

    def _check_parts(self, battle: object, attack: Rule | None, questions: object, steps: object) -> None:
        names = (self.name, self.short_name)
        needs = {
            "its name must be lower-case words joined by -": all(NAME.fullmatch(str(each)) for each in names),
            "unit must be a subclass of Unit": isinstance(self.unit, type)
            and issubclass(self.unit, Unit)
            and self.unit is not Unit,
            "battle must be a TableBattle(...), a LineBattle(...) or a Battle(...)": isinstance(
                battle, TableBattle | LineBattle | Battle | BattleRules
            ),
            "weapon must be a subclass of Weapon": self.weapon is None
            or (isinstance(self.weapon, type) and issubclass(self.weapon, Weapon)),
            "weapon needs attack too, which is the rule that uses it": not self.weapon or attack is not None,
            "rolls must be a Rolls(...)": isinstance(self.rolls, Rolls | None),
            "army must be an Army(...)": isinstance(self.army, Army | None),
            "questions must be a list of Question": isinstance(questions, Sequence)
            and all(isinstance(each, Question) for each in questions),
            "steps must be a list of functions": isinstance(steps, Sequence),
        }
        if unmet := [need for need, met in needs.items() if not met]:
            raise RuleError(f"the game {self.name}: {listed(unmet, 'and')}.")
        if not self.unit.bundled_roster and any({each.name, each.short_name} & {*names} for each in bundled_games()):
            raise RuleError(
                f"{self.name} is the name of a bundled game. Choose another, or change that with @replaces."
            )
        if attack is not None:
            check_attack(attack, has_weapons=bool(self.weapon))
        own = [each for each in (attack, *vars(battle).values()) if is_followed(each) and is_designers(each)]
        for function in filter(is_designers, functions_reached_by(*own)):
            refuse_other_chance(function)

    def _stand_ins(self) -> dict[Rule, Rule]:
        stand_ins: dict[Rule, Rule] = {}
        for each in self.house_rules:
            step = self.steps[each.step]
            check_signature(step, each.function)
            if stand_ins.setdefault(step, each.function) is not each.function:
                both = f"{located(stand_ins[step])} and {located(each.function)}"
                raise RuleError(f"{both} both replace {each.step}. Keep one, or have one call the other.")
        return stand_ins

    @property
    def _current(self) -> "_Played":
        if self._played.swaps.is_stale:
            self._played = self._assembled()
        return self._played

    def _assembled(self) -> "_Played":
        swaps, (battle, battle_place, attack, others, given_to_battle) = Swaps(self._stand_ins()), self._parts
        roots = {each.name: _functions_of(each) for each in others} | ({"attack": [attack]} if attack else {})
        roots[battle.name] = list(filter(None, [battle.fight, battle.attack, *battle.unit_rules]))
        reached = {name: swaps.reached_from(*each) for name, each in roots.items() if self.house_rules}
        swaps.check_none_hidden_in(given_to_battle if self.house_rules else ())
        battle_rules = swaps.in_attributes(battle) if reached.get(battle.name) else battle
        questions = [_swapped(each, swaps) if reached.get(each.name) else each for each in others]
        if attack:
            questions.insert(0, attack_question(self.name, self.unit, battle.attack_rule(swaps.in_function(attack))))
        questions.insert(battle_place, battle_question(self.name, battle_rules))
        for name, count in Counter(each.name for each in questions).most_common(1):
            if count > 1:
                raise RuleError(f"{self.name} has a question called {name} already. Rename one.")
        return _Played(tuple(map(self._as_its_own, questions)), battle_rules, reached, swaps)

    def _as_its_own(self, question: Question) -> Question:
        in_force = tuple(each.in_force for each in self.house_rules)
        is_as_it_is = (question.game, question.house_rules) == (self.name, in_force)
        return question if is_as_it_is else replace(question, game=self.name, house_rules=in_force)


class _Parts(NamedTuple):
    battle: BattleRules
    battle_place: int
    attack: Rule | None
    questions: tuple[Question, ...]
    given_to_battle: tuple[object, ...]


class _Played(NamedTuple):
    """The parts as the house rules leave them, and the steps that each question reaches."""

    questions: tuple[Question, ...]
    battle_rules: BattleRules
    reached: dict[str, list[Rule]]
    swaps: Swaps


def _steps_of(
    attack: Rule | None, unit_rules: Sequence[Rule | None], given: Sequence[Rule | type]
) -> list[Rule | type]:
    """A rule for one unit is a step if it has a name that no other has."""
    steps = [*([attack] if attack else []), *given]
    for each in unit_rules:
        taken = {"<lambda>", *(getattr(step, "__name__", "") for step in steps)}
        if isinstance(each, FunctionType) and each.__name__ not in taken:
            steps.append(each)
    return steps


def _names_read(*parts: object) -> set[object]:
    """Those that are given as text, and all that a designer's functions and classes mention."""
    functions = [*filter(is_followed, parts), *(function for each in parts for function in functions_within(each))]
    codes = [each.__code__ for each in functions_reached_by(*filter(is_designers, functions)) if is_designers(each)]
    texts = (each for each in (*parts, *(each for code in codes for each in code.co_consts)) if isinstance(each, str))
    return {*texts, *(name for code in codes for name in names_in(code))}


def _functions_of(question: Question) -> list[Rule]:
    return [each for each in (question.prepare, *vars(question.procedure).values()) if is_followed(each)]


def _swapped(question: Question, swaps: Swaps) -> Question:
    outcomes = [with_wider_bounds(swaps.in_attributes(each)) for each in question.outcomes]
    prepare = swaps.in_function(question.prepare) if is_followed(question.prepare) else question.prepare
    return replace(question, prepare=prepare, procedure=swaps.in_attributes(question.procedure), outcomes=outcomes)


@cache
def bundled_games() -> tuple[Game, ...]:
    package = f"{__package__}.games"
    return tuple(import_module(f"{package}.{name}.game").game for name in import_module(package).BUNDLED)


def known_games() -> dict[str, Game]:
    """The bundled ones, and the last that was defined under each other name."""
    return {game.name: game for game in bundled_games()} | _defined


def known_game(game: "Game | str", among: Mapping[str, Game] | None = None) -> Game:
    if isinstance(game, Game):
        return game
    games = known_games() if among is None else among
    for each in games.values():
        if str(game).lower() in (each.name, each.short_name):
            return each
    raise InputError(unknown_name("the game", game, games))


def game_title(name: str) -> str:
    return _defined[name].title if name in _defined else name


def replaces(game: Game | str, step: str) -> Callable[[Function], Function]:
    """Mark a function as a house rule, which stands in for one of a game's `steps` and takes the same arguments.

    It changes nothing until it is given to `Game.with_rules`, or its file to `--rules`.
    """
    try:
        found = known_game(game)
    except InputError as error:
        raise RuleError(f"{error} A game of your own must be defined before its house rules.") from None
    found.steps[step]

    def mark(function: Function) -> Function:
        marked = replacing(found.name, found.steps, step, function)
        for seen in _watchers:
            seen.append(house_rules_of(marked)[-1])
        return cast(Function, marked)

    return mark


@contextmanager
def house_rules_marked() -> Iterator[list[HouseRule]]:
    """All that are marked meanwhile, even one whose name a later function takes."""
    _watchers.append([])
    try:
        yield _watchers[-1]
    finally:
        _watchers.pop()


def read_roster(
    source: "str | PathLike[str] | pd.DataFrame",
    *,
    game: Game | str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    weapons: "str | PathLike[str] | pd.DataFrame | None" = None,
    special: "str | PathLike[str] | pd.DataFrame | None" = None,
    options: "str | PathLike[str] | pd.DataFrame | None" = None,
) -> Roster[Any]:
    """A roster from a CSV, TSV, xlsx or ods file, a DataFrame or a bundled name.

    game: the one that it is for. Without it, the columns say which of the bundled games that is.
    sheet: the sheet of a workbook, where several hold a roster.
    encoding: that of a text file, such as `cp1250`, where it is in doubt.
    weapons, special, options: an army list's other tables, where they are not sheets of the same workbook.
    """
    how = ReadOptions(sheet, encoding, weapons, special, options)
    if game:
        return roster_for(known_game(game).unit, source, how)
    return find_roster(source, [each.unit for each in bundled_games()], how)
