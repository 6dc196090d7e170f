"""Recognise the rows of a table that speak about it: notes, rules and units."""

import re
from collections.abc import Sequence

from slopebook.data import numerals
from slopebook.data.grid import cells, words

NOTE = re.compile(
    r"\s*(#(?![Nn][/VU]|[A-Z]+[/!?]|\d)|//|©|[*†‡]+ ?[^\W\d]{2}|(data )?(sources?|notes?|nb|quelle|fuente|key) ?:)",
    re.IGNORECASE,
)
RULE = re.compile(r"(?=.*[-=_─]{3})[-=_─+:|\s\0]+")
_UNIT = re.compile(
    r"[(\[][^\d()\[\]].*[)\]]|<\w+>|in \D+|[A-Z]{0,3}[$£€¥%]('?000s?|[mk]| \w+)?|°[CF]?|[kmc]?[mg]|m?[ls]|min|h|hrs?"
    r"|km/h|mph|usd|eur|gbp|aud|pts|lbs?|(dollar|euro|pound|point|mark|unit|year|month|week|day|hour|minute|second)s"
    r"|per ?cent|count|score",
    re.IGNORECASE,
)
_WORD = re.compile(r"[^\W\d_]{2,}")


def is_units(row: str, numeric: Sequence[int]) -> bool:
    """For the row under the header."""
    found = [numerals.shown(cell) for cell in _pick(row, numeric) if not numerals.is_missing(cell)]
    return bool(found) and all(map(_UNIT.fullmatch, found)) and not any(map(numerals.marks, cells(row)))


def is_note(row: str, numeric: Sequence[int]) -> bool:
    """A row that says it is a note. A commented-out case is one; a case called "#A" is not."""
    if RULE.fullmatch(row):
        return True
    text = words(row)
    return bool(NOTE.match(text)) and (
        not all(map(numerals.marks, _pick(row, numeric))) or bool(re.match(r"\w+( \w+)? ?:", text))
    )


def is_footer(row: str, numeric: Sequence[int], width: int, *, apart: bool) -> bool:
    """For a row with no case under it. `apart` says that an empty row comes between it and the cases."""
    picked, every = _pick(row, numeric), cells(row)
    filled = [cell for cell in every if cell.strip()]
    numbers = sum(bool(numerals.marks(cell)) for cell in picked)
    if numbers == len(picked) or not _WORD.search(filled[0]) or numerals.is_missing(filled[0]):
        return False
    sentence = len(filled[0].split()) > 2 or ":" in filled[0]
    if numbers:
        return (sentence and filled[0] in picked) or (len(every) > width and len(_WORD.findall(row)) > 2)
    return apart or len(every) != width or (sentence and (len(filled) == 1 or filled[0] in picked))


def _pick(row: str, indices: Sequence[int]) -> list[str]:
    every = cells(row)
    return [every[i] if i < len(every) else "" for i in indices]
