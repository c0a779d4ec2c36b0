"""The report's paragraphs and tables, for a terminal and for a page. All of it is plain text."""

import textwrap
import unicodedata
from dataclasses import dataclass
from html import escape
from typing import NamedTuple

WIDTH = 75
STYLE = """
.gr-report { max-width: 700px; overflow-wrap: anywhere; }
.gr-report h2 { font-size: 1.2em; margin: 1.5em 0 0.5em; }
.gr-report p, .gr-report li { line-height: 1.5; }
.gr-report p { margin: 0.6em 0; }
.gr-report .gr-equation { font-weight: 600; margin-left: 1em; }
.gr-report .gr-table { overflow-x: auto; margin: 0.8em 0; }
.gr-report table { border-collapse: collapse; margin: 0; width: auto; table-layout: auto;
  font-size: 0.92em; font-variant-numeric: tabular-nums; overflow-wrap: normal; }
.gr-report th, .gr-report td { padding: 0.3em 0.5em; text-align: right;
  border-bottom: 1px solid #8884; }
.gr-report td { white-space: nowrap; }
.gr-report .gr-table table .gr-words { text-align: left; white-space: normal; }
.gr-report ~ .gr-figure .gr-choice + .gr-choice { margin-top: 10px; }
"""


class Rows(NamedTuple):
    """A table. The columns in `words` are aligned left, and the rest hold numbers."""

    headings: list[str]
    rows: list[list[str]]
    words: tuple[int, ...] = (0,)


class Display(str):
    """An equation, set on a line of its own."""


Block = str | list[str] | Rows


@dataclass(frozen=True, repr=False)
class Section:
    """A heading over paragraphs, lists and tables. It can be shown alone."""

    title: str
    blocks: list[Block]

    def __repr__(self) -> str:
        heading = f"{_printable(self.title)}\n{'-' * min(_width(self.title), WIDTH)}\n"
        return heading + "\n\n".join(map(_text, self.blocks))

    def _repr_html_(self) -> str:
        return as_html(self)

    def markup(self) -> str:
        """HTML for the inside of an element of class gr-report."""
        return f"<h2>{_safe(self.title)}</h2>{''.join(map(_html, self.blocks))}"


def as_html(*sections: Section) -> str:
    """For a notebook. The classes stop it reading a name with dollar signs as mathematics."""
    body = "".join(section.markup() for section in sections)
    return (
        f'<div class="gr-report tex2jax_ignore mathjax_ignore"><style>{STYLE}</style>{body}</div>'
    )


def _text(block: Block) -> str:
    if isinstance(block, Rows):
        return _aligned(block)
    if isinstance(block, list):
        return "\n".join(_wrapped(item, "- ", "  ") for item in block)
    return _wrapped(block, "    ", "        ") if isinstance(block, Display) else _wrapped(block)


def _wrapped(text: str, first: str = "", later: str = "") -> str:
    return textwrap.fill(
        _printable(text),
        WIDTH,
        initial_indent=first,
        subsequent_indent=later,
        break_on_hyphens=False,
    )


def _aligned(table: Rows) -> str:
    rows = [[_printable(cell) for cell in row] for row in [table.headings, *table.rows]]
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]

    def padded(j: int, cell: str) -> str:
        room = " " * (widths[j] - _width(cell))
        return cell + room if j in table.words else room + cell

    def line(row: list[str]) -> str:
        *cells, last = (padded(j, cell) for j, cell in enumerate(row))
        start = "".join(cell + "  " for cell in cells)
        if len(cells) in table.words and _width(start) < WIDTH - 20:
            return _wrapped(last, start, " " * _width(start)) or start.rstrip()
        return (start + last).rstrip()

    return "\n".join(map(line, rows))


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return len(text) + sum(unicodedata.east_asian_width(c) in "WF" for c in text)


def _printable(text: str) -> str:
    """Control characters in a name must not reach the terminal."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


def _safe(text: str) -> str:
    return escape(_printable(text))


def _html(block: Block) -> str:
    if isinstance(block, Rows):
        head = _row(block.headings, 'th scope="col"', block.words)
        body = "".join(_row(row, "td", block.words) for row in block.rows)
        table = f"<table><thead>{head}</thead><tbody>{body}</tbody></table>"
        return f'<div class="gr-table" tabindex="0">{table}</div>'
    if isinstance(block, list):
        return f"<ul>{''.join(f'<li>{_safe(item)}</li>' for item in block)}</ul>"
    kind = ' class="gr-equation"' * isinstance(block, Display)
    return f"<p{kind}>{_safe(block)}</p>"


def _row(cells: list[str], tag: str, words: tuple[int, ...]) -> str:
    left = ' class="gr-words"'
    inside = (f"<{tag}{left * (j in words)}>{_safe(c)}</{tag[:2]}>" for j, c in enumerate(cells))
    return f"<tr>{''.join(inside)}</tr>"
