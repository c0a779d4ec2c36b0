import numpy as np
from numpy.testing import assert_array_equal

from geomreg_edu.geometry._kernel.compensated import fast_two_sum, split, two_product, two_sum
from tests.geometry.exact import fractions


def test_nothing_is_lost(rng):
    a, b = rng.standard_normal((2, 50)) * 10.0 ** rng.integers(-9, 9, (2, 50))
    assert_array_equal(fractions(np.array(two_sum(a, b))).sum(axis=0), fractions(a) + fractions(b))
    small = a * rng.uniform(-1, 1, 50)
    total = fractions(np.array(fast_two_sum(a, small))).sum(axis=0)
    assert_array_equal(total, fractions(a) + fractions(small))
    products = np.array([two_product(*pair) for pair in zip(a, b, strict=True)])
    assert_array_equal(fractions(products).sum(axis=1), fractions(a) * fractions(b))
    assert_array_equal(fractions(split(a, np.abs(a).max(), 20, 2)).sum(axis=0), fractions(a))
