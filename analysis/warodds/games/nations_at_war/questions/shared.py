"""Inputs and outcomes that several questions take."""

from collections.abc import Callable
from typing import Any

from warodds.errors import ForbiddenError, InputError, listed
from warodds.games.nations_at_war.notation import State, States
from warodds.games.nations_at_war.rules.aircraft import AirInSmoke
from warodds.games.nations_at_war.rules.attacks import Attack, Band, band_at, in_reach, most_net_hits
from warodds.games.nations_at_war.rules.damage import NOBODY, HqFate, HqLoss, OddHit, Result, Stack, hits_to_eliminate
from warodds.games.nations_at_war.rules.terrain import Terrain
from warodds.games.nations_at_war.units import DIE_NUMBER, FIREPOWER, Counter, Kind
from warodds.questions.inputs import label_of
from warodds.questions.outcomes import Outcome
from warodds.rosters.by_name import RosterFile, RosterInputs, UnitName
from warodds.rules import Category, Choice, Count, Inputs, Number, OptionalNumber, Ruling, YesNo

GROUND = (Kind.SOFT, Kind.HARD, Kind.AA)


def odd_hit_ruling() -> Ruling[OddHit]:
    return Ruling("who chooses the unit that takes an odd hit", OddHit, OddHit.DEFENDER)


def hq_loss_ruling() -> Ruling[HqLoss]:
    return Ruling("an HQ is reduced on a 1, or by the full base rule", HqLoss, HqLoss.SIMPLE)


def air_in_smoke_ruling() -> Ruling[AirInSmoke]:
    return Ruling("aircraft and flak fire into and out of smoke, or cannot", AirInSmoke, AirInSmoke.UNHINDERED)


class CounterInputs(RosterInputs):
    roster = RosterFile(Counter)

    def unit(self, name: str, *kinds: Kind) -> Counter | None:
        """The unit given as `name`, which must be one of `kinds`."""
        unit: Counter | None = getattr(self, name)
        if unit and unit.kind not in kinds:
            wanted = listed(map(label_of, kinds))
            raise ForbiddenError(f"{name}: the kind of {unit} is {label_of(unit.kind)}, but here it must be {wanted}.")
        return unit


class AttackInputs(CounterInputs):
    firepower = Number("firepower: the dice that the attack rolls", *FIREPOWER, title="Firepower")
    to_hit = Number("the number that each die needs", *DIE_NUMBER)

    def attack(self) -> Attack:
        return Attack(self.firepower, self.to_hit)

    def reach_note(self) -> str:
        return ""

    def band_from_distance(self, band: str, printed_range: str, firer: str) -> None:
        """Fill the input `band` from `distance` and the input `printed_range`."""
        self.refuse_together("distance", band)
        distance, hexes = vars(self)["distance"], getattr(self, printed_range)
        if distance is None:
            return
        if hexes is None:
            raise InputError(f"distance needs the printed range: give {printed_range} or {firer} too, or {band} alone.")
        if not in_reach(distance, hexes):
            who = getattr(self, firer) or "the firer"
            raise ForbiddenError(
                f"distance: {distance} is out of range; {who} cannot reach past {2 * hexes} hexes{self.reach_note()}."
            )
        self.fill(**{band: band_at(distance, hexes)})


class GroundTargetInputs(AttackInputs):
    defender = UnitName(Counter, "the target, from the roster", title="Target")
    terrain = Choice("the target's terrain", Terrain, Terrain.CLEAR)
    defence_dice = Number(
        "defence dice, as for a wreck or a hill, on top of the terrain's",
        0,
        8,
        0,
        aliases=["defense_dice"],
        title="Defence dice",
    )
    improved = YesNo("the target is in an improved position")


class StackInputs(GroundTargetInputs):
    stack = States("the state of each unit in the hex")
    odd_hit = odd_hit_ruling()

    def derive(self) -> None:
        if target := self.unit("defender", *GROUND):
            self.fill(stack=(fresh_state(target),))


class HqInputs(Inputs):
    hq = YesNo("an HQ is in the hex")
    hq_loss = hq_loss_ruling()


def distance_in_hexes(meaning: str, title: str) -> OptionalNumber:
    return OptionalNumber(meaning, 1, 100, title=title)


def fresh_state(unit: Counter) -> State:
    return State.AA if unit.kind == Kind.AA else State.FULL


def stack_of(states: tuple[State, ...], odd_hit: OddHit, hq: HqInputs | None) -> Stack:
    second = states[1].strength if len(states) == 2 else NOBODY
    return Stack(states[0].strength, second, bool(hq and hq.hq), odd_hit, hq.hq_loss if hq else HqLoss.SIMPLE)


def band_choice(meaning: str) -> Choice[Band]:
    bands = "up to half the printed range, up to it, or up to double"
    return Choice(f"the {meaning}: {bands}", Band, Band.NORMAL, title=meaning.capitalize())


def most_damage(hits: int, stack: Stack) -> int:
    return min(most_net_hits(hits), hits_to_eliminate(stack.first) + hits_to_eliminate(stack.second))


def _hq_fates(prepared: Any) -> list[HqFate]:
    return list(HqFate) if prepared.stack.hq else [HqFate.UNHARMED]


def damage_outcomes(most_hits: Callable[[Any], int]) -> tuple[Outcome, ...]:
    """The outcomes for the fields of `Damage`. What the question prepares must have a `stack`."""
    return (
        Count("hits", "hits before any is cancelled", most_hits),
        Count("net_hits", "hits that are not cancelled", lambda prepared: most_net_hits(most_hits(prepared))),
        Count("damage", "net hits that find a unit", lambda prepared: most_damage(most_hits(prepared), prepared.stack)),
        Category("result", "the worst done to any unit", Result, ordered=True),
        Count("eliminated", "units eliminated", lambda prepared: 2 if prepared.stack.second.sides else 1),
        Category("hq_fate", "what happens to the HQ", HqFate, ordered=True, among=_hq_fates),
    )
