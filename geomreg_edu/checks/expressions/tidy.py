"""A key with drawn numbers in it, as a person would write it: no 1x, x^1, + 0 or + -3."""

from geomreg_edu.checks.expressions.tree import Node, without_sign


def tidy(node: Node) -> Node:
    """An equal tree without the idle factors, terms and signs."""
    args = [tidy(arg) for arg in node.args]
    match node.op, *(arg.text for arg in args):
        case ("*" | "/" | "^", _, "1") | ("+" | "-", _, "0") | ("*" | "/", "0", _):
            return args[0]
        case ("*", "1", _) | ("+", "0", _) | ("*", _, "0") | ("negative", "0"):
            return args[-1]
        case "-", "0", _:
            return tidy(Node("negative", args[1]))
        case "negative", _ if positive := without_sign(args[0]):
            return positive
        case "*", _, _ if args[0].op == "negative":
            return tidy(Node("negative", Node("*", args[0].args[0], args[1])))
        case "+" | "-", _, _ if positive := without_sign(args[1]):
            return Node("-" if node.op == "+" else "+", args[0], positive)
    return Node(node.op, *args, text=node.text)
