// Judge a typed number against a key. Keys and slips are { value, tolerance }, as plain decimals.
{
  const within = (entry, { value, tolerance }) => entry.minus(value).abs().compare(tolerance) <= 0;

  function withoutUnit(text, unit) {
    // A currency sign and a percent sign are part of the number; other words of the unit may follow it.
    const words = unit.replace(/^[A-Z]{0,3}[$£€¥₹]|^%$/, "").trim();
    return words && text.toLowerCase().endsWith(words.toLowerCase()) ? text.slice(0, -words.length).trim() : text;
  }

  /** Half a unit in the last place typed, or null for a fraction or a power of ten. */
  function precision(text, shift) {
    if (/[/eE×x*]/.test(text)) return null;
    const places = /[.,](\d*)\D*$/.exec(text)?.[1].length ?? 0;
    return `5e${-1 - places - shift}`;
  }

  /** The outcome is "right", "slip" (with the slip), "near", "wrong", or one that asks for another try:
   * "unreadable", "coarse" (too few decimals) or "share" (0.964 where a percentage is wanted). */
  function mark(typed, key, slips = []) {
    const { readings, rational } = Slopebook.numbers;
    const text = withoutUnit(typed.trim(), key.unit ?? "");
    const [percentTyped, percentWanted] = [text.endsWith("%"), key.unit === "%"];
    const entries = readings(text).map((entry) => entry.times(percentTyped && percentWanted ? 100n : 1n));
    const meets = (goal) => entries.some((entry) => within(entry, goal));

    if (!entries.length) return { outcome: "unreadable" };
    if (meets(key)) return { outcome: "right" };
    const slip = slips.find(meets);
    if (slip) return { outcome: "slip", slip };
    if (percentWanted && !percentTyped && entries.some((entry) => within(entry.times(100n), key))) {
      return { outcome: "share" };
    }
    const tolerance = precision(text, percentTyped && !percentWanted ? 2 : 0);
    if (tolerance && entries[0].sign && meets({ value: key.value, tolerance })) return { outcome: "coarse" };
    // One out in the last of several figures is what rounding too early does.
    const near = rational(key.tolerance).times(3n);
    const fine = rational(key.value).abs().compare(near.times(50n)) > 0;
    return { outcome: fine && meets({ value: key.value, tolerance: near }) ? "near" : "wrong" };
  }

  (globalThis.Slopebook ??= {}).marking = { mark };
}
