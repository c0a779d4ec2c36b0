"""What a comma or a space means, which depends on whether one value or several are asked for."""

import re
from contextlib import suppress

import numpy as np

from geomreg_edu.checks.expressions.tree import Node
from geomreg_edu.checks.parsing.cursor import Tree
from geomreg_edu.checks.parsing.parser import parse
from geomreg_edu.checks.parsing.prefixes import without_labels
from geomreg_edu.checks.parsing.unreadable import Unreadable

_DIGITS_WITH_COMMAS = re.compile(r"(?<![0-9.])[0-9]+(?:,[0-9]+)+")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:,[0-9]{3})+")
_AND = re.compile(r"(?:,\s?|\s)(?:and|to)\s")
_PLUS_MINUS = re.compile(r"±|\\pm|\+/?[-−]")


def parse_single(text: str, variables: tuple[str, ...]) -> Node:
    """One value, in which a comma may be a decimal mark or may group thousands."""
    text = without_labels(text, variables)
    if "," in text and not re.search("Fraction|Rational", text):
        text = _DIGITS_WITH_COMMAS.sub(_without_commas, text)
    tree = parse(text, variables)
    if not isinstance(tree, Node):
        place = re.search(r"[,;&]|$", text)
        question = f"Which of these {tree.size} values is your answer? Give just one."
        raise Unreadable(question, text, place.start() if place else 0)
    return tree


def _without_commas(match: re.Match[str]) -> str:
    digits, text = match[0], match.string
    commas, has_point = digits.count(","), text.startswith(".", match.end())
    if not _THOUSANDS.fullmatch(digits):
        return digits.replace(",", ".") if commas == 1 and not has_point else digits
    if commas > 1 or has_point:
        return digits.replace(",", "").rjust(len(digits))
    question = f"Do you mean {digits.replace(',', '.')} or {digits.replace(',', '')}?"
    raise Unreadable(question, text, match.start() + digits.index(","))


def parse_array(text: str, variables: tuple[str, ...], shape: list[int | None]) -> Tree:
    """Spaces separate entries, unless that makes no sense and the other reading does."""
    text = _AND.sub(lambda word: ",".ljust(len(word[0])), text)
    text = without_labels(text, variables)
    if shape == [2] and (ends := _interval(text, variables)) is not None:
        return ends
    trees, errors = [], []
    # A line break starts a row, unless numpy made it to wrap a long vector.
    unwrapped = [(text.replace("\n", " "), True)] if "\n" in text else []
    for version, spaced in [(text, True), *unwrapped, (text, False)]:
        try:
            trees.append(parse(version, variables, spaced))
        except Unreadable as error:
            errors.append(error)
        if trees and _fits(trees[-1], shape):
            return trees[-1]
    if (comma := re.search(r"(?<=[0-9]),(?=[0-9])", text)) and re.search(r"[\s;]", text):
        try:
            decimal = parse(re.sub(r"(?<=[0-9]),(?=[0-9])", ".", text), variables, True)
        except Unreadable:
            decimal = None
        if decimal is not None and _fits(decimal, shape):
            question = "Is this comma a decimal mark? In a vector or matrix, use a point: 0.5."
            raise Unreadable(question, text, comma.start())
    if not trees:
        raise max(errors, key=lambda error: error.position)
    if _is_unbroken(trees[0], shape) or _has_slashed_rows(text, variables, shape):
        raise Unreadable("Where does each row end? Put ; between rows: [1 2; 3 4].", text, 0)
    return trees[0]


def _interval(text: str, variables: tuple[str, ...]) -> Tree | None:
    """The two ends of "13 ± 12"."""
    sides = _PLUS_MINUS.split(text)
    if len(sides) == 2 and "," not in text:
        with suppress(Unreadable):
            centre, reach = (parse_single(side, variables) for side in sides)
            return np.array([Node(op, centre, reach) for op in "-+"], dtype=object)
    return None


def _has_slashed_rows(text: str, variables: tuple[str, ...], wanted: list[int | None]) -> bool:
    """Whether this is the matrix with a slash between its rows: 1 2 / 3 4."""
    with suppress(Unreadable):
        return " / " in text and _fits(parse(text.replace(" / ", " ; "), variables, True), wanted)
    return False


def _is_unbroken(tree: Tree, wanted: list[int | None]) -> bool:
    """Whether this could be the matrix with its line breaks lost, as a one-line box loses them."""
    if isinstance(tree, Node) or tree.ndim != 1 or len(wanted) != 2:
        return False
    rows, columns = wanted
    return tree.size % (rows or 1) == 0 if columns is None else tree.size == (rows or 1) * columns


def _fits(tree: Tree, wanted: list[int | None]) -> bool:
    """None in `wanted` leaves the number of vectors open."""
    shape = np.shape(np.asarray(tree, dtype=object))
    return wanted[0] in shape if None in wanted else list(shape) == wanted
