"""A Python function, judged by what it returns on generated inputs and on edge cases."""

import inspect
import json
import re
import textwrap
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

import numpy as np

from geomreg_edu.checks.answers import trials
from geomreg_edu.checks.authoring.draws import Random
from geomreg_edu.checks.judging.part import PARTIAL_CREDIT, Mistake, Part, Verdict, attempt
from geomreg_edu.checks.markdown import literal

_HEADER = "import numpy as np\n\n\n"
_SIGNATURE = re.compile(r"(def \w+)\(.*?\)(?: -> [^:]+)?:", re.DOTALL)


class Function(Part):
    """A function that returns what the key returns.

    Parameters
    ----------
    key
        The model function. It may use `np`, and imports anything else inside itself.
    inputs
        ``inputs(random, size)`` gives the argument, or a tuple of them, for a size from 1 to 8.
    edges
        Further arguments of the same form, each under a few words that describe it.
    mistakes
        Each value is a function that makes the slip.
    accept
        For a task with many right outputs: ``accept(output, *arguments)`` says if one is right.
    tolerance
        The error allowed, relative to the size of the output.
    """

    def __init__(
        self,
        key: Callable[..., Any],
        prompt: str = "",
        *,
        inputs: Callable[[Random, int], Any],
        edges: dict[str, Any] | None = None,
        mistakes: Sequence[Mistake] = (),
        accept: Callable[..., Any] | None = None,
        tolerance: float = 1e-6,
        points: float = 1,
    ) -> None:
        super().__init__(key, prompt, points=points, mistakes=mistakes)
        self.generate, self.edges = inputs, edges or {}
        self.accept, self.tolerance = accept, tolerance
        self._outputs: dict[Any, list[dict[str, Any]]] = {}

    @cached_property
    def inputs(self) -> list[list[Any]]:
        random = Random(self.seed)
        cases = [*(self.generate(random, size) for size in range(1, 9)), *self.edges.values()]
        tuples = (case if isinstance(case, tuple) else (case,) for case in cases)
        return [[trials.pack(argument) for argument in case] for case in tuples]

    def outputs(self, function: Callable[..., Any]) -> list[dict[str, Any]]:
        if function not in self._outputs:
            self._outputs[function] = trials.run(function, self.inputs)
        return self._outputs[function]

    def describe(self) -> dict[str, Any]:
        name, parameters = self.key.__name__, ", ".join(inspect.signature(self.key).parameters)
        return {
            "kind": "code",
            "reads": "outputs",
            "help": f"Write the Python function {name}({parameters}).",
            "placeholder": "",
            "name": name,
            "starter": f"{_HEADER}def {name}({parameters}):\n    ...\n",
            "inputs": self.inputs,
        }

    def givens(self) -> tuple[list[str], Any]:
        return [self.template], self.inputs

    def answer_for(self, value: Any) -> Any:
        return value

    @property
    def model_answer(self) -> str:
        """The key's source, without the annotations of its first line."""
        source = textwrap.dedent(inspect.getsource(self.key))
        parameters = inspect.signature(self.key).parameters.values()
        plain = inspect.Signature([p.replace(annotation=p.empty) for p in parameters])
        return _HEADER + _SIGNATURE.sub(lambda match: f"{match[1]}{plain}:", source, count=1)

    @property
    def shown_key(self) -> str:
        return f"for example,\n\n```python\n{self.model_answer}```"

    def confusable(self) -> list[Mistake]:
        return []  # Fresh inputs cannot hide a slip in every case at once; the audit makes sure.

    def recognise(self, given: list[dict[str, Any]], mistake: Mistake) -> bool:
        pairs = zip(given, self.outputs(mistake.value), strict=True)
        return all(self._agree(output, wanted) for output, wanted in pairs)

    def verdict(self, given: list[dict[str, Any]], earlier: Any) -> Verdict:
        direct = self.judge(given, self.key)
        for mistake in self.mistakes if direct.credit < 1 else ():
            if self.recognise(given, mistake):
                message = f"{self.fill(mistake.message)} {direct.message}"
                return Verdict(max(mistake.credit, direct.credit), message, mistake.name)
        return direct

    def judge(self, given: list[dict[str, Any]], key: Any) -> Verdict:
        expected = self.outputs(key)
        failed = [i for i, output in enumerate(given) if not self._passes(i, output, expected[i])]
        if not failed:
            return Verdict(1, f"It is right on all {len(given)} inputs.")
        smallest = min(failed, key=lambda i: len(json.dumps(self.inputs[i])))
        generated = len(given) - len(self.edges)
        what = f", {list(self.edges)[smallest - generated]}," if smallest >= generated else ""
        names = inspect.signature(key).parameters
        pairs = zip(names, map(trials.unpack, self.inputs[smallest]), strict=False)
        call = ", ".join(f"{name} = {_short(argument)}" for name, argument in pairs)
        noise = self.tolerance**1.5  # `trials.same` never tells anything smaller from zero.
        got, wanted = (_outcome(outputs[smallest], noise) for outputs in (given, expected))
        should = "" if self.accept else f" It should have {wanted}."
        message = (
            f"It fails on {len(failed)} of {len(given)} inputs. The smallest{what} is "
            f"{literal(call)}, where it {got}.{should}"
        )
        return Verdict(PARTIAL_CREDIT if min(failed) >= generated else 0, message)

    def _passes(self, index: int, output: dict[str, Any], expected: dict[str, Any]) -> bool:
        if not self.accept or "error" in output or "error" in expected:
            return self._agree(output, expected)
        if type(_revived(output.get("value"))) is not type(_revived(expected["value"])):
            return False
        with suppress(AttributeError):  # A learner's tuple may hold anything in place of an array.
            return bool(attempt(self.accepts, index, output.get("value")))
        return False

    def accepts(self, index: int, output: Any) -> bool:
        """What the author's `accept` says of a stored output, for the input with this index."""
        arguments = map(trials.unpack, self.inputs[index])
        return bool(self.accept and self.accept(_revived(output), *arguments))

    def _agree(self, output: dict[str, Any], expected: dict[str, Any]) -> bool:
        if "error" in output or "error" in expected:
            raised = [o["error"].partition(":")[0] for o in (output, expected) if "error" in o]
            return len(raised) == 2 and raised[0] == raised[1]
        return trials.same(output.get("value"), expected["value"], self.tolerance)


def _revived(output: Any) -> Any:
    array = trials.as_floats(output)
    if array is None and isinstance(output, list):
        return [_revived(entry) for entry in output]
    return output if array is None else array


def _outcome(output: dict[str, Any], noise: float) -> str:
    if "error" in output:
        return f"raised {literal(str(output['error'])[:300])}"
    return f"returned {literal(_short(output.get('value'), noise))}"


def _short(value: Any, noise: float = 0.0) -> str:
    def plain(entry: Any) -> str:
        if isinstance(entry, list):
            return f"[{', '.join(map(plain, entry))}]"
        if not isinstance(entry, float):
            return str(entry)
        return "0" if abs(entry) <= noise else f"{entry:.{12 if entry.is_integer() else 7}g}"

    text = plain(value.tolist() if isinstance(value, np.ndarray) else value)
    return text if len(text) <= 400 else text[:400] + "…"
