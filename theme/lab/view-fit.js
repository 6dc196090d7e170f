// The fit view: the least-squares line, and an amber marker for the fitted value at a chosen x.
{
  const lab = ((globalThis.Slopebook ??= {}).lab ??= {});

  function slopeInWords({ fit, names }, number) {
    const { withUnit } = Slopebook.numbers;
    const { slope } = fit.line;
    if (!slope.sign) return `The fitted value of ${names.y.label} does not change with ${names.x.label}.`;
    const change = `${slope.sign > 0 ? "rises" : "falls"} by ${withUnit(number(slope.abs()), names.y.change)}`;
    return `The fitted value of ${names.y.label} ${change} ${names.x.step}.`;
  }

  (lab.views ??= {}).fit = (app) => {
    const { parts, store, number } = app;
    const showAt = lab.numberField(app, "at", (at, box) => store.edit({ at, frame: null }, box));
    const mark = (at, gesture) => lab.withinLimits(at, app.config.limits) && store.edit({ at }, gesture);

    function drawMarker(scene, { fit, at, frame }, fitted, outside) {
      const { plot } = scene;
      const { left, right, top, bottom } = plot.box;
      const [first, last, x, y] = [
        plot.x.pixel(fit.x.min),
        plot.x.pixel(fit.x.max),
        plot.x.pixel(at),
        plot.y.pixel(fitted),
      ];
      if (outside) plot.area("beyond", x < first ? left : last, top, x < first ? first : right, bottom);
      plot.line("line lab-mark-extended", fit.line, first, left);
      plot.line("line lab-mark-extended", fit.line, last, right);
      plot.line("line", fit.line, first, last);
      plot.segment("guide", x, bottom, x, y);
      plot.segment("guide", left, y, x, y);
      plot.marker(x, y);
      const drag = (across, _, gesture) => mark(plot.x.value(across), gesture);
      scene.grips.push({ distance: (across, up) => Math.hypot(across - x, up - y), take: () => ({ x, y, drag }) });
      scene.handles.push({
        ...{ kind: "marker", x, y: bottom - 9, label: "x for the fitted value", value: at, axis: frame.x, drag },
        text: lab.given(at),
        nudge: (steps, gesture) => mark(at.plus(frame.x.nudge.times(steps)), gesture),
      });
    }

    return (state) => {
      const { fit, at, names } = state;
      const scene = app.draw(state);
      const fitted = fit?.line && lab.height(fit.line, at);
      const outside = Boolean(fitted) && (at.compare(fit.x.min) < 0 || at.compare(fit.x.max) > 0);
      if (fitted) drawMarker(scene, state, fitted, outside);
      scene.plot.dots("point", scene.xs, scene.ys);
      showAt(fitted && at);
      parts.fitted.textContent = fitted && !parts.at.ariaInvalid ? `ŷ = ${number(fitted)}` : "";
      parts.extrapolation.hidden = !outside;
      if (!fitted) return { ...lab.summary(app), words: [] };
      const range = `The observed x runs from ${lab.given(fit.x.min)} to ${lab.given(fit.x.max)}`;
      const caveat = outside ? ", so this is an extrapolation: nothing shows that the line holds out here." : ".";
      return {
        ...lab.summary(app),
        aside: `At x = ${lab.given(at)}, the fitted value of ${names.y.label} is ${number(fitted)}.`,
        words: [`The amber marker is a fitted value, with no interval. ${range}${caveat}`, slopeInWords(state, number)],
      };
    };
  };
}
