"""A column of cells as numbers or dates. What one cell leaves open, the others settle, or else the author must."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache
from itertools import filterfalse, islice

from slopebook.data import dates, numerals
from slopebook.data.numerals import STORED, quoted
from slopebook.errors import Mistake

# Stands for a cell that cannot be read, which is an error only if its row turns out to be a case.
FAULT = Decimal("NaN")
UNCALCULATED = "#UNCALCULATED!"
_NAMES = {".": "point", ",": "comma"}
# What Decimal reads as it stands, and is within the limits whatever its digits.
_PLAIN = {
    mark: re.compile(rf" *+-?[0-9]{{1,20}}+(?:[{mark}][0-9]{{1,20}}+)?+(?:[eE][-+]?[0-7]?[0-9])? *").fullmatch
    for mark in _NAMES
}
_TWO_WAYS = re.compile(r"[^\d.,]{0,20}[1-9]\d{0,2}[.,]\d{3}[^\d.,]{0,20}").fullmatch
_ACCOUNTING_ZERO = re.compile(r"\s*(?:[$£€¥]\s*-|-\s*[$£€¥])\s*").fullmatch
_PADDED_DASH = re.compile(r" - {2,3}").fullmatch


@dataclass(frozen=True)
class Conventions:
    """What the author has said about a file."""

    decimal: str = ""
    dates: str = ""
    missing: frozenset[str] = frozenset()


@dataclass(frozen=True, eq=False)
class Reading:
    """`explain` says what is wrong with a cell whose value is FAULT. Dates are days, as `date.toordinal` counts."""

    values: list[Decimal | None]
    explain: Callable[[str], str]
    dated: bool = False
    notes: list[str] = field(default_factory=list)


def read(cells: list[str], given: Conventions, delimiter: str, elsewhere: Callable[[], Iterable[str]]) -> Reading:
    """`elsewhere` gives cells of the file's other columns."""
    if given.missing:
        cells = _blanked(cells, given)
    sample = list(islice(filterfalse(numerals.is_missing, cells), 25))
    if 2 * sum(not numerals.marks(cell) and dates.is_date(cell) for cell in sample) > len(sample):
        return _dates(cells, given.dates)
    mark, doubtful = (given.decimal, False) if given.decimal else _mark(cells, delimiter, elsewhere)
    symbols: set[str] = set()

    def careful(cell: str) -> Decimal | None:
        if cell.startswith(STORED) and _PLAIN["."](cell, 1):
            return Decimal(cell[1:])
        if numerals.is_missing(cell):
            return FAULT if delimiter and _PADDED_DASH(cell) else None
        try:
            value = numerals.read(cell, mark)
        except Mistake:
            return FAULT
        if value is None:
            return Decimal(0) if _ACCOUNTING_ZERO(cell) else FAULT
        symbols.add(numerals.symbol(cell))
        return value

    plain = _PLAIN[mark]
    if mark == ".":
        values = [Decimal(cell) if plain(cell) else careful(cell) for cell in cells]
    else:
        values = [Decimal(cell.replace(",", ".")) if plain(cell) else careful(cell) for cell in cells]
    odd = _odd_ones_out(cells, values, symbols - {""})
    if doubtful or odd:
        for i, cell in enumerate(cells):
            if cell in odd or (doubtful and _is_two_ways(cell)):
                values[i] = FAULT
    thousands = next(filter(_is_two_ways, (c for c in cells if "." in c)), "") if mark == "," else ""
    told = [f"{quoted(thousands)} is read as thousands, since the file has decimal commas"]
    notes = told if thousands and not (doubtful or given.decimal) else []
    return Reading(values, lambda cell: odd.get(cell) or _explain(cell, mark, doubtful), notes=notes)


def _blanked(cells: list[str], given: Conventions) -> list[str]:
    codes = {numerals.read(code, ".") for code in given.missing} - {None}

    @lru_cache(maxsize=2**16)
    def coded(cell: str) -> bool:
        with suppress(Mistake):
            marks = given.decimal or numerals.marks(cell)
            return cell.strip().lower() in given.missing or any(numerals.read(cell, mark) in codes for mark in marks)
        return False

    return ["" if coded(cell) else cell for cell in cells]


def _is_two_ways(cell: str) -> bool:
    return bool(_TWO_WAYS(cell)) and not cell.startswith(STORED) and len(numerals.marks(cell)) == 2


def _evidence(cells: Iterable[str]) -> Iterable[str]:
    """The decimal mark of each cell that allows only one."""
    for cell in filterfalse(_TWO_WAYS, cells):
        if ("." in cell or "," in cell) and not cell.startswith(STORED):
            marks = numerals.marks(cell)
            if len(marks) == 1:
                yield marks


def _mark(cells: list[str], delimiter: str, elsewhere: Callable[[], Iterable[str]]) -> tuple[str, bool]:
    """The column's decimal mark, and whether cells such as 1,054 remain in doubt."""
    for mark in _evidence(cells):
        return mark, False
    open_cells = list(islice(filter(_is_two_ways, (cell for cell in cells if "." in cell or "," in cell)), 1000))
    if not open_cells:
        return ".", False
    others = set(_evidence(elsewhere()))
    if any("," in cell for cell in cells):
        if all(re.match(r"\W*[A-Z]*[$£]", cell) for cell in open_cells) and "," not in others:
            return ".", False
        # A column that has both 1,054 and 1.054 is left to its author.
        settled = len(others) == 1 and not any("." in cell for cell in open_cells)
        return (others.pop(), False) if settled else (".", True)
    if others == {","} and delimiter == ";":
        return ",", False
    # 1.054 is what it seems, unless something hints at a continental file: 950 beside it, or semicolons.
    hundreds = delimiter != "," and any(re.fullmatch(r"\s*-?[1-9]\d\d\s*", cell) for cell in cells)
    hinted = delimiter == ";" or (hundreds and all(len(cell.strip()) < 7 for cell in open_cells))
    return ".", "," in others or (not others and hinted)


def _odd_ones_out(cells: list[str], values: Sequence[Decimal | None], symbols: set[str]) -> dict[str, str]:
    """Cells on another scale than the rest: 7 among percentages, or euros among dollars."""
    if len(symbols) < 2 and ("%" not in symbols or all(cell.endswith("%") for cell in cells)):
        return {}
    distinct = dict.fromkeys(cell for cell, value in zip(cells, values, strict=True) if value and value is not FAULT)
    kinds: dict[str, list[str]] = {}
    for cell in distinct:
        symbol = "%" if cell.endswith("%") else numerals.symbol(cell)
        if symbol or ("%" in symbols and not cell.startswith(STORED)):
            kinds.setdefault(symbol, []).append(cell)
    usual = max(kinds.values(), key=len, default=[])
    advice = "write the whole column on one scale"
    odd = (cell for kind in kinds.values() if kind is not usual for cell in kind)
    return {cell: f"{quoted(cell)} is among values such as {quoted(usual[0])}; {advice}" for cell in odd}


def _explain(cell: str, mark: str, doubtful: bool) -> str:
    if doubtful and _is_two_ways(cell):
        ways = " or ".join(str(numerals.read(cell, each)) for each in _NAMES)
        return f"{quoted(cell)} could be {ways}; set `decimal` to point or comma to say which mark starts the decimals"
    if cell == UNCALCULATED:
        return "this formula has no saved result; open the workbook in a spreadsheet, recalculate it and save it"
    if _PADDED_DASH(cell):
        return 'this dash could be a spreadsheet\'s zero or a missing value; type 0, or set `missing` to "-"'
    if marks := numerals.marks(cell):
        try:
            numerals.read(cell, marks[0])
        except Mistake as mistake:
            return mistake.problems[0].message
        return f"{quoted(cell)} does not fit this column, whose decimal mark is a {_NAMES[mark]}; see `decimal`"
    if dates.is_date(cell):
        return f"{quoted(cell)} is a date among numbers; a spreadsheet may have converted it"
    if re.match(r"#[A-Z#]|Err:", cell):
        return f"{quoted(cell)} is a spreadsheet's error, not a number; mend the formula or empty the cell"
    return f"{quoted(cell)} is not a number; correct it, list it under `missing`, or choose the table with `rows`"


def _dates(cells: list[str], order: str) -> Reading:
    distinct = dict.fromkeys(cells)
    order = order or dates.settle(distinct)
    if not order:
        doubt = "could have the day or the month first; set `dates` to dmy or mdy"
        unsettled = [None if numerals.is_missing(cell) else _either_way(cell) for cell in cells]
        return Reading(unsettled, lambda cell: f"{quoted(cell)} {doubt}", dated=True)
    found = {cell: None if numerals.is_missing(cell) else dates.days(cell, order) or FAULT for cell in distinct}
    advice = "is not a date in the order of the others; write dates as 2024-01-31, or see `dates`"
    return Reading([found[cell] for cell in cells], lambda cell: f"{quoted(cell)} {advice}", dated=True)


def _either_way(cell: str) -> Decimal:
    value = dates.days(cell, "dmy")
    return value if value and value == dates.days(cell, "mdy") else FAULT
