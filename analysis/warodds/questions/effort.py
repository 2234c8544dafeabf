"""How hard the searches behind a price work."""

from warodds.errors import InputError, unknown_name

NORMAL = "normal"
EFFORTS = {"quick": 1 / 8, NORMAL: 1, "thorough": 4}
"""Each as a multiple of the usual fights. No batch of a search shrinks below its least size."""


def read_effort(raw: object) -> str:
    name = NORMAL if raw is None else str(raw).strip().lower()
    if name not in EFFORTS:
        raise InputError(unknown_name("effort:", raw, EFFORTS))
    return name
