"""Numbers as text, in Python and in a browser."""

import math

import numpy as np
import pytest

from geomreg_edu.figures.trace.number_formats import write
from tests.figures.driving import in_browser
from tests.figures.inputs import AWKWARD


@pytest.mark.parametrize(
    ("value", "spec", "text"),
    [
        (-1.5, ".2f", "−1.50"),
        (-1e-17, ".2f", "0.00"),
        (0.125, ".2f", "0.13"),
        (7.5, ".2t", "7.5"),
        (-0.001, ".2t", "0"),
        (100, ".0t", "100"),
        (100, ".2t", "100"),
        (2, "+.1f", "+2.0"),
        (0.256, ".0%", "26%"),
        (0.012345, ".3g", "0.0123"),
        (-3.2e-9, ".2g", "−3.2×10⁻⁹"),
        (4.5e12, ".0f", "4.50×10¹²"),
        (math.inf, ".1f", "∞"),
    ],
)
def test_writing_numbers(value, spec, text):
    assert write(value, spec) == text


def test_a_browser_writes_numbers_alike(page):
    random = np.random.default_rng(0)
    values = [
        *AWKWARD,
        0.125,
        2.5,
        *(random.normal(size=300) * 10.0 ** random.integers(-12, 12, 300)),
    ]
    cases = [(v, spec) for v in values for spec in (".0f", ".2f", "+.3f", ".3g", ".1%", ".2t")]
    theirs = in_browser(
        page, "number_formats.js", "given.map(([v, spec]) => write(v, spec))", cases
    )
    assert theirs == [write(value, spec) for value, spec in cases]
