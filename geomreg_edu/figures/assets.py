"""The script and the stylesheet that bring figures to life in a page."""

import re
from html import escape
from pathlib import Path

from geomreg_edu.figures.palette import NEUTRALS, ROLES, colours

BROWSER = Path(__file__).parent / "browser"
_DARK = 'html[data-theme="dark"], body[data-jp-theme-light="false"], body.vscode-dark'
_IMPORT = re.compile(r'^import [^;]* from "(\..*)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export (?!default)", re.MULTILINE)


def site_script() -> str:
    """A classic script that mounts every figure, and offers ``geomregFigures.mount(root)``."""
    return as_classic(bundle(BROWSER / "page.js"))


def as_classic(source: str) -> str:
    """A bundle as a classic script, which is strict and keeps its names to itself."""
    return f'(() => {{\n"use strict";\n{source}}})();\n'


def widget_module() -> str:
    """The module that anywidget runs."""
    return bundle(BROWSER / "widget.js")


def stylesheet() -> str:
    """The CSS for figures, with a variable ``--gr-<role>`` and a class ``gr-<role>`` for prose."""
    rules = []
    for selector, theme in ((":root", "light"), (_DARK, "dark")):
        variables = " ".join(f"--gr-{role}: {colour};" for role, colour in colours(theme).items())
        rules.append(f"{selector} {{ {variables} }}")
    rules.append(f":is({_DARK}) .gr-figure {{ color-scheme: dark; }}")
    rules += [f".gr-{role} {{ color: var(--gr-{role}); }}" for role in ROLES]
    rules += [f".gr-figure .gr-{role} {{ color: var(--gr-{role}); }}" for role in NEUTRALS]
    rules += [path.read_text(encoding="utf-8") for path in sorted(BROWSER.glob("*.css"))]
    return "\n".join(rules)


def page(*fragments: str, theme: str = "light", title: str = "Figure") -> str:
    """A whole page that needs no other file, holding some HTML with figures in it."""
    if not all(isinstance(fragment, str) for fragment in fragments):
        raise ValueError("A page is made of HTML. Pass fig.to_html() for each figure.")
    return (
        f'<!doctype html><html lang="en" data-theme="{escape(theme)}"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title><style>{stylesheet()}"
        "body { font-family: system-ui, sans-serif; max-width: 700px; margin: auto; padding: 16px;"
        " color: var(--gr-ink); background: var(--gr-paper); }</style>"
        f"<main>{''.join(fragments)}</main><script>{site_script()}</script></html>"
    )


def bundle(entry: Path) -> str:
    """A JavaScript module and all that it imports by relative paths, as one text in one scope.

    A page on file:// cannot import modules, and anywidget takes just one.
    """
    sources: dict[Path, str] = {}

    def add(module: Path) -> None:
        source = module.read_text(encoding="utf-8")
        for imported in _IMPORT.findall(source):
            add((module.parent / imported).resolve())
        source = _IMPORT.sub("", source)
        sources.setdefault(module, _EXPORT.sub("", source))

    add(entry)
    return "\n".join(sources.values())
