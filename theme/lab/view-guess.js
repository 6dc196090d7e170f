// Guess the correlation: a game on made-up points, which leaves the lab's own data alone.
{
  const lab = ((globalThis.Slopebook ??= {}).lab ??= {});
  const POINTS = 40;
  const PRAISE = [
    ["0.05", "Spot on."],
    ["0.1", "Very close."],
    ["0.2", "Close."],
  ];

  const normal = () => Math.sqrt(-2 * Math.log(1 - Math.random())) * Math.cos(2 * Math.PI * Math.random());

  function deal() {
    const target = 1.96 * Math.random() - 0.98;
    const across = Array.from({ length: POINTS }, normal);
    const up = across.map((z) => target * z + Math.sqrt(1 - target ** 2) * normal());
    const [x, y] = [across, up].map((scores) => scores.map((z) => Slopebook.numbers.rounded(50 + 12 * z, 1)));
    return lab.fresh(x, y, lab.plainNames(["x", "y"]), { fictional: true });
  }

  (lab.views ??= {}).guess = (app) => {
    const { parts, store } = app;
    const { fixed, rational, rounded } = Slopebook.numbers;
    const misses = [];
    let round = null;
    let checked = false;

    // To two decimals, like the guess, so that the miss is the difference of the numbers shown.
    const answer = () => rounded(round.fit.r, 2);

    function play() {
      if (checked) [round, parts.guess.value] = [deal(), 0];
      else misses.push(answer().minus(parts.guess.value).abs());
      checked = !checked;
      store.changed();
    }
    parts.play.addEventListener("click", play);
    parts.guess.addEventListener("input", store.changed);
    parts.guess.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      play();
      parts.play.focus();
    });

    return () => {
      round ??= deal();
      const { plot, xs, ys } = app.draw(round);
      if (checked) plot.line("line", round.fit.line);
      plot.dots("point", xs, ys);
      parts.guess.disabled = checked;
      parts.play.textContent = checked ? "Next plot" : "Check";
      const guess = fixed(parts.guess.value, 2);
      const total = misses.reduce((sum, miss) => sum.plus(miss), rational(0));
      const values = { "Your guess": guess, Round: String(misses.length + !checked) };
      if (misses.length) values["Average miss"] = fixed(total.over(misses.length), 2);
      if (!checked) {
        return { headline: "What is r?", values, words: ["Slide to your guess at the correlation, then check it."] };
      }
      const miss = misses.at(-1);
      const [, praise = ""] = PRAISE.find(([within]) => miss.compare(within) <= 0) ?? [];
      const side = answer().compare(parts.guess.value) < 0 ? "high" : "low";
      const verdict = miss.sign
        ? `${praise} Your guess of ${guess} was ${fixed(miss, 2)} too ${side}.`
        : "Exactly right.";
      return { headline: `r = ${fixed(answer(), 2)}`, values, words: [verdict.trim()] };
    };
  };
}
