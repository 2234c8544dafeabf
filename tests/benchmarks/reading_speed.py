"""How the time to read a roster grows with its rows."""

import sys
import tempfile
from pathlib import Path
from statistics import median

from simulation_speed import timed

from warodds import read_roster

sys.path.append(str(Path(__file__).parent.parent))
from saving import HEADER, TROOPER, as_ods, as_text, as_xlsx, changed

FEW, MANY = 900, 9000
ROUNDS = 5
FORMATS = {"csv": as_text, "xlsx": lambda rows: as_xlsx({"S": rows}), "ods": lambda rows: as_ods({"S": rows})}


def seconds_to_read(path, units):
    seconds, roster = timed(read_roster, path)
    if len(roster) != units:
        sys.exit(f"{path.name} gave {len(roster)} units, not {units}")
    return seconds


def main():
    print(f"| Format | {FEW:,} rows, s | {MANY:,} rows, s | Ratio |")
    print("|---|--:|--:|--:|")
    for name, save in FORMATS.items():
        with tempfile.TemporaryDirectory() as folder:
            paths = {units: Path(folder) / f"{units}.{name}" for units in (FEW, MANY)}
            for units, path in paths.items():
                path.write_bytes(save([HEADER, *(changed(TROOPER, name=f"Unit {n}") for n in range(units))]))
            rounds = [[seconds_to_read(path, units) for units, path in paths.items()] for _ in range(ROUNDS)]
        few, many, ratio = map(median, zip(*((few, many, many / few) for few, many in rounds), strict=True))
        print(f"| {name} | {few:.2f} | {many:.2f} | {ratio:.1f} |")


if __name__ == "__main__":
    main()
