"""How a link may spell things. It all comes from what the command line reads by, so that the two stay alike."""

from typing import Any

from warodds.publish.explorer.commands import flag
from warodds.questions.amounts import Amount
from warodds.questions.inputs import NO, WHOLE_NUMBER, YES, Bounded, Input, Length, Plain, YesNo
from warodds.rosters.by_name import UnitName
from warodds.sheets.cells import INVISIBLE, SPACES

KINDS = ((YesNo, "yes-no"), (UnitName, "unit"), (Length, "length"), (Bounded, "number"), (Amount, "number"))


def shared_spellings() -> dict[str, object]:
    """The patterns must mean the same in JavaScript."""
    patterns = {"wholeNumber": WHOLE_NUMBER, "invisible": INVISIBLE, "spaces": SPACES}
    return {"yes": sorted(YES), "no": sorted(NO), **{name: each.pattern for name, each in patterns.items()}}


def input_spellings(declared: Input[Any], values: list[Plain]) -> dict[str, object]:
    return {
        "name": declared.name,
        "aliases": declared.aliases,
        "kind": next((kind for base, kind in KINDS if isinstance(declared, base)), "word"),
        "values": [("yes" if value else "no") if isinstance(value, bool) else str(value) for value in values],
        "flags": [flag(declared.name, value) for value in values],
    }
