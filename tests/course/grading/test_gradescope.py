"""The autograder, run at /autograder as Gradescope runs it, with the checkout out of sight."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from geomreg_edu import content
from geomreg_edu.cli import main

pytestmark = pytest.mark.usefixtures("sandbox")


@pytest.fixture
def root(tmp_path, course):
    archive, root = tmp_path / "autograder.zip", tmp_path / "autograder"
    assert main(["gradescope", "quiz", "--out", str(archive), "--course", str(course)]) == 0
    with zipfile.ZipFile(archive) as opened:
        for member in opened.infolist():
            Path(opened.extract(member, root / "source")).chmod(member.external_attr >> 16)
    shutil.copy(root / "source/run_autograder", root)
    (root / "submission").mkdir()
    users = [{"email": "ada@example.org", "id": 1, "name": "Ada Lovelace"}]
    metadata = {"users": users, "assignment": {"total_points": "10.0"}}
    (root / "submission_metadata.json").write_text(json.dumps(metadata))
    return root


def run(root, *command, path=os.defpath):
    binds = [part for top in Path("/").iterdir() for part in ("--dev-bind-try", top, top)]
    hidden = ["--tmpfs", content.EXERCISES, "--tmpfs", content.ROOT / "geomreg_edu"]
    layout = ["--bind", root, "/autograder", "--chdir", "/autograder", "--setenv", "PATH", path]
    return subprocess.check_output(["bwrap", *binds, *hidden, *layout, *command], text=True)


def results(root, notebook):
    """results.json, with what the autograder printed under "stdout"."""
    (root / "submission/quiz.ipynb").write_bytes(notebook)
    has_own = (root / "venv").exists()
    path = os.defpath if has_own else f"{Path(sys.executable).parent}:{os.defpath}"
    printed = run(root, "./run_autograder", path=path)
    return json.loads((root / "results/results.json").read_text()) | {"stdout": printed}


def test_marks_wait_and_problems_show_at_once(root, student, finished):
    notebook = student()
    notebook.answer("times", product=5)
    found = results(root, notebook.run().bytes())
    marked = found["tests"]
    assert found["score"] == 7 and found["output"] == "Answers found for 4 of 4 parts."
    assert [(test["score"], test["max_score"]) for test in marked] == [(4, 4), (0, 3), (3, 3)]
    # A test that stayed hidden would hide the total for good.
    assert {test["visibility"] for test in marked} == {"after_published"}
    assert found["stdout"].strip() == "For the instructor: marked"
    assert found["stdout_visibility"] == "hidden"

    assert "truncated" in results(root, finished()[:-50])["output"]
    copied = results(root, finished("bob"))
    assert "not the sender's" in copied["stdout"]
    assert "not the sender's" not in json.dumps([copied["output"], copied["tests"]])


@pytest.mark.full
def test_its_own_setup_installs_all_that_it_needs(root, finished):
    run(root, "bash", "source/setup.sh", path=f"{sys.base_prefix}/bin:{os.defpath}")
    assert results(root, finished())["score"] == 10
