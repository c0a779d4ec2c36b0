"""A reader answers exercises on the built site, checked by the library's Python in Pyodide."""

import json
from pathlib import Path

import pytest

import geomreg_edu as gr
from geomreg_edu.checks import sheet_slugs
from tests.site.reader import check, form, give_model_answers, part, saved_file, settle, statuses

VERSION_1 = Path(__file__).with_name("progress-version-1.json")


def test_wrong_then_right_then_reload_then_another_device(page, browser, address, tmp_path):
    page.goto(address + "book/rank-one.html")
    r3 = form(page, "rank-one-r3")
    assert check(r3, normal="[2,-3,1]/sqrt(14)", residual="(-3/14, 9/28, -3/28)") == {
        "normal": "correct",
        "residual": "wrong",
    }
    assert "points from the fit" in part(r3, "residual").inner_text()
    assert part(r3, "residual").locator(".gr-verdict .katex").count() > 0

    check(r3, residual="<script>window.ran = 1</script><img src=x onerror='window.ran = 1'>")
    assert "<script>" in part(r3, "residual").locator(".gr-verdict").inner_text()
    assert page.evaluate("window.ran") is None

    assert check(r3, residual="(0.214, −0.321, 0.107)")["residual"] == "correct"
    page.reload()
    assert statuses(r3) == {"normal": "correct", "residual": "correct"}
    assert part(r3, "normal").locator(".gr-verdict").inner_text() == "Correct"
    assert r3.locator("[name=normal]").input_value() == "[2,-3,1]/sqrt(14)"
    assert page.locator(".gr-count").inner_text() == f"1/{len(gr.exercises('rank-one'))}"

    r3.get_by_role("button", name="Try another").click()
    settle(page)
    other = gr.exercise("rank-one-r3", int(r3.get_attribute("data-variant")))
    assert r3.locator(".gr-problem").get_attribute("data-fingerprint") == other.fingerprint
    assert r3.locator("[name=normal]").input_value() == ""
    give_model_answers(r3, other)
    assert set(check(r3).values()) == {"correct"}
    r3.get_by_role("button", name="The book's numbers").click()
    assert r3.locator("[name=normal]").input_value() == "[2,-3,1]/sqrt(14)"

    file = saved_file(page, "Save to a file", tmp_path / "answers.json")
    assert page.problems == []
    with browser.new_context() as elsewhere:
        second = elsewhere.new_page()
        second.goto(address + "book/rank-one.html")
        second.locator("input[type=file]").set_input_files(file)
        second.get_by_text("Restored your work on 1 exercise.").wait_for()
        assert statuses(form(second, "rank-one-r3"))["residual"] == "correct"


def test_code_is_checked_and_an_endless_loop_is_stopped(page, address):
    page.goto(address + "book/gmi.html")
    code = form(page, "write-gmi")
    assert check(code) == {"gmi": "blank"}
    assert check(code, gmi="def gmi(X)\n    return 0") == {"gmi": "unreadable"}
    assert "line 1" in code.inner_text()

    code.locator("textarea").fill("def gmi(X):\n    while True:\n        print('again')")
    code.get_by_role("button", name="Check").click()
    assert page.evaluate("new Promise(requestAnimationFrame).then(() => 'awake')") == "awake"
    settle(page)
    assert "endless loop" in code.locator(".gr-notice").inner_text()

    give_model_answers(code, gr.exercise("write-gmi"))
    assert check(code) == {"gmi": "correct"}
    assert page.problems == []


def test_a_proof_is_ordered_by_keyboard_and_by_mouse(page, address):
    exercise, name = next(
        (one, name)
        for one in gr.exercises("rank-one")
        for name in one.parts
        if one.parts[name].form["kind"] == "order"
    )
    first, *rest = exercise.parts[name].model_answer.split(", ")
    page.set_viewport_size({"width": 1200, "height": 1600})
    page.goto(address + "book/rank-one.html")
    proof = part(form(page, exercise.id), name)
    for label in [*rest[:-2], rest[-1], rest[-2]]:
        proof.get_by_role("button", name=f"Use step {label}").press("Enter")
    proof.get_by_role("button", name=f"Move up step {rest[-2]}").press("Enter")
    assert page.evaluate("document.activeElement.ariaLabel") == f"Move up step {rest[-2]}"
    assert check(form(page, exercise.id))[name] != "correct"

    proof.scroll_into_view_if_needed()
    step = proof.locator(f'li[data-label="{first}"] b')
    step.drag_to(proof.locator(".gr-chosen"), target_position={"x": 50, "y": 4})
    assert check(form(page, exercise.id))[name] == "correct"
    page.reload()
    assert proof.locator(".gr-chosen li > b").all_inner_texts() == [first, *rest]


def test_a_checker_that_cannot_load_says_so_and_tries_again(page, address):
    page.context.route("**/packages.zip", lambda route: route.abort())
    page.goto(address + "book/gmi.html")
    family = form(page, "gmi-epsilon")
    check(family, psin="sqrt(1 + 2ε²)/(1 + ε²)")
    assert "could not load" in family.locator(".gr-notice").inner_text()
    page.context.unroute("**/packages.zip")
    family.get_by_role("button", name="Check").click()
    assert "Loading the checker" in family.locator(".gr-notice").inner_text()
    settle(page)
    assert statuses(family) == {"psin": "correct"}


def test_a_page_opened_from_a_file_says_why_it_cannot_check(page, site):
    page.goto((site / "book/gmi.html").as_uri())
    check(form(page, "gmi-epsilon"), psin="1")
    assert "geomreg serve" in form(page, "gmi-epsilon").locator(".gr-notice").inner_text()
    assert page.problems == []


def test_progress_of_format_1_opens_and_other_files_lose_nothing(page, site, tmp_path):
    page.goto((site / "book/rank-one.html").as_uri())
    picker, notice = page.locator("input[type=file]"), page.locator(".gr-progress .gr-notice")
    picker.set_input_files(VERSION_1)
    notice.get_by_text("Restored").wait_for()
    saved = json.loads(VERSION_1.read_bytes())

    for content, cause in [
        (json.dumps(saved | {"version": 2}), "newer edition"),
        (json.dumps(saved)[:80], "not a whole file"),
        (json.dumps(saved | {"exercises": {"rank-one-r3": 7}}), "damaged"),
    ]:
        (tmp_path / "other.json").write_text(content)
        picker.set_input_files(tmp_path / "other.json")
        notice.get_by_text(cause).wait_for()
    assert statuses(form(page, "rank-one-r3")) == {"normal": "correct", "residual": "wrong"}
    again = saved_file(page, "Save to a file", tmp_path / "again.json")
    assert json.loads(again.read_bytes()) == saved


@pytest.mark.full
@pytest.mark.parametrize("slug", sheet_slugs())
def test_every_exercise_can_be_solved_on_its_page(page, address, slug):
    page.goto(f"{address}book/{slug}.html")
    for exercise in gr.exercises(slug):
        one = form(page, exercise.id)
        give_model_answers(one, exercise)
        assert set(check(one).values()) == {"correct"}, one.inner_text()
        if exercise.has_variants:
            one.get_by_role("button", name="Try another").click()
            settle(page)
            other = gr.exercise(exercise.id, int(one.get_attribute("data-variant")))
            assert one.locator(".gr-problem").get_attribute("data-fingerprint") == other.fingerprint
            give_model_answers(one, other)
            assert set(check(one).values()) == {"correct"}, one.inner_text()
    assert page.locator(".katex-error").count() == 0
    assert page.problems == []


def test_restoring_fills_the_parts_that_are_blank_here(page, site):
    page.goto((site / "book/rank-one.html").as_uri())
    r3 = form(page, "rank-one-r3")
    r3.locator("[name=residual]").fill("typed later")
    page.locator("input[type=file]").set_input_files(VERSION_1)
    page.get_by_text("Restored your work").wait_for()
    assert r3.locator("[name=normal]").input_value() == "[2,-3,1]/sqrt(14)"
    assert r3.locator("[name=residual]").input_value() == "typed later"


def test_answers_that_cannot_be_stored_still_reach_the_file(page, site, tmp_path):
    page.goto((site / "book/rank-one.html").as_uri())
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    form(page, "rank-one-r3").scroll_into_view_if_needed()
    form(page, "rank-one-r3").get_by_text("opened from a file").wait_for()
    form(page, "rank-one-r3").locator("[name=normal]").fill("(1, 2, 3)")
    assert "cannot keep" in form(page, "rank-one-r3").locator(".gr-notice").inner_text()
    assert "(1, 2, 3)" in saved_file(page, "Save to a file", tmp_path / "a.json").read_text()


def test_progress_from_a_newer_edition_is_not_overwritten(page, site):
    page.goto((site / "book/rank-one.html").as_uri())
    page.evaluate("localStorage['geomreg.progress.rank-one-r3'] = '{\"version\":2}'")
    for text in ("1", "12"):
        form(page, "rank-one-r3").locator("[name=normal]").fill(text)
    assert page.evaluate("localStorage['geomreg.progress.rank-one-r3']") == '{"version":2}'
