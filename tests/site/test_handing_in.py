"""An assignment's page says what `geomreg grade` then finds in the saved file."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

import geomreg_edu as gr
from geomreg_edu.course.grading.intake.answer_file import read_answers
from tests.site.reader import (
    HAND_IN,
    box,
    check,
    earlier_answer,
    form,
    give_id,
    give_model_answers,
    graded,
    other_answers,
    part,
    restore,
    saved_file,
    settle,
    statuses,
)

HERE = Path(__file__).parent
SAMPLES = [HERE / f"assignment-version-{version}.json" for version in (1, 2)]
OWNER = "strasse7"  # of the samples, who typed "Straße 7"
FIT, CODE = "three-point-fit", "write-gmi"
GMI = gr.exercise(CODE).parts["gmi"].model_answer
LOOP = "def gmi(X):\n    while True: pass"


@pytest.fixture
def week_1(class_address):
    return class_address + "assignments/week-1.html"


@pytest.fixture
def finished(page, week_1):
    """Week 1, with every answer right and checked."""
    page.goto(week_1)
    give_id(page, "Ada")
    for id in (FIT, CODE):
        give_model_answers(form(page, id), gr.exercise(id, "ada"))
        check(form(page, id))
    return page


@pytest.fixture
def hand_in(class_course, tmp_path):
    def hand_in(page):
        return graded(class_course, "week-1", saved_file(page, HAND_IN, tmp_path / "work.json"))

    return hand_in


def mark(row):
    return row["status"], float(row["score"])


def tally(page):
    return page.locator(".gr-tally").inner_text()


def test_only_the_students_own_numbers_are_ever_shown(page, week_1):
    problems = page.locator(".gr-problem:visible")
    page.goto(week_1)
    assert problems.count() == 0
    give_id(page, "\u200b")
    assert problems.count() == 0
    give_id(page, "Ada")
    assert problems.first.get_attribute("data-fingerprint") == gr.exercise(FIT, "ada").fingerprint
    box(form(page, FIT), "xty").fill("Ada's")

    page.get_by_label("Your student id").fill("Bob")
    assert problems.count() == 0
    page.get_by_role("button", name=HAND_IN).click()
    expect(page.locator(".gr-progress")).to_contain_text("Nothing was saved")
    give_id(page, "Bob")
    assert box(form(page, FIT), "xty").input_value() == ""
    give_id(page, "Ａ\u00addＡ")  # full-width letters, and a soft hyphen
    assert box(form(page, FIT), "xty").input_value() == "Ada's"
    assert page.problems == []


@pytest.mark.full
def test_a_blanked_or_broken_answer_still_counts(finished, hand_in):
    page, right = finished, gr.exercise(FIT, "ada").parts["xty"].model_answer
    assert check(form(page, FIT), xty="", coef="...")["xty"] == "blank"
    assert earlier_answer(form(page, FIT), "xty") == right
    assert "4 of 4" in tally(page) and "(xty, coef)" in tally(page)
    assert mark(hand_in(page)) == ("marked", 10)

    assert check(form(page, CODE), gmi="def gmi(X:") == {"gmi": "unreadable"}
    assert earlier_answer(form(page, CODE), "gmi") == GMI
    row = hand_in(page)
    assert mark(row) == ("review", 10) and "did not run" in row["notes"]


@pytest.mark.full
def test_saving_records_an_edit_and_the_answer_before_can_be_put_back(finished, hand_in):
    page = finished
    box(form(page, CODE), "gmi").fill("def gmi(X):\n    return 7")
    assert "Typed but not checked" in tally(page) and "earlier answer" not in tally(page)
    assert "counts until this one is checked" in form(page, CODE).inner_text()
    assert mark(hand_in(page)) == ("marked", 6)
    assert "Typed but not checked" not in tally(page)
    form(page, CODE).get_by_text("Other answers").click()
    form(page, CODE).get_by_role("button", name="Put in the box").click()
    assert mark(hand_in(page)) == ("marked", 10)


@pytest.mark.full
def test_saving_a_stray_keystroke_says_that_it_was_not_read(finished, hand_in):
    box(form(finished, FIT), "coef").press("(")
    assert mark(hand_in(finished)) == ("review", 8)
    assert "could not be read" in finished.locator(".gr-progress").inner_text()
    assert "worth nothing: exercise 1 (coef)" in tally(finished)


@pytest.mark.full
def test_saving_with_an_endless_loop_says_what_is_not_marked(finished, hand_in):
    box(form(finished, CODE), "gmi").fill(LOOP)
    row = hand_in(finished)
    assert mark(row) == ("incomplete", 10) and "not checked" in row["notes"]
    assert "could not be checked" in finished.locator(".gr-progress").inner_text()
    assert earlier_answer(form(finished, CODE), "gmi") == GMI


@pytest.mark.full
@pytest.mark.usefixtures("no_offline_copy")
def test_checked_answers_can_be_saved_when_the_checker_cannot_load(finished, week_1, hand_in):
    finished.context.route("**/worker.js", lambda route: route.abort())
    page = finished.context.new_page()
    page.goto(week_1)
    give_id(page, "Ada")
    assert "could not load" in form(page, FIT).inner_text()
    assert mark(hand_in(page)) == ("marked", 10)
    assert "4 of 4" in tally(page)


@pytest.mark.full
def test_the_id_outlasts_one_reload_after_another(finished):
    for _ in range(2):
        finished.reload()
        settle(finished)
    assert "4 of 4" in tally(finished)


@pytest.mark.full
def test_the_page_says_whether_the_file_has_the_last_change(finished, axe, tmp_path):
    page, state = finished, finished.locator(".gr-progress .gr-saved")
    expect(state).to_contain_text("not saved the file")
    saved_file(page, HAND_IN, tmp_path / "work.json")
    expect(state).to_contain_text("have saved")
    page.reload()
    settle(page)
    check(form(page, FIT))
    expect(state).to_contain_text("have saved")
    box(form(page, FIT), "xty").fill("(1, 2)")
    expect(state).to_contain_text("have changed")
    assert axe(page, ".gr-assignment") == []


@pytest.mark.full
def test_with_no_verdict_restore_keeps_this_browsers_answer(
    finished, elsewhere, week_1, hand_in, tmp_path
):
    elsewhere.goto(week_1)
    give_id(elsewhere, "ADA")
    box(form(elsewhere, FIT), "xty").fill("(1, 2)")
    box(form(elsewhere, CODE), "gmi").fill("d")
    said = restore(finished, saved_file(elsewhere, HAND_IN, tmp_path / "slips.json"))
    assert "Kept as it was here" in said and "Taken" not in said
    expect(part(form(finished, FIT), "xty").get_by_text("(1, 2)", exact=True)).to_be_visible()
    assert mark(hand_in(finished)) == ("marked", 10)


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_each_format_is_graded_and_restores_with_its_id(
    page, week_1, class_course, hand_in, sample
):
    row = graded(class_course, "week-1", sample)
    assert (row["student"], *mark(row)) == (OWNER, "marked", 10)
    page.goto(week_1)
    assert restore(page, sample).startswith("Restored.")
    assert set(statuses(form(page, FIT)).values()) == {"recorded"}
    page.reload()
    settle(page)
    assert box(form(page, CODE), "gmi").input_value() == f"# mine\n{GMI}"
    row = hand_in(page)
    assert (row["student"], *mark(row)) == (OWNER, "marked", 10)


def test_storage_of_format_1_is_found_under_any_spelling_of_the_id(page, week_1, hand_in):
    page.goto(week_1)
    released = json.loads((HERE / "storage-version-1.json").read_bytes())
    page.evaluate("items => Object.assign(localStorage, items)", released)
    page.reload()
    give_id(page, "STRASSE7")
    assert mark(hand_in(page)) == ("marked", 10)
    check(form(page, CODE), gmi="def gmi(X):\n    return 7")
    give_id(page, "Straße 7")
    assert mark(hand_in(page)) == ("marked", 6)


@pytest.mark.full
def test_a_file_that_does_not_belong_here_is_refused(page, week_1, tmp_path):
    page.goto(week_1)
    give_id(page, "Ada")
    before, sample = page.evaluate("({ ...localStorage })"), json.loads(SAMPLES[1].read_bytes())
    for document, cause in [
        (sample, f"the id “{OWNER}”, not “Ada”"),
        (sample | {"sheet": "<i>week-2</i>"}, "another assignment, “<i>week-2</i>”"),
        (sample | {"student": "ada", "exercises": {}}, "another course"),
        (sample | {"student": None}, "names no student"),
        (json.loads((HERE / "progress-version-1.json").read_bytes()), "holds practice"),
    ]:
        (tmp_path / "other.json").write_text(json.dumps(document))
        said = restore(page, tmp_path / "other.json")
        assert said.startswith("Could not restore") and cause in said
    assert page.evaluate("({ ...localStorage })") == before


@pytest.mark.full
def test_an_answer_from_before_the_exercise_changed_is_set_apart(page, week_1, hand_in, tmp_path):
    exercise = gr.exercise(FIT, OWNER)
    older = SAMPLES[1].read_text("utf-8").replace(exercise.fingerprint, "0" * 16)
    (tmp_path / "older.json").write_text(older, "utf-8")
    page.goto(week_1)
    restore(page, tmp_path / "older.json")
    fit = form(page, FIT)
    assert "has changed" in fit.locator(".gr-warning").inner_text()
    assert box(fit, "xty").input_value() == ""
    assert other_answers(fit, "xty") == [exercise.parts["xty"].model_answer]
    assert "1 of 4" in tally(page)
    assert mark(hand_in(page)) == ("incomplete", 4)

    give_model_answers(fit, exercise)
    assert float(hand_in(page)["score"]) == 10
    assert fit.locator(".gr-warning").inner_text() == ""


@pytest.mark.full
def test_a_damaged_record_is_not_said_to_count(page, week_1, hand_in, tmp_path):
    damaged = SAMPLES[1].read_text("utf-8").replace("geomreg-record {", "geomreg-record ", 1)
    (tmp_path / "damaged.json").write_text(damaged, "utf-8")
    page.goto(week_1)
    restore(page, tmp_path / "damaged.json")
    expect(page.locator(".gr-tally")).to_contain_text("3 of 4")
    assert mark(hand_in(page)) == ("marked", 10)


def test_the_grader_dates_a_file_by_its_saving_and_refuses_a_newer_format():
    sample = json.loads(SAMPLES[1].read_bytes())
    (opening, *answers), _ = read_answers(sample)
    assert opening.time > max(record.time for record in answers)
    for version, cause in [(4, "newer release"), (None, "damaged"), (1, "damaged")]:
        with pytest.raises(ValueError, match=cause):
            read_answers(sample | {"version": version})
