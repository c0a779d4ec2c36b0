"""Notebooks that must be run. All that they reach for is set up here."""

import re
import socket
import sys

import nbformat
import pytest
from nbconvert import PythonExporter

from geomreg_edu.course.grading.rerun import sandbox as sandboxes
from geomreg_edu.course.grading.rerun.execute import run_cells
from geomreg_edu.course.grading.rerun.sandbox import Sandbox

pytestmark = pytest.mark.usefixtures("sandbox")


def scores(rows):
    return {name: row["score"] for name, row in rows.items()}


def test_cleared_outputs_with_cells_moved_or_deleted(grader, student):
    moved, headless = student("bob"), student("cy").run()
    moved.cells.reverse()
    headless.cells.remove(headless.cell("student="))
    headless.check("times").update(outputs=[])
    rows = grader({"a": student("ada").run().clear(), "b": moved, "c": headless})
    assert [(r["student"], r["status"], r["score"]) for r in rows.values()] == [
        (id, "marked", "10") for id in ("ada", "bob", "cy")
    ]


def test_a_cell_edited_but_not_run(grader, student):
    mended, spoilt, broken, copied = map(student, ["ada", "bob", "cy", "di"])
    for notebook in (mended, copied):
        right = notebook.check("times")["source"]
        cell = notebook.answer("times", product=5)
        notebook.run()
        (cell if notebook is mended else notebook.duplicate(cell))["source"] = right
    cell = spoilt.run().check("double")
    cell["source"] = cell["source"].replace("x + x", "x")
    broken.run().answer("times", product="(")
    rows = grader({"mended": mended, "spoilt": spoilt, "broken": broken, "copied": copied})
    assert scores(rows) == {"mended": "10", "spoilt": "7", "broken": "10", "copied": "10"}
    assert rows["mended"]["status"] == "marked" and "SyntaxError" in rows["broken"]["notes"]


def test_an_id_edited_but_not_run_keeps_the_numbers_that_were_seen(grader, student):
    notebook = student("").run()
    opening = notebook.cell("student=")
    opening["source"] = opening["source"].replace('student=""', 'student="ada"')
    notebook.check("times")["source"] += "  # done"
    row = grader.one(notebook)
    assert (row["student"], row["status"], row["score"]) == ("ada", "review", "10")


def test_run_keeps_the_order_in_which_the_student_worked(grader, student, quiz):
    notebook = student()
    key = quiz.exercises("ada")[1].parts["product"].key
    check = notebook.answer("times", product="x")
    notebook.add("x = 0", before=check)
    right, wrong = notebook.add(f"x = {key}"), notebook.add('sheet["times"].check(product=5)')
    notebook.run().run(wrong, right, check)
    row = grader.one(notebook, run=True)
    assert (row["status"], row["score"]) == ("marked", "10")


def test_run_finds_outputs_that_the_code_does_not_give(grader, student, quiz):
    notebook = student()
    key = quiz.exercises("ada")[1].parts["product"].key
    helper = notebook.add(f"x = {key}", before=notebook.answer("times", product="x"))
    notebook.run()
    helper["source"] = "x = 5"
    row = grader.one(notebook, run=True)
    assert row["score"] == "7" and "earn 3, but running the code earns 0" in row["notes"]


def test_run_never_holds_answers_against_a_changed_exercise(grader, finished, quiz):
    old = quiz.exercises("ada")[1].fingerprint.encode()
    row = grader.one(finished().replace(old, b"0" * 16), run=True)
    assert (row["status"], row["times"]) == ("incomplete", "")


BAD_CELLS = {
    "raises": ("1 / 0", "ZeroDivisionError"),
    "loops": ("while True: pass", "ran for over 2 seconds"),
    "floods-output": ("while True: print('x' * 10_000)", "ran for over 2 seconds"),
    "exits": ("exit()", "SystemExit"),
    "dies": ("import os; os._exit(1)", "ended the process"),
    "asks": ("input('Name?')", "asked for input"),
    "floods-memory": ("a = []\nwhile True: a.append(bytes(10**8))", "ran out of memory"),
}


def test_only_the_bad_cell_is_lost(grader, student):
    files = {name: student(name) for name in BAD_CELLS}
    for name, notebook in files.items():
        cell = notebook.check("times")
        cell["source"] = f"{BAD_CELLS[name][0]}\n{cell['source']}"
    for name, row in grader(files, cell_seconds=2).items():
        assert (row["status"], row["add"], row["times"], row["double"]) == ("review", "4", "0", "3")
        assert BAD_CELLS[name][1] in row["notes"]


def test_a_package_that_only_the_student_has_is_no_zero(grader, student):
    notebook = student()
    notebook.check("times")["source"] = "import their_own\n" + notebook.check("times")["source"]
    row = grader.one(notebook)
    assert (row["status"], row["score"], row["times"]) == ("incomplete", "7", "")


def test_magics_shell_lines_and_exports(grader, student):
    notebook = student()
    for id, lines in {"add": "%pip install numpy\n!ls\nsheet?\n", "times": "%%time\n"}.items():
        notebook.check(id)["source"] = lines + notebook.check(id)["source"]
    notebook.add("%matplotlib inline\nimport matplotlib.pyplot as plt\ndisplay(plt.plot([1]))")
    script, _ = PythonExporter().from_notebook_node(nbformat.reads(notebook.bytes().decode(), 4))
    cells = [c["source"] for c in student("bob").cells if c["cell_type"] == "code"]
    unmarked = '"""Homework\n\nby Bob"""\n\n!pip install numpy\n1 / 0\n' + "\n".join(cells)
    rows = grader({"a.ipynb": notebook, "a.py": script.replace("\n", "\r\n"), "b.py": unmarked})
    assert scores(rows) == {"a.ipynb": "10", "a.py": "10", "b.py": "10"}
    assert not re.search(r"Cell \d", rows["a.ipynb"]["notes"] + rows["a.py"]["notes"])


def failures(cells, hidden=()):
    sheet = {"slug": "none", "student": None, "items": [], "pinned": False}
    outcomes = run_cells(Sandbox(hidden), sheet, dict(enumerate(cells)), 20)
    return [outcomes[index].failure for index in range(len(cells))]


def test_no_network_no_files_and_no_secrets(tmp_path, course, monkeypatch):
    (tmp_path / "bob.ipynb").write_text("another student's work")
    monkeypatch.setenv("GRADER_SECRET", "1")
    with socket.create_server(("127.0.0.1", 0)) as server:
        attempts = {
            f"socket.create_connection({server.getsockname()!r}, 2)": "ConnectionRefusedError",
            f"open({str(tmp_path / 'bob.ipynb')!r})": "FileNotFoundError",
            f"open({str(course / 'private/arithmetic.py')!r})": "FileNotFoundError",
            f"open({str(tmp_path / 'written')!r}, 'w')": "FileNotFoundError",
            "open('/written', 'w')": "Read-only",
            "gr.exercise('add')": "no exercise 'add'",
            "os.environ['GRADER_SECRET']": "KeyError",
            "assert os.getuid() == 0": "AssertionError",
        }
        found = failures(["import os, socket; open('mine', 'w').write('x')", *attempts])
    assert found[0] == ""
    for failure, expected in zip(found[1:], attempts.values(), strict=True):
        assert expected in failure
    assert failures(["open('mine')"]) != [""]  # The next process starts afresh.


def test_a_course_kept_among_the_packages_is_hidden(tmp_path, monkeypatch):
    packages = tmp_path / "site-packages"
    (packages / "private").mkdir(parents=True)
    for name in ("private/keys.py", "public.py"):
        (packages / name).write_text("")
    monkeypatch.setattr(sys, "path", [*sys.path, str(packages)])
    cells = [f"open({str(packages / 'private/keys.py')!r})", "import public"]
    cells.append(f"open({str(packages / 'public.py')!r}, 'w')")
    hidden, shown, written = failures(cells, [packages / "private"])
    assert "FileNotFoundError" in hidden and shown == "" and written


def test_caps_on_processes_disk_and_replies(monkeypatch):
    monkeypatch.setattr(sandboxes, "MAX_OUTPUT", 100_000)
    forks, disk, replies, after = failures(
        [
            "import os, time\nfor _ in range(30):\n    os.fork() or time.sleep(30)",
            "for name in 'abcd': open(name, 'wb').write(bytes(40_000_000))",
            "for n in range(2000): gr.sheet(str(n), items=[])",
            "pass",
        ]
    )
    assert "BlockingIOError" in forks and "No space" in disk and "too much output" in replies
    assert after == ""


def test_a_sandbox_that_cannot_start_is_reported(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "not installed" in Sandbox().problem()
    (tmp_path / "bwrap").write_text("#!/bin/sh\necho 'bwrap: not permitted' >&2; exit 1\n")
    (tmp_path / "bwrap").chmod(0o755)
    assert "not permitted" in Sandbox().problem()
