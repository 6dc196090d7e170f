"""Say in words what data show, and no more than they show."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from slopebook import formatting
from slopebook.data.dataset import Dataset, Variable
from slopebook.figures.sheet import day
from slopebook.style import Style
from stats import Column, Fit, Undefined

# Beyond this many cases, a shape is judged from an even sample and only the farthest case is named.
MOST_JUDGED = 3000
MOST_NAMED = 4
WEAKEST_TREND = 0.25


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def amount(style: Style, variable: Variable, value: float) -> str:
    if variable.origin:
        return day(variable, value)
    return formatting.with_unit(formatting.trimmed(value, style.digits), variable.unit)


def span(style: Style, variable: Variable, values: Column) -> str:
    low, high = (amount(style, variable, end) for end in (values.minimum, values.maximum))
    return f"{variable.label} " + (f"is always {low}" if not values.variation else f"runs from {low} to {high}")


def against(y: Variable, x: Variable) -> str:
    return f"{y.label if y.origin else y.heading} against {x.label if x.origin else x.heading}"


def points(n: int) -> str:
    return f", with {formatting.counted(n, 'point')}"


def titled(data: Dataset, sentence: str) -> str:
    return f"{data.title.rstrip('.')}: {sentence}" if data.title else sentence


def name(data: Dataset, number: int) -> str:
    """A case's label, or failing that its number."""
    return (data.label and data.label.values[data.position(number)]) or f"Case {number}"


def named(data: Dataset, numbers: Sequence[int]) -> str:
    rest = len(numbers) - MOST_NAMED
    names = [name(data, number) for number in numbers[:MOST_NAMED]]
    return listed(names + [formatting.counted(rest, "other")] * (rest > 0))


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
        bend = replace(line, degree=2)
        linear, square = (term.estimate for term in bend.terms[1:])
        first, last = (linear + 2 * square * x for x in (line.min_x, line.max_x))
        if min(abs(first), abs(last)) > max(abs(first), abs(last)) / 3 and first * last < 0:
            return "follow a curve that " + ("falls and then rises" if square > 0 else "rises and then falls")
        return f"follow a curve, and on the whole {way}"
    if abs(fit.r) < WEAKEST_TREND:
        return "show little or no straight-line trend"
    if not _holds_without_extremes(line):
        return "show no steady trend apart from the most extreme of them"
    return f"tend to {way} from left to right"


def pattern(style: Style, fit: Fit, members: Sequence[int] | None = None, names: Sequence[str] = ()) -> str:
    """The trend and r; and the trend within each group, which may be quite different."""
    overall = f"{'Taken together, the' if members else 'The'} points {trend(fit)}"
    with suppress(Undefined):
        overall += f" (r = {style.number(fit.r)})"
    if not members or len(names) < 2:
        return f"{overall}."
    indices: dict[int, list[int]] = {}
    for i in range(0, fit.n, fit.n // (10 * MOST_JUDGED) + 1):
        indices.setdefault(members[i], []).append(i)
    trends: dict[str, list[str]] = {}
    for group, own in sorted(indices.items()):
        trends.setdefault(trend(part(fit, own)), []).append(names[group])
    return f"{overall}. " + " ".join(f"Within {listed(alike)} they {does}." for does, alike in trends.items())


def unusual(data: Dataset) -> str:
    """The cases that lie far from the fit, or far out in x."""
    fit, sentences = data.fit, []
    with suppress(Undefined):
        if fit.n > MOST_JUDGED:
            residuals = fit.cases.residuals
            farthest = max(max(residuals), min(residuals), key=abs)
            number = fit.numbers[residuals.index(farthest)]
            return f"{name(data, number)} lies farthest from the fit." if farthest else ""
        # With very few cases, the others so often line up that a large studentised residual means little.
        flags = fit.unusual if fit.df_residual >= 4 else ()
        for where, numbers in (
            ("far above the fit of the rest", [f.number for f in flags if f.kind != "leverage" and f.value > 0]),
            ("far below the fit of the rest", [f.number for f in flags if f.kind != "leverage" and f.value < 0]),
            ("far out in x, with high leverage", [f.number for f in flags if f.kind == "leverage"]),
        ):
            if numbers:
                sentences.append(f"{named(data, numbers)} {'lie' if numbers[1:] else 'lies'} {where}.")
    return " ".join(sentences)


def _judged(fit: Fit) -> Fit:
    if fit.n > MOST_JUDGED:
        fit = part(fit, range(0, fit.n, fit.n // MOST_JUDGED + 1))
    return fit if fit.degree == 1 and fit.has_intercept else replace(fit, degree=1, has_intercept=True)


def _bends(line: Fit) -> bool:
    """The square term removes over a third of the line's SSE, with an F above 12."""
    before, after = line.ss_residual.fraction, replace(line, degree=2).ss_residual.fraction
    return 3 * after < 2 * before and (before - after) * (line.n - 3) > 12 * after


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
