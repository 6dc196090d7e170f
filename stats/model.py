"""The least-squares fit as a whole: its ANOVA, its tests and its information criteria."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import compress
from operator import sub
from typing import Literal, cast

from stats import distributions, flags
from stats.cases import Case, Cases
from stats.column import Column, dot
from stats.exact import Exact, Precise, Real, Undefined, fraction, root
from stats.pairs import Pairs
from stats.prediction import Prediction
from stats.solve import Solution, solve
from stats.terms import Term

Values = Iterable[Real | None]


def fit(
    x: Values | Mapping[str, Values],
    y: Values,
    *,
    degree: int = 1,
    intercept: bool = True,
    confidence: float = 0.95,
    numbers: Sequence[int] | None = None,
) -> "Fit":
    """Fit y to one predictor, or to a mapping of named ones.

    None or NaN drops its case. Cases count from 1, or as `numbers` says, and keep their numbers when others drop.
    """
    predictors = x if isinstance(x, Mapping) else {"x": x}
    columns = [list(values) for values in (*predictors.values(), y)]
    numbers = range(1, len(columns[-1]) + 1) if numbers is None else numbers
    if any(len(column) != len(numbers) for column in columns):
        raise ValueError(f"the columns differ in length: {', '.join(str(len(column)) for column in columns)}")
    if not predictors or degree < 1 or (degree > 1 and len(predictors) > 1):
        raise ValueError("give one predictor and a degree of 1 or more, or several predictors and no degree")
    if not 0 < confidence < 1:
        raise ValueError("confidence must lie between 0 and 1")
    gaps = {i for column in columns for i, value in enumerate(column) if value is None or value != value}
    if gaps:
        complete = [i not in gaps for i in range(len(numbers))]
        columns, numbers = [list(compress(column, complete)) for column in columns], list(compress(numbers, complete))
    *xs, response = (Column.of(cast(list[Real], column)) for column in columns)
    return Fit(tuple(xs), response, numbers, len(gaps), tuple(predictors), degree, intercept, confidence)


@dataclass(frozen=True, eq=False, repr=False)
class Fit(Pairs):
    """Without an intercept, sums of squares and R² are taken about zero, as R and NIST take them."""

    names: tuple[str, ...]
    degree: int
    has_intercept: bool
    confidence: float

    def __repr__(self) -> str:
        return f"<Fit of {self.n} cases on {', '.join(term.name for term in self.terms)}>"

    @cached_property
    def design(self) -> list[Column]:
        """One column for each term."""
        constant = [Column([1] * self.n)] * self.has_intercept
        return constant + [x.power(k) for x in self.xs for k in range(1, self.degree + 1)]

    @cached_property
    def solution(self) -> Solution:
        if self.n < len(self.terms):
            raise Undefined(f"it takes at least {len(self.terms)} complete cases and the data have {self.n}")
        if found := solve(self.design, self.y):
            return found
        if len(self.xs) > 1:
            raise Undefined("one predictor is constant or an exact combination of the others")
        raise Undefined("every x is the same" if self.degree == 1 else "there are too few distinct x values")

    @cached_property
    def terms(self) -> tuple[Term, ...]:
        powers = [name if k == 1 else f"{name}^{k}" for name in self.names for k in range(1, self.degree + 1)]
        return tuple(Term(self, i, name) for i, name in enumerate(["intercept"] * self.has_intercept + powers))

    @cached_property
    def cases(self) -> Cases:
        return Cases(self)

    def case(self, number: int) -> Case:
        if number not in self.numbers:
            raise Undefined(f"there is no complete case {number}")
        return self.cases[self.numbers.index(number)]

    def predict(self, *x: Real) -> Prediction:
        """The fitted value at one value of each predictor."""
        if len(x) != len(self.xs):
            raise ValueError(f"give one value for each predictor: {', '.join(self.names)}")
        return Prediction(self, tuple(map(fraction, x)))

    def bound(self, estimate: float, se: float, side: Literal[-1, 1]) -> Precise:
        """One end of estimate ± t* × se."""
        return Precise(fraction(estimate) + side * fraction(self.t_critical) * fraction(se))

    @property
    def slope_term(self) -> Term:
        if len(self.xs) > 1 or self.degree > 1:
            raise Undefined("a curve has no single slope" if self.degree > 1 else "there are several predictors")
        return self.terms[-1]

    @property
    def intercept_term(self) -> Term:
        if not self.has_intercept:
            raise Undefined("the model has no intercept")
        return self.terms[0]

    @property
    def slope(self) -> Exact:
        return self.slope_term.estimate

    @property
    def se_slope(self) -> float:
        return self.slope_term.se

    @property
    def t_slope(self) -> float:
        return self.slope_term.t

    @property
    def p_slope(self) -> float:
        return self.slope_term.p

    @property
    def intercept(self) -> Exact:
        return self.intercept_term.estimate

    @property
    def se_intercept(self) -> float:
        return self.intercept_term.se

    @property
    def t_intercept(self) -> float:
        return self.intercept_term.t

    @property
    def p_intercept(self) -> float:
        return self.intercept_term.p

    @property
    def df_regression(self) -> int:
        return len(self.terms) - self.has_intercept

    @property
    def df_residual(self) -> int:
        return self.n - len(self.solution.coefficients)

    @cached_property
    def ss_total(self) -> Exact:
        return Exact(self.y.variation if self.has_intercept else self.y.squares)

    @cached_property
    def ss_residual(self) -> Exact:
        return Exact(self.solution.sse, self.solution.determinant * self.y.scale**2)

    @property
    def ss_regression(self) -> Exact:
        return Exact(self.ss_total.fraction - self.ss_residual.fraction)

    @property
    def ms_regression(self) -> Exact:
        return Exact(self.ss_regression.fraction, self.df_regression)

    @cached_property
    def ms_residual(self) -> Exact:
        return Exact(self.ss_residual.fraction, self._spare)

    @cached_property
    def residual_se(self) -> float:
        return root(self.ms_residual.fraction)

    @property
    def noise(self) -> Fraction:
        """The residual mean square, for use as a divisor."""
        if not self.ms_residual.fraction:
            raise Undefined("the fit is perfect, so every residual is zero")
        return self.ms_residual.fraction

    @cached_property
    def r2(self) -> Exact:
        explained = self.ss_regression.fraction
        if not self.ss_total.fraction:
            raise Undefined("every y is the same")
        return Exact(explained, self.ss_total.fraction)

    @property
    def multiple_r(self) -> float:
        return root(self.r2.fraction)

    @property
    def adj_r2(self) -> Exact:
        return Exact(1 - (1 - self.r2.fraction) * (self.n - self.has_intercept) / self._spare)

    @property
    def f(self) -> Exact:
        return Exact(self.ms_regression.fraction, self.noise)

    @property
    def p_f(self) -> float:
        return distributions.f_upper(self.f, self.df_regression, self.df_residual)

    @cached_property
    def t_critical(self) -> float:
        return distributions.t_critical(float(1 - fraction(self.confidence)), self._spare)

    @cached_property
    def durbin_watson(self) -> Exact:
        """Σ(eₜ − eₜ₋₁)² / Σe²."""
        errors = self.cases.scaled_residuals
        steps = list(map(sub, errors[1:], errors))
        return self._over_sse(dot(steps, steps))

    @cached_property
    def autocorrelation(self) -> Exact:
        """Σeₜeₜ₋₁ / Σe²."""
        errors = self.cases.scaled_residuals
        return self._over_sse(dot(errors[1:], errors))

    @property
    def aic(self) -> float:
        return self._deviance + 2 * self._parameters

    @property
    def aicc(self) -> float:
        k = self._parameters
        if self.n <= k + 1:
            raise Undefined(f"it takes at least {k + 2} cases")
        return self.aic + 2 * k * (k + 1) / (self.n - k - 1)

    @property
    def bic(self) -> float:
        return self._deviance + self._parameters * math.log(self.n)

    @cached_property
    def unusual(self) -> tuple[flags.Flag, ...]:
        """Large residuals and high leverage: the warnings that need no distribution."""
        return flags.unusual(self)

    @cached_property
    def warnings(self) -> tuple[flags.Flag, ...]:
        return flags.warnings(self)

    @property
    def _spare(self) -> int:
        if not self.df_residual:
            raise Undefined(f"the fit uses up all {self.n} cases, and none is left to measure the scatter")
        return self.df_residual

    @property
    def _parameters(self) -> int:
        """σ counts too, as in R and SYSTAT."""
        return len(self.terms) + 1

    @property
    def _deviance(self) -> float:
        """−2 ln L for the full Gaussian likelihood."""
        # In two parts, since the variance itself may be beyond a float.
        top, bottom = (self.noise * self.df_residual / self.n).as_integer_ratio()
        return self.n * (math.log(2 * math.pi) + math.log(top) - math.log(bottom) + 1)

    def _over_sse(self, scaled: int) -> Exact:
        return Exact(scaled, self.noise * self.df_residual * (self.solution.determinant * self.y.scale) ** 2)
