"""Tell a Total or Mean row from a case. A name is no proof, as Total is a firm and Max a student; the numbers are."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from itertools import compress

from slopebook.data import numerals
from slopebook.data.grid import cells, words
from slopebook.data.readings import FAULT
from slopebook.data.table import Table
from slopebook.errors import Mistake, Problem

Values = Sequence[Decimal | None]

_TOTALS = "total|sum|mean|average|avg|gesamt|mittelwert|durchschnitt|moyenne|somme|promedio|totaal|gemiddelde|σ|∑"
_HINT = re.compile(_TOTALS)
_TOTAL = re.compile(rf"(?<![^\W_])(sub-?|ins)?({_TOTALS}|summe|suma|summa|totale)s?(?![^\W_])")
_OTHER = re.compile(
    r"(median|min(imum)?|max(imum)?|range|count|n|s\.?d|st(an)?d(ard)?\.? ?dev(iation)?|stdev(\.[sp])?|var(iance)?"
    r"|all|overall|media|slope|intercept|correl(ation)?|r|r2|r²|rsq)\W*"
)
_FOOT = 20
_REMEDY = "correct or delete it, or say with `rows` where the cases end"


def find(
    table: Table, columns: Sequence[Values], exempt: Callable[[int, str], bool], *, bounded: bool
) -> dict[int, Problem]:
    """A note for each summary row. When the author has `bounded` the rows, one that is in doubt is a case."""
    count = len(table.rows)
    labels = {i: label for i in _candidates(table) if (label := _label(table.rows[i], exempt, i >= count - _FOOT))}
    if len(labels) > max(count / 2, 1) and 0 in labels:
        return {}
    foot = count
    while foot - 1 in labels:
        foot -= 1
    found: dict[int, Problem] = {}
    above, since = [_Running() for _ in columns], [_Running() for _ in columns]
    start = 0
    for i, label in labels.items():
        for column, whole, part in zip(columns, above, since, strict=True):
            whole.add(column[start:i], part)
        row, place = [column[i] for column in columns], Problem("", table.file, table.lines[i])
        total, last = bool(_TOTAL.search(label.lower())), i >= foot
        start = i
        if not total and not last:
            continue
        if any(value is None or value is FAULT for value in row):
            summary = last or (bool(_TOTAL.fullmatch(label.lower())) and FAULT in row)
            if not summary and not (total and _agrees(row, above, since)):
                continue
        elif not total:
            company = i - 1 in found or i + 1 in labels or table.lines[i] in table.apart
            if not all(_is_statistic(v, column[:foot], label) for v, column in zip(row, columns, strict=True)):
                if i - 1 in found and not bounded:
                    raise Mistake(_doubt(place, label))
                continue
            if not company and len(label) < 4 and label.lower() in ("max", "min", "n"):
                if not bounded:
                    raise Mistake(place._replace(message=f'"{label}" could be a case or a summary row; {_REMEDY}'))
                continue
        elif not _agrees(row, above, since):
            named = _TOTAL.fullmatch(label.lower().removeprefix("grand ").strip(" :"))
            near = any(
                value is not None and any(t.near(value) for t in tallies)
                for value, *tallies in zip(row, above, since, strict=True)
            )
            if not bounded and ((named and last) or "subtotal" in label.lower() or (near and (named or last))):
                raise Mistake(_doubt(place, label))
            continue
        found[i] = place._replace(message=f"skipped the summary row {numerals.quoted(label)}", severity="note")
        start, since = i + 1, [_Running() for _ in columns]
    return found if bounded or found else _unnamed(table, columns)


def _doubt(place: Problem, label: str) -> Problem:
    message = f"{numerals.quoted(label)} looks like a summary row, but does not agree with the rows above; {_REMEDY}"
    return place._replace(message=message)


def _candidates(table: Table) -> list[int]:
    count = len(table.rows)
    hinted = compress(range(count), map(_HINT.search, map(str.lower, table.rows)))
    return sorted({*hinted, *range(max(count - _FOOT, 0), count)})


def _label(row: str, exempt: Callable[[int, str], bool], at_foot: bool) -> str:

    for index, cell in enumerate(cells(row)):
        text = numerals.shown(cell)
        if len(text) < 60 and (_TOTAL.search(text.lower()) or (at_foot and _OTHER.fullmatch(text.lower()))):
            return "" if exempt(index, text) else text
    return ""


class _Running:
    """The sum of a column so far, which keeps a file with many subtotals to one pass."""

    def __init__(self) -> None:
        self.total, self.count, self.largest = 0.0, 0, 0.0

    def add(self, values: Values, other: "_Running") -> None:
        numbers = _floats(values)
        for tally in (self, other):
            tally.total += math.fsum(numbers)
            tally.count += len(numbers)
            tally.largest = max(tally.largest, max(map(abs, numbers), default=0))

    def gives(self, value: Decimal) -> bool:
        # The rows of a saved sheet are rounded as shown, and their total is not.
        slack = 1 + math.sqrt(self.count) * (int(value.as_tuple().exponent) < 0)
        return self.count > 0 and (_shows(value, self.total, slack) or _shows(value, self.total / self.count, 1))

    def near(self, value: Decimal) -> bool:
        """As a total is after a row has been changed."""
        beyond = self.count > 1 and abs(value) > self.largest
        return beyond and abs(float(value) - self.total) <= abs(self.total) / 4


def _agrees(row: Values, above: list[_Running], since: list[_Running]) -> bool:
    given = [(value, i) for i, value in enumerate(row) if value is not None and value is not FAULT]
    return bool(given) and any(all(tallies[i].gives(value) for value, i in given) for tallies in (above, since))


def _floats(values: Values) -> list[float]:
    return [float(value) for value in values if value is not None and value is not FAULT]


def _shows(value: Decimal, exact: float, slack: float = 1) -> bool:
    half = 0.5 * 10.0 ** int(value.as_tuple().exponent)
    return abs(float(value) - exact) <= slack * half + 1e-12 * abs(exact)


def _is_statistic(value: Decimal | None, column: Values, label: str) -> bool:
    return value is not None and any(_shows(value, each) for each in _statistics(_floats(column), label.lower()))


def _statistics(numbers: list[float], label: str) -> Iterator[float]:
    import statistics

    if len(numbers) < 2:
        return
    if label.startswith(("min", "max", "range")):
        yield {"mi": min(numbers), "ma": max(numbers), "ra": max(numbers) - min(numbers)}[label[:2]]
    elif label.startswith(("count", "n")):
        yield len(numbers)
    elif label.startswith(("s", "var")):
        mean = statistics.fmean(numbers)
        squares = math.fsum((number - mean) ** 2 for number in numbers)
        yield from ((squares / n) ** (1 if label[0] == "v" else 0.5) for n in (len(numbers) - 1, len(numbers)))
    else:
        yield from (statistics.median(numbers), statistics.fmean(numbers), math.fsum(numbers))


def _unnamed(table: Table, columns: Sequence[Values]) -> dict[int, Problem]:
    """A last row of sums under no name that we know, or a row of means that is set apart."""
    last = len(table.rows) - 1
    row = [value for column in columns if (value := column[last]) is not None and value is not FAULT]
    if last < 2 or len(row) < len(columns):
        return {}
    first, previous = (cells(table.rows[i])[0].strip() for i in (last, last - 1))
    marked = table.lines[last] in table.apart or (bool(previous) and not first)
    for value, column in zip(row, columns, strict=True):
        tally = _Running()
        tally.add(column[:last], _Running())
        summed = abs(value) > tally.largest and _shows(value, tally.total)
        if not ((summed and (marked or last > 2 or not numerals.marks(first))) or (marked and tally.gives(value))):
            return {}
    place, text = Problem("", table.file, table.lines[last]), numerals.quoted(words(table.rows[last]))
    if not marked:
        raise Mistake(place._replace(message=f"{text} is the sum of the rows above, and could be a total; {_REMEDY}"))
    return {last: place._replace(message=f"skipped the summary row {text}", severity="note")}
