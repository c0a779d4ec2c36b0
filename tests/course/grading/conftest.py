"""A course of fixed exercises, and students who work through its handout in a real kernel."""

import copy
import csv
import json
import os
from pathlib import Path

import nbformat
import pytest
from jupyter_client.manager import start_new_kernel

from geomreg_edu.course.config import find_assignment
from geomreg_edu.course.grading.batch import grade
from geomreg_edu.course.grading.rerun.sandbox import Sandbox
from geomreg_edu.course.handout import handout

COURSE = Path(__file__).with_name("course")
NEW_KERNEL = """
__import__("geomreg_edu").checks.memory._read_notebook.cache_clear()
__import__("os").environ["JPY_SESSION_NAME"] = {path!r}
globals().pop("sheet", None);
"""


@pytest.fixture(scope="session")
def course():
    return COURSE


@pytest.fixture(scope="session")
def quiz():
    """Ten points: `add` has 4 (parts total and gap), `times` 3, and the function `double` 3."""
    return find_assignment("quiz", COURSE)


@pytest.fixture(scope="session")
def kernel(tmp_path_factory):
    home = {"IPYTHONDIR": str(tmp_path_factory.mktemp("ipython"))}
    manager, client = start_new_kernel(env=os.environ | home)
    yield client
    client.stop_channels()
    manager.shutdown_kernel(now=True)


class Notebook:
    """A handout as one student has it. A cell is found by text that stands in it."""

    def __init__(self, kernel, assignment, student, solved):
        self.kernel, self.path = kernel, None
        self.document = json.loads(handout(assignment, student, solved))
        self.cells = self.document["cells"]

    def cell(self, text):
        return next(c for c in self.cells if c["cell_type"] == "code" and text in c["source"])

    def check(self, id):
        return self.cell(f'"{id}"].check')

    def answer(self, id, **answers):
        """Type answers, as Python text, over those in the cell."""
        arguments = ", ".join(f"{name}={value}" for name, value in answers.items())
        self.check(id)["source"] = f'sheet["{id}"].check({arguments})'
        return self.check(id)

    def add(self, source, before=None):
        cell = nbformat.v4.new_code_cell(source)
        self.cells.insert(self.cells.index(before) if before else len(self.cells), cell)
        return cell

    def duplicate(self, cell):
        self.cells.append(copy.deepcopy(cell))
        return self.cells[-1]

    def restart(self):
        """As a new kernel would, forget every answer that is not in a file."""
        code = NEW_KERNEL.format(path=str(self.path or ""))
        reply = self.kernel.execute_interactive(code, store_history=False)
        assert reply["content"]["status"] == "ok"
        self.kernel.notebook = self
        self.named_outputs = {}
        return self

    def run(self, *cells):
        """Run these cells, or all."""
        if getattr(self.kernel, "notebook", None) is not self:
            self.restart()
        for cell in cells or [c for c in self.cells if c["cell_type"] == "code"]:
            outputs = cell["outputs"] = []

            def keep(message, outputs=outputs):
                kind, content = message["msg_type"], message["content"]
                name = (content.get("transient") or {}).get("display_id")
                if kind in ("display_data", "execute_result", "stream", "error"):
                    outputs.append(nbformat.v4.output_from_msg(message))
                    self.named_outputs[name] = outputs[-1]
                elif kind == "update_display_data" and name in self.named_outputs:
                    self.named_outputs[name]["data"] = content["data"]

            reply = self.kernel.execute_interactive(cell["source"], output_hook=keep, timeout=120)
            cell["execution_count"] = reply["content"]["execution_count"]
        return self

    def save(self, path=None):
        self.path = path or self.path
        self.path.write_bytes(self.bytes())
        return self

    def told(self):
        """What the last cell says is answered."""
        self.run(cell := self.cell("progress()"))
        (output,) = (one for one in cell["outputs"] if one["output_type"] == "display_data")
        return output["data"]["text/plain"].partition("geomreg-")[0]

    def clear(self):
        for cell in self.cells:
            if cell["cell_type"] == "code":
                cell.update(outputs=[], execution_count=None)
        return self

    def bytes(self):
        return json.dumps(self.document, indent=1).encode()


@pytest.fixture(scope="session")
def student(kernel, quiz):
    """``student("ada")`` is a notebook with every answer typed and right, and not yet run."""

    def make(id="ada", solved=True, assignment=quiz):
        return Notebook(kernel, assignment, id, solved)

    return make


@pytest.fixture(scope="session")
def finished(student):
    """``finished("ada")`` is the content of a notebook that earns 10 from its records."""
    made = {}
    return lambda id="ada": made.get(id) or made.setdefault(id, student(id).run().bytes())


class Grader:
    def __init__(self, folder, assignment):
        self.inbox, self.out, self.assignment = folder / "in", folder / "out", assignment
        self.inbox.mkdir()

    def __call__(self, files=None, source=None, assignment=None, **options):
        """Add these files, grade, and return the rows of grades.csv by file."""
        for name, content in (files or {}).items():
            (self.inbox / name).parent.mkdir(parents=True, exist_ok=True)
            data = content.bytes() if isinstance(content, Notebook) else content
            (self.inbox / name).write_bytes(data.encode() if isinstance(data, str) else data)
        source, assignment = source or self.inbox, assignment or self.assignment
        self.summary = grade(assignment, source, self.out, **options)
        with (self.out / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
            return {row["file"]: row for row in csv.DictReader(file)}

    def one(self, content, name="work.ipynb", **options):
        return self({name: content}, **options)[name]

    def override(self, lines):
        with (self.out / "overrides.csv").open("a", encoding="utf-8") as file:
            file.write(lines)

    def page(self, name):
        return (self.out / "feedback" / f"{name}.html").read_text(encoding="utf-8")


@pytest.fixture(scope="session")
def sandbox_problem():
    return Sandbox().problem()


@pytest.fixture
def grader(tmp_path, quiz, monkeypatch, request):
    """It has no sandbox, unless the test asks for the fixture `sandbox`."""
    problem = "" if "sandbox" in request.fixturenames else "running a notebook needs bubblewrap"
    monkeypatch.setattr(Sandbox, "problem", lambda self: problem)
    return Grader(tmp_path, quiz)


@pytest.fixture
def sandbox(sandbox_problem):
    if sandbox_problem and os.environ.get("CI"):
        pytest.fail(sandbox_problem)
    if sandbox_problem:
        pytest.skip(sandbox_problem)
