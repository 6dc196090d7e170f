"""Tell a Total or Mean row from a case. A name is no proof, as Total is a firm and Max a student; the numbers are."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from itertools import compress
from typing import Literal

from slopebook.data import numerals
from slopebook.data.grid import cells, words
from slopebook.data.numerals import quoted
from slopebook.data.readings import FAULT
from slopebook.data.table import Table
from slopebook.data.tallies import Tally, Values, is_statistic
from slopebook.errors import Mistake, Problem

Verdict = Literal["summary", "case", "doubt"]
Exempt = Callable[[int, str], bool]

_TOTALS = "total|sum|mean|average|avg|gesamt|mittelwert|durchschnitt|moyenne|somme|promedio|totaal|gemiddelde|σ|∑"
_HINT = re.compile(_TOTALS)
_TOTAL = re.compile(rf"(?<![^\W_])(sub-?|ins|grand )?({_TOTALS}|summe|suma|summa|totale)s?(?![^\W_]):?")
_OTHER = re.compile(
    r"(median|min(imum)?|max(imum)?|range|count|n|s\.?d|st(an)?d(ard)?\.? ?dev(iation)?|stdev(\.[sp])?|var(iance)?"
    r"|all|overall|media|slope|intercept|correl(ation)?|r|r2|r²|rsq)\W*"
)
_FOOT = 20
_REMEDY = "correct or delete it, or say with `rows` where the cases end"


def find(table: Table, columns: Sequence[Values], exempt: Exempt, *, bounded: bool) -> tuple[set[int], list[Problem]]:
    """The summary rows, and notes. When the author has `bounded` the rows, one that is in doubt is a case."""
    labels = _labels(table, exempt)
    verdicts = dict(_judged(table, columns, labels))
    votes = Counter((labels[i], verdict) for i, verdict in verdicts.items())
    skipped, notes = set[int](), dict[str, Problem]()
    for i, verdict in verdicts.items():
        label, place = labels[i], Problem("", table.file, table.lines[i], "note")
        # A word on many rows that sum up nothing is a category, such as a rating of "average".
        if votes[label, "case"] > max(votes[label, "summary"], 1):
            continue
        if verdict == "summary":
            skipped.add(i)
            notes.setdefault(label, place._replace(message=f"skipped the summary row {quoted(label)}"))
        elif not bounded and (verdict == "doubt" or votes[label, "summary"]):
            message = f"{quoted(label)} looks like a summary row, but the other rows do not settle that; {_REMEDY}"
            raise Mistake(Problem(message, place.file, place.line))
        elif _TOTAL.search(label.lower()) and not bounded:
            notes.setdefault(label, place._replace(message=f"kept {quoted(label)} as a case: it sums up no rows"))
    if skipped and not bounded:
        _check_nothing_follows(table, columns, max(skipped))
    if bounded or skipped or not (note := _unnamed(table, columns)):
        return skipped, list(notes.values())
    return {len(table.rows) - 1}, [*notes.values(), note]


def _check_nothing_follows(table: Table, columns: Sequence[Values], last: int) -> None:
    """Under a Mean may come a quartile or a standard error, by any name."""
    below = range(last + 1, len(table.rows))
    for i in below if last and len(below) <= _FOOT else ():
        if len(_given([column[i] for column in columns])) == len(columns):
            message = f"{quoted(words(table.rows[i]))} comes after a summary row, and could be another; {_REMEDY}"
            raise Mistake(Problem(message, table.file, table.lines[i]))


def _labels(table: Table, exempt: Exempt) -> dict[int, str]:
    """The rows that are named like summaries. Names other than total and mean count only at the foot."""
    count, labels = len(table.rows), {}
    hinted = compress(range(count), map(_HINT.search, map(str.lower, table.rows)))
    for i in sorted({*hinted, *range(max(count - _FOOT, 0), count)}):
        after_number = False
        for index, cell in enumerate(cells(table.rows[i])):
            text = cell.strip().lower()
            if len(text) < 60 and (_TOTAL.search(text) or (i >= count - _FOOT and _OTHER.fullmatch(text))):
                # To the right of the numbers, "average" is a rating and "SD" a state.
                if not exempt(index, text) and not (after_number and text != "mean" and "total" not in text):
                    labels[i] = numerals.shown(cell)
                break
            after_number |= index in table.numeric and bool(text)
    return {} if len(labels) == count else labels


def _judged(table: Table, columns: Sequence[Values], labels: dict[int, str]) -> Iterator[tuple[int, Verdict]]:
    foot = len(table.rows)
    while foot - 1 in labels:
        foot -= 1
    # A summary is of all the cases above it, or of those since the summary before.
    above, since = [Tally() for _ in columns], [Tally() for _ in columns]
    start, previous = 0, None
    for i, label in labels.items():
        for column, whole, part in zip(columns, above, since, strict=True):
            whole.add(column[start:i])
            part.add(column[start:i])
        row, verdict = [column[i] for column in columns], None
        if _TOTAL.search(label.lower()):
            below = [[Tally(column[1:foot]) for column in columns]] if i == 0 and foot > 2 else []
            verdict = _total(label.lower(), row, below or [above, since], last=i >= foot)
        elif i >= foot:
            company = previous == i - 1 or i + 1 in labels or table.lines[i] in table.apart
            verdict = _statistic(label, row, [column[:foot] for column in columns], company, previous == i - 1)
        if verdict:
            yield i, verdict
        start = i
        if verdict == "summary":
            start, previous, since = i + 1, i, [Tally() for _ in columns]


def _total(label: str, row: Values, candidates: list[list[Tally]], *, last: bool) -> Verdict:
    given, named = _given(row), bool(_TOTAL.fullmatch(label))
    if given and any(all(tallies[i].gives(value) for i, value in given.items()) for tallies in candidates):
        return "summary"
    if len(given) < len(row):
        # It could not be a complete case.
        return "summary" if named and (last or any(value is FAULT for value in row)) else "case"
    near = [any(tallies[i].nearly_sums_to(value) for tallies in candidates) for i, value in given.items()]
    if named:
        return "doubt" if last or any(near) or label.startswith("sub") else "case"
    # "Total (all shops)" and "Weighted mean" are more like summaries than "Colgate Total" is.
    doubtful = all(near) or (last and (_TOTAL.match(label) or "total" not in label))
    return "doubt" if doubtful else "case"


def _statistic(label: str, row: Values, columns: Sequence[Values], company: bool, follows: bool) -> Verdict:
    given = _given(row)
    if len(given) < len(row):
        return "summary" if company or len(label) > 3 else "case"
    if not all(is_statistic(value, columns[i], label) for i, value in given.items()):
        return "doubt" if follows or (company and len(label) > 3) else "case"
    return "summary" if company or label.lower() not in ("max", "min", "n") else "doubt"


def _given(row: Values) -> dict[int, Decimal]:
    return {i: value for i, value in enumerate(row) if value is not None and value is not FAULT}


def _unnamed(table: Table, columns: Sequence[Values]) -> Problem | None:
    """A last row of sums under no name that we know, or of means that lacks the name which the cases have."""
    last = len(table.rows) - 1
    given = _given([column[last] for column in columns])
    if last < 2 or len(given) < len(columns):
        return None
    first, previous = (cells(table.rows[i])[0].strip() for i in (last, last - 1))
    marked = table.lines[last] in table.apart or (bool(previous) and not first)
    plausible = marked or last > 2 or not numerals.marks(first)
    summed = True
    for i, value in given.items():
        if not marked and any(abs(other) >= abs(value) for other in _given(columns[i][:last][-_FOOT:]).values()):
            return None
        tally = Tally(columns[i][:last])
        summed &= tally.sums_to(value)
        if not (plausible and (summed or (marked and tally.gives(value)))):
            return None
    place, text = Problem("", table.file, table.lines[last]), quoted(words(table.rows[last]))
    if marked and summed:
        return place._replace(message=f"skipped the summary row {text}", severity="note")
    what = "the sum of the rows above, and could be a total" if summed else "set apart, and could be a row of means"
    raise Mistake(place._replace(message=f"{text} is {what}; {_REMEDY}"))
