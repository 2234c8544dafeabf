"""Which warodds this is."""

from functools import cache
from pathlib import Path
from zlib import crc32

__version__ = "0.3.0"


@cache
def build() -> str:
    """The version with a checksum of the source, since two checkouts of one version may play differently."""
    folder, checksum = Path(__file__).parent, 0
    for name in sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*.py")):
        checksum = crc32((folder / name).read_bytes().replace(b"\r\n", b"\n"), checksum)
    return f"{__version__}+{checksum:08x}"
