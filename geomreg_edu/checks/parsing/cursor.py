"""A place in a list of tokens, and the building of nodes within the size limits."""

from typing import NoReturn

import numpy as np

from geomreg_edu.checks.expressions.tree import Node, Tree, shape_of
from geomreg_edu.checks.parsing.tokens import Token, tokenize
from geomreg_edu.checks.parsing.unreadable import Unreadable

MAX_DEPTH = 100
MAX_NODES = 20_000
_TOO_LONG = "This is too long for me to read. Can you simplify it?"


class Cursor:
    """What the parser stands on."""

    def __init__(self, text: str, variables: tuple[str, ...]) -> None:
        self.text = text
        self.tokens = tokenize(text, variables)
        self.index = 0
        self.nodes_made = 0

    @property
    def next(self) -> Token:
        return self.tokens[self.index]

    def take(self, *kinds: str) -> Token | None:
        """Step over the next token if it is one of `kinds`."""
        token = self.tokens[self.index]
        if token.kind not in kinds:
            return None
        self.index += 1
        return token

    def ask(self, question: str, token: Token | None = None) -> NoReturn:
        raise Unreadable(question, self.text, (token or self.next).position)

    def node(self, op: str, *args: Node) -> Node:
        node = Node(op, *args)
        if node.depth > MAX_DEPTH:
            self.ask(_TOO_LONG)
        return node

    def apply(self, op: str, token: Token, *args: Tree) -> Tree:
        """An operation on numbers, or one of those that vectors allow: sums and multiples."""
        nodes = [arg for arg in args if isinstance(arg, Node)]
        if len(nodes) == len(args):
            return self.node(op, *nodes)
        shapes = [shape_of(arg) for arg in args]
        allowed = {
            "negative": True,
            "+": shapes[0] == shapes[-1],
            "-": shapes[0] == shapes[-1],
            "*": () in shapes,
            "/": shapes[-1] == (),
        }
        if not allowed.get(op):
            self.ask("What does this do to a vector or matrix? Work out the entries.", token)
        entry_by_entry = np.frompyfunc(lambda *entries: self.node(op, *entries), len(args), 1)
        result = entry_by_entry(*args)
        self.nodes_made += sum(entry.size for entry in result.flat)
        if self.nodes_made > MAX_NODES:
            self.ask(_TOO_LONG, token)
        return result
