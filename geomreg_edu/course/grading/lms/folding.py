"""The forms in which headers, titles and names are compared."""

import re
from unicodedata import normalize

from geomreg_edu.text import folded


def plain(text: str) -> str:
    """Only the letters and digits, in lower case."""
    return "".join(filter(str.isalnum, folded(text)))


def plain_title(text: str) -> str:
    """As `plain`, but numbers stay apart: Homework 1.1 is not Homework 11."""
    pieces = re.split(r"(?<=\d)[\W_]+(?=\d)", normalize("NFKC", text))
    return ".".join(map(plain, pieces))


def name_words(name: str) -> tuple[str, ...]:
    """The same in either order, and with or without accents."""
    unaccented = re.sub("[\u0300-\u036f]", "", normalize("NFKD", name.casefold()))
    return tuple(sorted(re.findall(r"\w+", unaccented)))
