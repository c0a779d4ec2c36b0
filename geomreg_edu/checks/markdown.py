"""Markdown to HTML, for notebooks and for the page alike."""

import re
from functools import cache
from html import escape
from typing import Any


@cache
def _renderer() -> Any:
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    def delimited(tex: str, options: dict[str, Any]) -> str:
        return rf"\[{escape(tex)}\]" if options["display_mode"] else rf"\({escape(tex)}\)"

    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    return markdown.use(
        dollarmath_plugin, renderer=delimited, double_inline=True, allow_labels=False
    )


def to_html(markdown: str, inline: bool = False) -> str:
    r"""HTML in which raw tags stay text, and maths stands as \( \) or \[ \] in class `math`.

    With `inline`, a single paragraph comes without its ``<p>``.
    """
    html = _renderer().render(markdown).strip()
    return html[3:-4] if inline and html.startswith("<p>") and html.count("<p>") == 1 else html


def literal(text: str) -> str:
    """Markdown that shows `text` exactly. Typesetters skip code, so no maths can come of it."""
    line = " ".join(text.split())
    fence = "`" * (1 + max(map(len, re.findall("`+", line)), default=0))
    return f"{fence} {line} {fence}" if "`" in line else f"`{line}`"
