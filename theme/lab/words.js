// The sentences that more than one view uses.
{
  const lab = ((globalThis.Slopebook ??= {}).lab ??= {});

  const count = (n, noun) => `${Slopebook.numbers.format(n, 0)} ${noun}${n === 1 ? "" : "s"}`;

  /** A data value, unrounded. Four figures take no comma, since they may be a year. */
  function given(value) {
    const text = Slopebook.numbers.fixed(value, lab.places(value));
    return value.abs().compare(10000) < 0 ? text.replace(",", "") : text;
  }

  /** `write` turns a coefficient into text. */
  function equation({ slope, intercept }, write, slopeFirst) {
    const terms = [write(intercept), `${write(slope)}x`];
    return `ŷ = ${(slopeFirst ? terms.toReversed() : terms).join(" + ").replace("+ −", "− ")}`;
  }

  /** Why a line or r is missing or means little; otherwise empty. */
  function caution({ fit, problem }) {
    if (problem) return problem.message;
    if (!fit) return "There are no points yet. A line needs at least two.";
    if (fit.n < 2) return "There is only one point. A line needs at least two.";
    if (!fit.line) return "Every x is the same, so there is no line to fit. It takes two different x values.";
    if (!fit.r) return "Every y is the same, so the line is flat, and r and R² are undefined.";
    return fit.n === 2 ? "A line passes exactly through any two points. Add a third to learn something from r." : "";
  }

  function origin({ preset, edited }) {
    if (!preset) return "Your data";
    if (preset.fictional) return edited ? "Fictional, edited" : "Fictional data";
    return edited ? "Edited by you" : "";
  }

  function credit({ preset, dropped }) {
    const source = preset?.source && `Source: ${preset.source.replace(/\.$/, "")}.`;
    return [source, dropped && `${count(dropped, "incomplete pair")} left out.`].filter(Boolean).join(" ");
  }

  /** The least-squares line and its summary, for the top of a view. */
  function summary({ state: { fit }, number, config }) {
    return {
      headline: fit?.line ? equation(fit.line, number, config.slopeFirst) : "No line yet",
      values: {
        Points: fit && Slopebook.numbers.format(fit.n, 0),
        Slope: number(fit?.line?.slope),
        Intercept: number(fit?.line?.intercept),
        r: number(fit?.r),
        "R²": number(fit?.r2),
      },
    };
  }

  Object.assign(lab, { count, given, equation, caution, origin, credit, summary });
}
