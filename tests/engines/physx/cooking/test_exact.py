"""The arithmetic that is the same on every processor, against numpy's own and against whole numbers."""

from fractions import Fraction

import numpy as np
import pytest

from simadvisor.engines.physx.constants import tolerances
from simadvisor.engines.physx.cooking import exact


def test_sines_and_cosines_agree_with_numpys():
    angles = np.linspace(-40, 40, 1001)
    assert np.array(exact.sine_and_cosine(angles)) == pytest.approx(
        np.array([np.sin(angles), np.cos(angles)]), abs=1e-13
    )


@pytest.mark.parametrize("sides", [(1, 2, 3), (1, 1, 5), (2, 2, 2), (1, 1e-4, 0), (0, 0, 0)])
def test_the_eigenvectors_are_a_rotation_that_makes_the_matrix_diagonal(sides):
    turn = np.linalg.qr(np.random.default_rng(0).normal(size=(3, 3)))[0]
    matrix = turn @ np.diag(sides) @ turn.T
    values, axes = exact.eigen(matrix)
    assert axes @ matrix @ axes.T == pytest.approx(np.diag(values), abs=1e-8)
    assert axes @ axes.T == pytest.approx(np.eye(3)) and np.linalg.det(axes) == pytest.approx(1)


@pytest.mark.parametrize(
    "bits", [(tolerances.TURN_BITS, tolerances.LOCAL_BITS), (tolerances.DIRECTION_BITS, tolerances.POINT_BITS)]
)
def test_a_product_of_shortened_numbers_is_not_rounded_at_all(bits):
    rng = np.random.default_rng(0)
    first = exact.shortened(rng.uniform(-1, 1, (20, 3)), bits[0], 1.0)
    second = exact.shortened(rng.uniform(-1000, 1000, (3, 20)), bits[1], 1000.0)
    fractions = np.vectorize(Fraction, otypes=[object])
    assert (fractions(first @ second) == fractions(first).dot(fractions(second))).all()


@pytest.mark.parametrize("written", [0.31, 0.0203, 0.00625, -0.00625, 0.0, 12.5])
def test_a_number_that_a_person_wrote_is_not_on_a_boundary(written):
    assert len(set(exact.snapped(written + np.array([-1e-6, 0, 1e-6]), 1e-4))) == 1


@pytest.mark.parametrize(
    "shapes",
    [
        ((3, 3), (3, 900)),
        ((4, 2), (300, 2, 3)),
        ((10, 46, 3, 3), (46, 3, 3)),
        ((9, 1, 3, 3), (1, 80, 3, 9)),
        ((10, 0, 4, 4), (0, 4, 4)),
    ],
)
def test_a_product_is_numpys_for_any_batches(shapes):
    rng = np.random.default_rng(0)
    first, second = (rng.integers(-9, 9, shape).astype(float) for shape in shapes)
    assert np.array_equal(exact.product(first, second), first @ second)
