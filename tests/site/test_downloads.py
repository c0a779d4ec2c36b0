"""Notebooks as a reader gets them: from a served site, into a Python that lacks the library."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from geomreg_edu.course import contents, wheel
from geomreg_edu.course.config import find_assignment
from tests.site.environments import COLAB, Environment, outputs
from tests.site.reader import form, give_id, graded

WIDGET = "application/vnd.jupyter.widget-view+json"
PINS = dict(re.findall(r"^(\w+)==(.+)$", COLAB.read_text(), re.MULTILINE))
IN_TEXT = "article .gr-figure:not(.gr-exercise *)"


def downloaded(page, link):
    with page.expect_download() as download:
        page.get_by_role("link", name=link).first.click()
    assert download.value.suggested_filename.endswith(".ipynb")
    return json.loads(download.value.path().read_bytes())


def first_code(notebook):
    return next(cell for cell in notebook["cells"] if cell["cell_type"] == "code")


def run(environment, document):
    with ThreadPoolExecutor(1) as thread:  # since Playwright holds this thread's event loop
        notebook = thread.submit(environment.run_notebook, document).result()
    assert outputs(notebook, "stderr") == []
    return notebook


def test_a_chapter_and_a_handout_run_on_colabs_versions(
    page, class_address, class_course, tmp_path
):
    colab = Environment(tmp_path / "colab", borrow=True)
    colab.pip_install("-r", COLAB)
    assert colab.run("from geomreg_edu import fit").returncode == 1

    page.goto(class_address + "book/rank-one.html")
    chapter = run(colab, downloaded(page, "this chapter"))
    assert len(outputs(chapter, WIDGET)) == len(outputs(chapter, "image/png"))
    assert len(outputs(chapter, WIDGET)) == page.locator(IN_TEXT).count() > 0
    assert colab.version_of("geomreg-edu") == wheel.version()
    assert {name: colab.version_of(name) for name in PINS} == PINS

    page.goto(class_address + "assignments/week-2.html")
    handout = downloaded(page, "the notebook")
    start = first_code(handout)
    start["source"] = start["source"].replace('student=""', 'student="ada"')
    exercise, _ = find_assignment("week-2", class_course).exercises("ada")
    for cell in handout["cells"]:
        for name, part in exercise.parts.items():
            cell["source"] = cell["source"].replace(f'{name}=""', f"{name}={part.model_answer!r}")
    done = run(colab, handout)
    assert outputs(done, "stdout") == []  # Nothing is installed twice.
    assert "Points so far: 3 of 3." in "".join(outputs(done, "text/html"))
    (tmp_path / "ada.ipynb").write_text(json.dumps(done))
    row = graded(class_course, "week-2", tmp_path / "ada.ipynb")
    assert (row["student"], row["score"], row["status"]) == ("ada", "3", "marked")
    assert page.problems == []


@pytest.mark.full
def test_a_download_takes_the_address_of_its_page(page, class_address):
    for address in (class_address, class_address.replace("/class/", "/neighbour/")):
        for place, link in [
            ("book/rank-one.html#exercises", "this chapter"),
            ("book/rank-one.html?a=b", "its exercises"),
            ("assignments/week-1.html", "the notebook"),
            ("", "week-2.ipynb"),
        ]:
            page.goto(address + place)
            source = first_code(downloaded(page, link))["source"]
            assert f'\ninstall("{wheel.version()}", site="{address}")' in source
            assert "does not know the address" not in source
    page.goto(class_address + "book/rank-one.html")
    page.get_by_role("link", name="How to open them").click()
    expect(page.locator("article h2")).to_contain_text(["Colab", "VS Code", "JupyterLab"])


def test_an_assignments_page_shows_the_graders_points(page, class_address, class_course):
    page.goto(class_address + "assignments/week-1.html")
    fit, _ = find_assignment("week-1", class_course).exercises()
    shares = ", ".join(f"{6 / len(fit.parts):g} for {name}" for name in fit.parts)
    expected = [f"6 points: {shares}", "4 points"]
    assert page.locator(".gr-points:visible").all_inner_texts() == expected
    give_id(page, "ada")
    assert form(page, fit.id).locator(".gr-problem").is_visible()
    assert page.locator(".gr-points:visible").all_inner_texts() == expected


@pytest.mark.full
@pytest.mark.parametrize("has", [["ipykernel"], ["-r", COLAB]], ids=["empty", "colab"])
def test_every_download_runs_to_its_end_in_a_new_environment(page, address, tmp_path, has):
    environment = Environment(tmp_path / "env")
    environment.pip_install(*has)
    before = {name: environment.version_of(name) for name in PINS}
    for slug in contents.chapters():
        page.goto(f"{address}book/{slug}.html")
        chapter = run(environment, downloaded(page, "this chapter"))
        assert len(outputs(chapter, WIDGET)) >= page.locator(IN_TEXT).count()
        run(environment, downloaded(page, "its exercises"))
    assert environment.version_of("geomreg-edu") == wheel.version()
    assert all(environment.version_of(name) == before[name] for name in PINS if before[name])
