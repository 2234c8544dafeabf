"""The package as users get it, run away from the checkout."""

import subprocess
import sys

import pytest

from pricing import counters
from support import ROOT

pytestmark = pytest.mark.slow


def installed_files(programs):
    (package,) = programs.parent.glob("lib/*/site-packages/warodds")
    return {path.relative_to(package) for path in package.rglob("*") if path.is_file() and path.suffix != ".pyc"}


@pytest.mark.xdist_group("install")
def test_a_wheel_writes_the_report_and_git_installs_the_same_files(tmp_path):
    programs, elsewhere = tmp_path / "venv" / "bin", tmp_path / "a földer"
    elsewhere.mkdir()
    subprocess.run([sys.executable, "-m", "build", "--outdir", tmp_path, ROOT], check=True)
    subprocess.run([sys.executable, "-m", "venv", programs.parent], check=True)
    install = [programs / "pip", "install", "--quiet", "--no-compile"]
    subprocess.run([*install, *tmp_path.glob("*.whl")], check=True)
    counters(["M4A1 Sherman", "King Tiger", "Stuka"]).to_csv(elsewhere / "three.csv", index=False)
    report = [programs / "warodds", "report", "three.csv", "--seed", "1", "--trials", "500"]
    subprocess.run(report, check=True, cwd=elsewhere)
    page = (elsewhere / "reports" / "latest" / "index.html").read_text(encoding="utf-8")
    assert "King Tiger" in page
    assert "They agree." in page
    skirmish = [programs / "warodds", "odds", "uw", "skirmish", "--a", "Trooper", "--b", "Stalker", "--trials", "500"]
    assert b"Stalker" in subprocess.check_output(skirmish, cwd=elsewhere)
    from_the_wheel = installed_files(programs)
    subprocess.run([*install, "--force-reinstall", "--no-deps", f"git+{ROOT.as_uri()}"], check=True)
    assert installed_files(programs) == from_the_wheel
    assert b"Tiger" in subprocess.check_output([programs / "warodds", "roster", "white-star-rising"], cwd=elsewhere)
