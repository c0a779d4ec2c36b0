"""An expression as a tree of operations."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray


class Node:
    """A number, a name, or an operation on other nodes. Only a number or a name has `text`."""

    __slots__ = ("args", "depth", "op", "size", "text")

    def __init__(self, op: str, *args: "Node", text: str = "") -> None:
        self.op = op
        self.args = args
        self.text = text
        self.size: int = 1
        self.depth: int = 1
        for arg in args:
            self.size += arg.size
            self.depth = max(self.depth, arg.depth + 1)


NodeArray: TypeAlias = NDArray[np.object_]
# One expression, or a vector or matrix of them.
Tree: TypeAlias = Node | NodeArray


def shape_of(tree: Tree) -> tuple[int, ...]:
    return () if isinstance(tree, Node) else tree.shape


def without_sign(node: Node) -> Node | None:
    """What follows the minus sign that leads a product, if one does."""
    if node.op == "negative":
        return node.args[0]
    if node.op != "*":
        return None
    first = without_sign(node.args[0])
    return Node("*", first, node.args[1]) if first else None
