"""A formula, which may be written in any equal form."""

import re
from collections.abc import Mapping
from typing import Any, Unpack

import numpy as np

from geomreg_edu.checks.answers.serialize import store
from geomreg_edu.checks.answers.typed_maths import read_formula
from geomreg_edu.checks.expressions.printer import array_tex, array_text, node_tex, node_text
from geomreg_edu.checks.expressions.tidy import tidy
from geomreg_edu.checks.expressions.tree import Node, evaluate
from geomreg_edu.checks.judging.closeness import CLOSE_ADVICE, Fit
from geomreg_edu.checks.judging.numeric_part import wrong_shape
from geomreg_edu.checks.judging.part import PARTIAL_CREDIT, Mistake, Options, Part, Verdict, attempt
from geomreg_edu.checks.judging.sampling import Domain, Point, fit_at, samples
from geomreg_edu.checks.parsing.tokens import NUMBER
from geomreg_edu.checks.parsing.unreadable import Unreadable
from geomreg_edu.checks.parsing.vocabulary import BUILT_IN, name_tex, spellings_of

_WORD = re.compile(rf"{NUMBER}|([A-Za-zα-ω][A-Za-z0-9_]*)")


class Formula(Part):
    """Any expression equal to the key, which may be a vector or matrix of formulas.

    Parameters
    ----------
    key
        Text, such as ``"1/(1 - R2)"``, or a sympy expression. Its names are the variables.
    domains
        For a variable: "real" (the default), "positive", an interval ``(low, high)``, or a
        `range` of whole numbers. It may add variables that the key does not use.
    """

    def __init__(
        self,
        key: Any,
        prompt: str = "",
        *,
        domains: Mapping[str, Domain] | None = None,
        **options: Unpack[Options],
    ) -> None:
        super().__init__(key, prompt, **options)
        self.domains = dict(domains or {})
        for name, domain in self.domains.items():
            if domain not in ("real", "positive") and not isinstance(domain, tuple | range):
                raise ValueError(f'Declare {name} as "real", "positive", (low, high) or a range.')
        formulas = [store(value) for value in (key, *(mistake.value for mistake in self.mistakes))]
        self.domains |= dict.fromkeys(_undeclared(str(formulas), tuple(self.domains)), "real")
        self._grammar = {"variables": sorted(self.domains), "shape": [None]}
        self._trees: dict[int, np.ndarray] = {}
        self.shape = self.tree(key).shape

    def tree(self, value: Any) -> np.ndarray:
        if id(value) not in self._trees:
            stored = store(value)
            listed = isinstance(stored, list) or re.search(r"[,;]|^\[", stored)
            form = self._grammar | {"shape": [None] if listed else []}
            try:
                self._trees[id(value)] = read_formula(form, stored).value
            except Unreadable as error:
                raise ValueError(f"Mend this formula. {error}\n{error.caret}") from None
        return self._trees[id(value)]

    def describe(self) -> dict[str, Any]:
        variables = sorted(self.domains)
        names = f" in {', '.join(variables)}" if variables else ""
        sample = variables[0] if variables else "pi"
        styles = [
            f"a formula{names}, in the style of sqrt(2*{sample})/(3 + {sample}^4)",
            f"a vector of formulas{names}, like (1, 2*{sample}, {sample}^4)",
            f"a matrix of formulas{names}, row by row, like [1, 2*{sample}; 3, 4]/(5 + {sample})",
        ]
        return {
            "kind": "text",
            "reads": "formula",
            "help": f"Type {styles[len(self.shape)]}.",
            "placeholder": ["a formula", "(a, b, …)", "[a, b; c, d]"][len(self.shape)] + names,
            "shape": list(self.shape),
            "variables": variables,
        }

    def answer_for(self, value: Any) -> str:
        return array_text(self.tree(value), node_text)

    @property
    def shown_key(self) -> str:
        return f"${array_tex(self.tree(self.key), lambda node: node_tex(tidy(node)))}$"

    def judge(self, given: np.ndarray, key: Any) -> Verdict:
        wanted = self.tree(key)
        if given.shape != wanted.shape:
            return wrong_shape(given.shape, wanted.shape)
        verdicts = [self._compare(*pair) for pair in zip(given.flat, wanted.flat, strict=True)]
        worst = min(range(len(verdicts)), key=lambda i: verdicts[i].credit)
        if not given.shape or verdicts[worst].credit:
            return verdicts[worst]
        place = ", ".join(str(i + 1) for i in np.unravel_index(worst, given.shape))
        return Verdict(0, f"Look again at entry ({place}). {verdicts[worst].message}")

    def confusable(self) -> list[Mistake]:
        # Values at a few points tell formulas apart, far sooner than a full check of each pair.
        points = [point for point, _ in samples(self.tree(self.key).flat[0], self.domains)[:4]]

        def values(formula: Any) -> str:
            found = (attempt(evaluate, node, p) for node in self.tree(formula).flat for p in points)
            return " ".join("none" if x is None else f"{round(x, 12) + 0.0:.6g}" for x in found)

        seen = [values(formula) for formula in (self.key, *(m.value for m in self.mistakes))]
        return [m for i, m in enumerate(self.mistakes, 1) if seen[i] in seen[:i]]

    def _compare(self, given: Node, key: Node) -> Verdict:
        worst = Fit.RIGHT
        for point, wanted in samples(key, self.domains):
            try:
                result = fit_at(given, key, point, wanted)
            except (ZeroDivisionError, OverflowError):
                question = "This divides by zero, or is too large. Is it what you meant?"
                raise Unreadable(question) from None
            except ValueError:
                return Verdict(0, f"Your formula has no real value{_at(point)}.")
            if result == Fit.OFF:
                return Verdict(0, f"Your formula gives the wrong value{_at(point)}.")
            worst = max(worst, result)
        if worst > Fit.SHORT:
            return Verdict(0, f"This is close, but a decimal is off. {CLOSE_ADVICE}")
        message = "This is right as far as it goes. Use fractions and roots, or more digits."
        return Verdict(PARTIAL_CREDIT, message, rounding=True) if worst else Verdict(1)


def _undeclared(text: str, declared: tuple[str, ...]) -> list[str]:
    """The words that are neither functions, constants nor spellings of a declared variable."""
    words = filter(None, _WORD.findall(text))
    spellings = {spelling for name in declared for spelling in spellings_of(name)}
    return [w for w in words if w not in spellings and (w.lower() not in BUILT_IN or w in "cC")]


def _at(point: Point) -> str:
    values = ",\\ ".join(f"{name_tex(name)} = {value:.3g}" for name, value in point.items())
    return f" at ${values}$" if values else ""
