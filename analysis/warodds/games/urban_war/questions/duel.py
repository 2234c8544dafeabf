"""`melee`: two models fight until one dies."""

from collections.abc import Mapping
from enum import IntEnum
from typing import NamedTuple

from warodds.engine.working import label_text
from warodds.games.urban_war.limits import FIRST_STRIKE, STAT
from warodds.games.urban_war.questions.kits import USUAL_SIZE, WeaponInput, blows_of, kit_of, offered, tweak_of
from warodds.games.urban_war.questions.shared import UrbanWarInputs, calibre_of, command_of, ties_ruling
from warodds.games.urban_war.rules.command import Nerve
from warodds.games.urban_war.rules.damage import damage_need
from warodds.games.urban_war.rules.house_ruled import check_damage_luck, check_morale_luck, house_rule_may_wound
from warodds.games.urban_war.rules.melee import (
    Blows,
    Fighter,
    FirstStrikeTies,
    Health,
    activated,
    blow_prospect,
    exchange,
)
from warodds.games.urban_war.rules.prospects import Prospect, deadliness, share_taken
from warodds.games.urban_war.rules.special import NO_WEAPON, Check, Luck, Tweak, melee_scene
from warodds.games.urban_war.rules.targets import Edges
from warodds.games.urban_war.units import GAME, Profile
from warodds.games.urban_war.weapons import Kit
from warodds.language import say
from warodds.questions.inputs import Plain
from warodds.rosters.by_name import UnitName
from warodds.rules import Category, Count, Dice, Headline, Number, OptionalNumber, Question, Steps, YesNo, rule

STATS = ("as", "st", "t", "w", "fs", "cd", "cal")


class DuelWinner(IntEnum):
    A = 0
    B = 1
    DRAW = 2
    UNRESOLVED = 3


class MeleeInputs(UrbanWarInputs):
    attacker = UnitName(Profile, "A, who activates first, from the roster", title="A, who activates first")
    defender = UnitName(Profile, "B, the opponent, from the roster", title="B, the opponent")
    weapon = WeaponInput("A's", "A's weapon")
    b_weapon = WeaponInput("B's", "B's weapon")
    a_as = Number("A's AS", *STAT)
    a_st = Number("A's ST", *STAT, 4)
    a_t = Number("A's T", *STAT, 4)
    a_w = Number("A's W", *STAT, 1)
    a_fs = Number("A's FS as printed, which includes CAL", *FIRST_STRIKE, 0, title="A's FS as printed")
    a_cd = command_of("A's")
    a_cal = calibre_of("A's")
    b_as = Number("B's AS", *STAT)
    b_st = Number("B's ST", *STAT, 4)
    b_t = Number("B's T", *STAT, 4)
    b_w = Number("B's W", *STAT, 1)
    b_fs = Number("B's FS as printed, which includes CAL", *FIRST_STRIKE, 0, title="B's FS as printed")
    b_cd = command_of("B's")
    b_cal = calibre_of("B's")
    charge = YesNo("A charges")
    b_shocked = YesNo("B starts shocked")
    b_panicked = YesNo("B starts panicked")
    exchanges = OptionalNumber("stop after this many exchanges", 1, 100)
    fs_ties = ties_ruling()

    def derive(self) -> None:
        for side, unit in (("a", self.attacker), ("b", self.defender)):
            if unit:
                columns = unit.columns()
                self.fill(**{f"{side}_{stat}": columns[stat] for stat in STATS})

    def remarks(self, shared: Mapping[str, Plain]) -> list[str]:
        sides = (("A", "attacker"), ("B", "defender"))
        return [say("{side} is {unit}.", side=side, unit=shared[name]) for side, name in sides if name in shared]

    def names(self) -> tuple[str, str]:
        return f"{self.attacker} (A)" if self.attacker else "A", f"{self.defender} (B)" if self.defender else "B"


class Round(NamedTuple):
    """The fight before an activation."""

    a: Health
    b: Health
    a_active: bool
    charging: bool


class Duel(NamedTuple):
    """`charger` is A as it fights the first exchange. `rallies` has A's and B's."""

    a: Fighter
    b: Fighter
    charger: Fighter
    rallies: tuple[Tweak, Tweak]
    opening: Round
    stalemate: bool
    exchanges: int
    ties: FirstStrikeTies
    edges: Edges


class DuelEnding(NamedTuple):
    winner: DuelWinner
    a_left: int
    b_left: int


class Duellist(NamedTuple):
    who: int
    assault: int
    strength: int
    toughness: int
    wounds: int
    first_strike: int
    nerve: Nerve
    size: int
    kit: Kit
    blades: list[int]


def duellist(inputs: MeleeInputs, who: int, unit: Profile | None, weapon: str | None) -> Duellist:
    *stats, command, calibre = (getattr(inputs, f"{'ab'[who]}_{stat}") for stat in STATS)
    kit, size = kit_of(unit), unit.sz if unit else USUAL_SIZE
    blades = offered(unit, weapon, kit.blades, "melee weapon")
    return Duellist._make((who, *stats, Nerve(command, calibre, False), size, kit, blades))


def prospect(blows: Blows, own: Duellist, enemy: Duellist, charging: bool, edges: Edges) -> Prospect:
    return blow_prospect(blows, own.assault, enemy.assault, enemy.toughness, charging, edges)


def can_wound(blows: Blows, own: Duellist, enemy: Duellist, edges: Edges) -> bool:
    if share_taken(prospect(blows, own, enemy, False, edges), 1):
        return True
    sure = blows._replace(damage=blows.damage._replace(luck=max(blows.damage.luck, Luck.PASS)))
    need = damage_need(blows.strength, enemy.toughness, False, blows.damage.modifier, edges)
    return share_taken(prospect(sure, own, enemy, False, edges), 1) > 0 and house_rule_may_wound(blows.strikes, need)


def fighter(own: Duellist, enemy: Duellist, charging: bool, edges: Edges) -> Fighter:
    """With the weapon that is likeliest to kill an unhurt enemy."""
    scenes = (melee_scene(charging, enemy.size, place) for place in own.blades)
    attacks = [(blows_of(own.kit, enemy.kit, own.strength, scene), scene) for scene in scenes]
    if len(attacks) > 1:
        attacks.sort(key=lambda each: -deadliness(prospect(each[0], own, enemy, charging, edges), enemy.wounds))
    blows, scene = attacks[0]
    check_damage_luck(blows.damage.luck, blows.damage.luck_label, blows.strikes)
    check_morale_luck(blows.morale.luck, blows.morale.luck_label)
    haste = tweak_of(own.kit, enemy.kit, Check.FS, scene).modifier
    return Fighter(own.who, own.assault, own.toughness, own.first_strike, haste, own.nerve, blows)


def rally_of(own: Duellist, enemy: Duellist) -> Tweak:
    return tweak_of(own.kit, enemy.kit, Check.RALLY, melee_scene(False, own.size, NO_WEAPON))


def prepare_duel(inputs: MeleeInputs) -> Duel:
    edges = inputs.edges
    one = duellist(inputs, 0, inputs.attacker, inputs.weapon)
    other = duellist(inputs, 1, inputs.defender, inputs.b_weapon)
    a, b = fighter(one, other, False, edges), fighter(other, one, False, edges)
    inputs.weapon, inputs.b_weapon = (label_text(each.blows.weapon) or None for each in (a, b))
    healths = Health(inputs.a_w, False, False), Health(inputs.b_w, inputs.b_shocked, inputs.b_panicked)
    return Duel(
        a,
        b,
        charger=fighter(one, other, True, edges) if inputs.charge else a,
        rallies=(rally_of(one, other), rally_of(other, one)),
        opening=Round(*healths, a_active=True, charging=inputs.charge),
        stalemate=not (can_wound(a.blows, one, other, edges) or can_wound(b.blows, other, one, edges)),
        exchanges=inputs.exchanges or 0,
        ties=inputs.fs_ties,
        edges=edges,
    )


@rule
def activation(dice: Dice, duel: Duel, now: Round) -> Round:
    first = duel.charger if now.charging else duel.a
    active, other, own, enemy = (first, duel.b, now.a, now.b) if now.a_active else (duel.b, duel.a, now.b, now.a)
    own = activated(
        dice, active.who, active.nerve, duel.rallies[0] if now.a_active else duel.rallies[1], own, duel.edges
    )
    own, enemy = exchange(dice, active, other, (own, enemy), now.charging, duel.ties, duel.edges)
    a, b = (own, enemy) if now.a_active else (enemy, own)
    return Round(a, b, a_active=not now.a_active, charging=False)


@rule
def is_over(duel: Duel, now: Round) -> bool:
    """A charge can wound where no later blow could, so a stalemate begins only after it."""
    return now.a.wounds_left == 0 or now.b.wounds_left == 0 or (duel.stalemate and not now.charging)


@rule
def ending(duel: Duel, now: Round) -> DuelEnding:
    a_left, b_left = now.a.wounds_left, now.b.wounds_left
    if a_left > 0:
        return DuelEnding(DuelWinner.UNRESOLVED if b_left > 0 else DuelWinner.A, a_left, b_left)
    return DuelEnding(DuelWinner.B if b_left > 0 else DuelWinner.DRAW, a_left, b_left)


melee = Question(
    game=GAME,
    name="melee",
    summary="Two models fight until one dies.",
    inputs=MeleeInputs,
    prepare=prepare_duel,
    procedure=Steps(
        start=lambda duel: duel.opening,
        step=activation,
        finished=is_over,
        outcome=ending,
        limit=lambda duel: duel.exchanges or None,
        step_name="Exchange",
    ),
    outcomes=(
        Category("winner", "who wins", DuelWinner),
        Count("a_left", "wounds that A has left", lambda duel: duel.opening.a.wounds_left),
        Count("b_left", "wounds that B has left", lambda duel: duel.opening.b.wounds_left),
    ),
    headline=Headline("winner=a", "Chance that A wins"),
    unit_names=MeleeInputs.names,
)
