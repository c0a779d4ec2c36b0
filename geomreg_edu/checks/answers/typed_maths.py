"""Read a stored answer, knowing only its part's form and nothing of the key."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from geomreg_edu.checks.answers.serialize import NOT_FINITE
from geomreg_edu.checks.expressions.printer import array_tex, array_text, node_tex, node_text
from geomreg_edu.checks.expressions.tree import Node
from geomreg_edu.checks.judging.closeness import BOUNDS, Entry, measure
from geomreg_edu.checks.parsing.characters import plain_letters
from geomreg_edu.checks.parsing.commas_and_spaces import parse_array, parse_single
from geomreg_edu.checks.parsing.cursor import Tree
from geomreg_edu.checks.parsing.unreadable import Unreadable

_BY = re.compile(r"(?:\\times|by|[x×*])(?![^=]*=)", re.IGNORECASE)  # but not the X of a label
_ASIDE = re.compile(r"(?P<answer>[^()]*[^()\s*/^+-]) +(?P<aside>\([^()]+\))\s*")


@dataclass(frozen=True)
class Reading:
    """What an answer was taken to mean. `tex` is safe to typeset, or is empty."""

    value: Any
    text: str
    tex: str = ""


@dataclass(frozen=True)
class Numbers:
    """A number, vector or matrix that a learner gave, with its entries row by row."""

    shape: tuple[int, ...]
    entries: list[Entry]

    def array(self, field: str = "value") -> np.ndarray:
        return np.array([getattr(entry, field) for entry in self.entries]).reshape(self.shape)

    def doubts(self, field: str, exact_below: float = 100, axis: int | None = None) -> np.ndarray:
        """One kind of `Entry` doubt in an answer freely chosen, whose vectors run along `axis`.

        Whole numbers are exact, and no doubt is more than a share of its vector's largest entry.
        """
        values, doubts = self.array(), self.array(field)
        largest = np.abs(values).max(axis=axis, keepdims=True)
        is_whole = (values == values.round()) & (np.abs(values) < exact_below)
        if field == "coarse":  # (0.1, 0.2) is no more a rounding than (1, 2) is.
            is_exact = is_whole | (doubts > BOUNDS[field] * largest)
        else:
            is_exact = is_whole.all() | (doubts >= largest)
        return np.where(is_exact, 0, np.minimum(doubts, BOUNDS[field] * largest))


def read_numbers(form: dict[str, Any], stored: Any) -> Reading:
    if isinstance(stored, str):
        return _read_typed(json.dumps(form), stored)
    return _read_numbers(form, stored)


@lru_cache(maxsize=4096)  # A class gives the same few answers, and makes the same few mistakes.
def _read_typed(form: str, text: str) -> Reading:
    return _read_numbers(json.loads(form), text)


def _read_numbers(form: dict[str, Any], stored: Any) -> Reading:
    aside = isinstance(stored, str) and _ASIDE.fullmatch(stored)
    if aside and _exact_side(form, stored, aside.start("aside")):
        question = "Is this a product, or the same answer again? Give one value, or put * between."
        raise Unreadable(question, stored, aside.start("aside"))
    try:
        return _numbers(form, stored)
    except Unreadable as error:
        is_equation = isinstance(stored, str) and error.text.startswith(("=", "≈"), error.position)
        if is_equation and (side := _exact_side(form, stored, error.position)):
            return side
        raise


def _exact_side(form: dict[str, Any], text: str, sign: int) -> Reading | None:
    """The more exact side of "7/6 ≈ 1.167", provided that the two sides agree."""
    try:
        sides = [_numbers(form, text[:sign]), _numbers(form, text[sign:])]
    except Unreadable:
        return None
    a, b = (side.value for side in sides)
    if a.shape != b.shape:
        return None
    agree = np.isclose(a.array(), b.array(), atol=a.array("coarse") + b.array("coarse")).all()
    return min(sides, key=lambda side: side.value.array("coarse").sum()) if agree else None


def _numbers(form: dict[str, Any], stored: Any) -> Reading:
    tree = read_tree(form, stored)
    nodes = np.asarray(tree, dtype=object)
    if form.get("by") and not nodes.shape:
        raise Unreadable("How many rows, and how many columns? Give both, even if one is 1.")
    try:
        entries = [measure(node, form["digits"]) for node in nodes.flat]
    except OverflowError:
        raise Unreadable("This number is too large to work with. Is it what you meant?") from None
    except ZeroDivisionError:
        raise Unreadable("This divides by zero. Is it what you meant?") from None
    except ValueError:
        raise Unreadable("This is not a real number. Is it what you meant?") from None
    return _reading(Numbers(nodes.shape, entries), tree)


def read_formula(form: dict[str, Any], stored: Any) -> Reading:
    tree = read_tree(form, stored)
    return _reading(np.asarray(tree, dtype=object), tree)


def _reading(value: Any, tree: Tree) -> Reading:
    return Reading(value, array_text(tree, node_text), array_tex(tree, node_tex))


def read_tree(form: dict[str, Any], stored: Any) -> Tree:
    """The answer as a node, or as an array of nodes. A row and a column are alike."""
    variables, shape = tuple(form.get("variables", ())), form["shape"]
    if len(shape) == 2 and isinstance(stored, list) and all(map(_is_bracketed, stored)):
        stored = ", ".join(stored)  # a list of typed rows or vectors
    if isinstance(stored, str) and stored not in NOT_FINITE:
        text = _without_extras(plain_letters(stored), form)
        try:
            return parse_array(text, variables, shape) if shape else parse_single(text, variables)
        except Unreadable as error:
            error.text = error.text and stored
            raise
    nested = _nested(stored, lambda text: parse_single(plain_letters(text), variables))
    array = np.array(nested, dtype=object).squeeze()
    if array.ndim > 2 or not all(isinstance(entry, Node) for entry in array.flat):
        raise Unreadable("Is an entry missing? Each row needs the same number of entries.")
    if array.ndim and not shape:
        raise Unreadable(f"Which of these {array.size} values is your answer? Give just one.")
    return array if array.ndim else array.item()


def _is_bracketed(entry: Any) -> bool:
    return isinstance(entry, str) and entry.startswith(("(", "["))


def _nested(stored: Any, read: Callable[[str], Tree]) -> Any:
    if isinstance(stored, list):
        return [_nested(entry, read) for entry in stored]
    if stored is None or isinstance(stored, bool) or stored in NOT_FINITE:
        raise Unreadable(f"Where a number should be, this has {stored}. What did you mean?")
    return read(stored if isinstance(stored, str) else f"{stored:.15g}")


def _without_extras(text: str, form: dict[str, Any]) -> str:
    """Blank out what the part allows beside the value, keeping every character in its place."""
    if unit := form.get("unit"):
        text = re.sub(
            rf"{re.escape(unit.removesuffix('s') or unit)}s?\.?\s*$",
            lambda m: " " * len(m[0]),
            text,
            flags=re.I,
        )
    if form.get("either_sign"):
        text = re.sub(r"±|\\pm|\+/-", lambda m: " " * len(m[0]), text, count=1)
    if form.get("by"):
        text = _BY.sub(lambda m: ",".ljust(len(m[0])), text)
    return text


def read_labels(form: dict[str, Any], stored: Any) -> Reading:
    """The labels of chosen options or ordered steps, as "C, A, D", "cad" or a list."""
    listed = stored if isinstance(stored, list) else [stored]
    text = ", ".join(map(str, listed))
    options = form.get("options") or form["steps"]
    labels = [option["label"] for option in options]
    spelled = {option["text"].strip(" .$").casefold(): option["label"] for option in options}
    wording = text.strip(" .$").casefold()
    if wording in spelled and wording.upper() not in labels:
        return Reading([spelled[wording]], spelled[wording])
    chosen: list[str] = []
    for word in re.finditer(r"[^\W_]+", plain_letters(text)):
        if word[0].lower() in ("and", "then", "option", "step"):
            continue
        for offset, letter in enumerate(word[0].upper()):
            if letter not in labels or letter in chosen:
                span = f"{labels[0]} to {labels[-1]}"
                question = f"Which do you mean? Use the labels {span}, each at most once."
                raise Unreadable(question, text, word.start() + offset)
            chosen.append(letter)
    if not chosen or (len(chosen) > 1 and not form.get("many", True)):
        raise Unreadable(f"Which one do you choose? Give its label, such as {labels[0]}.")
    return Reading(chosen, ", ".join(chosen))
