"""Stores what users of a release may have saved, with what that release makes of it: `store.py CHECKOUT FOLDER`."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

FIGHTS = {
    "skirmish": "uw skirmish --a Trooper --b Ganger --a-tactics hold --b-tactics rush --scenario",
    "firefight": "naw firefight --a Tiger --b M10 --a-tactics stand --b-tactics advance --scenario",
    "fire-plan": "naw fire-plan --plan",
}
TABLES = "--weapons lists/weapons.csv --special lists/special-rules.csv --options lists/options.csv"
TABLES_BESIDE = " ".join(f"--{name} lists/rebalanced-{name}.csv" for name in ("weapons", "special", "options"))
WARBAND = "--rules rules/warband.py"
WRITTEN = [
    *(f"init {game} -o rosters/starter-{game}.{ending}" for game in ("uw", "naw") for ending in ("csv", "tsv", "xlsx")),
    "init uw --army-list -o lists/starter.xlsx",
    "init uw --log -o logs/starter.xlsx",
    f"init warband {WARBAND} -o rules/starter.xlsx",
    "rebalance rosters/starter-uw.xlsx --scenario close --trials 100 --seed 1 -o rosters/rebalanced.xlsx",
    "rebalance lists/starter.xlsx --scenario close --trials 100 --seed 1 -o lists/rebalanced.csv",
]
LOG = ["row", "date", "a", "b", "scenario", "player_a", "player_b", "winner", "notes"]
READ = {
    f"roster lists/units.csv {TABLES}": ["units", "options"],
    f"roster lists/rebalanced.csv {TABLES_BESIDE}": ["units", "options"],
    "roster lists/starter.xlsx": ["units", "options"],
    f"odds uw melee --roster lists/units.csv {TABLES} --attacker Duellist --defender Brute": ["rows"],
    f"roster rules/starter.xlsx {WARBAND}": ["units"],
    f"odds warband attack --roster rules/warband.csv {WARBAND} --attacker Ogre --defender Knight": ["rows"],
    "roster rules/book_of_war.csv --rules rules/book_of_war.py": ["units"],
    "odds uw shot --sh 5 --dam 9 --t 3 --rules rules/nothing_is_easy.py": ["rows", "house_rules"],
    f"playtests rules/warband.csv logs/warband_games.tsv {WARBAND} --trials 100 --seed 1": ["games", "log"],
    "playtests rosters/starter-uw.csv logs/starter.xlsx --scenario close --trials 100 --seed 1": ["games"],
}


def fight_for(scenario):
    return "odds " + FIGHTS[re.search(r"question = .([a-z-]+)", scenario.read_text(encoding="utf-8"))[1]]


def store(checkout, folder):
    def run(line):
        environment = os.environ | {"PYTHONPATH": str(checkout / "analysis")}
        command = [sys.executable, "-B", "-m", "warodds", *line.split()]
        return subprocess.check_output(command, cwd=folder, env=environment, stderr=subprocess.DEVNULL)

    def answer(line, keys):
        whole = json.loads(run(f"{line} --format json"))
        kept = {key: whole[key] for key in keys}
        return kept | ({"log": [{key: row[key] for key in LOG} for row in kept["log"]]} if "log" in kept else {})

    sources = {
        "rosters": "data/rosters/*.csv",
        "lists": "data/rosters/*/*.csv",
        "scenarios": "data/scenarios/*/*.toml",
        "logs": "docs/examples/*.tsv",
        "rules": "docs/examples/*.[pc][ys]*",
    }
    for name, pattern in sources.items():
        (folder / name).mkdir(parents=True)
        for path in checkout.glob(pattern):
            shutil.copyfile(path, folder / name / path.name)
    for line in WRITTEN:
        run(line)
    understood = {}
    for path in sorted((folder / "rosters").iterdir()):
        understood[path.name] = answer(f"roster rosters/{path.name}", ["format", "game", "units"])
    for path in sorted((folder / "scenarios").iterdir()):
        inputs = answer(f"{fight_for(path)} scenarios/{path.name} --trials 10", ["inputs"])["inputs"]
        understood[path.name] = {key: value for key, value in inputs.items() if key not in ("scenario", "plan")}
    answers = {line: answer(line, keys) for line, keys in READ.items()}
    for name, entries in (("understood", understood), ("answers", answers)):
        lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in entries.items())
        (folder / f"{name}.json").write_text(f"{{\n{lines}\n}}\n")


if __name__ == "__main__":
    store(*(Path(each).resolve() for each in sys.argv[1:]))
