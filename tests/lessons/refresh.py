"""Run lessons and save their outputs, without widget state: `python -m tests.lessons.refresh lessons/01-*.ipynb`."""

import sys

import nbformat
from nbclient import NotebookClient


def refresh(path):
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, store_widget_state=False, record_timing=False).execute()
    notebook.metadata = {"kernelspec": notebook.metadata["kernelspec"], "language_info": {"name": "python"}}
    for cell in notebook.cells:
        for output in cell.get("outputs", ()):
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for path in sys.argv[1:]:
        refresh(path)
