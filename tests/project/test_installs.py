"""The package as users get it, run away from the checkout."""

import subprocess
import sys
from importlib.metadata import Distribution, distribution

import pytest
from packaging.requirements import Requirement

from pricing import units_of
from support import ROOT

pytestmark = pytest.mark.slow


def needed_by(package, extras=()):
    for each in map(Requirement, package.requires or ()):
        if not each.marker or any(each.marker.evaluate({"extra": extra}) for extra in ("", *extras)):
            yield (library := distribution(each.name))
            yield from needed_by(library, each.extras)


def lend_libraries(site):
    """Only those that the installed wheel asks for, so that importing an undeclared one fails."""
    (wheel,) = Distribution.discover(name="warodds", path=[str(site)])
    tops = {each.locate_file(file.parts[0]) for each in needed_by(wheel) for file in each.files}
    for top in (each for each in tops if each.name not in ("..", "__pycache__")):
        (site / top.name).symlink_to(top)


def installed_files(site):
    package = site / "warodds"
    return {path.relative_to(package) for path in package.rglob("*") if path.is_file() and path.suffix != ".pyc"}


@pytest.mark.xdist_group("install")
def test_a_wheel_writes_the_report_and_git_installs_the_same_files(tmp_path):
    programs, elsewhere = tmp_path / "venv" / "bin", tmp_path / "a földer"
    elsewhere.mkdir()
    subprocess.run([sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT], check=True)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", programs.parent], check=True)
    (site,) = programs.parent.glob("lib/*/site-packages")
    install = [sys.executable, "-m", "pip", "--python", programs / "python", "install", "--quiet", "--no-deps"]
    subprocess.run([*install, *tmp_path.glob("*.whl")], check=True)
    lend_libraries(site)
    units_of("urban-war-sample", ["Trooper", "Stalker"]).to_csv(elsewhere / "two.csv", index=False)
    report = [programs / "warodds", "report", "two.csv", "--seed", "1", "--trials", "500"]
    subprocess.run(report, check=True, cwd=elsewhere)
    page = (elsewhere / "reports" / "latest" / "index.html").read_text(encoding="utf-8")
    assert "Stalker" in page
    assert "They agree." in page
    firefight = [programs / "warodds", "odds", "naw", "firefight", "--a", "Tiger", "--b", "M10", "--trials", "500"]
    assert b"Tiger" in subprocess.check_output(firefight, cwd=elsewhere)
    from_the_wheel = installed_files(site)
    subprocess.run([*install, "--force-reinstall", f"git+{ROOT.as_uri()}"], check=True)
    assert installed_files(site) == from_the_wheel
    assert b"Tiger" in subprocess.check_output([programs / "warodds", "roster", "white-star-rising"], cwd=elsewhere)
