"""CSV files that go to spreadsheets and come back from them."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path
from typing import Literal, NamedTuple
from unicodedata import normalize

from geomreg_edu.text import WORKBOOK_SIGNATURES, decode, find_delimiter, folded

MAX_TABLE = 50_000_000
_NEWLINE = re.compile(r"\r\n|\r|\n")
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")


class CsvLine(NamedTuple):
    """A row below the header, with the line of the file on which it starts.

    In `cells`, by column name, "" holds all that stands under no name.
    """

    number: int
    cells: dict[str, str]
    row: list[str]


@dataclass
class CsvTable:
    """Rows of text, with all that is needed to write them back in the same form."""

    rows: list[list[str]] = field(default_factory=list)
    delimiter: str = ","
    encoding: str = "utf-8"
    newline: str = "\r\n"
    quote_all: bool = False
    # Excel's `sep=` line.
    preamble: str = ""

    def named(self, needed: list[str], path: Path) -> tuple[list[str], list[CsvLine]]:
        """The header, and each later row that is not empty."""
        header, lines = None, []
        for line, row in _numbered(self.rows, 2 if self.preamble else 1):
            if header is None:
                header = row if set(needed) <= set(map(folded, row)) else None
            elif "".join(row).strip():
                lines.append(CsvLine(line, _by_name(header, row), row))
        if header is None:
            raise ValueError(f"{path} needs a header with the columns {' and '.join(needed)}.")
        return header, lines

    def content(self) -> bytes:
        text = io.StringIO()
        quoting: Literal[0, 1] = csv.QUOTE_ALL if self.quote_all else csv.QUOTE_MINIMAL
        writer = csv.writer(
            text, delimiter=self.delimiter, lineterminator=self.newline, quoting=quoting
        )
        writer.writerows(self.rows)
        whole = self.preamble + text.getvalue()
        try:
            return whole.encode(self.encoding)
        except UnicodeEncodeError:  # We added a letter that the file's own encoding lacks.
            return whole.encode("utf-8-sig")


def _by_name(header: list[str], row: list[str]) -> dict[str, str]:
    cells = dict.fromkeys(["", *map(folded, header)], "")
    for title, cell in zip_longest(header, row, fillvalue=""):
        name = folded(title)
        cells[name] = cell if name else cells[""] + cell
    return cells


def _numbered(rows: list[list[str]], first: int) -> Iterator[tuple[int, list[str]]]:
    """Each row with its line. A cell in quotes may run over several."""
    line = first
    for row in rows:
        yield line, row
        line += 1 + len(_NEWLINE.findall("".join(row)))


def read_table(path: Path, titles: Sequence[str] = ()) -> CsvTable:
    """`titles` are some of the header's, if any are known."""
    if not path.is_file():
        raise ValueError(f"There is no file {path}.")
    if path.stat().st_size > MAX_TABLE:
        raise ValueError(f"{path} holds over {MAX_TABLE // 10**6} MB. Export fewer columns.")
    content = path.read_bytes()
    if content.startswith(WORKBOOK_SIGNATURES):
        raise ValueError(f"{path} is a workbook. Save it as CSV.")
    whole, encoding = decode(content)
    text = re.sub(r"\Asep=.\r?\n", "", whole)
    delimiter = find_delimiter(_header_line(text, titles) or text) or ","
    try:
        rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))
    except csv.Error as error:
        raise ValueError(f"{path} is not a CSV file: {error}") from None
    if line := _open_quote(whole, delimiter):
        raise ValueError(f"{path}, line {line}: A quote opens here and does not close. Close it.")

    table = CsvTable(rows, delimiter, encoding, preamble=whole.removesuffix(text))
    if newline := _NEWLINE.search(text):
        table.newline = newline[0]
    if rows:
        table.quote_all = text.startswith(delimiter.join(f'"{cell}"' for cell in rows[0]))
    return table


def _header_line(text: str, titles: Sequence[str]) -> str:
    """Lines that are typed by hand differ in length and hold prose, so a header tells more."""
    if titles:
        for line in text.splitlines():
            if all(title in folded(line) for title in titles):
                return line
    return ""


def _open_quote(text: str, delimiter: str) -> int | None:
    """The line of a quote that was left open, and so would swallow the lines after it."""
    lines = [*io.StringIO(text, newline=""), "\n"]
    reader, start = csv.reader(lines, delimiter=delimiter), 0
    for _ in reader:
        if reader.line_num > start + 1:
            try:
                list(csv.reader(lines[start : reader.line_num], delimiter=delimiter, strict=True))
            except csv.Error:
                return start + 1
        start = reader.line_num
    return None


def parse_number(text: str) -> float | None:
    """A number with a decimal point or a decimal comma."""
    found = re.fullmatch(r"[+-]?(\d+[.,]?\d*|[.,]\d+)", normalize("NFKC", text).strip())
    return float(found[0].replace(",", ".")) if found else None


def as_text(text: str) -> str:
    """A cell that no spreadsheet takes for a formula, even one that splits lines at semicolons."""
    line = "".join(c if c.isprintable() else " " for c in text)
    line = re.sub(r';(?=[\s"]*[=+\-@])', ";'", line)
    return f"'{line}" if _FORMULA.match(line) else line


def from_text(cell: str) -> str:
    """The reverse of `as_text`."""
    return cell.strip().removeprefix("'").replace(";'", ";")
