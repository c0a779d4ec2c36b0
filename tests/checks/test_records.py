"""What a real kernel leaves in a notebook, and how it is read back."""

import copy
import json
from pathlib import Path

import nbformat
import pytest

import geomreg_edu as gr
from geomreg_edu.checks import records

VERSION_1 = Path(__file__).parent / "fixtures" / "records-v1.ipynb"


@pytest.fixture(scope="module")
def saved(run_cells, private):
    notebook = run_cells(
        "import geomreg_edu as gr\n"
        f"sheet = gr.sheet('sample-sheet', 'Ada ', folder={str(private)!r})",
        "ex = sheet['mean-and-centre']\n"
        "ex.check(mean='1')\nfb = ex.check(centred=[1, 2, 3])\nprint()",
        "ex.check(mean=ex.parts['mean'].key, centred='')",
        "def centre(x):\n    return x - sum(x) / len(x)",
        "sheet['other-kinds'].check(code=centre)",
        "fb",
    )
    return json.loads(nbformat.writes(notebook))


def test_every_check_leaves_one_output_with_its_records(saved):
    found = records.read(saved)
    assert [(r.cell, r.part) for r in found.records] == [
        (0, None), (1, "mean"), (1, "centred"), (2, "mean"), (2, "centred"), (4, "code"),
    ]  # fmt: skip
    assert {(r.student, r.sheet, r.stale) for r in found.records} == {
        ("ada", "sample-sheet", False)
    }
    assert [len(saved["cells"][i]["outputs"]) for i in (2, 4, 5)] == [1, 1, 1]
    assert found.damage == []


def test_the_latest_answer_that_is_not_blank_counts_in_any_order_of_cells(saved, private):
    ex = gr.exercise("mean-and-centre", "ada", folder=private)
    for cells in (saved["cells"], saved["cells"][::-1], saved["cells"] * 2):
        feedback = ex.mark_records(records.read({"cells": cells}).records)
        assert [part.status for part in feedback.values()] == ["correct", "wrong"]


def test_answers_for_other_numbers_are_set_apart(saved, private):
    ex, found = gr.exercise("mean-and-centre", "bob", folder=private), records.read(saved).records
    assert ex.counted(found) == {}
    assert set(ex.mismatched(found)) == {"mean", "centred"}


@pytest.mark.parametrize(
    ("cell", "edit", "stale"),
    [
        (2, lambda source: source.replace("''", "'1 2 3'"), {2}),
        (3, lambda source: source.replace("sum", "max"), {4}),
        (1, lambda source: source.replace("\n", " \r\n") + "\n\n", set()),
    ],
)
def test_a_cell_edited_but_not_run_is_stale(saved, cell, edit, stale):
    edited = copy.deepcopy(saved)
    edited["cells"][cell]["source"] = edit("".join(edited["cells"][cell]["source"]))
    assert {r.cell for r in records.read(edited).records if r.stale} == stale


def holding(line):
    return {"cells": [None, {"outputs": [3, {"data": {"text/plain": line}}]}]}


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda line: line[:-9], "damaged"),
        (lambda line: line.replace('"version":1', '"version":2'), "newer release"),
        (lambda line: line.replace('"ada"', "[]"), "student"),
        (lambda line: records.PREFIX + "[" * 100_000, "damaged"),
        (lambda line: line + " " * records.MAX_LINE, "longer"),
    ],
)
def test_damage_is_reported(spoil, reason):
    found = records.read(holding(spoil(records.Record("ada", "gmi").line())))
    assert found.records == []
    assert [(cell, reason in why) for cell, why in found.damage] == [(1, True)]


@pytest.mark.parametrize(
    "answer",
    [
        {"status": "correct", "credit": 1},
        {"outputs": 1},
        {"outputs": [{"value": 10**400}] * 8},
        {"outputs": [None] * 8},
        {"unusable": 5},
        [[[[[[[[1]]]]]]]],
        [{}],
        True,
    ],
)
def test_a_forged_record_earns_nothing(private, answer):
    for ex in gr.exercises("sample-sheet", folder=private):
        forged = [
            records.Record(None, "s", ex.id, part, None, ex.fingerprint, answer)
            for part in ex.parts
        ]
        found = records.read(holding("\n".join(record.line() for record in forged)))
        assert set(ex.counted(found.records)) == set(ex.parts)
        assert ex.mark_records(found.records).score == 0


def test_a_version_1_notebook_always_opens(private):
    found = records.read(json.loads(VERSION_1.read_text(encoding="utf-8")))
    assert (len(found.records), found.damage) == (6, [])
    assert not any(record.stale for record in found.records)
    sheet = gr.sheet("sample-sheet", found.records[0].student, folder=private)
    marks = {
        name: part.credit
        for ex in sheet.values()
        for name, part in ex.mark_records(found.records).items()
    }
    assert marks == {"mean": 0, "centred": 0.5, "pick": 1, "proof": 1, "code": 1}
