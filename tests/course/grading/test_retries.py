"""Whatever a student does in a notebook, the grader finds what the student was told."""

import json
import os

import pytest
from nbclient import NotebookClient
from nbformat import reads, writes


def mark(row):
    return row["status"], row["score"]


def blanked(notebook):
    return notebook.answer("add", total='""', gap="None")


def left_out(notebook):
    return notebook.answer("add")


def commented_out(notebook):
    notebook.check("add")["source"] = '# sheet["add"].check()'
    return notebook.check("add")


@pytest.mark.parametrize("retry", [blanked, left_out, commented_out])
@pytest.mark.parametrize("sitting", ["same", "reopened", "saved", "unsaved"])
def test_an_earlier_answer_still_counts(grader, student, tmp_path, retry, sitting):
    notebook = student().save(tmp_path / "quiz.ipynb").run()
    cell = retry(notebook)
    if sitting == "saved":
        notebook.save()
    if sitting in ("saved", "unsaved"):
        notebook.restart()
    if sitting != "same":
        notebook.run(notebook.cell("student="))
    notebook.run(cell)
    notebook.cell("progress()")["outputs"] = []
    assert mark(grader.one(notebook)) == ("marked", "10")
    assert "4 of 4 parts answered" in notebook.told()


def test_the_checks_own_output_keeps_and_shows_the_earlier_answer(grader, student, quiz):
    notebook = student().run()
    notebook.run(cell := notebook.answer("add", gap=1))
    total = quiz.exercises("ada")[0].parts["total"].key
    assert f"still counts. Read as {total}" in cell["outputs"][0]["data"]["text/plain"]
    notebook.cells[:] = [cell]
    assert grader.one(notebook)["add"] == "2"


def test_a_retry_that_raises_or_a_deleted_cell_loses_nothing(grader, student, sandbox):
    notebook = student().run()
    notebook.cells.remove(notebook.cell("progress()"))
    notebook.cells.remove(notebook.check("double"))
    notebook.run(notebook.answer("add", total="("), notebook.answer("times", prodcut=1))
    assert mark(grader.one(notebook)) == ("review", "10")


def test_run_keeps_earlier_answers_but_trusts_no_function(grader, student, sandbox):
    notebook = student().run()
    notebook.run(blanked(notebook), notebook.answer("double", twice="None"))
    row = grader.one(notebook, run=True)
    assert mark(row) == ("review", "7") and "double: the saved answers earn 3" in row["notes"]


def test_a_fresh_handout_in_the_old_ones_place_starts_empty(student, tmp_path):
    student().save(tmp_path / "quiz.ipynb").run()
    fresh = student(solved=False).save(tmp_path / "quiz.ipynb").run()
    assert "0 of 4 parts answered" in fresh.told()


def test_a_mistyped_id_in_a_second_sitting_loses_nothing(grader, student, tmp_path):
    notebook = student().run().save(tmp_path / "quiz.ipynb").restart()
    opening = notebook.cell("student=")
    blanked(notebook)
    for old, new in (('"ada"', '"adda"'), ('"adda"', '"ada"')):
        opening["source"] = opening["source"].replace(old, new)
        notebook.run()
    assert mark(grader.one(notebook)) == ("marked", "10")


def test_an_answer_from_a_fast_clock_can_be_replaced(grader, student, tmp_path):
    notebook = student().run()
    path = notebook.path = tmp_path / "quiz.ipynb"
    notebook.document = json.loads(notebook.bytes().replace(b'time\\":\\"2', b'time\\":\\"3'))
    notebook.cells = notebook.document["cells"]
    notebook.save(path).restart().run(notebook.cell("student="))
    notebook.run(notebook.answer("times", product=5))
    assert grader.one(notebook)["score"] == "7"


def test_a_front_end_that_names_no_file(grader, student, tmp_path):
    notebook = student().run()
    blanked(notebook)
    (tmp_path / "home").mkdir()
    notebook.save(tmp_path / "home/quiz.ipynb")
    home = {"IPYTHONDIR": str(tmp_path / "ipython")}
    document = reads(notebook.bytes().decode(), 4)
    NotebookClient(document).execute(cwd=tmp_path / "home", env=os.environ | home)
    assert "4 of 4" in document.cells[-1].outputs[0].data["text/html"]
    assert mark(grader.one(writes(document))) == ("marked", "10")


def test_progress_says_when_it_cannot_see_earlier_sittings(student):
    notebook = student().run().restart()
    notebook.run(notebook.cell("student="))
    assert "file could not be found" in notebook.told()


def test_colab_is_asked_for_the_notebook(student):
    notebook = student().run().restart()
    colab = (
        "import json, sys, types\n"
        f"reply = {{'ipynb': json.loads({notebook.bytes()!r})}}\n"
        "sys.modules['google.colab._message'] = types.SimpleNamespace(\n"
        "    blocking_request=lambda kind, **options: {'get_ipynb': reply}[kind])"
    )
    end = notebook.add("del sys.modules['google.colab._message']")
    notebook.run(notebook.add(colab), notebook.cell("student="), end)
    assert "4 of 4 parts answered" in notebook.told()


@pytest.fixture
def rerun(student, quiz):
    """`b` is worked out wrongly and checked. Then its cell is changed, and run alone."""
    key = quiz.exercises("ada")[1].parts["product"].key

    def make(source):
        notebook = student()
        check = notebook.answer("times", product="f()")
        helper = notebook.add("b = [5]", before=check)
        notebook.add("def f():\n    return b[0]", before=check)
        notebook.run()
        helper["source"] = source.format(key=key)
        return notebook.run(helper)

    return make


@pytest.mark.parametrize("source", ["b = [{key}]", "b = [0]\nb[0] = {key}", "%time b = [{key}]"])
def test_a_value_changed_after_its_check_is_flagged(grader, rerun, sandbox, source):
    row = grader.one(rerun(source))
    assert mark(row) == ("review", "7") and "The later would earn 3" in row["notes"]


def test_a_cell_run_again_to_no_effect_is_not(grader, rerun, sandbox):
    assert mark(grader.one(rerun("b = [5]"))) == ("marked", "7")


def test_with_no_sandbox_the_counts_alone_flag_it(grader, rerun, student):
    row = grader.one(rerun("b = [{key}]"))
    assert mark(row) == ("review", "7") and "was run after the check" in row["notes"]
    notebook = student("bob")
    imports = notebook.add("import numpy as np", before=notebook.cell("student="))
    notebook.run().run(imports, *notebook.cells[1:4])
    assert mark(grader.one(notebook, "b")) == ("marked", "10")


@pytest.mark.parametrize("id", ['input("Id?")', '__import__("os").getenv("ID")', "my_id", None])
def test_a_cleared_notebook_with_no_written_id_gets_no_mark(grader, student, sandbox, id):
    notebook = student()
    opening = notebook.cell("student=")
    opening["source"] = opening["source"].replace('"ada"', id) if id else ""
    row = grader.one(notebook)
    assert mark(row) == ("incomplete", "") and "numbers are not known" in row["notes"]


def test_an_id_in_a_variable_or_left_empty_is_known(grader, student, sandbox):
    notebook = student()
    opening = notebook.cell("student=")
    opening["source"] = 'my_id = "ada"\n' + opening["source"].replace('"ada"', "my_id")
    rows = grader({"a": notebook, "b": student("")})
    assert [mark(row) for row in rows.values()] == [("marked", "10"), ("review", "10")]
