"""How often a free unit or a better stat lowers a random team's score.

Usage: better_is_better.py [GAME [FIRST_SEED [CASES]]]
"""

import sys

from improvements import case
from warodds.game import bundled_games, known_game


def main(name=None, first=1000, cases=200):
    for game in [known_game(name)] if name else bundled_games():
        found = {seed: case(game, seed) for seed in range(int(first), int(first) + int(cases))}
        losses = {seed: each for seed, each in found.items() if each.is_loss}
        worst = min(each.gain for each in found.values())
        print(f"{game.title}: {len(losses)} of {len(found)} lose beyond noise. The worst changes by {worst:+.1%}.")
        for seed, each in losses.items():
            print(f"  {each.gain:+.1%}, seed {seed}, {each.scenario}: {each.team} against {each.enemy}, {each.change}")


if __name__ == "__main__":
    main(*sys.argv[1:])
