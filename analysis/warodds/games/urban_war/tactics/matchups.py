"""What each kind of model can do to each kind of enemy, and so what it is worth. Points never enter into it."""

from warodds.games.urban_war.rules.bands import BAND_INCHES, band_at
from warodds.games.urban_war.rules.prospects import share_taken
from warodds.games.urban_war.rules.shooting import Cover
from warodds.games.urban_war.rules.skirmish.attacks import LineOfFire, prospect_of_blows, prospect_of_shot
from warodds.games.urban_war.rules.skirmish.models import own
from warodds.games.urban_war.rules.skirmish.state import Appraisal, Matchup, Model, Skirmish
from warodds.rules import rule

SLIGHT = 0.01
"""A share of wounds that is added where none would leave nothing to weigh."""


@rule
def appraisal(fight: Skirmish, model: Model) -> Appraisal:
    return fight.appraisals[model.who - model.index + model.kind]


@rule
def matchup(fight: Skirmish, model: Model, enemy: Model) -> Matchup:
    return appraisal(fight, model).against[enemy.kind]


@rule
def shot_share(fight: Skirmish, model: Model, enemy: Model, gap: float, moved: bool) -> float:
    """In the open. An enemy that is out of range counts as just within it."""
    return matchup(fight, model, enemy).shots[2 * band_at(min(gap, float(model.range))).value + moved]


@rule
def loss(fight: Skirmish, model: Model, share: float) -> float:
    """The worth that is lost with that share of its wounds. A wounded model is as dangerous, and sooner killed."""
    left = max(own(fight, model).wounds[model.index], 1)
    return appraisal(fight, model).worth * min(share * model.wounds / left, 1.0)


@rule
def appraise(fight: Skirmish) -> None:
    """A model's worth is its share of its side's wounds. Its `threat` is its share of the offence, over that."""
    for number in range(2):
        side, enemies, wounds, offence = fight.sides[number], fight.sides[1 - number], 0, 0.0
        for model in side.models[: side.count]:
            if model.kind == model.index:
                found = appraisal(fight, model)
                found.offence, found.blast = SLIGHT / enemies.count, 0.0
                for enemy in enemies.models[: enemies.count]:
                    odds = matchup(fight, model, enemy)
                    if enemy.kind == enemy.index:
                        fill_matchup(fight, model, enemy, odds)
                    found.offence += min(max(odds.shots[0], odds.blows), 1.0) / enemies.count**2
                    found.blast = max(found.blast, enemy.template)
            wounds, offence = wounds + model.wounds, offence + appraisal(fight, model).offence
        for model in side.models[: side.count]:
            found = appraisal(fight, model)
            found.worth, found.threat = model.wounds / wounds, found.offence / offence * wounds / model.wounds


@rule
def fill_matchup(fight: Skirmish, model: Model, enemy: Model, odds: Matchup) -> None:
    for number in range(len(odds.shots)):
        line = LineOfFire(number // 2 * BAND_INCHES + 1.0, Cover.NONE, True, number % 2 == 1, False)
        odds.shots[number] = best_share(fight, model, enemy, line) if line.inches <= model.range else 0.0
    odds.cover[0], odds.charge, odds.blows = 1.0, 0.0, 0.0
    for cover in (Cover.FRAGILE, Cover.SOLID):
        covered = best_share(fight, model, enemy, LineOfFire(1.0, cover, True, False, False))
        odds.cover[cover.value] = covered / odds.shots[0] if odds.shots[0] > 0 else 1.0
    for blade in range(model.guns, model.weapons):
        odds.charge = max(odds.charge, share_taken(prospect_of_blows(fight, model, enemy, True, blade), enemy.wounds))
        odds.blows = max(odds.blows, share_taken(prospect_of_blows(fight, model, enemy, False, blade), enemy.wounds))


@rule
def best_share(fight: Skirmish, model: Model, enemy: Model, line: LineOfFire) -> float:
    best = 0.0
    for gun in range(model.guns):
        if line.inches <= model.arms[gun].range:
            best = max(best, share_taken(prospect_of_shot(fight, model, enemy, line, gun), enemy.wounds))
    return best
