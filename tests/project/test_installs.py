"""The package as users get it, run away from the checkout."""

import subprocess
import sys

import pytest

from support import ROOT

pytestmark = pytest.mark.slow


def wheel(folder):
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def git_address(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_address])
def test_an_install_writes_the_report(source, tmp_path):
    programs, elsewhere = tmp_path / "venv" / "bin", tmp_path / "a földer"
    elsewhere.mkdir()
    subprocess.run([sys.executable, "-m", "venv", programs.parent], check=True)
    subprocess.run([programs / "pip", "install", "--quiet", source(tmp_path / "dist")], check=True)
    subprocess.run([programs / "warodds", "report", "--seed", "1"], check=True, cwd=elsewhere)
    page = (elsewhere / "reports" / "latest" / "index.html").read_text(encoding="utf-8")
    assert "King Tiger" in page
    assert "They agree." in page
