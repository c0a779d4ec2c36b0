"""The grammar of typed answers, by recursive descent.

Where people disagree about what a form means, as with 1/2x, the parser asks and does not guess.
"""

from collections.abc import Callable

import numpy as np

from geomreg_edu.checks.expressions.tree import Node
from geomreg_edu.checks.parsing.cursor import Cursor, Tree
from geomreg_edu.checks.parsing.tokens import Token
from geomreg_edu.checks.parsing.vocabulary import TRIGONOMETRIC

MAX_NESTING = 30
MAX_DIAGONAL = 50
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_STARTS = {"number", "name", "function", "wrapper", "frac", "ratio", "diag", "|", *_CLOSERS}


def parse(text: str, variables: tuple[str, ...] = (), spaced: bool = False) -> Tree:
    """Read an expression, vector or matrix. If `spaced`, a space separates entries: [1 -2]."""
    return _Parser(text, variables, spaced).listing("end")


class _Parser(Cursor):
    def __init__(self, text: str, variables: tuple[str, ...], spaced: bool) -> None:
        super().__init__(text, variables)
        self.spaced = spaced
        self.in_bars = self.in_angle = False
        self.nesting = 0

    def inside(self, rule: Callable[[], Tree], **context: bool) -> Tree:
        """Apply a rule one level down, with `spaced`, `in_bars` or `in_angle` changed."""
        outer = {name: getattr(self, name) for name in context}
        self.nesting += 1
        if self.nesting > MAX_NESTING:
            self.ask("This is nested too deeply for me to read. Can you simplify it?")
        vars(self).update(context)
        tree = rule()
        vars(self).update(outer)
        self.nesting -= 1
        return tree

    def listing(self, closer: str) -> Tree:
        """Entries in rows, up to the closing bracket. A single entry is only a grouping."""
        rows, separators = [[self.sum()]], set()
        while not self.take(closer):
            token = self.next
            if self.take(",", ";") and self.take(closer):
                break
            if token.kind not in (",", ";", *_STARTS, "+", "-"):
                self.ask("Do the brackets match? Each one that opens must close.", token)
            entry, row = self.sum(), rows[-1]
            if token.kind == ";" or (token.kind != "," and token.gap == "\n"):
                rows.append([entry])
            elif token.kind != "," and isinstance(row[-1], Node) and not isinstance(entry, Node):
                row[-1] = self.apply("*", token, row[-1], entry)
            else:
                separators.add(token.kind == ",")
                if len(separators) > 1:
                    self.ask("Is this a new entry? Use commas throughout, or spaces.", token)
                row.append(entry)
        return self.stack([self.stack(row) for row in rows])

    def stack(self, entries: list[Tree]) -> Tree:
        if len(entries) == 1:
            return entries[0]
        shapes = {() if isinstance(entry, Node) else entry.shape for entry in entries}
        if len(shapes) > 1 or len(shapes.pop()) > 1:
            question = "Is an entry missing? Each row needs the same number of entries."
            self.ask(question, self.tokens[self.index - 1])
        return np.array(entries, dtype=object)

    def sum(self) -> Tree:
        tree = self.product()
        while (token := self.next).kind in ("+", "-"):
            if self.spaced and token.gap and not self.tokens[self.index + 1].gap:
                break
            self.index += 1
            tree = self.apply(token.kind, token, tree, self.product())
        return tree

    def product(self) -> Tree:
        tree, divided = self.signed(), False
        while True:
            token = self.next
            if self.take("*", "/"):
                tree, divided = (
                    self.apply(token.kind, token, tree, self.signed()),
                    token.kind == "/",
                )
            elif self.factor_follows() and not (self.spaced and not isinstance(tree, Node)):
                factor = self.unmarked_factor()
                if divided and isinstance(factor, Node):
                    self.ask("Is this above or below the line? Write (1/2)x or 1/(2x).", token)
                tree = self.apply("*", token, tree, factor)
            else:
                return tree

    def factor_follows(self) -> bool:
        """Whether a factor comes next with no multiplication sign, as x does in 2x."""
        token = self.next
        closes = token.kind == "|" and self.in_bars
        return token.kind in _STARTS and not closes and not (self.spaced and token.gap)

    def unmarked_factor(self) -> Tree:
        token = self.next
        if token.kind == "number":
            self.ask("Is a sign or a comma missing before this number?")
        after_number = self.tokens[self.index - 1].kind == "number"
        factor = self.power()
        if token.kind == "frac" and after_number and isinstance(factor, Node) and factor.size == 3:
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
                op = "radians" if token.kind == "°" and self.in_angle else token.kind
                tree = self.apply(op, token, tree)
            elif isinstance(tree, Node):
                self.ask("What does this mark mean here?", token)
            else:
                tree = tree.T
        return tree

    def exponent(self, base: Tree | None) -> Tree:
        if self.next.kind == "{":
            return self.inside(self.atom, spaced=False)
        tree = self.inside(self.signed, spaced=self.spaced and self.next.kind != "(")
        last, token = self.tokens[self.index - 1], self.next
        is_root = token.kind == "/" and self.tokens[self.index - 2].kind == "^" and last.text == "1"
        of_e = isinstance(base, Node) and base.text == "e" and last.kind != ")"
        if is_root or (of_e and token.kind == "name" and not token.gap):
            self.ask("Is this part of the exponent? Put the whole exponent in brackets.")
        return tree

    def atom(self) -> Tree:
        token = self.take(*_STARTS)
        if token is None:
            self.ask("Is something missing here? I expected a number or a bracket.")
        match token.kind:
            case "number" if len(token.text.lower().partition("e")[2].lstrip("+-")) > 3:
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
