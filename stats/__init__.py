"""Exact correlation and least squares: `stats.fit([1, 2, 3], [2, 3, 5]).slope` is 1.5."""

from stats.cases import Case, Cases
from stats.column import Column
from stats.exact import Exact, Undefined, fraction
from stats.flags import Flag
from stats.model import Fit, fit
from stats.pairs import Quadrants
from stats.prediction import Prediction
from stats.terms import Term

__all__ = [
    "Case",
    "Cases",
    "Column",
    "Exact",
    "Fit",
    "Flag",
    "Prediction",
    "Quadrants",
    "Term",
    "Undefined",
    "fit",
    "fraction",
]
