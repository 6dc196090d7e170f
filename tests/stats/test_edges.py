"""Exactness, missing values, and data that define little or lie beyond a float."""

import json
import math
import pickle
import random
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import stats
from stats.exact import root
from stats.summary import summary


@given(st.lists(st.decimals(-(10**40), 10**40, allow_nan=False) | st.just(Decimal("1e-90")), min_size=1))
def test_a_column_holds_decimals_exactly_over_the_least_scale(values):
    column = stats.Column.of(values)
    assert [value.fraction for value in column] == list(map(Fraction, values))
    assert column.scale == math.lcm(*(Fraction(value).denominator for value in values))


def test_a_float_counts_as_the_decimal_that_was_typed():
    fit = stats.fit([0.1, 0.2, 0.3], [0.3, 0.6, 0.9])
    assert (fit.intercept, fit.r, fit.cases.residuals) == (0, 1, [0, 0, 0])


def test_only_a_rational_root_is_exact():
    assert root(Fraction(4, 9), negative=True).fraction == Fraction(-2, 3)
    assert isinstance(root(Fraction(4, 9)), stats.Exact)
    irrational = pickle.loads(pickle.dumps(root(Fraction(2))))
    assert not isinstance(irrational, stats.Exact)
    assert 0 < 2 - stats.fraction(irrational) ** 2 < Fraction(1, 10**150)


def test_a_missing_value_drops_its_case_and_the_others_keep_their_numbers():
    fit = stats.fit([1, None, 2, 9, 3], [2, 7, 3, math.nan, 5])
    assert (fit.n, fit.dropped, fit.slope, fit.case(5).y) == (3, 2, 1.5, 5)
    with pytest.raises(stats.Undefined, match="no complete case 2"):
        fit.case(2)


def test_q_leaves_out_points_on_a_median_line():
    fit = stats.fit([1, 2, 3, 4, 5], [1, 5, 2, 3, 4])
    assert fit.quadrants == stats.Quadrants(upper_right=1, upper_left=1, lower_left=1, lower_right=0, on_a_line=2)
    assert fit.q.fraction == Fraction(1, 3)


def test_a_far_x_has_high_leverage():
    fit = stats.fit([1, 2, 3, 4, 5, 6, 7, 40], [1, 3, 2, 5, 4, 7, 6, 40])
    assert [(flag.number, flag.kind) for flag in fit.warnings] == [(8, "leverage")]


@pytest.mark.parametrize(
    ("x", "y", "undefined", "reason", "defined"),
    [
        ([2, 2, 2], [1, 2, 3], "slope", "every x is the same", "mean_y"),
        ([1, 2, 3], [4, 4, 4], "r", "every y is the same", "slope"),
        ([1, 2], [1, 3], "se_slope", "uses up all 2 cases", "r"),
        ([1, 2, 3], [2, 4, 6], "t_slope", "the fit is perfect", "se_slope"),
        ([1, 2, 3], [2, 3, 5], "aicc", "at least 5 cases", "aic"),
        ([], [], "mean_x", "no complete cases", "n"),
        ({"a": [1, 2, 3, 4], "b": [2, 4, 6, 8]}, [1, 3, 2, 4], "r2", "exact combination", "sd_y"),
    ],
)
def test_an_undefined_value_gives_its_reason_and_spoils_no_other(x, y, undefined, reason, defined):
    values = summary(stats.fit(x, y))
    assert values[undefined] is None
    assert reason in values["undefined"][undefined]
    assert values[defined] is not None


@pytest.mark.parametrize(
    ("x", "options", "message"),
    [
        ([1, 2], {}, "differ in length"),
        ([1, 2, 3], {"degree": 0}, "degree"),
        ([1, 2, 3], {"confidence": 95}, "confidence"),
        ([Decimal("Infinity"), Decimal(1), Decimal(2)], {}, "finite"),
        ([math.inf, 1, 2], {}, "inf"),
    ],
)
def test_a_bad_call_is_a_value_error(x, options, message):
    with pytest.raises(ValueError, match=message):
        stats.fit(x, [1, 2, 3], **options)


numbers = st.none() | st.builds(
    lambda digits, exponent: Decimal(f"{digits}e{exponent}"),
    st.integers(-2, 2) | st.integers(-(10**40), 10**40),
    st.sampled_from([0, 0, -140, -50, 50, 60]),
)


@given(st.lists(st.tuples(numbers, numbers), max_size=8), st.integers(1, 4), st.booleans())
def test_any_numbers_give_valid_json(pairs, degree, intercept):
    fit = stats.fit([x for x, _ in pairs], [y for _, y in pairs], degree=degree, intercept=intercept)
    assert len(json.loads(json.dumps(summary(fit), allow_nan=False))["cases"]) == fit.n


def test_scatter_too_small_for_a_float_still_has_its_criteria():
    tiny = stats.fit([1, 2, 3], [Decimal(f"{y}e-200") for y in (2, 3, 5)])
    assert tiny.aic == pytest.approx(stats.fit([1, 2, 3], [2, 3, 5]).aic + 6 * -200 * math.log(10))


@pytest.mark.parametrize(("predictors", "degree", "digits"), [(30, 1, 6), (1, 12, 40)])
@pytest.mark.parametrize("exponent", [-50, 50])
def test_the_largest_models_give_a_result(predictors, degree, digits, exponent):
    draw = random.Random(1)
    *xs, y = ([Decimal(f"{draw.randrange(10**digits)}e{exponent}") for _ in range(34)] for _ in range(predictors + 1))
    values = summary(stats.fit({str(i): x for i, x in enumerate(xs)}, y, degree=degree))
    assert sum(case["leverage"] for case in values["cases"]) == pytest.approx(predictors * degree + 1)
