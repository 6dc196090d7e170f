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

    Fraction-free Gauss-Jordan elimination (Bareiss 1968), in which every division is exact. X'X is positive
    semi-definite, so no row is ever swapped, and a zero pivot proves dependence.
    """
    size = len(design)
    upper = {(i, j): dot(design[i].integers, design[j].integers) for i in range(size) for j in range(i, size)}
    rows = [
        [upper[min(i, j), max(i, j)] for j in range(size)] + [int(i == j) for j in range(size)] for i in range(size)
    ]
    previous = 1
    for k in range(size):
        top, pivot = rows[k], rows[k][k]
        if not pivot:
            return None
        rows = [
            row if row is top else [(pivot * a - row[k] * b) // previous for a, b in zip(row, top, strict=True)]
            for row in rows
        ]
        previous = pivot
    inverse = [row[size:] for row in rows]
    moments = [dot(column.integers, y.integers) for column in design]
    coefficients = [dot(row, moments) for row in inverse]
    return Solution(
        previous, inverse, coefficients, previous * dot(y.integers, y.integers) - dot(coefficients, moments)
    )
