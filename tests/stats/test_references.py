"""The fit agrees with R, with statsmodels, and with answers that are known exactly."""

import doctest
import math
import random
from fractions import Fraction

import numpy as np
import pytest
import statsmodels.api as sm
from scipy.stats import spearmanr

import stats
from tests.support import ROOT, course_columns, toothbrush

# From R's lm, cor, confint, AIC, BIC, hatvalues, rstudent and cooks.distance, with case 19 moved to y = 39.
R_FIT = {
    "r": 0.5200221701488135,
    "spearman": 0.4726644488665946,
    "adj_r2": 0.2434016892035511,
    "residual_se": 11.207763158569373,
    "ss_regression": 1257.1128696706244,
    "f": 10.007748498044116,
    "p_f": 0.0038339837312311898,
    "intercept": 46.54906318983151,
    "se_intercept": 5.5708942500268,
    "p_intercept": 5.761916405334849e-09,
    "slope": 5.799109082506268,
    "t_slope": 3.1635025680476576,
    "durbin_watson": 1.09062651788166,
    "autocorrelation": 0.41199922585070914,
    "aic": 226.3893122566325,
    "aicc": 227.34931225663252,
    "bic": 230.49119974659192,
}
R_SLOPE = {"ci_low": 2.037838551524011, "ci_high": 9.560379613488525, "standardised": 0.5200221701488138}
R_CASE = {
    "fitted": 75.25465314823751,
    "residual": -36.25465314823751,
    "leverage": 0.15596959921627307,
    "studentised": -4.698267424418725,
    "cooks_distance": 1.1454691591243344,
}


def test_agrees_with_r():
    x, y = course_columns("toothbrush", "price", "functionality")
    fit = stats.fit(x, [*y[:18], 39, *y[19:]])
    for result, wanted in ((fit, R_FIT), (fit.slope_term, R_SLOPE), (fit.case(19), R_CASE)):
        assert {name: getattr(result, name) for name in wanted} == pytest.approx(wanted, rel=1e-10, abs=0)
    assert [(flag.number, flag.kind) for flag in fit.warnings] == [(19, "outlier")]
    assert toothbrush().fit.warnings == ()


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize(("predictors", "degree"), [(1, 1), (1, 3), (4, 1)])
def test_agrees_with_statsmodels(predictors, degree, intercept):
    draw = random.Random(predictors + degree)
    *xs, y = ([round(draw.gauss(1, 2), 2) for _ in range(25)] for _ in range(predictors + 1))
    fit = stats.fit({str(i): x for i, x in enumerate(xs)}, y, degree=degree, intercept=intercept, confidence=0.9)

    def design(columns):
        powers = [np.array(x) ** k for x in columns for k in range(1, degree + 1)]
        return np.column_stack([np.ones(len(columns[0]))] * intercept + powers)

    other = sm.OLS(y, design(xs)).fit()
    influence, at = other.get_influence(), fit.predict(*[0.5] * predictors)
    predicted = other.get_prediction(design([[0.5]] * predictors)).summary_frame(alpha=0.1).iloc[0]
    for ours, theirs in [
        ([[t.estimate, t.se, t.p] for t in fit.terms], np.column_stack([other.params, other.bse, other.pvalues])),
        ([[t.ci_low, t.ci_high] for t in fit.terms], other.conf_int(0.1)),
        ([fit.r2, fit.adj_r2, fit.f, fit.p_f], [other.rsquared, other.rsquared_adj, other.fvalue, other.f_pvalue]),
        # statsmodels does not count σ as a parameter.
        ([fit.aic - 2, fit.bic - math.log(25)], [other.aic, other.bic]),
        (fit.cases.fitted, other.fittedvalues),
        (fit.cases.leverages, influence.hat_matrix_diag),
        (fit.cases.studentised, influence.resid_studentized_external),
        (fit.cases.cooks_distances, influence.cooks_distance[0]),
        ([at.fitted, at.se_mean, at.ci_low, at.ci_high, at.pi_low, at.pi_high], predicted),
    ]:
        np.testing.assert_allclose(ours, theirs, rtol=1e-7)
    if predictors > 1:
        others = sm.OLS(xs[-1], design(xs[:-1])).fit()
        assert fit.terms[-1].tolerance == pytest.approx(1 - others.rsquared)


def test_spearman_shares_tied_ranks():
    x, y = [1, 2, 2, 2, 5, 5, 9], [3, 3, 1, 7, 7, 8, 2]
    assert stats.fit(x, y).spearman == pytest.approx(spearmanr(x, y).statistic)


def test_fourteen_digits_on_an_ill_conditioned_polynomial():
    # The 11th differences of a polynomial of degree 10 vanish, so these errors are orthogonal to every column.
    errors = [(-1) ** i * math.comb(11, i) for i in range(12)]
    coefficients = [Fraction((-1) ** k * (k + 1), 7) for k in range(11)]
    x = [1000 + Fraction(i, 10) for i in range(12)]
    y = [sum(c * at**k for k, c in enumerate(coefficients)) + e for at, e in zip(x, errors, strict=True)]
    fit = stats.fit(x, y, degree=10)
    assert [term.estimate.fraction for term in fit.terms] == coefficients
    assert fit.cases.residuals == errors
    assert fit.residual_se == pytest.approx(math.sqrt(math.comb(22, 11)), rel=1e-14)


def test_a_large_offset_costs_no_digits():
    fit = stats.fit([17 * 10**11 + i for i in (1, 2, 3)], [2, 3, 5])
    assert (fit.slope, fit.r2.fraction) == (1.5, Fraction(27, 28))
    assert fit.se_slope == pytest.approx(math.sqrt(1 / 12), rel=1e-14)


def test_the_documented_session_runs():
    results = doctest.testfile(str(ROOT / "docs/stats.md"), module_relative=False, encoding="utf-8")
    assert results.attempted
    assert not results.failed
