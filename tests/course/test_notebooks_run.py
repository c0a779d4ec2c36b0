"""nbval runs every notebook that the book publishes, and every sheet solved."""

import json
import os
import subprocess
import sys

import pytest

from geomreg_edu.content import BOOK
from geomreg_edu.course import contents
from geomreg_edu.course.assignments import practice_sheet
from geomreg_edu.course.handout import handout
from geomreg_edu.course.ipynb import code_cell, notebook_text
from geomreg_edu.course.reading_copy import all_notebooks, page_notebook
from tests.sampling import sampled

ALL_RIGHT = """
for exercise in sheet.values():
    feedback = exercise.mark_records(exercise.history)
    for name, part in feedback.items():
        is_written = exercise.parts[name].form["kind"] == "written"
        assert part.status == ("recorded" if is_written else "correct"), feedback
"""


def nbval(folder):
    command = [sys.executable, "-m", "pytest", "-q", "-p", "nbval.plugin", "--nbval-lax"]
    environment = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    result = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout


@pytest.mark.parametrize("slug", sampled(contents.chapters(), every=40))
def test_chapter_and_solved_sheet(tmp_path, slug):
    (tmp_path / "chapter.ipynb").write_text(page_notebook(BOOK / f"{slug}.md"), "utf-8")
    solved = json.loads(handout(practice_sheet(slug), "ada", solved=True))["cells"]
    (tmp_path / "solved.ipynb").write_text(notebook_text([*solved, code_cell(ALL_RIGHT)]), "utf-8")
    nbval(tmp_path)


@pytest.mark.full
def test_back_pages_and_blank_sheets(tmp_path):
    for name, text in all_notebooks().items():
        if name.removesuffix(".ipynb") not in contents.chapters():
            (tmp_path / name).write_text(text, "utf-8")
    nbval(tmp_path)
