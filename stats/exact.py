"""Floats that remember their true value, and the error for a value that has none."""

import math
from decimal import Decimal
from fractions import Fraction
from typing import Self

Real = int | float | Decimal | Fraction | str
ROOT_BITS = 512


class Undefined(ArithmeticError):
    """The data do not define this value. The message is the reason, worded to follow "because"."""


class Exact(float):
    """The float nearest to `fraction`. Arithmetic on it gives plain floats."""

    __slots__ = ("fraction",)
    fraction: Fraction

    def __new__(cls, numerator: int | Fraction, denominator: int | Fraction = 1) -> Self:
        value = Fraction(numerator, denominator)
        try:
            self = super().__new__(cls, value)
        except OverflowError:
            raise Undefined("it is too large to hold") from None
        self.fraction = value
        return self

    def __reduce__(self) -> tuple[type["Exact"], tuple[Fraction]]:
        return Exact, (self.fraction,)


def fraction(value: Real) -> Fraction:
    """The true value of a number. A plain float counts as the decimal that was typed, so 0.1 is 1/10."""
    if isinstance(value, Exact):
        return value.fraction
    if isinstance(value, int | Decimal | Fraction):
        return Fraction(value)
    return Fraction(str(value))


def root(square: Fraction, *, negative: bool = False) -> Exact:
    """A square root: true when it is rational, and otherwise right to 150 digits.

    A float's 16 would not do, since a page shows even the largest number with its decimals.
    """
    whole = math.isqrt(square.numerator * square.denominator << 2 * ROOT_BITS)
    return Exact(-whole if negative else whole, square.denominator << ROOT_BITS)
