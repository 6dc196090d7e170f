"""Say what pattern the points make, and claim no more than they show."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from slopebook import formatting
from slopebook.data.dataset import Dataset
from slopebook.style import Style
from stats import Column, Fit, Undefined

# Beyond this many cases, a shape is judged from an even sample.
MOST_JUDGED = 3000
WEAKEST_TREND = 0.25


def part(fit: Fit, indices: Sequence[int]) -> Fit:
    """The same model on some of its cases."""
    *xs, y = (Column([column.integers[i] for i in indices], column.scale) for column in (*fit.xs, fit.y))
    return replace(fit, xs=tuple(xs), y=y, numbers=[fit.numbers[i] for i in indices])


def curved(fit: Fit) -> bool:
    """Whether a parabola is far better than a line, and not on account of one case."""
    line = _judged(fit)
    with suppress(Undefined):
        if line.n >= 6 and _bends(line):
            residuals = line.cases.residuals
            worst = max(range(line.n), key=lambda i: abs(residuals[i]))
            return _bends(part(line, [i for i in range(line.n) if i != worst]))
    return False


def trend(fit: Fit) -> str:
    """What the points do, worded to follow "the points"."""
    if fit.n < 3:
        return "are too few to show a pattern"
    if not fit.x.variation or not fit.y.variation:
        return "lie on one " + (
            "vertical line" if fit.y.variation else "horizontal line" if fit.x.variation else "spot"
        )
    line, way = _judged(fit), "rise" if fit.r > 0 else "fall"
    if curved(line):
        return "follow a curve" + (_turn(line) or f", and on the whole {way}" * (abs(fit.r) >= WEAKEST_TREND))
    if abs(fit.r) < WEAKEST_TREND:
        return "show little or no straight-line trend"
    if not _holds_without_extremes(line):
        return "show no steady trend apart from the most extreme of them"
    return f"tend to {way} from left to right"


def pattern(
    style: Style,
    fit: Fit,
    members: Sequence[int] | None = None,
    names: Sequence[str] = (),
    logs: tuple[bool, bool] = (False, False),
) -> str:
    """The trend and r; and the trend within each group, which may be quite different."""
    overall = f"{'Taken together, the' if members else 'The'} points {trend(as_drawn(fit, *logs))}"
    with suppress(Undefined):
        overall += f" (r = {style.number(fit.r)}{' for the values themselves' * any(logs)})"
    if not members or len(names) < 2:
        return f"{overall}."
    indices: dict[int, list[int]] = {}
    for i in range(0, fit.n, fit.n // (10 * MOST_JUDGED) + 1):
        indices.setdefault(members[i], []).append(i)
    trends: dict[str, list[str]] = {}
    for group, own in sorted(indices.items()):
        trends.setdefault(trend(as_drawn(part(fit, own), *logs)), []).append(names[group])
    return f"{overall}. " + " ".join(
        f"Within {formatting.listed(alike)} they {does}." for does, alike in trends.items()
    )


def _judged(fit: Fit) -> Fit:
    if fit.n > MOST_JUDGED:
        fit = part(fit, range(0, fit.n, fit.n // MOST_JUDGED + 1))
    return fit if fit.degree == 1 and fit.has_intercept else replace(fit, degree=1, has_intercept=True)


def _bends(line: Fit) -> bool:
    """The square term removes over a third of the line's SSE, with an F above 12."""
    before, after = line.ss_residual.fraction, replace(line, degree=2).ss_residual.fraction
    return 3 * after < 2 * before and (before - after) * (line.n - 3) > 12 * after


def _turn(line: Fit) -> str:
    """Judged from the mean of y in each fifth of the cases, since a parabola may turn where the data do not."""
    ys = [y for _, y in sorted(zip(line.x.floats, line.y.floats, strict=True))]
    fifths = (ys[line.n * i // 5 : line.n * (i + 1) // 5] for i in range(5))
    means = [sum(fifth) / len(fifth) for fifth in fifths]
    clear, ends = (max(means) - min(means)) / 5, (means[0], means[-1])
    dips, peaks = min(ends) - min(means) > clear, max(means) - max(ends) > clear
    return "" if dips == peaks else " that falls and then rises" if dips else " that rises and then falls"


def _holds_without_extremes(line: Fit) -> bool:
    """Whether the trend survives without the cases of high leverage."""
    far = {flag.number for flag in line.unusual if flag.kind == "leverage"}
    if not far:
        return True
    try:
        rest = part(line, [i for i, number in enumerate(line.numbers) if number not in far]).r
    except Undefined:
        return False
    return rest * line.r > 0 and abs(rest) > WEAKEST_TREND / 2


def as_drawn(fit: Fit, log_x: bool, log_y: bool) -> Fit:
    """The points as a log scale shows them."""
    if not (log_x or log_y):
        return fit
    line = _judged(fit)
    x, y = (
        Column([round(math.log(value) * 10**9) for value in column.floats], 10**9) if log else column
        for column, log in ((line.x, log_x), (line.y, log_y))
    )
    return replace(line, xs=(x,), y=y)


def residual_shape(data: Dataset) -> str:
    """A curve that a line has missed, or a spread that changes with x."""
    if len(data.predictors) > 1:
        return ""
    if data.degree == 1 and curved(data.fit):
        return "The residuals follow a curve, which the line has missed."
    step = data.fit.n // MOST_JUDGED + 1
    ordered = [abs(e) for _, e in sorted(zip(data.fit.x.floats[::step], data.fit.cases.residuals[::step], strict=True))]
    if (third := len(ordered) // 3) >= 8 and data.fit.x.variation:
        # The upper quartile of each end, so that one outlier is not taken for a fan.
        left, right = (sorted(end)[third * 3 // 4] for end in (ordered[:third], ordered[-third:]))
        if max(left, right) > 2.5 * min(left, right):
            return f"The residuals spread more widely at {'high' if right > left else 'low'} values of {data.x.label}."
    return ""
