"""Marks from saved records alone: nothing here has a sandbox."""

import json
import re
import shutil
from dataclasses import replace

import pytest

from geomreg_edu.checks import records
from geomreg_edu.course.config import find_assignment


def mark(row):
    return row["status"], row["score"]


def test_right_partly_wrong_and_blank(grader, student):
    partly = student("bob")
    partly.answer("times", product=5)
    rows = grader(
        {
            "a.ipynb": student("ada").run(),
            "b.ipynb": partly.run(),
            "c.ipynb": student("cy", solved=False).run(),
            "d.ipynb": student("di", solved=False),
        }
    )
    assert [list(row.values()) for row in rows.values()] == [
        ["ada", "a.ipynb", "marked", "10", "10", "", "4", "3", "3"],
        ["bob", "b.ipynb", "marked", "7", "10", "", "4", "0", "3"],
        ["cy", "c.ipynb", "blank", "0", "10", "No answers were given.", "0", "0", "0"],
        ["di", "d.ipynb", "blank", "0", "10", "No answers were given.", "0", "0", "0"],
    ]
    assert ",".join(rows["a.ipynb"]) == "student,file,status,score,max_score,notes,add,times,double"


def copied(notebook):
    notebook.duplicate(notebook.check("add"))


def deleted(notebook):
    notebook.cells[:] = [cell for cell in notebook.cells if ".check(" in cell["source"]]


def reordered(notebook):
    notebook.cells.reverse()


def prose_edited(notebook):
    notebook.cells[0]["source"] = "My homework"


def stripped(notebook):
    notebook.document["metadata"] = {}
    for cell in notebook.cells:
        for part in [cell, *cell.get("outputs", [])]:
            part.pop("metadata", None)
            part.pop("id", None)


def foreign_kernel(notebook):
    notebook.document["metadata"]["kernelspec"] = {"name": "conda-env-stats-py"}


def colab(notebook):
    notebook.document.update(nbformat_minor=0, metadata={"colab": {"provenance": []}})
    for cell in notebook.cells:
        cell.update(metadata={"id": cell.pop("id")}, source=cell["source"].splitlines(True))
        for output in cell.get("outputs", []):
            output["data"] = {kind: text.splitlines(True) for kind, text in output["data"].items()}


@pytest.mark.parametrize(
    "damage", [copied, deleted, reordered, prose_edited, stripped, foreign_kernel, colab]
)
def test_ordinary_damage_costs_nothing(grader, student, damage):
    notebook = student().run()
    damage(notebook)
    assert mark(grader.one(notebook)) == ("marked", "10")


def test_encodings_and_renamed_files(grader, finished):
    rows = grader(
        {
            "bom.ipynb": b"\xef\xbb\xbf" + finished("ada").replace(b"\n", b"\r\n"),
            "wide.ipynb.txt": finished("bob").decode().encode("utf-16"),
            "final (2)": finished("cy"),
        }
    )
    assert [mark(row) for row in rows.values()] == [("marked", "10")] * 3


@pytest.mark.parametrize(("right_is_last", "score"), [(True, "10"), (False, "7")])
def test_the_last_attempt_that_was_run_counts(grader, student, right_is_last, score):
    notebook = student().run()
    notebook.run(notebook.add('sheet["times"].check(product=5)'))
    if right_is_last:
        notebook.run(notebook.check("times"))
    assert mark(grader.one(notebook)) == ("marked", score)


def test_a_variable_reused_later(grader, student, quiz):
    notebook = student()
    key = quiz.exercises("ada")[1].parts["product"].key
    notebook.add(f"x = {key}", before=notebook.answer("times", product="x"))
    notebook.add("x = sheet = None")
    assert mark(grader.one(notebook.run())) == ("marked", "10")


def test_an_id_in_another_case_or_with_spaces(grader, student):
    notebook = student("ada")
    opening = notebook.cell("student=")
    opening["source"] = opening["source"].replace('"ada"', '" A Da "')
    row = grader.one(notebook.run())
    assert (row["student"], *mark(row)) == ("ada", "marked", "10")


def test_what_cannot_be_marked_has_a_reason_and_no_score(grader, finished, student, course):
    other = student(assignment=find_assignment("other", course))
    cases = {
        "cut.ipynb": (finished()[:-200], "unreadable", "truncated"),
        "empty.ipynb": (b"", "unreadable", "empty"),
        "scan.pdf": (b"%PDF-1.7\n\xff\xfe", "unreadable", "not a notebook"),
        "deep.ipynb": (b'{"cells":' + b"[" * 100_000, "unreadable", "damaged"),
        "other.json": (b'{"a": 1}', "unreadable", "not a notebook"),
        "odd.ipynb": (b'{"cells": [1, null, {"source": 3}]}', "wrong-sheet", "no exercise of quiz"),
        "unrun.ipynb": (other.bytes(), "wrong-sheet", "wrong sheet"),
        "run.ipynb": (other.run().bytes(), "wrong-sheet", "'other'"),
    }
    rows = grader({name: case[0] for name, case in cases.items()} | {"z.ipynb": finished("zed")})
    for name, (_, status, reason) in cases.items():
        assert mark(rows[name]) == (status, "") and reason in rows[name]["notes"]
    assert mark(rows["z.ipynb"]) == ("marked", "10")


def test_an_exercise_deleted_unanswered_is_noted(grader, student):
    notebook = student()
    notebook.cells.remove(notebook.check("times"))
    row = grader.one(notebook.run())
    assert (*mark(row), row["notes"]) == ("marked", "7", "No answer to times.")


def test_an_unreadable_answer_is_flagged(grader, student):
    notebook = student()
    notebook.answer("times", product='"3 +* ("')
    row = grader.one(notebook.run())
    assert mark(row) == ("review", "7") and "'3 +* (' is unreadable" in row["notes"]


def test_with_no_id_the_books_numbers_are_marked_and_flagged(grader, finished):
    row = grader.one(finished(""))
    assert mark(row) == ("review", "10") and "id is missing" in row["notes"]


def test_a_shared_id_is_flagged_on_both_rows_and_on_neither_page(grader, finished):
    rows = grader({"a.ipynb": finished(), "b.ipynb": finished()})
    assert "shared with 'b.ipynb'" in rows["a.ipynb"]["notes"]
    assert [mark(row) for row in rows.values()] == [("review", "10")] * 2
    assert "b.ipynb" not in grader.page("ada-a")


def test_anothers_answers_under_a_new_id_are_set_apart(grader, student):
    notebook = student("bob").run()
    opening = notebook.cell("student=")
    opening["source"] = opening["source"].replace("bob", "ada")
    unrun = grader.one(notebook)
    assert (unrun["student"], unrun["status"]) == ("bob", "review") and "'ada'" in unrun["notes"]
    shutil.rmtree(grader.out)
    row = grader.one(notebook.run(opening))
    assert (row["student"], *mark(row)) == ("ada", "incomplete", "3")  # `double` has no variants
    assert row["add"] == row["times"] == "" and "another id: 'bob'" in row["notes"]
    assert "made for other numbers" in row["notes"] and "would earn 4 of 4" in row["notes"]
    assert "would earn" not in grader.page("ada")


def test_a_changed_exercise_is_never_marked_wrong(grader, finished, quiz):
    old = quiz.exercises("ada")[1].fingerprint.encode()
    row = grader.one(finished().replace(old, b"0" * 16))
    assert (*mark(row), row["times"]) == ("incomplete", "7", "") and "changed" in row["notes"]


def test_forged_marks_earn_nothing(grader, student):
    notebook = student()
    notebook.answer("times", product=5)
    (output,) = notebook.run().check("times")["outputs"]
    claim = '{"version":1,"status":"correct","score":3,"credit":1,'
    text = output["data"]["text/plain"].replace('{"version":1,', claim)
    output["data"] = {"text/plain": text.replace("✗ Not right", "✓ Correct"), "text/html": "✓"}
    assert grader.one(notebook)["score"] == "7"


def test_without_a_sandbox_nothing_runs_and_the_row_says_what_is_needed(grader, student, tmp_path):
    edited, cleared = student("ada").run(), student("bob")
    edited.answer("times", product=f"open({str(tmp_path / 'ran')!r}, 'w')")
    rows = grader({"a.ipynb": edited, "b.ipynb": cleared}, run=True)
    assert [mark(row) for row in rows.values()] == [("needs-run", "10"), ("needs-run", "")]
    assert all("bubblewrap" in row["notes"] for row in rows.values())
    assert not (tmp_path / "ran").exists()


def test_a_notebook_that_is_not_our_handout(grader, student, course):
    other = find_assignment("other", course)
    (exercise,) = other.exercises("ada")
    answers = {name: part.model_answer for name, part in exercise.parts.items()}
    notebook = student()
    notebook.cells.clear()
    notebook.add("import geomreg_edu as gr")
    notebook.add(f'gr.exercise("three-point-fit", variant="Ada").check(**{answers!r})')
    row = grader.one(notebook.run(), assignment=other)
    assert (row["student"], row["score"]) == ("ada", row["max_score"])
    assert "another sheet" in row["notes"]


def attempt(exercise, **answers):
    with records.collect() as made:
        exercise.check(**answers)
    return {"answers": answers, "records": [record.line() for record in made]}


def answer_file(exercises, **owner):
    work = {key: {"attempts": attempts} for key, attempts in exercises.items()}
    return json.dumps({"format": "geomreg-progress", "version": 1, "exercises": work} | owner)


def test_an_answer_file_from_an_assignments_page(grader, quiz):
    times = quiz.exercises("ada")[1].fresh(sheet="quiz")
    work = {"quiz/times": {"id:ada": attempt(times, product=times.parts["product"].model_answer)}}
    row = grader.one(answer_file(work, sheet="quiz", student="Ada"), "quiz-answers.json")
    assert (row["student"], *mark(row)) == ("ada", "marked", "3")

    work["quiz/add"] = {"id:ada": {"answers": {"total": "12"}}}
    row = grader.one(answer_file(work, sheet="quiz", student="ada"), "quiz-answers.json")
    assert (*mark(row), row["add"]) == ("incomplete", "3", "") and "not checked" in row["notes"]


def test_code_on_the_site_that_did_not_run_is_flagged(grader, quiz):
    _, times, double = (one.fresh(sheet="quiz") for one in quiz.exercises("ada"))
    broken = {"answers": {"twice": "def twice(x:"}, "status": {"twice": "unreadable"}}
    work = {
        "quiz/times": {"id:ada": attempt(times, product="5")},
        "quiz/double": {"id:ada": attempt(double, twice=None) | broken},
    }
    row = grader.one(answer_file(work, sheet="quiz", student="ada"))
    assert row["status"] == "review" and "did not run" in row["notes"]


def test_an_answer_file_from_a_chapters_page(grader, course):
    other = find_assignment("other", course)
    seven, book = (other.declared["three-point-fit"].exercise(variant) for variant in (7, None))
    right = {name: part.model_answer for name, part in seven.parts.items()}
    attempts = {"7": attempt(seven, **right), "book": attempt(book, coef="(0, 0)")}
    work = {"three-point-fit": attempts, "elsewhere": {"book": {"answers": {"x": "1"}}}}
    row = grader.one(answer_file(work), "answers.json", assignment=other)
    assert mark(row) == ("review", row["max_score"]) and "id is missing" in row["notes"]


def test_a_failing_checker_loses_one_exercise_and_says_so(grader, finished, quiz, monkeypatch):
    part = quiz.exercises("ada")[1].parts["product"]
    monkeypatch.setattr(part, "judge", lambda *_: 1 / 0)
    row = grader.one(finished())
    assert (*mark(row), row["times"]) == ("incomplete", "7", "")
    assert "ZeroDivisionError" in row["notes"]


def test_a_damaged_record_is_not_a_silent_zero(grader, finished):
    content = re.sub(rb'(\\"exercise\\":\\"times\\",)', rb"\1,", finished())
    row = grader.one(content)
    assert (*mark(row), row["times"]) == ("needs-run", "7", "")


def test_scores_are_scaled_to_the_assignments_points(grader, finished, quiz):
    thirds = replace(quiz, points=dict.fromkeys(quiz.points, 100 / 3))
    row = grader.one(finished(), assignment=thirds)
    assert (row["score"], row["max_score"], row["add"]) == ("100", "100", "33.3333")
