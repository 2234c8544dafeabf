"""Where the bundled data lives."""

from pathlib import Path


def data_folder() -> Path:
    """`data/` is inside the package in a wheel, and beside `analysis/` in a checkout."""
    package = Path(__file__).resolve().parent
    installed = package / "data"
    return installed if installed.is_dir() else package.parents[1] / "data"
