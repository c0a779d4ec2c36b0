"""CSV files that go to spreadsheets and come back from them."""

import csv
import io
import json
import re
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path
from typing import Any

from geomreg_edu.course.grading.rows import Row
from geomreg_edu.course.grading.wording import number
from geomreg_edu.data.options import WORKBOOK_SIGNATURES

MAX_TABLE = 50_000_000
MAX_NOTES = 8_000
COLUMNS = ["student", "file", "status", "score", "max_score", "notes"]
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")


@dataclass
class Table:
    """Rows of text, with all that is needed to write them back in the same form."""

    rows: list[list[str]] = field(default_factory=list)
    delimiter: str = ","
    encoding: str = "utf-8"
    newline: str = "\r\n"
    quote_all: bool = False
    # A byte-order mark, and Excel's `sep=` line.
    preamble: str = ""

    def named(
        self, needed: list[str], path: Path
    ) -> tuple[list[str], list[tuple[int, dict[str, str]]]]:
        """The header; and each later row that is not empty, with its line, by column name."""
        for start, header in enumerate(self.rows, 1):
            names = [name.strip().casefold() for name in header]
            if set(needed) <= set(names):
                numbered = enumerate(self.rows[start:], start + 1)
                lines = [(line, row) for line, row in numbered if "".join(row).strip()]
                return header, [
                    (line, dict(zip_longest(names, row, fillvalue=""))) for line, row in lines
                ]
        raise ValueError(f"{path} needs a header with the columns {' and '.join(needed)}.")

    def content(self) -> bytes:
        text = io.StringIO()
        quoting: Any = csv.QUOTE_ALL if self.quote_all else csv.QUOTE_MINIMAL
        writer = csv.writer(
            text, delimiter=self.delimiter, lineterminator=self.newline, quoting=quoting
        )
        writer.writerows(self.rows)
        return (self.preamble + text.getvalue()).encode(self.encoding, "surrogateescape")


def read_table(path: Path) -> Table:
    """Bytes that are not UTF-8 are carried through unchanged."""
    if not path.is_file():
        raise ValueError(f"There is no file {path}.")
    if path.stat().st_size > MAX_TABLE:
        raise ValueError(f"{path} holds over {MAX_TABLE // 10**6} MB. Export fewer columns.")
    content = path.read_bytes()
    if content.startswith(WORKBOOK_SIGNATURES):
        raise ValueError(f"{path} is a workbook. Save it as CSV.")
    encoding = json.detect_encoding(content).removesuffix("-sig")
    whole = content.decode(encoding, "surrogateescape")
    text = re.sub(r"\A\ufeff?(sep=.\r?\n)?", "", whole)
    try:
        by_delimiter = {
            delimiter: list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))
            for delimiter in ",;\t|"
        }
    except csv.Error as error:
        raise ValueError(f"{path} is not a CSV file: {error}.") from None
    delimiter = max(by_delimiter, key=lambda d: _width(by_delimiter[d]))
    rows, newline = by_delimiter[delimiter], re.search(r"\r\n|\r|\n", text)
    quote_all = bool(rows) and text.startswith(delimiter.join(f'"{cell}"' for cell in rows[0]))
    preamble = whole[: len(whole) - len(text)]
    return Table(rows, delimiter, encoding, newline[0] if newline else "\r\n", quote_all, preamble)


def _width(rows: list[list[str]]) -> int:
    """The most cells that begin with a letter in any early row: the header's, if rightly split."""
    return max((sum(cell.strip()[:1].isalpha() for cell in row) for row in rows[:20]), default=0)


def parse_number(text: str) -> float | None:
    """A number with a decimal point or a decimal comma."""
    found = re.fullmatch(r"[+-]?(\d+[.,]?\d*|[.,]\d+)", text.strip())
    return float(found[0].replace(",", ".")) if found else None


def as_text(text: str) -> str:
    """A cell that no spreadsheet takes for a formula, even one that splits lines at semicolons."""
    line = "".join(c if c.isprintable() else " " for c in text)
    line = re.sub(r';(?=[\s"]*[=+\-@])', ";'", line)
    return f"'{line}" if _FORMULA.match(line) else line


def from_text(cell: str) -> str:
    """The reverse of `as_text`."""
    return cell.strip().removeprefix("'").replace(";'", ";")


def grades_table(rows: list[Row], points: dict[str, float]) -> Table:
    table = Table([[*COLUMNS, *points]])
    most = number(sum(points.values()), 4)
    for row in rows:
        notes = " ".join(dict.fromkeys(note.text for note in row.notes))[:MAX_NOTES]
        head = [as_text(row.student), as_text(row.file), row.status, number(row.score, 4), most]
        table.rows.append([*head, as_text(notes), *(number(row.scores[id], 4) for id in points)])
    return table
