"""Solve the normal equations in integers, with no rounding at any step."""

from collections.abc import Sequence
from dataclasses import dataclass

from stats.column import Column, dot


@dataclass(frozen=True)
class Solution:
    """With X and y as their columns' integers, each field is a quantity times `determinant`, which is |X'X|."""

    determinant: int
    inverse: list[list[int]]
    coefficients: list[int]
    sse: int


def solve(design: Sequence[Column], y: Column) -> Solution | None:
    """None when the columns are linearly dependent.

    The sweep operator (Goodnight 1979) on the lower half of [X y]'[X y], kept free of fractions as in Bareiss (1968),
    so that every division is exact. The matrix is positive semi-definite, so a zero pivot proves dependence.
    """
    size, columns = len(design), [column.integers for column in (*design, y)]
    lower = [[dot(a, b) for b in columns[: i + 1]] for i, a in enumerate(columns)]
    previous = 1
    for k in range(size):
        cross = _row(lower, k)
        if not (pivot := cross[k]):
            return None
        for i, row in enumerate(lower):
            if i != k:
                row[:] = [a if j == k else (pivot * a - cross[i] * cross[j]) // previous for j, a in enumerate(row)]
        lower[k][k], previous = -previous, pivot
    *coefficients, sse = lower[size]
    return Solution(previous, [[-a for a in _row(lower, i)[:size]] for i in range(size)], coefficients, sse)


def _row(lower: list[list[int]], i: int) -> list[int]:
    """A whole row of a symmetric matrix."""
    return lower[i] + [row[i] for row in lower[i + 1 :]]
