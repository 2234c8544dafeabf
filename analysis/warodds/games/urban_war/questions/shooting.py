"""`hit` and `shot`."""

from collections.abc import Mapping
from math import inf
from typing import NamedTuple

from warodds.engine.swaps import as_printed
from warodds.errors import ForbiddenError
from warodds.games.urban_war.limits import RANGE, SHOTS, SIZE, STAT
from warodds.games.urban_war.questions.kits import WeaponInput, kit_of, offered, tweak_of
from warodds.games.urban_war.questions.shared import UrbanWarInputs, calibre_of, command_of, modifier_to, shock_ruling
from warodds.games.urban_war.rules.bands import BAND_INCHES, LONGEST_RANGE, Band, band_at
from warodds.games.urban_war.rules.command import Nerve
from warodds.games.urban_war.rules.house_ruled import check_damage_luck, check_morale_luck
from warodds.games.urban_war.rules.prospects import deadliness
from warodds.games.urban_war.rules.shooting import (
    Aim,
    Cover,
    Harm,
    Impact,
    ShockOn,
    Target,
    harm_from_hits,
    reacts_in_time,
    shot_prospect,
    shots_that_hit,
)
from warodds.games.urban_war.rules.special import NO_WEAPON, PLAIN, Check, Scene, Tweak, shooting_scene
from warodds.games.urban_war.rules.targets import Edges
from warodds.games.urban_war.units import GAME, Profile
from warodds.language import phrase, say
from warodds.questions.inputs import Length, Plain
from warodds.questions.refusals import forbidden
from warodds.rosters.by_name import UnitName
from warodds.rules import Choice, Count, Dice, Event, Headline, Number, Once, OptionalNumber, Question, YesNo, rule

USUAL_TOUGHNESS = 4
AFTER_A_HIT = (Check.COVER, Check.WOUND, Check.SHOCK, Check.MORALE)


class HitInputs(UrbanWarInputs):
    attacker = UnitName(Profile, "the shooter, from the roster", title="Shooter")
    defender = UnitName(Profile, "the target, from the roster", title="Target")
    weapon = WeaponInput("the shooter's", "Weapon")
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
            if not shooter.longest_range and not self.given.keys() & {"range", "dam"}:
                raise forbidden("attacker", phrase("{unit} has no ranged weapon."), unit=shooter)
            self.fill(sh=shooter.sh, cd=shooter.cd, cal=shooter.cal)
        guns = offered(self.attacker, self.weapon, kit_of(self.attacker).guns, "ranged weapon")
        self.guns = [gun for gun in guns if self._reaches(gun)] or guns[:1]
        self.take_up(self.guns[0] if self.guns else NO_WEAPON)
        target = self.defender
        take_deadliest(self, target.t if target else USUAL_TOUGHNESS, target.w if target else 1, Cover.NONE)

    def take_up(self, gun: int) -> None:
        """Fill in the figures of one of the shooter's `guns`."""
        self.gun = gun
        if self.attacker and gun != NO_WEAPON:
            weapon = self.attacker.kit.weapons[gun]
            self.weapon = weapon.name or None
            self.fill(range=weapon.range, dam=weapon.strength(self.attacker.st), shots=weapon.shots)

    def _reaches(self, gun: int) -> bool:
        reach = self.given.get("range") or kit_of(self.attacker).weapons[gun].range
        return self.band <= band_at(reach) if self.distance is None else self.distance <= reach

    def scene(self, cover: Cover = Cover.NONE) -> Scene:
        far_end = min((self.band + 1) * BAND_INCHES, self.range or inf)
        inches = far_end if self.distance is None else self.distance
        return shooting_scene(inches, self.moved, self.overwatch, self.size, cover != Cover.NONE, self.gun)

    def remarks(self, shared: Mapping[str, Plain]) -> list[str]:
        is_swept = not self.given.keys() & {"attacker", "defender"} <= shared.keys()
        units = self.roster.units if is_swept and self.roster else (self.attacker, self.defender)
        if self.distance is None and any(each.nearest > -inf for unit in units for each in kit_of(unit).effects):
            return [say("Rules that depend on distance are played at the far end of the band.")]
        return []

    def check(self) -> None:
        if self.overwatch and self.moved:
            raise forbidden("overwatch cannot go with moved", phrase("a model on overwatch has not moved."))
        longest = self.range or LONGEST_RANGE
        shooter = self.attacker or "the shooter"
        if self.distance is not None and self.distance > longest:
            raise ForbiddenError(
                f"distance: {self.distance} is out of range; {shooter} cannot reach past {longest} inches."
            )
        if self.band > band_at(longest):
            too_far = phrase("{band} is out of range; {unit} cannot reach past {inches} inches.")
            raise forbidden("band", too_far, band=self.band, unit=shooter, inches=longest)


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
    reaction: Tweak
    edges: Edges


class Shot(NamedTuple):
    volley: Volley
    impact: Impact
    target: Target
    shock_on: ShockOn


def prepare_hit(inputs: HitInputs) -> Volley:
    return volley_of(inputs, 1, inputs.scene())


def prepare_shot(inputs: ShotInputs) -> Shot:
    """The weapon is chosen again, now that the whole target is known and house rules have their say."""
    take_deadliest(inputs, inputs.t, inputs.w - inputs.wounds_taken, inputs.cover)
    nerve = Nerve(inputs.target_cd, inputs.target_cal, inputs.target_near_commander)
    target = Target(inputs.t, inputs.w, inputs.wounds_taken, inputs.cover, nerve, can_be_shocked=True, can_panic=True)
    volley, impact = attack_of(inputs, inputs.cover)
    check_damage_luck(impact.damage.luck, impact.damage.luck_label, volley.shots)
    check_morale_luck(impact.morale.luck, impact.morale.luck_label)
    return Shot(volley, impact, target, inputs.shock_on)


def take_deadliest(inputs: HitInputs, toughness: int, wounds_left: int, cover: Cover) -> None:
    def deadliness_of(gun: int) -> float:
        inputs.take_up(gun)
        volley, impact = attack_of(inputs, cover)
        return deadliness(shot_prospect(volley.aim, volley.shots, impact, toughness, cover, inputs.edges), wounds_left)

    if len(inputs.guns) > 1:
        inputs.take_up(max(inputs.guns, key=deadliness_of))


def attack_of(inputs: HitInputs, cover: Cover) -> tuple[Volley, Impact]:
    shooter, target, scene = kit_of(inputs.attacker), kit_of(inputs.defender), inputs.scene(cover)
    shots = max(vars(inputs)["shots"] + tweak_of(shooter, target, Check.SHOTS, scene).modifier, 0)
    cover_save, *others = (tweak_of(target, shooter, check, scene) for check in AFTER_A_HIT)
    impact = Impact(vars(inputs)["dam"], cover_save, tweak_of(shooter, target, Check.DAMAGE, scene), *others)
    return volley_of(inputs, shots, scene), impact


def volley_of(inputs: HitInputs, shots: int, scene: Scene) -> Volley:
    kits = kit_of(inputs.attacker), kit_of(inputs.defender)
    modifiers = inputs.moved, inputs.size, inputs.speculative, inputs.panicked, inputs.modifier
    aim = Aim(inputs.sh, inputs.band, *modifiers, tweak_of(*kits, Check.SHOOT, scene))
    nerve = Nerve(inputs.cd, inputs.cal, inputs.near_commander)
    reaction = tweak_of(*kits, Check.DISRUPTION, scene) if inputs.overwatch else PLAIN
    return Volley(aim, shots, inputs.overwatch, nerve, reaction, inputs.edges)


@rule
def volley_hits(dice: Dice, volley: Volley) -> int:
    if volley.overwatch and not reacts_in_time(dice, volley.nerve, volley.aim.band, volley.reaction, volley.edges):
        return 0
    return shots_that_hit(dice, volley.aim, volley.shots, volley.edges)


@rule
def resolve_shot(dice: Dice, shot: Shot) -> tuple[int, Harm]:
    hits = volley_hits(dice, shot.volley)
    return hits, harm_from_hits(dice, hits, shot.impact, shot.target, shot.shock_on, shot.volley.edges)


def most_wounds(shot: Shot) -> int:
    left = shot.target.wounds - shot.target.wounds_taken
    return min(shot.volley.shots * max(shot.impact.damage.number, 1), left) if as_printed() else left


hit = Question(
    game=GAME,
    name="hit",
    summary="One roll to hit with a ranged weapon.",
    inputs=HitInputs,
    prepare=prepare_hit,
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
