"""Showing a table: as aligned text for a terminal, and as HTML for a notebook.

The libraries that lay it out load only when a table is shown, since the page's Python lacks them.
"""

import math
from collections.abc import Collection, Sequence

from geomreg_edu.text import printable

# The last two classes stop a notebook from reading a name with dollar signs as mathematics.
_HTML = """\
<div class="gr-fit-table tex2jax_ignore mathjax_ignore"><table class="dataframe">
<thead><tr>{% for heading in headings %}<th scope="col">{{ heading }}</th>{% endfor %}</tr></thead>
<tbody>
{% for row in rows -%}
<tr><th scope="row">{{ row[0] }}</th>{% for cell in row[1:] %}<td>{{ cell }}</td>{% endfor %}</tr>
{% endfor -%}
</tbody></table>
<p>{% for note in notes %}{{ note }}{% if not loop.last %}<br>{% endif %}{% endfor %}</p></div>"""


def text_table(
    headings: Sequence[str],
    rows: Sequence[Sequence[str]],
    *,
    left: Collection[int] = (0,),
    widths: Sequence[int | None] | None = None,
) -> str:
    """Cells in aligned columns, with control characters spelled out.

    Parameters
    ----------
    headings, rows
        The cells, shown as they are written.
    left
        The columns that hold words, and are aligned left. The rest are aligned right.
    widths
        For each column, the width at which its cells wrap, or None.

    Examples
    --------
    >>> print(text_table(["name", "value"], [["a", "1.50"], ["b", "-12"]]))
    name      value
    a          1.50
    b           -12
    """
    from tabulate import tabulate

    return tabulate(
        [[printable(cell) for cell in row] for row in rows],
        [printable(heading) for heading in headings],
        tablefmt="plain",
        disable_numparse=True,
        colalign=["left" if j in left else "right" for j in range(len(headings))] if rows else None,
        maxcolwidths=widths if rows else None,
    )


def html_table(headings: Sequence[str], rows: Sequence[Sequence[str]], notes: Sequence[str]) -> str:
    """A table whose first column names the rows, with lines of notes below. All is plain text."""
    from jinja2 import Template

    template = Template(_HTML, autoescape=True, finalize=printable)
    return template.render(headings=headings, rows=rows, notes=notes)


def number_cell(value: float, digits: int = 4) -> str:
    """A number to so many significant digits, or a dash if it is undefined."""
    return "-" if math.isnan(value) else f"{value:.{digits}g}"


def share_cell(share: float) -> str:
    """Four digits, or as many as it takes not to show a share below 1 as 1."""
    if 0.999 < share < 1:
        return number_cell(share, math.ceil(1 - math.log10(1 - share)))
    return number_cell(share)


def p_value_cell(p: float) -> str:
    """Three digits, and never a 0 that is only underflow."""
    return "below 1e-300" if p < 1e-300 else number_cell(p, 3)
