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
        client = nbclient.NotebookClient(notebook, timeout=600, record_timing=False, resources=resources)
        if prelude:  # in a test, where nbclient's stand-in for an output widget can lose a reply, and wait it out
            client.comm_open_handlers.clear()
        return client.execute()


if __name__ == "__main__":
    for path in NOTEBOOKS:
        nbformat.write(executed(path), path)
