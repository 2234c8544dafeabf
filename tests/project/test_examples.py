"""Every example that a reader might copy."""

import doctest
import re
import runpy
import shutil
import sys
from importlib import import_module

import nbformat
import pytest
from matplotlib import pyplot

import sharing
from manual import TUTORIAL, blocks, commands
from notebook_outputs import NOTEBOOKS, executed
from support import EXAMPLES, ROOT

pytestmark = pytest.mark.usefixtures("shared_fights")

PAGES = sorted([*ROOT.glob("[CR]*.md"), ROOT / "reports" / "README.md", *(ROOT / "docs").glob("*.md")])


def pages_with(language):
    """Two pages price bundled rosters, and share those fights with other slow tests. The tutorial has its own."""

    def marks(page):
        group = {ROOT / "docs" / "balance.md": "counters", ROOT / "README.md": "profiles"}.get(page)
        return [pytest.mark.slow, pytest.mark.xdist_group(group)] if group else []

    pages = [pytest.param(page, marks=marks(page)) for page in PAGES if page != TUTORIAL and blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


def test_every_docstring_example():
    sources = [path for path in (ROOT / "analysis").rglob("*.py") if ">>>" in path.read_text(encoding="utf-8")]
    assert len(sources) >= 2
    for path in sources:
        name = ".".join(path.relative_to(ROOT / "analysis").with_suffix("").parts).removesuffix(".__init__")
        failed, attempted = doctest.testmod(import_module(name))
        assert (failed, attempted > 0) == (0, True), name


@pages_with("pycon")
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page.name, str(page), 0)
    assert doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(examples).failed == 0


@pages_with("console")
def test_command_examples(page, cli, tmp_path, monkeypatch):
    """Each command must succeed and print what the page shows, where `...` stands for anything."""
    monkeypatch.chdir(tmp_path)
    shutil.copy(ROOT / "docs" / "risk.py", tmp_path)
    shutil.copytree(EXAMPLES, tmp_path, dirs_exist_ok=True)
    for arguments, shown in commands(page):
        run = cli("", *arguments)
        assert run.status == (2 if shown.startswith("Error") else 0), arguments
        options = doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS
        assert not shown.strip() or doctest.OutputChecker().check_output(shown, run.err + run.out, options), run


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL | re.MULTILINE)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]+))?\)", prose(page)):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def test_the_index_has_every_page():
    index = ROOT / "docs" / "README.md"
    assert [
        page.name for page in index.parent.glob("*.md") if page != index and f"]({page.name})" not in prose(index)
    ] == []


@pytest.mark.slow
@pytest.mark.xdist_group("notebooks")
@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.name)
def test_a_notebook_still_runs(path):
    notebook = executed(path, in_a_test=True)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("<table" in output.get("data", {}).get("text/html", "") for output in outputs)
    drawn = sum(bool(re.search(r"^(ax = )?plot\.(?!save)", cell.source, re.MULTILINE)) for cell in notebook.cells)
    assert sum("image/png" in output.get("data", {}) for output in outputs) >= drawn
    assert not [output for output in outputs if output.output_type == "error" or output.get("name") == "stderr"]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.name)
def test_a_notebook_is_committed_with_outputs(path):
    cells = [cell for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    assert sum(bool(cell.outputs) for cell in cells) >= 3


@pytest.mark.slow
@pytest.mark.xdist_group("counters")
def test_what_is_published_is_what_one_command_rebuilds(tmp_path, monkeypatch):
    """If this fails, run `make published`. A chart's words and figures are compared, since its drawing may differ."""

    def said(folder):
        texts = {
            path.name: path.read_text(encoding="utf-8") for path in folder.iterdir() if path.suffix in (".svg", ".md")
        }
        return {name: re.findall(r">([^<]*)</text>", text) or text.splitlines() for name, text in texts.items()}

    monkeypatch.setattr(sys, "argv", ["rebuild.py", str(tmp_path)])
    monkeypatch.setattr("warodds.balance.balance", sharing.balance)
    runpy.run_path(str(ROOT / "reports" / "rebuild.py"), run_name="__main__")
    pyplot.close("all")
    assert said(tmp_path) == said(ROOT / "reports")
