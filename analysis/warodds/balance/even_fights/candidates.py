"""The teams that side B may field: what it was given, with each count of the unit that varies."""

from collections.abc import Mapping
from typing import Any, cast

from warodds.battles.teams import TeamInput
from warodds.errors import ForbiddenError, InputError, listed
from warodds.game import Game
from warodds.questions.grid import read_grid
from warodds.questions.inputs import Inputs
from warodds.rosters.army import Army
from warodds.rosters.by_name import UnitName
from warodds.rosters.lists.limits import past_their_limits
from warodds.rosters.units import Unit


class Candidates:
    """`inputs` has the battle's for each count that it allows, and `refused` its reason for each other one."""

    def __init__(self, game: Game, vary: object, given: Mapping[str, object]) -> None:
        grid = read_grid(game.battle.inputs, given)
        if grid.swept:
            raise InputError(f"{listed(grid.swept, 'and')}: give one value. Only the count of the unit in vary varies.")
        self.unit = _read_unit(game, vary, grid.fixed)
        self.typed = grid.fixed.get("b")
        team = cast(TeamInput[Unit], grid.inputs.declared["b"].within(grid.fixed))
        others: dict[Unit, int] = dict(self.typed.entries) if self.typed else {}
        self._typed_count = others.pop(self.unit, None)
        self.inputs: dict[int, Inputs] = {}
        self.refused: dict[int, str] = {}
        for count in _counts(team, self.unit, others):
            try:
                self.inputs[count] = grid.inputs(grid.fixed | {"b": team.read(others | {self.unit: count})})
            except ForbiddenError as error:
                self.refused[count] = str(error)
        self._check_any_left()
        if game.army:
            self._keep_to(game.army)

    @property
    def guess(self) -> int:
        """The count that was typed, or else the one that makes the sides as large as each other."""
        first = min(self.inputs)
        battle: Any = self.inputs[first]
        return self._typed_count or first + len(battle.a) - len(battle.b)

    def refuse(self, count: int, reason: str) -> None:
        """Some battles find that a team does not fit only as they lay it out."""
        del self.inputs[count]
        self.refused[count] = reason
        self._check_any_left()

    def _keep_to(self, army: Army) -> None:
        """What was typed is fielded anyway, so a rule that no count can mend does not rule any out."""
        broken = {count: _broken(army, dict(cast(Any, each).b.entries)) for count, each in self.inputs.items()}
        fewest = min((rules for count, rules in broken.items() if count), key=len)
        for count, rules in broken.items():
            if len(rules) > len(fewest):
                self.refuse(count, f"a legal army has {listed([each for each in rules if each not in fewest], 'and')}.")

    def _check_any_left(self) -> None:
        if not any(count > 0 for count in self.inputs):
            raise ForbiddenError(self.refused[1])


def _broken(army: Army, team: Mapping[Unit, int]) -> list[str]:
    return [*army.broken_by(team), *(f"{unit} within its limits" for unit in past_their_limits(team))]


def _read_unit(game: Game, vary: object, fixed: Mapping[str, Any]) -> Unit:
    declared = UnitName(game.unit, "the unit whose count varies")
    declared.name = "vary"
    reader = declared.within(fixed)
    if reader.several(vary) is not None:
        raise InputError("vary: give one unit. Only one count can vary at a time.")
    return reader.read(vary)


def _counts(team: TeamInput[Unit], unit: Unit, others: Mapping[Unit, int]) -> range:
    room = team.most - sum(others.values())
    if others and not team.mixed:
        raise InputError(f"vary: a side is of one kind here, so {unit} cannot join {listed(others)}. Leave out b.")
    if not room:
        raise InputError(f"b: it has {team.most:,} units, which is the limit, so there is no room for {unit}.")
    return range(0 if others else 1, room + 1)
