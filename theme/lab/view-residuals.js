// The residual view: each point's miss from the line, and under it the same misses plotted on their own.
{
  const lab = ((globalThis.Slopebook ??= {}).lab ??= {});

  (lab.views ??= {}).residuals = (app) => {
    const { parts, store, number } = app;
    const host = parts["residual-plot"];
    let axis = null;
    parts.squares.addEventListener("change", store.changed);

    return (state) => {
      const { rational } = Slopebook.numbers;
      const { fit, frame, names, selected } = state;
      const line = fit?.line;
      const residuals = line ? lab.residuals(fit, line) : [];
      const largest = rational(Math.max(0, ...residuals.map(Math.abs)));
      if (!axis || !store.dragging || largest.compare(axis.high) > 0) {
        axis = lab.axis(largest.times("-1.1"), largest.times("1.1"));
      }
      // A margin that changed during a drag would slide the plot under the pointer.
      const left = store.dragging ? app.scene.plot.box.left : Math.max(...[frame.y, axis].map(lab.Plot.margin));
      const { plot, xs, ys } = app.draw(state, 0.72, left);
      const below = new lab.Plot(host, { x: frame.x, y: axis }, app.width, Math.round(app.height * 0.5), left);
      const zero = below.y.pixel(rational(0));
      const heights = residuals.map((residual) => zero + below.y.gain * residual);
      if (line) {
        plot.misses("least", xs, ys, plot.heights(line), parts.squares.checked);
        plot.line("line", line);
        below.misses("least", xs, heights, () => zero);
        below.segment("line", below.box.left, zero, below.box.right, zero);
        below.dots("point", xs, heights);
        if (selected !== null) below.ring(xs[selected], heights[selected]);
      }
      plot.dots("point", xs, ys);
      parts["residual-title"].textContent = `Residual${names.y.unit && ` (${names.y.unit})`}${lab.labels(axis).note}`;
      host.ariaLabel = `Residuals against ${names.x.label}`;
      const summary = lab.summary(app);
      if (!line) return { ...summary, words: [] };

      const i = selected ?? residuals.map(Math.abs).indexOf(largest.toNumber());
      const fitted = lab.height(line, state.x[i]);
      const residual = state.y[i].minus(fitted);
      const sum = `observed ${lab.given(state.y[i])}, fitted ${number(fitted)}, residual ${number(residual)}.`;
      const point = `${selected === null ? `The largest is at point ${i + 1}` : `Point ${i + 1}`}: ${sum}`;
      const sse = lab.sse(fit, line);
      const words = [
        "A residual is observed minus fitted. If a line suits the data, they form a level band, with no curve or fan.",
        sse.sign ? point : "Every point is on the line, so every residual is zero.",
        `The squared residuals add up to SSE = ${number(sse)}.`,
      ];
      return { ...summary, words };
    };
  };
}
