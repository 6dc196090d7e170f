// Read the words after a typed number, as in "32 mins" or "1.8k", against the unit that a question asks for.
{
  // Each unit's names, what it measures, and its size. A multiplier measures nothing.
  const UNITS = [
    ["dozen", "", 12n],
    ["hundred", "", 100n],
    ["k|thousand|grand", "", 10n ** 3n],
    ["lakh", "", 10n ** 5n],
    ["mn|mil|mio|million", "", 10n ** 6n],
    ["crore", "", 10n ** 7n],
    ["bn|billion", "", 10n ** 9n],
    ["tn|trillion", "", 10n ** 12n],
    ["s|sec|second", "time", 1n],
    ["min|minute", "time", 60n],
    ["h|hr|hour", "time", 3600n],
    ["day", "time", 86400n],
    ["wk|week", "time", 604800n],
    ["month", "months", 1n],
    ["yr|year", "months", 12n],
    ["mm|millimet(re|er)", "length", 1n],
    ["cm|centimet(re|er)", "length", 10n],
    ["m|met(re|er)", "length", 1000n],
    ["km|kilomet(re|er)", "length", 10n ** 6n],
    ["g|gram", "mass", 1n],
    ["kg|kilo|kilogram", "mass", 1000n],
    ["cent", "$", 1n],
    ["[a-z]{0,3}\\$|usd|dollar", "$", 100n],
    ["£|gbp|pound", "£", 1n],
    ["€|eur|euro", "€", 1n],
    ["pt|point", "points", 1n],
    ["°|°?c|deg|degree|celsius", "°C", 1n],
  ].map(([names, kind, size]) => ({ names: new RegExp(`^(${names})s?$`), kind, size }));
  // These change a number, but not by a factor in the table. A lone letter may: "5m", "2x".
  const UNCLEAR = /^\s*\p{L}\s*$|\b(neg|minus|squared|cubed|root|half|or|not|tens?\b|\w+ths?\b(?<!months?))/iu;

  function measure(text) {
    const words = text.toLowerCase().match(/[a-z]*[$£€]|[^\s.$£€]+/g) ?? [];
    const units = words
      .filter((word) => word !== "of")
      .map((word) => UNITS.find(({ names }) => names.test(word)) ?? { kind: word.replace(/s$/, ""), size: 1n });
    const kinds = new Set(units.map(({ kind }) => kind).filter(Boolean));
    const product = (some) => some.reduce((all, { size }) => all * size, 1n);
    return { kind: [...kinds].join(), size: product(units), multiple: product(units.filter(({ kind }) => !kind)) };
  }

  /** How many of `unit` make one of `words`, or null if that is not known. */
  function factor(words, unit) {
    const { rational } = Slopebook.numbers;
    const halves = (text) => text.split(/\bper\b|\//i).map(measure);
    const [[typed, typedPer], [wanted, wantedPer]] = [words, unit].map(halves);
    const samePer = !typedPer || !wantedPer || (typedPer.kind === wantedPer.kind && typedPer.size === wantedPer.size);
    if (!samePer || /\d/.test(unit)) return null;
    if (typed.kind && typed.kind === wanted.kind) return rational(typed.size).over(wanted.size);
    if (typed.kind && (wanted.kind || UNCLEAR.test(words))) return null;
    return rational(typed.multiple).over(typed.kind || typed.multiple > 1n ? wanted.multiple : 1n);
  }

  (globalThis.Slopebook ??= {}).units = { factor };
}
