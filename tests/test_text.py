import csv
import io
import random

import pytest

from geomreg_edu.text import decode, find_delimiter

WESTERN = ["José Böll", "Très bien", "“5 €” – ½", "Œuvre", "ada", "\x1b[31m", "<meta charset=gbk>"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_text_is_read_and_written_back_as_it_was(encoding):
    chance = random.Random(0)
    words = WESTERN if encoding == "cp1252" else [*WESTERN, "镰陡兰腊", "Иван", "👩‍💻"]
    for _ in range(200):
        text = ",".join(chance.choices(words, k=chance.randint(1, 6)))
        found = decode(text.encode(encoding))
        assert (found.text, text.encode(found.encoding)) == (text, text.encode(encoding))


def test_another_code_page_is_written_back_unchanged():
    content = "ID,氏名\n1,山田、太郎\n".encode("shift_jis")
    text, encoding = decode(content)
    assert text.encode(encoding) == content and decode(b"").text == ""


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
