"""Running the notebooks. As a script, it saves their outputs."""

from tempfile import TemporaryDirectory

import nbclient
import nbformat

from support import ROOT

NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))


def executed(path, *, in_a_test=False):
    """A test takes the notebook's own advice, and sets its effort to quick."""
    notebook = nbformat.read(path, as_version=4)
    for cell in notebook.cells if in_a_test else ():
        cell.source = cell.source.replace('"effort": "normal"', '"effort": "quick"')
    with TemporaryDirectory() as folder:
        resources = {"metadata": {"path": folder}}
        client = nbclient.NotebookClient(notebook, timeout=600, record_timing=False, resources=resources)
        if in_a_test:  # nbclient's stand-in for an output widget can lose a reply, and wait it out
            client.comm_open_handlers.clear()
        return client.execute()


if __name__ == "__main__":
    for path in NOTEBOOKS:
        nbformat.write(executed(path), path)
