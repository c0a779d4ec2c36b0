"""What a comma or a space means, which depends on whether one value or several are asked for."""

import re
from typing import TypeAlias

import numpy as np

from geomreg_edu.checks.expressions.tree import Node, Tree, shape_of
from geomreg_edu.checks.parsing.parser import parse
from geomreg_edu.checks.parsing.prefixes import without_prefixes
from geomreg_edu.checks.parsing.unreadable import Unreadable

# The length along each axis of the answer that is asked for. None leaves it open.
WantedShape: TypeAlias = tuple[int | None, ...]

_COMMA_BETWEEN_DIGITS = re.compile(r"(?<=[0-9]),(?=[0-9])")
_DIGITS_WITH_COMMAS = re.compile(r"(?<![0-9.])[0-9]+(?:,[0-9]+)+")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:,[0-9]{3})+")
_AND = re.compile(r"(?:,\s?|\s)(?:and|to)\s")
_PLUS_MINUS = re.compile(r"±|\\pm|\+/?[-−]")


def parse_single(text: str, variables: tuple[str, ...]) -> Node:
    """One value, in which a comma may be a decimal mark or may group thousands."""
    text = without_prefixes(text, variables)
    if "," in text and not re.search("Fraction|Rational", text):
        text = _DIGITS_WITH_COMMAS.sub(_without_commas, text)
    tree = parse(text, variables)
    if not isinstance(tree, Node):
        place = re.search(r"[,;&]|$", text)
        question = f"Which of these {tree.size} values is your answer? Give just one."
        raise Unreadable(question, text, place.start() if place else 0)
    return tree


def _without_commas(match: re.Match[str]) -> str:
    digits = match[0]
    text = match.string
    commas = digits.count(",")
    has_point = text.startswith(".", match.end())
    if not _THOUSANDS.fullmatch(digits):
        return digits.replace(",", ".") if commas == 1 and not has_point else digits
    if commas > 1 or has_point:
        return digits.replace(",", "").rjust(len(digits))
    question = f"Do you mean {digits.replace(',', '.')} or {digits.replace(',', '')}?"
    raise Unreadable(question, text, match.start() + digits.index(","))


def parse_array(text: str, variables: tuple[str, ...], wanted: WantedShape) -> Tree:
    """Spaces separate entries, unless that makes no sense and the other reading does."""
    text = _AND.sub(lambda word: ",".ljust(len(word[0])), text)
    text = without_prefixes(text, variables)
    if wanted == (2,):
        ends = _interval(text, variables)
        if ends is not None:
            return ends

    misshapen = []
    errors = []
    for version, spaced in _ways_to_read(text):
        try:
            tree = parse(version, variables, spaced)
        except Unreadable as error:
            errors.append(error)
            continue
        if _has_shape(tree, wanted):
            return tree
        misshapen.append(tree)

    _refuse_decimal_commas(text, variables, wanted)
    if not misshapen:
        raise max(errors, key=lambda error: error.position)
    if _is_unbroken(misshapen[0], wanted) or _has_slashed_rows(text, variables, wanted):
        raise Unreadable("Where does each row end? Put ; between rows: [1 2; 3 4].", text, 0)
    return misshapen[0]


def _ways_to_read(text: str) -> list[tuple[str, bool]]:
    """Each version of the text, the likeliest first, and whether its spaces separate entries."""
    ways = [(text, True)]
    if "\n" in text:  # A line break starts a row, unless numpy made it to wrap a long vector.
        ways.append((text.replace("\n", " "), True))
    return [*ways, (text, False)]


def _interval(text: str, variables: tuple[str, ...]) -> Tree | None:
    """The two ends of "13 ± 12"."""
    sides = _PLUS_MINUS.split(text)
    if len(sides) != 2 or "," in text:
        return None
    try:
        centre = parse_single(sides[0], variables)
        reach = parse_single(sides[1], variables)
    except Unreadable:
        return None
    return np.array([Node("-", centre, reach), Node("+", centre, reach)], dtype=object)


def _refuse_decimal_commas(text: str, variables: tuple[str, ...], wanted: WantedShape) -> None:
    """Ask about (0,5; 1,5), if it has the right shape with points for its commas."""
    comma = _COMMA_BETWEEN_DIGITS.search(text)
    if not comma or not re.search(r"[\s;]", text):
        return
    if _reads_in_shape(_COMMA_BETWEEN_DIGITS.sub(".", text), variables, wanted):
        question = "Is this comma a decimal mark? In a vector or matrix, use a point: 0.5."
        raise Unreadable(question, text, comma.start())


def _has_slashed_rows(text: str, variables: tuple[str, ...], wanted: WantedShape) -> bool:
    """Whether this is the matrix with a slash between its rows: 1 2 / 3 4."""
    return " / " in text and _reads_in_shape(text.replace(" / ", " ; "), variables, wanted)


def _reads_in_shape(text: str, variables: tuple[str, ...], wanted: WantedShape) -> bool:
    try:
        return _has_shape(parse(text, variables, spaced=True), wanted)
    except Unreadable:
        return False


def _is_unbroken(tree: Tree, wanted: WantedShape) -> bool:
    """Whether this could be the matrix with its line breaks lost, as a one-line box loses them."""
    if isinstance(tree, Node) or tree.ndim != 1 or len(wanted) != 2:
        return False
    rows = wanted[0] or 1
    columns = wanted[1]
    if columns is None:
        return tree.size % rows == 0
    return tree.size == rows * columns


def _has_shape(tree: Tree, wanted: WantedShape) -> bool:
    if None in wanted:  # any number of vectors, as rows or as columns
        return wanted[0] in shape_of(tree)
    return shape_of(tree) == wanted
