"""Whether a cell shows a statistic of the cells above it, as far as its digits go."""

import math
from collections.abc import Iterator, Sequence
from decimal import Decimal

from slopebook.data.readings import FAULT

Values = Sequence[Decimal | None]


class Tally:
    """The sum of a column so far, which keeps a file with many subtotals to one pass."""

    def __init__(self, values: Values = ()) -> None:
        self.total, self.count, self.largest = 0.0, 0, 0.0
        self.add(values)

    def add(self, values: Values) -> None:
        numbers = _floats(values)
        self.total += math.fsum(numbers)
        self.count += len(numbers)
        self.largest = max(self.largest, max(map(abs, numbers), default=0))

    def gives(self, value: Decimal) -> bool:
        """As its sum or its mean."""
        # A saved sheet's rows are rounded as shown, but were added up before that.
        slack = 1 + math.sqrt(max(self.count - 1, 0)) * (int(value.as_tuple().exponent) < 0)
        return self.count > 0 and (_shows(value, self.total, slack) or _shows(value, self.total / self.count))

    def sums_to(self, value: Decimal) -> bool:
        return abs(value) > self.largest and _shows(value, self.total)

    def nearly_sums_to(self, value: Decimal) -> bool:
        """As a total does after a row has been changed."""
        return self.count > 1 and abs(value) > self.largest and abs(float(value) - self.total) <= abs(self.total) / 4


def is_statistic(value: Decimal, column: Values, name: str) -> bool:
    numbers = _floats(column)
    return len(numbers) > 1 and any(_shows(value, each) for each in _statistics(numbers, name.lower()))


def _floats(values: Values) -> list[float]:
    return [float(value) for value in values if value is not None and value is not FAULT]


def _shows(value: Decimal, exact: float, slack: float = 1) -> bool:
    half = 0.5 * 10.0 ** int(value.as_tuple().exponent)
    return abs(float(value) - exact) <= slack * half + 1e-12 * abs(exact)


def _statistics(numbers: list[float], name: str) -> Iterator[float]:
    import statistics

    if name.startswith(("min", "max", "range")):
        yield {"mi": min(numbers), "ma": max(numbers), "ra": max(numbers) - min(numbers)}[name[:2]]
    elif name.startswith(("count", "n")):
        yield len(numbers)
    elif name.startswith(("s", "var")):
        both = statistics.variance(numbers), statistics.pvariance(numbers)
        yield from both if name.startswith("v") else map(math.sqrt, both)
    else:
        yield from (statistics.median(numbers), statistics.fmean(numbers), math.fsum(numbers))
