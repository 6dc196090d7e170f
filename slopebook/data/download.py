"""Write rows as a CSV file that a spreadsheet opens rightly."""

import csv
import io
from collections.abc import Iterable, Sequence
from decimal import Decimal

Cell = str | Decimal | float | int | None
FORMULA_STARTS = ("=", "+", "-", "@")


def to_csv(head: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    """UTF-8 with a byte-order mark, without which Excel assumes a legacy code page. None is an empty cell."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_inert, head))
    writer.writerows(map(_inert, row) for row in rows)
    return text.getvalue().encode("utf-8-sig", "replace")


def _inert(cell: Cell) -> Cell:
    """A leading apostrophe keeps a spreadsheet from running text as a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(FORMULA_STARTS) else cell
