"""How well each player does on a table, and how long the learner trains. Both sides of a fight have the same army.

PYTHONPATH=tests python tests/benchmarks/table_players.py
"""

import os
import tempfile
from random import Random
from time import perf_counter

import numpy as np

from squad_games import age_of_fantasy
from staging import score
from table_games import MISSIONS, shooting_game, warcry

GAMES = {f"Warcry, {mission}": warcry(mission) for mission in MISSIONS}
GAMES |= {"Shooting, objectives": shooting_game(), "Shooting, to the death": shooting_game(to_the_death=True)}
GAMES |= {"Age of Fantasy, 4 objectives": age_of_fantasy(4)}
ARMIES, MOST_UNITS = 40, 9


def match(table, player, opponent, trials):
    """The player takes each side in turn."""
    random, scores = Random(2), []
    for number in range(ARMIES):
        team, (a, b) = table.team(random, MOST_UNITS), (player, opponent)[:: (-1) ** number]
        own = score(table.simulate(team, team, a_tactics=a, b_tactics=b, trials=trials, seed=number, workers=2))
        scores.append(1 - own if number % 2 else own)
    return f"{np.mean(scores):.0%} ± {1.96 * np.std(scores, ddof=1) / ARMIES**0.5:.0%}"


def main():
    for name, table in GAMES.items():
        started = perf_counter()
        checks = next(iter(table.setup("best").players.values())).checks
        print(f"{name}: trained and checked in {perf_counter() - started:.1f} s. Passed: {checks.are_passed}.", end=" ")
        print("Script against random:", match(table, "script", "random", 50), end=". ")
        print("Learner against script:", match(table, "learned", "script", 200), end=". ")
        print("Search against learner:", match(table, "search", "learned", 4), flush=True)


if __name__ == "__main__":
    shooting_game().simulate("Rifleman", "Rifleman", trials=1)  # so that training does not pay for compiling
    with tempfile.TemporaryDirectory() as folder:
        os.environ["WARODDS_CACHE"] = folder
        main()
