"""Army lists written for one test."""

import pandas as pd

from staging import PROFILE
from warodds import read_roster

SAMPLE = "urban-war-army-list"


def rows(headings, lines):
    return pd.DataFrame([[cell.strip() for cell in line.split("|")] for line in lines], columns=headings.split())


def army_list(special=(), weapons=(), options=None, **units):
    """Each unit differs from PROFILE as stated: it hits and wounds on 6+, and passes a test 64 times in 100."""
    frame = pd.DataFrame([{"name": name} | PROFILE | changes for name, changes in units.items()])
    tables = {
        "special": rows("rule who test effect when", special) if special else None,
        "weapons": rows("name range dam shots template indirect special", weapons) if weapons else None,
        "options": pd.DataFrame(options) if options else None,
    }
    return read_roster(frame, **tables)
