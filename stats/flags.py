"""Which cases deserve a second look."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from stats import distributions

if TYPE_CHECKING:
    from stats.model import Fit

LARGE_RESIDUAL = 3
LEVERAGE_MULTIPLE = 3
OUTLIER_LEVEL = 0.05


@dataclass(frozen=True)
class Flag:
    """`value` is the leverage or the studentised residual; that is infinite when the other cases fit perfectly."""

    number: int
    kind: Literal["outlier", "large residual", "leverage"]
    value: float


def unusual(fit: "Fit") -> tuple[Flag, ...]:
    """Cases with a studentised residual beyond 3, then those with leverage above 3p/n."""
    residuals = zip(fit.numbers, fit.cases.studentised, strict=True)
    return (*(Flag(i, "large residual", t) for i, t in residuals if abs(t) > LARGE_RESIDUAL), *_high_leverage(fit))


def warnings(fit: "Fit") -> tuple[Flag, ...]:
    """As `unusual`, but a residual that fails the Bonferroni 5% test is an outlier."""
    if fit.df_residual < 2:
        return fit.unusual
    critical = outlier_limit(fit)
    residuals = zip(fit.numbers, fit.cases.studentised, strict=True)
    outliers = {i: Flag(i, "outlier", t) for i, t in residuals if abs(t) > critical}
    return (*outliers.values(), *(f for f in fit.unusual if f.kind == "leverage" or f.number not in outliers))


def outlier_limit(fit: "Fit") -> float:
    return distributions.t_critical(OUTLIER_LEVEL / fit.n, fit.df_residual - 1)


def leverage_limit(fit: "Fit") -> float:
    return LEVERAGE_MULTIPLE * len(fit.terms) / fit.n


def _high_leverage(fit: "Fit") -> list[Flag]:
    limit = leverage_limit(fit)
    return [Flag(i, "leverage", h) for i, h in zip(fit.numbers, fit.cases.leverages, strict=True) if h > limit]
