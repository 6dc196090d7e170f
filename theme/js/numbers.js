// Exact numbers in the browser: read what a student types, do arithmetic on it, and write it as formatting.py would.
{
  const MINUS = "−";
  const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻";
  const PLAIN = "0123456789-";
  // Past these, text is not read as a number, so that "1e999999999" cannot freeze the page.
  const LONGEST = 100;
  const LARGEST_EXPONENT = 400;

  const magnitude = (whole) => (whole < 0n ? -whole : whole);
  const translate = (text, from, to) => [...text].map((character) => to[from.indexOf(character)] ?? character).join("");
  const superscript = (power) => translate(String(power), PLAIN, SUPERSCRIPTS);

  function gcd(a, b) {
    while (b) [a, b] = [b, a % b];
    return magnitude(a);
  }

  /** A fraction in lowest terms. Its methods take anything that `rational` does. */
  class Rational {
    constructor(numerator, denominator = 1n) {
      if (!denominator) throw new RangeError("division by zero");
      const common = gcd(numerator, denominator) * (denominator < 0n ? -1n : 1n);
      this.numerator = numerator / common;
      this.denominator = denominator / common;
    }

    plus(other) {
      const { numerator, denominator } = rational(other);
      return new Rational(this.numerator * denominator + numerator * this.denominator, this.denominator * denominator);
    }

    minus(other) {
      return this.plus(rational(other).times(-1n));
    }

    times(other) {
      const { numerator, denominator } = rational(other);
      return new Rational(this.numerator * numerator, this.denominator * denominator);
    }

    over(other) {
      const { numerator, denominator } = rational(other);
      return new Rational(this.numerator * denominator, this.denominator * numerator);
    }

    abs() {
      return new Rational(magnitude(this.numerator), this.denominator);
    }

    /** −1, 0 or 1, as this is less than, equal to or greater than `other`. */
    compare(other) {
      const { numerator, denominator } = rational(other);
      return Math.sign(Number(this.numerator * denominator - numerator * this.denominator));
    }

    get sign() {
      return Math.sign(Number(this.numerator));
    }

    /** A float. It goes by way of decimal text, as numerator and denominator may each be too large for one. */
    toNumber() {
      const places = this.sign ? 30 - exponent(this.abs()) : 0;
      return Number(`${steps(this, places)}e${-places}`);
    }
  }

  const tenTo = (power) => (power < 0 ? new Rational(1n, 10n ** BigInt(-power)) : new Rational(10n ** BigInt(power)));

  /** From a Rational, a BigInt, a float (as the decimal that it prints as), or a program's "-1.5e3" or "27/28". */
  function rational(value) {
    if (value instanceof Rational) return value;
    if (typeof value === "bigint") return new Rational(value);
    const [top, bottom] = String(value).split("/");
    if (bottom) return rational(top).over(bottom);
    const [digits, power = 0] = top.split(/e/i);
    const [whole, part = ""] = digits.split(".");
    return tenTo(power - part.length).times(BigInt(whole + part));
  }

  /** The square root: exact if it is rational, and otherwise right to 150 digits. */
  function root(square) {
    const product = (square.numerator * square.denominator) << 1024n;
    if (!product) return square;
    let whole = 1n << BigInt(product.toString(16).length * 2);
    for (let next; (next = (whole + product / whole) >> 1n) < whole;) whole = next;
    return new Rational(whole, square.denominator << 512n);
  }

  // Each way of writing digits: its pattern, its grouping mark and its decimal mark.
  const SPELLINGS = [
    [/^(\d+\.?\d*|\.\d+)$/, "", "."],
    [/^\d*,\d+$/, "", ","],
    [/^[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/, ",", "."],
    [/^[1-9]\d{0,2}((\.\d{3}){2,}|(\.\d{3})+,\d+)$/, ".", ","],
    [/^[1-9]\d{0,2}( \d{3})+([.,]\d+)?$/, " ", ","],
  ];
  const PARTS =
    /^([+-]?) ?(?:[A-Z]{0,3}[$£€¥₹] ?)?([+-]?)([\d., ]+?)(?:(?:[eE]| ?[×x*] ?10\^)([+-]?\d+))? ?([%$£€¥₹]?)$/;

  function decimalReadings(text) {
    const [, before, after, digits, power = 0, unit] = PARTS.exec(text.trim()) ?? [];
    if (!digits || (before && after) || Math.abs(power) > LARGEST_EXPONENT) return [];
    const factor = tenTo(power - (unit === "%" ? 2 : 0)).times((before || after) === "-" ? -1n : 1n);
    return SPELLINGS.filter(([pattern]) => pattern.test(digits)).map(([, grouping, mark]) =>
      factor.times(digits.replaceAll(grouping, "").replace(mark, ".")),
    );
  }

  /** Every value that `text` could mean: none for a word, two for "1,054". A percentage is a share: 96.4% is 0.964. */
  function readings(text) {
    if (text.length > LONGEST) return [];
    // Raised digits count only after "× 10"; elsewhere, as in "2²", they must not pass for ordinary ones.
    const lowered = text.replace(/(?<=[×x*]\s?10)[⁰¹²³⁴-⁹⁻]+/, (up) => `^${translate(up, SUPERSCRIPTS, PLAIN)}`);
    const [top, bottom, extra] = lowered.replace(/[−–]/g, "-").replace(/\s+/g, " ").split("/").map(decimalReadings);
    if (!bottom) return top;
    return extra ? [] : top.flatMap((a) => bottom.filter((b) => b.sign).map((b) => a.over(b)));
  }

  /** The one value that `text` means, or null if it has none or several. */
  function parse(text) {
    const values = readings(text);
    return values.length === 1 ? values[0] : null;
  }

  /** ⌊log₁₀ size⌋, exactly. */
  function exponent(size) {
    const guess = String(size.numerator).length - String(size.denominator).length;
    return size.compare(tenTo(guess)) < 0 ? guess - 1 : guess;
  }

  /** The value in units of its last place. Ties go away from zero. */
  function steps(value, places) {
    const { numerator, denominator, sign } = tenTo(places).times(value);
    return (BigInt(sign) * (2n * magnitude(numerator) + denominator)) / (2n * denominator);
  }

  const rounded = (value, places) => tenTo(-places).times(steps(value, places));

  function placesShown(value, digits) {
    const size = rational(value).abs();
    if (!size.sign || steps(size, digits)) return digits;
    const figures = Math.max(digits, 1);
    const places = figures - 1 - exponent(size);
    return String(steps(size, places)).length > figures ? places - 1 : places;
  }

  function fixed(value, places) {
    const count = steps(value, places);
    const digits = String(magnitude(count)).padStart(places + 1, "0");
    const whole = digits.slice(0, digits.length - places).replace(/\B(?=(\d{3})+$)/g, ",");
    return (count < 0n ? MINUS : "") + whole + (places ? `.${digits.slice(-places)}` : "");
  }

  /** A number by the rules for a page: 1,800.032, −0.333, 0.000150, 1.50 × 10⁻¹². */
  function format(value, digits = 3) {
    const places = placesShown(value, digits);
    const shown = rounded(value, places);
    if (places === digits || shown.abs().compare(tenTo(-9)) >= 0) return fixed(shown, places);
    const power = exponent(shown.abs());
    return `${fixed(shown.over(tenTo(power)), places + power)} × 10${superscript(power)}`;
  }

  /** As `format`, without trailing zeros. */
  const trimmed = (value, digits) => format(value, digits).replace(/(\.\d*[1-9])0+\b|\.0+\b/, "$1");

  /** For programs to read: an ASCII minus, no grouping and no exponent. */
  const machine = (value, places) => fixed(value, places).replaceAll(",", "").replace(MINUS, "-");

  /** Put a unit where people write it: −$4.95, $3 thousand, 12%, 8 km, 2.5 × $10,000. */
  function withUnit(shown, unit) {
    const multiple = /^([A-Z]{0,3}[$£€¥₹]|) ?['’]?(?:([1-9][\d,]*)|000)s?(.*)$/.exec(unit);
    if (multiple) return `${shown} × ${multiple[1]}${multiple[2] ?? "1,000"}${multiple[3]}`;
    const [currency] = /^[A-Z]{0,3}[$£€¥₹]/.exec(unit) ?? [];
    if (currency) return shown.replace(/^−?/, (sign) => sign + currency) + unit.slice(currency.length);
    return unit === "" || unit === "%" ? shown + unit : `${shown} ${unit}`;
  }

  (globalThis.Slopebook ??= {}).numbers = {
    ...{ Rational, rational, root, gcd, rounded },
    ...{ parse, readings },
    ...{ format, fixed, trimmed, machine, withUnit, superscript },
  };
}
