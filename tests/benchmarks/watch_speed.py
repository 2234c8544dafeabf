"""From a one-cell edit of the Urban War sample to new prices: a running `watch` beside `diff`."""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from warodds.bundled import data_folder

WARODDS = [sys.executable, "-m", "warodds"]
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
UNIT, BEFORE, AFTER = "Marksman", "Marksman,Garrison,45,2,7,", "Marksman,Garrison,45,2,5,"


def next_of(process, event):
    document = json.loads(process.stdout.readline())
    if document["event"] != event:
        sys.exit(f"watch printed {document}")
    return document


def watched(roster, edited):
    """Seconds to the rough answer and to the refined one. The first prices have loaded the kernel, for `diff` too."""
    command = [*WARODDS, "watch", roster, "--format", "json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=ENVIRONMENT) as process:
        try:
            next_of(process, "prices")
            started = perf_counter()
            edited.replace(roster)
            return [(next_of(process, event), perf_counter() - started) for event in ("rough", "refined")]
        finally:
            process.kill()


def diffed(old, new):
    started = perf_counter()
    command = [*WARODDS, "diff", old, new, "--seed", "1", "--format", "json"]
    printed = subprocess.run(command, stdout=subprocess.PIPE, check=True, env=ENVIRONMENT).stdout
    return json.loads(printed), perf_counter() - started


def row_of(rows):
    return next(row for row in rows if row["name"] == UNIT)


def main():
    text = (data_folder() / "rosters" / "urban-war-sample.csv").read_text(encoding="utf-8")
    with TemporaryDirectory() as folder:
        old, roster, edited = (Path(folder, name) for name in ("old.csv", "units.csv", "edited.csv"))
        for path, content in ((old, text), (roster, text), (edited, text.replace(BEFORE, AFTER))):
            path.write_text(content, encoding="utf-8")
        answers = watched(roster, edited)
        difference, whole = diffed(old, roster)
    row = row_of(difference["units"])
    print(f"diff, {UNIT} {row['edit']}: {whole:.1f} s; change {row['change']:+.1%}")
    for document, seconds in answers:
        row = row_of(document["changes"])
        worth = "worth {fair_points:.1f} ({low:.1f} to {high:.1f})".format(**row["new"])
        timing = f"{seconds:.2f} s, {seconds / whole:.3f} of diff's time"
        print(f"watch, {document['event']}: {timing}; change {row['change']:+.1%}, {worth}")


if __name__ == "__main__":
    main()
