"""The notebooks run from top to bottom, on the tests' own server."""

from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

FOLDER = Path(__file__).parents[2] / "notebooks"


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.ipynb")), ids=lambda path: path.stem)
def test_a_notebook_runs_and_shows_its_figures(path, db):
    db.corpora()  # starts the server here, where it outlives the kernel
    notebook = nbformat.read(path, as_version=4)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert not any(cell.outputs for cell in code), "Commit notebooks without their outputs."
    NotebookClient(notebook, timeout=900, resources={"metadata": {"path": FOLDER}}).execute()
    for cell in code:
        [result] = [out["data"] for out in cell.outputs if out.output_type == "execute_result"]
        assert "Empty DataFrame" not in result["text/plain"], cell.source
        assert ("image/png" in result) == (".plot_" in cell.source), cell.source
