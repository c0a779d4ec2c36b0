"""The rules of rounding, against Python's decimal module."""

from decimal import ROUND_HALF_EVEN, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from geomreg_edu.checks import Number, Vector, exercise

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=300)
keys = st.builds(
    lambda top, bottom, power: Fraction(top, bottom) * Fraction(10) ** power,
    st.integers(-9999, 9999).filter(bool),
    st.integers(1, 999),
    st.integers(-12, 12),
)


def rounding(key, digits, mode=ROUND_HALF_UP):
    return Context(digits, mode).divide(Decimal(key.numerator), Decimal(key.denominator))


@pytest.mark.parametrize(
    ("key", "answer", "status"),
    [
        (7 / 6, "1.167", "correct"),
        (7 / 6, "1.17", "correct"),
        (7 / 6, "1.170", "correct"),
        (7 / 6, "1.2", "partial"),
        (7 / 6, "1.166", "partial"),
        (7 / 6, "1.18", "wrong"),
        (7 / 6, "6/5", "wrong"),
        (0.7525, "0.75", "partial"),
        (0.7525, 0.75, "partial"),
        (0.7525, "0.750", "wrong"),
        (0.7525, "0.752", "correct"),
        (0.7525, "0.753", "correct"),
        (0.75, "1 - 0.2475", "wrong"),
        (1.2004, 1.2, "correct"),
        (0.9996, "1.00", "correct"),
        (0.996, "1", "partial"),
        (0.59, "1", "wrong"),
        (0.3, "0", "wrong"),
        (0.03, "0.0", "wrong"),
        (19.64, "20", "partial"),
        (19, "20", "wrong"),
        (0.3, 0.1 + 0.2, "correct"),
        (0, 3e-16, "correct"),
        (0, "0.001", "wrong"),
        (1e-12, 0, "wrong"),
        (1e-12, 2e-12, "wrong"),
    ],
)
def test_rules(key, answer, status):
    assert Number(key).check(answer).status == status


def test_too_few_digits_are_asked_for():
    assert "more digits" in Number(7 / 6).check("1.2").message
    assert Number(7 / 6, digits=5).check("1.167").status == "partial"
    assert Number(7 / 6, digits=2).check("1.2").status == "correct"


def test_exact_numbers_take_no_rounding():
    count = Number(12345, exact=True)
    assert [count.check(a).status for a in ("12345", 12345.0, "12300", "12346")] == [
        "correct",
        "correct",
        "wrong",
        "wrong",
    ]


def test_noise_is_measured_against_the_other_entries_only_at_zero():
    assert Vector([1e6, 0]).check([1e6, 1e-9]).status == "correct"
    assert Vector([1e-9, 0]).check([1e-9, 1e-9]).status == "wrong"
    assert Vector([1e3, 1e-6]).check([1e3, 2e-6]).status == "wrong"


@seeded
@given(keys, st.integers(3, 17), st.sampled_from([ROUND_HALF_UP, ROUND_HALF_EVEN]))
def test_every_correct_rounding_passes(key, digits, mode):
    decimal = rounding(key, digits, mode)
    for answer in (f"{decimal:f}", f"{decimal:e}", float(decimal)):
        assert Number(key).check(answer).status == "correct"


@seeded
@given(keys, st.integers(3, 5), st.sampled_from([-2, -1, 1, 2]))
def test_a_wrong_last_digit_does_not_pass(key, digits, step):
    decimal = rounding(key, digits)
    wrong = decimal + step * Decimal(1).scaleb(decimal.adjusted() - digits + 1)
    roundings = {
        rounding(key, d, mode) for d in range(3, 8) for mode in (ROUND_HALF_UP, "ROUND_HALF_DOWN")
    }
    assume(wrong not in roundings)
    assert Number(key).check(f"{wrong:e}").status != "correct"


@seeded
@given(keys)
def test_two_digits_are_partly_right(key):
    assume(rounding(key, 2) not in (rounding(key, 3), rounding(key, 3, "ROUND_HALF_DOWN")))
    short = rounding(key, 2)
    assert Number(key).check(f"{short:.1e}").status == "partial"


@pytest.mark.parametrize(
    ("id", "variant", "part", "answer", "mistake"),
    [
        ("f-for-a-group", None, "chance", "0.1", "of-full-model"),  # The key is 1/11.
        ("sum-need-not-vanish", None, "slope", "1.1", "ratio-of-means"),  # 17/15
        ("break-even", 4, "level", "144.5", "intercept-not-counted"),  # 144
    ],
)
def test_a_mistake_in_full_outranks_a_rounding_of_the_key(id, variant, part, answer, mistake):
    feedback = exercise(id, variant).parts[part].check(answer)
    assert (feedback.status, feedback.mistake) == ("wrong", mistake)
    assert "If you only rounded" in feedback.message


def test_a_rounding_of_both_key_and_mistake_is_not_called_right():
    part = exercise("adjusted-r2").parts["adj_r2"]  # 0.703, and 0.683 by a mistake
    feedback = part.check("0.7")
    assert (feedback.credit, feedback.mistake) == (0.5, None)
    assert "could be the right answer or a common slip" in feedback.message
    assert "right as far as it goes" in part.check("0.70").message
