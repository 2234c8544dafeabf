"""Compiles the bundled kernels side by side. Left to the tests, each worker would compile them all.

It needs none of the dev tools, so it can run while those are installed.
"""

import gc
import os
import runpy
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from warodds import nations_at_war as naw
from warodds import urban_war as uw

FOLDER = Path(__file__).parent.parent / ".tests_cache"
RARE_COLLECTIONS = (1_000_000, 50, 100)  # memory is cheaper here than time
EXAMPLES = Path(__file__).parent.parent / "docs" / "examples"


def fight_on_a_table():
    """One kernel serves every game on a table."""
    files = {"roster": EXAMPLES / "warcry_units.csv", "weapons": EXAMPLES / "warcry_weapons.csv"}
    battle = runpy.run_path(str(EXAMPLES / "warcry.py"))["game"].battle
    battle.simulate(**files, a="Stoker", b="Stoker", a_tactics="script", b_tactics="script", trials=1)


FIRST_USES = [
    fight_on_a_table,
    lambda: uw.skirmish.simulate(a="Trooper", b="Trooper", a_tactics="hold", b_tactics="hold", trials=1),
    lambda: naw.firefight.simulate(a="Tiger", b="Tiger", a_tactics="stand", b_tactics="stand", trials=1),
    lambda: naw.fire_plan.simulate(trials=1),
    lambda: uw.hit.simulate(sh=5, trials=1),
]


def prepare_this_process():
    """Both suites use one cache, and leave the user's alone. A kernel is keyed on all that goes into it."""
    os.environ.setdefault("WARODDS_CACHE", str(FOLDER / "kernels"))
    gc.set_threshold(*RARE_COLLECTIONS)


def use(number):
    prepare_this_process()
    FIRST_USES[number]()


if __name__ == "__main__":
    with ProcessPoolExecutor(2) as pool:
        list(pool.map(use, range(len(FIRST_USES))))
