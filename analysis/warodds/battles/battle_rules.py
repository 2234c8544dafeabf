"""All that is known of a game's battle: its fight, how its record is filled in, and its doctrines."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import partial
from typing import Any, NamedTuple

from warodds.battles.attacks import LONGEST_CHARGE, AttackRule, AttackSituation
from warodds.battles.inputs import BattleInputs, SkillInput, TacticsInput
from warodds.battles.special.rolls import Rolls
from warodds.battles.special.terms import GameTerms, Parts
from warodds.battles.teams import Team
from warodds.battles.victory import TURN_LIMIT, Ending, ScoredEnding, Winner
from warodds.engine.dice import Dice, body_of
from warodds.engine.records import Record, Values
from warodds.engine.tracing.traces import pattern_of
from warodds.players.player import Player
from warodds.questions.inputs import Input
from warodds.rosters.army import Army
from warodds.rosters.units import Unit
from warodds.rosters.weapons import MOST_CARRIED

Plan = tuple[IntEnum, ...]
"""A doctrine for each kind of unit in a team."""


Teams = tuple[Team[Any], Team[Any]]


Plans = tuple[Plan, Plan]


Players = tuple[Player, ...]
"""Side A's and side B's, or none where both follow doctrines."""


class Training(NamedTuple):
    """What a learned player is trained on. It starts from an `earlier` one, if any, or `keeps` that as it is."""

    units: Sequence[Unit]
    seed: int = 0
    earlier: Player | None = None
    keeps: bool = False
    effort: float = 1


@dataclass(frozen=True)
class Playbook:
    """A game's doctrines. `natural` reads one off a profile; `playable` is the nearest that a unit can follow.

    Those `in_company` need friends of another kind.
    """

    doctrines: Sequence[IntEnum]
    natural: Callable[[Any], IntEnum]
    playable: Callable[[Any, Any], IntEnum] = lambda unit, doctrine: doctrine
    in_company: Sequence[IntEnum] = ()

    def plan(self, team: Team[Any], doctrine: IntEnum) -> Plan:
        return tuple(self.playable(unit, doctrine) for unit in team.kinds)

    def options(self, team: Team[Any], asked: IntEnum | None) -> list[Plan]:
        """The natural plan comes first."""
        if asked is not None:
            return [self.plan(team, asked)]
        natural = tuple(map(self.natural, team.kinds))
        for_all = (doctrine for doctrine in self.doctrines if doctrine not in self.in_company)
        return list(dict.fromkeys([natural, *(self.plan(team, doctrine) for doctrine in for_all)]))


@dataclass(frozen=True)
class Layout:
    """How a game fills in its fight's record, in three parts that know nothing of each other.

    That lets many different fights be put together from a few parts. The record must hold the sides after all that
    `ground` sets, and a side its members after all that `form_up` sets. In `blocks`, one member stands for them all.
    A fight that looks its attacks up has `tables`, and each of its members a `kind`. `seat` sets its players, if any.
    `forget_names` clears whatever only a narration reads in a member. What `ground` sets after the sides, such as a
    map, is its `scenery`: stretches of the record, each from one nested thing up to another.
    """

    ground: Callable[[Any], Any]
    sides: Callable[[Any], Sequence[Any]]
    form_up: Callable[[Any, int, int, Any], None]
    members: Callable[[Any], Sequence[Any]]
    enlist: Callable[[Any, Any], None]
    blocks: bool = False
    seat: Callable[[Any, Players], None] = lambda fight, players: None
    forget_names: Callable[[Any], None] = lambda member: None
    scenery: Callable[[Any], Sequence[tuple[Record | Values, Record | Values]]] = lambda fight: ()

    def fill_member(self, member: Record, unit: Unit, doctrine: int, kind: int | None) -> None:
        self.enlist(member.set(doctrine=doctrine, **({} if kind is None else {"kind": kind})), unit)


@dataclass(frozen=True, kw_only=True)
class FreeExtra:
    """What a side gets for no points once it is large enough. `rule` says so, with a place for the `{count}`.

    `comes_at` gives that count from a scenario's inputs, or None if it never comes there. Only the units that it
    `counts` count. `withhold` takes it from a side that has formed up, and may change only what `form_up` sets.
    """

    name: str
    rule: str
    comes_at: Callable[[Any], int | None]
    withhold: Callable[[Any], object]
    counts: Callable[[Any], bool] = lambda unit: True


@dataclass(frozen=True, kw_only=True, eq=False)
class BattleRules:
    """`assumed` and `left_out` go beside every price. `attack` is the rule that its tables, if any, are made from.

    Prices are fought in the scenarios `priced_in`, unless others are asked for. `in_doubt` names the rulings that
    matter so much to some units that they are priced under each reading. Such a variant of the prices, like that
    for one scenario, gets `variant_share` of the trials. A battle that can be won on points has a `most_score`,
    and its fight gives a `ScoredEnding`. One that has no doctrines has `players`, which are found from its inputs.
    `models` is the column with a squad's size. The tables also hold the odds of `unit_rules`, such as a morale test.
    A unit that `stays_put` could take no objective in an army of its own kind. `unplayed` names what a unit was given
    that this battle cannot play. `balance` measures what each of the `free_extras` is worth. A fight that has no
    tables, and signals each unit's deeds, has `weapon_names` in the order of its numbers for them.

    For special rules, `own_stats` are the columns that the battle itself reads. It lets a target's rules change the
    `stats_against` of its attacker, and difficult ground slows the `ground_stats`. If it `plays_auras`, it
    knows which friends are near a unit.
    """

    name: str
    summary: str
    inputs: type[BattleInputs]
    fight: Callable[[Dice, Any], Ending | ScoredEnding]
    layout: Layout
    playbook: Playbook
    assumed: str
    left_out: str
    default_trials: int = 100_000
    pricing_trials: int = 16_000
    variant_share: float = 1 / 3
    priced_in: str = "all"
    fights_in_a_job: int = 4096
    attack: Callable[..., int] | None = None
    health: str | None = None
    reach: Callable[[Unit], int] | None = None
    contact: int = 1
    models: str | None = None
    unit_rules: tuple[Callable[..., int] | None, ...] = ()
    tires: bool = False
    printed: Callable[[], Callable[..., int]] | None = None
    has_weapons: bool = False
    own_stats: tuple[str, ...] = ()
    stats_against: tuple[str, ...] = ()
    ground_stats: tuple[str, ...] = ()
    plays_auras: bool = False
    terms: GameTerms | None = None
    army: Army | None = None
    most_score: int | None = None
    least_score: int = 0
    players: Callable[["BattleRules", Any, Training], Players] | None = None
    narrated: Callable[[Dice, Any], Ending | ScoredEnding] | None = None
    stays_put: Callable[[Unit], bool] = lambda unit: False
    unplayed: Callable[[Unit], tuple[str, ...]] = lambda unit: ()
    in_doubt: Callable[[Sequence[Any]], Sequence[str]] = lambda units: ()
    free_extras: tuple[FreeExtra, ...] = ()
    weapon_names: Callable[[Any], Sequence[str]] | None = None

    def __post_init__(self) -> None:
        if self.attack and not self.printed:  # house rules swap functions, but not what a partial holds
            object.__setattr__(self, "printed", partial(body_of, self.attack))

    def for_game(self, unit: type[Unit], attack: Callable[..., int] | None) -> "BattleRules":
        return self

    def attack_rule(self, attack: Callable[..., int]) -> AttackRule:
        return AttackRule(
            attack,
            self.has_weapons,
            self.health or "",
            self.reach,
            self.contact,
            self.models,
            self.unit_rules,
            self.tires,
            self.printed,
            self.terms and self.terms.with_attack(attack),
        )

    def with_special_rules(self, unit: type[Unit], rolls: Rolls, named: Collection[object]) -> "BattleRules":
        """`named` is all that the functions given to the battle mention. Only a battle with tables can play rows."""
        if not self.attack:
            return self
        most = AttackSituation(1000, True, True, True, MOST_CARRIED, 100, 100, self.tires, LONGEST_CHARGE)
        situation = pattern_of([AttackSituation(), most])
        parts = Parts(
            unit,
            rolls,
            situation if self.has_weapons else situation.distance,
            list(filter(None, self.unit_rules)),
            self.health or "",
            self.tires,
            self.own_stats,
            self.stats_against,
            self.ground_stats,
            self.plays_auras,
            named,
        )
        return replace(self, terms=GameTerms(self.attack, parts))

    @property
    def most_units(self) -> int:
        team: Any = self.inputs.declared["a"]
        return int(team.most)

    @property
    def has_players(self) -> bool:
        return self.players is not None

    @property
    def lists_choices(self) -> bool:
        """Whether it can be played at random, and by search."""
        tactics = self.inputs.declared["a_tactics"]
        return self.has_players or (isinstance(tactics, TacticsInput) and tactics.lists_choices)

    @property
    def has_skill(self) -> bool:
        return isinstance(self.inputs.declared.get("a_skill"), SkillInput)

    @property
    def ending_bounds(self) -> tuple[tuple[int, int], ...]:
        left, least = (0, self.most_units + 1), self.least_score
        scores = [] if self.most_score is None else [(least, self.most_score - least + 1)] * 2
        return (0, len(Winner)), left, left, (0, TURN_LIMIT[1] + 1), (0, 2), *scores

    @property
    def settings(self) -> dict[str, Input[Any]]:
        """The inputs that may be set for all the fights behind some prices."""
        declared = {name: each for name, each in self.inputs.declared.items() if name != "scenario"}
        return {name: each for name, each in declared.items() if each.is_ruling or name in ("turn_limit", "tie_break")}
