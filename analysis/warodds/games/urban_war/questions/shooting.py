"""`hit` and `shot`."""

from typing import NamedTuple

from warodds.engine.swaps import as_printed
from warodds.errors import ForbiddenError
from warodds.games.urban_war.questions.shared import UrbanWarInputs, calibre_of, command_of, modifier_to, shock_ruling
from warodds.games.urban_war.rules.bands import LONGEST_RANGE, Band, band_at
from warodds.games.urban_war.rules.command import Nerve
from warodds.games.urban_war.rules.shooting import (
    Aim,
    Cover,
    Harm,
    ShockOn,
    Target,
    harm_from_hits,
    reacts_in_time,
    shots_that_hit,
)
from warodds.games.urban_war.rules.targets import Edges
from warodds.games.urban_war.units import GAME, RANGE, SHOTS, SIZE, STAT, Profile
from warodds.questions.inputs import Length
from warodds.rosters.by_name import UnitName
from warodds.rules import Choice, Count, Dice, Event, Headline, Number, Once, OptionalNumber, Question, YesNo, rule


class HitInputs(UrbanWarInputs):
    attacker = UnitName(Profile, "the shooter, from the roster", title="Shooter")
    defender = UnitName(Profile, "the target, from the roster", title="Target")
    sh = Number("the shooter's SH", *STAT)
    band = Choice("the range band", Band, Band.SHORT)
    distance = Length("inches to the target, in place of band", 1000, title="Inches to the target")
    range = OptionalNumber(
        "the weapon's range in inches, which the target must be within", *RANGE, title="Weapon's range in inches"
    )
    moved = YesNo("the shooter has moved")
    size = Number("the target's SZ", *SIZE, 2, aliases=["sz"])
    speculative = YesNo("it is speculative fire")
    panicked = YesNo("the shooter is panicked")
    modifier = modifier_to("the roll to hit")
    overwatch = YesNo("it is a disruption shot, which needs a command test first", title="It is a disruption shot")
    cd = command_of("for overwatch, the shooter's")
    cal = calibre_of("for overwatch, the shooter's")
    near_commander = YesNo("for overwatch, the shooter is within 9 inches of a steady commander")

    def derive(self) -> None:
        self.refuse_together("distance", "band")
        if self.distance is not None:
            self.fill(band=band_at(self.distance))
        if self.defender:
            self.fill(size=self.defender.sz)
        if shooter := self.attacker:
            if shooter.range is None and not self.given.keys() & {"range", "dam"}:
                raise ForbiddenError(f"attacker: {shooter} has no ranged weapon.")
            self.fill(sh=shooter.sh, cd=shooter.cd, cal=shooter.cal, range=shooter.range)

    def check(self) -> None:
        if self.overwatch and self.moved:
            raise ForbiddenError("overwatch cannot go with moved: a model on overwatch has not moved.")
        longest = self.range or LONGEST_RANGE
        shooter = self.attacker or "the shooter"
        if self.distance is not None and self.distance > longest:
            raise ForbiddenError(
                f"distance: {self.distance} is out of range; {shooter} cannot reach past {longest} inches."
            )
        if self.band > band_at(longest):
            band = self.band.name.lower()
            raise ForbiddenError(f"band: {band} is out of range; {shooter} cannot reach past {longest} inches.")


class ShotInputs(HitInputs):
    dam = Number("the weapon's DAM", *STAT)
    shots = Number("the weapon's number of shots", *SHOTS, 1)
    t = Number("the target's T", *STAT)
    w = Number("the target's W", *STAT, 1)
    wounds_taken = Number(
        "wounds that the target has lost already, fewer than w",
        0,
        STAT[1] - 1,
        0,
        title="Wounds that the target has lost already",
    )
    cover = Choice(
        "cover for the target, more than 1 inch from the shooter", Cover, Cover.NONE, title="Cover for the target"
    )
    target_cd = command_of("the target's")
    target_cal = calibre_of("the target's")
    target_near_commander = YesNo("the target is within 9 inches of a steady commander")
    shock_on = shock_ruling()

    def derive(self) -> None:
        super().derive()
        if self.attacker:
            self.fill(dam=self.attacker.dam, shots=self.attacker.shots or 1)
        if target := self.defender:
            self.fill(t=target.t, w=target.w, target_cd=target.cd, target_cal=target.cal)

    def check(self) -> None:
        super().check()
        if self.wounds_taken >= self.w:
            raise ForbiddenError(f"wounds_taken: {self.wounds_taken} is not allowed. It must be less than w, {self.w}.")


class Volley(NamedTuple):
    aim: Aim
    shots: int
    overwatch: bool
    nerve: Nerve
    edges: Edges


class Shot(NamedTuple):
    volley: Volley
    strength: int
    target: Target
    shock_on: ShockOn


def prepare_volley(inputs: HitInputs, shots: int = 1) -> Volley:
    aim = Aim(inputs.sh, inputs.band, inputs.moved, inputs.size, inputs.speculative, inputs.panicked, inputs.modifier)
    return Volley(aim, shots, inputs.overwatch, Nerve(inputs.cd, inputs.cal, inputs.near_commander), inputs.edges)


def prepare_shot(inputs: ShotInputs) -> Shot:
    nerve = Nerve(inputs.target_cd, inputs.target_cal, inputs.target_near_commander)
    target = Target(inputs.t, inputs.w, inputs.wounds_taken, inputs.cover, nerve, can_be_shocked=True, can_panic=True)
    return Shot(prepare_volley(inputs, inputs.shots), inputs.dam, target, inputs.shock_on)


@rule
def volley_hits(dice: Dice, volley: Volley) -> int:
    reacts = reacts_in_time(dice, volley.nerve, volley.aim.band, volley.edges, when=volley.overwatch)
    fires = reacts or not volley.overwatch
    return shots_that_hit(dice, volley.aim, volley.shots, volley.edges, when=fires)


@rule
def resolve_shot(dice: Dice, shot: Shot) -> tuple[int, Harm]:
    hits = volley_hits(dice, shot.volley)
    return hits, harm_from_hits(dice, hits, shot.strength, shot.target, shot.shock_on, shot.volley.edges)


def most_wounds(shot: Shot) -> int:
    left = shot.target.wounds - shot.target.wounds_taken
    return min(shot.volley.shots, left) if as_printed() else left


hit = Question(
    game=GAME,
    name="hit",
    summary="One roll to hit with a ranged weapon.",
    inputs=HitInputs,
    prepare=prepare_volley,
    procedure=Once(volley_hits),
    outcomes=(Event("hit", "the shot hits"),),
    headline=Headline("hit", "Chance to hit"),
)

shot = Question(
    game=GAME,
    name="shot",
    summary="A whole shooting attack: hits, cover, damage, shock and panic.",
    inputs=ShotInputs,
    prepare=prepare_shot,
    procedure=Once(resolve_shot),
    outcomes=(
        Count("hits", "hits before cover saves", lambda shot: shot.volley.shots),
        Count("wounds", "wounds lost to this attack", most_wounds),
        Event("killed", "the target is killed"),
        Event("shock", "the target is shocked"),
        Event("panic", "the target panics"),
    ),
    headline=Headline("killed", "Chance to kill"),
)
