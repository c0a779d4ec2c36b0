import math

import pytest

from geomreg_edu.tables import html_table, number_cell, p_value_cell, share_cell, text_table


def test_cells_are_shown_as_written():
    text = text_table(["name", "value"], [["007", "1.50"], ["1e3", "nan"]])
    assert [line.split() for line in text.splitlines()[1:]] == [["007", "1.50"], ["1e3", "nan"]]


def test_a_wide_character_takes_two_places():
    lines = text_table(["", "x"], [["身長", "1"], ["abcd", "2"]]).splitlines()
    assert lines[1].replace("身長", "abcd")[:-1] == lines[2][:-1]


def test_a_long_cell_wraps_within_its_column():
    text = text_table(["n", "words"], [["1", "one two three"]], left=[1], widths=[None, 8])
    _, first, second = text.splitlines()
    assert first.index("one two") == second.index("three")


def test_a_table_may_have_no_rows():
    assert text_table(["a", "b"], [], widths=[None, 5]).split() == ["a", "b"]


def test_cells_are_only_ever_text():
    headings, rows = ["<i>", "\a"], [["<b>", "\x1b[31m"]]
    assert text_table(headings, rows).split() == ["<i>", r"\x07", "<b>", r"\x1b[31m"]
    html = html_table(headings, rows, ["<u>", "second"])
    assert '<th scope="col">&lt;i&gt;</th>' in html
    assert r'<th scope="row">&lt;b&gt;</th><td>\x1b[31m</td>' in html
    assert "&lt;u&gt;<br>second" in html


@pytest.mark.parametrize(
    ("cell", "value", "shown"),
    [
        (number_cell, math.nan, "-"),
        (number_cell, 2 / 3, "0.6667"),
        (share_cell, 0.9999994, "0.9999994"),
        (share_cell, 1, "1"),
        (p_value_cell, 0, "below 1e-300"),
    ],
)
def test_numbers_in_cells(cell, value, shown):
    assert cell(value) == shown
