"""Per-case results: fitted values, residuals, leverage and influence (Belsley, Kuh and Welsch 1980).

With D = |X'X|, a case's residual is E / (D × y's scale) and its leverage H / D for integers E and H. Working with
those keeps a residual that is truly zero at zero, however ill-conditioned the data.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import repeat
from operator import add, mul, sub
from typing import TYPE_CHECKING

from stats.exact import Exact, Undefined, root

if TYPE_CHECKING:
    from stats.model import Fit


@dataclass(frozen=True, eq=False)
class Cases:
    """Index it for one `Case`. The plural properties give all cases as floats, NaN or infinite where undefined."""

    fit: "Fit" = field(repr=False)

    def __len__(self) -> int:
        return self.fit.n

    def __getitem__(self, index: int) -> "Case":
        return Case(self.fit, range(len(self))[index])

    def __iter__(self) -> Iterator["Case"]:
        return (Case(self.fit, index) for index in range(len(self)))

    @cached_property
    def fitted(self) -> list[float]:
        return list(map(sub, self.fit.y.floats, self.residuals))

    @cached_property
    def residuals(self) -> list[float]:
        scale = self.fit.solution.determinant * self.fit.y.scale
        return [e / scale for e in self.scaled_residuals]

    @cached_property
    def leverages(self) -> list[float]:
        determinant = self.fit.solution.determinant
        return [h / determinant for h in self.scaled_leverages]

    @cached_property
    def studentised(self) -> list[float]:
        """Infinite for a case off a fit that is otherwise perfect."""
        squares = (_divide(*self.studentised_square(i)) for i in range(len(self)))
        return [math.copysign(math.sqrt(s), e) for s, e in zip(squares, self.residuals, strict=True)]

    @cached_property
    def cooks_distances(self) -> list[float]:
        return [_divide(*self.cooks_ratio(i)) for i in range(len(self))]

    @cached_property
    def scaled_residuals(self) -> list[int]:
        solution = self.fit.solution
        observed = map(mul, self.fit.y.integers, repeat(solution.determinant))
        return list(map(sub, observed, self._combine(solution.coefficients)))

    @cached_property
    def scaled_leverages(self) -> list[int]:
        total: Iterator[int] = repeat(0)
        for i, row in enumerate(self.fit.solution.inverse):
            # The matrix is symmetric, so half of it is enough.
            weights = [2 * weight for weight in row[:i]] + [row[i]]
            total = map(add, total, map(mul, self.fit.design[i].integers, self._combine(weights)))
        return list(total)

    def studentised_square(self, index: int) -> tuple[int, int]:
        """Numerator and denominator of t² = e²(df − 1) / (SSE(1 − h) − e²)."""
        solution, square = self.fit.solution, self.scaled_residuals[index] ** 2
        rest = solution.sse * (solution.determinant - self.scaled_leverages[index]) - square
        return square * (self._df - 1), rest

    def cooks_ratio(self, index: int) -> tuple[int, int]:
        """Numerator and denominator of D = e²h / (p s²(1 − h)²)."""
        solution, h = self.fit.solution, self.scaled_leverages[index]
        spread = len(solution.coefficients) * solution.sse * (solution.determinant - h) ** 2
        return self.scaled_residuals[index] ** 2 * h * self._df, spread

    @cached_property
    def _df(self) -> int:
        return self.fit.df_residual

    def _combine(self, weights: Sequence[int]) -> Iterator[int]:
        total: Iterator[int] = repeat(0)
        for weight, column in zip(weights, self.fit.design, strict=False):
            total = map(add, total, map(mul, column.integers, repeat(weight)))
        return total


@dataclass(frozen=True, eq=False)
class Case:
    fit: "Fit" = field(repr=False)
    index: int

    @property
    def number(self) -> int:
        return self.fit.numbers[self.index]

    @property
    def x(self) -> Exact:
        return self.fit.x[self.index]

    @property
    def y(self) -> Exact:
        return self.fit.y[self.index]

    @property
    def fitted(self) -> Exact:
        return Exact(self.y.fraction - self.residual.fraction)

    @property
    def residual(self) -> Exact:
        """Observed minus fitted."""
        return Exact(self.fit.cases.scaled_residuals[self.index], self.fit.solution.determinant * self.fit.y.scale)

    @property
    def leverage(self) -> Exact:
        return Exact(self.fit.cases.scaled_leverages[self.index], self.fit.solution.determinant)

    @property
    def studentised(self) -> float:
        """External: the case is judged against the scatter of the others."""
        ratio = self._ratio(*self.fit.cases.studentised_square(self.index))
        return root(ratio, negative=self.residual < 0)

    @property
    def cooks_distance(self) -> Exact:
        return Exact(self._ratio(*self.fit.cases.cooks_ratio(self.index)))

    def _ratio(self, numerator: int, denominator: int) -> Fraction:
        if denominator:
            return Fraction(numerator, denominator)
        if self.leverage.fraction == 1:
            raise Undefined("this case alone decides the fit at its x")
        raise Undefined("the other cases fit perfectly")


def _divide(numerator: int, denominator: int) -> float:
    if denominator:
        return numerator / denominator
    return math.inf if numerator else math.nan
