// The straight-line fit in exact arithmetic, as stats/ has it. A value that the data do not define is null.
{
  const ascending = (a, b) => (a < b ? -1 : Number(a > b));

  /** Rationals as integers over one denominator, so that a sum needs no reducing. */
  class Column {
    constructor(values) {
      const { Rational, gcd } = Slopebook.numbers;
      const denominators = [...new Set(values.map((value) => value.denominator))];
      this.scale = denominators.reduce((scale, next) => (scale / gcd(scale, next)) * next, 1n);
      this.integers = values.map((value) => value.numerator * (this.scale / value.denominator));
      const least = this.integers.reduce((a, b) => (b < a ? b : a));
      this.min = new Rational(least, this.scale);
      this.max = new Rational(
        this.integers.reduce((a, b) => (b > a ? b : a)),
        this.scale,
      );
      this.mean = new Rational(
        this.integers.reduce((a, b) => a + b),
        this.scale * BigInt(values.length),
      );
      // Floats are for drawing only. Measured from the minimum, they keep their detail under a large offset.
      this.rises = this.integers.map((integer) => Number(integer - least) / Number(this.scale));
    }

    /** Σ(a − ā)(b − b̄). */
    covariation(other) {
      const products = this.integers.reduce((sum, integer, i) => sum + integer * other.integers[i], 0n);
      const centre = this.mean.times(other.mean).times(this.integers.length);
      return new Slopebook.numbers.Rational(products, this.scale * other.scale).minus(centre);
    }

    /** The median, and −1, 0 or 1 for each value's side of it. */
    split() {
      const ordered = this.integers.toSorted(ascending);
      const middle = ordered.length >> 1;
      const twice = ordered[middle] + ordered.at(~middle);
      const sides = this.integers.map((integer) => ascending(2n * integer, twice));
      return { median: new Slopebook.numbers.Rational(twice, 2n * this.scale), sides };
    }
  }

  const height = (line, x) => line.slope.times(x).plus(line.intercept);

  /** Null for no points at all. */
  function fit(xs, ys) {
    if (!xs.length) return null;
    const [x, y] = [new Column(xs), new Column(ys)];
    const [sxx, syy, sxy] = [x.covariation(x), y.covariation(y), x.covariation(y)];
    const slope = sxx.sign ? sxy.over(sxx) : null;
    const line = slope && { slope, intercept: y.mean.minus(slope.times(x.mean)) };
    const r2 = slope && syy.sign ? slope.times(sxy).over(syy) : null;
    const r = r2 && Slopebook.numbers.root(r2).times(sxy.sign);
    return { n: xs.length, x, y, sxx, syy, sxy, line, r, r2 };
  }

  /** The sum of squared residuals about any line. */
  function sse({ n, x, y, sxx, syy, sxy }, line) {
    const miss = y.mean.minus(height(line, x.mean));
    return syy.plus(line.slope.times(line.slope.times(sxx).minus(sxy.times(2)))).plus(miss.times(miss).times(n));
  }

  /** Observed minus fitted for each point, as floats. The subtraction is exact, so a perfect fit gives true zeros. */
  function residuals({ x, y }, { slope, intercept }) {
    const [step, start] = [slope.times(y.scale).over(x.scale), intercept.times(y.scale)];
    const common = step.denominator * start.denominator;
    const [a, b] = [step.numerator * start.denominator, start.numerator * step.denominator];
    const unit = 10n ** 30n;
    const size = Number(unit * y.scale);
    return y.integers.map((value, i) => Number(((value * common - a * x.integers[i] - b) * unit) / common) / size);
  }

  /** Counts run anticlockwise from the upper right. Points on a median line are left out of q. */
  function quadrants({ x, y }) {
    const [across, up] = [x.split(), y.split()];
    const count = ([a, b]) => across.sides.filter((side, i) => side === a && up.sides[i] === b).length;
    const counts = [
      [1, 1],
      [-1, 1],
      [-1, -1],
      [1, -1],
    ].map(count);
    const counted = counts.reduce((a, b) => a + b);
    const excess = counts[0] + counts[2] - counts[1] - counts[3];
    const q = counted ? Slopebook.numbers.rational(excess).over(counted) : null;
    return { across, up, counts, counted, q };
  }

  Object.assign(((globalThis.Slopebook ??= {}).lab ??= {}), { fit, height, sse, residuals, quadrants });
}
