"""Try an exercise as learners will, and list its faults. The author's safety net."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import product
from typing import Any

import numpy as np

from geomreg_edu.checks.answers.typed_maths import Reading
from geomreg_edu.checks.authoring import formatting
from geomreg_edu.checks.judging.numeric_part import Numeric, floats
from geomreg_edu.checks.judging.part import Part, attempt
from geomreg_edu.checks.kinds.python_function import Function
from geomreg_edu.checks.markdown import to_html
from geomreg_edu.checks.variants.declaration import Declaration, Exercise

# More draws than this for a variant, on average, makes an exercise slow to pin.
MEAN_DRAWS = 12


def audit(declaration: Declaration, variants: Iterable[int]) -> list[str]:
    """The faults of an exercise, with the book's numbers and in these variants. Empty if none."""
    made = [declaration.exercise(variant) for variant in [None, *variants]]
    faults = [
        f"{one.id}, variant {one.variant}: {fault}"
        for index, one in enumerate(made)
        for fault in (*_marking_faults(one, draw=index < 3), *_text_faults(one, render=index < 3))
    ]
    return faults + [f"{declaration.id}: {fault}" for fault in _pool_faults(made)]


def model_answers(exercise: Exercise) -> dict[str, Any]:
    """The model answers as `check` takes them: text, or the function that a source defines."""
    return {name: _model(part) for name, part in exercise.parts.items()}


def _model(part: Part) -> Any:
    if not isinstance(part, Function):
        return part.model_answer
    namespace: dict[str, Any] = {}
    exec(part.model_answer, namespace)  # the author's own source
    return namespace[part.form["name"]]


def _marking_faults(exercise: Exercise, draw: bool) -> Iterator[str]:
    if exercise.mark(dict.fromkeys(exercise.parts, "")).score:
        yield "a blank earns marks"
    for name, part in exercise.parts.items():
        if errors := list(_hidden_errors(exercise, part, draw)):
            yield from (f"{name}: {error}" for error in errors)
            continue
        forms = {"the model answer": _model(part)}
        if isinstance(part, Numeric):
            forms |= {"the exact key": part.key, "the key as floats": part.floats}
            forms["the rounded key"] = part.answer_for(part.key)
            yield from (f"{name}: {fault}" for fault in _key_faults(exercise, part))
        if isinstance(part, Function):
            yield from (f"{name}: {fault}" for fault in _output_faults(part))
        for form, answer in forms.items():
            feedback = part.check(json.loads(json.dumps(part.store(answer))))
            if feedback.status != "correct":
                yield f"{name}: {form} does not pass: {feedback}"
        # The book's own numbers are fixed, and may hide a mistake that every variant shows.
        hidden = part.confusable() if exercise.variant is None and exercise.has_variants else []
        for mistake in (mistake for mistake in part.mistakes if mistake not in hidden):
            answers = [part.answer_for(mistake.value)]
            if isinstance(part, Numeric):
                answers.append(mistake.value)
            for feedback in map(part.check, answers):
                if feedback.mistake != mistake.name or feedback.credit >= 1:
                    yield f"{name}: the mistake {mistake.name!r} is not recognised: {feedback}"


def _key_faults(exercise: Exercise, part: Numeric) -> Iterator[str]:
    if 0 < np.abs(part.floats).max() < 1e-11 and not all(
        map(formatting.is_exact, formatting.entries(part.key).flat)
    ):
        yield "the key looks like rounding error; if it is zero, give 0"
    if part.follow:
        keys = [exercise.parts[name].as_earlier(None, True).key for name in part.follows]
        if part.check(attempt(part.follow, *keys)).status != "correct":
            yield "`follow` does not give the key from the earlier keys"


def _hidden_errors(exercise: Exercise, part: Part, draw: bool) -> Iterator[str]:
    """The errors in an author's functions, which a check keeps from the learner."""
    if isinstance(part, Function) and part.accept:
        outputs = enumerate(part.outputs(part.key))
        cases = [(index, output["value"]) for index, output in outputs if "value" in output]
        yield from _errors("accept", part.accepts, cases)
    if not isinstance(part, Numeric):
        return
    for name, function in part.callbacks().items():
        if draw or name != "picture":
            yield from _errors(name, function, [(value,) for value in _likely_values(part)])
    if part.follow:
        earlier = [_likely_values(exercise.parts[name]) for name in part.follows]
        yield from _errors("follow", part.follow, list(product(*earlier)))


def _likely_values(part: Any) -> list[Any]:
    """The key, a plainly wrong answer and the mistakes, as an author's function gets them."""
    offsets = np.arange(1, part.floats.size + 1).reshape(part.shape)
    arrays = [part.floats, part.floats / 2 + offsets / 7, *(floats(m.value) for m in part.mistakes)]
    readings = (part.read(array) for array in arrays)
    values = (part.usable(one.value) for one in readings if isinstance(one, Reading))
    return [value for value in values if value is not None]


def _errors(name: str, function: Callable[..., Any], cases: list[tuple[Any, ...]]) -> Iterator[str]:
    """A value may be singular or out of range. Other errors are faults, as is failing on all."""
    errors = []
    for arguments in cases:
        try:
            with np.errstate(all="ignore"):
                function(*arguments)
        except Exception as error:
            errors.append(error)
    if len(errors) < len(cases):
        errors = [one for one in errors if not isinstance(one, ArithmeticError | ValueError)]
    if errors:
        yield f"{name} raises {type(errors[0]).__name__}: {errors[0]}"


def _output_faults(part: Function) -> Iterator[str]:
    outputs = part.outputs(part.key)
    if "unusable" in json.dumps(outputs):
        yield "the key must return numbers, text, arrays or tuples of them, within the limits"
    for output in outputs[: len(outputs) - len(part.edges)]:
        if "error" in output:
            yield f"the key raises {output['error']}"
    if part.check({"outputs": [_zeroed(output) for output in outputs]}).credit:
        yield "returning zeros earns marks; use inputs with larger outputs, or a lower tolerance"


def _zeroed(output: Any) -> Any:
    """A stored output with zero for every number in it."""
    if isinstance(output, dict):
        return {name: _zeroed(value) for name, value in output.items()}
    if isinstance(output, list):
        return [_zeroed(entry) for entry in output]
    return 0 if isinstance(output, int | float) else output


def _text_faults(exercise: Exercise, render: bool) -> Iterator[str]:
    if not exercise.hints or isinstance(exercise.problem.hints, str):
        yield "give a list of hints"
    json.dumps(exercise.public(), allow_nan=False)
    messages = [part.fill(m.message) for part in exercise.parts.values() for m in part.mistakes]
    for text in (str(exercise), exercise.worked, *exercise.hints, *messages):
        if found := re.search(
            r"<<|[\x00-\x09\x0b-\x1f]|Fraction\(\d+, ", re.sub(r"(?s)```.*?```", "", text)
        ):
            yield f"stray {found[0]!r} (is the string raw?) in: {text[:80]}"
        prose = (
            re.sub(r"(?s)<code.*?</code>|\\\(.*?\\\)|\\\[.*?\\\]", "", to_html(text))
            if render
            else ""
        )
        if found := re.search(r".{0,30}(\\[a-zA-Z]|\$(?!\d)).{0,30}", prose):
            yield f"maths that will not be typeset: {found[0]}"


def _pool_faults(made: list[Exercise]) -> Iterator[str]:
    if len({tuple((name, part.points) for name, part in one.parts.items()) for one in made}) > 1:
        yield "its variants differ in their parts or points"
    questions: dict[str, str] = {}
    for one in made:
        if questions.setdefault(one.fingerprint, str(one)) != str(one):
            yield "two questions share a fingerprint; show every given through <<...>>"
            break
    if len(made) > 4 and made[0].has_variants and len({one.fingerprint for one in made}) == 1:
        yield "its variants all show the same numbers"
    if len(made) > 50 and np.mean([one.attempt + 1 for one in made]) > MEAN_DRAWS:
        yield f"it takes over {MEAN_DRAWS} draws to find a variant; draw good numbers directly"
