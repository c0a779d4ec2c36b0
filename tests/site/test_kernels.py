"""The kernels that run a site's pages."""

import json
import os

import nbformat
import pytest
from myst_nb.core.utils import coalesce_streams
from nbclient import NotebookClient

from geomreg_edu.site.build import build
from geomreg_edu.site.compat import page_kernels

FIGURE = "import geomreg_edu as gr\ngr.figures.polar_sine()"
HEADER = "---\nfile_format: mystnb\nkernelspec: {name: python3}\n---\n# Page\n"


@pytest.mark.full
def test_a_build_leaves_its_callers_figures_as_widgets(tmp_path, own_cache, monkeypatch):
    monkeypatch.setenv("GEOMREG_CACHE", str(own_cache))
    (tmp_path / "pages").mkdir()
    (tmp_path / "pages/cell.md").write_text(f"{HEADER}```{{code-cell}}\n{FIGURE}\n```\n")
    (tmp_path / "course.yml").write_text(json.dumps({"chapters": [], "pages": ["cell.md"]}))

    build(tmp_path / "site", course=tmp_path)
    (page,) = (tmp_path / "site").rglob("cell.html")
    assert 'class="gr-figure' in page.read_text("utf-8")
    assert "GEOMREG_SITE" not in os.environ

    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(FIGURE)])
    NotebookClient(notebook, kernel_name="python3").execute()
    assert "application/vnd.jupyter.widget-view+json" in notebook.cells[0].outputs[0].data


def test_output_that_arrives_in_pieces_keeps_its_lines():
    code = "print('0.59', end='', flush=True)\nprint('18', flush=True)\nprint('\\nend')"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
    with page_kernels():
        NotebookClient(notebook, kernel_name="python3").execute()
    (shown,) = coalesce_streams(notebook.cells[0].outputs)
    assert shown.text == "0.5918\n\nend\n"
