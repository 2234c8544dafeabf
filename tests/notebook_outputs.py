"""Running the notebooks. As a script, it saves their outputs."""

from tempfile import TemporaryDirectory

import nbclient
import nbformat

from support import ROOT

NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))


def executed(path, prelude=None):
    notebook = nbformat.read(path, as_version=4)
    notebook.cells[:0] = [nbformat.v4.new_code_cell(prelude)] if prelude else []
    with TemporaryDirectory() as folder:
        resources = {"metadata": {"path": folder}}
        return nbclient.NotebookClient(notebook, timeout=600, record_timing=False, resources=resources).execute()


if __name__ == "__main__":
    for path in NOTEBOOKS:
        nbformat.write(executed(path), path)
