"""An error in an author's function is kept from the learner, and shown by the audit."""

import numpy as np
import pytest

from geomreg_edu.checks import Equals, Example, Function, Holds, Number, Problem, Vector, declare
from geomreg_edu.checks.audit import audit


def declared(make):
    @declare("sample", "Sample")
    def build(draw):
        parts = {"first": Vector([1, 2]), "second": make()}
        return Problem(locals(), statement="Go.", parts=parts, hints=["Go."], solution="")

    return build


def inputs(random, size):
    return random.integers(2, 1, 9)


def double(v):
    return 2 * v


def tiny(v):
    return v / 1e9


@pytest.mark.parametrize(
    ("make", "fault"),
    [
        (lambda: Number(3, follow=lambda first: first[2]), "follow raises IndexError"),
        (lambda: Number(3, follow=lambda first: 3 if first[0] == 1 else len(1)), "TypeError"),
        (lambda: Number(3, diagnose=lambda x: None if x == 3 else x[0]), "IndexError"),
        (lambda: Vector([1, 2], diagnose=lambda v: v @ [1, 2, 3]), "diagnose raises ValueError"),
        (lambda: Number(3, picture=lambda: None), "picture raises TypeError"),
        (lambda: Example(1, such_that=[Holds(lambda x: x == 1 or {}[x], ".")]), "KeyError"),
        (lambda: Example([1, 2], such_that=[Equals(lambda v: v[2], 0, ".")]), "condition 1 raises"),
        (lambda: Function(double, inputs=inputs, accept=lambda w: True), "accept raises TypeError"),
        (lambda: Function(tiny, inputs=inputs), "returning zeros earns marks"),
    ],
)
def test_the_audit_reports_what_a_check_hides(make, fault):
    found = declared(make)
    assert fault in audit(found, [])[0]
    exercise = found.exercise()
    part = exercise.parts["second"]
    # The answer must be read and judged, or the author's function would never be called.
    wrong = (lambda v: v + 1) if isinstance(part, Function) else part.floats + 7
    feedback = exercise.mark({"first": "5 6", "second": wrong})["second"]
    assert feedback.status == "wrong"
    assert feedback.scene() is None


def test_a_singular_value_is_no_fault():
    found = declared(lambda: Number(1, follow=lambda first: 1 / int(first[0])))
    assert audit(found, []) == []
    assert found.exercise().mark({"first": "0 0", "second": "7"})["second"].status == "wrong"


def test_an_odd_output_never_stops_a_check():
    part = Function(lambda v: (v, "ok"), inputs=inputs, accept=lambda out, v: out[0].any())
    assert part.check(lambda v: (None, "ok")).status == "wrong"


@pytest.mark.parametrize(
    "make",
    [
        lambda: Problem({}, statement="Go.", parts={}, hints=[], solution=""),
        lambda: Problem({}, statement=("Go.",), parts={"a": Number(1)}, hints=[], solution=""),
        lambda: declare("sample", "Sample")(lambda draw: None).exercise(),
        lambda: Example(1, such_that=[]),
        lambda: Example(1, such_that=[np.any]),
        lambda: Number(1, points=float("nan")),
        lambda: Number(1, digits=0),
    ],
)
def test_what_could_not_be_marked_is_refused_where_it_is_written(make):
    with pytest.raises(ValueError, match=r"Give|return Problem"):
        make()
