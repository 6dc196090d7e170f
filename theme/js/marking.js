// Judge a typed number against a key. Keys and slips are { value, tolerance }, as plain decimals.
{
  const LONGEST = 200;
  const NAME = /^(\p{L}[^=≈<>!]*)?[=≈~]|^(about|approx(imately|\.)?|roughly)\s/iu;
  const WORDS = /(?<![\p{L}°])[\p{L}°][\p{L}\s°²³./$£€]*$/u;

  const gap = (entry, { value, tolerance }) => entry.minus(value).abs().compare(tolerance);

  /** Ties go away from zero, so of the two ends only the one nearer zero rounds to the goal. */
  function roundsTo(entry, goal) {
    const side = gap(entry, goal);
    return side < 0 || (side === 0 && entry.abs().compare(Slopebook.numbers.rational(goal.value).abs()) < 0);
  }

  /** The number in "y = 32 mins", and what to multiply it by to put it in `unit` (null if that is not known). */
  function numberIn(typed, unit) {
    const text = typed.trim().replace(NAME, "").replace(/\.$/, "").replace(/per ?cent$/i, "%").trim();
    // A currency sign and a percent sign are part of the number; other words of the unit may follow it.
    const own = unit.replace(/^[A-Z]{0,3}[$£€¥₹]|^%$/, "").trim();
    const bare = own && text.toLowerCase().endsWith(own.toLowerCase()) ? text.slice(0, -own.length) : text;
    if (Slopebook.numbers.readings(bare).length) return [bare.trim(), 1n];
    const words = WORDS.exec(text)?.[0] ?? "";
    return [text.slice(0, text.length - words.length).trim(), Slopebook.units.factor(words, unit)];
  }

  /** Half a unit in the last place typed, or null for a fraction or a power of ten. */
  function precision(text, shift) {
    if (/[/eE×x*]/.test(text)) return null;
    const places = /[.,](\d*)\D*$/.exec(text)?.[1].length ?? 0;
    return `5e${-1 - places - shift}`;
  }

  /** The outcome is "right", "slip" (with the slip), "near", "wrong", or one that asks for another try:
   * "unreadable", "unit", "coarse" (too few decimals) or "share" (0.964 where a percentage is wanted). */
  function mark(typed, key, slips = []) {
    const { readings, rational } = Slopebook.numbers;
    const [text, factor] = numberIn(typed.length > LONGEST ? "" : typed, key.unit ?? "");
    const [percentTyped, percentWanted] = [text.endsWith("%"), key.unit === "%"];
    const numbers = readings(text).map((entry) => entry.times(percentTyped && percentWanted ? 100n : 1n));
    if (!numbers.length) return { outcome: "unreadable" };
    if (!factor) return { outcome: "unit" };

    const entries = numbers.map((entry) => entry.times(factor));
    const meets = (goal) => entries.some((entry) => roundsTo(entry, goal));
    const within = (tolerance) => entries.some((entry) => gap(entry, { value: key.value, tolerance }) <= 0);
    if (meets(key)) return { outcome: "right" };
    const slip = slips.find(meets);
    if (slip) return { outcome: "slip", slip };
    if (numbers.some((entry) => roundsTo(entry, key))) return { outcome: "unit" };
    if (percentWanted && !percentTyped && entries.some((entry) => roundsTo(entry.times(100n), key))) {
      return { outcome: "share" };
    }
    const half = precision(text, percentTyped && !percentWanted ? 2 : 0);
    if (half && entries[0].sign && within(rational(half).times(factor))) return { outcome: "coarse" };
    // One out in the last of several figures is what rounding too early does.
    const near = rational(key.tolerance).times(3n);
    const fine = rational(key.value).abs().compare(near.times(50n)) > 0;
    return { outcome: fine && within(near) ? "near" : "wrong" };
  }

  (globalThis.Slopebook ??= {}).marking = { mark };
}
