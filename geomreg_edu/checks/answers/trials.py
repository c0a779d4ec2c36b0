"""Try a learner's function on a part's inputs, and keep what it returned as plain JSON."""

import inspect
import math
import warnings
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np

from geomreg_edu.checks.answers.serialize import MAX_TEXT, NOT_FINITE, is_blank, store
from geomreg_edu.checks.answers.typed_maths import Reading, read_numbers
from geomreg_edu.checks.parsing.unreadable import Unreadable


def pack(argument: Any) -> Any:
    """An argument as JSON. An array keeps its shape and type, so it can be made afresh."""
    if not isinstance(argument, np.ndarray):
        return store(argument)
    # Sizes are fixed, since numpy's default integer is shorter in a browser.
    array = argument.astype({"i": "int64", "b": "bool"}.get(argument.dtype.kind, "float64"))
    return {"array": array.ravel().tolist(), "shape": list(array.shape), "type": array.dtype.name}


def unpack(argument: Any) -> Any:
    if not isinstance(argument, dict):
        return store(argument)  # a copy, which the function is free to change
    return np.array(argument["array"], argument["type"]).reshape(argument["shape"])


def run(function: Callable[..., Any], inputs: list[list[Any]]) -> list[dict[str, Any]]:
    """For each input, ``{"value": ...}`` or ``{"error": ...}``."""
    outputs = []
    with warnings.catch_warnings(), np.errstate(all="ignore"):
        warnings.simplefilter("ignore")
        for arguments in inputs:
            try:
                outputs.append({"value": store(function(*map(unpack, arguments)))})
            except (Exception, SystemExit) as error:
                outputs.append({"error": f"{type(error).__name__}: {error}"[:300]})
    return outputs


def store_function(form: dict[str, Any], answer: Any) -> Any:
    """A function as its outputs and source. The starter code, which returns nothing, is blank."""
    if isinstance(answer, dict) and isinstance(answer.get("outputs"), list):
        outputs = [
            _stored_output(output) for output in answer["outputs"][: len(form["inputs"]) + 1]
        ]
        return {"outputs": outputs, "source": str(answer.get("source", ""))[:MAX_TEXT]}
    if not callable(answer):
        return store(answer)
    outputs = run(answer, form["inputs"])
    unwritten = ("NotImplementedError",)
    if all(
        is_blank(o["value"]) if "value" in o else o["error"].startswith(unwritten) for o in outputs
    ):
        return None
    source = ""
    with suppress(OSError, TypeError):  # A built-in, or a function made by exec, has no source.
        source = inspect.getsource(answer)
    return {"outputs": outputs, "source": source[:MAX_TEXT]}


def _stored_output(output: Any) -> dict[str, Any]:
    """An output from a record, held to the same limits as one made here."""
    if isinstance(output, dict) and "value" in output:
        return {"value": store(output["value"])}
    return {"error": str(output.get("error") if isinstance(output, dict) else None)[:300]}


def read_outputs(form: dict[str, Any], stored: Any) -> Reading:
    if not isinstance(stored, dict):
        name = form["name"]
        raise Unreadable(f"Where is your function? Pass {name} itself, with no quotes or brackets.")
    outputs = stored["outputs"]
    if len(outputs) != len(form["inputs"]):
        raise Unreadable("These outputs are not for this exercise. Can you run the check again?")
    errors = sum("error" in output for output in outputs)
    raised = f"; it raised an error on {errors}" if errors else ""
    return Reading(outputs, f"a function, tried on {len(outputs)} inputs{raised}")


def same(output: Any, expected: Any, tolerance: float) -> bool:
    """Whether two stored outputs agree: numbers within `tolerance`, and a row like a column."""
    got, wanted = as_floats(output), as_floats(expected)
    if wanted is None and isinstance(expected, list) and isinstance(output, list):
        pairs = zip(output, expected, strict=False)
        return len(output) == len(expected) and all(same(a, b, tolerance) for a, b in pairs)
    if got is None or wanted is None:
        return output == expected and not isinstance(output, dict)
    scale = np.abs(wanted[np.isfinite(wanted)]).max(initial=0)
    floor = tolerance * (min(scale, 1) if scale > math.sqrt(tolerance) else 1)
    got, wanted = got.squeeze(), wanted.squeeze()
    return got.shape == wanted.shape and np.allclose(got, wanted, tolerance, floor, equal_nan=True)


def as_floats(output: Any) -> np.ndarray | None:
    """A stored output as an array, or None if it is not a block of numbers."""

    def number(entry: Any) -> Any:
        if isinstance(entry, list):
            return [number(inner) for inner in entry]
        if isinstance(entry, str) and entry not in NOT_FINITE:  # a fraction or a root
            return read_numbers({"shape": [], "digits": 3}, entry).value.entries[0].value
        return float(entry)

    try:
        return np.array(number(output))
    except (TypeError, ValueError):
        return None
