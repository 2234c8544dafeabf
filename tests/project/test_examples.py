"""Every example that a reader might copy."""

import doctest
import re
import shlex

import nbclient
import nbformat
import pytest

import warodds
from support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


def pages_with(language):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if blocks(page, language)], ids=lambda page: page.name
    )


def test_the_package_docstring():
    assert doctest.testmod(warodds) == (0, 2)


@pages_with("pycon")
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page.name, str(page), 0)
    assert doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(examples).failed == 0


@pages_with("console")
def test_command_examples(page, cli, tmp_path, monkeypatch):
    """Each command must succeed and print what the page shows, where `...` stands for anything."""
    monkeypatch.chdir(tmp_path)
    for example in re.split(r"^\$ warodds ", "".join(blocks(page, "console")), flags=re.MULTILINE)[1:]:
        line, _, shown = example.partition("\n")
        run = cli("", *shlex.split(line))
        assert run.status == (2 if shown.startswith("Error") else 0), line
        options = doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS
        assert not shown.strip() or doctest.OutputChecker().check_output(shown, run.err + run.out, options), run


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists(), target


@pytest.mark.parametrize("path", sorted((ROOT / "notebooks").glob("*.ipynb")), ids=lambda path: path.name)
def test_a_notebook_is_committed_with_outputs_and_still_runs(path, tmp_path):
    notebook = nbformat.read(path, as_version=4)
    assert all(cell.execution_count for cell in notebook.cells if cell.cell_type == "code")
    nbclient.NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
