"""The delimiter of a CSV file is found, whatever else its lines hold."""

import csv
import io

import pytest

from geomreg_edu.text import find_delimiter

TABLES = {
    "header only": [["student", "score"]],
    "decimal commas": [["student", "score"], *[["ada", "1,5"]] * 12],
    "other delimiters in names": [["name", "id"], ["Doe, J", "1"], ["a;b|c", "2"], ["O'Hara", "3"]],
    "two lines in a cell": [["name", "note"], ["ada", "late,\nbut; good"], ["bob", ""]],
    "short rows": [["name", "id", "score"], ["Points possible"], ["ada", "1", "2"], ["bob", "2"]],
}


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_the_delimiter_that_wrote_a_table_is_found(table, delimiter, quoting):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, quoting=quoting).writerows(TABLES[table])
    assert find_delimiter(text.getvalue()) == delimiter


def test_titles_and_footnotes_do_not_mislead():
    assert find_delimiter("Marks, spring\na;b\n1;2\n3;4\nSource: Ann, Bo, Cy\n") == ";"


@pytest.mark.parametrize("text", ["", "one column\n1\n2\n", '"a,b"\n"c,d"\n'])
def test_a_single_column_has_none(text):
    assert find_delimiter(text) is None
