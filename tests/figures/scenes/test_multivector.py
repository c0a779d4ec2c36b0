import numpy as np
import pytest

import geomreg_edu as gr


def test_opens_on_the_worked_example():
    values = gr.figures.multivector().values()
    assert values["residual"] == pytest.approx([1 / 5, -1 / 10, -2 / 5, 3 / 10])
    assert values["coordinates"] == pytest.approx([0, 30**0.5 / 10])


def test_every_turn_of_the_basis_gives_the_residual(states):
    X = np.random.default_rng(1).normal(size=(4, 2))
    for inputs, values in states(gr.figures.multivector.scene(X, [1, 3, 2, 5])):
        N = values["basis"]
        assert pytest.approx(np.eye(2)) == N.T @ N
        assert pytest.approx(np.eye(4) - gr.projector(X)) == N @ N.T
        assert values["residual"] == pytest.approx(gr.residual(X, inputs["y"]), abs=1e-9)


def test_refuses_dependent_columns():
    with pytest.raises(ValueError, match="independent"):
        gr.figures.multivector(np.ones((4, 2)))


def test_shadows_add_up_to_the_residual_only_at_right_angles(states):
    for inputs, values in states(gr.figures.skewed_basis.scene()):
        r = np.array(inputs["r"])
        shadows = [gr.projector(axis) @ r for axis in values["axes"].T]
        assert values["added"] == pytest.approx(sum(shadows))
        assert np.allclose(values["added"], r) == (inputs["angle"] == 90)


def test_skewed_basis_opens_on_the_worked_example():
    z1, z2 = np.array([[1, -2, 1, 0], [2, -3, 0, 1]])
    N = np.column_stack([z1 / 6**0.5, np.array([2, -1, -4, 3]) / 30**0.5])
    figure = gr.figures.skewed_basis()
    assert figure.r == pytest.approx(N.T @ [1, 3, 2, 5])
    assert figure.angle == round(np.degrees(np.arccos(z1 @ z2 / 84**0.5)))


def test_shadows_are_the_wedge_product_whatever_the_shear(states):
    for inputs, values in states(gr.figures.wedge_shadows.scene()):
        assert values["wedge"] == pytest.approx(gr.wedge(inputs["a"], inputs["b"]), abs=1e-12)
        assert values["area"] == pytest.approx(gr.volume(values["edges"]))
        assert values["area"] == pytest.approx(np.linalg.norm(values["wedge"]))
