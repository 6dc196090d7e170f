"""The least-squares line, by hand."""

from slopebook import formatting
from slopebook.blocks import Math, Step, Worked
from slopebook.data.dataset import Dataset
from slopebook.data.given import Sums
from slopebook.solutions.board import Board, equation
from slopebook.solutions.opening import axes, straight
from slopebook.solutions.totals import Method, totals
from slopebook.style import Style
from slopebook.tables import wording


def line(style: Style, data: Dataset | Sums, method: Method | None = None) -> Worked:
    source = data if isinstance(data, Sums) else straight(data)
    b, a = source.slope, source.intercept
    board = Board(style)
    found = totals(board, data, method, ("xx", "xy"))
    slope = board.let(r"\slope", found.s["xy"] / found.s["xx"])
    intercept = board.let(r"\intercept", found.means["y"] - slope * found.means["x"])
    board.settle({slope: b, intercept: a})

    x, y = axes(data)
    means = [] if found.shows_means else [board.show(mean) for mean in found.means.values()]
    through = ("The line passes through the point of means, ", Math(r"(\bar{x}, \bar{y})"), ".")
    at_zero = wording.intercept_meaning(style, a, x, y)
    if isinstance(data, Dataset) and data.fit.predict(0).extrapolates:
        at_zero += " That lies outside the data, so the intercept places the line but may mean nothing in itself."
    meaning = [written_line(style, style.number(a), style.number(b)), wording.slope_meaning(style, b, x, y), at_zero]
    steps = [
        *found.steps(),
        Step("Find the slope", [board.show(slope)]),
        Step("Find the intercept", [through, *means, board.show(intercept)]),
        Step("Write the line and say what it means", meaning),
    ]
    return Worked(wording.titled("The least-squares line", data), steps)


def written_line(style: Style, intercept: str, slope: str) -> Math:
    """The line in the course's symbols, then with these coefficients."""
    run = "x" if slope[-1].isdecimal() else r"\,x"
    terms = style.sum([(intercept, ""), (slope, "@")])
    return equation(r"\hat{y}", [("=", r"\line"), ("=", formatting.tex(terms).replace("@", run))])
