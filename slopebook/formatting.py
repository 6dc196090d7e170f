"""Turn numbers into the text that a reader sees. No other module does."""

import math
import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from decimal import Decimal
from fractions import Fraction

from slopebook.errors import Mistake
from stats.exact import Real, fraction

MINUS = "−"
SMALLEST_PLAIN = Fraction(1, 10**9)
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
_RAISE = str.maketrans("0123456789-", SUPERSCRIPTS)
_LOWER = str.maketrans(SUPERSCRIPTS, "0123456789-")
_CURRENCY = re.compile(r"[A-Z]{0,3}[$£€¥₹]")
# Units such as $10,000s, $'000 and 100 km, whose digits would run into the number's.
_MULTIPLE = re.compile(rf"((?:{_CURRENCY.pattern})?) ?['’]?([1-9][\d,]*)?((?(2)|000))s?(.*)")


def rounded(value: Real, places: int) -> Fraction:
    """Ties go away from zero, on the true decimal value."""
    steps = _steps(value, places)
    return Fraction(steps, 10**places) if places >= 0 else Fraction(steps * 10**-places)


def places_shown(value: Real, digits: int) -> int:
    """`digits`, or for a non-zero value that would vanish, enough places for that many significant figures."""
    size = abs(fraction(value))
    if not size or _steps(size, digits):
        return digits
    figures = max(digits, 1)
    places = figures - 1 - _exponent(size)
    # Rounding may carry into a new leading digit: 0.00009996 is 0.000100.
    return places - 1 if rounded(size, places) * 10**places >= 10**figures else places


def fixed(value: Real, places: int, *, grouped: bool = True) -> str:
    """Exactly `places` decimals, even if that shows zero."""
    steps = _steps(value, places)
    whole, part = divmod(abs(steps), 10**places)
    return MINUS * (steps < 0) + format(whole, "," if grouped else "") + (f".{part:0{places}}" if places else "")


def number(value: Real, digits: int = 3) -> str:
    """A number by the rules for a page: 1,800.032, −0.333, 0.000150, 1.50 × 10⁻¹²."""
    places = places_shown(value, digits)
    shown = rounded(value, places)
    if places == digits or abs(shown) >= SMALLEST_PLAIN:
        return fixed(shown, places)
    exponent = _exponent(abs(shown))
    return f"{fixed(shown * 10**-exponent, places + exponent)} × 10{superscript(exponent)}"


def trimmed(value: Real, digits: int = 3) -> str:
    """As `number`, without trailing zeros: for a value that was given, such as x = 5."""
    return re.sub(r"(\.\d*[1-9])0+\b|\.0+\b", lambda match: match[1] or "", number(value, digits))


def typed(value: Decimal, *, grouped: bool = True) -> str:
    """A data value with the decimals that it was typed with."""
    return fixed(value, max(0, -int(value.as_tuple().exponent)), grouped=grouped)


def groups(value: Real) -> bool:
    """Whether a data value takes a comma. Four figures do not, since they may be a year."""
    return abs(fraction(value)) >= 10_000


def machine(value: Real, places: int) -> str:
    """For programs to read: an ASCII minus, no grouping and no exponent."""
    return fixed(value, places, grouped=False).replace(MINUS, "-")


def probability(p: Real, digits: int = 3) -> str:
    """0.004, or "< 0.001"."""
    floor = Fraction(1, 10 ** max(digits, 1))
    return f"< {fixed(floor, max(digits, 1))}" if fraction(p) < floor else number(p, digits)


def percent(share: Real, digits: int = 1) -> str:
    return f"{number(100 * fraction(share), digits)}%"


def with_unit(shown: str, unit: str) -> str:
    """Put a unit where people write it: −$4.95, $3 thousand, 12%, 8 km, 2.5 × $10,000."""
    if multiple := _MULTIPLE.fullmatch(unit):
        return f"{shown} × {multiple[1]}{multiple[2] or '1,'}{multiple[3]}{multiple[4]}"
    if currency := _CURRENCY.match(unit):
        return MINUS * shown.startswith(MINUS) + currency[0] + shown.removeprefix(MINUS) + unit[currency.end() :]
    return shown + unit if unit in ("", "%") else f"{shown} {unit}"


def counted(count: int, noun: str) -> str:
    """1 case, 1,200 cases."""
    return f"{count:,} {noun}{'s' * (count != 1)}"


def listed(items: Sequence[str]) -> str:
    """a, b and c."""
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def day(origin: str, days: float | Decimal) -> str:
    """So many days after an ISO date; with the time, if there is one."""
    try:
        moment = datetime.fromisoformat(origin) + timedelta(seconds=round(float(days) * 86_400))
    except OverflowError:
        raise Mistake(f"{trimmed(days)} days since {origin} is past the calendar") from None
    return moment.isoformat(" ").removesuffix(" 00:00:00")


def subscript(index: int) -> str:
    return "".join(chr(0x2080 + int(digit)) for digit in str(index))


def superscript(exponent: int) -> str:
    return str(exponent).translate(_RAISE)


def tex(shown: str) -> str:
    """Any text made here, as TeX."""
    raised = re.sub(f"[{SUPERSCRIPTS}]+", lambda match: f"^{{{match[0].translate(_LOWER)}}}", shown)
    return raised.translate({ord(MINUS): "-", ord(","): "{,}", ord("×"): r"\times", ord("%"): r"\%"})


def _steps(value: Real, places: int) -> int:
    """The rounded value in units of its last place. Integers, since fractions would be a tenth of a page's time."""
    top, bottom = fraction(value).as_integer_ratio()
    top, bottom = top * 10 ** max(places, 0), bottom * 10 ** max(-places, 0)
    steps: int = (2 * abs(top) + bottom) // (2 * bottom)
    return -steps if top < 0 else steps


def _exponent(size: Fraction) -> int:
    """⌊log₁₀ size⌋, exactly."""
    guess = math.floor(math.log10(size.numerator) - math.log10(size.denominator))
    return next(e for e in (guess + 1, guess, guess - 1) if Fraction(10) ** e <= size)
