"""A designer's `deploy` and `turn` as a whole fight.

Their state is the last field of a record that also holds the teams. Each trial clears it, and fills it in from those.
Compiled code cannot ask whether a field exists, so each that may be missing gets a function, or `_nothing`.
"""

from collections.abc import Callable
from typing import Annotated, Any

from warodds.battles.own.shape import Shape
from warodds.battles.turns import turn_loop
from warodds.battles.victory import A, B, Ending, Remains, Victory
from warodds.engine.dice import Dice, calling, note, rule
from warodds.engine.records import Record, clear, fields_of
from warodds.rosters.units import Unit

Rule = Callable[..., None]


def record_for(state: type[Record], unit: type[Unit], shape: Shape) -> type[Record]:
    member = _record("Member", doctrine=int, unit=unit)
    team = _record("Team", count=int, members=Annotated[list[member], shape.models or 1])  # type: ignore[valid-type]
    inputs = {"inputs": shape.inputs} if shape.inputs else {}
    return _record("Fight", victory=Victory, **inputs, teams=Annotated[list[team], 2], state=state)  # type: ignore[valid-type]


def _record(name: str, **fields: Any) -> type[Record]:
    return type(name, (Record,), {"__annotations__": fields, "__module__": __name__})


def whole_fight(
    state: type[Record], shape: Shape, most: int, deploy: Rule, turn: Rule
) -> Callable[[Dice, Any], Ending]:
    set_inputs = _set_inputs if shape.inputs else _nothing
    fill_side = _side_filler(shape, "count" in fields_of(fields_of(state)["a"]))

    @rule
    def begin(dice: Dice, fight: Any) -> None:
        clear(fight.state)
        set_inputs(fight.state, fight)
        fill_side(fight.state.a, fight.teams[A], A * most)
        fill_side(fight.state.b, fight.teams[B], B * most)
        note(dice, "Deployment:")
        deploy(dice, fight.state)

    @rule
    def play_turn(dice: Dice, fight: Any) -> None:
        turn(dice, fight.state)

    return calling(turn, turn_loop(begin, play_turn, _both_stand, _remains))


def _side_filler(shape: Shape, has_count: bool) -> Callable[[Any, Any, int], None]:
    set_count = _set_count if has_count else _nothing
    set_doctrine = _set_doctrine if shape.has("doctrine") else _nothing
    set_who = _set_who if shape.has("who") else _nothing

    def fill_member(member: Any, given: Any, who: int) -> None:
        member.unit = given.unit
        set_doctrine(member, given)
        set_who(member, who)

    def fill_block(side: Any, team: Any, first: int) -> None:
        side.left = team.count
        set_count(side, team)
        fill_member(side, team.members[0], first)

    def fill_models(side: Any, team: Any, first: int) -> None:
        side.left, side.count = team.count, team.count
        for index in range(team.count):
            fill_member(side.models[index], team.members[index], first + index)

    return fill_models if shape.models else fill_block


def _nothing(record: Any, given: Any) -> None:
    pass


def _set_inputs(state: Any, fight: Any) -> None:
    state.inputs = fight.inputs


def _set_count(side: Any, team: Any) -> None:
    side.count = team.count


def _set_doctrine(member: Any, given: Any) -> None:
    member.doctrine = given.doctrine


def _set_who(member: Any, who: int) -> None:
    member.who = who


def _both_stand(fight: Any) -> bool:
    return bool(fight.state.a.left > 0 and fight.state.b.left > 0)


def _remains(fight: Any, side: int) -> Remains:
    left = max(fight.state.a.left if side == A else fight.state.b.left, 0)
    return Remains(left, left, fight.teams[side].count)
