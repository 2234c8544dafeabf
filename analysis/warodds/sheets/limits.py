"""How large a file may be. Each limit is far above any real roster, and keeps reading quick and small."""

from warodds.errors import FileError

MEGABYTE = 1_000_000
LARGEST_FILE = 20 * MEGABYTE
LARGEST_UNPACKED = 40 * MEGABYTE
LARGEST_TEXT = 5 * MEGABYTE
LARGEST_SETTINGS = MEGABYTE
MOST_PARTS = 5000
MOST_KEY_PARTS = 100
MOST_ROWS = 10_000
MOST_CELLS = 500_000
MOST_VISITED_CELLS = 20_000_000
MOST_TAGS = 2_000_000
REMEDY = "Copy only what warodds needs into a new file."


def check_size(what: str, size: int, limit: int) -> None:
    if size > limit:
        raise FileError(f"{what} is over the limit of {limit // MEGABYTE} MB. {REMEDY}")


def check_sheet(name: str, rows: int, cells: int) -> None:
    if rows > MOST_ROWS or cells > MOST_CELLS:
        what = f"the sheet {name!r}" if name else "it"
        raise FileError(
            f"{what} is over the limit of {MOST_ROWS:,} filled rows or {MOST_CELLS:,} filled cells. {REMEDY}"
        )


def check_book(cells: int, visited: int = 0, tags: int = 0) -> None:
    """Blank cells cost time and memory too, if a file lists them or a row stretches over them."""
    if cells > MOST_CELLS or visited > MOST_VISITED_CELLS or tags > MOST_TAGS:
        raise FileError(f"its sheets hold or span too many cells, counting blank ones that are formatted. {REMEDY}")
