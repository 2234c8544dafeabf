"""What the smooth function behind a long roster's prices reads of a unit. It never reads points or names."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from warodds.balance.fighting.draws import Real
from warodds.balance.prices.shrinkage import Terms
from warodds.balance.traits import traits_of
from warodds.battles.setup import BattleSetup
from warodds.rosters.units import Unit
from warodds.rosters.weapons import LONGEST_MELEE

MOST_COMPONENTS = 14
"""Only so many principal components of the features are multiplied in pairs."""
FURTHEST = 4
"""In standard deviations."""
TYPICAL = 12
"""So many units, from the frailest to the hardiest, stand for the field."""
NEXT_TO_NO_DAMAGE = 0.01


def terms_of(setup: BattleSetup, units: Sequence[Unit]) -> Terms:
    """A constant, the features, and their products."""
    measures = [*pd.DataFrame(map(traits_of, units), dtype=float).fillna(0).to_numpy().T, *_from_odds(setup, units)]
    features = np.column_stack([np.zeros(len(units)), *(each for values in measures for each in _features(values))])
    features -= features.mean(axis=0)
    directions = np.linalg.svd(features, full_matrices=False)[2][:MOST_COMPONENTS]
    components = features @ directions.T
    one, other = np.triu_indices(len(directions))
    products = components[:, one] * components[:, other] * np.where(one == other, 1, np.sqrt(2))
    parts = np.ones((len(units), 1)), features, products - products.mean(axis=0)
    return Terms(np.hstack(parts), np.repeat(range(len(parts)), [each.shape[1] for each in parts]))


def _from_odds(setup: BattleSetup, units: Sequence[Unit]) -> Iterator[Real]:
    """What a game's attack rule knows: the best damage in contact and from afar, reach, and staying power."""
    rules = setup.rules
    if not (setup.tables and rules.attack):
        return
    attack = rules.attack_rule(rules.attack)
    health = np.array([attack.full_health(unit) for unit in units])
    ranked = sorted(range(len(units)), key=lambda row: (health[row], setup.identity(units[row])))
    typical = [units[ranked[int((place + 0.5) / TYPICAL * len(units))]] for place in range(TYPICAL)]
    dealt = setup.tables.mean_damage(units, typical).mean(axis=2)
    least, most = np.zeros((2, *dealt.shape))
    for row, unit in enumerate(units):
        for place, armament in enumerate(attack.armaments(unit)):
            least[row, place], most[row, place] = armament.least, armament.most
    is_missile = (least > 0) | (most > max(LONGEST_MELEE, attack.contact))
    if attack.models:  # a squad uses all its weapons of one reach
        in_contact, from_afar = setup.tables.unit_damage(units, typical).mean(axis=2).T
        yield from (np.maximum(in_contact, from_afar), in_contact)
    else:
        yield from (dealt.max(axis=1), (dealt * (least == 0)).max(axis=1))
    yield (np.sum if attack.models else np.max)(dealt * is_missile * np.sqrt(most), axis=1)
    yield (most * ~is_missile).max(axis=1)
    damage = setup.tables.unit_damage if attack.models else setup.tables.mean_damage
    taken = damage(typical, units).max(axis=1).mean(axis=0)
    yield health / np.maximum(taken, NEXT_TO_NO_DAMAGE)


def _features(values: Real) -> Iterator[Real]:
    """Whether a unit has the thing at all, and its size as a logarithm. A modifier may be negative, and has none."""
    held = values != 0
    if not held.all():
        yield 2.0 * held
    if len(np.unique(values[held])) > 1:
        sizes = values[held] if values.min() < 0 else np.log(values[held])
        feature = np.zeros(len(values))
        feature[held] = np.clip((sizes - sizes.mean()) / max(sizes.std(), 1e-9), -FURTHEST, FURTHEST)
        yield feature
