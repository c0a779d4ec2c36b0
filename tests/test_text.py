import random

import pytest

from geomreg_edu.text import decode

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
