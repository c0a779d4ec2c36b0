"""The page on a desk and on a phone, with short names and with very long ones."""

import numpy as np
import pytest

import geomreg_edu as gr
from geomreg_edu.figures.scenes._shared import shortened

LONG_NAMES = [
    "household_income_before_tax_in_thousands_2019",
    "household_income_before_tax_in_thousands_2020",
    "How satisfied were you with the service that you received from our staff on your last visit?",
    "HouseholdIncomeBeforeTaxAdjustedForInflationAndRegionAndTheNumberOfChildren",
]
# Each text in a table or a figure that leaves the screen or its cell, or lies over another.
FAULTS = """() => {
    const faults = [];
    const texts = [...document.querySelectorAll("th, td, .gr-choice > span, .gr-choice button")]
        .map((element) => {
            const range = document.createRange();
            range.selectNodeContents(element);
            return { name: element.textContent, box: range.getBoundingClientRect() };
        });
    for (const [i, { name, box }] of texts.entries()) {
        if (box.left < 0 || box.right > innerWidth) faults.push(`off the screen: ${name}`);
        if (box.height > 70) faults.push(`squeezed: ${name}`);
        for (const other of texts.slice(0, i)) {
            const across = Math.max(box.left - other.box.right, other.box.left - box.right);
            const down = Math.max(box.top - other.box.bottom, other.box.top - box.bottom);
            if (across < 4 && down < 0) faults.push(`${name} touches ${other.name}`);
        }
    }
    return faults;
}"""


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    rng = np.random.default_rng(0)
    X = rng.normal(5e4, 1e4, size=(4, 60))
    X[1] = X[0] + rng.normal(0, 900, 60)
    response = "annual_household_expenditure_on_food_and_drink"
    table = dict(zip(LONG_NAMES, X, strict=True))
    table[response] = X[0] / 1e7 + rng.normal(0, 1e-3, 60)
    folder = tmp_path_factory.mktemp("pages")
    gr.diagnose(table, response).save(folder / "long.html")
    gr.diagnose(gr.datasets.auto_mpg(), "mpg", categories="origin").save(folder / "short.html")
    return folder


def visit(page, path, width):
    page.set_viewport_size({"width": width, "height": 800})
    page.goto(path.as_uri())
    page.locator(".gr-figure[data-ready]").first.wait_for()


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("width", [1200, 375])
@pytest.mark.parametrize("names", ["short", "long"])
def test_every_name_and_number_is_in_sight_and_apart(names, width, scheme, pages, page):
    page.emulate_media(color_scheme=scheme)
    visit(page, pages / f"{names}.html", width)
    assert page.locator("table").count() == 4
    assert page.evaluate(FAULTS) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.locator(".gr-scroll-hint:visible").count() == 0
    assert page.problems == []


def test_names_that_differ_only_at_the_end_stay_different(pages, page):
    visit(page, pages / "long.html", 375)
    labels = page.locator(".gr-label.gr-predictor:visible").all_inner_texts()
    assert {"househo…2019", "househo…2020"} <= set(labels)
    verdict = page.get_by_text("With a VIF above 5").inner_text()
    assert all(name in verdict for name in LONG_NAMES[:2])


def test_labels_differ_wherever_the_names_do():
    names = [
        f"mean_monthly_rainfall_{place}_measured_at_the_station_{year}{unit}"
        for place in ("north", "south")
        for year in (2019, 2020)
        for unit in ("", "_mm")
    ]
    assert len(set(shortened(names))) == len(names)


def test_a_table_that_scrolls_says_so(pages, page):
    visit(page, pages / "long.html", 240)
    page.locator(".gr-scroll-hint:visible").first.wait_for()
    scrolls_and_says_so = page.locator(".gr-table").evaluate_all(
        """boxes => boxes.map(
            box => [box.scrollWidth > box.clientWidth + 1, !box.previousElementSibling.hidden])"""
    )
    assert {tuple(pair) for pair in scrolls_and_says_so} == {(True, True), (False, False)}
