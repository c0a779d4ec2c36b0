"""The grammar of typed answers, by recursive descent.

Where people disagree about what a form means, as with 1/2x, the parser asks and does not guess.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from geomreg_edu.checks.expressions.tree import Node, Tree, shape_of
from geomreg_edu.checks.parsing.cursor import Cursor
from geomreg_edu.checks.parsing.tokens import Token
from geomreg_edu.checks.parsing.vocabulary import TRIGONOMETRIC

MAX_NESTING = 30
MAX_DIAGONAL = 50
MAX_EXPONENT_DIGITS = 3
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_STARTS = {"number", "name", "function", "wrapper", "frac", "ratio", "diag", "|", *_CLOSERS}


def parse(text: str, variables: tuple[str, ...] = (), spaced: bool = False) -> Tree:
    """Read an expression, vector or matrix. If `spaced`, a space separates entries: [1 -2]."""
    return _Parser(text, variables, spaced).listing("end")


class _Context(NamedTuple):
    """What surrounds the parser's place, and changes the meaning of a space, a bar or a degree."""

    spaced: bool
    in_bars: bool = False
    in_angle: bool = False


class _Parser(Cursor):
    def __init__(self, text: str, variables: tuple[str, ...], spaced: bool) -> None:
        super().__init__(text, variables)
        self.context = _Context(spaced)
        self.nesting = 0

    def inside(self, rule: Callable[[], Tree], **changes: bool) -> Tree:
        """Apply a rule one level down, with these changes to the context."""
        self.nesting += 1
        if self.nesting > MAX_NESTING:
            self.ask("This is nested too deeply for me to read. Can you simplify it?")
        outer = self.context
        self.context = outer._replace(**changes)
        tree = rule()
        self.context = outer
        self.nesting -= 1
        return tree

    def listing(self, closer: str) -> Tree:
        """Entries in rows, up to the closing bracket. A single entry is only a grouping."""
        rows = [[self.sum()]]
        separators = set()
        while not self.take(closer):
            token = self.next
            if self.take(",", ";") and self.take(closer):
                break
            if token.kind not in (",", ";", *_STARTS, "+", "-"):
                self.ask("Do the brackets match? Each one that opens must close.", token)
            entry = self.sum()
            row = rows[-1]
            after_comma = token.kind == ","
            if token.kind == ";" or (not after_comma and token.gap == "\n"):
                rows.append([entry])
            elif not after_comma and isinstance(row[-1], Node) and not isinstance(entry, Node):
                row[-1] = self.apply("*", token, row[-1], entry)  # 1/6 (7, 9)
            else:
                separators.add("," if after_comma else " ")
                if len(separators) > 1:
                    self.ask("Is this a new entry? Use commas throughout, or spaces.", token)
                row.append(entry)
        return self.stack([self.stack(row) for row in rows])

    def stack(self, entries: list[Tree]) -> Tree:
        if len(entries) == 1:
            return entries[0]
        shapes = {shape_of(entry) for entry in entries}
        if len(shapes) > 1 or len(shapes.pop()) > 1:
            question = "Is an entry missing? Each row needs the same number of entries."
            self.ask(question, self.tokens[self.index - 1])
        return np.array(entries, dtype=object)

    def sum(self) -> Tree:
        tree = self.product()
        while self.next.kind in ("+", "-") and not self.signed_entry_follows():
            token = self.next
            self.index += 1
            tree = self.apply(token.kind, token, tree, self.product())
        return tree

    def signed_entry_follows(self) -> bool:
        """Whether the next sign starts an entry, as in [1 -2], and not a term, as in [1 - 2]."""
        sign, after = self.tokens[self.index : self.index + 2]
        return self.context.spaced and bool(sign.gap) and not after.gap

    def product(self) -> Tree:
        tree = self.signed()
        after_slash = False
        while True:
            token = self.next
            if self.take("*", "/"):
                tree = self.apply(token.kind, token, tree, self.signed())
                after_slash = token.kind == "/"
            elif self.factor_follows() and (isinstance(tree, Node) or not self.context.spaced):
                factor = self.unmarked_factor()
                if after_slash and isinstance(factor, Node):
                    self.ask("Is this above or below the line? Write (1/2)x or 1/(2x).", token)
                tree = self.apply("*", token, tree, factor)
            else:
                return tree

    def factor_follows(self) -> bool:
        """Whether a factor comes next with no multiplication sign, as x does in 2x."""
        token = self.next
        closes_bars = token.kind == "|" and self.context.in_bars
        starts_entry = self.context.spaced and token.gap
        return token.kind in _STARTS and not closes_bars and not starts_entry

    def unmarked_factor(self) -> Tree:
        token = self.next
        if token.kind == "number":
            self.ask("Is a sign or a comma missing before this number?")
        after_number = self.tokens[self.index - 1].kind == "number"
        factor = self.power()
        is_simple_fraction = token.kind == "frac" and isinstance(factor, Node) and factor.size == 3
        if after_number and is_simple_fraction:
            self.ask("Is this fraction added or multiplied? Put + or * before it.", token)
        return factor

    def signed(self) -> Tree:
        if token := self.take("+", "-"):
            tree = self.inside(self.signed)
            return self.apply("negative", token, tree) if token.kind == "-" else tree
        return self.power()

    def power(self) -> Tree:
        tree = self.atom()
        while token := self.take("%", "°", "'", "^"):
            if token.kind == "^":
                tree = self.apply("^", token, tree, self.exponent(tree))
            elif token.kind != "'":
                op = "radians" if token.kind == "°" and self.context.in_angle else token.kind
                tree = self.apply(op, token, tree)
            elif isinstance(tree, Node):
                self.ask("What does this mark mean here?", token)
            else:
                tree = tree.T
        return tree

    def exponent(self, base: Tree) -> Tree:
        if self.next.kind == "{":
            return self.inside(self.atom, spaced=False)
        spaced = self.context.spaced and self.next.kind != "("
        tree = self.inside(self.signed, spaced=spaced)
        before_last, last, token = self.tokens[self.index - 2 : self.index + 1]
        may_be_root = before_last.kind == "^" and last.text == "1" and token.kind == "/"  # x^1/2
        is_of_e = isinstance(base, Node) and base.text == "e"
        may_go_on = last.kind != ")" and token.kind == "name" and not token.gap  # e^2x
        if may_be_root or (is_of_e and may_go_on):
            self.ask("Is this part of the exponent? Put the whole exponent in brackets.")
        return tree

    def atom(self) -> Tree:
        token = self.take(*_STARTS)
        if token is None:
            self.ask("Is something missing here? I expected a number or a bracket.")
        match token.kind:
            case "number" if _exponent_digits(token.text) > MAX_EXPONENT_DIGITS:
                self.ask("This exponent is too large to work with. Is it what you meant?", token)
            case "number" | "name":
                return Node(token.kind, text=token.text)
            case "function":
                angle = token.text in TRIGONOMETRIC
                return self.inside(lambda: self.function(token), in_angle=angle)
            case "wrapper":
                return self.inside(self.atom)
            case "frac":
                return self.apply("/", token, self.braced(), self.braced())
            case "ratio":
                pair = self.inside(self.atom)
                if isinstance(pair, Node) or pair.shape != (2,):
                    self.ask("What are the top and the bottom of this fraction?", token)
                return self.apply("/", token, *pair)
            case "diag":
                return self.diagonal(token)
            case "|":
                tree = self.inside(self.sum, spaced=False, in_bars=True)
                if not self.take("|"):
                    self.ask("Where does this absolute value end?", token)
                return self.apply("abs", token, tree)
        return self.inside(lambda: self.listing(_CLOSERS[token.kind]), in_bars=False)

    def diagonal(self, name: Token) -> Tree:
        entries = self.inside(self.atom)
        if isinstance(entries, Node) or entries.ndim > 1 or entries.size > MAX_DIAGONAL:
            self.ask(f"What is on the diagonal? List 2 to {MAX_DIAGONAL} entries.", name)
        matrix = np.full((entries.size, entries.size), Node("number", text="0"))
        np.fill_diagonal(matrix, entries)
        return matrix

    def braced(self) -> Tree:
        """An argument of \\frac. With no braces it is one digit, as in TeX's \\frac12."""
        token = self.next
        if token.kind == "number" and token.text.isdigit() and len(token.text) > 1:
            self.tokens[self.index] = token._replace(text=token.text[1:])
            return Node("number", text=token.text[0])
        return self.inside(self.atom, spaced=False)

    def function(self, name: Token) -> Tree:
        """A function of a bracket, or of what follows it: sqrt(6), √6, sin 2x, sin²θ."""
        power = None
        if caret := self.take("^"):
            power = self.inside(self.atom) if self.next.kind != "-" else None
            if not isinstance(power, Node) or power.op != "number":
                self.ask("Is this an inverse or a reciprocal? Write acos(x) or 1/cos(x).", caret)
        if self.next.kind in _CLOSERS:
            square = self.next.kind == "["
            argument = self.inside(self.atom, spaced=False)
            if name.text == "sqrt" and square and self.next.kind == "{":  # TeX's \sqrt[3]{x}
                root = self.apply("/", name, Node("number", text="1"), argument)
                return self.apply("^", name, self.braced(), root)
        else:
            argument = self.signed()
            while self.next.kind == "name" and self.factor_follows():
                if name.text == "sqrt":
                    self.ask("Is this under the root? Write sqrt(2)*x or sqrt(2*x).")
                argument = self.apply("*", name, argument, self.power())
        tree = self.apply(name.text, name, argument)
        return tree if power is None else self.apply("^", name, tree, power)


def _exponent_digits(number: str) -> int:
    _, _, exponent = number.lower().partition("e")
    return len(exponent.lstrip("+-"))
