"""The weapons and special rules behind one answer of `shot` or `melee`."""

from collections.abc import Iterable, Iterator, Sequence

from warodds.engine.working import label_text
from warodds.games.urban_war.questions.duel import Duel, MeleeInputs
from warodds.games.urban_war.questions.shooting import Shot, ShotInputs
from warodds.games.urban_war.rules.melee import Fighter
from warodds.games.urban_war.rules.shooting import Cover
from warodds.games.urban_war.rules.special import NO_WEAPON, Check, Scene, holds, melee_scene
from warodds.games.urban_war.units import Profile
from warodds.games.urban_war.weapons import BARE_HANDS, Arm
from warodds.language import say
from warodds.rosters.special.rows import Who
from warodds.views.explorer import Part, part_of

Test = tuple[int, Check, Scene]
"""A test or a stat that an answer reads: 0 if it is the attacker's or 1 if the defender's, and the attack."""


def shot_parts(inputs: ShotInputs, shot: Shot) -> list[Part]:
    assert inputs.attacker
    assert inputs.defender
    scene, gun = inputs.scene(inputs.cover), inputs.attacker.kit.weapons[inputs.gun]
    own = [Check.SHOTS, Check.SHOOT, Check.DAMAGE, *[Check.DISRUPTION] * inputs.overwatch]
    other = [Check.WOUND, Check.SHOCK, *[Check.COVER] * (inputs.cover != Cover.NONE), *[Check.MORALE] * (inputs.w > 1)]
    tests = [(side, check, scene) for side, checks in enumerate((own, other)) for check in checks]
    return _parts((inputs.attacker, inputs.defender), ({gun: _name(gun)}, {}), tests)


def melee_parts(inputs: MeleeInputs, duel: Duel) -> list[Part]:
    """A model with one wound is dead before it could lose a combat, so it never tests its morale or rallies."""
    assert inputs.attacker
    assert inputs.defender
    units, tests = (inputs.attacker, inputs.defender), list[Test]()
    weapons: tuple[dict[Arm, str], ...] = ({}, {})
    for side, fighter, charging in [(0, duel.a, False), (1, duel.b, False), *[(0, duel.charger, True)] * inputs.charge]:
        own, enemy, place = units[side], units[1 - side], _blade(units[side], fighter)
        scene, blade = melee_scene(charging, enemy.sz, place), own.kit.weapons[place]
        weapons[side].setdefault(
            blade, say("{weapon} in the charge", weapon=_name(blade)) if charging else _name(blade)
        )
        tests += [(side, check, scene) for check in (Check.FS, Check.BLOWS, Check.MELEE, Check.DAMAGE)]
        tests += [(1 - side, check, scene) for check in (Check.WOUND, *[Check.MORALE] * (enemy.w > 1))]
        tests += [(side, Check.RALLY, melee_scene(False, own.sz, NO_WEAPON))] * (own.w > 1)
    return _parts(units, weapons, tests)


def _blade(unit: Profile, fighter: Fighter) -> int:
    return next(place for place in unit.kit.blades if unit.kit.weapons[place].label == fighter.blows.weapon)


def _name(weapon: Arm) -> str:
    return weapon.name or (say("Bare hands") if weapon == BARE_HANDS else weapon.described())


def _parts(units: Sequence[Profile], weapons: Sequence[dict[Arm, str]], tests: Sequence[Test]) -> list[Part]:
    return [
        part_of(
            who,
            used.values(),
            (*unit.listing.special, *(rule for each in used for rule in each.rules)),
            set(_held(unit, side, tests)),
        )
        for side, (who, unit, used) in enumerate(zip(("attacker", "defender"), units, weapons, strict=True))
    ]


def _held(unit: Profile, side: int, tests: Iterable[Test]) -> Iterator[str]:
    for effect in unit.kit.effects:
        if any(holds(effect, Who.SELF if whose == side else Who.ENEMY, check, scene) for whose, check, scene in tests):
            yield label_text(effect.label)
