"""Arithmetic whose result is the same on every processor.

Posing is chaotic, so a difference in the last bit grows into another estimate. BLAS, LAPACK and numpy's sines pick
their code by the processor, and each rounds in its own way. What is here uses only operations that IEEE 754 defines,
in a fixed order, or hands BLAS numbers so short that it has nothing to round.
"""

from __future__ import annotations

import math

import numpy as np

# Where between two grid points a value starts to round up. People write halves, but never this.
_ROUNDS_UP = 0.536271828
_DECADES = np.array([float(f"1e{power}") for power in range(-30, 31)])
_STEP_SHARE = 1e-4  # Of its size: the step to which a mesh is rounded where every digit would count.
_WORTH_TURNING = 512  # Smaller arrays take longer to transpose than that saves.
_MANTISSA = 52
_TAYLOR_TERMS = 14  # Enough for the last bit, up to half a turn.
_SINE_AND_COSINE = np.array(
    [[(-1) ** term / math.factorial(2 * term + odd) for odd in (1, 0)] for term in reversed(range(_TAYLOR_TERMS))]
)
_JACOBI_SWEEPS = 8
_DIAGONAL = 1e-9  # An entry under this share of a matrix's trace counts as zero.


def snapped(values: np.ndarray, step: float | np.ndarray) -> np.ndarray:
    """Rounds to multiples of `step`. With a power of ten, a value that a person wrote is far from any boundary."""
    return np.sign(values) * np.floor(np.abs(values) / step + (1 - _ROUNDS_UP)) * step + 0.0


def decade(values: np.ndarray | float) -> np.ndarray:
    """Returns the power of ten that is nearest to each value, or just under it."""
    return _DECADES[np.maximum(np.searchsorted(_DECADES, np.abs(values) / _ROUNDS_UP) - 1, 0)]


def vertex_step(vertices: np.ndarray) -> float:
    """Returns a power of ten that is small beside the vertices' distance from the origin."""
    return _STEP_SHARE * float(decade(np.abs(vertices).max()))


def significant(values: np.ndarray, digits: int) -> np.ndarray:
    """Rounds to about so many decimal digits."""
    return snapped(values, decade(values) / 10 ** (digits - 1))


def shortened(values: np.ndarray, bits: int, largest: np.ndarray | float) -> np.ndarray:
    """Rounds values of at most `largest` to so many binary digits of it.

    A sum of up to four products of such numbers is exact if their digits together are no more than 51.
    """
    shift = np.ldexp(1.5, np.frexp(largest)[1] + (_MANTISSA - bits))  # Adding it pushes the other digits out.
    return (values + shift) - shift


def product(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """As `first @ second`, without BLAS. Many small matrices are quicker with their batch as the last axes."""
    if first.ndim == second.ndim == 2 or max(first.size, second.size) < _WORTH_TURNING:
        return np.einsum("...ij,...jk->...ik", first, second)
    turned = np.einsum("ij...,jk...->ik...", _batch_last(first), _batch_last(second))
    return np.ascontiguousarray(turned.transpose(*range(2, turned.ndim), 0, 1))


def _batch_last(matrices: np.ndarray) -> np.ndarray:
    return np.ascontiguousarray(matrices.transpose(-2, -1, *range(matrices.ndim - 2)))


def sine_and_cosine(angle: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    angle = angle - 2 * np.pi * np.rint(angle / (2 * np.pi))
    square, sums = np.ravel(angle * angle), np.zeros((2, np.size(angle)))
    for coefficients in _SINE_AND_COSINE[..., None]:
        sums *= square
        sums += coefficients
    sine, cosine = sums.reshape(2, *np.shape(angle))
    return angle * sine, cosine


def eigen(symmetric: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Returns the eigenvalues of a 3x3 matrix and, as the rows of a rotation, its eigenvectors. By Jacobi's method."""
    matrix, axes = symmetric.tolist(), np.eye(3).tolist()
    least = _DIAGONAL * abs(matrix[0][0] + matrix[1][1] + matrix[2][2])
    for p, q, other in ((0, 1, 2), (0, 2, 1), (1, 2, 0)) * _JACOBI_SWEEPS:
        between = matrix[p][q]
        if not abs(between) > least:
            continue
        ratio = (matrix[q][q] - matrix[p][p]) / (2 * between)
        tangent = math.copysign(1.0, ratio) / (abs(ratio) + math.sqrt(ratio * ratio + 1))
        cosine = 1 / math.sqrt(tangent * tangent + 1)
        sine = tangent * cosine
        matrix[p][p] -= tangent * between
        matrix[q][q] += tangent * between
        matrix[p][q] = matrix[q][p] = 0.0
        with_p, with_q = matrix[other][p], matrix[other][q]
        matrix[other][p] = matrix[p][other] = cosine * with_p - sine * with_q
        matrix[other][q] = matrix[q][other] = sine * with_p + cosine * with_q
        pairs = list(zip(axes[p], axes[q]))
        axes[p], axes[q] = [cosine * a - sine * b for a, b in pairs], [sine * a + cosine * b for a, b in pairs]
    return np.array([matrix[0][0], matrix[1][1], matrix[2][2]]), np.array(axes)
