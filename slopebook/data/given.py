"""What an exercise may give in place of data: a line's coefficients, or the six sums."""

from dataclasses import dataclass
from fractions import Fraction

from slopebook.data.dataset import Dataset, Variable
from slopebook.errors import Mistake
from stats import Exact, Undefined, fraction
from stats.pairs import correlation

UNNAMED_X, UNNAMED_Y = Variable("x", "x", ()), Variable("y", "y", ())


@dataclass(frozen=True)
class Line:
    """`x` and `y` carry labels and units, and no values."""

    intercept: Exact
    slope: Exact
    x: Variable
    y: Variable
    label: str = ""

    def predict(self, x: float) -> Exact:
        return Exact(self.intercept.fraction + self.slope.fraction * fraction(x))

    def residual(self, x: float, y: float) -> Exact:
        return Exact(fraction(y) - self.predict(x).fraction)

    def sse(self, data: Dataset) -> Exact:
        """Σ(y − a − bx)², expanded into the data's sums."""
        fit, a, b = data.fit, self.intercept.fraction, self.slope.fraction
        squares = fit.sum_yy.fraction + fit.n * a * a + b * b * fit.sum_xx.fraction
        return Exact(squares + 2 * (a * b * fit.sum_x.fraction - a * fit.sum_y.fraction - b * fit.sum_xy.fraction))


@dataclass(frozen=True)
class Sums:
    n: int
    sum_x: Exact
    sum_y: Exact
    sum_xx: Exact
    sum_yy: Exact
    sum_xy: Exact
    x: Variable = UNNAMED_X
    y: Variable = UNNAMED_Y

    @classmethod
    def of(cls, data: Dataset) -> "Sums":
        fit = data.fit
        return cls(fit.n, fit.sum_x, fit.sum_y, fit.sum_xx, fit.sum_yy, fit.sum_xy, data.x, data.y)

    @property
    def sxx(self) -> Exact:
        return Exact(self.sum_xx.fraction - self.sum_x.fraction**2 / self.n)

    @property
    def syy(self) -> Exact:
        return Exact(self.sum_yy.fraction - self.sum_y.fraction**2 / self.n)

    @property
    def sxy(self) -> Exact:
        return Exact(self.sum_xy.fraction - self.sum_x.fraction * self.sum_y.fraction / self.n)

    @property
    def r(self) -> float:
        return correlation(self.sxx.fraction, self.syy.fraction, self.sxy.fraction)

    @property
    def slope(self) -> Exact:
        if not self.sxx.fraction:
            raise Undefined("every x is the same")
        return Exact(self.sxy.fraction, self.sxx.fraction)

    @property
    def intercept(self) -> Exact:
        return Exact(self.sum_y.fraction - self.slope.fraction * self.sum_x.fraction, self.n)


def line(
    *,
    intercept: float,
    slope: float,
    x: str = "x",
    y: str = "y",
    x_unit: str = "",
    y_unit: str = "",
    label: str = "",
) -> Line:
    axes = Variable("x", x, (), x_unit), Variable("y", y, (), y_unit)
    return Line(Exact(fraction(intercept)), Exact(fraction(slope)), *axes, label)


def sums(*, n: int, x: float, y: float, xx: float, yy: float, xy: float) -> Sums:
    if n < 2:
        raise Mistake("sums needs n of at least 2")
    sum_x, sum_y, sum_xx, sum_yy, sum_xy = (Exact(fraction(total)) for total in (x, y, xx, yy, xy))
    given = Sums(n, sum_x, sum_y, sum_xx, sum_yy, sum_xy)
    sxx, syy = given.sxx.fraction, given.syy.fraction
    if min(sxx, syy) < Fraction(0) or given.sxy.fraction**2 > sxx * syy:
        raise Mistake("no data have these sums: they give a negative sum of squares, or an r beyond ±1")
    return given
