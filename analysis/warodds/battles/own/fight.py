"""A designer's `deploy` and `turn` as a whole fight.

Their state is the last field of a record that also holds the teams. Each trial clears it, and fills it in from those.
Compiled code cannot ask whether a field exists, so each that may be missing gets a function, or `_nothing`.
"""

from collections.abc import Callable
from typing import Annotated, Any

from warodds.battles.happenings import tell_standing
from warodds.battles.own.shape import Shape
from warodds.battles.turns import playing_turns, turn_loop
from warodds.battles.victory import A, B, Ending, Remains, ScoredEnding, Victory, ending, ending_on_points
from warodds.engine.dice import Dice, calling, note, rule
from warodds.engine.records import Record, clear, fields_of
from warodds.errors import RuleError
from warodds.rosters.units import Unit

Rule = Callable[..., None]
MOST_SCORE = 30_000
"""Either side of 0. A job gives its outcomes in 16 bits."""


def record_for(state: type[Record], unit: type[Unit], shape: Shape) -> type[Record]:
    weapons = {name: fields_of(shape.member)[name] for name in ("weapons", "weapon_count") if shape.weapon}
    member = _record("Member", doctrine=int, unit=unit, **weapons)
    team = _record("Team", count=int, members=Annotated[list[member], shape.models or 1])  # type: ignore[valid-type]
    inputs = {"inputs": shape.inputs} if shape.inputs else {}
    return _record("Fight", victory=Victory, **inputs, teams=Annotated[list[team], 2], state=state)  # type: ignore[valid-type]


def _record(name: str, **fields: Any) -> type[Record]:
    return type(name, (Record,), {"__annotations__": fields, "__module__": __name__})


def whole_fight(
    state: type[Record], shape: Shape, most: int, deploy: Rule, turn: Rule, wipe_out_wins: bool
) -> Callable[[Dice, Any], Ending | ScoredEnding]:
    set_inputs = _set_inputs if shape.inputs else _nothing
    score_of = _score_of if shape.has_score else _no_score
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
        tell_standing(dice, A, _remains(fight, A), score_of(fight.state.a))
        tell_standing(dice, B, _remains(fight, B), score_of(fight.state.b))

    if shape.has_score:
        return calling(turn, _fight_for_points(begin, play_turn, wipe_out_wins))
    return calling(turn, turn_loop(begin, play_turn, _both_stand, _remains))


def _fight_for_points(begin: Rule, play_turn: Rule, wipe_out_wins: bool) -> Callable[[Dice, Any], ScoredEnding]:
    def goes_on(fight: Any) -> bool:
        return not wipe_out_wins or _both_stand(fight)

    @rule
    def play_and_tell(dice: Dice, fight: Any) -> None:
        play_turn(dice, fight)
        note(dice, "The score is {} to A and {} to B.", (fight.state.a.score, fight.state.b.score))

    play_turns = playing_turns(begin, play_and_tell, goes_on)

    @rule
    def fight_battle(dice: Dice, fight: Any) -> ScoredEnding:
        turns = play_turns(dice, fight)
        a, b = _remains(fight, A), _remains(fight, B)
        a_score, b_score = _final_score(fight.state.a), _final_score(fight.state.b)
        if goes_on(fight):
            return ScoredEnding(ending_on_points(dice, fight.victory, a, b, turns, a_score - b_score), a_score, b_score)
        note(dice, "A wipe-out ends the fight, whatever the score.")
        return ScoredEnding(ending(dice, fight.victory, a, b, turns), a_score, b_score)

    return fight_battle


def _final_score(side: Any) -> int:
    score: int = side.score
    if not -MOST_SCORE <= score <= MOST_SCORE:
        raise RuleError(
            f"a fight ended with {type(side).__name__}.score at {score:,}, and the limit is {MOST_SCORE:,} either "
            "side of 0. Count in larger steps or, if it is not what wins the battle, rename the field."
        )
    return score


def _side_filler(shape: Shape, has_count: bool) -> Callable[[Any, Any, int], None]:
    set_count = _set_count if has_count else _nothing
    set_doctrine = _set_doctrine if shape.has("doctrine") else _nothing
    set_who = _set_who if shape.has("who") else _nothing
    set_weapons = _set_weapons if shape.weapon else _nothing

    def fill_member(member: Any, given: Any, who: int) -> None:
        member.unit = given.unit
        set_doctrine(member, given)
        set_who(member, who)
        set_weapons(member, given)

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


def _score_of(side: Any) -> Any:
    return side.score


def _no_score(side: Any) -> int:
    return 0


def _set_inputs(state: Any, fight: Any) -> None:
    state.inputs = fight.inputs


def _set_count(side: Any, team: Any) -> None:
    side.count = team.count


def _set_doctrine(member: Any, given: Any) -> None:
    member.doctrine = given.doctrine


def _set_who(member: Any, who: int) -> None:
    member.who = who


def _set_weapons(member: Any, given: Any) -> None:
    member.weapon_count = given.weapon_count
    for index in range(given.weapon_count):
        member.weapons[index] = given.weapons[index]


def _both_stand(fight: Any) -> bool:
    return bool(fight.state.a.left > 0 and fight.state.b.left > 0)


def _remains(fight: Any, side: int) -> Remains:
    left = max(fight.state.a.left if side == A else fight.state.b.left, 0)
    return Remains(left, left, fight.teams[side].count)
