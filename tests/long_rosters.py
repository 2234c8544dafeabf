"""A long roster whose true prices are known, and fights that follow them."""

from functools import partial

import numpy as np
import pandas as pd

from warodds.battles.setup import BattleSetup
from warodds.rules import D6, Game, LineBattle, Number, Unit, YesNo, rule, successes

ODD = (2.0, 0.5, 1.3, 0.75)
"""The first units are worth these multiples of what their stats suggest."""


class Brawler(Unit):
    attacks = Number("dice rolled", 1, 10)
    skill = Number("the number to hit", 2, 6)
    wounds = Number("wounds", 1, 40)
    move = Number("inches a turn", 1, 24)
    flies = YesNo("it flies")


@rule
def strike(dice, attacker, defender, distance):
    return successes(dice, "to hit", attacker.attacks, D6, attacker.skill)


GAME = Game(name="brawl", unit=Brawler, attack=strike, battle=LineBattle(health="wounds", move="move"))


def brawl_at_range(army=None):
    """Its units can shoot, so they have a choice of doctrines. That which suits them is to hold."""
    battle = LineBattle(health="wounds", move="move", reach="move")
    return Game(name="brawl", unit=Brawler, attack=strike, battle=battle, army=army)


def long_roster(count, own=0.03, factions=None, seed=0):
    """Its points are the true ones: a function of the stats, times a share of about `own` that no stat shows."""
    generator, sizes = np.random.default_rng(seed), (6, 4, 24, 8, 2)
    attacks, skill, wounds, move, flies = np.unravel_index(generator.choice(np.prod(sizes), count, False), sizes)
    stats = {"attacks": attacks + 2, "skill": skill + 2, "wounds": wounds + 6, "move": move + 3, "flies": flies == 1}
    frame = pd.DataFrame({"name": [f"Brawler {number}" for number in range(count)], **stats})
    frame["faction"] = [f"Gang {number % (factions or count // 20)}" for number in range(count)]
    quirks = np.exp(generator.normal(0, own, count))
    quirks[: len(ODD)] = ODD
    threat = frame["attacks"] * (7 - frame["skill"]) / 6 + 0.15 * frame["move"] * (1 + frame["flies"])
    return frame.assign(points=15 * np.sqrt(threat * frame["wounds"]) * quirks)


def fight_by(monkeypatch, worth, *, parting=False, power=lambda units: 4, play=None):
    """A side wins with odds of (its total worth / the other's) ** 4. `worth` takes a unit and a scenario's number.

    With `parting`, two fights on the same dice share no luck unless they have the same units. That is the worst case.
    `power` replaces the 4, by the units a side. `play` multiplies a worth, by unit, scenario and doctrine's name.
    """
    known, fought = {}, []

    def job(setup, units, lineups, seed):
        if units not in known:
            known[units] = np.array([[worth(unit, each) for unit in units] for each in range(len(setup.scenarios))])
        each = known[units][lineups.scenario[:, None, None], lineups.unit]
        if play:
            scenarios = range(len(setup.scenarios))
            how = [[[play(unit, place, name) for name in setup.doctrines] for unit in units] for place in scenarios]
            each = each * np.array(how)[lineups.scenario[:, None, None], lineups.unit, lineups.doctrine]
        a, b = (each * lineups.models).sum(axis=2).T ** power(lineups.models.sum(axis=2).mean(axis=1))
        endings = np.zeros((len(a), 5), int)
        trial = lineups.trial + parting * 2**32 * (lineups.unit * lineups.models).sum(axis=(1, 2))
        endings[:, 0] = _luck(trial, seed) > a / (a + b)
        fought.append(len(a))
        return partial(np.asarray, endings)

    monkeypatch.setattr(BattleSetup, "job", job)
    return fought


def _luck(trial, seed):
    """Splitmix64, so that a trial's luck does not hang on its job."""
    bits = trial.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15) + np.uint64(seed)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        bits = (bits ^ (bits >> np.uint64(shift))) * np.uint64(factor)
    return bits / 2.0**64
