"""The filters that a page may use, as in `{{ brush.r | digits(2) }}`."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import reduce

from slopebook import formatting
from slopebook.values.number import EXACT, Number, as_number, calculate, whole

# Jinja's own, where they can neither misround a number nor make a text or a list much longer.
FROM_JINJA = (
    *("capitalize", "default", "first", "last", "length", "list", "lower", "map", "max", "min", "reject"),
    *("rejectattr", "reverse", "select", "selectattr", "sort", "title", "unique", "upper"),
)


def digits(value: object, places: object) -> Number:
    number = as_number(value)
    return number.shown_as("decimal" if number.form == "count" else number.form, places)


def percent(value: object, places: object = 1) -> Number:
    return as_number(value).shown_as("percent", places)


def plain(value: object, places: object = None) -> Number:
    """No trailing zeros, and no separator in a number of four figures, such as a year."""
    return as_number(value).shown_as("plain", places)


def rounded(value: object, places: object = 0) -> Number:
    """Unlike `digits`, this makes the value that is shown the one that later arithmetic sees."""
    number = digits(value, places)
    return replace(
        number,
        value=formatting.rounded(number.value, formatting.places_shown(number.value, whole(places))),
        figures=EXACT,
    )


def total(values: Iterable[object]) -> Number:
    return reduce(lambda a, b: calculate("+", a, b), values, as_number(0))


FILTERS: dict[str, Callable[..., object]] = {
    "digits": digits,
    "percent": percent,
    "plain": plain,
    "round": rounded,
    "sum": total,
    "abs": lambda value: abs(as_number(value)),
    "sqrt": lambda value: as_number(value).sqrt(),
}
