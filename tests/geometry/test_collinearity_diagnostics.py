import numpy as np
import pytest
from numpy.testing import assert_allclose

from geomreg_edu.geometry.collinearity_diagnostics import CollinearityDiagnostics
from tests.geometry import exact


def first_relation(X):
    diagnostics = CollinearityDiagnostics(X, X[:, 0])
    (relation,) = diagnostics.near_relations([[j] for j in range(X.shape[1])], 5, 1)
    return relation


@pytest.mark.parametrize("n", [50, 60, 100, 400])
def test_a_near_relation_leaves_out_columns_that_help_only_by_chance(n):
    rng = np.random.default_rng(n)
    for _ in range(20):
        X = rng.standard_normal((n, 40))
        X[:, 39] = X[:, 0] + X[:, 1] + 0.1 * rng.standard_normal(n)
        relation = first_relation(X)
        assert {relation.subject, *relation.weights} == {0, 1, 39}


def test_a_near_relation_keeps_a_small_term_and_a_pair_that_only_helps_together(rng):
    X = rng.standard_normal((100, 12))
    X[:, 3] = X[:, 2] + 0.1 * rng.standard_normal(100)
    X[:, 11] = X[:, 0] + 0.02 * X[:, 1] + X[:, 2] - X[:, 3] + 0.005 * rng.standard_normal(100)
    relation = first_relation(X)
    assert {relation.subject, *relation.weights} >= {0, 1, 2, 3, 11}
    design = exact.with_ones(X[:, list(relation.weights)])
    truth = np.linalg.lstsq(design, X[:, relation.subject])[0]
    assert_allclose([relation.constant, *relation.weights.values()], truth, atol=1e-9)


def test_the_vif_of_one_column(rng):
    X = exact.ill_conditioned(rng, 12, 4, 1e3)
    diagnostics = CollinearityDiagnostics(X, rng.standard_normal(12))
    assert_allclose([diagnostics.generalised_vif([j]) for j in range(4)], exact.vif(X))
