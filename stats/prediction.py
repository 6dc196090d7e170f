"""A fitted value at a chosen point, with its confidence and prediction intervals."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

from stats.exact import Exact, root

if TYPE_CHECKING:
    from stats.model import Fit


@dataclass(frozen=True, eq=False)
class Prediction:
    """`ci_` bounds the mean of y at this point, and `pi_` one new y."""

    fit: "Fit" = field(repr=False)
    at: tuple[Fraction, ...]

    @cached_property
    def fitted(self) -> Exact:
        return Exact(sum(term.estimate.fraction * x for term, x in zip(self.fit.terms, self._row, strict=True)))

    @property
    def extrapolates(self) -> bool:
        """Whether any predictor lies outside its observed range."""
        ranges = ((column.minimum.fraction, column.maximum.fraction) for column in self.fit.xs)
        return not all(low <= x <= high for x, (low, high) in zip(self.at, ranges, strict=True))

    @property
    def se_mean(self) -> float:
        return root(self.fit.ms_residual.fraction * self._leverage)

    @property
    def se_new(self) -> float:
        return root(self.fit.ms_residual.fraction * (1 + self._leverage))

    @property
    def ci_low(self) -> float:
        return self.fit.bound(self.fitted, self.se_mean, -1)

    @property
    def ci_high(self) -> float:
        return self.fit.bound(self.fitted, self.se_mean, +1)

    @property
    def pi_low(self) -> float:
        return self.fit.bound(self.fitted, self.se_new, -1)

    @property
    def pi_high(self) -> float:
        return self.fit.bound(self.fitted, self.se_new, +1)

    @cached_property
    def _row(self) -> list[Fraction]:
        return [Fraction(1)] * self.fit.has_intercept + [x**k for x in self.at for k in range(1, self.fit.degree + 1)]

    @cached_property
    def _leverage(self) -> Fraction:
        """x'(X'X)⁻¹x."""
        solution = self.fit.solution
        row = [x * column.scale for x, column in zip(self._row, self.fit.design, strict=True)]
        terms = (a * weight * row[j] for i, a in enumerate(row) for j, weight in enumerate(solution.inverse[i]))
        return Fraction(sum(terms), solution.determinant)
